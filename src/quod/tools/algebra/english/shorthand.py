"""Rewrites spoken operators and the habits of typing, so that the grammar need not know them."""

import re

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
_EXERCISE_NUMBER = re.compile(
    r"^\s*(?:(?:Q|#|Question|Problem|Exercise) ?\d{1,3}[a-z]?[.:)]?|\(?[a-h]\)|\d{1,3}[a-z]?[.)])"
    r"\s+(?=(?:[A-Z][a-z]+|find|solve|what|simplify|factor|expand|evaluate)\b)"
)
_GLOSS = re.compile(
    r"(?<=multiple) \(LCM\)|(?:(?<=divisor)|(?<=factor)) \(GC[DF]\)|(?<=mean) \(average\)"
    r"|(?<=average) \(mean\)"
)
_HOPITAL = re.compile(r"\bl['’]?h[oô]s?pital(?:['’]?s)?", re.I)
_OPTIONAL_PLURAL = re.compile(r"\b(interval|value|number|solution|root|integer|zero)\(s\)")
_LEADING_UNKNOWN = re.compile(r"(for \$[a-z]):(?:\\ |\s)*(?=[^$\s])")
_TYPED = {
    re.compile(pattern): meant
    for pattern, meant in {
        r"\b((?:[Cc]an|[Cc]ould|thank) )u\b": r"\1you",
        r"(?<=[,.;] )([a-zA-Z]) ?= ?\?\s*$": r"what is \1",
        r"^([Ss]olve for [a-zA-Z]) (?=[\d(|]|[a-z] ?[-+*/^=(])": r"\1: ",
        r"\bd/d([a-z]) of\b": r"derivative wrt \1 of",
        r"\b([xy])- (?=and [xy]-)": r"\1 ",
        r"(?<=\d) point (?=\d)": ".",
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
    text = _GLOSS.sub("", _EXERCISE_NUMBER.sub("", text))
    text = _HOPITAL.sub("lhopital", text)
    text = _OPTIONAL_PLURAL.sub(r"\1s", text)
    text = _LEADING_UNKNOWN.sub(r"\1$: $", text)
    if "$" in text or "\\" in text:
        return text
    for pattern, meant in _TYPED.items():
        text = pattern.sub(meant, text)
    for pattern in _SPOKEN:
        text = pattern.sub(_sign, text)
    if not re.search(r"remainder|quotient|(?<![A-Za-z])[b-z](?![A-Za-z])", text):
        text = re.sub(r"(?<=[\d)!]) (?:divided by|over) (?=[-\d(])", " ÷ ", text)
    return text


def _sign(words: re.Match[str]) -> str:
    before = words.string[max(words.start() - 12, 0) : words.start()]
    return _SPOKEN[words.re] if _OPERAND_END.search(before) else words[0]
