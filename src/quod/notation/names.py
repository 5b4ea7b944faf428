"""Settles what each letter stands for: a function, a sequence, a constant or a variable."""

from quod.notation.lexer import Token
from quod.notation.scope import Scope
from quod.notation.tree import Node, bound_symbol, call, constant, symbol, walk
from quod.notation.vocabulary import CONSTANT_LETTERS


def applied_letters(tokens: list[Token], scope: Scope) -> set[str]:
    """Letters that the text itself shows to be functions.

    A differentiated letter is one where its bracket holds a single token.
    So is a letter that only ever stands before a bracket, if it is f or g
    or the bracket holds a single token: nobody writes the product of p and 2 as `p(2)`.
    """
    primed, likely, bare = set(), set(), set()
    for place, token in enumerate(tokens):
        if token.kind != "name":
            continue
        after = [t.text for t in tokens[place + 1 : place + 7]] + [""] * 6
        inverted = after[:5] == ["^", "{", "-", "1", "}"] or after[:3] == ["^", "-", "1"]
        leibniz = place and tokens[place - 1].text == "d" and "d" in after[1:3] and after[0] in "/}"
        if after[0] == "'" or leibniz:
            primed.add(token.text)
        elif after[:3] == ["(", "0", ")"]:  # an initial value
            primed.add(token.text)
            likely.add(token.text)
        elif after[0] == "(":
            if token.text in ("f", "g") or after[2] == ")" or (after[1], after[3]) == ("-", ")"):
                likely.add(token.text)
        elif inverted and token.text in ("f", "g", "h") and "(" in (after[3], after[5]):
            likely.add(token.text)
        else:
            bare.add(token.text)
    shown = (primed & likely) | (primed - bare) | (likely - bare - {"x", "y", "z"})
    return shown - {*scope.variables, *CONSTANT_LETTERS}


def resolve(tree: Node, scope: Scope) -> Node:
    """Turn the parser's provisional nodes into final ones."""
    indexed = [part for part in walk(tree) if part.head == "index"]
    counters = {name for part in walk(tree) if (name := bound_symbol(part))}
    sequences = {
        *scope.sequences,
        *(p.text for p in indexed if _label(p.args[0]) is None or p.args[0].text in counters),
    }

    def visit(part: Node, variables: frozenset[str]) -> Node:
        if part.head == "symbol":
            fixed = part.text in CONSTANT_LETTERS and part.text not in variables
            return constant(part.text) if fixed else part
        if part.head == "index" and part.text not in sequences:
            return symbol(f"{part.text}_{_label(part.args[0])}")
        if part.head in ("sum", "product", "limit", "integral", "derivative"):
            variables |= {part.args[1].text}
        args = tuple(visit(arg, variables) for arg in part.args)
        if part.head == "reduced":
            return call("mod", *args)
        return Node(part.head, args, part.text)

    return visit(tree, frozenset(scope.variables))


def _label(index: Node) -> str | None:
    """The subscript as part of a name, if it is only a label."""
    if index.head == "symbol" or (index.head == "number" and index.text.isdigit()):
        return index.text
    if index.head == "mul" and all(arg.head == "symbol" for arg in index.args):
        return "".join(arg.text for arg in index.args)
    return None
