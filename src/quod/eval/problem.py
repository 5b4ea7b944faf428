"""A benchmark problem, and the result of one try at it."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal

Kind = Literal["value", "choice", "verdict", "antiderivative", "constraint"]
Status = Literal["right", "wrong", "unanswered", "timed_out", "error"]

UNSATISFIABLE = "UNSATISFIABLE"

# Each kind of failure, the status that it counts under, and its name in a report.
FAILURES: dict[str, tuple[Status, str]] = {
    "wrong_answer": ("wrong", "A wrong answer"),
    "invalid_witness": ("wrong", "A solution that breaks the statement"),
    "missing_witness": ("wrong", "Satisfiable, but no solution given"),
    "claimed_impossible": ("wrong", "Called impossible, though it has a solution"),
    "claimed_possible": ("wrong", "Called satisfiable, though it is impossible"),
    "ungraded": ("wrong", "The answer could not be graded"),
    "no_answer": ("unanswered", "No answer in the reply"),
    "out_of_tokens": ("unanswered", "Ran out of tokens"),
    "out_of_rounds": ("unanswered", "Ran out of tool rounds"),
    "too_long": ("unanswered", "Too long for the model's context"),
    "refused": ("unanswered", "The model refused"),
    "declined": ("unanswered", "Quod gave no answer"),
    "invalid_input": ("unanswered", "Quod refused the input"),
    "timed_out": ("timed_out", "Ran out of time"),
    "provider_error": ("error", "The provider failed"),
    "worker_error": ("error", "A worker process failed"),
    "spending_cap": ("error", "Stopped by the spending cap"),
    "not_cached": ("error", "The reply is not in the cache"),
}


@dataclass(frozen=True, slots=True)
class Problem:
    """`text` is all that a solver sees, options included. `gold` is the reference answer."""

    id: str
    text: str
    gold: str
    kind: Kind = "value"
    options: tuple[str, ...] = ()
    family: str | None = None
    level: str | None = None
    satisfiable: bool | None = None
    hinted: bool | None = None

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Problem":
        return cls(**{**data, "options": tuple(data.get("options", ()))})


@dataclass(slots=True)
class EvalResult:
    """One try at one problem. `failure` is None when the answer is right."""

    problem: Problem
    repeat: int = 0
    answer: Any = None  # text, or {"satisfiable": ..., "solution": ...} for a constraint problem
    failure: str | None = None
    detail: str = ""
    evidence: str | None = None
    reply: str | None = None  # the model's last reply, as written
    conversation: list[dict[str, Any]] = field(default_factory=list)
    result: dict[str, Any] | None = None  # Quod's own result, with its trace
    seconds: float = 0.0
    model_calls: int = 0
    cached_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None  # US dollars; None if the provider does not say
    tries: int = 1

    @property
    def correct(self) -> bool:
        return self.failure is None

    @property
    def status(self) -> Status:
        return "right" if self.failure is None else FAILURES[self.failure][0]

    def to_dict(self) -> dict[str, Any]:
        data = {part.name: getattr(self, part.name) for part in fields(self)}
        summary = {"id": self.problem.id, "status": self.status, "correct": self.correct}
        return {**summary, **data, "problem": asdict(self.problem)}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "EvalResult":
        known = {part.name: data[part.name] for part in fields(cls) if part.name in data}
        return cls(**{**known, "problem": Problem.from_dict(data["problem"])})
