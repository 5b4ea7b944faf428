"""`quod check`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from quod.cli import options
from quod.cli.problem import problem_text
from quod.cli.progress import ProgressLines
from quod.cli.text import harmless, print_json, styled
from quod.core.errors import InputError
from quod.core.result import Judgement
from quod.core.settings import Settings
from quod.pipeline.judge import judge_answer

_COLOURS = {"right": "green", "wrong": "red", "undecided": "yellow"}

app = options.new_app()


@app.command(context_settings=options.TAKES_PROBLEM)
@options.solving
def check(
    settings: Settings,
    problem: Annotated[
        list[str] | None, Argument(metavar="PROBLEM", help="The problem, or - for standard input.")
    ] = None,
    answer: Annotated[
        list[str] | None,
        Option(
            metavar="TEXT",
            help="The answer; repeat it for lines of working, or give - for standard input.",
        ),
    ] = None,
    file: Annotated[Path | None, Option(metavar="FILE", help="Read the problem here.")] = None,
    as_json: options.Json = False,
) -> None:
    """Judge someone's answer or working. The exit status is 0 only if it is right."""
    if not answer:
        raise InputError("Give the answer to judge with --answer.")
    from_input = (problem or []) in ([], ["-"]) and (file is None or str(file) == "-")
    if from_input and (answer == ["-"] or (not problem and not file and sys.stdin.isatty())):
        raise InputError("Give the problem as text or with --file.")
    text = problem_text(problem or [], file)
    working = problem_text(["-"], None) if answer == ["-"] else "\n".join(answer)
    with ProgressLines(stages=not as_json) as progress:
        judgement = judge_answer(text, working, settings, listener=progress)
    refused = judgement.result is not None and judgement.result.outcome == "invalid"
    if as_json:
        print_json(judgement.to_dict())
    elif refused:
        raise InputError(judgement.reason)
    else:
        _show(judgement)
    raise Exit(0 if judgement.verdict == "right" else 2 if refused else 1)


def _show(judgement: Judgement) -> None:
    print(f"Verdict   {styled(judgement.verdict, _COLOURS[judgement.verdict], sys.stdout)}")
    result = judgement.result
    fields = {"Why": judgement.reason, "Read as": result and result.reading}
    fields["Assuming"] = result and "\n".join(result.assumptions)
    for label, value in fields.items():
        if value:
            print(f"{label:<10}{harmless(value)}".replace("\n", "\n" + " " * 10))
