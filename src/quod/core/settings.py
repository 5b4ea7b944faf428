"""Settings: arguments override QUOD_* variables, which override the config file."""

import math
import os
import re
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, get_args

from quod.core.errors import InputError, SettingsError
from quod.core.textfile import read_text

Effort = Literal["low", "medium", "high"]

AIDS = ("parse", "hints", "classifier", "critics", "tiebreak")

_BOOLEANS = {"1": True, "true": True, "yes": True, "on": True}
_BOOLEANS |= {"0": False, "false": False, "no": False, "off": False}
# A key comes with the request or from its provider's own variable; a proof is for one problem.
_ARGUMENT_ONLY = {"api_key", "environment_keys", "proof"}
_TOML_ADVICE = (
    "Write name = value on each line, with true and false in lower case, and text in straight "
    "quotes: single ones for a Windows path, as in data_dir = 'C:\\data'."
)


@dataclass(frozen=True)
class Settings:
    use_model: bool = True
    timeout: float = 300.0
    program_timeout: float = 120.0
    provider: str | None = None  # None: the embedded model, or the server at base_url
    model: str | None = None
    base_url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    environment_keys: bool = True  # whether a provider's key may come from the environment
    effort: Effort = "medium"
    context_tokens: int = 8192  # for the embedded model and Ollama
    aids: str | None = None  # which of AIDS a model gets, with commas; None: those that pay
    local_only: bool = False
    web: bool = False
    allow_code: bool = False
    history: bool = True  # keep results
    memory: bool | None = None  # plan with what the history holds; None: as far as it pays
    data_dir: str | None = None
    t5_dir: str | None = None  # where the trained T5 models are; None: under the home
    t5_vote: bool = False  # whether they join the vote beside a language model
    proof: str | None = None


def home() -> Path:
    """The folder that holds all stored state."""
    if chosen := os.environ.get("QUOD_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("quod", appauthor=False)


def config_path() -> Path:
    return home() / "config.toml"


def debugging() -> bool:
    """QUOD_DEBUG turns an unforeseen fault into a traceback."""
    return bool(os.environ.get("QUOD_DEBUG"))


def load_settings(**arguments: Any) -> Settings:
    """An argument of None counts as not given."""
    types = {f.name: f.type for f in fields(Settings)}
    stored = sorted(types.keys() - _ARGUMENT_ONLY)
    config = _read_config(stored)
    for name in arguments.keys() - types:
        raise SettingsError(f"There is no setting {name!r}. Known: {', '.join(types)}.")
    variables = {name: f"QUOD_{name.upper()}" for name in stored}
    layers = [
        {name: (value, f"{name} in {config_path()}") for name, value in config.items()},
        {name: (os.environ[v], v) for name, v in variables.items() if os.environ.get(v)},
        {name: (value, name) for name, value in arguments.items() if value is not None},
    ]
    chosen: dict[str, Any] = {}
    for layer in layers:
        values = {name: _convert(types[name], *given) for name, given in layer.items()}
        if "provider" in values and chosen.get("provider") not in (None, values["provider"]):
            # Otherwise one provider's key would go to the address that was meant for another.
            chosen.pop("base_url", None)
            chosen.pop("model", None)
        chosen |= values
    settings = Settings(**chosen)
    chosen_aids(settings)
    return settings


def chosen_aids(settings: Settings) -> set[str] | None:
    if settings.aids is None:
        return None
    names = set(settings.aids.lower().replace(",", " ").split()) - {"none"}
    for name in names - {*AIDS, "all"}:
        raise SettingsError(f"aids takes all, none, or some of {', '.join(AIDS)}; not {name!r}.")
    return set(AIDS) if "all" in names else names


def _read_config(known: list[str]) -> dict[str, Any]:
    """No message quotes a line or an unknown setting's value, which may be a key."""
    path = config_path()
    if not os.path.isfile(path):
        return {}
    try:
        table = _parse_toml(read_text(path))
    except InputError as error:
        raise SettingsError(str(error)) from None
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"{path} is not valid TOML: {error}. {_TOML_ADVICE}") from None
    config: dict[str, Any] = {}
    for written, value in table.items():
        name = written.lower().replace("-", "_")
        if isinstance(value, dict):
            raise SettingsError(f"{path} has no sections. Remove [{written}], and keep its lines.")
        if name.endswith("api_key"):
            raise SettingsError(f"{path} holds no key. Set the provider's variable instead.")
        if name not in known:
            raise SettingsError(
                f"{path} has an unknown setting {name!r}. Known: {', '.join(known)}."
            )
        if config.get(name, value) != value:
            raise SettingsError(f"{path} sets {name} twice. Remove one.")
        if name == "aids" and isinstance(value, list):
            value = ",".join(map(str, value))
        if isinstance(value, list) or re.search("[\b\t\n\f\r]", str(value).strip(" \n")):
            raise SettingsError(f"{name} in {path} must be one plain value. {_TOML_ADVICE}")
        config[name] = value
    return config


def _parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:  # perhaps it was pasted from a page or a word processor
        return tomllib.loads(text.translate(str.maketrans("“”‘’\u00a0", "\"\"'' ")))


def _convert(kind: object, value: Any, source: str) -> Any:
    text = str(value).strip()
    if kind in (bool, bool | None):
        if text.lower() not in _BOOLEANS:
            raise SettingsError(f"{source} must be true or false, not {value!r}.")
        return _BOOLEANS[text.lower()]
    if kind is float or kind is int:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not 0 < number <= 1e9:
            raise SettingsError(f"{source} must be a number above 0, up to 1e9, not {value!r}.")
        return number if kind is float else math.ceil(number)
    if kind == Effort:
        if text.lower() not in get_args(Effort):
            raise SettingsError(f"{source} must be low, medium or high, not {value!r}.")
        return text.lower()
    return text
