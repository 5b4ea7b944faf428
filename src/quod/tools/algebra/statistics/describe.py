"""`mean of 2, 4, 9`, and the other statistics of one list."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.errors import InputError, LimitError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation.numeric import evaluate, inexact
from quod.notation.symbolic import from_sympy, to_sympy
from quod.notation.tree import Node, node, walk
from quod.tools.algebra import constants
from quod.tools.algebra.checks.points import close, verdict
from quod.tools.algebra.present import present, say, text
from quod.tools.algebra.request import Request
from quod.tools.algebra.statistics import formulas, reference
from quod.tools.algebra.values import Labelled

MAX_VALUES = 5000
_LONGEST_SHOWN = 30
_LONGEST_EXACT = 200  # characters; a harmonic mean can run to thousands
_NUMERIC = frozenset({"number", "add", "neg", "mul", "div", "pow", "call", "percent"})
_SUMMARY = (
    "count", "mean", "sample standard deviation", "minimum", "first quartile", "median",
    "third quartile", "maximum",
)  # fmt: skip
_BY_HALVES = "Quartiles are the medians of the lower and upper halves, leaving out a middle value."
_BY_INTERPOLATION = "Percentiles interpolate between values, as spreadsheets' PERCENTILE.INC does."


def is_number(tree: Node) -> bool:
    return all(
        part.text in ("pi", "e", "i", "oo") if part.head == "constant" else part.head in _NUMERIC
        for part in walk(tree)
    )


def guard_length(written: str, columns: int = 1) -> None:
    if written.count(", ") >= columns * MAX_VALUES:
        what = "values" if columns == 1 else "pairs"
        raise LimitError(f"A list of data is limited to {MAX_VALUES:,} {what}.")


def read_values(request: Request, written: str) -> list[Node] | None:
    """`1, 2 and 3`, the same in brackets, or numbers with only spaces between them."""
    if re.fullmatch(r"-?[\d.]+(?: -?[\d.]+)+", written):
        written = written.replace(" ", ", ")
    if ", " not in written and " and " not in written:
        written = written.replace(",", ", ")  # in 100,200,300 the commas part the values
    guard_length(written)
    items = request.parse_list(written)
    if len(items) == 1 and items[0].head in ("list", "set", "tuple", "items"):
        items = list(items[0].args)
    return items if len(items) > 1 and all(map(is_number, items)) else None


def read(request: Request) -> "Description | None":
    name, written = request.verb.removesuffix(" of"), request.body
    extra: list[Node] | None = []
    several: tuple[str, ...] = _SUMMARY if name == "summary" else ()
    if name == "statistics":
        listed, _, written = written.partition(" of ")
        name, several = "summary", tuple(listed.split(", "))
        if not {_sampled(wanted) for wanted in several} <= set(formulas.FORMULAS):
            return None
    elif name == "percentile":
        rank, _, written = written.partition(" of ")
        extra = [request.parse(rank)] if re.fullmatch(r"\d+(\.\d\d?)?", rank) else None
    elif name == "weighted mean":
        written, _, weights = written.partition(" with weights ")
        extra = read_values(request, weights)
    if extra is None or (data := read_values(request, written)) is None:
        return None
    if name == "range" and len(data) == 2 and written[0] in "([":
        return None  # an interval
    return Description(name, data, extra, tuple(map(_sampled, several)))


def _sampled(name: str) -> str:
    return f"sample {name}" if name in ("variance", "standard deviation") else name


@dataclass
class Description:
    asked: str
    data: list[Node]
    extra: list[Node]  # the weights, or the rank of a percentile
    several: tuple[str, ...] = ()  # what a summary holds

    @property
    def name(self) -> str:
        return _sampled(self.asked)

    def solve(self, context: Context) -> Iterator[Solution]:
        data, extra = ([to_sympy(item) for item in items] for items in (self.data, self.extra))
        value = self._value(data, extra)
        notes = [_BY_HALVES] * any("quartile" in name for name in (self.name, *self.several))
        notes += [_BY_INTERPOLATION] * (self.name == "percentile")
        if self.name != self.asked:
            other = formulas.FORMULAS[f"population {self.asked}"](data)
            notes.append(
                "The data are a sample, so the divisor is n - 1. "
                f"As a whole population, their {self.asked} is {text(other)}."
            )
        if self.name == "harmonic mean" and len(text(value)) > _LONGEST_EXACT:
            value = value.evalf(constants.ROOT_DIGITS)
        steps = [*self._working(data, extra), say(f"The {self.name}", value)]
        solution = present(
            value, steps=steps, method=f"Compute the {self.name}.", assumptions=notes
        )
        if isinstance(value, Labelled):
            rows = [[label, text(item)] for label, item in value.items]
            header = ["statistic", "value"]
            solution.figure = {"kind": "table", "title": "Summary", "header": header, "rows": rows}
        yield solution

    def _value(self, data: list[Any], extra: list[Any]) -> Any:
        if self.name == "summary":
            return Labelled(tuple((name, formulas.FORMULAS[name](data)) for name in self.several))
        if self.name == "percentile":
            if extra[0] > 100:
                raise InputError("A percentile is between 0 and 100.")
            return formulas.percentile(data, extra[0])
        if self.name != "weighted mean":
            return formulas.FORMULAS[self.name](data)
        if len(data) != len(extra) or sum(extra) == 0:
            raise InputError("Give one weight for each value; their total must not be zero.")
        return sp.Matrix(data).dot(extra) / sum(extra)

    def _working(self, data: list[Any], extra: list[Any]) -> list[Step]:
        count = len(data)
        if self.name == "weighted mean":
            total = sp.Matrix(data).dot(extra)
            return [
                say("Add each value times its weight", total),
                say("Add the weights", sum(extra)),
            ]
        if self.name == "mean":
            return [say("Add the values", sum(data)), Step(f"Divide by their number, {count}")]
        if re.search("variance|standard", self.name):
            divisor = count if "population" in self.name else count - 1
            squares = formulas.squared_deviations(data)
            return [
                say("The mean", formulas.mean(data)),
                say("Add the squared deviations from it", squares),
                say(f"Divide by {divisor}", squares / divisor),
            ]
        if "mean" in self.name or count > _LONGEST_SHOWN:
            return []
        steps = [say("Put the values in order", formulas.ordered(data))]
        if "quartile" in self.name:
            lower, upper = formulas.halves(data)
            steps += [say("The lower half", lower), say("The upper half", upper)]
        return steps

    def check(self, solution: Solution, context: Context) -> list[Check]:
        data = [evaluate(item, digits=60) for item in self.data]
        value = solution.value
        claims = value.items if isinstance(value, Labelled) else ((self.name, value),)
        wrong = [name for name, claim in claims if not self._agrees(name, claim, data)]
        fault = f"The {wrong[0]} comes out differently." if wrong else None
        return [verdict("separate computation", fault, "Python's statistics module agrees.")]

    def _agrees(self, name: str, claim: Any, data: list[Any]) -> bool:
        parts = sorted(claim) if isinstance(claim, sp.FiniteSet) else [claim]
        claimed = [evaluate(from_sympy(part), digits=60) for part in parts]
        if name == "weighted mean":  # the weighted deviations from it must cancel
            terms = (
                node("mul", weight, node("add", item, node("neg", from_sympy(claim))))
                for item, weight in zip(self.data, self.extra, strict=True)
            )
            return close(evaluate(node("add", *terms)), Fraction(0))
        if name == "percentile":
            fractions = [reference.as_fraction(item) for item in data]
            expected = reference.percentile(fractions, evaluate(self.extra[0]))
        else:
            expected = reference.statistic(name, data)
        if claim.has(sp.Float):
            with mp.workdps(constants.ROOT_DIGITS):
                expected = inexact(expected)
        return close(expected, claimed)
