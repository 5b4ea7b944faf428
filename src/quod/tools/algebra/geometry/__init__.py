"""Coordinate geometry, and the measures of plane and solid figures."""

_IN_COORDINATES = (
    "distance between", "midpoint of", "slope of", "equation of", "intersection of", "center of",
    "centroid of", "reflection of", "x-intercept of", "y-intercept of", "x-intercept point of",
    "y-intercept point of", "x-coordinate of", "y-coordinate of", "sum of the coordinates of",
    "product of the coordinates of", "sum of the intercepts of", "foci of", "eccentricity of",
    "slope-intercept form of",
)  # fmt: skip
_MEASURES = (
    "diameter", "side", "other leg", "leg", "hypotenuse", "diagonal", "other diagonal", "length",
    "width", "height", "base", "other base", "slant height", "volume", "surface area",
    "lateral area", "arc length", "angle", "inradius", "circumradius", "apothem", "face diagonal",
    "shorter side", "longer side", "interior angle", "exterior angle", "angle sum", "side count",
    "diagonal count", "opposite side", "adjacent side", "other side",
)  # fmt: skip

KINDS: dict[str, tuple[str, ...]] = {
    "solve triangle": ("triangles:read",),
    **dict.fromkeys(_IN_COORDINATES, ("constructions:read",)),
    **{f"{name} of": ("figures:read",) for name in _MEASURES},
    **{
        f"{name} of": ("figures:read", "constructions:read")
        for name in ("area", "perimeter", "radius", "circumference")
    },
}
