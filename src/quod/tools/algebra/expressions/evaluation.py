"""The value of an expression with no unknowns."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import sympy as sp

from quod.core.errors import LimitError, UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError, UndefinedError, to_text
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, constant, free_symbols, is_column, node, number, walk
from quod.notation.vocabulary import words
from quod.tools.algebra import constants, provisos
from quod.tools.algebra.checks import points
from quod.tools.algebra.conditions import has_plus_minus
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.present import equation, present, say, tree_of
from quod.tools.algebra.symbols import Symbols

_MAX_NODES_FOR_STEPS = 60
_ARITHMETIC = frozenset({"number", "neg", "add", "mul", "div", "pow", "percent"})
_PARTIAL = words("sqrt root ln log log10 log2 asin acos asec acsc acosh atanh")
_SLOW = words("integral limit sum product derivative")
_STAGES = (
    ("Work out the powers", {"pow", "percent"}),
    ("Multiply and divide", {"mul", "div"}),
    ("Add and subtract", {"add", "neg"}),
)


@dataclass
class Evaluation:
    tree: Node
    substituted: bool = False
    of_function: bool = False  # it uses a function that the problem defined

    @classmethod
    def read(cls, parts: Parts) -> "Evaluation | None":
        tree = parts.body
        if tree.head in ("set", "interval", "union", "intersection", "without", "list"):
            return None
        if tree.head == "constant" and tree.text not in ("pi", "e", "i"):
            return None
        if parts.degrees and not parts.angles_found:
            tree = node("div", node("mul", number(180), tree), constant("pi"))
        return cls(
            tree, parts.clauses.get("written", parts.body) != parts.body, bool(parts.definitions)
        )

    def solve(self, context: Context) -> Iterator[Solution]:
        _require_finite_where_cancelled(self.tree)
        raw = [as_written(Symbols().defined(form), form) for form in points.both_signs(self.tree)]
        notes = provisos.zero_to_the_zero(self.tree, [{}])
        if any(all(map(is_column, pair)) for pair in _neighbouring_factors(self.tree)):
            notes.append("Two columns have no matrix product, so this is their dot product.")
        if _leaves_the_reals(self.tree):
            if self.of_function:
                raise UndefinedError("This has no real value: it is outside the function's domain.")
            notes.append("A part of it has no real value, and takes its principal complex one.")
        for neat in (True, False):
            values = [tidied(value) for value in raw] if neat else raw
            value = sp.FiniteSet(*values) if has_plus_minus(self.tree) else values[0]
            if neat or values != [tidied(value) for value in raw]:
                yield present(
                    value, steps=self._steps(value), assumptions=notes, method="Compute exactly."
                )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        if not has_plus_minus(self.tree):
            return [points.same_value(self.tree, from_sympy(solution.value))]
        try:
            expected = [points.value_at(form) for form in points.both_signs(self.tree)]
            found = [points.value_at(from_sympy(value)) for value in solution.value]
        except (UndefinedError, NotEvaluableError) as error:
            return [Check("independent arithmetic", "inconclusive", str(error))]
        pairs = ((expected, found), (found, expected))
        same = all(any(points.close(a, b) for b in other) for one, other in pairs for a in one)
        fault = None if same else f"The values are {points.shown(expected)}."
        return [points.verdict("independent arithmetic", fault, "Each choice of signs agrees.")]

    def judge(
        self, answer: Node, solution: Solution | None, context: Context
    ) -> list[Check] | None:
        if solution is None or tree_of(solution.value) == answer or _is_number(answer):
            return None
        if answer == self.tree:
            return [Check("form", "failed", "That is the expression as it was given.")]
        if not getattr(solution.value, "is_Rational", False) or _is_mixed_number(answer):
            return None
        if points.same_value(self.tree, answer).status == "passed":
            return [
                Check("form", "inconclusive", f"It is equal, but {solution.answer} is simpler.")
            ]
        return None

    def _steps(self, value: sp.Basic) -> list[Step]:
        parts = list(walk(self.tree))
        steps = [say("Put in the given values", self.tree)] if self.substituted else []
        if len(parts) <= _MAX_NODES_FOR_STEPS and {part.head for part in parts} <= _ARITHMETIC:
            steps += _order_of_operations(self.tree)
        if self.tree.text == "det" and len(self.tree.args[0].args) in (2, 3):
            steps += _cofactors(self.tree.args[0], value)
        if len(parts) <= _MAX_NODES_FOR_STEPS and len(steps) < 2 and tree_of(value) != self.tree:
            return [*steps[: self.substituted], say("Evaluate", equation(self.tree, value))]
        return steps


def _require_finite_where_cancelled(tree: Node) -> None:
    """SymPy cancels equal integrals, and those multiplied by 0, before it finds their values."""
    closed = [part for part in walk(tree) if part.head in _SLOW and not free_symbols(part)]
    by_zero = any(part.head == "mul" and number(0) in part.args for part in walk(tree))
    for part in dict.fromkeys(closed):
        if (by_zero or closed.count(part) > 1) and Symbols().defined(part).is_finite is False:
            raise UnsolvedError(f"A part of it, {to_text(part)}, has no finite value.")


def _neighbouring_factors(tree: Node) -> Iterator[tuple[Node, Node]]:
    return (pair for part in walk(tree) if part.head == "mul" for pair in pairwise(part.args))


def _leaves_the_reals(tree: Node) -> bool:
    """Whether it holds something like sqrt(-4) or ln(-1), in a problem that has no i."""
    parts = list(walk(tree))
    risky = (
        part.text in _PARTIAL or (part.head == "pow" and not part.args[1].text.isdigit())
        for part in parts
    )
    if not any(risky) or constant("i") in parts or any(part.head in _SLOW for part in parts):
        return False
    try:
        return (
            points.defined_value(tree, {}) is None
            and points.defined_value(tree, {}, False) is not None
        )
    except (NotEvaluableError, LimitError):
        return False


def _cofactors(matrix: Node, value: sp.Basic) -> list[Step]:
    if matrix.head != "matrix":
        return []
    first, *rest = (row.args for row in matrix.args)
    products = []
    for column, entry in enumerate(first):
        rows = [row[:column] + row[column + 1 :] for row in rest]
        minor = rows[0][0]
        if len(rows) == 2:
            (a, b), (c, d) = rows
            minor = node("add", node("mul", a, d), node("neg", node("mul", b, c)))
        product = node("mul", entry, minor)
        products.append(node("neg", product) if column % 2 else product)
    return [say("Expand along the first row", node("add", *products)), say("Work it out", value)]


def as_written(value: sp.Basic, tree: Node) -> sp.Basic:
    """A vector comes back as a tuple, unless the problem wrote columns."""
    column = isinstance(value, sp.MatrixBase) and value.cols == 1
    return sp.Tuple(*value) if column and all(p.head != "matrix" for p in walk(tree)) else value


def tidied(value: sp.Basic) -> sp.Basic:
    if isinstance(value, sp.MatrixBase):
        return value.applyfunc(constants.tidy)
    if isinstance(value, sp.Tuple):
        return sp.Tuple(*map(tidied, value))
    return constants.tidy(value) if isinstance(value, sp.Expr) else value


def _order_of_operations(tree: Node) -> list[Step]:
    """One line for each round of operations whose operands are already numbers."""
    steps: list[Step] = []
    while True:
        for stage, heads in _STAGES:
            if (reduced := _reduced(tree, heads)) != tree:
                steps.append(say(stage, tree := reduced))
                break
        else:
            return steps


def _reduced(tree: Node, heads: set[str]) -> Node:
    if _is_number(tree):
        return tree
    if tree.head in heads and all(map(_is_number, tree.args)):
        value = Symbols().convert(tree)
        return (
            from_sympy(value) if value.is_Rational and max(abs(value.p), value.q) < 10**40 else tree
        )
    return Node(tree.head, tuple(_reduced(arg, heads) for arg in tree.args), tree.text)


def _is_mixed_number(tree: Node) -> bool:
    tree = tree.args[0] if tree.head == "neg" else tree
    return tree.head == "percent" or [part.head for part in tree.args] == ["number", "div"]


def _is_number(tree: Node) -> bool:
    """A literal, its negative, or a fraction in lowest terms."""
    if tree.head == "neg":
        return tree.args[0].head != "neg" and _is_number(tree.args[0])
    if tree.head == "div" and all(arg.text.isdigit() for arg in tree.args):
        return from_sympy(Symbols().convert(tree)) == tree
    return tree.head == "number"
