import socket
from dataclasses import replace

import pytest

from quod.core.deadline import Deadline
from quod.core.settings import Settings
from quod.models import PROVIDERS, open_model, remote
from tests.models.servers import FakeProvider

_MODELS = {
    "anthropic": "claude-haiku-4-5",
    "gemini": PROVIDERS["gemini"].default_model,
    "openai": PROVIDERS["openai"].default_model,
    "openrouter": "deepseek/deepseek-r1",
}


@pytest.fixture(autouse=True)
def _no_keys_and_short_waits(monkeypatch):
    for provider in PROVIDERS.values():
        for variable in provider.key_variables:
            monkeypatch.delenv(variable, raising=False)
    monkeypatch.delenv("OLLAMA_HOST", raising=False)
    monkeypatch.setattr(remote, "FIRST_WAIT_SECONDS", 0.001)


def pytest_itemcollected(item):
    # The product's own filter, which pytest resets for each test.
    item.add_marker(pytest.mark.filterwarnings("ignore:Sampling parameters"))


@pytest.fixture
def server():
    with FakeProvider() as running:
        yield running


@pytest.fixture
def dead_url():
    """A port that this test holds and does not listen on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def connect(server, monkeypatch):
    """Opens a provider's model on the fake server, which will follow the script."""

    def connect(provider, *script, **settings):
        server.script = list(script)
        if provider == "openai":  # only its own address is spoken to with the Responses API
            moved = replace(PROVIDERS[provider], base_url=f"{server.url}/v1")
            monkeypatch.setitem(PROVIDERS, provider, moved)
        chosen = {
            "base_url": server.url,
            "model": _MODELS.get(provider, "m"),
            "api_key": "k-123456",
        }
        return open_model(Settings(provider=provider, **(chosen | settings)), Deadline(60))

    return connect
