"""Downloads, against a hub on loopback."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, ModelError, SettingsError
from quod.core.trace import Notice, Progress, ignore
from quod.models import download, weights

BODY = b"GGUF" + bytes(range(256)) * 24_000


class Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self.do_GET()

    def do_GET(self):
        hub, parts = self.server, self.path.split("?")[0].strip("/").split("/")
        listing = parts[0] == "api"
        repo = "/".join(parts[2:4] if listing else parts[:2])
        hub.asked.append((self.command, repo, self.headers.get("Range")))
        if repo in hub.statuses:
            return self.send_error(hub.statuses[repo])
        entries = [{"type": "file", "path": name, "size": 1, "oid": "0"} for name in hub.files]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        body = json.dumps(entries).encode() if listing else hub.body[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(BODY).hexdigest())
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: hub.drop_after])
        return None


@pytest.fixture
def hub(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.asked, server.statuses, server.body, server.drop_after = [], {}, BODY, None
    server.files = ["README.md", "m-F16.gguf", "m-Q4_K_M.gguf", "mmproj-Q4_K_M.gguf"]
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    yield server
    server.shutdown()
    server.server_close()


def obtain(name=None, listener=ignore):
    return weights.obtain(name, Deadline(60), listener)


def test_the_first_download_states_its_size_and_later_runs_ask_nothing(hub):
    events = []
    name, path = obtain(listener=events.append)
    assert (name, path.name, path.read_bytes()) == (weights.DEFAULT, weights.DEFAULT_FILE, BODY)
    assert isinstance(events[0], Notice)
    assert "(6 MB)" in events[0].text
    assert events[-1] == Progress(weights.DEFAULT_FILE, len(BODY), len(BODY))
    hub.asked.clear()
    assert obtain() == (name, path)
    assert hub.asked == []


def test_an_interrupted_download_resumes(hub):
    deadline = Deadline(60)
    with pytest.raises(CancelledError):
        weights.obtain(None, deadline, lambda e: isinstance(e, Progress) and deadline.cancel())
    assert weights.stored(weights.DEFAULT) is None
    assert obtain()[1].read_bytes() == BODY
    assert hub.asked[-1][2].startswith("bytes=")


def test_a_dropped_connection_is_picked_up(hub):
    hub.drop_after = 2_500_000
    assert obtain()[1].read_bytes() == BODY


def test_a_damaged_download_is_not_kept(hub):
    hub.body = BODY[:-1] + b"?"
    with pytest.raises(ModelError, match="damaged"):
        obtain()
    hub.body = BODY
    assert obtain()[1].read_bytes() == BODY


@pytest.mark.parametrize("status", [403, 404])
def test_a_refusal_brings_the_fallback_and_is_remembered(hub, status):
    hub.statuses[weights.DEFAULT] = status
    events = []
    assert obtain(listener=events.append)[0] == weights.FALLBACK
    assert "quod doctor --retry-default" in events[0].text
    with pytest.raises(download.HubRefusedError):
        weights.retry_default(Deadline(60), ignore)
    hub.statuses.clear()
    assert obtain()[0] == weights.FALLBACK
    weights.retry_default(Deadline(60), ignore)
    assert obtain()[0] == weights.DEFAULT


def test_an_outage_brings_no_fallback(hub):
    hub.statuses[weights.DEFAULT] = 503
    with pytest.raises(ModelError, match="HTTP 503"):
        obtain()
    assert weights.default_name() == weights.DEFAULT


def test_a_repository_or_a_file_in_it_can_be_named(hub):
    assert obtain("some/repo")[1].name == "m-Q4_K_M.gguf"
    assert obtain("some/repo:m-F16.gguf")[1].name == "m-F16.gguf"


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("gone/repo", "HTTP 404"),
        ("llama3:8b", "give --provider"),
        ("models/absent.gguf", "neither a GGUF file here"),
        ("some/repo/../../../x.gguf", "not the name of a file"),
    ],
)
def test_a_wrong_name_is_explained(hub, name, said):
    hub.statuses["gone/repo"] = 404
    with pytest.raises(SettingsError, match=said):
        obtain(name)
