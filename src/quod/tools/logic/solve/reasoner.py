"""Decides whether a supposition can hold: by the rule engine where it suffices, else by Z3."""

from collections.abc import Iterable
from functools import cached_property

from quod.core.deadline import Deadline
from quod.tools.logic.certificates import Certificate, Core, Fact, Finding, Proof, Situation
from quod.tools.logic.formulas import Atom, Compound, Formula, Signature, show_term
from quod.tools.logic.problem import Problem
from quod.tools.logic.solve.chaining import MAX_FACTS, Chainer
from quod.tools.logic.solve.clauses import RuleSet

_MAX_FACTS_FOR_A_PROOF = 5000  # Z3 has decided by then; the search is only for the explanation


def as_fact(formula: Formula) -> Fact | None:
    match formula:
        case Atom(predicate, arguments):
            return Fact(predicate, arguments, True)
        case Compound("not", (Atom(predicate, arguments),)):
            return Fact(predicate, arguments, False)
    return None


class Reasoner:
    """Keeps the certificate of everything that it finds."""

    def __init__(self, problem: Problem, deadline: Deadline) -> None:
        self.problem = problem
        self.deadline = deadline
        self.certificates: list[Certificate] = []
        self.used_z3 = False
        asked = problem.asked
        self.signature = Signature.of(*problem.formulas, *asked)
        self.rules = RuleSet()
        for index, formula in enumerate([] if problem.ranking else problem.formulas):
            self.rules.add(formula, index)

    @cached_property
    def chained(self) -> Chainer:
        """What the written rules give. It stops at the claim when nothing could contradict it."""
        problem, goal = self.problem, None
        safe = self.rules.horn and all(rule.conclusion.positive for rule in self.rules.written)
        if safe and problem.ask in ("truth", "follows") and not problem.closed_world:
            goal = as_fact(problem.claims[0].formula)
        chainer = self._chainer(self.rules)
        chainer.run(self.rules.written, goal)
        return chainer

    def is_complete(self, rules: RuleSet, chainer: Chainer) -> bool:
        """Whether the chainer's facts are a model of the rules, and the least one."""
        return (
            (rules.exact if self.problem.closed_world else rules.horn)
            and not chainer.cut_short
            and not (chainer.enumerated and self.signature.functions)
            and (self.problem.program is not None or not self.signature.compares)
            and not self.problem.ranking
        )

    def conflict(self) -> Proof | Core | None:
        """Why the premises cannot all hold, if they cannot."""
        if self.chained.clash:
            return self._keep(self._proof(None, self.rules, self.chained))
        only_asserts = self.rules.exact and all(r.conclusion.positive for r in self.rules.written)
        if self.problem.closed_world or self.problem.forward_only:
            return None
        if self.is_complete(self.rules, self.chained):
            return None
        if only_asserts and not self.signature.compares and not self.problem.ranking:
            return None  # they hold where every atom is true
        found = self._ask_z3(None, wanted=False)
        return self._keep(found) if isinstance(found, Proof | Core) else None

    def derives(self, formula: Formula) -> bool:
        return as_fact(formula) in self.chained.facts

    def suppose(self, supposition: Formula) -> Finding:
        """A situation in which it and the premises hold, or why there is none."""
        found = self._by_chaining(supposition) or self._ask_z3(supposition)
        assert found
        self.certificates.append(found)
        return found

    def _keep(self, refutation: Proof | Core) -> Proof | Core:
        self.certificates.append(refutation)
        return refutation

    def _chainer(self, rules: RuleSet, max_facts: int = MAX_FACTS) -> Chainer:
        return Chainer(
            [*self.signature.constants, *rules.witnesses.values()] or ["thing 0"],
            self.deadline,
            comparing=self.problem.program is not None,
            closed=self.problem.closed_world,
            max_facts=max_facts,
        )

    def _by_chaining(self, supposition: Formula) -> Finding | None:
        fact = as_fact(supposition)
        if fact and fact.opposite in self.chained.facts:
            inferences = self.chained.derivation(fact.opposite)
            return Proof(supposition, inferences, (fact.opposite,), self.rules.witnesses)
        if not self.is_complete(self.rules, self.chained):
            return None
        if self.signature.compares and Signature.of(supposition).compares:
            return None
        rules = self.rules.copy()
        rules.add(supposition, len(self.problem.premises))
        if not rules.horn:
            return None
        chainer = self._chainer(rules)
        chainer.run(rules.written)
        if chainer.clash:
            return self._proof(supposition, rules, chainer)
        if not self.is_complete(rules, chainer):
            return None
        facts = {Atom(f.predicate, f.arguments) for f in chainer.facts if f.positive}
        things = [*self.signature.constants, *rules.witnesses.values()] or ["thing 0"]
        return Situation(supposition, list(map(show_term, things)), facts, chained=True)

    def _ask_z3(self, supposition: Formula | None, wanted: bool = True) -> Finding | None:
        from quod.tools.logic.solve.smt import Query

        self.used_z3 = True
        query = Query(self.problem, supposition, self.deadline)
        if query.satisfiable():
            return query.situation() if wanted else None
        core = query.core()
        return self._refute(supposition, core.premises) or core

    def _refute(self, supposition: Formula | None, needed: Iterable[int]) -> Proof | None:
        """A proof by contradiction, if chaining in every direction finds one."""
        if self.problem.ranking or self.signature.compares:
            return None
        rules = RuleSet()
        if supposition:
            rules.add(supposition, len(self.problem.premises), turn=True)
        for index in needed:
            rules.add(self.problem.premises[index].formula, index, turn=True)
        chainer = self._chainer(rules, _MAX_FACTS_FOR_A_PROOF)
        chainer.run(rules.turned)
        return self._proof(supposition, rules, chainer) if chainer.clash else None

    @staticmethod
    def _proof(supposition: Formula | None, rules: RuleSet, chainer: Chainer) -> Proof:
        assert chainer.clash
        ends = (chainer.clash.opposite, chainer.clash)
        return Proof(supposition, chainer.derivation(*ends), ends, rules.witnesses)
