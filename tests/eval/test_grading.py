import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quod.eval import Problem, grade
from quod.eval.claims import claim_in
from quod.eval.grading import judge
from tests.eval.samples import NO_QUEENS, QUEENS, read_lines

# Five of our own for each of the shared cases' pitfalls, in their order.
VARIANTS = [
    (r"\frac{1}{2^{200}}", r"\frac{1}{2^{201}}", False),
    ("1e-40", "2e-40", False),
    (r"10^{-50}", "0", False),
    (r"e^{-100}", r"e^{-101}", False),
    (r"\frac{\sqrt2}{7^{60}}", r"\sqrt{2} \cdot 7^{-60}", True),
    ("x + y - 3 = 0", "x - y - 3 = 0", False),
    ("2x + y + z = 4", "x + 2y + z = 4", False),
    ("x^2 + y^2 = 25", "x^2 - y^2 = 25", False),
    ("3a - b + 1 = 0", "The line is 3a + b + 1 = 0.", False),
    ("4x - y + 2 = 0", "0", False),
    ("17", "We have 40 - 23 left.\n\n**Final Answer: 17**", True),
    ("17", "Try 34 / 2.\n\n**Final answer:** __17__\n\nChecked 2 times.", True),
    ("-6", "3 - 9 is negative.\n### Answer\n**-6**", True),
    ("3/4", "Of 8 cases, 6 work. The answer is **$\\frac{3}{4}$**.", True),
    ("132", "Check: 11 * 12 = 132.\n\nFinal Answer: **11**", False),
    ("2x - y + 1 = 0", "y = 2x + 1", True),
    ("$x + 4y = 8$", r"$y = 2 - \frac{x}{4}$", True),
    (r"\(y - 3 = 2(x - 1)\)", r"\boxed{4x - 2y + 2 = 0}", True),
    (r"\frac{x}{2} + \frac{y}{3} = 1", "3x + 2y = 6", True),
    ("$3x + 6y - 5 = 0$", r"$y = \frac{1}{2}x + \frac{5}{6}$", False),
    ("25000", "In all, the car cost $25,000.", True),
    ("7.5", "Each of the 4 pays €7.50.", True),
    ("1200000", r"The total is \boxed{\$1{,}200{,}000.00}", True),
    ("2,125", "She keeps 2125 dollars.", True),
    ("1340", "So the bill comes to $1,340.50.", False),
]


@pytest.mark.parametrize(("gold", "prediction", "right"), VARIANTS)
def test_variants_of_known_pitfalls(gold, prediction, right):
    assert grade(gold, prediction) is right


def test_the_shared_cases(shared):
    for case in read_lines(shared / "cases" / "grade.jsonl"):
        assert grade(case["gold"], case["prediction"]) is case["equivalent"], case["pitfall"]


def test_it_matches_openais_verdicts(shared):
    verdicts = [
        grade(row["ground_truth"], tried["solution"]) == tried["is_correct"]
        for row in read_lines(shared / "data" / "gsm8k" / "example_model_solutions.jsonl")
        for tried in row.values()
        if isinstance(tried, dict)
    ]
    assert (len(verdicts), all(verdicts)) == (5276, True)


def test_values_that_are_not_text():
    assert grade(18.0, 18)
    assert grade([3, 5, 7], "3, 5, 7")
    assert not grade("None", None)
    assert not grade("", "")


def test_from_many_threads():
    with ThreadPoolExecutor(3) as pool:
        verdicts = pool.map(lambda n: grade(f"sqrt({n * n})", str(n + n % 2)), range(12))
    assert list(verdicts) == [True, False] * 6


def test_an_endless_comparison_ends():
    endless = r"\sum_{a=1}^{9999} \sum_{b=1}^{9999} \sum_{c=1}^{9999} \sin(a b c)"
    assert grade("1", endless, timeout=0.5) is False


def test_a_prediction_is_never_run(tmp_path):
    assert not grade("0", f"__import__('os').system('touch {tmp_path}/ran')")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        *((text, True) for text in ["B", "(b)", r"\text{B) 1/2}", "Option B", "0.5", "D"]),
        *((text, False) for text in ["A", "2", "(B) or (C)", "B, C", "7", "Z"]),
    ],
)
def test_an_option_by_its_letter_or_its_value(answer, right):
    problem = Problem("p", "", "B", "choice", ("2", "1/2", "none", "1/2"))
    assert (judge(problem, answer) is None) is right


@pytest.mark.parametrize(
    ("gold", "answer", "right"),
    [
        ("sin(x)^2/2", "-cos(2*x)/4 + C", True),
        ("log(3-x)", "ln(abs(x - 3))", True),
        ("atanh(x)", "ln((x+1)/(x-1))/2", True),
        ("x^(1+n)/(1+n)", "x^(n+1)/(n+1) + n", True),
        ("x^2/2", "x^2/2 + x/10^9", False),
        ("sqrt(x^2)", "x", False),
        ("x", "no idea", False),
    ],
)
def test_antiderivatives_may_differ_by_a_constant(gold, answer, right):
    problem = Problem("p", "integrate it with respect to x", gold, "antiderivative")
    assert (judge(problem, answer) is None) is right


@pytest.mark.parametrize(
    ("problem", "reply", "failure"),
    [
        (QUEENS, '{"satisfiable": true, "solution": [2, 0, 3, 1], "reasoning": "a"}', None),
        (QUEENS, '```json\n{"solution": [1,3,0,2], "satisfiable": true}\n```', None),
        (QUEENS, "{'satisfiable': True, 'solution': [1, 3, 0, 2], 'reasoning': 'it's \\q'}", None),
        (QUEENS, '{"satisfiable": false} No: {"satisfiable": true, "solution": [1,3,0,2]}', None),
        (QUEENS, '{"satisfiable": true, "solution": "[[1, 3, 0, 2]]"}', None),
        (QUEENS, "It is not UNSATISFIABLE. One way:\n[1, 3, 0, 2]", None),
        (QUEENS, '{"satisfiable": true, "solution": [1, 3, 0]}', "invalid_witness"),
        (QUEENS, '{"satisfiable": true, "solution": [0, 1, 2, 3]}', "invalid_witness"),
        (QUEENS, '{"satisfiable": true, "solution": [1, 3, 0, 2, ...]}', "missing_witness"),
        (QUEENS, '{"satisfiable": true, "solution": null}', "missing_witness"),
        (QUEENS, '{"satisfiable": false, "solution": [1, 3, 0, 2]}', "claimed_impossible"),
        (NO_QUEENS, '{"satisfiable": false, "solution": null}', None),
        (NO_QUEENS, "Every start fails, so it is **UNSATISFIABLE**.", None),
        (NO_QUEENS, '{"satisfiable": true, "solution": [0, 2, 1]}', "claimed_possible"),
    ],
)
def test_constraint_answers(problem, reply, failure):
    assert (judge(problem, claim_in(reply)) or [None])[0] == failure


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I cannot tell whether it is satisfiable.",
        "So it is not UNSATISFIABLE.",
        '<think>{"satisfiable": false}',
        '{"satisfiable": true or false, "solution": the whole list}',
    ],
)
def test_a_reply_that_claims_nothing(reply):
    assert claim_in(reply) is None


@given(st.lists(st.sampled_from([*'{}[]",:1 \n', '"satisfiable":true', '"solution":', "null"])))
def test_any_reply_is_graded(pieces):
    if claim := claim_in("".join(pieces)):
        assert judge(QUEENS, json.loads(json.dumps(claim))) is not None


def test_the_manuals_table():
    manual = (Path(__file__).parents[2] / "docs" / "benchmarks.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(.*)` \| `(.*)` \| (yes|no) \|$", manual, re.M)
    assert len(rows) > 10
    assert [(gold, given, "yes" if grade(gold, given) else "no") for gold, given, _ in rows] == rows
