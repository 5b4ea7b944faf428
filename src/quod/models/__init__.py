"""Language and embedding models. Importing this costs nothing; each runtime loads on first use."""

from typing import TYPE_CHECKING

from quod.core.deadline import Deadline
from quod.core.settings import Settings
from quod.core.trace import Listener, ignore
from quod.models.base import Model
from quod.models.providers import PROVIDERS, Provider, check_settings, provider_name

if TYPE_CHECKING:
    from quod.models.served import OllamaStatus

__all__ = [
    "PROVIDERS",
    "Provider",
    "check_settings",
    "list_models",
    "ollama_status",
    "open_model",
    "provider_name",
]

_LIST_SECONDS = 15.0


def open_model(settings: Settings, deadline: Deadline, listener: Listener = ignore) -> Model:
    """The model that the settings choose. A first download pauses the deadline."""
    check_settings(settings)
    if provider_name(settings) == "embedded":
        from quod.models.embedded import open_embedded

        return open_embedded(settings, deadline, listener)
    if provider_name(settings) == "t5":
        from quod.models.t5 import NoChat

        return NoChat(settings)
    from quod.models.served import open_served

    return open_served(settings, deadline)


def list_models(settings: Settings) -> list[str]:
    """The names that `Settings.model` may take with the chosen provider."""
    if provider_name(settings) == "embedded":
        from quod.models.weights import DEFAULT, FALLBACK

        return [DEFAULT, FALLBACK]
    if provider_name(settings) == "t5":
        from quod.models.t5 import trained_roles

        return trained_roles(settings)
    from quod.models.served import list_served

    return list_served(settings, Deadline(_LIST_SECONDS))


def ollama_status(settings: Settings) -> "OllamaStatus":
    """Whether an Ollama answers at the base URL, OLLAMA_HOST or its usual address."""
    from quod.models.served import probe_ollama

    return probe_ollama(settings)
