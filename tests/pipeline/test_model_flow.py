"""The pipeline with a scripted model, the real sandbox and the real solvers."""

import threading

import pytest

from quod.core.deadline import Deadline
from quod.core.errors import ModelError, SettingsError
from quod.core.result import Result
from quod.core.settings import Settings
from quod.core.trace import ModelText, StageStarted, TraceStep
from quod.models.base import Reply
from quod.pipeline.readings import Reading
from quod.pipeline.run import solve_problem
from quod.pipeline.vote import Vote
from tests.scripted import ScriptedModel

STORY = "Wren bakes 7 trays of 9 rolls, and her goat eats 5. How many rolls does she keep?"
PARSE = "Variables: rolls\nConstraints: rolls = 7 * 9 - 5\nGoal: rolls"


def program(code):
    return f"Here it is:\n```python\n{code}\n```\nThat should do it."


def solve(model, problem=STORY, listener=lambda _: None, deadline=None, **settings):
    chosen = Settings(**{"effort": "low", "aids": "parse,critics", "timeout": 120, **settings})
    return solve_problem(problem, chosen, model=model, listener=listener, deadline=deadline)


def hang(_request, deadline):
    while True:
        deadline.enforce()
        threading.Event().wait(0.01)


def test_a_count_is_right_after_one_repair():
    problem = (
        "Mira writes down each n from 1 to 10^6 whose digit sum equals that of 2n. "
        "How many numbers does she write?"
    )
    count = "final_result = sum(digits(n) == digits(2 * n) for n in range(1, 10**6 + 1))"
    model = ScriptedModel(
        parse="Variables: n\nConstraints: 1 <= n <= 10^6\nGoal: count",
        program=[program(count), program(f"digits = lambda n: sum(map(int, str(n)))\n{count}")],
    )
    result = solve(model, problem)
    assert (result.outcome, result.answer, result.evidence) == ("solved", "65063", "unchecked")
    assert (result.model, result.model_calls) == ("scripted", 3)
    first, repair = model.prompts("program")
    for prompt in (first, repair):
        assert problem in prompt
        assert "Constraints: 1 <= n <= 10^6" in prompt
    assert "NameError: name 'digits' is not defined" in repair
    assert [step.stage for step in result.trace if step.stage in ("repair", "prose")] == ["repair"]


def test_a_models_reading_gives_the_same_answer_with_no_model():
    result = solve(ScriptedModel(parse=PARSE, program=program("final_result = 7 * 9 - 5")))
    again = solve_problem(result.reading, Settings(use_model=False))
    assert (again.answer, again.evidence, again.model_calls) == ("58", "computed", 0)


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (program("print(58)"), "never assigns its answer to final_result"),
        (program("final_result = (7 * 9"), "SyntaxError"),
        ("She keeps most of them.", "SyntaxError"),
        (program("import sympy\nfinal_result = 63 - sympy.Symbol('g')"), "still holds g"),
        (program("final_result = []"), "does not show that there is no solution"),
        (program("final_result = None"), "final_result is None"),
        (program("final_result = float('nan')"), "final_result is nan"),
        (program("def f():\n    final_result = 1"), "at the top level"),
        (Reply("```python\nfinal_result = 7", finish="length"), "cut off"),
        (Reply("", reasoning="final_result = 99", finish="length"), "reasoning was cut off"),
    ],
)
def test_each_kind_of_failure_is_repaired(reply, told):
    model = ScriptedModel(parse=PARSE, program=[reply, program("final_result = 58")])
    assert solve(model).answer == "58"
    assert told in model.prompts("program")[1]


def test_free_symbols_are_fine_where_a_formula_is_asked_for():
    model = ScriptedModel(program=program("import sympy\nfinal_result = sympy.Symbol('t')**2 * 9"))
    problem = "Wren bakes t trays on each of t days, 9 rolls a tray. How many, in terms of t?"
    assert solve(model, problem).answer == "9*t^2"


def test_a_hung_program_is_stopped_at_its_cap_and_repaired():
    solve(ScriptedModel(program=program("final_result = 0")))  # warms the sandbox
    model = ScriptedModel(
        program=[program("while True: final_result = 1"), program("final_result = 58")]
    )
    assert solve(model, program_timeout=3).answer == "58"
    assert "ran out of time" in model.prompts("program")[1]


def test_three_failures_fall_back_to_prose():
    model = ScriptedModel(
        program=program("final_result = 1 / 0"),
        prose=r"First \boxed{1}, but really \boxed{\frac{\sqrt{2}}{2}}.",
    )
    result = solve(model)
    assert len(model.prompts("program")) == 3
    assert (result.answer, result.evidence) == (r"\frac{\sqrt{2}}{2}", "unchecked")
    assert result.reading is None


def test_unfinished_prose_gives_no_answer():
    model = ScriptedModel(program="", prose=Reply(r"Perhaps \boxed{3}, or", finish="length"))
    result = solve(model)
    assert (result.outcome, result.answer, result.evidence) == ("unsolved", None, None)
    assert "cut off" in result.reason


def test_a_program_may_conclude_that_there_is_no_solution():
    result = solve(ScriptedModel(program=program('final_result = "no solution"')))
    assert (result.outcome, result.answer, result.evidence) == ("no_solution", None, "unchecked")


def test_a_missing_fact_is_named():
    result = solve(ScriptedModel(program=program('final_result = "missing: the size of a tray"')))
    assert result.outcome == "unsolved"
    assert "lacks a needed fact: the size of a tray" in result.reason


def test_a_problem_that_rules_read_asks_no_model():
    model = ScriptedModel(AssertionError("asked"))
    result = solve(model, "0.1 + 0.2")
    assert (result.answer, result.evidence, result.model) == ("3/10", "checked", None)


def test_an_outage_is_unsolved_and_a_wrong_key_raises():
    result = solve(ScriptedModel(ModelError("The server is down.")))
    assert (result.outcome, result.reason) == ("unsolved", "The server is down.")
    with pytest.raises(SettingsError, match="Wrong key"):
        solve(ScriptedModel(SettingsError("Wrong key.")))


def test_events_pair_up_and_the_trace_is_a_graph():
    events = []
    model = ScriptedModel(parse=PARSE, program=program("final_result = 58"), prose=r"\boxed{58}")
    result = solve(model, listener=events.append, effort="medium")
    assert [e for e in events if isinstance(e, TraceStep)] == result.trace
    started = {e.id for e in events if isinstance(e, StageStarted)}
    assert started == {step.id for step in result.trace}
    assert {e.id for e in events if isinstance(e, ModelText)} <= started
    seen = set()
    for step in result.trace:
        assert set(step.needs) <= seen
        assert step.why
        assert step.needs or not seen
        seen.add(step.id)


def test_two_kinds_that_agree_are_corroborated_and_stop_the_work():
    model = ScriptedModel(program=program("final_result = 116 / 2"), prose=r"So \boxed{58.00}.")
    result = solve(model, effort="medium", aids="none")
    assert (result.answer, result.evidence, result.model_calls) == ("58", "corroborated", 2)
    assert result.reading.startswith("```python")


def test_samples_of_one_kind_do_not_corroborate():
    model = ScriptedModel(program=program("1 / 0"), prose=r"\boxed{58}")
    result = solve(model, effort="medium", aids="none")
    assert (result.answer, result.evidence) == ("58", "unchecked")


def test_a_third_kind_settles_a_split_and_the_rival_is_shown():
    model = ScriptedModel(
        program=program("final_result = 7 * 9 + 5"),
        prose=r"7 * 9 = 63 rolls, less 5 is \boxed{58}",
        worksheet="# All the rolls.\nbaked = 7 * 9\n# Less the goat's.\nanswer = baked - 5",
    )
    result = solve(model, effort="medium")
    assert (result.answer, result.evidence) == ("58", "corroborated")
    assert "baked" in result.reading
    assert [(rival.answer, rival.votes) for rival in result.rivals] == [("68", 1)]


@pytest.mark.parametrize("again", ["", "# All the rolls.\nbaked = 7 * 9\n"])
def test_a_worksheet_is_repaired_from_the_step_that_failed(again):
    model = ScriptedModel(
        program=program("1 / 0"),
        prose=r"\boxed{58}",
        worksheet=[
            "# All the rolls.\nbaked = 7 * 9\n# A slip.\nanswer = baked - nibbled",
            f"{again}# Less the goat's.\nanswer = baked - 5",
        ],
    )
    result = solve(model, effort="medium", aids="none")
    assert (result.answer, result.evidence) == ("58", "corroborated")
    assert [line.split()[0] for line in result.reading.split("\n")] == ["baked", "answer"]
    assert "only that step" in model.prompts("worksheet")[1]


def test_two_that_agree_among_scattered_readings_are_not_corroborated():
    model = ScriptedModel(
        program=program("final_result = 7 * 9 - 5"),
        prose=[r"\boxed{1}", r"\boxed{58}", r"\boxed{2}"],
    )
    result = solve(model, effort="medium", aids="none")
    assert (result.answer, result.evidence) == ("58", "unchecked")
    assert len(model.prompts("prose")) == 3


def test_a_tie_gets_one_more_round():
    answers = [r"\boxed{1}", r"\boxed{2}", r"\boxed{3}", r"So \boxed{\$58.00}"]
    result = solve(ScriptedModel(prose=answers), effort="medium", aids="none")
    assert (result.answer, result.evidence) == ("58.00", "unchecked")


def test_the_critic_breaks_a_tie_but_does_not_corroborate():
    def critic(request, _deadline):
        return "A" if "Solution A, which gives 58" in request.messages[0].content else "B"

    model = ScriptedModel(
        program=[program("final_result = 7 * 9 - 5"), ""],
        prose=[r"7, 9 and 5 give \boxed{68}", Reply("", finish="length")],
        critic=critic,
    )
    result = solve(model, effort="medium")
    assert (result.answer, result.evidence) == ("58", "unchecked")
    assert "7 * 9 - 5" in model.prompts("critic")[0]


@pytest.mark.parametrize(
    ("effort", "aids", "prose", "critic"),
    [("medium", None, 2, 0), ("medium", "critics,tiebreak", 5, 1), ("high", None, 21, 1)],
)
def test_a_small_model_breaks_a_tie_only_when_asked(effort, aids, prose, critic):
    scattered = [rf"7, 9 and 5 give \boxed{{{number}}}" for number in range(1, 30)]
    model = ScriptedModel(prose=scattered)
    model.name = "scripted-1.7B"
    result = solve(model, effort=effort, aids=aids)
    assert (result.outcome, result.evidence) == ("solved", "unchecked")
    assert (len(model.prompts("prose")), len(model.prompts("critic"))) == (prose, critic)


OPTIONS = f"{STORY}\nA) 52\nB) 58\nC) 68\nD) None of these"


def test_an_options_letter_and_its_value_are_one_answer():
    model = ScriptedModel(program=program("final_result = 7 * 9 - 5"), prose=r"\boxed{B}")
    result = solve(model, OPTIONS, effort="medium")
    assert (result.answer, result.option_text, result.evidence) == ("B", "58", "corroborated")
    assert not result.rivals


def test_readings_that_match_no_option_are_outvoted_by_one_that_does():
    model = ScriptedModel(program=program("final_result = 7 * 9 - 5"), prose=r"\boxed{57}")
    result = solve(model, OPTIONS.removesuffix("\nD) None of these"), effort="medium")
    assert (result.answer, result.evidence) == ("B", "unchecked")


def test_readings_that_miss_the_options_in_different_ways_do_not_agree():
    model = ScriptedModel(program=program("final_result = 7 * 9 * 5"), prose=r"\boxed{57}")
    result = solve(model, OPTIONS, effort="medium")
    assert (result.answer, result.evidence) == ("D", "unchecked")


def test_too_little_information_is_an_answer_where_an_option_says_so():
    model = ScriptedModel(program=program("1 / 0"), prose=r"\boxed{\text{cannot be determined}}")
    result = solve(model, OPTIONS.replace("None of these", "Not enough information"))
    assert (result.outcome, result.answer) == ("solved", "D")


def test_one_failed_call_does_not_end_the_work():
    model = ScriptedModel(ModelError("Too many requests."), prose=r"\boxed{58}")
    assert solve(model).answer == "58"


def test_equal_numbers_of_different_units_do_not_agree():
    vote = Vote(lambda first, second: first == second)
    for kind, unit in (("worksheet", "km"), ("equations", "mi")):
        vote.add(Reading(kind, Result(STORY, "solved", "5", unit=unit), "1", "answer = 2 + 3"))
    assert len(vote.camps) == 2


@pytest.mark.parametrize(
    "code", ["# I know it\nfinal_result = 58", "x = 58\nfinal_result = x\nprint(final_result)"]
)
def test_a_program_that_only_states_an_answer_is_no_second_kind(code):
    model = ScriptedModel(program=program(code), prose=r"\boxed{58}")
    result = solve(model, effort="medium", aids="none")
    assert (result.answer, result.evidence) == ("58", "unchecked")


def test_agreement_on_an_impossible_count_is_not_corroborated():
    model = ScriptedModel(program=program("final_result = 5 - 7 * 9"), prose=r"\boxed{-58}")
    result = solve(model, effort="medium")
    assert result.evidence == "unchecked"
    assert ("count", "failed") in [(check.method, check.status) for check in result.checks]


def test_high_effort_samples_until_the_lead_is_clear():
    model = ScriptedModel(
        program=[program("final_result = 1"), program("final_result = 63 - 5")],
        prose=[r"\boxed{2}", r"\boxed{58}"],
    )
    result = solve(model, effort="high", aids="none")
    assert (result.answer, result.evidence) == ("58", "corroborated")
    assert {rival.answer for rival in result.rivals} == {"1", "2"}
    assert any(request.temperature > 0 for request in model.requests)


def test_at_the_deadline_the_best_answer_so_far_is_returned():
    solve(ScriptedModel(program=program("final_result = 0")))  # warms the workers
    result = solve(
        ScriptedModel(hang, prose=r"\boxed{58}"), effort="medium", aids="none", timeout=4
    )
    assert (result.answer, result.evidence) == ("58", "unchecked")


def test_stopping_ends_the_model_and_keeps_nothing():
    deadline = Deadline(100)

    def stop(request, call):
        deadline.cancel()
        hang(request, call)

    result = solve(ScriptedModel(stop), deadline=deadline)
    assert (result.outcome, result.reason, result.history_id) == ("unsolved", "Stopped.", None)


def test_a_corroborated_plan_is_offered_for_a_similar_problem_only():
    solve(
        ScriptedModel(program=program("final_result = 7 * 9 - 5"), prose=r"\boxed{58}"),
        effort="medium",
    )

    def prompt(problem, name="scripted", **settings):
        model = ScriptedModel(program=program("final_result = 0"))
        model.name = name
        solve(model, problem, **settings)
        return model.prompts("program")[0]

    similar = "Wren bakes 3 trays of 8 rolls, and her goat eats 2. How many rolls does she keep?"
    assert "7 * 9 - 5" in prompt(similar)
    assert "7 * 9 - 5" not in prompt(similar, memory=False)
    assert "7 * 9 - 5" not in prompt(similar, "tiny-1b")
    assert "7 * 9 - 5" in prompt(similar, "tiny-1b", memory=True)
    assert "7 * 9 - 5" not in prompt("A heron flaps twice a second all day long. Is it tired?")
