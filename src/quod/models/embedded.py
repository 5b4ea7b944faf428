"""llama.cpp inside this process."""

import atexit
import os
import queue
import secrets
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from quod.core.deadline import POLL_SECONDS, Deadline
from quod.core.errors import ContextLengthError, ModelError, SettingsError
from quod.core.settings import Settings, debugging
from quod.core.trace import Listener
from quod.models import weights
from quod.models.base import Finish, Message, OnText, Reply, Request, ToolCall, Usage
from quod.models.slots import Slots
from quod.models.thinking import ThinkSplitter

_SLOTS = 12
# The server notices a stop only between batches, so they are kept to a second or two.
_BATCH_TOKENS = 64
_FINISHES: dict[str, Finish] = {"length": "length", "tool_calls": "tool_calls"}


class EmbeddedModel:
    grammars = True

    def __init__(self, name: str, path: Path, context_tokens: int) -> None:
        self.name = name
        self._slots = Slots(_SLOTS)
        self._closing = False
        self._server = _start_server(path, context_tokens)

    def close(self) -> None:
        """The server must not be torn down while a thread is inside it."""
        self._closing = True
        self._slots.wait_until_idle()
        self._server = None

    def complete(
        self, request: Request, deadline: Deadline, on_text: OnText | None = None
    ) -> Reply:
        splitter = ThinkSplitter(on_text)
        finish: Finish = "stop"
        usage = Usage(cost=0.0)
        calls: dict[int, dict[str, str]] = {}
        for chunk in self._stream(request, deadline):
            _raise_for_error(chunk)
            if counts := chunk.get("usage"):
                usage = Usage(counts["prompt_tokens"], counts["completion_tokens"], 0.0)
            for choice in chunk.get("choices", []):
                delta = choice.get("delta", {})
                splitter.add_reasoning(delta.get("reasoning_content") or "")
                splitter.feed(delta.get("content") or "")
                for piece in delta.get("tool_calls") or []:
                    call = calls.setdefault(piece["index"], {"id": "", "name": "", "arguments": ""})
                    call["id"] += piece.get("id") or ""
                    for key in ("name", "arguments"):
                        call[key] += piece.get("function", {}).get(key) or ""
                finish = _FINISHES.get(choice.get("finish_reason"), finish)
        text, reasoning = splitter.close()
        return Reply(text, reasoning, finish, [ToolCall(**call) for call in calls.values()], usage)

    def _stream(self, request: Request, deadline: Deadline) -> Iterator[dict[str, Any]]:
        """The server blocks its caller, so it gets a thread and the deadline is watched here."""
        deadline.enforce()
        chunks: queue.SimpleQueue[dict[str, Any] | None] = queue.SimpleQueue()
        abandoned = threading.Event()
        body = _body(request)
        body["id_slot"] = slot = self._slots.take(request, abandoned, deadline)

        def receive(chunk: Any) -> bool:
            for part in chunk if isinstance(chunk, list) else [chunk]:
                chunks.put(part)
            return abandoned.is_set() or self._closing

        def serve() -> None:
            try:
                self._server.handle_chat_completions(body, receive)
            except Exception as error:
                chunks.put({"error": {"message": str(error)}})
            finally:
                self._slots.give_back(slot)
                chunks.put(None)

        threading.Thread(target=serve, daemon=True).start()
        try:
            while True:
                deadline.enforce()
                try:
                    chunk = chunks.get(timeout=POLL_SECONDS)
                except queue.Empty:
                    continue
                if chunk is None:
                    return
                yield chunk
        finally:
            abandoned.set()


def _start_server(path: Path, context_tokens: int) -> Any:
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise SettingsError(f"{path} is not a GGUF model file.")
    # By default its threads spin for milliseconds as they wait for each other, and on a busy
    # machine, where two may share a core, that is many times slower than sleeping.
    os.environ.setdefault("GOMP_SPINCOUNT", "2000")
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = str(path)
    params.n_ctx = context_tokens
    params.n_parallel = _SLOTS
    params.kv_unified = True  # the slots share one context, instead of a fixed part each
    params.cache_idle_slots = False
    params.cache_ram_mib = 0
    params.n_batch = params.n_ubatch = _BATCH_TOKENS
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = _threads()
    params.warmup = False
    params.fit_params = False
    params.verbosity = 2 if debugging() else -1
    # The server always listens on a loopback port. Nothing else may use it.
    params.api_keys = [secrets.token_urlsafe(32)]
    params.ui = params.endpoint_slots = False
    # At 8 bits the context takes half the memory and is read faster. Not every model allows it.
    for precision in (xllamacpp.ggml_type.GGML_TYPE_Q8_0, xllamacpp.ggml_type.GGML_TYPE_F16):
        params.cache_type_k = params.cache_type_v = precision
        try:
            return xllamacpp.Server(params)
        except Exception as error:
            fault = error
    raise SettingsError(
        f"llama.cpp cannot load {path} ({fault}). If the file is damaged, delete it and try "
        "again; if memory is short, choose a smaller --model."
    )


def _threads() -> int:
    """Beyond a few, half of the processors are taken to be hyper-threads, which only slow it."""
    if chosen := os.environ.get("QUOD_THREADS", "").strip():
        if not chosen.isdecimal() or not int(chosen):
            raise SettingsError(f"QUOD_THREADS must be a whole number above 0, not {chosen!r}.")
        return int(chosen)
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, max(4, (count or 1) // 2))


def _body(request: Request) -> dict[str, Any]:
    thinks = request.reasoning_effort != "none" and not request.grammar
    body: dict[str, Any] = {
        "messages": [_message(message) for message in request.messages],
        "max_tokens": request.max_tokens + (request.thinking_tokens if thinks else 0),
        "temperature": request.temperature,
        "stop": list(request.stop),
        "stream": True,
        "stream_options": {"include_usage": True},
        "return_progress": True,  # chunks during a long prompt, each a chance to stop
    }
    if request.seed is not None:
        body["seed"] = request.seed
    if not thinks:
        body["chat_template_kwargs"] = {"enable_thinking": False}
    if request.grammar:
        body["grammar"] = request.grammar
    elif request.json_schema:
        schema = {"name": "reply", "schema": request.json_schema}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    if request.tools:
        body["tools"] = [{"type": "function", "function": vars(tool)} for tool in request.tools]
    return body


def _message(message: Message) -> dict[str, Any]:
    turn: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.tool_call_id:
        turn["tool_call_id"] = message.tool_call_id
    if message.tool_calls:
        turn["tool_calls"] = [
            {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
            for c in message.tool_calls
        ]
    return turn


def _raise_for_error(chunk: dict[str, Any]) -> None:
    error = chunk.get("error") or (chunk if "code" in chunk and "message" in chunk else None)
    if not error:
        return
    if "context" in error["message"].lower() and "exceed" in error["message"].lower():
        raise ContextLengthError(
            f"The problem is too long for the model: {error['message']}. "
            "Shorten it, or raise QUOD_CONTEXT_TOKENS."
        )
    raise ModelError(f"The embedded model failed: {error['message']}")


_loaded: dict[tuple[Path, int], EmbeddedModel] = {}
_loading = threading.Lock()


def open_embedded(settings: Settings, deadline: Deadline, listener: Listener) -> EmbeddedModel:
    """A model is loaded once in a process, and stays warm."""
    name, path = weights.obtain(settings.model, deadline, listener)
    key = path.resolve(), settings.context_tokens
    with _loading:
        if key not in _loaded:
            shown = name if name != str(path) else path.stem
            _loaded[key] = EmbeddedModel(shown, path, settings.context_tokens)
            atexit.register(_loaded[key].close)
        return _loaded[key]
