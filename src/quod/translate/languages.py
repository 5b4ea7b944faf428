"""Asks a model for a reading in one of the formal languages, or for its repair."""

import re
import textwrap
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from quod.models.base import Message, Request
from quod.translate.brief import Brief

# A fence that the model did not close runs to the end of its reply.
_FENCE = re.compile(r"^[ \t]*```+[ \t]*(\w*)[^\n]*\n(.*?)(?:```|\Z)", re.DOTALL | re.MULTILINE)
_STEP_NAME = re.compile(r"^ *(\w+) *=", re.MULTILINE)
_PYTHON = ("python", "python3", "py", "")
# A model that runs elsewhere is fast, and a strong one writes more.
_ROOM_FOR_REMOTE_MODELS = 5


@dataclass(frozen=True)
class Example:
    problem: str
    reading: str
    answer: str = ""


@dataclass(frozen=True)
class Failure:
    """A reading that did not run, and what went wrong."""

    reading: str
    error: str

    @property
    def sound_steps(self) -> str:
        """A worksheet's steps before the one that failed, which a repair leaves as they are."""
        failed = re.match(r"Line (\d+) \(", self.error)
        lines = self.reading.split("\n")[: int(failed[1]) - 1] if failed else []
        while lines and not _STEP_NAME.match(lines[-1]):
            lines.pop()  # the failed step's comment
        return "\n".join(lines)

    def mended(self, repair: str) -> str:
        """The sound steps and then the repair, unless the model began again from an earlier one."""
        begins_again = not set(_STEP_NAME.findall(repair)).isdisjoint(
            _STEP_NAME.findall(self.sound_steps)
        )
        return repair if begins_again else f"{self.sound_steps}\n{repair}".strip()


@dataclass(frozen=True)
class Language:
    kind: str
    tools: list[str]
    max_tokens: int
    instruction: str
    examples: dict[str, list[Example]]
    grammar: str | None = None

    def request(self, brief: Brief, local: bool, failure: Failure | None = None) -> Request:
        """What varies comes last, so that a runtime can reuse the prefix across problems."""
        topic = brief.topic if brief.topic in self.examples else next(iter(self.examples))
        examples = list(self.examples[topic])
        if self.kind in brief.remembered:
            problem, reading = brief.remembered[self.kind]
            examples.append(Example(problem, self.extract(reading)))
        messages = [Message("system", self.instruction)]
        for example in examples:
            messages += [Message("user", example.problem), self._turn(example.reading)]
        messages.append(Message("user", brief.prompt()))
        if failure:
            wanted = "it again in full"
            if self.kind == "worksheet" and failure.sound_steps:
                wanted = "only that step and those after it"
            complaint = f"That failed:\n{failure.error}\nWrite {wanted}, corrected."
            messages += [self._turn(failure.reading), Message("user", complaint)]
        return Request(
            messages,
            max_tokens=self.max_tokens * (1 if local else _ROOM_FOR_REMOTE_MODELS),
            grammar=self.grammar,
            style=f"{self.kind}:{topic}",
        )

    def extract(self, reply: str) -> str:
        """The reading alone, without its fence or the talk around it."""
        blocks = _FENCE.findall(re.sub(r"(?<=[^\n`])(?=```py)", "\n", reply))
        if self.kind == "program":
            code = [text for tag, text in blocks if tag.lower() in _PYTHON]
            blocks = [("", text) for text in code if "final_result" in text] or blocks[:1]
        return textwrap.dedent(blocks[-1][1] if blocks else reply).strip()

    def _turn(self, reading: str) -> Message:
        fenced = f"```python\n{reading}\n```" if self.kind == "program" else reading
        return Message("assistant", fenced or "(nothing)")


@cache
def languages() -> dict[str, Language]:
    source = files(__package__).joinpath("languages.toml").read_text(encoding="utf-8")
    found = {}
    for kind, entry in tomllib.loads(source).items():
        examples = {t: [Example(**e) for e in some] for t, some in entry.pop("examples").items()}
        found[kind] = Language(kind, examples=examples, **entry)
    return found
