"""An exercise with options. Each is judged as an answer would be."""

import re
from dataclasses import dataclass, replace

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.core.result import Check, Judgement, Step
from quod.core.tool import Solution
from quod.notation.options import Choices
from quod.tools.logic.exercises import Exercise

_COMBINATION = re.compile(r"\b(?:both|all|either)\b|\([a-e]\) ?(?:and|or|,)", re.IGNORECASE)


@dataclass
class WithOptions(Exercise):
    stem: Exercise
    choices: Choices

    @property
    def reading(self) -> str:
        return self.choices.with_stem(self.stem.reading)

    def solve(self, deadline: Deadline) -> Solution:
        solution = self.stem.solve(deadline)
        options = self.choices.options
        verdicts = {
            option: self.stem.judge(solution, option.text, deadline).verdict
            for option in options
            if option.catch_all != "none"
        }
        fitting = [option for option, verdict in verdicts.items() if verdict == "right"]
        if all(verdict == "wrong" for verdict in verdicts.values()):
            fitting = [option for option in options if option not in verdicts]
        if len(fitting) != 1 or any(_COMBINATION.search(option.text) for option in verdicts):
            raise UnsolvedError(f"The problem gives {solution.answer}. No one option clearly fits.")
        label, text = fitting[0].label, fitting[0].text
        steps = [*solution.steps, Step(f"The answer is {solution.answer}: option {label}) {text}")]
        return replace(solution, answer=label, option_text=text, steps=steps, value=solution)

    def check(self, solution: Solution, deadline: Deadline) -> Check:
        return self.stem.check(solution.value, deadline)

    def judge(self, solution: Solution, answer: str, deadline: Deadline) -> Judgement:
        label = answer.strip("(). ").lower()
        if label not in (option.label.lower() for option in self.choices.options):
            return self.stem.judge(solution.value, answer, deadline)
        right = label == (solution.answer or "").lower()
        return Judgement("right" if right else "wrong", solution.steps[-1].text)
