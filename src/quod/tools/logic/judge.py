"""Judges someone's answer to a logic problem, and says which statement it breaks."""

import re

from quod.core.deadline import Deadline
from quod.core.result import Judgement, Step
from quod.core.tool import Solution
from quod.tools.logic.certificates import Situation
from quod.tools.logic.check.evaluate import Evaluator
from quod.tools.logic.formulas import Atom
from quod.tools.logic.problem import Problem, spoken

_WORDINGS = {
    "True": "true|yes|t",
    "False": "false|no|f",
    "Unknown": "unknown|uncertain|undetermined|cannot be determined|can't tell",
}
# What a word means depends on the question: "invalid" answers only whether an argument is valid.
_BY_QUESTION = {
    "follows": ("valid|it follows|tautology", "invalid|not valid|it does not follow"),
    "satisfiable": ("satisfiable|consistent", "unsatisfiable|inconsistent"),
    "unsatisfiable": ("unsatisfiable|inconsistent", "satisfiable|consistent"),
    "equivalent": ("equivalent", "not equivalent"),
}
_MAX_LINES_OF_REASON = 8


def judge(
    problem: Problem, solution: Solution | None, answer: str, deadline: Deadline
) -> Judgement | None:
    if solution is None or solution.answer is None:
        return None
    answer = answer.strip().rstrip(".")
    if problem.ask == "solve":
        situation = _arrangement(problem, answer)
        return _judge_arrangement(problem, solution, situation, deadline) if situation else None
    given = _option(problem, answer) if problem.choices else _verdict(problem, answer)
    if given is None or not (problem.choices or solution.answer in _WORDINGS):
        return None
    reason = " ".join(_lines(solution.steps[:2])[:_MAX_LINES_OF_REASON])
    if given == solution.answer:
        return Judgement("right", reason)
    return Judgement("wrong", f"The answer is {solution.answer}. {reason}")


def _lines(steps: list[Step]) -> list[str]:
    lines = []
    for step in steps:
        lines += [step.text if step.text[-1] in ".:?" else f"{step.text}.", *_lines(step.children)]
    return lines


def _verdict(problem: Problem, answer: str) -> str | None:
    wordings = dict(_WORDINGS)
    for verdict, more in zip(("True", "False"), _BY_QUESTION.get(problem.ask, ()), strict=False):
        wordings[verdict] += f"|{more}"
    return next((v for v, form in wordings.items() if re.fullmatch(form, answer.lower())), None)


def _option(problem: Problem, answer: str) -> str | None:
    """By its label, its text, or both."""
    wanted = re.sub(r"\W+", " ", answer.lower()).strip().removeprefix("option ")
    for written in ("{label}", "{text}", "{label} {text}"):
        for choice in problem.choices:
            form = written.format(label=choice.label, text=choice.text).lower()
            if re.sub(r"\W+", " ", form).strip() == wanted:
                return choice.label
    return None


def _arrangement(problem: Problem, answer: str) -> Situation | None:
    """A whole order or cast, if the answer is one and nothing else."""
    pieces = [piece.strip() for piece in re.split(r",? and |[,;\n]", answer.lower())]
    if problem.ranking:
        known = {spoken(name).lower().removeprefix("the "): name for name in problem.ranking.names}
        names = [known.get(piece.removeprefix("the "), "") for piece in pieces]
        if sorted(names) != sorted(problem.ranking.names):
            return None
        return Situation(None, places={name: place for place, name in enumerate(names, 1)})
    assert problem.cast
    known = {spoken(person).lower(): person for person in problem.cast.people}
    held = [re.fullmatch(r"(\w+)(?: is (?:an?|the) | ?[=:] ?)([\w -]+)", piece) for piece in pieces]
    pairs = [(known.get(m[1], ""), re.sub(r"\W", "_", m[2])) for m in held if m]
    if len(pairs) < len(pieces) or sorted(who for who, _ in pairs) != sorted(problem.cast.people):
        return None
    if any(role not in problem.cast.roles for _, role in pairs):
        return None
    return Situation(None, facts={Atom(role, (who,)) for who, role in pairs})


def _judge_arrangement(
    problem: Problem, solution: Solution, situation: Situation, deadline: Deadline
) -> Judgement:
    evaluator = Evaluator(situation, deadline)
    for premise in problem.premises:
        if not evaluator.holds(premise.formula):
            order = f" (place 1 is the {problem.ranking.first})" if problem.ranking else ""
            return Judgement("wrong", f"It does not fit this statement{order}: {premise.text}")
    others = "" if solution.witness else " The puzzle has other solutions too."
    return Judgement("right", f"It fits every statement.{others}")
