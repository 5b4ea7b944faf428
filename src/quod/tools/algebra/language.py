"""Reads the formal language: `let` and `given` lines, then one request."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from quod.core.errors import UnsolvedError
from quod.notation import WordError, to_text
from quod.tools.algebra import degrees, registry
from quod.tools.algebra.conditions import KIND_OF_NUMBER, Conditions
from quod.tools.algebra.errors import UnreadableError
from quod.tools.algebra.request import Question, Request
from quod.tools.algebra.rounding import Style, take_style
from quod.tools.algebra.splitting import keywords, outside_brackets, split, split_list
from quod.tools.algebra.vocabulary import Vocabulary, earlier_definitions

MAX_STATEMENTS = 500

_BREAK = re.compile(r"[;\n]")
_COMMENT = re.compile(r"^[ \t]*#.*|[ \t]{2}#.*|(?<=[ \t])#[ \t]*[A-Za-z]{3}.*", re.M)  # not `a # b`
_SET_UP = re.compile(r"(let|given)\b:?\s*", re.I)
_WHERE = keywords("where", "given", "subject to", "such that")
_OVER = re.compile(rf",? over (?:the )?({KIND_OF_NUMBER})$", re.I)
_DEGREES = re.compile(r",? in degrees$", re.I)
_STATED_PI = re.compile(r",? using pi = (3(?:\.\d{1,9})?|22/7|355/113)$")
_TIMES = re.compile(r"(?<=\S) (\d+) times(?= at |$)")
_FUNCTION = re.compile(r"[^\W\d]\w*\(\s*[a-z](?:\s*,\s*[a-z])*\s*\)\s*:?=[^=<>]+$")
_DIFFERENTIATED = re.compile(r"(?<![A-Za-z])([A-Za-z])['′″]|\bd(?:\^\d)?([A-Za-z])\s*/\s*d[a-z]")
_SHIFTED = re.compile(r"(?<![A-Za-z])([A-Za-z])\(\s*([nkt])\s*[-+]\s*\d+\s*\)")


@dataclass
class Task:
    reading: str
    question: Question
    vocabulary: Vocabulary
    style: Style | None = None
    assumptions: list[str] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    presumes_answer: bool = False  # the wording takes it that there is a solution


def read(text: str, names: Mapping[str, str]) -> Task | None:
    """None for text in another language. UnreadableError may mean either that or a slip."""
    text = _COMMENT.sub("", text) if "#" in text else text
    registry.load_functions(text)
    earlier = earlier_definitions(text, names)
    try:
        if earlier and (task := _read_with_earlier(text, earlier)):
            return task
        return _read(text)
    except WordError:
        return None


def _read_with_earlier(text: str, earlier: list[str]) -> Task | None:
    """A letter that had a value is an unknown again if the request needs it to be one."""
    long_names = [line for line in earlier if not re.match(r"let \w =", line)]
    for lines in (earlier, long_names):
        try:
            if lines and (task := _read("\n".join([*lines, text]), len(lines))):
                return task
        except (UnreadableError, WordError):
            continue
    return None


def _read(text: str, borrowed: int = 0) -> Task | None:
    statements = [line for line in split(_BREAK, text) if line]
    if not statements or len(statements) > MAX_STATEMENTS:
        return None
    last = re.sub(r"(?i)^the\s+|(?<!\.)[.?]$", "", " ".join(statements.pop().split()))
    if _SET_UP.match(last) or (
        len(statements) == borrowed and _FUNCTION.match(last) and last[0] in "fgh"
    ):
        statements.append(last)
        last = re.split(":?=", split_list(_SET_UP.sub("", last, 1))[-1])[0].strip()
        if statements[-1].lower().startswith("given"):
            return None
    fault = None
    for verb, _ in registry.openings(last):
        for index, _reader in enumerate(registry.readers(verb)):
            try:
                if task := _attempt(statements, last, verb, index, borrowed):
                    return task
            except UnreadableError as error:
                fault = fault or error
            except UnsolvedError as error:  # a reader met something like 1/0
                fault = fault or UnreadableError(str(error))
            except WordError:
                continue
    if fault:
        raise fault
    return None


def _attempt(set_up: list[str], last: str, verb: str, index: int, borrowed: int) -> Task | None:
    vocabulary = _vocabulary("\n".join([*set_up, last]))
    lines = [_classify(line) for line in set_up]
    lets = [part for word, text in lines if word == "let" for part in _definitions(text)]
    for line in lets:
        vocabulary.announce(line)
    for line in lets:
        vocabulary.define(line)
    request = Request(verb, dict(registry.openings(last))[verb], vocabulary)
    request.givens = [text for word, text in lines if word == "given"]
    style = _take_endings(request)
    conditional = bool(request.givens or request.over)
    question = list(registry.readers(verb))[index](request)
    if request.pi:
        question = _with_stated_pi(question, request.pi)
    if question is None or (conditional and not request.conditions_taken):
        return None
    if vocabulary.degrees and not vocabulary.degrees_used:
        return None
    if borrowed and getattr(question, "lacks_unknown", False):
        return None
    written = [f"{word} {vocabulary.respell(text)}" for word, text in lines]
    final = vocabulary.respell(last)
    implied: str = getattr(question, "verb", "")
    if implied and not verb:
        final = f"{implied} {final}"
    written = _without_unused(written[:borrowed], [*written[borrowed:], final])
    task = Task("\n".join(written), question, vocabulary, style)
    conditions = getattr(question, "conditions", None)
    task.assumptions = conditions.assumptions if isinstance(conditions, Conditions) else []
    task.names = {name: to_text(value) for name, value in vocabulary.values.items()}
    for name, definition in vocabulary.functions_with_values().items():
        task.names[f"{name}({', '.join(definition.params)})"] = to_text(definition.body)
    return task


def _with_stated_pi(question: Question | None, pi: str) -> Question | None:
    """Elsewhere than in a figure's formulas, pi may be an angle or a limit."""
    from quod.tools.algebra.geometry.mensuration import Mensuration
    from quod.tools.algebra.geometry.stated_pi import WithStatedPi

    return WithStatedPi(question, Fraction(pi)) if isinstance(question, Mensuration) else None


def _vocabulary(text: str) -> Vocabulary:
    vocabulary = Vocabulary(text)
    vocabulary.functions |= {first or second for first, second in set(_DIFFERENTIATED.findall(text))
                             if f"{first or second}(" in text}  # fmt: skip
    vocabulary.functions |= {
        name
        for name, index in set(_SHIFTED.findall(text))
        if name != index and re.search(rf"{name}\(\s*(?:{index}|\d+)\s*\)", text)
    }
    return vocabulary


def _classify(line: str) -> tuple[str, str]:
    line = line.rstrip(".,")
    if word := _SET_UP.match(line):
        return word[1].lower(), line[word.end() :]
    return ("let" if _FUNCTION.match(line) and line[0] in "fgh" else "given"), line


def _definitions(text: str) -> list[str]:
    parts = split_list(text)
    return parts if all("=" in part for part in parts) else [text]


def _take_endings(request: Request) -> Style | None:
    """Remove the clauses that any request may end with."""
    style = None
    for _ in range(4):  # there are four kinds, in any order
        if style is None:
            request.body, style = take_style(request.body)
        if ending := _DEGREES.search(request.body, max(len(request.body) - 20, 0)):
            request.body, request.vocabulary.degrees = request.body[: ending.start()], True
        if not request.pi and (pi := _STATED_PI.search(request.body)):
            request.body, request.pi = request.body[: pi.start()], pi[1]
        if not request.over and (over := _OVER.search(request.body)):
            request.body, request.over = request.body[: over.start()], over[1].lower()
    if next(outside_brackets(_WHERE, request.body), None):
        head, *conditions = split(_WHERE, request.body)
        request.body = head.rstrip(" ,")
        request.givens += conditions
        if not request.over and (over := _OVER.search(request.body)):
            request.body, request.over = request.body[: over.start()], over[1].lower()
    request.body = _TIMES.sub(r" order \1", request.body)
    if request.verb in ("solve", "") and degrees.are_implied(request):
        request.vocabulary.degrees = True
    return style


def _without_unused(borrowed: list[str], own: list[str]) -> list[str]:
    words = set(re.findall(r"[^\W\d]\w*", "\n".join(own)))
    needed = [line for line in borrowed if re.split(r"[ (]", line)[1] in words]
    return [*needed, *own]
