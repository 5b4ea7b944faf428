"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import quod

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    """Rows of `| problem | answer |` tables, and `quod` blocks that end in `=> answer`."""
    text = page.read_text(encoding="utf-8")
    for rows in re.findall(r"^\| problem \| answer \|.*\n.*\n((?:\|.*\n)+)", text, re.MULTILINE):
        for row in rows.splitlines():
            cells = [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", row)]
            yield cells[1].strip("`"), cells[2].split("`")[1]
    yield from re.findall(r"^```quod\n(.*?)\n=> (.*?)\n```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        pytest.param(*example, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, example in enumerate(examples(page), 1)
    ],
)
def test_example(problem, answer):
    result = quod.solve(problem, use_model=False, timeout=120)
    shown = {result.answer, f"{result.answer} {result.unit}", f"{result.answer}{result.unit}"}
    if result.answer is None:
        shown = {result.outcome, result.outcome.replace("_", " ")}
    assert answer in shown, result.reason


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
