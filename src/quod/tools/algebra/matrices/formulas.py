"""Requests about matrices and vectors that are one formula each."""

from dataclasses import replace

from quod.notation.tree import Node, call, node, walk
from quod.tools.algebra.expressions import dispatch
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.request import Question

_FUNCTIONS = {"determinant": "det", "magnitude": "norm"}


def has_grid(tree: Node) -> bool:
    return any(part.head in ("matrix", "list", "tuple") for part in walk(tree))


def read(parts: Parts) -> Question | None:
    name = parts.verb.split()[0]
    operands = (
        parts.body.args if parts.body.head == "items" else (parts.body, *parts.clauses.values())
    )
    paired = name in ("dot", "cross", "angle", "projection")
    if (
        len(operands) != 1 + paired
        or not all(map(has_grid, operands))
        or (parts.degrees and name != "angle")
    ):
        return None
    if name == "angle":
        lengths = node("mul", *(call("norm", operand) for operand in operands))
        body = call("acos", node("div", call("dot", *operands), lengths))
    elif name == "projection":
        onto = operands[1]
        body = node("mul", node("div", call("dot", *operands), call("dot", onto, onto)), onto)
    else:
        body = call(_FUNCTIONS.get(name, name), *operands)
    return dispatch.read(replace(parts, verb="evaluate", body=body, clauses={}, angles_found=False))
