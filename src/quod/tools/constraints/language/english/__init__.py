"""Simple English, translated clause by clause. A clause that no rule reads declines the text."""

import re
from typing import TYPE_CHECKING

from quod.core.errors import InputError, LimitError

if TYPE_CHECKING:
    from quod.tools.constraints.language.task import LanguageTask

_QUESTION = re.compile(r"(?:^|(?<=[.?] )|(?<=\n))(?:(?![.?] )[^?\n])*\?")
_ASKING = re.compile(
    r"\b(?:who|what|which|how|when|find|list)\b|(?:^\W*|, |and )(?:is|are|can|do|does)\b",
    re.IGNORECASE,
)


def read_english(text: str) -> "LanguageTask | None":
    from quod.tools.constraints.language.english import clauses, knapsacks, puzzles, timetables

    if not all(_ASKING.search(question) for question in _QUESTION.findall(text)):
        return None  # "Bob owns the dog?" states no fact
    sentences = _sentences(text)
    if sum(sentence.startswith("- ") for sentence in sentences) > 1:
        return None  # bullets, or minus signs
    readers = (puzzles, timetables, knapsacks, clauses)
    translation = next(filter(None, (reader.translate(sentences) for reader in readers)), None)
    if translation is None:
        return None
    from quod.tools.constraints.language.program import Line, parse_program
    from quod.tools.constraints.language.task import LanguageTask
    from quod.tools.constraints.language.terms import has_product

    try:
        program = parse_program([Line(*line) for line in translation[0]])
        program.assumptions = translation[1]
        task = LanguageTask(program)
    except LimitError:
        raise
    except InputError:
        return None
    # Products of integers without limits are undecidable: a model may know a better way.
    problem = task.ground.problem()
    nonlinear = any(map(has_product, (*problem.constraints, task.ground.target)))
    return None if nonlinear and not problem.is_finite else task


_LATEX = {
    r"\\(?:text|mathrm)\{([^{}]*)\}": r" \1 ",
    r"\\(max|min)\b(?!_)": r"\1",
    r"\\q?quad\b": " ",
    r"\\leq?(?:slant)?\b": "<=",
    r"\\geq?(?:slant)?\b": ">=",
    r"\\neq?\b": "!=",
    r"\\in\b": " in ",
    r"\\(?:cdot|times)\b": "*",
    r"\\[lc]?dots\b|…": "...",
    r"\\bmod\b": " mod ",
    r"\\equiv\b": "≡",
    r"\\pmod ?\{(\w+)\}": r"(mod \1)",
    r"([_^])\{(\d+)\}": r"\1\2",
    r"\\([{}])": r"\1",
    r"\$|\\[()\[\],; ]": "",
    r"∈": " in ",
    r"\n(?=(?:and|or|then) )": " ",
    r"−": "-",
    r"\bs\.t\.|(?<=\w )st(?= \w)": "subject to",
    r"(?m)^[ \t]*(?:[-*•]|\d+[.)])[ \t]+(?=[^\W\d]{2}|[A-Z] [a-z]{2})": "",
}


def _sentences(text: str) -> list[str]:
    for pattern, plain in _LATEX.items():
        text = re.sub(pattern, plain, text)
    pieces = re.split(r"(?<!\.)[.?](?:\s+|$)|[;\n]", text)
    return [" ".join(piece.split()).strip(", ") for piece in pieces if piece.strip(", \t")]
