"""Runs jobs on a Dask cluster. No key is ever sent: each worker reads its own."""

import contextlib
import ipaddress
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from quod.core.errors import SettingsError, WorkerError
from quod.core.extras import require_extra
from quod.eval.executor import Executor

CONNECT_SECONDS = 15
_WORKER_WAIT_SECONDS = 120
_RECOUNT_SECONDS = 5


@dataclass(frozen=True)
class Cluster:
    """Without the three files, TLS settings come from Dask's own configuration."""

    address: str
    ca_file: str | None = None
    cert_file: str | None = None
    key_file: str | None = None


class DaskExecutor(Executor):
    """The scheduler runs a dead worker's jobs again elsewhere."""

    def __init__(self, client: Any, width: int | None) -> None:
        super().__init__(width or 1)
        self._client = client
        self._fixed = width is not None
        self._counted = -float("inf")
        self._futures: set[Any] = set()  # Dask forgets a job once nothing refers to it

    @property
    def width(self) -> int:
        if not self._fixed and time.monotonic() - self._counted > _RECOUNT_SECONDS:
            with contextlib.suppress(OSError):  # a lost scheduler shows in the jobs' results
                self._width = max(1, 2 * sum(self._client.nthreads().values()))
            self._counted = time.monotonic()
        return self._width

    def _start(self, function: Callable[[Any], Any], job: Any) -> None:
        from distributed.client import ClosedClientError

        try:
            future = self._client.submit(_call, _Sealed(function, job), pure=False)
        except ClosedClientError:
            raise WorkerError("The connection to the scheduler was lost.") from None
        self._futures.add(future)
        future.add_done_callback(lambda done: self._finished.put(lambda: self._value(done)))

    def _value(self, future: Any) -> Any:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        self._futures.discard(future)
        try:
            return future.result()
        except KilledWorker:
            raise WorkerError("One job killed several workers in a row. See their logs.") from None
        except (CancelledError, OSError):
            raise WorkerError("The connection to the scheduler was lost.") from None


@dataclass
class _Sealed:
    """Keeps Dask from searching a job for its own keys and tasks."""

    function: Callable[[Any], Any]
    job: Any


def _call(sealed: _Sealed) -> Any:
    return sealed.function(sealed.job)


@contextlib.contextmanager
def open_executor(cluster: Cluster | None, workers: int | None) -> Iterator[Executor]:
    if cluster is None:
        yield Executor(workers or 1)
        return
    address = checked_address(cluster.address)
    require_extra("cluster", "--scheduler")
    from distributed import Client

    security = _security(cluster) if address.startswith("tls:") else None
    try:
        client = Client(address, security=security, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, RuntimeError, TypeError) as error:
        raise SettingsError(f"Cannot reach the scheduler at {address}: {error}") from None
    with contextlib.closing(client):
        try:
            client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
        except TimeoutError:
            raise SettingsError(f"No worker has joined. Run: dask worker {address}") from None
        yield DaskExecutor(client, workers)


def checked_address(address: str) -> str:
    """Dask runs whatever it is sent, so an open connection may not leave this machine."""
    full = address if "://" in address else f"tcp://{address}"
    try:
        parts = urlsplit(full)
        valid = parts.scheme in ("tcp", "tls") and parts.port and "@" not in full and not parts.path
    except ValueError:
        valid = False
    if not valid or not parts.hostname or parts.query or parts.fragment:
        raise SettingsError(f"{address!r} is not an address such as tcp://127.0.0.1:8786.")
    if parts.scheme != "tls" and not _is_loopback(parts.hostname):
        raise SettingsError(
            f"A scheduler that is not on loopback needs TLS. Use tls://{parts.netloc} with "
            "--tls-ca-file, --tls-cert and --tls-key."
        )
    return full


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _security(cluster: Cluster) -> Any:
    from distributed import Security

    files = {
        "tls_ca_file": cluster.ca_file,
        "tls_client_cert": cluster.cert_file,
        "tls_client_key": cluster.key_file,
    }
    given = {name: path for name, path in files.items() if path}
    if missing := [path for path in given.values() if not os.path.isfile(path)]:
        raise SettingsError(f"{missing[0]} is not a file.")
    security = Security(require_encryption=True, **given)
    if not (security.tls_ca_file and security.tls_client_cert):
        raise SettingsError("A tls:// scheduler needs --tls-ca-file, --tls-cert and --tls-key.")
    try:
        security.get_connection_args("client")
    except OSError as error:
        raise SettingsError(f"The TLS files cannot be used: {error}") from None
    return security
