"""Splits a multiple-choice problem into its stem and its options, and joins them again."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase
from typing import Literal

from quod.core.errors import LimitError

MAX_OPTIONS = len(ascii_uppercase)
_SEARCHED_CHARACTERS = 20_000  # options end a problem, so only its tail is searched

CatchAll = Literal["none", "all", "undetermined"]


@dataclass(frozen=True)
class Option:
    label: str  # as written: "B", "b" or "2"
    text: str

    @property
    def catch_all(self) -> CatchAll | None:
        """Whether this is "none of these", "all of these" or "cannot be determined"."""
        words = self.text.strip(" .").lower()
        return next((kind for kind, form in _CATCH_ALLS.items() if form.fullmatch(words)), None)


@dataclass(frozen=True)
class Choices:
    stem: str
    options: tuple[Option, ...]

    def with_stem(self, stem: str) -> str:
        """Problem text that offers these options, under their own labels, for another stem."""
        return "\n".join([stem, "Options:", *(f"{o.label}) {o.text}" for o in self.options)])


_THESE = r"(?: of)? (?:these|them|those|the (?:above|others?|options|choices|foregoing))(?: \w+)?"
_CATCH_ALLS: dict[CatchAll, re.Pattern[str]] = {
    "none": re.compile(
        rf"(?:none|neither){_THESE}|none|(?:an|some |any )?other(?: answer| value| number)?"
        r"|a different (?:answer|value|number)|something else|not (?:listed|given|here)"
        r"|(?:the )?(?:correct )?answer (?:is )?not (?:listed|given|here)"
        r"|(?:nothing|no (?:valid )?conclusion)(?: follows| can be (?:concluded|drawn|inferred))"
    ),
    "all": re.compile(rf"(?:all|both){_THESE}"),
    "undetermined": re.compile(
        r"(?:(?:it|this|the answer) )?(?:can ?not|can ?' ?t) (?:be )?"
        r"(?:determined?|known|decided|said|say|tell)(?: from the (?:given )?\w+(?: given)?)?"
        r"|(?:there is )?(?:not enough|insufficient|inadequate) (?:information|data)"
        r"(?: to (?:tell|say|decide|know))?|data (?:is )?(?:inadequate|insufficient)"
        r"|(?:it is )?impossible to (?:tell|say|determine|know)"
        r"|unknown|uncertain|undetermined|indeterminate"
    ),
}
_LABEL = r"[A-Za-z]|\d{1,2}"
_MARKER = re.compile(
    rf"(?<![^\s,;?:$])(?:\( ?(?P<round>{_LABEL}) ?\)|\[(?P<square>[A-Za-z])\]"
    rf"|(?P<half>{_LABEL}) ?\)|(?P<dot>{_LABEL})\.(?=\s)|(?P<colon>[A-Z]):(?=\s))"
)
_DRESSED_LABEL = re.compile(
    r"\\(?:textbf|text|mathrm|mathbf|textrm) ?\{ ?(\([A-Za-z]\))[ \\]*\}|\*\*(\(?[A-Z][.)])\*\*"
)
_LATEX_SPACE = re.compile(r"\\q?quad|\\[ ,;]")
_HEADING = re.compile(
    r"(?:^|(?<=[\s.?]))(?:(?:the )?(?:answer )?(?:options|choices)(?: are)?|possible answers"
    r"|(?:choose|select|pick) one)\s?[:.]?$",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"\n *(?:answer ?:|(?:choose|select|pick) (?:one|the (?:best|correct|right) \w+)\.?"
    r"|(?:answer|reply|respond) with (?:the|a|one)(?: \w+)? letter(?: only)?\.?)$",
    re.IGNORECASE,
)
_TASK = re.compile(
    r"(?:find|solve|show|prove|compute|calculate|evaluate|simplify|determine|explain|state|write"
    r"|sketch|draw|hence|factor|expand|differentiate|integrate|what|how|therefore|so|thus)\b",
    re.IGNORECASE,
)
_ASKS_TO_CHOOSE = re.compile(r"\b(?:which|choose|select|pick|except)\b", re.IGNORECASE)
_ANNOUNCES_A_LIST = re.compile(
    r"\b(?:each of|the following|these|premises|clues|statements|argument|system|given)\b[^.?]*"
    r"[.?]?$|^\w+:?$",
    re.IGNORECASE,
)
_STATEMENT = re.compile(r"[<>≤≥→∧∨]|\S{2} ?=|[-+*/] \w ?=|\b(?:is|are)\b")


def split_options(text: str) -> Choices | None:
    """None if the text ends in no options, or if its list holds premises or parts of a question."""
    cut = max(0, len(text) - _SEARCHED_CHARACTERS)
    tail, dressed = _DRESSED_LABEL.subn(lambda m: f" {m[1] or m[2]} ", text[cut:].rstrip())
    if dressed:
        tail = _LATEX_SPACE.sub(" ", tail)
    tail = _CLOSING.sub("", tail)
    run = _longest_run(tail)
    if len(run) < 2:
        return None
    stem = (text[:cut] + tail[: run[0].start()]).strip()
    cells = [tail[a.end() : b.start()] for a, b in pairwise(run)] + [tail[run[-1].end() :]]
    if stem.endswith("$") and stem.count("$") % 2 and cells[-1].endswith("$"):
        stem, cells[-1] = stem[:-1].rstrip(), cells[-1][:-1]  # one formula holds all the options
    cells = [cell.strip().rstrip(",;").strip() for cell in cells]
    heading = _HEADING.search(stem, max(0, len(stem) - 40))
    if heading:
        stem = stem[: heading.start()].rstrip()
    if not stem or not all(cells):
        return None
    if not heading and not _are_options(stem[-300:], cells, run[0]):
        return None
    labels = [_label(marker) for marker in run]
    return Choices(stem, tuple(map(Option, labels, (" ".join(c.split()) for c in cells))))


def join_options(stem: str, cells: Sequence[str]) -> str:
    """Problem text for a stem and its option columns, lettered A, B, C by position.

    Cells that all begin with their own labels keep them. Empty cells at the end are dropped.
    """
    texts = [" ".join(cell.split()) for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    if not texts:
        return stem
    if len(texts) > MAX_OPTIONS:
        raise LimitError(f"The limit is {MAX_OPTIONS} options.")
    markers = [m for n, t in enumerate(texts) if (m := _MARKER.match(t)) and _place(m) == n]
    if len(markers) == len(texts):
        options = [Option(_label(m), m.string[m.end() :].strip()) for m in markers]
    else:
        options = [Option(ascii_uppercase[n], t or "(blank)") for n, t in enumerate(texts)]
    return Choices(stem, tuple(options)).with_stem(stem.rstrip())


def _label(marker: re.Match[str]) -> str:
    return marker[marker.lastgroup or 0]


def _place(marker: re.Match[str]) -> int:
    label = _label(marker)
    return int(label) - 1 if label.isdigit() else ascii_uppercase.index(label.upper())


def _starts_line(marker: re.Match[str]) -> bool:
    before = marker.string[max(0, marker.start() - 12) : marker.start()]
    return before.rstrip(" \t").endswith("\n")


def _longest_run(text: str) -> list[re.Match[str]]:
    """The markers A, B, C... of one style. Those that start lines outrank those within lines."""
    styles: dict[tuple[object, ...], list[re.Match[str]]] = defaultdict(list)
    for marker in _MARKER.finditer(text):
        label = _label(marker)
        style = (marker.lastgroup, label.isdigit(), label.isupper())
        if _starts_line(marker):
            styles[*style, "lines"].append(marker)
        before = text[max(0, marker.start() - 80) : marker.start()].rpartition("\n")[2]
        if marker.lastgroup != "half" or "(" not in before.rpartition(")")[2]:
            styles[style].append(marker)
    runs = [run for markers in styles.values() for run in _runs(markers) if len(run) > 1]
    # A list that another list follows holds premises, so only the last lists compete.
    last_start = max((run[0].start() for run in runs), default=0)
    final = [
        run
        for run in runs
        if run[-1].start() >= last_start
        or (_starts_line(run[-1]) and "\n" not in text[run[-1].start() :])
    ]
    return max(final, key=lambda r: (_starts_line(r[1]), len(r), r[0].start()), default=[])


def _runs(markers: list[re.Match[str]]) -> list[list[re.Match[str]]]:
    runs: list[list[re.Match[str]]] = []
    for marker in markers:
        place = _place(marker)
        if place == 0:
            runs = [*runs[-MAX_OPTIONS:], []]
        for run in runs:
            if len(run) == place:
                run.append(marker)
    return runs


def _are_options(stem: str, cells: list[str], first: re.Match[str]) -> bool:
    if any("?" in cell or _TASK.match(cell) for cell in cells):
        return False
    if "\n" in cells[-1] and not any("\n" in cell for cell in cells[:-1]):
        return False  # the problem goes on after the list
    inline = not _starts_line(first)
    if inline and first.lastgroup in ("dot", "colon") and stem[-1] not in ".?:=":
        return False  # a sentence that ends in a letter or a number
    if _ASKS_TO_CHOOSE.search(stem):
        return True
    if _ANNOUNCES_A_LIST.search(stem) and not _label(first).isupper():
        return False
    if _label(first).isdigit() or first.lastgroup == "colon":
        return not any(_STATEMENT.search(cell) for cell in cells)
    return True
