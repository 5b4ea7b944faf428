import runpy
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_diagram_is_what_the_pipeline_does(knowledge):
    drawn = runpy.run_path(str(ROOT / "benchmarks" / "diagram.py"))["diagram"]()
    assert drawn in (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
