"""Gets one reading from a model and runs it, with repairs."""

import re
from dataclasses import dataclass, replace

from quod.core.errors import InputError, UnsolvedError
from quod.core.result import Check, Result, Step
from quod.core.settings import Settings
from quod.notation.answer_text import tidy
from quod.notation.extraction import final_answer, plain_number
from quod.pipeline.attempt import NO_SOLUTION, result_of
from quod.pipeline.rules import solve_by_rules
from quod.tools.programs import Program, running
from quod.translate.asking import Asker, unusable
from quod.translate.brief import Brief, asks_for_number
from quod.translate.languages import Failure, languages
from quod.translate.logic import translate_logic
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
_ONLY_STATES = re.compile(
    r"""\w+ *= *(?:-?[\d.]+(?: \w+)?|"[^"]*"|'[^']*'|\w+)|print\(\w*\)|(?:import|from) [^;]*|"""
)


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

    @property
    def method(self) -> str:
        """Its kind, unless it computes nothing: then it is the model's word, as prose is."""
        if self.kind not in ("program", "worksheet"):
            return self.kind
        lines = (line.partition("#")[0].strip() for line in self.text.split("\n"))
        stated = rf"\w+ *= *{re.escape(self.result.answer or '')}"  # such as a fraction
        idle = all(_ONLY_STATES.fullmatch(line) or re.fullmatch(stated, line) for line in lines)
        return "prose" if idle else self.kind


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
    if kind == "logic":
        return _logic(brief, asker, settings)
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
        if failure and kind == "worksheet":
            text = failure.mended(text)
        # A program whose fence closed is whole, even if the talk after it was cut off.
        if (fault := unusable(reply)) and reply.text.count("```") < 2:
            reading = Reading(kind, Result(brief.problem, "unsolved", reason=fault), step)
        elif kind == "program":
            reading = _run_program(Program(text), brief, asker, settings, step)
        else:
            reading = _run_by_rules(kind, language.tools, text, asker, settings, step)
        if reading.result.answered or reply.finish == "refusal":
            break
        failure, needs = Failure(text, reading.result.reason or ""), [reading.step]
    return reading


def _logic(brief: Brief, asker: Asker, settings: Settings) -> Reading:
    text = translate_logic(brief.problem, asker.model, asker.deadline, asker.tracer)
    steps = [s.id for s in list(asker.tracer.steps) if s.stage == "translate"] or brief.needs
    if text is None:
        reason = "Some sentence could not be put into a formula."
        return Reading("logic", Result(brief.problem, "unsolved", reason=reason), steps[-1])
    return _run_by_rules("logic", ["logic"], text, asker, settings, steps[-1])


def _run_by_rules(
    kind: str, tools: list[str], text: str, asker: Asker, settings: Settings, written: str
) -> Reading:
    deadline = asker.deadline.within(_share(asker, settings))
    result = solve_by_rules(text, deadline, asker.tracer, only=tools, needs=[written])
    if result is None:
        reason = f"That is not in the form of the examples' {kind}."
        result = Result(text, "unsolved", reason=reason)
    return Reading(kind, result, asker.tracer.end_of(written), text)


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
    answer = None if fault else final_answer(text, brief.problem)
    if answer is None:
        reason = fault or "The model's prose states no final answer."
        return Reading("prose", Result(brief.problem, "unsolved", reason=reason), prose.step, text)
    answer = re.sub(r"^\\text\{([^{}]*)\}$", r"\1", answer.strip())
    result = Result(brief.problem, "solved", answer)
    if _NO_SOLUTION.fullmatch(answer):
        result.outcome, result.answer = "no_solution", None
    elif plain_number(answer) is not None:
        result.answer = tidy(answer).text
    elif "\\" in answer and "$" not in answer.replace("\\$", ""):
        result.latex = answer
    result.steps = [Step(line.strip()) for line in text.split("\n") if line.strip()]
    if sums := sums_in(f"{text}\n"):
        wrong = [f"{s.text} should come to {s.correct}." for s in sums if s.correct is not None]
        mended = f", {len(prose.corrected)} after correction" if prose.corrected else ""
        detail = " ".join(wrong) or f"Every stated sum holds ({len(sums)} in all{mended})."
        result.checks.append(Check("calculator", "failed" if wrong else "passed", detail))
    return Reading("prose", result, prose.step, text)
