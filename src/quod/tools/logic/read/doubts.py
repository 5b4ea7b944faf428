"""Finds where a text's words may be linked in ways that its symbols are not.

A proof survives such a link, but "it does not follow" and "unknown" may not.
"""

from collections import Counter, defaultdict

from quod.tools.logic.formulas import (
    Atom,
    Compound,
    Signature,
    Term,
    atoms,
    conjuncts,
    is_quantified,
    negation,
    subformulas,
)
from quod.tools.logic.problem import Problem, spoken, with_article
from quod.tools.logic.read.kinship import content_words, kinship, roots
from quod.tools.logic.read.lexicon import Lexicon
from quod.tools.logic.read.senses import MATHEMATICAL, STRUCTURED
from quod.tools.logic.read.words import is_name, stem

_MIN_MISSPELT_LETTERS = 5
_MIN_LONG_NAME = 6


def doubt(problem: Problem, lexicon: Lexicon, only_premises_count: bool) -> str | None:
    if problem.needs_proof:
        return "numbers and comparisons were read as mere words."
    if _you_is_anyone(problem):
        return "“you” may mean anyone."
    if pair := misspelt(problem):
        return f"“{spoken(pair[0])}” may be a misspelling of “{spoken(pair[1])}”."
    pair = _look_alikes(lexicon) or (None if problem.forward_only else _reworded_name(lexicon))
    if pair:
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
        if name.startswith("lack") or (name.endswith("less") and not only_premises_count):
            return f"“{spoken(name)}” may be meant to deny something else."
        if name.startswith("the_"):
            return f"“{spoken(name)}” may be meant to be the only one."
    return None if only_premises_count else _common_knowledge(problem, lexicon)


def misspelt(problem: Problem) -> tuple[str, str] | None:
    """A word that only one sentence has, and another that is a letter longer or shorter.

    Two neighbouring letters may be swapped too. Invented words often differ in one letter alone.
    """
    sentences: Counter[str] = Counter()
    for formula in [*problem.formulas, *problem.asked]:
        symbols = Signature.of(formula)
        sentences.update({*symbols.constants, *(name for name, _ in symbols.predicates)})
    for word in sentences:
        if len(word) < _MIN_MISSPELT_LETTERS or not word.replace("_", "").isalpha():
            continue
        for n in range(1, len(word)):
            swapped = word[:n] + word[n + 1 : n + 2] + word[n] + word[n + 2 :]
            for other in (word[:n] + word[n + 1 :], swapped):
                if other != word and min(sentences[word], sentences[other]) == 1:
                    return (word, other) if sentences[word] == 1 else (other, word)
    return _name_with_a_wrong_letter(sentences)


def _name_with_a_wrong_letter(sentences: Counter[str]) -> tuple[str, str] | None:
    blanked: dict[str, str] = {}
    for name in (name for name in sentences if is_name(name) and len(name) >= _MIN_LONG_NAME):
        for n in (n for n in range(1, len(name) - 1) if name[n].islower()):
            other = blanked.setdefault(f"{name[:n]} {name[n + 1 :]}", name)
            if other != name and min(sentences[name], sentences[other]) == 1:
                return name, other
    return None


def _you_is_anyone(problem: Problem) -> bool:
    """As in "If you study, you pass. Tom studies."."""
    said_of: dict[str, set[Term]] = defaultdict(set)
    for atom in atoms(*problem.formulas, *problem.asked):
        said_of[atom.predicate].update(t for t in atom.arguments[:1] if isinstance(t, str))
    return any("you" in subjects and len(subjects) > 1 for subjects in said_of.values())


def _common_knowledge(problem: Problem, lexicon: Lexicon) -> str | None:
    rules = [formula for formula in problem.formulas if is_quantified(formula)]
    governed = set(Signature.of(*rules).predicates)
    for name, arity in lexicon.phrases:
        if arity > 1 and (name, arity) not in governed and STRUCTURED.intersection(name.split("_")):
            return f"no premise says what follows from “{spoken(name)}”."
    facts = (negation(part) for formula in problem.formulas for part in conjuncts(formula))
    stated = set(Signature.of(*problem.formulas).predicates)
    for name, arity in Signature.of(*problem.asked).predicates:
        if (name, arity) not in stated and MATHEMATICAL.intersection(name.split("_")):
            return f"no premise mentions “{spoken(name)}”, so it may be a question of mathematics."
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
    return frozenset(word if len(word) < 3 else stem(word) for word in content_words(name))


def _reworded_name(lexicon: Lexicon) -> tuple[str, str] | None:
    """As "the match" is beside "the game", and "Italy" beside "Italian"."""
    described = [name for key, name in lexicon.constants.items() if not is_name(name) and key[1:]]
    holders: dict[str, str] = {}
    for symbol in [*(name for name, _ in lexicon.phrases), *described]:
        for root in sorted(roots(content_words(symbol)[-1])):
            holders.setdefault(root, symbol)
    for name in lexicon.constants.values():
        for root in sorted(roots(content_words(name)[-1]) & holders.keys()):
            other = holders[root]
            if (is_name(name) or other in described) and kinship(name, other) == "alike":
                return name, other
    return None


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
    for index, own in enumerate(stems):
        for root in own:
            holders[root].append(index)
    for index, own in enumerate(stems):
        for other in min((holders[root] for root in own), key=len):
            pair = symbols[index], symbols[other]
            if other != index and own <= stems[other] and pair not in linked:
                return pair
    return None
