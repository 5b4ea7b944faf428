"""`quod serve`."""

import os
import sys
import threading
import webbrowser
from typing import Annotated

from typer import Option

from quod.cli import options
from quod.core.settings import Settings

app = options.new_app()


@app.command()
@options.solving
def serve(
    settings: Settings,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Any address but loopback needs an access token.")
    ] = "127.0.0.1",
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8765,
    token: Annotated[
        str | None,
        Option(
            metavar="TEXT", envvar="QUOD_TOKEN", help="Share the server with those who have it."
        ),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A name by which a shared server is reached; repeatable."),
    ] = None,
    server_keys: Annotated[
        bool, Option("--server-keys", help="Lend the environment's provider keys to clients.")
    ] = False,
    browser: Annotated[
        bool, Option("--browser/--no-browser", help="Open the page, if this is a desktop.")
    ] = True,
) -> None:
    """Open the web workbench and the HTTP API. The solving options are each request's defaults."""
    from quod.web import server
    from quod.web.policy import Policy

    names = tuple(name.lower() for name in allow_host or [])
    policy = Policy(settings, token, server_keys, names)

    def announce(address: str) -> None:
        shared = f" It is shared on {host}, and asks for the token." if policy.shared else ""
        print(f"Quod is at {address} (Ctrl-C stops it).{shared}", flush=True)
        if browser and _on_a_desktop():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    server.serve(policy, host, port, announce)


def _on_a_desktop() -> bool:
    """Without a display, `webbrowser` would start a text browser in this terminal."""
    display = sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
    return display and sys.stdout.isatty()
