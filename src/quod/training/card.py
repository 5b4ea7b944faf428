"""The model card and the loss plot."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from quod.training.corpus import BASE_MODEL, COURSES, Corpus
from quod.training.trainer import Record

CARD, PLOT = "README.md", "loss.png"
_SMOOTHED_STEPS = 20


def draw_losses(role: str, record: Record, folder: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    ends = range(1, len(record.losses) + 1)
    means = [np.mean(record.losses[max(0, end - _SMOOTHED_STEPS) : end]) for end in ends]
    axes.plot(ends, means, label=f"training (mean of the last {_SMOOTHED_STEPS} steps)")
    steps, losses, _ = zip(*record.validations, strict=True)
    axes.plot(steps, losses, "o-", label="validation")
    axes.set(title=f"The T5 {role}", xlabel="step", ylabel="loss for a token", ylim=(0, None))
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(folder / PLOT, dpi=110)


def write_card(role: str, corpus: Corpus, record: Record, score: str, folder: Path) -> None:
    source = COURSES[role].source
    _, loss, exact = record.validations[-1]
    dropped = "; ".join(f"{count:,} where {why}" for why, count in corpus.dropped.most_common())
    epochs = record.examples / len(corpus.training)
    facts = {
        "data": f"{source}, `{corpus.path.name}`",
        "problems": f"{len(corpus.training):,} for training, {len(corpus.validation):,} held out",
        "left out": dropped or "none",
        "steps": f"{len(record.losses):,}, with seed {record.seed}",
        "examples seen": f"{record.examples:,} ({epochs:.1f} epochs)",
        "time": f"{record.seconds / 60:.1f} minutes, with {record.cpu_seconds / 60:.1f} of CPU",
        "validation loss": f"{loss:.3f}",
        "held-out plans matched exactly": f"{exact:.1%}",
        "held-out values reached by the int8 model's first plan": score,
    }
    rows = "\n".join(f"| {name} | {value} |" for name, value in facts.items())
    text = f"""---
base_model: {BASE_MODEL}
language: en
---

# Quod's T5 {role}

Turns an English arithmetic word problem into a plan, which Quod runs as a worksheet with
`--provider t5`. The model chooses operations and points at the problem's numbers; it computes
nothing. It is {BASE_MODEL} (Apache 2.0) with a shallow decoder, fine-tuned and quantised to int8.
The terms of {source} apply to the data.

| | |
|---|---|
{rows}

![Loss by step]({PLOT})

Held-out problems passed the same filter as the training ones, so a test set scores lower.
The model writes a plan for any text with a number in it, and cannot tell when the plan is wrong.
"""
    (folder / CARD).write_text(text, encoding="utf-8")
