"""The quantities tool. A lone calculation or conversion is a worksheet of one line."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from quod.core.result import Check, Judgement
from quod.core.tool import Context, Solution

if TYPE_CHECKING:
    from quod.tools.quantities.sheet import Sheet


class QuantitiesTool:
    name = "quantities"
    priority = 20

    def read(self, text: str, context: Context) -> "Sheet | None":
        from quod.tools.quantities.outline import outline

        if (rows := outline(text, context.names)) is None:
            return None
        from quod.tools.quantities.sheet import read_sheet

        return read_sheet(rows, context)

    def solve(self, task: "Sheet", context: Context) -> Iterator[Solution]:
        from quod.tools.quantities.working import work_through

        yield work_through(task, context)

    def check(self, task: "Sheet", solution: Solution, context: Context) -> list[Check]:
        from quod.tools.quantities.verify import check_sheet

        return check_sheet(solution)

    def judge(
        self, task: "Sheet", solution: Solution | None, answer: str, context: Context
    ) -> Judgement | None:
        from quod.tools.quantities.judging import judge

        return judge(solution, answer) if solution else None
