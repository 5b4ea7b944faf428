"""Options that several commands share. None means "not given", so variables and config apply."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option, Typer

from quod.core.settings import load_settings

Json = Annotated[bool, Option("--json", help="Print JSON.")]
Timeout = Annotated[
    float | None, Option(metavar="SECONDS", help="Time limit for each problem; 300 by default.")
]
UseModel = Annotated[
    bool | None, Option("--use-model/--no-model", help="Whether a language model may translate.")
]
Provider = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="embedded (the default), ollama, openrouter, openai, anthropic, gemini, compatible "
        "or t5.",
    ),
]
ModelName = Annotated[
    str | None,
    Option("--model", metavar="NAME", help="A provider's model, a GGUF file or a hub repository."),
]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="The provider's address.")]
Effort = Annotated[str | None, Option(metavar="low|medium|high", help="How hard a model tries.")]
LocalOnly = Annotated[
    bool | None, Option("--local-only", help="Refuse cloud providers and web search.")
]
Web = Annotated[
    bool | None, Option("--web", help="Search the web for the topic when no stored rule fits.")
]
AllowCode = Annotated[
    bool | None,
    Option("--allow-code", help="Run a program from the input even where it cannot be confined."),
]
History = Annotated[bool | None, Option("--history/--no-history", help="Keep the result.")]
DataDir = Annotated[str | None, Option(metavar="FOLDER", help="Read data sets from this folder.")]

_SOLVING = {
    "timeout": Timeout,
    "use_model": UseModel,
    "provider": Provider,
    "model": ModelName,
    "base_url": BaseUrl,
    "effort": Effort,
    "local_only": LocalOnly,
    "web": Web,
    "allow_code": AllowCode,
    "history": History,
}
# Lets a problem begin with a minus sign.
TAKES_PROBLEM = {"ignore_unknown_options": True}


def new_app(summary: str | None = None) -> Typer:
    return Typer(
        help=summary,
        no_args_is_help=bool(summary),
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )


def solving(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that all solving commands share, as its `settings` argument."""

    @functools.wraps(command)
    def with_settings(**arguments: Any) -> None:
        settings = load_settings(**{name: arguments.pop(name) for name in _SOLVING})
        command(settings=settings, **arguments)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "settings"]
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in _SOLVING.items()
    ]
    with_settings.__dict__["__signature__"] = inspect.Signature([*own, *shared])
    with_settings.__annotations__ = {p.name: p.annotation for p in (*own, *shared)}
    return with_settings
