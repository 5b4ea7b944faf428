"""Calculates one line of arithmetic, and states what its check must confirm."""

from dataclasses import dataclass, replace
from itertools import islice, pairwise

import sympy

from quod.core.errors import InputError, LimitError
from quod.core.result import Step
from quod.core.tool import Solution
from quod.notation import parse, to_latex
from quod.notation.symbolic import from_sympy
from quod.notation.tree import (
    COMPARISONS,
    Node,
    constant,
    substitute,
    walk,
)
from quod.tools.algebra.rounding import Style
from quod.tools.quantities import ambiguity, rotations, temperatures
from quod.tools.quantities.arithmetic import Calculator, Quantity, size_of
from quod.tools.quantities.constants import CONSTANTS
from quod.tools.quantities.display import SIGNIFICANT_FIGURES, Shown, show
from quod.tools.quantities.explanation import explained, facts
from quod.tools.quantities.expression import holds_units, quantity, typeset, written
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.sheet import Line
from quod.tools.quantities.units import (
    Powers,
    dimension_of,
    is_difference,
    is_reading,
    single,
    unit_text,
)

MAX_SYMBOLS = 1500

_WARM_KELVINS = 200  # more than this, under a name such as T2, is no change in temperature
_ROUNDED = f"The answer is rounded to {SIGNIFICANT_FIGURES} significant figures."


@dataclass
class Claim:
    """That a calculation, with its names replaced by their values, comes to these parts' sum."""

    calculation: Node
    parts: list[tuple[Shown, Powers]]
    carried: Node  # the value that later lines use
    measured: bool


def calculate(line: Line, values: dict[str, Node], measured: bool) -> tuple[Solution, Step, Claim]:
    """`measured` says that one of the values comes from a measured constant."""
    assert line.expression
    calculator, targets = Calculator(), line.expression.targets
    ambiguity.mind_angles(line.expression.tree, values, calculator.notes)
    tree = ambiguity.with_shares(line.expression.tree, values, calculator.notes)
    tree = temperatures.with_means(substitute(tree, values))
    if next(islice(walk(tree), MAX_SYMBOLS, None), None):
        raise LimitError(
            f"With its names' exact values, a line is limited to {MAX_SYMBOLS:,} symbols."
        )
    calculation, result = _evaluated(tree, line, targets, calculator)
    if tree.head in COMPARISONS:
        verdict = str(bool(result.magnitude))
        step = Step(f"{written(tree)} is {verdict.lower()}", None, facts(calculator, tree))
        claim = Claim(calculation, [(Shown(verdict), ())], constant(verdict.lower()), measured)
        return Solution(verdict, assumptions=calculator.notes), step, claim
    if not result.magnitude.is_number or not result.magnitude.is_finite:
        raise InputError("The value is undefined, as a division by zero is.")
    measured |= any(map(is_measured, walk(tree)))
    measured |= any(unit.measured for target in targets for unit, _ in target)
    *whole, rest = _in_targets(result, targets, calculator, line.style)
    shown = show(
        rest.magnitude,
        prefer_decimal=any(part.head == "percent" or "." in part.text for part in walk(tree)),
        brief=holds_units(tree),
        measured=measured,
        style=line.style,
    )
    parts = [*((Shown(str(part.magnitude)), part.powers) for part in whole), (shown, rest.powers)]
    solution = _solution(parts)
    solution.assumptions = calculator.notes + [_ROUNDED] * bool(shown.error and not line.style)
    # Later lines get the exact value, unless this one asks for rounding.
    kept = result if whole else rest
    as_shown = not whole and (line.style or not shown.error)
    magnitude = parse(shown.text).tree if as_shown else from_sympy(kept.magnitude)
    if tree.head == "percent" and not (line.style or targets or holds_units(tree)):
        magnitude = tree  # so that `price + tax` is read as `price + 10%` is
    in_kelvins = kept.is_change and kept.powers == single("K")
    carried = quantity(magnitude, single("Δ°C") if in_kelvins else kept.powers)
    claim = Claim(calculation, parts, carried, measured)
    return solution, explained(line, tree, solution, calculator), claim


def _evaluated(
    tree: Node, line: Line, targets: tuple[Powers, ...], calculator: Calculator
) -> tuple[Node, Quantity]:
    """The calculation as its writer meant it, and its value."""
    notes, target = calculator.notes, targets[0] if len(targets) == 1 else ()
    name, calculation = line.row.name, ambiguity.reciprocal(tree, target, notes)
    calculation = calculation or rotations.as_meant(tree, target, line.needs, name, notes)
    names_a_change = temperatures.names_a_change(name)
    calculation = temperatures.as_change(calculation) if names_a_change else calculation
    result = calculator.evaluate(calculation)
    if not targets:
        result = calculator.convert(result, rotations.natural_unit(tree, name, result.powers))
    if dimension_of(result.powers) != temperatures.TEMPERATURE or is_reading(result.powers):
        return calculation, result
    is_warm = result.powers == single("K") and (result.magnitude - _WARM_KELVINS).is_positive
    renamed = result.is_change and is_warm and temperatures.names_a_temperature(name)
    is_change = names_a_change or (result.is_change and not renamed)
    in_doubt = tree.head != "quantity" and not is_difference(result.powers)
    if in_doubt and (renamed or any(map(is_reading, targets))):
        meaning = "a change in temperature" if is_change else "a temperature"
        notes.append(f"The result in {unit_text(result.powers)} is {meaning}.")
    return calculation, replace(result, is_change=is_change)


def is_measured(part: Node) -> bool:
    if part.head == "physical":
        return CONSTANTS[part.text].measured
    return part.head == "quantity" and any(unit.measured for unit, _ in known_unit(part.text))


def _in_targets(
    result: Quantity, targets: tuple[Powers, ...], calculator: Calculator, style: Style | None
) -> list[Quantity]:
    """Whole numbers of every unit but the last, as in 5 ft 10.9 in."""
    parts = []
    for larger, smaller in pairwise(targets):
        result = calculator.convert(result, larger)
        if is_reading(larger) or result.magnitude.is_negative:
            raise InputError("Only a positive amount can be split between units.")
        if size_of(smaller) >= size_of(larger):
            raise InputError("Name the larger unit first, as in `feet and inches`.")
        # What would round up to a whole larger unit is carried: 6 ft 0.0 in, not 5 ft 12.0 in.
        places = style.count if style and style.kind == "places" else None
        slack = 0 if places is None else size_of(targets[-1]) / sympy.Integer(10) ** places / 2
        parts.append(Quantity(sympy.floor(result.magnitude + slack / size_of(larger)), larger))
        result = Quantity(result.magnitude - parts[-1].magnitude, larger)
    return [*parts, calculator.convert(result, targets[-1]) if targets else result]


def _solution(parts: list[tuple[Shown, Powers]]) -> Solution:
    if len(parts) == 1:
        shown, powers = parts[0]
        latex = to_latex(parse(shown.text).tree)
        return Solution(shown.text, latex, shown.decimal, unit_text(powers) or None)
    trees = [quantity(parse(shown.decimal or shown.text).tree, powers) for shown, powers in parts]
    return Solution(" ".join(map(written, trees)), r"\ ".join(map(typeset, trees)))
