"""A whole run: which tries are still to make, making them, and the aggregate file."""

import json
import math
import os
import platform
import threading
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from quod.core.errors import SettingsError
from quod.core.files import write_json
from quod.core.settings import Settings
from quod.core.trace import Listener, Notice, ignore
from quod.eval.cluster import Cluster, open_executor
from quod.eval.config import EvalConfig
from quod.eval.datasets import Dataset
from quod.eval.evaluator import Evaluator
from quod.eval.grading import check_gradable
from quod.eval.metrics import compute_metrics
from quod.eval.problem import EvalResult, Problem
from quod.eval.store import SCHEMA, TRACES_SUFFIX, Run, traces_path
from quod.models.base import Model

MAX_ERRORS_IN_A_ROW = 8
_LIBRARIES = (
    "quod",
    "sympy",
    "mpmath",
    "z3-solver",
    "clingo",
    "ortools",
    "python-sat",
    "xllamacpp",
)

OnResult = Callable[[EvalResult, int, int], None]  # with how many are done, and planned


@dataclass(frozen=True)
class Plan:
    """Which problems to try, how often, and where."""

    limit: int | None = None
    sample: int | None = None
    repeats: int = 1
    max_cost: float = math.inf
    workers: int | None = None
    cluster: Cluster | None = None
    restart: bool = False


@dataclass(frozen=True)
class _Job:
    config: EvalConfig
    problem: Problem
    repeat: int
    budget: float
    version: str


class _Brake:
    """Decides whether another try may start."""

    def __init__(self, run: Run, cap: float) -> None:
        self.reason: str | None = None
        self._run = run
        self._cap = cap
        self._dearest: float | None = None
        self._errors = 0

    @property
    def budget(self) -> float:
        return self._cap - self._run.spent

    def may_start(self, running: int) -> bool:
        if self.reason or self._cap == math.inf:
            return not self.reason
        if not running:
            return self.budget > 0
        # Each running try is taken to cost as much as the dearest so far.
        return self._dearest is not None and (running + 1) * self._dearest <= self.budget

    def note(self, result: EvalResult) -> None:
        if result.cost is not None:
            self._dearest = max(self._dearest or 0, result.cost)
        elif result.output_tokens + len(result.reply or "") and self._cap < math.inf:
            self.reason = "The provider reports no cost, so the cap cannot hold. Give --price."
        self._errors = self._errors + 1 if result.failure == "provider_error" else 0
        if self._errors >= MAX_ERRORS_IN_A_ROW:
            self.reason = f"{self._errors} problems failed in a row. {result.detail}"


def run_benchmark(
    config: EvalConfig,
    dataset: Dataset,
    plan: Plan,
    output: Path,
    *,
    client: Model | None = None,
    on_result: OnResult = lambda result, done, planned: None,
    listener: Listener = ignore,
) -> dict[str, Any]:
    """Resumes the run at `output` if there is one. Returns the aggregate, which it also writes."""
    chosen = dataset.select(plan.limit, plan.sample, config.seed)
    about = _describe(config, dataset, plan, len(chosen))
    check_output(output, plan.restart)
    if {output.resolve(), traces_path(output).resolve()} & {f.resolve() for f in dataset.files}:
        raise SettingsError(f"{output} is the data set itself. Choose another --output.")
    for index in chosen:
        check_gradable(dataset.problems[index])
    with Run.open(output, plan.restart) as run:
        _refuse_to_mix(run, about, (dataset.problems[index].id for index in chosen), output)
        done = len(run) - len(run.errors)
        if done:
            listener(Notice(f"Resuming: {done} of {about['planned']} are done."))
        brake = _Brake(run, plan.max_cost)
        jobs = (
            _Job(config, problem, repeat, brake.budget, about["versions"]["quod"])
            for problem in map(dataset.problems.__getitem__, chosen)
            for repeat in range(plan.repeats)
            if not run.is_done((problem.id, repeat))
        )
        run.describe({**about, "started": run.about.get("started", about["started"])})
        if done < about["planned"]:
            for result in _results(config, plan, jobs, brake, client, listener):
                run.add(result)
                brake.note(result)
                on_result(result, len(run), about["planned"])
        if brake.budget <= 0 and len(run) - len(run.errors) < about["planned"]:
            brake.reason = f"The spending cap of ${plan.max_cost:g} was reached."
        return write_aggregate(run, output, brake.reason)


def check_output(output: Path, restart: bool) -> None:
    if os.path.isdir(output) or output.name.endswith(TRACES_SUFFIX):
        raise SettingsError(f"The output must be a file such as results/run.json, not {output}.")
    if os.path.exists(output) and not traces_path(output).exists() and not restart:
        raise SettingsError(
            f"{output} exists and is not a run that can be resumed. "
            "Choose another --output, or add --restart to replace it."
        )


def aggregate(run: Run, stopped: str | None = None) -> dict[str, Any]:
    metrics = compute_metrics(run.results()).to_dict()
    complete = len(run) - len(run.errors) >= run.about["planned"]
    state = {"complete": complete, "stopped": stopped, "spent": run.spent, "traces": run.path.name}
    return {"schema": SCHEMA, **run.about, **state, "metrics": metrics}


def write_aggregate(run: Run, output: Path, stopped: str | None = None) -> dict[str, Any]:
    summary = aggregate(run, stopped)
    write_json(output, summary)
    return summary


def versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for name in _LIBRARIES:
        try:
            found[name] = version(name)
        except PackageNotFoundError:
            found[name] = "not installed"
    return found


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def data_facts(dataset: Dataset) -> dict[str, Any]:
    return {
        "name": dataset.name,
        "split": dataset.split,
        "sha256": dataset.sha256,
        "size": len(dataset.problems),
        "skipped_rows": len(dataset.skipped),
    }


def _describe(config: EvalConfig, dataset: Dataset, plan: Plan, count: int) -> dict[str, Any]:
    return {
        "dataset": data_facts(dataset),
        "selection": {"limit": plan.limit, "sample": plan.sample, "repeats": plan.repeats},
        "planned": count * plan.repeats,
        "settings": json.loads(json.dumps(config.identity())),
        "versions": versions(),
        "started": now(),
    }


def _refuse_to_mix(run: Run, about: dict[str, Any], ids: Iterator[str], output: Path) -> None:
    """A run may grow, by a larger limit, sample or number of repeats. Nothing else may change."""
    if not len(run):
        return

    def facts(described: dict[str, Any]) -> dict[str, Any]:
        data = {f"the data's {name}": described["dataset"][name] for name in ("sha256", "split")}
        return {**described["settings"], **data, "Quod's version": described["versions"]["quod"]}

    before, after = facts(run.about), facts(about)
    # A run from before a setting existed was made as its default has it.
    before = {k: v for k, v in asdict(Settings()).items() if k in after} | before
    changes = [
        f"{name} was {str(before.get(name))[:70]}, and is now {str(after.get(name))[:70]}"
        for name in before | after
        if before.get(name) != after.get(name)
    ]
    chosen, repeats = set(ids), about["selection"]["repeats"]
    if not changes and any(name not in chosen or repeat >= repeats for name, repeat in run):
        changes = [f"it holds results outside this selection (it had {run.about['selection']})"]
    if changes:
        raise SettingsError(
            f"{output} holds a run with other settings: {'; '.join(changes[:4])}. "
            "Choose another --output, or add --restart to discard it."
        )


def _results(
    config: EvalConfig,
    plan: Plan,
    jobs: Iterator[_Job],
    brake: _Brake,
    client: Model | None,
    listener: Listener,
) -> Iterator[EvalResult]:
    with open_executor(plan.cluster, plan.workers) as executor:
        if plan.cluster:
            yield from executor.run(_evaluate_on_worker, jobs, brake.may_start)
            return
        evaluator = Evaluator(config, client, on_event=listener)
        try:
            yield from executor.run(
                lambda job: evaluator.evaluate(job.problem, job.repeat, job.budget),
                jobs,
                brake.may_start,
            )
        finally:
            evaluator.stop()


_worker_evaluators: dict[str, Evaluator] = {}
_worker_lock = threading.Lock()


def _evaluate_on_worker(job: _Job) -> EvalResult:
    key = repr((job.config, job.version))
    with _worker_lock:
        if key not in _worker_evaluators:
            if version("quod") != job.version:
                raise SettingsError(f"A worker has Quod {version('quod')}, not {job.version}.")
            _worker_evaluators.clear()
            _worker_evaluators[key] = Evaluator(job.config)
        evaluator = _worker_evaluators[key]
    return evaluator.evaluate(job.problem, job.repeat, job.budget)
