"""Seeded fuzzing of what servers send and of what people type as an address or a model."""

import json
import os
import random
from contextlib import suppress

import httpx2
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from quod.core.deadline import Deadline
from quod.core.errors import QuodError, SettingsError
from quod.core.settings import Settings
from quod.models import list_models, remote, weights
from quod.models.base import Message, Request
from quod.models.faults import ServerError
from quod.models.providers import choose_endpoint
from quod.models.thinking import ThinkSplitter
from tests.models import servers
from tests.models.servers import Fail, Say

ROUNDS = int(os.environ.get("QUOD_TEST_ROUNDS", 4))
ODD = [None, 7, -1.5, True, "", "text", [], [None], ["text"], {}, {"a": 1}]
STREAMS = {
    "ollama": servers.ollama_stream,
    "compatible": lambda say: servers.chat_stream(say, router=False),
    "openrouter": lambda say: servers.chat_stream(say, router=True),
    "openai": lambda say: servers.responses_stream(say, "m"),
    "anthropic": lambda say: servers.messages_stream(say, "m"),
    "gemini": lambda say: servers.gemini_stream(say, "m"),
}


def spoilt(value, chance):
    """The value with one part replaced by something of another shape."""
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.05:
        return chance.choice(ODD)
    copy = value.copy()
    place = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[place] = spoilt(value[place], chance)
    return copy


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("provider", STREAMS)
def test_a_stream_of_the_wrong_shape_gives_a_reply_or_a_message(
    connect, server, monkeypatch, provider
):
    monkeypatch.setattr(remote, "MAX_TRIES", 1)
    model, chance = connect(provider), random.Random(provider)
    for _ in range(ROUNDS):
        events = list(STREAMS[provider](Say("Four", thought="Hm", call=("add", {"a": 1}))))
        at = chance.choice([at for at, event in enumerate(events) if "{" in event])
        head, brace, rest = events[at].partition("{")
        events[at] = f"{head}{json.dumps(spoilt(json.loads(brace + rest), chance))}\n\n"
        server.script = [Fail(200, "".join(events), {"content-type": "text/event-stream"})]
        with suppress(QuodError):
            reply = model.complete(Request([Message("user", "2 + 2?")]), Deadline(60))
            assert isinstance(reply.text + reply.reasoning, str), events[at]
            assert isinstance(reply.usage.input_tokens + reply.usage.output_tokens, int | float)


@pytest.mark.parametrize("provider", ["ollama", "gemini", "compatible"])
def test_a_list_or_a_card_of_the_wrong_shape_is_explained(connect, server, provider):
    chance = random.Random(provider)
    card = {"name": "m", "id": "m", "supportedGenerationMethods": ["generateContent"]}
    facts = {"general.architecture": "a", "a.context_length": 9}
    page = {"models": [card], "data": [card], "model_info": facts, "capabilities": ["thinking"]}
    for _ in range(ROUNDS):
        paths = ("/api/tags", "/api/show", "/v1beta/models", "/v1/models")
        server.pages = dict.fromkeys(paths, spoilt(page, chance))
        with suppress(QuodError):
            assert set(list_models(Settings(provider=provider, base_url=server.url))) <= {
                "m",
                "text",
                "",
            }
            if provider == "ollama":
                connect(provider)


@pytest.mark.parametrize("address", ["[::1]]", "[::1]%]", "é%"])
def test_an_address_that_no_client_could_call_is_refused(address):
    with pytest.raises(SettingsError, match="not an address"):
        choose_endpoint(Settings(base_url=address))


def pieces(*parts):
    return st.lists(st.sampled_from(parts), max_size=8).map("".join)


@given(
    pieces("http://", "https://", "[", "]", "::", ":", "1", "99999", ".", "/", "é", "℀", "%", "a"),
    st.sampled_from([None, "ollama", "compatible"]),
)
def test_any_address_is_read_or_refused(address, provider):
    with suppress(SettingsError):
        endpoint = choose_endpoint(Settings(provider=provider, base_url=address or None))
        assert httpx2.URL(endpoint.base_url).scheme in ("http", "https")


@given(pieces("a", "/", ":", "~", "..", "\0", "\ud800", ".gguf", "-00001-of-00000", "x" * 300))
@example("~\0")
@example("a/a:a-00001-of-00000.gguf")
def test_any_model_name_is_looked_up_or_refused(name):
    with suppress(SettingsError):
        assert weights.stored(name) is None


@given(
    pieces("Mon, ", "1 ", "Jan ", "99999999999 ", "2030 ", "00:00:00 ", "+99999999999", "GMT", "-")
)
@example("1 Jan 99999999999 00:00:00 ")
def test_any_retry_after_is_a_wait_or_none(value):
    assert (ServerError.from_response(429, "", {"retry-after": value}).retry_after or 0) >= 0


@given(pieces("<think>", "</think>", "<", "think>", "</", "a", " "), st.integers(1, 9))
def test_where_a_reply_is_cut_does_not_change_its_answer(text, size):
    whole, cut = ThinkSplitter(), ThinkSplitter()
    whole.feed(text)
    for at in range(0, len(text), size):
        cut.feed(text[at : at + size])
    assert cut.close() == whole.close()


def test_halves_of_a_surrogate_pair_are_joined_or_replaced():
    splitter = ThinkSplitter()
    for piece in ("\ud835", "\udc65 = 4", "\ud800"):
        splitter.feed(piece)
    assert splitter.close()[0] == "\U0001d465 = 4\ufffd"
