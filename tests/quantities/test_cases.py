"""Each line of cases/*.txt is `PROBLEM => ANSWER`, with ⏎ for a line break."""

from pathlib import Path

import pytest

from tests.quantities.running import assert_checked, run


def cases():
    for path in sorted((Path(__file__).parent / "cases").glob("*.txt")):
        tool = "quantities" if path.stem in ("units", "stories") else "algebra"
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            problem, _, expected = line.rpartition(" => ")
            problem = problem.replace(" ⏎ ", "\n")
            yield pytest.param(tool, problem, expected, id=f"{path.stem}-{number}")


@pytest.mark.parametrize(("tool", "problem", "expected"), list(cases()))
def test_case(tool, problem, expected):
    if expected == "declined":
        assert run(problem, tool) is None
    elif expected in ("unsolved", "invalid"):
        assert run(problem, tool).result.outcome == expected
    else:
        assert_checked(problem, expected, tool)
