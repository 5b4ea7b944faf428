"""Replays a proof against the premises as they were read, knowing nothing of the engine's rules."""

from quod.tools.logic.certificates import Fact, Inference, Proof
from quod.tools.logic.check.evaluate import RELATIONS
from quod.tools.logic.formulas import (
    TRUE,
    Atom,
    Compound,
    Formula,
    Quantified,
    Signature,
    atoms,
    negation,
    show,
    substitute,
)
from quod.tools.logic.problem import Problem


def proof_fault(problem: Problem, proof: Proof) -> str | None:
    """What is wrong with the proof, if anything."""
    sources = problem.formulas + ([proof.supposition] if proof.supposition else [])
    taken = set(Signature.of(*sources).constants) if proof.witnesses else set()
    for existence, name in proof.witnesses.items():
        taken.update(Signature.of(existence).constants)
        if name in taken:
            return f"The name {name} is not new."
        taken.add(name)
    proved: set[Fact] = set()
    for number, inference in enumerate(proof.inferences, 1):
        if not proved.issuperset(inference.supports):
            return f"Line {number} rests on something that was not proved before it."
        if inference.absent and not problem.closed_world:
            return f"Line {number} takes the world to be closed."
        if not 0 <= inference.source < len(sources):
            return f"Line {number} cites no premise."
        instance = _instance(sources[inference.source], True, inference, proof)
        if not _forces(instance, inference, comparing=problem.program is not None):
            return f"Line {number}, {show(_formula(inference.fact))}, does not follow."
        proved.add(inference.fact)
    if not proof.ends or not proved.issuperset(proof.ends):
        return "The proof stops short of its conclusion."
    denied = proof.ends[0].opposite
    if denied not in proof.ends and _formula(denied) != proof.supposition:
        return "The proof's conclusion is not the claim."
    return None


def _formula(fact: Fact) -> Formula:
    atom = Atom(fact.predicate, fact.arguments)
    return atom if fact.positive else negation(atom)


def _instance(formula: Formula, asserted: bool, inference: Inference, proof: Proof) -> Formula:
    """A formula of and, or and literals that follows from this one, or from its denial."""

    def part(inner: Formula, holds: bool) -> Formula:
        return _instance(inner, holds, inference, proof)

    match formula:
        case Atom():
            return formula if asserted else negation(formula)
        case Quantified(quantifier, variable, body):
            if asserted == (quantifier == "forall"):
                thing = inference.values.get(variable, "anything")
            elif formula in proof.witnesses:
                thing = proof.witnesses[formula]
            else:
                return TRUE
            return part(substitute(body, {variable: thing}), asserted)
        case Compound("not", (inner,)):
            return part(inner, not asserted)
        case Compound("implies", (left, right)):
            return part(Compound("or", (Compound("not", (left,)), right)), asserted)
        case Compound("iff" | "xor" as connective, (left, right)):
            same = asserted == (connective == "iff")
            forth = Compound("or", (part(left, False), part(right, same)))
            back = Compound("or", (part(left, True), part(right, not same)))
            return Compound("and", (forth, back))
        case Compound(connective, parts):
            every = asserted == (connective == "and")
            return Compound("and" if every else "or", tuple(part(p, asserted) for p in parts))
    return TRUE


def _forces(instance: Formula, inference: Inference, comparing: bool) -> bool:
    """Whether the instance is false when the supports hold and the conclusion does not."""
    given = {*inference.supports, *inference.absent, inference.fact.opposite}
    values = {Atom(fact.predicate, fact.arguments): fact.positive for fact in given}
    for atom in atoms(instance) if comparing else []:
        if atom.predicate == "=":
            values[atom] = atom.arguments[0] == atom.arguments[1]
        elif atom.predicate in RELATIONS:
            sides = [str(term) for term in atom.arguments]
            if all(side.removeprefix("-").isdecimal() for side in sides):
                values[atom] = RELATIONS[atom.predicate](*map(int, sides))
    # Supports that contradict each other leave no case in which the conclusion fails.
    return any(fact.opposite in given for fact in given) or _is_false(instance, values)


def _is_false(formula: Formula, values: dict[Atom, bool]) -> bool:
    match formula:
        case Atom():
            return values.get(formula) is False
        case Compound("not", (Atom() as atom,)):
            return values.get(atom) is True
        case Compound("and", parts):
            return any(_is_false(part, values) for part in parts)
        case Compound("or", parts):
            return all(_is_false(part, values) for part in parts)
    return False
