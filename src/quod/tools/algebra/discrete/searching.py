"""`enumerate`, which searches the integers, and `decide`, which tests a statement about numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import evaluate, inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import STATEMENTS, Node, substitute, walk
from quod.tools.algebra.discrete.recount import Recount
from quod.tools.algebra.discrete.search import EmptyError, Search
from quod.tools.algebra.discrete.sets import is_set, own_names
from quod.tools.algebra.present import present, text
from quod.tools.algebra.request import Request

_MOST_SHOWN = 20


def closed_tree(request: Request, body: str) -> Node | None:
    """The body with given values put in, if nothing else is given and nothing is left unknown."""
    tree = request.parse(body)
    conditions = request.take_conditions()
    values: dict[str, Node] = {}
    for relation in list(conditions.relations):
        if (
            relation.head == "="
            and relation.args[0].head == "symbol"
            and relation.args[0].text not in values
        ):
            values[relation.args[0].text] = relation.args[1]
            conditions.relations.remove(relation)
    for _ in values:
        tree = substitute(tree, values)
    undefined = any(part.head in ("apply", "index", "ellipsis", "plusminus") for part in walk(tree))
    return None if conditions or own_names(tree) or undefined else tree


def as_sympy(value: Any) -> Any:
    if isinstance(value, tuple):
        return sympy.Tuple(*map(as_sympy, value))
    return (
        sympy.Rational(value.numerator, value.denominator)
        if isinstance(value, int | Fraction)
        else value
    )


def same_number(claimed: Any, found: Any) -> bool:
    """Compares one of SymPy's values with one of the independent evaluator's."""
    ours = evaluate(from_sympy(claimed))
    if isinstance(ours, list) or isinstance(found, list) or found is None:
        return bool(ours == found)
    if isinstance(ours, Fraction) and isinstance(found, Fraction):
        return ours == found
    return bool(abs(inexact(ours) - inexact(found)) <= 1e-12 * abs(inexact(ours)))


def read_search(request: Request) -> "Enumeration | None":
    tree = closed_tree(request, request.body)
    return Enumeration(tree) if tree and any(map(is_set, walk(tree))) else None


def read_decision(request: Request) -> "Enumeration | None":
    tree = closed_tree(request, request.body)
    return Enumeration(tree) if tree and tree.head in STATEMENTS else None


@dataclass
class Enumeration:
    tree: Node

    def solve(self, context: Context) -> Iterator[Solution]:
        search = Search(context.deadline)
        try:
            found = search.value(self.tree)
        except EmptyError:
            found = []
        except ZeroDivisionError:
            raise UndefinedError("Division by zero.") from None
        if isinstance(found, bool):
            yield Solution(
                str(found),
                rf"\text{{{found}}}",
                method="Test the statement.",
                value=found,
                steps=self._reasons(found),
            )
            return
        if self.tree.head in STATEMENTS:
            raise UnsolvedError("The statement could not be decided.")
        value = (
            sympy.FiniteSet(*map(as_sympy, found)) if isinstance(found, list) else as_sympy(found)
        )
        steps = [Step(f"Try each of the {search.tried:,} candidates that the conditions allow.")]
        if 1 < len(search.listed) <= _MOST_SHOWN:
            steps.append(Step(f"These pass: {', '.join(text(as_sympy(v)) for v in search.listed)}"))
        yield present(value, steps=steps, method="Bound the integers, and try each.")

    def _reasons(self, verdict: bool) -> list[Step]:
        if verdict or self.tree.head != "in" or self.tree.args[1].text != "Primes":
            return []
        n = self.tree.args[0].text
        factor = n.isdigit() and next(
            (p for p in sympy.primerange(10_000) if int(n) % p == 0), None
        )
        return [Step(f"{n} is divisible by {factor}.")] if factor and int(n) > 1 else []

    def check(self, solution: Solution, context: Context) -> list[Check]:
        recount, claim = Recount(), solution.value
        method = "independent evaluation" if isinstance(claim, bool) else "a second enumeration"
        try:
            found = recount.value(self.tree)
        except UndefinedError:
            found = []
        except NotEvaluableError as error:
            return [Check(method, "inconclusive", str(error))]
        if isinstance(claim, bool):
            agree = claim == found
        elif isinstance(claim, sympy.Set):
            members = [evaluate(from_sympy(member)) for member in claim.args]
            agree = isinstance(found, list) and set(map(repr, members)) == set(map(repr, found))
        else:
            agree = same_number(claim, found)
        if not agree:
            return [Check(method, "failed", "A separate evaluation gives another answer.")]
        tried = (
            f"Trying {recount.trials:,} candidates with a separate evaluator"
            if recount.trials
            else "A separate evaluator"
        )
        scope = "" if recount.complete else " The bounds of the search are the solver's own."
        return [Check(method, "passed", f"{tried} gives the same answer.{scope}", recount.complete)]
