"""What else an English text may mean. An answer that this would change is withheld."""

import re
from collections.abc import Iterator
from itertools import islice

from quod.tools.logic.formulas import (
    Atom,
    Compound,
    Count,
    Formula,
    Quantified,
    conjuncts,
    free_variables,
    negation,
)
from quod.tools.logic.problem import Problem, Statement, Variant
from quod.tools.logic.read.frames import Frame
from quod.tools.logic.read.links import links

_MOST_LINKS = 24
_SOMEONE = re.compile(r"some(?:one|body|thing) ", re.IGNORECASE)
_LOOSE_EITHER = re.compile(r"\beither\b(?!.*\b(?:both|nor)\b)", re.IGNORECASE)


def variants(problem: Problem, frame: Frame) -> list[Variant]:
    found = []
    # Whoever asks about validity has logic's own conventions for "or" and "all" in mind.
    if problem.ask != "follows":
        exclusive = [_exclusive(premise) for premise in problem.premises]
        if exclusive != problem.premises:
            advice = "Add “or both” or “but not both”."
            found.append(Variant(exclusive, "“either … or” excludes both", advice))
        if kinds := list(_kinds_exist(problem)):
            meaning = "“all” and “no” imply that there are such things"
            advice = "If so, add a premise such as “There are cats.”"
            found.append(Variant([*problem.premises, *kinds], meaning, advice))
    if (general := list(map(_someone_is_anyone, problem.premises))) != problem.premises:
        found.append(Variant(general, "“someone” means anyone", "If so, write “everyone”."))
    suggested = [] if frame.offers_unknown else links(problem, frame.about_logic)
    unstated = [(Statement(formula), said) for formula, said in islice(suggested, _MOST_LINKS)]
    found += [Variant([*problem.premises, premise], said) for premise, said in unstated]
    if len(unstated) > 1:
        meaning = ", and ".join(said for _, said in unstated[:3])
        found.append(Variant([*problem.premises, *(premise for premise, _ in unstated)], meaning))
    return found


def _exclusive(premise: Statement) -> Statement:
    def strict(formula: Formula) -> Formula:
        match formula:
            case Compound("or", parts):
                return Count("exactly", 1, tuple(map(strict, parts)))
            case Compound(connective, parts):
                return Compound(connective, tuple(map(strict, parts)))
            case Quantified(quantifier, variable, body):
                return Quantified(quantifier, variable, strict(body))
        return formula

    # Nobody is both at home and at work.
    places = re.search(r"\b(at|in) \w+( \w+)? or \1\b", premise.sentence)
    loose = places or _LOOSE_EITHER.search(premise.sentence)
    return Statement(strict(premise.formula), premise.sentence) if loose else premise


def _kinds_exist(problem: Problem) -> Iterator[Statement]:
    """In Aristotle's logic, and in most aptitude tests, there are cats if all cats purr."""
    if not any(isinstance(f, Quantified) and f.quantifier == "exists" for f in problem.asked):
        return
    for premise in problem.premises:
        for part in (
            [] if premise.sentence.lower().startswith("if ") else conjuncts(premise.formula)
        ):
            match part:
                case Quantified("forall", x, Compound("implies", (kind, said))):
                    yield Statement(Quantified("exists", x, kind))
                    other = negation(said)
                    if isinstance(other, Atom) and free_variables(other) == [x]:
                        yield Statement(Quantified("exists", x, other))


def _someone_is_anyone(premise: Statement) -> Statement:
    """As it may be in "someone is either a knight or a knave"."""
    match premise.formula:
        case Quantified("exists", x, Compound("or" | "xor") as body) if _SOMEONE.match(
            premise.text
        ):
            return Statement(Quantified("forall", x, body), premise.sentence)
    return premise
