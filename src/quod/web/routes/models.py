"""The providers, their models, and a test of the connection."""

import time
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response

from quod import models
from quod.core.errors import SettingsError
from quod.core.settings import Settings
from quod.models import base, weights
from quod.web import bodies
from quod.web.jobs import Jobs, Means
from quod.web.policy import Policy

_GREETING = base.Request(
    [base.Message("user", "Reply with the word: ready")], max_tokens=16, reasoning_effort="none"
)
_TEST_SECONDS = 120
_SHOWN_SETTINGS = ("use_model", "model", "effort", "timeout", "web", "local_only", "history")


def router(policy: Policy, jobs: Jobs) -> APIRouter:
    routes = APIRouter(prefix="/models", tags=["models"])
    own = policy.settings

    def settings_for(choice: bodies.ModelChoice, **more: Any) -> Settings:
        return policy.settings_for({**choice.model_dump(), "use_model": True, **more})

    def offered(provider: models.Provider) -> bool:
        if provider.name == "t5" and own.provider != "t5":
            return bool(models.list_models(replace(own, provider="t5")))
        return not (provider.cloud and own.local_only)

    @routes.get("")
    def providers() -> dict[str, Any]:
        """The providers on offer, the embedded models, and the server's own settings."""
        return {
            "providers": [
                {"name": p.name, "default_model": p.default_model, "cloud": p.cloud}
                for p in models.PROVIDERS.values()
                if offered(p)
            ],
            "embedded": [
                {"name": name, "downloaded": _is_downloaded(name)}
                for name in policy.embedded_models()
            ],
            "settings": {
                "provider": models.provider_name(own),
                **{name: getattr(own, name) for name in _SHOWN_SETTINGS},
            },
            "shared": policy.shared,
            "server_keys": policy.server_keys,
        }

    @routes.post("", responses=bodies.REFUSALS)
    def list_models(choice: bodies.ModelChoice) -> dict[str, list[str]]:
        """A provider's models. This is a POST so that the key stays out of the address."""
        settings = settings_for(choice)
        if models.provider_name(settings) == "embedded":
            return {"models": policy.embedded_models()}
        return {"models": models.list_models(settings)}

    @routes.post("/test", response_class=Response, responses=bodies.EVENT_STREAM | bodies.REFUSALS)
    async def test_connection(choice: bodies.ModelChoice, request: Request) -> Response:
        """Ask the model for one word, after downloading it if need be."""
        return jobs.stream(request, settings_for(choice, timeout=_TEST_SECONDS), _greet)

    return routes


def _is_downloaded(name: str) -> bool:
    try:
        return weights.stored(name) is not None
    except SettingsError:  # the settings must still open, so that another can be chosen
        return False


def _greet(means: Means) -> dict[str, Any]:
    name = means.model.name
    started = time.perf_counter()
    means.model.complete(_GREETING, means.deadline)
    return {"model": name, "seconds": round(time.perf_counter() - started, 2)}
