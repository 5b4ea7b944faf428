"""Reads the description of what is rolled, flipped or drawn. Every word must be known."""

import itertools
import re
from dataclasses import dataclass
from fractions import Fraction

_COLOURS = "red|blue|green|yellow|white|black|orange|purple|pink|brown|gr[ae]y|gold|silver|violet"
_THINGS = "(?:apple|orange|pear|banana|plum|lemon|fork|spoon|cat|dog)s|peaches|knives"
_KIND = rf"(?:{_THINGS}|{_COLOURS}|defective|good|boys|girls|men|women|males?|females?)"
OBJECTS = (
    r"(?:ball|marble|counter|chip|bead|token|sock|sweet|cube|pen|tile|ticket|bulb|jelly ?bean"
    r"|disc|disk|student|item|apple|plate|pencil|crayon|button|block|shirt|balloon|member|gumball"
    r"|toy|book|flower)s?|cand(?:y|ies)|people|person"
)
_HOLDERS = "bag|box|jar|urn|bin|bowl|drawer|hat|class|group|club|basket|committee"
_COUNT = r"(?P<count>\d+|an?(?: single)?|a pair of|the)"
_FAIR = r"(?:(?:fair|standard|regular|ordinary|unbiased|identical|normal),? )*"
_SIDES = r"(?:(?P<sides>\d+)[- ](?:sided|faced),? )?"
_TIMES = r"\b(?:(?P<times>\d+) times(?: in a row)?|(?P<twice>twice)|once)\b"
_TAKE = (
    r"(?:draw(?:s|n|ing)?|drew|pick(?:s|ed|ing)?|cho(?:oses?|sen|osing)|select(?:s|ed|ing)?"
    r"|take[sn]?|taking|remov(?:es?|ed|ing)|dealt|deals?|pull(?:s|ed)?)"
)
_THROW = r"(?:roll(?:s|ed|ing)?|throw(?:s|n|ing)?|toss(?:es|ed|ing)?|flip(?:s|ped|ping)?)"
_JOINING = re.compile(
    rf"(?:{_TAKE}|{_THROW}|if|when|will|suppose|that|i|we|you|he|she|is|are|to be|with|on|in"
    r"|after|by|of|from|out"
    r"|the|an?|it|them|and|then|at random|randomly|without looking|up"
    r"|simultaneously|together|at (?:once|the same "
    r"time)"
    r"|1 (?:at a time|after (?:the other|another)|by 1)|in succession|there|contains?|containing"
    r"|holds?|has|have"
    rf"|{_HOLDERS}"
    r"|[.,()])(?: |$|(?<=[.,()])|(?=[.,)]))| "
)
_REPLACED = (
    r"with replacement|,? (?:and )?(?:replac(?:ed|ing it)|put back) (?:each time|after each draw)"
)
_NOT_REPLACED = r"without (?:replacement|replacing (?:it|them))|and not replaced"
_AGAIN = (
    r"(?:(?:,|,? and)? (?P<not>not )?(?P<replaced>replaced|put back))?(?:[,.]|,? and)? (?:then )?"
    rf"(?:a second|another)(?: (?:{OBJECTS}|card|1))?(?: is (?:then )?{_TAKE})?(?= with|[.,]|$)"
)
_DECK = (
    r"(?:an?|the) (?:(?:standard|ordinary|regular|well.shuffled|shuffled|52.card),? )*(?:deck"
    r"|pack)(?: of (?:52 )?(?:playing )?cards)?"
)


@dataclass(frozen=True)
class Described:
    formal: str
    draws: int
    actor: str  # a person's name, which the question may repeat


class _Text:
    """What remains of a description, as its parts are recognised."""

    def __init__(self, text: str) -> None:
        self.rest = text

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.search(pattern, self.rest):
            self.rest = f"{self.rest[: found.start()]} ¦ {self.rest[found.end() :]}"
        return found

    @property
    def exhausted(self) -> bool:
        return not _JOINING.sub("", self.rest.replace("¦", "")).strip()


def find_experiment(description: str, question: str) -> Described | None:
    named = re.search(
        rf"\b(?!You|We|She|He|And|When|If)([A-Z][a-z]+) (?=(?:will |randomly )?(?:{_TAKE}"
        rf"|{_THROW})\b)",
        description,
    )
    actor = named[1].lower() if named and named[1].lower() not in ("dice", "coins", "cards") else ""
    plain = re.sub(rf"\b{actor} ", "", description.lower()) if actor else description.lower()
    plain = re.sub(
        r"\b(\d+), (\d+), (?:(\d+), ?)?(?:\\[lc]?dots|\.\.\.) ?, ?(?:\d+, )?(\d+)\b",
        _as_range,
        plain,
    )
    plain = re.sub(
        r"\ban? (?:(\d+)-(?:person|member) committee|committee of (\d+)(?: people)?)",
        r"\1\2",
        plain,
    )
    text = _Text(re.sub(r"(?:the set )?\\?\{ ?(\d+ to \d+) ?\\?\}", r"the integers \1", plain))
    found = _spun(text) or _coin_and_die(text) or _thrown(text) or _drawn(text, question.lower())
    return Described(*found, actor) if found and text.exhausted else None


def _as_range(found: re.Match[str]) -> str:
    """`1, 2, ..., 50`, if it goes up by ones."""
    start = [int(value) for value in found.groups()[:3] if value]
    by_ones = start == list(range(start[0], start[0] + len(start)))
    return f"{found[1]} to {found[4]}" if by_ones else found[0]


def _number(word: str) -> int:
    return int(word) if word.isdigit() else 2 if "pair" in word else 1


def _coin_and_die(text: _Text) -> tuple[str, int] | None:
    coin, die = rf"\ban? {_FAIR}coin(?: once)?", rf"\ban? {_FAIR}(?:6-sided )?die(?: once)?"
    if re.search(coin, text.rest) and text.take(die) and text.take(coin):
        return "flipping a coin and rolling a die", 1
    return None


def _spun(text: _Text) -> tuple[str, int] | None:
    spinner = text.take(
        r"\ba (?:fair )?spinner (?:has|with|is divided into) (\d+) equal (?:sections|sectors"
        r"|parts),? "
        r"(?:numbered|labell?ed) (?:from )?1(?: to | through |-)\1\b(?:(?:\. it)? is spun"
        r"(?: once)?)?"
    )
    return (f"drawing 1 from 1 to {spinner[1]}", 1) if spinner else None


def _bias(text: _Text) -> str:
    """The chance of heads of a biased coin, as the end of a formal experiment."""
    chance = r"(?P<p>\d+/[1-9]\d*|0?\.\d+|\d+%)"
    landing = r"(?:lands?|landing|comes? up|coming up|shows?|showing)(?: on)?"
    found = text.take(rf"(?:that |which )?{landing} heads with (?:a )?probability (?:of )?{chance}")
    found = found or text.take(rf"(?:a )?{chance} (?:chance|probability) of (?:{landing} )?heads")
    if not found:
        return ""
    text.rest = re.sub(r"\b(an?) (?:biased|unfair|weighted) ", r"\1 ", text.rest)
    share = Fraction(found["p"].rstrip("%")) / (100 if "%" in found["p"] else 1)
    return f" with heads {share.numerator}/{share.denominator}"


def _thrown(text: _Text) -> tuple[str, int] | None:
    bias = _bias(text)
    repeats = text.take(r"\b(?P<times>\d+|a single) (?:(?:roll|throw|flip)s?|toss(?:es)?) of\b")
    thing = text.take(
        rf"\b{_COUNT},? {_FAIR}{_SIDES}{_FAIR}(?P<noun>dice|die|number cubes?|coins?"
        r"|coin (?:flips|tosses))\b(?! (?:flips|tosses))"
    )
    if not thing:
        return None
    if not repeats:
        repeats = text.take(_TIMES)
    times = (
        2
        if repeats and repeats[0] == "twice"
        else _number(repeats["times"] or "1")
        if repeats
        else 1
    )
    count = _number(thing["count"])
    if (count > 1 and times > 1) or (
        thing["count"] == "the" and thing["noun"] not in ("die", "coin")
    ):
        return None
    draws = count * times
    if thing["noun"].startswith("coin"):
        return (
            None if thing["sides"] else (f"flipping {draws} coin{'s' * (draws > 1)}{bias}", draws)
        )
    if bias:
        return None
    sides = thing["sides"] or "6"
    text.take(
        r"(?:each )?(?:(?:with|has) (?:faces|sides) )?(?:numbered|labell?ed) "
        rf"(?:with (?:the )?numbers )?(?:from )?1(?: to | through |-){sides}\b"
    )
    return f"rolling {draws} {'dice' if draws > 1 else 'die'}" + f" with {sides} sides" * (
        sides != "6"
    ), draws


def _drawn(text: _Text, question: str) -> tuple[str, int] | None:
    again = text.take(_AGAIN)
    kept = text.take(_NOT_REPLACED)
    put_back = again and again["replaced"] and not again["not"]
    replaced = bool((not kept and text.take(_REPLACED)) or put_back)
    item = rf"\d+ {_KIND}(?: (?:{OBJECTS}|ones))?"
    noun = rf"{OBJECTS}|cards?|(?:whole |natural |prime )?numbers?|integers?|primes?"
    # Two bare numbers might be the same one.
    are_objects = "numbered" in text.rest or kept
    if re.search(
        r"\d (?:different|distinct) (?:whole |natural |prime )?(?:num|int|pri)", text.rest
    ):
        text.rest, are_objects = re.sub("(?:different|distinct) ", "", text.rest, count=1), True
    if text.take(_DECK):
        source = "cards"
    elif urn := text.take(rf"\b{item}(?:(?:,|,? and) {item})+\b"):
        kinds = re.findall(r"\d+ [a-z]+", urn[0])
        nouns = {name.rstrip("s") for name in re.findall(rf"\d [a-z]+ ({OBJECTS})\b", urn[0])}
        if len(nouns) > 1 and re.search(rf"\b(?:{'|'.join(nouns)})", f"{text.rest} {question}"):
            return None  # among pens and marbles, "a marble" is not any one of them
        total = sum(int(kind.split()[0]) for kind in kinds)
        text.take(rf"\b{total} (?:{OBJECTS})(?:[,:]| of which) +¦")
        source = f"from {', '.join(kinds)}"
    elif values := _listed(text):
        source = f"from {{{', '.join(map(str, values))}}}"
    elif span := text.take(
        rf"(?:(?P<size>\d+) )?(?:{noun}),? numbered (?:from )?(?P<low>\d+)(?: to | through |-)"
        r"(?P<high>\d+)"
    ) or text.take(
        r"(?P<size>)\b(?:from|the (?:integers|numbers)(?: from)?|between(?=.*inclusive)) "
        r"(?P<low>\d+) (?:to|through|and) (?P<high>\d+)(?:,? \(?inclusive\)?)?"
    ):
        if span["size"] and int(span["size"]) != int(span["high"]) - int(span["low"]) + 1:
            return None
        if int(span["high"]) - int(span["low"]) < 2 and not are_objects:
            return None  # "a number from 0 to 1" is a real one
        whole = are_objects or re.search("integer|whole|natural|the numbers", span.string)
        if span["low"] == "0" and span["high"] != "9" and not whole:
            return None  # so may one from 0 to 10 be
        source = f"from {span['low']} to {span['high']}"
    else:
        return None
    counted = text.take(
        rf"\b(?P<count>\d+|an?(?: single)?(?= (?:{noun})))(?! (?:at a|after|by|{_HOLDERS}))"
        rf"(?: of (?:the|them))?(?: (?:{noun}))?\b"
    )
    draws = _number(counted["count"]) if counted else _implied_draws(question)
    if draws > 1 and "remov" in text.rest and re.match(rf"of {_TAKE}", question):
        return None  # the question may be about a further draw
    if again:
        draws = 2 if counted and draws == 1 else 0
    if not draws or (
        draws > 1 and source[-1] in "0123456789}" and not replaced and not are_objects
    ):
        return None
    source = "card" if source == "cards" and draws == 1 else source
    return f"drawing {draws} {source}" + " with replacement" * bool(replaced and draws > 1), draws


def _listed(text: _Text) -> list[int]:
    """A set written out, or the first few primes."""
    if found := text.take(r"\bthe first (\d\d?) (?:prime numbers|primes)"):
        primes = (n for n in itertools.count(2) if all(n % divisor for divisor in range(2, n)))
        return list(itertools.islice(primes, int(found[1])))
    found = text.take(r"(?:the set )?\\?\{ ?(-?\d+(?:, ?-?\d+)+) ?\\?\}")
    values = [int(value) for value in found[1].split(",")] if found else []
    return values if len(set(values)) == len(values) else []


def _implied_draws(question: str) -> int:
    """ "Drawing a red ball" is one draw, and "drawing 2 aces" two."""
    if re.match(rf"of {_TAKE} an? ", question) and (
        more := re.findall(r" (?:then|followed by) an? ", question)
    ):
        return len(more) + 1
    if re.search(r"\b(?:and|then|least|most|exactly|first|second|both|all)\b", question):
        return 0
    found = re.match(
        rf"of (?:not )?(?:randomly )?(?:{_TAKE}|getting) (\d+|an?|the)\b"
        rf"|that (an?) (?:randomly|\w+ {_TAKE} at random)",
        question,
    )
    return _number(found[1] or found[2]) if found else 0
