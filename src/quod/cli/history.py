"""`quod history`."""

from dataclasses import asdict
from datetime import datetime
from typing import Annotated

from typer import Argument, Option

from quod.cli import options
from quod.cli.show import show as show_result
from quod.cli.text import harmless, one_line, print_json, width
from quod.core.errors import InputError
from quod.core.export import FORMATS, with_unit
from quod.history import store

Number = Annotated[int, Argument(metavar="ID", help="An entry's number, from `list`.")]
Numbers = Annotated[list[int] | None, Argument(metavar="[ID]...", help="Entries' numbers.")]

app = options.new_app("List, show, export, delete and repair past results.")


@app.command("list")
def list_entries(
    words: Annotated[list[str] | None, Argument(help="Only entries with these words.")] = None,
    limit: Annotated[int, Option(min=1, metavar="N", help="At most N entries.")] = 30,
    as_json: options.Json = False,
) -> None:
    """List past results, newest first."""
    entries = store.search(" ".join(words or []), limit=limit)
    if as_json:
        print_json([asdict(entry) for entry in entries])
        return
    room = max(20, width() - 66)
    for entry in entries:
        when = datetime.fromisoformat(entry.created).astimezone().strftime("%Y-%m-%d %H:%M")
        label = f"marked {entry.mark}" if entry.mark else entry.evidence or entry.outcome
        said = entry.answer and with_unit(entry.answer, entry.unit)
        answer = one_line(said or entry.outcome.replace("_", " "), 24)
        print(
            f"{entry.id:>5}  {when}  {one_line(entry.problem, room):<{room}}  {label:<12}  {answer}"
        )
    if not entries:
        print("No entry has those words." if words else "The history is empty.")


@app.command()
def show(number: Number, as_json: options.Json = False) -> None:
    """Show one result whole."""
    result = store.get(number)[1]
    if as_json:
        print_json(result.to_dict())
        return
    print(f"{harmless(result.problem)}\n")
    show_result(result, steps=True)


@app.command()
def export(
    numbers: Numbers = None,
    form: Annotated[
        str, Option("--format", metavar="json|markdown|mermaid", help="JSON is one result a line.")
    ] = "json",
) -> None:
    """Print these results with their traces, or all of them, oldest first."""
    if form not in FORMATS:
        raise InputError(f"--format takes {', '.join(FORMATS)}, not {form!r}.")
    for number in numbers or store.numbers():
        entry, result = store.get(number)
        if form == "json":
            print_json({**result.to_dict(), "created": entry.created, "mark": entry.mark})
        else:
            print(harmless(FORMATS[form](result)))


@app.command()
def mark(number: Number, verdict: Annotated[str, Argument(metavar="right|wrong|none")]) -> None:
    """Say whether an answer was right. A right one becomes an example for similar problems."""
    marks: dict[str, store.Mark | None] = {"right": "right", "wrong": "wrong", "none": None}
    if verdict not in marks:
        raise InputError(f"A mark is right, wrong or none, not {verdict!r}.")
    store.set_mark(number, marks[verdict])


@app.command()
def delete(
    numbers: Numbers = None,
    everything: Annotated[bool, Option("--all", help="Delete every entry.")] = False,
) -> None:
    """Delete entries."""
    if bool(numbers) == everything:
        raise InputError("Name the entries to delete, or pass --all.")
    for number in numbers or []:
        store.get(number)  # one wrong number deletes nothing
    for number in set(numbers or []):
        store.delete(number)
    count = store.clear() if everything else len(set(numbers or []))
    print(f"Deleted {_entries(count)}.")


@app.command()
def repair() -> None:
    """Rebuild a damaged history from what can still be read. The damaged file is kept."""
    from quod.history.repair import rebuild

    damaged = rebuild()
    count = _entries(len(store.numbers()))
    if damaged:
        print(f"The history has been rebuilt, with {count}. The damaged file is now {damaged}.")
    else:
        print(f"The history is sound, and has {count}.")


def _entries(count: int) -> str:
    return f"{count} {'entry' if count == 1 else 'entries'}"
