"""Reads a model's training file and splits it into training and validation examples."""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from quod.core.errors import InputError
from quod.core.textfile import read_text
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


def _parsed(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where} is not JSON: {error}.") from None


def read_records(path: Path, course: Course) -> list[dict[str, str]]:
    text = read_text(path)
    records: list[dict[str, str]]
    if text.lstrip().startswith("["):
        records = _parsed(text, str(path))
    else:
        lines = enumerate(text.split("\n"), 1)
        records = [_parsed(line, f"Line {n} of {path}") for n, line in lines if line.strip()]
    for number, record in enumerate(records, 1):
        for name in course.fields:
            if not isinstance(record, dict) or not isinstance(record.get(name), str):
                raise InputError(
                    f'Record {number} of {path} has no text under "{name}", '
                    f"so it is not in {course.source}'s format."
                )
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
