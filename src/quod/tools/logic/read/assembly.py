"""Builds a problem from a frame, in whichever language can read its sentences."""

import re
from dataclasses import dataclass, field
from typing import Protocol

from quod.core.errors import InputError
from quod.notation.options import Option
from quod.tools.logic.formulas import TRUE, Formula, conjunction, equivalence, negation, substitute
from quod.tools.logic.forward import is_rule_base
from quod.tools.logic.problem import Ask, Choice, Problem, Statement
from quod.tools.logic.read.frames import Frame
from quod.tools.logic.read.sentences import unquoted

_VERDICTS = {
    "True": r"true|yes|valid|(?:it |the conclusion )?follows|the argument is valid",
    "False": r"false|no|invalid|not valid|(?:it |the conclusion )?does not follow"
    r"|the argument is (?:invalid|not valid)",
    "tautology": r"(?:a )?tautology",
    "contradiction": r"(?:a )?contradiction",
    "contingent": r"contingent|(?:a )?contingency|neither",
}
_SELECTING = ("must", "could", "cannot", "need not")


@dataclass
class Question:
    ask: Ask
    claims: list[Statement] = field(default_factory=list)
    variables: tuple[str, ...] = ()


class Language(Protocol):
    """Each method gives None for text that it does not wholly understand."""

    def statements(self, text: str) -> list[Statement] | None:
        """One premise, or a list of them."""

    def claim(self, text: str) -> Statement | None:
        """What a question or an option puts forward."""

    def question(self, text: str) -> Question | None:
        """A question in the language's own form, such as "Who is tallest?"."""

    def name(self, text: str) -> str | None:
        """The constant that an option names."""


def assemble(frame: Frame, language: Language) -> Problem | None:
    premises: list[Statement] = []
    for text in frame.premises:
        statements = language.statements(text)
        if statements is None:
            return None
        premises += statements
    question = _framed_question(frame, language)
    if question and frame.given:
        given = language.statements(frame.given)
        premises += given or []
        question = question if given else None
    if not question and (frame.question or not frame.ask):
        question = language.question(frame.question)
    if not question:
        return None
    problem = Problem(premises, question.ask, question.claims, frame.question, question.variables)
    problem.closed_world = frame.closed_world
    if frame.options and not _add_options(problem, frame, language):
        return None
    undetermined = any(choice.meaning == "undetermined" for choice in problem.choices)
    validity = any("valid" in choice.text.lower() for choice in problem.choices)
    if problem.ask == "follows" and (frame.three_valued or undetermined) and not validity:
        problem.ask = "truth"
    if frame.forward_only and not is_rule_base(problem, min_rules=0):
        raise InputError(
            "Rules can be applied forward only to decide one fact, in an open world, from facts "
            "and if-then rules with definite conclusions."
        )
    problem.forward_only = bool(frame.forward_only)
    return problem


def _framed_question(frame: Frame, language: Language) -> Question | None:
    if frame.ask is None:
        return Question("must") if frame.options and not frame.question else None
    if frame.ask in ("table", "satisfiable", "unsatisfiable") and frame.slots:
        claims = language.statements(frame.slots[0])
        if claims and len(claims) > 1 and frame.ask != "table":
            claims = [Statement(conjunction(claim.formula for claim in claims))]
        return Question(frame.ask, claims) if claims else None
    if frame.ask in ("satisfiable", "unsatisfiable"):
        return Question(frame.ask, [Statement(TRUE)]) if frame.premises else None
    ways = [frame.slots]
    if frame.ask == "equivalent" and len(frame.slots) == 1:
        pair = frame.slots[0]
        ways = [
            [pair[: cut.start()], pair[cut.end() :]] for cut in re.finditer(" and |[,;] ", pair)
        ]
    read = [[language.claim(slot) for slot in slots] for slots in ways[:8]]
    whole = [[claim for claim in claims if claim] for claims in read if all(claims)]
    wanted = {"equivalent": (2,), "conclusions": (0,)}.get(frame.ask, (1,))
    if len(whole) != 1 or len(whole[0]) not in ((0, 1) if frame.ask in _SELECTING else wanted):
        return None
    return Question(frame.ask, whole[0])


def _add_options(problem: Problem, frame: Frame, language: Language) -> bool:
    for option in frame.options:
        meaning = _meaning(option, problem, frame, language)
        if meaning is None:
            return False
        # A formal option may carry its wording as a comment.
        text = option.text.partition(" # ")[2] or option.text
        problem.choices.append(Choice(option.label, text, meaning))
    if problem.ask in (*_SELECTING, "bindings", "certain", "solve", "possible"):
        problem.seeks_one = problem.ask in ("certain", "solve")
        if problem.ask not in _SELECTING:
            problem.ask = "could" if problem.ask == "possible" else "must"
        problem.claims, problem.variables = [], ()
    return problem.ask != "table"


def _meaning(
    option: Option, problem: Problem, frame: Frame, language: Language
) -> Formula | str | None:
    text = unquoted(option.text)
    if problem.ask not in (*_SELECTING, "bindings", "certain", "solve", "possible"):
        named = (word for word, form in _VERDICTS.items() if re.fullmatch(form, text.lower()))
        return next(named, None) or option.catch_all
    if option.catch_all:
        return option.catch_all
    if problem.ask == "bindings":
        name = language.name(text)
        if name is None or len(problem.variables) > 1:
            return None
        return substitute(problem.claims[0].formula, {problem.variables[0]: name})
    if problem.ask in ("certain", "possible"):
        label = language.name(text) or text
        labelled = (c.formula for c in problem.claims if _plain(c.sentence) == _plain(label))
        return next(labelled, None)
    claim = language.claim(option.text)
    if claim is None or not problem.claims:
        return claim.formula if claim else None
    model = problem.claims[0].formula
    return equivalence(negation(model) if frame.denies else model, claim.formula)


def _plain(label: str) -> str:
    return re.sub(r"^(?:the|an?) ", "", label.lower().replace("_", " "))
