"""Accepts a problem's text, and undoes what pasting from a document or a chat did to it."""

import re
import unicodedata

from quod.core import limits
from quod.core.errors import InputError, LimitError
from quod.core.textfile import COLOUR_CODE

_TYPED = str.maketrans(
    {
        **dict.fromkeys("‘’‚‛", "'"),
        **dict.fromkeys("“”„‟", '"'),
        **dict.fromkeys("\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a", " "),
        **dict.fromkeys("\u202f\u205f\u3000", " "),
        **dict.fromkeys("\u2028\u2029\f\v\r\x85", "\n"),
        **dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\u2061\ufeff", ""),
        **dict.fromkeys("\u2010\u2011", "-"),
    }
)
# Ligatures, full-width forms, and the italic and bold letters of equation editors.
_STYLED = re.compile("[\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff]")
_EXERCISE_NUMBER = re.compile(
    r"(?:(?:problem|exercise|question|q) ?\d{1,3}(?:\.\d{1,3})?[.:)]"
    r"|\d{1,3}[.)]|[•▪◦])[ \t]+(?=\S)",
    re.IGNORECASE,
)
_NEXT_NUMBER = re.compile(r"(?:^|[.;?!] )\s*(?:\d{1,3}[.)]|[•▪◦]) ", re.MULTILINE)


def accept(problem: str) -> str:
    if not isinstance(problem, str):
        raise InputError(f"A problem must be text, not {type(problem).__name__}.")
    if len(problem) > limits.MAX_PROBLEM_CHARACTERS:
        raise LimitError(
            f"The problem has {len(problem):,} characters; "
            f"the limit is {limits.MAX_PROBLEM_CHARACTERS:,}."
        )
    if re.search("[\0\ud800-\udfff]", problem):
        raise InputError("The problem holds bytes that are not text. Give it in UTF-8.")
    text = problem.replace("\r\n", "\n").strip()
    if not text.startswith("```"):
        text = COLOUR_CODE.sub("", text)
        text = _STYLED.sub(lambda styled: unicodedata.normalize("NFKC", styled[0]), text)
        text = _without_exercise_number(text.translate(_TYPED).strip())
    if not text:
        raise InputError("The problem is empty.")
    return text


def _without_exercise_number(text: str) -> str:
    """The first of several numbers belongs to a list, and `2. + 3` is a sum."""
    number = _EXERCISE_NUMBER.match(text)
    rest = text[number.end() :] if number else text
    if _NEXT_NUMBER.search(rest) or re.match(r"[-+*/^×÷−=] ", rest):
        return text
    return rest
