"""Works through a worksheet line by line, tracing and explaining each."""

from dataclasses import dataclass, field, replace

from quod.core.errors import InputError, LimitError, UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import parse
from quod.notation.tree import COMPARISONS, Node, walk
from quod.tools.algebra import TOOL as ALGEBRA
from quod.tools.quantities.calculation import Claim, calculate
from quod.tools.quantities.explanation import answer_with_unit, because
from quod.tools.quantities.expression import holds_units, quantity, written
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
        why = row.comment or (f"Work out {row.name}." if row.name else "Work out the answer.")
        heading = f"{row.name} = " if row.name else ""
        with context.tracer.step(
            "execute", "calculator", why=why, input=heading + line_text(line), needs=needs
        ) as step:
            try:
                worked = _work(line, known, context)
            except (InputError, UnsolvedError) as error:
                if len(sheet.lines) == 1:
                    raise
                kind = next(
                    k for k in (LimitError, InputError, UnsolvedError) if isinstance(error, k)
                )
                raise kind(f"{row.label}: {error}") from None
            if worked.claim is None:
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
    restyled = line.style and line.style.kind in ("percentage", "mixed number")
    if line.expression and numbers == values and (line.expression.has_units or not restyled):
        measured = any(earlier.measured for name in values if (earlier := known[name].claim))
        solution, step, claim = calculate(line, numbers, measured)
        value = None if claim.calculation.head in COMPARISONS else claim.carried
        return Worked(line, solution, step, value, claim)
    for name, value in values.items():
        if value and holds_units(value):
            raise InputError(f"{name} has units, and only arithmetic can use them.")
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
    task = ALGEBRA.read(line_text(line), inner)
    if task is None:
        raise UnsolvedError("It cannot be read with the values of the earlier lines.")
    reason = "The algebra tool has no method that solves this."
    for solution in ALGEBRA.solve(task, inner):
        checks = ALGEBRA.check(task, solution, inner)
        if failed := [check for check in checks if check.status == "failed"]:
            reason = f"The solver's answer failed its check. {failed[0].detail}"
            continue
        result = answer_with_unit(solution)
        text = f"{line.row.name} = {result}" if line.row.name else result
        step = Step(f"{because(line)}{line_text(line)} gives {text}", None, solution.steps)
        return Worked(line, solution, step, _as_value(solution), checks=checks)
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
