"""Turns CPMpy constraints into clauses."""

from collections.abc import Iterable
from typing import Any

from cpmpy.exceptions import CPMpyException
from cpmpy.expressions.core import BoolVal, Comparison
from cpmpy.expressions.variables import NegBoolView
from cpmpy.solvers.pysat import CPM_pysat

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.tools.constraints.cnf import FALSE, TRUE, Cnf


def cnf_of(constraints: Iterable[Any], deadline: Deadline) -> Cnf:
    """CPMpy reduces them to sums of Booleans; encoding those needs a compiler there, so is here."""
    writer, transformer = _Writer(), CPM_pysat()
    try:
        for constraint in constraints:
            deadline.enforce()
            for simple in transformer.transform(constraint):
                writer.post(simple, TRUE)
    except (CPMpyException, NotImplementedError) as error:
        raise UnsolvedError(f"This problem cannot be put in CNF: {error}") from None
    return writer.cnf


class _Writer:
    def __init__(self) -> None:
        self.cnf = Cnf()
        self._numbers: dict[str, int] = {}

    def post(self, constraint: Any, when: int) -> None:
        if isinstance(constraint, Comparison):
            total, bound = constraint.args
            if total.name == "wsum":
                weights, booleans = total.args
            else:
                booleans = total.args if total.name == "sum" else [total]
                weights = [1] * len(booleans)
            terms = [(int(w), self._literal(b)) for w, b in zip(weights, booleans, strict=True)]
            if constraint.name in ("<=", "=="):
                self.cnf.add(-when, self._at_most(terms, int(bound)))
            if constraint.name in (">=", "=="):
                opposite = [(weight, -literal) for weight, literal in terms]
                self.cnf.add(-when, self._at_most(opposite, sum(map(int, weights)) - int(bound)))
            if constraint.name not in ("<=", ">=", "=="):
                raise NotImplementedError(constraint)
        elif constraint.name == "->" and when == TRUE:
            self.post(constraint.args[1], self._literal(constraint.args[0]))
        elif constraint.name == "and":
            for part in constraint.args:
                self.post(part, when)
        else:
            parts = constraint.args if constraint.name == "or" else [constraint]
            self.cnf.add(-when, *map(self._literal, parts))

    def _literal(self, boolean: Any) -> int:
        if isinstance(boolean, bool | BoolVal):
            return TRUE if boolean else FALSE
        if isinstance(boolean, NegBoolView):
            return -self._literal(~boolean)
        if boolean.name not in self._numbers:
            self._numbers[boolean.name] = self.cnf.new()
            if not boolean.name.startswith("BV") or not boolean.name[2:].isdigit():
                self.cnf.notes.append(f"{self.cnf.variables} is {boolean.name}")
        return self._numbers[boolean.name]

    def _at_most(self, terms: list[tuple[int, int]], bound: int) -> int:
        """The root of a decision diagram for a sum with positive weights."""
        terms = sorted(terms, reverse=True)
        left = sum(weight for weight, _ in terms)
        if not 0 <= bound < left:
            return FALSE if bound < 0 else TRUE
        root = self.cnf.new()
        level = {bound: root}
        for weight, literal in terms:
            left -= weight
            below: dict[int, int] = {}
            for slack, node in level.items():
                for rest, condition in ((slack, TRUE), (slack - weight, literal)):
                    if rest < left:
                        if rest not in below and rest >= 0:
                            below[rest] = self.cnf.new()
                        self.cnf.add(-node, -condition, below.get(rest, FALSE))
            level = below
        return root
