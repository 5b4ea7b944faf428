"""Solves a problem through a model: gathers readings until they agree or the effort is spent."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from typing import TypeVar

from quod import sandbox
from quod.core.deadline import POLL_SECONDS, Deadline
from quod.core.errors import CancelledError, ModelError, OutOfTimeError, WorkerError
from quod.core.result import Result
from quod.core.settings import Settings
from quod.core.trace import Tracer
from quod.history.store import Lesson
from quod.models.base import Model
from quod.notation.compare import same_answer
from quod.notation.options import split_options
from quod.pipeline import plan
from quod.pipeline.ballot import in_common_terms
from quod.pipeline.critics import review
from quod.pipeline.gaps import allow_for_gaps
from quod.pipeline.memory import Memory
from quod.pipeline.readings import TRIES, Reading, get_reading
from quod.pipeline.vote import Vote
from quod.translate.asking import Asker
from quod.translate.brief import Brief, topic_of
from quod.translate.critic import pick_reading
from quod.translate.hints import find_hints, render_hints
from quod.translate.parse import semantic_parse

_WIDTH = 4  # readings under way at once; on a CPU, four are written nearly as fast as two
_FAULTS_IN_A_ROW = 2  # one may be a passing refusal, or one prompt that is too long
_COMPARE_SECONDS = 5.0
_SECONDS_FOR_THE_VOTE = 0.3

_T = TypeVar("_T")


def _result(future: Future[_T]) -> _T:
    """In short waits, since a thread can sleep through Ctrl-C in a wait without a limit."""
    while not future.done():
        wait([future], POLL_SECONDS)
    return future.result()


@dataclass
class Ensemble:
    """The work on one problem. `lesson` is what the history learns from it."""

    problem: str
    settings: Settings
    model: Model
    deadline: Deadline
    tracer: Tracer
    lesson: Lesson | None = None

    def __post_init__(self) -> None:
        self._topic = topic_of(self.problem)
        self._aids = plan.aids_for(self.settings, self.model.name, self._topic)
        self._choices = split_options(self.problem)
        self._vote = Vote(self._same)
        self._faults: list[ModelError | OutOfTimeError] = []
        self._faults_in_a_row = 0
        small = plan.is_small(self.model.name)
        working = self.deadline.within(self.deadline.remaining - _SECONDS_FOR_THE_VOTE)
        self._asker = Asker(self.model, working, self.tracer, not self.model.grammars, small)

    def solve(self) -> Result:
        sandbox.start()
        with ThreadPoolExecutor(_WIDTH) as self._pool:
            try:
                self._work()
            except (ModelError, OutOfTimeError) as error:
                self._faults.append(error)
            finally:
                self._asker.deadline.cancel()  # readings still under way are no longer wanted
        if self.deadline.cancelled:
            raise CancelledError("Stopped.")
        return self._conclude()

    def _work(self) -> None:
        brief, kinds = self._prepare()
        effort = self.settings.effort
        if effort == "low":
            self._round(brief, [(kinds[0], 0)])
            if not self._vote.camps:
                self._round(brief, [("prose", 0)])
            return
        if self.settings.t5_vote:
            from quod.pipeline.t5 import T5Reader

            reader = T5Reader(self.problem, self.settings, self._asker.deadline, self.tracer)
            self._vote.add(self._in_common_terms(reader.read()))
        tiebreak = effort == "high" or "tiebreak" in self._aids
        rounds = plan.rounds(self._topic, kinds, tiebreak=tiebreak)
        self._round(brief, rounds.opening)
        if effort == "high":
            further = plan.further_tries(kinds)
            self._sample(brief, itertools.chain(rounds.on_split, rounds.on_tie, further))
        elif not self._vote.corroborated:
            self._round(brief, rounds.on_split)
            if self._vote.lead < 1:
                self._round(brief, rounds.on_tie)
        if tiebreak and "critics" in self._aids and not self._vote.corroborated:
            self._ask_critic()

    def _prepare(self) -> tuple[Brief, list[str]]:
        """The parse and the search for hints run side by side."""
        topic, needs = self._topic, self.tracer.last()
        parsing = None
        if "parse" in self._aids:
            parsing = self._pool.submit(semantic_parse, self.problem, self._asker, needs)
        hints = ""
        if "hints" in self._aids:
            classify = "classifier" in self._aids
            deadline = self._asker.deadline
            hints = render_hints(
                find_hints(
                    self.problem,
                    self.settings,
                    self.model,
                    deadline,
                    self.tracer,
                    classify=classify,
                )
            )
        parse = _result(parsing) if parsing else ""
        needs = [s.id for s in self.tracer.steps if s.stage in ("parse", "retrieve")] or needs
        why = "Order the kinds of reading by their record on such problems."
        with self.tracer.step("plan", "planner", why=why, input=topic, needs=needs) as step:
            memory = Memory(self.model.name, topic, self.settings.memory is not False)
            kinds = plan.formal_kinds(topic, memory.records())
            wanted = plan.takes_examples(self.settings, self.model.name)
            remembered = memory.examples(self.problem) if wanted else {}
            step.output = ", ".join([*kinds, "prose"])
        has_options = self._choices is not None
        return Brief(self.problem, topic, parse, hints, remembered, [step.id], has_options), kinds

    def _round(self, brief: Brief, tries: Sequence[plan.Try]) -> None:
        """Readings join the vote in a fixed order, so that their speed cannot change the answer."""
        if tries and not self._halted:
            self._asker.deadline.enforce()
            self._collect([self._pool.submit(self._read, brief, *each) for each in tries])

    def _sample(self, brief: Brief, tries: Iterator[plan.Try]) -> None:
        """Keeps the model busy until one answer leads clearly."""
        running: set[Future[Reading]] = set()
        while wanted := min(_WIDTH, self._vote.shortfall):
            room = 0 if self._halted else max(0, wanted - len(running))
            running |= {
                self._pool.submit(self._read, brief, *t) for t in itertools.islice(tries, room)
            }
            if not running:
                return
            done, running = wait(running, POLL_SECONDS, return_when=FIRST_COMPLETED)
            self._collect(done)

    def _collect(self, readings: Iterable[Future[Reading]]) -> None:
        for future in readings:
            try:
                self._vote.add(_result(future))
                self._faults_in_a_row = 0
            except (ModelError, OutOfTimeError) as error:
                self._faults.append(error)
                self._faults_in_a_row += 1

    @property
    def _halted(self) -> bool:
        """What is being written may still finish, but nothing new starts."""
        late = any(isinstance(fault, OutOfTimeError) for fault in self._faults)
        return late or self._faults_in_a_row >= _FAULTS_IN_A_ROW

    def _read(self, brief: Brief, kind: str, sample: int) -> Reading:
        # Once there is a first reading, a fresh one is worth more than a repair.
        tries = 1 if sample else TRIES
        if kind != "program":  # a reading that skips the parse cannot inherit its mistakes
            brief = replace(brief, parse="")
        asker = self._asker
        if (kind, sample) == plan.THINKING_TRY:
            asker = replace(asker, may_think=True)
        reading = get_reading(kind, brief, asker, self.settings, sample=sample, tries=tries)
        if reading.result.answered and "critics" in self._aids and not reading.missing_fact:
            review(self._choices.stem if self._choices else self.problem, reading, self.tracer)
        return self._in_common_terms(reading)

    def _in_common_terms(self, reading: Reading) -> Reading:
        return in_common_terms(reading, self._topic, self._choices, self.deadline, self.tracer)

    def _same(self, first: str, second: str) -> bool:
        try:
            return same_answer(first, second, self.deadline.within(_COMPARE_SECONDS))
        except (OutOfTimeError, WorkerError):
            return False

    def _ask_critic(self) -> None:
        camps = self._vote.camps[:3]
        if len(camps) > 1 and self._vote.lead < 0.5 and not self._halted:
            rivals = [(camp.best.text, camp.answer) for camp in camps]
            needs = [camp.best.step for camp in camps]
            chosen = pick_reading(self.problem, rivals, self._asker, needs)
            if chosen is not None:
                camps[chosen].chosen_by_critic = True

    def _conclude(self) -> Result:
        vote = self._vote
        result = vote.result()
        if result is None:
            return Result(self.problem, "unsolved", reason=self._reason())
        winner = vote.camps[0]
        agreed = [(r.kind, any(r is won for won in winner.readings)) for r in vote.readings]
        self.lesson = Lesson(self._topic, winner.best.kind, agreed)
        if len(vote.readings) > 1:
            why = "Group the readings by equivalent answers."
            needs = [reading.step for reading in vote.readings]
            with self.tracer.step("vote", "vote", why=why, needs=needs) as step:
                step.output = "\n".join(
                    f"{camp.answer}: {', '.join(r.kind for r in camp.readings)}"
                    for camp in vote.camps
                )
        if "critics" in self._aids and self._topic == "story" and not self._choices:
            return allow_for_gaps(self.problem, result, winner.readings)
        return result

    def _reason(self) -> str:
        for fault in self._faults:
            if isinstance(fault, ModelError):
                return str(fault)
        if self._faults:
            return f"The time limit of {self.deadline.seconds:g} s ran out. Try a larger --timeout."
        reasons = {r.kind: (r.result.reason or "").split("\n")[0] for r in self._vote.readings}
        said = "; ".join(f"{kind}: {reason.rstrip('.')}" for kind, reason in reasons.items())
        return f"No reading gave an answer ({said}). Try other words, or a stronger --model."
