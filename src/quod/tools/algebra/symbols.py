"""The solvers' way from a tree to SymPy."""

from collections.abc import Iterable, Mapping

import sympy as sp
from sympy.matrices.exceptions import NonInvertibleMatrixError

from quod.core.errors import UnsolvedError
from quod.notation import UndefinedError
from quod.notation.symbolic import to_sympy
from quod.notation.tree import STATEMENTS, Node, free_symbols, value_of, walk
from quod.tools.algebra.conditions import MIRRORED, Conditions
from quod.tools.algebra.constants import is_undefined
from quod.tools.algebra.guards import guard_powers_at, guard_sizes

_CALCULUS = (sp.Integral, sp.Sum, sp.Product, sp.Limit, sp.Derivative, sp.Subs)
_MATRIX_FAULTS: dict[type, str] = {
    NonInvertibleMatrixError: "The matrix has no inverse: its determinant is 0.",
    sp.NonSquareMatrixError: "That needs a square matrix.",
    sp.ShapeError: "The sizes of the matrices or vectors do not match.",
}
_NO_NUMBERS = STATEMENTS | {"tuple", "list", "set", "interval", "matrix"}
_NO_VALUE = "This has no value: a function is used outside its domain."


def real(name: str) -> sp.Symbol:
    return sp.Symbol(name, real=True)


class Symbols:
    """Symbols that carry what the conditions say of them. By default every name is real."""

    def __init__(self, conditions: Conditions | None = None, positive: Iterable[str] = ()) -> None:
        conditions = conditions or Conditions()
        self._facts: dict[str, dict[str, bool]] = {name: {"positive": True} for name in positive}
        self._bounds: list[tuple[str, str, sp.Expr]] = []
        for name, domain in conditions.domains.items():
            self._facts.setdefault(name, {})["integer" if domain == "prime" else domain] = True
        for relation in conditions.relations:
            if relation.head in MIRRORED:
                self._bound(relation.head, *relation.args)
                self._bound(MIRRORED[relation.head], *reversed(relation.args))

    def _bound(self, order: str, subject: Node, limit: Node) -> None:
        if subject.head != "symbol" or free_symbols(limit):
            return
        value = to_sympy(limit)
        self._bounds.append((subject.text, order, value))
        side = 1 if order[0] == ">" else -1
        if (side * value).is_nonnegative:
            strict = "=" not in order or value != 0
            facts = ("positive", "nonnegative") if side > 0 else ("negative", "nonpositive")
            self._facts.setdefault(subject.text, {})[facts[not strict]] = True

    def __getitem__(self, name: str) -> sp.Symbol:
        facts = self._facts.get(name, {})
        if "positive" in facts and ("negative" in facts or "nonpositive" in facts):
            raise UnsolvedError(f"The conditions on {name} contradict each other.")
        return sp.Symbol(name) if "complex" in facts else sp.Symbol(name, **facts | {"real": True})

    def convert(self, tree: Node) -> sp.Basic:
        """Sums, integrals, limits and derivatives inside the tree are worked out."""
        names = {part.text for part in walk(tree) if part.head == "symbol"}
        guard_sizes(tree)
        _require_entries(tree)
        try:
            value = to_sympy(tree, {name: self[name] for name in names})
        except UndefinedError as error:
            raise UndefinedError(_MATRIX_FAULTS.get(type(error.__context__), str(error))) from None
        if value.has(*_CALCULUS):
            from quod.tools.algebra.calculus.nested import worked_out

            value = worked_out(value)
        if value.has(sp.ITE):  # SymPy's way of nesting cases, which the notation lacks
            value = value.replace(sp.ITE, lambda test, yes, no: (test & yes) | (~test & no))
        return self.without_bars(value)

    def defined(self, tree: Node) -> sp.Basic:
        """As `convert`, for a tree that must have a value."""
        for divisor in (part.args[1] for part in walk(tree) if part.head == "div"):
            if divisor.head != "number" or not value_of(divisor):
                _require_divisor(divisor)
        if is_undefined(value := self.convert(tree)):
            raise UndefinedError(_NO_VALUE)
        if any(isinstance(a, sp.MatrixBase) for f in value.atoms(sp.Function) for a in f.args):
            raise UnsolvedError("Quod does not apply this function to a matrix.")
        return value

    def without_bars(self, value: sp.Basic) -> sp.Basic:
        """Open each absolute value whose sign one bound decides."""
        for name, order, limit in self._bounds if value.has(sp.Abs) else ():
            moved = {self[name]: limit + (1 if order[0] == ">" else -1) * sp.Dummy(positive=True)}
            for bars in value.atoms(sp.Abs):
                inside = sp.factor(bars.args[0].xreplace(moved))
                if inside.is_positive or inside.is_negative:
                    value = value.xreplace({bars: bars.args[0] * (1 if inside.is_positive else -1)})
        return value


def _require_entries(tree: Node) -> None:
    rows = (row for part in walk(tree) if part.head == "matrix" for row in part.args)
    for entry in (entry for row in rows for entry in row.args):
        if entry.head in _NO_NUMBERS or entry.text in ("true", "false"):
            raise UndefinedError("The entries of a matrix are numbers or formulas.")


def _require_divisor(tree: Node) -> None:
    """SymPy makes 0 of 1/(1/0) and of 1/tan(pi/2)."""
    if any(part.head in ("integral", "limit", "sum", "product") for part in walk(tree)):
        return
    value = to_sympy(tree)
    if value == 0:
        raise UndefinedError("This divides by zero, so it has no value.")
    if is_undefined(value):
        raise UndefinedError(_NO_VALUE)


def signed(value: sp.Basic) -> sp.Basic:
    """Make odd roots real for negative numbers too; SymPy would take the complex root."""

    def is_odd_root(part: sp.Basic) -> bool:
        return bool(
            part.is_Pow and part.exp.is_Rational and part.exp.q > 1 and part.exp.q % 2
            and not part.base.is_nonnegative and not part.base.has(sp.I)
            and all(symbol.is_real for symbol in part.base.free_symbols)
        )  # fmt: skip

    def real_root(part: sp.Expr) -> sp.Expr:
        return sp.sign(part.base) ** (part.exp.p % 2) * sp.Abs(part.base) ** part.exp

    return value.replace(is_odd_root, real_root, simultaneous=False)


def at(value: sp.Basic, point: Mapping[sp.Symbol, sp.Expr]) -> sp.Basic:
    """The value at a point; nan where SymPy cannot even form it."""
    try:
        guard_powers_at(value, point)
        return signed(value).xreplace(dict(point))
    except (TypeError, ValueError, ZeroDivisionError):
        return sp.nan
