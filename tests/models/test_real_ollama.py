"""A real Ollama with the 135M model, through its own protocol, OpenAI's and Anthropic's."""

import json
import os
import shutil
import socket
import subprocess
import time

import pytest

from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, ContextLengthError, SettingsError
from quod.core.settings import Settings
from quod.models import list_models, ollama_status, open_model
from quod.models.base import Message, Request
from quod.pipeline.run import solve_problem
from tests.models.problems import PLUMS

PROTOCOLS = ["ollama", "compatible", "anthropic"]
MODELFILE = '''FROM {weights}
TEMPLATE """{{{{ range .Messages }}}}<|im_start|>{{{{ .Role }}}}
{{{{ .Content }}}}<|im_end|>
{{{{ end }}}}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
PARAMETER num_ctx 2048
'''


@pytest.fixture(scope="module")
def ollama(request, tmp_path_factory):
    """Settings for the model, given a protocol."""
    if not (program := shutil.which("ollama")):
        pytest.skip("ollama is not on PATH")
    folder = tmp_path_factory.mktemp("ollama")
    (folder / "Modelfile").write_text(
        MODELFILE.format(weights=request.getfixturevalue("tiny_gguf"))
    )
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{probe.getsockname()[1]}"
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "OLLAMA_HOST": url,
        "OLLAMA_MODELS": str(folder / "models"),
        "OLLAMA_NO_CLOUD": "1",
    }

    def settings(provider, **more):
        chosen = {"model": "tiny", "context_tokens": 2048, "environment_keys": False}
        return Settings(provider=provider, base_url=url, **(chosen | more))

    with (folder / "log").open("wb") as log:
        server = subprocess.Popen([program, "serve"], env=environment, stdout=log, stderr=log)
    try:
        while not ollama_status(settings("ollama")).running:
            assert server.poll() is None, (folder / "log").read_text()
            time.sleep(0.2)
        create = [program, "create", "tiny"]
        subprocess.run(create, cwd=folder, env=environment, check=True, capture_output=True)
        yield settings
    finally:
        server.terminate()
        server.wait()
        shutil.rmtree(folder / "models", ignore_errors=True)


def ask(settings, text, on_text=None, deadline=None, **request):
    deadline = deadline or Deadline(240)
    model = open_model(settings, deadline)
    return model.complete(Request([Message("user", text)], **request), deadline, on_text)


@pytest.mark.parametrize("provider", PROTOCOLS)
def test_a_reply_streams_and_is_counted_and_capped(ollama, provider):
    pieces = []
    reply = ask(
        ollama(provider), "Tell a story.", lambda _, text: pieces.append(text), max_tokens=6
    )
    assert len(pieces) > 1 and "".join(pieces) == reply.text
    assert (reply.finish, reply.usage.output_tokens) == ("length", 6)
    assert reply.usage.input_tokens > 5


@pytest.mark.parametrize("provider", PROTOCOLS)
def test_a_problem_is_solved(ollama, provider):
    result = solve_problem(PLUMS, ollama(provider, effort="low", aids="none", timeout=280))
    assert result.model == f"{provider}/tiny" and result.model_calls >= 1
    # A model this small proves the plumbing, and may be wrong.
    assert result.outcome == "solved", result.reason
    assert result.evidence in ("unchecked", "corroborated")


@pytest.mark.parametrize("provider", ["ollama", "compatible"])
def test_a_schema_is_obeyed(ollama, provider):
    schema = {"type": "object", "properties": {"ok": {"type": "boolean"}}, "required": ["ok"]}
    reply = ask(ollama(provider), "Say yes.", json_schema=schema, max_tokens=30)
    assert isinstance(json.loads(reply.text)["ok"], bool)


@pytest.mark.parametrize("provider", PROTOCOLS)
def test_a_missing_model_is_named(ollama, provider):
    with pytest.raises(SettingsError, match="no model absent"):
        ask(ollama(provider, model="absent"), "Hello")


def test_a_prompt_past_the_context_is_refused(ollama):
    with pytest.raises(ContextLengthError, match="QUOD_CONTEXT_TOKENS"):
        ask(ollama("ollama"), "apple " * 2500, max_tokens=4)


def test_cancelling_stops_a_reply(ollama):
    deadline = Deadline(240)
    with pytest.raises(CancelledError):
        ask(ollama("ollama"), "Tell a story.", lambda *_: deadline.cancel(), deadline)


def test_it_is_noticed_and_its_models_are_listed(ollama):
    assert "--model tiny" in ollama_status(ollama("ollama")).advice
    assert list_models(ollama("ollama")) == list_models(ollama("compatible")) == ["tiny:latest"]
