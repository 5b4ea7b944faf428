"""The catalogue against MathConstraint's own statements, solutions and graded answers."""

import json

import pytest

from quod.tools.constraints import catalogue
from quod.tools.constraints.grading import witness_fault
from tests.constraints.running import solve


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.fixture(scope="module")
def records(shared):
    sets = ("mathconstraint_easy", "mathconstraint")
    return {name: lines(shared / "data" / name / "problems.jsonl") for name in sets}


def own(records):
    return [record for record in records if record["problem_type"] not in catalogue.GRAPH_TYPES]


def test_each_statement_is_read_as_its_family_and_its_solution_passes(records):
    for record in own(records["mathconstraint_easy"] + records["mathconstraint"]):
        problem = catalogue.recognise(record["prompt"]).problem
        assert problem.name == record["problem_type"]
        for name in record["params"].keys() & problem.limits.keys():
            assert getattr(problem, name) == record["params"][name]
        if record["partial_assignment"]:
            assert problem.record(None)["partial_assignment"] == record["partial_assignment"]
        if record["satisfiable"]:
            assert witness_fault(record["prompt"], record["solution"]) is None
        assert problem.recognise(problem.reading).problem == problem


def test_the_easy_set_is_solved(records):
    for record in own(records["mathconstraint_easy"]):
        assert (solve(record["prompt"]).answer is not None) == record["satisfiable"]


def test_the_checkers_agree_with_the_graded_answers(records, shared):
    prompts = {record["name"]: record["prompt"] for record in own(records["mathconstraint"])}
    answers = lines(shared / "data" / "mathconstraint_answers" / "answers.jsonl")
    claims = [a for a in answers if a["problem"] in prompts and a["satisfiable"] is True]
    assert len(claims) > 500
    for claim in sorted(claims, key=lambda claim: claim["problem"]):
        fault = witness_fault(prompts[claim["problem"]], claim["solution"])
        assert (fault is None) == claim["meets_statement"], (claim, fault)
