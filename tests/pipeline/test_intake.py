import pytest

from quod.core.errors import InputError, LimitError
from quod.core.limits import MAX_DIGITS, MAX_NESTING, MAX_PROBLEM_CHARACTERS
from quod.pipeline.intake import accept


@pytest.mark.parametrize("text", ["", " \u200b\n", "a\0b", "\udcff", 7, None])
def test_what_is_not_a_problem_is_refused(text):
    with pytest.raises(InputError):
        accept(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("x" * (MAX_PROBLEM_CHARACTERS + 1), f"{MAX_PROBLEM_CHARACTERS:,}"),
        (f"What is {'(' * 10_000}1{')' * 10_000}?", f"nest {MAX_NESTING}"),
        (f"Is {'7' * (MAX_DIGITS + 1)} prime?", f"{MAX_DIGITS:,} digits"),
    ],
    ids=["length", "nesting", "digits"],
)
def test_a_limit_is_named(text, limit):
    with pytest.raises(LimitError, match=limit):
        accept(text)


def test_intervals_and_list_labels_do_not_count_as_nesting():
    text = "x in [0, 1) or " * 500 + "a) b) " * 500 + "(1)"
    assert accept(text) == text
