"""The `quod` command: finds the subcommand, and turns errors into messages and exit codes."""

import importlib
import sys

from quod.core.errors import InputError, QuodError, SettingsError

# Each is a module of this package with a Typer `app`. Only the one that runs is imported.
COMMANDS = {
    "solve": "Solve one problem. `quod PROBLEM` does the same.",
    "batch": "Solve the problems in a file.",
    "check": "Judge someone's answer or working.",
    "serve": "Open the web workbench and the HTTP API.",
    "mcp": "Serve solve and check to an agent over standard input and output.",
    "eval": "Measure a model, or Quod, on a benchmark.",
    "dataset": "List, fetch, verify and generate data sets.",
    "knowledge": "List, search, add and remove the rules given to a model as hints.",
    "history": "List, show, export and delete past results.",
    "doctor": "Say which model, solvers and confinement are in force.",
}


def run(arguments: list[str]) -> int:
    name, rest = "solve", arguments
    if arguments and arguments[0] in COMMANDS:
        name, rest = arguments[0], arguments[1:]
    try:
        importlib.import_module(f"quod.cli.{name}").app(args=rest, prog_name=f"quod {name}")
    except QuodError as error:
        print(f"quod: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError | SettingsError) else 1
    return 0
