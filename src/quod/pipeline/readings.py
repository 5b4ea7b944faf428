"""Gets one reading from a model and runs it, with repairs."""

import re
from dataclasses import dataclass, replace

from quod.core.errors import InputError, UnsolvedError
from quod.core.result import Check, Result, Step
from quod.core.settings import Settings
from quod.notation.extraction import final_answer
from quod.pipeline.attempt import NO_SOLUTION, result_of
from quod.pipeline.rules import solve_by_rules
from quod.tools.programs import Program, running
from quod.translate.asking import Asker, unusable
from quod.translate.brief import Brief, asks_for_number
from quod.translate.languages import Failure, Language, languages
from quod.translate.prose import write_prose
from quod.translate.sums import sums_in

TRIES = 3
_SAMPLING_TEMPERATURE = 0.6
# Asked again with no randomness, a small model repeats its mistake.
_REPAIR_TEMPERATURE = 0.3
_MISSING = re.compile(
    r"missing\b.*|(?:not enough|insufficient) information.*|cannot be determined.*",
    re.IGNORECASE | re.DOTALL,
)
_NO_SOLUTION = re.compile(r"no (?:real )?solutions?|\\(?:emptyset|varnothing)|∅", re.IGNORECASE)


@dataclass
class Reading:
    """What one try at the problem came to. `step` is its last in the trace."""

    kind: str
    result: Result
    step: str
    text: str = ""  # what the model wrote

    @property
    def missing_fact(self) -> bool:
        return bool(_MISSING.fullmatch(self.result.answer or ""))


def get_reading(
    kind: str,
    brief: Brief,
    asker: Asker,
    settings: Settings,
    *,
    sample: int = 0,
    tries: int = TRIES,
) -> Reading:
    """Sample 0 is the model's most likely reading; later ones are drawn at random."""
    temperature = _SAMPLING_TEMPERATURE if sample else 0.0
    if kind == "prose":
        return _prose(brief, asker, temperature, sample)
    language = languages()[kind]
    failure, needs = None, brief.needs
    for number in range(tries):
        request = replace(
            language.request(brief, asker.model.grammars, failure),
            temperature=max(temperature, _REPAIR_TEMPERATURE * number),
            seed=sample * TRIES + number,
        )
        if failure:
            reply, step = asker.ask("repair", f"Repair the {kind}.", request, needs)
        else:
            reply, step = asker.ask("translate", f"Write the problem's {kind}.", request, needs)
        text = language.extract(reply.text)
        # A program whose fence closed is whole, even if the talk after it was cut off.
        if (fault := unusable(reply)) and reply.text.count("```") < 2:
            reading = Reading(kind, Result(brief.problem, "unsolved", reason=fault), step)
        else:
            reading = _run(language, text, brief, asker, settings, step)
        if reading.result.answered or reply.finish == "refusal":
            break
        failure, needs = Failure(text, reading.result.reason or ""), [reading.step]
    return reading


def _run(
    language: Language, text: str, brief: Brief, asker: Asker, settings: Settings, step: str
) -> Reading:
    if language.kind == "program":
        return _run_program(Program(text), brief, asker, settings, step)
    result = solve_by_rules(
        text, asker.deadline.within(_share(asker, settings)), asker.tracer, only=language.tools,
        needs=[step],
    )  # fmt: skip
    asker.deadline.enforce()
    if result is None:
        reason = f"That is not in the form of the examples' {language.kind}."
        result = Result(brief.problem, "unsolved", reason=reason)
    return Reading(language.kind, result, asker.tracer.end_of(step), text)


def _share(asker: Asker, settings: Settings) -> float:
    """One run leaves time for a repair, or for another kind of reading."""
    return min(settings.program_timeout, asker.deadline.remaining / 2)


def _run_program(
    program: Program, brief: Brief, asker: Asker, settings: Settings, written: str
) -> Reading:
    why = "Validate the program and run it in the sandbox."
    with asker.tracer.step(
        "execute", "programs", why=why, input=program.code, needs=[written]
    ) as step:
        try:
            running.validate(program.code)
            deadline = asker.deadline.within(_share(asker, settings))
            solution = running.run(program, deadline, wants_number=asks_for_number(brief.problem))
        except (InputError, UnsolvedError) as error:
            step.failed, step.output = True, str(error)
            result = Result(brief.problem, "unsolved", reason=str(error))
        else:
            step.output, step.why = solution.answer or NO_SOLUTION, solution.method
            result = result_of(brief.problem, program, solution, [])
    return Reading("program", result, step.id, program.code)


def _prose(brief: Brief, asker: Asker, temperature: float, seed: int) -> Reading:
    prose = write_prose(brief, asker, temperature, seed)
    text = prose.reply.text.strip()
    fault = unusable(prose.reply)
    answer = None if fault else final_answer(text)
    if answer is None:
        reason = fault or "The model's prose states no final answer."
        return Reading("prose", Result(brief.problem, "unsolved", reason=reason), prose.step, text)
    answer = re.sub(r"^\\text\{([^{}]*)\}$", r"\1", answer.strip())
    result = Result(brief.problem, "solved", answer)
    if _NO_SOLUTION.fullmatch(answer):
        result.outcome, result.answer = "no_solution", None
    elif "\\" in answer and "$" not in answer.replace("\\$", ""):
        result.latex = answer
    result.steps = [Step(line.strip()) for line in text.split("\n") if line.strip()]
    if sums := sums_in(f"{text}\n"):
        wrong = [f"{s.text} should come to {s.correct}." for s in sums if s.correct is not None]
        mended = f", {len(prose.corrected)} after correction" if prose.corrected else ""
        detail = " ".join(wrong) or f"{len(sums)} stated sums hold{mended}."
        result.checks.append(Check("calculator", "failed" if wrong else "passed", detail))
    return Reading("prose", result, prose.step, text)
