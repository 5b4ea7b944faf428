"""The measures of each figure, as formulas in a few positive parameters."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Model:
    """One way to fix a figure. A measure that it has several of is numbered: `leg`, `leg 2`."""

    figure: str
    key: str
    formulas: dict[str, str]


POLYGONS = {
    "pentagon": 5, "hexagon": 6, "heptagon": 7, "octagon": 8, "nonagon": 9, "decagon": 10,
    "dodecagon": 12,
}  # fmt: skip
ANGLES = frozenset({"angle", "included angle", "interior angle", "exterior angle", "angle sum"})
COUNTS = frozenset({"side count", "diagonal count"})

_HERON = "sqrt((a + b + c)*(b + c - a)*(a + c - b)*(a + b - c))/4"
_TABLE = {
    "circle": "radius r; diameter 2*r; circumference 2*pi*r; perimeter 2*pi*r; area pi*r^2",
    "semicircle": "radius r; diameter 2*r; perimeter (pi + 2)*r; area pi*r^2/2",
    "sector": "radius r; angle t; arc_length pi*r*t/180; area pi*r^2*t/360;"
    " perimeter 2*r + pi*r*t/180",
    "ellipse": "semi-axis a; semi-axis b; area pi*a*b",
    "square": "side s; perimeter 4*s; area s^2; diagonal sqrt(2)*s; circumradius s/sqrt(2)",
    "rectangle": "length l; width w; perimeter 2*(l + w); area l*w; diagonal sqrt(l^2 + w^2);"
    " shorter_side min(l, w); longer_side max(l, w)",
    "rectangle, by sides": "side l; side w; perimeter 2*(l + w); area l*w;"
    " diagonal sqrt(l^2 + w^2)",
    "rectangle, by base": "base l; height w; perimeter 2*(l + w); area l*w;"
    " diagonal sqrt(l^2 + w^2)",
    "triangle": "base b; height h; area b*h/2",
    "triangle, by incircle": "perimeter p; inradius r; area p*r/2",
    "triangle, by sides": f"side a; side b; side c; perimeter a + b + c; area {_HERON};"
    f" inradius 2*({_HERON})/(a + b + c); circumradius a*b*c/(4*({_HERON}))",
    "triangle, by angle": "side a; side b; included_angle t; area a*b*sin(t°)/2;"
    " side sqrt(a^2 + b^2 - 2*a*b*cos(t°))",
    "right triangle": "leg a; leg b; hypotenuse sqrt(a^2 + b^2); area a*b/2;"
    " perimeter a + b + sqrt(a^2 + b^2); inradius (a + b - sqrt(a^2 + b^2))/2;"
    " circumradius sqrt(a^2 + b^2)/2",
    "right triangle, by angle": "hypotenuse c; angle t; opposite_side c*sin(t°);"
    " adjacent_side c*cos(t°); area c^2*sin(t°)*cos(t°)/2; perimeter c*(1 + sin(t°) + cos(t°))",
    "isosceles right triangle": "leg a; hypotenuse sqrt(2)*a; area a^2/2;"
    " perimeter (2 + sqrt(2))*a",
    "isosceles triangle": "base b; height h; leg sqrt(h^2 + b^2/4); area b*h/2;"
    " perimeter b + 2*sqrt(h^2 + b^2/4)",
    "equilateral triangle": "side s; height sqrt(3)*s/2; perimeter 3*s; area sqrt(3)*s^2/4;"
    " inradius sqrt(3)*s/6; circumradius sqrt(3)*s/3",
    "parallelogram": "base b; height h; area b*h",
    "trapezoid": "base a; base b; height h; area (a + b)*h/2",
    "rhombus": "diagonal p; diagonal q; area p*q/2; side sqrt(p^2 + q^2)/2;"
    " perimeter 2*sqrt(p^2 + q^2)",
    "kite": "diagonal p; diagonal q; area p*q/2",
    "polygon": "side_count n; angle_sum 180*(n - 2); diagonal_count n*(n - 3)/2",
    "regular polygon": "side_count n; angle_sum 180*(n - 2); diagonal_count n*(n - 3)/2;"
    " interior_angle 180 - 360/n; exterior_angle 360/n",
    "regular polygon, by side": "side_count n; side s; perimeter n*s; area n*s^2/(4*tan(pi/n));"
    " apothem s/(2*tan(pi/n)); circumradius s/(2*sin(pi/n)); interior_angle 180 - 360/n;"
    " exterior_angle 360/n",
    "cube": "side s; volume s^3; surface_area 6*s^2; diagonal sqrt(3)*s; face_diagonal sqrt(2)*s",
    "box": "length l; width w; height h; volume l*w*h; surface_area 2*(l*w + w*h + l*h);"
    " diagonal sqrt(l^2 + w^2 + h^2)",
    "sphere": "radius r; diameter 2*r; volume 4*pi*r^3/3; surface_area 4*pi*r^2",
    "hemisphere": "radius r; diameter 2*r; volume 2*pi*r^3/3; lateral_area 2*pi*r^2",
    "cylinder": "radius r; diameter 2*r; height h; volume pi*r^2*h; lateral_area 2*pi*r*h;"
    " surface_area 2*pi*r*(r + h)",
    "cone": "radius r; diameter 2*r; height h; volume pi*r^2*h/3; slant_height sqrt(r^2 + h^2);"
    " lateral_area pi*r*sqrt(r^2 + h^2); surface_area pi*r*(r + sqrt(r^2 + h^2))",
    "square pyramid": "side s; height h; volume s^2*h/3; slant_height sqrt(h^2 + s^2/4);"
    " lateral_area 2*s*sqrt(h^2 + s^2/4); surface_area s^2 + 2*s*sqrt(h^2 + s^2/4)",
    "regular tetrahedron": "side s; height sqrt(6)*s/3; volume sqrt(2)*s^3/12;"
    " surface_area sqrt(3)*s^2",
}


def numbered(name: str, taken: "dict[str, str] | list[str]") -> str:
    """The first of `leg`, `leg 2`, `leg 3` that is not taken."""
    count = sum(other.rstrip(" 0123456789") == name for other in taken)
    return f"{name} {count + 1}" if count else name


def _model(key: str, row: str) -> Model:
    formulas: dict[str, str] = {}
    for entry in row.split("; "):
        name, formula = entry.split(" ", 1)
        formulas[numbered(name.replace("_", " "), formulas)] = formula
    return Model(key.split(",")[0], key, formulas)


MODELS = [_model(key, row) for key, row in _TABLE.items()]


def length_power(measure: str) -> int:
    if measure in ANGLES | COUNTS:
        return 0
    return 3 if measure == "volume" else 2 if "area" in measure else 1
