"""A problem in the constraint language, as a task of the constraints tool."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.core.result import Check, Judgement
from quod.core.tool import Context, Solution
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.checking import Checker
from quod.tools.constraints.language.ground import ground
from quod.tools.constraints.language.judging import judge
from quod.tools.constraints.language.present import as_text, present
from quod.tools.constraints.language.problem import UnprovedError
from quod.tools.constraints.language.program import Program
from quod.tools.constraints.language.solving import solve
from quod.tools.constraints.portfolio import time_to_check

if TYPE_CHECKING:
    from quod.tools.constraints.cnf import Cnf


class LanguageTask:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.ground = ground(program)
        self._seconds = 0.0

    @property
    def reading(self) -> str:
        return self.program.reading

    def solve(self, context: Context) -> Iterator[Solution]:
        started = time.monotonic()
        try:
            outcome = solve(self.ground, self.program.goal.kind, context.deadline)
        except UnprovedError as error:
            value = terms.at(self.ground.target, error.point)
            where = as_text(self.ground, self.ground.assignment(error.point))
            raise UnsolvedError(
                f"{error} The best found is {value}, when {where}. A larger --timeout may help."
            ) from None
        self._seconds = time.monotonic() - started
        yield present(self.program, self.ground, outcome)

    def check(self, solution: Solution, context: Context) -> list[Check]:
        checker = Checker(self.program, self.ground, solution.value)
        checks = checker.checks(time_to_check(self._seconds, context.deadline))
        if context.proof_path:
            from quod.tools.constraints.proof import proof_checks

            claim = Solution(None) if solution.value.conflict else solution  # a count of 0 too
            checks += proof_checks(claim, self._clauses, context)
        return checks

    def _clauses(self, deadline: Deadline) -> "Cnf":
        from quod.tools.constraints.language.cpsat import Translation
        from quod.tools.constraints.model_cnf import cnf_of

        cnf = cnf_of(Translation(self.ground.problem()).constraints, deadline)
        names = (f"v{place} is {cell.name}" for place, cell in enumerate(self.ground.cells, 1))
        cnf.notes[:0] = [self.reading, *names]
        return cnf

    def judge(self, solution: Solution | None, answer: str, context: Context) -> Judgement | None:
        return judge(self.program, self.ground, solution, answer)
