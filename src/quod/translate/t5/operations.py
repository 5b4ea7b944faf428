"""The operations of a plan, under MathQA's names.

Each has the worksheet formula that the tools compute, and a quick estimate in floating point that
serves only to sift training programs and candidate plans.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from math import pi, sqrt

_MAX_FACTORIAL = 170


@dataclass(frozen=True)
class Operation:
    formula: str  # {0}, {1} and {2} are the arguments
    estimate: Callable[..., float]

    @property
    def arity(self) -> int:
        return self.estimate.__code__.co_argcount


def _whole(value: float, most: float = 2**53) -> int:
    if abs(value - round(value)) > 1e-9 or not 0 <= value <= most:
        raise ValueError(f"{value} is not a whole number in range")
    return round(value)


def _count(value: float) -> int:
    return _whole(value, _MAX_FACTORIAL)


def _heron(a: float, b: float, c: float) -> float:
    return sqrt((a + b + c) * (b + c - a) * (a + c - b) * (a + b - c)) / 4


_Op = Operation
OPERATIONS = {
    "add": _Op("{0} + {1}", lambda a, b: a + b),
    "subtract": _Op("{0} - {1}", lambda a, b: a - b),
    "multiply": _Op("{0} * {1}", lambda a, b: a * b),
    "divide": _Op("{0} / {1}", lambda a, b: a / b),
    "power": _Op("{0}^{1}", lambda a, b: math.pow(a, b)),
    "negate": _Op("-{0}", lambda a: -a),
    "inverse": _Op("1 / {0}", lambda a: 1 / a),
    "sqrt": _Op("sqrt({0})", lambda a: sqrt(a)),
    "log": _Op("ln({0})", lambda a: math.log(a)),
    "factorial": _Op("factorial({0})", lambda a: math.factorial(_count(a))),
    "gcd": _Op("gcd({0}, {1})", lambda a, b: math.gcd(_whole(a), _whole(b))),
    "lcm": _Op("lcm({0}, {1})", lambda a, b: math.lcm(_whole(a), _whole(b))),
    "max": _Op("max({0}, {1})", lambda a, b: max(a, b)),
    "min": _Op("min({0}, {1})", lambda a, b: min(a, b)),
    "reminder": _Op("{0} - {1} * floor({0} / {1})", lambda a, b: a % b),
    "round": _Op("floor({0} + 1/2)", lambda a: math.floor(a + 0.5)),
    "floor": _Op("floor({0})", lambda a: math.floor(a + 1e-12)),
    "sine": _Op("sin({0})", lambda a: math.sin(a)),
    "cosine": _Op("cos({0})", lambda a: math.cos(a)),
    "tangent": _Op("tan({0})", lambda a: math.tan(a)),
    "radians_to_degree": _Op("{0} * 180 / pi", lambda a: math.degrees(a)),
    "degree_to_radians": _Op("{0} * pi / 180", lambda a: math.radians(a)),
    "sum_consecutive_number": _Op("{0} * ({0} + 1) / 2", lambda n: n * (n + 1) / 2),
    "count_interval": _Op("abs({0} - {1}) + 1", lambda a, b: abs(a - b) + 1),
    "combination": _Op("binomial({0}, {1})", lambda n, k: math.comb(_whole(n), _count(k))),
    "permutation": _Op(
        "binomial({0}, {1}) * factorial({1})", lambda n, k: math.perm(_whole(n), _count(k))
    ),
    "union_prob": _Op("{0} + {1} - {2}", lambda a, b, both: a + b - both),
    "negate_prob": _Op("1 - {0}", lambda a: 1 - a),
    "circle_area": _Op("pi * {0}^2", lambda r: pi * r**2),
    "circumface": _Op("2 * pi * {0}", lambda r: 2 * pi * r),
    "circle_arc": _Op("{0} / 180 * pi * {1}", lambda angle, r: math.radians(angle) * r),
    "semi_circle_perimiter": _Op("(pi + 2) * {0}", lambda r: (pi + 2) * r),
    "circle_sector_area": _Op("{1} / 360 * pi * {0}^2", lambda r, angle: angle / 360 * pi * r**2),
    "rectangle_perimeter": _Op("2 * ({0} + {1})", lambda a, b: 2 * (a + b)),
    "rectangle_area": _Op("{0} * {1}", lambda a, b: a * b),
    "square_perimeter": _Op("4 * {0}", lambda a: 4 * a),
    "square_area": _Op("{0}^2", lambda a: a**2),
    "trapezium_area": _Op("{0} * ({1} + {2}) / 2", lambda h, a, b: h * (a + b) / 2),
    "rhombus_perimeter": _Op("4 * {0}", lambda a: 4 * a),
    "rhombus_area": _Op("{0} * {1} / 2", lambda p, q: p * q / 2),
    "quadrilateral_area": _Op("{0} * ({1} + {2}) / 2", lambda d, a, b: d * (a + b) / 2),
    "triangle_perimeter": _Op("{0} + {1} + {2}", lambda a, b, c: a + b + c),
    "triangle_area": _Op("{0} * {1} / 2", lambda b, h: b * h / 2),
    "triangle_area_three_edges": _Op(
        "sqrt(4 * {0}^2 * {1}^2 - ({0}^2 + {1}^2 - {2}^2)^2) / 4", _heron
    ),
    "diagonal": _Op("sqrt({0}^2 + {1}^2)", lambda a, b: math.hypot(a, b)),
    "side_by_diagonal": _Op("sqrt({0}^2 - {1}^2)", lambda d, a: sqrt(d**2 - a**2)),
    "square_edge_by_perimeter": _Op("{0} / 4", lambda p: p / 4),
    "square_edge_by_area": _Op("sqrt({0})", lambda a: sqrt(a)),
    "cube_edge_by_volume": _Op("{0}^(1/3)", lambda v: math.pow(v, 1 / 3)),
    "volume_cone": _Op("pi * {0}^2 * {1} / 3", lambda r, h: pi * r**2 * h / 3),
    "volume_rectangular_prism": _Op("{0} * {1} * {2}", lambda a, b, c: a * b * c),
    "volume_cube": _Op("{0}^3", lambda a: a**3),
    "volume_sphere": _Op("4 * pi * {0}^3 / 3", lambda r: 4 * pi * r**3 / 3),
    "volume_cylinder": _Op("pi * {0}^2 * {1}", lambda r, h: pi * r**2 * h),
    "surface_cone": _Op("pi * {0} * ({0} + {1})", lambda r, slant: pi * r * (r + slant)),
    "surface_cylinder": _Op("2 * pi * {0} * ({0} + {1})", lambda r, h: 2 * pi * r * (r + h)),
    "surface_cube": _Op("6 * {0}^2", lambda a: 6 * a**2),
    "surface_rectangular_prism": _Op(
        "2 * ({0} * {1} + {1} * {2} + {0} * {2})", lambda a, b, c: 2 * (a * b + b * c + a * c)
    ),
    "surface_sphere": _Op("4 * pi * {0}^2", lambda r: 4 * pi * r**2),
    "percent": _Op("{0} / 100 * {1}", lambda p, a: p / 100 * a),
    "from_percent": _Op("{0} / 100", lambda p: p / 100),
    "to_percent": _Op("{0} * 100", lambda a: a * 100),
    "gain_percent": _Op("100 + {0}", lambda p: 100 + p),
    "loss_percent": _Op("100 - {0}", lambda p: 100 - p),
    "negate_percent": _Op("100 - {0}", lambda p: 100 - p),
    "price_after_gain": _Op("(1 + {0} / 100) * {1}", lambda p, a: (1 + p / 100) * a),
    "price_after_loss": _Op("(1 - {0} / 100) * {1}", lambda p, a: (1 - p / 100) * a),
    "original_price_before_gain": _Op("{1} / (1 + {0} / 100)", lambda p, a: a / (1 + p / 100)),
    "original_price_before_loss": _Op("{1} / (1 - {0} / 100)", lambda p, a: a / (1 - p / 100)),
    "speed": _Op("{0} / {1}", lambda distance, time: distance / time),
    "combined_work": _Op("1 / (1 / {0} + 1 / {1})", lambda a, b: 1 / (1 / a + 1 / b)),
    "find_work": _Op("1 / abs(1 / {0} - 1 / {1})", lambda a, b: 1 / abs(1 / a - 1 / b)),
    "speed_ratio_steel_to_stream": _Op("({0} + {1}) / ({0} - {1})", lambda a, b: (a + b) / (a - b)),
    "speed_in_still_water": _Op("({0} + {1}) / 2", lambda down, up: (down + up) / 2),
    "stream_speed": _Op("({0} - {1}) / 2", lambda down, up: (down - up) / 2),
}
ALIASES = {
    "choose": "combination",
    "p_after_gain": "price_after_gain",
    "p_after_loss": "price_after_loss",
}

_WHOLE = [*range(13), 14, 16, 24, 26, 30, 31, 52, 60, 100, 180, 360, 365, 1000, 3600]
_DECIMAL = ["0.25", "0.3937", "0.4535", "0.5", "0.6", "1.6", "2.2046", "2.54", "3.6"]
# Numbers that a plan may use although the problem does not state them, as a worksheet writes them.
CONSTANTS = {text: float(text) for text in [*map(str, _WHOLE), *_DECIMAL]} | {
    "(1/3)": 1 / 3,
    "(5/18)": 5 / 18,
    "pi": pi,
    "(pi/180)": pi / 180,
}
