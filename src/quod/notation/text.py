"""Prints a tree as plain text that reads back as the same tree."""

from quod.notation.precedence import (
    AND,
    ATOM,
    ITEMS,
    OR,
    POWER,
    PRODUCT,
    RELATION,
    SETS,
    SIGNED,
    SUM,
    is_chain,
    level_of,
)
from quod.notation.slips import may_be_index
from quod.notation.tree import COMPARISONS, Node, free_symbols, number

_INFIX = {
    "items": (", ", OR),
    "or": (" or ", AND),
    "and": (" and ", RELATION),
    "union": (" ∪ ", SUM),
    "intersection": (" ∩ ", SUM),
    "without": (" ∖ ", SUM),
    **{head: (f" {head} ", SETS) for head in (*COMPARISONS, "in", "divides")},
}
_BRACKETS = {"tuple": "()", "list": "[]", "matrix": "[]", "set": "{}"}
_OPERATIONS = {"integral": "integrate", "derivative": "diff", "cases": "piecewise"}


def to_text(tree: Node) -> str:
    return _text(tree, ITEMS)


def _text(tree: Node, least: int) -> str:
    written = _arithmetic(tree) or _structure(tree)
    return f"({written})" if level_of(tree) < least else written


def _listed(parts: tuple[Node, ...]) -> str:
    return ", ".join([_text(part, OR) for part in parts])


def _arithmetic(tree: Node) -> str | None:
    args = tree.args
    match tree.head:
        case "number" if "(" in tree.text:
            start, period = tree.text.rstrip(")").split("(")
            return start + "".join(f"{digit}\u0305" for digit in period)
        case "number" | "symbol":
            return tree.text
        case "constant":
            return tree.text.capitalize() if tree.text in ("true", "false") else tree.text
        case "add":
            return _text(args[0], SIGNED) + "".join([_later_term(term) for term in args[1:]])
        case "neg" | "plusminus":
            return ("-" if tree.head == "neg" else "±") + _text(args[0], PRODUCT)
        case "mul":
            first = _text(args[0], PRODUCT if args[0].head == "div" else POWER)
            return "*".join([first, *[_text(factor, POWER) for factor in args[1:]]])
        case "div" if args[0].head == "pow" and may_be_index(args[0].args[0].text, args[1].text):
            return f"({to_text(args[0])})/{args[1].text}"
        case "div":
            return f"{_text(args[0], PRODUCT)}/{_text(args[1], POWER)}"
        case "pow":
            return f"{_text(args[0], ATOM)}^{_text(args[1], ATOM)}"
        case "degrees" | "percent":
            return _text(args[0], ATOM) + ("°" if tree.head == "degrees" else "%")
        case "call" if tree.text in ("factorial", "factorial2"):
            return _text(args[0], ATOM) + ("!" if tree.text == "factorial" else "!!")
        case "call" if tree.text == "log" and len(args) == 2:
            simple = args[1].text.isdigit() or (args[1].head == "symbol" and len(args[1].text) == 1)
            base = args[1].text if simple else f"({to_text(args[1])})"
            return f"log_{base}({_listed(args[:1])})"
        case "call" | "apply":
            return f"{tree.text}({_listed(args)})"
    return None


def _later_term(term: Node) -> str:
    if term.head in ("neg", "plusminus"):
        return f" {'-' if term.head == 'neg' else '±'} {_text(term.args[0], PRODUCT)}"
    return f" + {_text(term, PRODUCT)}"


def _structure(tree: Node) -> str:
    head, args = tree.head, tree.args
    if head == "and" and is_chain(tree):
        links = [f" {link.head} {_text(link.args[1], SETS)}" for link in args]
        return _text(args[0].args[0], SETS) + "".join(links)
    if head == "=" and _may_be_exclamation(*args):
        return f"{_text(args[0], SETS)} = ({to_text(args[1])})"
    if head in _INFIX:
        separator, least = _INFIX[head]
        return separator.join([_text(arg, least) for arg in args])
    if head in _BRACKETS or head == "interval":
        ends = _BRACKETS.get(head, tree.text)
        return ends[0] + _listed(args) + ends[1]
    match head:
        case "congruent":
            return f"{_text(args[0], SETS)} ≡ {_text(args[1], SETS)} (mod {_text(args[2], SUM)})"
        case "not":
            return f"not {_text(args[0], RELATION)}"
        case "index":
            return f"{tree.text}_{{{to_text(args[0])}}}"
        case "prime" | "inverse":
            return _marked(tree)
        case "such_that":
            return f"{{{_text(args[0], RELATION)} : {to_text(args[1])}}}"
        case "ellipsis":
            return "..."
        case "limit":
            return f"limit({_listed(args)}{tree.text})"
        case "derivative" if args[2] == number(1):
            return f"diff({_listed(args[:2])})"
    return f"{_OPERATIONS.get(head, head)}({_listed(args)})"


def _may_be_exclamation(left: Node, right: Node) -> bool:
    counted = right.text.startswith("factorial") and right.args[:1] and right.args[0].text.isdigit()
    return bool(counted and free_symbols(left)) and (left.head, len(left.text)) != ("symbol", 1)


def _marked(tree: Node) -> str:
    marks = ""
    while tree.head in ("prime", "inverse"):
        marks += "'" if tree.head == "prime" else "^-1"
        tree = tree.args[0]
    return tree.text + marks + (f"({_listed(tree.args)})" if tree.args else "")
