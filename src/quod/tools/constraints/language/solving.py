"""Answers a program's goal."""

from dataclasses import dataclass, field, replace

from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, OutOfTimeError, UnsolvedError
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.engines import Solvers
from quod.tools.constraints.language.ground import Ground
from quod.tools.constraints.language.problem import Point, Problem, Unattained
from quod.tools.constraints.language.program import GoalKind, Requirement
from quod.tools.constraints.language.terms import Number, Value
from quod.tools.constraints.portfolio import MAX_LISTED

MAX_VALUES = 200
_UNIQUENESS_SECONDS = 1.0
_CONFLICT_SECONDS = 30.0


@dataclass
class Conflict:
    """Constraints that cannot all hold, and for each a solution of the others, if one is known."""

    members: list[Requirement]
    without: dict[Requirement, Point] = field(default_factory=dict)

    @property
    def minimal(self) -> bool:
        return len(self.without) == len(self.members)


@dataclass
class Outcome:
    solvers: list[str]
    points: list[Point] = field(default_factory=list)
    targets: list[Number] = field(default_factory=list)  # the goal's expression at each point
    count: int | None = None
    unique: bool | None = None
    unattained: Unattained | None = None  # with its limit in the user's own sign
    conflict: Conflict | None = None


def minimising(ground: Ground, goal: GoalKind) -> Problem:
    return replace(ground.problem(), objective=terms.scale(direction(goal), ground.target))


def direction(goal: GoalKind) -> int:
    return -1 if goal == "maximize" else 1


def solve(ground: Ground, goal: GoalKind, deadline: Deadline) -> Outcome:
    solvers, problem = Solvers(deadline), ground.problem()
    outcome = Outcome(solvers.used)
    if goal == "count":
        outcome.count = solvers.count(problem)
        if outcome.count:
            return outcome
    elif goal == "list":
        outcome.points = solvers.solutions(problem, MAX_LISTED + 1)
        if len(outcome.points) > MAX_LISTED:
            raise UnsolvedError(
                f"There are over {MAX_LISTED:,} solutions. Count them, or find one."
            )
        outcome.points.sort(key=lambda point: [point[v] for v in problem.variables])
    elif goal == "values":
        outcome.points = _one_for_each_value(problem, ground.target, solvers)
    else:
        found = solvers.best(problem if goal == "find" else minimising(ground, goal))
        if isinstance(found, Unattained):
            limit = found.limit and direction(goal) * found.limit
            outcome.unattained, found = Unattained(limit), solvers.find(problem)
        outcome.points = [] if found is None else [found]
    outcome.targets = [terms.at(ground.target, point) for point in outcome.points]
    if not outcome.points:
        outcome.conflict = _conflict(ground, _share(deadline, _CONFLICT_SECONDS))
    elif goal == "find":
        outcome.unique = _is_unique(
            problem, outcome.points[0], _share(deadline, _UNIQUENESS_SECONDS)
        )
    return outcome


def _share(deadline: Deadline, seconds: float) -> Solvers:
    return Solvers(deadline.within(min(seconds, deadline.remaining / 3)))


def _one_for_each_value(problem: Problem, target: Value, solvers: Solvers) -> list[Point]:
    found: dict[Number, Point] = {}
    while (point := solvers.find(problem)) is not None:
        found[number := terms.at(target, point)] = point
        if len(found) > MAX_VALUES:
            raise UnsolvedError(f"The constraints leave it more than {MAX_VALUES} values.")
        problem = problem.requiring(terms.compare("!=", target, number))
    return [found[number] for number in sorted(found)]


def _is_unique(problem: Problem, point: Point, solvers: Solvers) -> bool | None:
    other = terms.either(terms.compare("!=", v, point[v]) for v in problem.variables)
    try:
        return solvers.find(problem.requiring(other)) is None
    except CancelledError:
        raise
    except (OutOfTimeError, UnsolvedError):
        return None


def _conflict(ground: Ground, solvers: Solvers) -> Conflict:
    """Drops each constraint that the rest can do without, in large blocks while that works."""
    conflict = Conflict(list(ground.constraints))
    block = max(1, len(conflict.members) // 4)
    try:
        while doubtful := [r for r in conflict.members if r not in conflict.without]:
            dropped = doubtful[-block:]
            rest = [r for r in conflict.members if r not in dropped]
            point = solvers.find(ground.problem(rest))
            if point is None:
                conflict.members, block = rest, 2 * block
            elif len(dropped) == 1:
                conflict.without[dropped[0]] = point
            else:
                block = len(dropped) // 2
    except CancelledError:
        raise
    except (OutOfTimeError, UnsolvedError):
        pass  # the members still conflict, and are reported as perhaps not minimal
    return conflict
