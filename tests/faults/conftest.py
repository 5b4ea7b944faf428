import sys

import pytest

from quod.models.embedding import REPOSITORY
from tests.models.hub import Hub

if sys.platform != "linux":
    pytest.skip("these tests follow processes with Linux's means", allow_module_level=True)


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    with Hub() as hub:
        hub.statuses[REPOSITORY] = 404
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        yield hub
