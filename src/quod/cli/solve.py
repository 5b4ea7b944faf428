"""`quod solve`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from quod.cli import options
from quod.cli.problem import problem_text
from quod.cli.progress import ProgressLines
from quod.cli.show import show
from quod.cli.text import print_json
from quod.core.errors import InputError
from quod.core.export import FORMATS
from quod.core.files import replacing
from quod.core.result import Result
from quod.core.settings import Settings
from quod.pipeline.run import solve_problem

_EXPORTS = {".md": "markdown", ".json": "json", ".mmd": "mermaid"}

app = options.new_app()


@app.command(context_settings=options.TAKES_PROBLEM)
@options.solving
def solve(
    settings: Settings,
    problem: Annotated[
        list[str] | None, Argument(metavar="PROBLEM", help="The problem, or - for standard input.")
    ] = None,
    file: Annotated[Path | None, Option(metavar="FILE", help="Read the problem here.")] = None,
    as_json: options.Json = False,
    steps: Annotated[bool, Option("--steps", help="Show the steps and the whole trace.")] = False,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the figure, as .svg, .png or .pdf.")
    ] = None,
    export: Annotated[
        Path | None, Option(metavar="FILE", help="Save the trace, as .md, .json or .mmd (Mermaid).")
    ] = None,
    proof: Annotated[
        Path | None, Option(metavar="PATH", help="Write a SAT refutation's CNF and DRAT proof.")
    ] = None,
) -> None:
    """Solve one problem. With none, on a terminal, open a prompt."""
    if not problem and not file and sys.stdin.isatty():
        from quod.cli.prompt import converse

        return converse(settings, steps, as_json)
    text = problem_text(problem or [], file)
    _check_destinations(plot, export, proof)
    with ProgressLines(stages=not as_json) as progress:
        settings = replace(settings, proof=str(proof) if proof else None)
        result = solve_problem(text, settings, listener=progress)
    if as_json:
        print_json(result.to_dict())
    elif result.outcome == "invalid":
        raise InputError(result.reason)
    else:
        print(file=sys.stderr)
        show(result, steps=steps)
    _save(result, plot, export)
    raise Exit(0 if result.answered else 2 if result.outcome == "invalid" else 1)


def _check_destinations(plot: Path | None, export: Path | None, proof: Path | None) -> None:
    """Before solving, so that a slip in a name does not cost the work."""
    if plot:
        from quod.drawing import check_destination

        check_destination(plot)
    if export and export.suffix.lower() not in _EXPORTS:
        raise InputError(f"--export takes a name that ends in {', '.join(_EXPORTS)}.")
    for path in (export, proof):
        if path and not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")


def _save(result: Result, plot: Path | None, export: Path | None) -> None:
    if export:
        text = FORMATS[_EXPORTS[export.suffix.lower()]](result)
        with replacing(export) as file:
            file.write(text.encode(errors="replace"))
    if plot and result.figure:
        from quod.drawing import save

        save(result.figure, plot)
    elif plot:
        print(f"quod: This result has no figure, so {plot} was not written.", file=sys.stderr)
