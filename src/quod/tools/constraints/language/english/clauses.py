"""Sentences that say what the variables are, what holds between them, and what is asked."""

import re
from dataclasses import dataclass, field
from typing import Literal

from quod.tools.constraints.language.english.domains import Domain, read_declaration
from quod.tools.constraints.language.english.phrases import NAMES, Phrases, cuts, split_names
from quod.tools.constraints.numerals import with_digits

Translation = tuple[list[tuple[str, str]], list[str]]  # statements with their words; assumptions

_MOST_CLAUSES = 60  # in one sentence
_MOST_TRIES = 2000
_OPENING = re.compile(
    r"^(?:and|also|then|please|suppose(?: that)?|assume(?: that)?|given(?: that)?|we know that|"
    r"subject to(?: the constraints)?|such that|where|constraints)\b[:,]? ?"
)
_LINK = (
    r"(?P<plain>,? (?:and|but) |, ?|: )|,? (?P<given>subject to(?: the constraints)?:?|such that|"
    r"so that|given(?: that)?|where|with)\b:? ?| (?P<asked>if|when|for which|for|over|"
    r"(?:that|which) satisfy|satisfying|satisfy|have|make)\b:? ?"
)
_THINGS = r"(?:valid |possible |different |such )*(?:assignments|solutions|ways)"
_TUPLES = rf"(?:ordered )?(?:pairs|triples|tuples|quadruples) \((?P<names>{NAMES})\)"
_EXTREME = r"(?P<end>maximum|largest|greatest|highest|minimum|smallest|least|lowest)"
_ASK = r"(?:find|what is|determine|compute)"
_GOALS = {
    "count": rf"(?:how many|count(?: the| all)?|{_ASK} the number of) (?:{_THINGS}|{_TUPLES})"
    r"(?: are there(?: in all)?| exist| are possible)?|how many are there|count(?: them)?|"
    r"in how many ways can this (?:be done|happen)",
    "list all": rf"(?:list(?: all)?|find all|give all|what are(?: all)?)(?: the)? (?:{_THINGS}|{_TUPLES})|"
    r"list (?:them )?all|find them all",
    "find": r"is there (?:a solution|an assignment)|is (?:this|that|it) (?:possible|satisfiable)|"
    r"does a solution exist|can this be done|solve(?: it| this)?|"
    r"(?:find|give) (?:them|(?:a|1|an|any) (?:solution|assignment)|(?:their |the )?values)|"
    rf"(?:find|solve for|what are) (?:(?:the )?values (?:of|for) )?(?P<names>{NAMES})",
    "optimum": r"(?P<verb>maximi[sz]e|minimi[sz]e|max|min):? (?:the (?:function|objective) )?"
    r"(?:\w+ ?= ?)?(?P<amount>.+)",
    "extreme": rf"{_ASK} the {_EXTREME}(?: possible)?(?: value)? of (?:\w+ ?= ?)?(?P<amount>.+)",
    "value of": rf"(?:{_ASK}|what can)(?: all)? (?:the (?:possible )?values? of |possible values of )?"
    r"(?P<amount>.+?)(?: be)?",
}


@dataclass
class _Clause:
    kind: Literal["domain", "condition", "goal"]
    text: str
    words: str
    names: list[str] = field(default_factory=list)
    domain: Domain | None = None

    @property
    def compound(self) -> bool:
        return self.kind == "condition" and bool(re.search(r"^if | or |<->", self.text))


def translate(sentences: list[str]) -> Translation | None:
    reader = _Reader()
    clauses: list[_Clause] = []
    for sentence in sentences:
        if sentence := _OPENING.sub("", _lower_opening(sentence)).removesuffix(":"):
            read = reader.sentence(sentence)
            if read is None:
                return None
            clauses += read
    return _assemble(clauses)


def _lower_opening(sentence: str) -> str:
    """A first word that may be a name keeps its capital."""
    opening = re.match(
        r"(?:If|The|They|Their|Each|All|Both|Either|Neither|Exactly|At|No|None|How|Count|Find|List|"
        r"What|Is|Does|Can|Let|Suppose|Assume|Given|Give|Subject|Such|Where|And|Also|Then|Please|We|"
        r"Solve|Determine|Compute|Choose|Pick|In|Are|There|Twice|Constraints|(?i:M(?:ax|in)(?:imi[sz]e)?)|"
        r"Integers?|Digits?|Positive|Distinct|Real)\b",
        sentence,
    )
    return opening[0].lower() + sentence[opening.end() :] if opening else sentence


class _Reader:
    def __init__(self) -> None:
        self.phrases = Phrases([])
        self._tries = 0

    def sentence(self, text: str) -> list[_Clause] | None:
        if text.count(",") > 4 * _MOST_CLAUSES:
            return None
        if read := self._clauses(text, None):
            return read
        # "If a = 1, how many solutions are there?" supposes, and does not imply.
        read = self._clauses(text[3:], None) if text.startswith("if ") else None
        return read if read and read[-1].kind == "goal" else None

    def _clauses(self, text: str, first: _Clause | None) -> list[_Clause] | None:
        """The shortest clause after which the rest can be read too."""
        subjects = self.phrases.subjects
        for before, link, after in [*cuts(text, _LINK)][:_MOST_CLAUSES]:
            self._tries += 1
            self.phrases.subjects = subjects
            clause = self._clause(before) if self._tries < _MOST_TRIES else None
            if clause is None or (link["asked"] and (first or clause).kind == "condition"):
                continue
            if link["asked"] and clause.kind == "condition":
                continue
            rest = self._clauses(_OPENING.sub("", after), first or clause) if after else []
            if rest is not None and not _unclear(clause, link[0], rest):
                return [clause, *rest]
        self.phrases.subjects = subjects
        clause = self._clause(text)
        return [clause] if clause else None

    def _clause(self, words: str) -> _Clause | None:
        text = with_digits(words)
        if declared := read_declaration(text):
            names, domain, asked = declared
            self.phrases.subjects = list(dict.fromkeys([*self.phrases.subjects, *names]))
            return _Clause("domain", asked, words, names, domain)
        for goal, pattern in _GOALS.items():
            if match := re.fullmatch(pattern, text):
                return self._goal(goal, match.groupdict(), words)
        condition = self.phrases.condition(text)
        return _Clause("condition", condition, words) if condition else None

    def _goal(self, goal: str, said: dict[str, str | None], words: str) -> _Clause | None:
        names = split_names(said.get("names") or "") if said.get("names") else []
        if goal == "find" and len(names) == 1:
            return _Clause("goal", f"value of {names[0]}", words)
        if not said.get("amount"):
            return _Clause("goal", goal, words, names)
        if end := said.get("verb") or said.get("end"):
            goal = "minimize" if re.match("min|small|least|low", end) else "maximize"
        amount = self.phrases.amount(said["amount"] or "")
        return _Clause("goal", f"{goal} {amount}", words) if amount else None


def _unclear(clause: _Clause, link: str, rest: list[_Clause]) -> bool:
    """Whether the cut may fall inside an "if" or an "or"."""
    if not rest or clause.kind != "condition" or rest[0].kind != "condition":
        return False
    if clause.text.startswith("if ") and link.strip() in ("and", "but"):
        return True
    marked = re.match("if |either ", rest[0].words)
    return link.strip() in ("and", "but") and (clause.compound or (rest[0].compound and not marked))


def _assemble(clauses: list[_Clause]) -> Translation | None:
    declarations: list[tuple[str, str]] = []
    conditions: list[tuple[str, str]] = []
    assumptions: list[str] = []
    kinds: dict[str, str] = {}
    # A type outranks a list of values: "a is 1 or 2" may follow or precede "a is a digit".
    for clause in sorted(clauses, key=lambda c: not (c.domain and c.domain.kind)):
        if domain := clause.domain:
            if any(
                kinds.get(name, domain.kind) != domain.kind and domain.kind for name in clause.names
            ):
                return None
            new = [name for name in clause.names if name not in kinds]
            old = [name for name in clause.names if name in kinds]
            if new:
                declarations.append((domain.declaring(new), clause.words))
            conditions += [(text, clause.words) for text in domain.conditions(clause.names, old)]
            assumptions += domain.assumptions
            kinds |= dict.fromkeys(new, domain.kind)
        elif clause.kind == "condition":
            conditions.append((_unwrapped(clause.text), clause.words))
    goals = [c for c in clauses if c.kind == "goal" or (c.domain and c.text)]
    stated = [goal for goal in goals if goal.text != "find"]
    used = dict.fromkeys(
        re.findall(
            r"(?<![^\W\d])(?<![^\W\d]\d)[^\W\d]_?\d*(?![\w(])",
            " ".join(c.text for c in [*stated, *clauses]),
        )
    )
    unknown = [name for name in used if name not in kinds]
    if stated and re.match("m..imize", stated[0].text) and conditions and unknown:
        declarations.append((f"real {', '.join(unknown)}", "the variables are real"))
        assumptions.append(
            f"{', '.join(unknown)} may be any real number that the constraints allow."
        )
        kinds |= dict.fromkeys(unknown, "real")
    elif unknown and not all(any(name in text for text, _ in declarations) for name in unknown):
        return None
    if not declarations or not (goals or conditions) or len(stated) > 1:
        return None
    if any(set(goal.names) != set(kinds) for goal in stated if goal.names):
        return None  # it would count or list only some of the variables
    if any(not set(goal.names) <= set(kinds) for goal in goals):
        return None
    last = (stated[0].text, stated[0].words) if stated else ("find", "")
    return [*declarations, *conditions, last], list(dict.fromkeys(assumptions))


def _unwrapped(formula: str) -> str:
    inner = formula[1:-1]
    return inner if formula[0] + formula[-1] == "()" and not {"(", ")"} & set(inner) else formula
