"""The readers: Prolog, formulas, and three kinds of English. Each loads only if it may apply."""

import re
from itertools import islice
from typing import TYPE_CHECKING

from quod.core.errors import InputError, LimitError
from quod.tools.logic.limits import MAX_FORMULA_CHARACTERS, MAX_STATEMENTS

if TYPE_CHECKING:
    from quod.tools.logic.problem import Problem

_PROLOG = re.compile(r":-|\?-|[a-z]\w{0,60}\([^()]{1,200}\)\.")
_FORMULAS = re.compile(
    r"[∀∃∧∨¬→↔⇒⇔⟹⟺⟶⟷⊃⊕⊢⊨∴≡~&|!⊤⊥]|->|=>|\w\([^\W\d]|^(?:Rank|People) \(|^Question:"
    r"|\\(?:l?or|l?and|lnot|neg|vee|wedge|to|\w{0,8}rightarrow|implies|iff|oplus|forall|exists)"
    r"|\b(?:not|and|or|if|v) \(*[b-z]\d?\b(?<!\bI)|\b[b-z] (?:and|or|v) |\bnot a\W*$"
    r"|\b(?:xor|nand|nor|implies|iff|true|false|follows?|valid|(?:un)?satisfiable|tautology"
    r"|equivalent|classify|truth|therefore|conclusion|entails?|consistent|contradiction)\b",
    re.IGNORECASE | re.MULTILINE,
)
_TRUTH_TELLERS = re.compile(r"knight|knave|\bliars?\b|\btruth|\blies?\b|\blying\b", re.IGNORECASE)
_ORDERINGS = re.compile(
    r"\b(?:than|left|right|before|after|ahead|behind|above|below|front|between|next|beside"
    r"|adjacent|first|second|third|last|middle|top|bottom|north|south|east|west|beat|won"
    r"|\w{2,20}(?:est|most))\b",
    re.IGNORECASE,
)
# Sums of money, decimals and large numbers belong to other fields.
_ARITHMETIC = re.compile(r"\$\d|\d%|\b\d{3}|\d\.\d|\bhow much\b", re.IGNORECASE)
_END = re.compile(r"[.?]\s+|\n\s*")
_OVERLONG = re.compile(rf"(?<![^.?\n])([^.?\n]{{{MAX_FORMULA_CHARACTERS + 1000}}})[^.?\n]+")
_SAMPLED_CHARACTERS = 1000


def read_problem(text: str) -> "Problem | None":
    if len(text) > MAX_FORMULA_CHARACTERS and (cut := _OVERLONG.sub(r"\1", text)) != text:
        if _is_logic(cut):  # a formula that long is refused as it is parsed
            raise LimitError(f"A line may have {MAX_FORMULA_CHARACTERS:,} characters.")
        return None
    ends = islice(_END.finditer(text), MAX_STATEMENTS + 1) if len(text) > MAX_STATEMENTS else ()
    if sum(1 for _ in ends) <= MAX_STATEMENTS:
        return _read(text)
    if _starts_and_ends_as_logic(text):
        raise LimitError(f"A logic problem may have {MAX_STATEMENTS:,} sentences or lines.")
    return None


def _starts_and_ends_as_logic(text: str) -> bool:
    """So long a text may be another tool's, and reading it all would hold up the refusal."""
    head = _END.search(text, _SAMPLED_CHARACTERS // 4, 2 * _SAMPLED_CHARACTERS)
    tail = _END.search(text, len(text) - _SAMPLED_CHARACTERS)
    return bool(head and tail and _is_logic(text[: head.end()] + text[tail.end() :]))


def _is_logic(text: str) -> bool:
    try:
        return bool(_read(text))
    except LimitError:
        raise
    except InputError:
        return False


def _read(text: str) -> "Problem | None":
    if _PROLOG.search(text):
        from quod.tools.logic.read.prolog import read_prolog

        if problem := read_prolog(text):
            return problem
    if _FORMULAS.search(text):
        from quod.tools.logic.read.formal import read_formulas

        if problem := read_formulas(text):
            return problem
    is_foreign = _ARITHMETIC.search(text) or "@" in text  # the readers mark names with an @
    return None if is_foreign else _read_words(text)


def _read_words(text: str) -> "Problem | None":
    from quod.tools.logic.read.frames import frame_prose

    frame = frame_prose(text.lower() if text.isupper() else text)
    if frame is None:
        return None
    if _TRUTH_TELLERS.search(text):
        from quod.tools.logic.read.knights import read_knights

        if problem := read_knights(frame):
            return problem
    if _ORDERINGS.search(text):
        from quod.tools.logic.read.orderings import read_ordering

        if problem := read_ordering(frame):
            return problem
    from quod.tools.logic.read.english import read_english

    return read_english(frame)
