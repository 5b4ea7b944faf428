"""The figures of a run, gathered in one pass that keeps no reply."""

import statistics
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, get_args

from quod.core.errors import OutOfTimeError, WorkerError
from quod.core.result import Evidence
from quod.eval.grading import agree
from quod.eval.intervals import paired_interval, pass_at, sign_test, wilson
from quod.eval.problem import EvalResult, Problem, Status

_LEVELS = ("easy", "medium", "hard")
_PASS_AT = (1, 2, 4, 5, 8, 10, 16, 32, 64)


@dataclass
class Score:
    """Tries at one problem are not independent, so the interval counts problems."""

    total: int
    correct: int
    accuracy: float
    interval: tuple[float, float]
    statuses: dict[str, int]


@dataclass
class Metrics(Score):
    """Every try counts towards `accuracy`: a time-out or an error is a failure."""

    problems: int
    failures: dict[str, int]
    by: dict[str, dict[str, Score]]  # family, level, satisfiable, hinted
    evidence: dict[str, Score]
    coverage: dict[str, float]  # the share of all tries answered at each evidence level
    pass_at: dict[int, float]
    majority: float | None
    always_unsatisfiable: float | None
    checked_steps: float | None
    seconds: dict[str, float]
    model_calls: int
    cached_calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass
class Comparison:
    """The second run against the first, on the problems that both tried."""

    problems: int
    first: float
    second: float
    difference: float
    interval: tuple[float, float]
    first_better: int
    second_better: int
    p_value: float


@dataclass
class _Tally:
    statuses: Counter[str] = field(default_factory=Counter)
    problems: int = 0

    def add(self, result: EvalResult, new_problem: bool) -> None:
        self.statuses[result.status] += 1
        self.problems += new_problem

    def score(self) -> Score:
        total, right = self.statuses.total(), self.statuses["right"]
        accuracy = right / total if total else 0.0
        statuses = {status: self.statuses[status] for status in get_args(Status)}
        return Score(total, right, accuracy, wilson(accuracy, self.problems), statuses)


class _Try(NamedTuple):
    repeat: int
    vote: Any
    correct: bool
    evidence: str | None


def compute_metrics(results: Iterable[EvalResult]) -> Metrics:
    overall, failures, sums = _Tally(), Counter[str](), Counter[str]()
    groups: dict[str, dict[str, _Tally]] = defaultdict(lambda: defaultdict(_Tally))
    tries: dict[str, tuple[_Try, ...]] = {}
    repeated: dict[str, Problem] = {}
    times, cost = array("d"), None
    for result in results:
        problem = result.problem
        earlier = tries.get(problem.id, ())
        overall.add(result, not earlier)
        failures.update(filter(None, [result.failure]))
        for grouping, name in _groups_of(result).items():
            seen = any(grouping != "evidence" or one.evidence == name for one in earlier)
            groups[grouping][name].add(result, not seen)
        if earlier:
            repeated[problem.id] = problem
        vote = result.answer["satisfiable"] if isinstance(result.answer, dict) else result.answer
        tries[problem.id] = (*earlier, _Try(result.repeat, vote, result.correct, result.evidence))
        times.append(result.seconds)
        cost = cost if result.cost is None else (cost or 0.0) + result.cost
        sums.update(_counts_of(result))
    by = {
        g: {n: tallies[n].score() for n in sorted(tallies, key=group_order)}
        for g, tallies in groups.items()
    }
    levels = by.pop("evidence", {})
    evidence = {level: levels[level] for level in get_args(Evidence) if level in levels}
    fewest = min(map(len, tries.values()), default=0)
    return Metrics(
        **vars(overall.score()),
        problems=len(tries),
        failures=dict(failures.most_common()),
        by=by,
        evidence=evidence,
        coverage={level: score.total / len(times) for level, score in evidence.items()},
        pass_at={
            k: statistics.fmean(
                pass_at(k, len(t), sum(x.correct for x in t)) for t in tries.values()
            )
            for k in sorted({*_PASS_AT, fewest})
            if 0 < k <= fewest
        },
        majority=_majority_accuracy(tries, repeated),
        always_unsatisfiable=sums["impossible"] / len(times) if "satisfiable" in by else None,
        checked_steps=sums["checked_steps"] / sums["steps"] if sums["steps"] else None,
        seconds=_summary(sorted(times)),
        model_calls=sums["model_calls"],
        cached_calls=sums["cached_calls"],
        input_tokens=sums["input_tokens"],
        output_tokens=sums["output_tokens"],
        cost=cost,
    )


def compare(first: Iterable[EvalResult], second: Iterable[EvalResult]) -> Comparison | None:
    """None if the runs share no problem."""
    one, other = _shares(first), _shares(second)
    pairs = [(share, other[key]) for key, share in one.items() if key in other]
    if not pairs:
        return None
    differences = [after - before for before, after in pairs]
    wins, losses = sum(d > 0 for d in differences), sum(d < 0 for d in differences)
    before, after = (statistics.fmean(side) for side in zip(*pairs, strict=True))
    interval, p_value = paired_interval(differences), sign_test(wins, losses)
    return Comparison(len(pairs), before, after, after - before, interval, losses, wins, p_value)


def _shares(results: Iterable[EvalResult]) -> dict[tuple[str, int], float]:
    """By id and text, since two data sets may use the same ids."""
    verdicts = defaultdict(list)
    for result in results:
        verdicts[result.problem.id, hash(result.problem.text)].append(result.correct)
    return {key: statistics.fmean(tried) for key, tried in verdicts.items()}


def group_order(name: str) -> tuple[int, str]:
    """Easy before hard, and level 2 before level 10."""
    rank = _LEVELS.index(name) if name in _LEVELS else len(_LEVELS)
    return rank, name.zfill(9) if name.isdecimal() else name


def _groups_of(result: EvalResult) -> dict[str, str]:
    problem = result.problem
    names = {
        "family": problem.family,
        "level": problem.level,
        "satisfiable": {True: "satisfiable", False: "impossible", None: None}[problem.satisfiable],
        "hinted": {True: "hinted", False: "not hinted", None: None}[problem.hinted],
        "evidence": result.evidence,
    }
    return {grouping: name for grouping, name in names.items() if name}


def _counts_of(result: EvalResult) -> dict[str, int]:
    trace = result.result["trace"] if result.result else []
    tested = {
        needed
        for step in trace
        if step["stage"] == "check" and (step["failed"] or "passed" in step["output"])
        for needed in step["needs"]
    }
    values = [s["id"] for s in trace if s["stage"] in ("execute", "prose") and not s["failed"]]
    usage = ("model_calls", "cached_calls", "input_tokens", "output_tokens")
    return {
        "steps": len(values),
        "checked_steps": len(tested.intersection(values)),
        "impossible": result.problem.satisfiable is False,
        **{name: getattr(result, name) for name in usage},
    }


def _majority_accuracy(
    tries: dict[str, tuple[_Try, ...]], repeated: dict[str, Problem]
) -> float | None:
    if not repeated:
        return None
    return statistics.fmean(
        _winner_is_right(repeated[name], made) if name in repeated else made[0].correct
        for name, made in tries.items()
    )


def _winner_is_right(problem: Problem, made: tuple[_Try, ...]) -> bool:
    """The vote never sees the gold answer. A tie goes to the earliest try."""
    camps: list[list[_Try]] = []
    for voter in sorted(made, key=lambda one: one.repeat):
        if voter.vote is not None:
            camp = next((c for c in camps if _same_vote(problem, c[0].vote, voter.vote)), None)
            if camp:
                camp.append(voter)
            else:
                camps.append([voter])
    return bool(camps) and max(camps, key=len)[0].correct


def _same_vote(problem: Problem, first: Any, second: Any) -> bool:
    try:
        return bool(first == second) or (isinstance(first, str) and agree(problem, first, second))
    except (OutOfTimeError, WorkerError):
        return False


def _summary(times: list[float]) -> dict[str, float]:
    times = times or [0.0]
    figures = {
        "total": sum(times),
        "mean": statistics.fmean(times),
        "median": statistics.median(times),
        "p95": times[-(len(times) // 20) - 1],
        "max": times[-1],
    }
    return {name: round(value, 4) for name, value in figures.items()}
