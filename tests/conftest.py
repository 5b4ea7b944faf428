import importlib
import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.knowledge.fixtures import knowledge, knowledge_cache  # noqa: F401

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

for variable in [name for name in os.environ if name.startswith("QUOD_")]:
    if not variable.startswith("QUOD_TEST_"):
        del os.environ[variable]
# An unforeseen exception in a tool must fail a test, not pass as `unsolved`.
os.environ["QUOD_DEBUG"] = "1"
# llama.cpp's threads spin while they wait for each other, which crawls on a busy machine.
os.environ["QUOD_THREADS"] = "1"


@pytest.fixture(scope="session", autouse=True)
def hub_client_knows_the_real_hub():
    """It keeps the HF_ENDPOINT that it was imported under, and tests point that at stand-ins."""
    importlib.import_module("quod.models.download")  # first, to turn the client's telemetry off
    importlib.import_module("huggingface_hub.constants")


@pytest.fixture(autouse=True)
def ctrl_c_raises():
    """A shell's background job ignores Ctrl-C, and CP-SAT, run in this process, makes it fatal."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def quod_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("QUOD_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def shared():
    """The folder beside the checkout that holds `data` and `cases`."""
    if not (SHARED / "data").is_dir():
        pytest.skip("the public data sets are not in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def model_cache():
    """A folder that keeps downloaded models between test runs."""
    folder = Path(os.environ.get("QUOD_TEST_CACHE", Path.home() / ".cache" / "quod-tests"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def tiny_gguf(model_cache):
    """The real SmolLM2-135M-Instruct, downloaded and converted once."""
    from quod.core.deadline import Deadline
    from quod.core.errors import ModelError, SettingsError
    from quod.models.weights import obtain

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUOD_HOME", str(model_cache))
        try:
            return obtain("HuggingFaceTB/SmolLM2-135M-Instruct", Deadline(600), lambda _: None)[1]
        except (ModelError, SettingsError) as error:
            pytest.skip(f"the 135M model cannot be downloaded: {error}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


def _failed_if_skipped(report):
    if report.skipped and os.environ.get("QUOD_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report
