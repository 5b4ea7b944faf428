"""The command line."""

import sys


def main() -> None:
    from quod.cli.app import run

    sys.exit(run(sys.argv[1:]))
