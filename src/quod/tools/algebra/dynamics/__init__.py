"""Differential equations, recurrences and Laplace transforms. `solve` leads to the first two."""

from quod.tools.algebra.forms import Form

_TRANSFORM = Form("laplace:Laplace.read", conditions="bounds", variable=True)

KINDS = dict.fromkeys(["laplace transform of", "inverse laplace transform of"], _TRANSFORM)
