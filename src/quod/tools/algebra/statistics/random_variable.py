"""`probability of X <= 3 where X ~ Binomial(n = 10, p = 0.5)`, and quantiles and moments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.errors import InputError, LimitError, UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError
from quod.notation.numeric import evaluate, inexact
from quod.notation.symbolic import from_sympy, to_sympy
from quod.notation.tree import Node, call, conjuncts, node, number, walk
from quod.tools.algebra.checks.points import verdict
from quod.tools.algebra.conditions import MIRRORED
from quod.tools.algebra.present import present, restyle, say, text
from quod.tools.algebra.request import Request
from quod.tools.algebra.rounding import Style
from quod.tools.algebra.splitting import split_list
from quod.tools.algebra.statistics import densities
from quod.tools.algebra.statistics.describe import is_number
from quod.tools.algebra.statistics.laws import LAWS, MAX_TRIALS, Law
from quod.tools.errors import BeyondRulesError

_DIGITS = 60
_MOST_EXACT_TERMS = 200
_LONGEST_EXACT = 40  # characters
_FIRST_TO_REACH = "It is the smallest count whose cumulative probability reaches the level."
_DECLARATION = re.compile(r"([A-Za-z]) ?~ ?([^()]+?) ?\((.*)\)")
_NAMES = {law.lower(): law for law in LAWS} | {
    "b": "Binomial", "bin": "Binomial", "binom": "Binomial", "po": "Poisson", "pois": "Poisson",
    "geo": "Geometric", "geom": "Geometric", "n": "Normal", "u": "Uniform", "unif": "Uniform",
    "exp": "Exponential", "t": "StudentT", "chi2": "ChiSquared", "chisquare": "ChiSquared",
    "χ2": "ChiSquared", "χ²": "ChiSquared",
}  # fmt: skip
_FLIPPED = MIRRORED | {"=": "="}

Bound = tuple[str, Node]  # how the variable compares with a number


def read(request: Request) -> "RandomVariable | None":
    declared = _DECLARATION.fullmatch(request.givens[0]) if len(request.givens) == 1 else None
    law = declared and _NAMES.get(re.sub(r"[-\\^ ]", "", declared[2].lower()))
    if not (declared and law):
        return None
    request.conditions_taken = True
    variable = RandomVariable(request.verb.removesuffix(" of"), declared[1], law)
    variable.read_parameters(request, declared[3], variance_by_default=declared[2] == "N")
    body = request.body
    if variable.asked == "probability":
        return variable if variable.read_event(request.parse(body)) else None
    if variable.asked == "quantile":
        level, _, body = body.partition(" of ")
        variable.level = request.parse(level)
    return variable if body == variable.name and is_number(variable.level) else None


@dataclass
class RandomVariable:
    asked: str
    name: str
    law: str
    parameters: list[Node] = field(default_factory=list)
    bounds: list[Bound] = field(default_factory=list)
    outside: bool = False  # the event is that the bounds do not all hold
    level: Node = field(default_factory=lambda: node("div", number(1), number(2)))
    notes: list[str] = field(default_factory=list)

    def read_parameters(self, request: Request, written: str, variance_by_default: bool) -> None:
        names = LAWS[self.law].parameters
        given: dict[str, Node] = {}
        items = split_list(re.sub(r",(?=\S)", ", ", written))
        for usual, item in zip(names, items, strict=False):
            name, _, value = (part.strip() for part in item.rpartition("="))
            tree = request.parse(value)
            if not name and usual == "sd":
                squared = tree.head == "pow" and tree.args[1] == number(2)
                name = "variance" if squared or variance_by_default else "sd"
                meaning = "variance" if name == "variance" else "standard deviation"
                if not squared and tree != number(1):
                    other = "sd" if name == "variance" else "variance"
                    self.notes.append(
                        f"The second parameter is the {meaning}; otherwise write {other} = {value}."
                    )
            elif not name and self.law in ("Exponential", "Hypergeometric"):
                self.notes.append(f"{value} is the {usual}.")
            if name == "variance":
                name, tree = "sd", call("sqrt", tree)
            elif name == "mean" and self.law == "Exponential":
                name, tree = "rate", node("div", number(1), tree)
            given[usual if name in ("", "lambda", "λ") else name] = tree
        if (
            len(items) != len(names)
            or set(given) != set(names)
            or not all(map(is_number, given.values()))
        ):
            raise BeyondRulesError(
                f"Write it as {self.law}({', '.join(f'{n} = …' for n in names)})."
            )
        self.parameters = [given[name] for name in names]

    def read_event(self, tree: Node) -> bool:
        """An interval, or what lies outside one."""
        opposite = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "!=": "="}
        size = tree.args[0] if tree.args else tree
        if (
            size.head == "call"
            and size.text == "abs"
            and tree.head in opposite
            and tree.head != "!="
        ):
            links = (
                node(tree.head, size.args[0], tree.args[1]),
                node(_FLIPPED[tree.head], size.args[0], node("neg", tree.args[1])),
            )
            tree = node("and" if "<" in tree.head else "or", *links)
        self.outside = tree.head in ("or", "!=")
        for part in tree.args if tree.head == "or" else conjuncts(tree):
            head = opposite.get(part.head, "") if self.outside else part.head
            if head not in _FLIPPED:
                return False
            left, right = part.args
            if right == Node("symbol", text=self.name):
                head, left, right = _FLIPPED[head], right, left
            if left != Node("symbol", text=self.name) or not is_number(right):
                return False
            self.bounds.append((head, right))
        return True

    def solve(self, context: Context) -> Iterator[Solution]:
        law, values = LAWS[self.law], [to_sympy(item) for item in self.parameters]
        if not all(value.is_real for value in values) or not law.valid(*values):
            raise InputError(f"The {self.law} distribution needs {law.requirement}.")
        listed = ", ".join(f"{n} = {text(v)}" for n, v in zip(law.parameters, values, strict=True))
        steps = [say(f"{self.name} has the {self.law} distribution with {listed}")]
        if self.asked == "probability":
            low, high = self._interval(law, values)
            if law.mass and low <= high:
                span = f"from {low} to {high}" if high != sp.oo else f"from {low} up"
                formula = law.mass(sp.Symbol("k"), *values)
                steps.append(
                    say(
                        f"Take P({self.name} = k) for k {span if low < high else f'= {low}'}",
                        formula,
                    )
                )
            elif self.law == "Normal":
                scores = tuple((end - values[0]) / values[1] for end in (low, high))
                steps.append(say("Standardise the ends, z = (x - mean)/sd", scores))
            value = _probability(law, values, low, high, self.outside)
        elif self.asked in ("quantile", "median"):
            value = _quantile(law, values, to_sympy(self.level))
            self.notes += [_FIRST_TO_REACH] * bool(law.mass)
        else:
            value = (law.mean if self.asked == "mean" else law.variance)(*values)
            value = sp.sqrt(value) if self.asked == "standard deviation" else value
        if value is sp.nan:
            raise UnsolvedError(f"This distribution has no finite {self.asked}.")
        if not value.has(sp.Float) and len(text(value)) > _LONGEST_EXACT:
            value = value.evalf(_DIGITS, maxn=20_000)
        steps.append(say(f"The {self.asked}", value))
        solution = present(value, steps=steps, assumptions=[*self.notes, *filter(None, [law.note])])
        if value.is_Rational and any(
            "." in part.text for tree in self.parameters for part in walk(tree)
        ):
            restyle(solution, Style("decimal"))
        yield solution

    def _interval(self, law: Law, values: list[Any]) -> tuple[Any, Any]:
        low, high = map(sp.sympify, law.support(*values))
        for head, tree in self.bounds:
            end = to_sympy(tree)
            if head[0] != "<":
                first = sp.floor(end) + 1 if head == ">" else sp.ceiling(end)
                low = max(low, first if law.mass else end)
            if head[0] != ">":
                last = sp.ceiling(end) - 1 if head == "<" else sp.floor(end)
                high = min(high, last if law.mass else end)
        return low, high

    def check(self, solution: Solution, context: Context) -> list[Check]:
        with mp.workdps(densities.DIGITS):
            claimed = inexact(evaluate(from_sympy(solution.value)))
            ends = [(head, inexact(evaluate(tree))) for head, tree in self.bounds]
            reach = max([end for _, end in ends if mp.isfinite(end)], default=0)
            parameters = [inexact(evaluate(item)) for item in self.parameters]
            try:
                weights = densities.density(self.law, parameters, reach)
            except NotEvaluableError as error:
                return [Check("adding up the distribution", "inconclusive", str(error))]
            agrees = self._confirms(claimed, weights, ends)
        discrete = isinstance(weights, densities.Discrete)
        method = "adding up the distribution" if discrete else "integrating the density"
        return [verdict(method, None if agrees else "The value differs.", "The value is the same.")]

    def _confirms(self, claimed: Any, weights: Any, ends: list[tuple[str, Any]]) -> bool:
        whole = weights.total(lambda x: 1)
        discrete = isinstance(weights, densities.Discrete)

        def share(low: Any, high: Any) -> Any:
            return weights.total(lambda x: 1, low, high) / whole

        def near(value: Any, other: Any, floor: Any = 0) -> bool:
            return bool(abs(value - other) <= 1e-10 * max(abs(value), floor))

        if self.asked == "probability":
            hair = mp.mpf(10) ** -12 * discrete  # keeps a whole number off a strict bound
            low = max([x + hair * (h == ">") for h, x in ends if h[0] != "<"], default=-mp.inf)
            high = min([x - hair * (h == "<") for h, x in ends if h[0] != ">"], default=mp.inf)
            if self.outside and low <= high:
                return near(
                    share(-mp.inf, low - hair / 2) + share(high + hair / 2, mp.inf), claimed
                )
            return near(abs(self.outside - share(low, high)), claimed)
        if self.asked in ("quantile", "median"):
            level = inexact(evaluate(self.level))
            if discrete:
                return bool(share(-mp.inf, claimed - 1) < level - 1e-15 <= share(-mp.inf, claimed))
            return near(share(-mp.inf, claimed), level) and near(share(claimed, mp.inf), 1 - level)
        mean = weights.total(lambda x: x) / whole
        if self.asked == "mean":
            return near(mean, claimed, weights.total(abs) / whole if claimed == 0 else 0)
        variance = weights.total(lambda x: (x - mean) ** 2) / whole
        return near(variance, claimed if self.asked == "variance" else claimed**2)


def _probability(law: Law, values: list[Any], low: Any, high: Any, outside: bool) -> Any:
    least, most = law.support(*values)
    if low > high:
        return sp.Integer(int(outside))
    if law.mass:
        if high == sp.oo:
            low, high, outside = sp.Integer(least), low - 1, not outside
        if high > 2 * MAX_TRIALS:
            raise LimitError(f"Counts are limited to {2 * MAX_TRIALS:,}.")
        inside = sp.Add(*_masses(law, values, range(low, high + 1)))
        return 1 - inside if outside else inside
    digits = _DIGITS
    while True:  # a far tail is a difference of numbers near 1
        with mp.workdps(digits):
            ends = [
                0 if x <= least else 1 if x >= most else _below(law, x, values) for x in (low, high)
            ]
            inside = ends[1] - ends[0]
            value = sp.sympify(1 - inside if outside else inside)
        if law.exact_below or low == high or abs(value) > sp.Rational(10) ** (30 - digits):
            return value.evalf(_DIGITS) if value.has(sp.Float) else value
        if (digits := digits * 4) > 1000:
            raise UnsolvedError("The probability is below 1e-900, too small to compute.")


def _masses(law: Law, values: list[Any], counts: range) -> Iterator[Any]:
    """Long sums are in floating point: their exact forms would run to thousands of digits."""
    assert law.mass
    if len(counts) <= _MOST_EXACT_TERMS and max(values) <= _MOST_EXACT_TERMS:
        yield from (law.mass(sp.Integer(k), *values) for k in counts)
        return
    names = sp.symbols(f"k a:{len(values)}")
    mass = sp.lambdify(names, law.mass(*names), "mpmath")
    for k in counts:
        with mp.workdps(2 * _DIGITS):
            term = mass(k, *(mp.mpf(value.evalf(mp.dps)) for value in values))
        yield sp.Float(term, 2 * _DIGITS)


def _below(law: Law, x: Any, values: list[Any]) -> Any:
    if law.exact_below:
        return law.exact_below(x, *values)
    assert law.below
    return law.below(*(mp.mpf(value.evalf(mp.dps)) for value in (x, *values)))


def _quantile(law: Law, values: list[Any], level: Any) -> Any:
    if not 0 < level < 1:
        raise InputError("A quantile's level is between 0 and 1.")
    least, most = map(sp.sympify, law.support(*values))
    if law.mass:
        reached = sp.S.Zero
        counts = range(least, min(most, 2 * MAX_TRIALS) + 1)
        for k, mass in zip(counts, _masses(law, values, counts), strict=True):
            if (reached := reached + mass) >= level:
                return sp.Integer(k)
        raise LimitError(f"Counts are limited to {2 * MAX_TRIALS:,}.")
    if law.exact_below:
        x = sp.Dummy(real=True)
        return sp.solve(law.exact_below(x, *values) - level, x)[0]
    if level == sp.S.Half and least == -sp.oo:
        return law.mean(*values) if law.mean(*values).is_finite else sp.S.Zero
    with mp.workdps(30):
        assert law.below
        below, numbers = law.below, [mp.mpf(value.evalf(30)) for value in values]
        target = mp.mpf(level.evalf(30))
        low, high = mp.mpf(-1 if least == -sp.oo else 0), mp.one
        while low and below(low, *numbers) > target:
            low *= 2
        while below(high, *numbers) < target:
            high *= 2
        for _ in range(400):
            middle = (low + high) / 2
            low, high = (middle, high) if below(middle, *numbers) < target else (low, middle)
            if high - low < abs(middle) / 10**22:
                break
        return sp.Float(middle, 22)
