"""Reads a model's training file and splits it into training and validation examples."""

import zlib
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from quod.core.errors import InputError
from quod.core.tables import names_any, parse_records
from quod.core.textfile import read_bytes
from quod.training import gsm8k, mathqa
from quod.training.examples import Example, UnusableError
from quod.translate.t5.plans import MAX_TOKENS, to_tokens

BASE_MODEL = "google-t5/t5-small"
_ONE_VALIDATION_IN = 20


@dataclass(frozen=True)
class Course:
    """What one model learns from."""

    source: str
    files: tuple[str, ...]  # the first that exists is used
    fields: tuple[str, ...]
    convert: Callable[[Mapping[str, str]], Example]


COURSES = {
    "decomposer": Course("GSM8K", ("gsm8k/train.jsonl",), ("question", "answer"), gsm8k.to_example),
    "planner": Course(
        "MathQA",
        ("mathqa/train.json", "mathqa/dev.json"),
        ("Problem", "options", "correct", "annotated_formula"),
        mathqa.to_example,
    ),
}


@dataclass
class Corpus:
    path: Path
    training: list[Example] = field(default_factory=list)
    validation: list[Example] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)  # by reason


def find_file(course: Course, folder: Path) -> Path | None:
    places = (folder / part for name in course.files for part in (name, Path(name).name))
    return next((place for place in places if place.is_file()), None)


def read_records(path: Path, course: Course) -> list[dict[str, str]]:
    records = []
    for row in parse_records(read_bytes(path), str(path), course.fields[:1]).rows:
        record = {name: row.get(name) or "" for name in course.fields}
        if row.error:
            raise InputError(f"{path}, line {row.line}: {row.error}")
        for name, value in record.items():
            if not isinstance(value, str) or not names_any(row.columns, [name]):
                raise InputError(
                    f'{path}, line {row.line}, has no text under "{name}", '
                    f"so it is not in {course.source}'s format."
                )
        records.append(record)
    return records


def read_corpus(path: Path, course: Course) -> Corpus:
    corpus = Corpus(path)
    for record in read_records(path, course):
        try:
            example = course.convert(record)
            if len(to_tokens(example.plan)) > MAX_TOKENS:
                raise UnusableError("the plan is too long")
        except UnusableError as reason:
            corpus.dropped[str(reason)] += 1
            continue
        except (ValueError, ArithmeticError, RecursionError):
            corpus.dropped["the record is malformed"] += 1
            continue
        # By wording, so that copies of a problem with other numbers fall on the same side.
        wording = " ".join(word.text for word in example.question.words)
        is_held_out = zlib.crc32(wording.encode()) % _ONE_VALIDATION_IN == 0
        (corpus.validation if is_held_out else corpus.training).append(example)
    if not corpus.validation and corpus.training:
        corpus.validation.append(corpus.training.pop())
    if not corpus.training:
        reasons = "".join(f"; {count} dropped: {why}" for why, count in corpus.dropped.items())
        raise InputError(f"{path} has fewer than two usable problems{reasons}.")
    return corpus
