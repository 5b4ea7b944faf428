"""Solves a lettered triangle: `solve triangle ABC with AB = 3, BC = 4, angle B = 90 for sin A`."""

import cmath
import math
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sympy as sp

from quod.core.errors import InputError, UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation.numeric import evaluate
from quod.notation.symbolic import from_sympy, to_sympy
from quod.notation.tree import Node, node, number, walk
from quod.tools.algebra.checks.points import verdict
from quod.tools.algebra.constants import distinct, is_zero, sign, tidy
from quod.tools.algebra.geometry.ruler import Target, fitted
from quod.tools.algebra.geometry.shapes import Measures
from quod.tools.algebra.present import present, say
from quod.tools.algebra.request import Request
from quod.tools.algebra.statistics.describe import is_number
from quod.tools.algebra.vocabulary import PI

_PART = r"[A-Z]{2}|(?:angle|sin|cos|tan) [A-Z]"
_STARTS = 12
_DEGREE = sp.pi / 180

Part = tuple[str, int]  # what is measured, and the corner that it is at or opposite to
Solved = tuple[list[Any], list[Any]]  # each corner's opposite side, and its angle in radians


def read(request: Request) -> "Triangle | None":
    found = re.fullmatch(rf"([A-Z]{{3}}) with (.+) for ({_PART}|area|perimeter)", request.body)
    if not found or len(set(found[1])) < 3:
        return None
    given: dict[Part, Node] = {}
    for item in found[2].split(", "):
        fact = re.fullmatch(rf"({_PART}) = (.+)", item)
        part = fact and _part(fact[1], found[1])
        if not fact or not part or part in given:
            return None
        tree = request.parse(fact[2])
        if not is_number(tree.args[0] if (tree.head, part[0]) == ("degrees", "angle") else tree):
            return None
        given[part] = _in_degrees(tree) if part[0] == "angle" else tree
    asked = (found[3], 0) if found[3].islower() else _part(found[3], found[1])
    corners = [corner for kind, corner in given if kind != "side"]
    if not asked or len(corners) > len(set(corners)):
        return None
    return Triangle(found[1], given, asked)


def _in_degrees(angle: Node) -> Node:
    """An angle is in radians if it holds pi."""
    if angle.head == "degrees":
        return angle.args[0]
    return node("div", node("mul", number(180), angle), PI) if PI in walk(angle) else angle


def _part(text: str, letters: str) -> Part | None:
    kind, _, named = text.rpartition(" ")
    if not set(named) <= set(letters) or len(set(named)) < len(named):
        return None
    return (kind, letters.index(named)) if kind else ("side", 3 - sum(map(letters.index, named)))


@dataclass
class Triangle:
    letters: str
    given: dict[Part, Node]
    asked: Part

    def _name(self, part: Part) -> str:
        kind, letter = part[0], self.letters[part[1]]
        if kind in ("area", "perimeter"):
            return f"the {kind}"
        return self.letters.replace(letter, "") if kind == "side" else f"{kind} {letter}"

    def solve(self, context: Context) -> Iterator[Solution]:
        values = {part: to_sympy(tree) for part, tree in self.given.items()}
        sides = {corner: value for (kind, corner), value in values.items() if kind == "side"}
        angles = {c: _angle(kind, value) for (kind, c), value in values.items() if kind != "side"}
        if not all(value.is_real and sign(value) == 1 for value in sides.values()):
            raise InputError("The sides of a triangle are positive.")
        if not sides and self.asked[0] in ("side", "area", "perimeter"):
            raise UnsolvedError("With no side given, the triangle's size is not fixed.")
        choices = [angles]
        for (kind, corner), _ in values.items():  # a sine belongs to an obtuse angle too
            if kind == "sin":
                choices += [choice | {corner: sp.pi - choice[corner]} for choice in choices]
        steps: list[Step] = []
        triangles = [
            triangle
            for choice in choices
            for triangle in self._completed(sides, choice, steps)
            if all(is_zero(_measure(part, triangle) - value) for part, value in values.items())
        ]
        answers = distinct([_measure(self.asked, triangle) for triangle in triangles])
        if not answers:
            raise UnsolvedError("No triangle has these measurements.")
        if answers[1:]:
            listed = " or ".join(f"{float(answer):.6g}" for answer in answers)
            raise UnsolvedError(
                f"Two triangles fit, in which {self._name(self.asked)} is {listed}."
            )
        if not any(f", {self._name(self.asked)} is" in step.text for step in steps):
            steps.append(say(f"So {self._name(self.asked)} is", answers[0]))
        unit = "°" if self.asked[0] == "angle" else None
        yield present(answers[0], steps=steps, unit=unit, method="Solve the triangle.")

    def _completed(
        self, sides: dict[int, Any], angles: dict[int, Any], steps: list[Step]
    ) -> Iterator[Solved]:
        if any(sign(angle) != 1 or sign(sp.pi - angle) != 1 for angle in angles.values()):
            return
        if len(angles) >= 2:
            first, second = list(angles)[:2]
            last = 3 - first - second
            every = angles | {last: sp.pi - angles[first] - angles[second]}
            if sign(every[last]) == 1:
                steps.append(Step("The angles add up to 180°, which gives the third"))
                steps += [Step("By the sine rule, sides are as the sines opposite")] * bool(sides)
                sines = [_ratio("sin", every[corner]) for corner in range(3)]
                scale = next((side / sines[corner] for corner, side in sides.items()), 1)
                yield [scale * sine for sine in sines], [every[corner] for corner in range(3)]
            return
        if len(sides) + len(angles) < 3:
            raise UnsolvedError("These measurements do not fix the triangle.")
        for lengths in self._third_side(sides, angles, steps):
            a, b, c = (lengths[corner] for corner in range(3))
            if all(sign(a + b + c - 2 * side) == 1 for side in (a, b, c)):
                turns = ((a, b, c), (b, c, a), (c, a, b))
                cosines = [tidy((q**2 + r**2 - p**2) / (2 * q * r)) for p, q, r in turns]
                if not all(is_zero(cosines[k] - _ratio("cos", v)) for k, v in angles.items()):
                    continue
                if self.asked[0] not in ("side", "perimeter"):
                    steps.append(say(f"The cosines at {', '.join(self.letters)}", tuple(cosines)))
                yield [a, b, c], [angles.get(k, sp.acos(cos)) for k, cos in enumerate(cosines)]

    def _third_side(
        self, sides: dict[int, Any], angles: dict[int, Any], steps: list[Step]
    ) -> Iterator[dict[int, Any]]:
        if len(sides) == 3:
            yield sides
            return
        (corner, angle), missing = next(iter(angles.items())), 3 - sum(sides)
        cosine = _ratio("cos", angle)
        if corner == missing:
            p, q = sides.values()
            roots = [sp.sqrt(sp.expand(p**2 + q**2 - 2 * p * q * cosine))]
        else:
            beside = sides[3 - corner - missing]
            square = sp.expand(sides[corner] ** 2 - beside**2 * (1 - cosine**2))
            roots = [beside * cosine + way * sp.sqrt(square) for way in (1, -1)]
            roots *= sign(square) != -1
        for root in distinct([tidy(root) for root in roots if sign(root) == 1]):
            rule = "Pythagoras" if cosine == 0 else "the cosine rule"
            steps.append(say(f"By {rule}, {self._name(('side', missing))} is", root))
            yield sides | {missing: root}

    def check(self, solution: Solution, context: Context) -> list[Check]:
        claimed = float(evaluate(from_sympy(solution.value)))
        targets = {}
        for (kind, corner), tree in self.given.items():
            amount = float(evaluate(tree))
            if kind == "tan":
                kind, amount = "angle", math.degrees(math.atan(amount)) % 180
            elif kind == "sin" and amount == 1:
                kind, amount = "angle", 90
            elif kind == "cos":
                kind, amount = "angle", math.degrees(math.acos(amount))
            targets[f"{kind} {corner}"] = Target(amount, "", 0)
        size = max((t.amount for name, t in targets.items() if "side" in name), default=1)
        chance, measured = random.Random(0), []
        for _ in range(_STARTS):
            start = [math.log(size * chance.uniform(0.3, 1.5)) for _ in range(2)]
            try:
                fit = fitted(_drawn, targets, [*start, math.log(chance.uniform(10, 170))])
            except (ArithmeticError, ValueError):
                continue
            measured += [fit["{} {}".format(*self.asked)]] if fit else []
        method = "measuring a model"
        if not measured:
            return [Check(method, "failed", "No triangle could be drawn with these measurements.")]
        other = [v for v in measured if not math.isclose(v, claimed, rel_tol=1e-7, abs_tol=1e-9)]
        # Where two fitting triangles merge into one, the fits settle to only half their digits.
        blurred = not math.isclose(min(measured), max(measured), rel_tol=1e-7, abs_tol=1e-9)
        if blurred and all(math.isclose(v, claimed, rel_tol=1e-4, abs_tol=1e-4) for v in other):
            return [Check(method, "inconclusive", "Drawn triangles agree to four figures only.")]
        fault = f"A triangle with these measurements gives {other[0]:.6g}." if other else None
        return [verdict(method, fault, "Every triangle fitted to the measurements gives the same.")]


def _angle(kind: str, value: Any) -> Any:
    if not value.is_real or (kind in ("sin", "cos") and sign(abs(value) - 1) == 1):
        raise InputError("No angle has this measure.")
    if kind == "tan":
        return sp.atan(value) + sp.pi * int(sign(value) == -1)
    return value * _DEGREE if kind == "angle" else getattr(sp, f"a{kind}")(value)


def _ratio(kind: str, angle: Any) -> Any:
    return sp.expand_trig(getattr(sp, kind)(angle))


def _measure(part: Part, triangle: Solved) -> Any:
    (kind, corner), (sides, angles) = part, triangle
    match kind:
        case "side":
            return tidy(sides[corner])
        case "angle":
            return sp.expand(angles[corner] / _DEGREE)
        case "perimeter":
            return tidy(sum(sides))
        case "area":
            return tidy(sides[1] * sides[2] * _ratio("sin", angles[0]) / 2)
    if not (value := _ratio(kind, angles[corner])).is_finite:
        raise UnsolvedError("A right angle has no tangent.")
    return tidy(value)


def _drawn(first: float, second: float, degrees: float) -> Measures:
    """Two sides and the angle between them, measured from the corners' coordinates."""
    if degrees >= 180:
        raise ValueError(degrees)
    corners = [0j, first + 0j, cmath.rect(second, math.radians(degrees))]
    measures = {"area 0": first * corners[2].imag / 2, "perimeter 0": 0.0}
    for k, corner in enumerate(corners):
        turn = (corners[k - 1] - corner) / (corners[k - 2] - corner)
        measures |= {
            f"side {k}": abs(corners[k - 1] - corners[k - 2]),
            f"angle {k}": math.degrees(cmath.phase(turn)),
            f"sin {k}": turn.imag / abs(turn),
            f"cos {k}": turn.real / abs(turn),
            f"tan {k}": turn.imag / turn.real if turn.real else math.inf,
        }
        measures["perimeter 0"] += measures[f"side {k}"]
    return measures
