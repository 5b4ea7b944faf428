"""The training loop: seeded, bounded by steps or by time, and resumable."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import count, islice
from pathlib import Path

import torch

from quod.core.errors import SettingsError, StorageError
from quod.training.batches import Item, Scorer, grouped
from quod.training.network import Network

_SCHEMA = 1
_RATE = 4e-3  # as a share of each tensor's size, since T5's tensors differ widely in size
_MIN_SIZE = 0.05
_WARM_UP_STEPS = 30
_DECAY_SHARE = 0.6  # the rate falls to nothing over this last part of the budget
_STEPS_BETWEEN_VALIDATIONS = 200
_SECONDS_BETWEEN_CHECKPOINTS = 180


@dataclass(frozen=True)
class Budget:
    """Totals, earlier runs included. Training ends when either is spent."""

    steps: int | None
    minutes: float | None

    def spent(self, record: "Record") -> float:
        by_steps = len(record.losses) / self.steps if self.steps else 0.0
        return max(by_steps, record.seconds / 60 / self.minutes if self.minutes else 0.0)


@dataclass
class Record:
    """What has been done so far."""

    identity: str  # names the model and its data; only the same one can resume
    seed: int
    losses: list[float] = field(default_factory=list)
    validations: list[tuple[int, float, float]] = field(default_factory=list)  # step, loss, right
    examples: int = 0
    seconds: float = 0.0
    cpu_seconds: float = 0.0


class Trainer:
    def __init__(self, network: Network, record: Record, checkpoint: Path) -> None:
        self.device = best_device()
        self.network, self.record, self._checkpoint = network.to(self.device), record, checkpoint
        self._learned = {n: p for n, p in network.named_parameters() if p.requires_grad}
        groups = [
            {"params": [p], "size": max(_MIN_SIZE, float(p.detach().square().mean().sqrt()))}
            for p in self._learned.values()
        ]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
        self._score = Scorer(network, self.device)
        if checkpoint.exists():
            self._resume()

    def run(
        self,
        training: Sequence[Item],
        validation: Sequence[Item],
        budget: Budget,
        report: Callable[[Record], None],
    ) -> None:
        """An interrupt leaves a checkpoint too."""
        record = self.record
        saved = time.monotonic()
        wall_zero, cpu_zero = saved - record.seconds, time.process_time() - record.cpu_seconds
        try:
            for batch in islice(self._batches(training), len(record.losses), None):
                if (spent := budget.spent(record)) >= 1:
                    break
                self._step(batch, spent)
                if len(record.losses) % _STEPS_BETWEEN_VALIDATIONS == 0:
                    self._validate(validation)
                record.seconds = time.monotonic() - wall_zero
                record.cpu_seconds = time.process_time() - cpu_zero
                report(record)
                if time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                    self._save()
                    saved = time.monotonic()
            if not record.validations or record.validations[-1][0] != len(record.losses):
                self._validate(validation)
        finally:
            self._save()

    def _batches(self, items: Sequence[Item]) -> Iterator[list[Item]]:
        for epoch in count():
            yield from grouped(items, f"{self.record.seed} {epoch}")

    def _step(self, batch: list[Item], spent: float) -> None:
        step = len(self.record.losses)
        torch.manual_seed(self.record.seed * 1_000_003 + step)  # so that resuming changes nothing
        rate = _RATE * min(1, (step + 1) / _WARM_UP_STEPS, (1 - spent) / _DECAY_SHARE)
        for group in self._optimiser.param_groups:
            group["lr"] = rate * group["size"]
        self.network.train()
        loss, _ = self._score(batch)
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self._learned.values(), 1.0)
        self._optimiser.step()
        self.record.losses.append(loss.item())
        self.record.examples += len(batch)

    @torch.no_grad()
    def _validate(self, items: Sequence[Item]) -> None:
        self.network.eval()
        loss = right = 0.0
        for batch in grouped(items, "validation"):
            mean, hits = self._score(batch)
            loss += float(mean) * len(batch) / len(items)
            right += hits / len(items)
        self.record.validations.append((len(self.record.losses), loss, right))

    def _save(self) -> None:
        state = {
            "schema": _SCHEMA,
            "record": asdict(self.record),
            "weights": {name: tensor.detach() for name, tensor in self._learned.items()},
            "optimiser": self._optimiser.state_dict(),
        }
        partial = self._checkpoint.with_suffix(".part")
        try:
            torch.save(state, partial)
            partial.replace(self._checkpoint)
        except (OSError, RuntimeError) as error:
            raise StorageError(f"Cannot write {self._checkpoint}: {error}.") from None

    def _resume(self) -> None:
        advice = "Delete it to start afresh, or choose another --output."
        try:
            state = torch.load(self._checkpoint, map_location=self.device, weights_only=True)
            schema, record = state["schema"], Record(**state["record"])
        except Exception:  # torch raises whatever its archive or pickle reader met
            raise StorageError(f"{self._checkpoint} is damaged. {advice}") from None
        if (schema, record.identity, record.seed) != (
            _SCHEMA,
            self.record.identity,
            self.record.seed,
        ):
            raise SettingsError(
                f"{self._checkpoint} was made with other data, another seed "
                f"or another version of Quod. {advice}"
            )
        self.network.load_state_dict(state["weights"], strict=False)
        self._optimiser.load_state_dict(state["optimiser"])
        self.record = record


def best_device() -> torch.device:
    accelerator = torch.accelerator.current_accelerator(check_available=True)
    return accelerator or torch.device("cpu")
