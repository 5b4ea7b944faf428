"""Confirms Z3's "cannot hold" with a SAT solver, on instances of the formulas (Herbrand)."""

from collections.abc import Iterable
from itertools import combinations, product

from pysat.formula import IDPool
from pysat.solvers import Cadical153

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.tools.logic.check.evaluate import RELATIONS, place
from quod.tools.logic.formulas import (
    Application,
    Atom,
    Compound,
    Count,
    Formula,
    Quantified,
    Signature,
    Term,
    Variable,
    equivalence,
    for_all,
    implication,
    is_propositional,
    substitute,
    subterms,
)
from quod.tools.logic.problem import Problem

MAX_GATES = 200_000
_MAX_ROUNDS = 4
_MAX_CONFLICTS = 200_000


def cannot_hold(problem: Problem, formulas: list[Formula], deadline: Deadline) -> bool:
    """Raises UnsolvedError when it cannot tell."""
    signature = Signature.of(*formulas)
    exact = problem.ranking is not None or is_propositional(*formulas)
    if signature.compares and not problem.ranking:
        formulas = formulas + _equality_axioms(signature, distinct=problem.program is not None)
    things: list[Term] = [*signature.constants] or ["anything"]
    witnesses: dict[Quantified, str] = {}
    ranked = problem.ranking.names if problem.ranking else ()
    for _ in range(_MAX_ROUNDS):
        circuit = _Circuit(things, witnesses, ranked, deadline)
        circuit.clauses += [[circuit.gate(formula, True)] for formula in formulas]
        with Cadical153(bootstrap_with=circuit.clauses) as solver:
            solver.conf_budget(_MAX_CONFLICTS)
            satisfiable = solver.solve_limited()
        if satisfiable is None:
            break
        if exact or not satisfiable:
            return not satisfiable
        things = list(dict.fromkeys([*things, *circuit.terms]))
    raise UnsolvedError("No refutation was found among the first instances of the formulas.")


class _Circuit:
    """Clauses that hold in every model of the formulas whose gates are asserted."""

    def __init__(
        self,
        things: list[Term],
        witnesses: dict[Quantified, str],
        ranked: tuple[str, ...],
        deadline: Deadline,
    ) -> None:
        self._witnesses = witnesses
        self.clauses: list[list[int]] = []
        self.terms: dict[Term, None] = {}
        self._things = things
        self._ranked = ranked
        self._deadline = deadline
        self._pool = IDPool()
        self._gates: dict[tuple[Formula, bool], int] = {}
        self._places = range(1, len(ranked) + 1)
        by_name = [[self._pool.id((name, n)) for n in self._places] for name in ranked]
        for line in [*by_name, *zip(*by_name, strict=True)]:
            self.clauses += [list(line), *([-a, -b] for a, b in combinations(line, 2))]

    def gate(self, formula: Formula, wanted: bool) -> int:
        """A literal that implies that the formula has the wanted value."""
        if (formula, wanted) not in self._gates:
            self._gates[formula, wanted] = self._build(formula, wanted)
        return self._gates[formula, wanted]

    def _join(self, every: bool, inputs: Iterable[int]) -> int:
        literals = list(inputs)
        output: int = self._pool.id()
        if output % 1024 == 0:
            self._deadline.enforce()
        if output > MAX_GATES:
            raise UnsolvedError("The formulas have too many instances to try.")
        self.clauses += [[-output, x] for x in literals] if every else [[-output, *literals]]
        return output

    def _build(self, formula: Formula, wanted: bool) -> int:
        match formula:
            case Atom() if self._ranked:
                return self._comparison(formula, wanted)
            case Atom(_, arguments):
                self.terms.update(dict.fromkeys(subterms(arguments)))
                return int(self._pool.id(formula)) * (1 if wanted else -1)
            case Quantified(quantifier, variable, body):
                # What exists is named after the formula that says so (Hilbert's epsilon).
                every = wanted == (quantifier == "forall")
                things = self._things if every else [self._witness(formula)]
                cases = (substitute(body, {variable: thing}) for thing in things)
                return self._join(True, (self.gate(case, wanted) for case in cases))
            case Count(bound, number, parts):
                low = 0 if bound == "atmost" else number
                high = len(parts) if bound == "atleast" else number
                if wanted:
                    sides = [(low, True), (len(parts) - high, False)]
                else:
                    sides = [(high + 1, True), (len(parts) - low + 1, False)]
                return self._join(wanted, (self._at_least(n, parts, v) for n, v in sides))
            case Compound("not", (part,)):
                return self.gate(part, not wanted)
            case Compound("implies", (left, right)):
                inputs = [self.gate(left, not wanted), self.gate(right, wanted)]
                return self._join(not wanted, inputs)
            case Compound("iff" | "xor" as connective, (left, right)):
                same = wanted == (connective == "iff")
                pairs = ([self.gate(left, v), self.gate(right, v == same)] for v in (True, False))
                return self._join(False, (self._join(True, pair) for pair in pairs))
        every = wanted == (formula.connective == "and")
        return self._join(every, (self.gate(part, wanted) for part in formula.parts))

    def _witness(self, formula: Quantified) -> str:
        return self._witnesses.setdefault(formula, f"witness {len(self._witnesses)}")

    def _at_least(self, number: int, parts: tuple[Formula, ...], value: bool) -> int:
        if number > len(parts):
            return self._join(False, [])
        reached = [self._join(True, [])] + [self._join(False, [])] * number
        for part in parts:
            gate = self.gate(part, value)
            reached[1:] = [
                self._join(False, [reached[n], self._join(True, [reached[n - 1], gate])])
                for n in range(1, len(reached))
            ]
        return reached[-1]

    def _comparison(self, atom: Atom, wanted: bool) -> int:
        names = [name for name in self._ranked if name in set(subterms(atom.arguments))]
        forbidden = []
        for chosen in product(self._places, repeat=len(names)):
            places = dict(zip(names, chosen, strict=True))
            if RELATIONS[atom.predicate](*(place(t, places) for t in atom.arguments)) != wanted:
                forbidden.append([-self._pool.id(pair) for pair in places.items()])
        output = self._join(True, [])
        self.clauses += [[-output, *clause] for clause in forbidden]
        return output


def _equality_axioms(signature: Signature, distinct: bool) -> list[Formula]:
    x, y = Variable("x"), Variable("y")
    axioms = [for_all("x", Atom("=", (x, x)))]
    symbols = [(name, arity, True) for name, arity in signature.predicates]
    symbols += [(name, arity, False) for name, arity in signature.functions]
    for name, arity, is_predicate in symbols:
        for n in range(arity):
            others = [Variable(f"z{k}") for k in range(arity - 1)]
            first, second = ((*others[:n], v, *others[n:]) for v in (x, y))
            if is_predicate:
                alike = equivalence(Atom(name, first), Atom(name, second))
            else:
                alike = Atom("=", (Application(name, first), Application(name, second)))
            names = ["x", "y", *(other.name for other in others)]
            axioms.append(for_all(names, implication(Atom("=", (x, y)), alike)))
    pairs = combinations(signature.constants if distinct else [], 2)
    return axioms + [Compound("not", (Atom("=", pair),)) for pair in pairs]
