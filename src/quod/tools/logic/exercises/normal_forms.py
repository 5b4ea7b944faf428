"""A formula's conjunctive and disjunctive normal forms. Simplifying gives the shorter of them."""

from dataclasses import dataclass
from typing import Literal

from quod.core.deadline import Deadline
from quod.core.result import Check, Judgement, Step
from quod.core.tool import Solution
from quod.tools.errors import MethodLimitError
from quod.tools.logic.check.evaluate import Evaluator, rows
from quod.tools.logic.exercises import Exercise
from quod.tools.logic.exercises.minimising import minterms, shortest_sum
from quod.tools.logic.exercises.writing import read_formula, written
from quod.tools.logic.formulas import Atom, Compound, Connective, Formula, atoms, show, subformulas
from quod.tools.logic.read.symbols import without_latex
from quod.tools.logic.solve.tables import column, letter_columns

Shape = Literal["CNF", "DNF"]

MAX_VARIABLES = 8
_JOINS: dict[Shape, tuple[Connective, Connective]] = {"DNF": ("or", "and"), "CNF": ("and", "or")}


@dataclass
class NormalForm(Exercise):
    formula: Formula
    shape: Shape | None  # None for whichever is shorter
    canonical: bool  # every term holds every variable
    algebraic: bool  # the answer is written as in AB' + C

    @property
    def reading(self) -> str:
        request = f"{'Canonical ' * self.canonical}{self.shape} of" if self.shape else "Simplify"
        plain = self.algebraic or self.shape or len(list(subformulas(self.formula))) > 1
        noun = "" if plain else "the Boolean formula "
        return f"{request} {noun}{show(self.formula)}{' in Boolean algebra' * self.algebraic}"

    def solve(self, deadline: Deadline) -> Solution:
        if (count := len(atoms(self.formula))) > MAX_VARIABLES:
            raise MethodLimitError(
                f"A formula to rewrite may have {MAX_VARIABLES} variables; this has {count}."
            )
        forms = {shape: self._in(shape) for shape in ([self.shape] if self.shape else _JOINS)}
        best = min(forms.values(), key=_size)
        kind = "canonical" if self.canonical else "shortest"
        note = "The answer is the shorter of the shortest DNF and the shortest CNF."
        return Solution(
            written(best, self.algebraic),
            steps=[
                Step(f"From the truth table, the {kind} {shape} is {written(f, self.algebraic)}.")
                for shape, f in forms.items()
            ],
            assumptions=[] if self.shape else [note],
            method="Cover the rows of the truth table.",
            value=best,
        )

    def _in(self, shape: Shape) -> Formula:
        """A CNF is the DNF of the negation, with everything turned over."""
        bits = letter_columns([self.formula])
        letters, variables, height = list(bits), list(bits.values()), 2 ** len(bits)
        target = self.formula if shape == "DNF" else Compound("not", (self.formula,))
        find = minterms if self.canonical else shortest_sum
        outer, inner = _JOINS[shape]
        terms = [
            [
                letters[index] if plain == (shape == "DNF") else Compound("not", (letters[index],))
                for index, plain in product
            ]
            for product in find(column(target, bits, 2**height - 1), variables, height)
        ]
        return _joined(outer, [_joined(inner, term) for term in terms])

    def check(self, solution: Solution, deadline: Deadline) -> Check:
        claim = solution.value
        fault = self._difference(claim, deadline) or self._form_fault(claim)
        detail = "It has the form asked for, and the formula's value in every row."
        return Check(
            "direct evaluation", "failed" if fault else "passed", fault or detail, not fault
        )

    def judge(self, solution: Solution, answer: str, deadline: Deadline) -> Judgement:
        given = read_formula(without_latex(answer), self.algebraic)
        if given is None or not set(atoms(given)) <= set(atoms(self.formula)):
            return Judgement("undecided", f"It could not be compared with {solution.answer}.")
        if fault := self._difference(given, deadline):
            return Judgement("wrong", fault)
        if self.shape and (fault := self._form_fault(given)):
            return Judgement("wrong", f"It is equivalent. {fault}")
        if not self.shape and _size(given) > _size(solution.value):
            return Judgement("undecided", f"It is equivalent, but {solution.answer} is shorter.")
        return Judgement("right", "It has the formula's value in every row.")

    def _difference(self, claim: Formula, deadline: Deadline) -> str | None:
        letters = atoms(self.formula, claim)
        for row in rows(letters):
            holds = Evaluator(row, deadline).holds
            if holds(claim) != holds(self.formula):
                case = ", ".join(f"{show(a)} = {str(holds(a)).lower()}" for a in letters)
                return f"It differs from the formula{' when ' * bool(case)}{case}."
        return None

    def _form_fault(self, claim: Formula) -> str | None:
        for shape in [self.shape] if self.shape else _JOINS:
            outer, inner = _JOINS[shape]
            terms = [_split(inner, term) for term in _split(outer, claim)]
            if all(_is_literal(part) for term in terms for part in term):
                every = set(atoms(self.formula))
                whole = all(set(atoms(*term)) == every for term in terms)
                return "A term lacks a variable." if self.canonical and not whole else None
        return f"It is not in {self.shape or 'a normal form'}."


def _joined(connective: Connective, parts: list[Formula]) -> Formula:
    return parts[0] if len(parts) == 1 else Compound(connective, tuple(parts))


def _split(connective: Connective, formula: Formula) -> list[Formula]:
    if isinstance(formula, Compound) and formula.connective == connective:
        return [piece for part in formula.parts for piece in _split(connective, part)]
    return [formula]


def _is_literal(formula: Formula) -> bool:
    if isinstance(formula, Compound) and formula.connective == "not":
        formula = formula.parts[0]
    return isinstance(formula, Atom)


def _size(formula: Formula) -> int:
    return sum(isinstance(part, Atom) for part in subformulas(formula))
