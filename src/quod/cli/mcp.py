"""`quod mcp`."""

from quod.cli import exit_at_once_on_ctrl_c, options
from quod.core import workers
from quod.core.settings import Settings
from quod.models import check_settings

app = options.new_app()


@app.command()
@options.solving
def mcp(settings: Settings) -> None:
    """Serve solve and check to an agent, over standard input and output."""
    check_settings(settings)
    exit_at_once_on_ctrl_c()  # the SDK would first wait for another line of input
    workers.start("quod.pipeline.attempt", "sympy")
    from quod.mcp.server import create_server

    create_server(settings).run("stdio")
