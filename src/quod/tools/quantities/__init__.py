"""Quantities with units, and worksheets of named steps."""

from quod.tools.quantities.tool import QuantitiesTool

TOOL = QuantitiesTool()

__all__ = ["TOOL"]
