"""Simple English, translated clause by clause. A clause that no rule reads declines the text."""

import re
from typing import TYPE_CHECKING

from quod.core.errors import InputError, LimitError
from quod.tools.constraints.language.english.sentences import split_sentences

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
    if (sentences := split_sentences(text)) is None:
        return None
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
    nonlinear = has_product(*problem.constraints, task.ground.target)
    return None if nonlinear and not problem.is_finite else task
