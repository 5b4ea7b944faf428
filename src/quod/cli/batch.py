"""`quod batch`."""

import sys
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from quod.cli import options
from quod.cli.batch_output import Output, row_record
from quod.cli.progress import ProgressLines
from quod.cli.text import harmless, one_line, print_json
from quod.core.export import headline
from quod.core.result import Result
from quod.core.settings import Settings
from quod.core.tables import Row, parse_table, read_table
from quod.notation.options import join_options
from quod.pipeline.run import solve_problem

_SECONDS_BETWEEN_REPORTS = 5

app = options.new_app()


@app.command()
@options.solving
def batch(
    settings: Settings,
    file: Annotated[
        Path, Argument(metavar="FILE", help="Text, JSON Lines, JSON, CSV or .xlsx; - for input.")
    ],
    field: Annotated[
        str | None, Option(metavar="NAME", help="The field or column that holds the problem.")
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Write .csv or .jsonl, resuming if it exists.")
    ] = None,
    limit: Annotated[int | None, Option(min=1, metavar="N", help="Only the first N rows.")] = None,
    as_json: options.Json = False,
) -> None:
    """Solve the problems in a file, writing each result as it comes."""
    if str(file) == "-":
        table = parse_table(sys.stdin.buffer.read(), "standard input", field)
    else:
        table = read_table(file, field)
    rows = table.rows[:limit]
    sink = Output(output, table) if output else None
    started = reported = time.monotonic()
    with ExitStack() as held, ProgressLines(stages=False) as progress:
        done = held.enter_context(sink.resumed()) if sink else []
        outcomes = Counter(done[: len(rows)])
        for note in table.notes:
            progress.say(harmless(note))
        if resumed := outcomes.total():
            progress.say(f"{output} holds {resumed} of {len(rows)} rows already.")
        try:
            for number, row in enumerate(rows[resumed:], resumed + 1):
                progress.prefix = f"{number}/{len(rows)} "
                result = _solve(row, settings, progress)
                progress.clear()
                if sink:
                    sink.write(row, result)
                outcomes[result.outcome] += 1
                if as_json:
                    print_json(row_record(row, result))
                elif not sink:
                    print(_line(row, result), flush=True)
                if (
                    not sys.stderr.isatty()
                    and time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS
                ):
                    reported = time.monotonic()
                    progress.say(f"{number} of {len(rows)} rows")
        finally:
            progress.clear()
            progress.say(_summary(outcomes, len(rows), time.monotonic() - started, bool(sink)))
    raise Exit(1 if outcomes["unsolved"] or outcomes["invalid"] else 0)


def _solve(row: Row, settings: Settings, progress: ProgressLines) -> Result:
    if row.error:
        return Result(row.problem, "invalid", reason=f"Line {row.line}: {row.error}")
    problem = join_options(row.problem, row.options) if row.options else row.problem
    return solve_problem(problem, settings, listener=progress)


def _line(row: Row, result: Result) -> str:
    said = headline(result) if result.answered else result.reason or ""
    label = result.evidence or result.outcome
    return f"{row.line:>4}  {one_line(row.problem, 40):<40}  {label:<12}  {one_line(said, 2000)}"


def _summary(outcomes: Counter[str], rows: int, seconds: float, resumable: bool) -> str:
    counts = ", ".join(f"{n} {name.replace('_', ' ')}" for name, n in outcomes.most_common())
    summary = f"{outcomes.total()} of {rows} rows in {seconds:.1f} s: {counts or 'none done'}."
    unfinished = resumable and outcomes.total() < rows
    return f"{summary} The same command goes on from there." if unfinished else summary
