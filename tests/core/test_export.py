import json

import pytest

import quod
from quod.core.errors import StorageError
from quod.core.export import headline, to_json, to_markdown, to_mermaid
from quod.core.result import Result, Step
from quod.core.trace import TraceStep

MARKUP = '<img src=x> "] --> [a](b) ```'


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ({"answer": "17/4", "decimal": "4.25"}, "17/4  ≈ 4.25"),
        ({"answer": "2", "decimal": "2", "unit": "h"}, "2 h"),
        ({"answer": "2 h", "unit": "h"}, "2 h"),
        ({"answer": "B", "option_text": "12"}, "(B) 12"),
    ],
)
def test_headline(fields, shown):
    assert headline(Result("", "solved", **fields)) == shown


def test_a_result_survives_json_and_typesets_in_a_notebook():
    result = quod.solve("solve 4x = 17", use_model=False)
    assert Result.from_dict(json.loads(to_json(result))) == result
    assert r"\frac{17}{4}" in result._repr_markdown_().split("$$")[1]
    assert to_mermaid(result).count("-->") == len(result.trace) - 1


def test_a_newer_schema_is_refused():
    with pytest.raises(StorageError, match="newer"):
        Result.from_dict({"schema": 2, "problem": "", "outcome": "solved"})


def test_text_stays_text():
    trace = [TraceStep("1", "prose", "model", "m", output=MARKUP)]
    result = Result(MARKUP, "solved", MARKUP, steps=[Step(MARKUP)], trace=trace)
    outside_fences = "".join(to_markdown(result).split("````")[::2])
    assert "<img" not in outside_fences
    assert "[a](b)" not in outside_fences
    node = to_mermaid(result).split("\n")[1]
    assert (node.count('"'), "<img" in node, "-->" in node) == (2, False, False)
