import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quod.notation.extraction import final_answer, last_boxed, marked_answer, plain_number


@pytest.mark.parametrize(
    ("prose", "answer"),
    [
        (
            r"First \boxed{2}. No: $\boxed{\frac{1}{\sqrt{2}}}$. Check with 7.",
            r"\frac{1}{\sqrt{2}}",
        ),
        (r"The set is \boxed{\{1, 2\}}", r"\{1, 2\}"),
        (r"So it is $\boxed 9$.", "9"),
        (r"The roots are $\boxed{2}$ and $\boxed{3}$.", "2, 3"),
        (r"I put it in \boxed{}: the total is 12.", "12"),
        ("\\boxed{4}\nThat was wrong.\nFinal answer: 5", "5"),
        ("\\boxed{4}\nThis final answer is consistent with the given facts.", "4"),
        ("7 + 1 = 8\n\nFinal Answer: **58**", "58"),
        ("**Final Answer:** 58 eggs in 2 days", "58"),
        ("### Final Answer\n\n$$\nx^2 + 1\n$$\n\nThat is 1 way.", "$$ x^2 + 1 $$"),
        ("The final answer is $-\\frac{3}{4}$. I hope it is correct.", "$-\\frac{3}{4}$"),
        ("The answer is 12, because 3 * 4 = 12 and not 13.", "12"),
        ("The answer is: -5.", "-5"),
        ("The answer is: $1,000 - $200 = $800", "$800"),
        ("The answer is (B) 14 apples.", "B"),
        ("The answer is (x+1)(x+2).", "(x+1)(x+2)"),
        ("The answer is 5 or 6.", "5 or 6"),
        ("The answer is not 5.", "not 5"),
        ("Answer: Tom pays $18 in all.", "$18"),
        ("<answer>42</answer> out of 100", "42"),
        ("4 * 2 = <<4*2=8>>8\n#### 8", "8"),
        ("#### 1. Set up\nShe is left with 14 sweets.", "14"),
        ("He needs 3 + 4 = 7 bags\nA: 7", "7"),
        ("So the bill comes to $1,340.00.", "$1,340.00"),
        ("It costs $5 now, and so she pays $10 later.", "$10"),
        ("She lost money, so the profit was -20 dollars this year.", "-20"),
        ("That leaves 9 - 4 = 5 pens.\nI hope this helps!", "5"),
        ("So he walks **12 km** in the 3 days.", "12 km"),
        (r"Hence the area is $4\pi + 1$.", r"4\pi + 1"),
        ("Thus the roots are $1$, $2$ and $5$.", "1, 2, 5"),
        ("This gives $a + b = 12 + 1 = 13.$", "13"),
        ("When $n = 7,$ we reach $t = 9$ as the least value of $t.$", "t = 9"),
        ("So the line is $2x + 3y = 5$.", "2x + 3y = 5"),
        ("Final answer:\n- x = 2\n- y = -3\n\nDone in 2 steps.", "x = 2, y = -3"),
        ("It could be 4 or 5 in the end.", "4 or 5"),
        ("So the fastest runner is Evelyn.", "Evelyn"),
        ("So the total = 3 * 4.", "3 * 4"),
        ("Therefore the derivative is 2*x + 1.", "2*x + 1"),
        ("Dividing both sides by 3, x = 4", "4"),
        ("So the chance comes to 3/8 in the end.", "3/8"),
        ("Yes, since 7 has no factor below 3.", "Yes"),
        ("So the statement about the cat is false.", "false"),
        ("C) The bus is the oldest of the 5.", "C"),
        ("<think>maybe \\boxed{3}</think>It is 4.", "4"),
        ("5x - 2y + 7 = 0", "5x - 2y + 7 = 0"),
        ("2**3 + 2**4", "2**3 + 2**4"),
        ("3, 5, 7", "3, 5, 7"),
        ("12 square metres", "12 square metres"),
        ("no solution", "no solution"),
        ("<think>maybe \\boxed{3}", None),
        ("It is 3, so \\boxed{\\frac{3", None),
        (" ", None),
    ],
)
def test_final_answer(prose, answer):
    assert final_answer(prose) == answer


def test_only_a_marked_answer():
    assert marked_answer("So far we have 12 and") is None
    assert last_boxed(r"\boxed{1} and \boxed{{2}}") == "{2}"


@pytest.mark.parametrize(
    ("text", "value"),
    [("$1,340.00", 1340), ("-3/4", Fraction(-3, 4)), ("1/0", None), ("5 cm", None), ("2x", None)],
)
def test_plain_number(text, value):
    assert plain_number(text) == value


PIECES = [*"1x{}$*.\n ()=", r"\boxed", "answer is", "Final answer:", "</think>", r"\[", " the "]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_an_answer_or_none(text):
    answer = final_answer(text)
    assert answer is None or answer.strip()


def test_no_solver_is_imported():
    code = "import sys, quod.eval; quod.eval.grade('1/2', '.5'); print('sympy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("So Ada reads 90 pages in 3 days.", "90"),
        ("Final answer: Ada will read 90 pages in 3 days for $12.", "90"),
        ("Ada can borrow 4 books with her $12.", "4"),
        ("Ada reads all 90 pages in 5 days.", "5"),
        ("After 7 visits she has 3 books left.", "3"),
        ("She reads the 30 pages in 3 days.", "3"),
    ],
)
def test_a_closing_phrase_that_restates_the_problem_is_no_answer(reply, answer):
    assert final_answer(reply, "Ada has 12 dollars, and reads 30 pages a day for 3 days.") == answer
