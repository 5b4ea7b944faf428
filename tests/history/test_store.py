import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import quod
from quod.core.errors import InputError, StorageError
from quod.core.result import Result
from quod.core.trace import Notice
from quod.history import store
from quod.pipeline.memory import Memory
from quod.pipeline.plan import formal_kinds


def test_a_result_reopens_whole():
    result = quod.solve("solve x^2 = 2", use_model=False)
    assert store.get(result.history_id)[1] == result


def test_no_history_writes_nothing():
    assert quod.solve("1 + 1", use_model=False, history=False).history_id is None
    assert not store.path().exists()


def test_search_takes_words_as_plain_text():
    for problem in ("50% of Cats", "cats' 5_0", "dogs"):
        store.add(Result(problem, "unsolved"))
    assert [entry.problem for entry in store.search("CATS")] == ["cats' 5_0", "50% of Cats"]
    assert [entry.problem for entry in store.search("% cats")] == ["50% of Cats"]
    assert store.search("'; DROP TABLE results; --") == []
    assert [entry.id for entry in store.search(limit=1, before=3)] == [2]


def test_an_entry_has_its_unit():
    store.add(Result("How fast?", "solved", "50/3", unit="m/s"))
    assert [(entry.answer, entry.unit) for entry in store.search()] == [("50/3", "m/s")]


def test_a_deleted_entry_is_gone_and_its_number_is_not_reused():
    number = store.add(Result("private", "unsolved"))
    store.delete(number)
    for missing in (number, 10**30):
        with pytest.raises(InputError, match="no entry"):
            store.get(missing)
    assert store.add(Result("next", "unsolved")) == number + 1


def learn(evidence, problem="p"):
    result = Result(problem, "solved", "1", evidence=evidence, reading="r", model="m")
    agreed = [("program", False), ("worksheet", True)]
    return store.add(result, store.Lesson("story", "worksheet", agreed))


def test_only_corroborated_or_confirmed_plans_are_offered():
    learn("corroborated", "agreed")
    learn("unchecked", "alone")
    store.set_mark(learn("unchecked", "confirmed"), "right")
    store.set_mark(learn("corroborated", "denied"), "wrong")
    assert [plan[0] for plan in store.plans("story")] == ["confirmed", "agreed"]


def test_the_planner_follows_each_models_own_record():
    for _ in range(5):
        learn("corroborated")
    assert formal_kinds("story", Memory("m", "story", True).records())[0] == "worksheet"
    assert formal_kinds("story", Memory("other", "story", True).records())[0] == "program"


def test_several_processes_lose_nothing():
    writer = (
        "from quod.history import store; from quod.core.result import Result\n"
        "for n in range(30): store.add(Result(str(n), 'unsolved'))"
    )
    writers = [subprocess.Popen([sys.executable, "-c", writer]) for _ in range(4)]
    assert [process.wait() for process in writers] == [0] * 4
    assert len(store.numbers()) == 120


def test_a_damaged_file_is_left_alone_and_solving_goes_on():
    store.path().write_bytes(b"not a database" * 100)
    events = []
    assert quod.solve("1 + 1", use_model=False, on_event=events.append).answer == "2"
    assert any(isinstance(event, Notice) and "damaged" in event.text for event in events)
    assert store.path().read_bytes() == b"not a database" * 100


def test_a_newer_version_is_refused():
    with closing(sqlite3.connect(store.path())) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="newer Quod"):
        store.search()
