import json
import subprocess
import sys
from pathlib import Path

from tests.cli.command import quod

EXAMPLE = Path(__file__).parents[2] / "examples" / "quod-roman"


def test_the_example_package_installs_and_adds_a_tool(tmp_path, monkeypatch):
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-build-isolation"]
    subprocess.run([*install, "--target", tmp_path, EXAMPLE], check=True, capture_output=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    result = json.loads(quod("Write 1994 in Roman numerals.", "--json", "--no-model").stdout)
    assert (result["answer"], result["evidence"]) == ("MCMXCIV", "checked")
    assert "1 to 3999" in quod("4000 in roman numerals", "--no-model").stderr


def test_a_plug_in_that_does_not_load_takes_no_other_tool_down(tmp_path, monkeypatch):
    (tmp_path / "broken-1.dist-info").mkdir()
    (tmp_path / "broken-1.dist-info" / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (tmp_path / "broken-1.dist-info" / "entry_points.txt").write_text("[quod.tools]\nb = gone:T\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert quod("1 + 1").returncode == 0
