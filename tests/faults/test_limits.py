"""Past a limit the refusal names it, and no model is asked. benchmarks/limits.py times this."""

import pytest

import quod
from tests.models.servers import Say
from tests.web.serving import provider

NESTED = f"{'(' * 10_000}1{')' * 10_000}"


@pytest.mark.parametrize(
    ("problem", "named"),
    [
        pytest.param("9^9^9^9", "digits", id="tower"),
        pytest.param("What is 9^9^9^9?", "digits", id="tower in words"),
        pytest.param(NESTED, "brackets", id="brackets"),
        pytest.param(f"What is {NESTED}?", "brackets", id="brackets in words"),
        pytest.param("1+" * 1_000_001, "2,000,000", id="length"),
        pytest.param("a billion queens", "limit", id="queens"),
    ],
)
def test_a_refusal_names_the_limit(problem, named):
    with provider(Say("4")) as model:
        choice = {"base_url": f"{model.url}/v1", "model": "scripted"}
        result = quod.solve(problem, **choice)
        judgement = quod.check(problem, "1", **choice)
    assert (result.outcome, judgement.verdict, model.calls) == ("invalid", "undecided", [])
    assert named in result.reason.lower()
    assert result.history_id is None
