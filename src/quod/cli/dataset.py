"""`quod dataset`: list, fetch, describe, verify, generate and filter data sets."""

import itertools
import os
import statistics
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from quod.cli import benchmarks as shared
from quod.cli import options
from quod.cli.benchmarks import StatusLine, print_tables, say, say_some
from quod.cli.text import print_json
from quod.core.errors import SettingsError
from quod.eval import instances
from quod.eval.cluster import open_executor
from quod.eval.datasets import BENCHMARKS, benchmark_name, data_folder, files_of, open_dataset
from quod.eval.report.tables import Table
from quod.eval.sources import download, is_intact, sources
from quod.eval.store import Run
from quod.eval.verify import verify as verify_dataset

app = options.new_app("List, fetch, verify and generate data sets.")

Name = Annotated[str, Argument(metavar="DATASET", help="A data set's name, or a file or folder.")]
Folder = Annotated[Path, Option(metavar="FOLDER", help="A new folder for the set.")]
Seconds = Annotated[float, Option(min=0.1, max=1e6, metavar="SECONDS", help="For each instance.")]


@app.command("list")
def list_datasets(data_dir: options.DataDir = None, as_json: options.Json = False) -> None:
    """The data sets known by name. The first split is the default."""
    folder, listed = data_folder(data_dir), []
    for name, benchmark in BENCHMARKS.items():
        file = files_of(name)[0]
        source = sources().get(file)
        listed.append(
            {
                "name": name,
                "about": benchmark.about,
                "splits": list(benchmark.splits),
                "problems": source and source.records,
                "credit": benchmark.credit,
                "licence": source and source.licence,
                "url": source and source.url,
                "stored": (folder / file).is_file(),
            }
        )
    if as_json:
        print_json(listed)
        return
    rows = [
        [
            str(entry["name"]),
            ", ".join(BENCHMARKS[str(entry["name"])].splits),
            str(entry["problems"] or ""),
            f"{entry['about']} ({entry['credit']})",
            str(entry["licence"] or ""),
            "yes" if entry["stored"] else "no" if entry["url"] else "needs --data-dir",
        ]
        for entry in listed
    ]
    header = ["Name", "Splits", "Problems", "What, and whose", "Licence", "Stored"]
    print_tables([Table("list", f"Data sets in {folder}", header, rows)])


@app.command()
def fetch(
    names: Annotated[list[str], Argument(metavar="NAME...", help="Data sets' names, or `all`.")],
    data_dir: options.DataDir = None,
) -> None:
    """Download data sets from their pinned addresses, and check their hashes."""
    public = [name for name in BENCHMARKS if files_of(name)[0] in sources()]
    for name in names:
        if name != "all" and benchmark_name(name) not in public:
            raise SettingsError(
                f"There is no address for {name!r}. Choose from {', '.join(public)}."
            )
    for name in public if "all" in names else filter(None, map(benchmark_name, names)):
        for file in files_of(name):
            path, source = data_folder(data_dir) / file, sources()[file]
            if not is_intact(path, source):
                with StatusLine() as progress:
                    download(source, path, progress)
            say(f"{path} has its pinned SHA-256. Licence: {source.licence}.")


@app.command()
def stats(
    name: Name,
    split: shared.Split = None,
    field: shared.Field = None,
    data_dir: options.DataDir = None,
    as_json: options.Json = False,
) -> None:
    """Count a data set's problems by kind, family, level and label."""
    dataset = open_dataset(name, split, data_dir, field)
    say_some(dataset.notes + [f"Skipped {row}" for row in dataset.skipped], err=True)
    problems = dataset.problems
    facts = {
        "problems": len(problems),
        "repeated": len(problems) - len({problem.text for problem in problems}),
        "skipped_rows": len(dataset.skipped),
        "median_characters": round(statistics.median(len(problem.text) for problem in problems)),
        "sha256": dataset.sha256,
    }
    counts = {
        part: Counter(str(v).lower() for p in problems if (v := getattr(p, part)) is not None)
        for part in ("kind", "satisfiable", "hinted", "level", "family")
    }
    if as_json:
        print_json({"name": dataset.name, "split": dataset.split, **facts, "by": counts})
        return
    rows = [[fact.replace("_", " "), str(value)] for fact, value in facts.items()]
    rows += [
        [f"{part}: {value}", str(count)]
        for part, counted in counts.items()
        for value, count in sorted(counted.items())
    ]
    print_tables([Table("stats", dataset.name, ["split", dataset.split or "all"], rows)])


@app.command()
def verify(
    name: Name,
    split: shared.Split = None,
    data_dir: options.DataDir = None,
    timeout: Seconds = 60,
    as_json: options.Json = False,
    workers: shared.Workers = None,
    scheduler: shared.Scheduler = None,
    tls_ca_file: shared.TlsCaFile = None,
    tls_cert: shared.TlsCert = None,
    tls_key: shared.TlsKey = None,
) -> None:
    """Check a data set's hashes, rows and manifest, and confirm each constraint label."""
    cluster = shared.cluster_of(scheduler, tls_ca_file, tls_cert, tls_key)
    dataset = open_dataset(name, split, data_dir, keep_records=True)
    with StatusLine() as progress, open_executor(cluster, workers or _cores(cluster)) as pool:
        found = verify_dataset(dataset, pool, timeout, _counter(progress, "Labels tested"))
    if as_json:
        print_json(vars(found))
    else:
        say_some(found.faults)
        say_some([f"{label}: undecided in {timeout:g} s." for label in found.undecided])
        labels = f", labels confirmed {found.confirmed}, undecided {len(found.undecided)}"
        tested = labels if found.confirmed or found.undecided else ""
        say(f"{dataset.name}: problems {found.problems}{tested}, faults {len(found.faults)}.")
    raise typer.Exit(1 if found.faults else 0)


@app.command()
def generate(
    output: Folder,
    count: Annotated[int, Option(min=1, max=10**6, metavar="N", help="How many instances.")] = 100,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same set.")] = 0,
    profile: Annotated[
        str, Option(metavar="easy|hard|FILE", help="The ranges of each family's parameters.")
    ] = "easy",
    families: Annotated[
        list[str] | None,
        Option("--family", "--families", metavar="NAME", help="Only these; all by default."),
    ] = None,
    hints: Annotated[
        float, Option(min=0, max=1, metavar="SHARE", help="The share with fixed values.")
    ] = 0.3,
    timeout: Seconds = 20,
    as_json: options.Json = False,
    workers: shared.Workers = None,
    scheduler: shared.Scheduler = None,
    tls_ca_file: shared.TlsCaFile = None,
    tls_cert: shared.TlsCert = None,
    tls_key: shared.TlsKey = None,
) -> None:
    """Make fresh constraint instances, each with a confirmed label."""
    from quod.eval.generate import generate as generate_instances

    cluster = shared.cluster_of(scheduler, tls_ca_file, tls_cert, tls_key)
    instances.check_folder(output)
    chosen = [name.strip() for given in families or () for name in given.split(",") if name.strip()]
    recipe: dict[str, Any] = {"profile": profile, "families": chosen, "hints": hints}
    with StatusLine() as progress, open_executor(cluster, workers or _cores(cluster)) as pool:
        run = partial(instances.call_all, pool, on_done=_counter(progress, "Candidates tried"))
        records, counts = generate_instances(count, seed, **recipe, seconds=timeout, run=run)
    construction = {"seed": seed, "count": count, **recipe, "timeout": timeout, "counts": counts}
    _summarise(instances.write_instances(output, records, construction), output, as_json)
    say(f"Candidates: {', '.join(f'{n} {what}' for what, n in counts.items())}.", err=True)
    if len(records) < count:
        say(
            f"Only {len(records)} of {count} could be made. Widen the ranges or --timeout.",
            err=True,
        )
        raise typer.Exit(1)


@app.command("filter")
def keep_failed(
    name: Name,
    failed_by: Annotated[Path, Option(metavar="RUN", help="A stored run on this data set.")],
    output: Folder,
    data_dir: options.DataDir = None,
    as_json: options.Json = False,
) -> None:
    """Keep the instances that a run failed, as a harder set."""
    dataset = open_dataset(name, data_dir=data_dir, keep_records=True)
    _summarise(instances.keep_failed(dataset, Run.read(failed_by), output), output, as_json)


def _summarise(manifest: dict[str, Any], folder: Path, as_json: bool) -> None:
    if as_json:
        print_json(manifest)
        return
    say(
        f"{folder}: {manifest['total_instances']} instances of {manifest['total_problem_types']} "
        f"families; {manifest['satisfiable_instances']} satisfiable, "
        f"{manifest['unsatisfiable_instances']} impossible, {manifest['hinted_instances']} hinted."
    )


def _cores(cluster: object) -> int | None:
    """A cluster knows its own size."""
    return None if cluster else os.cpu_count()


def _counter(progress: StatusLine, label: str) -> Callable[[], None]:
    done = itertools.count(1)
    return lambda: progress.status(f"{label}: {next(done)}")
