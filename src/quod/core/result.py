"""What Quod returns: a result for a problem, and a judgement of someone's answer."""

from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Literal

from quod.core.errors import StorageError
from quod.core.figure import Figure
from quod.core.trace import TraceStep

SCHEMA = 1

Outcome = Literal["solved", "no_solution", "unsolved", "invalid"]
Evidence = Literal["checked", "computed", "corroborated", "unchecked"]
CheckStatus = Literal["passed", "failed", "inconclusive"]
Verdict = Literal["right", "wrong", "undecided"]
Witness = list[int] | list[list[int]] | dict[str, Any]

EVIDENCE_IN_WORDS: dict[Evidence, str] = {
    "checked": "Read by rules, and confirmed by a second, independent method.",
    "computed": "Read by rules and computed by a solver; no second method confirmed all of it.",
    "corroborated": "Read by a model; readings of different kinds agree, but may share a mistake.",
    "unchecked": "Read by a model, and nothing confirms that its reading fits the question.",
}


def _plain(value: Any) -> Any:
    """As `dataclasses.asdict`, which takes over a second for a witness of a million numbers."""
    if isinstance(value, list | tuple):
        items = [item if type(item) in (int, float, str) else _plain(item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if is_dataclass(value):
        return {part.name: _plain(getattr(value, part.name)) for part in fields(value)}
    return value


@dataclass
class Check:
    """One test of an answer. `complete` says that a pass confirms the whole claim."""

    method: str
    status: CheckStatus
    detail: str = ""
    complete: bool = False


@dataclass
class Step:
    """One line of the explanation: plain text, its formula typeset, and what it rests on."""

    text: str
    latex: str | None = None
    children: list["Step"] = field(default_factory=list)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Step":
        return cls(data["text"], data["latex"], [cls.from_dict(c) for c in data["children"]])


@dataclass
class Rival:
    answer: str
    votes: int


@dataclass
class Result:
    """The answer to one problem, how it was read, and how far to trust it."""

    problem: str
    outcome: Outcome
    answer: str | None = None
    latex: str | None = None
    decimal: str | None = None
    unit: str | None = None
    option_text: str | None = None
    witness: Witness | None = None
    evidence: Evidence | None = None
    reading: str | None = None
    assumptions: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    figure: Figure | None = None
    rivals: list[Rival] = field(default_factory=list)
    trace: list[TraceStep] = field(default_factory=list)
    reason: str | None = None
    model: str | None = None
    model_calls: int = 0
    seconds: float = 0.0
    history_id: int | None = None
    schema: int = SCHEMA

    @property
    def answered(self) -> bool:
        return self.outcome in ("solved", "no_solution")

    def to_dict(self) -> dict[str, Any]:
        return {"schema": self.schema, **_plain(self)}

    def _repr_markdown_(self) -> str:
        """Jupyter shows a result as typeset mathematics."""
        from quod.core.export import summary_markdown

        return summary_markdown(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Result":
        if data.get("schema", SCHEMA) > SCHEMA:
            raise StorageError("This result was stored by a newer Quod. Upgrade Quod to open it.")
        known = {f.name: data[f.name] for f in fields(cls) if f.name in data}
        known["checks"] = [Check(**check) for check in data.get("checks", [])]
        known["steps"] = [Step.from_dict(step) for step in data.get("steps", [])]
        known["rivals"] = [Rival(**rival) for rival in data.get("rivals", [])]
        known["trace"] = [TraceStep(**step) for step in data.get("trace", [])]
        return cls(**known)


@dataclass
class Judgement:
    """Whether someone's answer is right, and why. `line` is the first line that does not follow."""

    verdict: Verdict
    reason: str
    line: int | None = None
    result: Result | None = None

    def to_dict(self) -> dict[str, Any]:
        result = self.result.to_dict() if self.result else None
        return {
            "schema": SCHEMA,
            "verdict": self.verdict,
            "reason": self.reason,
            "line": self.line,
            "result": result,
        }
