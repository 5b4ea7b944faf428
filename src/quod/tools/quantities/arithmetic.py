"""Exact arithmetic on quantities. Each keeps the units it was written in, as far as it can."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy

from quod.core.errors import InputError, LimitError
from quod.notation.symbolic import to_sympy
from quod.notation.tree import COMPARISONS, Node, symbol
from quod.tools.errors import BeyondRulesError
from quod.tools.quantities.catalogue import NO_DIMENSION, Unit, unit
from quod.tools.quantities.constants import CONSTANTS
from quod.tools.quantities.expression import holds_units
from quod.tools.quantities.phrases import MAX_UNIT_POWER, known_unit
from quod.tools.quantities.temperatures import TEMPERATURE, comes_from_a_rate
from quod.tools.quantities.units import (
    Powers,
    as_difference,
    base_units,
    combined,
    described,
    dimension_of,
    is_difference,
    is_reading,
    lone,
    raised,
    single,
    unit_text,
)

_NAMED = ("N", "J", "W", "Pa", "C", "V", "Ω", "F", "T", "Wb", "H", "S")
_KEEP_UNITS = frozenset({"abs", "min", "max", "mean", "median", "hypot"})
_ROOTS = {"sqrt": Fraction(1, 2), "cbrt": Fraction(1, 3)}
_COLDEST_LIKELY = 100  # kelvins; less than this, taken from a reading in °C, is a change
# People ask for these conversions with one more fact in mind.
_BRIDGES = {
    "kg/L": "the density",
    "V": "the voltage",
    "g/mol": "the molar mass",
    "L/mol": "the concentration, or a gas's temperature and pressure",
    "J/kg": "the energy in each unit of mass",
    "lm/W": "the luminous efficacy",
}
_TURNS = "One revolution is 2π radians."


@dataclass(frozen=True)
class Quantity:
    magnitude: Any
    powers: Powers = ()
    is_change: bool = False  # a difference of temperatures, even if it is in kelvins


def size_of(powers: Powers) -> Any:
    """One of these units, in SI units."""
    return sympy.Mul(
        *((sympy.Rational(u.scale) * sympy.pi**u.pi_power) ** sympy.Rational(p) for u, p in powers)
    )


@dataclass
class Calculator:
    """Evaluates a tree, and keeps what a reader should be told about the units that it met."""

    notes: list[str] = field(default_factory=list)
    conversions: list[tuple[Powers, Powers]] = field(default_factory=list)

    def evaluate(self, tree: Node) -> Quantity:
        if not holds_units(tree):
            return Quantity(to_sympy(tree))
        if tree.head == "quantity":
            powers = known_unit(tree.text)
            return Quantity(to_sympy(tree.args[0]), powers, is_difference(powers))
        if tree.head == "physical":
            constant = CONSTANTS[tree.text]
            return Quantity(sympy.Rational(Fraction(constant.value)), known_unit(constant.unit))
        if tree.head == "add":
            return reduce(self._add, tree.args[1:], self.evaluate(tree.args[0]))
        parts = [self.evaluate(argument) for argument in tree.args]
        if tree.head in COMPARISONS or (tree.head == "call" and tree.text in _KEEP_UNITS):
            return self._alike(tree, parts)
        for part in parts:
            _refuse_reading(part)
        if tree.head == "neg":
            return replace(parts[0], magnitude=-parts[0].magnitude)
        if tree.head in ("mul", "div"):
            factors = parts if tree.head == "mul" else [parts[0], _power(parts[1], -1)]
            product = self.tidied(reduce(self._multiply, factors))
            if dimension_of(product.powers) == TEMPERATURE and comes_from_a_rate(tree):
                return replace(product, is_change=True)
            return product
        if tree.head == "pow":
            return self._raised(parts[0], self._plain(parts[1], "An exponent"))
        if tree.head == "call" and tree.text in _ROOTS:
            return self._raised(parts[0], sympy.Rational(_ROOTS[tree.text]))
        what = f"The argument of {tree.text or tree.head}"
        if tree.text in ("round", "floor", "ceil", "ceiling", "trunc") and parts[0].powers:
            raise InputError(
                f"Rounding {described(parts[0].powers)} depends on the unit. End the line with "
                "`to the nearest integer` or `to 2 decimal places` instead."
            )
        return Quantity(_applied(tree, [self._plain(part, what) for part in parts]))

    def convert(self, value: Quantity, target: Powers) -> Quantity:
        if value.powers == target:
            return value
        if dimension_of(value.powers) != dimension_of(target):
            raise _inconvertible(value.powers, target)
        if value.is_change:
            target = as_difference(target)
        elif is_difference(target) and is_reading(value.powers):
            raise InputError("A temperature reading is not a difference; write Δ°C or Δ°F for one.")
        self._note(value.powers, target)
        magnitude = (
            (value.magnitude + _zero(value.powers)) * size_of(value.powers) / size_of(target)
        )
        if (is_reading(value.powers) or is_reading(target)) and magnitude.is_negative:
            raise InputError(
                "This temperature is below absolute zero. Write Δ°C or Δ°F for a change."
            )
        return Quantity(magnitude - _zero(target), target, value.is_change or is_difference(target))

    def _note(self, source: Powers, target: Powers) -> None:
        if source and target and (source, target) not in self.conversions:
            self.conversions.append((source, target))
        changed = [u for u, _ in combined(source + raised(target, -1))]
        notes = [_TURNS if u.symbol == "rev" else u.note for u in changed]
        # A gallon is four quarts in any country, but a gigabyte is not always 1,000 megabytes.
        in_bytes = any(u.note == unit("B").note for u in changed)
        if len(set(notes)) > 1 or len(notes) == 1 or in_bytes:
            self.notes += filter(None, notes)

    def _add(self, total: Quantity, term: Node) -> Quantity:
        subtract = term.head == "neg"
        other = self.evaluate(term.args[0] if subtract else term)
        if dimension_of(total.powers) != dimension_of(other.powers) or _angle_clash(total, other):
            first, second = described(total.powers), described(other.powers)
            action = f"subtract {second} from {first}" if subtract else f"add {first} and {second}"
            raise InputError(f"Cannot {action}.")
        if is_reading(other.powers):
            if subtract and not total.is_change:
                gap = self.convert(total, other.powers).magnitude - other.magnitude
                return Quantity(gap, as_difference(other.powers), is_change=True)
            if subtract or is_reading(total.powers):
                _refuse_reading(other)
            if not total.is_change:
                raise _which_is_the_change(total, other)
            total, other = other, total
        if is_reading(total.powers) and not other.is_change:
            if subtract and abs(other.magnitude * size_of(other.powers)) >= _COLDEST_LIKELY:
                raise _which_is_the_change(total, other)
            self.notes.append(
                f"The amount in {described(other.powers).split(' (')[0]} is a change in "
                "temperature."
            )
        step = self.convert(other, as_difference(total.powers)).magnitude
        magnitude = total.magnitude - step if subtract else total.magnitude + step
        if total.is_change and not other.is_change:
            return self.convert(Quantity(magnitude, total.powers), other.powers)
        between_two = subtract and dimension_of(total.powers) == TEMPERATURE
        between_two &= not is_reading(total.powers) and not other.is_change
        is_change = total.is_change or between_two
        return Quantity(magnitude, total.powers, is_change)

    def _alike(self, tree: Node, parts: list[Quantity]) -> Quantity:
        """A comparison, or a function such as max whose arguments share one unit."""
        first = parts[0]
        for part in parts[1:]:
            if dimension_of(part.powers) != dimension_of(first.powers):
                raise InputError(
                    f"Cannot compare {described(first.powers)} with {described(part.powers)}."
                )
        if tree.text in ("abs", "hypot"):
            _refuse_reading(first)
        result = _applied(tree, [self.convert(part, first.powers).magnitude for part in parts])
        return Quantity(result) if tree.head in COMPARISONS else replace(first, magnitude=result)

    def _multiply(self, left: Quantity, right: Quantity) -> Quantity:
        """A unit of the right factor gives way to one of the left that measures the same thing."""
        magnitude, factors = left.magnitude * right.magnitude, list(left.powers)
        for own, power in right.powers:
            same = [u for u, _ in left.powers if u.dimension == own.dimension]
            kept: Unit = own if own in same or not same else same[0]
            if kept != own:
                before, after = ((own, Fraction(1)),), ((kept, Fraction(1)),)
                self._note(before, after)
                magnitude *= (size_of(before) / size_of(after)) ** sympy.Rational(power)
            factors.append((kept, power))
        return Quantity(magnitude, combined(factors), left.is_change or right.is_change)

    def tidied(self, value: Quantity) -> Quantity:
        """kg·m/s² becomes N, and units that partly cancel become SI ones."""
        sized = tuple((u, p) for u, p in value.powers if u.dimension != NO_DIMENSION)
        dimension = dimension_of(value.powers)
        if dimension != TEMPERATURE:
            value = replace(value, is_change=False)
        if len(sized) < 2:
            return value
        if dimension == NO_DIMENSION:
            return self.convert(value, combined(value.powers + raised(sized, -1)))
        named = [name for name in _NAMED if unit(name).dimension == dimension]
        if named and all(u.metric or u.symbol.startswith("Δ") for u, _ in sized):
            return self.convert(value, single(named[0]))
        if len(base_units(dimension)) < len(sized) and all(u.metric for u, _ in sized):
            return self.convert(value, base_units(dimension))
        if lone(base_units(dimension)):
            return self.convert(value, base_units(dimension))
        return value

    def _raised(self, base: Quantity, exponent: Any) -> Quantity:
        if dimension_of(base.powers) == NO_DIMENSION and not exponent.is_Integer:
            base = self.convert(base, ())
        if not base.powers:
            return _power(base, exponent)
        if not exponent.is_Rational:
            raise InputError(f"A power of {described(base.powers)} must be a rational number.")
        if any(
            (power * exponent).q != 1 for power in map(sympy.Rational, dict(base.powers).values())
        ):
            tidy = base_units(dimension_of(base.powers))  # the root of J/kg is m/s
            if all((sympy.Rational(power) * exponent).q == 1 for _, power in tidy):
                base = self.convert(base, tidy)
        return _power(base, exponent)

    def _plain(self, value: Quantity, what: str) -> Any:
        if dimension_of(value.powers) != NO_DIMENSION:
            raise InputError(f"{what} must be a plain number, not {described(value.powers)}.")
        return self.convert(value, ()).magnitude


def _applied(tree: Node, values: Sequence[Any]) -> Any:
    """The node's own operation on these values, under the notation's limits on size."""
    names = [f"v_{index}" for index in range(len(values))]
    operation = Node(tree.head, tuple(map(symbol, names)), tree.text)
    return to_sympy(operation, dict(zip(names, values, strict=True)))


def _power(base: Quantity, exponent: Any) -> Quantity:
    exponent = sympy.Integer(exponent) if isinstance(exponent, int) else exponent
    if base.magnitude == 0 and exponent.is_negative:
        raise InputError("Division by zero is undefined.")
    powers = raised(base.powers, Fraction(exponent.p, exponent.q)) if base.powers else ()
    if any(abs(power) > MAX_UNIT_POWER or power.denominator > 99 for _, power in powers):
        raise LimitError(f"The power of a unit is limited to {MAX_UNIT_POWER}.")
    return Quantity(_applied(Node("pow"), [base.magnitude, exponent]), powers, base.is_change)


def _zero(powers: Powers) -> Any:
    return sympy.Rational(powers[0][0].zero if is_reading(powers) else 0)


def _angle_clash(first: Quantity, second: Quantity) -> bool:
    """`30° + 5` could mean five degrees or five radians."""
    texts = {unit_text(first.powers), unit_text(second.powers)}
    return (
        "" in texts
        and not texts <= {"", "rad"}
        and not (first.magnitude + second.magnitude).has(sympy.pi)
    )


def _inconvertible(source: Powers, target: Powers) -> InputError:
    message = f"Cannot convert {described(source)} to {described(target)}"
    ratios = {dimension_of(raised(source + raised(target, -1), sign)) for sign in (1, -1)}
    for units, fact in _BRIDGES.items():
        if dimension_of(known_unit(units)) in ratios:
            return BeyondRulesError(f"{message}. It depends on {fact}.")
    return InputError(f"{message}.")


def _which_is_the_change(first: Quantity, second: Quantity) -> InputError:
    return InputError(
        f"Mixing {unit_text(first.powers)} and {unit_text(second.powers)} is ambiguous here. "
        "Write Δ°C or Δ°F for a change, or put both temperatures on one scale."
    )


def _refuse_reading(value: Quantity) -> None:
    if is_reading(value.powers):
        symbol = unit_text(value.powers)
        raise InputError(
            f"A temperature in {symbol} is ambiguous here. Write Δ{symbol} for a change in "
            "temperature, or convert a reading to K first."
        )
