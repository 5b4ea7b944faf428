"""`quod doctor`."""

import os
import platform
import shutil
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from importlib import metadata
from typing import Annotated, Literal

from typer import Exit, Option

from quod import sandbox
from quod.cli import options
from quod.cli.progress import ProgressLines
from quod.cli.text import harmless, print_json
from quod.core.deadline import Deadline
from quod.core.errors import QuodError
from quod.core.extras import EXTRAS, how_to_install, missing_libraries
from quod.core.settings import Settings, config_path, home
from quod.core.tool import LOAD_FAULTS, installed_tools
from quod.history import store
from quod.models import download, ollama_status, t5, weights
from quod.models.providers import PROVIDERS, ask_for_key, choose_endpoint, provider_name
from quod.pipeline.run import solve_problem

_LIBRARIES = ("sympy", "mpmath", "pint", "z3-solver", "clingo", "ortools", "cpmpy", "python-sat")
_MARKS = {"ok": "✓", "note": "·", "fault": "✗"}
_REINSTALL = "Reinstall Quod: pip install --force-reinstall . (in its checkout)"
_TRIAL_SECONDS = 60


@dataclass(frozen=True)
class Finding:
    topic: str
    status: Literal["ok", "note", "fault"]
    detail: str
    remedy: str | None = None


app = options.new_app()


@app.command()
@options.solving
def doctor(
    settings: Settings,
    as_json: options.Json = False,
    fetch: Annotated[
        bool, Option("--download", help="Download the embedded model now, for use offline.")
    ] = False,
    retry_default: Annotated[
        bool, Option("--retry-default", help="Ask the hub again for the default model.")
    ] = False,
) -> None:
    """Say which model, solvers and confinement are in force, and how to mend what is missing."""
    if fetch or retry_default:
        _download(settings, retry_default)
    findings = [
        Finding("Quod", "ok", f"{metadata.version('quod')} on Python {platform.python_version()}"),
        *_storage(),
        *_model(settings),
        *_solvers(),
        _confinement(),
    ]
    if as_json:
        print_json({"schema": 1, "findings": [asdict(finding) for finding in findings]})
    else:
        for finding in findings:
            print(f"{_MARKS[finding.status]} {finding.topic:<12}{harmless(finding.detail)}")
            if finding.remedy:
                print(f"{'':14}{harmless(finding.remedy)}")
    raise Exit(int(any(finding.status == "fault" for finding in findings)))


def _download(settings: Settings, retry_default: bool) -> None:
    from quod.knowledge import prepare

    with ProgressLines() as progress:
        deadline = Deadline(settings.timeout)
        if retry_default:
            weights.retry_default(deadline, progress)
        elif provider_name(settings) == "embedded":
            weights.obtain(settings.model, deadline, progress)
        prepare(deadline, progress)


def _storage() -> Iterator[Finding]:
    state = "read" if os.path.isfile(config_path()) else "not there, so defaults apply"
    yield Finding("Home", "ok", f"{home()} ({config_path().name} is {state})")
    try:
        yield Finding("History", "ok", f"{len(store.numbers())} results")
    except QuodError as error:
        yield Finding("History", "fault", str(error))


def _model(settings: Settings) -> Iterator[Finding]:
    try:
        name = provider_name(settings)
        if not settings.use_model:
            yield Finding("Model", "note", "turned off; only rules read problems")
        elif name == "t5":
            roles = " and ".join(t5.usable_roles(settings, settings.model))
            yield Finding("Model", "ok", f"the T5 {roles}, in {t5.t5_folder(settings)}")
        else:
            yield from _embedded(settings) if name == "embedded" else [_served(settings)]
        ollama = ollama_status(settings)
    except QuodError as error:
        yield Finding("Model", "fault", str(error))
        return
    if ollama.running:
        detail = f"{ollama.version} is running at {ollama.base_url}"
        yield Finding("Ollama", "ok", detail, ollama.advice or None)
    elif name == "ollama":
        yield Finding("Ollama", "fault", f"nothing answers at {ollama.base_url}", ollama.advice)


def _embedded(settings: Settings) -> Iterator[Finding]:
    name = settings.model or weights.default_name()
    if path := weights.stored(name):
        size = download.size_in_words(path.stat().st_size)
        yield Finding("Model", "ok", f"{name}, embedded ({path.name}, {size})")
    else:
        remedy = "The first word problem downloads it; `quod doctor --download` does so now."
        yield Finding("Model", "note", f"{name}, embedded, is not downloaded yet", remedy)
    if not settings.model and (refusal := weights.refusal()):
        remedy = "`quod doctor --retry-default` asks for it again."
        yield Finding("Default", "note", f"{refusal}.", remedy)
    yield _installed("Runtime", ("xllamacpp",))


def _served(settings: Settings) -> Finding:
    provider = PROVIDERS[provider_name(settings)]
    endpoint = choose_endpoint(settings)
    detail = f"{settings.model or provider.default_model or 'its only model'}, from {endpoint}"
    if endpoint.key:
        return Finding("Model", "ok", f"{detail}, with the key from {endpoint.key_source}")
    if provider.cloud and endpoint.official:
        return Finding("Model", "fault", f"{detail}, has no key", ask_for_key(provider, settings))
    return Finding("Model", "ok", detail)


def _version(library: str) -> str | None:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None


def _installed(topic: str, libraries: tuple[str, ...]) -> Finding:
    if missing := [library for library in libraries if not _version(library)]:
        return Finding(topic, "fault", f"missing: {', '.join(missing)}", _REINSTALL)
    return Finding(topic, "ok", ", ".join(f"{name} {_version(name)}" for name in libraries))


def _solvers() -> Iterator[Finding]:
    yield _installed("Solvers", _LIBRARIES)
    names = ", ".join(tool.name for tool in installed_tools())
    trial = Settings(use_model=False, history=False, timeout=_TRIAL_SECONDS)
    result = solve_problem("solve 2x + 1 = 7 for x", trial)
    if result.evidence == "checked":
        yield Finding("Tools", "ok", f"{names}; a trial equation was solved and checked")
    else:
        yield Finding("Tools", "fault", f"a trial equation failed: {result.reason}", _REINSTALL)
    for name, fault in LOAD_FAULTS.items():
        yield Finding("Tools", "fault", f"{name} does not load: {fault}", "Reinstall or remove it.")
    for extra, (library, *_) in EXTRAS.items():
        if missing_libraries(extra):
            yield Finding("Extra", "note", f"{extra} is not installed", how_to_install(extra))
        elif extra == "ace" and not shutil.which("java"):
            yield Finding("Extra", "note", "ace is installed, but Java is not", "Install Java.")
        else:
            yield Finding("Extra", "ok", f"{extra} ({library} {_version(library)})")


def _confinement() -> Finding:
    confinement = sandbox.confinement()
    trial = sandbox.run_program("import sympy\nfinal_result = 1", Deadline(_TRIAL_SECONDS))
    if trial.error:
        return Finding("Sandbox", "fault", f"a trial program failed: {trial.error}", _REINSTALL)
    if confinement.confined:
        return Finding("Sandbox", "ok", f"{confinement.detail}; a trial program ran")
    detail = f"unconfined, because {confinement.detail}. {sandbox.NO_BOUNDARY}"
    remedy = (
        "For confinement, run Quod on Linux 5.13 or later. Until then, a program in the input "
        "runs only with --allow-code."
    )
    return Finding("Sandbox", "note", detail, remedy)
