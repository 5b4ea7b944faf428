"""What particular providers, and models that think, do differently."""

import json
import time
from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quod.core.deadline import Deadline
from quod.core.errors import ContextLengthError, ModelError, SettingsError
from quod.models import remote
from quod.models.base import Message, Request
from quod.models.faults import ServerError
from tests.models.servers import Fail, Say, sse


def ask(model, text="6 * 7?", **request):
    return model.complete(Request([Message("user", text)], **request), Deadline(60))


def error(status, **fields):
    return Fail(status, {"error": fields})


@pytest.mark.parametrize(
    ("provider", "reply"),
    [
        ("openai", error(400, code="context_length_exceeded", message="Too many tokens")),
        ("anthropic", error(400, type="invalid_request_error", message="prompt is too long: 9")),
        ("gemini", error(400, code=400, message="The input token count (9) exceeds the maximum")),
        ("openrouter", error(400, code=400, message="This endpoint's maximum context length is 8")),
        ("compatible", error(400, type="exceed_context_size_error", message="Too long")),
        ("ollama", Fail(400, {"error": "the input length exceeds the context length"})),
        ("ollama", Say("42", tokens=(8192, 1))),
    ],
)
def test_a_problem_that_is_too_long_is_refused(connect, server, provider, reply):
    with pytest.raises(ContextLengthError, match="too long"):
        ask(connect(provider, reply))
    assert len(server.calls) == 1


def test_a_prompt_cut_in_silence_is_noticed(connect):
    with pytest.raises(ContextLengthError, match="kept 2048 tokens"):
        ask(connect("compatible", Say("42", tokens=(2048, 1))), "word " * 5000)


def test_openrouter_is_told_not_to_compress_the_prompt(connect, server):
    ask(connect("openrouter", Say("42")))
    assert server.calls[0].body["plugins"] == [{"id": "context-compression", "enabled": False}]


@pytest.mark.parametrize(
    ("provider", "reply", "words"),
    [
        ("openai", error(429, code="insufficient_quota", message="Check your plan"), "no credit"),
        ("openrouter", error(402, code=402, message="Insufficient credits"), "no credit"),
        ("anthropic", error(400, message="Your credit balance is too low"), "no credit"),
        ("gemini", error(400, code=400, message="API key not valid."), "refused the key"),
        ("openrouter", error(400, code=400, message="x is not a valid model ID"), "no model"),
        ("compatible", Fail(404, "404 page not found"), "Check --base-url"),
    ],
)
def test_lasting_faults_are_not_retried(connect, server, provider, reply, words):
    with pytest.raises(SettingsError, match=words):
        ask(connect(provider, reply))
    assert len(server.calls) == 1


@pytest.mark.parametrize(
    ("provider", "reply"),
    [
        ("anthropic", Fail(529, {"error": {"type": "overloaded_error"}}, {"retry-after": "7"})),
        ("openai", Fail(429, {"error": {}}, {"retry-after-ms": "7000"})),
        ("openrouter", Fail(402, {"error": {"code": 402, "message": ""}}, {"retry-after": "7"})),
        ("gemini", error(429, code=429, message="Quota", details=[{"retryDelay": "7s"}])),
    ],
)
def test_the_servers_wait_is_obeyed(connect, monkeypatch, provider, reply):
    waits = []
    monkeypatch.setattr(remote, "_sleep", lambda seconds, _: waits.append(seconds))
    assert ask(connect(provider, reply, Say("42"))).text == "42"
    assert waits == [7]


def test_retry_after_may_be_a_date():
    headers = {"retry-after": formatdate(time.time() + 1000, usegmt=True)}
    assert ServerError.from_response(503, "", headers).retry_after == pytest.approx(1000, abs=100)


@given(st.integers(200, 599), st.text() | st.dictionaries(st.just("error"), st.text()), st.text())
def test_any_error_body_is_sorted(status, body, wait):
    assert ServerError.from_response(status, body, {"retry-after": wait}).detail


@pytest.mark.parametrize(
    ("provider", "reply"),
    [
        *(
            (name, Say(finish="refusal"))
            for name in ("openai", "anthropic", "gemini", "compatible")
        ),
        ("openrouter", error(403, code=403, message="Flagged", metadata={"flagged_input": "x"})),
        ("gemini", Fail(200, sse({"promptFeedback": {"blockReason": "SAFETY"}}))),
    ],
)
def test_a_refusal_is_a_finish_and_is_not_retried(connect, server, provider, reply):
    assert ask(connect(provider, reply), thinking_tokens=99).finish == "refusal"
    assert len(server.calls) == 1


def test_rejected_parameters_are_dropped_for_good(connect, server):
    def fussy(seen):
        for name in ("temperature", "stop", "reasoning_effort"):
            if name in seen.body:
                return error(400, message=f"Unsupported parameter: '{name}'", param=name)
        return Say("42 END more")

    model = connect("compatible", fussy)
    for calls in (4, 5):
        assert ask(model, stop=[" END"], reasoning_effort="low").text == "42"
        assert len(server.calls) == calls


def test_a_rejected_schema_moves_into_the_prompt(connect, server):
    schema = {"type": "object", "properties": {"Zed": {"type": "string"}}}
    refusal = error(400, message="response_format json_schema is unavailable")
    ask(connect("compatible", refusal, Say("{}")), json_schema=schema)
    assert "Zed" in json.dumps(server.calls[1].body["messages"])


def test_another_rejection_is_reported(connect):
    with pytest.raises(ModelError, match=r"rejected the request \(m does not support tools\)"):
        ask(connect("ollama", Fail(400, {"error": "m does not support tools"})))


def test_reasoning_models_get_no_sampling_parameters(connect, server):
    ask(connect("openai", Say("42")), stop=["END"], reasoning_effort="high")
    ask(connect("anthropic", Say("42")), reasoning_effort="low", thinking_tokens=4096)
    openai, anthropic = (seen.body for seen in server.calls)
    assert not {"temperature", "stop"} & (openai.keys() | anthropic.keys())
    assert (openai["reasoning"]["effort"], openai["store"]) == ("high", False)
    assert anthropic["thinking"]["budget_tokens"] < anthropic["max_tokens"]


def test_another_model_behind_anthropics_protocol_keeps_its_cap_and_stops(connect, server):
    model = connect("anthropic", Say("42"), model="llama3")
    ask(model, max_tokens=300, thinking_tokens=4096, stop=["END"])
    body = server.calls[0].body
    assert (body["max_tokens"], body["stop_sequences"]) == (300, ["END"])


@pytest.mark.parametrize("effort", ["low", "high"])
def test_a_thinking_budget_never_exceeds_the_cap(connect, server, effort):
    ask(connect("anthropic", Say("42")), reasoning_effort=effort, max_tokens=300)
    body = server.calls[0].body
    assert body.get("thinking", {}).get("budget_tokens", 0) < body["max_tokens"] == 300


def test_ollama_gets_the_context_length_and_may_not_cut(connect, server):
    facts = {"general.architecture": "qwen3", "qwen3.context_length": 4096}
    server.pages["/api/show"] = {"capabilities": ["thinking"], "model_info": facts}
    ask(connect("ollama", Say("42"), model=None), reasoning_effort="none")
    body = server.calls[0].body
    assert (body["model"], body["options"]["num_ctx"]) == ("deepseek-r1:8b", 4096)
    assert body["think"] is body["truncate"] is body["shift"] is False


def test_ollama_is_not_asked_to_think_with_a_model_that_cannot(connect, server):
    ask(connect("ollama", Say("42")), reasoning_effort="high")
    assert "think" not in server.calls[0].body


def test_a_model_that_thinks_unasked_gets_room_from_then_on(connect, server):
    def thinker(seen):
        options = seen.body["options"]
        cramped = options["num_predict"] < 500 or "stop" in options
        return Say("<think>Hm", finish="length") if cramped else Say("<think>Hm</think>42")

    model = connect("ollama", thinker)
    request = {"max_tokens": 50, "thinking_tokens": 500, "reasoning_effort": "none", "stop": ["#"]}
    first, second = ask(model, **request), ask(model, **request)
    assert (first.text, first.usage.output_tokens) == ("42", 14)
    assert (second.text, len(server.calls)) == ("42", 3)


@pytest.mark.parametrize(
    "endless", [Say(thought="So it is 42", finish="length"), Say("<think>So it is 42")]
)
def test_a_thought_that_never_ends_is_asked_for_its_answer(connect, server, endless):
    server.pages["/api/show"] = {"capabilities": ["thinking"]}
    reply = ask(connect("ollama", endless, Say("42")), thinking_tokens=500)
    assert (reply.text, reply.reasoning) == ("42", "So it is 42")
    assert "So it is 42" in server.calls[1].body["messages"][-2]["content"]


def test_reasoning_never_passes_for_the_answer(connect, server):
    reply = ask(connect("ollama", Say("<think>It may be 41", finish="length")), thinking_tokens=9)
    assert (reply.text, reply.finish, len(server.calls)) == ("", "length", 3)


def test_without_an_allowance_the_cap_is_strict(connect, server):
    reply = ask(connect("ollama", Say(thought="Hm", finish="length")), max_tokens=50)
    assert reply.finish == "length"
    assert [seen.body["options"]["num_predict"] for seen in server.calls] == [50]
