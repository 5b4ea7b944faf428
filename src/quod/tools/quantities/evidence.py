"""Decides whether a worksheet's letters are units at all: `2 m + 3 m` might be algebra."""

import re

from quod.tools.algebra.registry import openings
from quod.tools.algebra.rounding import take_style
from quod.tools.quantities.constants import SYMBOLS
from quod.tools.quantities.literals import Evidence, Literal, find_literals, split_target
from quod.tools.quantities.outline import NAME, Row

_MONEY = re.compile(r"(?<=\d) ?(?:USD|dollars?)\b(?! ?/)")
_MARKED_UP = re.compile(r"\d ?(?:USD|dollars?) *[-+] *[\d.]+ ?%")
_ELECTRICAL = re.compile(r"\d [CFHT]\b")  # these are units beside a likelier one
_BARE_TERM = re.compile(r"[-+] *[\d.]+ *(?:$|[-+)])|^[\d.]+ *[-+]")


def has_verb(reading: str) -> bool:
    """Whether its last line opens with one of the algebra tool's requests."""
    return bool(next(openings(reading.split("\n")[-1]))[0])


def uses_units(rows: list[Row], notes: list[str]) -> bool:
    """Also drops the dollars from a worksheet that has no other unit."""
    found: list[Literal] = []
    names: set[str] = set()
    electrical = 0
    for row in rows:
        head, targets = split_target(take_style(_MONEY.sub("", row.body))[0])
        literals = find_literals(head, names)
        plain = any(literal.evidence == Evidence.PLAIN for literal in literals)
        constants = set(NAME.findall(head)) & SYMBOLS.keys() - names
        if plain or constants or _MARKED_UP.search(row.body) or (targets and not has_verb(head)):
            return True
        if re.fullmatch(rf"[\d.]+ {re.escape(row.name)}", head) and literals:
            return True  # `V = 12 V` is no equation
        found += literals if row.number else []
        electrical += len(_ELECTRICAL.findall(head)) if row.number else 0
        names.add(row.name)
    if not found:
        for row in rows:
            row.body = _MONEY.sub("", row.body)
        return False
    doubtful = sum(not literal.evidence for literal in found)
    if doubtful > electrical or doubtful == len(found):
        return False
    if len(rows) == 1 and _may_be_algebra(rows[0].body, found):
        return False
    letters = {literal.words[0]: literal.powers[0][0] for literal in found if literal.powers}
    notes += [f"{word} means {unit.plural}." for word, unit in letters.items() if word.isalpha()]
    return True


def _may_be_algebra(text: str, literals: list[Literal]) -> bool:
    """`2m + 3m`, `2 L + 2 W` and `2 m^2 + 3 m - 5` are."""
    if not any(literal.evidence == Evidence.SPACED for literal in literals):
        return True
    letters = {word for literal in literals for word in literal.words}
    if len(letters) > 1 and not "".join(letters).islower() and not re.search(r"[*/×·÷]", text):
        return True
    return len(letters) == 1 and bool(re.search(r"[\^²³]", text) or _BARE_TERM.search(text))
