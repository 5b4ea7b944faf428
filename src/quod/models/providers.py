"""The providers, and the address, model and key that the settings choose. Cheap to import."""

import ipaddress
import os
import re
from dataclasses import dataclass, field
from urllib.parse import SplitResult, urlsplit

from quod.core.errors import SettingsError
from quod.core.settings import Settings

_OLLAMA_PORT = 11434
_AUTHORITY = re.compile(r"(?:\[[\da-fA-F:.]+(?:%\w+)?\]|[\w.~-]+)(?::\d*)?")
_LOCAL_SUFFIXES = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


@dataclass(frozen=True)
class Provider:
    name: str
    title: str
    base_url: str | None = None
    default_model: str | None = None
    key_variables: tuple[str, ...] = ()
    cloud: bool = False  # and so needs a key at its own address


PROVIDERS = {
    provider.name: provider
    for provider in (
        Provider("embedded", "The embedded model"),
        Provider(
            "ollama",
            "Ollama",
            f"http://127.0.0.1:{_OLLAMA_PORT}",
            "deepseek-r1:8b",
            ("OLLAMA_API_KEY",),
        ),
        Provider(
            "openrouter",
            "OpenRouter",
            "https://openrouter.ai/api/v1",
            "openrouter/auto",
            ("OPENROUTER_API_KEY",),
            cloud=True,
        ),
        Provider(
            "openai",
            "OpenAI",
            "https://api.openai.com/v1",
            "gpt-6-luna",
            ("OPENAI_API_KEY",),
            cloud=True,
        ),
        Provider(
            "anthropic",
            "Anthropic",
            "https://api.anthropic.com",
            "claude-sonnet-5-5",
            ("ANTHROPIC_API_KEY",),
            cloud=True,
        ),
        Provider(
            "gemini",
            "Google Gemini",
            "https://generativelanguage.googleapis.com",
            "gemini-3.8-flash",
            ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
            cloud=True,
        ),
        # Not OPENAI_API_KEY: that key is for OpenAI, and this server may be anyone's.
        Provider(
            "compatible", "The OpenAI-compatible server", key_variables=("COMPATIBLE_API_KEY",)
        ),
        Provider("t5", "The trained T5 models"),
    )
}


@dataclass(frozen=True)
class Endpoint:
    """Where model calls go, and with which key."""

    provider: Provider
    base_url: str
    key: str | None = field(default=None, repr=False)
    key_source: str = ""

    @property
    def official(self) -> bool:
        return self.base_url == self.provider.base_url

    @property
    def local(self) -> bool:
        return _is_local(self.base_url)

    @property
    def headers(self) -> dict[str, str]:
        """All that identifies the user to this server."""
        if not self.key:
            return {}
        name = {"anthropic": "x-api-key", "gemini": "x-goog-api-key"}.get(self.provider.name)
        return {name: self.key} if name else {"authorization": f"Bearer {self.key}"}

    def __str__(self) -> str:
        if self.official and self.provider.cloud:
            return self.provider.title
        return f"{self.provider.title} at {self.base_url}"


def provider_name(settings: Settings) -> str:
    """The provider named, else the one that the base URL points to, else `embedded`."""
    if settings.provider:
        name = settings.provider.lower()
        if name not in PROVIDERS:
            raise SettingsError(
                f"There is no provider {settings.provider!r}. Choose from {', '.join(PROVIDERS)}."
            )
        return name
    if not settings.base_url:
        return "embedded"
    url = _split(settings.base_url)
    for provider in PROVIDERS.values():
        if provider.cloud and url.hostname == urlsplit(provider.base_url or "").hostname:
            return provider.name
    return "ollama" if url.port == _OLLAMA_PORT else "compatible"


def check_settings(settings: Settings) -> None:
    """Reject an unknown provider, a bad address or a clash with `local_only`. No network."""
    provider = PROVIDERS[provider_name(settings)]
    if settings.local_only and settings.web:
        raise SettingsError("--local-only refuses web search. Drop --web or --local-only.")
    if provider.name in ("embedded", "t5"):
        return
    if settings.local_only and provider.cloud:
        raise SettingsError(
            f"--local-only refuses {provider.title}, a cloud provider. "
            "Use --provider embedded, ollama or compatible."
        )
    base_url = _base_url(provider, settings)
    if settings.local_only and not _is_local(base_url):
        raise SettingsError(
            f"--local-only refuses {base_url}, which is not on this machine or a private network."
        )
    if provider.name == "ollama" and (settings.model or "").lower().endswith((":cloud", "-cloud")):
        refuse_cloud_model(settings)


def refuse_cloud_model(settings: Settings) -> None:
    """For a model that a local Ollama only relays."""
    if settings.local_only:
        raise SettingsError(
            f"--local-only refuses {settings.model}, which Ollama runs in its cloud. "
            "Choose a model that you have pulled."
        )


def choose_endpoint(settings: Settings) -> Endpoint:
    """For a provider that has an address. The request's key wins over the environment's."""
    check_settings(settings)
    provider = PROVIDERS[provider_name(settings)]
    keys = {"the request": settings.api_key}
    if settings.environment_keys:
        keys |= {variable: os.environ.get(variable) for variable in provider.key_variables}
    base_url = _base_url(provider, settings)
    for source, value in keys.items():
        if key := (value or "").strip().strip("\"'"):
            if not (key.isascii() and key.isprintable()) or " " in key:
                raise SettingsError(
                    f"The key from {source} holds a space or a character that no key has. "
                    "Copy it again."
                )
            return Endpoint(provider, base_url, key, source)
    return Endpoint(provider, base_url)


def ask_for_key(provider: Provider, settings: Settings) -> str:
    if settings.environment_keys:
        return f"Set {' or '.join(provider.key_variables)}, or give a key with the request."
    return "Give a key with the request."


def _base_url(provider: Provider, settings: Settings) -> str:
    text = settings.base_url
    if provider.name == "ollama":
        text = _ollama_address(text or os.environ.get("OLLAMA_HOST", ""))
    text = text or provider.base_url
    if not text:
        raise SettingsError(
            "The provider `compatible` needs the server's address, "
            "such as --base-url http://localhost:8000/v1."
        )
    url = _split(text)
    path = url.path.rstrip("/")
    # People paste the address of a route as often as the base.
    for route in ("/chat/completions", "/responses", "/messages", "/api/chat"):
        path = path.removesuffix(route)
    if provider.name in ("ollama", "anthropic", "gemini"):
        for version in ("/v1beta/openai", "/v1beta", "/v1", "/api"):
            if version != "/api" or provider.name == "ollama":
                path = path.removesuffix(version)
    elif not path:
        path = "/api/v1" if provider.name == "openrouter" else "/v1"
    return f"{url.scheme}://{url.netloc}{path}"


def _ollama_address(text: str) -> str:
    """Ollama's own reading of OLLAMA_HOST: the scheme, the host and the port are all optional."""
    text = text.strip().strip("\"'")
    if text and "://" not in text:
        host, slash, path = text.partition("/")
        if host.count(":") > 1 and "[" not in host:
            host = f"[{host}]"
        if host.endswith("]") or ":" not in host:
            host = f"{host}:{_OLLAMA_PORT}"
        text = f"http://{'127.0.0.1' * host.startswith(':')}{host}{slash}{path}"
    # An address to listen on is not one to call.
    return text.replace("//0.0.0.0", "//127.0.0.1").replace("//[::]", "//[::1]")


def _split(text: str) -> SplitResult:
    # No message repeats the address, which may hold a secret.
    if any(mark in text for mark in "@?#"):
        raise SettingsError(
            "A base URL cannot hold a user name, a password or a query. Give the key separately."
        )
    try:
        url = urlsplit(text if "://" in text else f"http://{text}")
        (url.hostname or "").encode("idna")
        valid = url.scheme in ("http", "https") and url.port != 0
        valid = valid and bool(_AUTHORITY.fullmatch(url.netloc))
    except ValueError:
        valid = False
    if not valid or " " in text or not text.isprintable():
        raise SettingsError("The base URL is not an address such as http://localhost:8000/v1.")
    if "://" not in text and not _is_local(url.geturl()):
        return url._replace(scheme="https")
    return url


def _is_local(url: str) -> bool:
    """Whether the address is on this machine or a private network, judged without DNS."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return ("." not in host and host[:1].isalpha()) or host.endswith(_LOCAL_SUFFIXES)
    return not address.is_global
