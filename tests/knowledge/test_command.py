"""`quod knowledge`, and the notes that it keeps."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quod.cli.app import run
from quod.core.errors import InputError
from quod.knowledge import notes
from quod.knowledge.coverage import Coverage
from quod.knowledge.index import Match
from tests.core.test_tables import workbook

FACT = "A firkin of butter weighs 56 pounds."
MARKDOWN = "# Units\n\n## Firkin\nWhen: Butter is weighed.\nA firkin is\n56 lb.\nHow: Multiply.\n"


@pytest.fixture
def quod(capsys):
    def quod(*arguments, status=0):
        try:
            code = run(["knowledge", *map(str, arguments)])
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        assert code == status, err
        return json.loads(out) if "--json" in arguments and not status else out + err

    return quod


def test_every_rule_is_listed_with_its_parts(quod):
    rules = quod("list", "--json")
    assert len(rules) >= 300
    assert set(rules[0]) == {"id", "topic", "title", "when", "fact", "how", "example"}
    assert {r["topic"] for r in quod("list", "--topic", "number-theory", "--json")} == {
        "number theory"
    }
    assert "Choose from algebra" in quod("list", "--topic", "art", status=2)


def test_a_note_is_a_hint_from_when_it_is_added_until_it_is_removed(quod, knowledge):
    def hints():
        found = quod("search", "How many pounds do 3 firkins of butter weigh?", "--json")
        return [match["id"] for match in found if match["hint"]]

    assert hints() == []
    assert "Added note-1" in quod("add", FACT)
    assert hints() == ["note-1"]
    assert not any(m["hint"] for m in quod("search", "Name a tall tree.", "--json"))
    quod("remove", "note-1")
    assert hints() == []
    assert quod("add", FACT, "--json")[0]["id"] == "note-2"
    assert "1 already there" in quod("add", FACT)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["add"], "Give the note's text"),
        (["add", " "], "empty"),
        (["add", "word " * 300], "the limit is 1000"),
        (["add", "missing.md"], "Cannot read missing.md"),
        (["remove", "note-1", "power-tower"], "built-in rules cannot be removed"),
        (["coverage", "gsm8k", "--chart", "a.doc"], ".png"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(quod, arguments, words):
    quod("add", FACT)
    assert words in quod(*arguments, status=2)
    assert [note.fact for note in notes.stored_notes()] == [FACT]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_markdown_gives_a_note_for_each_heading(quod, tmp_path, encoding):
    (path := tmp_path / "notes.md").write_text(MARKDOWN, encoding, newline="\r\n")
    (note,) = quod("add", path, "--json")
    parts = [note[name] for name in ("title", "when", "fact", "how")]
    assert parts == ["Firkin", "Butter is weighed.", "A firkin is 56 lb.", "Multiply."]


def test_plain_text_gives_a_note_for_each_item_or_paragraph(quod, tmp_path):
    (path := tmp_path / "notes.txt").write_text("One\nfact.\n \n- Two.\n- Three.\n")
    added = quod("add", "--file", path, "--json")
    assert [note["fact"] for note in added] == ["One fact.", "Two.", "Three."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'My notes\n\nTITLE;Fact;When\nFirkin;"It is\n56 lb.";Butter.\n;;\n'),
        ("a.txt", "Title\tNote\tWhen\nFirkin\tIt is 56 lb.\tButter.\n"),
        ("a.jsonl", '{"title": "Firkin", "fact": "It is 56 lb.", "when": "Butter."}\n'),
        ("a.json", '{"notes": [{"title": "Firkin", "fact": "It is 56 lb.", "when": "Butter."}]}'),
        ("a.md", "---\ntags: units\n---\n# Firkin\n**When:** Butter.\nIt is 56 lb.\n\n---\n"),
        ("a.md", "```markdown\nFirkin\n======\nWhen: Butter.\nIt is 56 lb.\n```\n"),
    ],
)
def test_every_way_of_saving_gives_the_same_note(tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-16")
    assert notes.read_notes(tmp_path / name) == [
        notes.new_note("It is 56 lb.", "Firkin", "Butter.")
    ]


def test_a_workbook_of_notes_is_added_whole_or_not_at_all(quod, tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(workbook([["Title", "Fact"], ["A", FACT], ["B"]]))
    assert "line 3: A note needs" in quod("add", path, status=2)
    path.write_bytes(workbook([["Title", "Fact"], ["A", FACT]]))
    assert quod("add", path) == "Added note-1: A\n"


def test_text_copied_from_a_terminal_is_cleaned(quod):
    assert quod("add", "\x1b[32mCafe\u0301\x1b[0m\tmath", "--json")[0]["fact"] == "Café math"


def test_colour_codes_in_a_file_hide_no_label_and_joiners_are_kept(tmp_path):
    (path := tmp_path / "a.txt").write_text("\x1b[32mWhen: Tea.\x1b[0m\nA\u200cB", "utf-8")
    (note,) = notes.read_notes(path)
    assert (note.when, note.fact) == ("Tea.", "A\u200cB")


def test_listed_notes_can_be_added_again(quod, tmp_path):
    (before,) = quod("add", FACT, "--title", "Firkin", "--how", "Multiply.", "--json")
    (path := tmp_path / "a.json").write_text(json.dumps(quod("list", "--topic", "notes", "--json")))
    quod("remove", "1")
    assert quod("add", path, "--json") == [before | {"id": "note-2"}]


@given(
    st.sampled_from([".md", ".json"]),
    st.lists(st.sampled_from(["# ", "\n", "When:", "- ", "[", "]", '{"fact":', "}", '"a"', "1"])),
)
def test_any_file_gives_notes_or_a_message(tmp_path, suffix, pieces):
    (path := tmp_path / f"notes{suffix}").write_text("".join(pieces))
    try:
        assert all(note.fact and note.title for note in notes.read_notes(path))
    except InputError as error:
        assert "note" in str(error).lower()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("{oops", "Mend the file"),
        ('{"version": 1, "notes": [], "last_number": 1e999}', "Mend the file"),
        ('{"version": 2}', "another version"),
    ],
)
def test_unreadable_notes_are_kept_and_do_not_stop_the_rules(quod, knowledge, content, words):
    notes.notes_path().write_text(content)
    assert words in quod("add", FACT, status=1)
    assert notes.notes_path().read_text() == content
    shown = quod("search", "x^x^x^... = 4")
    assert words in shown and "power-tower" in shown


def test_notes_added_together_are_all_kept():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: notes.add_notes([notes.new_note(f"Fact {n}")]), range(8)))
    assert len({note.id for note in notes.stored_notes()}) == 8


def test_coverage_counts_hits_and_draws_a_chart(quod, knowledge, tmp_path):
    rows = [{"problem": text, "answer": "1"} for text in ("x^x^x^... = 2", "Who is taller?")]
    (path := tmp_path / "set.jsonl").write_text("\n".join(map(json.dumps, rows)))
    report = quod("coverage", path, "--json", "--chart", tmp_path / "chart.svg")
    assert (report["problems"], report["hit_rate"]) == (2, 0.5)
    assert report["commonest_rules"] == {"power-tower": 1}
    assert 0 < report["median_distance"] < report["threshold"]
    assert "50% of 2" in (tmp_path / "chart.svg").read_text()
    assert "1 of 2 problems get a hint" in quod("coverage", path)


def test_a_hint_from_beyond_the_threshold_has_its_own_bin():
    report = Coverage("set", 1, [Match(notes.new_note(FACT), 0.72)])
    assert report.histogram()[-2:] == [(0.7, 0), (0.75, 1)]
