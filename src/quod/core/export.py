"""A result in words, and its trace as Markdown, JSON or a Mermaid graph."""

import json
import re
from collections.abc import Callable, Iterator, Sequence

from quod.core.result import EVIDENCE_IN_WORDS, Result, Step

_TEX_SPECIAL = re.compile(r"[\\^~#$%&_{}]")


def headline(result: Result) -> str:
    """The answer in one piece: exact, then decimal, each with its unit."""
    if result.answer is None:
        return {"no_solution": "No solution", "invalid": "Refused"}.get(result.outcome, "Unsolved")
    if result.option_text:
        return f"({result.answer}) {result.option_text}"
    exact = with_unit(result.answer, result.unit)
    if result.decimal and result.decimal != result.answer:
        return f"{exact}  ≈ {with_unit(result.decimal, result.unit)}"
    return exact


def with_unit(value: str, unit: str | None) -> str:
    if not unit or value.endswith((f" {unit}", "°", "%")):
        return value
    return f"{value}{'' if unit in ('°', '%') else ' '}{unit}"


def exact_latex(result: Result) -> str | None:
    """The exact answer typeset, with its unit. None if it is better shown as text."""
    if not result.latex or result.answer is None or result.option_text:
        return None
    if not result.unit or with_unit(result.answer, result.unit) == result.answer:
        return result.latex
    if sign := {"°": r"^\circ", "%": r"\%"}.get(result.unit):
        return f"{{{result.latex}}}{sign}"
    parts = re.split(r"\^(-?\d+)", result.unit.replace("*", "·"))
    parts[::2] = [
        part and rf"\text{{{_TEX_SPECIAL.sub(_tex_escape, part)}}}" for part in parts[::2]
    ]
    parts[1::2] = [f"^{{{power}}}" for power in parts[1::2]]
    return rf"{result.latex}\ {''.join(parts)}"


def _tex_escape(special: re.Match[str]) -> str:
    return f"\\{special[0]}" if special[0] not in "\\^~" else " "


def summary_markdown(result: Result) -> str:
    latex = exact_latex(result)
    if latex and not re.search(r"(?<!\\)\$", latex):
        latex = " ".join(latex.replace("<", r"\lt ").replace(">", r"\gt ").split())
        parts = [f"$${latex}$$", _escaped(headline(result))]
    else:
        parts = [f"**{_escaped(headline(result))}**"]
    if result.evidence:
        parts.append(f"*{result.evidence}*: {EVIDENCE_IN_WORDS[result.evidence]}")
    if result.reason:
        parts.append(_escaped(result.reason))
    if result.assumptions:
        parts.append(f"Assuming: {_escaped('; '.join(result.assumptions))}")
    if result.reading:
        parts += ["Read as:", fenced(result.reading)]
    return "\n\n".join(parts)


def to_markdown(result: Result) -> str:
    parts = ["## Problem", fenced(result.problem), "## Answer", summary_markdown(result)]
    if result.rivals:
        rivals = ", ".join(f"{rival.answer} ({rival.votes})" for rival in result.rivals)
        parts.append(f"Other answers, with their votes: {_escaped(rivals)}")
    if result.steps:
        parts += ["## Steps", "\n".join(_step_lines(result.steps, 0))]
    if result.checks:
        lines = (f"- {_escaped(f'{c.method}: {c.status}. {c.detail}')}" for c in result.checks)
        parts += ["## Checks", "\n".join(lines)]
    parts.append("## Trace")
    for step in result.trace:
        needs = f" It follows from {', '.join(step.needs)}." if step.needs else ""
        failed = ", failed" if step.failed else ""
        parts += [
            f"### {step.id} {step.stage} ({_escaped(step.tool)}, {step.seconds:.2f} s{failed})",
            _escaped(step.why) + needs,
        ]
        for title, text in (("Input:", step.input), ("Output:", step.output)):
            parts += [title, fenced(text)] if text else []
    return "\n\n".join(parts) + "\n"


def to_mermaid(result: Result) -> str:
    names = {step.id: f"s{number}" for number, step in enumerate(result.trace, 1)}
    lines = ["flowchart TD"]
    for step in result.trace:
        output = " ".join(step.output.split())
        shown = (f"{step.stage}: {step.tool}", output if len(output) <= 60 else f"{output[:59]}…")
        # Entity codes keep quotes, brackets and markup from being read as Mermaid or HTML.
        label = "<br/>".join(
            re.sub(r"[^\w .,:=+/…-]", lambda odd: f"#{ord(odd[0])};", line) for line in shown
        )
        look = "failed" if step.failed else step.by
        lines.append(f'    {names[step.id]}["{label}"]:::{look}')
        lines += [f"    {names[n]} --> {names[step.id]}" for n in step.needs if n in names]
    colours = {"rules": "#d8f3ec", "model": "#e9defc", "failed": "#fcdede"}
    lines += [f"    classDef {look} fill:{fill},color:#111" for look, fill in colours.items()]
    return "\n".join(lines) + "\n"


def to_json(result: Result) -> str:
    return json.dumps(result.to_dict(), indent=2) + "\n"


FORMATS: dict[str, Callable[[Result], str]] = {
    "markdown": to_markdown,
    "json": to_json,
    "mermaid": to_mermaid,
}


def _step_lines(steps: Sequence[Step], depth: int) -> Iterator[str]:
    for step in steps:
        yield f"{'  ' * depth}- {_escaped(step.text)}"
        yield from _step_lines(step.children, depth + 1)


def _escaped(text: str) -> str:
    one_line = " ".join(text.split()).replace("&", "&amp;").replace("<", "&lt;")
    return re.sub(r"([\\`*_\[\]$#|~])", r"\\\1", one_line)


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
