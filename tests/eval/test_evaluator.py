import json
import time

import pytest

from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, ContextLengthError, ModelError, SettingsError
from quod.eval import EvalConfig, EvalResult, Evaluator, Problem, evaluator
from quod.eval.client import MeteredModel
from quod.models.base import Message, Reply, Request, ToolCall, Usage
from quod.sandbox import confinement
from tests.eval.samples import NO_QUEENS, QUEENS, SUM
from tests.scripted import ScriptedModel


def evaluate(problem, *replies, **options):
    model = ScriptedModel(*replies)
    return Evaluator(EvalConfig.from_provider(**options), model).evaluate(problem), model


def calling(name, **arguments):
    return Reply("", finish="tool_calls", tool_calls=[ToolCall("1", name, json.dumps(arguments))])


def stalling(_request, deadline):
    while True:
        deadline.enforce()
        time.sleep(0.01)


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(evaluator, "RETRY_WAIT_SECONDS", 0)


def test_the_bare_model_gets_the_settings_and_its_reply_is_kept():
    reply = Reply("It is \\boxed{5}.", "Hm.", usage=Usage(30, 7, 0.5))
    result, model = evaluate(SUM, reply, temperature=0.7, max_tokens=99, reasoning_effort="low")
    (request,) = model.requests
    assert (request.temperature, request.max_tokens, request.reasoning_effort) == (0.7, 99, "low")
    assert not request.tools
    assert (result.correct, result.answer, result.reply) == (True, "5", reply.text)
    assert (result.input_tokens, result.output_tokens, result.cost) == (30, 7, 0.5)
    assert EvalResult.from_dict(json.loads(json.dumps(result.to_dict()))) == result


@pytest.mark.parametrize(
    ("reply", "status", "failure"),
    [
        ("It is 6.", "wrong", "wrong_answer"),
        ("", "unanswered", "no_answer"),
        (Reply("First take 5", finish="length"), "unanswered", "out_of_tokens"),
        (Reply("\\boxed{5}. To check, 7", finish="length"), "right", None),
        (Reply("", "\\boxed{5}", finish="length"), "unanswered", "out_of_tokens"),
        (Reply("No.", finish="refusal"), "unanswered", "refused"),
        (ContextLengthError("long"), "unanswered", "too_long"),
        (ModelError("down"), "error", "provider_error"),
        (stalling, "timed_out", "timed_out"),
    ],
)
def test_kinds_of_failure(reply, status, failure):
    result, _ = evaluate(SUM, reply, timeout=0.2 if reply is stalling else 60)
    assert (result.status, result.failure) == (status, failure)


def test_a_provider_error_is_retried_and_a_wrong_key_is_not():
    result, _ = evaluate(SUM, ModelError("busy"), ModelError("busy"), "5")
    assert (result.correct, result.tries) == (True, 3)
    with pytest.raises(SettingsError):
        evaluate(SUM, SettingsError("wrong key"), "5")


def test_the_users_own_prompt():
    _, model = evaluate(SUM, "5", prompt="Q: {problem} \\boxed{}", system_prompt="Be brief.")
    assert model.prompts("eval") == ["Be brief.\nQ: What is 2 + 3? \\boxed{}"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"prompt": "Solve."}, "must hold {problem}"),
        ({"use_model": False}, "Add --pipeline"),
        ({"pipeline": True, "enable_tools": True}, "--enable-tools is for the bare model"),
        ({"temperature": float("nan")}, "temperature must be"),
        ({"max_tokens": 0}, "max_tokens must be"),
        ({"reasoning_effort": "huge"}, "reasoning effort"),
        ({"provider": "nobody"}, "no provider"),
        ({"api_key": "secret"}, "holds no key"),
        ({"temprature": 1}, "no setting 'temprature'"),
    ],
)
def test_wrong_settings(options, cause):
    with pytest.raises(SettingsError, match=cause):
        EvalConfig.from_provider(**options)


def test_tools_run_code_and_submit():
    code = "import z3, pysat.solvers\nx = z3.Int('x')\nz3.solve(3 * x == 42)"
    submit = calling("submit_answer", satisfiable=True, solution=[2, 0, 3, 1], reasoning="Z3")
    result, model = evaluate(
        QUEENS, calling("execute_python", code=code), submit, enable_tools=True
    )
    assert result.correct
    assert [tool.name for tool in model.requests[0].tools] == ["execute_python", "submit_answer"]
    assert model.requests[1].messages[-1].content == "[x = 14]"


@pytest.mark.skipif(not confinement().confined, reason="this system cannot confine programs")
def test_a_program_reaches_neither_quod_nor_the_answers(tmp_path):
    (answers := tmp_path / "answers.txt").write_text("the secret")
    programs = ["import quod.tools.constraints", f"print(open({str(answers)!r}).read())"]
    calls = [calling("execute_python", code=code) for code in programs]
    result, _ = evaluate(QUEENS, *calls, "", enable_tools=True)
    outputs = [turn["content"] for turn in result.conversation if turn["role"] == "tool"]
    assert len(outputs) == 2
    assert all("Error" in output and "the secret" not in output for output in outputs)


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (calling("execute_python", code="while True: pass", timeout_seconds=0.2), "after 0.2 s"),
        (calling("execute_python", program="1"), "as `code`"),
        (calling("browse"), "no tool called 'browse'"),
        (Reply("", tool_calls=[ToolCall("1", "submit_answer", "{oops")]), "Call it again"),
    ],
)
def test_a_faulty_call_is_explained_to_the_model(call, told):
    submit = calling("submit_answer", satisfiable=False, solution=None)
    result, model = evaluate(NO_QUEENS, call, submit, enable_tools=True)
    assert told in model.requests[1].messages[-1].content
    assert result.correct


def test_after_the_last_round_the_model_may_only_submit():
    result, model = evaluate(SUM, calling("browse"), enable_tools=True, max_tool_rounds=2)
    assert (result.failure, len(model.requests)) == ("out_of_rounds", 3)
    assert "No more code" in model.requests[-1].messages[-1].content
    late = [calling("browse"), calling("submit_answer", answer=5)]
    assert evaluate(SUM, *late, enable_tools=True, max_tool_rounds=1)[0].correct


@pytest.mark.parametrize(
    ("problem", "status"),
    [
        (Problem("p", "solve x^2 = 4", "-2, 2"), "right"),
        (Problem("p", "solve x^2 = 4", "2"), "wrong"),
        (Problem("p", "Why is the sky blue?", "2"), "unanswered"),
        (Problem("p", "200 km / (100 km/h)", "2 hours"), "right"),
        (Problem("p", "200 km / (100 km/h)", "2 minutes"), "wrong"),
        (QUEENS, "right"),
        (NO_QUEENS, "right"),
    ],
)
def test_the_pipeline_without_a_model_leaves_no_history(problem, status, quod_home):
    config = EvalConfig.from_provider(pipeline=True, use_model=False)
    result = Evaluator(config).evaluate(problem)
    assert (result.status, result.evidence is None) == (status, status == "unanswered")
    assert result.result["trace"]
    assert not list(quod_home.iterdir())


def test_memory_is_off_unless_asked_for():
    assert not EvalConfig.from_provider(pipeline=True).settings().memory
    asked = EvalConfig.from_provider(pipeline=True, memory=True, history=True).settings()
    assert (asked.memory, asked.history) == (True, False)


def test_an_outage_under_the_pipeline_is_an_error_and_not_a_decline():
    riddle = Problem("p", "Why is the sky blue?", "2")
    result, _ = evaluate(riddle, ModelError("down"), pipeline=True, aids="none", retries=0)
    assert result.failure == "provider_error"


def test_the_cache_replays_each_draw(tmp_path):
    options = {"cache": str(tmp_path), "temperature": 1.0}

    def answers(*replies, **more):
        asked = Evaluator(EvalConfig.from_provider(**options, **more), ScriptedModel(*replies))
        return [asked.evaluate(SUM, repeat) for repeat in range(2)]

    assert [result.answer for result in answers("4", "5")] == ["4", "5"]
    assert [(r.answer, r.cached_calls) for r in answers("9")] == [("4", 1), ("5", 1)]
    assert answers("9", max_tokens=7, cache_only=True)[0].failure == "not_cached"
    assert answers("9", model="another")[0].answer == "9"
    for entry in tmp_path.rglob("*.json"):
        entry.write_text('{"pieces": [')
    assert answers("8")[0].answer == "8"


def test_the_pipeline_runs_again_from_the_cache_alone(tmp_path):
    story = Problem("p", "Ann packs 3 crates of 4 melons, and wonders about the total.", "12")
    options = {"pipeline": True, "aids": "none", "cache": str(tmp_path)}
    first, asked = evaluate(story, "total = 3 * 4", **options)
    again, idle = evaluate(story, "total = 3 + 4", cache_only=True, **options)
    assert first.correct and again.correct
    assert (again.cached_calls, idle.requests) == (len(asked.requests), [])


def test_the_cache_replays_a_stream_that_its_reader_cut(tmp_path):
    class Streaming(ScriptedModel):
        def complete(self, request, deadline, on_text=None):
            self.requests.append(request)
            for piece in "abc":
                on_text("answer", piece)
                deadline.enforce()
            return Reply("abc")

    def read(until):
        deadline, seen = Deadline(60), []
        metered = MeteredModel(model, EvalConfig(cache=str(tmp_path)), EvalResult(SUM))

        def on_text(_channel, text):
            seen.append(text)
            if text == until:
                deadline.cancel()

        try:
            metered.complete(Request([Message("user", "go")]), deadline, on_text)
        except CancelledError:
            seen.append("cut")
        return seen, len(model.requests)

    model = Streaming()
    assert read("b") == read("b") == (["a", "b", "cut"], 1)
    assert read(None) == read(None) == (["a", "b", "c"], 2)
