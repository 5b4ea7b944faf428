"""PyCSP3's ACE solver, in its own process. It needs the `ace` extra and Java."""

import importlib.util
import re
import shutil
import subprocess
import tempfile
from collections.abc import Generator
from functools import cache
from pathlib import Path

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.tools.constraints.family import Family, Model
from quod.tools.constraints.portfolio import Found, Impossible, Method, Search

_START = 1.0  # Java takes about as long to start
_TURN_SECONDS = 0.1
_HEAP = "-Xmx2g"


@cache
def command() -> tuple[str, ...] | None:
    """How to start ACE, if it is installed."""
    # Importing pycsp3 would patch built-ins and read sys.argv; only its jar is needed.
    package, java = importlib.util.find_spec("pycsp3"), shutil.which("java")
    if package is None or package.origin is None or java is None:
        return None
    jars = sorted(Path(package.origin).parent.glob("solvers/ace/ACE-*.jar"))
    return (java, _HEAP, "-XX:+UseSerialGC", "-jar", str(jars[-1])) if jars else None


def opinions(problem: Family) -> list[Method]:
    """ACE runs by the clock, so it confirms answers and never supplies them."""

    def run(deadline: Deadline) -> Search:
        try:
            output, names = yield from launch(problem.model(), deadline)
        except UnsolvedError:
            return None
        return finding_in(output, names)

    usable = command() and problem.searchable
    return [Method("ACE", run, engine="ace", after=_START)] if usable else []


def launch(model: Model, deadline: Deadline) -> Generator[float, None, tuple[str, list[str]]]:
    """ACE's output, and its names for the model's variables. Closing the generator ends ACE."""
    from quod.tools.constraints.search import xcsp

    document, names = xcsp.write(model)
    with tempfile.TemporaryDirectory(prefix="quod-ace-") as folder:
        source, log = Path(folder, "model.xml"), Path(folder, "output")
        source.write_bytes(document)
        arguments = [*(command() or ()), source.name, f"-t={int(deadline.remaining) + 1}s", "-npc"]
        with log.open("wb") as output:
            process = subprocess.Popen(
                arguments, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        try:
            while True:
                try:
                    process.wait(_TURN_SECONDS)
                    return log.read_text(errors="replace"), names
                except subprocess.TimeoutExpired:
                    yield _TURN_SECONDS
        finally:
            process.kill()
            process.wait()


def finding_in(output: str, names: list[str]) -> Found | Impossible | None:
    if "\ns UNSATISFIABLE" in output and "\nd COMPLETE EXPLORATION" in output:
        return Impossible()
    found = re.search(r"^v .*?<list>(.*?)</list>.*?<values>(.*?)</values>", output, re.M | re.S)
    if not found:
        return None
    values = []
    for item in found[2].split():
        value, _, times = item.partition("x")  # "3x4" is 3, four times
        values += [value] * int(times or 1)
    value_of = dict(zip(found[1].split(), values, strict=True))
    # A star is a variable that no constraint mentions.
    return Found([int(value_of[name].replace("*", "0")) for name in names])
