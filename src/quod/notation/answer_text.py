"""Takes the dress off an answer: delimiters, fonts, separators, a unit. No solver is imported."""

import re
import unicodedata
from dataclasses import dataclass

from quod.core.number_words import NUMBER_WORDS, POWERS_OF_TEN

MAX_ANSWER_CHARACTERS = 20_000  # longer answers are compared as text

_MATHEMATICAL = (
    "and or in mod pi oo inf infinity sqrt cbrt root abs exp log ln sin cos tan cot sec csc sinh "
    "cosh tanh arcsin arccos arctan asin acos atan floor ceil ceiling alpha beta gamma delta "
    "theta lambda mu phi omega sigma rho tau union reals matrix choose "
    "factorial squared cubed plus minus times over"
)
FUNCTION_WORDS = frozenset(_MATHEMATICAL.split())

# Spellings of one measure, so that `5 cm` is `5 centimetres` and is not `5 m`.
_SPELLINGS = (
    "dollar usd buck|cent|euro eur|rupee rs inr|pound lb gbp|ounce oz|ton tonne|g gram|"
    "kg kilogram|mg milligram|m meter metre|cm centimeter centimetre|"
    "mm millimeter millimetre|km kilometer kilometre|mile mi|yard yd|foot feet ft|"
    "inch inches in|l liter litre|ml milliliter millilitre|gallon gal|quart|pint|cup|"
    "s sec second|ms millisecond|min minute|h hr hour|day|week|month|year yr|radian rad|"
    "n newton|j joule|kj|w watt|kw|v volt|pa pascal|kpa|hz hertz|k kelvin|celsius|fahrenheit|"
    "am|pm|north|south|east|west"
)
_MEASURES = {word: same.split()[0] for same in _SPELLINGS.split("|") for word in same.split()}
_POWERS = {"square": "2", "sq": "2", "squared": "2", "cubic": "3", "cu": "3", "cubed": "3"}
_CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound", "₹": "rupee"}
# Words that change what the number before them claims.
_QUALIFIERS = {"not", "no", "nor", "than", "least", "most", "half", "halves", "thirds", "dozen"}
_SYNONYMS = {
    phrase: phrases.split("|")[0]
    for phrases in (
        "true|yes",
        "false|no",
        "unknown|uncertain|cannot be determined",
        "no solution|no solutions|no real solution|no real solutions|none|empty|empty set|"
        "the empty set|emptyset|unsatisfiable|unsat|impossible",
        "does not exist|dne",
    )
    for phrase in phrases.split("|")
}

_FONT = re.compile(
    r"\\(?:text(?:bf|it|rm|normal|sf|tt)?|mbox|hbox|math(?:rm|bf|it|sf)|boldsymbol|bm|boxed|fbox)"
    r"\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
)
_SPACING = re.compile(
    r"(?<!\\)\\(?:[,;: ]|q?quad\b|displaystyle\b|phantom ?(?:\{[^{}]*\}|-))|~|&nbsp;"
)
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)")
_UNIT_WORD = r"[A-Za-z][A-Za-z'.-]*(?:\^\{?-?\d\}?|[²³])?"
_UNIT = re.compile(rf"(?<=[\d)}}\]π%°]) +({_UNIT_WORD}(?:(?: ?/ ?| ){_UNIT_WORD}){{0,4}})$")


@dataclass(frozen=True)
class AnswerText:
    text: str
    unit: str = ""  # in a standard spelling; empty for a mere noun, as in `3 boxes`

    @property
    def phrase(self) -> str | None:
        """For an answer in words, a form in which equal ones are spelled alike."""
        if re.fullmatch(r"\\?\{ ?\\?\}|∅|\\emptyset|\\varnothing|\[\]", self.text):
            return "no solution"
        if not re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*", self.text):
            return None
        words = self.text.casefold().replace("-", " ")
        return _SYNONYMS.get(words) or re.sub(r"^(?:the|an?) (?=\w{3})", "", words)


def tidy(answer: str) -> AnswerText:
    if len(answer) > MAX_ANSWER_CHARACTERS:
        return AnswerText(answer.strip())
    text = " ".join(unicodedata.normalize("NFC", answer).replace("−", "-").split())
    text = re.sub(r"^(\*\*|__|`)(.+)\1\.?$", r"\2", text)
    currency = re.search(r"\\\$|[€£₹]", text) or (text.count("$") == 1 and re.search(r"\$", text))
    text = re.sub(r"\\?\$|[€£₹]|(?<!\\)\\[()\[\]]|\\(?:left|right)(?![a-z])\.?", "", text)
    text = re.sub(r"(?<=\d)(?:\{,\}|,\\! ?|\\,)(?=\d{3}(?!\d))", "", text).replace("\\!", "")
    text = _SPACING.sub(" ", text)
    dressed = re.search(r"\\(?:text|mbox|mathrm)\w*\s*\{[^{}]*\}(?:\^\{?\d\}?)?[ .]*$", text)
    for _ in range(3):
        text = _FONT.sub(r" \1 ", text)
    text = " ".join(text.split()).replace(" ^", "^").replace(" _", "_")
    text = text.strip(",; ") if text.endswith("...") else text.rstrip(".,; ")
    text = re.sub(r"(?<=\d) ?(?:percent|per cent)\b|\\%", "%", text)
    text = re.sub(r"(?<=\d) ?deg(?:rees?)?\b|\^ ?(?:\\circ|\{ ?\\circ ?\})|\\degree", "°", text)
    text = re.sub(r"^(?:about|approximately|exactly|≈|\\approx|=) ?", "", text, flags=re.I)
    text = re.sub(r"^\( ?([A-Za-z]) ?\)$|^([A-Za-z])\)$", r"\1\2", text)
    text = re.sub(
        rf"(?<![\d.])(\d+(?:\.\d+)?) ({'|'.join(POWERS_OF_TEN)})\b",
        lambda scaled: f"{scaled[1]}e{POWERS_OF_TEN[scaled[2]]}",
        text,
    )
    text, unit = _split_unit(text, bool(dressed))
    if not re.search(r"[(\[{]", re.sub(r"\\[a-z]+(?:\{[^{}]*\})+", "", text)):
        text = _GROUPED.sub(lambda grouped: grouped[0].replace(",", ""), text)
    if re.fullmatch(r"-?[1-9]\d{0,2}(?: \d{3})+(?:\.\d+)?", text):
        text = text.replace(" ", "")
    text = str(NUMBER_WORDS.get(text.lower(), text))
    return AnswerText(text, unit or (_CURRENCIES[currency[0][-1]] if currency else ""))


def _split_unit(text: str, dressed: bool) -> tuple[str, str]:
    """`dressed` says that the end was set as text, so even `m` there is a unit."""
    spaced = re.sub(r"(?<=\d)(?=(?:cm|km|mm|kg|mph|ft|[ap]\.?m\.?)(?:\^?[23²³])?$)", " ", text)
    found = _UNIT.search(spaced.replace("\\pi ", "π ") if "\\pi " in spaced else spaced)
    if not found:
        return text, ""
    words = re.findall(r"[a-z]+", found[1].lower().replace(".", ""))
    names = set(words) - {"in", "sec", "squared", "cubed", "times"}
    longest = max(map(len, words))
    measured = _measure(words[0]) is not None and (longest > 1 or "/" in found[1])
    if names & (FUNCTION_WORDS | _QUALIFIERS) or words[0] in ("squared", "cubed"):
        return text, ""
    if words[0] in ("sec", "times", "in") and len(words) > 1 and len(words[1]) == 1:
        return text, ""
    lone = re.fullmatch(r"-?[\d.,/]+ (?:[mgshLNJWVK]|m\^?[23²³])", spaced)
    noun = longest > 3 or (longest == 3 and re.search(r"[eiou]|.a.", found[1]))
    if words in (["i"], ["e"]) or not (dressed or measured or lone or noun):
        return text, ""
    return found.string[: found.start()].strip(), _standard_unit(found[1])


def _measure(word: str) -> str | None:
    return _MEASURES.get(word) or (_MEASURES.get(word[:-1]) if word.endswith("s") else None)


def _standard_unit(written: str) -> str:
    text = written.lower().replace(".", "").replace("mph", "mile/h").replace("kph", "km/h")
    text = text.replace("²", "^2").replace("³", "^3")
    parts: list[str] = []
    power = ""
    for word in re.findall(r"[a-z]+|/|-?\d", text):
        if word in ("square", "sq", "cubic", "cu"):
            power = _POWERS[word]
        elif parts and (word in _POWERS or word[-1].isdigit()):
            parts[-1] += _POWERS.get(word, word)
        elif word in ("/", "per"):
            parts.append("/")
        elif (measure := _measure(word)) and (word != "in" or len(text.split()) == 1 or power):
            parts.append(measure + power)
        else:
            break
    return "" if parts[:1] == ["/"] else " ".join(parts).removesuffix(" /")
