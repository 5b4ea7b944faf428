import pytest

import quod
from quod.tools.programs import Program
from quod.translate.brief import Brief
from quod.translate.languages import languages

EXAMPLES = [
    pytest.param(kind, example, id=f"{kind}-{topic}-{number}")
    for kind, language in languages().items()
    for topic, examples in language.examples.items()
    for number, example in enumerate(examples)
]


@pytest.mark.parametrize(("kind", "example"), EXAMPLES)
def test_every_worked_example_gives_its_answer(kind, example):
    text = Program(example.reading).reading if kind == "program" else example.reading
    result = quod.solve(text, use_model=False, allow_code=True)
    assert result.answer == example.answer
    assert result.trace[0].tool in languages()[kind].tools


@pytest.mark.parametrize(
    "reply",
    [
        "final_result = 1",
        "```python\nfinal_result = 1",
        "Sure: ```python\nfinal_result = 1\n```",
        "  ```py\n  final_result = 1\n  ```",
        "```\nfinal_result = 1\n```\nIt prints:\n```\n1\n```",
        "```python\nfinal_result = 0\n```\nNo, rather:\n```python\nfinal_result = 1\n```",
    ],
)
def test_the_code_is_found_in_a_reply(reply):
    assert languages()["program"].extract(reply) == "final_result = 1"


def test_problems_of_one_topic_share_their_prompts_prefix():
    one, other = (languages()["program"].request(Brief(p, "story"), True) for p in "AB")
    assert (one.messages[:-1], one.style) == (other.messages[:-1], other.style)
