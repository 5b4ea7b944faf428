"""Takes off what a book or an exam paper prints around a problem: its number and its marks."""

import re

_NAME = r"(?i:problem|exercise|question|example|task|ex\.?|no\.|q\.?|#) ?"
_NUMBER = r"\d{1,3}(?:\.\d{1,3}){0,2}[a-h]?"
_SENTENCE = (
    r"(?=[A-Z][a-z]+\b|[AI] [a-z]{2}|\([a-h]\) "
    r"|(?:find|solve|what|how|simplify|factor|expand|evaluate|calculate)\b)"
)
_LABEL = re.compile(
    rf"{_NAME}{_NUMBER}[.:)]\s+"
    rf"|{_NAME}{_NUMBER}(?:[.:)]|\s+| ?[-—] ){_SENTENCE}"
    r"|(?:\d{1,3}[.)]|[•▪◦●])[ \t]+"
    rf"|(?:\d{{1,3}}[a-h]?[.)]|\(\d{{1,3}}\)|\(?(?:[a-h]|i{{1,3}})\)|[a-h]\.|[-*] )\s*{_SENTENCE}"
    r"|(?i:problem|exercise)[.:]\s+"
)
_LISTED = re.compile(
    rf"(?:^[ \t]{{0,20}}|[.;?!] )(?:\d{{1,3}}[.)]|[•▪◦●]|{_NAME}{_NUMBER}[.:)])\s", re.M
)
_LETTERED = re.compile(r"(?<!\S)\(?(?:[a-h]|i{1,3})\)\s|^[a-h]\. ", re.M)
_BULLETED = re.compile(r"^[ \t]{0,20}[-*] ", re.M)
_GOES_ON = re.compile(r"[-+*/^×÷=] ")  # `2. + 3` is a sum

_TOTAL = r"(?:total(?: for question \d{1,3})?(?::| is| =)? )?"
_WORTH = rf"[\[(]{_TOTAL}\d{{1,3}} ?(?:marks?|mks?|pts?\.?)[\])]"
_POINTS = r"[\[(]\d{1,3} points?[\])]"  # in mid-sentence these may be points of the plane
_MARKS = re.compile(
    rf"(?:\A|(?<=[.?])\s?)(?:{_WORTH}|{_POINTS})|\s{_WORTH}(?=\.? ?(?:\n|\Z))|(?<=\d)\s{_POINTS}\Z"
    r"|(?<=[\w)$][.?])\s(?:\[\d{1,2}\]|\(\d{1,2}\))\Z"
    r"|\sanswer:? ?(?:_{3,200}|\.{4,200})\Z",
    re.I,
)
_LINE_FOR_THE_RESULT = re.compile(r"(?<=[\d)] = )_{2,200}\Z")


def without_labels(text: str) -> str:
    """A problem's number, and then its part's letter. The first of several belongs to a list."""
    for _ in range(2):
        label = _LABEL.match(text)
        rest = text[label.end() :].lstrip() if label else ""
        if not rest or not label or _GOES_ON.match(rest) or _has_siblings(label[0], rest):
            break
        text = rest
    return text


def _has_siblings(label: str, rest: str) -> bool:
    if _LETTERED.match(f"{label} "):
        return bool(_LETTERED.search(rest))
    if _BULLETED.match(label):
        return bool(_BULLETED.search(rest))
    if label[:2] in ("1.", "1)") and re.search(rf" 2[{label[1]}] [a-z\d]", rest):
        return True
    # Under "Question 2", a list that starts at 1 holds its premises or its options.
    sibling = _LISTED.search(rest)
    heading = sibling and label[0].isalpha() and not re.search("[A-Za-z]", sibling[0])
    return bool(sibling) and not heading


def without_marks(text: str) -> str:
    for _ in range(2):  # marks may come before the line for the answer, or after it
        text = _MARKS.sub("", text).strip()
    return _LINE_FOR_THE_RESULT.sub("?", text)
