"""A list of problems that lives in a temporary file, so that a large set costs little memory."""

import json
import tempfile
import threading
import weakref
from array import array
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from quod.core.files import writing
from quod.eval.problem import Problem

_IN_MEMORY_BYTES = 2**19


class ProblemSpool:
    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115
        self._offsets = array("q")
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def append(self, problem: Problem) -> None:
        with self._lock, writing(Path(tempfile.gettempdir())):
            self._offsets.append(self._file.seek(0, 2))
            self._file.write(json.dumps(asdict(problem)).encode() + b"\n")
            self._file.flush()

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, index: int) -> Problem:
        with self._lock:
            self._file.seek(self._offsets[index])
            return Problem.from_dict(json.loads(self._file.readline()))

    def __iter__(self) -> Iterator[Problem]:
        return map(self.__getitem__, range(len(self)))
