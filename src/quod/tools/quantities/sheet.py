"""Reads a worksheet's rows into lines that this tool calculates or that the algebra tool answers."""

import difflib
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from quod.core.errors import InputError, LimitError
from quod.core.tool import Context
from quod.notation.tree import STATEMENTS, free_symbols, walk
from quod.tools.algebra import TOOL as ALGEBRA
from quod.tools.algebra.registry import load_functions, openings
from quod.tools.algebra.rounding import Style, take_style
from quod.tools.quantities.catalogue import known_names
from quod.tools.quantities.expression import Expression, read_expression, written
from quod.tools.quantities.literals import Evidence, find_literals, split_target
from quod.tools.quantities.outline import NAME, Row, mentions_units
from quod.tools.quantities.units import Powers, unit_text

_STATED_RESULT = re.compile(
    r"(?P<sum>[^=<>!]*[-+*/×÷^(][^=<>!]*?) *[=≈] *(?P<result>-?[\d.,/]+%?(?: ?[^\W\d]+)?)"
)
_MONEY = re.compile(r"(?<=\d) ?(?:USD|dollars?)\b(?! ?/)")


@dataclass
class Line:
    row: Row
    needs: list[str]  # the earlier names that it uses
    expression: Expression | None = None  # None for a line that only the algebra tool can read
    style: Style | None = None
    ending: str = ""  # the words that gave the style
    is_request: bool = False
    unknowns: list[str] = field(default_factory=list)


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
    with_units = _uses_units(rows, notes)
    lines: list[Line] = []
    for row in rows:
        try:
            lines.append(_read_line(row, lines, with_units, context, notes))
        except LimitError:
            raise
        except InputError as error:
            return _fault(row, own, error)
    for index, line in enumerate(lines):
        later = lines[index + 1 :]
        if line.unknowns and not line.is_request and not any(step.is_request for step in later):
            return _fault(line.row, own, _undefined(line.unknowns[0], _names(lines[:index])))
        if any(step.row.name in line.unknowns for step in later) and not line.is_request:
            return None
    if not _is_ours(lines):
        return None
    return Sheet(lines, _reading(lines), notes)


def _fault(row: Row, own: list[Row], error: InputError) -> None:
    """Report a fault only in text that is plainly a worksheet."""
    steps = all(r.name or NAME.fullmatch(r.body) or r is not row for r in own)
    named = any(len(r.name) > 2 and "(" not in r.name for r in own)
    if steps and named and (len(own) > 1 or "_" in row.name) and all(r.name for r in own[:-1]):
        raise InputError(f"{row.label}: {error}")


def _undefined(name: str, names: Collection[str]) -> InputError:
    close = difflib.get_close_matches(name, [*names, *known_names()], 1, 0.8)
    hint = f" Did you mean {close[0]}?" if close else ""
    return InputError(f"{name} is not a unit, and no earlier line defines it.{hint}")


def _names(lines: list[Line]) -> list[str]:
    names = [line.row.name.partition("(")[0] for line in lines if line.row.name]
    return [*names, "ans"] if any(line.row.number for line in lines) else names


def _uses_units(rows: list[Row], notes: list[str]) -> bool:
    """Also drops dollar signs from a worksheet that has no other unit."""
    found, converts = [], False
    for index, row in enumerate(rows):
        names = {earlier.name for earlier in rows[:index]}
        head, targets = split_target(take_style(_MONEY.sub("", row.body))[0])
        converts |= bool(targets) and not _has_verb(head)
        literals = find_literals(head, names)
        found += [
            literal for literal in literals if row.number or literal.evidence == Evidence.PLAIN
        ]
        converts |= (
            not literals and not targets and mentions_units(head) and not find_literals(head, ())
        )
    if converts or any(literal.evidence == Evidence.PLAIN for literal in found):
        return True
    if not found:
        for row in rows:
            row.body = _MONEY.sub("", row.body)
        return False
    if not all(literal.evidence for literal in found):
        return False
    if len(rows) == 1:
        # `2 m^2 + 3 m - 5` is a polynomial.
        letters = {word for literal in found for word in literal.words}
        rest = rows[0].body
        for literal in reversed(found):
            rest = f"{rest[: literal.start]}Q{rest[literal.end :]}"
        polynomial = re.search(r"[\^²³]", rows[0].body) or re.search(
            r"[-+] *[\d.]+ *(?:$|[-+)])|^[\d.]+ *[-+]", rest
        )
        spaced = any(literal.evidence == Evidence.SPACED for literal in found)
        if not spaced or (len(letters) == 1 and polynomial):
            return False
    letters_as_units = {
        q.words[0]: q.powers[0][0] for q in found if q.powers and q.words[0].isalpha()
    }
    notes += [f"{w} means {u.plural}." for w, u in letters_as_units.items() if len(w) == 1]
    return True


def _read_line(
    row: Row, before: list[Line], with_units: bool, context: Context, notes: list[str]
) -> Line:
    names = _names(before)
    if len(row.name) == 1 and row.name in names:
        raise InputError(f"{row.name} already has a value.")
    if not row.body:
        raise InputError("Nothing follows the equals sign.")
    words = NAME.findall(row.body)
    needs = [name for name in dict.fromkeys(names) if name in words]
    if "(" in row.name:
        return Line(row, needs)
    body, style = take_style(row.body)
    ending = row.body[len(body) :]
    if row.name and (stated := _STATED_RESULT.fullmatch(body)) and not _has_verb(body):
        if len(row.name) > 1 or before:
            body = stated["sum"]
            notes.append(
                f"{row.label} is recomputed; its stated result, {stated['result']}, is not used."
            )
    fault: InputError | None = None
    expression = None
    try:
        expression = read_expression(body, names, with_units)
    except LimitError:
        raise
    except InputError as error:
        fault = error
    unknowns = [n for n in free_symbols(expression.tree) if n not in names] if expression else []
    functions = {line.row.name[0] for line in before if "(" in line.row.name} & set(needs)
    if expression and expression.is_arithmetic and not unknowns and not functions:
        notes += expression.assumptions
        return Line(row, [n for n in free_symbols(expression.tree)], expression, style, ending)
    opens_with_verb = _has_verb(row.body) and words[0] not in names
    if expression and not opens_with_verb and not any(len(name) > 2 for name in unknowns):
        return _formula(row, needs, expression, unknowns, names)
    if not row.name and not any(line.row.number for line in before):
        raise fault or _undefined(unknowns[0] if unknowns else row.body, names)
    stand_ins = {line.row.name: line.row.body if "(" in line.row.name else "1" for line in before}
    stand_ins = {name: value for name, value in {"ans": "1", **stand_ins}.items() if name}
    task = ALGEBRA.read(row.body, replace(context, names=stand_ins))
    is_prose = " " in row.body and not (expression and expression.has_units)
    if task and (opens_with_verb or (is_prose and (_has_verb(task.reading) or not expression))):
        return Line(row, needs, is_request=True)
    raise fault or _undefined(max(unknowns, key=len, default=row.body), names)


def _formula(
    row: Row, needs: list[str], expression: Expression, unknowns: list[str], names: list[str]
) -> Line:
    """Mathematics beyond arithmetic: an integral, a matrix, or an expression in unknowns."""
    if expression.has_units:
        if unknowns:
            raise _undefined(unknowns[0], names)
        raise InputError("Quantities with units can be used only in arithmetic.")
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
    if any(line.expression and line.expression.has_units for line in lines):
        return len(own) > 1 or own[0].expression is not None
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
    uses_units = any(line.expression and line.expression.has_units for line in lines)
    rows = [replace(line.row, number=1, body=text) for line, text in zip(lines, texts, strict=True)]
    if uses_units and not (_uses_units(rows, []) and any(mentions_units(text) for text in texts)):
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


def _has_verb(reading: str) -> bool:
    """Whether its last line opens with one of the algebra tool's requests."""
    return bool(next(openings(reading.split("\n")[-1]))[0])
