import pytest

from quod.eval import EvalResult, Problem, compute_metrics
from quod.eval.intervals import paired_interval, pass_at, sign_test, wilson
from quod.eval.metrics import compare
from tests.eval.samples import NO_QUEENS, QUEENS


def tries(name, *answers):
    problem = Problem(name, name, "1/2")
    return [
        EvalResult(problem, repeat, answer, None if answer in ("1/2", "0.5") else "wrong_answer")
        for repeat, answer in enumerate(answers)
    ]


def test_the_statistics_against_known_values():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert pass_at(2, 4, 1) == 0.5
    assert sign_test(8, 2) == pytest.approx(112 / 1024)
    assert sign_test(0, 0) == sign_test(5000, 5000) == 1
    # (21 - 6) / 102, give or take 1.96 * sqrt((27/102 - (15/102)^2) / 102)
    assert paired_interval([1] * 20 + [-1] * 5 + [0] * 75) == pytest.approx(
        (0.0514, 0.2427), abs=1e-4
    )


def test_every_failure_counts_against_the_accuracy():
    metrics = compute_metrics(
        [
            EvalResult(QUEENS, evidence="checked", seconds=1, cost=0.25, output_tokens=5),
            EvalResult(NO_QUEENS, failure="timed_out", seconds=9),
            EvalResult(Problem("a", "a", "1"), failure="provider_error"),
            EvalResult(Problem("b", "b", "1"), failure="wrong_answer", evidence="unchecked"),
        ]
    )
    assert (metrics.accuracy, metrics.always_unsatisfiable) == (0.25, 0.25)
    assert metrics.statuses == {"right": 1, "wrong": 1, "unanswered": 0, "timed_out": 1, "error": 1}
    assert {name: s.accuracy for name, s in metrics.by["satisfiable"].items()} == {
        "satisfiable": 1,
        "impossible": 0,
    }
    assert metrics.coverage == {"checked": 0.25, "unchecked": 0.25}
    assert [score.accuracy for score in metrics.evidence.values()] == [1, 0]
    assert (metrics.seconds["mean"], metrics.cost, metrics.output_tokens) == (2.5, 0.25, 5)


def test_repeats_give_pass_at_k_and_a_vote_by_equivalence():
    metrics = compute_metrics(
        tries("won", "3", "1/2", "0.5", None)
        + tries("lost", "1/2", "sqrt(9)", "3", None)
        + tries("tie to the first", "1/2", "3", None, None)
        + tries("silent", None, None, None, None)
    )
    assert metrics.pass_at == pytest.approx({1: 4 / 16, 2: (5 / 6 + 1 / 2 + 1 / 2) / 4, 4: 3 / 4})
    assert metrics.majority == 0.5
    assert metrics.interval == wilson(0.25, 4)


def test_the_share_of_steps_that_were_checked():
    def step(name, stage, needs=(), output=""):
        return {"id": name, "stage": stage, "needs": needs, "output": output, "failed": False}

    trace = [step("1", "read"), step("2", "execute"), step("3", "execute"), step("4", "prose")]
    trace += [step("5", "check", ["2"], "a: passed."), step("6", "check", ["3"], "inconclusive")]
    assert compute_metrics([EvalResult(QUEENS, result={"trace": trace})]).checked_steps == 1 / 3


def test_runs_are_paired_on_the_problems_that_they_share():
    first = tries("a", "3") + tries("b", "1/2") + tries("only here", "1/2")
    paired = compare(first, tries("b", "1/2") + tries("a", "1/2"))
    assert (paired.problems, paired.difference, paired.second_better) == (2, 0.5, 1)
    assert compare(first, [EvalResult(Problem("a", "another text", "1"))]) is None


def test_no_results():
    assert compute_metrics([]).accuracy == 0
