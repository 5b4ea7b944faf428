"""What another package needs to add a tool. See docs/adding-a-tool.md."""

from quod.core.errors import InputError, UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution, Tool

__all__ = ["Check", "Context", "InputError", "Solution", "Step", "Tool", "UnsolvedError"]
