"""Asks the bare model, and runs the tools that it calls."""

import json
from dataclasses import asdict
from typing import Any

from quod.core.deadline import Deadline
from quod.eval import prompts
from quod.eval.claims import claim_of
from quod.eval.config import EvalConfig
from quod.eval.grading import answer_in
from quod.eval.problem import EvalResult, Problem
from quod.models.base import Message, Model, Request, ToolCall

_PROGRAM_SECONDS = 30
_MAX_OUTPUT_CHARACTERS = 20_000
_SILENCES = {"length": "out_of_tokens", "refusal": "refused", "tool_calls": "out_of_rounds"}


def converse(result: EvalResult, config: EvalConfig, model: Model, deadline: Deadline) -> None:
    """Fills in the conversation as it goes, then the answer, or the failure if there is none."""
    problem = result.problem
    messages = prompts.opening_messages(problem, config)
    result.conversation = [{"role": m.role, "content": m.content} for m in messages]

    def add(message: Message, **more: Any) -> None:
        messages.append(message)
        result.conversation.append({"role": message.role, "content": message.content, **more})

    tools = [prompts.EXECUTE_PYTHON, prompts.submit_tool(problem)] if config.enable_tools else []
    for rounds_left in range(config.max_tool_rounds if tools else 0, -1, -1):
        if tools and not rounds_left:
            add(Message("user", prompts.LAST_ROUND))
        request = Request(
            tuple(messages),
            max_tokens=config.max_tokens,
            temperature=config.temperature,
            seed=0 if config.temperature else None,
            reasoning_effort=config.reasoning_effort,
            tools=tools,
            style="eval",
        )
        reply = model.complete(request, deadline)
        calls = [asdict(call) for call in reply.tool_calls]
        add(reply.as_message(), reasoning=reply.reasoning, tool_calls=calls, finish=reply.finish)
        result.reply = reply.text
        if not tools or not reply.tool_calls or _submitted(problem, calls) is not None:
            break
        for call in reply.tool_calls if rounds_left else ():
            add(Message("tool", _respond(call, deadline), tool_call_id=call.id))
    read_answer(result)


def read_answer(result: EvalResult) -> None:
    """Sets the answer from the model's last turn. Regrading runs this again."""
    turn = next(turn for turn in reversed(result.conversation) if turn["role"] == "assistant")
    problem, calls = result.problem, turn["tool_calls"]
    ending = "tool_calls" if calls and turn["finish"] != "length" else turn["finish"]
    result.answer = _submitted(problem, calls)
    if result.answer is None:
        result.answer = answer_in(turn["content"], problem, finished=ending == "stop")
    result.failure = _SILENCES.get(ending, "no_answer") if result.answer is None else None


def _submitted(problem: Problem, calls: list[dict[str, str]]) -> Any:
    for call in reversed(calls):
        if call["name"] == "submit_answer":
            given = _arguments(call["arguments"])
            if problem.kind == "constraint":
                return claim_of(given)
            return None if given.get("answer") in (None, "") else str(given["answer"])
    return None


def _arguments(text: str) -> dict[str, Any]:
    try:
        given = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return {}
    return given if isinstance(given, dict) else {}


def _respond(call: ToolCall, deadline: Deadline) -> str:
    from quod.sandbox import run_program

    if call.name == "submit_answer":
        return "Error: the arguments are not valid JSON with the required fields. Call it again."
    if call.name != prompts.EXECUTE_PYTHON.name:
        return f"Error: there is no tool called {call.name[:80]!r}."
    given = _arguments(call.arguments)
    if not isinstance(code := given.get("code"), str):
        return "Error: the arguments must be a JSON object with the program as `code`."
    seconds = given.get("timeout_seconds")
    seconds = seconds if isinstance(seconds, int | float) and seconds > 0 else _PROGRAM_SECONDS
    seconds = min(seconds, deadline.seconds)
    run = run_program(code, deadline.within(seconds))
    deadline.enforce()
    fault = f"The program was stopped after {seconds:g} s." if run.timed_out else run.error
    output = run.output
    if len(output) > _MAX_OUTPUT_CHARACTERS:
        half = _MAX_OUTPUT_CHARACTERS // 2
        output = f"{output[:half]}\n[…]\n{output[-half:]}"
    return "\n".join(filter(None, [output.rstrip(), fault])) or "The program printed nothing."
