"""Finds where a text's words may be linked in ways that its symbols are not.

A proof survives such a link, but "it does not follow" and "unknown" may not.
"""

from collections import defaultdict

from quod.tools.logic.formulas import (
    Atom,
    Compound,
    Signature,
    conjuncts,
    is_quantified,
    negation,
    subformulas,
)
from quod.tools.logic.problem import Problem, spoken, with_article
from quod.tools.logic.read.lexicon import Lexicon
from quod.tools.logic.read.words import (
    DETERMINERS,
    OPPOSITES,
    POSSESSIVES,
    PREPOSITIONS,
    STRUCTURED,
    stem,
)

_SMALL_WORDS = PREPOSITIONS | DETERMINERS | POSSESSIVES | {"does", "can", "must", "own"}
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")


def doubt(problem: Problem, lexicon: Lexicon, only_premises_count: bool) -> str | None:
    if pair := _look_alikes(lexicon):
        return f"“{spoken(pair[0])}” and “{spoken(pair[1])}” may be meant to be linked."
    if lexicon.loose_pronoun and len(lexicon.constants) > 1:
        return f"it is not clear what “{lexicon.loose_pronoun}” stands for."
    if sort := _unstated_sort(problem, lexicon):
        return f"no premise says that anything is {with_article(spoken(sort))}; it may go unsaid."
    qualified: dict[str, str] = {}
    for compound, head in lexicon.compounds.items():
        modifier = compound.removesuffix(head)
        if qualified.setdefault(modifier, compound) != compound:
            return f"“{spoken(modifier)}” may be meant as a property of its own."
    names = {name for name, _ in lexicon.phrases}
    for name in sorted(names):
        if "_" in name and name.replace("_", "") in names:
            return f"“{spoken(name)}” is also written as one word."
        if name.startswith("the_"):
            return f"“{spoken(name)}” may be meant to be the only one."
        opposites = [name.removeprefix(p) for p in _NEGATIVE_PREFIXES if name.startswith(p)]
        if not only_premises_count and name in OPPOSITES:
            opposites.append(OPPOSITES[name])
        if other := next((word for word in opposites if word in names and len(word) > 1), None):
            return f"“{spoken(name)}” may be meant as the opposite of “{spoken(other)}”."
    return None if only_premises_count else _common_knowledge(problem, lexicon)


def _common_knowledge(problem: Problem, lexicon: Lexicon) -> str | None:
    rules = [formula for formula in problem.formulas if is_quantified(formula)]
    governed = set(Signature.of(*rules).predicates)
    for name, arity in lexicon.phrases:
        if arity > 1 and (name, arity) not in governed and STRUCTURED.intersection(name.split("_")):
            return f"no premise says what follows from “{spoken(name)}”."
    facts = (negation(part) for formula in problem.formulas for part in conjuncts(formula))
    stated = set(Signature.of(*problem.formulas).predicates)
    lookup = problem.ask == "bindings" and stated >= set(Signature.of(*problem.asked).predicates)
    if not lookup and all(isinstance(f, Atom) or isinstance(negation(f), Atom) for f in facts):
        return "the premises give no rule, so the question may rest on common knowledge."
    return None


def _unstated_sort(problem: Problem, lexicon: Lexicon) -> str | None:
    """In "if a shape is a square ...", whatever is a square may be meant to be a shape."""
    vocabulary = lexicon.vocabulary
    asked = {name for name, _ in Signature.of(*problem.asked).predicates}
    owned = {lexicon.own_kind(key) for key in lexicon.constants} | set(lexicon.compounds.values())
    unstated = vocabulary.kinds - vocabulary.predicated - asked - owned
    for part in (part for formula in problem.formulas if unstated for part in subformulas(formula)):
        match part:
            case Compound("implies", (Compound("and", conditions), _)):
                for condition in conditions:
                    if isinstance(condition, Atom) and condition.predicate in unstated:
                        return condition.predicate
            case Compound("implies", (Atom(kind), Compound("implies" | "iff"))) if kind in unstated:
                return kind
    return None


def _stems(name: str) -> frozenset[str]:
    words = [word for word in name.split("_") if word]
    kept = [word for word in words if word not in _SMALL_WORDS] or words
    return frozenset(word if len(word) < 3 else stem(word) for word in kept)


def _look_alikes(lexicon: Lexicon) -> tuple[str, str] | None:
    """Two symbols of which one has all the words of the other, unless an axiom links them."""
    linked = {(head, compound) for compound, head in lexicon.compounds.items()}
    for key, name in lexicon.constants.items():
        kind = lexicon.own_kind(key)
        if kind and key[-1] not in lexicon.vocabulary.predicated:
            linked |= {(kind, name), (name, kind)}
        linked |= {(word, name) for word in key[:-1] if word in lexicon.vocabulary.adjectives}
    symbols = [name for name, _ in lexicon.phrases] + list(lexicon.constants.values())
    stems = [_stems(symbol) for symbol in symbols]
    holders = defaultdict(list)
    for index, roots in enumerate(stems):
        for root in roots:
            holders[root].append(index)
    for index, roots in enumerate(stems):
        for other in min((holders[root] for root in roots), key=len):
            pair = symbols[index], symbols[other]
            if other != index and roots <= stems[other] and pair not in linked:
                return pair
    return None
