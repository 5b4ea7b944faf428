"""A run on disk: the aggregate JSON file, and beside it the traces, which only ever grow.

The trace file holds one JSON object a line: a description of the run, written at each start,
or a result. A later line for the same try replaces an earlier one.
"""

import contextlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from quod.core.errors import InputError, StorageError
from quod.core.files import sole_writer, writing
from quod.eval.problem import EvalResult

SCHEMA = 1
TRACES_SUFFIX = ".traces.jsonl"

_COUNTS = ("repeat", "seconds", "model_calls", "cached_calls", "input_tokens", "output_tokens")

Key = tuple[str, int]  # a problem's id, and which repeat


def traces_path(output: Path) -> Path:
    if output.name.endswith(TRACES_SUFFIX):
        return output
    return output.with_name(output.name.removesuffix(".json") + TRACES_SUFFIX)


def sibling(output: Path, label: str) -> Path:
    """Where one of several runs goes: results/r1.json gives results/r1-gsm8k.json."""
    safe = re.sub(r"[^\w.-]+", "_", label)
    return output.parent / f"{output.name.removesuffix('.json')}-{safe}.json"


def _is_sound(record: dict[str, Any]) -> bool:
    """Whether a line that is valid JSON still has what the figures are computed from."""
    if "run" in record:
        if record["schema"] > SCHEMA:
            return True  # so that it is refused by name
        about = record["run"]
        parts = (about["dataset"], about["settings"], about["versions"])
        return isinstance(about["planned"], int) and all(isinstance(part, dict) for part in parts)
    result = EvalResult.from_dict(record)
    problem, steps = result.problem, (result.result or {"trace": []})["trace"]
    shapes: list[tuple[Any, list[Any]]] = [
        (int | float, [record[name] for name in _COUNTS]),
        (int | float | None, [result.cost]),
        (str, [problem.id, problem.text, problem.gold, result.status]),
        (str, [step[name] for step in steps for name in ("id", "stage", "output")]),
        (str | None, [result.evidence, problem.family, problem.level]),
        (list, [step["needs"] for step in steps]),
        (bool, [step["failed"] for step in steps]),
        (bool | None, [problem.satisfiable, problem.hinted]),
        (bool, [result.answer["satisfiable"]] if isinstance(result.answer, dict) else []),
    ]
    return all(isinstance(value, kind) for kind, values in shapes for value in values)


class Run:
    """Keeps only where each result lies, so memory does not grow with the replies."""

    def __init__(self, output: Path) -> None:
        self.path = traces_path(output)
        self.name = self.path.name.removesuffix(TRACES_SUFFIX)
        self.about: dict[str, Any] = {}
        self.spent = 0.0  # on every try, even one that was later replaced
        self.errors: set[Key] = set()
        self._offsets: dict[Key, int] = {}
        self._size = 0
        self._file: BinaryIO | None = None

    @classmethod
    def read(cls, output: Path) -> "Run":
        if not os.path.isfile(traces_path(output)):
            raise InputError(f"{output} is not a stored run: {traces_path(output)} is missing.")
        run = cls(output)
        run._scan()
        if not run.about:
            raise InputError(f"{run.path} holds no run.")
        return run

    @classmethod
    @contextlib.contextmanager
    def open(cls, output: Path, restart: bool = False) -> Iterator["Run"]:
        """For adding results. One process at a time may hold a run."""
        run = cls(output)
        with contextlib.ExitStack() as stack:
            stack.enter_context(sole_writer(output, run.path.with_name(f".{run.name}.lock")))
            with writing(run.path):
                run._file = stack.enter_context(run.path.open("ab", buffering=0))
                if not restart:
                    run._scan()
                run._file.truncate(run._size)  # drops a line that a kill cut short
            yield run

    def __len__(self) -> int:
        return len(self._offsets)

    def __iter__(self) -> Iterator[Key]:
        return iter(self._offsets)

    def is_done(self, key: Key) -> bool:
        """A try that ended in an error is not the model's doing, and is made again."""
        return key in self._offsets and key not in self.errors

    def describe(self, about: dict[str, Any]) -> None:
        self._append({"schema": SCHEMA, "run": about})

    def add(self, result: EvalResult, regraded: bool = False) -> None:
        self._append(result.to_dict() | ({"regraded": True} if regraded else {}))

    def results(self) -> Iterator[EvalResult]:
        with self.path.open("rb") as file:
            for offset in list(self._offsets.values()):
                file.seek(offset)
                yield EvalResult.from_dict(json.loads(file.readline()))

    def _append(self, record: dict[str, Any]) -> None:
        assert self._file
        line = json.dumps(record).encode() + b"\n"
        with writing(self.path):
            rest = memoryview(line)
            while rest:
                rest = rest[self._file.write(rest) :]
        self._index(record)
        self._size += len(line)

    def _scan(self) -> None:
        try:
            with self.path.open("rb") as file:
                for line in file:
                    if not line.endswith(b"\n"):
                        break
                    self._index_line(line)
                    self._size += len(line)
        except OSError as error:
            raise StorageError(f"Cannot read {self.path}: {error.strerror}.") from None
        if self._size and not self.about:
            raise InputError(f"{self.path} is not a trace file of Quod's.")

    def _index_line(self, line: bytes) -> None:
        """A damaged line is passed over, so its try is made again."""
        with contextlib.suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
            record = json.loads(line)
            if _is_sound(record):
                self._index(record)

    def _index(self, record: dict[str, Any]) -> None:
        if "run" in record:
            if record["schema"] > SCHEMA:
                raise StorageError(f"{self.path} was written by a newer Quod. Upgrade to open it.")
            self.about = record["run"]
            return
        key = record["id"], record["repeat"]
        self._offsets[key] = self._size
        self.spent += 0 if record.get("regraded") else record["cost"] or 0
        (self.errors.add if record["status"] == "error" else self.errors.discard)(key)
