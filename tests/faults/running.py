"""The real command in a session of its own, so that whatever it leaves behind can be found."""

import json
import os
import resource
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.cli.command import QUOD
from tests.web.serving import until

RUNNING = "```python\nopen('begun', 'w')\nwhile True: final_result = 1\n```"
# Each keeps its tool busy for half a minute or more.
SLOW = {
    "algebra": "integrate exp(x^2)*sin(x)^7/(1 + x^5 + log(x))",
    "quantities": "d = integrate exp(x^2)*sin(x)^7/(1 + x^5 + log(x)) from 1 to 900\nr = d * 2 m",
    "logic": "forall x exists y Less(x, y)\nforall x not Less(x, x)\n"
    "forall x forall y forall z (Less(x, y) and Less(y, z) -> Less(x, z))\nQuestion: P(a)",
    "constraints": "count queens(n=20)",
    "programs": RUNNING,
}


class Quod:
    """On leaving the block, it must have left no process, no scratch folder and no traceback."""

    def __init__(self, *arguments, terminal=False, largest_file=None, **variables):
        self._folder = tempfile.TemporaryDirectory()
        self.scratch = Path(self._folder.name)
        reading, self._typing = os.openpty()[::-1] if terminal else os.pipe()
        self._printed, writing = os.openpty() if terminal else os.pipe()
        os.set_blocking(self._printed, False)
        self._text = b""
        self.process = subprocess.Popen(
            [*QUOD, *map(str, arguments)],
            stdin=reading,
            stdout=writing,
            stderr=writing,
            env=os.environ | {"QUOD_DEBUG": "", "TMPDIR": str(self.scratch), **variables},
            start_new_session=True,
        )
        if largest_file is not None:
            psutil.Process(self.process.pid).rlimit(resource.RLIMIT_FSIZE, (largest_file,) * 2)
        os.close(reading)
        os.close(writing)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.status()
                until(lambda: not self.family(), 30)
                assert list(self.scratch.iterdir()) == []
                assert "Traceback" not in self.said
        finally:
            for process in self.family():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()
            os.close(self._typing)
            os.close(self._printed)
            self._folder.cleanup()

    @property
    def said(self):
        with suppress(OSError):
            while piece := os.read(self._printed, 2**16):
                self._text += piece
        return self._text.decode(errors="replace")

    def says(self, words, times=1):
        until(lambda: self.process.poll() is not None or self.said.count(words) >= times)
        assert self.said.count(words) >= times, self.said

    def results(self):
        """The whole lines of JSON so far."""
        return [json.loads(line) for line in self.said.split("\n")[:-1] if line.startswith("{")]

    def type(self, text):
        os.write(self._typing, f"{text}\n".encode())

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)

    def status(self):
        until(lambda: (self.said, self.process.poll())[1] is not None)
        return self.process.returncode

    def family(self):
        members = []
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                ours = os.getsid(process.pid) == self.process.pid
                if ours and process.status() != psutil.STATUS_ZOMBIE:
                    members.append(process)
        return members

    def workers(self):
        return psutil.Process(self.process.pid).children()

    def wait_for_a_program(self):
        """RUNNING makes this file."""
        until(lambda: list(self.scratch.glob("*/begun")))
