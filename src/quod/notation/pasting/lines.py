"""Joins lines that a page's margin broke. In a reading, a list or a grid, a line break stays."""

import re
from itertools import pairwise

from quod.core.number_words import NUMBER_WORDS
from quod.notation.vocabulary import words
from quod.notation.words import split_letters

_NEVER_LAST = words(
    "the an of and or nor is are be in on at by to for from with than if then what which how many "
    "each every"
)
_KEEP_HYPHEN_AFTER = words("non co left right well semi") | set(NUMBER_WORDS)
_KEEP_HYPHEN_BEFORE = words("free digit sided regular colourable colorable intercept coordinate")
_OWN_LINE = re.compile(
    r"\s|\(?\w{1,2}\) |\w{1,2}\. (?=\S)|[*•#%] |\?-|//|"
    r"[A-Z][A-Za-z ]{0,20}:|\\(?:begin|end|\[|\])|\$\$"
)
_COMMENTED = re.compile(r"#|//|^%")
_ENDS_SENTENCE = re.compile(r"[.?!:][\"')$]?$")
_LAST_WORD = re.compile(r"(?<![^\s(-])[A-Za-z]{2,30}$")
_FIRST_WORD = re.compile(r"(?:a )?[a-z]{2,30}\b(?:-[a-z]{2}|(?![(_\[]| ?[-+*/^=<>]))")
_BROKEN_WORD = re.compile(r"(?<![^\s(])([A-Za-z]{2,30})-\n([a-z]{2,30})\b")
_OPEN_OPERATOR = re.compile(r"[\w)%] ([<>!]=|->|[-+*/×÷=<>≤≥])$")
_LAST_FORMULA = re.compile(r"(?:(?![A-Za-z]{2}).)*(?<![A-Za-z]{2})(?<!for [a-z])(?<=[\w)])$")
_RELATION = re.compile("[=<>≤≥]")
_NAME = re.compile(r"[A-Za-z]\w*")
_DEFINED = re.compile(r"^([A-Za-z]\w*) ?=", re.M)
_GRID_ROWS = 3


def unwrapped(text: str) -> str:
    if "\n" not in text:
        return text
    text = "\n".join(line.rstrip() for line in text.split("\n"))
    lines = _BROKEN_WORD.sub(_mended, text).split("\n")
    if sum(bool(line) and not re.search("[A-Za-z]", line) for line in lines) >= _GRID_ROWS:
        return text
    bulleted = sum(line.startswith("- ") for line in lines) > 1
    sentences: list[list[str]] = [lines[:1]]
    defined = set(_DEFINED.findall(text))
    for above, below in pairwise(lines):
        # After `a = 5` and `b = 3`, the line `- a + b` is a step of its own.
        is_step = below.startswith("- ") and defined.intersection(_NAME.findall(below))
        if _is_hard(above, below) or is_step or (bulleted and below.startswith("- ")):
            sentences.append([below])
        elif _is_unfinished(above, below):
            sentences[-1][-1] += below if above.endswith("-") and above[-2] != " " else f" {below}"
        else:
            sentences[-1].append(below)
    return "\n".join((" " if _is_prose(run) else "\n").join(run) for run in sentences)


def _mended(broken: re.Match[str]) -> str:
    start, end = broken.groups()
    compound = start.lower() in _KEEP_HYPHEN_AFTER or end in _KEEP_HYPHEN_BEFORE
    formula = all(split_letters(part, "", "", in_math=False) for part in (start, end))
    hyphenated = f"{start}-{end}"
    return hyphenated if compound or formula or hyphenated in broken.string else start + end


def _is_hard(above: str, below: str) -> bool:
    if not above or not below or _COMMENTED.search(above):
        return True
    return bool(_ENDS_SENTENCE.search(above[-2:]) or _OWN_LINE.match(below))


def _is_unfinished(above: str, below: str) -> bool:
    """Whether no line of any kind could end, or begin, like this."""
    if operator := _OPEN_OPERATOR.search(above[-4:]):
        return operator[1] != "=" or "=" not in _first_formula(below)
    if re.match(r"(?:[<>!]=|->|[-+×÷=<>≤≥]) ", below):
        formula = _LAST_FORMULA.search(above[-60:])
        return formula is not None and not all(
            map(_RELATION.search, (formula[0], _first_formula(below)))
        )
    if re.search(r"\w-$", above[-2:]):
        return below[:2].isalpha() and not above[-2].isdigit()
    last = above[-40:].split()[-2:]
    return len(last) == 2 and last[1] in _NEVER_LAST and last[0] not in ("subject", *"=+-*/")


def _first_formula(line: str) -> str:
    return re.split(r" [a-z]{2,}+ ", line, maxsplit=1)[0]


def _is_prose(lines: list[str]) -> bool:
    """Whether the lines run from a capital to a stop, with a word on one side of every break."""
    if not (lines[0][:1].isupper() or lines[0][:1].isdigit()):
        return False
    return bool(_ENDS_SENTENCE.search(lines[-1][-2:])) and all(
        above.endswith(",")
        or _FIRST_WORD.match(below)
        or (_LAST_WORD.search(above[-32:]) and not re.match("[A-Z]|- ", below))
        for above, below in pairwise(lines)
    )
