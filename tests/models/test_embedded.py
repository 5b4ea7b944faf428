"""The embedded runtime, with the real SmolLM2-135M-Instruct."""

import json

import httpx2
import pytest

import quod
from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, ContextLengthError, SettingsError
from quod.core.settings import Settings
from quod.models import open_model
from quod.models.base import Message, Request
from quod.models.embedded import _body
from quod.models.thinking import ThinkSplitter
from quod.translate.brief import Brief
from quod.translate.languages import languages
from tests.models.problems import PLUMS

CAPITAL = [Message("user", "What is the capital of France?")]


@pytest.fixture
def model(tiny_gguf):
    return open_model(Settings(model=str(tiny_gguf)), Deadline(120))


def test_the_converted_model_knows_things_and_streams(model):
    pieces = []
    reply = model.complete(Request(CAPITAL, 12), Deadline(120), lambda _, t: pieces.append(t))
    assert "Paris" in reply.text
    assert len(pieces) > 1
    assert "".join(pieces) == reply.text
    # The question alone is 7 tokens; the rest is the model's own chat template.
    assert reply.usage.input_tokens > 30


def test_grammar_schema_and_continuation(model):
    def text(messages=CAPITAL, **options):
        return model.complete(Request(messages, 30, **options), Deadline(120)).text

    assert text(grammar='root ::= "Oslo" | "Lima"') in ("Oslo", "Lima")
    schema = {"type": "object", "properties": {"city": {"enum": ["Paris"]}}, "required": ["city"]}
    assert (
        json.loads(text(json_schema={**schema, "additionalProperties": False}))["city"] == "Paris"
    )
    begun = [*CAPITAL, Message("assistant", "The capital of France is")]
    assert text(begun).startswith(" Paris")


@pytest.mark.parametrize("kind", [k for k, language in languages().items() if language.grammar])
def test_each_languages_grammar_holds_the_model(model, kind):
    grammar = languages()[kind].grammar
    first = languages()[kind].request(Brief("", "story"), True).messages[2].content
    reply = model.complete(Request(CAPITAL, 4, grammar=grammar), Deadline(120))
    assert reply.text[:2] == first[:2]


def test_a_style_keeps_its_prefix_while_others_run(model):
    def cached(question, style):
        request = Request([Message("system", f"{style} " * 40), Message("user", question)], 1)
        request = Request(request.messages, 1, style=style)
        chunks = list(model._stream(request, Deadline(120)))
        return next(c["timings"]["cache_n"] for c in reversed(chunks) if "timings" in c)

    assert cached("One?", "apple") < 40
    cached("Two?", "pear")
    assert cached("Three?", "apple") > 40


def test_a_problem_too_long_is_refused(model):
    with pytest.raises(ContextLengthError, match="too long"):
        model.complete(Request([Message("user", "word " * 9000)]), Deadline(120))


def test_cancelling_stops_the_model(model):
    deadline, pieces = Deadline(120), []
    request = Request(CAPITAL, 2000, grammar='root ::= "a" root')
    with pytest.raises(CancelledError):
        model.complete(request, deadline, lambda _, t: (pieces.append(t), deadline.cancel()))
    model._slots.wait_until_idle()
    assert len(pieces) == 1
    assert "Paris" in model.complete(Request(CAPITAL, 12), Deadline(120)).text


def test_its_port_is_closed_to_others(model):
    address = model._server.listening_address
    assert address.startswith("http://127.0.0.1:")
    answer = httpx2.post(f"{address}/v1/completions", json={"prompt": "a"}, trust_env=False)
    assert answer.status_code == 401


def test_a_word_problem_goes_through_the_pipeline(tiny_gguf):
    result = quod.solve(PLUMS, model=str(tiny_gguf), effort="low", aids="parse", timeout=200)
    assert result.model == tiny_gguf.stem
    assert [step.stage for step in result.trace][:4] == ["read", "parse", "plan", "translate"]
    assert "final_result" in result.trace[3].output
    assert result.evidence == "unchecked"


def test_a_file_that_is_no_model_is_named(tmp_path):
    for name, content, said in (
        ("a", b"text", "not a GGUF"),
        ("b", b"GGUF\3\0\0\0", "cannot load"),
    ):
        (tmp_path / name).write_bytes(content)
        with pytest.raises(SettingsError, match=said):
            open_model(Settings(model=str(tmp_path / name)), Deadline(60))


def test_thinking_is_turned_off_through_the_chat_template():
    quiet = _body(Request(CAPITAL, 10, thinking_tokens=90, reasoning_effort="none"))
    assert (quiet["chat_template_kwargs"], quiet["max_tokens"]) == ({"enable_thinking": False}, 10)
    assert _body(Request(CAPITAL, 10, thinking_tokens=90))["max_tokens"] == 100


@pytest.mark.parametrize("size", [1, 3, 100])
@pytest.mark.parametrize(
    ("reply", "answer", "reasoning"),
    [
        ("<think>is it 1?</think>\n\n2 < 3", "2 < 3", "is it 1?"),
        ("is it 1?</think>2", "2", "is it 1?"),
        (r"<think>so \boxed{1}", "", r"so \boxed{1}"),
        ("a <t b <", "a <t b <", ""),
    ],
)
def test_reasoning_is_kept_apart_however_it_is_cut(size, reply, answer, reasoning):
    splitter = ThinkSplitter()
    for start in range(0, len(reply), size):
        splitter.feed(reply[start : start + size])
    assert splitter.close() == (answer, reasoning)
