"""What a run measures, and with which settings."""

import math
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from quod.core.errors import SettingsError
from quod.core.settings import Settings, load_settings
from quod.models.providers import PROVIDERS, check_settings, provider_name

ReasoningEffort = Literal["none", "low", "medium", "high"]

# These are fields of the configuration itself, or cannot change an answer.
_NOT_SOLVER_SETTINGS = {
    "provider", "model", "base_url", "timeout", "use_model", "api_key", "environment_keys",
    "history", "data_dir", "proof", "local_only",
}  # fmt: skip
_BARE_MODEL_FIELDS = (
    "temperature", "max_tokens", "reasoning_effort", "enable_tools", "max_tool_rounds", "prompt",
    "system_prompt",
)  # fmt: skip
_MODEL_FIELDS = ("provider", "model", "base_url", "cache_only")
_LEAST = {"temperature": 0, "max_tokens": 1, "max_tool_rounds": 1, "retries": 0, "seed": 0}


@dataclass(frozen=True)
class EvalConfig:
    """Holds no key, so it can be stored, and sent to a worker."""

    provider: str = "embedded"
    model: str | None = None
    base_url: str | None = None
    temperature: float = 0.0
    max_tokens: int = 4096
    reasoning_effort: ReasoningEffort | None = None
    enable_tools: bool = False
    max_tool_rounds: int = 8
    prompt: str | None = None  # with {problem} where the problem goes
    system_prompt: str | None = None
    pipeline: bool = False  # measure Quod, not the bare model
    use_model: bool = True
    solver: dict[str, Any] = field(default_factory=dict)  # Quod's other settings, such as effort
    timeout: float = 300.0
    seed: int = 0
    retries: int = 2
    price: tuple[float, float] | None = None  # dollars for a million tokens in, and out
    cache: str | None = None
    cache_only: bool = False

    def __post_init__(self) -> None:
        for name, least in _LEAST.items():
            if not least <= (value := getattr(self, name)) < math.inf:
                raise SettingsError(f"{name} must be {least} or more, not {value}.")
        if self.reasoning_effort not in (None, *get_args(ReasoningEffort)):
            raise SettingsError("The reasoning effort must be none, low, medium or high.")
        if self.prompt is not None and "{problem}" not in self.prompt:
            raise SettingsError("The prompt must hold {problem} where the problem goes.")
        if not self.pipeline and not self.use_model:
            raise SettingsError("With no model there is only Quod to measure. Add --pipeline.")
        if self.cache_only and not self.cache:
            raise SettingsError("--cache-only needs --cache FOLDER.")
        idle = [n for n in _BARE_MODEL_FIELDS if getattr(self, n) != getattr(EvalConfig, n)]
        if self.pipeline and idle:
            raise SettingsError(
                f"--{idle[0].replace('_', '-')} is for the bare model. "
                "With --pipeline, Quod writes its own requests."
            )

    @classmethod
    def from_provider(
        cls, provider: str | None = None, model: str | None = None, **options: Any
    ) -> "EvalConfig":
        """Options are this class's fields or Quod's settings. None leaves one at its default.

        What is not given comes from QUOD_* variables and the config file, and is then fixed.
        """
        given = {name: value for name, value in options.items() if value is not None}
        if "api_key" in given:
            raise SettingsError("A configuration holds no key. Give it to create_client.")
        own = cls.__dataclass_fields__.keys() - _NOT_SOLVER_SETTINGS - {"solver"}
        chosen = {name: given.pop(name) for name in own & given.keys()}
        given = {"memory": False, **given.pop("solver", {}), **given}
        settings = load_settings(provider=provider, model=model, **given)
        if settings.use_model:
            check_settings(settings)
        name = provider_name(settings)
        return cls(
            name,
            settings.model or PROVIDERS[name].default_model,
            settings.base_url,
            use_model=settings.use_model,
            timeout=settings.timeout,
            solver={k: v for k, v in asdict(settings).items() if k not in _NOT_SOLVER_SETTINGS},
            **chosen,
        )

    @property
    def mode(self) -> str:
        return "pipeline" if self.pipeline else "tools" if self.enable_tools else "bare"

    def settings(self) -> Settings:
        """Quod's settings for this run, which never writes to the history."""
        chosen = {name: getattr(self, name) for name in ("provider", "model", "base_url")}
        fixed = {"timeout": self.timeout, "use_model": self.use_model, "history": False}
        return Settings(**{"memory": False, **self.solver, **chosen, **fixed})

    def identity(self) -> dict[str, Any]:
        """All that can change an answer. Results are never mixed across a change in it."""
        names = ["mode", "use_model", "timeout", "seed"]
        names += _MODEL_FIELDS if self.use_model else ()
        names += () if self.pipeline else _BARE_MODEL_FIELDS
        solver = {k: v for k, v in self.solver.items() if self.pipeline or k == "context_tokens"}
        return {name: getattr(self, name) for name in names} | solver
