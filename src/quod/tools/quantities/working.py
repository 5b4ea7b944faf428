"""Works through a worksheet line by line, tracing and explaining each."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import sympy

from quod.core.errors import InputError, LimitError, UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import parse, to_latex
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, free_symbols, number, substitute, symbol, walk
from quod.tools.algebra import TOOL as ALGEBRA
from quod.tools.quantities import ambiguity
from quod.tools.quantities.arithmetic import Calculator, Quantity, size_of
from quod.tools.quantities.constants import CONSTANTS
from quod.tools.quantities.display import SIGNIFICANT_FIGURES, Shown, show
from quod.tools.quantities.expression import holds_units, quantity, typeset, written
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.sheet import Line, Sheet, line_text
from quod.tools.quantities.units import Powers, is_reading, single, unit_text

_ROUNDED = f"The answer is rounded to {SIGNIFICANT_FIGURES} significant figures."


@dataclass
class Claim:
    """That a calculation, with its names replaced by their values, comes to these parts' sum."""

    calculation: Node
    parts: list[tuple[Shown, Powers]]
    carried: Node  # the value that later lines use
    measured: bool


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
        if self.value is None or self.claim is None:
            return self.solution.answer or ""
        if not holds_units(self.value) or self.claim.measured or not self.claim.parts[1:]:
            shown, powers = self.claim.parts[0]
            if self.claim.measured or not shown.error:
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
    return replace(
        final.solution,
        assumptions=list(dict.fromkeys(notes)),
        steps=[w.step for w in done]
        if done[1:]
        else [*final.step.children, replace(final.step, children=[])],
        method="Work through the lines in order." if done[1:] else "Calculate exactly.",
        names={name: text for name, text in names.items() if text},
        value=done,
    )


def answer_with_unit(solution: Solution) -> str:
    answer = "no solution" if solution.answer is None else solution.answer
    return (
        f"{answer} {solution.unit}".replace(" °", "°", solution.unit == "°")
        if solution.unit
        else answer
    )


def _work(line: Line, known: dict[str, Worked], context: Context) -> Worked:
    if "(" in line.row.name:
        return Worked(
            line, Solution(line.row.body), Step(f"{line.row.name} = {line.row.body}"), None
        )
    values = {name: known[name].value for name in line.needs}
    if line.expression and all(values.values()):
        if (
            line.expression.has_units
            or not line.style
            or line.style.kind not in ("percentage", "mixed number")
        ):
            return _calculate(line, {n: v for n, v in values.items() if v}, known)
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
        step = Step(f"{_because(line)}{line_text(line)} gives {text}", None, solution.steps)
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


def _calculate(line: Line, values: dict[str, Node], known: dict[str, Worked]) -> Worked:
    assert line.expression
    tree, targets = substitute(line.expression.tree, values), line.expression.targets
    calculator = Calculator()
    calculation = ambiguity.as_meant(tree, targets, calculator.notes)
    result = calculator.evaluate(calculation)
    if isinstance(result.magnitude, sympy.logic.boolalg.BooleanAtom):
        verdict = str(bool(result.magnitude))
        claim = Claim(calculation, [(Shown(verdict), ())], parse(verdict.lower()).tree, False)
        step = Step(f"{written(tree)} is {verdict.lower()}", None, _facts(calculator, tree))
        return Worked(line, Solution(verdict, assumptions=calculator.notes), step, None, claim)
    if not result.magnitude.is_number or not result.magnitude.is_finite:
        raise InputError("The value is undefined, as a division by zero is.")
    measured = any(map(_is_measured, walk(tree))) or any(u.measured for t in targets for u, _ in t)
    measured |= any(claim.measured for name in values if (claim := known[name].claim))
    decimals = any(part.head == "percent" or "." in part.text for part in walk(tree))
    parts = [
        (
            show(
                p.magnitude,
                prefer_decimal=decimals,
                brief=bool(p.powers) or holds_units(tree),
                measured=measured,
                style=line.style if last else None,
            ),
            p.powers,
        )
        for p, last in _in_targets(result, targets, calculator)
    ]
    whole = calculator.convert(result, targets[0]) if targets else result
    if (line.style and len(parts) == 1) or (not parts[0][0].error and len(parts) == 1):
        carried = quantity(parse(parts[0][0].text).tree, parts[0][1])
    else:
        carried = quantity(from_sympy(whole.magnitude), whole.powers)
    if whole.is_change and whole.powers == single("K"):
        carried = replace(carried, text="Δ°C")
    solution = _solution(parts)
    solution.assumptions = calculator.notes + [_ROUNDED] * bool(
        parts[-1][0].error and not line.style
    )
    claim = Claim(calculation, parts, carried, measured)
    return Worked(line, solution, _step(line, tree, solution, calculator), carried, claim)


def _is_measured(part: Node) -> bool:
    if part.head == "physical":
        return CONSTANTS[part.text].measured
    return part.head == "quantity" and any(unit.measured for unit, _ in known_unit(part.text))


def _in_targets(
    result: Quantity, targets: tuple[Powers, ...], calculator: Calculator
) -> list[tuple[Quantity, bool]]:
    """Whole numbers of every unit but the last, as in 5 ft 10.9 in; and whether each is the last."""
    parts = []
    for target in targets[:-1]:
        result = calculator.convert(result, target)
        if is_reading(target) or result.magnitude.is_negative:
            raise InputError("Only a positive amount can be split between units.")
        whole = sympy.floor(result.magnitude)
        parts.append((Quantity(whole, target), False))
        result = Quantity(result.magnitude - whole, target)
    if len(targets) > 1 and not size_of(targets[-1]) < size_of(targets[-2]):
        raise InputError("Name the larger unit first, as in `feet and inches`.")
    return [*parts, (calculator.convert(result, targets[-1]) if targets else result, True)]


def _solution(parts: list[tuple[Shown, Powers]]) -> Solution:
    if len(parts) == 1:
        shown, powers = parts[0]
        latex = to_latex(parse(shown.text).tree)
        return Solution(shown.text, latex, shown.decimal, unit_text(powers) or None)
    trees = [quantity(parse(shown.decimal or shown.text).tree, powers) for shown, powers in parts]
    return Solution(" ".join(map(written, trees)), r"\ ".join(map(typeset, trees)))


def _because(line: Line) -> str:
    comment = line.row.comment.rstrip(".:")
    return f"{comment[0].upper()}{comment[1:]}: " if comment else ""


def _step(line: Line, tree: Node, solution: Solution, calculator: Calculator) -> Step:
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
    return Step(_because(line) + text, formula, _facts(calculator, tree))


def _facts(calculator: Calculator, tree: Node) -> list[Step]:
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
