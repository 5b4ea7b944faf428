"""`quod knowledge`."""

import os
import re
import sys
import textwrap
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from quod.cli import options
from quod.cli.progress import ProgressLines
from quod.cli.text import harmless, one_line, print_json, styled, width
from quod.core.deadline import Deadline
from quod.core.errors import InputError
from quod.core.settings import load_settings
from quod.core.textfile import decode
from quod.knowledge import notes
from quod.knowledge.rule import NOTES_TOPIC, built_in_rules

if TYPE_CHECKING:
    from quod.knowledge.coverage import Coverage
    from quod.knowledge.index import Index

_INDEX_SECONDS = 600
_BAR_WIDTH = 40

app = options.new_app("List, search, add and remove the rules given to a model as hints.")


@app.command("list")
def list_rules(
    topic: Annotated[str | None, Option(metavar="NAME", help="One topic; yours is notes.")] = None,
    as_json: options.Json = False,
) -> None:
    """List the built-in rules and your notes."""
    rules = [*built_in_rules(), *notes.stored_notes()]
    if topic is not None:
        topics = sorted({rule.topic for rule in rules} | {NOTES_TOPIC})
        if (name := re.sub("[-_]", " ", topic.lower())) not in topics:
            raise InputError(f"There is no topic {topic!r}. Choose from {', '.join(topics)}.")
        rules = [rule for rule in rules if rule.topic == name]
    if as_json:
        print_json([rule.to_dict() for rule in rules])
        return
    for rule in rules:
        print(harmless(f"{rule.id:<26}  {rule.topic:<13}  {one_line(rule.title, width() - 44)}"))
    if not rules:
        print("You have no notes. Add one with `quod knowledge add TEXT`.")


@app.command()
def search(
    words: Annotated[list[str], Argument(metavar="TEXT", help="A problem or a topic.")],
    limit: Annotated[int, Option(min=1, metavar="N", help="At most N rules.")] = 5,
    as_json: options.Json = False,
) -> None:
    """Show the rules that a model would be given as hints, then the nearest others."""
    if not (text := " ".join(words).strip()):
        raise InputError("Give a problem or a topic to search for.")
    index = _open_index()
    hints = index.hints(text)
    matches = [*hints, *(match for match in index.nearest(text) if match not in hints)][:limit]
    if as_json:
        found = [{**m.rule.to_dict(), "distance": m.distance, "hint": m in hints} for m in matches]
        print_json(found)
        return
    for match in matches:
        standing = f"{match.rule.id}, distance {match.distance:.2f}{', a hint' * (match in hints)}"
        print(f"{styled(match.rule.title, 'bold', sys.stdout)} ({harmless(standing)})")
        body = f"{match.rule.when} {match.rule.advice}".strip()
        print(textwrap.indent(textwrap.fill(harmless(body), width() - 2), "  "))


@app.command()
def add(
    words: Annotated[
        list[str] | None, Argument(metavar="TEXT", help="The fact, a file's name, or -.")
    ] = None,
    title: Annotated[str, Option(metavar="TEXT", help="A short name.")] = "",
    when: Annotated[str, Option(metavar="TEXT", help="The problems that it applies to.")] = "",
    how: Annotated[str, Option(metavar="TEXT", help="How to compute with it.")] = "",
    file: Annotated[
        Path | None,
        Option("--file", metavar="FILE", help="Notes in text, Markdown, JSON, CSV or .xlsx."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Add a note of your own, or a file of them."""
    text = " ".join(words or [])
    if bool(text) == bool(file):
        raise InputError("Give the note's text, or --file, but not both.")
    if os.path.isfile(text) or re.fullmatch(r"\S+\.(md|txt|jsonl?|csv|tsv|xlsx)", text, re.I):
        file = Path(text)
    if file and (title or when or how):
        raise InputError("--title, --when and --how describe one note, and cannot go with a file.")
    if text == "-":
        text = decode(sys.stdin.buffer.read(), "The input")
    given = notes.read_notes(file) if file else [notes.new_note(text, title, when, how)]
    added = notes.add_notes(given)
    if as_json:
        print_json([note.to_dict() for note in added])
        return
    for note in added:
        print(f"Added {note.id}: {note.title}")
    if repeats := len(given) - len(added):
        print(f"{repeats} already there.")


@app.command()
def remove(ids: Annotated[list[str], Argument(metavar="ID...", help="Such as note-1.")]) -> None:
    """Remove notes of your own."""
    names = sorted({f"note-{name}" if name.isdigit() else name for name in ids})
    notes.remove_notes(names)
    print(f"Removed {', '.join(names)}.")


@app.command()
def coverage(
    datasets: Annotated[list[str], Argument(metavar="DATASET...", help="Names, files or folders.")],
    split: Annotated[str | None, Option(metavar="NAME", help="Such as train.")] = None,
    limit: Annotated[int | None, Option(min=1, metavar="N", help="The first N problems.")] = None,
    chart: Annotated[Path | None, Option(metavar="FILE", help="Save a PNG, SVG or PDF.")] = None,
    data_dir: options.DataDir = None,
    as_json: options.Json = False,
) -> None:
    """Measure how many problems get a hint with no model call, and how near the hints are."""
    from quod.eval.datasets import open_dataset
    from quod.knowledge.coverage import CHART_FORMATS, draw_coverage, measure_coverage

    if chart and (chart.suffix.lower() not in CHART_FORMATS or not chart.parent.is_dir()):
        kinds = ", ".join(CHART_FORMATS)
        raise InputError(f"--chart takes a file that ends in {kinds}, in a folder that exists.")
    folder = load_settings(data_dir=data_dir).data_dir
    reports = []
    with ProgressLines() as progress:
        loaded = {name: open_dataset(name, split, folder, listener=progress) for name in datasets}
        for name, dataset in loaded.items():
            for message in dataset.notes + dataset.skipped:
                progress.say(harmless(message))
            problems = [problem.text for problem in islice(dataset.problems, limit)]
            reports.append(measure_coverage(name, problems, _open_index()))
    for report in reports:
        if as_json:
            print_json(report.to_dict())
        else:
            _show_coverage(report)
    if chart:
        draw_coverage(reports, chart)


def _open_index() -> "Index":
    from quod.knowledge.index import open_index

    with ProgressLines() as progress:
        return open_index(Deadline(_INDEX_SECONDS), progress)


def _show_coverage(report: "Coverage") -> None:
    share = f"{len(report.hits)} of {report.problems} problems get a hint ({report.hit_rate:.1%})"
    print(f"{harmless(report.dataset)}: {share}.")
    if report.median_distance is None:
        return
    print(f"Median distance {report.median_distance:.2f}.")
    tallest = max(count for _, count in report.histogram())
    for end, count in report.histogram():
        print(f"  to {end:.2f} {count:>6}  {'█' * round(_BAR_WIDTH * count / tallest)}".rstrip())
    print(f"Commonest: {', '.join(f'{name} ({count})' for name, count in report.commonest())}.\n")
