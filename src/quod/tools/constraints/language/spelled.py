"""A cryptarithm as a program, shown and judged as the sum that it spells."""

import re
from collections.abc import Iterator

from quod.core.result import Judgement, Step
from quod.core.tool import Context, Solution
from quod.tools.constraints.language.program import Line, parse_program
from quod.tools.constraints.language.task import LanguageTask

_WORD = re.compile("[A-Z]+")


class SpelledTask(LanguageTask):
    def __init__(
        self,
        equation: str,
        goal: str,
        asked: str,
        given: list[tuple[str, str]],
        leading_zeros: bool,
    ) -> None:
        self._equation = equation
        words = _WORD.findall(equation)
        letters = ", ".join(dict.fromkeys("".join(words)))
        lines = [
            Line(f"int {letters} in 0..9", "each letter is a digit"),
            Line(f"all different({letters})", "different letters are different digits"),
        ]
        if not leading_zeros:
            starts = {word[0]: word for word in words if len(word) > 1}
            lines += [
                Line(f"{k} != 0", f"{word} does not start with 0") for k, word in starts.items()
            ]
        lines += [Line(f"{k} = {digit}", f"{k} is {digit}") for k, digit in given]
        lines.append(Line(_as_numbers(equation), equation))
        lines.append(Line(f"value of {_as_numbers(asked)}" if asked else goal, asked or goal))
        program = parse_program(lines)
        zeros = "may start" if leading_zeros else "of several digits does not start"
        program.assumptions.append(
            f"Each letter is a different digit, and a number {zeros} with 0."
        )
        super().__init__(program)

    def solve(self, context: Context) -> Iterator[Solution]:
        for solution in super().solve(context):
            if isinstance(solution.witness, dict) and self.program.goal.kind != "list":
                digits = str.maketrans({k: str(digit) for k, digit in solution.witness.items()})
                solution.steps.insert(0, Step(self._equation.translate(digits)))
                rows = re.findall(r"([-+*×=]?) ?(\w+)", self._equation)
                width = max(len(word) for _, word in rows)
                cells = [
                    [sign or " ", *[" "] * (width - len(word)), *word.translate(digits)]
                    for sign, word in rows
                ]
                solution.figure = {"kind": "grid", "title": self._equation, "cells": cells}
            yield solution

    def judge(self, solution: Solution | None, answer: str, context: Context) -> Judgement | None:
        written, spelled = ("".join(text.split()) for text in (answer.rstrip("."), self._equation))
        if self.program.goal.kind == "find" and re.fullmatch(
            _WORD.sub("[0-9]+", re.escape(spelled)), written
        ):
            if re.sub(r"\w", "#", written) != re.sub(r"\w", "#", spelled):
                return Judgement(
                    "wrong", "Each number must have as many digits as its word has letters."
                )
            pairs = dict.fromkeys(
                (k, d) for k, d in zip(spelled, written, strict=True) if k.isalpha()
            )
            if len(pairs) > len(dict(pairs.keys())):
                return Judgement("wrong", "One letter stands for two different digits.")
            answer = ", ".join(f"{letter} = {digit}" for letter, digit in pairs)
        return super().judge(solution, answer, context)


def _as_numbers(text: str) -> str:
    return _WORD.sub(lambda word: f"digits({', '.join(word[0])})" if word[0][1:] else word[0], text)
