"""Which server is called, with which key, and what `local_only` refuses."""

import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quod.cli.app import run
from quod.core.deadline import Deadline
from quod.core.errors import SettingsError
from quod.core.settings import Settings
from quod.models import PROVIDERS, check_settings, list_models, ollama_status, open_model
from quod.models.base import Message, Request
from quod.models.providers import choose_endpoint
from tests.models.servers import Fail, Say

SERVED = [name for name in PROVIDERS if name not in ("embedded", "t5")]
HELLO = Request([Message("user", "Hello")])


@pytest.mark.parametrize(
    ("provider", "given", "name", "address"),
    [
        (None, "http://localhost:8000", "compatible", "http://localhost:8000/v1"),
        (None, "localhost:1234/v1/chat/completions", "compatible", "http://localhost:1234/v1"),
        (None, "llm.example.com/x/v2/", "compatible", "https://llm.example.com/x/v2"),
        (None, "http://box:11434/v1", "ollama", "http://box:11434"),
        (None, "https://openrouter.ai", "openrouter", "https://openrouter.ai/api/v1"),
        (None, "https://api.anthropic.com/v1/messages", "anthropic", "https://api.anthropic.com"),
        ("Ollama", None, "ollama", "http://127.0.0.1:11434"),
        ("ollama", "box", "ollama", "http://box:11434"),
    ],
)
def test_the_address_chooses_the_provider(provider, given, name, address):
    endpoint = choose_endpoint(Settings(provider=provider, base_url=given))
    assert (endpoint.provider.name, endpoint.base_url) == (name, address)


@pytest.mark.parametrize(
    ("host", "address"),
    [
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":9000", "http://127.0.0.1:9000"),
        ("::1", "http://[::1]:11434"),
        ("https://example.com/ollama/", "https://example.com/ollama"),
    ],
)
def test_ollama_host_is_read_as_ollama_reads_it(monkeypatch, host, address):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert choose_endpoint(Settings(provider="ollama")).base_url == address


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"provider": "claude"}, "Choose from embedded, ollama"),
        ({"provider": "compatible"}, "--base-url"),
        ({"base_url": "ftp://box"}, "not an address"),
        ({"base_url": "http://box:port"}, "not an address"),
        ({"base_url": "http://me:secret@box"}, "Give the key separately"),
        ({"local_only": True, "web": True}, "refuses web search"),
        ({"local_only": True, "provider": "gemini"}, "a cloud provider"),
        ({"local_only": True, "base_url": "https://api.example.com/v1"}, "not on this machine"),
        ({"local_only": True, "provider": "ollama", "model": "gpt-oss:120b-cloud"}, "its cloud"),
    ],
)
def test_wrong_settings_say_what_to_do(settings, words):
    with pytest.raises(SettingsError, match=words) as caught:
        check_settings(Settings(**settings))
    assert "secret" not in str(caught.value)


@given(st.sampled_from([None, *SERVED]), st.text(":/[].@ab1 \n%", max_size=16))
def test_any_address_is_accepted_or_explained(provider, text):
    try:
        endpoint = choose_endpoint(Settings(provider=provider, base_url=f"http://{text}"))
    except SettingsError as error:
        assert "base URL" in str(error)
    else:
        assert endpoint.base_url.startswith("http://")


def test_local_only_allows_a_local_server_but_not_its_cloud_models(connect, server):
    assert connect("ollama", Say("Hi"), local_only=True).complete(HELLO, Deadline(60)).text == "Hi"
    server.pages["/api/show"] = {"remote_host": "https://example.com"}
    with pytest.raises(SettingsError, match="runs in its cloud"):
        connect("ollama", local_only=True)


def test_checking_settings_imports_no_client():
    code = (
        "import sys; from quod.core.settings import Settings; from quod import models;"
        "models.check_settings(Settings(provider='openai'));"
        "print({'httpx2', 'pydantic_ai', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.fixture
def secrets(monkeypatch):
    """Everything that Quod or an SDK might pick up."""
    names = [variable for provider in PROVIDERS.values() for variable in provider.key_variables]
    for name in (*names, "ANTHROPIC_AUTH_TOKEN", "OPENAI_ORG_ID", "OPENAI_ADMIN_KEY"):
        monkeypatch.setenv(name, f"env-{name}")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "X-Gateway: env-header")


def sent_secrets(server):
    seen = server.calls + server.others
    words = {word for s in seen for value in s.headers.values() for word in value.split()}
    assert not any("env-" in f"{s.path}{s.body}" for s in seen)
    return {word for word in words if word.startswith(("env-", "mine"))}


@pytest.mark.parametrize("provider", SERVED)
def test_the_requests_key_wins(connect, server, secrets, provider):
    connect(provider, Say("Hi"), api_key=" mine\n").complete(HELLO, Deadline(60))
    assert sent_secrets(server) == {"mine"}


@pytest.mark.parametrize("provider", SERVED)
def test_a_provider_gets_only_its_own_variable(connect, server, secrets, provider):
    connect(provider, Say("Hi"), api_key=None).complete(HELLO, Deadline(60))
    assert sent_secrets(server) == {f"env-{PROVIDERS[provider].key_variables[0]}"}


@pytest.mark.parametrize("provider", SERVED)
def test_forbidden_environment_keys_are_not_sent(server, secrets, provider):
    server.script = [Say("Hi")]
    settings = Settings(provider=provider, model="a/b", base_url=server.url, environment_keys=False)
    assert open_model(settings, Deadline(60)).complete(HELLO, Deadline(60)).text == "Hi"
    assert sent_secrets(server) == set()


@pytest.mark.parametrize("status", [401, 400])
def test_a_key_reaches_no_output_and_no_stored_file(
    server, knowledge, quod_home, capsys, monkeypatch, status
):
    monkeypatch.setenv("OPENROUTER_API_KEY", "sk-or-private")
    server.script = [Fail(status, {"error": {"code": status, "message": "Bad sk-or-private"}})]
    problem = "Jo has as many figs as a spider has legs. How many has she?"
    with suppress(SystemExit):
        run([problem, "--json", "--provider", "openrouter", "--base-url", server.url])
    shown = "".join(capsys.readouterr())
    assert server.calls and "OpenRouter" in shown and "sk-or-private" not in shown
    files = [path for path in quod_home.glob("*") if path.is_file()]
    assert not any(b"sk-or-private" in path.read_bytes() for path in files)


def test_a_missing_key_is_reported_before_any_call(connect, server):
    with pytest.raises(SettingsError, match=r"needs a key\. Set OPENAI_API_KEY"):
        connect("openai", api_key=None)
    assert server.calls == []


def test_a_mangled_key_is_not_repeated(connect):
    with pytest.raises(SettingsError, match="Copy it again") as caught:
        connect("openai", api_key="sk-abc…def")
    assert "sk-abc" not in str(caught.value)


GEMINI_CARDS = [
    {"name": "models/b", "supportedGenerationMethods": ["generateContent"]},
    {"name": "models/a", "supportedGenerationMethods": ["generateContent"]},
    {"name": "models/e", "supportedGenerationMethods": ["embedContent"]},
]
CARDS = {"data": [{"id": "b"}, {"id": "a"}]}


@pytest.mark.parametrize(
    ("provider", "path", "page"),
    [
        ("ollama", "/api/tags", {"models": [{"name": "b"}, {"name": "a"}]}),
        ("gemini", "/v1beta/models", {"models": GEMINI_CARDS}),
        ("openrouter", "/api/v1/models", CARDS),
        *((name, "/v1/models", CARDS) for name in ("openai", "anthropic", "compatible")),
    ],
)
def test_models_are_listed(server, provider, path, page):
    server.pages[path] = page
    assert list_models(Settings(provider=provider, base_url=server.url, api_key="mine")) == list(
        "ab"
    )
    assert sent_secrets(server) == {"mine"}


def test_a_server_with_one_model_needs_no_name(server):
    server.pages["/v1/models"] = {"data": [{"id": "only"}]}
    assert open_model(Settings(base_url=server.url), Deadline(60)).name == "compatible/only"
    server.pages["/v1/models"] = CARDS
    with pytest.raises(SettingsError, match="Choose one with --model: a, b"):
        open_model(Settings(base_url=server.url), Deadline(60))


def test_a_running_ollama_is_noticed_and_gets_no_other_providers_key(server, monkeypatch):
    server.pages |= {
        "/api/version": {"version": "0.24.0"},
        "/api/tags": {"models": [{"name": "a"}]},
    }
    monkeypatch.setenv("OLLAMA_HOST", server.url)
    status = ollama_status(Settings(provider="openai", api_key="mine"))
    assert (status.running, status.version, status.models) == (True, "0.24.0", ("a",))
    assert "quod --provider ollama --model a" in status.advice
    assert sent_secrets(server) == set()


def test_a_stopped_ollama_is_no_error(dead_url):
    status = ollama_status(Settings(provider="ollama", base_url=dead_url))
    assert (status.running, status.base_url) == (False, dead_url)
