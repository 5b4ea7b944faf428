"""Judges someone's answer to a logic problem, and says which statement it breaks."""

import re

from quod.core.deadline import Deadline
from quod.core.result import Judgement, Step
from quod.core.tool import Solution
from quod.tools.logic.certificates import Situation
from quod.tools.logic.check.evaluate import Evaluator
from quod.tools.logic.formulas import Atom, Signature
from quod.tools.logic.problem import Problem, spoken
from quod.tools.logic.read.places import ORDINALS
from quod.tools.logic.read.words import NUMBERS, word_set

_WORDINGS = {
    "True": "true|yes|t",
    "False": "false|no|f",
    "Unknown": r"unknown|uncertain|undetermined|(?:it )?can ?not be (?:determined|known)"
    r"|(?:(?:we|you|i) )?(?:can't|cannot|don't|do not) (?:tell|say|know)"
    r"|(?:not enough|insufficient) information",
}
_NOT_PROVED = re.compile(r"not necessarily|invalid|not valid|(?:it )?does not follow")
_FILLER = word_set("a an the is are was were it and only both answer")
_TRUTH_VALUES = {"t": "T", "true": "T", "1": "T", "f": "F", "false": "F", "0": "F"}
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
    if problem.ask == "table":
        return _judge_column(solution.answer, answer)
    if problem.choices:
        given = _option(problem, answer)
    elif solution.answer in _WORDINGS and (given := _verdict(problem, answer, solution.answer)):
        if given == "Unknown" and problem.ask == "follows" and solution.answer == "False":
            return Judgement("undecided", "The question is whether it follows, and it does not.")
    elif problem.ask in ("certain", "possible", "bindings") and len(problem.variables) < 2:
        given = _named(problem, solution, answer)
        if given is None and not answer.isdecimal():
            return Judgement("undecided", f"It could not be compared with {solution.answer}.")
    else:
        given = None
    if given is None:
        return None
    reason = " ".join(_lines(solution.steps[:2])[:_MAX_LINES_OF_REASON])
    if given == solution.answer:
        return Judgement("right", reason)
    return Judgement("wrong", f"The answer is {solution.answer}. {reason}")


def _judge_column(column: str, answer: str) -> Judgement:
    words = re.findall(r"true|false|[^\s,;\[\]()]", answer.lower())
    given, right = [_TRUTH_VALUES.get(word) for word in words], re.findall("[TF]", column)
    if None in given:
        return Judgement("undecided", "Give the table's last column, as in T, F, T, T.")
    if given == right:
        return Judgement("right", f"It agrees with {column}.")
    if given == right[::-1]:
        return Judgement("undecided", "It is right only if the rows start from all false.")
    return Judgement("wrong", f"From the row where all are true, the column is {column}.")


def _named(problem: Problem, solution: Solution, answer: str) -> str | None:
    """The candidates that the answer names, written as the solution is if they are the same."""
    if problem.ask == "bindings":
        constants = Signature.of(*problem.formulas).constants
        candidates = [name if problem.program else spoken(name) for name in constants]
    else:
        candidates = [claim.sentence for claim in problem.claims]
    numbers = {word: str(number) for word, number in (NUMBERS | ORDINALS).items()}

    def split(text: str) -> tuple[set[str], list[str]]:
        words = " ".join(["", *re.findall(r"[\w-]+", text.lower()), ""])
        if candidates and candidates[0].isdecimal():
            words = re.sub(r"\w+", lambda word: numbers.get(word[0], word[0]), words)
        found = set()
        for candidate in sorted(candidates, key=len, reverse=True):
            form = f" {candidate.lower().removeprefix('the ')} "
            if form in words and not (form == " a " and not re.search(r"\bA\b|^a$", text)):
                found.add(candidate)
                words = words.replace(form, " ")
        return found, words.split()

    given, rest = split(answer)
    asked = re.findall(r"[\w-]+", f"{problem.question} {' '.join(problem.variables)}".lower())
    right, hedged = split(solution.answer or "")
    if not given or set(rest) - _FILLER - set(asked) or "perhaps" in hedged:
        return None
    return solution.answer if given == right else ", ".join(sorted(given))


def _lines(steps: list[Step]) -> list[str]:
    lines = []
    for step in steps:
        lines += [step.text if step.text[-1] in ".:?" else f"{step.text}.", *_lines(step.children)]
    return lines


def _verdict(problem: Problem, answer: str, right: str) -> str | None:
    """What follows "Yes," or "No," is taken to explain it."""
    said = re.sub(r"^(yes|no|true|false)[,.:;] .*", r"\1", answer.lower(), flags=re.DOTALL)
    wordings = dict(_WORDINGS)
    for verdict, more in zip(("True", "False"), _BY_QUESTION.get(problem.ask, ()), strict=False):
        wordings[verdict] += f"|{more}"
    if problem.ask in ("truth", "follows") and problem.premises:
        wordings["True"] += "|valid|it follows"
        if _NOT_PROVED.fullmatch(said):
            return "Unknown" if right == "Unknown" else "False"
    return next((v for v, form in wordings.items() if re.fullmatch(form, said)), None)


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
    if problem.ranking and len(pieces) == 1:
        pieces = answer.lower().split()
    if problem.ranking:
        known = {spoken(name).lower().removeprefix("the "): name for name in problem.ranking.names}
        names = [known.get(piece.removeprefix("the "), "") for piece in pieces]
        if sorted(names) != sorted(problem.ranking.names):
            return None
        return Situation(None, places={name: place for place, name in enumerate(names, 1)})
    assert problem.cast
    known = {spoken(person).lower(): person for person in problem.cast.people}
    if len(pieces) == len(known) and all(piece in problem.cast.roles for piece in pieces):
        pieces = [f"{who} {role}" for who, role in zip(known, pieces, strict=True)]
    held = [re.fullmatch(r"(\w+)(?: is (?:an?|the) | ?[=:] ?| )([\w -]+)", p) for p in pieces]
    pairs = [(known.get(m[1], ""), re.sub(r"\W", "_", m[2])) for m in held if m]
    if len(pairs) < len(pieces) or sorted(who for who, _ in pairs) != sorted(problem.cast.people):
        return None
    if any(role not in problem.cast.roles for _, role in pairs):
        return None
    return Situation(None, facts={Atom(role, (who,)) for who, role in pairs})


def _judge_arrangement(
    problem: Problem, solution: Solution, situation: Situation, deadline: Deadline
) -> Judgement:
    ends_unsaid = problem.ranking and problem.question and " to " not in problem.question
    backwards = {name: len(situation.places) + 1 - n for name, n in situation.places.items()}
    if ends_unsaid and problem.ranking and problem.ranking.first not in ("first", "leftmost"):
        other_way = Evaluator(Situation(None, places=backwards), deadline)
        if all(map(other_way.holds, problem.formulas)) and solution.witness:
            return Judgement("undecided", f"It is right if the {problem.ranking.first} comes last.")
    evaluator = Evaluator(situation, deadline)
    for premise in problem.premises:
        if not evaluator.holds(premise.formula):
            order = f" (place 1 is the {problem.ranking.first})" if problem.ranking else ""
            return Judgement("wrong", f"It does not fit this statement{order}: {premise.text}")
    others = "" if solution.witness else " The puzzle has other solutions too."
    return Judgement("right", f"It fits every statement.{others}")
