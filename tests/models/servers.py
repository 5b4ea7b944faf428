"""A loopback server that answers in each provider's documented format, from a script."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Say:
    """A streamed reply. `fault` is "error" (an error event), "drop" (the end) or "hang"."""

    text: str = ""
    thought: str = ""
    finish: str = "stop"  # or "length" or "refusal"
    call: tuple | None = None  # a tool's name and arguments
    fault: str | None = None
    tokens: tuple = (11, 7)

    @property
    def pieces(self):
        return [self.text[at : at + 4] for at in range(0, len(self.text), 4)]


@dataclass
class Fail:
    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)


@dataclass
class Seen:
    path: str
    headers: dict
    body: dict


def sse(data, named=False):
    return (f"event: {data['type']}\n" if named else "") + f"data: {json.dumps(data)}\n\n"


def chat_stream(say, router):
    def chunk(delta, finish=None, **more):
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        head = {"id": "c1", "object": "chat.completion.chunk", "created": 1, "model": "m"}
        return sse({**head, **({"provider": "P"} if router else {}), "choices": [choice], **more})

    if router:
        yield ": OPENROUTER PROCESSING\n\n"
    yield chunk({"role": "assistant", "content": ""})
    if say.thought:
        yield chunk({"reasoning" if router else "reasoning_content": say.thought})
    yield from (chunk({"content": piece}) for piece in say.pieces)
    if say.fault == "error":
        error = {"code": 502 if router else "server_error", "message": "Upstream died"}
        yield chunk({"content": ""}, "error", error=error) if router else sse({"error": error})
    if say.fault:
        return
    if say.call:
        function = {"name": say.call[0], "arguments": json.dumps(say.call[1])}
        call = {"index": 0, "id": "call_1", "type": "function", "function": function}
        yield chunk({"tool_calls": [call]})
    read, written = say.tokens
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    finish = "tool_calls" if say.call else {"refusal": "content_filter"}.get(say.finish, say.finish)
    yield chunk({}, finish, usage=usage | ({"cost": 0.25} if router else {}))
    yield "data: [DONE]\n\n"


def responses_stream(say, model):
    def event(kind, **data):
        return sse({"type": kind, "sequence_number": 0, **data}, named=True)

    whole = {"id": "resp_1", "object": "response", "created_at": 1, "model": model, "output": []}
    yield event("response.created", response=whole | {"status": "in_progress"})
    if say.thought:
        item = {"type": "reasoning", "id": "rs_1", "summary": []}
        where = {"item_id": "rs_1", "output_index": 0, "summary_index": 0}
        part = {"type": "summary_text", "text": ""}
        yield event("response.output_item.added", output_index=0, item=item)
        yield event("response.reasoning_summary_part.added", part=part, **where)
        yield event("response.reasoning_summary_text.delta", delta=say.thought, **where)
        signed = item | {"encrypted_content": "c2lnbmVk"}
        yield event("response.output_item.done", output_index=0, item=signed)
    where = {"item_id": "msg_1", "output_index": 1, "content_index": 0}
    for piece in say.pieces:
        yield event("response.output_text.delta", delta=piece, logprobs=[], **where)
    if say.fault == "error":
        error = {"code": "server_error", "message": "Upstream died"}
        yield event("response.failed", response=whole | {"status": "failed", "error": error})
    if say.fault:
        return
    if say.call:
        item = {"type": "function_call", "id": "fc_1", "call_id": "call_1", "name": say.call[0]}
        arguments = json.dumps(say.call[1])
        yield event("response.output_item.added", output_index=2, item=item | {"arguments": ""})
        where = {"item_id": "fc_1", "output_index": 2}
        yield event("response.function_call_arguments.delta", delta=arguments, **where)
    read, written = say.tokens
    whole["usage"] = {
        "input_tokens": read,
        "output_tokens": written,
        "total_tokens": read + written,
    }
    if say.finish == "stop":
        yield event("response.completed", response=whole | {"status": "completed"})
    else:
        reason = "max_output_tokens" if say.finish == "length" else "content_filter"
        whole |= {"status": "incomplete", "incomplete_details": {"reason": reason}}
        yield event("response.incomplete", response=whole)


def messages_stream(say, model):
    def event(kind, **data):
        return sse({"type": kind, **data}, named=True)

    def block(index, start, *deltas):
        yield event("content_block_start", index=index, content_block=start)
        yield from (event("content_block_delta", index=index, delta=delta) for delta in deltas)
        yield event("content_block_stop", index=index)

    message = {"id": "msg_1", "type": "message", "role": "assistant", "content": [], "model": model}
    usage = {"input_tokens": say.tokens[0], "output_tokens": 0}
    yield event("message_start", message=message | {"usage": usage})
    yield event("ping")
    if say.thought:
        yield from block(
            0,
            {"type": "thinking", "thinking": "", "signature": ""},
            {"type": "thinking_delta", "thinking": say.thought},
            {"type": "signature_delta", "signature": "c2lnbmVk"},
        )
    if say.text:
        deltas = [{"type": "text_delta", "text": piece} for piece in say.pieces]
        yield from block(1, {"type": "text", "text": ""}, *deltas)
    if say.fault == "error":
        yield event("error", error={"type": "overloaded_error", "message": "Upstream died"})
    if say.fault:
        return
    if say.call:
        start = {"type": "tool_use", "id": "call_1", "name": say.call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(say.call[1])}
        yield from block(2, start, delta)
    reasons = {"stop": "end_turn", "length": "max_tokens", "refusal": "refusal"}
    delta = {"stop_reason": "tool_use" if say.call else reasons[say.finish]}
    yield event("message_delta", delta=delta, usage={"output_tokens": say.tokens[1]})
    yield event("message_stop")


def gemini_stream(say, model):
    def chunk(parts, usage=None, **more):
        candidate = {"content": {"role": "model", "parts": parts}, **more}
        return sse({"candidates": [candidate], "modelVersion": model, "usageMetadata": usage or {}})

    if say.thought:
        yield chunk([{"text": say.thought, "thought": True}])
    yield from (chunk([{"text": piece}]) for piece in say.pieces)
    if say.fault == "error":
        yield sse({"error": {"code": 503, "message": "Upstream died", "status": "UNAVAILABLE"}})
    if say.fault:
        return
    parts = []
    if say.call:
        call = {"name": say.call[0], "args": say.call[1]}
        parts = [{"functionCall": call, "thoughtSignature": "c2lnbmVk"}]
    usage = {"promptTokenCount": say.tokens[0], "candidatesTokenCount": say.tokens[1]}
    reasons = {"stop": "STOP", "length": "MAX_TOKENS", "refusal": "SAFETY"}
    yield chunk(parts, usage, finishReason=reasons[say.finish])


def ollama_stream(say):
    def line(message, **more):
        return (
            json.dumps({"message": {"role": "assistant", **message}, "done": False} | more) + "\n"
        )

    if say.thought:
        yield line({"content": "", "thinking": say.thought})
    yield from (line({"content": piece}) for piece in say.pieces)
    if say.fault == "error":
        yield '{"error": "Upstream died"}\n'
    if say.fault:
        return
    if say.call:
        yield line({"tool_calls": [{"function": {"name": say.call[0], "arguments": say.call[1]}}]})
    counts = {"prompt_eval_count": say.tokens[0], "eval_count": say.tokens[1]}
    yield line({"content": ""}, done=True, done_reason=say.finish, **counts)


class FakeProvider(ThreadingHTTPServer):
    """Each model call takes the next of `script`, and the last repeats. `pages` has the rest."""

    daemon_threads = True

    def __init__(self, *script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = list(script)
        self.pages = {"/api/show": {"capabilities": ["completion"]}}
        self.calls = []
        self.others = []
        self.hung_up = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        server, path = self.server, self.path.partition("?")[0]
        raw = self.rfile.read(int(self.headers.get("content-length", 0)))
        body = json.loads(raw) if raw.startswith(b"{") else {"form": raw.decode()}
        seen = Seen(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        if not path.endswith(("/chat", "/completions", "/responses", "/messages", "Content")):
            server.others.append(seen)
            page = server.pages.get(path, Fail(404, "404 page not found"))
            return self._send(page if isinstance(page, Fail) else Fail(200, page))
        server.calls.append(seen)
        step = server.script.pop(0) if len(server.script) > 1 else server.script[0]
        step = step(seen) if callable(step) else step
        return self._send(step) if isinstance(step, Fail) else self._stream(step, path, body)

    def do_GET(self):
        self.do_POST()

    def _send(self, reply):
        is_text = isinstance(reply.body, str)
        data = (reply.body if is_text else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        headers = {"content-type": "text/html" if is_text else "application/json"}
        for name, value in (headers | reply.headers | {"content-length": len(data)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def _stream(self, say, path, body):
        kind = "text/event-stream"
        if path == "/api/chat":
            kind, events = "application/x-ndjson", ollama_stream(say)
        elif path.endswith("/messages"):
            events = messages_stream(say, body["model"])
        elif path.endswith("/responses"):
            events = responses_stream(say, body["model"])
        elif path.endswith("Content"):
            events = gemini_stream(say, path.rpartition("/")[2].partition(":")[0])
        else:
            events = chat_stream(say, router=path.startswith("/api/"))
        self.send_response(200)
        self.send_header("content-type", kind)
        self.end_headers()
        self.wfile.write("".join(events).encode())
        if say.fault == "hang":
            self.connection.settimeout(60)
            with suppress(ConnectionError):
                self.connection.recv(1)
            self.server.hung_up.set()
