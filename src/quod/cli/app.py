"""The `quod` command: finds the subcommand, and turns errors into messages and exit codes."""

import gc
import importlib
import os
import re
import sys
from itertools import takewhile
from types import ModuleType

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
    "train": "Fine-tune the small T5 models that --provider t5 uses.",
    "doctor": "Say which model, solvers and confinement are in force.",
}
_INTERRUPTED = 130


def usage() -> str:
    commands = "\n".join(f"  {name:<11}{summary}" for name, summary in COMMANDS.items())
    return f"""Usage: quod PROBLEM [OPTIONS]
       quod COMMAND [OPTIONS]
       quod                      a prompt that stays warm

Solves mathematics, logic and constraint problems, and says how far to trust the answer.

  quod "solve x^2 - 5x + 6 = 0"
  quod "the derivative of x sin x" --steps
  quod "8 queens"

Commands:
{commands}

`quod COMMAND --help` lists a command's options, and `quod --version` gives the version.
Exit status: 0 answered, 1 unsolved, 2 bad input or settings."""


def run(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a narrow encoding must not lose an answer
            stream.reconfigure(errors="backslashreplace")
    try:
        return _dispatch(arguments)
    except QuodError as error:
        from quod.cli.text import harmless

        print(f"quod: {harmless(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, InputError | SettingsError) else 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        if os.environ.get("QUOD_DEBUG"):
            raise
        print(f"quod: {_unforeseen(error)}", file=sys.stderr)
        return 1


def _unforeseen(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{error.strerror or error}" + (f": {error.filename}" if error.filename else "")
    return f"A fault in Quod: {error!r}. Set QUOD_DEBUG=1 to see where."


def _dispatch(arguments: list[str]) -> int:
    if len(arguments) == 2 and arguments[0] == "help" and arguments[1] in COMMANDS:
        arguments = [arguments[1], "--help"]
    first = arguments[0] if arguments else ""
    if first in ("--help", "-h") or arguments == ["help"]:
        print(usage())
        return 0
    if first == "--version" or arguments in (["version"], ["-V"]):
        from importlib.metadata import version

        print(f"quod {version('quod')}")
        return 0
    name, rest = (first, arguments[1:]) if first in COMMANDS else ("solve", arguments)
    if first not in COMMANDS:
        _refuse_mistyped_command(arguments)
    if rest[-1:] == ["-h"] and (len(rest) == 1 or name not in ("solve", "check", "knowledge")):
        rest = [*rest[:-1], "--help"]  # elsewhere it may be mathematics
    if name in ("solve", "batch", "check") and "--help" not in rest:
        from quod.core import workers

        workers.start("quod.pipeline.attempt", "sympy")
    try:
        _load(name).app(args=rest, prog_name=f"quod {name}")
    except SystemExit as ending:
        return int(ending.code or 0)
    return 0


def _load(command: str) -> ModuleType:
    gc.disable()  # imports make many objects and next to no garbage
    try:
        return importlib.import_module(f"quod.cli.{command}")
    finally:
        gc.enable()


def _refuse_mistyped_command(arguments: list[str]) -> None:
    """`quod docter` should not be sent to a model, which may first have to be downloaded."""
    words = list(takewhile(lambda word: not word.startswith("--"), arguments))
    if not words:
        loose = [word for word in arguments if not word.startswith("--")]
        if loose and loose[0] in COMMANDS.keys() - {"solve", "eval", "check"} and len(loose) < 3:
            raise InputError(f"Options go after the command: quod {loose[0]} [OPTIONS].")
        return
    first, *others = words
    if not others and re.search(r"\.[a-z]{2,6}$", first, re.I) and os.path.isfile(first):
        raise InputError(
            f"{first} is a file. `quod batch {first}` solves each of its problems, "
            f"and `quod --file {first}` reads it as one."
        )
    if first.isalpha() and len(first) > 3 and all(map(_may_follow_a_command, others[:1])):
        from difflib import get_close_matches

        if close := get_close_matches(first.lower(), COMMANDS, 1, 0.7):
            raise InputError(f"There is no command {first!r}. Did you mean {close[0]!r}?")


def _may_follow_a_command(word: str) -> bool:
    return word in ("list", "show", "search", "export", "report") or os.path.isfile(word)
