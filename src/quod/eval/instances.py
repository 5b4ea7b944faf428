"""Folders of constraint instances in MathConstraint's layout."""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from quod.core import workers
from quod.core.deadline import Deadline
from quod.core.errors import InputError, OutOfTimeError, SettingsError, UnsolvedError, WorkerError
from quod.core.files import replacing, write_json
from quod.eval.datasets import Dataset
from quod.eval.executor import Executor
from quod.eval.problem import Problem
from quod.eval.store import Run

Record = dict[str, Any]


@dataclass(frozen=True)
class _Call:
    index: int
    target: str
    arguments: dict[str, Any]
    seconds: float


def call_all(
    executor: Executor,
    target: str,
    arguments: list[dict[str, Any]],
    seconds: float,
    undecided: Any = None,
    on_done: Callable[[], None] = lambda: None,
) -> list[Any]:
    """Each call in a worker process, with its own time limit. The values come back in order."""
    values = [undecided] * len(arguments)
    calls = (_Call(index, target, given, seconds) for index, given in enumerate(arguments))
    for decided in executor.run(_call, calls):
        on_done()
        if decided:
            values[decided[0]] = decided[1]
    return values


def _call(call: _Call) -> tuple[int, Any] | None:
    """A worker that dies gets one more try, so that a passing fault does not change the set."""
    for last in (False, True):
        try:
            return call.index, workers.call(call.target, call.arguments, Deadline(call.seconds))
        except (OutOfTimeError, UnsolvedError):
            break
        except WorkerError:
            if last:
                raise
    return None


def check_folder(folder: Path) -> None:
    if os.path.exists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise SettingsError(f"{folder} is not an empty folder. Choose another --output.")


def write_instances(folder: Path, records: list[Record], construction: dict[str, Any]) -> Record:
    """Returns the manifest, which is written last and so marks a whole set."""
    check_folder(folder)
    for record in records:
        write_json(folder / "instances" / _file_name(record), record)
    lines = b"".join(json.dumps(record).encode() + b"\n" for record in records)
    with replacing(folder / "problems.jsonl") as file:
        file.write(lines)
    families = Counter(str(record.get("problem_type")) for record in records)
    satisfiable = sum(record["satisfiable"] is True for record in records)
    manifest = {
        "name": folder.resolve().name,
        "version": "1.0",
        "description": "Constraint problems in MathConstraint's layout, written by Quod.",
        "total_instances": len(records),
        "satisfiable_instances": satisfiable,
        "unsatisfiable_instances": len(records) - satisfiable,
        "hinted_instances": sum(bool(record.get("partial_assignment")) for record in records),
        "total_problem_types": len(families),
        "problem_types": sorted(families),
        "instances_per_type": dict(sorted(families.items())),
        "construction": {"quod": version("quod"), **construction},
        "sha256": hashlib.sha256(lines).hexdigest(),
    }
    write_json(folder / "manifest.json", manifest)
    return manifest


def keep_failed(dataset: Dataset, run: Run, folder: Path) -> Record:
    """The instances that the run never got right. An error is not a failure of the solver's."""
    if run.about["dataset"]["sha256"] != dataset.sha256:
        raise InputError(f"{run.name} ran on {run.about['dataset']['name']}, which is other data.")
    if any(problem.kind != "constraint" for problem in dataset.problems):
        raise InputError(f"{dataset.name} is not a set of constraint instances.")
    solved: dict[str, bool] = {}
    for result in run.results():
        if result.status != "error":
            solved[result.problem.id] = solved.get(result.problem.id, False) or result.correct
    records = [
        {
            **constraint_record(problem),
            **record,
            "name": problem.id,
            "satisfiable": problem.satisfiable,
        }
        for problem, record in zip(dataset.problems, dataset.records, strict=True)
        if solved.get(problem.id) is False
    ]
    if not records:
        raise InputError(f"{run.name} failed no instance, so there is nothing to keep.")
    origin = {"from": run.about["dataset"], "failed_by": run.about["settings"]}
    return write_instances(folder, records, origin)


def constraint_record(problem: Problem) -> Record:
    """What a label is confirmed from, whatever the user's file called these fields."""
    solution = json.loads(problem.gold) if problem.satisfiable else None
    return {"prompt": problem.text, "satisfiable": problem.satisfiable, "solution": solution}


def _file_name(record: Record) -> str:
    """A name from a user's file must not lead out of the folder."""
    name = str(record["name"])
    if re.fullmatch(r"\w[\w.+-]{0,200}", name):
        return f"{name}.json"
    return f"{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:16]}.json"
