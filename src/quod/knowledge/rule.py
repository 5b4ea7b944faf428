"""A rule, and the built-in ones, which are kept by topic in rules/*.toml."""

import functools
import re
import tomllib
from dataclasses import dataclass
from importlib import resources
from typing import Any

NOTES_TOPIC = "notes"


@dataclass(frozen=True)
class Rule:
    id: str
    topic: str
    title: str
    fact: str
    when: str = ""
    how: str = ""
    questions: tuple[str, ...] = ()  # ways in which it is asked, for the search
    cues: tuple[str, ...] = ()  # patterns that must all occur in a problem's plain wording
    example: str = ""  # a Python expression that the tests require to be true

    @property
    def advice(self) -> str:
        """What a model is told."""
        return f"{self.fact} {self.how}".strip()

    def cued_by(self, wording: str) -> bool:
        return all(_pattern(cue).search(wording) for cue in self.cues)

    def to_dict(self) -> dict[str, Any]:
        names = ("id", "topic", "title", "when", "fact", "how", "example")
        return {name: getattr(self, name) for name in names}


@functools.cache
def built_in_rules() -> tuple[Rule, ...]:
    files = sorted((resources.files(__package__) / "rules").iterdir(), key=lambda file: file.name)
    return tuple(
        _rule(name, file.name.removesuffix(".toml").replace("_", " "), table)
        for file in files
        if file.name.endswith(".toml")
        for name, table in tomllib.loads(file.read_text("utf-8")).items()
    )


def _rule(name: str, topic: str, table: dict[str, Any]) -> Rule:
    lists: dict[str, Any] = {key: tuple(table[key]) for key in ("questions", "cues")}
    return Rule(name, topic, **(table | lists))


@functools.cache
def _pattern(cue: str) -> re.Pattern[str]:
    # A cue may end inside a word, as "arrang" does, but never starts inside one.
    return re.compile(rf"(?:(?<![a-z])|(?![a-z]))(?:{cue})")
