"""The command line."""

import sys

INTERRUPTED = 130  # the exit status after Ctrl-C


def main() -> None:
    try:
        from quod.cli.app import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = INTERRUPTED
    exit_at_once_on_ctrl_c()  # clearing up may wait for a model, and should give no traceback
    sys.exit(status)


def exit_at_once_on_ctrl_c() -> None:
    """Nothing is lost by this: results are already stored, and workers die with their caller."""
    import os
    import signal

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
