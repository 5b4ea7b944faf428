"""Questions about one polynomial, or the division of two."""

from quod.tools.algebra.forms import Form

_PROPERTY = Form("properties:read", body="any", conditions="bounds", variable=True)
_DIVISION = Form("division:Division.read", ("by",), variable=True)

KINDS = {
    **dict.fromkeys(["degree of", "leading coefficient of", "constant term of"], _PROPERTY),
    **dict.fromkeys(["sum of coefficients of", "discriminant of", "vertex of"], _PROPERTY),
    **dict.fromkeys(["roots of", "sum of roots of", "product of roots of"], _PROPERTY),
    "axis of symmetry of": _PROPERTY,
    "polynomial gcd of": Form("common_factor:CommonFactor.read", body="list"),
    "coefficient of": Form("properties:read_coefficient", ("in",)),
    **dict.fromkeys(["quotient of", "remainder of", "divide"], _DIVISION),
}
