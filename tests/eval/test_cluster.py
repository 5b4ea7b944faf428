import os
import shutil
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from quod.core.errors import SettingsError, WorkerError
from quod.eval import EvalConfig
from quod.eval.cluster import Cluster, checked_address, open_executor
from quod.eval.datasets import open_dataset
from quod.eval.runner import Plan, run_benchmark
from quod.eval.store import Run
from tests.eval.samples import doubling_set

distributed = pytest.importorskip("distributed", reason="needs the `cluster` extra")

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}


def verdicts(output):
    return sorted((r.problem.id, r.answer, r.status) for r in Run.read(output).results())


def test_a_cluster_that_loses_a_worker_agrees_with_a_local_run(provider, tmp_path, monkeypatch):
    dataset = open_dataset(str(doubling_set(tmp_path / "set.jsonl", 16)))
    config = EvalConfig.from_provider("compatible", "m", base_url=provider.url)
    monkeypatch.setenv("COMPATIBLE_API_KEY", "the-clients")
    run_benchmark(config, dataset, Plan(workers=2), tmp_path / "local.json")
    provider.requests.clear()
    provider.hold_from = 5
    keys = {"COMPATIBLE_API_KEY": "a-workers"}
    with (
        distributed.LocalCluster(n_workers=2, env=keys, **LOOPBACK) as cluster,
        ThreadPoolExecutor(1) as background,
    ):
        plan = Plan(cluster=Cluster(cluster.scheduler_address))
        running = background.submit(run_benchmark, config, dataset, plan, tmp_path / "dask.json")
        assert all(provider.holding.acquire(timeout=200) for _ in range(2))
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        provider.release.set()
        assert running.result(timeout=200)["complete"]
    assert verdicts(tmp_path / "dask.json") == verdicts(tmp_path / "local.json")
    assert len(provider.requests) > 16  # the killed worker's problem was asked again
    assert {request["key"] for request in provider.requests} == {"Bearer a-workers"}


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_cluster_with_tls(tmp_path):
    cert, key = str(tmp_path / "cert.pem"), str(tmp_path / "key.pem")
    make = "openssl req -x509 -nodes -subj /CN=test -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    subprocess.run([*make.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    files = {
        f"tls_{role}_{part}": path
        for role in ("scheduler", "worker", "client")
        for part, path in (("cert", cert), ("key", key))
    }
    security = distributed.Security(require_encryption=True, tls_ca_file=cert, **files)
    options = {"processes": False, "protocol": "tls", "security": security, **LOOPBACK}
    with distributed.LocalCluster(n_workers=1, **options) as cluster:
        address = cluster.scheduler_address
        with open_executor(Cluster(address, cert, cert, key), None) as executor:
            assert sorted(executor.run(abs, [-1, -2, 3])) == [1, 2, 3]
        for wrong, cause in [((), "needs --tls-ca-file"), ((key, cert, key), "TLS files")]:
            with (
                pytest.raises(SettingsError, match=cause),
                open_executor(Cluster(address, *wrong), 1),
            ):
                pass


def test_a_lost_scheduler_is_named(monkeypatch):
    monkeypatch.setattr("quod.eval.cluster.CONNECT_SECONDS", 2)
    cluster = distributed.LocalCluster(n_workers=1, processes=False, protocol="tcp", **LOOPBACK)
    with cluster, open_executor(Cluster(cluster.scheduler_address), 1) as executor:
        results = executor.run(abs, range(3))
        assert next(results) == 0
        (closing := threading.Thread(target=cluster.close)).start()
        closing.join()
        with pytest.raises(WorkerError, match="scheduler was lost"):
            list(results)


@pytest.mark.parametrize("address", ["tcp://192.0.2.1:8786", "scheduler.invalid:8786", "0.0.0.0:1"])
def test_an_address_off_loopback_needs_tls(address):
    with pytest.raises(SettingsError, match="needs TLS"):
        checked_address(address)


@pytest.mark.parametrize(
    "address", ["127.0.0.1", "ws://127.0.0.1:1", "a.invalid@127.0.0.1:1", "[:"]
)
def test_a_malformed_address(address):
    with pytest.raises(SettingsError, match="not an address"):
        checked_address(address)


def test_addresses_that_are_allowed():
    assert checked_address("localhost:8786") == "tcp://localhost:8786"
    assert checked_address("tcp://[::1]:8786") == "tcp://[::1]:8786"
    assert checked_address("tls://scheduler.invalid:8786") == "tls://scheduler.invalid:8786"
