"""Ctrl-C and kills, for `quod serve`, `quod mcp` and a Python caller."""

import json
import os
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import psutil
import pytest

import quod
from quod.core.trace import StageStarted
from quod.history import store, waiting
from quod.history.repair import rebuild
from quod.models import download
from tests.faults.running import RUNNING, SLOW, Quod
from tests.web.serving import until


def test_a_server_outlasts_damage_and_a_killed_worker_and_ends_on_ctrl_c(hub):
    def post(route, **body):
        return httpx2.post(f"{url}api/{route}", json=body, timeout=120, trust_env=False)

    def history():
        return httpx2.get(f"{url}api/history", timeout=120, trust_env=False).json()

    store.path().write_bytes(b"not a database" * 100)
    hub.stall_halfway()
    with Quod("serve", "--port", 0, "--allow-code") as server, ThreadPoolExecutor() as clients:
        server.says("Ctrl-C stops it")
        url = re.search(r"http://\S+", server.said)[0]
        solving = clients.submit(post, "solve/stream", problem=RUNNING)
        server.wait_for_a_program()
        for worker in server.workers():
            worker.kill()
        assert "process died" in solving.result().text
        assert "quod history repair" in solving.result().text
        assert "quod history repair" in history()["detail"]
        rebuild()
        assert [entry["problem"] for entry in history()] == [RUNNING]
        until(lambda: not list(server.scratch.iterdir()))

        fetching = clients.submit(post, "models/test", model="some/repo:m-F16.gguf")
        solving = clients.submit(post, "solve", problem=RUNNING)
        until(lambda: any(p.stat().st_size for p in download.models_folder().rglob("*.part")))
        server.wait_for_a_program()
        server.press_ctrl_c()
        assert "The server was stopped" in solving.result().json()["reason"]
        assert "The server was stopped" in fetching.result().text
    assert [method for method, *_ in hub.asked] == ["HEAD", "GET"]


def call(number, tool="solve", **arguments):
    request = {"method": "tools/call", "params": {"name": tool, "arguments": arguments}}
    return json.dumps({"jsonrpc": "2.0", "id": number, **request})


def reply(server, number):
    return until(lambda: next((r for r in server.results() if r.get("id") == number), None))


def test_mcp_outlasts_bad_input_and_a_killed_worker_and_ends_on_ctrl_c():
    client = {"protocolVersion": "2025-06-18", "capabilities": {}}
    client["clientInfo"] = {"name": "test", "version": "1"}
    store.path().write_bytes(b"not a database" * 100)
    with Quod("mcp", "--no-model", "--allow-code") as server:
        server.type(
            json.dumps({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": client})
        )
        server.type('{"jsonrpc": "2.0", "method": "notifications/initialized"}')
        for line in ("{", "[" * 10_000, "null", call(1, problem=None), call(2, problem="\0")):
            server.type(line)
        assert reply(server, 1)["result"]["isError"]
        assert "not text" in reply(server, 2)["result"]["content"][0]["text"]

        server.type(call(3, problem=RUNNING))
        server.wait_for_a_program()
        server.workers()[0].kill()
        assert "process died" in reply(server, 3)["result"]["structuredContent"]["reason"]

        server.type(call(4, "check", problem="6 * 7", answer=42))
        assert reply(server, 4)["result"]["structuredContent"]["verdict"] == "right"
        server.press_ctrl_c()
        assert server.status() == 130
        assert "damaged" in server.said
    assert len(waiting.files()) == 1


def test_ctrl_c_in_python_ends_the_solver():
    def busy():
        children = psutil.Process().children()
        return {child.pid for child in children if "quod.core.worker_loop" in child.cmdline()}

    def on_event(event):
        if isinstance(event, StageStarted) and event.stage == "execute":
            before.update(busy())
            threading.Thread(target=os.kill, args=[os.getpid(), signal.SIGINT]).start()

    before = set()
    with pytest.raises(KeyboardInterrupt):
        quod.solve(SLOW["programs"], use_model=False, allow_code=True, on_event=on_event)
    assert len(before - busy()) == 1
    assert store.numbers() == []
