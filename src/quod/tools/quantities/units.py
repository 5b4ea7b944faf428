"""Products of powers of units: their dimensions, sizes and names."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from quod.tools.quantities.catalogue import BASE_SYMBOLS, NO_DIMENSION, Dimension, Unit, unit

Powers = tuple[tuple[Unit, Fraction], ...]

_ONE = Fraction(1)
_KINDS = {
    "length": "m", "mass": "kg", "time": "s", "current": "A", "temperature": "K", "area": "ha",
    "volume": "L", "speed": "kn", "force": "N", "energy": "J", "power": "W", "pressure": "Pa",
    "charge": "C", "voltage": "V", "resistance": "Ω", "capacitance": "F", "frequency": "Hz",
    "amount of substance": "mol", "information": "bit", "money": "dollars",
}  # fmt: skip
_JOINED = {"W*h", "kW*h", "MW*h", "GW*h", "TW*h", "A*h", "mA*h"}
_LATEX = {
    "°": r"{}^{\circ}",
    "Ω": r"\Omega ",
    "µ": r"\mu ",
    "Δ": r"\Delta ",
    " ": r"\ ",
    "Å": r"\mathring{A}",
}


def single(symbol: str) -> Powers:
    return ((unit(symbol), _ONE),)


def combined(factors: Iterable[tuple[Unit, Fraction]]) -> Powers:
    totals: dict[Unit, Fraction] = {}
    for factor, power in factors:
        totals[factor] = totals.get(factor, Fraction(0)) + power
    return tuple((factor, power) for factor, power in totals.items() if power)


def raised(powers: Powers, exponent: Fraction | int) -> Powers:
    return combined((factor, power * exponent) for factor, power in powers)


def dimension_of(powers: Powers) -> Dimension:
    total = NO_DIMENSION
    for factor, power in powers:
        total = tuple(
            a + b * power if b else a for a, b in zip(total, factor.dimension, strict=True)
        )
    return total


def base_units(dimension: Dimension) -> Powers:
    return combined(zip(map(unit, BASE_SYMBOLS), dimension, strict=True))


def lone(powers: Powers) -> Unit | None:
    return powers[0][0] if len(powers) == 1 and powers[0][1] == 1 else None


def is_reading(powers: Powers) -> bool:
    """Whether this is a point on a scale whose zero is arbitrary: °C or °F."""
    only = lone(powers)
    return bool(only and only.zero)


def is_difference(powers: Powers) -> bool:
    return any(factor.symbol.startswith("Δ") for factor, _ in powers)


def as_difference(powers: Powers) -> Powers:
    return tuple((unit(f"Δ{u.symbol}") if u.zero else u, power) for u, power in powers)


def unit_text(powers: Powers, in_full: Callable[[Unit], bool] = lambda _: False) -> str:
    """`km/h`, `J/(kg*K)`, `s^-1`: text that reads back as the same units."""

    def word(factor: Unit) -> str:
        if not in_full(factor) and factor.symbol != factor.plural:
            return factor.symbol
        return factor.plural if factor == powers[0][0] and powers[0][1] > 0 else factor.singular

    def product(factors: Powers) -> str:
        return "*".join(
            word(u) + ("" if p == 1 else f"^{p}" if p.denominator == 1 else f"^({p})")
            for u, p in factors
        )

    above = tuple((u, p) for u, p in powers if p > 0)
    below = tuple((u, -p) for u, p in powers if p < 0)
    if not above or not below:
        text = product(powers)
        return text.replace("*", "") if text in _JOINED else text
    return f"{product(above)}/" + (product(below) if len(below) == 1 else f"({product(below)})")


def unit_latex(powers: Powers) -> str:
    def product(factors: Powers) -> str:
        return r"{\cdot}".join(
            "".join(_LATEX.get(c, c) for c in u.symbol) + ("" if p == 1 else f"^{{{p}}}")
            for u, p in factors
        )

    above = tuple((u, p) for u, p in powers if p > 0)
    below = tuple((u, -p) for u, p in powers if p < 0)
    slashed = above and len(below) == 1
    return rf"\mathrm{{{f'{product(above)}/{product(below)}' if slashed else product(powers)}}}"


def described(powers: Powers) -> str:
    """`metres (length)`, for an error message."""
    if not powers:
        return "a plain number"
    only, dimension = lone(powers), dimension_of(powers)
    name = only.plural if only else unit_text(powers)
    kinds = [kind for kind, symbol in _KINDS.items() if unit(symbol).dimension == dimension]
    return f"{name} ({kinds[0]})" if kinds else name
