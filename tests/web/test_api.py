"""The HTTP API of a real `quod serve`."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from quod.core.result import Result
from quod.web import lanes
from quod.web.app import STATIC
from quod.web.bodies import MAX_BODY_BYTES
from tests.models.servers import Fail, Say
from tests.web.serving import ENDLESS, STORY, baker, has_ended, until

KEY = "sk-test-4f9c2e71b0a8"


def send(server, route, **body):
    """A request whose reply nobody reads. Closing the socket drops it."""
    data = json.dumps(body).encode()
    connection = socket.create_connection(("127.0.0.1", server.port))
    head = f"POST /api/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    connection.sendall(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)
    return connection


def test_solve_returns_the_result(server):
    body = server.post("solve", problem="solve 4x = 17", use_model=False).json()
    assert (body["answer"], body["decimal"], body["evidence"]) == ("17/4", "4.25", "checked")
    assert Result.from_dict(body).to_dict() == body


@pytest.mark.parametrize(
    ("problem", "outcome"), [(STORY, "unsolved"), ("solve x^2 + = 3", "invalid"), (" ", "invalid")]
)
def test_a_problem_without_an_answer_is_still_a_result(server, problem, outcome):
    reply = server.post("solve", problem=problem, use_model=False)
    assert (reply.status_code, reply.json()["outcome"]) == (200, outcome)
    assert reply.json()["reason"]


def test_the_stream_has_each_stage_and_then_the_result(server):
    *events, (name, result) = server.events("solve/stream", problem="solve 2x = 8")
    assert (name, result["answer"]) == ("result", "4")
    stages = [(name, data["stage"]) for name, data in events]
    assert stages == [(n, s) for s in ("read", "execute", "check") for n in ("started", "step")]


def test_check_finds_the_faulty_line(server):
    body = {"problem": "solve 2x + 3 = 11", "answer": "2x + 3 = 11\n2x = 14\nx = 7"}
    judgement = server.post("check", **body).json()
    assert (judgement["verdict"], judgement["line"]) == ("wrong", 2)
    assert server.events("check/stream", **body | {"answer": 4})[-1][1]["verdict"] == "right"


def test_clients_get_their_own_answers(server):
    def product(number):
        return server.post("solve", problem=f"{number} * 1001", use_model=False).json()["answer"]

    with ThreadPoolExecutor(2) as clients:
        assert list(clients.map(product, range(1, 21))) == [str(n * 1001) for n in range(1, 21)]


def test_history_is_searched_marked_and_deleted(server):
    solved = server.post("solve", problem="9173 + 1").json()
    assert server.post("solve", problem="9173 + 2", history=False).json()["history_id"] is None
    entry = f"/api/history/{solved['history_id']}"
    assert server.client.patch(entry, json={"mark": "wrong"}).status_code == 204
    (found,) = server.client.get("/api/history", params={"q": "9173"}).json()
    assert (found["answer"], found["mark"]) == ("9174", "wrong")
    assert server.client.get(entry).json() == solved | {
        "mark": "wrong",
        "created": found["created"],
    }
    assert server.client.delete(entry).status_code == 204
    assert server.client.get(entry).status_code == server.client.delete(entry).status_code == 404


def test_models_are_listed_and_tested(server, model):
    assert server.client.get("/api/models").json()["settings"]["provider"] == "embedded"
    assert server.post("models", **model.choice).json() == {"models": ["scripted", "spare"]}
    name, reply = server.events("models/test", **model.choice)[-1]
    assert (name, reply["model"]) == ("result", "compatible/scripted")
    assert "authorization" not in model.calls[0].headers  # the server's own key is not lent


def test_the_embedded_model_is_tested_too(server, tiny_gguf):
    name, reply = server.events("models/test", model=str(tiny_gguf))[-1]
    assert (name, reply["model"]) == ("result", tiny_gguf.stem)


def test_a_key_reaches_the_provider_and_no_file_log_or_reply(server, model):
    body = {"problem": STORY, "api_key": KEY, **model.choice}
    replies = [server.post("solve", **body)]
    assert replies[0].json()["answer"] == "58"
    assert {call.headers["authorization"] for call in model.calls} == {f"Bearer {KEY}"}
    for status in (401, 402, 400):
        model.script = [Fail(status, {"error": {"message": f"No good: {KEY}"}})]
        replies += [server.post(route, **body) for route in ("solve", "solve/stream")]
        replies.append(server.post("models/test", api_key=KEY, **model.choice))
    replies += [server.post("solve", **body | odd) for odd in ({"timeout": -1}, {"problem": None})]
    replies.append(server.post("solve", api_key=KEY))
    assert "refused the key" in replies[1].text
    assert [reply.text for reply in replies if KEY in reply.text] == []
    files = [path for path in server.home.rglob("*") if path.is_file()]
    assert {"serve.log", "history.sqlite3"} <= {path.name for path in files}
    assert [path for path in files if KEY.encode() in path.read_bytes()] == []


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"provider": "acme"}, 400, "no provider 'acme'"),
        ({"provider": "compatible", "base_url": "ftp://x y"}, 400, "not an address"),
        ({"aids": "luck"}, 400, "aids takes"),
        ({"effort": "huge"}, 422, "effort"),
        ({"timeout": 0}, 422, "timeout"),
        ({"model": "a\0b"}, 422, "model"),
        ({"problem": 7}, 422, "problem"),
        ({"proof": "refutation"}, 422, "no field 'proof'"),
        ({"allow_code": True}, 422, "no field 'allow_code'"),
    ],
)
def test_a_wrong_field_is_named(server, fields, status, words):
    reply = server.post("solve", **{"problem": "1 + 1"} | fields)
    assert (reply.status_code, words in reply.json()["detail"]) == (status, True), reply.text


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("application/json", b"{"),
        ("application/json", b"[]"),
        ("application/json", b"\xff"),
        ("application/json", b"[" * 100_000),
        ("application/json", b'{"problem": "1", "timeout": NaN}'),
        ("text/plain", b'{"problem": "1 + 1"}'),  # what another site's form could send
    ],
    ids=["cut", "list", "bytes", "deep", "nan", "form"],
)
def test_a_malformed_body_is_refused(server, kind, content):
    reply = server.client.post("/api/solve", content=content, headers={"content-type": kind})
    assert reply.status_code in (400, 422)
    assert reply.json()["detail"]


def test_a_body_is_bounded_with_or_without_a_stated_length(server):
    refused = server.post("solve", problem="1" * MAX_BODY_BYTES)
    assert (refused.status_code, "2 MiB" in refused.text) == (413, True)
    chunks = (b" " * 2**16 for _ in range(MAX_BODY_BYTES // 2**16 + 1))
    headers = {"content-type": "application/json"}
    assert server.client.post("/api/solve", content=chunks, headers=headers).status_code == 413


@pytest.mark.parametrize("route", ["solve", "solve/stream"])
def test_a_dropped_connection_stops_the_model(server, model, route):
    model.script = [Say("Let me think", fault="hang")]
    with send(server, route, problem=STORY, **model.choice):
        until(lambda: model.calls)
    assert model.hung_up.wait(60)
    until(server.idle)


def test_a_dropped_connection_stops_the_solver(server):
    def spinning():
        family = psutil.Process(server.process.pid).children(recursive=True)
        return [p for p in family if p.ppid() not in {server.process.pid, *server.processes()}]

    with send(server, "solve", problem=ENDLESS):
        (program,) = until(spinning)
    until(lambda: has_ended(program))
    until(server.idle)


def test_a_full_queue_for_the_model_turns_away_only_problems_that_need_it(server, model):
    released = threading.Event()
    model.script = [lambda seen: released.wait(280) and baker()(seen)]
    body = {"problem": STORY, "aids": "none", "effort": "low", **model.choice}
    with ExitStack() as clients:
        clients.callback(released.set)
        # One at a time, so that one solver reads them all.
        for count in range(1, lanes.MODELS_AT_ONCE + lanes.MODELS_WAITING + 1):
            clients.enter_context(send(server, "solve", **body))
            until(lambda count=count: server.jobs()["model"] == count)
        until(lambda: len(model.calls) == lanes.MODELS_AT_ONCE)
        refused = server.post("solve", **body)
        assert (refused.status_code, int(refused.headers["retry-after"]) > 0) == (429, True)
        assert server.events("solve/stream", **body)[-1][1]["status"] == 429
        assert server.post("solve", **body | {"problem": "6 * 7"}).json()["answer"] == "42"
        assert len(model.calls) == lanes.MODELS_AT_ONCE
    until(server.idle)
    assert server.post("solve", **body).json()["answer"] == "58"


def test_openapi_describes_the_routes_and_the_result(server):
    document = server.client.get("/openapi.json").json()
    assert {path.removeprefix("/api/") for path in document["paths"]} == {
        *("health", "solve", "solve/stream", "check", "check/stream"),
        *("history", "history/{number}", "models", "models/test"),
    }
    described = document["components"]["schemas"]["Result"]["properties"]
    assert described.keys() == Result("", "invalid").to_dict().keys()


def test_every_example_on_the_page_is_checked_with_no_model(server):
    examples = json.loads((STATIC / "examples.json").read_text(encoding="utf-8"))
    results = [
        server.post("solve", problem=example["problem"], use_model=False, history=False).json()
        for example in examples
        if not example.get("model")
    ]
    assert [r["problem"] for r in results if r["evidence"] != "checked"] == []
    kinds = {result["figure"]["kind"] for result in results if result["figure"]}
    assert kinds >= {"plot", "board", "graph", "schedule", "table", "tree"}
