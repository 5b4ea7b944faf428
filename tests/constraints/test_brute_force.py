"""Every method of every family against brute force, with and without given values."""

from dataclasses import replace
from itertools import combinations, permutations, product
from random import Random

import pytest

from quod.core.errors import UnsolvedError
from quod.tools.constraints import catalogue
from quod.tools.constraints.arrays import Given
from quod.tools.constraints.portfolio import Found, settle
from quod.tools.constraints.search import cpsat
from tests.constraints.running import context, problem

WHEEL = "n=6, edges=[[0,1],[0,2],[0,3],[0,4],[0,5],[1,2],[2,3],[3,4],[4,5],[1,5]]"
BOW_TIE = "n=5, edges=[[0,1],[1,2],[0,2],[2,3],[3,4],[2,4]]"


def lists(p):
    return product(p.values, repeat=p.size)


def arrangements(p):
    return permutations(p.values, p.size)


def rows_of_permutations(p):
    rows = product(permutations(p.values), repeat=p.size // p.width)
    return (sum(chosen, ()) for chosen in rows)


def sudokus(p):
    rows = list(permutations(p.values))
    bands = [a + b for a, b in product(rows, rows) if {*a[:2]} == {*b[2:]}]
    return (top + bottom for top, bottom in product(bands, bands))


def antimagic(p):
    for a, b, c, d in permutations(range(1, 5)):
        yield a, b, c, d, a + b, c + d, a + c, b + d, a + d, b + c


def magic(_p):
    for a, b in permutations(range(1, 10), 2):
        for e in range(1, 10):
            top, bottom = (a, b, 15 - a - b), (a + b - e, 15 - b - e, 15 - a - e)
            yield (*top, 15 - a - bottom[0], e, 15 - top[2] - bottom[2], *bottom)


def rulers(p):
    return ((0, *marks) for marks in combinations(p.values[1:], p.n - 1))


def pairings(p):
    return sorted(set(permutations([*p.values] * 2)))


def knight_walks(p):
    walks = [(cell,) for cell in p.values]
    for _ in range(p.size - 1):
        walks = [
            (*walk, cell)
            for walk in walks
            for cell in set(p.values) - set(walk)
            if abs(complex(*divmod(cell, p.width)) - complex(*divmod(walk[-1], p.width))) == 5**0.5
        ]
    return walks


# A problem, a superset of its solutions, and how many there are by the literature or by hand.
CASES = [
    ("all_interval(n=1)", arrangements, 1),
    ("all_interval(n=6)", arrangements, 24),
    ("antimagic_square(n=2)", antimagic, 0),
    ("bibd(v=3, k=2, ld=1)", lists, 6),
    ("bibd(v=3, k=3, ld=2)", lists, 1),
    ("bibd(v=4, k=3, ld=1)", lists, 0),
    ("costas_array(n=1)", arrangements, 1),
    ("costas_array(n=6)", arrangements, 116),
    ("debruijn(b=2, n=3)", lists, 2 * 8),
    ("debruijn(b=3, n=1)", lists, 6),
    ("golomb(n=4, longest=6)", rulers, 2),
    ("golomb(n=5, longest=10)", rulers, 0),
    ("golomb(n=5, longest=11)", rulers, 4),
    ("graceful_graph(k=1, p=1)", arrangements, 1),
    ("graceful_graph(k=1, p=5)", arrangements, 8),
    ("graceful_graph(k=2, p=2)", arrangements, 16),
    ("graceful_graph(k=4, p=1)", arrangements, 48),
    (f"graph_k_coloring({WHEEL}, k=3)", lists, 0),
    (f"graph_k_coloring({BOW_TIE}, k=3)", lists, 12),
    ("hadamard(n=4)", lists, 0),
    ("hadamard(n=5)", lists, 50),
    (f"hamilton_cycle({WHEEL})", arrangements, 10),
    (f"hamilton_cycle({BOW_TIE})", arrangements, 0),
    (f"hamilton_path({BOW_TIE})", arrangements, 8),
    ("hamilton_path(n=4, edges=[[0,1],[0,2],[0,3]])", arrangements, 0),
    ("hamilton_path(n=4, edges=[[0,1],[2,3]])", arrangements, 0),
    ("knight_tour(n=1)", knight_walks, 1),
    ("knight_tour(n=3)", knight_walks, 0),
    ("knight_tour(n=3, columns=4)", knight_walks, 16),
    ("knight_tour(n=3, columns=4, start=0)", knight_walks, 2),
    ("knight_tour(n=3, columns=4, closed=1)", knight_walks, 0),
    ("langford(n=2)", pairings, 0),
    ("langford(n=4)", pairings, 2),
    ("latin_square_completion(n=3, first=1)", rows_of_permutations, 12),
    ("low_autocorrelation(n=7, bound=2)", lists, 0),
    ("low_autocorrelation(n=7, bound=3)", lists, 4),
    ("magic_sequence(n=3)", lists, 0),
    ("magic_sequence(n=4)", lists, 2),
    ("magic_square(n=2)", arrangements, 0),
    ("magic_square(n=3)", magic, 8),
    (f"max_clique({WHEEL}, k=3)", lists, 5),
    (f"max_clique({WHEEL}, k=4)", lists, 0),
    (f"max_independent_set({BOW_TIE}, k=2)", lists, 4),
    (f"max_independent_set({WHEEL}, k=3)", lists, 0),
    ("non_transitive_dice(n=3, m=2, high=3)", lists, 0),
    ("number_partitioning(n=7, k=2)", lists, 8),
    ("number_partitioning(n=4, k=2, numbers=[3,3,3,1])", lists, 0),
    ("ortholatin(n=2)", lists, 0),
    ("ortholatin(n=3)", rows_of_permutations, 72),
    ("pigeons(n=3, holes=4)", lists, 24),
    ("pigeons(n=4, holes=3)", lists, 0),
    ("quasigroup_idempotent(n=3)", rows_of_permutations, 0),
    ("queens(n=3)", arrangements, 0),
    ("queens(n=6)", arrangements, 4),
    ("ramsey(n=5, r=3, s=3)", lists, 12),
    ("ramsey(n=4, r=2, s=4)", lists, 0),
    ("social_golfers(n_groups=2, group_size=2, n_weeks=3)", lists, 48),
    ("social_golfers(n_groups=2, group_size=3, n_weeks=2)", lists, 0),
    ("subset_sum(n=7, target=12, k=3)", lists, 5),
    ("subset_sum(n=5, target=0, numbers=[-7,-3,-2,5,9])", lists, 2),
    ("subset_sum(n=4, target=7, numbers=[2,4,6,8])", lists, 0),
    ("sudoku(n=2)", sudokus, 288),
    ("van_der_waerden(n=8, k=2, L=3)", lists, 6),
    ("van_der_waerden(n=9, k=2, L=3)", lists, 0),
    (f"vertex_cover({BOW_TIE}, k=2)", lists, 0),
    (f"vertex_cover({WHEEL}, k=4)", lists, 5),
]


def decide_alike(p, methods, solutions):
    """How many of the methods decide the problem; each that does must be right."""
    decided = 0
    for method in methods:
        try:
            finding, _ = settle([method], context().deadline, work=5 if method.engine else 0.01)
        except UnsolvedError:
            continue
        decided += 1
        if isinstance(finding, Found):
            assert finding.witness in solutions, (method.name, p.reading)
        else:
            assert method.engine and not solutions, (method.name, p.reading)
            if finding.recheck:
                assert finding.recheck(context().deadline).status == "passed", p.reading
    return decided


def agrees(p, solutions):
    assert decide_alike(p, p.methods(context()), solutions)
    # Counting on the plain model compares the model with the checker, solution by solution.
    for method in p.counters(context()) if p.countable else [cpsat.counter(p.model)]:
        try:
            counted, _ = settle([method], context().deadline)
        except UnsolvedError:
            continue
        assert sorted(counted.examples) == solutions, (method.name, p.reading)


def with_hints(p, solutions, random):
    arrays = [{p.main: x} | p.auxiliary(x) for x in solutions]
    given = []
    for _ in range(random.randint(1, 3)):
        # Values from different solutions often clash, and so do arbitrary ones.
        source = random.choice(arrays or [{p.main: random.choices(p.values, k=p.size)}])
        name = random.choice([name for name in source if source[name]])
        place = random.randrange(len(source[name]))
        given.append(Given(name, place, source[name][place] + (random.random() < 0.15)))
    return replace(p, given=tuple(given))


@pytest.mark.parametrize(("text", "candidates", "total"), CASES, ids=[c[0][:40] for c in CASES])
def test_methods_agree_with_brute_force(text, candidates, total):
    p, random = problem(text), Random(text)
    solutions = sorted(list(x) for x in candidates(p) if p.fault(list(x)) is None)
    assert len(solutions) == total
    agrees(p, solutions)
    for _ in range(2 if solutions else 1):
        hinted = with_hints(p, solutions, random)
        agrees(hinted, [x for x in solutions if hinted.fault(x) is None])


@pytest.mark.parametrize(
    "text",
    [
        "antimagic_square(n=4)",
        "bibd(v=7, k=3, ld=1)",
        "non_transitive_dice(n=3, m=3)",
        "quasigroup_idempotent(n=4)",
    ],
)
def test_families_too_large_to_list_agree_on_their_last_entries(text):
    p, random = problem(text), Random(text)
    witness = settle(p.methods(context()), context().deadline)[0].witness
    for spoil in (0, 0, 1):
        free = random.sample(range(p.size), 2 if len(p.values) > 10 else 4)
        given = [Given(p.main, i, v) for i, v in enumerate(witness) if i not in free]
        given[0] = given[0]._replace(value=given[0].value + spoil)
        hinted = replace(p, given=tuple(given))
        fillings = (dict(zip(free, f, strict=True)) for f in product(p.values, repeat=len(free)))
        candidates = ([(hinted.fixed | f)[i] for i in range(p.size)] for f in fillings)
        solutions = sorted(x for x in candidates if hinted.fault(x) is None)
        assert spoil or witness in solutions
        agrees(hinted, solutions)


@pytest.mark.parametrize("name", ["hamilton_cycle", "hamilton_path"])
def test_walks_on_random_graphs(name):
    random = Random(name)
    for _ in range(40):
        edges = [list(pair) for pair in combinations(range(5), 2) if random.random() < 0.6]
        p = problem(f"{name}(n=5, edges={edges})")
        ends = random.sample([0, 4], random.randrange(3))
        p = replace(p, given=tuple(Given("x", end, random.randrange(5)) for end in ends))
        solutions = [list(x) for x in arrangements(p) if p.fault(list(x)) is None]
        quick = [method for method in p.methods(context()) if method.engine != "cp-sat"]
        assert decide_alike(p, quick, solutions)


def test_subset_sums_of_random_lists():
    random = Random(0)
    for _ in range(60):
        numbers, target = random.sample(range(-6, 9), 6), random.randint(-4, 8)
        size = random.choice(["", f"k={random.randint(1, 4)}, "])
        p = problem(f"subset_sum(n=6, target={target}, {size}numbers={numbers})")
        p = replace(p, given=(Given("x", 2, random.randrange(2)),) * random.randrange(2))
        solutions = [list(x) for x in lists(p) if p.fault(list(x)) is None]
        assert decide_alike(p, p.shortcuts(), solutions)
        for method in p.own_counters()[:2]:
            assert sorted(settle([method], context().deadline)[0].examples) == solutions, p.reading


def test_every_family_has_a_case():
    covered = {text.split("(")[0] for text, _, _ in CASES}
    assert covered == set(catalogue.ARRAY_TYPES)
