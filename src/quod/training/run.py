"""One training run, from a corpus to a folder that `--provider t5` can use."""

import hashlib
import math
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from tokenizers import Tokenizer

from quod.core.deadline import Deadline
from quod.core.errors import InputError, StorageError, UnsolvedError
from quod.core.files import sole_writer
from quod.core.trace import Listener, Notice
from quod.models import t5
from quod.models.download import fetch
from quod.training import card
from quod.training.batches import to_item
from quod.training.corpus import BASE_MODEL, Corpus
from quod.training.examples import Example
from quod.training.export import export
from quod.training.network import pretrained
from quod.training.trainer import Budget, Record, Trainer
from quod.translate.t5.encoding import MAX_QUESTION_TOKENS
from quod.translate.t5.plans import SYMBOLS, estimate
from quod.translate.t5.search import search

CHECKPOINT = "checkpoint.pt"
_BASE_FILES = ("config.json", "model.safetensors", t5.TOKENIZER)
_SECONDS_FOR_A_PLAN = 600


def fetch_base(listener: Listener) -> Path:
    paths = [fetch(BASE_MODEL, name, Deadline(600), listener) for name in _BASE_FILES]
    return paths[0].parent


def train(
    corpus: Corpus,
    base: Path,
    folder: Path,
    budget: Budget,
    *,
    seed: int,
    listener: Listener,
    on_step: Callable[[Record], None],
) -> Record:
    """`folder` is named for the role. Training goes on from its checkpoint, if it has one."""
    identity = hashlib.sha256(corpus.path.read_bytes() + " ".join(SYMBOLS).encode()).hexdigest()
    torch.manual_seed(seed)
    try:
        network = pretrained(base)
    except (SafetensorError, ValueError, KeyError):
        raise StorageError(f"{base} is damaged. Delete it to download it again.") from None
    tokenizer = Tokenizer.from_file(str(base / t5.TOKENIZER))
    training, validation = (
        [item for e in examples if (item := to_item(e, tokenizer)).length <= MAX_QUESTION_TOKENS]
        for examples in (corpus.training, corpus.validation)
    )
    if not training or not validation:
        raise InputError(f"The problems in {corpus.path} are over {MAX_QUESTION_TOKENS} tokens.")
    with sole_writer(folder, folder / f"{CHECKPOINT}.lock"):
        trainer = Trainer(network, Record(identity, seed), folder / CHECKPOINT)
        record = trainer.record
        if budget.spent(record) >= 1:
            listener(
                Notice(f"The checkpoint, at step {len(record.losses)}, has spent this budget.")
            )
        else:
            start = f"Resuming from step {len(record.losses)}" if record.losses else "Training"
            listener(Notice(f"{start} on the device {trainer.device}."))
        trainer.run(training, validation, budget, on_step)
        listener(Notice("Exporting to int8."))
        export(network, base / t5.TOKENIZER, bool(corpus.training[0].plan[0].name), folder)
        right = _reached(t5.Runtime(folder), corpus.validation)
        score = f"{right} of {len(corpus.validation)}"
        listener(Notice(f"The exported model solves {score} held-out problems."))
        card.draw_losses(folder.name, record, folder)
        card.write_card(folder.name, corpus, record, score, folder)
    return record


def _reached(runtime: t5.Runtime, examples: Sequence[Example]) -> int:
    right = 0
    for example in examples:
        question = example.question
        try:
            plans = search(runtime, question, 1, Deadline(_SECONDS_FOR_A_PLAN))
        except UnsolvedError:
            continue
        found = estimate(plans[0], question) if plans else None
        wanted = estimate(example.plan, question)
        right += found is not None and wanted is not None and math.isclose(found, wanted)
    return right
