"""Prints a tree as LaTeX that reads back with the same value."""

import re
from itertools import pairwise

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
from quod.notation.tree import Node, number
from quod.notation.vocabulary import GREEK, NUMBER_SETS

_RELATIONS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
_INFIX = {
    "items": (", ", OR),
    "or": (r" \text{ or } ", AND),
    "and": (r" \text{ and } ", RELATION),
    "union": (r" \cup ", SUM),
    "intersection": (r" \cap ", SUM),
    "without": (r" \setminus ", SUM),
    "in": (r" \in ", SETS),
    "divides": (r" \mid ", SETS),
    **{head: (f" {sign} ", SETS) for head, sign in _RELATIONS.items()},
}
_BRACKETS = {"tuple": ("(", ")"), "list": ("[", "]"), "set": (r"\{", r"\}")}
_CONSTANTS = {
    "pi": r"\pi",
    "oo": r"\infty",
    "Primes": r"\text{Primes}",
    "true": r"\text{True}",
    "false": r"\text{False}",
    **{name: rf"\mathbb{{{letter}}}" for letter, name in NUMBER_SETS.items()},
}
_FORMS = {
    "sqrt": r"\sqrt{{{0}}}",
    "cbrt": r"\sqrt[3]{{{0}}}",
    "root": r"\sqrt[{{{1}}}]{{{0}}}",
    "abs": r"\left|{0}\right|",
    "norm": r"\left\|{0}\right\|",
    "floor": r"\left\lfloor {0}\right\rfloor",
    "ceil": r"\left\lceil {0}\right\rceil",
    "binomial": r"\binom{{{0}}}{{{1}}}",
    "gamma": r"\Gamma\left({0}\right)",
    "log10": r"\log_{{10}}\left({0}\right)",
    "log2": r"\log_{{2}}\left({0}\right)",
}
_COMMANDS = re.compile(r"(sin|cos|tan|cot)h?|sec|csc|ln|log|exp|gcd|det|max|min|arg")
_LOOSE = ("sum", "product", "integral", "limit", "derivative")


def to_latex(tree: Node) -> str:
    return _latex(tree, ITEMS)


def _latex(tree: Node, least: int) -> str:
    written = _arithmetic(tree) or _operation(tree) or _structure(tree)
    level = level_of(tree)
    if tree.head in _LOOSE or (tree.head == "number" and "e" in tree.text):
        level = SETS if tree.head in _LOOSE else PRODUCT
    elif tree.head == "div":
        level = POWER
    return _round(written) if level < least else written


def _round(written: str) -> str:
    return rf"\left({written}\right)"


def _listed(parts: tuple[Node, ...]) -> str:
    return ", ".join([_latex(part, OR) for part in parts])


def _name(name: str) -> str:
    stem, _, label = name.partition("_")
    if label:
        return f"{_name(stem)}_{{{label if label.isdigit() else _name(label)}}}"
    if stem in GREEK:
        return f"\\{stem}"
    return stem if len(stem) <= 1 else rf"\mathrm{{{stem}}}"


def _number(text: str) -> str:
    if "_" in text:
        return "{}_{{{}}}".format(*text.split("_"))
    if "e" in text:
        return r"{} \times 10^{{{}}}".format(*text.split("e"))
    return text.replace("(", r"\overline{").replace(")", "}")


def _arithmetic(tree: Node) -> str | None:
    args = tree.args
    match tree.head:
        case "number":
            return _number(tree.text)
        case "symbol":
            return _name(tree.text)
        case "constant":
            return _CONSTANTS.get(tree.text, tree.text)
        case "add":
            signed = [_latex(term, SIGNED) for term in args]
            return " ".join([signed[0], *map(_with_sign, args[1:], signed[1:])])
        case "neg" | "plusminus":
            return ("-" if tree.head == "neg" else r"\pm ") + _latex(args[0], PRODUCT)
        case "mul":
            return _product(args)
        case "div":
            return rf"\frac{{{to_latex(args[0])}}}{{{to_latex(args[1])}}}"
        case "pow":
            return f"{_latex(args[0], ATOM)}^{{{to_latex(args[1])}}}"
        case "degrees" | "percent":
            return _latex(args[0], ATOM) + (r"^{\circ}" if tree.head == "degrees" else r"\%")
        case "call":
            return _call(tree.text, args)
    return None


def _with_sign(term: Node, written: str) -> str:
    if term.head == "neg":
        return f"- {written[1:]}"
    return written if term.head == "plusminus" else f"+ {written}"


def _product(factors: tuple[Node, ...]) -> str:
    """A dot goes wherever juxtaposition would read as a mixed number, a call or a differential."""
    written = _latex(factors[0], POWER)
    for previous, factor in pairwise(factors):
        following = _latex(factor, POWER)
        named = previous.head in ("symbol", "prime", "index") and following.startswith(r"\left(")
        dotted = named or previous.text == "d" or re.match(r"[\d.]|\\frac|\\left[\[|]", following)
        written += (r" \cdot " if dotted else " ") + following
    return written


def _call(name: str, args: tuple[Node, ...]) -> str:
    if name in _FORMS:
        return _FORMS[name].format(*map(to_latex, args))
    if name in ("factorial", "factorial2"):
        return _latex(args[0], ATOM) + ("!" if name == "factorial" else "!!")
    if name == "conjugate" and args[0].head != "mul":
        return rf"\overline{{{to_latex(args[0])}}}"
    if name == "log" and len(args) == 2:
        return rf"\log_{{{to_latex(args[1])}}}{_round(to_latex(args[0]))}"
    if name in ("asin", "acos", "atan"):
        return rf"\arc{name[1:]}{_round(_listed(args))}"
    command = f"\\{name}" if _COMMANDS.fullmatch(name) else rf"\operatorname{{{name}}}"
    return command + _round(_listed(args))


def _operation(tree: Node) -> str | None:
    if tree.head not in _LOOSE:
        return None
    variable, *rest = map(to_latex, tree.args[1:])
    body = _latex(tree.args[0], PRODUCT)
    if tree.head == "integral":
        bounds = "_{{{}}}^{{{}}}".format(*rest) if rest else ""
        return rf"\int{bounds} {body} \, d{variable}"
    if tree.head == "limit":
        point = f"{_latex(tree.args[2], SIGNED)}^{{{tree.text}}}" if tree.text else rest[0]
        return rf"\lim_{{{variable} \to {point}}} {body}"
    if tree.head != "derivative":
        return rf"\{tree.head[:4]}_{{{variable}={rest[0]}}}^{{{rest[1]}}} {body}"
    order = "" if tree.args[2] == number(1) else f"^{{{rest[0]}}}"
    if tree.args[0].head == "symbol" and "_" not in body:
        return rf"\frac{{d{order} {body}}}{{d{variable}{order}}}"
    return rf"\frac{{d{order}}}{{d{variable}{order}}}{_round(to_latex(tree.args[0]))}"


def _structure(tree: Node) -> str:
    head, args = tree.head, tree.args
    if head == "and" and is_chain(tree):
        links = [f" {_RELATIONS[link.head]} {_latex(link.args[1], SETS)}" for link in args]
        return _latex(args[0].args[0], SETS) + "".join(links)
    if head in _INFIX:
        separator, least = _INFIX[head]
        return separator.join([_latex(arg, least) for arg in args])
    if head == "set" and not args:
        return r"\emptyset"
    if head in _BRACKETS or head == "interval":
        opener, closer = _BRACKETS.get(head) or tuple(tree.text)
        return rf"\left{opener}{_listed(args)}\right{closer}"
    match head:
        case "congruent":
            sides = rf"{_latex(args[0], SETS)} \equiv {_latex(args[1], SETS)}"
            return rf"{sides} \pmod{{{to_latex(args[2])}}}"
        case "not":
            return rf"\neg {_latex(args[0], RELATION)}"
        case "index":
            return f"{_name(tree.text)}_{{{to_latex(args[0])}}}"
        case "such_that":
            return rf"\left\{{{to_latex(args[0])} : {to_latex(args[1])}\right\}}"
        case "matrix":
            rows = r" \\ ".join(" & ".join(map(to_latex, row.args)) for row in args)
            return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
        case "cases":
            rows = r" \\ ".join(_case(*piece.args) for piece in args)
            return rf"\begin{{cases}} {rows} \end{{cases}}"
        case "ellipsis":
            return r"\cdots"
    marks = ""
    while tree.head in ("prime", "inverse"):
        marks += "'" if tree.head == "prime" else "^{-1}"
        tree = tree.args[0]
    return _name(tree.text) + marks + (_round(_listed(tree.args)) if tree.args else "")


def _case(value: Node, condition: Node) -> str:
    when = "otherwise}" if condition.text == "true" else f"if }} {to_latex(condition)}"
    return rf"{to_latex(value)} & \text{{{when}"
