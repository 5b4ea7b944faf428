"""Amounts and conditions in words, as text of the formal language."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from quod.core.errors import InputError, LimitError

_KEYWORDS = "mod div abs min max sum true false"
_ENGLISH = (
    "and or not is are be in if then the of to by all both each they them their it an either "
    "even odd prime positive negative equal different distinct same integer integers digit digits "
    "number numbers real reals one which what there that find let than variables unknowns "
    "neither nor"
)
NAME = rf"(?!(?:{'|'.join((_KEYWORDS + ' ' + _ENGLISH).split())})\b)[^\W\d]\w*"
NAMES = rf"{NAME}(?:, ?{NAME})*(?:,? and {NAME})?"
SEVERAL = rf"{NAME}(?:(?:, ?{NAME})*,? and {NAME}|(?:, ?{NAME})+)"
NUMBER = r"-?\d+(?:\.\d+)?"
BE = r"(?:is|are|must be|should be|ha(?:s|ve) to be)"
_BE_NOT = r"(?:is not|are not|isn't|aren't|must not be|cannot be|can't be|can not be|may not be)"
_GROUP = rf"(?:{SEVERAL}|they|them|the (?:variables|numbers|values|digits))"
_MOST_CHARACTERS = 600
_MOST_WORK = 3000

_COMPARISONS = {
    r"(?:less|smaller) than or equal to|at most|no (?:more|greater|larger) than": "<=",
    r"(?:greater|larger|more) than or equal to|at least|no (?:less|smaller) than": ">=",
    r"(?:less|smaller|lower) than|below|under": "<",
    r"(?:greater|larger|more|bigger|higher) than|above|over": ">",
    r"different (?:from|to)|unequal to": "!=",
    r"equal to|the same as|exactly": "=",
}
_VERBS = {
    "equals|must equal": "is",
    "does not equal|differs from|must differ from": "is not",
    "exceeds|must exceed": "is greater than",
    "(?:does not|must not|cannot) exceed": "is at most",
    r"(?:leaves|has|gives) (?:a )?remainder(?: of)?": "is remainder",
}
_OPERATORS = {"plus": "+", "minus": "-", "times": "*", "divided by": "/", "modulo": "mod"}
_PROPERTIES = {
    "even": "{} mod 2 = 0",
    "odd": "{} mod 2 = 1",
    "prime|a prime(?: number)?": "prime({})",
    "positive": "{} > 0",
    "negative": "{} < 0",
    "non-?negative": "{} >= 0",
    "non-?zero": "{} != 0",
    "true": "{} = true",
    "false": "{} = false",
}


def split_names(text: str) -> list[str]:
    return re.split(r",? (?:and|or) |, ?", text)


def cuts(text: str, separator: str) -> Iterator[tuple[str, re.Match[str], str]]:
    """Each way to cut the text at a separator outside brackets."""
    for match in re.finditer(separator, text):
        before = text[: match.start()]
        if sum(map(before.count, "([{")) == sum(map(before.count, ")]}")):
            yield before, match, text[match.end() :]


def shares_a_verb(before: str, after: str) -> bool:
    """In "p and q are false", p is not a clause of its own."""
    verb = re.search(rf" (?:{BE}|{_BE_NOT}|cannot|must|differs?|equals?)\b|^\w+ ?=", after)
    return bool(verb and re.fullmatch(rf"(?:not )?{NAME}", before))


def _bracketed(formula: str) -> str:
    return formula if re.fullmatch(r"[\w.]+", formula) else f"({formula})"


def _operator(formula: str) -> str | None:
    """The outermost operator of a formula; None if it is no formula."""
    if not formula or re.search(r"\b(?:and|or|not|if|for|xor)\b", formula, re.IGNORECASE):
        return None
    if re.search(r"(?<![\w])(?!mod\b|div\b|in\b)[^\W\d]\w* (?!mod\b|div\b|in\b)\w", formula):
        return None
    if re.search(r"(?<![\w.])[\d.]+(?: ?%|[eE]-?\d)", formula):
        return None  # 50% is no remainder, and 1e3 no product
    from quod.tools.constraints.language.grammar import parse_items

    try:
        items = parse_items(formula)
    except LimitError:
        raise
    except InputError:
        return None
    return items[0].op if len(items) == 1 else None


@dataclass
class Phrases:
    """`subjects` is what "they" means."""

    subjects: list[str]
    booleans: set[str] = field(default_factory=set)
    _work: int = 0

    def group(self, text: str) -> list[str]:
        return self.subjects if re.match(r"the(?:y|m| )", text) else split_names(text)

    def amount(self, text: str) -> str | None:
        if match := re.fullmatch(rf"(?:the|their) (sum|total|product)(?: of ({_GROUP}))?", text):
            if not match[2] and text.startswith("the "):
                return None
            parts = self.group(match[2] or "them")
            return (" * " if match[1] == "product" else " + ").join(parts) or None
        if match := re.fullmatch(rf"(twice|half of|the square of) ({NAME})", text):
            return {"tw": "2 * {}", "ha": "{} / 2", "th": "{}^2"}[match[1][:2]].format(match[2])
        if match := re.fullmatch(r"(\d+) (more|less) than (.+)", text):
            other = self.amount(match[3])
            return other and f"{other} {'+' if match[2] == 'more' else '-'} {match[1]}"
        for words, sign in _OPERATORS.items():
            text = text.replace(f" {words} ", f" {sign} ")
        text = re.sub(
            r"^\d{1,3}(?:,\d{3})+$", lambda m: m[0].replace(",", ""), text.replace(" squared", "^2")
        )
        return (
            text if _operator(text) not in (None, "compare", "member", "implies", "iff") else None
        )

    def condition(self, text: str) -> str | None:
        """Clauses joined by "if", and by "and" or "or"; a mix of the last two is unclear."""
        self._work += 1
        if len(text) > _MOST_CHARACTERS or self._work > _MOST_WORK:
            return None
        if text.startswith("if "):
            return self._joined(text[3:], r",? then |, ", "if {} then {}", self._flat)
        return (
            self._flat(text)
            or self._joined(
                text, " (?:if and only if|iff|exactly when) ", "({}) <-> ({})", self._flat
            )
            or self._joined(text, " (?:only if|implies) ", "if {} then {}", self._flat)
            or self._joined(text, " (?:if|whenever) ", "if {1} then {0}", self._flat)
        )

    def _joined(
        self, text: str, separator: str, form: str, part: Callable[[str], str | None]
    ) -> str | None:
        for before, _, after in cuts(text, separator):
            if (left := part(before)) and (right := part(after)):
                return form.format(left, right)
        return None

    def _flat(self, text: str) -> str | None:
        return self._chain(text, "and") or self._chain(text.removeprefix("either "), "or")

    def _chain(self, text: str, word: str) -> str | None:
        if whole := self.simple(text):
            return whole
        for before, _, after in cuts(text, f",? {word} "):
            if shares_a_verb(before, after):
                continue
            if (left := self.simple(before)) and (right := self._chain(after, word)):
                return f"{left} {word} {right}"
        return None

    def simple(self, text: str) -> str | None:
        self._work += 1
        if self._work > _MOST_WORK:
            return None
        if text.removeprefix("not ") in self.booleans:
            return text
        for words, plain in _VERBS.items():
            text = re.sub(rf" (?:{words}) ", f" {plain} ", text)
        formula = re.sub(r"(?<=[<>=≤≥] )\d{1,3}(?:,\d{3})+$", lambda m: m[0].replace(",", ""), text)
        formula = re.sub(rf"(?<= in )\[({NUMBER}), ?({NUMBER})\]$", r"\1..\2", formula)
        if _operator(formula) in ("compare", "member", "implies", "iff"):
            # "x = y mod 5" may be a remainder or a congruence.
            unclear = formula.count(" mod ") == 1 and re.search(r"(?<![<>])=.* mod \w+$", formula)
            return None if unclear else formula
        return self._about_several(text) or self._about_one(text)

    def _about_several(self, text: str) -> str | None:
        if match := re.fullmatch(
            rf"({SEVERAL}) ?((?:[<>]=?|[≤≥]|in) ?(?:{NUMBER}|[{{\[].*[\]}}]|-?\d+\.\.\d+))", text
        ):
            tests = [self.simple(f"{name} {match[2]}") for name in split_names(match[1])]
            return _all(tests)
        if match := re.fullmatch(rf"({NUMBER} ?[<≤]=?) ?({SEVERAL}) ?([<≤]=? ?{NUMBER})", text):
            return _all([f"{match[1]} {name} {match[3]}" for name in split_names(match[2])])
        if match := re.fullmatch(rf"({NAME}) and ({NAME}) {_BE_NOT} (?:equal|the same)", text):
            return f"{match[1]} != {match[2]}"
        if match := re.fullmatch(
            rf"(?:{_GROUP} |all (?:of them )?)?(?:{BE} |must all be )?"
            r"(?P<how>not all |all |pairwise |mutually )?"
            r"(?P<what>different|distinct|equal|the same)|no 2 (?:of them )?are (?:equal|the same)",
            text,
        ):
            named = re.match(_GROUP, text)
            names = ", ".join(
                self.group(named[0] if named and not text.startswith("no 2") else "them")
            )
            test = "all equal" if match["what"] in ("equal", "the same") else "all different"
            return (
                f"{'not ' * (match['how'] == 'not all ')}{test}({names})" if "," in names else None
            )
        if match := re.fullmatch(
            rf"(?:({_GROUP}) )?(?:must )?(?:(?:sum|add)(?: up)? to|total) (.+)", text
        ):
            return self._predicate(" + ".join(self.group(match[1] or "them")), match[2])
        if match := re.fullmatch(rf"({NAME}) and ({NAME}) differ(?: by (.+))?", text):
            return self._predicate(f"abs({match[1]} - {match[2]})", match[3] or "non-zero")
        if match := re.fullmatch(rf"({NAME}) divides (.+)", text):
            return self._about_one(f"{match[2]} is divisible by {match[1]}")
        if match := re.fullmatch(
            rf"(?:(exactly|at least|at most) (\d+)|none|neither)(?: of ({_GROUP}))? {BE} (.+)", text
        ):
            tests = [self._predicate(name, match[4]) for name in self.group(match[3] or "them")]
            sign = {"at least": ">=", "at most": "<="}.get(match[1], "=")
            return _all(tests) and f"count({', '.join(map(str, tests))}) {sign} {match[2] or 0}"
        if match := re.fullmatch(
            rf"(?:both |each of |all of )?({_GROUP}) (?:{BE}( not (?:both|all))?|"
            rf"({_BE_NOT} (?:both|all))|(cannot both be))"
            r"(?: both| all| each)? (?!not )(.+)",
            text,
        ):
            every = _all([self._predicate(name, match[5]) for name in self.group(match[1])])
            return every and (f"not {every}" if any(match.groups()[1:4]) else every)
        return None

    def _about_one(self, text: str) -> str | None:
        match = re.fullmatch(rf"(.+?) (?:({_BE_NOT})|{BE}) (.+)", text)
        subject = match and self.amount(match[1])
        if not match or not subject:
            return None
        test = self._predicate(subject, match[3])
        if not match[2] or not test:
            return test
        if re.search(" and | but |neither", match[3]) and "between" not in match[3]:
            return None  # "not even and positive"
        plain = test.count(" = ") == 1 and _operator(test) == "compare"
        return test.replace(" = ", " != ") if plain else f"not ({test})"

    def _is_value(self, text: str) -> bool:
        return bool(self.amount(text)) and not any(re.fullmatch(word, text) for word in _PROPERTIES)

    def _predicate(self, subject: str, text: str) -> str | None:
        """What follows "is"."""
        held = _bracketed(subject)
        for word, form in _PROPERTIES.items():
            if re.fullmatch(word, text):
                return form.format(held if "mod" in form else subject)
        if match := re.fullmatch(r"(?:divisible by|a multiple of|multiples of) (\d+)", text):
            return f"{held} mod {match[1]} = 0" if int(match[1]) else None
        if match := re.fullmatch(rf"(?:divisible by|a multiple of) ({NAME})", text):
            return f"({subject} = 0 or {held} mod {match[1]} = 0)"
        if match := re.fullmatch(r"remainder (\d+) (?:when divided by|on division by) (\d+)", text):
            return f"{held} mod {match[2]} = {match[1]}"
        if match := re.fullmatch(r"congruent to (-?\w+) \(?mod(?:ulo)? (\d+)\)?", text):
            return f"{subject} = {match[1]} (mod {match[2]})"
        if match := re.fullmatch(
            rf"(?:between|from) ({NUMBER}) (?:and|to) ({NUMBER})(?:,? \(?inclusive\)?)?", text
        ):
            return f"{match[1]} <= {subject} <= {match[2]}"
        if match := re.fullmatch(
            rf"(?:either )?((?:{NUMBER}|{NAME})(?:, ?(?:{NUMBER}|{NAME}))*,? or "
            rf"(?:{NUMBER}|{NAME}))",
            text,
        ):
            return f"{subject} in {{{', '.join(split_names(match[1]))}}}"
        for words, sign in (*_COMPARISONS.items(), ("", "=")):
            if (match := re.fullmatch(rf"(?:{words}) (.+)" if words else "(.+)", text)) and (
                other := self.amount(match[1])
            ):
                return f"{subject} {sign} {other}"
        if match := re.fullmatch(r"neither (.+) nor (.+)", text):
            tests = [self._predicate(subject, part) for part in match.groups()]
            return _all(tests) and f"not ({tests[0]} or {tests[1]})"
        for before, link, after in cuts(text, " (and|but|or) "):
            # "a and b are 1 and 2" gives each its own value; "below 1 or 2" is one comparison.
            self._work += 1
            if self._work > _MOST_WORK or any(map(self._is_value, (before, after))):
                continue
            tests = [self._predicate(subject, part) for part in (before, after)]
            if all(tests) and not (" or " in text and re.search(" and | but ", text)):
                return f"({tests[0]} {link[1].replace('but', 'and')} {tests[1]})"
        return None


def _all(tests: list[str | None]) -> str | None:
    return f"({' and '.join(map(str, tests))})" if tests and all(tests) else None
