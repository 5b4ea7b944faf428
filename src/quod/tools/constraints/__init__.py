"""Constraint problems: a catalogue of named families, and a general language."""

from quod.tools.constraints.tool import ConstraintTool

TOOL = ConstraintTool()

__all__ = ["TOOL"]
