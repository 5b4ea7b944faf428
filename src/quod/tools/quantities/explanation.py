"""The step that explains a calculated line, with the constants and factors that it rests on."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import sympy

from quod.core.result import Step
from quod.core.tool import Solution
from quod.notation.tree import Node, free_symbols, number, symbol, walk
from quod.tools.quantities.arithmetic import Calculator, size_of
from quod.tools.quantities.constants import CONSTANTS
from quod.tools.quantities.display import Shown, show
from quod.tools.quantities.expression import quantity, typeset, written
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.sheet import Line
from quod.tools.quantities.units import Powers, is_reading, unit_text


def because(line: Line) -> str:
    comment = line.row.comment.rstrip(".:")
    return f"{comment[0].upper()}{comment[1:]}: " if comment else ""


def justification(line: Line) -> str:
    """The line's own comment, or else a sentence that says what it does."""
    if line.row.comment:
        return f"{because(line).removesuffix(': ')}."
    goal = line.row.name or "the answer"
    if line.expression is None:
        return f"Use algebra to find {goal}."
    tree = line.expression.tree
    if line.expression.targets and (not tree.args or tree.head == "quantity"):
        return (
            f"Convert {written(tree)} to {' and '.join(map(unit_text, line.expression.targets))}."
        )
    if not tree.args or tree.head in ("quantity", "percent"):
        return f"Take {written(tree)} as {goal}."
    first, last = written(tree.args[0]), tree.args[-1]
    if len(tree.args) == 2 and len(written(tree)) < 60:
        if tree.head in ("mul", "div"):
            verb = "Multiply" if tree.head == "mul" else "Divide"
            return f"{verb} {first} by {written(last)} to get {goal}."
        if tree.head == "add" and last.head == "neg":
            return f"Subtract {written(last.args[0])} from {first} to get {goal}."
        if tree.head == "add":
            return f"Add {first} and {written(last)} to get {goal}."
    return f"Work out {goal} from {', '.join(line.needs) or 'the numbers given'}."


def explained(line: Line, tree: Node, solution: Solution, calculator: Calculator) -> Step:
    assert line.expression
    forms = [symbol(line.row.name)] * bool(line.row.name) + [line.expression.tree]
    if free_symbols(line.expression.tree) and len(written(tree)) < 80:
        forms.append(tree)
    texts, latex = [*map(written, forms)], [*map(typeset, forms)]
    unit = known_unit(solution.unit or "")
    typeset_unit = typeset(quantity(number(1), unit))[1:]
    texts.append(answer_with_unit(solution))
    latex.append(f"{solution.latex}{typeset_unit}")
    text, formula = " = ".join(dict.fromkeys(texts)), " = ".join(dict.fromkeys(latex))
    if solution.decimal not in (None, solution.answer):
        text += f" ≈ {answer_with_unit(replace(solution, answer=solution.decimal))}"
    return Step(because(line) + text, formula, facts(calculator, tree))


def facts(calculator: Calculator, tree: Node) -> list[Step]:
    """The constants and the conversion factors that a line rests on."""
    names = dict.fromkeys(part.text for part in walk(tree) if part.head == "physical")
    steps = [Step(f"{name} is {CONSTANTS[name].description}") for name in names]
    for source, target in calculator.conversions:
        if is_reading(source) or is_reading(target):
            steps.append(Step(_scale_formula(source, target)))
            continue
        large, small = sorted((source, target), key=size_of, reverse=True)
        factor = _brief(size_of(large) / size_of(small))
        sign = "≈" if factor.error else "="
        steps.append(Step(f"1 {unit_text(large)} {sign} {factor.text} {unit_text(small)}"))
    return steps


def _brief(value: Any) -> Shown:
    return show(value, prefer_decimal=True, brief=True, measured=False, style=None)


def _scale_formula(source: Powers, target: Powers) -> str:
    def shift(powers: Powers) -> Any:
        return sympy.Rational(powers[0][0].zero if is_reading(powers) else Fraction(0))

    ratio = size_of(source) / size_of(target)
    offset = shift(source) * ratio - shift(target)
    formula = unit_text(source)
    if ratio < 1:
        formula = f"({formula} {_signed(offset / ratio)})" if offset else formula
        return f"{unit_text(target)} = {formula} × {ratio}"
    formula += f" × {ratio}" if ratio != 1 else ""
    return f"{unit_text(target)} = {formula} {_signed(offset) if offset else ''}".strip()


def _signed(value: Any) -> str:
    return f"{'-' if value < 0 else '+'} {_brief(abs(value)).text}"


def answer_with_unit(solution: Solution) -> str:
    answer = "no solution" if solution.answer is None else solution.answer
    return f"{answer}{'' if solution.unit in (None, '°') else ' '}{solution.unit or ''}"
