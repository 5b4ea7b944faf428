import pytest

import quod
from quod.core.deadline import Deadline
from quod.core.errors import OutOfTimeError, UnsolvedError
from quod.drawing import to_svg, to_text
from quod.tools.constraints import TOOL, catalogue
from quod.tools.constraints.portfolio import Counted, Found, Impossible, Method, settle
from quod.tools.constraints.search import designs
from quod.tools.constraints.task import Settled, second_opinion
from tests.constraints.running import context, problem, solve

# Each is past the reach of a plain model, so a construction or a special search must find it.
FOUND = [
    *(f"queens(n={n})" for n in (*range(200, 206), 5000)),
    *(f"magic_square(n={n})" for n in (21, 22, 24, 26)),
    *(f"langford(n={n})" for n in (3, 4, 7, 8, 203, 204)),
    *(f"costas_array(n={n})" for n in (*range(14, 19), *range(20, 31))),
    *(f"ortholatin(n={n})" for n in (8, 9, 12, 16, 21)),
    *(f"hadamard(n={n})" for n in (21, 27, 101)),
    "all_interval(n=500)",
    "antimagic_square(n=7)",
    "bibd(v=21, k=5, ld=1)",
    "bibd(v=23, k=11, ld=5)",
    "bibd(v=33, k=3, ld=1)",
    "bibd(v=15, k=6, ld=5)",
    "bibd(v=12, k=4, ld=3)",
    "debruijn(b=4, n=6)",
    "golomb(n=12, longest=110)",
    "golomb(n=40)",
    "graceful_graph(k=5, p=2)",
    "knight_tour(n=20)",
    "knight_tour(n=8, closed=1)",
    "low_autocorrelation(n=27, bound=70)",
    "magic_sequence(n=300)",
    "non_transitive_dice(n=7, m=6)",
    "number_partitioning(n=399, k=14)",
    "pigeons(n=300, holes=300)",
    "quasigroup_idempotent(n=13)",
    "ramsey(n=24, r=4, s=5)",
    "social_golfers(n_groups=5, group_size=3, n_weeks=7)",
    "social_golfers(n_groups=8, group_size=4, n_weeks=9)",
    "social_golfers(n_groups=10, group_size=2, n_weeks=19)",
    "social_golfers(n_groups=12, group_size=5, n_weeks=7)",
    "sudoku(n=2, wide=3)",
    "van_der_waerden(n=34, k=2, L=4)",
    "Find a clique of size 2 in the Petersen graph",
    "Find a Hamiltonian cycle in K6",
    "Colour the Petersen graph with 3 colours",
]


@pytest.mark.parametrize("text", FOUND)
def test_a_witness_is_found_checked_and_drawn(text):
    solution = solve(text)
    assert problem(text).fault(solution.witness) is None
    if solution.figure:
        assert solution.figure["title"][:15] in to_text(solution.figure)
        assert to_svg(solution.figure).startswith("<svg")
    else:
        assert len(solution.witness) > 100


@pytest.mark.parametrize(
    "text",
    [
        "antimagic_square(n=3)",
        "bibd(v=16, k=6, ld=1)",
        "bibd(v=11, k=3, ld=1)",
        "knight_tour(n=9, closed=1)",
        "knight_tour(n=9, start=1)",
        "langford(n=1001)",
        "number_partitioning(n=100, k=3)",
        "pigeons(n=1000, holes=999)",
        "quasigroup_idempotent(n=5)",
        "quasigroup_idempotent(n=30)",
        "ramsey(n=18, r=4, s=4)",
        "social_golfers(n_groups=8, group_size=4, n_weeks=11)",
        "queens(n=8) given q[0]=8",
        "queens(n=8) given q[0]=1, q[0]=2",
        "Is the Petersen graph Hamiltonian?",
    ],
)
def test_an_impossibility_is_confirmed(text):
    solution = solve(text)
    assert (solution.answer, solution.witness) == (None, None)
    assert solution.steps


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("how many solutions has 8 queens", "92"),
        ("how many solutions has 8 queens with a queen on a1", "4"),
        ("how many solutions has 3 queens", "0"),
        ("count langford(n=7)", "52"),
        ("count langford(n=30)", "0"),
        ("list all solutions of 4 queens", "[1, 3, 0, 2]\n[2, 0, 3, 1]"),
        ("How many proper 3-colourings does the Petersen graph have?", "120"),
        ("the shortest Golomb ruler with 6 marks", "17"),
        ("the shortest Golomb ruler with 1 mark", "0"),
        ("chromatic number of the Petersen graph", "3"),
        ("chromatic number of K6", "6"),
        ("minimum vertex cover of the Petersen graph", "6"),
        ("independence number of the cycle graph C9", "4"),
        ("clique number of K4", "4"),
        ("chromatic number of the wheel with 6 vertices", "4"),
        ("independence number of K_{3,5}", "5"),
        ("minimum vertex cover of the path graph on 5 vertices", "2"),
        ("Does this Sudoku have a unique solution? 1..4.4....2.2..3", "True"),
        ("Is the solution to this Sudoku unique? 1..4.4..........", "False"),
        ("LABS of length 13 with minimum energy", "6"),
        ("What is the Ramsey number R(3, 5)?", "14"),
    ],
)
def test_counts_and_optima(text, answer):
    assert solve(text).answer == answer


def test_bruck_ryser_chowla_rules_out_only_the_planes_that_it_should():
    ruled_out = [
        n for n in range(2, 31) if not designs.meets_bruck_ryser_chowla(n * n + n + 1, n + 1, 1)
    ]
    assert ruled_out == [6, 14, 21, 22, 30]
    assert not designs.meets_bruck_ryser_chowla(22, 7, 2)
    assert not designs.meets_bruck_ryser_chowla(29, 8, 2)
    assert designs.meets_bruck_ryser_chowla(37, 9, 2)


def test_a_cited_theorem_is_not_a_check():
    task = catalogue.read("Is there a projective plane of order 14?")
    solution = next(task.solve(context()))
    assert solution.answer is None
    assert [check.status for check in task.check(solution, context())] == ["inconclusive"]


def test_false_claims_fail_their_checks():
    p, liar = problem("6 queens"), Method("a guess", lambda _deadline: None, engine="guess")
    for claim in (Impossible(), Counted(5, [])):
        assert second_opinion(Settled(p, claim, liar, 0), Deadline(60)).status == "failed"
    task = catalogue.read("6 queens")
    solution = next(task.solve(context()))
    solution.witness = [0, 1, 2, 3, 4, 5]
    assert [check.status for check in task.check(solution, context())] == ["failed"]


def test_running_out_of_time_or_methods_is_no_refutation():
    with pytest.raises(OutOfTimeError):
        next(catalogue.read("8 queens").solve(context(0)))
    with pytest.raises(UnsolvedError):
        next(catalogue.read("ortholatin(n=102)").solve(context()))


def test_an_assumed_condition_cannot_make_a_problem_impossible():
    grid = "[[0, 0, 0], [0, 6, 0], [3, 0, 0]]"
    with pytest.raises(UnsolvedError, match="other numbers"):
        solve(f"Complete the magic square {grid}")
    assert solve(f"Complete the magic square {grid} with the numbers 1 to 9").answer is None


def test_turns_follow_reported_work():
    def search(steps, cost, witness):
        def run(_deadline):
            yield from [cost] * steps
            return Found(witness)

        return run

    slow, quick = Method("slow", search(3, 1.0, [0])), Method("quick", search(20, 0.1, [1]))
    assert settle([slow, quick], Deadline(60))[0].witness == [1]
    with pytest.raises(UnsolvedError):
        settle([slow, quick], Deadline(60), work=1.5)


@pytest.mark.parametrize(
    ("text", "answer", "verdict"),
    [
        ("4 queens", "[2, 0, 3, 1]", "right"),
        ("4 queens", "q = 1 3 0 2", "right"),
        ("4 queens", "2, 4, 1, 3", "right"),
        ("4 queens", "[0, 1, 2, 3]", "wrong"),
        ("4 queens", "[1, 3, 0]", "wrong"),
        ("4 queens", "no solution", "wrong"),
        ("4 queens", "the usual one", "undecided"),
        ("4 queens given q[0]=1", "[2, 0, 3, 1]", "wrong"),
        ("3 queens", "UNSATISFIABLE", "right"),
        ("3x3 magic square", "[[4,3,8],[9,5,1],[2,7,6]]", "right"),
        ("3x3 magic square", "2 7 6\n9 5 1\n4 3 8", "right"),
        ("antimagic square of order 4", "2 15 5 13 16 3 7 12 9 8 14 1 6 4 11 10", "right"),
        ("Golomb ruler with 3 marks", "0, 1000, 5000", "right"),
        ("Split 1 to 7 into 2 groups with equal sums", "{7, 6, 1}, {2, 3, 4, 5}", "right"),
        ("Split 1 to 7 into 2 groups with equal sums", "{7, 6, 2}, {1, 3, 4, 5}", "wrong"),
        ("3-colour the graph A-B, B-C, C-A", "A: red, B: blue, C: green", "right"),
        ("2-colour the graph A-B, B-C", "A: red, B: blue, C: green", "wrong"),
        ("Hamiltonian cycle in the graph A-B, B-C, C-D, D-A", "C-B-A-D-C", "right"),
        ("Hamiltonian cycle in the graph A-B, B-C, C-D, D-A", "A, C, B, D", "wrong"),
        ("clique of size 2 in the graph 1-2, 2-3", "{2, 3}", "right"),
        ("clique of size 2 in the graph 1-2, 2-3", "[1, 1, 0]", "right"),
        ("clique of size 2 in the graph 1-2, 2-3", "1, 3", "wrong"),
    ],
)
def test_any_valid_witness_is_right(text, answer, verdict):
    task = catalogue.read(text)
    solution = next(task.solve(context()))
    assert TOOL.judge(task, solution, answer, context()).verdict == verdict


def test_results_through_the_pipeline_and_their_readings():
    for text, outcome in (("12 queens", "solved"), ("Langford sequence of order 5", "no_solution")):
        result = quod.solve(text, use_model=False)
        assert (result.outcome, result.evidence) == (outcome, "checked")
        assert quod.solve(result.reading, use_model=False).answer == result.answer


@pytest.mark.parametrize("text", ["pigeons(n=5, holes=4)", "magic_square(n=2)"])
def test_a_proof_is_written_for_clauses_and_for_plain_models(text, tmp_path):
    task, where = catalogue.read(text), context()
    where.proof_path = str(tmp_path / "proof")
    checks = task.check(next(task.solve(where)), where)
    assert (checks[-1].method, checks[-1].status) == ("DRAT proof", "passed")
    assert "p cnf" in (tmp_path / "proof.cnf").read_text()
