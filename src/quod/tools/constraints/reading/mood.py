"""Tells a request for an object from other sentences that are made of the same words.

Phrases are matched in any order, so they cannot tell "the tour must return" from "must the tour
return?". These shapes of a sentence ask for something that no witness answers.
"""

import re

_START = r"(?:^|(?<=[.?!,;:]))\s*"
_WITHIN = r"[^.?!\n]{0,200}?"
_NO_PREPOSITION = "".join(
    rf"(?<!\b{word})" for word in ("on", "of", "in", "for", "with", "and", "is", "there", "find")
)
_OBJECTS = (
    "triangle|clique|independent set|cover|cycle|circuit|(?:latin|magic) square|tour|array"
    "|path|sequence|ruler|colou?ring|design|labell?ing"
)
_SHAPES = (
    # "Must every tour return?" is about all solutions.
    rf"{_START}(?:must|should) (?:an?|the|each|every|all|any|it|they|\d+)\b",
    # "Is this a Latin square?" is about what is given, not about what it contains or becomes.
    rf"{_START}is (?!there\b|it possible\b){_WITHIN}{_NO_PREPOSITION} an? (?![\w-]+ graph\b)",
    rf"\b(?:find|give|show|what are|which are)(?: me)? the (?:\S+ ){{0,2}}(?:{_OBJECTS})s\b",
    # So are "Does every square have ...?", "Does a tour return?" and the claim "Every tour ...".
    rf"{_START}(?:do|does|is|are) (?:each|every|all)\b",
    rf"{_START}does an? (?:\S+ ){{0,3}}(?:{_OBJECTS}|subset)\b(?! graph)(?!{_WITHIN}\bexist)",
    rf"^\s*(?:each|every) (?:\S+ ){{0,2}}(?:{_OBJECTS}|subset)\b",
    rf"^\s*all (?:\S+ ){{0,2}}(?:{_OBJECTS}|subset)s\b(?!{_WITHIN}\b(?:that|which|whose|with)\b)"
    rf"{_WITHIN}\b(?:have|contain|sum|add|are|return|start)\b",
    r"\bwhat is the order of\b",
    r"^\s*(?:(?:i|we|you) have|there (?:is|are)) [^.?!,]{0,30}\.?\s*$",
)
_ASKS_OTHERWISE = re.compile("|".join(_SHAPES), re.IGNORECASE)


def asks_otherwise(prose: str) -> bool:
    return bool(_ASKS_OTHERWISE.search(prose))
