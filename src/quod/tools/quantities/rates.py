"""Questions of steady motion, which give two of distance, time and speed and ask for the third."""

import re

from quod.tools.quantities.catalogue import unit
from quod.tools.quantities.literals import find_literals
from quod.tools.quantities.phrases import read_unit
from quod.tools.quantities.units import dimension_of

_ROLES = {unit("m").dimension: "D", unit("s").dimension: "T", unit("kn").dimension: "V"}
_WHO = r"(?:(?:an?|the) [a-z]+|i|you|we|he|she|it|they)"
_GO = (
    r"(?:travel(?:s|l?ed|l?ing)?|driv(?:es?|ing)|drove|walk(?:s|ed|ing)?|run(?:s|ning)?|ran"
    r"|cycl(?:es?|ed|ing)|fl(?:y|ies|ew|ying)|go(?:es|ing)?|went|cover(?:s|ed|ing)?"
    r"|mov(?:es?|ed|ing)|rid(?:es?|ing)|rode|swims?|swam|sail(?:s|ed|ing)?)"
)
_SPEED = r"(?:average |constant |steady )?speed"
_FACT = rf"(?:(?:a distance of )?<D>|(?:in|for) <T>|(?:at )?(?:an? {_SPEED} of )?<V>)"
_FACTS = rf"(?: (?:(?:if|when) {_WHO} |that |which )?(?:{_GO} )?{_FACT})*"
_STORY = rf"(?:(?:if )?{_WHO} (?:is )?{_GO}{_FACTS}[.,] )?"
_ASKS = {
    "<D> / <T>": rf"(?:(?:what is|what was|find|calculate) )?(?:the|its|his|her|their|my) {_SPEED}"
    rf"(?: of {_WHO})?|how fast (?:is|was|does|did) {_WHO}(?: {_GO})?",
    "<D> / <V>": rf"how long (?:does|will|would|did) (?:it|{_WHO}) take(?: (?:for )?{_WHO})?"
    rf"(?: to {_GO})?|how long to {_GO}",
    "<V> * <T>": rf"(?:how far|what distance) (?:does|do|will|would|can|did) {_WHO}{_FACTS} {_GO}",
}


def rate_question(text: str) -> str | None:
    if not re.search(r"(?i)\b(?:how (?:long|far|fast)|speed|distance)\b", text):
        return None
    skeleton, position, given = "", 0, {}
    for literal in find_literals(text, ()):
        role = f"<{_ROLES.get(dimension_of(literal.powers))}>"
        if role in given:
            return None
        given[role] = text[literal.start : literal.end]
        skeleton += text[position : literal.start].lower() + role
        position = literal.end
    tail = text[position:]
    wanted = re.search(r",? in ([^,]+)$", tail)
    target = wanted[1] if wanted and read_unit(wanted[1]) else ""
    skeleton += (tail[: wanted.start()] if wanted and target else tail).lower()
    for formula, ask in _ASKS.items():
        first, operator, second = formula.split()
        if set(given) == {first, second} and re.fullmatch(f"{_STORY}(?:{ask}){_FACTS}", skeleton):
            return f"{given[first]} {operator} {given[second]}" + (
                f" to {target}" if target else ""
            )
    return None
