"""The bodies of requests, and the shapes of replies as OpenAPI describes them."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from quod.core import result
from quod.core.settings import Effort
from quod.history.store import Mark

MAX_BODY_BYTES = 2 * 2**20
MAX_PREVIEW_CHARACTERS = 4000

_Name = Annotated[str | None, Field(max_length=2000, pattern=r"^[^\x00]*$")]
_Seconds = Annotated[float | None, Field(gt=0, le=1e9)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ModelChoice(_Body):
    """A setting that is left out is the server's."""

    provider: _Name = None
    model: _Name = None
    base_url: _Name = None
    api_key: _Name = Field(None, repr=False, description="Passed to the provider, and not kept.")


class Solve(ModelChoice):
    problem: str = Field(examples=["solve x^2 - 5x + 6 = 0"])
    use_model: bool | None = None
    timeout: _Seconds = None
    program_timeout: _Seconds = None
    effort: Effort | None = None
    context_tokens: Annotated[int | None, Field(gt=0, le=10**9)] = None
    aids: _Name = None
    web: bool | None = None
    local_only: bool | None = None
    history: bool | None = None
    memory: bool | None = None


class Check(Solve):
    answer: str = Field(description="An answer, or lines of working.", coerce_numbers_to_str=True)


class Marking(_Body):
    mark: Mark | None


class Preview(_Body):
    text: str = Field(max_length=MAX_PREVIEW_CHARACTERS)


@dataclass
class Result(result.Result):
    """The answer to one problem, how it was read, and how far to trust it."""

    # Pydantic cannot describe the standard library's TypedDict before Python 3.12.
    figure: dict[str, Any] | None = None  # type: ignore[assignment]


@dataclass
class Judgement:
    """Whether the answer is right. `line` is the first line that does not follow."""

    schema: int
    verdict: result.Verdict
    reason: str
    line: int | None
    result: Result | None


@dataclass
class Refusal:
    detail: str


EVENT_STREAM: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "Events named started, step, text, progress and notice; then one result, "
        "or one error.",
        "content": {"text/event-stream": {}},
    }
}
REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        400: "A setting is wrong.",
        403: "The Host, the Origin or a setting is not allowed.",
        422: "The body is malformed.",
        429: "The queue is full; see Retry-After.",
    }.items()
}
