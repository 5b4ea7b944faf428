"""`quod train`."""

import math
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from quod.cli import options
from quod.cli.progress import ProgressLines
from quod.cli.text import harmless
from quod.core.errors import InputError
from quod.core.extras import require_extra
from quod.core.settings import Settings, load_settings
from quod.core.trace import Listener, Notice
from quod.models.t5 import ROLES, t5_folder

if TYPE_CHECKING:
    from quod.training.corpus import Course
    from quod.training.trainer import Budget, Record

_DEFAULT_STEPS = 3000
_STEPS_BETWEEN_LINES = 50

app = options.new_app()


@app.command()
def train(
    role: Annotated[str, Argument(metavar="decomposer|planner")],
    data_dir: options.DataDir = None,
    output: Annotated[
        str | None, Option(metavar="FOLDER", help="Keep the model here, and not under QUOD_HOME.")
    ] = None,
    max_steps: Annotated[
        int | None,
        Option(min=1, metavar="N", help=f"Stop after N steps in all; {_DEFAULT_STEPS} by default."),
    ] = None,
    minutes: Annotated[
        float | None, Option(metavar="M", help="Stop after M minutes of training in all.")
    ] = None,
    seed: Annotated[int, Option(min=0, max=2**32, metavar="N", help="The random seed.")] = 0,
) -> None:
    """Fine-tune a T5 model for --provider t5: the decomposer on GSM8K, the planner on MathQA.

    Run the same command again to resume, or with a larger limit to train further.
    """
    if role not in ROLES:
        raise InputError(f"There is no model {role!r} to train. Choose {' or '.join(ROLES)}.")
    if minutes is not None and not 0 < minutes < math.inf:
        raise InputError("--minutes must be a number above 0.")
    require_extra("train", "Training")
    from quod.training.corpus import COURSES, read_corpus

    settings = load_settings(data_dir=data_dir, t5_dir=output)
    folder = t5_folder(settings) / role
    with ProgressLines() as lines:
        corpus = read_corpus(_data_file(COURSES[role], settings, lines), COURSES[role])
        counts = f"{len(corpus.training):,} to learn from, {len(corpus.validation):,} held out"
        lines(Notice(f"{corpus.path}: {counts}, {corpus.dropped.total():,} unusable."))
        from quod.training import run, trainer

        budget = trainer.Budget(max_steps or (None if minutes else _DEFAULT_STEPS), minutes)
        run.train(
            corpus,
            run.fetch_base(lines),
            folder,
            budget,
            seed=seed,
            listener=lines,
            on_step=lambda record: _show(record, budget, lines),
        )
    print(harmless(f"The {role}, its model card and its loss plot are in {folder}."))
    place = f" and QUOD_T5_DIR={folder.parent}" if output else ""
    print(harmless(f"Solve with --provider t5{place}."))


def _data_file(course: "Course", settings: Settings, listener: Listener) -> Path:
    """With no folder chosen, the public file is downloaded once."""
    from quod.eval.datasets import data_folder
    from quod.eval.sources import download, sources
    from quod.training.corpus import find_file

    folder, public = data_folder(settings.data_dir), course.files[-1]
    if found := find_file(course, folder):
        return found
    if settings.data_dir:
        raise InputError(
            f"{folder} holds no {' or '.join(course.files)}. "
            "Without --data-dir, the public file is downloaded."
        )
    download(sources()[public], folder / public, listener)
    return folder / public


def _show(record: "Record", budget: "Budget", lines: ProgressLines) -> None:
    step, spent = len(record.losses), min(1.0, budget.spent(record))
    text = f"{spent:4.0%}  step {step}  loss {fmean(record.losses[-_STEPS_BETWEEN_LINES:]):.3f}"
    text += f"  {record.examples / record.seconds:.1f} examples/s"
    text += f"  {record.seconds * (1 / spent - 1) / 60:.0f} min left"
    if record.validations and record.validations[-1][0] == step:
        text += f"  validation loss {record.validations[-1][1]:.3f}"
    if step == 1 or step % _STEPS_BETWEEN_LINES == 0:
        lines.say(text)
    lines.status(text)
