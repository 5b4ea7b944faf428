"""Spells a problem's notation out in words, which is what the embedding model understands."""

import re

MAX_CHARACTERS = 1200

_GROUP = r"\{([^{}]*)\}"
_TERM = r"(?:[a-z]|[\d.]+|\\sqrt\{?\d\}?|sqrt\(\d\))"
_SYMBOLS = str.maketrans(
    {
        "²": "^2", "³": "^3", "−": "-", "×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=",
        "√": r"\sqrt ", "π": " pi ", "°": " degrees ", "∞": " infinity ", "∫": " integral ",
        "∑": " sum_", "≡": " congruent ", "…": "...", "⋯": "...", "⋰": "...", "⌊": " floor ",
        "⌈": " ceiling ", "θ": " theta ", "∠": " angle ", "△": " triangle ", "→": "->", "’": "'",
    }
)  # fmt: skip
_COMMANDS = {
    "le": "<=", "leq": "<=", "ge": ">=", "geq": ">=", "lt": "<", "gt": ">", "ne": "≠", "neq": "≠",
    "cdot": "*", "times": "*", "div": "/", "to": "->", "infty": "infinity", "int": "integral",
    "prod": "product", "lim": "limit", "lfloor": "floor",
    "lceil": "ceiling", "equiv": "congruent", "pmod": "modulo", "bmod": "modulo", "mod": "modulo",
    "perp": "perpendicular to", "parallel": "parallel to", "det": "determinant",
    "mathbf": "vector", "bold": "vector", "vec": "vector", "overrightarrow": "vector",
}  # fmt: skip
_LAYOUT = re.compile(
    r"\\(?:left|right|[bB]igg?|displaystyle|text(?:bf|it|rm)?|emph|math(?:rm|cal|bb|op)|mbox"
    r"|operatorname|q?quad|rfloor|rceil|underline|hspace|overline|begin|end)(?![a-z])"
    r"|\\[,;:! \[\]()\\]|(?<=\{)(?:align|array|aligned|eqnarray|tabular)\*?(?=\})"
)
# In order: each step may rely on those before it.
_STEPS = [
    (re.compile(pattern, re.S), replacement)
    for pattern, replacement in (
        (r"\*\*", "^"),
        (r",? (?:where|and) [^.]{1,40} are (?:relatively prime|coprime) positive integers", ""),
        (r"\b(?:express|give|write|enter) your answer as a (?:common fraction|decimal)[^.]*", ""),
        # Ways to make a contest's answer an integer, which say nothing of its subject.
        (r"\bthe remainder (?:obtained )?when \$?([a-z])\$? is divided by \$?1000\b", r"\1"),
        (r"\bcan be (?:expressed|written|represented) (?:as|in the form)[^.]*\\sqrt[^.]*", ""),
        (r"(?<=\d),\\!(?=\d)", ""),
        (r"(\\(?:mathbf|bold)\{\w\}\)?|\\end\{pmatrix\})\s*\\times", r"\1 cross "),
        (r"\\\$", " dollars "),
        (r"\\?%|\bper cent\b", " percent "),
        (r"\^\s*\{?\\circ\}?", " degrees "),
        (r"\\(?:[lcdv]|id)?dots[bcm]?|(?:\\cdot[\s^{]*){3}|\.(?:[\s^{]*\.){2,}", "..."),
        (
            rf"({_TERM})(?:\s*\^[\s({{]*\1){{1,}}[\s^({{]*\^[\s({{]*\.\.\.",
            r" infinite power tower \g<0>",
        ),
        (rf"({_TERM})(?:\s*\^[\s({{]*\1){{2,}}\s*\.\.\.", r" infinite power tower \g<0>"),
        (r"(\d?\.\d*)\\overline\s*\{?(\d+)\}?", r" repeating decimal \1\2 "),
        (r"\\begin\{vmatrix\}", " determinant "),
        (r"\\begin\{[pb]matrix\}(?=[^&]*?\\end)", " vector "),
        (r"\\begin\{[pb]matrix\}", " matrix "),
        (r"\\end\{\w+\*?\}|(?<=\s)&|&(?=[=\\])", " "),
        (r"(?<![\w^])(\d[\da-f]*)\}?_\{?(\d+|[a-z]\b)\}?", r"\1 base \2"),
        (r"(?<![a-z])([fgh])\^[{(]?-1[})]?", r" inverse \1"),
        (r"\\sqrt\[3\]|\bcbrt\b", " cube root "),
        (r"\\sqrt\[\w+\]", " nth root "),
        (r"\\?\bsqrt(?![a-z])", " square root "),
        (r"(?<!\\)\bmod\b", " modulo "),
        (r"(?<=[\d)])!|(?<=\b[nkm])!", " factorial "),
        (r"\\\|(?=.*\\\|)", " norm "),
        (r"\|([^|]{1,60})\|", r" absolute value (\1)"),
        (r"\\[dt]?frac\s*(\d)\s*(\w)", r" \1/\2"),
        (r"(\\[dt]?frac)\s*(\w)\s*\{", r"\1{\2}{"),
    )
]
_FRACTION = re.compile(rf"\\[dtc]?frac\s*{_GROUP}\s*{_GROUP}")
_BINOMIAL = re.compile(rf"\\[dt]?binom\s*{_GROUP}\s*{_GROUP}")
_SCRIPT = re.compile(rf"([_^]|root )\s*{_GROUP}")
_DRAWING = re.compile(r"\[asy\].*?(?:\[/asy\]|$)", re.S)
_NESTING = 6


def plain_wording(problem: str) -> str:
    """Lower case, without layout or drawings. A long problem keeps its start and its end."""
    text = _DRAWING.sub(" ", _ends(problem, 8 * MAX_CHARACTERS))
    text = _ends(text, MAX_CHARACTERS).translate(_SYMBOLS)
    text = re.sub(r"(?<!\\)\b\w+", lambda word: word[0].lower(), text)
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    text = _LAYOUT.sub(" ", text)
    for _ in range(_NESTING):
        text = _SCRIPT.sub(lambda m: f"{m[1]}{_bracketed(m[2])}", text)
        text = _FRACTION.sub(lambda m: f" {_bracketed(m[1])}/{_bracketed(m[2])}", text)
        text = _BINOMIAL.sub(r" \1 choose \2 ", text)
    text = re.sub(r"\\([a-zA-Z]+)", lambda m: f" {_COMMANDS.get(m[1], m[1])} ", text)
    text = " ".join(re.sub(r"[${}\\]", " ", text).lower().split())
    return text.replace("vector vector", "vector")


def _ends(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room // 2]} {text[-room // 2 :]}"


def _bracketed(text: str) -> str:
    text = text.strip()
    return text if text.isalnum() else f"({text})"
