"""Judges the values that someone proposes."""

import re
from fractions import Fraction
from typing import Any

from quod.core.errors import InputError
from quod.core.result import Judgement
from quod.core.tool import Solution
from quod.tools.constraints.grading import DENIAL
from quod.tools.constraints.language.evaluate import Evaluator
from quod.tools.constraints.language.expand import Expander
from quod.tools.constraints.language.grammar import Node, parse_items
from quod.tools.constraints.language.ground import Ground
from quod.tools.constraints.language.program import Program
from quod.tools.constraints.language.solving import Outcome
from quod.tools.constraints.language.values import Array, Assignment, Label, cell_name


def judge(
    program: Program, ground: Ground, solution: Solution | None, answer: str
) -> Judgement | None:
    goal, evaluator = program.goal.kind, Evaluator(program, ground.labels)
    answer = answer.strip().removesuffix(".")
    if goal in ("count", "values"):
        return None
    if DENIAL.fullmatch(answer) or answer.lower() == "yes":
        if solution is None:
            return Judgement("undecided", "Quod could not settle whether there is a solution.")
        truth = (
            "There is no solution."
            if solution.answer is None
            else f"The answer is {solution.answer}"
        )
        right = (solution.answer is None) != (answer.lower() == "yes" and goal == "find")
        return Judgement(
            "right" if right and (goal == "find" or answer.lower() != "yes") else "wrong", truth
        )
    if goal in ("minimize", "maximize") and not re.search(r"[=,:\[]", answer):
        return None  # the optimum's value, for plain comparison
    answer = re.sub(r'(?i)^yes\W+|"(-?\d+/\d+)"', r"\1", answer)
    try:
        parts = re.split(r"[;\n]|\bor\b", answer) if goal == "list" else [answer]
        assignments = [read_assignment(ground, part) for part in parts if part.strip()]
    except InputError as error:
        if goal in ("minimize", "maximize"):
            return None  # it may be the optimum's value
        return Judgement("undecided", f"Give values as in `x = 1, y = 2`. {error}")
    for assignment in assignments:
        if fault := evaluator.fault(assignment):
            return Judgement("wrong", fault)
    if not assignments:
        return None
    if goal == "find":
        return Judgement("right", "It meets every constraint.")
    if solution is None:
        return Judgement(
            "undecided", "It meets every constraint, but Quod could not finish its own search."
        )
    outcome: Outcome = solution.value
    if goal == "list":
        missed = len(outcome.points) - len({frozenset(a.items()) for a in assignments})
        return (
            Judgement("wrong", f"It misses {missed} of the solutions.")
            if missed
            else Judgement("right", "These are all the solutions.")
        )
    reached = evaluator.target(assignments[0])
    if outcome.unattained is None and [reached] == outcome.targets:
        return Judgement(
            "right", f"It meets every constraint and reaches the best value, {reached}."
        )
    return Judgement(
        "wrong", f"It is allowed but reaches {reached}; the answer is {solution.answer}."
    )


def read_assignment(ground: Ground, text: str) -> Assignment:
    """From `x = 1, q = [2, 3], r[1] = red`, a JSON object, or the values alone in order."""
    items = parse_items(re.sub(r"(?:,?\s+and\s+|[;\n]\s*)(?=\S)", ", ", text.strip()))
    expander = Expander()
    expander.labels, expander.naming = dict(ground.labels), True
    cells = {cell.name: cell.name for cell in ground.cells}
    assignment: Assignment = {}

    def give(target: Node, value: Node) -> None:
        keys: tuple[Any, ...] = ()
        while target.op == "index":
            target, keys = target.args[0], (*map(expander.value, target.args[1:]), *keys)
        name = cell_name(str(target.data), keys)
        if (shape := ground.shapes.get(name) or cells.get(name)) is None:
            raise InputError(f"{name} is not a variable of this problem.")
        _fill(shape, expander.value(Node("tuple", (value,))).items[0], assignment)

    if len(items) == 1 and items[0].op == "table":
        for entry in items[0].args:
            give(*entry.args)
    elif all(item.op == "compare" and set(item.data) == {"="} for item in items):
        for item in items:
            for target in item.args[:-1]:
                give(target, item.args[-1])
    else:
        values = items[0].args if len(items) == 1 and items[0].op == "tuple" else items
        if len(values) != len(ground.shapes):
            raise InputError("Name each variable.")
        for name, value in zip(ground.shapes, values, strict=True):
            give(Node("name", data=name), value)
    return assignment


def _fill(shape: Any, value: Any, assignment: Assignment) -> None:
    if isinstance(shape, Array):
        if not isinstance(value, Array) or len(value.items) != len(shape.items):
            raise InputError(f"An array of {len(shape.items)} values is needed.")
        named = set(value.keys) == set(shape.keys)
        for cell, item in zip(
            shape.items, map(value.by_key.get, shape.keys) if named else value.items, strict=True
        ):
            _fill(cell, item, assignment)
    elif (
        not isinstance(value, int | Fraction | Label)
        or assignment.setdefault(shape, value) != value
    ):
        raise InputError(f"{shape} needs one value.")
