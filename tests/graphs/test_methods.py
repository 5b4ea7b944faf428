"""Every method, alone, against brute force."""

import random
from dataclasses import replace
from itertools import combinations, islice

import networkx as nx
import pytest

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.core.tool import Context
from quod.tools.constraints.graphs import bitgraph, bounds, checker, local, recount, relist
from quod.tools.constraints.graphs.family import GraphFamily
from quod.tools.constraints.graphs.flaws import find_flaw
from quod.tools.constraints.graphs.growth import Growth
from quod.tools.constraints.graphs.plain import plain_model
from quod.tools.constraints.graphs.sat import Encoding
from quod.tools.constraints.graphs.spec import Range, Spec
from quod.tools.constraints.task import FamilyTask
from tests.graphs.small import every_graph, facts, has_properties, random_spec, solvable

with_and_without_hints = pytest.mark.parametrize("hints", [False, True])


def specs(count, hints=False):
    rng = random.Random(count + hints)
    return [random_spec(rng, hints) for _ in range(count)]


def finish(search):
    try:
        while True:
            next(search)
    except StopIteration as end:
        return end.value


def test_the_checker_and_the_solvers_tests_agree_with_the_definitions():
    rng = random.Random(1)
    for spec in specs(250):
        graphs = every_graph(spec.vertices)
        for edges in rng.sample(graphs, min(4, len(graphs))):
            truth = has_properties(spec, edges)
            assert (checker.fault(spec, edges) is None) == truth, (spec, edges)
            if not spec.degrees:
                rows = bitgraph.from_edges(spec.vertices, edges)
                assert (find_flaw(spec, rows) is None) == truth, (spec, edges)


def test_cuts_agree_with_networkx_on_larger_graphs():
    for seed in range(30):
        graph = nx.gnp_random_graph(14, 0.4, seed)
        rows, connectivity = bitgraph.from_edges(14, graph.edges), nx.node_connectivity(graph)
        assert bitgraph.find_cut(rows, connectivity) is None
        left, right = bitgraph.find_cut(rows, connectivity + 1)
        assert (left | right).bit_count() == 14 - connectivity
        assert not any(rows[v] & right for v in bitgraph.members(left))


def test_counting_never_excludes_a_solution_and_is_always_recomputed():
    refuted = 0
    for spec in specs(600):
        narrowed, deductions = bounds.narrow(spec)
        assert recount.gap_in(spec, deductions, narrowed) is None, spec
        for edges in every_graph(spec.vertices):
            if has_properties(spec, edges):
                known = facts(spec.vertices, edges) | {"vertices": spec.vertices}
                assert all(r.holds(known[name]) for name, r in narrowed.bounds.items()), spec
        if bounds.conflict(narrowed):
            refuted += 1
            assert recount.gap_in(spec, bounds.essential(spec, deductions)) is None, spec
    assert refuted > 120


@pytest.mark.parametrize(
    "graph",
    [
        nx.petersen_graph(),
        nx.heawood_graph(),
        nx.LCF_graph(24, [12, 7, -7], 8),
        nx.LCF_graph(30, [-13, -9, 7, -7, 9, 13], 5),
        nx.hoffman_singleton_graph(),
        nx.cycle_graph(9),
    ],
)
def test_counting_is_tight_on_cages_but_does_not_exclude_them(graph):
    wanted = {"girth": Range(nx.girth(graph)), "min_degree": Range(graph.degree[0])}
    assert not bounds.conflict(bounds.narrow(Spec(len(graph), wanted))[0])
    assert bounds.conflict(bounds.narrow(Spec(len(graph) - 1, wanted))[0])


@pytest.mark.parametrize(
    ("theorem", "invariant", "claim"),
    [
        ("irregular Moore", "edges", Range(high=14)),
        ("Moore tree", "max_degree", Range(high=2)),
        ("handshake", "edges", Range(low=16)),
        ("Turán", "edges", Range(high=14)),
    ],
)
def test_the_recount_rejects_a_false_step(theorem, invariant, claim):
    petersen = Spec(10, {"girth": Range(5), "min_degree": Range(3), "edges": Range(15, 15)})
    assert "does not follow" in recount.gap_in(
        petersen, [bounds.Deduction(theorem, invariant, claim)]
    )
    assert recount.gap_in(petersen, []) == "The steps stop short."


@with_and_without_hints
def test_sat_modulo_symmetries(hints):
    for spec in specs(150, hints):
        encoding = Encoding(spec)
        clauses = len(encoding.cnf.clauses)
        rows = finish(encoding.search())
        assert (rows is not None) == solvable(spec), spec
        assert rows is None or checker.fault(spec, bitgraph.edges_of(rows)) is None
        assert not encoding.exact or len(encoding.cnf.clauses) == clauses, spec


@pytest.mark.parametrize(
    "spec",
    [
        Spec(19, {"girth": Range(5), "min_degree": Range(4)}),  # Robertson's graph alone
        Spec(13, {"clique": Range(0, 2), "independence": Range(0, 4)}),  # also unique
    ],
)
def test_ordering_the_rows_keeps_a_unique_solution(spec):
    rows = finish(Encoding(bounds.narrow(spec)[0]).search())
    assert checker.fault(spec, bitgraph.edges_of(rows)) is None


@with_and_without_hints
def test_growth(hints):
    for spec in specs(60, hints):
        rows = finish(Growth(bounds.narrow(spec)[0]).search())
        assert (rows is not None) == solvable(spec), spec


@pytest.mark.parametrize("girth", [4, 5, 6, 7])
def test_both_listings_miss_no_graph(girth):
    spec = Spec(7, {"girth": Range(girth), "edges": Range(6)})
    wanted = [g for g in every_graph(7) if len(g) >= 6 and nx.girth(nx.Graph(g)) >= girth]
    grown = [
        bitgraph.edges_of(rows)
        for edges in range(6, 13)
        for least in range(4)
        for rows in finish(Growth(spec)._graphs(7, edges, least, 7))
    ]
    for listing in (grown, relist.candidates(spec, Deadline(60))):
        listed = [nx.Graph(list(edges)) for edges in listing]
        assert all(nx.girth(graph) >= girth for graph in listed)
        for edges in wanted:
            assert any(nx.is_isomorphic(nx.Graph(edges), graph) for graph in listed), edges


@pytest.mark.parametrize(("n", "girth"), [(9, 5), (10, 6), (11, 7), (11, 8)])
def test_growth_and_sat_agree_on_the_most_edges(n, girth):
    def asking(edges):
        return Spec(n, {"girth": Range(girth), "edges": Range(edges)})

    most = len(bitgraph.edges_of(finish(Growth(asking(n)).search())))
    assert finish(Encoding(asking(most)).search())
    assert finish(Encoding(asking(most + 1)).search()) is None
    assert relist.candidates(asking(most), Deadline(60))
    assert not relist.candidates(asking(most + 1), Deadline(60))


@with_and_without_hints
@pytest.mark.parametrize("search", [local.plain_search, local.symmetric_search])
def test_local_search_returns_only_solutions(search, hints):
    found = 0
    for spec in specs(40, hints):
        steps = search(spec)
        try:
            for _ in range(60):
                next(steps)
        except StopIteration as end:
            found += 1
            assert checker.fault(spec, bitgraph.edges_of(end.value)) is None, spec
    assert found > 5


@with_and_without_hints
def test_the_whole_portfolio_is_right_and_checked(hints):
    for spec in specs(35, hints):
        task, context = FamilyTask(GraphFamily(spec)), Context(Deadline(60))
        solution = next(task.solve(context))
        assert (solution.answer is not None) == solvable(spec), spec
        checks = task.check(solution, context)
        assert [(c.status, c.complete) for c in checks] == [("passed", True)], spec


def _plain_specs():
    rng = random.Random(5)
    for spec in specs(1000, hints=True):
        spec = (
            replace(spec, present=frozenset(), absent=frozenset()) if rng.random() < 0.5 else spec
        )
        try:
            yield spec, plain_model(spec)
        except UnsolvedError:
            continue


def test_the_plain_model():
    import cpmpy as cp

    for spec, model in islice(_plain_specs(), 50):
        satisfiable = cp.Model(model.constraints).solve("ortools", num_workers=1)
        assert satisfiable == solvable(spec), spec
        if satisfiable:
            pairs = zip(combinations(range(spec.vertices), 2), model.variables, strict=True)
            assert checker.fault(spec, [edge for edge, var in pairs if var.value()]) is None, spec
