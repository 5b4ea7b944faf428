"""`iterate`: the value of terms of a sequence or function that is defined by recurrence."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

import sympy

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError, sizes
from quod.notation.numeric import evaluate
from quod.notation.symbolic import to_sympy
from quod.notation.tree import Node, free_symbols, number, rewrite, substitute, value_of, walk
from quod.tools.algebra.discrete.searching import same_number
from quod.tools.algebra.present import present
from quod.tools.algebra.request import Request

MAX_TERMS = 20_000
_TERMS = ("index", "apply")
_LARGEST_TERM = 400  # operations in an irrational term


@dataclass(frozen=True)
class Rule:
    """`name(variable + shift) = body`."""

    name: str
    variable: str
    shift: int
    body: Node


class _MissingError(Exception):
    def __init__(self, name: str, index: Any) -> None:
        self.term = name, index


def read(request: Request) -> "Recurrence | None":
    goal = request.parse(request.body)
    conditions = request.take_conditions()
    names = {
        part.text
        for tree in (goal, *conditions.relations)
        for part in walk(tree)
        if part.head in _TERMS
    }
    question = Recurrence(_indexed(goal, names))
    for relation in conditions.relations:
        if not question.accept(_indexed(relation, names)):
            return None
    counters = {rule.variable for rule in question.rules.values()}
    stray = set(free_symbols(question.goal)) | (set(conditions.domains) - counters)
    stray |= {name for bound in question.ranges for name in free_symbols(bound)} - counters
    if stray or not question.rules or conditions.identities or conditions.roots:
        return None
    return question


def _indexed(tree: Node, names: set[str]) -> Node:
    """Read `a_1` and `a_n` as terms too, once another formula shows that `a` is a sequence."""

    def change(part: Node) -> Node:
        stem, _, label = part.text.partition("_")
        if part.head != "symbol" or stem not in names or not label:
            return part
        return Node("index", (Node("number" if label.isdigit() else "symbol", text=label),), stem)

    return rewrite(tree, change)


@dataclass
class Recurrence:
    goal: Node
    rules: dict[str, Rule] = field(default_factory=dict)
    starts: dict[tuple[str, Fraction], Node] = field(default_factory=dict)
    ranges: list[Node] = field(default_factory=list)  # where the rules hold, as in n >= 2

    def accept(self, relation: Node) -> bool:
        if not any(part.head in _TERMS for part in walk(relation)):
            self.ranges.append(relation)
            return relation.head != "="
        if relation.head != "=":
            return False
        term, body = relation.args
        if term.head not in _TERMS or len(term.args) != 1:
            return False
        index = term.args[0]
        if any(part.head in _TERMS for part in walk(index)):
            return False
        if not (variables := free_symbols(index)):
            key = term.text, evaluate(index)
            if not isinstance(key[1], Fraction):
                return False
            known = key in self.starts
            self.starts[key] = body
            return not known and not free_symbols(body)
        if (
            len(variables) > 1
            or term.text in self.rules
            or set(free_symbols(body)) - set(variables)
        ):
            return False
        places = [evaluate(index, {variables[0]: n}) for n in (3, 4, 5)]
        if not all(isinstance(place, Fraction) for place in places):
            return False
        at = [place - n for n, place in enumerate(places, 3)]
        self.rules[term.text] = Rule(term.text, variables[0], int(at[0]), body)
        return bool(at[0] == at[1] == at[2] == int(at[0]))

    def _definition(self, name: str, index: Fraction) -> Node:
        """The formula for one term."""
        if (name, index) in self.starts:
            return self.starts[name, index]
        if (rule := self.rules.get(name)) is None:
            raise UnsolvedError(f"Nothing defines {name} at {index}.")
        counter = {rule.variable: number(index - rule.shift)}
        bounds = [substitute(r, counter) for r in self.ranges if rule.variable in free_symbols(r)]
        if not all(map(evaluate, bounds)):
            raise UnsolvedError(f"The rule for {name} does not reach {index}.")
        return substitute(rule.body, counter)

    def solve(self, context: Context) -> Iterator[Solution]:
        known: dict[tuple[str, Fraction], Any] = {}
        waiting: list[tuple[str, Fraction]] = []
        while True:
            context.deadline.enforce()
            try:
                value = self._exactly(
                    self._definition(*waiting[-1]) if waiting else self.goal, known
                )
            except _MissingError as missing:
                if missing.term in waiting[-50:] or len(known) + len(waiting) > MAX_TERMS:
                    raise UnsolvedError(
                        f"The recurrence does not reach a known term in {MAX_TERMS:,} steps."
                    ) from None
                waiting.append(missing.term)
                continue
            if not waiting:
                yield present(value, method="Apply the recurrence term by term.")
                return
            known[waiting.pop()] = value

    def _exactly(self, tree: Node, known: dict[tuple[str, Fraction], Any]) -> Any:
        def value(part: Node) -> Any:
            if part.head == "cases":
                chosen = (
                    piece.args[0] for piece in part.args if value(piece.args[1]) == sympy.true
                )
                if (branch := next(chosen, None)) is None:
                    raise UnsolvedError("No case of the definition applies.")
                return value(branch)
            if part.head in ("sum", "product"):
                low, high = (value(end) for end in part.args[2:])
                if not (low.is_Integer and high.is_Integer and high - low <= MAX_TERMS):
                    raise UnsolvedError("Only a finite sum of terms is worked out.")
                terms = (
                    value(substitute(part.args[0], {part.args[1].text: number(k)}))
                    for k in range(low, high + 1)
                )
                return (sympy.Add if part.head == "sum" else sympy.Mul)(*terms)
            if not any(inner.head in (*_TERMS, "cases") for inner in walk(part)):
                return to_sympy(part).doit()
            args = [value(arg) for arg in part.args]
            if part.head not in _TERMS:
                places = tuple(Node("symbol", text=f"#{n}") for n in range(len(args)))
                return to_sympy(
                    Node(part.head, places, part.text),
                    {p.text: a for p, a in zip(places, args, strict=True)},
                )
            if len(args) != 1 or not args[0].is_Rational:
                raise UnsolvedError("A term's index must be a rational number.")
            key = part.text, Fraction(args[0].p, args[0].q)
            if key not in known:
                raise _MissingError(*key)
            return known[key]

        result = value(tree)
        if result.is_Rational:
            sizes.guard_digits(max(abs(result.p), result.q).bit_length() * 0.3)
            return result
        if result.has(sympy.zoo, sympy.nan) or sympy.count_ops(result) > _LARGEST_TERM:
            raise UnsolvedError("A term is undefined, or too involved to keep exact.")
        return sympy.expand(sympy.radsimp(result))

    def check(self, solution: Solution, context: Context) -> list[Check]:
        known: dict[tuple[str, Any], Any] = {}

        def term(name: str, index: Any) -> Any:
            if (name, index) not in known:
                if (name, index) in self.starts:
                    known[name, index] = evaluate(self.starts[name, index], functions)
                else:
                    rule = self.rules[name]
                    known[name, index] = evaluate(
                        rule.body, {**functions, rule.variable: index - rule.shift}, 60
                    )
            return known[name, index]

        names = {*self.rules, *(name for name, _ in self.starts)}
        functions: dict[str, Callable[[Any], Any]] = {name: partial(term, name) for name in names}
        try:
            self._work_forwards(term)
            found = evaluate(self.goal, functions)
        except (RecursionError, KeyError, NotEvaluableError):
            return [Check("running the recurrence again", "inconclusive", "It runs too deep.")]
        if not same_number(solution.value, found):
            return [Check("running the recurrence again", "failed", "It gives another value.")]
        return [
            Check("running the recurrence again", "passed", "A separate evaluator agrees.", True)
        ]

    def _work_forwards(self, term: Callable[[str, Any], Any]) -> None:
        """Fill in the early terms in order, so that a late one needs no deep recursion."""
        furthest = max((value_of(p) for p in walk(self.goal) if p.head == "number"), default=0)
        for name, start in self.starts:
            if name in self.rules and start == max(at for own, at in self.starts if own == name):
                for step in range(1, min(int(furthest - start), MAX_TERMS)):
                    term(name, start + step)
