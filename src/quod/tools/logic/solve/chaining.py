"""The rule engine: forward chaining that records why each fact holds.

Each fact is joined once against those found before it, so cycles and left recursion end, and a
chain of rules takes time in proportion to its length.
"""

import operator
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import islice, product

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.tools.logic.certificates import Fact, Inference
from quod.tools.logic.formulas import (
    COMPARISONS,
    Application,
    Term,
    Variable,
    substitute_term,
    subterms,
)
from quod.tools.logic.solve.clauses import Rule

MAX_FACTS = 1_000_000
MAX_TERM_SIZE = 64
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

Values = dict[str, Term]


class Chainer:
    """`comparing` makes = and < tests on the terms themselves, as in Prolog."""

    def __init__(
        self,
        things: Sequence[Term],
        deadline: Deadline,
        *,
        comparing: bool = False,
        closed: bool = False,
        max_facts: int = MAX_FACTS,
    ) -> None:
        self.facts: dict[Fact, Inference] = {}
        self.clash: Fact | None = None
        self.cut_short = False  # a limit kept some facts from being found
        self.enumerated = False  # some variable ran over the named things
        self._things = things
        self._deadline = deadline
        self._comparing = comparing
        self._closed = closed
        self._max_facts = max_facts
        self._agenda: deque[Fact] = deque()
        self._index: dict[tuple[object, ...], list[Fact]] = defaultdict(list)
        self._work = 0

    def run(self, rules: Sequence[Rule], goal: Fact | None = None) -> None:
        """Stops early at a clash, or once the goal is found."""
        for stratum in _strata(rules) if self._closed else [rules]:
            self._saturate(stratum, goal)

    def matches(self, conditions: Sequence[Fact], unbound: Sequence[str]) -> Iterator[Values]:
        """Each way to make the conditions hold, with a value for every name in `unbound`."""
        joined, tested = self._divide(conditions)
        for values in self._join(joined, {}):
            yield from self._finish(tested, unbound, values)

    def derivation(self, *ends: Fact) -> list[Inference]:
        """The inferences that the facts rest on, each after its supports."""
        ordered: dict[Fact, Inference] = {}
        pending = [(fact, False) for fact in reversed(ends)]
        while pending:
            fact, ready = pending.pop()
            if ready:
                ordered.setdefault(fact, self.facts[fact])
            elif fact not in ordered:
                pending.append((fact, True))
                pending += [(support, False) for support in reversed(self.facts[fact].supports)]
        return list(ordered.values())

    def _saturate(self, rules: Sequence[Rule], goal: Fact | None) -> None:
        triggers = defaultdict(list)
        for rule in rules:
            joined, tested = self._divide(rule.conditions)
            plan = (rule, joined, tested, _variables([rule.conclusion, *tested]))
            for n, condition in enumerate(joined):
                triggers[_keys(condition)[-1]].append(
                    (plan, condition, joined[:n] + joined[n + 1 :])
                )
            for values in self._join(joined, {}):
                self._fire(*plan, values)
        while self._agenda and not self.clash and goal not in self.facts:
            fact = self._agenda.popleft()
            keys = _keys(fact)
            for key in keys:
                self._index[key].append(fact)
            for key in keys:
                for plan, condition, others in triggers.get(key, ()):
                    start: Values = {}
                    if _match(condition.arguments, fact.arguments, start):
                        for values in self._join(others, start):
                            self._fire(*plan, values)

    def _divide(self, conditions: Sequence[Fact]) -> tuple[list[Fact], list[Fact]]:
        joined: list[Fact] = []
        tested: list[Fact] = []
        for fact in conditions:
            is_test = self._is_comparison(fact) or (self._closed and not fact.positive)
            (tested if is_test else joined).append(fact)
        return joined, tested

    def _is_comparison(self, fact: Fact) -> bool:
        return self._comparing and fact.predicate in COMPARISONS

    def _join(self, conditions: list[Fact], values: Values) -> Iterator[Values]:
        if not conditions:
            yield values
            return
        pools = [
            min((self._index.get(key, ()) for key in _keys(_filled(fact, values))), key=len)
            for fact in conditions
        ]
        best = min(range(len(pools)), key=lambda n: len(pools[n]))
        others = conditions[:best] + conditions[best + 1 :]
        for fact in pools[best]:
            if not self._may_go_on():
                return
            extended = dict(values)
            if _match(conditions[best].arguments, fact.arguments, extended):
                yield from self._join(others, extended)

    def _finish(
        self, tested: list[Fact], needed: Sequence[str], values: Values
    ) -> Iterator[Values]:
        unbound = [name for name in needed if name not in values]
        self.enumerated |= bool(unbound)
        for chosen in product(self._things, repeat=len(unbound)):
            if not self._may_go_on():
                return
            full = values | dict(zip(unbound, chosen, strict=True))
            if all(self._passes(_filled(fact, full)) for fact in tested):
                yield full

    def _passes(self, fact: Fact) -> bool:
        if not self._is_comparison(fact):
            return fact.opposite not in self.facts
        left, right = fact.arguments
        if fact.predicate == "=":
            return (left == right) == fact.positive
        return bool(_ORDER[fact.predicate](_number(left), _number(right))) == fact.positive

    def _fire(
        self, rule: Rule, joined: list[Fact], tested: list[Fact], needed: list[str], start: Values
    ) -> None:
        for values in self._finish(tested, needed, start):
            fact = _filled(rule.conclusion, values)
            if fact in self.facts:
                continue
            if any(islice(subterms(fact.arguments), MAX_TERM_SIZE, None)):
                self.cut_short = True
                continue
            supports = tuple(_filled(condition, values) for condition in joined)
            absent = tuple(_filled(t, values) for t in tested if not self._is_comparison(t))
            self.facts[fact] = Inference(fact, rule.source, values, supports, absent)
            self._agenda.append(fact)
            if not self.clash and fact.opposite in self.facts:
                self.clash = fact

    def _may_go_on(self) -> bool:
        self._work += 1
        if self._work % 4096 == 0:
            self._deadline.enforce()
        full = len(self.facts) >= self._max_facts
        self.cut_short |= full
        return not full


def _keys(fact: Fact) -> list[tuple[object, ...]]:
    """Where a fact is filed: under its predicate, each constant, and all of them. Best last."""
    general = (fact.predicate, fact.positive, len(fact.arguments))
    known = [(general, n, term) for n, term in enumerate(fact.arguments) if isinstance(term, str)]
    if len(known) == len(fact.arguments) > 1:
        return [general, *known, (general, fact.arguments)]
    return [general, *known]


def _filled(fact: Fact, values: Values) -> Fact:
    arguments = tuple([substitute_term(term, values) for term in fact.arguments])
    return Fact(fact.predicate, arguments, fact.positive)


def _variables(facts: list[Fact]) -> list[str]:
    terms = subterms(term for fact in facts for term in fact.arguments)
    return list(dict.fromkeys(term.name for term in terms if isinstance(term, Variable)))


def _match(patterns: tuple[Term, ...], terms: tuple[Term, ...], values: Values) -> bool:
    for pattern, term in zip(patterns, terms, strict=True):
        if isinstance(pattern, Variable):
            fits = values.setdefault(pattern.name, term) == term
        elif isinstance(pattern, Application) and isinstance(term, Application):
            fits = (
                pattern.function == term.function
                and len(pattern.arguments) == len(term.arguments)
                and _match(pattern.arguments, term.arguments, values)
            )
        else:
            fits = pattern == term
        if not fits:
            return False
    return True


def _number(term: Term) -> int:
    if isinstance(term, str) and term.removeprefix("-").isdecimal():
        return int(term)
    raise UnsolvedError("A rule compares something that is not a whole number.")


def _strata(rules: Sequence[Rule]) -> list[list[Rule]]:
    """Groups of rules, ordered so that whatever a rule denies is settled before it runs."""
    import networkx

    def symbol(fact: Fact, positive: bool = True) -> tuple[str, int, bool]:
        return fact.predicate, len(fact.arguments), positive

    heads = [symbol(rule.conclusion, rule.conclusion.positive) for rule in rules]
    needs = networkx.DiGraph()
    needs.add_nodes_from(heads)
    for rule, head in zip(rules, heads, strict=True):
        needs.add_edges_from((symbol(fact), head) for fact in rule.conditions)
    groups = networkx.condensation(needs)
    group_of = groups.graph["mapping"] if rules else {}
    strata: dict[int, list[Rule]] = {group: [] for group in networkx.topological_sort(groups)}
    for rule, head in zip(rules, heads, strict=True):
        for fact in rule.conditions:
            if not fact.positive and group_of[symbol(fact)] == group_of[head]:
                raise UnsolvedError(
                    f"In a closed world these rules have no single meaning: {head[0]} depends on "
                    "its own negation."
                )
        strata[group_of[head]].append(rule)
    return [stratum for stratum in strata.values() if stratum]
