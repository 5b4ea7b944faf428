"""Listens at an address, and serves until it is interrupted."""

import errno
import socket
import threading
from collections.abc import Callable

import uvicorn

from quod.core.errors import SettingsError
from quod.core.settings import Settings
from quod.pipeline.run import solve_problem
from quod.web.app import create_app
from quod.web.jobs import Jobs
from quod.web.policy import Policy

_BACKLOG = 512
_SHUTDOWN_SECONDS = 5
# Longer than a client keeps an idle connection, so that it never writes to one being closed.
_KEEP_ALIVE_SECONDS = 75


class _Server(uvicorn.Server):
    def __init__(self, policy: Policy, on_ready: Callable[[], None]) -> None:
        self._jobs = Jobs()
        self._on_ready = on_ready
        config = uvicorn.Config(
            create_app(policy, self._jobs),
            log_level="warning",
            access_log=False,
            server_header=False,
            ws="none",
            lifespan="off",
            backlog=_BACKLOG,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._jobs.cancel_all()
        await super().shutdown(sockets)


def serve(policy: Policy, host: str, port: int, on_ready: Callable[[str], None]) -> None:
    """`on_ready` is given the page's address. Port 0 takes any free one."""
    policy.verify(host)
    with _listen(host, port) as listener:
        threading.Thread(target=_warm_up, daemon=True).start()
        _Server(policy, lambda: on_ready(_address(listener))).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SettingsError(f"Port {port} is in use. Choose another with --port.") from None
        raise SettingsError(f"Cannot listen on {host}, port {port}: {error}") from None
    # Connections inherit this. Without it each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _warm_up() -> None:
    """A solver takes a second or two to load, which can pass while the page opens."""
    solve_problem("solve x^2 = 4", Settings(use_model=False, history=False))
