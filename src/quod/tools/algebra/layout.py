"""Labels, marks and dates on a page, which would be misread as mathematics."""

import re

_BULLET = re.compile(r"^[ \t]*- ", re.M)  # or a minus sign: nothing tells which
_FIRST_LABELS = (("a", "b"), ("i", "ii"), ("1", "2"))
_MARKS = re.compile(r"[\dxyz).] +(?:\[\d{1,2}\]|\(\d{1,2}\))\.?\s*$")
_DATE = re.compile(r"(?<![\d/.])\d\d?/\d\d?/(?:19|20)\d\d(?![\d/])")
_VARIABLE = re.compile(r"(?<![A-Za-z])[xyz](?![A-Za-z])")


def is_misleading(text: str) -> bool:
    if len(_BULLET.findall(text)) > 1 or _DATE.search(text):
        return True
    return _has_parts(text) or _ends_with_marks(text)


def _has_parts(text: str) -> bool:
    """`(a) ... (b) ...`, or `a) ... b) ...` where those brackets close nothing."""
    opening = r"\(?" if text.count(")") > text.count("(") else r"\("
    return any(
        all(
            re.search(rf"(?<![^\s:]){opening}{label}\)(?![^\s,;.]| [+*/^=])", text)
            for label in pair
        )
        for pair in _FIRST_LABELS
    )


def _ends_with_marks(text: str) -> bool:
    """As in `Simplify 2x + 3x [2]`. Among numbers alone, `3 (2)` is a product."""
    marks = _MARKS.search(text[-40:])
    return marks is not None and ("[" in marks[0] or bool(_VARIABLE.search(text)))
