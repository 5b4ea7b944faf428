"""The working for a system: elimination if it is linear, and otherwise substitution."""

import sympy as sp

from quod.core.result import Step
from quod.notation.tree import Node
from quod.tools.algebra.equations.rational_steps import rational_working
from quod.tools.algebra.present import equation, say


def system_working(gaps: list[sp.Expr], unknowns: list[sp.Symbol]) -> list[Step]:
    rows = [sp.expand(gap) for gap in gaps]
    if not all(row.is_polynomial() for row in rows):
        return []
    if all(row.diff(u).is_Rational for row in rows for u in unknowns):
        return _elimination(rows, unknowns)
    return _substitution(rows, unknowns) if len(rows) == len(unknowns) == 2 else []


def _substitution(rows: list[sp.Expr], unknowns: list[sp.Symbol]) -> list[Step]:
    for k, row in enumerate(rows):
        for u, other in (unknowns[::-1], unknowns):
            if row.diff(u).is_Rational and row.has(u):
                value = sp.expand(-row.subs(u, 0) / row.diff(u))
                left = rows[1 - k].xreplace({u: value})
                return [
                    say(f"Solve equation {k + 1} for {u}", equation(u, value)),
                    say(f"Put that into equation {2 - k}", equation(left, 0)),
                    *rational_working(left, sp.S.Zero, other, "="),
                    say(f"Put each value of {other} back to find {u}."),
                ]
    return []


def _elimination(rows: list[sp.Expr], unknowns: list[sp.Symbol]) -> list[Step]:
    def shown(row: sp.Expr) -> Node:
        constant, rest = row.as_independent(*unknowns, as_Add=True)
        return equation(rest, -constant)

    steps = [say(f"Equation {k + 1}", shown(row)) for k, row in enumerate(rows)]
    pivots: dict[int, sp.Symbol] = {}
    for u in unknowns:
        free = [k for k, row in enumerate(rows) if k not in pivots and row.has(u)]
        if not free:
            continue
        pivot = min(free, key=lambda k: abs(rows[k].diff(u)) != 1)
        pivots[pivot] = u
        for k in (k for k in free if k != pivot):
            ratio = rows[k].diff(u) / rows[pivot].diff(u)
            rows[k] = sp.expand(ratio.q * rows[k] - ratio.p * rows[pivot])
            source, target = _multiple(abs(ratio.p), pivot), _multiple(ratio.q, k)
            words = f"Add {source} to" if ratio < 0 else f"Subtract {source} from"
            steps.append(say(f"{words} {target}, for a new equation {k + 1}", shown(rows[k])))
    if any(row != 0 for k, row in enumerate(rows) if k not in pivots):
        return [*steps, say("That cannot hold, so the equations contradict each other.")]
    known: dict[sp.Symbol, sp.Expr] = {}
    for k, u in reversed(pivots.items()):
        row = rows[k].xreplace(known)
        words = (
            f"Put that into equation {k + 1}, and solve"
            if row != rows[k]
            else f"Solve equation {k + 1}"
        )
        known[u] = sp.expand(-row.subs(u, 0) / row.diff(u))
        steps.append(say(f"{words} for {u}", equation(u, known[u])))
    return steps


def _multiple(times: int, place: int) -> str:
    return f"{times} times " * (times != 1) + f"equation {place + 1}"
