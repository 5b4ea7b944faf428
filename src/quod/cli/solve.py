"""`quod solve`."""

import json

import typer

from quod.cli import options
from quod.core.settings import load_settings
from quod.pipeline.run import solve_problem

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def solve(
    problem: str, timeout: options.Timeout = None, use_model: options.UseModel = None
) -> None:
    result = solve_problem(problem, load_settings(timeout=timeout, use_model=use_model))
    print(json.dumps(result.to_dict(), ensure_ascii=False))
