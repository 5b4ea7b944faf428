"""A report's charts. Each is named by the key of the table that holds its numbers."""

import io
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from quod.eval.metrics import Comparison
from quod.eval.problem import FAILURES
from quod.eval.report.tables import GROUPINGS, STATUS_NAMES, Aggregates

# Okabe and Ito's colours, which people with any common colour blindness can tell apart.
_RUN_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#999933", "#555")
_STATUS_COLOURS = ("#009E73", "#D55E00", "#BBBBBB", "#E69F00", "#332288")
_MAX_ROWS = 60
_STYLE: Any = {
    "text.parse_math": False,  # names come from users' files
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "svg.hashsalt": "quod",
}

Image = tuple[str, str, dict[str, bytes]]  # a table's key, the title, and the bytes by format
_Scores = Mapping[str, Mapping[str, Any]]  # by series, then by row


def draw_charts(runs: Aggregates, paired: Mapping[str, Comparison]) -> list[Image]:
    # A glyph that the font lacks is drawn as a box; the table beside the chart has the text.
    with rc_context(_STYLE), warnings.catch_warnings(action="ignore", category=UserWarning):
        return [
            (key, axes.get_title("left"), {form: _saved(axes, form) for form in ("svg", "png")})
            for key, axes in _charts(runs, paired)
        ]


def _charts(runs: Aggregates, paired: Mapping[str, Comparison]) -> Iterator[tuple[str, Axes]]:
    metrics = {name: run["metrics"] for name, run in runs.items()}
    overall = _accuracies("Accuracy, with 95% intervals", {"": metrics})
    for baseline in {m["always_unsatisfiable"] for m in metrics.values()} - {None}:
        overall.axvline(baseline, color="#222", linestyle=":", label="always unsatisfiable")
    yield "accuracy", overall
    yield "accuracy", _outcomes(metrics)
    if paired:
        yield "paired", _differences(next(iter(runs)), paired)
    if any(m["evidence"] for m in metrics.values()):
        levels = {name: m["evidence"] for name, m in metrics.items() if m["evidence"]}
        yield "evidence", _accuracies("Accuracy at each evidence level", levels, list(runs))
        axes = _bars(
            "Coverage of each evidence level", {n: m["coverage"] for n, m in metrics.items()}
        )
        yield "evidence", _in_percent(axes)
    if any(m["failures"] for m in metrics.values()):
        counts = {
            name: {FAILURES[kind][1]: count for kind, count in m["failures"].items()}
            for name, m in metrics.items()
        }
        axes = _bars("Kinds of failure", counts)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        yield "failures", axes
    for grouping, title in GROUPINGS.items():
        scores = {name: m["by"].get(grouping, {}) for name, m in metrics.items()}
        if any(scores.values()):
            yield grouping, _accuracies(title, scores)
    if any(m["seconds"]["total"] for m in metrics.values()):
        spans = {"median": "median", "mean": "mean", "p95": "95th percentile"}
        times = {
            n: {label: m["seconds"][k] for k, label in spans.items()} for n, m in metrics.items()
        }
        yield "usage", _bars("Seconds a problem", times)


def _axes(title: str, rows: list[str], series: int = 1) -> Axes:
    height = 1.1 + len(rows) * (0.14 + 0.16 * series) + 0.2 * (series // 3)
    axes = Figure(figsize=(8, height), layout="constrained").add_subplot()
    axes.set_title(title, loc="left", fontweight="bold")
    axes.set_yticks(range(len(rows)), [_short(row) for row in rows])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.grid(axis="x", color="#e4e4e4")
    axes.tick_params(axis="y", length=0)
    return axes


def _short(name: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    return printable if len(name) <= 44 else f"{printable[:21]}…{printable[-22:]}"


def _bars(
    title: str, values: _Scores, order: list[str] | None = None, ends: _Scores | None = None
) -> Axes:
    """`order` fixes each series' colour; `ends` gives each bar's interval."""
    rows = list(dict.fromkeys(row for series in values.values() for row in series))[:_MAX_ROWS]
    axes = _axes(title, rows, len(values))
    thickness = 0.75 / len(values)
    for place, (name, series) in enumerate(values.items()):
        shown = [row for row in rows if row in series]
        heights = [rows.index(row) + (place - (len(values) - 1) / 2) * thickness for row in shown]
        colour = _RUN_COLOURS[(order.index(name) if order else place) % len(_RUN_COLOURS)]
        label = f" {_short(name)}" if shown and (len(values) > 1 or len(order or ()) > 1) else None
        axes.barh(heights, [series[row] for row in shown], thickness, color=colour, label=label)
        if ends and shown:
            lower, upper = zip(*(ends[name][row] for row in shown), strict=True)
            axes.hlines(heights, lower, upper, color="#222", linewidth=1)
    return axes


def _accuracies(title: str, scores: _Scores, order: list[str] | None = None) -> Axes:
    def part(key: str) -> _Scores:
        return {name: {row: s[key] for row, s in rows.items()} for name, rows in scores.items()}

    return _in_percent(_bars(title, part("accuracy"), order, part("interval")))


def _in_percent(axes: Axes) -> Axes:
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return axes


def _outcomes(metrics: _Scores) -> Axes:
    axes = _axes("Right, wrong and timed out", list(metrics))
    filled = [0.0] * len(metrics)
    for (status, label), colour in zip(STATUS_NAMES.items(), _STATUS_COLOURS, strict=True):
        shares = [m["statuses"][status] / max(m["total"], 1) for m in metrics.values()]
        axes.barh(range(len(metrics)), shares, 0.75, left=filled, color=colour, label=label)
        filled = [start + share for start, share in zip(filled, shares, strict=True)]
    return _in_percent(axes)


def _differences(first: str, paired: Mapping[str, Comparison]) -> Axes:
    axes = _axes(f"Points above {_short(first)}", list(paired))
    for row, comparison in enumerate(paired.values()):
        lower, upper = comparison.interval
        axes.hlines(row, 100 * lower, 100 * upper, color="#222", linewidth=1)
        axes.plot(100 * comparison.difference, row, "o", color=_RUN_COLOURS[0])
    axes.axvline(0, color="#222", linestyle=":")
    return axes


def _saved(axes: Axes, form: str) -> bytes:
    figure = axes.get_figure(root=True)
    assert figure
    handles, labels = axes.get_legend_handles_labels()
    if handles and not figure.legends:
        columns = 5 if max(map(len, labels)) < 13 else 3 if max(map(len, labels)) < 28 else 2
        figure.legend(handles, labels, loc="outside lower right", ncols=columns, frameon=False)
    undated = {"Date": None} if form == "svg" else None
    figure.savefig(saved := io.BytesIO(), format=form, dpi=150, metadata=undated)
    return saved.getvalue()
