import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quod.core.deadline import Deadline
from quod.core.errors import InputError, LimitError, UnsolvedError
from quod.core.tool import Context
from quod.drawing import to_svg, to_text
from tests.language.running import read, run

KNAPSACK = """
let weight = {tent: 5, stove: 3, rope: 2, camera: 1, book: 4}
let worth = {tent: 10, stove: 7, rope: 3, camera: 6, book: 2}
bool take[keys(weight)]
sum(weight[i] * take[i] for i in keys(weight)) <= 9   # kilograms
maximize sum(worth[i] * take[i] for i in keys(weight))
"""
TIMETABLE = """
set Day = {Mon, Tue, Wed}
set Exam = {maths, physics, art, music, latin}
day[Exam] in Day
for (a, b) in {(maths, physics), (art, music),
               (maths, latin)}: day[a] != day[b]
day[maths] < day[art]
for d in Day:
    count(day[e] = d for e in Exam) <= 2
    any(day[e] = d for e in Exam)
day[latin] != Mon
"""
PLAN = "real x, y >= 0\nmaximize 3x + 2y\nsubject to:\n  x + y <= 4\n  3x + y <= 7.5\n  x <= 2"
HOUSES = """
red, green, blue, Ann, Bob, Cy, tea, milk, juice in 1..3
all different red, green, blue; all different Ann, Bob, Cy; all different tea, milk, juice
Ann = red, green = red + 1, milk = 2, |Bob - tea| = 2, blue > Cy, Bob != green
"""
QUEENS = """n = 6
int q[n] in 1..n
all_different(q)
q[i] - q[j] != j - i and q[i] - q[j] != i - j for i, j in 1..n where i < j
"""


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("int x, y in 0..9; x + y == 10; x - y = 4", "x = 7, y = 3"),
        (KNAPSACK, "23"),
        (PLAN, "39/4"),
        (QUEENS + "count", "4"),
        (HOUSES + "value of tea", "1"),
        ("int a, b, c in 0..3; bool p; a = 1; count", "32"),
        ("int x[1..10] in 0..9; sum(x) = 30; count", "115921972"),
        ("bool b[300]; b[1] or b[2]; count", str(3 * 2**298)),
        ("int x in -5..5; x mod 3 = 2; x < 0; list all", "x = -4\nx = -1"),
        ("int x in -9..9; x = -7 mod 3", "x = 2"),
        ("int x in -9..9; x = -7 div 2", "x = -4"),
        ("int x in -9..9; x = 7 mod -3", "x = 1"),
        ("int x in 0..20; x ≡ 2 (mod 5); if x > 5 then x < 10 else x = 0", "x = 7"),
        ("int x in 0..9; x / 2 = 1.5", "x = 3"),
        ("int x, y in 0..2; x / y = 1; count", "2"),
        ("int x, y in 0..2; y = 0 or x / y = 1; count", "5"),
        ("int i in 0..9; let v = [4, 8, 15]; v[i] > 4; value of i", "{2, 3}"),
        ("int x[0..2] in 0..1; for i in 0..2: i < 2 -> x[i] < x[i + 1] + i; count", "1"),
        ("int x, y >= 0; 3x + 5y = 17", "x = 4, y = 1"),
        ("int x, y >= 0; 3x + 5y >= 47; minimise 4x + 7y", "63"),
        ("int x, y; x^2 + y^2 = 25; count", "12"),
        ("int x in 0..10^30; x = 10^25 + 1", f"x = {10**25 + 1}"),
        ("int n >= 0; real t >= 0; 2n + 3t >= 7.5; n - t <= 1; minimize 3n + 5t", "71/6"),
        ("real x in [0, 10]; real y; 3y = x; x = 1", "x = 1, y = 1/3"),
        ("real x, y >= 0; x - y <= 1; maximize x + y", "unbounded"),
        ("int x, y; 2x = 3y; minimize x", "unbounded"),
        ("x, y in {0.5, 1, 1.5}; x + y = 2; x > y", "x = 3/2, y = 1/2"),
        ("bool p, q, r; p -> q; not q or r; p xor r; count", "2"),
        ("int 1 <= a, b <= 3; (a, b) in {(1, 2), (3, 3), (4, 1)}; count", "2"),
        ("c[1..2] in {red, 'sky blue'}; c[1] != c[2]; c[1] = red; find c", "c = [red, sky blue]"),
        ("x in {1, 2, ..., 30}; prime(x); count", "10"),
        ("int g[2, 2] in 0..1; g[1] = [1, 0]; g[2][1] = 1; sum(g) = 3", "g = [[1, 0], [1, 1]]"),
        ("```\nint x in 0..9\nconstraint x >\n 8;\nsolve satisfy;\n```", "x = 9"),
        ("int x in 1..3; x > 5; count", "0"),
        ("int x in 0..20; x ≡ 2 mod 5; count", "4"),
        ("bool a, b\na + b <= 1\nmaximize 2a\n + 3b", "3"),
        ("int x[60], y[60] in 0..3; for i in 1..60: x[i] < y[i]; count", str(6**60)),
        ("int x[40] in 0..1; sum(i * x[i] for i in 1..40) <= 55; maximize sum(x)", "10"),
    ],
)
def test_answers_are_right_checked_and_repeatable(text, answer):
    result = run(text)
    assert (result.solution.answer, result.checked) == (answer, True)
    assert read(result.task.reading).reading == result.task.reading
    json.dumps(result.solution.witness)


def test_an_optimum_that_is_never_reached_is_said_so():
    assert run("real x; x < 5; maximize x").solution.answer == "no maximum (it approaches 5)"


def test_a_second_solver_confirms_a_large_optimum():
    result = run("int x[12] in 0..20; all different(x); x[1] > x[2] + 5; minimize x[1] + 2x[2]")
    assert (result.solution.answer, result.checked) == ("6", True)
    assert "CP-SAT" in result.solution.method
    assert result.checks[-1].method == "Z3"


@pytest.mark.parametrize(
    ("text", "conflict"),
    [
        ("int x, y in 0..9\nx < y\nx != 3\ny <= x, y != 0", ["x < y", "y <= x"]),
        ("real x, y >= 0; x + y <= 1; y <= 7; x - y >= 2", ["x + y <= 1", "x - y >= 2"]),
        ("int p[1..7] in 1..6; p[1] > 2; all different(p)", ["all different(p)"]),
        (TIMETABLE + "day[maths] = Wed", ["day[maths] < day[art]", "day[maths] = Wed"]),
    ],
)
def test_an_impossible_problem_names_a_minimal_conflict(text, conflict):
    result = run(text)
    assert (result.solution.answer, result.checked) == (None, True)
    assert result.conflict == conflict
    assert (result.checks[0].method, result.checks[0].status) == (
        "minimality of the conflict",
        "passed",
    )


def test_an_unproved_optimum_is_unsolved_and_gives_the_best_so_far(monkeypatch):
    hasty = {"num_workers": 1, "stop_after_first_solution": True, "cp_model_presolve": False}
    monkeypatch.setattr("quod.tools.constraints.language.cpsat._STRATEGIES", (hasty,))
    with pytest.raises(UnsolvedError, match=r"The best found is \d+, when x = "):
        run("int x[9] in 0..40; all different(x); maximize sum(|x[i] - x[i + 1]| for i in 1..8)")


def test_uniqueness_is_reported():
    assert "only solution" in run("int x in 0..9; x > 8").solution.steps[-1].text
    assert "other solutions" in run("int x in 0..9; x > 7").solution.steps[-1].text


def test_endless_solutions_are_not_given_a_count():
    with pytest.raises(UnsolvedError, match="too many"):
        run("int x in 0..1; real y; x = 1; count")


@pytest.mark.parametrize(
    ("text", "kind", "shown"),
    [
        (KNAPSACK, "table", "camera"),
        (TIMETABLE, "schedule", "latin"),
        (PLAN, "plot", "x + y <= 4"),
        (HOUSES, "table", "juice"),
        ("int g[2, 2] in 1..4; all different(g)", "grid", "4"),
        ("int x in 1..3; list", "table", "3"),
        ("set P = {Al, Bo}; bool on[P, 1..2]; all(on)", "schedule", "Bo"),
    ],
)
def test_figures(text, kind, shown):
    figure = run(text).solution.figure
    assert figure["kind"] == kind
    assert shown in to_text(json.loads(json.dumps(figure)))
    assert to_svg(figure).startswith("<svg")


@pytest.mark.parametrize(
    ("text", "answer", "verdict", "reason"),
    [
        ("int x, y in 0..9; x + y = 10", "y = 1 and x = 9", "right", "every constraint"),
        ("int x, y in 0..9; x + y = 10", '{"x": 4, "y": 6}', "right", "every constraint"),
        ("int x, y in 0..9; x + y = 10", "(4, 6)", "right", "every constraint"),
        ("int x, y in 0..9; x + y = 10", "yes: x = y = 5", "right", "every constraint"),
        ("int x, y in 0..9; x + y = 10", "x = 1, y = 2", "wrong", "x + y = 10"),
        ("int x, y in 0..9; x + y = 10", "x = 0, y = 10", "wrong", "y = 10 breaks"),
        ("int x, y in 0..9; x + y = 10", "x = 4.5, y = 5.5", "wrong", "x = 9/2 breaks"),
        ("int x, y in 0..9; x + y = 10", "x = red, y = 5", "wrong", "x = red breaks"),
        ("int x, y in 0..9; x + y = 10", "x = 1", "wrong", "no value for y"),
        ("int x, y in 0..9; x + y = 10", "no solution", "wrong", "x = "),
        ("int x, y in 0..9; x + y = 10", "no idea at all", "undecided", "Give values"),
        ("int x, y in 0..9; x + y = 19", "impossible", "right", "no solution"),
        ("int x in 0..9; x > 7", "9", "right", "every constraint"),
        (QUEENS, "q = [2, 4, 6, 1, 3, 5]", "right", "every constraint"),
        (QUEENS, "[1, 2, 3, 4, 5, 6]", "wrong", "q[i] - q[j]"),
        (PLAN, "x = 7/4, y = 2.25", "right", "39/4"),
        (PLAN, "x = 0, y = 4", "wrong", "reaches 8"),
        ("int x in 0..3; x > 1; list", "x = 3; x = 2", "right", "all the solutions"),
        ("int x in 0..3; x > 1; list", "x = 3", "wrong", "misses 1"),
        ("SEND + MORE = MONEY", "9567 + 1085 = 10652", "right", "every constraint"),
        ("SEND + MORE = MONEY", "2817 + 0368 = 03185", "wrong", "does not start with 0"),
        ("SEND + MORE = MONEY", "9000 + 1001 = 10001", "wrong", "two different digits"),
    ],
)
def test_judging(text, answer, verdict, reason):
    result = run(text)
    judgement = result.task.judge(result.solution, answer, Context(Deadline(60)))
    assert judgement.verdict == verdict
    assert reason in judgement.reason


@pytest.mark.parametrize("text", [KNAPSACK, TIMETABLE, PLAN, HOUSES, QUEENS + "list"])
def test_its_own_witness_or_answer_is_judged_right(text):
    result = run(text)
    witness = result.solution.witness
    answer = result.solution.answer if text.endswith("list") else json.dumps(witness)
    assert result.task.judge(result.solution, answer, Context(Deadline(60))).verdict == "right"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("xx + 1 = 3", "Did you mean x"),
        ("y = 3", "y is not declared"),
        ("x + (1 = 3", "unfinished"),
        ("x = = 3", "'=' was not expected"),
        ("x + 1", "A condition is needed"),
        ("int x", "declared twice"),
        ("int y in 5..1", "no possible value"),
        ("int y in [0, 9]", r"Write 0\.\.9"),
        ("int a[3] in 0..1; a[0] = 1", "from 1 to 3"),
        ("int a[3] in 0..1; a + 1 = 1", "whole array"),
        ("c in {red, blue}; c + 1 = 2", "named value"),
        ("c in {red, blue}; c = green", "green is not declared"),
        ("c in {Tue, Wed}; d in {Mon, Tue}; c < d", "order only within"),
        ("real y; x * y = 2", "must be linear"),
        ("real y; y mod 2 = 1", "whole numbers"),
        ("sin(x) = 0", "no function sin"),
        ("x != 1 != 2", "all different"),
        ("1/2x = 1", "two ways"),
        ("x = 0 or 1", "1 stands where a condition"),
        ("x != 0, 1", "1 stands where a condition"),
        ("x <= 1,000", "without commas"),
        ("x in [1,500, 2,500]", "without commas"),
        ("x^2x = 1", "two ways"),
        ("x ≡ x + 2 mod 5", "congruence"),
        ("x <= 3 (2)", "factor or a label"),
        ("x in (0, 10)", r"Write 0\.\.10"),
        ("real y; y in [0, 1]", r"Write 0\.\.1"),
        ("``` x = 1", "not expected"),
        ("count; minimize x", "one goal"),
    ],
)
def test_a_fault_is_named(line, message):
    with pytest.raises(InputError, match=message):
        read(f"int x in 0..9\n{line}")


@pytest.mark.parametrize(
    "line",
    [
        "x = 9^9^9^9",
        "x = (2^3000)^3000",
        "int y[1000000000] in 0..1",
        "int y[200, 200] in 0..1",
        "for i in 1..10^12: x != i",
        "for i in 1..1000, j in i..1000: x != i + j",
        "int y[2000] in 0..9; digits(y) = 1",
        "y[20000] in {1..10000}",
        "x = " + "(" * 10_000 + "1" + ")" * 10_000,
        "x = " + "9" * 5000,
        "let a0 = [x, x]\n"
        + "\n".join(f"let a{i + 1} = [a{i}, a{i}]" for i in range(60))
        + "\nsum(a60) = 1",
        "let a0 = x\n"
        + "\n".join(f"let a{i + 1} = abs(a{i} - 1)" for i in range(3000))
        + "\na3000 = 1",
    ],
    ids=range(12),
)
def test_huge_input_meets_a_limit(line):
    with pytest.raises(LimitError):
        read(f"int x in 0..9\n{line}")


@pytest.mark.parametrize(
    "text",
    [
        "real roots of x^2 - 1",
        "integer solutions of x + y = 3",
        "int x",
        "x in 1..6\nWhat is the chance that it is even?",
        "solve x^2 = 4",
    ],
)
def test_other_text_is_declined(text):
    assert read(text) is None


TOKENS = (
    "x a a[1] a[x] c red S 0 2 1.5 + - * / mod ^ = < != and or not -> in .. , ( ) [ ] { } : | ; "
    "for i "
    "if then else where sum( count( min( size( prime( all( exists let int real minimize find true"
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(TOKENS.split(" ")), min_size=1, max_size=7))
def test_any_statement_is_solved_or_refused(tokens):
    text = f"int x in 0..2; int a[2] in 0..1; c in {{red, blue}}; set S = 1..2\n{' '.join(tokens)}"
    with contextlib.suppress(InputError, UnsolvedError):
        if read(text):
            assert run(text).checks
