"""Labels, marks, dates, slips of pasting and logic, which would be misread as algebra."""

import re

_BULLET = re.compile(r"^[ \t]*- ", re.M)  # or a minus sign: nothing tells which
_FIRST_LABELS = (("a", "b"), ("i", "ii"), ("1", "2"))
_MARKS = re.compile(r"[\dxyz).] +(?:\[\d{1,2}\]|\(\d{1,2}\)|\([1-9]\d?\.\d\d?\))\.?\s*$")
_NOT_ARITHMETIC = re.compile(
    r"""(?<![\d/.])\d\d?/\d\d?/(?:19|20)\d\d(?![\d/])            # 25/12/2020
    | (?<![\d.-])(?:19|20)\d\d-[01]\d-[0-3]\d(?![\d-])           # 2020-12-25
    | (?<![\d.-])[0-3]\d-[0-3]\d-(?:19|20)\d\d(?![\d-])          # 25-12-2020
    | (?<![\d.-])(?:\d{3}-|\(\d{3}\)[ ])\d{3}-\d{4}(?![\d-])     # a telephone number
    | \b\d\d?h[0-5]\d\b                                          # 1h30
    | [\dxyz)][ ]\(?pp?\d{2,3}\)?\.?\s*$                         # a page
    | \(\d\d?[ ]?(?:pts?|mks?)\)                                 # an exam's points
    | ^\s*\d+[ ]of[ ]\d+\s*$                                     # page 5 of 20
    | (?i:sum|total|product|mean|average|median|mode|range|variance|deviation)[ ]of[ ]
        [\d.]+[-–]\d+(?:\.\d+)?(?:,|[ ]and[ ]|[.?]?\s*$)        # a range, or classes of data
    | \w[ ]\+-[ ]\w                                              # plus or minus
    """,
    re.X,
)
_LOST_EXPONENT = re.compile(
    r"""\([a-z\d ]{0,9}[a-z][ ]?[-+−][a-z\d ]{1,9}\)[2-9](?![\w^(/]|\.\d)  # (x + 1)2
    | ^(?!.*[ab]1).*\ba([23])[ ]?[-+−][ ]?b\1\b                            # a2 - b2
    | \d[ ][x×][ ]10[-−–]\d                                                # 3 x 10-4
    | \^1/\d                                                               # x^1/2
    | (?i:factor|differentiate|integrate|expand)\w*[ ]\d+x[2-9]\b          # factor 4x2 - 9
    | (?i:solve)[ ]\d+x[2-9]\b(?![ ]?[x×]).*=                              # solve 3x2 = 12
    | \dx[2-9](?:[ ]?[-+−][ ]?\d+)?[ ]?=[ ]?0(?![\d.])                     # 4x2 - 9 = 0
    """,
    re.X,
)
# With no x1 beside it, x2 is more likely a square than a name, and 5c2 a count.
_NUMBERED = re.compile(r"(?<![\w\\])[xye](?=[2-9](?!\d))|(?<=\d)c(?=\d)")
_VARIABLE = re.compile(r"(?<![A-Za-z])[xyz](?![A-Za-z])")
# In LaTeX, ~ and & are spacing, and the parser would leave a product of the letters.
_CONNECTIVE = re.compile(
    r"[A-Za-z)] ?& ?[~!(]*[A-Za-z]\b|~\(*[A-Za-z]\b(?!\()|(?:\b[p-sA-D]|\)) v [~!(]*[p-sA-D]\b"
)
_LISTED_SET = re.compile(r"\b[A-Z] ?= ?(?:\\left)?\\?\{")
_SET_PRODUCT = re.compile(r"\b[A-Z] ?(?:×|x|\\times) ?[A-Z]\b")


def is_misleading(text: str) -> bool:
    if len(_BULLET.findall(text)) > 1 or _NOT_ARITHMETIC.search(text):
        return True
    if (sets := len(_LISTED_SET.findall(text))) > 1 or (sets and _SET_PRODUCT.search(text)):
        return True
    if _CONNECTIVE.search(text) and not re.search(r"[2-9=\\$]", text):
        return True
    return _has_parts(text) or _ends_with_marks(text) or _has_lost_exponent(text)


def _has_lost_exponent(text: str) -> bool:
    if "$" in text or "\\" in text:
        return False
    # Beside a bare x, the parser asks which was meant.
    return bool(_LOST_EXPONENT.search(text)) or any(
        not re.search(rf"(?<![A-Za-z]){letter}(?:[01]|(?![A-Za-z\d]))", text)
        for letter in set(_NUMBERED.findall(text))
    )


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
