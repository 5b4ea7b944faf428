"""The model as the harness uses it: counted, capped, and perhaps replayed from a cache."""

import math
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, ContextLengthError, ModelError, OutOfTimeError
from quod.core.settings import load_settings
from quod.eval.config import EvalConfig
from quod.eval.problem import EvalResult
from quod.eval.reply_cache import Entry, ReplyCache
from quod.models import open_model
from quod.models.base import Channel, Model, OnText, Reply, Request, Usage

OPEN_SECONDS = 600.0
_SEED_STRIDE = 1_000_003  # keeps one repeat's seeds apart from the next one's
_FREE_PROVIDERS = ("embedded", "ollama")


def create_client(
    provider: str | None = None,
    model: str | None = None,
    *,
    base_url: str | None = None,
    api_key: str | None = None,
) -> Model:
    """A provider's model. Without `api_key`, the key comes from the provider's own variable."""
    settings = load_settings(provider=provider, model=model, base_url=base_url, api_key=api_key)
    return open_model(settings, Deadline(OPEN_SECONDS))


class MeteredModel:
    """Serves one try at one problem, and adds what it uses to that try's result."""

    def __init__(
        self, model: Model, config: EvalConfig, result: EvalResult, budget: float = math.inf
    ) -> None:
        self.fault: tuple[str, str] | None = None  # why a call failed, if the model is not to blame
        self._model = model
        self._config = config
        self._result = result
        self._budget = budget
        self._cache = ReplyCache(Path(config.cache).expanduser()) if config.cache else None
        self._asked: Counter[str] = Counter()
        self._lock = threading.Lock()

    @property
    def name(self) -> str:
        return self._model.name

    @property
    def grammars(self) -> bool:
        return self._model.grammars

    def __getattr__(self, name: str) -> Any:
        return getattr(self._model, name)

    def complete(
        self, request: Request, deadline: Deadline, on_text: OnText | None = None
    ) -> Reply:
        if request.seed is not None:
            shift = self._config.seed * 1009 + self._result.repeat
            request = replace(request, seed=(request.seed + shift * _SEED_STRIDE) % 2**31)
        if not self._cache:
            return self._ask(request, deadline, on_text)
        key = self._cache_key(request)
        entry = self._cache.get(key) or Entry([])
        try:
            for channel, text in entry.pieces or _whole(entry.reply):
                if on_text:
                    on_text(channel, text)
                    deadline.enforce()
        except CancelledError:
            self._count(Usage(cost=0.0), cached=True)
            raise
        if entry.reply is None:
            shown = sum(len(text) for _, text in entry.pieces)
            return self._record(partial(self._cache.put, key), request, deadline, on_text, shown)
        self._count(replace(entry.reply.usage, cost=0.0), cached=True)
        return entry.reply

    def _record(
        self,
        keep: Callable[[Entry], None],
        request: Request,
        deadline: Deadline,
        on_text: OnText | None,
        shown: int,
    ) -> Reply:
        """The first `shown` characters have been replayed already."""
        entry, cut = Entry([]), False

        def relay(channel: Channel, text: str) -> None:
            nonlocal shown, cut
            if on_text and not deadline.cancelled:
                entry.pieces.append((channel, text))
                fresh, shown = text[shown:], max(0, shown - len(text))
                if fresh:
                    on_text(channel, fresh)
                cut = deadline.cancelled

        try:
            entry.reply = self._ask(request, deadline, relay if on_text else None)
        finally:
            if cut or entry.reply:
                keep(entry)
        return entry.reply

    def _cache_key(self, request: Request) -> str:
        """A request that samples is a new draw each time that it is made."""
        model = [self._config.provider, self._config.base_url, self._config.model, self.name]
        key = ReplyCache.key(model, request)
        if not request.temperature:
            return key
        with self._lock:
            self._asked[key] += 1
            return f"{key}-{self._config.seed}-{self._result.repeat}-{self._asked[key]}"

    def _ask(self, request: Request, deadline: Deadline, on_text: OnText | None) -> Reply:
        if self._config.cache_only:
            self.fault = "not_cached", "The reply is not in the cache."
            raise OutOfTimeError(self.fault[1])
        if (self._result.cost or 0) >= self._budget:
            self.fault = "spending_cap", "The spending cap was reached."
            raise OutOfTimeError(self.fault[1])
        try:
            reply = self._model.complete(request, deadline, on_text)
        except OutOfTimeError:
            self._count(Usage(), cached=False)  # no provider reports the usage of a cut reply
            raise
        except ModelError as error:
            if not isinstance(error, ContextLengthError):
                self.fault = "provider_error", str(error)
            raise
        self._count(replace(reply.usage, cost=self._cost(reply.usage)), cached=False)
        return reply

    def _cost(self, usage: Usage) -> float | None:
        if price := self._config.price:
            return (usage.input_tokens * price[0] + usage.output_tokens * price[1]) / 1e6
        return usage.cost or (0.0 if self._config.provider in _FREE_PROVIDERS else usage.cost)

    def _count(self, usage: Usage, cached: bool) -> None:
        with self._lock:
            result = self._result
            result.model_calls += 1
            result.cached_calls += cached
            result.input_tokens += usage.input_tokens
            result.output_tokens += usage.output_tokens
            if usage.cost is not None:
                result.cost = (result.cost or 0.0) + usage.cost


def _whole(reply: Reply | None) -> list[tuple[Channel, str]]:
    return [("answer", reply.text)] if reply and reply.text else []
