"""Groups readings by equivalent answers, weighs them, and labels the winner."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from quod.core.result import Check, CheckStatus, Evidence, Result, Rival
from quod.pipeline.attempt import NO_SOLUTION
from quod.pipeline.readings import Reading

_AFTER_FAILED_CHECK = 0.2
_AFTER_DOUBT = 0.6
_DOUBTS = ("unused number", "number from nowhere")
# Samples of one kind share their mistakes, so a second kind says more than a second sample.
_FOR_EACH_FURTHER_KIND = 1.0
_CRITICS_CHOICE = 0.5
# Among many readings that scatter, two agree by chance.
_CORROBORATING_SHARE = Fraction(2, 3)
_DECISIVE_LEAD = 3.5
_SHOWN_FIRST = ("worksheet", "equations", "logic", "constraints", "program", "prose")


def _sound(reading: Reading) -> bool:
    return all(check.status != "failed" for check in reading.result.checks)


def _weight(reading: Reading) -> float:
    doubts = sum(check.method in _DOUBTS for check in reading.result.checks)
    return _AFTER_DOUBT**doubts * (1.0 if _sound(reading) else _AFTER_FAILED_CHECK)


@dataclass
class Camp:
    """The readings that reached one answer."""

    readings: list[Reading]
    chosen_by_critic: bool = False

    @property
    def best(self) -> Reading:
        """The reading to show: a sound one, in the most readable language."""

        def rank(reading: Reading) -> tuple[bool, bool, float, int]:
            known = reading.kind in _SHOWN_FIRST
            place = _SHOWN_FIRST.index(reading.kind) if known else 0
            return not _sound(reading), reading.kind == "prose", -_weight(reading), place

        return min(self.readings, key=rank)

    @property
    def answer(self) -> str:
        return self.best.result.answer or NO_SOLUTION

    @property
    def kinds(self) -> list[str]:
        return sorted({reading.method for reading in self.readings if _sound(reading)})

    @property
    def weight(self) -> float:
        variety = _FOR_EACH_FURTHER_KIND * max(0, len(self.kinds) - 1)
        return sum(map(_weight, self.readings)) + variety + _CRITICS_CHOICE * self.chosen_by_critic


@dataclass
class Vote:
    same: Callable[[str, str], bool]
    readings: list[Reading] = field(default_factory=list)
    _camps: list[Camp] = field(default_factory=list)

    def add(self, reading: Reading) -> None:
        self.readings.append(reading)
        if reading.result.answered:
            camp = next((c for c in self._camps if self._agree(c.readings[0], reading)), None)
            if camp:
                camp.readings.append(reading)
            else:
                self._camps.append(Camp([reading]))

    def _agree(self, one: Reading, other: Reading) -> bool:
        if one.missing_fact or other.missing_fact:
            return one.missing_fact == other.missing_fact
        if len({one.result.unit, other.result.unit} - {None}) > 1:
            return False
        first, second = one.result.answer, other.result.answer
        return first == second or bool(first and second and self.same(first, second))

    @property
    def camps(self) -> list[Camp]:
        """Heaviest first. A tie goes to prose, which a small model gets right more often."""
        return sorted(self._camps, key=lambda camp: (-camp.weight, "prose" not in camp.kinds))

    @property
    def lead(self) -> float:
        first, second = [*(camp.weight for camp in self.camps), 0.0, 0.0][:2]
        return first - second

    @property
    def corroborated(self) -> bool:
        if not self._camps:
            return False
        winner = self.camps[0]
        voters = sum(_sound(reading) for camp in self._camps for reading in camp.readings)
        clear = len(winner.readings) >= _CORROBORATING_SHARE * voters
        return len(winner.kinds) > 1 and clear and all(map(_sound, winner.readings))

    @property
    def shortfall(self) -> int:
        """How many more agreeing readings would make the winner unlikely to change."""
        varied = any(len(camp.kinds) > 1 for camp in self.camps[:1])
        return max(0, math.ceil(_DECISIVE_LEAD * (1 if varied else 2) - self.lead))

    def result(self) -> Result | None:
        if not self._camps:
            return None
        winner, *others = self.camps
        best = winner.best.result
        rivals = [Rival(camp.answer, len(camp.readings)) for camp in others]
        if winner.best.missing_fact:
            said = (best.answer or "").removeprefix("missing").strip(": ")
            reason = f"The model finds that the problem lacks a needed fact: {said or 'unnamed'}."
            return Result(best.problem, "unsolved", reason=reason, rivals=rivals)
        checks = list(best.checks)
        if len(self.readings) > 1:
            kinds = ", ".join(sorted({reading.kind for reading in winner.readings}))
            detail = f"{len(winner.readings)} of {len(self.readings)} readings gave this ({kinds})."
            status: CheckStatus = "passed" if self.corroborated else "inconclusive"
            checks.append(Check("agreement", status, detail))
        evidence: Evidence = "corroborated" if self.corroborated else "unchecked"
        return replace(best, evidence=evidence, checks=checks, rivals=rivals)
