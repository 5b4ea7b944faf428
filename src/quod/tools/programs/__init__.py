"""A fenced Python program that leaves its answer in `final_result`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from quod.core.errors import InputError
from quod.core.result import Check
from quod.core.tool import Context, Solution

_FENCED = re.compile(r"(`{3,})(?:python3?|py)[ \t]*\n(.*?)\n?[ \t]*\1", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Program:
    code: str

    @property
    def reading(self) -> str:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", self.code))])
        return f"{fence}python\n{self.code}\n{fence}"


class ProgramTool:
    name = "programs"
    priority = 10

    def read(self, text: str, context: Context) -> Program | None:
        match = _FENCED.match(text)
        if not match or text[match.end() :].strip():
            return None
        from quod import sandbox
        from quod.tools.programs.running import validate

        validate(match[2])
        confinement = sandbox.confinement()
        if not confinement.confined and not context.allow_code:
            raise InputError(
                f"The input is a program, and {confinement.detail}. {sandbox.NO_BOUNDARY} "
                "If you trust the program, pass --allow-code."
            )
        return Program(match[2])

    def solve(self, task: Program, context: Context) -> Iterator[Solution]:
        from quod.tools.programs.running import run

        yield run(task, context.deadline.within(context.program_timeout))

    def check(self, task: Program, solution: Solution, context: Context) -> list[Check]:
        """A program is its own only method, so its answer is never better than `computed`."""
        return []


TOOL = ProgramTool()
