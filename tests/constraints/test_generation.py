import json
from collections import Counter
from random import Random

import pytest

from quod.core.deadline import Deadline
from quod.core.errors import InputError
from quod.core.worker_loop import Job
from quod.eval.generate import confirm, generate
from quod.eval.generate_jobs import _draw, make
from quod.tools.constraints import catalogue

QUICK = ["queens", "graph_k_coloring", "number_partitioning", "pysms_min_degree"]


def job():
    return Job(Deadline(120), print)


def run(_target, arguments, _seconds):
    return [json.loads(json.dumps(make(job(), **given))) for given in arguments]


@pytest.mark.parametrize("name", catalogue.PROBLEM_TYPES)
def test_our_statements_read_back_as_the_problem(name):
    family = catalogue.family(name)
    for level in ("easy", "hard"):
        _, problem = _draw(name, family.ranges(name, level), Random(level))
        assert catalogue.recognise(problem.statement()).problem.reading == problem.reading


@pytest.mark.parametrize("name", catalogue.PROBLEM_TYPES)
def test_each_family_gives_a_confirmed_instance(name):
    ranges = catalogue.family(name).ranges(name, "easy")
    candidates = (make(job(), name, ranges, str(seed), "hinted", 0.3) for seed in range(5))
    record = next(record for record in candidates if "left_out" not in record)
    assert bool(record["partial_assignment"]) == record["name"].endswith("_h")
    assert confirm(job(), record) is None
    assert "labelled" in confirm(job(), record | {"satisfiable": not record["satisfiable"]})


def test_a_seed_fixes_a_balanced_set():
    records, counts = generate(20, 7, families=QUICK, hints=0.4, run=run)
    assert (records, counts) == generate(20, 7, families=QUICK, hints=0.4, run=run)
    assert records != generate(20, 8, families=QUICK, hints=0.4, run=run)[0]
    kinds = Counter((r["satisfiable"], bool(r["partial_assignment"])) for r in records)
    assert kinds == {(True, False): 6, (False, False): 6, (True, True): 4, (False, True): 4}
    assert {record["problem_type"] for record in records} == set(QUICK)
    assert len({record["prompt"] for record in records}) == counts["kept"] == 20


def test_a_family_that_always_has_solutions_still_fills_the_set():
    records, _ = generate(4, 0, families=["debruijn"], hints=0, run=run)
    assert [(r["satisfiable"], r["partial_assignment"]) for r in records] == [(True, None)] * 4


def test_undecided_instances_are_left_out_and_counted():
    ranges = {"n": 102}
    assert make(job(), "ortholatin", ranges, "0", "plain", 1) == {"left_out": "undecided"}
    records, counts = generate(2, 0, run=lambda _target, arguments, _s: [None] * len(arguments))
    assert records == [] and counts["timed out"] > 0


def test_a_wrong_solution_is_noticed():
    record = {"prompt": "4 queens", "satisfiable": True, "solution": {"q": [0, 1, 2, 3]}}
    assert "diagonal" in confirm(job(), record)


@pytest.mark.parametrize(
    "text",
    [
        "version = 1\n[families.queens]\nn = {choices = [3, 30]}",
        '{"families": {"queens": {"n": {"choices": [3, 30]}}}}',
    ],
)
def test_a_profile_file(text, tmp_path):
    (path := tmp_path / "profile").write_text(text)
    records, _ = generate(5, 0, profile=str(path), hints=0, run=run)
    assert sorted((r["params"]["n"], r["satisfiable"]) for r in records) == [(3, False), (30, True)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[families.kings]\nn = 3", "no family 'kings'"),
        ("[families.queens]\nm = 3", "no parameter 'm'"),
        ("[families.queens]\nn = [9, 3]", "low, high"),
        ("[families.queens]\nn = 1000000000", "limit on n"),
        ("[families.latin_square_completion]\nn = 1000000000", "limit on n"),
        ("[families.magic_square]\ndensity = 500", "density"),
        ("version = 2", "version 1"),
        ("base = 'medium'", "easy or hard"),
        ("families = 3", "must map"),
        ("queens = 3", "unknown key"),
        ("[", "not valid"),
        ("", "is empty"),
    ],
)
def test_a_bad_profile_is_explained(text, words, tmp_path):
    (path := tmp_path / "profile.toml").write_text(text)
    with pytest.raises(InputError, match=words):
        generate(2, 0, profile=str(path), run=run)
