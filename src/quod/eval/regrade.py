"""Scores stored answers again, with no model."""

import hashlib
import json
import os
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from quod.core.errors import InputError
from quod.core.result import Result
from quod.core.tables import Row, cell_text, read_table
from quod.eval.claims import claim_of
from quod.eval.conversation import read_answer
from quod.eval.datasets import Dataset
from quod.eval.evaluator import read_solution, score
from quod.eval.grading import answer_in
from quod.eval.problem import EvalResult, Problem
from quod.eval.runner import check_output, data_facts, now, versions, write_aggregate
from quod.eval.store import TRACES_SUFFIX, Run, sibling, traces_path

# Verdicts that a file of answers may carry, to compare ours with.
_LABELS = ("meets_statement", "published_correct", "correct")


@dataclass
class Regraded:
    """For each earlier set of verdicts, how many were compared and which now differ."""

    runs: dict[str, dict[str, Any]] = field(default_factory=dict)
    compared: Counter[str] = field(default_factory=Counter)
    differing: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    skipped: list[str] = field(default_factory=list)

    def note(self, label: str, before: bool, result: EvalResult, run: str) -> None:
        self.compared[label] += 1
        if before != result.correct:
            self.differing[label].append(f"{run}: {result.problem.id} is {result.status}")

    def to_dict(self) -> dict[str, Any]:
        agreement = {
            label: {"compared": count, "differing": self.differing[label]}
            for label, count in self.compared.items()
        }
        return {"schema": 1, "runs": self.runs, "agreement": agreement, "skipped": self.skipped}


def is_stored_run(path: Path) -> bool:
    return os.path.isfile(traces_path(path))


def answers_file(path: Path, output: Path | None) -> Path:
    """The file itself, or a folder's answers.jsonl. The output may be neither it nor a run."""
    answers = path / "answers.jsonl" if os.path.isdir(path) else path
    if not os.path.isfile(answers):
        raise InputError(f"{path} is neither a stored run nor a file of answers.")
    if output and (is_stored_run(output) or output.resolve() == answers.resolve()):
        raise InputError(f"{output} holds results already. Choose another --output.")
    return answers


def regrade_run(path: Path, output: Path | None = None) -> Regraded:
    """In place, a changed result is added to the traces, and the old line stays."""
    source, outcome = Run.read(path), Regraded()
    in_place = output is None or traces_path(output).resolve() == source.path.resolve()
    if output is None or in_place:
        output = source.path.with_name(source.path.name.replace(TRACES_SUFFIX, ".json"))
    elif is_stored_run(output):
        raise InputError(f"{output} already holds a run. Choose another --output.")
    check_output(output, restart=False)
    with Run.open(output) as run:
        source = run if in_place else source
        run.describe({**source.about, "regraded": {"at": now(), "versions": versions()}})
        for result in source.results():
            before = result.correct, result.failure, result.answer
            _grade_again(result)
            outcome.note("the stored verdicts", before[0], result, run.name)
            if not in_place or before != (result.correct, result.failure, result.answer):
                run.add(result, regraded=in_place)
        outcome.runs[run.name] = write_aggregate(run, output)
    return outcome


def regrade_answers(path: Path, dataset: Dataset, output: Path) -> Regraded:
    """Rows that name a `problem` and hold its answer. Each model and condition becomes a run."""
    problems = {problem.id: problem for problem in dataset.problems}
    outcome = Regraded()
    groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in read_table(path).rows:
        fault = row.error or (
            row.problem not in problems and f"{dataset.name} has no such problem."
        )
        if fault:
            outcome.skipped.append(f"{path}, line {row.line}: {fault}")
        else:
            groups[cell_text(row.get("model")), cell_text(row.get("condition"))].append(row)
    if not groups:
        raise InputError(f"{outcome.skipped[0]} Name the answers' data set with --dataset.")
    names: set[Path] = set()
    for (model, condition), rows in groups.items():
        name = " ".join(filter(None, [model, condition])) or path.stem
        target = sibling(output, name)
        if target in names:
            target = sibling(output, f"{name}-{hashlib.sha256(name.encode()).hexdigest()[:6]}")
        names.add(target)
        tries: Counter[str] = Counter()
        if is_stored_run(target) and "imported" not in Run.read(target).about:
            raise InputError(f"{target} already holds a run. Choose another --output.")
        with Run.open(target, restart=True) as run:
            settings = {"mode": condition or "imported", "model": model or None}
            about = {"dataset": data_facts(dataset), "planned": len(rows), "settings": settings}
            run.describe({**about, "imported": path.name, "versions": versions(), "started": now()})
            for row in rows:
                result = _imported(row, problems[row.problem], tries[row.problem])
                tries[row.problem] += 1
                run.add(result)
                for label in _LABELS:
                    if (verdict := cell_text(row.get(label)).lower()) in ("true", "false"):
                        outcome.note(label, verdict == "true", result, name)
            outcome.runs[name] = write_aggregate(run, target)
    return outcome


def _grade_again(result: EvalResult) -> None:
    if result.status in ("timed_out", "error") or result.failure == "too_long":
        return
    if result.result:
        read_solution(result, Result.from_dict(result.result))
    elif result.conversation:
        read_answer(result)
    score(result)


def _imported(row: Row, problem: Problem, repeat: int) -> EvalResult:
    result = EvalResult(problem, repeat, failure="no_answer")
    if problem.kind == "constraint":
        given = {name: row.get(name) for name in ("satisfiable", "solution")}
        result.reply, result.answer = json.dumps(given), claim_of(given)
    else:
        result.reply = cell_text(row.get("prediction", "reply", "answer", "solution"))
        result.answer = answer_in(result.reply, problem)
    score(result)
    return result
