"""What a release offers is a promise: the list may grow, and nothing may leave it."""

import dataclasses
import importlib
import inspect
import tomllib
from pathlib import Path

from fastapi.testclient import TestClient
from typer.main import get_command

from quod.cli.app import COMMANDS
from quod.core.settings import Settings
from quod.web.app import create_app
from quod.web.jobs import Jobs
from quod.web.policy import Policy

LISTED = Path(__file__).with_name("public_surface.txt")
PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))[
    "project"
]


def python_names():
    for module in map(importlib.import_module, ("quod", "quod.eval", "quod.plugin")):
        for name in module.__all__:
            yield f"{module.__name__}.{name}"
            yield from (f"{module.__name__}.{name}({p})" for p in parameters(getattr(module, name)))
    yield from (f"setting {field.name}" for field in dataclasses.fields(Settings))


def parameters(thing):
    takes_some = inspect.isfunction(thing) or dataclasses.is_dataclass(thing)
    return [", ".join(inspect.signature(thing).parameters)] if takes_some else []


def flags(command, path):
    options = [p for p in command.params if p.param_type_name == "option"]
    yield " ".join([path, *sorted(flag for p in options for flag in (*p.opts, *p.secondary_opts))])
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from flags(subcommand, f"{path} {name}")


def routes():
    client = TestClient(create_app(Policy(Settings()), Jobs()), base_url="http://127.0.0.1")
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        yield from (f"{method.upper()} {path}" for method in methods)


def surface():
    yield from (f"extra {name}" for name in PROJECT["optional-dependencies"])
    yield from python_names()
    yield from routes()
    for name in COMMANDS:
        yield from flags(
            get_command(importlib.import_module(f"quod.cli.{name}").app), f"quod {name}"
        )


def test_the_public_surface_is_the_listed_one():
    assert list(surface()) == LISTED.read_text(encoding="utf-8").splitlines()
