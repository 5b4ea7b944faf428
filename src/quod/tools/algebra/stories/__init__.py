"""Turns short applied problems into formal requests: data, chance, figures and money.

Each reader is a grammar that accounts for the whole text, and is imported only if a cue occurs.
"""

import re
from importlib import import_module

from quod.core.errors import LimitError

_LONGEST_STORY = 600  # characters, apart from lists of numbers
_LONGEST_DATA = 120_000
_PERCENTAGE = " as a percentage"
_CUES = {
    "distributions": r"~|\\sim|distribut|binomial|poisson|normal|\bz\b|\btrials\b|critical",
    "two_events": r"\bP\(",
    "chance": r"probabilit|chance|how likely|expected|\bP\(",
    "data": r"mean|average|median|mode|range|varia|deviation|quartile|iqr|percentile|regression"
    r"|correlation|best.fit|least.squares|summar",
    "averages": r"mean|average",
    "triangles": r"triangle\W+(?:triangle )?[A-Z]{3}\b",
    "angles": r"plement|angle",
    "coordinates": r"\(\s*-?[\d\\][^()]*,|\bline|slope|gradient|intercept|circle|ellipse|hyperbola"
    r"|parabola|region|bounded|intersect",
    "figures": r"circ|square|rectang|triang|hypotenuse|gon\b|rhomb|trapez|parallelogram|kite|sector"
    r"|ellipse|cub|box|prism|spher|cylind|cone|pyramid|tetrahedron",
    "percentages": r"%|percent|per cent",
    "interest": r"interest|compounded|loan|mortgage",
}


def translate(text: str) -> str | None:
    if len(words := re.sub(r"[-\d.,()\s]+", "", text)) > _LONGEST_STORY:
        return None
    if len(text) > _LONGEST_DATA:
        if re.search(_CUES["data"], words, re.IGNORECASE):
            raise LimitError(f"A list of data is limited to {_LONGEST_DATA:,} characters.")
        return None
    for name, cue in _CUES.items():
        if (name == "data" or len(text) <= _LONGEST_STORY) and re.search(cue, text, re.IGNORECASE):
            story, ending = import_module(f"{__name__}.wording").plain_story(text)
            if formal := import_module(f"{__name__}.{name}").translate(story):
                return _with_ending(formal, ending)
    return None


def _with_ending(formal: str, ending: str) -> str | None:
    """A rounding that the problem asks for replaces the reader's own."""
    if not ending:
        return formal
    if formal.endswith(_PERCENTAGE):
        rounding = ending.removeprefix(_PERCENTAGE)
        return None if rounding.startswith(" as ") else formal + rounding
    return re.sub(r" (?:to 2 decimal places|as a decimal)$", "", formal) + ending
