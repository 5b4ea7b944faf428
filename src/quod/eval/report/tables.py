"""A report's figures as tables of plain text, which the terminal and the page both show."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from quod.eval.metrics import Comparison, group_order
from quod.eval.problem import FAILURES

Aggregates = Mapping[str, dict[str, Any]]  # by the run's name

STATUS_NAMES = {
    "right": "Right",
    "wrong": "Wrong",
    "unanswered": "Unanswered",
    "timed_out": "Timed out",
    "error": "Errors",
}
GROUPINGS = {
    "satisfiable": "Satisfiable or not",
    "hinted": "Hinted or not",
    "level": "By level",
    "family": "By family",
}


@dataclass
class Table:
    key: str
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


def headline_tables(runs: Aggregates) -> list[Table]:
    tables = [_accuracy(runs), _baselines(runs), _evidence(runs), _failures(runs), _usage(runs)]
    return [table for table in tables if table.rows]


def group_tables(runs: Aggregates) -> list[Table]:
    tables = []
    for grouping, title in GROUPINGS.items():
        scores = [run["metrics"]["by"].get(grouping, {}) for run in runs.values()]
        rows = [
            [name, *(_score(by_name[name]) if name in by_name else "" for by_name in scores)]
            for name in sorted({name for by_name in scores for name in by_name}, key=group_order)
        ]
        if rows:
            tables.append(Table(grouping, title, ["", *runs], rows))
    return tables


def comparison_table(first: str, others: Mapping[str, Comparison]) -> Table:
    rows = [
        [
            name,
            str(paired.problems),
            f"{100 * paired.difference:+.1f}",
            f"{100 * paired.interval[0]:+.1f} to {100 * paired.interval[1]:+.1f}",
            str(paired.second_better),
            str(paired.first_better),
            f"{paired.p_value:.2g}",
        ]
        for name, paired in others.items()
    ]
    header = ["Run", "Shared", "Points", "95% interval", "Won", "Lost", "p"]
    note = "On the problems that both runs tried. p is from the exact sign (McNemar) test."
    return Table("paired", f"Paired with {first}", header, rows, note)


def percent(share: float | None) -> str:
    return "" if share is None else f"{100 * share:.1f}%"


def _interval(score: dict[str, Any]) -> str:
    return "{:.1f}–{:.1f}".format(*(100 * end for end in score["interval"]))


def _score(score: dict[str, Any]) -> str:
    return f"{score['correct']}/{score['total']}  {percent(score['accuracy'])} ({_interval(score)})"


def _accuracy(runs: Aggregates) -> Table:
    metrics = {name: run["metrics"] for name, run in runs.items()}
    rows = [
        [name, percent(m["accuracy"]), _interval(m), *(str(m["statuses"][s]) for s in STATUS_NAMES)]
        for name, m in metrics.items()
    ]
    notes = [
        f"{name} is unfinished: {run['metrics']['total'] - run['metrics']['statuses']['error']} "
        f"of {run['planned']} tries are done."
        for name, run in runs.items()
        if not run["complete"]
    ]
    header = ["Run", "Accuracy", "95% interval", *STATUS_NAMES.values()]
    return Table("accuracy", "Accuracy", header, rows, " ".join(notes))


def _by_run(runs: Aggregates, cells: Mapping[str, Callable[[Any], str]]) -> list[list[str]]:
    """A row for each measure that some run has."""
    rows = [[label, *(cell(r["metrics"]) for r in runs.values())] for label, cell in cells.items()]
    return [row for row in rows if any(row[1:])]


def _baselines(runs: Aggregates) -> Table:
    def passing(k: int) -> Callable[[Any], str]:
        return lambda metrics: percent(metrics["pass_at"].get(k))

    repeats = sorted({k for run in runs.values() for k in run["metrics"]["pass_at"]} - {1})
    cells = {f"pass@{k}": passing(k) for k in repeats}
    cells["Majority vote"] = lambda metrics: percent(metrics["majority"])
    cells["Always answering unsatisfiable"] = lambda m: percent(m["always_unsatisfiable"])
    cells["Trace steps that were checked"] = lambda metrics: percent(metrics["checked_steps"])
    return Table("baselines", "Other measures", ["", *runs], _by_run(runs, cells))


def _evidence(runs: Aggregates) -> Table:
    rows = [
        [name, level, percent(run["metrics"]["coverage"][level]), _score(score)]
        for name, run in runs.items()
        for level, score in run["metrics"]["evidence"].items()
    ]
    return Table("evidence", "By evidence", ["Run", "Evidence", "Coverage", "Accuracy"], rows)


def _failures(runs: Aggregates) -> Table:
    def count(kind: str) -> Callable[[Any], str]:
        return lambda metrics: str(metrics["failures"].get(kind, ""))

    cells = {words: count(kind) for kind, (_, words) in FAILURES.items()}
    return Table("failures", "Kinds of failure", ["", *runs], _by_run(runs, cells))


def _usage(runs: Aggregates) -> Table:
    def seconds(which: str) -> Callable[[Any], str]:
        return lambda m: f"{m['seconds'][which]:,.2f}" if m["seconds"]["total"] else ""

    def count(name: str) -> Callable[[Any], str]:
        return lambda metrics: f"{metrics[name]:,}" if metrics[name] else ""

    def cost(metrics: Any) -> str:
        unknown = "not reported" if metrics["model_calls"] else ""
        return unknown if metrics["cost"] is None else f"${metrics['cost']:,.4f}"

    cells = {
        "Seconds a problem, mean": seconds("mean"),
        "Seconds a problem, median": seconds("median"),
        "Seconds a problem, most": seconds("max"),
        "Model calls": count("model_calls"),
        "of them from the cache": count("cached_calls"),
        "Tokens in": count("input_tokens"),
        "Tokens out": count("output_tokens"),
        "Cost": cost,
    }
    return Table("usage", "Time, tokens and cost", ["", *runs], _by_run(runs, cells))
