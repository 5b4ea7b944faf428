"""A real function as a whole: domain, range, trend, inverse, asymptotes, parity and graph."""

from quod.tools.algebra.forms import Form


def _of_a_function(target: str, *clauses: str) -> Form:
    return Form(target, clauses, "any", "bounds", variable=True)


# Which derivative decides, and the sign that it must have.
TRENDS = {
    "increasing": (1, 1),
    "decreasing": (1, -1),
    "concave up": (2, 1),
    "concave down": (2, -1),
}
# Requests that are two others at once: the label and the verb of each.
PAIRS = {
    **{
        f"{first} and {second} of": {name: f"{name} of" for name in (first, second)}
        for first, second in (("domain", "range"), ("maximum", "minimum"), ("center", "radius"))
    },
    "vertical and horizontal asymptotes of": {
        way: f"{way} asymptotes of" for way in ("vertical", "horizontal")
    },
    "monotonicity of": {way: f"{way} intervals of" for way in ("increasing", "decreasing")},
    "concavity of": {way: f"{way} intervals of" for way in ("concave up", "concave down")},
}

KINDS = {
    **dict.fromkeys(PAIRS, "paired:read"),
    "intercepts of": "paired:read_intercepts",
    **{f"{way} intervals of": _of_a_function("trend:read", "on") for way in TRENDS},
    **dict.fromkeys(["domain of", "range of"], _of_a_function("extent:Extent.read", "on")),
    "inverse of": _of_a_function("inverse:Inverse.read"),
    **{
        f"{kind}asymptotes of": _of_a_function("asymptotes:Asymptotes.read")
        for kind in ("", "vertical ", "horizontal ", "oblique ", "slant ")
    },
    "parity of": _of_a_function("parity:Parity.read"),
    **dict.fromkeys(["plot", "graph"], _of_a_function("graph:Graph.read", "from", "to")),
}
