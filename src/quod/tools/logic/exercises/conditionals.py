"""The converse, inverse and contrapositive of a conditional."""

from dataclasses import dataclass

from quod.core.deadline import Deadline
from quod.core.errors import LimitError
from quod.core.result import Check, Judgement, Step
from quod.core.tool import Solution
from quod.tools.logic.check.evaluate import Evaluator, rows
from quod.tools.logic.exercises import Exercise
from quod.tools.logic.exercises.writing import read_formula
from quod.tools.logic.formulas import Compound, Formula, atoms, negation, show
from quod.tools.logic.problem import listed
from quod.tools.logic.read.symbols import without_latex
from quod.tools.logic.solve.tables import MAX_TABLE_ATOMS

_HOW = {
    "converse": "The converse swaps the two sides.",
    "inverse": "The inverse negates both sides.",
    "contrapositive": "The contrapositive swaps the two sides and negates both.",
}


@dataclass
class Relatives(Exercise):
    conditional: Compound
    wanted: tuple[str, ...]

    @property
    def reading(self) -> str:
        return f"{listed(list(self.wanted)).capitalize()} of {show(self.conditional)}"

    def solve(self, deadline: Deadline) -> Solution:
        if len(atoms(self.conditional)) > MAX_TABLE_ATOMS:
            raise LimitError(f"The conditional may have {MAX_TABLE_ATOMS} variables.")
        condition, consequence = self.conditional.parts
        sides = {
            "converse": (consequence, condition),
            "inverse": (negation(condition), negation(consequence)),
            "contrapositive": (negation(consequence), negation(condition)),
        }
        found = {name: Compound("implies", sides[name]) for name in self.wanted}
        labelled = "; ".join(f"{name}: {show(formula)}" for name, formula in found.items())
        return Solution(
            labelled if len(found) > 1 else show(found[self.wanted[0]]),
            steps=[Step(_HOW[name]) for name in found],
            method="Rearrange the conditional's sides.",
            value=found,
        )

    def check(self, solution: Solution, deadline: Deadline) -> Check:
        for name in self.wanted:
            if not self._is(name, solution.value[name], deadline):
                return Check("truth table", "failed", f"That is not the {name}.")
        return Check("truth table", "passed", "Each side has the right value in every row.", True)

    def judge(self, solution: Solution, answer: str, deadline: Deadline) -> Judgement:
        name, given = self.wanted[0], read_formula(without_latex(answer), algebraic=False)
        conditional = isinstance(given, Compound) and given.connective == "implies"
        if len(self.wanted) > 1 or not given or not conditional:
            same = answer.strip() == solution.answer
            return Judgement("right" if same else "undecided", f"The answer is {solution.answer}.")
        known = set(atoms(given)) <= set(atoms(self.conditional))
        if known and self._is(name, given, deadline):
            return Judgement("right", _HOW[name])
        return Judgement("wrong", f"The answer is {solution.answer}. {_HOW[name]}")

    def _is(self, name: str, claim: Formula, deadline: Deadline) -> bool:
        if not isinstance(claim, Compound) or claim.connective != "implies":
            return False
        for row in rows(atoms(self.conditional, claim)):
            holds = Evaluator(row, deadline).holds
            expected = [holds(side) == (name == "converse") for side in self.conditional.parts]
            if list(map(holds, claim.parts)) != expected[:: 1 if name == "inverse" else -1]:
                return False
        return True
