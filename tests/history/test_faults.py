"""A history that is old, locked, damaged or shared."""

import json
import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

import quod
from quod.core.errors import InputError, StorageError
from quod.core.result import Result
from quod.history import database, store, waiting
from quod.history.repair import rebuild
from tests.cli.command import quod as command

RELEASED = (Path(__file__).parent / "released.sql").read_text(encoding="utf-8")
PAGE = 4096


def problems():
    return [entry.problem for entry in reversed(store.search(limit=1000))]


@pytest.mark.parametrize("version", [1, 0], ids=["as written", "restored from a dump"])
def test_the_releases_history_opens_whole(version):
    with closing(sqlite3.connect(store.path())) as old:
        old.executescript(f"{RELEASED}PRAGMA user_version = {version};")
        written = dict(old.execute("SELECT id, result FROM results"))
    assert store.numbers() == list(written) == [1, 3, 4, 5]
    for number, text in written.items():
        stored = json.loads(text) | {"history_id": number}
        assert store.get(number)[1].to_dict().items() >= stored.items()
    assert (store.get(1)[0].answer, store.get(1)[0].mark) == ("17/4", "right")
    assert [entry.id for entry in store.search("CAFÉ")] == [4]
    assert store.records("small", "story") == {"worksheet": (1, 1), "program": (0, 1)}
    assert [reading for *_, reading in store.plans("story")] == ["rolls = 7 * 9"]
    assert rebuild() is None
    assert store.add(Result("new", "unsolved")) == 7


def test_results_wait_while_another_program_holds_the_lock():
    store.add(Result("first", "unsolved"))
    notices = []
    with closing(sqlite3.connect(store.path())) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match=r"locked.*Close it.*is kept"):
            store.add(Result("second", "unsolved"), patience=0)
        assert quod.solve("6 * 7", use_model=False, on_event=notices.append).answer == "42"
        assert "locked" in notices[-1].text
        assert problems() == ["first"]
    assert problems() == ["first", "second", "6 * 7"]
    assert waiting.files() == []


def test_a_waiting_result_whose_file_outlived_its_move_is_added_once():
    store.path().write_bytes(b"not a database" * 100)
    with pytest.raises(StorageError, match="quod history repair"):
        store.add(Result("once", "unsolved"))
    (file,) = waiting.files()
    kept = file.read_bytes()
    rebuild()
    assert problems() == ["once"]
    file.write_bytes(kept)
    assert problems() == ["once"]


@pytest.fixture
def sound():
    """The bytes of a history of 60 entries, about six to a page."""
    for number in range(1, 61):
        store.add(Result(f"problem {number}", "solved", str(number)))
    store.set_mark(3, "right")
    with database.closed():
        return store.path().read_bytes()


@pytest.mark.parametrize(
    ("damage", "least_saved"),
    [
        (lambda data: bytes(PAGE) + data[PAGE:], 60),
        (lambda data: data[: -3 * PAGE] + b"\xff" * PAGE + data[-2 * PAGE :], 50),
        (lambda data: data[: -PAGE - 100], 45),
        (lambda data: data.replace(b'"problem": "problem 9"', b'"problem"; "problem 9"'), 59),
    ],
    ids=["first page", "a page of entries", "cut short", "within an entry"],
)
def test_a_damaged_history_is_rebuilt(sound, damage, least_saved):
    store.path().write_bytes(damage(sound))
    with pytest.raises(StorageError, match=r"damaged.*quod history repair"):
        [store.get(number) for number in store.numbers()]
    assert rebuild().read_bytes() == damage(sound)
    saved = store.numbers()
    assert len(saved) >= least_saved
    assert [store.get(number)[1].answer for number in saved] == list(map(str, saved))
    assert store.get(3)[0].mark == "right"
    assert store.add(Result("next", "unsolved")) == 61
    assert rebuild() is None


def test_the_command_repairs(sound):
    store.path().write_bytes(bytes(100) + sound[100:])
    assert "rebuilt, with 60 entries" in command("history", "repair").stdout


@pytest.mark.parametrize("seed", range(int(os.environ.get("QUOD_TEST_ROUNDS", 8))))
def test_any_damage_is_explained_and_can_be_repaired(sound, seed):
    chance, data = random.Random(seed), bytearray(sound)
    for _ in range(chance.choice([1, 10, 100])):
        page = chance.randrange(len(data) // PAGE)
        data[page * PAGE + chance.randrange(chance.choice([40, PAGE]))] = chance.randrange(256)
    store.path().write_bytes(data)
    uses = [lambda: store.search("é"), problems, lambda: store.add(Result("more", "unsolved"))]
    for use in [*uses, *(lambda number=number: store.get(number) for number in range(1, 61))]:
        with suppress(StorageError, InputError):
            use()
    rebuild()
    assert "more" in [store.get(number)[1].problem for number in store.numbers()]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_loses_nothing_when_its_parent_ends_first():
    script = """
import os, sys
from quod.core.result import Result
from quod.history import store
store.add(Result("parent", "unsolved"))
if os.fork() == 0:
    store.add(Result("child", "unsolved"))
    sys.stdin.readline()
    store.add(Result("orphan", "unsolved"))
    os._exit(0)
while len(store.numbers()) < 2: pass
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        parent.wait()
        store.add(Result("another", "unsolved"))
        parent.stdin.close()
        parent.stdout.read()
    assert problems() == ["parent", "child", "another", "orphan"]


def test_deleting_everything_gives_the_space_back(sound):
    assert store.clear() == 60
    assert store.path().stat().st_size < len(sound) / 2
