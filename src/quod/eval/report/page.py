"""One HTML page that needs no script and no other file. All stored text is escaped."""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any

from quod.core.files import replacing
from quod.eval.metrics import Comparison
from quod.eval.problem import FAILURES, EvalResult
from quod.eval.report.charts import Image, draw_charts
from quod.eval.report.tables import STATUS_NAMES, Aggregates, Table
from quod.eval.store import Run

_MAX_TEXT = 20_000  # the trace file has the rest
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def write_report(
    path: Path,
    runs: Mapping[str, Run],
    aggregates: Aggregates,
    tables: list[Table],
    paired: Mapping[str, Comparison],
) -> Path:
    """Writes the page, and returns the folder of its charts as image files."""
    images = draw_charts(aggregates, paired)
    with replacing(path) as file:
        for piece in _page(runs, aggregates, tables, images):
            file.write(piece.encode(errors="replace") + b"\n")
    folder = path.with_name(f"{path.stem}-charts")
    for key, title, forms in images:
        name = "paired" if key == "paired" else "-".join(re.findall(r"[a-z]+", title.lower()))
        for form, data in forms.items():
            with replacing(folder / f"{name}.{form}") as file:
                file.write(data)
    return folder


def _page(
    runs: Mapping[str, Run], aggregates: Aggregates, tables: list[Table], images: list[Image]
) -> Iterator[str]:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    yield '<!doctype html><html lang="en"><head><meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>Benchmark report: {escape(', '.join(runs))}</title><style>{style}</style></head>"
    yield "<body><main><h1>Benchmark report</h1>"
    for name, run in aggregates.items():
        yield f'<p class="note"><b>{escape(name)}</b>: {escape(_what_ran(run))}</p>'
    for table in tables:
        yield from _table(table)
        for key, title, forms in images:
            if key == table.key:
                source = f"data:image/svg+xml;base64,{base64.b64encode(forms['svg']).decode()}"
                yield f'<img alt="Chart: {escape(title)}" src="{source}">'
    yield "<h2>Settings, versions and data</h2>"
    for name, stored in runs.items():
        about = json.dumps(stored.about, indent=2, ensure_ascii=False)
        yield f"<details><summary>{escape(name)}</summary><pre>{escape(about)}</pre></details>"
    yield "<h2>Problems</h2><p>"
    for status, label in STATUS_NAMES.items():
        yield f'<label><input type="checkbox" id="show-{status}" checked> {label}</label>'
    yield "</p>"
    for name, stored in runs.items():
        yield f"<h3>{escape(name)}</h3>"
        for result in stored.results():
            yield from _problem(result)
    yield "</main></body></html>"


def _what_ran(run: dict[str, Any]) -> str:
    settings, data = run["settings"], run["dataset"]
    model = settings.get("model") or f"the {settings.get('provider', 'unnamed')} model"
    subject = {
        "pipeline": f"Quod with {model if settings.get('use_model') else 'no model'}",
        "bare": f"{model} alone",
        "tools": f"{model} with tools",
    }.get(settings["mode"], f"{model} ({settings['mode']})")
    split = f" ({data['split']})" if data["split"] else ""
    return f"{subject}, on {run['metrics']['problems']:,} problems of {data['name']}{split}."


def _table(table: Table) -> Iterator[str]:
    yield f'<h2>{escape(table.title)}</h2><div class="scroll"><table><thead><tr>'
    yield "".join(f'<th scope="col">{escape(cell)}</th>' for cell in table.header)
    yield "</tr></thead><tbody>"
    for first, *cells in table.rows:
        figures = "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        yield f'<tr><th scope="row">{escape(first)}</th>{figures}</tr>'
    yield "</tbody></table></div>"
    if table.note:
        yield f'<p class="note">{escape(table.note)}</p>'


def _problem(result: EvalResult) -> Iterator[str]:
    problem = result.problem
    label = problem.id + (f", try {result.repeat + 1}" if result.repeat else "")
    yield (
        f'<details class="{result.status}"><summary>'
        f'<span class="status">{result.status.replace("_", " ")}</span> {escape(label)} '
        f'<span class="note">{escape(problem.text[:140])}</span></summary>'
    )
    facts = [result.evidence, f"{result.seconds:.2f} s" if result.seconds else None]
    facts += [f"{result.output_tokens:,} tokens out" if result.output_tokens else None]
    why = f"{FAILURES[result.failure][1]}. {result.detail}" if result.failure else ""
    yield f'<p>{escape(why)}</p><p class="note">{escape(" · ".join(filter(None, facts)))}</p>'
    for heading, text in _sections(result):
        if text:
            shown = text if len(text) <= _MAX_TEXT else f"{text[:_MAX_TEXT]}\n[…]"
            yield f"<h4>{escape(heading)}</h4><pre>{escape(shown)}</pre>"
    yield "</details>"


def _sections(result: EvalResult) -> Iterator[tuple[str, str | None]]:
    answer = result.answer
    yield "Problem", result.problem.text
    yield "Reference answer", result.problem.gold
    yield "Answer", json.dumps(answer) if isinstance(answer, dict) else answer
    if not result.conversation:
        yield "Reply", result.reply
    for turn in result.conversation:
        yield "Reasoning", turn.get("reasoning")
        yield (
            {"assistant": "Model", "tool": "Tool output"}.get(turn["role"], "Prompt"),
            turn["content"],
        )
        for call in turn.get("tool_calls", ()):
            yield f"Call of {call['name']}", _readable(call["arguments"])
    if result.result:
        yield "Reading", result.result["reading"]
        for step in result.result["trace"]:
            heading = f"Step {step['id']}: {step['stage']} ({step['tool']}). {step['why']}"
            yield heading + (" Failed." if step["failed"] else ""), step["output"] or "(nothing)"


def _readable(arguments: str) -> str:
    """A program as code, rather than as a JSON string."""
    try:
        return str(json.loads(arguments)["code"])
    except (ValueError, TypeError, KeyError, RecursionError):
        return arguments
