"""Matrices and vectors."""

from quod.tools.algebra.forms import Form

_ONE = Form("formulas:read")
_TWO = Form("formulas:read", body="list", angle=True)
_STRUCTURE = Form("structure:Structure.read")

KINDS = {
    **dict.fromkeys(["determinant of", "trace of", "transpose of"], _ONE),
    **dict.fromkeys(["norm of", "magnitude of"], _ONE),
    **dict.fromkeys(["dot product of", "cross product of", "angle between"], _TWO),
    "projection of": Form("formulas:read", ("onto",)),
    **dict.fromkeys(["rank of", "row reduce", "rref of", "inverse of"], _STRUCTURE),
    **dict.fromkeys(["null space of", "nullspace of", "characteristic polynomial of"], _STRUCTURE),
    **dict.fromkeys(["eigenvalues of", "eigenvectors of"], _STRUCTURE),
}
