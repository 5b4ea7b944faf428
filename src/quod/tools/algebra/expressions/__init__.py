"""Evaluating and rewriting expressions."""

from quod.tools.algebra.forms import Form

_EVALUATE = Form(
    "dispatch:read",
    body="any",
    conditions="any",
    open_heads=frozenset({"prime", "inverse", "apply", "index"}),
    angle=True,
)
_REWRITE = Form("rewriting:Rewriting.read", conditions="bounds")
_IN_A_VARIABLE = Form("rewriting:Rewriting.read", conditions="bounds", variable=True)

KINDS = {
    **dict.fromkeys(["", "evaluate", "calculate", "compute"], _EVALUATE),
    **dict.fromkeys(["simplify", "expand", "combine", "rationalize", "rationalise"], _REWRITE),
    **dict.fromkeys(["factor", "factorise", "factorize", "polar form of"], _REWRITE),
    **dict.fromkeys(["partial fractions of", "complete the square"], _IN_A_VARIABLE),
    "verify": Form("identities:Verification.read", body="any", conditions="bounds"),
}
