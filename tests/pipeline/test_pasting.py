"""A problem in any field reads the same however it was pasted."""

import random
import re
import textwrap

import pytest

from quod.core.deadline import Deadline
from quod.core.errors import InputError
from quod.core.tool import Context, installed_tools
from quod.pipeline.intake import accept

PROBLEMS = [
    "Solve 3x - 7 = 2x + 5 for x.",
    "What's the derivative of x^3 - 4x at x = 2?",
    "Find the coefficient of x^2 in the expansion of (2x - 1)^5.",
    "How many positive integers less than 50 are divisible by 3?",
    "If f(x) = 3x - 1, find the value of f(4).",
    "Find the median of the data set: 7, -1, 9, 4.",
    "A box holds 5 red, 3 blue and 2 green balls. One is drawn at random. What is the probability "
    "that it is not green?",
    "Find the equation of the line perpendicular to y = 2x - 1 that passes through (4, 0).",
    "Convert -40 degrees Fahrenheit to Celsius.",
    "A train 150 m long runs at 54 km/h. How long does it take to pass a pole?",
    "Ann can paint a fence in 3 hours and Bill can paint it in 6 hours. How long will it take them "
    "together?",
    "All roses are flowers. Some flowers fade. Does it follow that some roses fade?",
    "If it rains, the ground is wet. The ground isn't wet. Is it raining?",
    "Is (p -> q) and not q -> not p a tautology?",
    "Ann, Bob and Cy each own a different pet: a cat, a dog or a fish. Ann does not own the cat. "
    "Neither Bob nor Cy owns the fish. Bob doesn't own the dog. Who owns the dog?",
    "How many non-negative integer solutions are there to a + b + c = 10 with a >= 2?",
    "Place 8 queens on a chessboard so that no two attack each other.",
    "What is the maximum number of edges in a triangle-free graph on 7 vertices?",
]


def reading_of(problem):
    text = accept(problem)
    for tool in installed_tools():
        try:
            if task := tool.read(text, Context(Deadline(60))):
                return tool.name, " ".join(task.reading.split())
        except InputError:
            continue
    return None


def some(pattern, change):
    """A way of pasting that changes about half of the pattern's matches."""
    return lambda text, chance: re.sub(
        pattern, lambda found: found.expand(change) if chance.random() < 0.5 else found[0], text
    )


def wrapped(text, chance):
    lines = textwrap.wrap(text, chance.randint(30, 70), break_on_hyphens=False)
    return chance.choice(["\n", " \n", "\r\n"]).join(lines)


def labelled(text, chance):
    labels = ["1. ", "Q3) ", "Q.7 ", "Question 12: ", "(b) ", "• ", "**2.** ", "### Problem 4\n"]
    return chance.choice(labels) + text


def marked(text, chance):
    return text + chance.choice(
        [" [3 marks]", " (1 mark)", "\n[4]", " (5 points)", "\nAnswer: ___"]
    )


# In the order in which they can befall one text.
PASTINGS = [
    some(r"(?<= )[a-z]{4,}(?= )", r"**\g<0>**"),
    some(r"(?<=[a-z] )\d+(?= [a-z]{2}|[.?]$)", r"\\(\g<0>\\)"),
    wrapped,
    some("'", "’"),
    some(r"(?<= )-(?=[ \d])", "−"),
    some(r"(?<=[a-z])-(?=[a-z])", "\u2011"),
    some("fi", "ﬁ"),
    some("fl", "ﬂ"),
    some(r"\bx\b", "𝑥"),
    some(r"(?<=[a-z]{3})(?=[a-z]{3})", "\u00ad"),
    some(" ", "\u00a0"),
    some(" ", " \u200b"),
    labelled,
    marked,
]


def test_the_problems_cover_every_field():
    fields = {reading_of(problem)[0] for problem in PROBLEMS}
    assert fields == {"algebra", "quantities", "logic", "constraints"}


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem[:30])
def test_pasted_text_reads_as_typed(problem):
    typed, chance = reading_of(problem), random.Random(problem)
    for _ in range(12):
        pasted = problem
        for paste in PASTINGS:
            pasted = paste(pasted, chance) if chance.random() < 0.5 else pasted
        assert reading_of(pasted) == typed, pasted


@pytest.mark.parametrize(
    ("pasted", "typed"),
    [
        ("\ufeffwhat’s\u00a02\u2009+\u200b 2", "what's 2 + 2"),
        ("12) 3 + 4", "3 + 4"),
        ("3. (a) Solve x = 2", "Solve x = 2"),
        ("Question 1 - Solve x = 2", "Solve x = 2"),
        ("Question 2: Who?\n1. Ann\n2. Bo", "Who?\n1. Ann\n2. Bo"),
        ("Problem 3: ﬁnd 𝑥 if ２𝑥 = 4", "find x if 2x = 4"),
        ("• x² = 4", "x² = 4"),
        ("a = 1\r\nb = 2", "a = 1\nb = 2"),
        ("\x1b[32m2 + 2\x1b[0m", "2 + 2"),
        ("10\u202f000 – 5 + ³√8", "10000 - 5 + ∛8"),
        ("x =\u0338 2", "x ≠ 2"),
        ("It is 5.  What\tis it?", "It is 5. What is it?"),
        ("**x**2 = 4**", "x**2 = 4"),
        ("Solve `2x = 4` for *x*.", "Solve 2x = 4 for x."),
        ("> “x &lt; 2”", "x < 2"),
        ("```\n2x = 4\n```", "2x = 4"),
        ("What is 2 + 2? [1 mark]\nA) 3\nB) 4", "What is 2 + 2?\nA) 3\nB) 4"),
        ("the deriva-\ntive of the\ntwo-\ndigit sum", "the derivative of the two-digit sum"),
        ("solve 2x +\n3\n= 7", "solve 2x + 3 = 7"),
        ("simplify sinx-\ncosx", "simplify sinx-cosx"),
    ],
)
def test_debris_is_taken_off(pasted, typed):
    assert accept(pasted) == typed


@pytest.mark.parametrize(
    "text",
    [
        "1.5 + 2",
        "2. + 3",
        "2**3 + 4**2",
        "2 *x* 3",
        "(x **2)** 3",
        "a = 5\nb = 3\n- a + b",
        "2*x*y + 2*x*.5",
        "Q1 and Q2 -> P",
        "- 5 + 3",
        "(3) (4)",
        "1. All cats purr.\n2. Tom is a cat.",
        "Q1: Solve x = 1\nQ2: Solve x = 2",
        "(a) Solve x = 1 (b) Solve x = 2",
        "- All cats purr\n- Tom is a cat",
        "Solve the system\n2x + y = 7\nx - y = 2.",
        "x + y = 1\n- x + y = 2",
        "2 + 2 =\n3 + 3 =",
        "price = 3  # the cost of\ntax = 2",
        "all men are mortal\nplato is a man\nis plato mortal?",
        "Total = price\ntax = 2\nWhat is tax?",
        "1 - 3 -\n3 - 1 -\n2 1 4 -\n4 3 2 1",
        "3 x 108",
        "1. up 2. down",
        "A short question (2 marks) takes a minute.",
        "2.5 x 100 + 6.02 x 10^23",
        "```python\ns = '’\u00a0'\n```",
    ],
)
def test_what_has_meaning_is_kept(text):
    assert accept(text) == text


@pytest.mark.parametrize(
    "text", ["6.02 x 1023", "1.6×10−19 * 5", "3 × 108 m/s in km/h", "(3 x 108) / (5 x 1014)"]
)
def test_a_flattened_power_of_ten_is_questioned(text):
    with pytest.raises(InputError, match=r"lost its superscript\. Write [\d.]+ \* 10\^"):
        accept(text)
