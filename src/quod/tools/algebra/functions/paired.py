"""Requests for two things at once, such as a domain and a range. Each keeps its own checks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation.tree import free_symbols
from quod.tools.algebra import registry
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.functions import PAIRS
from quod.tools.algebra.present import present
from quod.tools.algebra.request import Question, Request
from quod.tools.algebra.values import Labelled

_NONE = "none"


def read(request: Request) -> Question | None:
    verbs = PAIRS[request.verb]
    return _paired(request, {label: replace(request, verb=verb) for label, verb in verbs.items()})


def read_intercepts(request: Request) -> Question | None:
    curve = request.parse(request.body)
    if curve.head != "=" or set(free_symbols(curve)) != {"x", "y"}:
        return None
    on_curve = [*request.givens, request.body, "x in Reals", "y in Reals"]
    parts = {
        f"{axis}-intercept": replace(
            request, verb="find all", body=axis, givens=[*on_curve, f"{other} = 0"]
        )
        for axis, other in (("x", "y"), ("y", "x"))
    }
    return _paired(request, parts)


def _paired(request: Request, parts: dict[str, Request]) -> Question | None:
    questions = {}
    for label, part in parts.items():
        question = next(filter(None, (read(part) for read in registry.readers(part.verb))), None)
        if question is None or ((part.givens or part.over) and not part.conditions_taken):
            return None
        questions[label] = question
    request.conditions_taken = True
    return Paired(questions)


@dataclass
class Paired:
    questions: dict[str, Question]

    def solve(self, context: Context) -> Iterator[Solution]:
        found = {}
        for label, question in self.questions.items():
            part = next(iter(question.solve(context)), None)
            if part is None:
                raise UnsolvedError(f"Quod has no method for one part: {label}.")
            found[label] = part
        parts = list(found.values())
        values = [_NONE if part.answer is None else part.value for part in parts]
        solution = present(
            Labelled(tuple(zip(found, values, strict=True))),
            steps=[Step(label.capitalize(), None, part.steps) for label, part in found.items()],
            assumptions=[note for part in parts for note in part.assumptions],
            figure=parts[-1].figure,
            method=" ".join(dict.fromkeys(part.method for part in parts)),
        )
        yield supported(solution, found)

    def check(self, solution: Solution, context: Context) -> list[Check]:
        assert isinstance(solution, Supported)
        parts = []
        for label, value in solution.value.items:
            part = solution.support[label]
            claim = part if part.answer is None and value == _NONE else replace(part, value=value)
            parts.append(self.questions[label].check(claim, context))
        checks = [check for part in parts for check in part]
        confirmed = all(any(check.complete for check in part) for part in parts)
        return checks if confirmed else [replace(check, complete=False) for check in checks]
