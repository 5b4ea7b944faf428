"""The portfolio for one graph problem, and how each refutation is confirmed."""

from collections.abc import Generator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.tools.constraints.cnf import Cnf, solve_in_turns
from quod.tools.constraints.graphs import bounds, local, recount, relist
from quod.tools.constraints.graphs.bitgraph import Rows, edges_of, from_edges
from quod.tools.constraints.graphs.constructions import constructions
from quod.tools.constraints.graphs.flaws import find_flaw
from quod.tools.constraints.graphs.growth import Growth
from quod.tools.constraints.graphs.relabel import relabel
from quod.tools.constraints.graphs.spec import NAMES, Spec
from quod.tools.constraints.portfolio import Found, Impossible, Method, Search, finish

if TYPE_CHECKING:
    from quod.tools.constraints.graphs.sat import Encoding

T = TypeVar("T")

MAX_VERTICES_SEARCHED = 64
_MOST_GRAPHS_LISTED = 1_000_000
_STEPS_A_TURN = 20
_RELABELLING_STEPS = 500


class Portfolio:
    def __init__(self, asked: Spec) -> None:
        self.asked = asked
        self.spec, self.deductions = bounds.narrow(asked)

    def methods(self) -> list[Method]:
        spec, n = self.spec, self.spec.vertices
        if bounds.conflict(spec):
            return [Method("a counting argument", self._count, engine="counting")]
        methods = [
            Method("a general construction", self._construct),
            Method("local search", partial(self._climb, False)),
            Method("local search among symmetric graphs", partial(self._climb, True), after=0.02),
        ]
        sparse = spec["girth"].low >= 5 and spec["edges"].low > n
        # Rows in order leave SAT little choice when the degrees are high, and much when only the
        # number of edges is. Growth is the other way about.
        by_edges = sparse and 2 * spec["edges"].low > spec["min_degree"].low * n + 1
        if sparse and n <= MAX_VERTICES_SEARCHED:
            name = "listing the graphs of this girth, one vertex at a time"
            methods.append(Method(name, self._grow, "growth", 0.02, 4 if by_edges else 0.5))
        if n <= MAX_VERTICES_SEARCHED:
            wait = n**3 * (1e-4 if by_edges else 1e-5) + 0.03
            share = 0.5 if by_edges else 3
            methods.append(Method("SAT modulo symmetries", self._sat, "cadical", wait, share))
        return methods

    def _found(self, rows: Rows) -> Found:
        return Found([list(edge) for edge in self.spec.as_named(edges_of(rows))])

    def _count(self, _deadline: Deadline) -> Impossible:
        argument = bounds.essential(self.asked, self.deductions)
        clash = argument[-1].invariant if argument else bounds.conflict(self.asked)
        assert clash
        low, high = self.spec[clash]
        end = f"The {NAMES[clash]} cannot be both at least {low} and at most {high}."

        def recheck(_deadline: Deadline) -> Check:
            if gap := recount.gap_in(self.asked, argument):
                return Check("recomputed counting argument", "failed", gap)
            return Check("recomputed counting argument", "passed", "Each step holds.", True)

        return Impossible([*(Step(str(step)) for step in argument), Step(end)], recheck)

    def _construct(self, _deadline: Deadline) -> Search:
        for edges in constructions(self.spec):
            renaming = _in_turns(relabel(self.spec, from_edges(self.spec.vertices, edges)), 1e-4)
            try:
                for _ in range(_RELABELLING_STEPS // _STEPS_A_TURN):
                    yield next(renaming)
            except StopIteration as end:
                if end.value and not find_flaw(self.spec, end.value):
                    return self._found(end.value)
        return None

    def _climb(self, symmetric: bool, _deadline: Deadline) -> Search:
        search = local.symmetric_search if symmetric else local.plain_search
        a_step = self.spec.vertices * (1e-4 if self.spec.planar else 3e-6)
        rows = yield from _in_turns(search(self.spec), a_step)
        return self._found(rows)

    def _grow(self, _deadline: Deadline) -> Search:
        growth = Growth(self.spec)
        turns = _in_turns(growth.search(), 1.5e-4)
        try:
            while growth.graphs_listed < _MOST_GRAPHS_LISTED:
                yield next(turns)
            return None
        except StopIteration as end:
            if end.value:
                return self._found(end.value)
        steps = [
            Step("Deleting a vertex of least degree leaves a smaller graph of the same kind."),
            Step(
                f"So all were built up a vertex at a time: {growth.graphs_listed:,} graphs, of "
                f"which none on {self.spec.vertices} vertices meets every condition."
            ),
        ]
        return Impossible(steps, self._relist)

    def _relist(self, deadline: Deadline) -> Check:
        from quod.tools.constraints.graphs.checker import fault

        method = "second listing"
        if gap := recount.gap_in(self.asked, self.deductions, self.spec):
            return Check(method, "failed", gap)
        unlabelled = replace(self.asked, present=frozenset(), absent=frozenset(), first=0)
        for edges in relist.candidates(self.spec, deadline):
            if not fault(unlabelled, sorted(edges)):
                if self.spec.present or self.spec.absent:
                    return Check(method, "inconclusive", "It takes no account of given edges.")
                return Check(method, "failed", f"It found {sorted(edges)}.")
        return Check(method, "passed", "A separately written search also finds none.", True)

    def _sat(self, _deadline: Deadline) -> Search:
        from quod.tools.constraints.graphs.sat import Encoding

        try:
            encoding = Encoding(self.spec)
            rows = yield from encoding.search()
        except UnsolvedError:  # too many clauses; the other methods go on
            return None
        return self._found(rows) if rows else Impossible([], partial(self._resolve, encoding))

    def _resolve(self, encoding: "Encoding", deadline: Deadline) -> Check:
        from pysat.solvers import Glucose42

        method = "second solver (Glucose)"
        if gap := recount.gap_in(self.asked, self.deductions, self.spec):
            return Check(method, "failed", gap)
        with Glucose42(bootstrap_with=encoding.cnf.clauses) as solver:
            if finish(solve_in_turns(solver), deadline):
                return Check(method, "failed", "It satisfies the clauses that CaDiCaL refuted.")
        return Check(method, "passed", "It also refutes the clauses.", complete=True)


def clauses_for_proof(spec: Spec, deadline: Deadline) -> Cnf:
    """The problem as it was asked, with nothing taken from the counting arguments."""
    from quod.tools.constraints.graphs.sat import Encoding

    if spec.vertices > MAX_VERTICES_SEARCHED:
        raise UnsolvedError(f"Graphs are put in CNF up to {MAX_VERTICES_SEARCHED} vertices.")
    encoding = Encoding(spec)
    if not encoding.exact:
        finish(encoding.search(), deadline)
    return encoding.cnf


def _in_turns(steps: Generator[None, None, T], seconds_a_step: float) -> Generator[float, None, T]:
    try:
        while True:
            for _ in range(_STEPS_A_TURN):
                next(steps)
            yield _STEPS_A_TURN * seconds_a_step
    except StopIteration as end:
        result: T = end.value
        return result
