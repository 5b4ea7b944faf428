"""Premises that a text may leave unsaid, because its words already suggest them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from quod.tools.logic.formulas import (
    Atom,
    Compound,
    Formula,
    Quantified,
    Signature,
    Variable,
    atoms,
    conjunction,
    conjuncts,
    for_all,
    free_variables,
    implication,
    negation,
)
from quod.tools.logic.problem import Problem, spoken, with_article
from quod.tools.logic.read.kinship import content_words, kinship, roots
from quod.tools.logic.read.senses import MUTUAL, RANGES, TRANSITIVE

Link = tuple[Formula, str]  # an unstated premise, and how to say it

_MOST_SYMBOLS_OF_ONE_ROOT = 40
_X, _Y, _Z = map(Variable, "xyz")


def links(problem: Problem, only_premises_count: bool) -> Iterator[Link]:
    symbols = Signature.of(*problem.formulas, *problem.asked).predicates
    general = [Atom(name, tuple(Variable(f"x{n}") for n in range(size))) for name, size in symbols]
    yield from _between_wordings(general)
    yield from _of_relations(general)
    yield from _of_whereabouts(problem)
    yield from _of_the_domain(problem)
    named = {atom.predicate: atom for atom in general}
    for group in [] if only_premises_count else RANGES:
        for one, other in combinations([word for word in group if word in named], 2):
            yield from _rule(named[one], negation(named[other]), f"“{one}” rules out “{other}”")


def _between_wordings(general: list[Atom]) -> Iterator[Link]:
    """As from "buys a ticket" to "purchases a ticket", and from "wet" to not "dry"."""
    holders = defaultdict(list)
    for atom in general:
        for root in sorted({r for word in content_words(atom.predicate) for r in roots(word)}):
            holders[root].append(atom)
    groups = (group for group in holders.values() if len(group) <= _MOST_SYMBOLS_OF_ONE_ROOT)
    for one, other in dict.fromkeys(pair for group in groups for pair in combinations(group, 2)):
        relation = kinship(one.predicate, other.predicate)
        first, second = f"“{spoken(one.predicate)}”", f"“{spoken(other.predicate)}”"
        if relation == "alike":
            yield from _rule(one, other, f"{first} implies {second}")
            yield from _rule(other, one, f"{second} implies {first}")
        elif relation == "opposite":
            yield from _rule(one, negation(other), f"{first} rules out {second}")
            yield from _rule(negation(one), other, f"{second} is the opposite of {first}")


def _of_relations(general: list[Atom]) -> Iterator[Link]:
    for name in (atom.predicate for atom in general if len(atom.arguments) == 2):
        words = name.split("_")

        def holds(first: Variable, second: Variable, name: str = name) -> Atom:
            return Atom(name, (first, second))

        if words[-1] == "with" or any(word in MUTUAL or f"{word}d" in MUTUAL for word in words):
            both_ways = implication(holds(_X, _Y), holds(_Y, _X))
            yield for_all("xy", both_ways), f"“{spoken(name)}” holds both ways"
        if TRANSITIVE.intersection(words):
            chain = implication(conjunction([holds(_X, _Y), holds(_Y, _Z)]), holds(_X, _Z))
            yield for_all("xyz", chain), f"“{spoken(name)}” carries along a chain"


def _of_whereabouts(problem: Problem) -> Iterator[Link]:
    """Whoever is in London is not in Paris."""
    placed = [
        atom
        for atom in atoms(*problem.formulas, *problem.asked)
        if re.search(r"(?:^|_)(?:in|at|from)$", atom.predicate) and len(atom.arguments) == 2
        if all(isinstance(term, str) for term in atom.arguments)
        and str(atom.arguments[1]).istitle()
    ]
    asked = atoms(*problem.asked)
    for one, other in product([atom for atom in placed if atom in asked], placed):
        same = (one.predicate, one.arguments[0]) == (other.predicate, other.arguments[0])
        if same and one != other:
            here, there = (spoken(str(atom.arguments[1])) for atom in (other, one))
            yield implication(other, negation(one)), f"{here} rules out {there}"


def _of_the_domain(problem: Problem) -> Iterator[Link]:
    """When the rules are all about employees, whoever the text names may be one."""
    governed: dict[str, int] = defaultdict(int)
    elsewhere: list[Formula] = [*problem.asked]
    for formula in (part for premise in problem.formulas for part in conjuncts(premise)):
        match formula:
            case Quantified("forall", _, Compound("implies", (condition, said))) if isinstance(
                first := conjuncts(condition)[0], Atom
            ):
                divides = isinstance(said, Compound) and said.connective in ("or", "xor")
                governed[first.predicate] += 1 + divides
                elsewhere.append(said)
            case _:
                elsewhere.append(formula)
    said_of_something = {atom.predicate for atom in atoms(*elsewhere)}
    subjects = [t for a in atoms(*problem.asked) for t in a.arguments[:1] if isinstance(t, str)]
    for kind, rules in governed.items():
        phrase = problem.phrases.get((kind, 1))
        is_noun = phrase and re.match(r"an? ", phrase.rest)
        if is_noun and rules > 1 and kind not in said_of_something:
            for name in dict.fromkeys(subjects):
                if not _has_a_kind(name, problem):
                    yield Atom(kind, (name,)), f"{spoken(name)} is {with_article(spoken(kind))}"


def _has_a_kind(name: str, problem: Problem) -> bool:
    facts = (part for formula in problem.formulas for part in conjuncts(formula))
    said = (f.predicate for f in facts if isinstance(f, Atom) and f.arguments == (name,))
    return any(re.match(r"an? ", problem.phrases[kind, 1].rest) for kind in said)


def _rule(condition: Formula, conclusion: Formula, said: str) -> Iterator[Link]:
    variables = free_variables(condition)
    if variables == free_variables(conclusion):
        yield for_all(variables, implication(condition, conclusion)), said
