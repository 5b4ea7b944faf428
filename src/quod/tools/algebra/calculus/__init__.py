"""Limits, derivatives, integrals, sums and series."""

from quod.tools.algebra.forms import Form

_DERIVATIVE = Form("derivatives:read", ("at", "order"), "any", "bounds", variable=True)
_INTEGRAL = Form("integrals:read", ("from", "to"), conditions="bounds", variable=True)
_SIDES = ("from the left", "from the right", "from below", "from above")
_LIMIT = Form("limits:read", ("as", "at", *_SIDES), conditions="bounds", variable=True)
_SUM = Form("sums:read", ("from", "to"), conditions="bounds", variable=True, counts=True)
_SERIES = Form("series:Series.read", ("at", "order"), conditions="bounds", variable=True)
_FEATURES = Form("features:Features.read", ("on",), "any", "bounds", variable=True)

KINDS = {
    **dict.fromkeys(["differentiate", "derivative of", "tangent to", "normal to"], _DERIVATIVE),
    **dict.fromkeys(["second derivative of", "third derivative of"], _DERIVATIVE),
    "gradient of": Form("derivatives:gradient", ("for", "at")),
    **dict.fromkeys(["integrate", "integral of", "antiderivative of"], _INTEGRAL),
    "area enclosed by": Form("enclosed:Enclosed.read", body="list"),
    **dict.fromkeys(["limit of", "limit"], _LIMIT),
    **dict.fromkeys(["sum", "sum of", "product", "product of"], _SUM),
    **dict.fromkeys(
        ["convergence of", "radius of convergence of", "interval of convergence of"],
        Form("convergence:Convergence.read"),
    ),
    **dict.fromkeys(["series of", "taylor series of", "maclaurin series of"], _SERIES),
    **dict.fromkeys(["critical points of", "inflection points of", "extrema of"], _FEATURES),
    **dict.fromkeys(["local maxima of", "local minima of", "stationary points of"], _FEATURES),
}
