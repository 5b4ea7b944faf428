"""Judges someone's answer to an algebra problem, and finds the first faulty line of their working.

A question may offer `judge(answer: Node, solution, context)`, which returns the checks of that
answer, or None to leave it to plain comparison. `judge_text(answer: str, context)` does the same
for an answer that is no formula, such as a ratio.
"""

import re
from functools import partial

import sympy as sp

from quod.core.errors import InputError, UnsolvedError
from quod.core.result import Check, Judgement
from quod.core.tool import Context, Solution
from quod.notation.equivalence import equivalent
from quod.notation.extraction import marked_answer
from quod.notation.tree import Node, free_symbols, walk
from quod.tools.algebra import working
from quod.tools.algebra.checks import points
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.language import Task
from quod.tools.algebra.present import text
from quod.tools.algebra.values import Labelled

MAX_LINES = 200
_SECONDS = 30.0
_OPERATIONS = ("integral", "derivative", "limit", "sum", "product")
_DIVERGES = re.compile(
    r"(?:it |the (?:series|sum|integral) )?(?:diverges|(?:is )?divergent|does not converge)", re.I
)
_LEAD_IN = re.compile(
    r"(?:step \d+[:.)]|\d+[.)]\s|[-*•]\s+(?=\D)|=>|[⇒⟹⇔∴→]|\\(?:Rightarrow|implies|iff|therefore)\b"
    r"|(?:so|thus|hence|then|therefore|answer|final answer|the answer is)\b[,:]?)\s*",
    re.I,
)


def judge(task: Task, solution: Solution | None, answer: str, context: Context) -> Judgement | None:
    lines = [
        (number, _bare(line)) for number, line in enumerate(answer.splitlines(), 1) if line.strip()
    ]
    if len(lines) > MAX_LINES:
        return Judgement("undecided", f"Working is followed for {MAX_LINES} lines at most.")
    if whole := (len(lines) > 1 and "\\begin" in answer and _parsed(task, answer)):
        return _final(task, solution, [whole], answer, context)
    trees = [_parsed(task, line.lstrip("=≈ ")) for _, line in lines]
    if trees[-1] is None and (marked := marked_answer(lines[-1][1])):
        trees[-1] = _parsed(task, marked)
    final = _final(task, solution, trees, lines[-1][1], context)
    if len(lines) == 1 or solution is None:
        return final
    ends_well = final is not None and final.verdict == "right"
    read = [
        working.Line(number, line, tree)
        for (number, line), tree in zip(lines, trees, strict=True)
        if tree
    ]
    fault = attempt(lambda: working.first_fault(task.question, solution, read, ends_well), _SECONDS)
    if fault:
        line, reason = fault
        luck = " The final answer is right all the same." * ends_well
        return Judgement(
            "wrong", f"Line {line.number} does not follow. {reason}{luck}", line.number
        )
    if final is not None and final.verdict == "wrong":
        return Judgement(
            "wrong", f"Line {lines[-1][0]} does not follow. {final.reason}", lines[-1][0]
        )
    if final is not None and (
        unread := [str(number) for (number, _), tree in zip(lines, trees, strict=True) if not tree]
    ):
        final.reason += f" Not read as mathematics: line {', '.join(unread)}."
    return final


def _bare(line: str) -> str:
    line = line.strip().removesuffix("\\\\").replace("&", "").rstrip(". ")
    while lead := _LEAD_IN.match(line):
        line = line[lead.end() :]
    return line.replace("≈", "=")


def _parsed(task: Task, line: str) -> Node | None:
    try:
        return task.vocabulary.parse(
            re.sub(r"\bfor (?:any|all|every|some)? ?integers? (\w)$", r", \1 in Z", line)
        )
    except InputError:
        return None


def _final(
    task: Task, solution: Solution | None, trees: list[Node | None], last: str, context: Context
) -> Judgement | None:
    if solution and (by_words := _by_words(solution, last)):
        return by_words
    if (own := getattr(task.question, "judge_text", None)) and (checks := own(last, context)):
        return _verdict(checks)
    if trees[-1] is None:
        return None
    if task.style and solution and solution.answer:
        agrees = any(equivalent(form, last) for form in (solution.answer, text(solution.value)))
        return (
            Judgement("right", f"It agrees with {solution.answer}.")
            if agrees
            else Judgement("wrong", f"The answer is {solution.answer}.")
        )
    verdicts = (
        _verdict(_checks(task, solution, claim, context))
        for claim in working.final_claims(task.question, trees)
    )
    found = None
    for found in verdicts:
        if found and found.verdict == "right":
            break
    return found


def _checks(
    task: Task, solution: Solution | None, claim: Node, context: Context
) -> list[Check] | None:
    if any(part.head in _OPERATIONS for part in walk(claim)):
        return [Check("form", "inconclusive", "It has not been worked out yet.")]
    if _is_rounded(claim) and not hasattr(task.question, "system"):
        return None
    try:
        own = getattr(task.question, "judge", None)
        checks = attempt(partial(own, claim, solution, context), _SECONDS) if own else None
        return checks if checks is not None or solution is None else _same_value(solution, claim)
    except (UnsolvedError, InputError):
        return None


def _is_rounded(claim: Node) -> bool:
    return working.has_decimal(claim) and all(p.head in ("number", "neg") for p in walk(claim))


def _same_value(solution: Solution, claim: Node) -> list[Check] | None:
    ours = working.expression_of(solution)
    if ours is None or claim.head in ("items", "set") or working.has_decimal(claim):
        return None
    if not set(free_symbols(claim)) <= set(free_symbols(ours)):
        return None
    check = points.same_value(ours, claim)
    return [check] if check.status == "passed" or free_symbols(ours) else None


def _by_words(solution: Solution, last: str) -> Judgement | None:
    """Answers that are phrases, or hold labels, on either side."""
    value, agrees = solution.value, Judgement("right", f"It agrees with “{solution.answer}”.")
    infinite = isinstance(value, sp.Expr) and value in (sp.oo, -sp.oo)
    if _DIVERGES.fullmatch(last):
        if infinite or solution.answer in ("diverges", "does not exist"):
            return agrees
        return Judgement("wrong", f"The answer is {solution.answer}.") if solution.answer else None
    if solution.answer == "diverges" and any(equivalent(end, last) for end in ("oo", "-oo")):
        return Judgement("undecided", "It does diverge; Quod has not found in which direction.")
    if isinstance(value, Labelled):
        bare = ", ".join(text(item) for _, item in value.items)
        labels = "|".join(re.escape(label) for label, _ in value.items)
        stated = [part.strip(" :=,;") for part in re.split(rf"(?i)\b(?:{labels})\b", last)]
        in_order = re.findall(rf"(?i)\b(?:{labels})\b", last.lower())
        expected = [label.lower() for label, _ in value.items]
        fits = in_order == expected[len(expected) - len(in_order) :]
        if fits and equivalent(f"[{bare}]", f"[{', '.join(filter(None, stated))}]"):
            return agrees
    return None


def _verdict(checks: list[Check] | None) -> Judgement | None:
    if not checks:
        return None
    if failed := next((check for check in checks if check.status == "failed"), None):
        return Judgement("wrong", failed.detail)
    if any(check.complete for check in checks):
        return Judgement("right", " ".join(check.detail for check in checks))
    doubts = [
        check for check in checks if check.status == "inconclusive" and check.method == "form"
    ]
    return Judgement("undecided", doubts[0].detail) if doubts else None
