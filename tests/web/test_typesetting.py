"""The live preview, and the display in a notebook."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quod.core.result import Result
from quod.web.preview import typeset


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("solve x^2 - 5x = 0 for x", "solve «x^{2} - 5 x = 0» for x"),
        ("Is a 1/2 share fair?", r"Is a «\frac{1}{2}» share fair?"),
        ("a + b = 3, xy + 1 = 0.", "«a + b = 3», «x y + 1 = 0»."),
        (r"\int_0^1 x \, dx", r"«\int_0^1 x \, dx»"),
        ("integrate x e^x dx", r"integrate «x e^{x}\,dx»"),
        ("as x -> 0", r"as «x \to 0»"),
        (r"Let $f(x)=2$. Find \(f(3)\).", "Let «f(x)=2». Find «f(3)»."),
        ("1/4 + 1? (A) 2 (B) 1/3", r"«\frac{1}{4} + 1»? (A) 2 (B) «\frac{1}{3}»"),
        ("A pen costs $3 and a cap $5.", None),
        ("Convert 72 km/h to m/s", None),
        ("SEND + MORE = MONEY", None),
        ("apples + 1 = 5", None),
        ("x^2 + (3 and so on", None),
        ("```python\nfinal_result = 1/2\n```", None),
    ],
)
def test_preview(text, shown):
    pieces = [f"«{piece['latex']}»" if piece["latex"] else piece["text"] for piece in typeset(text)]
    assert "".join(pieces) == (shown or text)


SIGNS = "x2a $\\()[]{}^_/+-=,.|!\n∫°%²½\ud800\0"
WORDS = ("sin", " dx", "->", "of ", "1e999999999", "9^9^9^9", "99999!", "1/0", "...", r"\frac")


@given(st.lists(st.sampled_from([*SIGNS, *WORDS])))
def test_the_preview_loses_no_text(parts):
    text = "".join(parts)
    assert "".join(piece["text"] for piece in typeset(text)) == text


@pytest.mark.parametrize(
    ("fields", "start"),
    [
        ({"answer": "49*pi", "latex": r"49 \pi", "unit": "cm^2"}, r"$$49 \pi\ \text{cm}^{2}$$"),
        ({"answer": "30", "latex": "30", "unit": "°"}, r"$${30}^\circ$$"),
        ({"answer": "5", "latex": "5", "unit": "$/kg"}, r"$$5\ \text{\$/kg}$$"),
        ({"answer": "x < 1", "latex": "x < 1"}, r"$$x \lt 1$$"),
        ({"answer": "B", "latex": "2", "option_text": "two"}, "**(B) two**"),
        ({"answer": "1", "latex": "1$$<b>"}, "**1**"),
    ],
)
def test_a_notebook_shows_the_answer_as_mathematics(fields, start):
    assert Result("", "solved", **fields)._repr_markdown_().split("\n")[0] == start
