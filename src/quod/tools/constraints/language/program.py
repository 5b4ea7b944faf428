"""A problem in the language: declarations, definitions, constraints and one goal."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from quod.core.errors import InputError, LimitError
from quod.tools.constraints.language.grammar import Node, node, parse_items, refuse_bare_number

MAX_CHARACTERS = 200_000

Kind = Literal["int", "bool", "real", "any"]
GoalKind = Literal["find", "list", "count", "minimize", "maximize", "values"]


@dataclass(frozen=True)
class Line:
    """One statement, and the user's words for it."""

    text: str
    words: str


@dataclass(frozen=True)
class Declaration:
    name: str
    kind: Kind
    indices: tuple[Node, ...]
    domain: Node | None
    limits: tuple[tuple[str, Node], ...]  # such as (">=", 0)
    words: str


@dataclass(frozen=True)
class Definition:
    name: str
    value: Node
    words: str
    implicit: bool = False  # it lacks `let`, so it may be a constraint on a misspelt name


@dataclass(frozen=True, eq=False)
class Requirement:
    condition: Node
    words: str


@dataclass(frozen=True)
class Goal:
    kind: GoalKind = "find"
    expression: Node | None = None
    words: str = ""


@dataclass
class Program:
    reading: str
    statements: list[Declaration | Definition | Requirement] = field(default_factory=list)
    goal: Goal = Goal()
    assumptions: list[str] = field(default_factory=list)


_KINDS: dict[str, Kind] = {"int": "int", "boo": "bool", "rea": "real", "var": "any"}
_TYPE = re.compile(
    r"(int(?:eger)?s?|bool(?:ean)?s?|reals?|var(?:iable)?s?):?\s+(?=[^\W\d]|\d+\s*<)", re.I
)
_LET = re.compile(r"(?:let|set|const)\s+(?=\w)", re.I)
_FILLER = re.compile(
    r"(?:constraints?|subject to|such that|require)(?:\s*:\s*|\s+(?![=<>!+*/-])|$)|s\.t\.:?\s*",
    re.I,
)
_BARE_CALL = re.compile(r"(all[ _]?(?:different|equal)|distinct):?\s+(?!\()(.+)", re.I | re.S)
_ELLIPSIS = re.compile(r"\{\s*(-?\d+)\s*,(?:\s*(-?\d+)\s*,)?\s*(?:\.\.\.|…)\s*,\s*(-?\w+)\s*\}")
_LABEL = re.compile(r"[\d)] +(\(\d{1,3}\))$")
_SOLUTIONS = r"(?:\s+(?:the\s+)?(?:solutions|assignments))?"
_GOALS: tuple[tuple[GoalKind, str], ...] = (
    ("list", rf"(?:list(?:\s+all)?|find\s+all){_SOLUTIONS}"),
    ("count", rf"count(?:\s+all)?{_SOLUTIONS}"),
    ("find", r"find(?:\s+(?:one|any|a\s+solution|one\s+solution))?|solve(?:\s+satisfy)?"),
    ("minimize", r"(?:solve\s+)?minimi[sz]e\b:?(.+)"),
    ("maximize", r"(?:solve\s+)?maximi[sz]e\b:?(.+)"),
    ("values", r"(?:find\s+)?(?:the\s+)?values?\s+of\s(.+)"),
    ("find", r"find\s(.+)"),
)


def split_lines(text: str) -> list[Line]:
    """A statement ends at `;` or a line's end, unless it is plainly unfinished there.

    A heading such as `for i in 1..3:` applies to each line that is indented under it.
    """
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"A constraint problem may have up to {MAX_CHARACTERS:,} characters.")
    lines: list[Line] = []
    headings: list[tuple[int, str]] = []
    fresh = False  # the last heading has no statement yet
    for indent, row in _rows(text):
        while headings and indent <= headings[-1][0] and not fresh:
            headings.pop()
        fresh = row.endswith(":")
        if fresh:
            headings.append((indent, row))
            continue
        for part in filter(None, map(str.strip, row.split(";"))):
            whole = " ".join([*(heading for _, heading in headings), part])
            lines.append(Line(whole, whole))
    return [*lines, Line(headings[-1][1], headings[-1][1])] if fresh else lines


def _rows(text: str) -> Iterator[tuple[int, str]]:
    parts: list[str] = []
    indent = depth = 0
    written = [(raw, raw.split("#")[0].strip()) for raw in text.splitlines()]
    written = [(raw, row) for raw, row in written if row and not re.fullmatch(r"```\w*", row)]
    for (raw, row), (_, following) in pairwise([*written, ("", "")]):
        indent = indent if parts else len(raw) - len(raw.lstrip())
        parts.append(row)
        depth += sum(map(row.count, "([{")) - sum(map(row.count, ")]}"))
        unfinished = re.search(r"(?:[-+*,=<>]|\b(?:and|or|then|else))$", row[-6:])
        if depth <= 0 and not unfinished and not re.fullmatch(r"\+[^<>=≤≥≠]+", following):
            yield indent, " ".join(parts)
            parts, depth = [], 0
    if parts:
        yield indent, " ".join(parts)


def parse_program(lines: list[Line]) -> Program:
    program = Program("\n".join(line.text for line in lines))
    names: set[str] = set()
    goals = []
    for line in lines:
        text = _ELLIPSIS.sub(_as_span, line.text)
        text = text[filler.end() :] if (filler := _FILLER.match(text)) else text
        if not text:
            continue
        if label := _LABEL.search(text):
            message = "This may be a factor or a label. Write * before it, or # for a label."
            raise InputError.at(message, text, label.start(1))
        if goal := _goal(text, line.words, names):
            goals.append(goal)
            continue
        for statement in _statements(text, line, names):
            if not isinstance(statement, Requirement):
                if statement.name in names:
                    raise InputError(f"{statement.name} is declared twice: {line.words}")
                names.add(statement.name)
            program.statements.append(statement)
    goals = [goal for goal in goals if goal.kind != "find"]
    if len(goals) > 1:
        raise InputError(f"Give one goal, not both {goals[0].words!r} and {goals[1].words!r}.")
    program.goal = goals[0] if goals else Goal()
    return program


def _as_span(listed: re.Match[str]) -> str:
    first, second, last = listed.groups()
    return listed[0] if second and int(second) != int(first) + 1 else f"{first}..{last}"


def _goal(text: str, words: str, names: set[str]) -> Goal | None:
    for kind, pattern in _GOALS:
        if match := re.fullmatch(pattern, text, re.I | re.S):
            items = parse_items(match[1]) if match.groups() else ()
            if kind == "find" and all(item.op == "name" and item.data in names for item in items):
                return Goal()
            if len(items) > 1:
                raise InputError(f"A goal takes one expression: {words}")
            return Goal("values" if kind == "find" else kind, items[0] if items else None, words)
    return None


def _statements(
    text: str, line: Line, names: set[str]
) -> Iterator[Declaration | Definition | Requirement]:
    if typed := _TYPE.match(text):
        kind = _KINDS[typed[1][:3].lower()]
        for item in _share_tails(parse_items(text[typed.end() :])):
            yield _declaration(item, kind, line.words)
        return
    explicit = _LET.match(text)
    if bare := _BARE_CALL.fullmatch(text):
        text = f"{bare[1]}({bare[2]})"
    written = parse_items(text[explicit.end() :] if explicit else text)
    items = _share_tails(written)
    sources = _sources(text) if line.text == line.words and len(items) > 1 else []
    apart = written == items and len(sources) == len(items)
    conditions = []
    for place, item in enumerate(items):
        subject = item.args[0] if item.op in ("member", "compare") else item
        unknown = _is_new(subject, names)
        if item.op == "member" and unknown:
            yield _declaration(item, "any", line.words)
        elif (
            item.op == "compare"
            and item.data == ("=",)
            and subject.op == "name"
            and (unknown or explicit)
        ):
            yield Definition(subject.data, item.args[1], line.words, implicit=not explicit)
        elif explicit:
            raise InputError(f"A definition has the form `let name = value`: {line.words}")
        elif apart:
            refuse_bare_number(item)
            yield Requirement(item, sources[place])
        else:
            conditions.append(item)
    if conditions:
        yield Requirement(node("both", *conditions), line.words)


def _is_new(subject: Node, names: set[str]) -> bool:
    root = _root(subject)
    return root is not None and root not in names


def _root(reference: Node) -> str | None:
    while reference.op == "index":
        reference = reference.args[0]
    return str(reference.data) if reference.op == "name" else None


def _sources(text: str) -> list[str]:
    """The text between its outermost commas."""
    depth, cuts = 0, [-1]
    for place, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        if character == "," and depth == 0:
            cuts.append(place)
    return [text[a + 1 : b].strip() for a, b in zip(cuts, [*cuts[1:], len(text)], strict=True)]


def _share_tails(items: tuple[Node, ...]) -> tuple[Node, ...]:
    """`x, y >= 0` is `x >= 0, y >= 0`, and `0 <= x, y <= 9` bounds both on both sides."""
    shared: list[Node] = []
    waiting: list[Node] = []
    for item in items:
        if _root(item):
            waiting.append(item)
            continue
        if item.op in ("member", "compare") and len(item.args) == 2 and _root(item.args[0]):
            opening = shared[-1] if shared else item
            if (
                _opens(opening)
                and item.op == "compare"
                and item.args[1].op == "number"
                and item.data[0] in ("<", "<=")
            ):
                low, first = shared.pop().args
                signs = opening.data + item.data
                subjects = [first, *waiting, item.args[0]]
                shared += [node("compare", low, s, item.args[1], data=signs) for s in subjects]
                waiting = []
                continue
            waiting = [node(item.op, subject, item.args[1], data=item.data) for subject in waiting]
        shared += [*waiting, item]
        waiting = []
    return (*shared, *waiting)


def _opens(item: Node) -> bool:
    """Whether it has the form `0 <= x`."""
    if item.op != "compare" or item.data not in (("<",), ("<=",)):
        return False
    low = item.args[0].args[0] if item.args[0].data == (-1,) else item.args[0]
    return low.op == "number" and _root(item.args[1]) is not None


_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def _declaration(item: Node, kind: Kind, words: str) -> Declaration:
    subject, domain = item, None
    limits: tuple[tuple[str, Node], ...] = ()
    if item.op == "member":
        subject, domain = item.args
        if (
            kind == "real"
            and domain.op == "list"
            and len(domain.args[0].args if domain.args else ()) == 2
        ):
            domain = node("span", *domain.args[0].args)
    elif item.op == "compare" and set(item.data) <= _MIRRORED.keys() and len(item.args) <= 3:
        subject, limits = item.args[-2], ((item.data[-1], item.args[-1]),)
        if len(item.args) == 3:
            limits += ((_MIRRORED[item.data[0]], item.args[0]),)
    name = _root(subject)
    if name is None:
        raise InputError(f"A declaration has a form like `int x, y in 0..9`: {words}")
    indices: tuple[Node, ...] = ()
    while subject.op == "index":
        subject, indices = subject.args[0], (*subject.args[1:], *indices)
    return Declaration(name, kind, indices, domain, limits, words)
