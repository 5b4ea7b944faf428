"""OR-Tools' CP-SAT on a family's plain model, as a method of the portfolio."""

from collections.abc import Callable, Iterator
from hashlib import blake2b
from typing import Any

from quod.core.deadline import Deadline
from quod.tools.constraints.family import Model
from quod.tools.constraints.portfolio import Counted, Found, Impossible, Method, Search

_START = 0.5  # importing it takes about as long
_SECONDS_A_UNIT = 2.0  # of CP-SAT's deterministic time


def solver(build: Callable[[], Model]) -> Method:
    def run(deadline: Deadline) -> Search:
        model = build()
        cp_sat = _load(model)
        for turn, budget in enumerate(_budgets()):
            # A linear relaxation decides some models at once, and only slows others down.
            options = _options(budget, turn, deadline) | {
                "linearization_level": (1, 0, 2)[turn % 3]
            }
            if cp_sat.solve(**options):
                return Found(_values(model))
            if _status(cp_sat) == "UNSATISFIABLE":
                return Impossible()
            yield 2 * budget * _SECONDS_A_UNIT  # lets the others match its next, longer turn
        return None

    return Method("CP-SAT", run, engine="cp-sat", after=_START)


def counter(build: Callable[[], Model]) -> Method:
    def run(deadline: Deadline) -> Search:
        model = build()
        for budget in _budgets():
            status, counted = _enumerate(model, _options(budget, 0, deadline))
            if status in ("OPTIMAL", "UNSATISFIABLE"):
                return counted
            yield 2 * budget * _SECONDS_A_UNIT + 2e-4 * counted.total
        return None

    return Method("enumeration with CP-SAT", run, engine="cp-sat", after=_START)


def _enumerate(model: Model, options: dict[str, Any]) -> tuple[str, Counted]:
    cp_sat, counted = _load(model), Counted(0, [])
    seen: set[bytes] = set()  # a solution comes again for each value of a helper variable

    def note() -> None:
        x = _values(model)
        if (digest := blake2b(repr(x).encode(), digest_size=16).digest()) not in seen:
            seen.add(digest)
            counted.add(x)

    cp_sat.solveAll(display=note, linearization_level=0, **options)
    return _status(cp_sat), counted


def _budgets() -> Iterator[float]:
    return (0.25 * 2**turn for turn in range(40))


def _options(budget: float, seed: int, deadline: Deadline) -> dict[str, Any]:
    return {
        "time_limit": max(deadline.remaining, 1e-3),
        "max_deterministic_time": budget,
        "num_workers": 1,  # more would make the answer depend on timing
        "random_seed": seed,
    }


def _load(model: Model) -> Any:
    import cpmpy as cp

    cp_sat = cp.SolverLookup.get("ortools")
    # This also declares the variables that no constraint mentions.
    cp_sat.user_vars.update(model.variables)
    cp_sat.solver_vars(model.variables)
    cp_sat.add(model.constraints)
    return cp_sat


def _values(model: Model) -> list[int]:
    return [int(variable.value()) for variable in model.variables]


def _status(cp_sat: Any) -> str:
    return str(cp_sat.status().exitstatus.name)
