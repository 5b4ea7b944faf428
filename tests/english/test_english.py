import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quod.core.errors import InputError, UnsolvedError
from quod.tools.algebra import TOOL, english
from quod.tools.algebra.english import engine
from tests.english.asking import context, solved

ANSWERS = [
    ("what's the derivative of x cos x", "cos(x) - x*sin(x)"),
    ("what is 6 times 4 + 5", "29"),
    ("two thirds of 36", "24"),
    ("whats 15% of 60?", "9"),
    ("can you solve 4x + 3 = 15 for me?", "3"),
    ("solve for y: 2x + y = 12", "12 - 2*x"),
    ("solve the system x + y = 9 and x - y = 1", "x = 5, y = 4"),
    ("Solve x^2 = 25 where x is negative", "-5"),
    ("For which real t is e^(2t) = 9?", "ln(3)"),
    ("Solve the inequality and give the answer in interval notation: $3x - 1 < 8$", "(-oo, 3)"),
    ("If f(x) = 2x + 5, find f(f(1))", "19"),
    ("If $f(2x + 1) = x^2$, what is $f(7)$?", "9"),
    ("if p + q = 9 and pq = 20, what is p^2 + q^2", "41"),
    (r"Define $a \star b = a^2 - b$. Compute $(2 \star 1) \star 4$.", "5"),
    ("Let $u$ and $v$ be the roots of $x^2 - 7x + 3$. Find $u^2 + v^2$.", "43"),
    ("What is the sum of the reciprocals of the roots of $2x^2 - 5x + 1 = 0$?", "5"),
    ("What is the positive difference between the solutions of $|x - 2| = 6$?", "12"),
    ("Find all solutions to $z^2 + 4 = 0$.", "{-2*i, 2*i}"),
    ("For what positive value of $k$ does $x^2 + kx + 25 = 0$ have exactly one solution?", "10"),
    ("If $x - 3$ is a factor of $x^3 + cx - 6$, find $c$.", "-7"),
    ("The quadratic $x^2 + 8x + 3$ can be written as $(x + b)^2 + c$. What is $b + c$?", "-9"),
    ("Let $p$ be a linear function with $p(1) = 5$ and $p(3) = 11$. Find $p(10)$.", "32"),
    ("integrate x e^x dx from 0 to 1", "1"),
    ("limit of sin(3x)/x as x approaches 0", "3"),
    ("find dy/dx if y = x^4 - x", "4*x^3 - 1"),
    ("sum of k^3 for k from 1 to 10", "3025"),
    ("3 less than twice a number is 15. find the number", "9"),
    ("The sum of two numbers is 30 and their difference is 8. What is their product?", "209"),
    ("The sum of three consecutive odd integers is 57. What is the largest?", "21"),
    ("What is the lowest common multiple of 14 and 21?", "42"),
    ("What is the remainder when 7^(10^12 + 3) is divided by 100?", "43"),
    ("what is the last digit of -17", "7"),
    ("How many integers from 1 to 60 are divisible by neither 4 nor 6?", "40"),
    ("What is the smallest four-digit multiple of 37?", "1036"),
    ("How many two-digit numbers are there in which the tens digit is twice the ones digit?", "4"),
    ("What is the units digit of the sum of the primes less than 30?", "9"),
    ("For which digit $A$ is the four-digit number $52A3$ divisible by 9?", "8"),
    (
        "If $n$ has remainder 4 when divided by 9, find the remainder of $5n$ divided by 9.",
        "2",
    ),
    ("is 221 prime", "False"),
    ("convert 1101 from binary to decimal", "13"),
    ("Find $23_5 + 14_5$. Express your answer in base 5.", "42_5"),
    ("how many ways can the letters of the word LETTER be arranged", "180"),
    ("find the 30th term of the arithmetic sequence 2, 9, 16, ...", "205"),
    (
        "The 3rd term of a geometric sequence is 4 and the 6th term is 32. Find the first term.",
        "1",
    ),
    ("a_1 = 2, a_{n+1} = 3a_n - 1. find a_5", "122"),
    ("what's the square root of 3 to four decimal places", "1.7321"),
]


@pytest.mark.parametrize(("problem", "answer"), ANSWERS)
def test_answers_and_its_reading_gives_the_same(problem, answer):
    task, solution, checks = solved(problem)
    assert solution.answer == answer
    assert "failed" not in [check.status for check in checks]
    again, resolved, _ = solved(task.reading)
    assert (again.reading, resolved.answer) == (task.reading, answer)


@pytest.mark.parametrize(
    "problem",
    [
        "what is the capital of France",
        "what is a prime number",
        "what is x",
        "Solve x^2 = 16 where x is my age",
        "what is the square root of 16 plus 9",
        "what is negative 3 squared",
        "how many integers from 1 to 100 are not divisible by 3 and 5",
        "what is the last digit of 3.14",
        "if a*b = a + b, find 3*4",
        "If $y = kx$ and $y = 6$ at $x = 2$, what is the value of $y$ at $x = 5$?",
        "solve x^2 = 4 and find x^3",
        "Find $a + b$.",
        "Tom has 3 apples and buys 2 more. How many has he?",
        "word " * 100_000,
    ],
    ids=lambda problem: problem[:40],
)
def test_declines_what_it_cannot_account_for(problem):
    assert english.translate(problem) is None


def test_a_question_that_presumes_an_answer_is_never_given_no_solution():
    task = TOOL.read("If $x + y = 1$ and $2x + 2y = 3$, what is $x$?", context())
    with pytest.raises(UnsolvedError):
        next(iter(TOOL.solve(task, context())))


def test_assumptions_reach_the_answer():
    _, solution, _ = solved(r"What is $\log 1000$?")
    assert solution.answer == "3"
    assert any("base 10" in note for note in solution.assumptions)


def test_a_slip_in_a_short_request_is_pointed_at():
    with pytest.raises(InputError, match="Unbalanced"):
        english.translate("what is (4 - 1)(2 + 7")


def test_earlier_names_are_mathematics():
    assert english.translate("what is half of ans", ["ans"]).formal == "simplify 1/2*ans"


def test_every_category_that_a_rule_uses_exists():
    english.translate("2")
    assert engine.missing_categories() == set()


WORDS = sorted({word for problem, _ in ANSWERS for word in problem.split()})


@settings(max_examples=400)
@given(
    st.sampled_from(ANSWERS),
    st.lists(st.tuples(st.integers(0, 30), st.sampled_from([*WORDS, ""])), max_size=3),
)
def test_no_wording_crashes_the_reader(case, changes):
    words = case[0].split()
    for place, word in changes:
        words[place % len(words)] = word
    try:
        said = english.translate(" ".join(words))
    except InputError as error:
        said = english.Translation(str(error))
    assert said is None or said.formal
