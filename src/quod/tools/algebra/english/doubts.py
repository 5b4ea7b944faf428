"""Wordings that the grammar would parse in one way only, though people mean them in two."""

import re

_NUMBER = r"\d+(?:\.\d+)?"
_SUM = r"(?<=[\w)])(?<![a-z]{2})\ ?[-+]\ ?(?:[\d(]|[a-z]\b)"
_FUNCTION = r"\b(?:root|sqrt|log|ln|sine?|cos|cosine|tan)\ of"
_OF_DATA = re.compile(r"\b(?:mean|average|median|sum|total|product) of\b", re.I)
# Classes, spaced or unspaced thousands, decimal commas, and one "percent" for a whole list.
_UNCLEAR_DATA = re.compile(
    r"\d-\d+(?:,| and) ?\d+-\d|\d \d{3}(?:,| and) |(?:,| and) \d+ \d{3}\b|\d,\d{3},\d\d?,\d{3}"
    r"|\d,\d+; ?\d|; ?\d+,\d|\d(?:,|,? and) [\d.]+ percent(?! of)"
)
_DOUBTFUL = re.compile(
    rf"""
    # The word may cover all that follows, or only the first term.
      {_FUNCTION}\ \d*[a-z](?:\ squared|\ cubed)?\ (?:plus|minus)\s
    | {_FUNCTION}\ (?:{_NUMBER}|\d*[a-z])\ (?:times|multiplied\ by|divided\ by|over)\ (?:\d|[a-z]\b)
    | (?:\b(?:twice|double|triple|half(?:\ of)?|(?:third|quarter|percent)s?\ of)
        |(?:%|(?<!to\ )\b\d+/\d+)\ of)
        \ \d*[a-z]\ ?[-+]\ ?\w
    # The last operation may be of the whole, or of its second part.
    | \b(?:sum|difference)\ (?:of|between)\ {_NUMBER}\ and\ {_NUMBER}
        \ (?:squared|cubed|(?:times|multiplied\ by|divided\ by)\ \d)
    | \b(?:product|quotient|difference|mean|average)\ (?:of|between)\ {_NUMBER}\ and\ \w+
        \ (?:plus|minus|increased|decreased)\s
    # Signs on both sides may bind more tightly than the word between them.
    | {_SUM}[\w^]*\ (?:minus|times|multiplied\ by)\ [\w^]*{_SUM}
    | \b\d*[b-z](?:\ squared|\ cubed)?\ (?:plus|minus)\ \w+\ (?:over|divided\ by)\s
    | \b(?:[b-z]\ (?:over|divided\ by)\ \d+|(?:over|divided\ by)\ \d*[b-z])\ (?:plus|minus)\s
    # The fraction may be a share of the number.
    | \d\ (?:increased|decreased|reduced)\ by\ (?:an?\ |one[ -])?(?:half|third|quarter|fifth|tenth)
    # The power may be of the negative number.
    | (?:^|[a-z]{{2}}\ )-{_NUMBER}\ (?:squared|(?:raised\ )?to\ the)\b
    # The number may be the exercise's own.
    | ^(?:question|problem|exercise)\ \d
    """,
    re.I | re.X,
)
_BULLET = re.compile(r"^[ \t]*- ", re.M)  # or a minus sign


def is_doubtful(text: str) -> bool:
    if len(_BULLET.findall(text)) > 1 or _DOUBTFUL.search(text):
        return True
    return bool(_OF_DATA.search(text) and _UNCLEAR_DATA.search(text))
