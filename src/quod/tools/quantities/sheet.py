"""Reads a worksheet's rows into lines, each for this tool or for the algebra tool to answer."""

import difflib
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from quod.core.errors import InputError, LimitError
from quod.core.tool import Context
from quod.notation import WordError
from quod.notation.tree import STATEMENTS, free_symbols, walk
from quod.tools.algebra import TOOL as ALGEBRA
from quod.tools.algebra.registry import load_functions
from quod.tools.algebra.rounding import Style, take_style
from quod.tools.errors import AmbiguityError, BeyondRulesError
from quod.tools.quantities.catalogue import known_names
from quod.tools.quantities.evidence import has_verb, uses_units
from quod.tools.quantities.expression import Expression, holds_units, read_expression, written
from quod.tools.quantities.literals import Evidence, find_literals
from quod.tools.quantities.operations import Operation, read_operation
from quod.tools.quantities.outline import NAME, Row, mentions_units
from quod.tools.quantities.units import Powers, unit_text

_STATED_RESULT = re.compile(
    r"(?P<sum>[^=<>!]*[-+*/×÷^(][^=<>!]*?) *[=≈] *(?P<result>-?[\d.,/]+%?(?: ?[^\W\d]+)?)"
)

# Times of day, ratios, dates, other money, feet and inches, and a run of words.
_EVERYDAY = re.compile(r"\d ?: ?\d|\d/\d+/\d{2}|[€£¥₹¢]|\d['\"]|[^\W\d]{2} [^\W\d]{2}")
_DATE = re.compile(r"(?<![\d./-])(?:\d{4}-\d\d-\d\d|\d\d?([-/])\d\d?\1(?:19|20)\d\d)(?![\d./-])")
_COUNTED_IN_THOUSANDS = re.compile(
    r"salary|wage|pay|\brent|revenue|sales|income|profit|cost|price|budget|loan|debt"
    r"|saving|invest|principal|fund|tax|fee\b|expense|bonus|worth|population|users|views",
    re.IGNORECASE,
)


class _UndefinedNameError(InputError):
    def __init__(self, name: str, hint: str) -> None:
        super().__init__(f"{name} is not a unit, and no earlier line defines it.{hint}")
        self.name = name


@dataclass
class Line:
    row: Row
    needs: list[str]  # the earlier names that it uses
    expression: Expression | None = None  # None for a line that only the algebra tool can read
    style: Style | None = None
    ending: str = ""  # the words that gave the style
    is_request: bool = False
    unknowns: list[str] = field(default_factory=list)
    operation: Operation | None = None  # algebra or calculus with units

    @property
    def has_units(self) -> bool:
        return bool(self.operation or (self.expression and self.expression.has_units))


@dataclass
class Sheet:
    lines: list[Line]
    reading: str
    assumptions: list[str]


def read_sheet(rows: list[Row], context: Context) -> Sheet | None:
    """None for what is better taken as algebra, or as prose."""
    load_functions("\n".join(row.body for row in rows))
    own = [row for row in rows if row.number]
    notes: list[str] = []
    with_units = uses_units(rows, notes)
    lines: list[Line] = []
    for row in rows:
        try:
            lines.append(_read_line(row, lines, with_units, context, notes))
        except LimitError:
            raise
        except InputError as error:
            _report(row, own, error)
            return None
    for index, line in enumerate(lines):
        later = lines[index + 1 :]
        if line.unknowns and not line.is_request and not any(step.is_request for step in later):
            _report(line.row, own, _undefined(line.unknowns[0], _names(lines[:index])))
            return None
        if any(step.row.name in line.unknowns for step in later) and not line.is_request:
            return None
    if not _is_ours(lines):
        return None
    _refuse_lookalikes(lines)
    return Sheet(lines, _reading(lines), notes)


def _refuse_lookalikes(lines: list[Line]) -> None:
    """A name that is given a value, and then met only as a unit, was probably meant."""
    used = {name for line in lines for name in line.needs}
    used |= {line.row.name for line in lines if not line.row.number}  # from an earlier problem
    for line in lines:
        for name, source in line.expression.lookalikes.items() if line.expression else ():
            if name not in used:
                raise AmbiguityError(
                    f"{line.row.label}: `{source}` is ambiguous, since {name} has a value that "
                    "nothing else uses. Write * to multiply, or spell out the unit."
                )


def _report(row: Row, own: list[Row], error: InputError) -> None:
    """Raise the fault, but only in text that is plainly a worksheet."""
    is_step = (
        row.name or NAME.fullmatch(row.body) or re.fullmatch(r"\w+(?: ?[-+*/] ?\w+)+", row.body)
    )
    has_word = any(len(step.name) > 2 and "(" not in step.name for step in own)
    is_long = len(own) > 1 or "_" in row.name or row.comment
    is_sheet = is_step and has_word and is_long and all(step.name for step in own[:-1])
    if isinstance(error, AmbiguityError):
        raise AmbiguityError(f"{row.label}: {error}")
    if is_sheet and not _states_a_problem(row, own):
        kind = BeyondRulesError if _is_foreign(row.body, error) else InputError
        raise kind(f"{row.label}: {error}")


def _is_foreign(body: str, error: InputError) -> bool:
    """Whether the step is in everyday notation, as `9:30` and `50k` are, and so no slip."""
    if isinstance(error, BeyondRulesError | WordError):
        return True
    counted = isinstance(error, _UndefinedNameError) and re.search(
        rf"(?<![\w.])[\d.,]+ ?{re.escape(error.name)}\b", body
    )
    return bool(counted or _EVERYDAY.search(body))


def _states_a_problem(row: Row, own: list[Row]) -> bool:
    """Facts in any order, or a list that ends `force = ?`, are sound though they are no steps."""
    later = {step.name for step in own[own.index(row) + 1 :]} if row in own else set()
    is_asked = any(re.fullmatch(r"(?:\?+|_{2,})(?: .*)?", step.body) for step in own)
    return is_asked or bool(later.intersection(NAME.findall(row.body)) - {row.name})


def _undefined(name: str, names: Collection[str]) -> InputError:
    close = difflib.get_close_matches(name, [*names, *known_names()], 1, 0.8)
    hint = f" Did you mean {close[0]}?" if close else ""
    return _UndefinedNameError(name, hint)


def _names(lines: list[Line]) -> list[str]:
    names = [line.row.name.partition("(")[0] for line in lines if line.row.name]
    return [*names, "ans"] if any(line.row.number for line in lines) else names


def _read_line(
    row: Row, before: list[Line], with_units: bool, context: Context, notes: list[str]
) -> Line:
    names = _names(before)
    if len(row.name) == 1 and row.name in names:
        raise InputError(f"{row.name} already has a value.")
    if not row.body:
        raise InputError("Nothing follows the equals sign.")
    _refuse_shorthand(row)
    words = NAME.findall(row.body)
    needs = [name for name in dict.fromkeys(names) if name in words]
    if "(" in row.name:
        return Line(row, needs)
    body, style = take_style(row.body)
    ending = row.body[len(body) :]
    if with_units and has_verb(body) and (operation := _operation(body, before, names)):
        notes += operation.assumptions
        return Line(row, operation.names, style=style, is_request=True, operation=operation)
    stated = _STATED_RESULT.fullmatch(body) if len(row.name) > (0 if before else 1) else None
    if stated and not has_verb(body):
        body = stated["sum"]
        notes.append(f"{row.label} is recomputed; its stated {stated['result']} is not used.")
    fault: InputError | None = None
    expression = None
    try:
        expression = read_expression(body, names, with_units)
    except (LimitError, AmbiguityError):
        raise
    except InputError as error:
        fault = error
    unknowns = [n for n in free_symbols(expression.tree) if n not in names] if expression else []
    functions = {line.row.name[0] for line in before if "(" in line.row.name} & set(needs)
    if expression and expression.is_arithmetic and not unknowns and not functions:
        notes += expression.assumptions
        return Line(row, free_symbols(expression.tree), expression, style, ending)
    opens_with_verb = has_verb(row.body) and words[0] not in names
    if expression and not opens_with_verb and not any(len(name) > 2 for name in unknowns):
        return _formula(row, needs, expression, unknowns, names)
    if not row.name and not any(line.row.number for line in before):
        raise fault or _undefined(unknowns[0] if unknowns else row.body, names)
    trials = (replace(context, names=_stand_ins(before, value)) for value in ("1", "x"))
    task = next(filter(None, (ALGEBRA.read(row.body, trial) for trial in trials)), None)
    is_prose = " " in row.body and not (expression and expression.has_units)
    if task and (opens_with_verb or (is_prose and (has_verb(task.reading) or not expression))):
        return Line(row, needs, is_request=True)
    raise fault or _undefined(max(unknowns, key=len, default=row.body), names)


def _refuse_shorthand(row: Row) -> None:
    """What would be read, and wrongly, as a subtraction or as kelvins."""
    if date := _DATE.search(row.body):
        raise BeyondRulesError(f"{date[0]} looks like a date. For a sum, put spaces in it.")
    if _COUNTED_IN_THOUSANDS.search(row.name) and re.fullmatch(r"[\d.]+ ?[KMBm]", row.body):
        raise BeyondRulesError(f"Write {row.body} in full, as in 1,500,000.")


def _operation(body: str, before: list[Line], names: list[str]) -> Operation | None:
    """None where the algebra tool can take the line as it stands."""
    try:
        operation = read_operation(body, names)
    except (LimitError, AmbiguityError):
        raise
    except InputError:
        return None
    measured: set[str] = set()
    for line in before:
        if line.has_units or measured & set(line.needs):
            measured |= {line.row.name, "ans"}
    if operation is None or measured & set(operation.names):
        return operation
    plain = bool(before) or any(q.evidence == Evidence.PLAIN for q in find_literals(body, names))
    plain = plain or (operation.verb != "solve" and any(map(holds_units, operation.trees[1:])))
    return operation if plain and any(map(holds_units, operation.trees)) else None


def _stand_ins(lines: list[Line], value: str) -> dict[str, str]:
    """Enough for the algebra tool to say whether it can read a line, before any value is known."""
    rows = [line.row for line in lines if line.row.name]
    return {"ans": value} | {row.name: row.body if "(" in row.name else value for row in rows}


def _formula(
    row: Row, needs: list[str], expression: Expression, unknowns: list[str], names: list[str]
) -> Line:
    """Mathematics beyond arithmetic: an integral, a matrix, or an expression in unknowns."""
    if expression.has_units:
        if unknowns:
            raise _undefined(unknowns[0], names)
        raise BeyondRulesError("Quantities with units can be used only in arithmetic.")
    is_equation = any(part.head in STATEMENTS for part in walk(expression.tree))
    if is_equation and row.name:
        raise InputError("A step has one equals sign. To name a root, write `x = solve ...`.")
    if row.name in unknowns:
        raise _undefined(row.name, names)
    return Line(row, needs, is_request=is_equation, unknowns=unknowns)


def _is_ours(lines: list[Line]) -> bool:
    own = [line for line in lines if line.row.number]
    if any(line.is_request and not line.row.name and line.unknowns for line in own[:-1]):
        return False  # a system of equations
    if "(" in own[-1].row.name:
        return False
    if any(line.has_units for line in lines):
        return len(own) > 1 or bool(own[0].expression or own[0].operation)
    if not any(line.row.name for line in own):
        return False
    if len(own) == 1 and re.fullmatch("[a-z]{2}", own[0].row.name) and not own[0].row.comment:
        return False  # `xy = 6`
    # With letters for names and nothing else special, the algebra tool reads the lines as givens.
    return all(line.expression for line in lines) or any(
        line.row.name
        and (
            line.is_request
            or line.row.comment
            or NAME.fullmatch(line.row.name[1:])
            or "_" in line.row.name
        )
        for line in own
    )


def _reading(lines: list[Line]) -> str:
    names = set(_names(lines))

    def spelled(powers: Powers) -> str:
        return unit_text(powers, lambda unit: unit.symbol in names)

    def in_full(powers: Powers) -> str:
        return unit_text(powers, lambda unit: len(unit.symbol) < 3 and unit.symbol != "°")

    texts = [line_text(line, spelled) for line in lines]
    has_units = any(line.expression and line.expression.has_units for line in lines)
    rows = [replace(line.row, number=1, body=text) for line, text in zip(lines, texts, strict=True)]
    if has_units and not (uses_units(rows, []) and any(mentions_units(text) for text in texts)):
        texts = [line_text(line, in_full) for line in lines]  # else `5 t` would be read as 5*t
    return "\n".join(
        (f"{line.row.name} = {text}" if line.row.name else text)
        + (f"  # {line.row.comment}" if line.row.comment else "")
        for line, text in zip(lines, texts, strict=True)
    )


def line_text(line: Line, spell: Callable[[Powers], str] = unit_text) -> str:
    if line.expression is None:
        return line.row.body
    targets = " and ".join(map(spell, line.expression.targets))
    arrow = (
        " to "
        if targets.startswith("in") or (targets and written(line.expression.tree).endswith(" in"))
        else " in "
    )
    return written(line.expression.tree, spell) + (arrow + targets if targets else "") + line.ending
