"""What an install declares and holds."""

import re
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from quod.cli.app import run
from quod.core.extras import EXTRAS

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def names(requirements):
    return {re.match(r"[\w.-]+", line)[0].lower().replace("_", "-") for line in requirements}


def imported_libraries():
    for path in (ROOT / "src").rglob("*.py"):
        for statement in re.findall(
            r"^ *((?:from [\w.]+ )?import [\w.]+)", path.read_text("utf-8"), re.M
        ):
            yield statement.split()[1].split(".")[0]


def test_every_library_that_is_imported_is_declared():
    optional = {library for libraries in EXTRAS.values() for library in libraries}
    libraries = set(imported_libraries()) - sys.stdlib_module_names - optional - {"quod"}
    providers, declared = packages_distributions(), names(PROJECT["dependencies"])
    assert [name for name in libraries if not names(providers.get(name, [])) & declared] == []


@pytest.mark.parametrize("extra", EXTRAS)
def test_an_extra_is_what_quod_looks_for(extra):
    assert names(PROJECT["optional-dependencies"][extra]) == set(EXTRAS[extra])


def test_every_dependency_is_pinned_for_run_py():
    pins = [line for line in (ROOT / "constraints.txt").read_text().split("\n") if "==" in line]
    assert names(PROJECT["dependencies"]) - names(pins) == set()


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        ("train planner", "train"),
        ("dataset generate --output new --scheduler tcp://127.0.0.1:1", "cluster"),
    ],
)
def test_a_missing_extra_names_its_install_command(tmp_path, monkeypatch, capsys, command, extra):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("quod.core.extras.find_spec", lambda name: None)
    assert run(command.split()) == 2
    assert f'pip install ".[{extra}]"' in capsys.readouterr().err


def test_the_wheel_holds_the_package_and_its_data_files(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    held = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    files = (path for path in (ROOT / "src").rglob("*") if path.is_file())
    assert held == {p.relative_to(ROOT / "src").as_posix() for p in files if p.suffix != ".pyc"}
