"""One interface, the same behaviour from every provider."""

import asyncio
import json
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, ModelError, OutOfTimeError, SettingsError
from quod.models.base import Message, Request, ToolSpec
from quod.models.remote import MAX_TRIES
from tests.models.servers import Fail, Say

EVERY = ["ollama", "compatible", "openai", "openrouter", "anthropic", "gemini"]
pytestmark = pytest.mark.parametrize("provider", EVERY)

QUESTION = [Message("system", "Be brief."), Message("user", "What is 6 times 7?")]
SCHEMA = {"type": "object", "properties": {"total": {"type": "integer"}}, "required": ["total"]}


def ask(model, on_text=None, deadline=None, **request):
    return model.complete(Request(QUESTION, **request), deadline or Deadline(60), on_text)


def failure(status, message, **headers):
    return Fail(status, {"error": {"code": status, "message": message}}, headers)


def test_reasoning_streams_apart_from_the_answer(connect, server, provider):
    pieces = []
    model = connect(provider, Say("It is 42.", thought="Six sevens."))
    reply = ask(model, lambda *piece: pieces.append(piece))
    assert (reply.text, reply.reasoning, reply.finish) == ("It is 42.", "Six sevens.", "stop")
    assert pieces[0] == ("reasoning", "Six sevens.")
    assert [text for channel, text in pieces if channel == "answer"] == ["It i", "s 42", "."]
    assert (reply.usage.input_tokens, reply.usage.output_tokens) == (11, 7)
    sent = json.dumps(server.calls[0].body)
    assert "Be brief." in sent and "What is 6 times 7?" in sent


def test_cost_is_given_where_it_is_known(connect, provider):
    cost = ask(connect(provider, Say("42", tokens=(100_000, 0)), context_tokens=10**6)).usage.cost
    if provider in ("ollama", "compatible"):
        assert cost is None
    else:  # OpenRouter states its charge, and the others' prices come from a table that changes
        assert cost == 0.25 if provider == "openrouter" else 0.001 < cost < 5


def test_think_tags_in_the_text_are_reasoning(connect, provider):
    reply = ask(connect(provider, Say("<think>Six sevens.</think>\n42")))
    assert (reply.text, reply.reasoning) == ("42", "Six sevens.")


def test_a_tool_call_and_its_result_go_round(connect, server, provider):
    model = connect(provider, Say(thought="Use it.", call=("add", {"total": 3})), Say("Done"))
    tools = [ToolSpec("add", "Adds.", SCHEMA)]
    first = ask(model, tools=tools)
    (call,) = first.tool_calls
    assert (first.finish, call.name) == ("tool_calls", "add")
    assert json.loads(call.arguments) == {"total": 3}
    turns = [*QUESTION, first.as_message(), Message("tool", "sum-was-9", tool_call_id=call.id)]
    assert model.complete(Request(turns, tools=tools), Deadline(60)).text == "Done"
    offered, returned = (json.dumps(seen.body) for seen in server.calls)
    assert "Adds." in offered and "sum-was-9" in returned
    if provider in ("openai", "anthropic", "gemini"):
        assert "c2lnbmVk" in returned  # the signed reasoning, without which they reject the turn


def test_a_schema_is_sent_as_the_format(connect, server, provider):
    reply = ask(connect(provider, Say('{"total": 42}')), json_schema=SCHEMA)
    assert json.loads(reply.text) == {"total": 42}
    fields = ("format", "response_format", "text", "output_config", "generationConfig")
    assert '"total"' in json.dumps([server.calls[0].body.get(name) for name in fields])


def test_a_cut_off_reply_says_so(connect, server, provider):
    reply = ask(connect(provider, Say("It is", finish="length")), max_tokens=777)
    assert (reply.text, reply.finish) == ("It is", "length")
    assert "777" in json.dumps(server.calls[0].body)


def test_the_answer_ends_at_a_stop_string_that_the_server_passed(connect, provider):
    pieces = []
    model = connect(provider, Say("x = 42\nProblem: more"))
    reply = ask(model, lambda _, text: pieces.append(text), stop=["\nProblem:"])
    assert reply.text == "".join(pieces) == "x = 42"


def test_passing_faults_are_retried(connect, server, provider):
    script = failure(429, "Slow down"), failure(503, "Overloaded"), Say(fault="error"), Say("42")
    assert ask(connect(provider, *script)).text == "42"
    assert len(server.calls) == 4


def test_retries_end(connect, server, provider):
    with pytest.raises(ModelError, match=r"failed \(Out of order\)\. Try again"):
        ask(connect(provider, failure(500, "Out of order")))
    assert len(server.calls) == MAX_TRIES


def test_a_wait_past_the_deadline_is_reported_at_once(connect, server, provider):
    with pytest.raises(ModelError, match="Try again in 900 s"):
        ask(connect(provider, failure(429, "Slow down", **{"retry-after": "900"})))
    assert len(server.calls) == 1


@pytest.mark.parametrize(("fault", "words"), [("error", "Upstream died"), ("drop", "broke off")])
def test_half_a_reply_is_never_an_answer(connect, server, provider, fault, words):
    with pytest.raises(ModelError, match=words):
        ask(connect(provider, Say("It is 4", fault=fault)), lambda *_: None)
    assert len(server.calls) == 1


def test_an_empty_reply_is_retried_and_then_reported(connect, provider):
    empty = Say(tokens=(11, 0))
    assert ask(connect(provider, empty, Say("42"))).text == "42"
    with pytest.raises(ModelError, match="empty reply"):
        ask(connect(provider, empty))


def test_a_web_page_is_no_reply(connect, provider):
    with pytest.raises(ModelError, match="Check --base-url"):
        ask(connect(provider, Fail(200, "<html>Sign in</html>")))


@pytest.mark.parametrize("status", [400, 401, 403, 500])
def test_a_key_that_the_server_echoes_is_in_no_error_or_log(connect, provider, status, caplog):
    caplog.set_level("INFO")
    with pytest.raises((SettingsError, ModelError)) as caught:
        ask(connect(provider, failure(status, "Bad credentials k-123456")))
    assert "k-123456" not in "".join(traceback.format_exception(caught.value)[-1:]) + caplog.text
    assert caught.value.__context__ is None
    assert (status == 401) == ("refused the key from the request" in str(caught.value))


def test_a_missing_model_is_named(connect, server, provider):
    advice = "ollama pull nope" if provider == "ollama" else "Check --model"
    name = "a/nope" if provider == "openrouter" else "nope"
    with pytest.raises(SettingsError, match=f"no model {name}.*{advice}"):
        ask(connect(provider, failure(404, "model 'nope' not found"), model=name))
    assert len(server.calls) == 1


def test_a_server_that_is_down_is_named(connect, dead_url, provider):
    advice = "ollama serve" if provider == "ollama" else "check --base-url"
    with pytest.raises(ModelError, match=f"{dead_url}.* does not answer.*{advice}"):
        ask(connect(provider, base_url=dead_url))


def test_a_redirect_is_not_followed(connect, server, provider):
    with pytest.raises(SettingsError, match="Check --base-url"):
        ask(connect(provider, Fail(307, "", {"location": f"{server.url}/elsewhere"})))
    assert "/elsewhere" not in [seen.path for seen in server.others]


def test_cancelling_closes_the_connection(connect, server, provider):
    deadline = Deadline(60)
    with pytest.raises(CancelledError):
        ask(connect(provider, Say("It is", fault="hang")), lambda *_: deadline.cancel(), deadline)
    assert server.hung_up.wait(30)


def test_a_silent_server_meets_the_deadline(connect, provider):
    model = connect(provider, Say(fault="hang"))
    with pytest.raises(OutOfTimeError):
        ask(model, deadline=Deadline(0.2))


def test_threads_and_a_running_event_loop_may_call(connect, provider):
    model = connect(provider, Say("42"))

    async def in_a_notebook():
        return ask(model).text

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: asyncio.run(in_a_notebook()), range(3))) == ["42"] * 3
