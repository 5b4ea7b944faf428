"""Opens and lists the models of a provider that is reached over HTTP."""

from dataclasses import dataclass, replace
from typing import Any

from quod.core.deadline import Deadline, abandonable
from quod.core.errors import OutOfTimeError, SettingsError
from quod.core.settings import Settings
from quod.models.faults import ServerError
from quod.models.providers import Endpoint, ask_for_key, choose_endpoint, provider_name
from quod.models.remote import RemoteModel, Wire
from quod.models.transport import fetch_json

_STATUS_SECONDS = 2.0


@dataclass(frozen=True)
class OllamaStatus:
    base_url: str
    running: bool
    version: str = ""
    models: tuple[str, ...] = ()
    advice: str = ""  # how to use it, in a sentence for the user


def open_served(settings: Settings, deadline: Deadline) -> RemoteModel:
    endpoint = choose_endpoint(settings)
    provider = endpoint.provider
    if provider.cloud and endpoint.official and not endpoint.key:
        raise SettingsError(f"{endpoint} needs a key. {ask_for_key(provider, settings)}")
    name = settings.model or provider.default_model or _only_model(endpoint, settings, deadline)
    settings = replace(settings, model=name)
    try:
        # A provider's SDK takes seconds to import, which may be more than the time limit.
        wire = abandonable(lambda: _wire(endpoint, settings, deadline), deadline)
        return RemoteModel(wire, endpoint, settings)
    except ServerError as error:
        explained = error.explain(endpoint, settings)
    raise explained


def _wire(endpoint: Endpoint, settings: Settings, deadline: Deadline) -> Wire:
    if endpoint.provider.name == "ollama":
        from quod.models.ollama import OllamaWire

        return OllamaWire(endpoint, settings, deadline)
    from quod.models.hosted import HostedWire

    return HostedWire(endpoint, settings.model or "")


def _only_model(endpoint: Endpoint, settings: Settings, deadline: Deadline) -> str:
    names = list_served(settings, deadline)
    if len(names) != 1:
        offer = f"Choose one with --model: {', '.join(names[:20])}." if names else "Load one."
        raise SettingsError(f"{endpoint} has {len(names)} models. {offer}")
    return names[0]


def list_served(settings: Settings, deadline: Deadline) -> list[str]:
    endpoint = choose_endpoint(settings)
    try:
        return sorted(set(_model_names(endpoint, settings, deadline)))
    except ServerError as error:
        explained = error.explain(endpoint, replace(settings, model=None))
    raise explained


def _model_names(endpoint: Endpoint, settings: Settings, deadline: Deadline) -> list[str]:
    match endpoint.provider.name:
        case "ollama":
            cards = _cards(fetch_json(endpoint, "/api/tags", deadline), "models", "name")
            return [c["name"] for c in cards if not (settings.local_only and c.get("remote_host"))]
        case "gemini":
            page = fetch_json(endpoint, "/v1beta/models", deadline, params={"pageSize": 1000})
            return [
                card["name"].removeprefix("models/")
                for card in _cards(page, "models", "name")
                if "generateContent" in str(card.get("supportedGenerationMethods"))
            ]
        case "anthropic":
            version = {"anthropic-version": "2023-06-01"}
            page = fetch_json(
                endpoint, "/v1/models", deadline, params={"limit": 1000}, headers=version
            )
        case _:
            page = fetch_json(endpoint, "/models", deadline)
    return [card["id"] for card in _cards(page, "data", "id")]


def _cards(page: dict[str, Any], field: str, key: str) -> list[dict[str, Any]]:
    cards = page.get(field) or []
    if field not in page or not isinstance(cards, list):
        raise ServerError("garbled")
    return [card for card in cards if isinstance(card, dict) and isinstance(card.get(key), str)]


def probe_ollama(settings: Settings) -> OllamaStatus:
    chosen = provider_name(settings) == "ollama"
    if not chosen:
        # The address, model and key belong to another provider.
        settings = replace(settings, provider="ollama", base_url=None, model=None, api_key=None)
    endpoint = choose_endpoint(settings)
    deadline = Deadline(_STATUS_SECONDS)
    try:
        version = str(fetch_json(endpoint, "/api/version", deadline).get("version", ""))
        models = tuple(sorted(_model_names(endpoint, settings, deadline)))
    except (ServerError, OutOfTimeError):
        advice = "Start it with `ollama serve`, then use `quod --provider ollama PROBLEM`."
        return OllamaStatus(endpoint.base_url, running=False, advice=advice)
    name = settings.model or endpoint.provider.default_model
    command = "quod --provider ollama"
    if settings.base_url:
        command += f" --base-url {endpoint.base_url}"
    if name in models or f"{name}:latest" in models:
        advice = f"Use it with `{command} --model {name} PROBLEM`."
    elif models and not settings.model:
        advice = f"Use it with `{command} --model {models[0]} PROBLEM`."
    else:
        advice = f"Run `ollama pull {name}`, then `{command} --model {name} PROBLEM`."
    return OllamaStatus(endpoint.base_url, True, version, models, advice)
