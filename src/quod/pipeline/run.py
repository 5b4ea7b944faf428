"""One problem, from its text to its result."""

import time
from dataclasses import dataclass, replace

from quod.core.deadline import Deadline
from quod.core.errors import (
    CancelledError,
    InputError,
    ModelError,
    OutOfTimeError,
    SettingsError,
    StorageError,
    WorkerError,
)
from quod.core.result import Check, Result
from quod.core.settings import Settings
from quod.core.trace import Listener, Notice, Tracer, ignore
from quod.history import store
from quod.models import open_model
from quod.models.base import Model
from quod.models.providers import check_settings, provider_name
from quod.notation.options import Choices, split_options
from quod.pipeline.intake import accept
from quod.pipeline.rules import Ruling, apply_rules

_NO_RULE = (
    "No rule reads the whole of this problem, and the model is turned off. "
    "State it in a reading language, such as `solve x^2 = 4 for x`, or allow a model."
)


def solve_problem(
    problem: str,
    settings: Settings,
    *,
    deadline: Deadline | None = None,
    listener: Listener = ignore,
    names: dict[str, str] | None = None,
    model: Model | None = None,
) -> Result:
    """Refused input is an `invalid` result; only wrong settings raise (SettingsError).

    Cancel `deadline` to stop the work. `names` carries `ans` and definitions between problems.
    `model` stands in for the one that the settings choose.
    """
    started = time.perf_counter()
    if settings.use_model and model is None:
        check_settings(settings)
    run = _Run(settings, deadline or Deadline(settings.timeout), Tracer(listener), names, model)
    try:
        result = run.solve(accept(problem))
    except InputError as error:
        result = Result("", "invalid", reason=str(error))
    except (OutOfTimeError, ModelError, StorageError, WorkerError) as error:
        result = Result("", "unsolved", reason=str(error))
    result.problem, result.trace = str(problem), list(run.tracer.steps)
    result.model, result.model_calls = run.model_name, run.model_calls
    result.seconds = round(time.perf_counter() - started, 4)
    if settings.history and result.outcome != "invalid" and not run.deadline.cancelled:
        try:
            result.history_id = store.add(result, run.lesson, patience=run.deadline.remaining)
        except StorageError as error:
            listener(Notice(str(error)))
    return result


@dataclass
class _Run:
    settings: Settings
    deadline: Deadline
    tracer: Tracer
    names: dict[str, str] | None
    model: Model | None
    model_name: str | None = None
    model_calls: int = 0
    lesson: store.Lesson | None = None

    def solve(self, text: str) -> Result:
        ruling = self._by_rules(text)
        choices = None
        if ruling is None or not (ruling.result.answered or ruling.result.reading):
            choices = split_options(text)
        if choices and not (ruling and ruling.flaw == "too large"):
            ruling = self._by_stem(choices)
        if ruling is None:
            return self._chosen(self._by_model(text), choices)
        if ruling.is_final(self.deadline) or not self.settings.use_model:
            return ruling.result
        return self._after_rules(text, ruling.result, choices or split_options(text))

    def _by_rules(self, text: str) -> Ruling | None:
        return apply_rules(
            text, self.deadline, self.tracer, names=self.names, settings=self.settings
        )

    def _result_by_rules(self, text: str) -> Result | None:
        ruling = self._by_rules(text)
        return ruling.result if ruling else None

    def _by_stem(self, choices: Choices) -> Ruling | None:
        from quod.pipeline.stems import solve_restated

        ruling = self._by_rules(choices.stem)
        if ruling and (ruling.result.answered or ruling.flaw == "too large"):
            return Ruling(self._chosen(ruling.result, choices), ruling.flaw)
        if result := solve_restated(choices, self._result_by_rules):
            return Ruling(self._chosen(result, choices))
        # A stem that has no value may be the point of the question: "(D) undefined".
        return Ruling(ruling.result) if ruling and ruling.result.outcome != "invalid" else None

    def _chosen(self, result: Result, choices: Choices | None) -> Result:
        if choices is None:
            return result
        from quod.pipeline.choices import choose

        return choose(result, choices, self.deadline, self.tracer)

    def _after_rules(self, text: str, failed: Result, choices: Choices | None) -> Result:
        """A model's answer where the rules have none; failing that, the rules' own reason."""
        try:
            result = self._chosen(self._by_model(text), choices)
        except CancelledError:
            raise
        except (ModelError, OutOfTimeError, SettingsError, StorageError) as error:
            result = Result(text, "unsolved", reason=str(error))
        if not result.answered:
            reason = f"{failed.reason}\nThe model had no answer either. {result.reason}"
            return replace(failed, reason=reason)
        why = Check("rules", "inconclusive", f"The rules gave no answer. {failed.reason}")
        return replace(result, checks=[*result.checks, why])

    def _by_model(self, text: str) -> Result:
        if not self.settings.use_model:
            return Result(text, "unsolved", reason=_NO_RULE)
        result = self._by_t5(text) if provider_name(self.settings) == "t5" else self._by_vote(text)
        if self.names is not None and result.answer:
            # What was computed from a model's answer could otherwise be labelled as checked.
            self.names.pop("ans", None)
        return result

    def _by_t5(self, text: str) -> Result:
        from quod.pipeline.t5 import T5Reader

        reader = T5Reader(text, self.settings, self.deadline, self.tracer)
        self.model_name, self.model_calls = reader.name, 1
        return reader.solve()

    def _by_vote(self, text: str) -> Result:
        from quod.pipeline.ensemble import Ensemble
        from quod.translate.asking import CountedModel

        chosen = self.model or open_model(self.settings, self.deadline, self.tracer.emit)
        model = CountedModel(chosen)
        ensemble = Ensemble(text, self.settings, model, self.deadline, self.tracer)
        try:
            result = ensemble.solve()
        finally:
            self.model_name, self.model_calls = model.name, model.calls
        self.lesson = ensemble.lesson
        return result
