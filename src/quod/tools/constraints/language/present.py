"""An outcome as an answer, a witness and steps."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from quod.core.result import Step
from quod.core.tool import Solution
from quod.tools.constraints.language import figures
from quod.tools.constraints.language.evaluate import Evaluator
from quod.tools.constraints.language.ground import Ground
from quod.tools.constraints.language.program import Program
from quod.tools.constraints.language.solving import Conflict, Outcome
from quod.tools.constraints.language.values import Array, Assignment, Label

_UNIQUENESS = {True: "It is the only solution.", False: "There are other solutions too."}


def present(program: Program, ground: Ground, outcome: Outcome) -> Solution:
    goal, by = program.goal, " and ".join(outcome.solvers) or "inspection"
    assignments = list(map(ground.assignment, outcome.points))
    solution = Solution(
        None, assumptions=program.assumptions[:], method=f"Solved by {by}.", value=outcome
    )
    if goal.kind == "count":
        solution.answer = str(outcome.count)
        solution.assumptions.append("Every declared variable counts, constrained or not.")
        solution.steps = [Step(f"{by[0].upper()}{by[1:]} gives {outcome.count}.")]
    if outcome.conflict:
        solution.steps.append(_conflict_step(outcome.conflict))
    if not assignments:
        return solution
    first = assignments[0]
    solution.witness = {name: _as_json(shape, first) for name, shape in ground.shapes.items()}
    if goal.kind == "list":
        solution.answer = "\n".join(as_text(ground, assignment) for assignment in assignments)
        solution.steps = [Step(f"{by} lists every solution: {len(assignments):,} in all.")]
        solution.figure = figures.listing(assignments)
        return solution
    solution.figure = figures.draw(program, ground, first)
    if goal.kind == "find":
        solution.answer = as_text(ground, first)
        solution.steps = [Step(f"{by} found values that meet every constraint.")]
        if outcome.unique is not None:
            solution.steps.append(Step(_UNIQUENESS[outcome.unique]))
    elif goal.kind == "values":
        values = list(map(Evaluator(program, ground.labels).target, assignments))
        listed = ", ".join(map(str, values))
        solution.answer = listed if len(values) == 1 else f"{{{listed}}}"
        solution.steps = [
            Step(f"It is {value} when {as_text(ground, assignment)}.")
            for value, assignment in zip(values, assignments, strict=True)
        ] + [Step("No solution gives it another value.")]
    else:
        _optimum(solution, goal.kind == "maximize", outcome, as_text(ground, first))
    return solution


def _optimum(solution: Solution, greatest: bool, outcome: Outcome, where: str) -> None:
    extreme, large = ("maximum", "large") if greatest else ("minimum", "far below zero")
    if outcome.unattained is None:
        value = Fraction(outcome.targets[0])
        solution.answer = str(value)
        if value.denominator > 1:
            sign = "-" * (value < 0)
            solution.latex = rf"{sign}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
            solution.decimal = f"{Decimal(value.numerator) / value.denominator:.10g}"
        solution.steps = [
            Step(f"It is {value} when {where}."),
            Step(f"No solution does better, so that is the {extreme}."),
        ]
        return
    limit = outcome.unattained.limit
    solution.witness = solution.figure = None
    if limit is None:
        solution.answer, why = "unbounded", f"the goal can be made as {large} as you like"
    else:
        solution.answer = f"no {extreme} (it approaches {limit})"
        why = f"the goal comes as near to {limit} as you like, and never reaches it"
    solution.steps = [
        Step(f"There are solutions, such as {where}."),
        Step(f"There is no {extreme}: {why}."),
    ]


def _conflict_step(conflict: Conflict) -> Step:
    if not conflict.members:
        return Step("The goal has no value for any allowed values of the variables.")
    if len(conflict.members) == 1:
        heading = "No allowed values of the variables meet this constraint:"
    elif conflict.minimal:
        heading = "These constraints conflict, and without any one of them the others can be met:"
    else:
        heading = "These constraints conflict (there was no time to find a smaller set):"
    return Step(heading, children=[Step(member.words) for member in conflict.members])


def as_text(ground: Ground, assignment: Assignment) -> str:
    return ", ".join(
        f"{name} = {_text(shape, assignment)}" for name, shape in ground.shapes.items()
    )


def _is_list(shape: Array) -> bool:
    return all(isinstance(key, int) for key in shape.keys)


def _text(shape: Any, assignment: Assignment) -> str:
    if not isinstance(shape, Array):
        return str(assignment[shape])
    if _is_list(shape):
        return f"[{', '.join(_text(item, assignment) for item in shape.items)}]"
    entries = (f"{key}: {_text(item, assignment)}" for key, item in shape.by_key.items())
    return f"{{{', '.join(entries)}}}"


def _as_json(shape: Any, assignment: Assignment) -> Any:
    if not isinstance(shape, Array):
        value = assignment[shape]
        return str(value) if isinstance(value, Label | Fraction) else value
    if _is_list(shape):
        return [_as_json(item, assignment) for item in shape.items]
    return {str(key): _as_json(item, assignment) for key, item in shape.by_key.items()}
