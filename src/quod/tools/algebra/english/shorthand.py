"""Rewrites spoken operators and the habits of typing, so that the grammar need not know them."""

import re
from typing import Any

from quod.core.number_words import NUMBER_WORDS, SMALL, in_digits

_OPERAND = r"(\b\d+(?:\.\d+)?[a-z]?|\b[b-z]|\bpi|\))"
_OPERAND_END = re.compile(rf"(?:{_OPERAND}|[!%]|\d)$")
_OPERAND_START = r"(?! [\d.]+%)(?= \W?(?:\d|[b-z]\b|pi\b|sqrt|sin|cos|tan|ln|log))"
# Between two stretches of plain mathematics these are operators, with the usual precedence.
_SPOKEN = {
    re.compile(rf"(?<=[\w)!%]) {words}{_OPERAND_START}"): sign
    for words, sign in (
        ("plus", " +"),
        ("minus", " -"),
        ("(?:times|multiplied by)", " *"),
        ("(?:raised )?to the power(?: of)?", " ^"),
    )
}
_GLOSS = re.compile(
    r"(?<=multiple) \(LCM\)|(?:(?<=divisor)|(?<=factor)) \(GC[DF]\)|(?<=mean) \(average\)"
    r"|(?<=average) \(mean\)"
)
_HOPITAL = re.compile(r"\bl['’]?h[oô]s?pital(?:['’]?s)?", re.I)
_OPTIONAL_PLURAL = re.compile(r"\b(interval|value|number|solution|root|integer|zero)\(s\)")
_LEADING_UNKNOWN = re.compile(r"(for \$[a-z]):(?:\\ |\s)*(?=[^$\s])")
_SPELT = "|".join(NUMBER_WORDS)
_SPELT_DECIMAL = re.compile(
    rf"(?<!hundred )(?<!thousand )(?<!and )\b(?:(?:{_SPELT})[- ]){{1,2}}point"
    rf"(?: (?:{'|'.join(SMALL.split()[:10])})\b)+"
)
_BLANK = re.compile(r"\bwhat(?: number)?\b|\?(?=.*=)|_+|□", re.I)
_MISSING_NUMBER = re.compile(
    r"(?P<left>(?:[-+*/×÷\d .()n]|x|plus|minus|times|(?:multiplied|divided) by|squared|cubed)+?)"
    r" ?(?:=|is equal to|is|equals|makes|gives) ?(?P<right>-?[\d./]*\d)[?.]?"
)
_TERM = r"(\d+(?:\.\d+)?[a-z]?|[a-z]|\([^():=]+\))"
_BARE_MATRIX = re.compile(
    r"(?<=[a-z]{2} )(?:[A-Z] = )?\\begin\{([pb]matrix)\}[^$]*?\\end\{\1\}(?=[.,?]| [a-z]{2}|$)"
)


def _proportion(found: re.Match[str]) -> str:
    """With one unknown, which is then asked for."""
    terms = found.groups()[1:]
    solvable = len(set(re.findall("[a-z]", "".join(terms)))) == 1
    return "solve ({})/({}) = ({})/({})".format(*terms) if solvable else found[0]


_TYPED: dict[re.Pattern[str], Any] = {
    re.compile(pattern): meant
    for pattern, meant in {
        r"\b((?:[Cc]an|[Cc]ould|thank) )u\b": r"\1you",
        r"(?<=[,.;] )([a-zA-Z](?:\(-?\d+\))?) ?= ?(?:\?|_+)\s*$": r"what is \1",
        r"^([Ss]olve for [a-zA-Z]) (?=[\d(|]|[a-z] ?[-+*/^=(])": r"\1: ",
        r"\bd/d([a-z]) of\b": r"derivative wrt \1 of",
        r"\b([xy])- (?=and [xy]-)": r"\1 ",
        r"(?<=\d) point (?=\d)": ".",
        r"(?<=\d) : (?=[\d./]+(?:$|[ .?]))(?!.*=)": ":",
        r"(, ?-?\d+) ?\.\.\.(?=[.?]?$)": r"\1, ...",
        r" - (?=thank|please|show|explain|round|give|express)": ", ",
        r"\b(\d*\.)(\d) (?:repeating|recurring)\b": r"\1(\2)",
        r"\b(?=\d*[A-F])([\dA-F]{2,16}) (?:from |in )?hex(?:adecimal)?(?= (?:in)?to )": r"0x\1",
        rf"^([Ss]olve:? )?{_TERM} ?: ?{_TERM} ?= ?{_TERM} ?: ?{_TERM}\.?$": _proportion,
        r"^[Tt]rue or false[:?,.] ": "is it true that ",
        r"∫ ?(?=from )": "integral ",
        r"\bto the (?:minus|negative) (?=\d)": "to the -",
        r"(exact value of (?:sin|cos|tan) ?\(?(?:[1-3]?\d[05]))(?=\)?[.?]?$)": r"\1°",
        r"\bpi (?:over|divided by) (?=\d)": "pi/",
        r"(?<![\w)/^.])((?:\d+ )?\d+/\d+)(?= (?:squared|cubed|(?:raised )?to the)\b)": r"(\1)",
        r"(?<=[\d)]) to the (-?\d+)(?=$|[?,]|\.(?!\d)| (?:plus|minus|times|divided)\b)": r"^(\1)",
        r"(to the power(?: of)?) (-?\w+(?:[-+/]\w+)+|-?\d+[a-z])(?![\w.^(])": r"\1 (\2)",
        r"(?<=\d) ?(?:degrees?|deg)\b": "°",
        r"(?<=\d) factorial\b": "!",
        r"\be to the (?!power)(-?\d*[a-z]|-?\d+)\b": r"e^(\1)",
        r"\b(sin|cos|tan|sec|csc|cot) squared\b": r"\1^2",
        rf"{_OPERAND} squared\b": r"\1^2",
        rf"{_OPERAND} cubed\b": r"\1^3",
        r"(?<=[)\]>]) cross (?=[(\[<])": " × ",
        r"([(\[<][^()\[\]<>]+[)\]>]) dot ([(\[<][^()\[\]<>]+[)\]>])": r"dot(\1, \2)",
    }.items()
}


def written_out(text: str) -> str:
    text = re.sub(r"(?i)^(?:fill in the blank|find the missing number)[:.] ", "", text)
    if len(set(text) & set("£€$")) == 1:
        text = re.sub(r"[£€](?=\d)", "$", text)
    text = _GLOSS.sub("", text)
    text = _HOPITAL.sub("lhopital", text)
    text = _OPTIONAL_PLURAL.sub(r"\1s", text)
    text = _LEADING_UNKNOWN.sub(r"\1$: $", text)
    if "$" not in text and not re.search(r"\\[(\[]", text):
        text = _BARE_MATRIX.sub(r"$\g<0>$", text)
    if "$" in text or "\\" in text:
        return text
    text = _with_blank_as_unknown(_SPELT_DECIMAL.sub(_decimal, text))
    for pattern, meant in _TYPED.items():
        text = pattern.sub(meant, text)
    for pattern in _SPOKEN:
        text = pattern.sub(_sign, text)
    if not re.search(r"remainder|quotient|(?<![A-Za-z])(?:[b-z]|pi)(?![A-Za-z])", text):
        text = re.sub(r"(?<=[\d)!]) (?:divided by|over) (?=[-\d(])", " ÷ ", text)
    return text


def _sign(words: re.Match[str]) -> str:
    before = words.string[max(words.start() - 12, 0) : words.start()]
    return _SPOKEN[words.re] if _OPERAND_END.search(before) else words[0]


def _decimal(spelt: re.Match[str]) -> str:
    whole, _, places = in_digits(spelt[0]).partition(" point ")
    return f"{whole}.{places.replace(' ', '')}" if whole.isdigit() else spelt[0]


def _with_blank_as_unknown(text: str) -> str:
    """As in "what times 7 is 56" and `3 + ? = 10`."""
    filled, blanks = _BLANK.subn("n", text)
    found = _MISSING_NUMBER.fullmatch(filled) if blanks == 1 and len(text) < 80 else None
    if not found or len(re.findall(r"\bn\b", filled)) != 1 or found["left"] == "n":
        return text
    left = found["left"].replace(" x ", " * ").replace("divided by", "/")
    return text if "x" in left else f"solve {left} = {found['right']}"
