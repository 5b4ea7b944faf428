"""The laws of probability for two named events: `P(A) = 0.3` and so on, and one more asked for.

Every event is a sum of the four regions of a Venn diagram, so the facts become equations in
a = P(A), b = P(B) and c = P(A and B).
"""

import re

from quod.tools.algebra.stories.wording import ASK

_CHANCE = r"P\((?:[^()]|\([^()]*\))+\)"
_VALUE = r"\d*\.?\d+(?:/[1-9]\d*|%)?"
_SPELLINGS = [
    (r" ?(?:\\cap\b|∩) ?", " and "),
    (r" ?(?:\\cup\b|∪) ?", " or "),
    (r" ?(?:\\mid\b|\|) ?", " given "),
    (r"\b([A-Z])(?:'|′|\^\{?c\}?)", r"not \1"),
    (r"\) ?= ?", ") = "),
]
_KINDS = {"independent": "c = a*b", "mutually exclusive": "c = 0", "disjoint": "c = 0"}
_RELATED = re.compile(
    rf"(?:[Tt]he )?(?:2 )?(?:[Ee]vents )?[A-Z] and [A-Z] (?:are|be) "
    rf"({'|'.join(_KINDS)})(?: events)?"
)
_CONNECTING = r"(?i)(?:\b(?:if|let|suppose|given|that|with|where|such|and)\b|[.,; ])*"
_POSSIBLE = "given c >= 0, c <= a, c <= b, a + b - c <= 1"


def translate(story: str) -> str | None:
    for pattern, replacement in _SPELLINGS:
        story = re.sub(pattern, replacement, story)
    letters = sorted(set(re.findall(r"\b[A-OQ-Z]\b", story)))
    asked = re.search(rf"(?i:{ASK})({_CHANCE})", story)
    if not asked or not 1 <= len(letters) <= 2:
        return None
    rest = story.replace(asked[0], "")
    facts = [_KINDS[kind] for kind in _RELATED.findall(rest)]
    for chance, value in re.findall(rf"({_CHANCE}) = ({_VALUE})", rest):
        facts.append((formula := _formula(chance, letters)) and f"{formula} = {value}")
    rest = re.sub(rf"{_CHANCE} = {_VALUE}", "", _RELATED.sub("", rest))
    wanted = _formula(asked[1], letters)
    if not (facts and all(facts) and wanted and re.fullmatch(_CONNECTING, rest)):
        return None
    return f"given {', '.join(facts)}\n{_POSSIBLE}\nfind the value of {wanted}"


def _formula(chance: str, letters: list[str]) -> str:
    event, given, condition = chance[2:-1].partition(" given ")
    regions, within = _regions(event, letters), _regions(condition, letters)
    if regions is None or (given and not within):
        return ""
    return f"({_size(regions & within)})/({_size(within)})" if within else _size(regions)


def _regions(event: str, letters: list[str]) -> set[tuple[int, int]] | None:
    """Each region says whether the first event happens in it, and whether the second does."""
    every = {(first, second) for first in (0, 1) for second in (0, 1)}
    if not (found := re.fullmatch(r"(not )?([A-Z])(?: (and|or) (not )?([A-Z]))?", event)):
        return None
    named = [(found[2], found[1]), (found[5] or found[2], found[4] if found[5] else found[1])]
    if not {letter for letter, _ in named} <= set(letters):
        return None
    left, right = ({r for r in every if r[letters.index(x)] != bool(no)} for x, no in named)
    return left | right if found[3] == "or" else left & right


def _size(regions: set[tuple[int, int]]) -> str:
    shares = {(1, 1): (0, 0, 0, 1), (1, 0): (0, 1, 0, -1), (0, 1): (0, 0, 1, -1)}
    rows = [shares.get(region, (1, -1, -1, 1)) for region in regions]
    totals = map(sum, zip(*rows, strict=True))
    terms = [f"{'+-'[n < 0]} {name}" for n, name in zip(totals, "1abc", strict=False) if n]
    return " ".join(terms).removeprefix("+ ") or "0"
