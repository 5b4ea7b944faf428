"""Rewrites LaTeX units and English questions about quantities as `EXPRESSION in UNIT`."""

import re
from collections.abc import Callable

from quod.core.number_words import NUMBER_WORDS, POWERS_OF_TEN, SMALL, TENS
from quod.tools.quantities.catalogue import unit
from quod.tools.quantities.constants import name_constants
from quod.tools.quantities.literals import find_literals
from quod.tools.quantities.phrases import read_phrase, read_unit


def _minutes_of_arc(found: re.Match[str]) -> str:
    return f" {found[1]} arcmin" + (f" {found[2]} arcsec" if found[2] else "")


def _bytes_in_capitals(found: re.Match[str]) -> str:
    """Someone who writes gb or mb means bytes, by kb as well."""
    return re.sub(
        r"(?:(?<=\d)|(?<=\d )|(?<= in )|(?<= to ))[kmgt]b\b(?!/)",
        lambda word: word[0].upper(),
        found[0],
    )


_SPELLINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\\(?:SI|qty)\{([^{}]*)\}\{([^{}\\]*)\}", r"\1 \2"),
    (r"\\(?:text|textrm|mathrm|rm|mbox|operatorname)\s*\{([^{}]*)\}", r" \1"),
    (r"\{,\}", ","),
    (r"\\[,;: ]|~|\\q?quad\b", " "),
    (r"\\!|\\left\b|\\right\b|\\[()\[\]]", ""),
    (r"(?:\{\})?\^\s*(?:\{\s*\\circ\s*\}|\\circ\b)|\\degree\b|[º˚]", "°"),
    (r"\\mu\b *(?=[A-Za-z\\])", "µ"),
    (r"\\Omega\b", "Ω"),
    (r"(?<=[kMmµ]) +Ω", "Ω"),
    (r"\\Delta *(?=°)", "Δ"),
    (r"\\cdot\b", "·"),
    (r"\\(?=(?:var)?epsilon_|mu_|hbar)", ""),
    (r"\b(m|k|N|epsilon|varepsilon|mu)_\{ *([epnBA0])\}", r"\1_\2"),
    (r"[−–]", "-"),
    (r"[ \t]+", " "),
    (r"(?:°|\bdeg(?:rees?)?\.?) ?([CFK])\b", r"°\1"),
    (r"°\s?(?=(?i:celsius|fahrenheit|centigrade))", " degrees "),
    (r"(?<=°) ?([\d.]+)['′](?: ?([\d.]+)(?:\"|″|''))?", _minutes_of_arc),
    (r"(?<![\w'])(\d+)['′] ?(\d+(?:\.\d+)?)(?:\"|″|'')", r"\1 feet \2 inches"),
    (r"(?<=\d)(h|hr|min|ft|lb)(?=\d+ ?(?:min|s|in|oz)\b)", r"\1 "),
    (
        r"\b(?:[Ll]|lit(?:re|er)s?)(?: per | ?/ ?)100 ?(?:km|kilomet(?:re|er)s)\b(?![\^/²³])",
        "L/100km",
    ),
    (r"(?<=W)/m(\^?2|²)?K\b", lambda found: f"/(m{'^2' if found[1] else ''} K)"),
    (r" (?:TO|IN|INTO) ", " to "),
    (r"(?<![\w.])(\d+)-(\d+/\d+)(?= (?:in\b|inch))", r"\1 \2"),
    (r"\$(?= ?/ ?[a-zA-Z])", "USD"),
    (
        r"(?<![\w.])(\d+ ?(?:ft|foot|feet) \d+(?:\.\d+)?)(?= (?:in|to) (?!in\b|to\b|and\b)[a-z]+$)",
        r"\1 inches",
    ),
    (r"(?<![\w.])(\d+) ?h ?([0-5]?\d) ?m\b(?![/^])", r"\1 h \2 min"),
    (r"(?<![\w:.])(\d+):([0-5]\d):([0-5]\d)(?![\d:])", r"(\1 h \2 min \3 s)"),
    (r"(?i)^(?!.*(?:Pa|bar|atm|Hg|psi))(?=.*(?<![a-z])(?-i:[mgt]b)\b).+", _bytes_in_capitals),
    (r"\b(fl|sq|cu)\. ?", r"\1 "),
    (r"(?<= )(ft|in|oz|lbs?|mi|yd|gal|hrs?|min|sec)\.(?= [a-z\d]|$)", r"\1"),
]
_WORD_NUMBER = re.compile(
    rf"(?i)\b(?:(?:{TENS.replace(' ', '|')})[- ](?:{'|'.join(SMALL.split()[1:10])})"
    rf"|{'|'.join(NUMBER_WORDS)})\b"
)
_OPERATIONS = [
    (r"^add (.+?) (?:to|and) (.+?)( in .+)?$", r"\1 + \2\3"),
    (r"^subtract (.+?) from (.+?)( in .+)?$", r"\2 - (\1)\3"),
    (r"^multiply (.+?) by (.+?)( in .+)?$", r"(\1) * (\2)\3"),
    (r"^divide (.+?) by (.+?)( in .+)?$", r"(\1) / (\2)\3"),
    (r"^(?:the )?(?:sum|total) of (.+?) and (.+?)( in .+)?$", r"\1 + \2\3"),
    (r"\b(\d+) and (?:a|1) half\b", r"\1.5"),
    (r"(?<!\d )\b(?:a )?half (?:of )?an? ", "0.5 "),
    (r"(?<!\d )\b(?:a )?quarter (?:of )?an? ", "0.25 "),
    (r"^half of\b", "0.5 *"),
    (r"^(?:twice|double) ", "2 * "),
    (r"\b(\d+)[- ]quarters? of an? ", r"\1/4 "),
    (r"\b(\d+)[- ]thirds? of an? ", r"\1/3 "),
    (r"^([\d.]+) ?(°[CF] less than )", r"\1 Δ\2"),
    (r"^(\d.*) less than (\d.*?)( in .+)?$", r"\2 - (\1)\3"),
    (r"^(\d.*) more than (\d.*?)( in .+)?$", r"\2 + \1\3"),
    (r"^(?:the )?difference between (.+?) and (.+?)( in .+)?$", r"abs((\1) - (\2))\3"),
    (
        r"(?<=[a-z²³]) by (?=\d)(?<!divided by )(?<!multiplied by )"
        r"(?=[\d.]+ ?(?:[cmk]?m|ft|feet|in|yd|met)\w*\b)",
        " * ",
    ),
    (r"^is (.+) (?:equal to|the same as) ", r"\1 = "),
    (r"(?:%| percent) of\b", "% *"),
    (r"(?<=\d)(/\d+) of an? ", r"\1 "),
    (r"\bplus\b", "+"),
    (r"^(?:minus|negative) ", "-"),
    (r"\bminus\b", "-"),
    (r"(?<!\\)\b(?:times|multiplied by)\b|(?<=[a-z²³]) x (?=\d)", " * "),
    (r"\bdivided by\b", "/"),
    (r"^is (.+) (?:more|greater|longer|heavier|faster|bigger|larger|hotter) than ", r"\1 > "),
    (r"^is (.+) (?:less|shorter|lighter|slower|smaller|colder) than ", r"\1 < "),
]
_SAME = r"(?:is|are|makes?(?: up)?|equals?|(?:is|are) (?:equal|equivalent) to|=)"
_QUESTIONS = [
    rf"how many (?P<unit>.+?) (?:(?:are|is) (?:there )?in|(?:go|fit) into|in|{_SAME}) (?P<what>.+)",
    r"how many (?P<unit>.+?) (?:does|do) (?P<what>.+) (?:make|equal|have|contain)",
    r"(?:the )?number of (?P<unit>.+?) in (?P<what>.+)",
    rf"(?P<what>.+?) {_SAME} (?:how many|what in|how much in|\?|_+) ?(?P<unit>.+)",
    r"(?P<what>.+?) (?:converted|expressed|measured) (?:to|into|in|as) (?P<unit>.+)",
    r"in (?P<unit>[^,]+), (?:what|how \w+) is (?P<what>.+)",
    r"(?P<what>.+?)[.?,] (?:give|express|write) (?:your|the) (?:answer|result) in (?P<unit>.+)",
    r"(?P<what>.+?) from (?P<source>.+?) (?:to|into) (?P<unit>.+)",
    r"(?P<unit>[a-z ]+?) in (?P<what>(?:an?|1) .+)",
]
_OPENING = re.compile(
    r"^(?:please |can you |could you )*(?:convert|change|express|write|rewrite|calculate|compute"
    r"|evaluate|find|work out|what(?:'s| is| are)|how (?:much|long|far|fast|heavy|hot|big) (?:is"
    r"|are))"
    r":? (?:the value of |an? (?:speed|distance|length|mass|temperature|volume|area|time|angle) "
    r"of )?",
    re.IGNORECASE,
)
_CHANGE = re.compile(
    r"(?i)(?:an? )?(?:temperature )?(?:rise|drop|change|difference|increase|decrease) of "
    r"(?P<size>[\d.]+) ?(?:°|degrees |)(?P<scale>[CF]|celsius|fahrenheit) (?:in|to|into) "
    r"(?P<target>.+)"
)


def plain_units(text: str) -> str:
    """The text with LaTeX's wrappings of units, and other spellings of them, made plain."""
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    if re.search(r"\\\$|\$\d", text) and not re.search(r"(?<!\\)\$(?!\d)", text):
        text = re.sub(r"\\?\$(\d(?:[\d,]*\d)?(?:\.\d+)?)", r"\1 USD", text)
    return name_constants(" ".join(text.replace("$", "").split()))


def as_calculation(question: str) -> str:
    """Words that are left over make the calculation unreadable, so none is dropped."""
    text, ending = in_digits(question.rstrip("?.!= ").removesuffix(" please").rstrip(",")), ""
    if re.search(r"(?i)\b(?:round|correct to|your answer)", text):
        from quod.tools.algebra.stories.wording import without_remarks

        text, ending = without_remarks(text)
    return _calculation(text) + ending


def _calculation(text: str) -> str:
    text = _OPENING.sub("", text)
    if change := _CHANGE.fullmatch(text):
        text = f"{change['size']} Δ°{change['scale'][0].upper()} to {change['target']}"
    for pattern in _QUESTIONS:
        found = re.fullmatch(pattern, text, re.IGNORECASE)
        if found and read_unit(re.split(",| and ", found["unit"])[0]):
            source = found.groupdict().get("source", "")
            text = f"{_counted(_operations(found['what']))} {source}".strip()
            return f"{text} to {found['unit']}"
    text = text if _compares_times(text) else _operations(text)
    phrase = read_phrase(text, 0)
    if phrase and re.match(r" (?:to|into|in) ", text[phrase.end :]) and len(phrase.words[0]) > 1:
        return text if not phrase.powers or phrase.powers[0][0].zero else f"1 {text}"
    return _counted(text)


def in_digits(text: str) -> str:
    text = _WORD_NUMBER.sub(
        lambda found: str(sum(NUMBER_WORDS[word] for word in re.split("[- ]", found[0].lower()))),
        text,
    )
    return re.sub(
        rf"(\d|\ba) ({'|'.join(POWERS_OF_TEN)})\b",
        lambda found: found[1].replace("a", "1") + f"e{POWERS_OF_TEN[found[2]]}",
        text,
    )


def _compares_times(text: str) -> bool:
    """Of two times or paces, the faster is the smaller."""
    return bool(re.search("faster|slower", text)) and any(
        factor.dimension == unit("s").dimension and power > 0
        for literal in find_literals(text, ())
        for factor, power in literal.powers
    )


def _operations(text: str) -> str:
    for pattern, replacement in _OPERATIONS:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text


def _counted(text: str) -> str:
    """ "A mile" is 1 mile."""
    one = re.sub(r"^[Aa]n? (?=\w\w)", "1 ", text)
    literals = find_literals(one, ()) if one != text else []
    return one if literals and literals[0].start == 0 else text
