import pytest

from quod.models.embedding import REPOSITORY
from tests.models.hub import Hub
from tests.web.serving import Server, baker, provider


@pytest.fixture(scope="session")
def hub():
    """Stands in for the model hub, so that no test can start a real download."""
    with Hub() as hub:
        hub.statuses[REPOSITORY] = 404
        hub.stall_halfway()
        yield hub


@pytest.fixture(scope="session")
def server(tmp_path_factory, hub):
    variables = {
        "HF_ENDPOINT": hub.url,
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
