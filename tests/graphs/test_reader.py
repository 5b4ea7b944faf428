# The tables read best with one case a line.
# ruff: noqa: E501
import contextlib
import json
import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quod.core.deadline import Deadline
from quod.core.errors import InputError, LimitError
from quod.core.tool import Context
from quod.tools.constraints import catalogue
from quod.tools.constraints.graphs.family import GraphFamily
from quod.tools.constraints.graphs.generation import spec_from
from quod.tools.constraints.graphs.reader import read_spec
from quod.tools.constraints.task import FamilyTask
from tests.constraints.running import solve
from tests.graphs.small import random_spec

CUBIC = "minimum degree at least 3, maximum degree at most 3"
CONNECTED = "vertex connectivity at least 1"

# Each sentence, what it means after "find a graph on", and whether there is such a graph.
SENTENCES = [
    ("Is there a cubic graph on 10 vertices with girth 5?", f"10 vertices, {CUBIC}, girth exactly 5", True),
    ("does a 3-regular graph with seven nodes exist?", f"7 vertices, {CUBIC}", False),
    ("Can a simple graph have 5 vertices and 11 edges?", "5 vertices, number of edges exactly 11", False),
    ("Can a graph with 6 vertices and 13 edges be planar?", "6 vertices, number of edges exactly 13, planar", False),
    ("Find a triangle-free graph of order 11 with chromatic number 4.", "11 vertices, chromatic number exactly 4, no cycle of length 3", True),
    ("A graph has 9 vertices, each of degree 3. Is this possible?", f"9 vertices, {CUBIC}", False),
    ("draw a connected bipartite graph with 8 vertices and at least 15 edges", f"8 vertices, number of edges at least 15, chromatic number at most 2, {CONNECTED}", True),
    ("Give me a $K_4$-free graph on 17 vertices with no independent set of size 4", "17 vertices, clique number at most 3, independence number at most 3", True),
    ("graph on 6 vertices with no triangle and no independent set of size 3", "6 vertices, independence number at most 2, no cycle of length 3", False),
    ("Is there a (3,4)-Ramsey graph on 9 vertices?", "9 vertices, clique number at most 2, independence number at most 3", False),
    ("Is there a graph with degree sequence 3, 3, 3, 1?", "4 vertices, degree sequence (3, 3, 3, 1)", False),
    ("Is the sequence 4, 4, 3, 2, 1 graphic?", "5 vertices, degree sequence (4, 4, 3, 2, 1)", False),
    ("Find a graph with no triangle on 6 vertices", "6 vertices, no cycle of length 3", True),
    ("Construct a tree with degree sequence (3,2,1,1,1).", f"5 vertices, number of edges exactly 4, {CONNECTED}, degree sequence (3, 2, 1, 1, 1)", True),
    ("Is there a graph whose vertices have degrees 2, 2, 2, 1 and 1?", "5 vertices, degree sequence (2, 2, 2, 1, 1)", True),
    ("Find a graph on 8 vertices without triangles or 4-cycles and with 10 edges", "8 vertices, number of edges exactly 10, no cycle of length 3, no cycle of length 4", True),
    ("Find a 12-vertex graph with δ ≥ 3, Δ ≤ 4, χ(G) = 3 and girth > 4", "12 vertices, minimum degree at least 3, maximum degree at most 4, girth at least 5, chromatic number exactly 3", True),
    ("a 4-connected graph on 9 vertices with fewer than 18 edges", "9 vertices, number of edges at most 17, vertex connectivity at least 4", False),
    ("Is there a non-Hamiltonian 2-connected graph on 5 vertices?", "5 vertices, vertex connectivity at least 2, no cycle of length 5", True),
    ("Find a graph on 7 vertices that is not 3-colourable and has no K4", "7 vertices, clique number at most 3, chromatic number at least 4", True),
    ("find a cubic graph with twelve vertices and diameter 2", f"12 vertices, {CUBIC}, {CONNECTED}, diameter exactly 2", False),
    ("Is there a disconnected graph on 6 vertices in which every vertex has at least 3 neighbours?", "6 vertices, minimum degree at least 3, vertex connectivity exactly 0", False),
    ("Find a forest on 6 vertices with 6 or more edges", "6 vertices, number of edges at least 6, girth at least 7", False),
    ("Find a graph on 6 vertices where every vertex has degree 2 or 3 that contains a triangle", "6 vertices, minimum degree at least 2, maximum degree at most 3, with a cycle of length 3", True),
    ("Find a cubic graph on 6 vertices containing the edges 1-2, 2-3 and 1-6 but not the edge (4,5)", f"6 vertices numbered 1 to 6, {CUBIC}, containing the edges (1, 2), (1, 6), (2, 3), without the edges (4, 5)", True),
    ("Find a bipartite graph on 5 vertices that contains the edges (0,1), (1,2), (0,2)", "5 vertices numbered 0 to 4, chromatic number at most 2, containing the edges (0, 1), (0, 2), (1, 2)", False),
    ("Is there a graph on 12 vertices that is a disjoint union of 4 triangles?", "12 vertices, consisting of exactly 4 disjoint cliques of size 3", True),
    ("I need a maximal triangle-free graph with 10 nodes and max degree at most 3", "10 vertices, maximum degree at most 3, maximal triangle-free", True),
    ("Is there a planar graph on 11 vertices with no cycle shorter than 5 and 16 edges?", "11 vertices, number of edges exactly 16, girth at least 5, planar", False),
    ("Is there a graph on 16 vertices with girth at least 7 and more than 20 edges?", "16 vertices, number of edges at least 21, girth at least 7", False),
    ("Is there a graph with n = 4 vertices and 1 edge? Edges (0,1) and (2,3) must be present.", "4 vertices numbered 0 to 3, number of edges exactly 1, containing the edges (0, 1), (2, 3)", False),
    ("Find a tree on 80 vertices with maximum degree 3", f"80 vertices, number of edges exactly 79, maximum degree exactly 3, {CONNECTED}", True),
    ("Find a 4-regular graph on 26 vertices with girth 6", "26 vertices, minimum degree at least 4, maximum degree at most 4, girth exactly 6", True),
]  # fmt: skip


@pytest.mark.parametrize(("sentence", "meaning", "exists"), SENTENCES)
def test_peoples_sentences(sentence, meaning, exists):
    task, context = FamilyTask(GraphFamily.recognise(sentence).problem), Context(Deadline(120))
    assert task.reading == f"find a graph on {meaning}"
    assert catalogue.read(task.reading) == task
    solution = next(task.solve(context))
    assert (solution.answer is not None) == exists
    assert [(c.status, c.complete) for c in task.check(solution, context)] == [("passed", True)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Is there a cubic graph on 10 vertices that is vertex-transitive?",
        "Is there a directed graph on 4 vertices with 12 edges?",
        "Is there a graph on at most 10 vertices with girth 5?",
        "Is there a graph on 6 vertices that is cubic or bipartite?",
        "Is there a graph on 6 vertices that is not planar?",
        "Is there a 2-edge-connected graph on 6 vertices?",
        "Is there a graph on 6 vertices with edge connectivity 2?",
        "Is there a graph on 6 vertices with average degree 2.5?",
        "Is there a graph on 6 vertices with girth 4 or 6?",
        "Is there a graph on 6 vertices with 2 vertices of degree 3?",
        "Is there a graph on 6 vertices with 2 triangles?",
        "Is there a graph on 6 vertices with exactly one triangle?",
        "Is there a graph on 6 vertices with no induced 4-cycle?",
        "Is there a graph on 6 vertices with no K3,3?",
        "Is there a graph on 6 vertices without a triangle and a 4-cycle?",
        "Is there a graph on 6 vertices without the edges (0,1) or a triangle?",
        "Is there a graph on 6 vertices whose complement is connected?",
        "Is there a graph on 6 vertices with a cycle of length 4 or more?",
        "Find a graph on 6 vertices containing the edge (0,1) or (2,3)",
        "Find a complete bipartite graph on 6 vertices",
        "Find a graph on 6 vertices that contains a tree",
        "Find a graph on 6 vertices containing a triangle on 3 vertices",
        "Is a graph with 5 vertices and 9 edges planar?",
        "A graph with 5 vertices and 9 edges is planar.",
        "Must a cubic graph on 6 vertices be connected?",
        "Does a cubic graph on 6 vertices have a triangle?",
        "Show a graph with 6 vertices and 11 edges is connected.",
        "Show a graph with 6 vertices and 11 edges must have a triangle.",
        "How many cubic graphs on 8 vertices are there?",
        "Find the chromatic number of a cubic graph on 4 vertices.",
        "Find a graph on 8 vertices with the most triangles",
        "What is the minimum number of edges in a graph on 6 vertices that must be connected?",
        "Is there a graph on 6 vertices with a triangle with 3 edges?",
        "Is there a graph with 7 edges containing a triangle on 3 vertices?",
        "Is there a graph with 7 edges and no cycle on 5 vertices?",
        "What is the maximum number of edges in a cycle of a graph on 6 vertices?",
        "Find a graph on 6 vertices with no cycle that contains 6 edges",
        "Find a graph on 5 vertices with 8 edges and no triangle containing the edge 0-1",
        "Find a graph on 5 vertices with a triangle that contains the edge 0-1",
        "Find a graph on 6 vertices with a cycle of length 4 without the edge 0-1",
        "Graph y = x^2 and find its vertex",
    ],
)
def test_a_condition_is_honoured_or_the_text_is_declined(sentence):
    assert GraphFamily.recognise(sentence) is None


@pytest.mark.parametrize(
    ("sentence", "edges"),
    [
        ("What is the maximum number of edges in a triangle-free graph on 7 vertices?", "12"),
        ("What is the largest number of edges that a planar graph on 6 vertices can have?", "12"),
        ("Find a graph on 6 vertices with no 4-cycle with the maximum number of edges", "7"),
        ("Find a 3-connected graph on 7 vertices with the fewest edges", "11"),
        ("What is the minimum number of edges in a graph on 4 vertices?", "0"),
        ("What is the maximum number of edges in a cubic graph on 7 vertices?", None),
    ],
)
def test_the_most_and_the_fewest_edges(sentence, edges):
    assert solve(sentence).answer == edges
    task = catalogue.read(sentence)
    assert catalogue.read(task.reading) == task


def test_bad_input_is_named():
    with pytest.raises(LimitError, match="500 vertices"):
        read_spec("find a cubic graph on 1000000000000 vertices")
    with pytest.raises(InputError, match="9 is not one"):
        read_spec("find a graph on 5 vertices containing the edge (0, 9)")
    with pytest.raises(InputError, match="loop"):
        read_spec("find a graph on 5 vertices containing the edge (2, 2)")


def test_every_reading_and_statement_is_read_back():
    rng = random.Random(3)
    for _ in range(200):
        spec = random_spec(rng, hints=rng.random() < 0.5)
        if "diameter" not in spec.bounds:  # the word implies a connected graph
            problem = GraphFamily(spec)
            assert read_spec(problem.reading) == spec == read_spec(problem.statement())


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize("problem_type", catalogue.GRAPH_TYPES)
def test_generated_problems_are_stated_in_full(problem_type, level):
    rng = random.Random(problem_type)
    drawn = {k: rng.randint(*ends) for k, ends in GraphFamily.ranges(problem_type, level).items()}
    problem = GraphFamily.generate(problem_type, drawn, rng).hinted([[0, 1], [2, 3]], rng)
    assert problem.spec.present
    assert catalogue.recognise(problem.statement()).problem == problem


WORDS = " ".join(sentence for sentence, _, _ in SENTENCES).split()


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=8))
def test_any_text_is_read_declined_or_refused(words):
    with contextlib.suppress(InputError):
        spec = read_spec(f"find a graph on 6 vertices {' '.join(words)}")
        assert spec is None or read_spec(GraphFamily(spec).reading) == spec


@pytest.fixture(scope="module")
def records(shared):
    files = [
        shared / "data" / name / "problems.jsonl"
        for name in ("mathconstraint", "mathconstraint_easy")
    ]
    rows = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    return {row["name"]: row for row in rows if row["problem_type"] in catalogue.GRAPH_TYPES}


def test_every_mathconstraint_graph_is_right_and_checked(records):
    for name, record in records.items():
        task, context = catalogue.read(record["prompt"]), Context(Deadline(120))
        stated = spec_from(record["problem_type"], record["params"])
        assert replace(task.problem.spec, present=frozenset()) == stated, name
        solution = next(task.solve(context))
        assert (solution.answer is not None) == record["satisfiable"], name
        assert all(c.status == "passed" and c.complete for c in task.check(solution, context)), name


def test_the_checker_agrees_with_meets_statement(records, shared):
    lines = (shared / "data" / "mathconstraint_answers" / "answers.jsonl").read_text().splitlines()
    answers = [a for a in map(json.loads, lines) if a["problem"] in records and a["satisfiable"]]
    assert len(answers) > 300
    problems = {name: catalogue.recognise(row["prompt"]).problem for name, row in records.items()}
    for answer in answers:
        problem = problems[answer["problem"]]
        assert (problem.fault(answer["solution"]) is None) == answer["meets_statement"], answer
