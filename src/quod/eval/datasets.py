"""Data sets by name, or from the user's own file or folder."""

import hashlib
import heapq
import os
import random
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from quod.core.errors import InputError, SettingsError
from quod.core.settings import home, load_settings
from quod.core.tables import Row, cell_text, stream_rows
from quod.core.trace import Listener, ignore
from quod.eval import layouts
from quod.eval.problem import Problem
from quod.eval.sources import download, is_intact, sources
from quod.eval.spool import ProblemSpool

_SUFFIXES = (".jsonl", ".json", ".csv", ".tsv", ".xlsx")
_ID_FIELDS = ("id", "unique_id", "name", "example_id")
_DECIMAL_COMMA = re.compile(r"[-−]?\d+(?:\.\d{3})*,\d+")


@dataclass(frozen=True)
class Split:
    file: str
    layout: layouts.Layout = layouts.general
    problem_field: str | None = None


@dataclass(frozen=True)
class Benchmark:
    """The first split is the default."""

    about: str
    credit: str
    splits: dict[str, Split]
    extra_files: tuple[str, ...] = ()


def _splits(pattern: str, *names: str) -> dict[str, Split]:
    return {name: Split(pattern.format(name)) for name in names}


BENCHMARKS = {
    "gsm8k": Benchmark("word problems", "OpenAI", _splits("gsm8k/{}.jsonl", "test", "train")),
    "svamp": Benchmark("word problems", "Patel et al.", _splits("svamp/SVAMP.json", "test")),
    "math500": Benchmark(
        "competition problems", "Hendrycks et al.", _splits("math500/{}.jsonl", "test")
    ),
    "math": Benchmark(
        "competition problems", "Hendrycks et al.", _splits("math/{}.jsonl", "train")
    ),
    "aime2024": Benchmark("competition problems", "MAA", _splits("aime2024/{}.jsonl", "test")),
    "aime2025": Benchmark("competition problems", "MAA", _splits("aime2025/{}.jsonl", "test")),
    "mathqa": Benchmark(
        "multiple-choice word problems", "Amini et al.", _splits("mathqa/{}.json", "test", "dev")
    ),
    "integrals": Benchmark(
        "textbook integrals",
        "the Rubi test suite",
        {"test": Split("integrals/stewart.jsonl", layouts.integral, "integrand")},
    ),
    "proofwriter": Benchmark(
        "reasoning with rules", "AI2; Logic-LM", _splits("proofwriter/{}.json", "dev", "train")
    ),
    "logical_deduction": Benchmark(
        "ordering puzzles",
        "BIG-bench; Logic-LM",
        _splits("logical_deduction/{}.json", "dev", "train"),
    ),
    "folio": Benchmark(
        "first-order logic",
        "Yale",
        {
            "validation": Split("folio/folio-validation.jsonl", layouts.folio_words, "conclusion"),
            "train": Split("folio/folio-train.jsonl", layouts.folio_words, "conclusion"),
            "formulas": Split("folio/folio-validation.jsonl", layouts.folio_formulas, "conclusion"),
        },
    ),
    "saptang": Benchmark(
        "five-option reasoning", "Saptang Labs", _splits("saptang/{}.csv", "train")
    ),
    **{
        name: Benchmark(
            about,
            "MathConstraint",
            _splits(f"{name}/problems.jsonl", "test"),
            (f"{name}/manifest.json",),
        )
        for name, about in [
            ("mathconstraint", "hard constraint problems"),
            ("mathconstraint_easy", "easier constraint problems"),
        ]
    },
}
# How many of each set's first problems, and the seconds for each.
REFERENCE_SUITE = {"gsm8k": (50, 600.0), "math500": (50, 900.0), "aime2025": (30, 1200.0)}


@dataclass
class Dataset:
    name: str
    split: str | None
    sha256: str
    problems: ProblemSpool
    files: list[Path] = field(default_factory=list)
    records: list[dict[str, Any]] = field(default_factory=list)  # each problem's row, if asked for
    skipped: list[str] = field(default_factory=list)  # for each unusable row, where it is and why
    notes: list[str] = field(default_factory=list)

    def select(self, limit: int | None, sample: int | None, seed: int) -> Sequence[int]:
        """Positions, in order. A sample lies inside every larger one of the same seed."""
        chosen: Sequence[int] = range(len(self.problems))
        if sample is not None:
            chance = random.Random(seed)  # only `random()` is promised to repeat across Pythons
            draws = heapq.nsmallest(sample, ((chance.random(), index) for index in chosen))
            chosen = sorted(index for _, index in draws)
        return chosen[:limit]


def load_dataset(
    name: str | os.PathLike[str],
    split: str | None = None,
    *,
    data_dir: str | os.PathLike[str] | None = None,
) -> list[Problem]:
    """The problems of a named benchmark, or of a file or folder. A skipped row is a warning."""
    dataset = open_dataset(os.fspath(name), split, os.fspath(data_dir) if data_dir else None)
    for message in dataset.notes + dataset.skipped:
        warnings.warn(message, stacklevel=2)
    return list(dataset.problems)


def open_dataset(
    name: str,
    split: str | None = None,
    data_dir: str | None = None,
    problem_field: str | None = None,
    listener: Listener = ignore,
    keep_records: bool = False,
) -> Dataset:
    if not (known := benchmark_name(name)):
        files = _own_files(Path(name).expanduser(), split)
        dataset = _read(name, split, files, Split("", problem_field=problem_field), keep_records)
        dataset.notes += _comma_notes(dataset)
        return dataset
    splits = BENCHMARKS[known].splits
    split = split or next(iter(splits))
    if split not in splits:
        raise SettingsError(f"{known} has no split {split!r}. It has {', '.join(splits)}.")
    file = splits[split].file
    path, source = data_folder(data_dir) / file, sources().get(file)
    if source and not load_settings(data_dir=data_dir).data_dir and not is_intact(path, source):
        download(source, path, listener)
    if not path.is_file():
        fetching = f"run `quod dataset fetch {known}`" if source else "it has no public address"
        raise InputError(f"{path} is missing. Name its folder with --data-dir; {fetching}.")
    dataset = _read(known, split, [path], splits[split], keep_records)
    if source and source.sha256 != dataset.sha256:
        dataset.notes.append(f"{path} is not the published file: its SHA-256 differs.")
    return dataset


def benchmark_name(name: str) -> str | None:
    """`MATH-500` is math500. A path such as ./gsm8k is never a name."""
    spelled = {known.replace("_", ""): known for known in BENCHMARKS}
    return spelled.get(name.lower().replace("-", "").replace("_", ""))


def data_folder(data_dir: str | None) -> Path:
    chosen = load_settings(data_dir=data_dir).data_dir
    return Path(chosen).expanduser() if chosen else home() / "datasets"


def files_of(name: str) -> list[str]:
    benchmark = BENCHMARKS[name]
    return [*dict.fromkeys(s.file for s in benchmark.splits.values()), *benchmark.extra_files]


def _own_files(path: Path, split: str | None) -> list[Path]:
    if not os.path.exists(path):
        raise InputError(
            f"{path} is no file or folder, and no data set's name. "
            f"The names are {', '.join(BENCHMARKS)}."
        )
    if not path.is_dir():
        if split:
            raise SettingsError(f"{path} is one file, so it has no split {split!r}.")
        return [path]
    if not split and (path / "problems.jsonl").is_file():
        return [path / "problems.jsonl"]
    folder = path / "instances" if (path / "instances").is_dir() else path
    files = [
        file
        for file in sorted(folder.glob("[!.~]*"))
        if file.suffix.lower() in _SUFFIXES and file.name != "manifest.json"
    ]
    stems = {file.stem.lower() for file in files}
    if not split and "train" in stems and len(stems) > 1:
        raise SettingsError(f"{path} holds {', '.join(sorted(stems))}. Choose one with --split.")
    files = [file for file in files if not split or file.stem.lower() == split.lower()]
    if not files:
        raise InputError(f"{path} holds no {split or 'data'} file ({', '.join(_SUFFIXES)}).")
    return files


def _read(name: str, split: str | None, files: list[Path], form: Split, keep: bool) -> Dataset:
    dataset, digest = Dataset(name, split, "", ProblemSpool(), files), hashlib.sha256()
    taken: set[str] = set()
    for path in files:
        for number, row in enumerate(stream_rows(path, form.problem_field, dataset.notes)):
            label = cell_text(row.get(*_ID_FIELDS)) or f"{path.stem}-{number}"
            while label in taken:
                label += f"#{len(dataset.problems)}"
            taken.add(label)
            try:
                dataset.problems.append(_problem(row, label, form))
                dataset.records += [row.columns] if keep else []
            except InputError as error:
                dataset.skipped.append(f"{path}, line {row.line}: {error}")
        with path.open("rb") as file:
            while block := file.read(2**16):
                digest.update(block)
    if not dataset.problems:
        raise InputError(
            f"No row is usable. {dataset.skipped[0]} A data set needs a problem field and "
            "an answer field, such as `problem` and `answer`."
        )
    dataset.sha256 = digest.hexdigest()
    return dataset


def _comma_notes(dataset: Dataset) -> list[str]:
    """Much of the world's spreadsheets save 3.5 as 3,5, which is also a list."""
    if all(file.suffix.lower() in (".json", ".jsonl") for file in dataset.files):
        return []
    doubtful = [problem for problem in dataset.problems if _DECIMAL_COMMA.fullmatch(problem.gold)]
    return [
        f"The answer {problem.gold!r} of problem {problem.id}"
        f"{f', like {len(doubtful) - 1} more,' if doubtful[1:] else ''} is read as a list or with "
        "a thousands separator. If it is a decimal, write it with a point."
        for problem in doubtful[:1]
    ]


def _problem(row: Row, label: str, form: Split) -> Problem:
    if row.error:
        raise InputError(row.error)
    return form.layout(row, label)
