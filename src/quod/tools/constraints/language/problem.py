"""What a solver is given and what it returns."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from quod.core.errors import OutOfTimeError, UnsolvedError
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.terms import Bound, Number, Term, Value

Point = dict[Term, Number]
_ROUNDS = 8


class UnsuitedError(UnsolvedError):
    """This solver cannot take the problem, but another may."""


class UnprovedError(OutOfTimeError):
    """Time ran out with a solution in hand that may not be the best."""

    def __init__(self, point: Point) -> None:
        super().__init__("The time limit ran out before the optimum was proved.")
        self.point = point


@dataclass(frozen=True)
class Unattained:
    """No solution is least. `limit` is what the objective approaches; None if it has no bound."""

    limit: Number | None


@dataclass(frozen=True)
class Problem:
    variables: tuple[Term, ...]
    constraints: tuple[Value, ...]
    objective: Value | None = None  # to minimise

    def requiring(self, *more: Value) -> "Problem":
        """With more constraints, and no objective."""
        return Problem(self.variables, (*self.constraints, *more))

    @property
    def conjuncts(self) -> tuple[Value, ...]:
        return terms.conjuncts(terms.both(self.constraints))

    @property
    def is_finite(self) -> bool:
        try:
            self.finite()
        except UnsuitedError:
            return False
        return True

    def finite(self) -> "Problem":
        """The same problem with the limits that linear constraints put on its open variables."""
        if all(map(terms.finite, self.variables)):
            return self
        ends = {variable: [variable.low, variable.high] for variable in self.variables}
        for _ in range(_ROUNDS):
            for constraint in self.conjuncts:
                if isinstance(constraint, Term) and constraint.op in ("<=", "="):
                    for sign in (1, -1) if constraint.op == "=" else (1,):
                        _narrow(terms.scale(sign, constraint.args[0]), ends)
        if self.conjuncts == (False,) or any(low > high for low, high in ends.values()):
            return Problem((), (False,))
        narrowed = {
            v: v if terms.finite(v) else terms.variable(v.data[0], v.sort, ends[v][0], ends[v][1])
            for v in self.variables
        }
        if not all(map(terms.finite, narrowed.values())):
            raise UnsuitedError("Some variable is real, or has no upper or lower limit.")
        return replace(
            self,
            variables=tuple(narrowed.values()),
            constraints=tuple(terms.substitute(c, narrowed) for c in self.constraints),
            objective=self.objective and terms.substitute(self.objective, narrowed),
        )


def _narrow(value: Value, ends: dict[Term, list[Bound]]) -> None:
    """By `value <= 0`."""
    coefficients, constant = terms.parts(value)
    least: dict[Term, Number] = {}
    for atom, weight in coefficients.items():
        end = ends.get(atom, [atom.low, atom.high])[weight < 0]
        if not isinstance(end, float):
            least[atom] = weight * end
    total, open_ended = constant + sum(least.values()), len(coefficients) - len(least)
    for atom, weight in coefficients.items():
        if open_ended > (atom not in least):
            continue
        limit = Fraction(least.get(atom, 0) - total) / weight
        if atom in ends and atom.sort != "real":
            low, high = ends[atom]
            ends[atom] = (
                [low, min(high, math.floor(limit))]
                if weight > 0
                else [max(low, math.ceil(limit)), high]
            )
        elif atom.op == "times" and weight > 0:
            _narrow_factors(atom, math.floor(limit), ends)


def _narrow_factors(product: Term, most: int, ends: dict[Term, list[Bound]]) -> None:
    left, right = product.args
    for factor, other in ((left, right), (right, left)):
        if isinstance(factor, Term) and factor in ends:
            low, high = ends[factor]
            if factor == other:
                root = math.isqrt(max(most, 0))
                ends[factor] = [max(low, -root), min(high, root)]
            elif terms.bounds(other)[0] >= 1:
                ends[factor] = [low, min(high, max(most, 0))]
