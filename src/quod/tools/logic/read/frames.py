"""Sorts a problem's sentences into premises and a question, whatever language they are in."""

import re
from dataclasses import dataclass, field

from quod.notation.options import Option, split_options
from quod.tools.logic.problem import Ask
from quod.tools.logic.read import wordings
from quod.tools.logic.read.sentences import sentences

_MAX_QUESTION_CHARACTERS = 2000  # past this, only wordings that match in one pass are tried


@dataclass
class Frame:
    """`ask` and `slots` are one way to take the question; a language may read `question` itself."""

    premises: list[str] = field(default_factory=list)
    question: str = ""
    ask: Ask | None = None
    slots: list[str] = field(default_factory=list)
    given: str = ""  # premises that the question itself states
    denies: bool = False  # the options are compared with the slot's negation
    options: tuple[Option, ...] = ()
    closed_world: bool = False
    forward_only: bool | None = None  # None unless the text says which
    three_valued: bool = False
    offers_unknown: bool = False  # by that name, as rule engines have it
    about_logic: bool = False  # the wording says that only the premises count


def frame_prose(text: str) -> Frame | None:
    choices = split_options(text)
    if choices and (frame := frame_pieces(sentences(choices.stem), choices.options)):
        return frame
    return frame_pieces(sentences(text), ())


def frame_pieces(pieces: list[str], options: tuple[Option, ...]) -> Frame | None:
    """None unless the pieces ask exactly one question."""
    frame = Frame(options=options)
    frame.offers_unknown = frame.three_valued = any(o.text.lower() == "unknown" for o in options)
    conclusions: list[str] = []
    pointers: list[tuple[Ask, int]] = []
    pending = pieces[::-1]
    while pending:
        piece = _without_asides(pending.pop(), frame)
        if not piece or wordings.COURTESY.fullmatch(piece):
            continue
        if method := wordings.METHOD.fullmatch(piece):
            frame.forward_only, frame.about_logic = bool(method["forward"]), True
        elif pointer := next(
            ((a, m) for a, form in wordings.POINTERS if (m := form.fullmatch(piece))), None
        ):
            about_next = "argument" not in piece[: pointer[1].start("rest")].lower()
            pointers.append((pointer[0], len(frame.premises) if about_next else -1))
            pending.append(pointer[1]["rest"])
        elif marked := wordings.CONCLUSION.fullmatch(piece):
            claim = marked[1] or (pending.pop() if pending else "")
            # "Question:" may head the whole problem.
            heads = wordings.QUESTION_LABEL.match(piece) and pending and not frame.premises
            if (
                heads
                or _is_question(claim)
                or any(f.fullmatch(claim) for _, f in wordings.POINTERS)
            ):
                pending.append(claim)
            else:
                conclusions.append(claim)
        elif (split := wordings.SUPPOSING.fullmatch(piece[:_MAX_QUESTION_CHARACTERS])) and (
            len(piece) <= _MAX_QUESTION_CHARACTERS
            and (piece.endswith("?") or wordings.REQUEST.match(split["rest"]))
        ):
            frame.premises.append(split["given"])
            pending.append(split["rest"])
        elif _is_question(piece):
            if frame.question:
                return None
            frame.question = piece.rstrip("?.: ")
        elif (
            len(halves := wordings.MIDWAY_CONCLUSION.split(piece, maxsplit=1)) == 2
            and '"' not in piece
        ):
            pending += halves[::-1]
        else:
            frame.premises.append(piece)
    if frame.question:
        # "Is Tom a cat? True or false?" asks one thing twice.
        if conclusions or any(ask != "truth" for ask, _ in pointers):
            return None
        _take_question(frame)
    elif len(conclusions) > 1 or len(pointers) > 1:
        return None
    elif conclusions or pointers:
        _take_claim(frame, conclusions, *(pointers[0] if pointers else ("truth", -1)))
    frame.about_logic |= frame.three_valued or frame.ask not in (None, "truth") or bool(conclusions)
    return frame


def _is_question(piece: str) -> bool:
    if '"' in piece and piece.endswith('"') and not wordings.REQUEST.match(piece):
        return False
    return piece.endswith("?") or bool(wordings.REQUEST.match(piece))


def _without_asides(piece: str, frame: Frame) -> str:
    lowered = piece.lower()
    if "world" in lowered or "cwa" in lowered or "is false" in lowered:
        for aside in (wordings.WORLD_ASIDE, wordings.WORLD_AFTER):
            if world := aside.search(piece):
                frame.closed_world |= bool(world["closed"] or world["unproved"])
                frame.about_logic = True
                piece = piece[: world.start()] + piece[world.end() :]
    if ("un" in lowered) and (three := re.search(wordings.THREE_WAYS, lowered)):
        frame.three_valued = True
        frame.offers_unknown |= three[0].endswith("unknown")
        if piece[: three.start()].endswith("(") and piece[three.end() :].startswith(")"):
            piece = piece[: three.start() - 1].rstrip() + piece[three.end() + 1 :]
    start = 0
    while heading := wordings.HEADING.match(piece, start):
        start = heading.end()
    return piece[start:].strip()


def _take_question(frame: Frame) -> None:
    if len(frame.question) > _MAX_QUESTION_CHARACTERS:
        forms = [(ask, form) for ask, form in wordings.SLOTS if "(?P<a>.+?)" not in form.pattern]
    else:
        forms = (wordings.SELECTIONS if frame.options else []) + wordings.SLOTS
    for ask, form in forms:
        if match := form.fullmatch(frame.question):
            groups = match.groupdict()
            frame.ask, frame.given = ask, groups.get("given") or ""
            frame.slots = [slot for name in ("a", "b", "denied") if (slot := groups.get(name))]
            frame.denies = bool(groups.get("denied"))
            return


def _one_sentence_argument(frame: Frame, ask: Ask) -> re.Match[str] | None:
    if len(frame.premises) != 1 or len(frame.premises[0]) > _MAX_QUESTION_CHARACTERS:
        return None
    forms = {"follows": [wordings.SYLLOGISM, *wordings.REASONED], "truth": [wordings.SYLLOGISM]}
    matches = (form.fullmatch(frame.premises[0]) for form in forms.get(ask, []))
    return next(filter(None, matches), None)


def _take_claim(frame: Frame, conclusions: list[str], ask: Ask, position: int) -> None:
    frame.ask, frame.slots = ask, conclusions
    if ask == "conclusions" and frame.options:
        frame.ask = "must"
    elif ask == "equivalent":
        frame.slots, frame.premises = frame.premises + conclusions, []
    elif not conclusions and (argued := _one_sentence_argument(frame, ask)):
        frame.ask, frame.premises, frame.slots = "follows", [argued["given"]], [argued["claim"]]
    elif ask in ("truth", "follows", "classify") and not conclusions and frame.premises:
        follows_it = ask == "truth" and 0 <= position < len(frame.premises)
        frame.slots = [frame.premises.pop(position if follows_it else -1)]
