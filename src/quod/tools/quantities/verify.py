"""Checks each line without SymPy and without Quod's own table of units.

Pint's definitions give every quantity's SI value and dimensions; the notation's numeric evaluator
does the arithmetic.
"""

import shutil
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from mpmath import mp

from quod.core.result import Check
from quod.core.settings import home
from quod.core.tool import Solution
from quod.notation import NotEvaluableError, UndefinedError, parse
from quod.notation.numeric import evaluate
from quod.notation.tree import COMPARISONS, Node, joined, node, number, rewrite, walk
from quod.tools.quantities.constants import CONSTANTS
from quod.tools.quantities.expression import holds_units, quantity, written
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.units import unit_text

if TYPE_CHECKING:
    from quod.tools.quantities.calculation import Claim
    from quod.tools.quantities.operations import InNumbers
    from quod.tools.quantities.working import Worked

_DIGITS = 60
_TOLERANCE = Fraction(1, 10**25)
_MEASURED_TOLERANCE = Fraction(1, 10**9)  # Pint derives some constants that CODATA rounds
_NEARLY_NOTHING = Fraction(1, 10**40)
_Dimensions = dict[str, Fraction]


class _MismatchError(Exception):
    """Dimensions that must be the same are not."""


def check_sheet(solution: Solution) -> list[Check]:
    done: list[Worked] = solution.value
    final = done[-1].solution
    if (solution.answer, solution.unit) != (final.answer, final.unit):
        return [Check("worksheet", "failed", "The answer is not the value of the last line.")]
    per_line = [(w, _check_line(w)) for w in done if "(" not in w.line.row.name]
    if len(per_line) == 1:
        return per_line[0][1]
    checks = [
        Check(check.method, check.status, f"{worked.line.row.label}: {check.detail}")
        for worked, own in per_line
        for check in own
        if check.status != "passed" or not worked.claim or worked.numbers
    ]
    methods = dict.fromkeys(
        c.method for w, own in per_line if w.claim and not w.numbers for c in own
    )
    if "dimensional analysis" in methods and not any(c.status == "failed" for c in checks):
        unit = f", and the answer is in {final.unit}" if final.unit else ""
        checks.append(Check("units", "passed", f"The dimensions of every line agree{unit}."))
    if all(any(c.complete and c.status == "passed" for c in own) for _, own in per_line):
        detail = "Every line is confirmed"
        detail += f", the calculations by {' and '.join(methods)}." if methods else "."
        checks.append(Check("each line", "passed", detail, complete=True))
    return checks


def _check_line(worked: "Worked") -> list[Check]:
    if worked.claim is None:
        return worked.checks
    checks = check_claim(worked.claim)
    if worked.numbers is None:
        return checks
    parts = [worked.checks, [_check_numbers(worked.numbers, worked.claim.measured)], checks]
    whole = all(any(c.complete and c.status == "passed" for c in part) for part in parts)
    return [replace(c, complete=whole and c.complete) for part in parts for c in part]


def _check_numbers(numbers: "InNumbers", measured: bool) -> Check:
    method = "conversion to SI units"
    try:
        for comparison in (*numbers.balance, *(node("=", *pair) for pair in numbers.conversions)):
            _dimensions(comparison)
    except _MismatchError:
        return Check(method, "failed", "The dimensions do not agree.")
    for given, in_si in numbers.conversions:
        expected, used = _exact(_value(given)), _exact(_value(in_si))
        if abs(expected - used) > abs(expected) * (_MEASURED_TOLERANCE if measured else _TOLERANCE):
            return Check(method, "failed", f"Pint gives {written(given)} another value.")
    return Check(method, "passed", "Pint gives the same numbers and dimensions.", complete=True)


def check_claim(claim: "Claim") -> list[Check]:
    stated = joined("add", [quantity(parse(shown.text).tree, unit) for shown, unit in claim.parts])
    checks = []
    if holds_units(claim.calculation) or holds_units(stated):
        try:
            if _dimensions(claim.calculation) != _dimensions(stated):
                raise _MismatchError
        except _MismatchError:
            return [Check("dimensional analysis", "failed", "The dimensions do not agree.")]
        checks.append(
            Check(
                "dimensional analysis",
                "passed",
                "Every sum, and the answer, has consistent dimensions.",
            )
        )
    try:
        agrees = _values_agree(claim, stated)
    except UndefinedError as error:
        return [*checks, Check("separate evaluation", "failed", str(error))]
    except NotEvaluableError as error:
        return [*checks, Check("separate evaluation", "inconclusive", str(error))]
    way = "in SI units, from Pint's definitions," if checks else "by another evaluator,"
    detail = f"Recomputed {way} the value is {'the same' if agrees else 'different'}."
    return [*checks, Check("separate evaluation", "passed" if agrees else "failed", detail, agrees)]


def _values_agree(claim: "Claim", stated: Node) -> bool:
    expected = _value(claim.calculation)
    if isinstance(expected, bool):
        return str(expected) == claim.parts[0][0].text
    shown, unit = claim.parts[-1]
    slack = shown.error * si_size(unit_text(unit))
    slack += _exact(abs(expected)) * (_MEASURED_TOLERANCE if claim.measured else _TOLERANCE)
    if _value(stated) == 0:  # Pint's π has 50 digits, so its sin(180°) is not quite zero
        sizes = [_exact(abs(_value(p))) for p in walk(claim.calculation) if p.head == "quantity"]
        slack += min(filter(None, sizes), default=0) * _NEARLY_NOTHING
    gaps = (node("add", claim.calculation, node("neg", value)) for value in (stated, claim.carried))
    return all(_exact(abs(_value(gap))) <= slack for gap in gaps)


def _exact(value: Any) -> Fraction:
    return value if isinstance(value, Fraction) else Fraction(mp.nstr(value, _DIGITS))


def _value(tree: Node) -> Any:
    return evaluate(rewrite(tree, _in_si), digits=_DIGITS)


def _in_si(part: Node) -> Node:
    if part.head == "physical":
        return number(_pint(CONSTANTS[part.text].pint)[0])
    if part.head != "quantity":
        return part
    size, zero, _ = _unit(part.text)
    return node("add", node("mul", part.args[0], number(size)), number(zero))


@cache
def _registry() -> Any:
    import pint

    folder = home() / "cache" / "pint"  # parsing the definitions is a third of a cold start
    try:
        registry: Any = pint.UnitRegistry(non_int_type=Fraction, cache_folder=folder)
    except Exception:  # a damaged cache can raise anything
        shutil.rmtree(folder, ignore_errors=True)
        registry = pint.UnitRegistry(non_int_type=Fraction)
    registry.define("dollar = [currency]")
    return registry


@lru_cache(maxsize=1024)
def _pint(definition: str) -> tuple[Fraction, Fraction, _Dimensions]:
    """The SI size of one of a unit, the SI value of none of it, and its dimensions."""
    registry = _registry()
    if definition in ("degC", "degF"):
        none, one = (registry.Quantity(Fraction(n), definition).to("kelvin") for n in (0, 1))
        return one.magnitude - none.magnitude, none.magnitude, dict(one.dimensionality)
    one = registry.Quantity(registry.parse_expression(definition)).to_base_units()
    return Fraction(one.magnitude), Fraction(0), dict(one.dimensionality)


def _unit(text: str) -> tuple[Fraction, Fraction, _Dimensions]:
    size, zero, dimensions = Fraction(1), Fraction(0), []
    for unit, power in known_unit(text):
        own, zero, kinds = _pint(unit.pint)
        size *= _exact(evaluate(node("pow", number(own), number(power)), digits=_DIGITS))
        dimensions.append((kinds, power))
    return size, zero, _product(dimensions)


def _product(factors: list[tuple[_Dimensions, Fraction]]) -> _Dimensions:
    total: _Dimensions = {}
    for dimensions, power in factors:
        for name, exponent in dimensions.items():
            total[name] = total.get(name, Fraction(0)) + exponent * power
    return {name: exponent for name, exponent in total.items() if exponent}


def _dimensions(tree: Node) -> _Dimensions:
    if tree.head == "quantity":
        return _unit(tree.text)[2]
    if tree.head == "physical":
        return _pint(CONSTANTS[tree.text].pint)[2]
    parts = [_dimensions(argument) for argument in tree.args]
    if not any(parts):
        return {}
    if tree.head == "mul":
        return _product([(part, Fraction(1)) for part in parts])
    if tree.head == "div":
        return _product([(parts[0], Fraction(1)), (parts[1], Fraction(-1))])
    if tree.head == "pow" and not parts[1]:
        return _product([(parts[0], _exact(_value(tree.args[1])))])
    if tree.text in ("sqrt", "cbrt"):
        return _product([(parts[0], Fraction(1, 2 if tree.text == "sqrt" else 3))])
    alike = tree.head in ("add", "neg", *COMPARISONS)
    alike |= tree.text in ("abs", "min", "max", "mean", "median", "hypot")
    if tree.head in COMPARISONS:  # zero is the same in every unit
        parts = [part for part, side in zip(parts, tree.args, strict=True) if side != number(0)]
    if not alike or any(part != parts[0] for part in parts):
        raise _MismatchError
    return {} if tree.head in COMPARISONS else parts[0]


def si_size(unit: str) -> Fraction:
    """By Pint's definitions."""
    return _unit(unit)[0]
