"""Who may call a server, and what they may choose."""

import asyncio
import socket

import httpx2
import pytest

from quod.cli.app import run
from quod.core.deadline import Deadline
from quod.core.settings import Settings
from quod.models import weights
from quod.web.app import create_app
from quod.web.jobs import Jobs
from quod.web.lanes import BusyError, Lane, Place
from quod.web.policy import ForbiddenError, Policy

TOKEN = "a-token-for-the-tests"
OWN = Settings(provider="compatible", base_url="http://127.0.0.1:9/v1", model="ours")


@pytest.fixture(scope="module")
def get():
    """Calls the application in this process, so that no header here names a real host."""
    policies = {
        "loopback": Policy(Settings()),
        "shared": Policy(Settings(), TOKEN, host_names=("quod.example",)),
    }
    apps = {name: create_app(policy, Jobs()) for name, policy in policies.items()}

    async def ask(kind, path, headers):
        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(apps[kind])) as client:
            return await client.get(f"http://localhost:8765{path}", headers=headers)

    return lambda kind, path, **headers: asyncio.run(ask(kind, path, headers))


@pytest.mark.parametrize(
    ("host", "on_loopback", "when_shared"),
    [
        ("localhost:8765", 200, 200),
        ("127.0.0.1", 200, 200),
        ("[::1]:8765", 200, 200),
        ("192.0.2.7:8765", 403, 200),
        ("Quod.Example", 403, 200),
        ("other.example:8765", 403, 403),
        ("localhost.other.example", 403, 403),
        ("localhost:8765@other.example", 403, 403),
        ("", 403, 403),
    ],
)
def test_host(get, host, on_loopback, when_shared):
    assert get("loopback", "/api/health", host=host).status_code == on_loopback
    assert get("shared", "/api/health", host=host).status_code == when_shared


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://localhost:8765", 200),
        ("http://localhost:3000", 403),
        ("https://other.example", 403),
        ("null", 403),
    ],
)
def test_origin(get, origin, status):
    assert get("loopback", "/api/history", origin=origin).status_code == status


@pytest.mark.parametrize("path", ["/", "/static/js/main.js", "/api/health", "/nothing"])
def test_every_reply_has_the_content_security_policy(get, path):
    policy = get("loopback", path).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


def test_a_shared_server_asks_for_its_token(get):
    assert get("shared", "/api/history", authorization=f"Bearer {TOKEN}").status_code == 200
    for sent in ("", "Bearer", f"Bearer {TOKEN}x", f"Basic {TOKEN}", "Bearer é".encode()):
        assert get("shared", "/api/history", authorization=sent).status_code == 401
    assert get("shared", "/api/models").status_code == 401
    assert get("shared", "/").status_code == 200


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--host", "0.0.0.0"], "needs an access token"),
        (["--host", ""], "needs an access token"),
        (["--allow-host", "quod.example"], "needs an access token"),
        (["--host", "0.0.0.0", "--token", "short"], "12 or more"),
        (["--host", "0.0.0.0", "--token", TOKEN], "needs real confinement"),
        (["--provider", "acme"], "no provider"),
    ],
)
def test_an_unsafe_server_does_not_start(arguments, words, capsys, monkeypatch):
    monkeypatch.setenv("QUOD_SANDBOX", "unconfined")
    assert run(["serve", *arguments]) == 2
    assert words in capsys.readouterr().err


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "is in use" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("own", "asked"),
    [
        (OWN, {"base_url": "http://127.0.0.1:9/other"}),
        (OWN, {"provider": "embedded"}),
        (Settings(), {"model": "/models/other.gguf"}),
        (Settings(), {"model": "someone/large-GGUF"}),
        (Settings(), {"model": weights.FALLBACK}),
        (Settings(), {"context_tokens": 10**8}),
        (Settings(use_model=False), {"use_model": True}),
    ],
)
def test_what_only_a_client_on_loopback_may_choose(own, asked):
    chosen = Policy(own).settings_for(asked)
    assert {name: getattr(chosen, name) for name in asked} == asked
    with pytest.raises(ForbiddenError):
        Policy(own, TOKEN).settings_for(asked)


def test_a_client_cannot_loosen_the_servers_limits():
    own = Settings(timeout=20, local_only=True, history=False)
    asked = {"timeout": 999, "local_only": False, "history": True, "effort": "high"}
    chosen = Policy(own, TOKEN).settings_for(asked)
    assert {name: getattr(chosen, name) for name in asked} == asked | {
        "timeout": 20,
        "local_only": True,
        "history": False,
    }


def test_the_environments_keys_are_lent_only_on_purpose_and_never_to_a_clients_address():
    assert not Policy(OWN).settings_for({}).environment_keys
    lending = Policy(OWN, server_keys=True)
    assert lending.settings_for({"provider": "openai"}).environment_keys
    assert not lending.settings_for({"base_url": "http://127.0.0.1:9/other"}).environment_keys


def test_another_provider_does_not_inherit_the_servers_address():
    other = Policy(OWN).settings_for({"provider": "anthropic", "api_key": "k"})
    assert (other.base_url, other.model) == (None, None)
    same = Policy(OWN).settings_for({"provider": "compatible", "model": ""})
    assert (same.base_url, same.model) == (OWN.base_url, "ours")


def test_a_lane_serves_in_order_and_is_bounded():
    lane = Lane("the solvers", width=1, waiting=2, retry_after=1)
    first, second, third = Place(lane), Place(lane), Place(lane)
    with pytest.raises(BusyError):
        Place(lane)
    third.wait(Deadline(0))
    assert [place.waiting for place in (first, second, third)] == [False, True, True]
    first.leave()
    assert (second.waiting, third.waiting, len(lane)) == (False, True, 2)
