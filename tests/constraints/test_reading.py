import contextlib
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quod.core.errors import InputError, LimitError, UnsolvedError
from quod.tools.constraints import TOOL, catalogue
from quod.tools.constraints.grading import parse_list, witness_fault
from quod.tools.constraints.reading.words import tokenise
from tests.constraints.running import context, problem, solve


def wordings():
    lines = Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8").splitlines()
    reading = None
    for line in lines:
        if line.startswith(" "):
            yield line.strip(), reading
        elif line and not line.startswith("#"):
            reading = None if line == "declined" else line


WORDINGS = list(wordings())
READ = [text for text, reading in WORDINGS if reading]
ROWS = ["1..4", ".4..", "..2.", "2..3"]
CLUES = {0: 1, 3: 4, 5: 4, 10: 2, 12: 2, 15: 3}


@pytest.mark.parametrize(("text", "reading"), WORDINGS)
def test_wordings(text, reading):
    task = catalogue.read(text)
    assert (task and task.reading) == reading
    if reading:
        assert catalogue.read(reading) == task


@pytest.mark.parametrize(
    "extra",
    [
        "The first entry must be even.",
        "It must be symmetric.",
        "Do not use 1.",
        "What is the sum of the entries?",
        "Or 977.",
        "Except one.",
    ],
)
def test_an_extra_sentence_is_never_dropped(extra):
    assert [text for text in READ if catalogue.read(f"{text} {extra}")] == []


@pytest.mark.parametrize(
    ("text", "names", "edges"),
    [
        ("3-colour the graph (0,1), (2,1)", (), [(0, 1), (1, 2)]),
        ("3-colour the graph\n0 1\n1 2\n2 0", (), [(0, 1), (0, 2), (1, 2)]),
        ("3-colour the graph with edges 1-2; 2-10", ("1", "2", "10"), [(0, 1), (1, 2)]),
        ("3-colour the graph with edges AB, BC and CA", tuple("ABC"), [(0, 1), (0, 2), (1, 2)]),
        ("3-colour the graph with 4 nodes and edges [[1,2],[2,3]]", (), [(1, 2), (2, 3)]),
        ("3-colour the graph {'A': ['C'], 'B': [], 'C': ['A']}", tuple("ABC"), [(0, 2)]),
        ("3-colour the adjacency list 1: 2, 3; 2: 1; 3: 1", tuple("123"), [(0, 1), (0, 2)]),
        ("3-colour the graph with 3 nodes and edges 1-2, 2-3", tuple("123"), [(0, 1), (1, 2)]),
        ("Is G 3-colourable, with V = {c, a, b} and E = {(a,b), (b,a)}?", tuple("cab"), [(1, 2)]),
        (
            "3-colour the graph\nOslo - Bern\nBern - Rome",
            ("Bern", "Oslo", "Rome"),
            [(0, 1), (0, 2)],
        ),
    ],
)
def test_edge_lists(text, names, edges):
    found = problem(text)
    assert (found.names, list(found.edges), found.k) == (names, edges, 3)
    assert problem(found.reading) == found


@pytest.mark.parametrize(
    "grid",
    [
        "".join(ROWS),
        "".join(ROWS).replace(".", "0") + ".",
        "\n" + "\n".join(ROWS),
        " / ".join(" ".join(row) for row in ROWS).replace(".", "_"),
        "\n1 . | . 4\n. 4 | . .\n----+----\n. . | 2 .\n2 . | . 3",
        "\n┌────┬────┐\n│1 · │· 4 │\n│· 4 │· · │\n"
        "├────┼────┤\n│· · │2 · │\n│2 · │· 3 │\n└────┴────┘",
        "[[1,0,0,4],[0,4,0,0],[0,0,2,0],[2,0,0,3]]",
        "\n1\t\t\t4\n\t4\t\t\n\t\t2\t\n2\t\t\t3",
        "\n1,,,4\n,4,,\n,,2,\n2,,,3\n",
        "\n1xx4\nx4xx\nxx2x\n2xx3",
        "".join(f"\nRow {i}: {' '.join(row)}" for i, row in enumerate(ROWS, 1)),
        "\n| 1 |   |   | 4 |\n|---|---|---|---|\n|   | 4 |   |   |\n"
        "|   |   | 2 |   |\n| 2 |   |   | 3 |",
        r"$\begin{array}{|cc|cc|} 1&&&4 \\ &4&& \\ \hline &&2& \\ 2&&&3 \end{array}$",
        f"board = {[list(row) for row in ROWS]}",
        "[[1,None,None,4],[None,4,None,None],[null,null,2,null],[2,null,null,3]]",
        "\n|  |  |  |  |\n|--|--|--|--|\n|1|.|.|4|\n|.|4|.|.|\n|.|.|2|.|\n|2|.|.|3|",
        "\n|  |1|2|3|4|\n|--|--|--|--|--|\n|1|1|.|.|4|\n|2|.|4|.|.|\n|3|.|.|2|.|\n|4|2|.|.|3|",
        "\n1 - - 4\n- 4 - -\n- - 2 -\n2 - - 3",
    ],
)
def test_pasted_grids(grid):
    for line_end in ("\n", "\r\n"):
        text = f"Solve this Sudoku: {grid}".replace("\n", line_end)
        assert TOOL.read(text, context()).problem.fixed == CLUES


@pytest.mark.parametrize(
    ("rows", "box"),
    [
        (["1 . | . . | . ."] * 6, (3, 2)),
        (["1 . . | . . ."] * 6, (2, 3)),
        (["1. .. .."] * 6, (3, 2)),
        ([*["1....."] * 3, "------", *["1....."] * 3], (3, 2)),
        ([*["1 . . . . ."] * 2, ""] * 3, (2, 3)),
    ],
)
def test_a_sudokus_boxes_are_as_drawn(rows, box):
    found = problem("Solve this Sudoku:\n" + "\n".join(rows))
    assert (found.n, found.box_width, found.doubt) == (*box, None)


@pytest.mark.parametrize(
    "text",
    [
        "Solve this Sudoku: 1.2... 2....." + " ......" * 4,
        "How many solutions has this Sudoku: 1.2... 2....." + " ......" * 4,
        "Find two numbers from 1 to 10 that sum to 20",
        "Is there a subset of {-7, -3, 5, 9} whose sum is 0?",
    ],
)
def test_no_solution_is_not_claimed_on_an_assumption(text):
    with pytest.raises(UnsolvedError, match=r"upright|not tried"):
        solve(text)


def test_a_bare_grid_is_a_sudoku_only_at_the_usual_size():
    assert problem("." * 40 + "7" + "." * 40).fixed == {40: 7}
    assert catalogue.read("\n".join(["10 20 30 0 50 60"] * 6)) is None
    assert catalogue.read("Solve this Sudoku: " + "." * 40 + "7" + "." * 41 + "1") is None


def test_a_files_first_line_is_not_taken_for_an_edge():
    assert catalogue.read("3-colour the graph\n4 3\n1 2\n2 3\n3 4") is None


def test_rows_that_are_labelled_out_of_order_are_not_read_in_order():
    rows = "".join(f"\nRow {i}: {row}" for i, row in zip((2, 1, 3, 4), ROWS, strict=True))
    assert catalogue.read(f"Solve this Sudoku: {rows}") is None


def test_given_values_by_row_and_column_and_in_auxiliary_arrays():
    assert problem("Latin square of order 3 with x[1][2]=0").fixed == {5: 0}
    assert problem("all-interval series of size 5 with d[3] = 4").fixed_in("d") == {3: 4}
    assert catalogue.read("all-interval series of size 5 with e[3] = 4") is None
    assert catalogue.read("8 queens with q[0]=1 or q[0]=2") is None


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("a billion queens", LimitError, "limit on n"),
        ("Place 1,000,000,000 non-attacking queens on a chessboard", LimitError, "limit on n"),
        ("queens(n=10^9)", LimitError, "limit on n"),
        ("1e9 queens", LimitError, "limit on n"),
        ("Solve a 100x100 Sudoku", LimitError, "49 by 49"),
        ("chromatic number of K1000", LimitError, "20,000 edges"),
        ("Is C5000 Hamiltonian?", LimitError, "2,000 vertices"),
        ("a cubic graph with a million vertices", LimitError, "500 vertices"),
        ("a cubic graph with 1,000 vertices", LimitError, "500 vertices"),
        pytest.param(f"queens(n={'9' * 5000})", LimitError, "1,000 digits", id="digits"),
        pytest.param(
            f"Split {[7] * 4000} into 2 groups with equal sums", LimitError, "2,000", id="list"
        ),
        pytest.param("3-colour the graph " + "1-2, " * 120_000, LimitError, "500,000", id="text"),
        ("de Bruijn sequence B(1000, 20)", LimitError, "limit"),
        ("BIBD(1000, 2, 1000)", LimitError, "limit"),
        ("magic square of order 99999999999999999999", LimitError, "limit on n"),
        ("0 queens", InputError, "at least 1"),
        ("8 queens given q[8]=0", InputError, "0 to 7"),
        ("pigeons(n=3)", InputError, "needs holes"),
        ('queens(n="8")', InputError, "not a value"),
        ("2-colour the graph 1-1, 1-2", InputError, "itself"),
        ("hamilton_cycle(n=3, edges=[[0,3]])", InputError, "leaves the vertices"),
    ],
)
def test_bad_input_is_named(text, error, words):
    with pytest.raises(error, match=words):
        catalogue.read(text)


def test_numbers_in_words():
    assert tokenise("twenty-one, two hundred, a thousand, 1,000 and (1,100)") == [
        *(21, 200, 1000, 1000),
        *("and", 1, 100),
    ]


def test_grading_imports_no_solver():
    code = (
        "import sys; from quod.tools.constraints.grading import witness_fault;"
        "assert witness_fault('4 queens', [1, 3, 0, 2]) is None;"
        "assert not {'cpmpy', 'numpy', 'pysat', 'networkx', 'sympy'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    "witness", [None, [], [1, 3, 0], [1, 3, 0, 2, 4], [1.0, 3, 0, 2], [True, 3, 0, 2], "x", {}]
)
def test_a_malformed_witness_is_wrong(witness):
    assert witness_fault("4 queens", witness)


WORDS = sorted({word for text, _ in WORDINGS for word in text.split()})
JSON = st.recursive(st.integers(-2, 9) | st.none() | st.text(max_size=3), st.lists, max_leaves=12)


@settings(max_examples=400)
@given(st.sampled_from(READ), st.integers(0, 30), st.sampled_from(WORDS) | st.text(max_size=4))
def test_a_changed_sentence_is_read_declined_or_refused(text, place, word):
    words = text.split()
    words[place % len(words)] = word
    with contextlib.suppress(InputError):
        if task := catalogue.read(" ".join(words)):
            assert catalogue.read(task.reading) == task


@settings(max_examples=200)
@given(st.sampled_from(READ), JSON, st.text("0123456789[](){},;- x:", max_size=30))
def test_any_answer_gets_a_verdict(text, witness, written):
    found = problem(text)
    for answer in (witness, parse_list(written), found.read_answer(written)):
        assert isinstance(found.fault(answer), str | None)
