"""The last resort: what DuckDuckGo says about a topic. Its results are never trusted."""

import functools
import re
import textwrap
from dataclasses import dataclass

from quod.core.deadline import Deadline
from quod.core.errors import ModelError
from quod.knowledge.rule import built_in_rules

SEARCH_SECONDS = 4
MAX_RESULTS = 2
MAX_EXCERPT_CHARACTERS = 240
_ADDRESS = re.compile(r"https?://[\w./%~:()+,=&?#-]{1,150}", re.ASCII)
_WORD = re.compile(r"[a-z]+")


@dataclass(frozen=True)
class WebResult:
    title: str
    excerpt: str
    address: str


def web_query(topic: str, problem: str) -> str:
    """The topic without any word of the problem but textbook terms; empty if none is left.

    A model may echo the problem where it should name a topic.
    """
    private = set(_WORD.findall(problem.lower())) - _textbook_terms()
    words = [word for word in _WORD.findall(topic.lower()) if word not in private and len(word) > 1]
    return f"{' '.join(words)} mathematics formula" if any(len(w) > 3 for w in words) else ""


def search_web(query: str, deadline: Deadline) -> list[WebResult]:
    """Raises ModelError if the search cannot be made."""
    # The engine itself, because DDGS().text may turn to other search engines.
    from ddgs.engines.duckduckgo import Duckduckgo
    from ddgs.exceptions import DDGSException
    from lxml.etree import LxmlError  # type: ignore[import-untyped]

    deadline.enforce()
    try:
        engine = Duckduckgo(timeout=max(1, int(min(SEARCH_SECONDS, deadline.remaining))))
        found = engine.search(query)
    except (DDGSException, LxmlError, ValueError):
        raise ModelError("DuckDuckGo cannot be reached.") from None
    if found is None:
        raise ModelError("DuckDuckGo declined the search.")
    return [
        WebResult(_tamed(item.title, 80), _tamed(item.body, MAX_EXCERPT_CHARACTERS), item.href)
        for item in found
        if item.body and _ADDRESS.fullmatch(item.href)
    ][:MAX_RESULTS]


def _tamed(text: str, room: int) -> str:
    """One line that can close no quotation or code fence, and holds no chat template's token."""
    text = re.sub(r"<\S{1,40}>|\[/?INST\]|`", " ", text.replace('"', "'"))
    return textwrap.shorten("".join(c if c.isprintable() else " " for c in text), room)


@functools.cache
def _textbook_terms() -> frozenset[str]:
    titles = " ".join(f"{rule.topic} {rule.title}" for rule in built_in_rules()).lower()
    return frozenset(form for word in _WORD.findall(titles) for form in (word, f"{word}s"))
