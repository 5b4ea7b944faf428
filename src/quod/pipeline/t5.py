"""Solves a problem through the T5 models, whose plans run as ordinary worksheets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.core.result import Result
from quod.core.settings import Settings
from quod.core.trace import Tracer
from quod.models.providers import provider_name
from quod.models.t5 import open_runtime, t5_folder, usable_roles
from quod.notation.options import split_options
from quod.pipeline.critics import review
from quod.pipeline.readings import Reading
from quod.pipeline.rules import solve_by_rules
from quod.translate.t5.candidates import sift
from quod.translate.t5.plans import Plan
from quod.translate.t5.question import Question, read_question
from quod.translate.t5.search import search
from quod.translate.t5.worksheet import to_worksheet

KIND = "t5"
WIDTHS = {"low": 1, "medium": 8, "high": 24}  # how many plans the search keeps, by effort
_PLANS_RUN = 4
_SECONDS_FOR_A_PLAN = 20.0
_CAUTION = "A very small model wrote this reading, and is often wrong. Compare it with the problem."


@dataclass
class T5Reader:
    """The work on one problem."""

    problem: str
    settings: Settings
    deadline: Deadline
    tracer: Tracer

    def __post_init__(self) -> None:
        choices = split_options(self.problem)
        self._stem = choices.stem if choices else self.problem
        self._options = [option.text for option in choices.options] if choices else []
        wanted = self.settings.model if provider_name(self.settings) == "t5" else None
        roles = usable_roles(self.settings, wanted)
        # The planner learned from multiple-choice problems, and the decomposer from open ones.
        self.role = roles[-1] if choices else roles[0]
        self.name = f"t5/{self.role}"

    def solve(self) -> Result:
        result = self.read().result
        if not result.answered:
            return Result(self.problem, "unsolved", reason=result.reason)
        return replace(result, evidence="unchecked", assumptions=[*result.assumptions, _CAUTION])

    def read(self) -> Reading:
        needs = self.tracer.last()
        question = question_for(self.role, self._stem)
        why = "Write plans, and keep those that have a value."
        why += " Those that reach an option come first." * bool(self._options)
        try:
            with self.tracer.step(
                "translate", self.name, why=why, input=question.text, needs=needs, by="model"
            ) as step:
                runtime = open_runtime(t5_folder(self.settings) / self.role)
                plans = search(runtime, question, WIDTHS[self.settings.effort], self.deadline)
                texts = self.worksheets(plans, question)
                step.output = "\n\n".join(texts)
        except UnsolvedError as error:
            return Reading(KIND, Result(self.problem, "unsolved", reason=str(error)), step.id)
        return self.first_sound(texts, step.id)

    def worksheets(self, plans: Sequence[Plan], question: Question) -> list[str]:
        return [
            to_worksheet(p, question) for p in sift(plans, question, self._options)[:_PLANS_RUN]
        ]

    def first_sound(self, texts: Sequence[str], written: str) -> Reading:
        """The first worksheet with a possible answer, or failing that the first with any."""
        faulty = []
        for reading in self._run(texts, written):
            if all(check.status != "failed" for check in reading.result.checks):
                return reading
            faulty.append(reading)
            if self._options:
                break  # the later plans are no nearer to an option
        reason = f"The T5 {self.role} wrote no plan that runs. Try a language model."
        failure = Reading(KIND, Result(self.problem, "unsolved", reason=reason), written)
        return faulty[0] if faulty else failure

    def _run(self, texts: Sequence[str], written: str) -> Iterator[Reading]:
        tracer = self.tracer
        for text in texts:
            self.deadline.enforce()
            deadline = self.deadline.within(_SECONDS_FOR_A_PLAN)
            result = solve_by_rules(text, deadline, tracer, only=["quantities"], needs=[written])
            if result is None or not result.answered:
                continue
            reading = Reading(KIND, result, tracer.end_of(written), text)
            review(self._stem, reading, tracer)
            yield reading


def question_for(role: str, stem: str) -> Question:
    return read_question(stem.lower() if role == "planner" else stem)  # MathQA is in lower case
