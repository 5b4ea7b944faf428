"""What spreadsheets and JSON do to mathematics. Such a cell now means another thing."""

import datetime
import re
from typing import Any

from quod.core.limits import MAX_PROBLEM_CHARACTERS

DATES = (datetime.date, datetime.time, datetime.timedelta)

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_SAVED_DATE = re.compile(rf"\d\d?-{_MONTH}|{_MONTH}-\d\d")  # 1/2, once Excel has saved it as CSV
_FORMULA_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|NUM!|ERROR!|N/A)|Err:5\d\d")
_SWALLOWED_BACKSLASH = re.compile(
    r"\x08[a-z]{2}|\f(?:rac|orall)|\r(?:ight|floor|ceil|angle|ho\b)"
    r"|\t(?:imes|heta|ext\{|frac[{\d]|riangle\b|anh?(?:[(^{\\]| [\\\dxθ])|o ?[\\\d])"
    r"|(?<=[\w )}])\n(?:eq ?[-\\\d](?![\w ]{0,20}[:=])|otin\b|abla\b)"
)


def damage(*cells: Any) -> str | None:
    """What happened to the first of these cells that is no longer as it was typed."""
    for cell in cells:
        text = cell if isinstance(cell, str) else ""
        if isinstance(cell, DATES) or _SAVED_DATE.fullmatch(text):
            return (
                f"The spreadsheet turned a cell into a date or time ({cell}). "
                "Format it as text and retype it."
            )
        if _FORMULA_ERROR.fullmatch(text):
            return (
                f"The spreadsheet took a cell for a formula, and saved {cell}. "
                "Format it as text and retype it."
            )
        if _SWALLOWED_BACKSLASH.search(text, 0, MAX_PROBLEM_CHARACTERS):
            return "JSON took a LaTeX command for an escape. Write each backslash twice."
    return None
