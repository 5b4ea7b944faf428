"""Exact mathematics: one formal language, and kinds of question that each solve and check."""

from quod.tools.algebra.tool import AlgebraTool

TOOL = AlgebraTool()
