"""The real `quod serve` in a process, and a provider on loopback that follows a script."""

import json
import os
import re
import signal
import subprocess
import sys
import time

import httpx2
import psutil

from tests.models.servers import FakeProvider, Say

STORY = "Wren bakes 7 trays of 9 rolls, and her goat eats 5. How many rolls does she keep?"
ENDLESS = "```python\nwhile True:\n    final_result = 1\n```"


class Server:
    """Everything that it prints goes to `log`."""

    def __init__(self, home, *arguments, **variables):
        self.home, self.log = home, home / "serve.log"
        self._command = [sys.executable, "-m", "quod", "serve", *arguments]
        self._variables = {"QUOD_HOME": str(home), **variables}
        self.port = 0

    def __enter__(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=log,
                stderr=log,
                env=os.environ | self._variables,
            )
        until(lambda: "\n" in self.log.read_text() or self.process.poll() is not None)
        address = re.search(r"(http://127.0.0.1:(\d+))/", self.log.read_text())
        assert address, self.log.read_text()
        self.url, self.port = address[1], int(address[2])
        self.client = httpx2.Client(base_url=self.url, timeout=120, trust_env=False)
        return self

    def __exit__(self, *_):
        self.client.close()
        self.process.send_signal(signal.SIGTERM)
        try:
            self.process.wait(60)
        finally:
            self.process.kill()

    def post(self, route, **body):
        return self.client.post(f"/api/{route}", json=body)

    def events(self, route, **body):
        """A whole stream, as (name, data) pairs."""
        reply = self.post(route, **body)
        assert reply.headers["content-type"].startswith("text/event-stream"), reply.text
        found = re.findall(r"^event: (\w+)\ndata: (.*)\n\n", reply.text, re.MULTILINE)
        return [(name, json.loads(data)) for name, data in found]

    def jobs(self):
        return self.client.get("/api/health").json()["jobs"]

    def idle(self):
        return self.jobs() == {"rules": 0, "model": 0}

    def processes(self):
        return {child.pid for child in psutil.Process(self.process.pid).children()}


def until(condition, seconds=90):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "the condition never held"
        time.sleep(0.03)
    return value


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def provider(*script):
    fake = FakeProvider(*script)
    fake.pages["/v1/models"] = {"data": [{"id": "scripted"}, {"id": "spare"}]}
    return fake


def baker(prose=r"She bakes $7 \times 9 = 63$ rolls, and **keeps** $63 - 5 = \boxed{58}$."):
    """Replies about STORY, whose first program needs a repair."""

    def reply(seen):
        first, last = (seen.body["messages"][at]["content"] for at in (0, -1))
        if "variables, constraints and goal" in first:
            return Say("Variables: rolls\nConstraints: rolls = 7 * 9 - 5\nGoal: rolls")
        if "mathematical topic" in first:
            return Say("Basic arithmetic")
        if "Python program" not in first:
            return Say(prose, thought="Count all the rolls first, then take away the goat's.")
        baked = "baked = 7 * 9\n" if "That failed" in last else ""
        return Say(f"```python\n{baked}final_result = baked - 5\n```")

    return reply
