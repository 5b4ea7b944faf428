"""Operations on finite sets whose elements are listed."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations, product
from typing import Any

from quod.core.deadline import Deadline
from quod.core.result import Check, Judgement, Step, Verdict
from quod.core.tool import Solution
from quod.tools.errors import MethodLimitError
from quod.tools.logic.exercises import Exercise

MAX_ELEMENTS = 4096

Element = Decimal | str | tuple["Element", ...] | frozenset["Element"]
Members = frozenset[Element]


@dataclass(frozen=True)
class Operation:
    sign: str  # one of ∪ ∩ \ Δ ×, or P for the power set
    operands: tuple["Term", ...]


Term = Members | Operation

_BINARY: dict[str, Callable[[Members, Members], Members]] = {
    "∪": frozenset.union,
    "∩": frozenset.intersection,
    "\\": frozenset.difference,
    "Δ": frozenset.symmetric_difference,
    "×": lambda left, right: frozenset(product(left, right)),
}
# For the check: whether a thing belongs, by whether it is in the left set and in the right.
_BELONGS = {"∪": ("10", "01", "11"), "∩": ("11",), "\\": ("10",), "Δ": ("10", "01")}


@dataclass
class SetExercise(Exercise):
    term: Term
    counts: bool  # the number of elements is asked for
    read_answer: Callable[[str], Members | None]

    @property
    def reading(self) -> str:
        return f"{'Cardinality' if self.counts else 'Elements'} of {_formula(self.term)}"

    def solve(self, deadline: Deadline) -> Solution:
        steps: list[Step] = []
        members = _evaluate(self.term, steps)
        lettered = re.search(r"[{( ][^\W\d]\w*[,})]", _formula(self.term))
        return Solution(
            str(len(members)) if self.counts else _shown(members),
            steps=steps,
            assumptions=["Different names are different elements."] if lettered else [],
            method="Work out each operation, from the inside.",
            value=members,
        )

    def check(self, solution: Solution, deadline: Deadline) -> Check:
        listed = _by_membership(self.term)
        agrees = len(listed) == len(solution.value) and all(x in solution.value for x in listed)
        if not agrees or (self.counts and solution.answer != str(len(listed))):
            return Check("membership", "failed", "Testing each element gives another set.")
        return Check("membership", "passed", "Testing each element gives the same set.", True)

    def judge(self, solution: Solution, answer: str, deadline: Deadline) -> Judgement:
        if self.counts:
            count = answer.strip("$. ")
            if not re.fullmatch("0|[1-9][0-9]*", count):
                return Judgement("undecided", "Give the number of elements in digits.")
            verdict: Verdict = "right" if count == solution.answer else "wrong"
            return Judgement(verdict, f"The set has {solution.answer} elements.")
        if (given := self.read_answer(answer)) is None:
            return Judgement("undecided", "List the elements between braces, as in {1, 2}.")
        if lacking := solution.value - given:
            return Judgement("wrong", f"It lacks {_shown(min(lacking, key=_order))}.")
        if extra := given - solution.value:
            return Judgement("wrong", f"{_shown(min(extra, key=_order))} does not belong.")
        return Judgement("right", f"It has the elements of {solution.answer}.")


def _evaluate(term: Term, steps: list[Step]) -> Members:
    if not isinstance(term, Operation):
        return term
    sets = [_evaluate(operand, steps) for operand in term.operands]
    size = {"P": 2 ** len(sets[0]), "×": len(sets[0]) * len(sets[-1])}.get(term.sign, 0)
    if size > MAX_ELEMENTS:
        raise MethodLimitError(f"A set that is worked out may have {MAX_ELEMENTS:,} elements.")
    if term.sign == "P":
        sizes = range(len(sets[0]) + 1)
        found: Members = frozenset(frozenset(c) for n in sizes for c in combinations(sets[0], n))
    else:
        found = _BINARY[term.sign](*sets)
    steps.append(Step(f"{_formula(Operation(term.sign, tuple(sets)))} = {_shown(found)}"))
    return found


def _by_membership(term: Term) -> list[Element]:
    if not isinstance(term, Operation):
        return list(term)
    operands = list(map(_by_membership, term.operands))
    left, right = operands[0], operands[-1]
    if term.sign == "P":
        masks = range(1 << len(left))
        return [frozenset(x for n, x in enumerate(left) if mask >> n & 1) for mask in masks]
    if term.sign == "×":
        return [(x, y) for x in left for y in right]
    things = left + [x for x in right if x not in left]
    return [x for x in things if f"{x in left:d}{x in right:d}" in _BELONGS[term.sign]]


def _order(element: Element) -> tuple[Any, ...]:
    if isinstance(element, frozenset):
        return 3, len(element), sorted(map(_order, element))
    if isinstance(element, tuple):
        return 2, list(map(_order, element))
    return isinstance(element, str), element


def _shown(element: Element) -> str:
    if isinstance(element, frozenset):
        return f"{{{', '.join(map(_shown, sorted(element, key=_order)))}}}"
    if isinstance(element, tuple):
        return f"({', '.join(map(_shown, element))})"
    return element if isinstance(element, str) else f"{element:f}"


def _formula(term: Term, inside: bool = False) -> str:
    if not isinstance(term, Operation):
        return _shown(term)
    if term.sign == "P":
        return f"powerset({_formula(term.operands[0])})"
    text = f" {term.sign} ".join(_formula(operand, inside=True) for operand in term.operands)
    return f"({text})" if inside else text
