"""Whether a data set is what it claims to be: its hashes, its manifest and its labels."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from quod.core.errors import InputError
from quod.core.textfile import read_text
from quod.eval.datasets import BENCHMARKS, Dataset, files_of
from quod.eval.executor import Executor
from quod.eval.instances import call_all, constraint_record
from quod.eval.sources import is_intact, sources

_UNDECIDED = False  # `confirm` gives None or a reason


@dataclass
class Verification:
    problems: int
    confirmed: int = 0  # constraint labels that a checker or a solver bore out
    undecided: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def verify(
    dataset: Dataset, executor: Executor, seconds: float, on_done: Callable[[], None] = lambda: None
) -> Verification:
    found = Verification(len(dataset.problems), faults=list(dataset.skipped))
    if dataset.name in BENCHMARKS:
        root = dataset.files[0].parents[1]
        found.faults += [
            f"{root / file} is missing, or does not have its pinned SHA-256."
            for file in files_of(dataset.name)
            if file in sources()
            and (root / file in dataset.files or (root / file).exists())
            and not is_intact(root / file, sources()[file])
        ]
    if dataset.files[0].name == "problems.jsonl":
        found.faults += _folder_faults(dataset, dataset.files[0].parent)
    labelled = {
        problem.id: {"record": constraint_record(problem)}
        for problem in dataset.problems
        if problem.kind == "constraint"
    }
    target = "quod.eval.verify:confirm_label"
    reasons = call_all(executor, target, [*labelled.values()], seconds, _UNDECIDED, on_done)
    for name, reason in zip(labelled, reasons, strict=True):
        if reason is _UNDECIDED:
            found.undecided.append(name)
        elif reason:
            found.faults.append(f"{name}: {reason}")
        else:
            found.confirmed += 1
    return found


def confirm_label(job: Any, record: dict[str, Any]) -> str | None:
    from quod.eval.generate import confirm

    try:
        return confirm(job, record)
    except InputError as error:
        return str(error)


def _folder_faults(dataset: Dataset, folder: Path) -> list[str]:
    faults = []
    if (path := folder / "manifest.json").is_file():
        manifest = _json_object(path)
        actual = {
            "total_instances": len(dataset.problems),
            "satisfiable_instances": sum(p.satisfiable is True for p in dataset.problems),
            "unsatisfiable_instances": sum(p.satisfiable is False for p in dataset.problems),
            "sha256": dataset.sha256,
        }
        faults += [] if manifest else [f"{path} is not a JSON object."]
        faults += [
            f"{path} gives {name} as {manifest[name]}, but it is {value}."
            for name, value in actual.items()
            if manifest.get(name, value) != value
        ]
    if (folder / "instances").is_dir():
        waiting = {str(record.get("name")): record for record in dataset.records}
        for path in sorted((folder / "instances").glob("*.json")):
            instance = _json_object(path)
            record = waiting.pop(str(instance.get("name")), None)
            if record is None or any(instance.get(key) != record[key] for key in record):
                faults.append(f"{path} does not match problems.jsonl.")
        faults += [f"{name} has no file in {folder / 'instances'}." for name in waiting]
    return faults


def _json_object(path: Path) -> dict[str, Any]:
    try:
        value = json.loads(read_text(path))
    except (ValueError, RecursionError, InputError):
        return {}
    return value if isinstance(value, dict) else {}
