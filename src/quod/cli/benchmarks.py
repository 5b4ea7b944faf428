"""What `quod eval` and `quod dataset` share: options, progress and tables."""

import sys
import time
from collections.abc import Iterable
from typing import Annotated

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text
from typer import Option

from quod.cli.progress import ProgressLines
from quod.cli.text import harmless
from quod.core.errors import SettingsError
from quod.eval.cluster import Cluster
from quod.eval.report.tables import Table

_LOG_SECONDS = 20
_SHOWN = 10

Split = Annotated[str | None, Option(metavar="NAME", help="Which split; see `quod dataset list`.")]
Field = Annotated[
    str | None, Option("--field", metavar="NAME", help="Your file's column of problems.")
]
Workers = Annotated[
    int | None,
    Option(min=1, max=1024, metavar="N", help="How many at once."),
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Use this Dask cluster.")]
TlsCaFile = Annotated[str | None, Option(metavar="FILE", help="The cluster's authority.")]
TlsCert = Annotated[str | None, Option(metavar="FILE", help="This client's certificate.")]
TlsKey = Annotated[str | None, Option(metavar="FILE", help="This client's private key.")]


def cluster_of(scheduler: str | None, *tls_files: str | None) -> Cluster | None:
    if any(tls_files) and not (scheduler or "").startswith("tls://"):
        raise SettingsError("The --tls options need --scheduler tls://HOST:PORT.")
    return Cluster(scheduler, *tls_files) if scheduler else None


def printable(text: str) -> Text:
    """Stored text is never markup, and carries no escape sequence."""
    return Text(harmless(text))


def say(text: str, *, err: bool = False) -> None:
    print(harmless(text), file=sys.stderr if err else sys.stdout)


def say_some(lines: list[str], *, err: bool = False) -> None:
    more = [f"… and {len(lines) - _SHOWN} more."] if len(lines) > _SHOWN else []
    for line in lines[:_SHOWN] + more:
        say(line, err=err)


def print_tables(tables: Iterable[Table]) -> None:
    console = Console()
    if not console.is_terminal:
        console.width = 400  # a file has no edge to wrap at
    for table in tables:
        drawn = RichTable(
            box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
        )
        for index, name in enumerate(table.header):
            figures = index > 0 and all(not row[index][:1].isalpha() for row in table.rows)
            drawn.add_column(
                printable(name), justify="right" if figures else "left", overflow="fold"
            )
        for row in table.rows:
            drawn.add_row(*map(printable, row))
        console.print(printable(table.title), style="bold")
        console.print(drawn)
        console.print(printable(f"{table.note}\n" if table.note else ""))


class StatusLine(ProgressLines):
    """Where standard error is a log and not a terminal, the status shows now and then."""

    def __init__(self) -> None:
        super().__init__()
        self._logged = time.monotonic()

    def __enter__(self) -> "StatusLine":
        return self

    def status(self, text: str) -> None:
        if sys.stderr.isatty():
            super().status(text)
        elif time.monotonic() - self._logged > _LOG_SECONDS:
            self._logged = time.monotonic()
            self.say(harmless(text))
