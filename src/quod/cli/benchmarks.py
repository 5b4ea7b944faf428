"""What `quod eval` and `quod dataset` share: options, progress and tables."""

import contextlib
import time
from collections.abc import Iterable, Iterator
from typing import Annotated

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text
from typer import Option

from quod.cli.text import harmless
from quod.core.errors import SettingsError
from quod.core.trace import Event, Notice, Progress
from quod.eval.cluster import Cluster
from quod.eval.report.tables import Table

_WHERE = "Where it runs"
_LOG_SECONDS = 20
_SHOWN = 10

Split = Annotated[str | None, Option(metavar="NAME", help="Which split; see `quod dataset list`.")]
Field = Annotated[
    str | None, Option("--field", metavar="NAME", help="Your file's column of problems.")
]
Workers = Annotated[
    int | None,
    Option(min=1, max=1024, metavar="N", help="How many at once.", rich_help_panel=_WHERE),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Use this Dask cluster.", rich_help_panel=_WHERE)
]
TlsCaFile = Annotated[
    str | None, Option(metavar="FILE", help="The cluster's authority.", rich_help_panel=_WHERE)
]
TlsCert = Annotated[
    str | None, Option(metavar="FILE", help="This client's certificate.", rich_help_panel=_WHERE)
]
TlsKey = Annotated[
    str | None, Option(metavar="FILE", help="This client's private key.", rich_help_panel=_WHERE)
]


def cluster_of(scheduler: str | None, *tls_files: str | None) -> Cluster | None:
    if any(tls_files) and not (scheduler or "").startswith("tls://"):
        raise SettingsError("The --tls options need --scheduler tls://HOST:PORT.")
    return Cluster(scheduler, *tls_files) if scheduler else None


def printable(text: str) -> Text:
    """Stored text is never markup, and carries no escape sequence."""
    return Text(harmless(text))


def say(text: str, *, err: bool = False) -> None:
    Console(stderr=err).print(printable(text), soft_wrap=True)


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


class StatusLine:
    """Progress on standard error: one line that changes, or in a log a line now and then."""

    def __init__(self) -> None:
        self._console = Console(stderr=True)
        self._status = self._console.status("Starting")
        self._logged = time.monotonic()

    @contextlib.contextmanager
    def shown(self) -> Iterator["StatusLine"]:
        with self._status if self._console.is_terminal else contextlib.nullcontext():
            yield self

    def update(self, text: str) -> None:
        if self._console.is_terminal:
            self._status.update(printable(text))
        elif time.monotonic() - self._logged > _LOG_SECONDS:
            self._logged = time.monotonic()
            self.on_event(Notice(text))

    def on_event(self, event: Event) -> None:
        if isinstance(event, Notice):
            self._console.print(printable(event.text), soft_wrap=True)
        elif isinstance(event, Progress):
            self.update(f"{event.label}: {event.done / 2**20:.1f} of {event.total / 2**20:.1f} MB")
