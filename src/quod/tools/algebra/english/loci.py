"""Turns what is said of graphs in the (x, y) plane into equations between their coefficients."""

from quod.notation.tree import Node, free_symbols, number, rewrite, substitute, symbol, walk
from quod.tools.algebra.english.engine import formula
from quod.tools.algebra.english.meaning import DeclinedError, both
from quod.tools.algebra.english.polynomials import (
    coefficients,
    degree_bound,
    difference,
    main_variable,
)
from quod.tools.algebra.english.setting import Setting

_X, _Y = symbol("x"), symbol("y")
_TURNS = {"sin": 2, "cos": 2, "sec": 2, "csc": 2, "tan": 1, "cot": 1}  # half turns in a period


def state_graphs(setting: Setting) -> None:
    for name, relation in (("parallel", "A D = B C"), ("perpendicular", "A C + B D = 0")):
        for fact in setting.take_facts(name):
            setting.add(formula(relation, *_normal(fact.args[0]), *_normal(fact.args[1])))
    for fact in setting.take_facts("tangent"):
        setting.add(_touching(*sorted(fact.args, key=lambda locus: not _is_line(locus))))
    for fact in setting.take_facts("vertex"):
        setting.add(_vertex(*fact.args))


def _is_line(locus: Node) -> bool:
    t = symbol("#")
    return degree_bound(substitute(difference(locus), {"x": t, "y": t}), t) == 1


def _linear(tree: Node, variable: Node) -> list[Node]:
    """The slope and the offset."""
    found = coefficients(tree, variable) if variable in walk(tree) else [number(0), tree]
    if len(found) != 2:
        raise DeclinedError
    return found


def _normal(line: Node) -> list[Node]:
    if not _is_line(line):
        raise DeclinedError
    return [_linear(difference(line), axis)[0] for axis in (_X, _Y)]


def _touching(line: Node, conic: Node) -> Node:
    """A line touches a conic where the quadratic for their meeting has a double root."""
    _normal(line)
    slope, offset = _linear(difference(line), _Y)
    if free_symbols(slope) or slope == number(0):
        raise DeclinedError
    meeting = substitute(difference(conic), {"y": formula("-B/A", slope, offset)})
    found = coefficients(meeting, _X)
    if len(found) != 3:
        raise DeclinedError
    leading = formula("A != 0", found[0]) if free_symbols(found[0]) else None
    return both(formula("B^2 - 4 A C = 0", *found), leading)


def _vertex(parabola: Node, point: Node) -> Node:
    slope, offset = _linear(difference(parabola), _Y)
    found = coefficients(offset, _X)
    if free_symbols(slope) or len(found) != 3:
        raise DeclinedError
    on_it = substitute(parabola, dict(zip("xy", point.args, strict=True)))
    return both(formula("2 A C + B = 0", *found[:2], point.args[0]), on_it)


def solvable(how: str, equation: Node, unknown: Node | None = None) -> Node:
    """That a linear equation `always` holds, or `never` does."""
    gap = difference(equation)
    unknown = unknown or main_variable(gap)
    if degree_bound(gap, unknown) != 1:
        raise DeclinedError
    samples = (substitute(gap, {unknown.text: number(at)}) for at in (0, 1))
    return formula("A = B and A = 0" if how == "always" else "A = B and A != 0", *samples)


def of_wave(measure: str, wave: Node) -> Node:
    """The period or amplitude of a sin(bx + c) + d, and the period of the other five."""
    if len(names := free_symbols(wave)) != 1:
        raise DeclinedError
    calls = {part for part in walk(wave) if part.head == "call" and free_symbols(part)}
    if len(calls) != 1 or (inner := calls.pop()).text not in _TURNS:
        raise DeclinedError
    outer = rewrite(wave, lambda part: symbol("w_0") if part == inner else part)
    if free_symbols(outer) != ["w_0"]:
        raise DeclinedError
    height, rate = _linear(outer, symbol("w_0"))[0], _linear(inner.args[0], symbol(names[0]))[0]
    if measure == "period":
        return formula("A pi/abs(B)", number(_TURNS[inner.text]), rate)
    if inner.text not in ("sin", "cos"):
        raise DeclinedError
    return formula("abs(A)", height)
