"""Who may use a server, and which of its settings a request may change."""

import ipaddress
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from quod import sandbox
from quod.core.errors import SettingsError
from quod.core.settings import Settings, chosen_aids
from quod.models import check_settings, provider_name, weights

SHORTEST_TOKEN = 12


class ForbiddenError(SettingsError):
    """The setting is sound, but this server does not leave it to a client."""


@dataclass(frozen=True)
class Policy:
    settings: Settings
    token: str | None = field(default=None, repr=False)
    server_keys: bool = False
    host_names: tuple[str, ...] = ()  # by which a shared server may be called, besides addresses

    @property
    def shared(self) -> bool:
        """Whether the clients may be other people than the one who started the server."""
        return self.token is not None

    def verify(self, host: str) -> None:
        """Refuse to serve at this address unless it is safe."""
        check_settings(self.settings)
        if self.token is None:
            if not is_loopback(host) or self.host_names:
                reach = f"--host {host!r}" if not is_loopback(host) else "--allow-host"
                raise SettingsError(
                    f"With {reach} other machines can reach Quod, so it needs an access token. "
                    f"Set QUOD_TOKEN, or pass --token, to {SHORTEST_TOKEN} or more random "
                    "characters."
                )
            return
        visible = all("!" <= character <= "~" for character in self.token)
        if len(self.token) < SHORTEST_TOKEN or not visible:
            raise SettingsError(
                f"An access token needs {SHORTEST_TOKEN} or more ASCII characters, and no spaces."
            )
        if not (confinement := sandbox.confinement()).confined:
            raise SettingsError(
                "A shared server runs other people's programs, so it needs real confinement, "
                f"and {confinement.detail}. Serve on loopback, with no token."
            )

    def settings_for(self, asked: Mapping[str, Any]) -> Settings:
        """The server's settings with a request's on top. Null and "" count as not given."""
        own = self.settings
        given = {name: value for name, value in asked.items() if value not in (None, "")}
        if provider_name(replace(own, **given)) != provider_name(own):
            # Otherwise one provider's key would go to the address that was meant for another.
            given = {"base_url": None, "model": None, **given}
        chosen = replace(own, **given)
        chosen = replace(
            chosen,
            local_only=chosen.local_only or own.local_only,
            history=chosen.history and own.history,
            environment_keys=self.server_keys and not asked.get("base_url"),
        )
        chosen_aids(chosen)
        if self.shared:
            chosen = self._within_limits(chosen, asked)
        if chosen.use_model:
            check_settings(chosen)
        return chosen

    def _within_limits(self, chosen: Settings, asked: Mapping[str, Any]) -> Settings:
        own = self.settings
        for name in ("base_url", "context_tokens"):
            if asked.get(name):
                raise ForbiddenError(f"On a shared server a request cannot set {name}.")
        if chosen.use_model and not own.use_model:
            raise ForbiddenError("This server runs with no model.")
        if provider_name(chosen) == "embedded":
            offered = self.embedded_models()
            if (chosen.model or weights.default_name()) not in offered:
                raise ForbiddenError(
                    "On a shared server a request cannot choose a model file or a download. "
                    f"The embedded models here: {', '.join(offered) or 'none'}."
                )
        return replace(
            chosen,
            timeout=min(chosen.timeout, own.timeout),
            program_timeout=min(chosen.program_timeout, own.program_timeout),
        )

    def embedded_models(self) -> list[str]:
        """The server's own choice first. A shared server offers no other download."""
        own = self.settings
        chosen = [own.model or weights.default_name()] if provider_name(own) == "embedded" else []
        usual = (weights.default_name(), weights.DEFAULT, weights.FALLBACK)
        others = [name for name in usual if not self.shared or weights.stored(name)]
        return list(dict.fromkeys([*chosen, *others]))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
