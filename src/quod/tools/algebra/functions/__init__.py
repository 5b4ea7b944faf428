"""A real function as a whole: domain, range, inverse, asymptotes, parity and graph."""

from quod.tools.algebra.forms import Form


def _of_a_function(target: str, *clauses: str) -> Form:
    return Form(target, clauses, "any", "bounds", variable=True)


KINDS = {
    **dict.fromkeys(["domain of", "range of"], _of_a_function("extent:Extent.read", "on")),
    "inverse of": _of_a_function("inverse:Inverse.read"),
    **{
        f"{kind}asymptotes of": _of_a_function("asymptotes:Asymptotes.read")
        for kind in ("", "vertical ", "horizontal ", "oblique ", "slant ")
    },
    "parity of": _of_a_function("parity:Parity.read"),
    **dict.fromkeys(["plot", "graph"], _of_a_function("graph:Graph.read", "from", "to")),
}
