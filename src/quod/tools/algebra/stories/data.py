"""Questions about a list of numbers, or a list of pairs."""

import re

from quod.tools.algebra.stories.wording import ASK, NUMBER, plain_number, size_of

_STATISTICS = {
    "mean": r"(?:arithmetic |sample |population )?(?:mean|average)(?: \((?:mean|average)\))?"
    r"(?: value)?",
    "median": r"median(?: value)?",
    "mode": r"modes?|mode\(s\)",
    "range": "range",
    "geometric mean": "geometric mean",
    "harmonic mean": "harmonic mean",
    "root mean square": "root.mean.square|rms",
    "mean absolute deviation": "mean (?:absolute )?deviation",
    "first quartile": "(?:first|lower|1st) quartile|q1",
    "third quartile": "(?:third|upper|3rd) quartile|q3",
    "interquartile range": "inter-?quartile range|iqr",
    "variance": "variance",
    "standard deviation": r"standard deviation|std\.? ?dev(?:iation)?",
    "standard error": "standard error(?: of the mean)?",
    "summary": "summary(?: statistics)?|descriptive statistics|5.number summary",
}
_OF_PAIRS = {
    "regression line": r"(?:equation of the )?(?:(?:least.squares )?(?:linear )?regression(?: line"
    r"| equation)?"
    r"|line of best.fit|best.fit line|least.squares line)",
    "correlation": r"(?:pearson(?:'s)? |sample |linear )*correlation(?: coefficient)?(?: r)?",
    "covariance": "(?:sample )?covariance",
    "r squared": r"r.squared|r\^2|coefficient of determination",
}
_ITEM = r"(?>-?[\d./]*\d|[a-z]\b)"
_LIST = rf"[\[{{(]?\\?\{{?(?P<values>{_ITEM}(?:(?:,? and |, ?| ){_ITEM})+)\\?[\]}})]?"
_THINGS = (
    r"(?:data(?: ?set| values| points)?|set|list|numbers|values|scores|test scores|observations"
    r"|measurements|integers|sample|population)"
)
_NAMED = (
    rf"(?:(?:the|this|these|a) )?(?:following )?(?:(?P<things>{_THINGS})(?: of {_THINGS})?:? "
    r"|following: )?"
)
_OF = r"(?: of| for| in| between|:)?:? "
_THE = rf"{ASK}?(?:the |an? )?"
_PAIR = rf"\({_ITEM}, ?{_ITEM}\)"


def translate(story: str) -> str | None:
    story = _with_plain_numbers(story.lower())
    if turned := re.fullmatch(
        rf"(?:given|for|consider) (.+\d\W?)[,.] ({ASK}.+?)(?: of (?:the|this) {_THINGS})?", story
    ):
        story = f"{turned[2]} of {turned[1]}"
    elif told := re.fullmatch(
        r"(?:the|my|[a-z]+'s) (?:\d+ )?(?:(?:test|quiz|exam|assignment) )?"
        rf"(?:{_THINGS}|ages|heights|weights|marks|grades|temperatures)(?: of \d+ [a-z]+)? "
        rf"(?:is|are|were):? ([-\d., and]+)\. ({ASK}.+?)(?: score| mark| grade| age| height| weight"
        rf"| temperature| of (?:these|the) (?:\d+ )?{_THINGS})?",
        story,
    ):
        story = f"{re.sub('(?:his|her|my|their) ', 'the ', told[2])} of {told[1]}"
    return _of_one_list(story) or _standard_score(story) or _of_pairs(story)


def _with_plain_numbers(story: str) -> str:
    """Lists in which a space or a comma is inside a number: `1 000, 2 500` and `1,5; 2,5`."""
    for number, joint, mark, plain in (
        (r"\d{1,3}(?: \d{3})*", ", ", " ", ""),
        (r"-?\d+(?:,\d\d?)?", "; ", ",", "."),
        (r"\d{1,2},\d00", ",", ",", ""),
    ):
        if found := re.fullmatch(rf"(\D+ )({number}(?:{joint}{number})+)", story):
            values = [value.replace(mark, plain) for value in re.findall(number, found[2])]
            return found[1] + ", ".join(values)
    return story


def _values(written: str) -> str:
    if ", " not in written and " and " not in written:
        written = written.replace(",", ", ")
    if re.fullmatch(r"[-\d. ]+", written):
        written = written.replace(" ", ", ")
    return re.sub(r",? and ", ", ", written)


def _of_one_list(story: str) -> str | None:
    if not (found := re.fullmatch(rf"{_THE}(?P<asked>.{{2,90}}?){_OF}{_NAMED}{_LIST}", story)):
        return None
    asked, values = found["asked"], _values(found["values"])
    if rank := re.fullmatch(r"(\d+)(?:st|nd|rd|th) percentile", asked):
        return f"percentile {rank[1]} of {values}"
    parts, things = re.split(r"(?:,? and|,) (?:the )?", asked), found["things"]
    if asked.startswith("population ") and "sample" not in (things, *asked.split()):
        things = "population"  # "the population mean and variance" says it of both
    names = [_statistic(words, things) for words in parts]
    if not all(names):
        return None
    return f"{'statistics ' * (len(names) > 1)}{', '.join(names)} of {values}"


def _statistic(words: str, things: str | None) -> str:
    for name, pattern in _STATISTICS.items():
        spread = name in ("variance", "standard deviation")
        if named := re.fullmatch(rf"(?:(sample|population) ){{0,{spread:d}}}(?:{pattern})", words):
            kinds = {named[1], things} & {"sample", "population"} if spread else set()
            return " ".join([*filter(None, kinds), name])
    return ""


def _standard_score(story: str) -> str | None:
    found = re.fullmatch(
        rf"{_THE}z.score (?:of|for) (?:x ?= ?|a (?:score|value) of )?({NUMBER}),? (?:if|when|with"
        r"|given) "
        rf"(?:the |a )?mean (?:is |of |= )?({NUMBER}),? and (?:the |a )?standard deviation (?:is "
        rf"|of |= )?({NUMBER})",
        story,
    )
    if not found or size_of(found[3]) <= 0:
        return None
    return "({} - {}) / {}".format(*map(plain_number, found.groups()))


def _of_pairs(story: str) -> str | None:
    for name, pattern in _OF_PAIRS.items():
        opening = (
            rf"{_THE}(?:{pattern})(?: through| to|{_OF[:-1]}) (?:the )?(?:following )?(?:data"
            r"|points|data points)?:? ?"
        )
        if points := re.fullmatch(rf"{opening}\{{?({_PAIR}(?:,? ?(?:and )?{_PAIR})+)\}}?", story):
            return f"{name} of {', '.join(re.findall(_PAIR, points[1]))}"
        column = _LIST.replace("?P<values>", "")
        if lists := re.fullmatch(
            rf"{opening}x ?[=:] ?{column}[,;]? (?:and )?y ?[=:] ?{column}", story
        ):
            return f"{name} of [{_values(lists[1])}] and [{_values(lists[2])}]"
    return None
