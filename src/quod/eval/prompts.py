"""What the bare model is asked, and the tools that it may be offered."""

from quod.eval.config import EvalConfig
from quod.eval.problem import Kind, Problem
from quod.models.base import Message, ToolSpec

_INSTRUCTIONS: dict[Kind, str] = {
    "value": "Reason step by step, and put your final answer in \\boxed{}.",
    "antiderivative": "Reason step by step, and put the antiderivative in \\boxed{}.",
    "choice": "Reason step by step, and put the letter of the right option in \\boxed{}.",
    "verdict": "Is this true, false, or unknown from what is given? Reason step by step, "
    "and put True, False or Unknown in \\boxed{}.",
    "constraint": "End your reply with one JSON object: "
    '{"satisfiable": true or false, "solution": the whole list, or null if there is none, '
    '"reasoning": "a short account"}.',
}
_WITH_TOOLS = (
    "You may call execute_python for up to {rounds} rounds. "
    "When you have the answer, call submit_answer."
)
LAST_ROUND = "No more code can be run. Call submit_answer now with your best answer."

EXECUTE_PYTHON = ToolSpec(
    "execute_python",
    "Run a Python program and get what it prints. z3, pysat, sympy and numpy can be imported. "
    "There is no network, and nothing is kept between calls.",
    {
        "type": "object",
        "properties": {
            "code": {"type": "string", "description": "The whole program."},
            "timeout_seconds": {"type": "integer", "description": "Its time limit; 30 by default."},
        },
        "required": ["code"],
    },
)
_REASONING = {"type": "string", "description": "A short account of how you know."}
_SUBMIT_WITNESS = ToolSpec(
    "submit_answer",
    "Give the final answer. This ends the attempt.",
    {
        "type": "object",
        "properties": {
            "satisfiable": {"type": "boolean"},
            "solution": {
                "description": "The whole solution in the form asked for, or null if none exists.",
                "anyOf": [
                    {"type": "array", "items": {"type": "integer"}},
                    {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}},
                    {"type": "null"},
                ],
            },
            "reasoning": _REASONING,
        },
        "required": ["satisfiable", "solution", "reasoning"],
    },
)
_SUBMIT_VALUE = ToolSpec(
    "submit_answer",
    "Give the final answer. This ends the attempt.",
    {
        "type": "object",
        "properties": {
            "answer": {"type": "string", "description": "The value, or an option's letter."},
            "reasoning": _REASONING,
        },
        "required": ["answer"],
    },
)


def submit_tool(problem: Problem) -> ToolSpec:
    return _SUBMIT_WITNESS if problem.kind == "constraint" else _SUBMIT_VALUE


def opening_messages(problem: Problem, config: EvalConfig) -> list[Message]:
    if config.prompt is not None:
        text = config.prompt.replace("{problem}", problem.text)
    else:
        text = f"{problem.text}\n\n{_INSTRUCTIONS[problem.kind]}"
        if config.enable_tools:
            text += f"\n\nOr use the tools. {_WITH_TOOLS.format(rounds=config.max_tool_rounds)}"
    system = [Message("system", config.system_prompt)] if config.system_prompt else []
    return [*system, Message("user", text)]
