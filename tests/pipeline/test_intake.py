import pytest

from quod.core.errors import InputError, LimitError
from quod.core.limits import MAX_PROBLEM_CHARACTERS
from quod.pipeline.intake import accept


@pytest.mark.parametrize(
    ("pasted", "typed"),
    [
        ("\ufeffwhat’s\u00a02\u2009+\u200b 2", "what's 2 + 2"),
        ("1. Solve x = 2", "Solve x = 2"),
        ("12) 3 + 4", "3 + 4"),
        ("Problem 3: ﬁnd 𝑥 if ２𝑥 = 4", "find x if 2x = 4"),
        ("• x² = 4", "x² = 4"),
        ("a = 1\r\nb = 2", "a = 1\nb = 2"),
        ("\x1b[32m2 + 2\x1b[0m", "2 + 2"),
    ],
)
def test_pasted_text_reads_as_typed(pasted, typed):
    assert accept(pasted) == typed


@pytest.mark.parametrize(
    "text",
    ["1.5 + 2", "2. + 3", "1. All cats purr.\n2. Tom is a cat.", "```python\ns = '’\u00a0'\n```"],
)
def test_what_has_meaning_is_kept(text):
    assert accept(text) == text


@pytest.mark.parametrize("text", ["", " \u200b\n", "a\0b", "\udcff", 7, None])
def test_what_is_not_a_problem_is_refused(text):
    with pytest.raises(InputError):
        accept(text)


def test_the_length_limit_is_named():
    with pytest.raises(LimitError, match=f"{MAX_PROBLEM_CHARACTERS:,}"):
        accept("1" * (MAX_PROBLEM_CHARACTERS + 1))
