"""Solves a figure's formulas for its parameters, and works out the measure that was asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import parse
from quod.notation.symbolic import to_sympy
from quod.notation.tree import free_symbols, walk
from quod.tools.algebra.constants import distinct, is_zero, sign, tidy
from quod.tools.algebra.effort import attempt, share
from quod.tools.algebra.geometry.figures import Figure
from quod.tools.algebra.geometry.formulas import ANGLES, length_power
from quod.tools.algebra.geometry.ruler import check_figure
from quod.tools.algebra.present import equation, present, restyle, say
from quod.tools.algebra.rounding import Style
from quod.tools.quantities.arithmetic import size_of
from quod.tools.quantities.units import Powers, raised, single, unit_text

_SOLVING_SECONDS = 8.0


@cache
def _formula(text: str) -> Any:
    tree = parse(text).tree
    return to_sympy(tree, {name: sp.Symbol(name, positive=True) for name in free_symbols(tree)})


@dataclass
class Mensuration:
    figure: Figure

    @property
    def _length(self) -> Powers:
        """The unit that all lengths are put in: the first that the problem names."""
        units = [(key, value.unit) for key, value in self.figure.given.items()]
        for key, unit in [*units, (self.figure.asked, self.figure.target)]:
            if unit and length_power(key):
                return (
                    ((unit[0][0], unit[0][1] / length_power(key)),)
                    if len(unit) == 1 and unit[0][1] == length_power(key)
                    else single("m")
                )
        return ()

    def _unit_of(self, measure: str) -> Powers:
        return single("°") if measure in ANGLES else raised(self._length, length_power(measure))

    def solve(self, context: Context) -> Iterator[Solution]:
        figure = self.figure
        formulas = {name: _formula(text) for name, text in figure.model.formulas.items()}
        given = {
            name: to_sympy(value.tree)
            * size_of(value.unit or self._unit_of(name))
            / size_of(self._unit_of(name))
            for name, value in figure.given.items()
        }
        for name, value in figure.given.items():
            given[name] += sp.Rational(value.times) * formulas.get(value.other, 0)
        asked = formulas[figure.asked]
        fits = [
            fit
            for fit in _parameters(
                [(formulas[name], value) for name, value in given.items()], context
            )
            if _exists(formulas, fit)
        ]
        if not fits:
            raise UnsolvedError(f"No {figure.model.figure} with these measurements was found.")
        values = distinct(
            [
                tidy(sp.simplify(v) if v.free_symbols else v)
                for v in (asked.subs(fit) for fit in fits)
            ]
        )
        if len(values) > 1 or values[0].free_symbols:
            raise UnsolvedError(f"These measurements do not fix the {figure.asked.rstrip(' 23')}.")
        steps = [
            say(f"The {name.rstrip(' 23')}", equation(formulas[name], value))
            for name, value in given.items()
        ]
        found = [
            (key, tidy(value))
            for key, value in fits[0].items()
            if key not in map(formulas.get, given)
        ]
        steps += [say("So", equation(*pair)) for pair in found if pair[0] != asked]
        steps.append(say(f"The {figure.asked.rstrip(' 23')}", equation(asked, values[0])))
        unit = figure.target or self._unit_of(figure.asked)
        value = values[0] * size_of(self._unit_of(figure.asked)) / size_of(unit)
        solution = present(value, steps=steps, unit=unit_text(unit) or None, method="Mensuration.")
        decimals = any(
            "." in part.text for item in figure.given.values() for part in walk(item.tree)
        )
        if decimals and value.is_Rational and 10**12 % value.q == 0:
            restyle(solution, Style("decimal"))
        if self._length and not all(
            item.unit or item.other for key, item in figure.given.items() if length_power(key)
        ):
            solution.assumptions.append(f"A length with no unit is in {self._length[0][0].plural}.")
        if any(key in ANGLES and not item.unit for key, item in figure.given.items()):
            solution.assumptions.append("An angle with no unit is in degrees.")
        if figure.model.figure in ("cylinder", "cone") and "surface area" in (figure.asked, *given):
            solution.assumptions.append("The surface area includes the flat faces.")
        if figure.model.figure in ("semicircle", "sector") and "perimeter" in (
            figure.asked,
            *given,
        ):
            solution.assumptions.append("The perimeter includes the straight edges.")
        yield solution

    def check(self, solution: Solution, context: Context) -> list[Check]:
        return check_figure(self.figure, self._length, solution)


def _parameters(facts: list[tuple[Any, Any]], context: Context) -> list[dict[Any, Any]]:
    if any(value.is_number and sign(value) != 1 for _, value in facts):
        return []
    known = {formula: value for formula, value in facts if formula.is_Symbol and value.is_number}
    remaining = [(formula - value).subs(known) for formula, value in facts]
    if not all(is_zero(rest) for rest in remaining if rest.is_number):
        return []
    remaining = [rest for rest in remaining if rest.free_symbols]
    if not remaining:
        return [known]
    unknowns = sorted(set().union(*(rest.free_symbols for rest in remaining)), key=str)
    seconds = share(context.deadline.remaining, _SOLVING_SECONDS)
    solved = attempt(lambda: sp.solve(remaining, unknowns, dict=True), seconds) or []
    return [known | fit for fit in solved]


def _exists(formulas: dict[str, Any], fit: dict[Any, Any]) -> bool:
    """Whether the figure can be drawn: its measures are positive, and a polygon has whole sides."""
    values = {name: formula.subs(fit) for name, formula in formulas.items()}
    sides = values.get("side count", sp.Integer(3))
    angle = values.get("angle", 2 * values.get("included angle", sp.S.One))
    if (sides.is_number and not (sides.is_Integer and sides >= 3)) or (
        angle.is_number and angle > 360
    ):
        return False
    values.pop("diagonal count", None)
    return all(sign(value) == 1 for value in values.values() if value.is_number)
