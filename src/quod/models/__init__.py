"""Language and embedding models."""

from quod.core.deadline import Deadline
from quod.core.errors import SettingsError
from quod.core.settings import Settings
from quod.core.trace import Listener, ignore
from quod.models.base import Model


def open_model(settings: Settings, deadline: Deadline, listener: Listener = ignore) -> Model:
    """The model that the settings choose. A first download pauses the deadline."""
    if settings.provider == "embedded":
        from quod.models.embedded import open_embedded

        return open_embedded(settings, deadline, listener)
    raise SettingsError(f"There is no provider {settings.provider!r}.")
