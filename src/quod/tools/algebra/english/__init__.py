"""Translates a problem in English into the algebra tool's formal language, or declines.

`segments` and `formulas` make tokens; the rules in `phrases` give each phrase a meaning; `writing`
turns a whole problem's meaning into formal text. Every parse is tried, and the problem is read
only if all that make sense agree.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from quod.notation import NotationError, WordError
from quod.tools.algebra.english.doubts import is_doubtful
from quod.tools.algebra.english.stated_pi import with_stated_pi

MAX_CHARACTERS = 2000
MAX_TOKENS = 200
MAX_PARSES = 200
_LONG_CALCULATION = re.compile(
    r"(?i)(?:what is|calculate|compute|find|work out):? ((?:[-+*/×÷^!\d .()]|mod)++)\??"
)
_BETWEEN = re.compile(r"(?<!difference )(?<!distance )\bbetween\b", re.I)
_ENDS_STATED = re.compile(r"\b(?:strictly|inclusive|exclusive)", re.I)
_SLIP = re.compile(r"Unbalanced|ambiguous")


@dataclass(frozen=True)
class Translation:
    formal: str
    assumptions: tuple[str, ...] = ()
    # "What is x?" takes it that x exists, so finding none points to a misreading.
    presumes_answer: bool = False


def translate(text: str, names: Collection[str] = ()) -> Translation | None:
    """`names` are those that earlier problems defined, such as `ans`."""
    from quod.tools.algebra import stories

    if len(text) > MAX_CHARACTERS and (asked := _LONG_CALCULATION.fullmatch(text)):
        return Translation(f"evaluate {asked[1].rstrip('.')}")
    if len(text) <= MAX_CHARACTERS and (formal := with_stated_pi(text)):
        return Translation(formal, presumes_answer=True)
    if translation := _by_grammar(text, names):
        return translation
    formal = stories.translate(text)
    return Translation(formal, presumes_answer=True) if formal else None


def _by_grammar(text: str, names: Collection[str]) -> Translation | None:
    if len(text) > MAX_CHARACTERS or is_doubtful(text):
        return None
    from quod.tools.algebra.english import engine, formulas, segments, shorthand, writing

    _load_phrases()
    text = shorthand.written_out(text)
    found = segments.segments(text, engine.LEXICON, names)
    if not found or len(found) > MAX_TOKENS:
        return None
    try:
        tokens, assumptions = formulas.tokens_of(found, text, names)
        parses = engine.Chart(tokens).whole("problem")
    except (WordError, engine.TooAmbiguousError):
        return None
    except NotationError as error:
        # In a short request with no LaTeX, a faulty formula is a slip and not foreign notation.
        cut_short = "too soon" in error.reason and text.rstrip(" ?")[-1] in "+-*/^"
        slip = cut_short or _SLIP.search(error.reason)
        if slip and len(found) <= 10 and not re.search(r"[$\\]", text):
            raise
        return None
    readings = writing.readings(parses, names) if len(parses) <= MAX_PARSES else []
    if len(readings) != 1:
        return None
    reading = readings[0]
    assumptions += reading.assumptions
    if _leaves_out_ends(text, reading.formal):
        assumptions.append("“Between” leaves out both ends; add “inclusive” to count them.")
    return Translation(reading.formal, tuple(assumptions), reading.presumes_answer)


def _leaves_out_ends(text: str, formal: str) -> bool:
    """Whether a bare "between" became two strict bounds."""
    added = formal.count(" < ") - len(re.findall(r"<(?!=)", text))
    return added >= 2 and bool(_BETWEEN.search(text)) and not _ENDS_STATED.search(text)


@cache
def _load_phrases() -> None:
    phrases = import_module(f"{__name__}.phrases")
    for module in iter_modules(phrases.__path__):
        import_module(f"{phrases.__name__}.{module.name}")
