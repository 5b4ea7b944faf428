"""Downloads, against a hub on loopback."""

import os
import threading

import pytest

from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, ModelError, SettingsError
from quod.core.trace import Notice, Progress, ignore
from quod.models import convert, download, weights
from tests.models.hub import BODY, Hub
from tests.web.serving import until


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setattr(download, "_PAUSE_SECONDS", 0)
    with Hub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        yield hub


def obtain(name=None, listener=ignore):
    return weights.obtain(name, Deadline(60), listener)


def pieces():
    return list(download.models_folder().rglob("*.part"))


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


def test_later_downloads_do_not_go_to_a_hub_of_these_tests(hub, monkeypatch):
    from huggingface_hub import hf_hub_url

    monkeypatch.undo()
    assert hf_hub_url("owner/name", "file").startswith(os.environ.get("HF_ENDPOINT", "https://"))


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


def test_a_stalled_download_can_be_stopped(hub):
    hub.stall_halfway()
    deadline = Deadline(60)

    def stop_once_stalled():
        until(lambda: sum(piece.stat().st_size for piece in pieces()) == hub.drop_after)
        deadline.cancel()

    threading.Thread(target=stop_once_stalled).start()
    with pytest.raises(CancelledError):
        weights.obtain(None, deadline, ignore)
    assert [method for method, *_ in hub.asked] == ["HEAD", "GET"]  # it never timed out and retried


def test_a_hub_that_keeps_breaking_off_is_given_up_and_the_piece_is_kept(hub):
    hub.drop_after, hub.honours_ranges = 1000, False
    with pytest.raises(ModelError, match="Check the network and try again"):
        obtain()
    hub.drop_after, hub.honours_ranges = None, True
    assert obtain()[1].read_bytes() == BODY
    assert hub.asked[-1][2] == "bytes=1000-"


def test_the_piece_of_an_older_version_is_removed(hub):
    hub.drop_after, hub.honours_ranges, hub.body = 1000, False, bytes(len(BODY))
    etag, hub.etag = hub.etag, "older"
    with pytest.raises(ModelError):
        obtain()
    hub.drop_after, hub.body, hub.etag = None, BODY, etag
    assert obtain()[1].read_bytes() == BODY
    assert pieces() == []


def test_a_sign_in_page_is_not_taken_for_the_model(hub):
    hub.etag = None
    with pytest.raises(ModelError, match="sign-in page"):
        obtain()
    assert weights.stored(weights.DEFAULT) is None


@pytest.mark.parametrize("damaged", ["config.json", "model.safetensors"])
def test_a_damaged_checkpoint_is_named_and_leaves_no_piece(tmp_path, damaged):
    (tmp_path / "config.json").write_text("{}")
    (tmp_path / damaged).write_bytes(b"\xff" * 100)
    with pytest.raises(SettingsError, match=r"damaged\. Delete it"):
        convert.convert(tmp_path, tmp_path / "m.gguf", Deadline(60), ignore)
    assert list(tmp_path.glob("m.*")) == []


@pytest.mark.parametrize("spoilt", [BODY[:-1] + b"?", BODY + b"more"], ids=["changed", "longer"])
def test_a_damaged_download_is_not_kept(hub, spoilt):
    hub.body = spoilt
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
        ("~nobody-by-this-name/x", "neither a GGUF file here"),
        pytest.param("a/" + "b" * 5000, "neither a GGUF file here", id="long"),
        ("some/repo/../../../x.gguf", "not the name of a file"),
    ],
)
def test_a_wrong_name_is_explained(hub, name, said):
    hub.statuses["gone/repo"] = 404
    with pytest.raises(SettingsError, match=said):
        obtain(name)
