# The tables read best with one case a line.
# ruff: noqa: E501
"""Random programs: every solver against the evaluator's brute force."""

import contextlib
import random
from dataclasses import replace
from fractions import Fraction

import pytest
from pysat.solvers import Glucose42

from quod.core.deadline import Deadline
from quod.core.errors import InputError
from quod.tools.constraints.language import counting, cpsat, duality, smt, terms
from quod.tools.constraints.language.checking import Checker
from quod.tools.constraints.language.evaluate import Evaluator
from quod.tools.constraints.language.forecast import least_steps
from quod.tools.constraints.language.problem import UnsuitedError
from quod.tools.constraints.language.solving import Conflict, Outcome, minimising
from quod.tools.constraints.language.tally import least, tally
from quod.tools.constraints.model_cnf import cnf_of
from tests.language.running import read, run

DECLARATIONS = """int x in -3..2; y in {-2, 0, 3}; bool p; int a[1..2] in 0..1; c in {red, blue}
let t = [5, -1, 2]; let cost = {red: 2, blue: 1/2}; let r = x / y
"""
NUMBERS = [
    "({n} + {n})", "({n} - {n})", "({n} * {n})", "({n} mod {n})", "({n} div {n})", "({n} / 2)",
    "({n} / y)", "abs({n})", "min({n}, {n})", "max({n}, {n}, 1)", "({n})^2", "2^x", "t[{n}]", "a[x]",
    "(if {b} then {n} else {n})", "count({b}, {b})", "sum({n} * i for i in 1..2 where {b})", "(-{n})",
    "cost[c]", "r",
]  # fmt: skip
CONDITIONS = [
    "{n} = {n}", "{n} != {n}", "{n} < {n}", "{n} >= {n}", "{n} <= {n} < {n}", "({b} and {b})",
    "({b} or {b})", "(not {b})", "({b} -> {b})", "({b} <-> {b})", "({b} xor {b})", "{n} in {{0, 2, x}}",
    "all different({n}, {n}, {n})", "all equal({n}, {n})", "(exists i in 1..2: a[i] = {n})",
    "(for i in 1..2 where {b}: a[i] < {n})", "({n}, {n}) in {{(0, 1), (2, 3), (0, 0)}}",
    "{n} = {n} (mod 3)", "{n} not in -1..1", "(if {b} then {b} else {b})", "prime({n})",
]  # fmt: skip


def expression(rng, kind, depth):
    if depth == 0:
        leaves = (
            ["x", "x", "y", "a[1]", "p", "2", "(-3)"] if kind == "n" else ["p", "c = red", "x > y"]
        )
        return rng.choice(leaves)
    text = rng.choice(NUMBERS if kind == "n" else CONDITIONS).replace("{{", "{").replace("}}", "}")
    for hole in "nb":
        while f"{{{hole}}}" in text:
            text = text.replace(f"{{{hole}}}", expression(rng, hole, rng.randrange(depth)), 1)
    return text


def programs(count, seed):
    rng = random.Random(seed)
    while count:
        conditions = "\n".join(expression(rng, "b", 3) for _ in range(rng.randint(1, 2)))
        try:
            task = read(f"{DECLARATIONS}{conditions}\nminimize {expression(rng, 'n', 2)}")
        except InputError:  # such as the remainder of a fraction
            continue
        evaluator = Evaluator(task.program, task.ground.labels)
        count -= 1
        yield task, evaluator, [a for a in evaluator.assignments() if not evaluator.fault(a)]


def test_counting_by_cases():
    for task, _, solutions in programs(25, 1):
        assert counting.count(task.ground.problem(), Deadline(60)) == len(solutions), task.reading


@pytest.mark.parametrize("engine", [cpsat, smt])
def test_solvers_find_the_optimum_and_every_solution(engine):
    for place, (task, evaluator, solutions) in enumerate(programs(12, engine.NAME)):
        point = engine.best(minimising(task.ground, "minimize"), Deadline(60))
        assert (point is None) == (not solutions), task.reading
        if solutions:
            assert task.ground.assignment(point) in solutions, task.reading
            reached = evaluator.target(task.ground.assignment(point))
            assert reached == min(map(evaluator.target, solutions)), task.reading
        if place % 4 == 0:
            points = engine.solutions(task.ground.problem(), 1000, Deadline(60))
            assert len(points) == len(solutions), task.reading


def test_the_cnf_has_a_model_exactly_when_there_is_a_solution():
    for task, _, solutions in programs(12, 3):
        cnf = cnf_of(cpsat.Translation(task.ground.problem()).constraints, Deadline(60))
        with Glucose42(bootstrap_with=cnf.clauses) as solver:
            assert solver.solve() == bool(solutions), task.reading


def linear_rows(rng, count):
    return "\n".join(
        f"{rng.randint(-3, 4)}x + {rng.randint(-3, 4)}y + {rng.randint(0, 3)}z "
        f"{rng.choice(['<=', '<=', '>=', '='])} {rng.randint(-2, 9)}"
        for _ in range(count)
    )


def test_inferred_limits_and_the_tally_lose_no_solution():
    rng, tallied = random.Random(4), 0
    for _ in range(15):
        rows = linear_rows(rng, 2)
        declared = read(f"int x, y, z in -1..7\nx + y + z <= 5\n{rows}")
        evaluator = Evaluator(declared.program, {})
        truth = sum(not evaluator.fault(a) for a in evaluator.assignments())
        problem = read(f"int x, y, z >= -1\nx + y + z <= 5\n{rows}").ground.problem()
        assert counting.count(problem, Deadline(60)) == truth, rows
        with contextlib.suppress(UnsuitedError):  # a constraint may fold to false
            assert tally(problem, Deadline(60)) == truth, rows
            tallied += 1
    assert tallied >= 10


def test_the_table_of_sums_finds_the_optimum_under_one_constraint():
    rng = random.Random(6)
    for _ in range(30):
        task = read(f"int x, y, z in -2..3\n{linear_rows(rng, 1)}\nminimize 2x - 3y + z / 2 + 1")
        if isinstance(task.ground.problem().conjuncts[0], terms.Term):
            evaluator = Evaluator(task.program, {})
            targets = [
                evaluator.target(a) for a in evaluator.assignments() if not evaluator.fault(a)
            ]
            problem = minimising(task.ground, "minimize")
            assert least(problem, Deadline(60)) == min(targets, default=None), task.reading


def test_the_forecast_never_exceeds_the_work():
    rng = random.Random(7)
    for _ in range(60):
        loop = rng.choice(["i in 1..3, j in i..3", "i, j in t", "i in 1..4 where i > 3"])
        with contextlib.suppress(InputError):
            task = read(f"{DECLARATIONS}for {loop}: {expression(rng, 'b', 2)}")
            work = task.ground.steps - read(DECLARATIONS + "find r").ground.steps + 1
            assert least_steps(task.program.statements[-1].condition, {}) <= work


def test_linear_programmes_agree_with_glop_and_are_certified():
    from ortools.linear_solver import pywraplp

    rng, seen = random.Random(5), set()
    for _ in range(30):
        result = run(f"real x, y, z >= 0\n{linear_rows(rng, 3)}\nmaximize 2x - y + 3z")
        assert result.checked, result.task.reading
        glop = pywraplp.Solver.CreateSolver("GLOP")
        cells = {cell.term: glop.NumVar(0, 10**6, cell.name) for cell in result.task.ground.cells}
        for row in duality.rows_of(result.task.ground.problem()):
            made = glop.Constraint(
                -row.constant if row.sign == "=" else -glop.infinity(), -row.constant
            )
            for variable, weight in row.weights.items():
                made.SetCoefficient(cells[variable], weight)
        x, y, z = cells.values()
        glop.Maximize(2 * x - y + 3 * z)
        answer = result.solution.answer
        assert (glop.Solve() == glop.INFEASIBLE) == (answer is None)
        if answer == "unbounded":
            assert glop.Objective().Value() > 10**4
        elif answer:
            assert glop.Objective().Value() == pytest.approx(float(Fraction(answer)))
        seen.add(answer if answer in (None, "unbounded") else "optimum")
    assert len(seen) == 3


def test_no_certificate_is_found_for_a_false_claim():
    problem = read("real x, y >= 0\nx + y <= 4\nx + 2y >= 8").ground.problem()
    assert not duality.refute(problem, Deadline(60))
    with pytest.raises(UnsuitedError):
        duality.endless_direction(
            replace(problem, objective=terms.scale(-1, problem.variables[0])), Deadline(60)
        )
    assert not duality.contradicts(duality.rows_of(problem), [0, 1, -1, -1])


@pytest.mark.parametrize("top", [5, 5000])  # by brute force, then by a second solver
@pytest.mark.parametrize("goal", ["find", "count", "list", "maximize x", "value of x", "none"])
def test_a_wrong_outcome_fails_its_check(goal, top):
    task = read(f"int x, y in 0..{top}\nx + y = 4\n{'find' if goal == 'none' else goal}")
    x, y = task.ground.problem().variables
    wrong = {
        "find": Outcome(["CP-SAT"], [{x: 1, y: 1}], [0]),
        "count": Outcome(["CP-SAT"], count=4),
        "none": Outcome(["CP-SAT"], conflict=Conflict(list(task.ground.constraints))),
    }.get(goal, Outcome(["CP-SAT"], [{x: 1, y: 3}], [1]))
    assert Checker(task.program, task.ground, wrong).checks(Deadline(60))[-1].status == "failed"


def test_a_linear_programmes_false_optimum_fails_its_check():
    task = read("real x, y >= 0\nx + y <= 4\nmaximize 2x + y")
    x, y = task.ground.problem().variables
    wrong = Outcome(["Z3"], [{x: 0, y: 4}], [4])
    assert Checker(task.program, task.ground, wrong).checks(Deadline(60))[-1].status == "failed"
