"""Splits text into a worksheet's rows. This is the cheap screen: it parses no mathematics."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from quod.core.errors import LimitError
from quod.tools.quantities.constants import SYMBOLS
from quod.tools.quantities.english import as_calculation, plain_units
from quod.tools.quantities.literals import Evidence, find_literals, split_target
from quod.tools.quantities.stories import as_worksheet

MAX_LINES = 500
MAX_LINE_CHARACTERS = 2000
_LONGEST_QUESTION = 400
_MANY_UNITS = 20  # in so long a line, these show that it is no other tool's

NAME = re.compile(r"[^\W\d][^\W²³¹⁰⁴-⁹]*")
_ASSIGNMENT = re.compile(
    rf"(?:(?:\d+[.)]|[-*•]) )?(?P<name>{NAME.pattern}(?: [a-z]{{2,}}){{0,5}}"
    r"|[a-zA-Z]\([a-z](?:, ?[a-z])*\)) *:?=(?![=>]) *(?P<body>.*)"
)
_REQUEST = re.compile(
    r"(?i)(?:solve|find|verify|check|show|prove|plot|let|given|if|is|when|where) (?!:?=)"
)
_ASK = r"(?:(?:find|calculate|compute|evaluate|what is) )"
_STATED_GRAVITY = re.compile(
    r"(?P<question>.+?)[.,?]? [(\[]?(?:(?:[Tt]ak(?:e|ing)|[Uu]s(?:e|ing)|[Aa]ssum(?:e|ing)) "
    r"|(?<=[(\[]))g ?(?:=|as) ?(?:(?P<metric>9\.81?|10)|(?P<value>\d[\d.]* ?"
    r"(?:(?:m|cm|ft)(?:/s(?:\^2|²)| ?s(?:\^-2|⁻²))|N/kg)))\.?[)\]]?[.?]?"
)
_THING = r"(?:mass|object|body|box|block|person|stone|ball|crate)"
_WEIGHT = re.compile(
    rf"(?i:{_ASK})the weight of an? (?:(\d[\d.]* ?kg) {_THING}"
    rf"|(?:{_THING} (?:of|with)(?: a)? )?mass (?:of )?(\d[\d.]* ?kg))"
)
_COMMENT = re.compile(r"(?:^|\s)#|#\s")
_APPLIED = re.compile(
    r"(?:a|arc)?(?:sin|cos|tan|sec|csc|cot)h?[xyθA-C]|(?:ln|log|sqrt)\d*[xy]"
)  # sinx


@dataclass
class Row:
    number: int  # 0 for a name that an earlier problem defined
    name: str
    body: str
    comment: str = ""

    @property
    def label(self) -> str:
        place = f"Line {self.number}" if self.number else "An earlier value"
        return f"{place} ({self.name})" if self.name else place


def outline(text: str, earlier: Mapping[str, str]) -> list[Row] | None:
    """None unless the text begins with a named step, or is one line that may involve units."""
    if len(text) <= _LONGEST_QUESTION:
        text = _with_gravity(text) or text
        text = _givens_first(text) if "=" in text else as_worksheet(text) or text
    first = next((line for line in text.split("\n") if line.strip()[:1] not in ("#", "")), "")
    opening = first.strip()[:MAX_LINE_CHARACTERS]
    if _ASSIGNMENT.match(opening) and not _REQUEST.match(opening):
        rows = _rows(text)
        if rows is None or not _join_spaced_names(rows):
            return None
        return _borrowed(rows, earlier) + rows
    if len(text) > _LONGEST_QUESTION or "\n" in text.strip():
        return None
    body, comment = _without_comment(text)
    rows = [Row(1, "", as_calculation(plain_units(body)), comment)]
    if _is_prose(rows[0].body):
        return None
    rows = _borrowed(rows, earlier) + rows
    return rows if any(mentions_units(row.body) for row in rows) else None


def _with_gravity(text: str) -> str | None:
    """A closing "Take g = 10" becomes the first line of a worksheet."""
    if not (stated := _STATED_GRAVITY.fullmatch(text.strip())):
        return None
    if weight := _WEIGHT.fullmatch(stated["question"]):
        rest = f"({weight[1] or weight[2]}) * g"
    else:
        rest = re.sub(f"(?i)^{_ASK}", "", _givens_first(stated["question"]))
    grams = re.search(r"[\d/] ?g\b|\b(?:in|to) g\b", rest)
    if grams or not re.search(r"\bg\b", rest) or not mentions_units(plain_units(rest)):
        return None
    return f"g = {stated['value'] or stated['metric'] + ' m/s^2'}\n{rest}"


def _givens_first(text: str) -> str:
    """`m*a where m = 2 kg and a = 3 m/s^2` is a worksheet, with its last line first."""
    given = rf"{NAME.pattern} ?= ?[^=,;\n]+?"
    givens = rf"(?P<givens>{given}(?:(?:,? and|,) {given})*)"
    question = text.strip().rstrip(".?")
    found = re.fullmatch(
        rf"(?i)(?:if|given|let) {givens}[,.] (?:then )?{_ASK}(?P<last>.+)", question
    ) or re.fullmatch(rf"(?i){_ASK}?(?P<last>.+?),? (?:where|if|when|with) {givens}", question)
    if not found:
        return text
    lines = re.split(r",? and |, ", found["givens"])
    literals = [literal for line in lines for literal in find_literals(plain_units(line), ())]
    plain = any(literal.evidence == Evidence.PLAIN for literal in literals)
    return "\n".join([*lines, found["last"]]) if plain else text


def _is_prose(calculation: str) -> bool:
    """Whether two words stand side by side before the target, and outside any unit."""
    head = split_target(re.sub(r",? (?:to \d+|to the nearest|as an?) [a-z. ]+$", "", calculation))[
        0
    ]
    for literal in reversed(find_literals(head, ())):
        head = f"{head[: literal.start]}1{head[literal.end :]}"
    return bool(re.search(r"(?<![\\A-Za-z])[A-Za-z]{2,} (?!pi\b)[a-z]{2,}\b(?![(_])", head))


def mentions_units(text: str) -> bool:
    head, targets = split_target(text)
    literals = find_literals(head, ())
    if any(literal.evidence >= Evidence.SPACED for literal in literals):
        return True
    words = NAME.findall(head)
    return bool(targets and (literals or words)) or any(word in SYMBOLS for word in words)


def _without_comment(line: str) -> tuple[str, str]:
    mark = _COMMENT.search(line)
    return (line[: mark.start()], line[mark.end() :].strip("# \r")) if mark else (line, "")


def _rows(text: str) -> list[Row] | None:
    rows: list[Row] = []
    heading = ""  # a comment on a line of its own explains the next step
    for number, line in enumerate(text.split("\n"), 1):
        code, comment = _without_comment(line)
        statements = [part.strip() for part in re.split(r"(?<!\\);(?![^()\[\]]{0,200}[)\]])", code)]
        if not any(statements):
            heading = comment or heading
        for statement in filter(None, statements):
            if len(statement) > MAX_LINE_CHARACTERS:
                literals = find_literals(statement[:MAX_LINE_CHARACTERS], ())
                if sum(literal.evidence == Evidence.PLAIN for literal in literals) > _MANY_UNITS:
                    limit = f"{MAX_LINE_CHARACTERS:,} characters"
                    raise LimitError(f"A line of a worksheet is limited to {limit}.")
                return None
            if len(rows) == MAX_LINES:
                if all(row.name for row in rows):
                    raise LimitError(f"A worksheet is limited to {MAX_LINES} lines.")
                return None
            statement = re.sub(r"^print\((.*)\)$", r"\1", statement)
            step = None if _REQUEST.match(statement) else _ASSIGNMENT.fullmatch(statement)
            name, body = (step["name"], step["body"]) if step else ("", statement)
            rows.append(Row(number, name, plain_units(body), comment or heading))
            heading = ""
    return None if any(_APPLIED.fullmatch(row.name) for row in rows) else rows


def _join_spaced_names(rows: list[Row]) -> bool:
    """`total cost` becomes `total_cost`, if later use shows that it is a name and not a request."""
    spaced = {row.name for row in rows if " " in row.name and "(" not in row.name}
    patterns = {name: re.compile(rf"\b{name}\b") for name in sorted(spaced, key=len, reverse=True)}
    for index, row in enumerate(rows[:-1] or rows):
        if row.name in spaced and not any(row.name in later.body for later in rows[index + 1 :]):
            return False
    if spaced == {rows[-1].name}:
        return False
    for row in rows:
        for name, pattern in patterns.items():
            row.body = pattern.sub(name.replace(" ", "_"), row.body)
        if row.name in spaced:
            row.name = row.name.replace(" ", "_")
    return True


def _borrowed(rows: list[Row], earlier: Mapping[str, str]) -> list[Row]:
    """A row for each earlier name that is used before the text defines it."""
    keys = {key.partition("(")[0]: key for key in earlier}
    defined: set[str] = set()
    borrowed = []
    for row in rows if earlier else ():
        for word in NAME.findall(row.body):
            if word in keys and word not in defined:
                defined.add(word)
                borrowed.append(Row(0, keys[word], earlier[keys[word]]))
        defined |= {row.name.partition("(")[0], "ans"}
    return borrowed
