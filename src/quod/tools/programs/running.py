"""Validates a program, runs it in the sandbox, and takes its answer."""

import ast
import re
import warnings

from quod import sandbox
from quod.core.deadline import Deadline
from quod.core.errors import InputError, UnsolvedError
from quod.core.result import Step
from quod.core.tool import Solution
from quod.tools.programs import Program

_NO_SOLUTION = re.compile(r"(there (is|are) )?no (real )?solutions?\.?", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def validate(code: str) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
    except SyntaxError as error:
        line = f"\nLine {error.lineno}: {error.text.strip()[:200]}" if error.text else ""
        raise InputError(f"SyntaxError: {error.msg}{line}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"The program cannot be parsed: {error}") from None
    stored = (n for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    if not any(name.id == "final_result" for name in stored):
        raise InputError("The program never assigns its answer to final_result.")


def run(program: Program, deadline: Deadline, *, wants_number: bool = False) -> Solution:
    """Raises UnsolvedError with what went wrong, in words that a repair can use."""
    ran = sandbox.run_program(program.code, deadline)
    value = ran.value
    if ran.error:
        raise UnsolvedError(ran.error)
    if value is None:
        raise UnsolvedError("The program ended without setting final_result at the top level.")
    if value.fault:
        raise UnsolvedError(f"final_result {value.fault}.")
    if wants_number and value.symbols:
        raise UnsolvedError(
            f"final_result is {value.text[:200]}, which still holds {', '.join(value.symbols)}; "
            "the problem asks for a number."
        )
    steps = [Step(f"The program printed:\n{ran.output.rstrip()}")] if ran.output.strip() else []
    steps.append(Step(f"The program's final_result is {value.text}."))
    confinement = sandbox.confinement()
    method = f"Run the program under {confinement.detail}."
    if not confinement.confined:
        method = f"Run the program unconfined: {confinement.detail}. {sandbox.NO_BOUNDARY}"
    assumptions = [] if confinement.confined else [sandbox.NO_BOUNDARY]
    if _NO_SOLUTION.fullmatch(value.text):
        return Solution(None, steps=steps, method=method, assumptions=assumptions)
    latex = value.latex or (value.text if _NUMBER.fullmatch(value.text) else None)
    return Solution(
        value.text, latex, value.decimal, steps=steps, method=method, assumptions=assumptions
    )
