"""Puts translated clauses together as a program, if they leave nothing in doubt."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from quod.tools.constraints.language.english.domains import Domain

Statement = tuple[str, str]  # formal text, and the user's words
Translation = tuple[list[Statement], list[str]]  # with its assumptions

EVERY_VARIABLE = "every_variable"

_WORD = re.compile(
    rf"(?<![^\W\d])(?!(?:{EVERY_VARIABLE}|mod|div|and|or|not|in|if|then|all|m..imize)\b)"
    r"[^\W\d]\w*+(?!\()"
)
_LETTER = re.compile(r"[^\W\d]_?\d*")


@dataclass
class Clause:
    kind: Literal["domain", "condition", "goal"]
    text: str  # of a domain, the goal that it states too
    words: str
    names: list[str] = field(default_factory=list)  # none for a domain of all the variables
    domain: Domain | None = None
    alias: str | None = None  # the z of "maximize z = ..."

    @property
    def asks(self) -> bool:
        return self.kind != "condition" and bool(self.text)

    @property
    def compound(self) -> bool:
        return self.kind == "condition" and bool(re.search(r"^if | or |[-=]>|[→⇒↔⇔]", self.text))


def assemble(clauses: list[Clause]) -> Translation | None:
    goals = [clause for clause in clauses if clause.asks]
    stated = [goal for goal in goals if goal.text != "find"]
    conditions = [clause for clause in clauses if clause.kind == "condition"]
    domains = [clause for clause in clauses if clause.domain]
    goal = stated[0] if stated else Clause("goal", "find", "")
    objective = _WORD.findall(goal.text) if goal.text.startswith("m") else []
    uses = Counter(objective + [w for clause in conditions for w in _WORD.findall(clause.text)])
    if len(stated) > 1 or not (goals or conditions) or goal.alias in uses:
        return None
    declared = {name for clause in domains for name in clause.names}
    unknown = [word for word in uses if word not in declared]
    blanket = next((clause for clause in domains if not clause.names), None)
    if blanket is None and objective and conditions and unknown and not _has_named_values(domains):
        if any(clause.domain and clause.domain.trailing for clause in domains):
            return None
        note = f"{', '.join(unknown)} may be any real number that the constraints allow."
        blanket = Clause(
            "domain", "", "the variables are real", domain=Domain("real", assumptions=[note])
        )
        domains.append(blanket)
        blanket.names = unknown
    elif blanket:
        blanket.names = [*uses, *sorted(declared - uses.keys())]
    if blanket and blanket.words.startswith("both ") and len(blanket.names) != 2:
        return None
    formulas = "; ".join(clause.text for clause in conditions)
    if blanket and not all(_is_variable(word, uses, objective, formulas) for word in unknown):
        return None
    if _names_overlap({*uses, *declared}, unknown):
        return None
    # "Prices are integers" declares no variable called Prices.
    idle = [
        c
        for c in domains
        if len(c.names) == 1 or objective
        for n in c.names
        if n not in uses and not _LETTER.fullmatch(n)
    ]
    names = {name for clause in domains for name in clause.names}
    if idle or not names or any(not set(goal.names) <= names for goal in goals):
        return None
    if goal.names and set(goal.names) != names:
        return None  # it would count or list only some of the variables
    declarations = _declare(domains)
    if declarations is None or _assumes_an_order(domains, conditions, goal):
        return None
    constraints = [_as_statement(clause, names) for clause in conditions]
    if any(EVERY_VARIABLE in text for text, _ in constraints):
        return None
    assumptions = [
        note for clause in domains if clause.domain for note in clause.domain.assumptions
    ]
    if any(" or " in c.text and re.search(r"\beither\b", c.words) for c in conditions):
        assumptions.append('"Either ... or" allows both.')
    if any(re.search(r"\bbetween\b(?!.*inclusive)", clause.words) for clause in conditions):
        assumptions.append("A range includes both of its ends.")
    return [*declarations, *constraints, (goal.text, goal.words)], list(dict.fromkeys(assumptions))


def _assumes_an_order(domains: list[Clause], conditions: list[Clause], goal: Clause) -> bool:
    """Of the named values in "high, medium or low", or of the numbers in "choose a and b"."""
    named = {name for clause in domains if _has_named_values([clause]) for name in clause.names}
    compared = re.findall(r"(\w+) ?[<>≤≥](?!->)=? ?(\w+)", "; ".join(c.text for c in conditions))
    chosen = any(len(c.names) > 1 and re.match("choose |pick ", c.words) for c in domains)
    return any(named & set(pair) for pair in compared) or (chosen and goal.text == "count")


def _has_named_values(domains: list[Clause]) -> bool:
    return any(c.domain and re.search(r"\{.*[^\W\d]|bool", c.domain.declaring([])) for c in domains)


def _is_variable(word: str, uses: Counter[str], objective: list[str], formulas: str) -> bool:
    """As against a unit, or a product such as xy."""
    if objective and uses[word] == len(re.findall(rf"[<>=≤≥] ?[\d.]+ ?{word}(?=;|$)", formulas)):
        return False  # only as in "<= 40 h" or "<= 10k"
    if word == "π":
        return False
    if word in ("e", "i") and objective:
        return uses[word] > 1
    if _LETTER.fullmatch(word):
        return not objective or word in objective or uses[word] > 1
    return word in objective and uses[word] > 1 and len(word) > 2 and not set(word) <= uses.keys()


def _names_overlap(names: set[str], undeclared: list[str]) -> bool:
    """Beside x1, x may be all of x1, x2, ..., and x_1 or an undeclared X1 may be a slip."""
    stems = {indexed[1] for name in names if (indexed := re.fullmatch(r"(\D)_?\d+", name))}
    spellings = Counter(name.lower() for name in names)
    return (
        not stems.isdisjoint(names)
        or len({name.replace("_", "") for name in names}) < len(names)
        or any(spellings[name.lower()] > 1 for name in undeclared)
    )


def _as_statement(condition: Clause, names: set[str]) -> Statement:
    if condition.text != f"{EVERY_VARIABLE} >= 0":
        return _unwrapped(condition.text), condition.words
    return " and ".join(f"{name} >= 0" for name in sorted(names)), "all variables are non-negative"


def _declare(domains: list[Clause]) -> list[Statement] | None:
    declarations, conditions = [], []
    kinds: dict[str, str] = {}
    # A type outranks a list of values: "a is 1 or 2" may follow or precede "a is a digit".
    for clause in sorted(domains, key=lambda c: not (c.domain and c.domain.kind)):
        domain = clause.domain
        assert domain
        old = [name for name in clause.names if name in kinds]
        if not clause.names or (domain.kind and any(kinds[name] != domain.kind for name in old)):
            return None
        if new := [name for name in clause.names if name not in kinds]:
            declarations.append((domain.declaring(new), clause.words))
        conditions += [(text, clause.words) for text in domain.conditions(clause.names, old)]
        kinds |= dict.fromkeys(new, domain.kind)
    return declarations + conditions


def _unwrapped(formula: str) -> str:
    inner = formula[1:-1]
    return inner if formula[0] + formula[-1] == "()" and not {"(", ")"} & set(inner) else formula
