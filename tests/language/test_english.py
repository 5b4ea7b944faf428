# The tables read best with one case a line.
# ruff: noqa: E501
import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quod
from quod.core.errors import LimitError
from quod.tools.constraints.language.judging import read_assignment
from tests.language.running import read, run

PETS = (
    "Ann, Bob and Cy each own a different pet: a cat, a dog or a fish. They each like a different "
    "drink: tea, milk or juice. Ann does not own the cat. The person who owns the dog likes tea. "
    "Bob likes milk. Neither Bob nor Cy has the fish. "
)
CARS = "Tom, Dick and Harry each drive a different car (Ford, Audi, Fiat). "
ROW = "There are three houses in a row. The owners are Ann, Bob and Cy. The colours are red, green and blue. "
STREET = (
    "There are 3 houses. The Swiss lives in the first house. Cocoa is drunk in the middle house. The "
    "Greek lives in the white house. The white house is immediately to the right of the black house. "
    "The man who keeps goats has a neighbour who drinks ginger ale. The cider drinker owns a parrot. "
    "The Swiss keeps bees. The Czech lives next to the pink house. "
)
CASES = [
    (STREET + "Who owns the parrot?", "Greek"),
    (STREET + "What does the Czech drink?", "Cocoa"),
    (STREET + "Which house is black?", "2"),
    (ROW + "Ann lives in the first house. How many solutions are there?", "12"),
    (ROW + "The first house is red. Ann does not live in the red house. Bob lives somewhere to the right of Ann. Bob lives in the blue house. Who lives in the green house?", "Ann"),
    (ROW + "Ann does not live next to Bob. Cy lives in the red house. How many solutions are there?", "4"),
    (CARS + "Tom doesn't drive the Ford. The Audi driver is not Harry. Dick drives the Fiat. Who drives the Ford?", "Harry"),
    (CARS + "If Tom drives the Ford, Dick drives the Audi. Either Tom or Harry drives the Audi. How many solutions are there?", "3"),
    ("Amy, Ben and Cal are a doctor, a teacher and a chef, in some order. Amy is not the doctor. Ben is neither the doctor nor the chef. What is Cal's job?", "doctor"),
    ("Three friends, Amy, Ben and Cal, each like a different colour (red, green, blue) and each own a different pet (cat, dog, fish). Amy's colour is red. The person who likes green owns the dog. Cal is not the dog owner. Amy does not own the fish. Who owns the fish?", "Cal"),
    ("Schedule the exams Maths, Physics and Art on Monday, Tuesday or Wednesday. Maths and Physics must be on different days. Art must be before Maths. Physics is not on Wednesday. Art is not on Monday. When is Maths?", "Wednesday"),
    ("Schedule four exams A, B, C and D in 3 slots. A and B cannot share a slot. C is before A. At most two exams per slot. D can't be in slot 1. How many schedules are there?", "11"),
    ("We need to schedule five talks (P, Q, R, S, T) in slots 1 to 5. No two talks can share a slot. P is before Q. R must be in slot 3. S cannot be after T. How many schedules are there?", "6"),
    ("Schedule A, B and C on Monday or Tuesday. A, B and C must all be on different days.", None),
    ("A knapsack holds 10 kg. The items have weights 5, 4, 6, 3 and values 10, 40, 30, 50. What is the maximum value?", "90"),
    ("Solve the unbounded knapsack problem with weights [2, 3], values [3, 5] and capacity 7", "11"),
    ("Solve the fractional knapsack problem with weights 10, 20, 30, values 60, 100, 120 and capacity 50", "240"),
    ("Knapsack problem: capacity 8, items (value, weight): (4, 3), (5, 4), (7, 5).", "11"),
    ("My backpack can carry 9 kg. A tent weighs 5 kg and is worth $10. A stove weighs 3 kg and is worth $7. A rope weighs 2 kg and is worth $3. Which items should I take to maximise the value?", "17"),
    (r"\max 3x + 2y \text{ s.t. } x + y \le 4,\ x + 3y \le 6,\ x, y \ge 0", "12"),
    ("Use the simplex method to maximize z = 2x_1 + 3x_2 st x_1 + x_2 <= 4, x_1 + 3x_2 <= 6, x_1, x_2 >= 0", "9"),
    ("How many non-negative integer solutions are there to x1 + x2 + x3 = 10 with x1 >= 2?", "45"),
    ("If TO + GO = OUT, what is O + U + T?", "3"),
    ("  TO\n+ GO\n----\n OUT", "T = 2, O = 1, G = 8, U = 0"),
    ("TO + GO = OUT, given G = 7", None),
    ("p, q, r, s and t are each 1 or 2, and q = 1. How many assignments are there?", "16"),
    ("m and n are integers from 7 to 7 and must be equal. Is there a solution?", "m = 7, n = 7"),
    ("m and n are integers from 7 to 7 and must be different. Is there a solution?", None),
    ("maximize 3x + 2y subject to x + y <= 4, x + 3y <= 6, x >= 0, y >= 0", "12"),
    ("Minimize z = 2x1 + 3x2 s.t. x1 + x2 ≥ 4, x1 − x2 ≤ 1 and x1, x2 ≥ 0.", "19/2"),
    ("Maximise P = 4x + 3y\nsubject to\n2x + y ≤ 10\nx + y ≤ 8\nx, y ≥ 0", "26"),
    ("Maximize 5x + 4y subject to 6x + 4y <= 24, x + 2y <= 6, where x and y are non-negative integers.", "20"),
    ("Maximize x + y subject to x - y <= 1, x >= 0, y >= 0", "unbounded"),
    ("Find the minimum of x + y given that x + 2y >= 1,000 and x >= 0 and y >= 0.", "500"),
    ("x, y and z are distinct digits. Their sum is 24. x is even and y is less than z. Find x, y and z.", "x = 8, y = 7, z = 9"),
    ("Let a and b be integers between 1 and 10. a + b = 7, a > b and a is odd. List all solutions.", "a = 5, b = 2"),
    ("A, B and C are each red, green or blue. A is not red. A and B are different. If B is green then C is blue. How many solutions are there?", "10"),
    ("p, q and r are each true or false. Exactly one of them is true. p is false. Count the assignments.", "2"),
    ("How many ordered triples of positive integers (a, b, c) satisfy a + b + c = 12?", "55"),
    ("x is an integer from 1 to 100. x leaves remainder 2 when divided by 3 and x is a multiple of 14. What is x?", "{14, 56, 98}"),
    ("x is an integer from -10 to -1 and x mod 4 = 3. List all solutions.", "x = -9\nx = -5\nx = -1"),
    ("a and b are each 0 or 1. If a = 1, how many solutions are there?", "2"),
    ("a, b, c are each 0 or 1. If a = 1, b = 1. How many solutions are there?", "6"),
    ("a, b, c are each 0 or 1. If a = 1 then b = 1 and c = 1. How many solutions are there?", "5"),
    ("a, b, c are each 0 or 1. If a = 1 and b = 1 then c = 1. How many solutions are there?", "7"),
    ("a, b, c are each 0 or 1. Either a = 1 or b = 1. c = 1 if a = 1. How many solutions are there?", "4"),
    ("Each of x, y, z is a whole number from 0 to 5, and they add up to 7. What is the largest possible value of x*y*z?", "12"),
    (r"$x, y \in \{1, 2, \dots, 6\}$ and $x + y \geq 10$. How many pairs (x, y) are there?", "6"),
    ("a and b are each 0, 1, 2 or 3, and a is prime. How many assignments are there?", "8"),
    ("x and y are integers from 1 to 9. x is twice y, and x and y differ by 3.", "x = 6, y = 3"),
    ("a, b and c are each 0, 1 or 2. No two are equal. How many assignments are there if a > c?", "3"),
    ("a and b are digits, a and b are not both even, and a + b = 4. Count the solutions.", "2"),
    ("x is either 2 or 3. y is one of 4, 5 and 7. x + y = 8. Find all solutions.", "x = 3, y = 5"),
    ("How many integers n from 1 to 100 are there such that n is divisible by 3 or n is divisible by 5?", "47"),
    ("Three integers a, b and c are each between 0 and 4. Their sum is 6. How many solutions are there?", "19"),
    ("maximize x - y subject to x + y <= 4, 0 <= x, y <= 10", "4"),
    ("Maximize 3x + 2y subject to 2x + y ≤ 5, y ≤ 2 and x, y ≥ 0 integers", "8"),
    ("Solve the linear program: maximize x subject to 2x <= 7. All variables are integers.", "3"),
    ("maximize 2 chairs + 3 desks subject to chairs + desks <= 4, chairs >= 0, desks >= 0", "12"),
    ("p, q and r are booleans. p, q and r are false.", "p = False, q = False, r = False"),
    ("a, b, c are each 0 or 1. a = 1 and b = 1 -> c = 1. How many assignments are there?", "7"),
    ("a, b, c are each 0 or 1. If a = 1 then b = 1\nand c = 1. How many assignments are there?", "5"),
    ("p and q are booleans. p and q must be different. How many assignments are there?", "2"),
    ("p and q are booleans. p or q. not p. Find a solution.", "p = False, q = True"),
    ("x and y are each 1, 2 or 3. x is not 1 or 2. y is neither 2 nor 3. What are x and y?", "x = 3, y = 1"),
    ("x is an integer from 1 to 9. x is less than 3 or greater than 7. How many values can x take?", "4"),
    ("x is an integer from 1 to 9. x is even and at least 5. How many values can x take?", "2"),
    ("a and b are each 0 or 1. a is 0 or 2 if b = 1. How many assignments are there?", "3"),
    ("Find the integer k, 0 <= k <= 6, such that k ≡ -30 (mod 7).", "5"),
    (PETS + "Who owns the dog?", "Cy"),
    (PETS + "What does Ann like?", "juice"),
    (PETS, "pet = {Ann: fish, Bob: cat, Cy: dog}, drink = {Ann: juice, Bob: milk, Cy: tea}"),
    ("Maximize 3x + 2y subject to 2x + 2y <= 5, x >= 0, y >= 0, integers", "6"),
    ("Maximize x + y subject to\nx + 2y <= 4 (1)\n3x + y <= 6 (2)\nx, y >= 0", "14/5"),
    ("Maximize: Z = 40x1 + 30x2\nSubject to:\n1) x1 + x2 ≤ 12\n2) 2x1 + x2 ≤ 16\nx1, x2 ≥ 0", "400"),
    ("Maximize x_2 subject to\nx_1 <= 3\n- x_1 + x_2 <= 1\nx_1, x_2 >= 0", "4"),
    ("Maximize x + y subject to x + y <= 1.5, x in [0, 1], y in [0, 1]", "3/2"),
    ("Maximize x + y subject to 1,000x + 500y <= 5,000, x, y >= 0", "10"),
    ("Maximize f(x, y) = 3x + 2y subject to 2x + 2y <= 5, x, y ∈ Z. All variables are non-negative.", "6"),
    ("Minimize x₁ - x₂ subject to x₁ + x₂ =< 4 with x₁ nonnegative, x₂ unrestricted", "-4"),
    (r"\begin{align*} \max\ & \frac{1}{2}x + y \\ \text{s.t. } & x + y \le 4 \\ & x, y \ge 0 \end{align*}", "4"),
    ("x and y are integers from 0 to 9. x ≡ y mod 5. How many solutions are there?", "20"),
    ("x is a positive integer less than one hundred and x is even. How many values can x take?", "49"),
    ("Maximize profit P = 30x + 20y subject to 2x + y ≤ 100, x + y ≤ 80, x ≥ 0, y ≥ 0", "1800"),
    ("Knapsack: weights 2 3 4, values 3 4 5, capacity 5", "7"),
    ("0/1 knapsack with W = 50, weights = [10, 20, 30], values = [60, 100, 120]", "220"),
    ("Given weights [1,3,4,5] and values [1,4,5,7], what is the maximum value that fits in a knapsack of capacity 7?", "9"),
    ("  THE\n  TEN\n+ MEN\n-----\n MEET", "T = 4, H = 9, E = 0, N = 7, M = 1"),
    ("Solve the cryptarithm AB x 6 = ACB. What is ACB?", "108"),
    ("SEND + MORE = MONEY", "S = 9, E = 5, N = 6, D = 7, M = 1, O = 0, R = 8, Y = 2"),
    ("How many solutions does TWO + TWO = FOUR have?", "7"),
    ("Solve the cryptarithm ABCD × 4 = DCBA. What is ABCD?", "2178"),
    ("to + go = out, where each letter stands for a different digit", "T = 2, O = 1, G = 8, U = 0"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "answer"), CASES)
def test_sentences_are_read_solved_and_checked(text, answer):
    result = run(text)
    assert (result.solution.answer, result.checked) == (answer, True)
    assert run(result.task.reading).solution.answer == answer


def test_a_conflict_is_in_the_users_words():
    result = run(
        "a, b and c are each 1, 2 or 3. a is less than b, c is odd, and b is at most c. "
        "The sum of a and c is below three."
    )
    assert result.conflict == [
        "a is less than b",
        "b is at most c",
        "the sum of a and c is below three",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "a and b are each 0 or 1. a = 1 or b = 1 and a = b. How many solutions are there?",
        "a and b are each 0, 1 or 2, and a is a perfect square. How many assignments are there?",
        "a and b are each 0, 1 or 2. How many assignments are there up to symmetry?",
        "a and b are each 0, 1 or 2. How many pairs are there?",
        "a, b and c are each 0, 1 or 2. How many pairs (a, b) are there?",
        "a and b are each 0, 1 or 2. What is the probability that a = b?",
        "a and b are each 0, 1 or 2. Must a + b be at most 4?",
        "a and b are each 0, 1 or 2, and c = 1. How many assignments are there?",
        "a and b are each 0, 1 or 2, and ab = 2. How many assignments are there?",
        "a and b are each red or blue. a is purple.",
        "a and b are each even or odd. How many assignments are there?",
        "a and b are numbers from 1 to 3. How many assignments are there?",
        "x is an integer from 0 to 20 and x = 2 mod 5. How many solutions are there?",
        "How many positive integers x and y satisfy x + y = 5?",
        "Ann is tall or rich. How many assignments are there?",
        "a and b are each 0 or 1. c and d are each 0 or 1. They are different.",
        "a, b and c are digits. a and b are even, and they are different. Count the solutions.",
        "a, b and c are each 0 or 1. a is 1, b is 1 or c is 1. Count the solutions.",
        "a and b are digits. a and b are 1 and 2.",
        "maximize z = x + y subject to x <= 1, y <= 1, z <= 1, z >= 0",
        "maximize x + y subject to x + y <= 40 m",
        "maximize x subject to 2x <= 7. Answers are integers.",
        "How many ordered pairs of positive integers (a, b) satisfy a^2 - b^2 = 15?",
        "maximize x*y subject to x + y = 10",
        "maximize profit subject to cost <= 10",
        "Tom has 3 apples and each costs 2 dollars. How much does he pay?",
        PETS + "Ann sits next to Bob. Who owns the dog?",
        PETS + "Ann hates tea.",
        CARS + "Tom drives the Ford. Dick drives the Audi?",
        CARS + "Tom drives the Ford. Who does not drive the Ford?",
        CARS + "Tom does not drive the Ford and the Audi.",
        CARS + "Tom is the Ford.",
        "Ann and Bob like different fruits: apples, pears and plums. Ann likes pears.",
        STREET + "The Swiss owns a bicycle. Who owns the parrot?",
        STREET + "The Czech keeps no bees. Who owns the parrot?",
        "Schedule A, B and C in slots 1, 2 and 3. A is before B. How many schedules are there?",
        "Schedule A, B and C on Friday or Monday. A is before B.",
        "Schedule A, B and C in 2 slots. A, B and C cannot be in the same slot.",
        "A bag holds 10 kg. Item 1 weighs 500 g and is worth 3. Item 2 weighs 5 kg and is worth 4. What is the maximum value?",
        "A bag holds 10 kg. A brick weighs 3 kg and is worth 3. What is the maximum value?",
        "Solve the knapsack problem with weights 1, 2, 3, values 4, 5 and capacity 4",
        "Solve the knapsack problem with weights 1, 2, values 4, 5 and 2 bags of capacity 4",
        "How many integers x between 3 and 10 are there?",
        "a and b are each 0 or 1. a = b?",
        "PRICE + TAX = TOTAL. Find PRICE.",
        "SEND + MORE = MONEY. Find the sum.",
        "There are two houses. Ann is Swedish. Who lives in the second house?",
        "Ann and Bob each want a different pet: cat or dog. Ann owns the cat. Who wants the cat?",
        "Ann and Bob each own a different pet: " + "a b, " * 70 + "!",
        "Schedule A, B and C in 2 slots. A and B cannot be on the same day.",
        "Schedule A, B and C on Monday or Tuesday. A and B cannot be at the same time.",
        "p and q are each true or false. p and q are not true. How many assignments are there?",
        "p and q are each true or false. p or q is false. How many assignments are there?",
        "A, B are each high, medium or low. A is greater than B. How many solutions are there?",
        "Choose distinct integers a, b from 1 to 5. In how many ways can they be chosen?",
        "Maximize x + e subject to x <= 2",
        "Maximize x subject to\n- x + y <= 4\n- x >= 0\n- y >= 0",
        "p, q and r are booleans. p and q = r. How many assignments are there?",
        "Maximize 3x + 2y subject to 2x + 2y <= 5, x >= 0, y >= 0 and integer",
        "Maximize x subject to\n- x + y <= 4\ny <= 2",
        "Maximize x + y subject to\nx + 2y <= 4 (2)\n3x + y <= 6 (5)\nx, y >= 0",
        "Maximize x + y subject to x <= 10k, y <= 20k, x, y >= 0",
        "Maximize x subject to 10 <= 1,000x + y <= 5000, y >= 0",
        "Maximize 2x1 + x2 subject to x1 + x2 <= 4, x binary",
        "Maximize 2x1 + x2 subject to x_1 + x_2 <= 4, x_1 >= 0, x_2 >= 0",
        "Maximize 2X + y subject to x + y <= 4, X <= 3, x >= 0, y >= 0",
        "x and y are integers from 1 to 20. x >= 50% y. How many solutions are there?",
        "x and y are integers from 0 to 9. x = y mod 5. How many solutions are there?",
        "x is an integer from 0 to 9 and x in (1, 5). How many solutions are there?",
        "There are 3 houses. Ann lives in house 1. The Swede lives in house 1. Bob lives in house 2. Who lives in house 3?",
        ROW + "Ann lives next to the man who lives in the red house and lives in the first house.",
        "Maximize x + y + z subject to 2x + 2y + 2z <= 5, z >= 0, x, y >= 0, both integers",
        "Maximize x + y subject to x <= 1e3 - y, y <= 2e3 + x",
        "Maximize x subject to x <= π, x >= -π",
        "REVENUE - COST = PROFIT",
        "THE TEN + MEN = MEET",
        "AREA = WIDTH * HEIGHT",
        "AB + BC = AC",
        "SEND + MORE = MONEY in base 9",
        "SEND + MORE = MONEY where D is even",
    ],
)
def test_what_is_unclear_or_unknown_is_declined(text):
    assert read(text) is None


WORDS = " ".join(text for text, _ in CASES).split()


@settings(max_examples=80)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=6))
def test_any_words_are_read_or_declined(words):
    with contextlib.suppress(LimitError):
        task = read(f"a, b and x are each 0, 1 or 2. {' '.join(words)}")
        assert task is None or read(task.reading).reading == task.reading


def test_the_shared_cases_through_the_whole_pipeline(shared):
    cases = map(json.loads, (shared / "cases" / "solve.jsonl").read_text().splitlines())
    ours = [
        case for case in cases if case["pitfall"].startswith(("counting:", "edge case: one-value"))
    ]
    assert len(ours) == 2
    for case in ours:
        result = quod.solve(case["problem"], use_model=False)
        assert result.evidence == "checked"
        task = read(case["problem"])
        if case["expected"].isdigit():
            assert result.answer == case["expected"]
        else:
            assert (
                read_assignment(task.ground, case["expected"].removeprefix("yes:"))
                == result.witness
            )
