"""The small formulas in the families' own phrases and statements, such as `{n*n - 1}`."""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

Lookup = Callable[[str], Any]

_OPERATORS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
}


@cache
def _parse(formula: str) -> ast.expr:
    return ast.parse(formula, mode="eval").body


@cache
def names_in(formula: str) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(_parse(formula)) if isinstance(node, ast.Name))


def evaluate(formula: str, lookup: Lookup) -> Any:
    def value(node: ast.expr) -> Any:
        if isinstance(node, ast.BinOp):
            return _OPERATORS[type(node.op)](value(node.left), value(node.right))
        if isinstance(node, ast.Name):
            return lookup(node.id)
        assert isinstance(node, ast.Constant), formula
        return node.value

    return value(_parse(formula))


def fill(template: str, lookup: Lookup) -> str:
    """The template with each `{formula}` replaced by its value."""
    return re.sub(r"\{([^{}]+)\}", lambda found: str(evaluate(found[1], lookup)), template)
