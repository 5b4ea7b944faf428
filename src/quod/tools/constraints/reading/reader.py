"""Builds a family's problem from its formal reading, or from what a text states."""

import json
import re
from dataclasses import MISSING, fields, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from quod.core.errors import InputError, LimitError
from quod.tools.constraints.family import Goal, Question
from quod.tools.constraints.numerals import without_powers
from quod.tools.constraints.reading import formulas
from quod.tools.constraints.reading.boilerplate import ANSWER_FORMAT, REMARKS
from quod.tools.constraints.reading.data import GivenText, take_given
from quod.tools.constraints.reading.mood import asks_otherwise
from quod.tools.constraints.reading.words import DATA, MAX_NUMBER_DIGITS

if TYPE_CHECKING:
    from quod.tools.constraints.arrays import ArrayFamily

_GOALS: tuple[Goal, ...] = ("count", "list", "unique", "optimise")
_FORMAL = re.compile(
    rf"(?:(count|list|unique|optimise) +)?(\w+)\((.*)\)(?:\s+given\s+{DATA})?", re.DOTALL
)
_ARGUMENT = re.compile(r"\s*,?\s*(\w+)\s*=\s*")
_LARGEST_IMPLIED = 1000  # a parameter that is stated only through a formula, as in "1 to 25"


def read(family: "type[ArrayFamily]", text: str) -> Question | None:
    if DATA in text:
        return None
    text, given = take_given(text)
    if formal := _formal(family, text.strip()):
        readings, data = [formal], None
    else:
        text, data = family.take_data(text)
        readings = family.wording.read(text, _standard_phrases(family))
        if readings and asks_otherwise(text):
            return None
    found: set[tuple[ArrayFamily, Goal]] = set()
    fault: InputError | None = None
    for facts in readings:
        try:
            if built := _build(family, facts, data, given, bool(formal)):
                found.add(built)
        except InputError as error:
            fault = error
    if fault and not found:
        raise fault
    # Two different problems mean that the text is ambiguous.
    return Question(*found.pop()) if len(found) == 1 else None


@cache
def _standard_phrases(family: "type[ArrayFamily]") -> tuple[str, ...]:
    own = (family.layout, *family.auxiliaries.values())
    return (
        *(re.sub(r"[()|?]", " ", sentence) for sentence in own),
        *(f"{name} (= | is? equal to?) {{{name}}}" for name in family.limits if len(name) == 1),
        *ANSWER_FORMAT,
        *REMARKS.get(family.name, ()),
    )


def _formal(family: "type[ArrayFamily]", text: str) -> dict[str, Any] | None:
    """The facts of `count queens(n=8) given q[0]=3`."""
    found = _FORMAL.fullmatch(text)
    if not found or found[2] != family.name:
        return None
    kinds = {field.name: field.type for field in fields(family) if field.name != "given"}
    facts: dict[str, Any] = {found[1]: 1} if found[1] else {}
    arguments, at = without_powers(found[3].rstrip()), 0
    if re.search(rf"(?<!\d)\d{{{MAX_NUMBER_DIGITS + 1}}}", arguments):
        raise LimitError(f"The limit on a number is {MAX_NUMBER_DIGITS:,} digits.")
    while at < len(arguments):
        argument = _ARGUMENT.match(arguments, at)
        if not argument or argument[1] not in kinds or argument[1] in facts:
            return None
        try:
            value, at = json.JSONDecoder().raw_decode(arguments, argument.end())
        except (ValueError, RecursionError):
            return None
        facts[argument[1]] = _typed(argument[1], value, kinds[argument[1]])
    if missing := [name for name in _required(family) if name not in facts]:
        raise InputError(f"{family.name} also needs {', '.join(missing)}.")
    return facts


def _typed(name: str, value: Any, kind: Any) -> Any:
    if kind in (int, str, int | None):
        if type(value) is (str if kind is str else int):
            return value
    elif isinstance(value, list) and (kind.__args__[-1] is ... or len(value) == len(kind.__args__)):
        return tuple(_typed(name, item, kind.__args__[0]) for item in value)
    raise InputError(f"{json.dumps(value)[:40]} is not a value that {name} can hold.")


@cache
def _required(family: "type[ArrayFamily]") -> list[str]:
    return [field.name for field in fields(family) if field.default is MISSING]


def _build(
    family: "type[ArrayFamily]",
    facts: dict[str, Any],
    data: Any,
    given: list[GivenText],
    formal: bool,
) -> "tuple[ArrayFamily, Goal] | None":
    goals = [goal for goal in _GOALS if facts.get(goal)]
    if len(goals) > 1:
        return None
    goal = goals[0] if goals else "find"
    if not formal:
        _infer(facts, list(family.limits))
        if not family.complete(facts, data):
            return None
    if "opening" in facts:
        given = [GivenText(family.main, 0, None, facts.pop("opening")), *given]
    separately = facts.pop("separately", formal)
    facts.pop(goal, None)
    if any(name not in facts for name in _required(family)):
        return None
    problem = family(**{f.name: facts.pop(f.name) for f in fields(family) if f.name in facts})
    problem.validate()
    if any(formulas.evaluate(claim, problem.lookup) != facts[claim] for claim in facts):
        return None
    if given:
        if any(value.array not in problem.array_sizes for value in given):
            return None
        problem = replace(problem, given=(*problem.given, *map(problem.locate, given)))
    if goal == "optimise" and (given or not family.optimises):
        return None
    if goal in ("count", "list", "unique"):
        unclear = family.often_counted_up_to_symmetry and not (separately or problem.given)
        if not problem.countable or (unclear and goal != "list"):
            return None
    return problem, goal


def _infer(facts: dict[str, Any], parameters: list[str]) -> None:
    """Add each parameter that only a formula states: "1 to 25" as `n*n` gives n = 5."""
    for claim, value in list(facts.items()) * 2:
        unknown = formulas.names_in(claim) - facts.keys()
        if len(unknown) == 1 and (name := min(unknown)) in parameters:
            for guess in range(1, _LARGEST_IMPLIED + 1):
                if formulas.evaluate(claim, (facts | {name: guess}).__getitem__) == value:
                    facts[name] = guess
                    break
