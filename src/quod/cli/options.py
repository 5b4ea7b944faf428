"""Options that several commands share. None means "not given", so variables and config apply."""

from typing import Annotated

from typer import Option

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
        help="embedded (the default), ollama, openrouter, openai, anthropic, gemini or compatible.",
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
