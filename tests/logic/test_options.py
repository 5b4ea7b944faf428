import pytest
from hypothesis import given
from hypothesis import strategies as st

from quod.core.errors import LimitError
from quod.notation.options import Option, join_options, split_options


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        (" (A) 3 (B) 4 (C) 5", "ABC"),
        ("\nA) 3\nB) 4\nC) 5", "ABC"),
        (" A. 3 B. 4 C. 5", "ABC"),
        ("\n1. 3\n2. 4\n3. 5", "123"),
        (" (1) 3, (2) 4, (3) 5", "123"),
        (" a ) 3 , b ) 4 , c ) 5", "abc"),
        ("\nOptions:\n[A] 3\n[B] 4\n[C] 5\nAnswer:", "ABC"),
        ("\nA: 3\nB: 4\nC: 5", "ABC"),
        ("\nA) 3   B) 4\nC) 5", "ABC"),
        ("\n**A.** 3\n**B.** 4\n**C.** 5", "ABC"),
        (r" $\textbf{(A)}\ 3 \qquad\textbf{(B)}\ 4 \qquad\textbf{(C) } 5$", "ABC"),
    ],
)
def test_every_style_of_label(options, labels):
    choices = split_options("What is 2 + 2?" + options)
    assert choices.stem == "What is 2 + 2?"
    assert choices.options == tuple(map(Option, labels, "345"))


@pytest.mark.parametrize(
    "text",
    [
        "Let f(x) = x^2. (a) Find f(2). (b) Find f(3).",
        "Solve each of the following: (a) x + 1 = 2 (b) 2x = 6",
        "Simplify: a) 2x + x b) 3y - y",
        "Is this argument valid?\n1. All men are mortal.\n2. Plato is a man.\n3. Plato is mortal.",
        "What is x?\n1. x + y = 3\n2. x - y = 1",
        "Clues:\n1. Ann is first.\n2. Bo is last.\nWho is second?",
        "If P(A) = 0.2 and P(B) = 0.3, find P(A or B)",
        "A tap fills tank A. Another fills tank B. Both run for an hour.",
        "Suppose (x in A) and (y in B) hold.",
        "What is 2 + 2? (A) 4",
        "(A) 3 (B) 4",
    ],
)
def test_parts_and_premises_are_not_options(text):
    assert split_options(text) is None


def test_numbered_premises_stay_in_the_stem():
    stem = "1. Ann is first.\n2. Bo is last.\n3. Cy is third.\nWho is first?"
    assert split_options(f"{stem}\nA) Ann\nB) Bo").stem == stem


def test_an_option_may_mention_others():
    choices = split_options("Which is even? (A) 2 (B) 4 (C) both (A) and (B) (D) neither")
    assert [option.text for option in choices.options] == ["2", "4", "both (A) and (B)", "neither"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("None of the above.", "none"),
        ("Another answer", "none"),
        ("All of these", "all"),
        ("Cannot be determined", "undetermined"),
        ("None of the cats is grey", None),
    ],
)
def test_catch_alls(text, kind):
    assert Option("E", text).catch_all == kind


def test_joining_keeps_labels_and_positions():
    assert join_options("Q?", ["a) x", "b) y"]) == "Q?\nOptions:\na) x\nb) y"
    assert join_options("Q?", ["x", "", "z", ""]) == "Q?\nOptions:\nA) x\nB) (blank)\nC) z"
    assert join_options("Q?", ["", ""]) == "Q?"
    with pytest.raises(LimitError):
        join_options("Q?", ["x"] * 27)


CELLS = ["4", "Find it?", "1. up 2. down", "both A) and B) hold", "f(a) (b)", "x = 2"]


@given(st.lists(st.sampled_from(CELLS), min_size=2, max_size=6))
def test_joined_columns_split_again(cells):
    choices = split_options(join_options("Steps:\n1. cut\n2. fold\nWhat then?", cells))
    assert [option.text for option in choices.options] == cells


@given(st.text("AaBb12().: \n?$", max_size=60))
def test_any_text_is_split_or_declined(text):
    choices = split_options(text)
    assert choices is None or (choices.stem and len(choices.options) > 1)
