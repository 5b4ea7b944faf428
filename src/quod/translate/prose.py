"""A solution in prose, whose sums the calculator recomputes as they are written."""

from dataclasses import dataclass, field, replace

from quod.core.errors import CancelledError, ModelError, OutOfTimeError
from quod.models.base import Channel, Message, OnText, Reply, Request
from quod.translate.asking import Asker, unusable
from quod.translate.brief import Brief
from quod.translate.sums import Sum, sums_in

_INSTRUCTION = "Solve this step by step, and put the final answer in \\boxed{}."
# On a CPU, this example halves the length of a story's solution, and so doubles the samples.
# An instruction to be brief makes a small model skip its working instead.
_BRIEF_EXAMPLE = (
    Message(
        "user",
        "A van carries 14 crates of 6 melons. The driver sells a quarter of the melons at $3 "
        "each. How much does he take?",
    ),
    Message(
        "assistant",
        "The van carries 14 * 6 = 84 melons.\n"
        "He sells a quarter of them, so he sells 84 / 4 = 21 melons.\n"
        "At $3 each, he takes 21 * 3 = 63 dollars.\n"
        "The answer is: 63",
    ),
)
_MAX_CORRECTIONS = 8
_SMALL_TOKENS, _LOCAL_TOKENS, _REMOTE_TOKENS = 512, 1536, 4096


@dataclass
class Prose:
    reply: Reply
    step: str
    corrected: list[Sum] = field(default_factory=list)


def write_prose(brief: Brief, asker: Asker, temperature: float, seed: int) -> Prose:
    if asker.model.grammars and brief.topic == "story" and not brief.has_options:
        style, messages = "brief prose", [*_BRIEF_EXAMPLE, Message("user", brief.prompt())]
    else:
        style, messages = "prose", [Message("user", f"{brief.prompt()}\n\n{_INSTRUCTION}")]
    local_tokens = _SMALL_TOKENS if asker.small else _LOCAL_TOKENS
    request = Request(
        messages,
        max_tokens=local_tokens if asker.model.grammars else _REMOTE_TOKENS,
        temperature=temperature,
        seed=seed,
        style=style,
    )
    why = "Reason in prose, with each sum recomputed by the calculator."
    with asker.tracer.step(
        "prose", asker.model.name, why=why, input=brief.prompt(), needs=brief.needs, by="model"
    ) as step:
        write = _correct_while_writing if asker.model.grammars else _correct_afterwards
        prose = write(asker.prepared(request), asker, step.id)
        step.output = prose.reply.text
    return prose


def _slips(text: str, start: int = 0) -> list[Sum]:
    return [found for found in sums_in(text, start) if found.correct is not None]


def _correct_while_writing(request: Request, asker: Asker, step: str) -> Prose:
    """Stop the model at a wrong value, put the right one in its place, and let it go on."""
    show = asker.relay(step)
    text, corrected = "", list[Sum]()
    while True:
        begun = [Message("assistant", text)] if text else []
        room = max(64, request.max_tokens - len(text) // 3)
        going_on = replace(request, messages=[*request.messages, *begun], max_tokens=room)
        watching = len(corrected) < _MAX_CORRECTIONS
        reply, slip = _until_slip(going_on, text, asker, show, watching)
        if slip is None:
            return Prose(reply, step, corrected)
        corrected.append(slip)
        text = f"{reply.text[: slip.start]}{slip.correct}"
        show("answer", f" [the calculator gives {slip.correct}]")


def _until_slip(
    request: Request, begun: str, asker: Asker, show: OnText, watching: bool
) -> tuple[Reply, Sum | None]:
    call = asker.deadline.within(asker.deadline.remaining + 1)
    text, slips = begun, list[Sum]()

    def watch(channel: Channel, piece: str) -> None:
        nonlocal text
        if slips:
            return
        show(channel, piece)
        if channel == "answer":
            line = text.rfind("\n") + 1
            text += piece
            if watching and "=" in text[line:]:
                slips.extend(_slips(text, max(line, len(begun))))
            if slips:
                call.cancel()

    try:
        reply = asker.model.complete(request, call, watch)
    except CancelledError:
        if asker.deadline.cancelled:
            raise
        return Reply(text), slips[0]
    text = begun + reply.text
    if watching and reply.finish == "stop":
        slips = _slips(f"{text}\n", len(begun))
    return replace(reply, text=text), slips[0] if slips else None


def _correct_afterwards(request: Request, asker: Asker, step: str) -> Prose:
    """A remote model cannot be resumed in mid-sentence, so it is asked once to redo its work."""
    reply = asker.model.complete(request, asker.deadline, asker.relay(step))
    slips = _slips(f"{reply.text}\n")
    if not slips:
        return Prose(reply, step)
    listed = "\n".join(f"{slip.text} is wrong; it comes to {slip.correct}." for slip in slips)
    turns = [reply.as_message(), Message("user", f"{listed}\nCorrect that. {_INSTRUCTION}")]
    again = replace(request, messages=[*request.messages, *turns])
    try:
        redone = asker.model.complete(again, asker.deadline, asker.relay(step))
    except (ModelError, OutOfTimeError):
        return Prose(reply, step)  # its wrong sum will fail the calculator's check
    return Prose(reply, step) if unusable(redone) else Prose(redone, step, slips)
