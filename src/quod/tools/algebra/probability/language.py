"""Reads `probability of sum is 7 when rolling 2 dice`.

An event joins statements `TERM is TEST` with `and` and `or`; a test that has its own `and` or `or`
is bracketed. A term is a number that the draws give, or the draw at one place.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from quod.tools.algebra.probability.experiment import (
    SUITS,
    Experiment,
    Face,
    Test,
    read_experiment,
    read_test,
)
from quod.tools.algebra.request import Question, Request
from quod.tools.algebra.splitting import AND, keywords, split

PLACES = ("first", "second", "third", "fourth", "fifth")
_OF_VALUES = ("sum", "product", "largest", "smallest", "spread")
_OR = keywords("or")


@dataclass(frozen=True)
class Term:
    """`see` is all that the term needs to know of each draw."""

    kind: str  # one of _OF_VALUES, `count`, `kinds` or `place`
    see: Callable[[Face], Any]
    place: int = 0


Event = Callable[[list[int]], bool]  # of the terms' values


@dataclass
class Asked:
    experiment: Experiment
    terms: list[Term] = field(default_factory=list)
    event: Event | None = None  # None asks for the expected value of the first term
    condition: Event = lambda values: True


def read(request: Request) -> Question | None:
    asked = read_asked(request.verb, " given ".join([request.body, *request.givens]))
    if asked is None:
        return None
    request.conditions_taken = True
    from quod.tools.algebra.probability.counting import Chance

    return Chance(asked)


def read_asked(verb: str, text: str) -> Asked | None:
    parts = re.fullmatch(r"(.{1,400}) when (.{1,400}?)(?: given (.{1,400}))?", text)
    if not parts or not (experiment := read_experiment(parts[2])):
        return None
    asked = Asked(experiment)
    if verb == "expected value of":
        term = _term(parts[1], experiment)
        asked.terms = [term] if term else []
    elif not (event := _event(parts[1], asked)):
        return None
    else:
        asked.event = event
    if parts[3]:
        if not (condition := _event(parts[3], asked)):
            return None
        asked.condition = condition
    return asked if asked.event or _term(parts[1], experiment) else None


def _event(text: str, asked: Asked) -> Event | None:
    for joint, combine in ((_OR, any), (AND, all)):
        if len(parts := split(joint, text)) > 1:
            events = [event for part in parts if (event := _event(part, asked))]
            return _joined(combine, events) if len(events) == len(parts) else None
    if negated := re.fullmatch(r"not \((.+)\)", text):
        inner = _event(negated[1], asked)
        return (lambda values: not inner(values)) if inner else None
    subject, _, said = text.rpartition(" is ")
    said, index = said[1:-1] if said.startswith("(") else said, len(asked.terms)
    if subject in PLACES[: asked.experiment.draws]:
        if not (wanted := read_test(said, asked.experiment)):
            return None
        asked.terms.append(Term("place", wanted, PLACES.index(subject)))
        return lambda values: bool(values[index])
    if not (term := _term(subject, asked.experiment)):
        return None
    asked.terms.append(term)
    rival = re.fullmatch(r"(more than |less than |at least |)(count\(.+\))", said)
    if rival and (other := _term(rival[2], asked.experiment)):
        asked.terms.append(other)
        signs = {"more than ": (1,), "less than ": (-1,), "at least ": (0, 1), "": (0,)}[rival[1]]
        return lambda v: (v[index] > v[index + 1]) - (v[index] < v[index + 1]) in signs
    test: Test | None = read_test(said, None)
    return (lambda values: test(Face("", values[index]))) if test else None


def _joined(combine: Callable[[Any], bool], events: list[Event]) -> Event:
    return lambda values: combine(event(values) for event in events)


def _term(text: str, experiment: Experiment) -> Term | None:
    if counted := re.fullmatch(r"count\((.+)\)", text):
        test = read_test(counted[1], experiment)
        return Term("count", test) if test else None
    if experiment.cards:
        groups = {"suits": set(SUITS), "colours": set(SUITS.values())}
        if text == "ranks":
            return Term("kinds", lambda face: face.name.split()[0])
        return (
            Term("kinds", lambda face: min(face.labels & groups[text])) if text in groups else None
        )
    if text == "kinds":
        return Term("kinds", lambda face: face.name)
    numeric = all(face.value is not None for face, _ in experiment.copies)
    return Term(text, lambda face: face.value) if numeric and text in _OF_VALUES else None
