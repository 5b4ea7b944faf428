import threading
from http.server import ThreadingHTTPServer

import pytest

from quod.models.embedding import REPOSITORY
from tests.models.test_download import BODY, Hub
from tests.web.serving import Server, baker, provider


class StallingHub(Hub):
    """Sends half of a file, and then nothing until the client hangs up."""

    def do_GET(self):  # noqa: N802
        super().do_GET()
        if self.command == "GET" and self.path.endswith(".gguf"):
            self.server.resume.wait(60)


@pytest.fixture(scope="session")
def hub():
    """Stands in for the model hub, so that no test can start a real download."""
    with ThreadingHTTPServer(("127.0.0.1", 0), StallingHub) as hub:
        hub.asked, hub.statuses, hub.body = [], {REPOSITORY: 404}, BODY
        hub.files, hub.drop_after, hub.resume = ["m-Q4_K_M.gguf"], len(BODY) // 2, threading.Event()
        hub.handle_error = lambda *_: None
        threading.Thread(target=hub.serve_forever, args=(0.05,), daemon=True).start()
        yield hub
        hub.resume.set()
        hub.shutdown()


@pytest.fixture(scope="session")
def server(tmp_path_factory, hub):
    variables = {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "COMPATIBLE_API_KEY": "the-servers-own-key",
        "QUOD_AIDS": "parse,hints,critics",
    }
    with Server(tmp_path_factory.mktemp("served"), **variables) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def model():
    """A provider, and in `choice` the fields of a request that choose it."""
    with provider(baker()) as fake:
        fake.choice = {"provider": "compatible", "base_url": f"{fake.url}/v1", "model": "scripted"}
        yield fake
