"""A fenced Python program that leaves its answer in `final_result`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from quod.core.errors import InputError, UnsolvedError
from quod.core.export import fenced
from quod.core.result import Check
from quod.core.tool import Context, Solution

_OPENING = re.compile(r"(`{3,})(?:python3?|py)[ \t]*\n", re.IGNORECASE)


@dataclass(frozen=True)
class Program:
    code: str

    @property
    def reading(self) -> str:
        return fenced(self.code, "python")


class ProgramTool:
    name = "programs"
    priority = 10

    def read(self, text: str, context: Context) -> Program | None:
        if not (opening := _OPENING.match(text)):
            return None
        code, closed, rest = text[opening.end() :].partition(opening[1])
        if not closed or rest.strip():
            return None
        code = code.rstrip(" \t").removesuffix("\n")
        from quod import sandbox
        from quod.tools.programs.running import validate

        validate(code)
        confinement = sandbox.confinement()
        if not confinement.confined and not context.allow_code:
            raise InputError(
                f"The input is a program, and {confinement.detail}. {sandbox.NO_BOUNDARY} "
                "If you trust the program, pass --allow-code."
            )
        return Program(code)

    def solve(self, task: Program, context: Context) -> Iterator[Solution]:
        from quod.tools.programs.running import run

        deadline = context.deadline.within(context.program_timeout)
        try:
            solution = run(task, deadline)
        except UnsolvedError as error:
            if deadline.remaining:
                raise
            limit = "QUOD_PROGRAM_TIMEOUT" if context.deadline.remaining else "--timeout"
            raise UnsolvedError(f"{error} A larger {limit} may help.") from None
        yield solution

    def check(self, task: Program, solution: Solution, context: Context) -> list[Check]:
        """A program is its own only method, so its answer is never better than `computed`."""
        return []


TOOL = ProgramTool()
