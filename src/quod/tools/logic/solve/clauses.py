"""Turns formulas into the rules that the engine runs."""

from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import NamedTuple

from quod.tools.logic.certificates import Fact
from quod.tools.logic.formulas import (
    Atom,
    Compound,
    Formula,
    Quantified,
    free_variables,
    substitute,
)

_MAX_CLAUSES = 256  # for one formula; a larger one is left to Z3
_MAX_VISITS = 20_000  # nested biconditionals double the work at each level


class Rule(NamedTuple):
    conditions: tuple[Fact, ...]
    conclusion: Fact
    source: int


class _Clause(NamedTuple):
    """If all the conditions hold, one of the conclusions does."""

    conditions: tuple[Fact, ...]
    conclusions: tuple[Fact, ...]


class _NoClausesError(Exception):
    pass


@dataclass
class RuleSet:
    """`exact` holds while the written rules say all that the formulas say."""

    written: list[Rule] = field(default_factory=list)
    turned: list[Rule] = field(default_factory=list)  # contrapositives, and readings of "or"
    witnesses: dict[Quantified, str] = field(default_factory=dict)
    exact: bool = True
    _bound: set[str] = field(default_factory=set)
    _visits: int = 0

    def copy(self) -> "RuleSet":
        return RuleSet(self.written[:], self.turned[:], dict(self.witnesses), self.exact)

    @property
    def horn(self) -> bool:
        """Whether chaining the written rules finds everything that follows."""
        return self.exact and all(
            fact.positive or fact.predicate == "="
            for rule in self.written
            for fact in rule.conditions
        )

    def add(self, formula: Formula, source: int, turn: bool = False) -> None:
        self._bound, self._visits = set(), 0
        try:
            clauses = self._clauses(formula, True)
        except _NoClausesError:
            self.exact = False
            return
        for conditions, conclusions in clauses:
            if len(conclusions) == 1:
                self.written.append(Rule(conditions, conclusions[0], source))
            else:
                self.exact = False
            if turn:
                facts = dict.fromkeys([*(fact.opposite for fact in conditions), *conclusions])
                for fact in facts:
                    others = tuple(other.opposite for other in facts if other != fact)
                    self.turned.append(Rule(others, fact, source))

    def _clauses(self, formula: Formula, positive: bool) -> list[_Clause]:
        self._visits += not isinstance(formula, Atom)
        if self._visits > _MAX_VISITS:
            raise _NoClausesError
        match formula:
            case Atom(predicate, arguments):
                return [_Clause((), (Fact(predicate, arguments, positive),))]
            case Quantified():
                return self._clauses(self._opened(formula, positive), positive)
            case Compound("not", (part,)):
                return self._clauses(part, not positive)
            case Compound("implies", (condition, consequence)):
                if not positive:
                    return self._clauses(condition, True) + self._clauses(consequence, False)
                return self._either([self._unless(condition), self._clauses(consequence, True)])
            case Compound("iff" | "xor" as connective, (left, right)):
                if positive != (connective == "iff"):
                    right = Compound("not", (right,))
                forth, back = Compound("implies", (left, right)), Compound("implies", (right, left))
                return self._clauses(forth, True) + self._clauses(back, True)
            case Compound(connective, parts):
                groups = [self._clauses(part, positive) for part in parts]
                if positive == (connective == "and"):
                    return [clause for group in groups for clause in group]
                return self._either(groups)
        raise _NoClausesError

    def _unless(self, condition: Formula) -> list[_Clause]:
        return [
            _Clause((*conditions, *(fact.opposite for fact in conclusions)), ())
            for conditions, conclusions in self._clauses(condition, False)
        ]

    def _either(self, groups: list[list[_Clause]]) -> list[_Clause]:
        if prod(map(len, groups)) > _MAX_CLAUSES or len(groups) > _MAX_CLAUSES:
            raise _NoClausesError
        return [
            _Clause(
                tuple(fact for clause in chosen for fact in clause.conditions),
                tuple(fact for clause in chosen for fact in clause.conclusions),
            )
            for chosen in product(*groups)
        ]

    def _opened(self, formula: Quantified, positive: bool) -> Formula:
        if positive == (formula.quantifier == "forall"):
            # Two variables of one name would be taken for one: sound, but not complete.
            self.exact &= formula.variable not in self._bound
            self._bound.add(formula.variable)
            return formula.body
        if free_variables(formula):
            raise _NoClausesError
        name = self.witnesses.setdefault(formula, f"thing {len(self.witnesses) + 1}")
        return substitute(formula.body, {formula.variable: name})
