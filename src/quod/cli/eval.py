"""`quod eval`: measure a model or Quod, regrade a run, and report on runs."""

import math
import os
import tempfile
from collections import Counter
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from quod.cli import benchmarks as shared
from quod.cli import options
from quod.cli.benchmarks import StatusLine, print_tables, say, say_some
from quod.cli.text import print_json
from quod.core.errors import SettingsError, StorageError, WorkerError
from quod.core.files import write_json
from quod.core.settings import home
from quod.core.textfile import read_text
from quod.core.trace import Notice
from quod.eval import regrade as regrading
from quod.eval.config import EvalConfig
from quod.eval.datasets import REFERENCE_SUITE, Dataset, open_dataset
from quod.eval.metrics import compare
from quod.eval.problem import EvalResult
from quod.eval.report.tables import comparison_table, group_tables, headline_tables
from quod.eval.runner import Plan, aggregate, run_benchmark
from quod.eval.store import Run, sibling

app = options.new_app("Measure a model, or Quod, on a benchmark.")


@app.callback(invoke_without_command=True)
def measure(
    context: typer.Context,
    dataset: Annotated[
        str | None, Option(metavar="NAME", help="A data set's name, or your file or folder.")
    ] = None,
    suite: Annotated[
        bool, Option("--suite", help="The reference suite: GSM8K, MATH500 and AIME 2025.")
    ] = False,
    limit: Annotated[int | None, Option(metavar="N", help="Only the first N.", min=1)] = None,
    sample: Annotated[int | None, Option(metavar="N", help="N drawn by --seed.", min=1)] = None,
    seed: Annotated[int, Option(metavar="N", help="For --sample, and the model's sampling.")] = 0,
    repeats: Annotated[int, Option(metavar="N", help="Tries at each problem.", min=1)] = 1,
    split: shared.Split = None,
    field: shared.Field = None,
    data_dir: options.DataDir = None,
    provider: options.Provider = None,
    model: options.ModelName = None,
    base_url: options.BaseUrl = None,
    pipeline: Annotated[bool, Option("--pipeline", help="Measure Quod itself.")] = False,
    use_model: options.UseModel = None,
    effort: options.Effort = None,
    aids: Annotated[
        str | None,
        Option(metavar="LIST", help="With --pipeline: all, none, or such as parse,hints."),
    ] = None,
    memory: Annotated[bool, Option("--memory", help="With --pipeline: read the history.")] = False,
    timeout: options.Timeout = None,
    local_only: options.LocalOnly = None,
    temperature: Annotated[
        float | None, Option(metavar="T", help="The bare model's; 0 by default.")
    ] = None,
    max_tokens: Annotated[
        int | None, Option(metavar="N", help="For a reply; 4096 by default.")
    ] = None,
    reasoning_effort: Annotated[
        str | None, Option(metavar="LEVEL", help="For the bare model: none, low, medium or high.")
    ] = None,
    enable_tools: Annotated[
        bool, Option("--enable-tools", help="Offer execute_python and submit_answer.")
    ] = False,
    max_tool_rounds: Annotated[
        int | None, Option(metavar="N", help="Rounds of tool calls; 8 by default.")
    ] = None,
    prompt: Annotated[
        str | None, Option(metavar="TEXT|FILE", help="Your own prompt, holding {problem}.")
    ] = None,
    system_prompt: Annotated[
        str | None, Option(metavar="TEXT|FILE", help="A system message.")
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="The aggregate; a run found there is resumed.")
    ] = None,
    restart: Annotated[bool, Option("--restart", help="Discard the run at --output.")] = False,
    retries: Annotated[
        int | None, Option(metavar="N", help="After a provider error; 2 by default.")
    ] = None,
    max_cost: Annotated[
        float, Option(metavar="DOLLARS", help="The spending cap.", show_default=False)
    ] = math.inf,
    price: Annotated[
        str | None,
        Option(metavar="IN,OUT", help="Dollars a million tokens, if the provider gives none."),
    ] = None,
    cache: Annotated[
        Path | None, Option(metavar="FOLDER", help="Keep and reuse model replies.")
    ] = None,
    cache_only: Annotated[bool, Option("--cache-only", help="Never have the model write.")] = False,
    as_json: options.Json = False,
    workers: shared.Workers = None,
    scheduler: shared.Scheduler = None,
    tls_ca_file: shared.TlsCaFile = None,
    tls_cert: shared.TlsCert = None,
    tls_key: shared.TlsKey = None,
) -> None:
    if context.invoked_subcommand:
        return
    if suite == bool(dataset):
        raise SettingsError("Give either --dataset NAME (see `quod dataset list`) or --suite.")
    if not max_cost > 0:
        raise SettingsError("--max-cost must be above 0.")
    config = EvalConfig.from_provider(
        provider,
        model,
        base_url=base_url,
        pipeline=pipeline,
        use_model=use_model,
        effort=effort,
        aids=aids,
        memory=memory or None,
        timeout=timeout,
        local_only=local_only,
        seed=seed,
        temperature=temperature,
        max_tokens=max_tokens,
        reasoning_effort=reasoning_effort,
        enable_tools=enable_tools,
        max_tool_rounds=max_tool_rounds,
        prompt=_text_or_file(prompt),
        system_prompt=_text_or_file(system_prompt),
        retries=retries,
        price=_price(price),
        cache=cache and str(cache.expanduser().resolve()),
        cache_only=cache_only,
    )
    if (effort or aids or memory) and not pipeline:
        raise SettingsError("--effort, --aids and --memory need --pipeline.")
    if repeats > 1 and not pipeline and not config.temperature:
        say("At temperature 0, repeats are likely to be all alike.", err=True)
    cluster = shared.cluster_of(scheduler, tls_ca_file, tls_cert, tls_key)
    plan = Plan(limit, sample, repeats, max_cost, workers, cluster, restart)
    output = output or home() / "runs" / f"{_new_name(dataset or 'suite')}.json"
    runs: dict[Path, dict[str, Any]] = {}
    with StatusLine() as progress:
        names = [dataset] if dataset else list(REFERENCE_SUITE)
        for data in [open_dataset(n, split, data_dir, field, progress) for n in names]:
            path = sibling(output, data.name) if suite else output
            if suite:
                count, seconds = REFERENCE_SUITE[data.name]
                config = replace(config, timeout=timeout or seconds)
                left = max_cost - sum(run["spent"] for run in runs.values())
                plan = replace(plan, limit=min(count, limit or count), max_cost=left)
            runs[path] = _run(config, data, plan, path, output, progress)
    _conclude(runs, output, as_json)


def _run(
    config: EvalConfig, data: Dataset, plan: Plan, path: Path, output: Path, progress: StatusLine
) -> dict[str, Any]:
    say_some(data.notes + [f"Skipped {row}" for row in data.skipped], err=True)
    seen: Counter[str] = Counter()

    def on_result(result: EvalResult, done: int, planned: int) -> None:
        seen[result.status.replace("_", " ")] += 1
        if result.status == "error":
            progress(Notice(f"{result.problem.id}: {result.detail}"))
        tally = ", ".join(f"{count} {name}" for name, count in seen.most_common())
        progress.status(f"{data.name}: {done} of {planned}. Since this start: {tally}.")

    try:
        return run_benchmark(config, data, plan, path, on_result=on_result, listener=progress)
    except KeyboardInterrupt:
        say(f"Stopped. To resume, run this again with --output {output}", err=True)
        raise
    except (StorageError, WorkerError) as error:
        if not seen:
            raise
        advice = f"The results so far are kept. To go on, run this again with --output {output}"
        raise type(error)(f"{error} {advice}") from None


def _conclude(runs: dict[Path, dict[str, Any]], output: Path, as_json: bool) -> None:
    named = {path.stem: run for path, run in runs.items()}
    if as_json:
        print_json(runs.get(output, named))
    else:
        print_tables(headline_tables(named))
    say(f"Saved. For every problem's trace: quod eval report {' '.join(map(str, runs))}", err=True)
    if unfinished := [run for run in runs.values() if not run["complete"]]:
        reason = unfinished[0]["stopped"] or "Some problems ended in errors."
        say(f"{reason} To go on, run this again with --output {output}", err=True)
        raise typer.Exit(1)


@app.command()
def regrade(
    run: Annotated[Path, Argument(help="A stored run, or a file of other people's answers.")],
    output: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write here; a stored run changes in place without."),
    ] = None,
    dataset: Annotated[
        str, Option(metavar="NAME", help="What a file of answers is about.")
    ] = "mathconstraint",
    split: shared.Split = None,
    data_dir: options.DataDir = None,
    as_json: options.Json = False,
) -> None:
    """Score a stored run again, with no model."""
    if regrading.is_stored_run(run):
        outcome = regrading.regrade_run(run, output)
    else:
        answers = regrading.answers_file(run, output)
        with tempfile.TemporaryDirectory() as scratch:
            target = output or Path(scratch) / "regraded.json"
            outcome = regrading.regrade_answers(
                answers, open_dataset(dataset, split, data_dir), target
            )
            write_json(target, outcome.to_dict())
    say_some([f"Skipped {row}" for row in outcome.skipped], err=True)
    if as_json:
        print_json(outcome.to_dict())
        return
    print_tables(headline_tables(outcome.runs)[:1])
    for label, count in outcome.compared.items():
        say(f"{count - len(outcome.differing[label]):,} of {count:,} verdicts agree with {label}.")
        say_some([f"  {line}" for line in outcome.differing[label]])


@app.command()
def report(
    runs: Annotated[list[Path], Argument(help="Stored runs. Each is compared with the first.")],
    output: Annotated[
        Path | None, Option(metavar="FILE", help="The HTML page; beside the first run by default.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Show tables, and write one HTML page with charts and every trace."""
    from quod.eval.report.page import write_report

    # A pattern such as results/* names both files of each run.
    read = list({run.path.resolve(): run for run in map(Run.read, runs)}.values())
    distinct = len({run.name for run in read}) == len(read)
    stored = {run.name if distinct else str(run.path.parent / run.name): run for run in read}
    aggregates = {name: aggregate(run) for name, run in stored.items()}
    first, *others = stored
    compared = {name: compare(read[0].results(), stored[name].results()) for name in others}
    paired = {name: comparison for name, comparison in compared.items() if comparison}
    tables = headline_tables(aggregates) + group_tables(aggregates)
    if paired:
        tables.insert(1, comparison_table(first, paired))
    page = output or read[0].path.with_name(f"{read[0].name}.html")
    if page.suffix.lower() not in (".html", ".htm"):
        raise SettingsError(f"The page's name must end in .html, unlike {page}.")
    if as_json:
        differences = {name: vars(comparison) for name, comparison in paired.items()}
        print_json({"schema": 1, "runs": aggregates, "paired": differences})
    else:
        print_tables(tables)
    for name in [name for name in others if name not in paired]:
        say(f"{name} shares no problem with {first}, so they are not paired.", err=True)
    charts = write_report(page, stored, aggregates, tables, paired)
    say(f"Wrote {page}, and its charts in {charts}", err=True)


def _new_name(dataset: str) -> str:
    return f"{Path(dataset).stem[:30]}-{datetime.now():%Y%m%d-%H%M%S}-{os.getpid() % 1000}"


def _text_or_file(given: str | None) -> str | None:
    if given and os.path.isfile(given):
        return read_text(Path(given)).strip()
    if given and given.lower().endswith((".txt", ".md")) and " " not in given:
        raise SettingsError(f"There is no file {given}.")
    return given


def _price(given: str | None) -> tuple[float, float] | None:
    if given is None:
        return None
    try:
        reading, writing = map(float, given.split(","))
    except ValueError:
        reading = writing = math.nan
    if not (0 <= reading < math.inf and 0 <= writing < math.inf):
        raise SettingsError("--price takes two numbers, such as 0.15,0.60.")
    return reading, writing
