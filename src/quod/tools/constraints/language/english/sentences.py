"""Splits a text into sentences, without its LaTeX, bullets and line numbers."""

import re

_LATEX = {
    r"\\(?:begin|end)\{(?:align|aligned|gather|equation|cases)\*?\}": " ",
    r"\\\\": "\n",
    r"\\(?:text|mathrm|mathbb)\{([^{}]*)\}": r" \1 ",
    r"\\[dt]?frac\{(\d+)\}\{(\d+)\}": r"(\1/\2)",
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
    r"=<": "<=",
    r"ℤ": "Z",
    r"ℝ": "R",
    r"(?m)^[ \t]*[*•][ \t]+": "",
    # A dash before an equation may be a minus sign.
    r"(?m)^[ \t]*(?:-(?![^\n]*[<>=≤≥≠])|\d+[.)])[ \t]+(?=[^\W\d]{2}|[A-Z] [a-z]{2})": "",
}
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_LINE_NUMBERS = (
    re.compile(r"(?m)^[ \t]*\(?(\d{1,3})[.)][ \t]+"),
    re.compile(r"(?m)(?<=\w)[ \t]+(?:\.{2,}[ \t]*)?\((\d{1,3})\)(?=[ \t]*(?:[,;.]|$))"),
)
_UNDER_A_HEADING = re.compile(r"(?::|subject to|such that)[ \t]*\n\s*- ", re.IGNORECASE)


def split_sentences(text: str) -> list[str] | None:
    """None where a dash may be a bullet or a minus sign."""
    text = text.translate(_SUBSCRIPTS)
    if "\\begin{align" in text:
        text = text.replace("&", " ")
    for pattern in _LINE_NUMBERS:
        numbers = list(map(int, pattern.findall(text)))
        if numbers == list(range(1, len(numbers) + 1)):
            text = pattern.sub("", text)
    for latex, plain in _LATEX.items():
        text = re.sub(latex, plain, text)
    pieces = re.split(r"(?<!\.)[.?](?:\s+|$)|[;\n]", text)
    sentences = [" ".join(piece.split()).strip(", ") for piece in pieces if piece.strip(", \t")]
    dashes = sum(sentence.startswith("- ") for sentence in sentences)
    return None if dashes > 1 or _UNDER_A_HEADING.search(text) else sentences
