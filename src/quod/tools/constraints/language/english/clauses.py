"""Sentences that say what the variables are, what holds between them, and what is asked."""

import re
from collections.abc import Callable

from quod.tools.constraints.language.english.assembly import (
    EVERY_VARIABLE,
    Clause,
    Translation,
    assemble,
)
from quod.tools.constraints.language.english.domains import read_declaration
from quod.tools.constraints.language.english.phrases import (
    NAME,
    NAMES,
    NUMBER,
    SEVERAL,
    Phrases,
    cuts,
    shares_a_verb,
    split_names,
)
from quod.tools.constraints.numerals import with_digits

_MOST_CLAUSES = 60  # in one sentence
_MOST_CHARACTERS = 2000
_MOST_TRIES = 1000
_OPENING = re.compile(
    r"^(?:and|also|then|please|suppose(?: that)?|assume(?: that)?|given(?: that)?|we know that|"
    r"subject to(?: the constraints)?|such that|where|constraints|variables(?=:)|"
    r"(?:solve|consider) (?:the|this) (?:following )?(?:linear program(?:me|ming problem)?|"
    r"LP)(?: graphically)?(?=:|$)|use the (?:simplex|graphical) method to)\b[:,]? ?"
)
_LINK = (
    r"(?P<plain>,? (?:and|but) |(?!(?<=\d),\d{3}(?!\d)), ?|: )|"
    r",? (?P<given>subject to(?: the constraints)?:?|such that|"
    r"so that|given(?: that)?|where|with)\b:? ?| (?P<asked>if|when|for which|for|over|"
    r"(?:that|which) satisfy|satisfying|satisfy|have|make)\b:? ?"
)
_THINGS = r"(?:valid |possible |different |such )*(?:assignments|solutions|ways)"
_TUPLES = rf"(?:ordered )?(?:pairs|triples|tuples|quadruples) \((?P<names>{NAMES})\)"
_EXTREME = r"(?P<end>maximum|largest|greatest|highest|minimum|smallest|least|lowest)"
_ASK = r"(?:find|what is|determine|compute)"
_ALIAS = rf"(?:(?P<alias>\w+)(?:\({NAMES}\))? ?= ?)?"
_GOALS = {
    "count": rf"(?:how many|count(?: the| all)?|{_ASK} the number of) (?:{_THINGS}|{_TUPLES})"
    r"(?: are there(?: in all)?| exist| are possible| (?:satisfy|meet) (?:this|these|the|all the)"
    r"(?: constraints?| conditions?)?)?|how many values can (?P<only>\w+) take|how many are "
    r"there|count(?: them)?|"
    r"in how many ways can (?:this (?:be done|happen)|they be (?:chosen|assigned))",
    "list all": rf"(?:list(?: all)?|find all|give all|what are(?: all)?)(?: the)? "
    rf"(?:{_THINGS}|{_TUPLES})|"
    r"list (?:them )?all|find them all|"
    rf"(?:solve for|what are) (?:the values of )?(?P<only>{SEVERAL})",
    "find": r"is there (?:a solution|an assignment)|is (?:this|that|it) (?:possible|satisfiable)|"
    r"does a solution exist|can this be done|solve(?: it| this)?|"
    r"(?:find|give) (?:them|(?:a|1|an|any) (?:solution|assignment)|(?:their |the )?values)|"
    rf"(?:find|solve for|what are) (?:(?:the )?values (?:of|for) )?(?P<names>{NAMES})",
    "optimum": r"(?P<verb>maximi[sz]e|minimi[sz]e|max|min):? (?:the (?:function|objective) )?"
    r"(?:(?:the )?(?:total )?(?:profit|cost|revenue),? (?=\w+ ?=))?"
    rf"{_ALIAS}(?P<amount>.+)",
    "extreme": rf"{_ASK} the {_EXTREME}(?: possible)?(?: value)? of "
    rf"{_ALIAS}(?P<amount>.+)",
    "value of": rf"(?:{_ASK}|what can)(?: all)? "
    r"(?:the (?:possible )?values? of |possible values of )?"
    r"(?P<amount>.+?)(?: be)?",
}
_TYPED_SOLUTIONS = re.compile(
    r"^how many (?P<sign>positive |non-?negative |)integer solutions "
    r"(?:does (?:the equation )?(?P<has>.+) have|are there (?:to|of|for) (?:the equation )?"
    r"(?P<to>.+))$"
)


_SIGN = r"(?:non-?negative|(?:>=|≥) ?0)"
_AT_LEAST_0 = rf"{NAME} ?(?:>=|≥) ?0"
# Other ways in which a linear programme gives its variables' signs and types.
_PLAINER: dict[str, str | Callable[[re.Match[str]], str]] = {
    rf"\ball (?:the )?variables (?:are |must be )?{_SIGN}(?=$|,| and )": f"{EVERY_VARIABLE} >= 0",
    rf"(?:^|(?<=, )|(?<=with ))({NAMES}) non-?negative(?=$|,)": r"\1 are nonnegative",
    rf"\b({NAME}) (?:is |are )?(?:unrestricted(?: in sign)?|free)(?=$|,)": r"\1 is real",
    rf"\b({NAME}) in Z(?=$|,)": r"\1 are integers",
    rf"\b({NAME}) in R(?=$|,)": r"\1 are real",
    rf"(?:^|(?<=, )|(?<=to )){_AT_LEAST_0}(?:(?:, | and ){_AT_LEAST_0})+"
    r"(?=,? (?:and )?integers\b)": (
        lambda run: ", ".join(re.findall(r"(\w+) ?[>≥]", run[0])) + " >= 0"
    ),
    r"(?<![<>=≤≥\w,.])(?<![<>=≤≥] )[1-9]\d{0,2}(?:,\d{3})+(?=[a-z*])": (
        lambda coefficient: coefficient[0].replace(",", "")
    ),
}


def _as_clauses(asked: re.Match[str]) -> str:
    conditions = asked["has"] or asked["to"]
    return f"all variables are {asked['sign']}integers, {conditions}, count the solutions"


def translate(sentences: list[str]) -> Translation | None:
    reader = _Reader()
    clauses: list[Clause] = []
    for sentence in sentences:
        sentence = _lower_opening(_OPENING.sub("", _lower_opening(sentence))).removesuffix(":")
        if len(sentence) > _MOST_CHARACTERS:
            return None
        for pattern, plainer in _PLAINER.items():
            sentence = re.sub(pattern, plainer, sentence)
        if sentence := _TYPED_SOLUTIONS.sub(_as_clauses, sentence):
            read = reader.sentence(sentence)
            if read is None:
                return None
            clauses += read
    return assemble(clauses)


def _lower_opening(sentence: str) -> str:
    """A first word that may be a name keeps its capital."""
    opening = re.match(
        r"(?:If|The|They|Their|Each|All|Both|Either|Neither|Exactly|At|No|None|How|Count|Find|List|"
        r"What|Is|Does|Can|Let|Suppose|Assume|Given|Give|Subject|Such|Where|And|Also|Then|Please|"
        r"We|"
        r"Use|Solve|Determine|Compute|Choose|Pick|In|Are|There|Twice|Constraints|"
        r"(?i:M(?:ax|in)(?:imi[sz]e)?)|"
        r"Two|Three|Four|Five|Six|Variables|Consider|Integers?|Digits?|Positive|Distinct|Real)\b",
        sentence,
    )
    return opening[0].lower() + sentence[opening.end() :] if opening else sentence


class _Reader:
    def __init__(self) -> None:
        self.phrases = Phrases([])
        self._declared: list[str] = []
        self._tries = 0

    def sentence(self, text: str) -> list[Clause] | None:
        if read := self._clauses(text, None):
            return read
        # "If a = 1, how many solutions are there?" supposes, and does not imply.
        read = self._clauses(text[3:], None) if text.startswith("if ") else None
        return read if read and read[-1].kind == "goal" else None

    def _clauses(self, text: str, first: Clause | None) -> list[Clause] | None:
        """The shortest clause after which the rest can be read too."""
        before_it = self.phrases.subjects, self._declared
        for before, link, after in [*cuts(text, _LINK)][:_MOST_CLAUSES]:
            self._tries += 1
            self.phrases.subjects, self._declared = before_it
            clause = self._clause(before) if self._tries < _MOST_TRIES else None
            if clause is None or (link["asked"] and not clause.asks and not _set_up(first, clause)):
                continue
            rest = self._clauses(_OPENING.sub("", after), first or clause) if after else []
            if rest is not None and not _unclear(clause, link[0].strip(), rest):
                return [clause, *rest]
        self.phrases.subjects, self._declared = before_it
        clause = self._clause(text)
        return [clause] if clause else None

    def _clause(self, words: str) -> Clause | None:
        text = with_digits(words := words.strip())
        if declared := read_declaration(text):
            names, domain, asked = declared
            self._declared = list(dict.fromkeys([*self._declared, *names]))
            self.phrases.booleans.update(names if domain.kind == "bool" else ())
            self._mention(names)
            return Clause("domain", asked, words, names, domain)
        for goal, pattern in _GOALS.items():
            if match := re.fullmatch(pattern, text):
                return self._goal(goal, match.groupdict(), words)
        condition = self.phrases.condition(text)
        if condition and (several := re.search(rf"\b{SEVERAL}", text)):
            self._mention(split_names(several[0]))
        return Clause("condition", condition, words) if condition else None

    def _mention(self, names: list[str]) -> None:
        """After talk of only some of the variables, "they" may mean those or all."""
        clear = len(names) == 1 or set(names) >= set(self._declared)
        self.phrases.subjects = self._declared if clear else []

    def _goal(self, goal: str, said: dict[str, str | None], words: str) -> Clause | None:
        listed = said.get("names") or said.get("only")
        names = split_names(listed) if listed else []
        if goal == "find" and len(names) == 1:
            return Clause("goal", f"value of {names[0]}", words)
        if not said.get("amount"):
            return Clause("goal", goal, words, names)
        if end := said.get("verb") or said.get("end"):
            goal = "minimize" if re.match("min|small|least|low", end) else "maximize"
        amount = self.phrases.amount(said["amount"] or "")
        return (
            Clause("goal", f"{goal} {amount}", words, alias=said.get("alias")) if amount else None
        )


def _set_up(first: Clause | None, clause: Clause) -> bool:
    """Whether the clause declares the variables of a question that opened the sentence."""
    return first is not None and first.asks and clause.kind == "domain"


def _unclear(clause: Clause, link: str, rest: list[Clause]) -> bool:
    """Whether the cut may fall inside an "if", an "or", or limits such as 0 <= x, y <= 9."""
    if not rest or clause.kind != "condition" or rest[0].asks or link not in ("and", "but", ","):
        return False
    if shares_a_verb(clause.words, rest[0].words):
        return True
    low = re.fullmatch(rf"{NUMBER} ?[<≤]=? ?\w+", clause.text)
    if low and link == "," and re.fullmatch(rf"[\w, ]+[<≤]=? ?{NUMBER}", rest[0].words):
        return True
    marked = re.match("if |either ", rest[0].words)
    return clause.compound or (rest[0].compound and not marked)
