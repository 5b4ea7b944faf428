"""Works through a worksheet line by line, tracing and explaining each."""

import re
from dataclasses import dataclass, field, replace

from quod.core.errors import InputError, UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import parse
from quod.notation.tree import COMPARISONS, Node, walk
from quod.tools.algebra import TOOL as ALGEBRA
from quod.tools.errors import BeyondRulesError
from quod.tools.quantities.calculation import Claim, calculate, is_measured
from quod.tools.quantities.explanation import answer_with_unit, because, justification
from quod.tools.quantities.expression import Expression, holds_units, quantity, written
from quod.tools.quantities.operations import InNumbers, in_numbers
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.sheet import Line, Sheet, line_text
from quod.tools.quantities.units import Powers, unit_text


@dataclass
class Worked:
    line: Line
    solution: Solution
    step: Step
    value: Node | None  # None unless it is one number or quantity
    claim: Claim | None = None
    checks: list[Check] = field(default_factory=list)  # the algebra tool's, for a line of its own
    trace_id: str = ""
    numbers: InNumbers | None = None  # what the algebra tool was given, for a line with units

    @property
    def text(self) -> str:
        """The value as later problems are given it. Units are in full, since `5 m` is also 5*m."""
        if self.value is None:
            return self.solution.answer or ""
        if self.claim is None:
            return written(self.value, _in_full)
        (shown, powers), *smaller = self.claim.parts
        if self.claim.measured and not smaller:
            return written(quantity(parse(shown.text).tree, powers), _in_full)
        return written(self.value, _in_full)


def _in_full(powers: Powers) -> str:
    return unit_text(powers, lambda unit: len(unit.symbol) < 3 and unit.symbol.isalpha())


def work_through(sheet: Sheet, context: Context) -> Solution:
    done: list[Worked] = []
    known: dict[str, Worked] = {}
    names_ans = any(line.row.name == "ans" for line in sheet.lines)
    start = context.tracer.last()
    for line in sheet.lines:
        context.deadline.enforce()
        row = line.row
        needs = [known[name].trace_id for name in line.needs if name in known] or start
        why = justification(line)
        heading = f"{row.name} = " if row.name else ""
        with context.tracer.step(
            "execute", "calculator", why=why, input=heading + line_text(line), needs=needs
        ) as step:
            try:
                worked = _work(line, known, context)
            except (InputError, UnsolvedError) as error:
                if len(sheet.lines) == 1:
                    raise
                raise type(error)(f"{row.label}: {error}") from None
            if worked.claim is None or worked.numbers:
                step.tool = "algebra"
            step.output, worked.trace_id = answer_with_unit(worked.solution), step.id
        done.append(worked)
        if row.name:
            known[row.name.partition("(")[0]] = worked
        if row.number and "(" not in row.name and not names_ans:
            known["ans"] = worked
    notes = [*sheet.assumptions, *(note for w in done for note in w.solution.assumptions)]
    final = done[-1]
    names = {w.line.row.name: w.text for w in done if w.line.row.name} | {"ans": final.text}
    alone = [*final.step.children, replace(final.step, children=[])]
    return replace(
        final.solution,
        assumptions=list(dict.fromkeys(notes)),
        steps=[worked.step for worked in done] if done[1:] else alone,
        method="Work through the lines in order." if done[1:] else "Calculate exactly.",
        names={name: text for name, text in names.items() if text},
        value=done,
    )


def _work(line: Line, known: dict[str, Worked], context: Context) -> Worked:
    if "(" in line.row.name:
        return Worked(
            line, Solution(line.row.body), Step(f"{line.row.name} = {line.row.body}"), None
        )
    values = {name: known[name].value for name in line.needs}
    numbers = {name: value for name, value in values.items() if value}
    if line.operation and numbers == values:
        return _operate(line, numbers, known, context)
    restyled = line.style and line.style.kind in ("percentage", "mixed number")
    if line.expression and numbers == values and (line.expression.has_units or not restyled):
        measured = any(earlier.measured for name in values if (earlier := known[name].claim))
        solution, step, claim = calculate(line, numbers, measured)
        value = None if claim.calculation.head in COMPARISONS else claim.carried
        return Worked(line, solution, step, value, claim)
    for name, value in values.items():
        if value and holds_units(value):
            raise BeyondRulesError(
                f"{name} has units, which can be used in arithmetic, `solve`, "
                "`integrate ... from ... to` and `differentiate ... at`."
            )
        if known[name].solution.answer is None:
            raise UnsolvedError(f"{name} has no value, since its line has no solution.")
        if line.expression and str(known[name].solution.answer).startswith("{"):
            raise UnsolvedError(
                f"{name} has several values, {known[name].solution.answer}. "
                "Add a condition, such as `where x > 0`, to choose one."
            )
    return _ask_algebra(line, known, context)


def _ask_algebra(line: Line, known: dict[str, Worked], context: Context) -> Worked:
    names = {
        worked.line.row.name if "(" in worked.line.row.name else name: worked.text
        for name, worked in known.items()
        if not (worked.value and holds_units(worked.value))
    }
    inner = replace(context, names=names)
    solution, checks = _by_algebra(line_text(line), inner)
    result = answer_with_unit(solution)
    text = f"{line.row.name} = {result}" if line.row.name else result
    step = Step(f"{because(line)}{line_text(line)} gives {text}", None, solution.steps)
    return Worked(line, solution, step, _as_value(solution), checks=checks)


def _operate(
    line: Line, values: dict[str, Node], known: dict[str, Worked], context: Context
) -> Worked:
    assert line.operation
    numbers = in_numbers(line.operation, values)
    found, checks = _by_algebra(numbers.request, replace(context, names={}))
    found.answer = found.answer and re.sub(r"^\{([^,]*)\}$", r"\1", found.answer)
    if (value := _as_value(found)) is None:
        unit = f" {unit_text(numbers.unit)}".rstrip()
        raise UnsolvedError(
            f"It gives {found.answer}{unit}, which is not one quantity. Add a condition, such as "
            f"`where {line.operation.variable} > 0`, to choose one."
            if found.answer
            else "It has no real solution."
        )
    measured = "." in str(found.answer)
    measured |= any(is_measured(leaf) for leaf, _ in numbers.conversions)
    measured |= any(earlier.measured for name in values if (earlier := known[name].claim))
    targets = line.operation.targets or (numbers.usual,) * (numbers.usual != numbers.unit)
    answer = Expression(quantity(value, numbers.unit), targets)
    solution, last, claim = calculate(
        replace(line, row=replace(line.row, comment=""), expression=answer), {}, measured
    )
    inner = [Step(f"In SI units: {numbers.request}", None, found.steps), last]
    step = Step(f"{because(line)}{line.row.body} gives {answer_with_unit(solution)}", None, inner)
    return Worked(line, solution, step, claim.carried, claim, checks, numbers=numbers)


def _by_algebra(request: str, inner: Context) -> tuple[Solution, list[Check]]:
    task = ALGEBRA.read(request, inner)
    if task is None:
        raise UnsolvedError("It cannot be read with the values of the earlier lines.")
    reason = "The algebra tool has no method that solves this."
    for solution in ALGEBRA.solve(task, inner):
        checks = ALGEBRA.check(task, solution, inner)
        if failed := [check for check in checks if check.status == "failed"]:
            reason = f"The solver's answer failed its check. {failed[0].detail}"
            continue
        return solution, checks
    raise UnsolvedError(reason)


def _as_value(solution: Solution) -> Node | None:
    """The answer as it is written, which is what was checked, if it is one number."""
    try:
        tree = parse(solution.answer or "").tree
    except InputError:
        return None
    heads = {"number", "constant", "add", "mul", "neg", "div", "pow", "call", "percent", "degrees"}
    if any(part.head not in heads or part.text in ("oo", "true", "false") for part in walk(tree)):
        return None
    return quantity(tree, known_unit(solution.unit or ""))
