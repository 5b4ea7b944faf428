"""OR-Tools' CP-SAT on a family's plain model, as a method of the portfolio."""

from collections.abc import Callable, Iterator
from typing import Any

from quod.core.deadline import Deadline
from quod.tools.constraints.family import Model
from quod.tools.constraints.portfolio import MAX_LISTED, Counted, Found, Impossible, Method, Search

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
            cp_sat = _load(model)
            seen: set[tuple[int, ...]] = set()
            cp_sat.solveAll(
                display=lambda seen=seen: seen.add(tuple(_values(model))),
                linearization_level=0,
                **_options(budget, 0, deadline),
            )
            if _status(cp_sat) in ("OPTIMAL", "UNSATISFIABLE"):
                return Counted(len(seen), [list(x) for x in sorted(seen)[:MAX_LISTED]])
            yield 2 * budget * _SECONDS_A_UNIT + 2e-4 * len(seen)
        return None

    return Method("enumeration with CP-SAT", run, engine="cp-sat", after=_START)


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
