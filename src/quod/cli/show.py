"""A result on standard output: the answer, its evidence in plain words, and the reading."""

import sys
import textwrap
from collections.abc import Iterator, Sequence

from quod.cli.text import harmless, styled, width
from quod.core.export import headline
from quod.core.result import EVIDENCE_IN_WORDS, Result, Step
from quod.core.trace import TraceStep

_MARGIN = 10
_MAX_READING_LINES = 30
_MAX_DEPTH = 20
_MARKS = {"passed": "✓", "failed": "✗", "inconclusive": "?"}
_COLOURS = {
    "checked": "green",
    "computed": "cyan",
    "corroborated": "magenta",  # the model's colour: agreement must not look like a check
    "unchecked": "yellow",
}


def show(result: Result, *, steps: bool = False) -> None:
    answer = headline(result)
    _field("Answer", answer, "bold")
    if result.reason:
        _field("Why", result.reason if "\n" in result.reason else _wrapped(result.reason))
    if result.evidence:
        words = _wrapped(f"{result.evidence}: {EVIDENCE_IN_WORDS[result.evidence]}")
        _field("Evidence", words, _COLOURS[result.evidence])
    for check in result.checks:
        line = f"{_MARKS[check.status]} {check.method}: {check.detail}".removesuffix(": ")
        _field("", _wrapped(line, "  "), "dim")
    if result.rivals:
        votes = (f"{r.answer} ({r.votes} vote{'s' * (r.votes > 1)})" for r in result.rivals)
        _field("Rivals", _wrapped(", ".join(votes)))
    if result.reading:
        lines = result.reading.split("\n")
        if not steps and len(lines) > _MAX_READING_LINES:
            lines[_MAX_READING_LINES:] = ["… (--steps shows the rest)"]
        _field("Read as", "\n".join(lines))
    if result.assumptions:
        _field("Assuming", "\n".join(_wrapped(line, "  ") for line in result.assumptions))
    if result.model:
        calls = f"{result.model_calls} call{'' if result.model_calls == 1 else 's'}"
        _field("Model", f"{result.model}, {calls}, {result.seconds:.1f} s")
    # Prose has only its steps to be judged by, and "no solution" needs its reason.
    if result.steps and (steps or not result.reading or result.outcome == "no_solution"):
        _field("Steps", "\n".join(_step_lines(result.steps, 0)))
    if result.figure and result.figure["kind"] != ("tree" if steps else "plot"):
        from quod.drawing import to_text

        print(f"\n{harmless(to_text(result.figure, width()))}")
    if steps:
        print()
        _field("Trace", "\n".join(line for step in result.trace for line in _trace_lines(step)))
    sys.stdout.flush()


def _field(name: str, text: str, style: str | None = None) -> None:
    body = text.replace("\n", "\n" + " " * _MARGIN)
    label = styled(f"{name:<{_MARGIN}}", "dim", sys.stdout)
    print(label + (styled(body, style, sys.stdout) if style else harmless(body)))


def _wrapped(text: str, hanging: str = "") -> str:
    room = width() - _MARGIN
    return textwrap.fill(
        text, room, subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False
    )


def _step_lines(steps: Sequence[Step], depth: int) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        bullet = f"{'   ' * min(depth, _MAX_DEPTH)}- " if depth else f"{number}. "
        yield bullet + step.text.replace("\n", "\n" + " " * len(bullet))
        yield from _step_lines(step.children, depth + 1)


def _trace_lines(step: TraceStep) -> Iterator[str]:
    after = f", after {', '.join(step.needs)}" if step.needs else ""
    failed = ", failed" if step.failed else ""
    yield f"[{step.id}] {step.stage} by {step.tool}{after} ({step.seconds:.2f} s{failed})"
    yield f"    {step.why}"
    for name, text in (("in ", step.input), ("out", step.output)):
        if text:
            yield f"    {name}  " + text.replace("\n", "\n" + " " * 9)
