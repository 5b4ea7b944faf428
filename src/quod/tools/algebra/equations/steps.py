"""The working that a textbook would show for an equation or a linear system."""

import sympy as sp

from quod.core.result import Step
from quod.notation.tree import COMPARISONS, Node, call, joined, node, number, symbol
from quod.tools.algebra.equations.atoms import restrictions
from quod.tools.algebra.equations.solver import Outcome, is_empty
from quod.tools.algebra.equations.system import System
from quod.tools.algebra.present import equation, say, text, tree_of
from quod.tools.algebra.values import Assignments, Periodic, ends, pieces

MAX_SYSTEM_SIZE = 6
_MAX_OPERATIONS = 60
_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}


def working(system: System, outcome: Outcome) -> list[Step]:
    stated = [relation for relation in system.relations if relation.head in COMPARISONS]
    equations = [relation for relation in stated if relation.head == "="]
    main = equations or stated
    sides = [
        [system.symbols.convert(side) for side in relation.args]
        for relation in main[:MAX_SYSTEM_SIZE]
    ]
    simple = all(
        isinstance(s, sp.Expr) and not s.is_Matrix and s.count_ops() < _MAX_OPERATIONS
        for p in sides
        for s in p
    )
    unknowns = [system.symbol(name) for name in system.unknowns]
    steps = []
    if simple and len(unknowns) == 1 and len(main) == 1:
        steps = _one_unknown(system, main[0], *sides[0], unknowns[0])
        if len(system.relations) > 1:
            steps.append(say("Keep the solutions that meet the other conditions."))
    elif simple and equations and 1 < len(unknowns) <= MAX_SYSTEM_SIZE >= len(equations):
        steps = _linear_system([left - right for left, right in sides], unknowns)
    for point in (
        outcome.rejected[:8]
        if len(system.relations) == 1 and not isinstance(outcome.value, Periodic)
        else []
    ):
        steps.append(say("This fails in the original, so reject it", equation(unknowns[0], point)))
    return [*steps, _conclusion(outcome.value, unknowns[0], bool(steps))][
        : len(steps) + (not _ends_with(steps, outcome.value, unknowns[0]))
    ]


def _ends_with(steps: list[Step], value: object, x: sp.Symbol) -> bool:
    single = isinstance(value, sp.FiniteSet) and len(value) == 1
    return bool(steps) and single and steps[-1].text.endswith(f": {x} = {text(value.args[0])}")  # type: ignore[attr-defined]


def _conclusion(value: object, x: sp.Symbol, worked: bool) -> Step:
    if is_empty(value):
        return say("No value satisfies every condition.")
    if isinstance(value, sp.FiniteSet) and len(value) <= 8:
        found = joined("or", [equation(x, ends(piece)[0]) for piece in pieces(value)])
        return say("So" if worked else "Solve", found)
    return say(
        "The solutions" if isinstance(value, Assignments | Periodic) else "The solution set", value
    )


def _one_unknown(
    system: System, relation: Node, left: sp.Expr, right: sp.Expr, x: sp.Symbol
) -> list[Step]:
    order, steps = relation.head, []
    needs = [a for a in restrictions(relation, system.symbols, system.is_real) if a.order != "edge"]
    if needs:
        steps.append(
            say("The domain needs", joined("items", [equation(a.value, 0, a.order) for a in needs]))
        )
    if order == "=" and not (left - right).is_rational_function(x):
        cleared = _without_root(left - right, x)
        if cleared is None:
            return steps + _substitution(left - right, x)
        steps.append(say("Isolate the square root, and square both sides", equation(*cleared)))
        left, right = cleared
    if not (left - right).is_rational_function(x):
        return [*steps, say("Test a point between each pair of zeros and ends of the domain.")]
    bottom = sp.lcm(sp.together(left).as_numer_denom()[1], sp.together(right).as_numer_denom()[1])
    if bottom.has(x) and order != "=":
        together = equation(sp.factor(left - right), 0, order)
        return [
            *steps,
            say("Write one fraction", together),
            say("Test the sign between its zeros and poles."),
        ]
    if bottom != 1 and (bottom.has(x) or bottom.is_positive):
        left, right = (sp.expand(sp.cancel(side * bottom)) for side in (left, right))
        steps.append(
            say(f"Multiply both sides by {text(sp.factor(bottom))}", equation(left, right, order))
        )
    elif right == 0 and (left.is_Mul or left.is_Pow) and sp.degree(left, x) > 1:
        return [*steps, *_factors(left, x, order)]
    elif _is_bracketed(relation) or (left, right) != (sp.expand(left), sp.expand(right)):
        left, right = sp.expand(left), sp.expand(right)
        steps.append(say("Multiply out and collect like terms", equation(left, right, order)))
    if sp.degree(left - right, x) == 1:
        return steps + _linear(left, right, x, order)
    return steps + _polynomial(left, right, x, order)


def _is_bracketed(tree: Node) -> bool:
    inside = tree.head in ("mul", "neg") and any(arg.head == "add" for arg in tree.args)
    return inside or any(map(_is_bracketed, tree.args))


def _without_root(f: sp.Expr, x: sp.Symbol) -> tuple[sp.Expr, sp.Expr] | None:
    roots = [p for p in f.atoms(sp.Pow) if p.exp == sp.S.Half and p.has(x)]
    rest, term = f.as_independent(*roots, as_Add=True) if len(roots) == 1 else (f, f)
    if (
        len(roots) == 1
        and rest.is_rational_function(x)
        and (term / roots[0]).is_rational_function(x)
    ):
        return term**2, (-rest) ** 2
    return None


def _substitution(f: sp.Expr, x: sp.Symbol) -> list[Step]:
    u = sp.Symbol("v" if x.name == "u" else "u", real=True)
    for inner in sorted(f.atoms(sp.Function, sp.Pow), key=sp.default_sort_key):
        outer = f.subs(inner, u) if inner.has(x) and not inner.is_rational_function(x) else f
        if not outer.has(x) and outer.is_polynomial(u) and sp.degree(outer, u) <= 2:
            levels = joined("or", [equation(inner, level) for level in sp.roots(outer, u)])
            if sp.degree(outer, u) == 1:
                return [say(f"Isolate {text(inner)}", levels)]
            return [say(f"With {u} = {text(inner)}", equation(outer, 0)), say("So", levels)]
    return []


def _linear(left: sp.Expr, right: sp.Expr, x: sp.Symbol, order: str) -> list[Step]:
    steps = []
    if not left.has(x):
        left, right, order = right, left, _FLIPPED[order]
        steps.append(say("Swap the sides", equation(left, right, order)))
    for moved in (right.as_independent(x, as_Add=True)[1], left.as_independent(x, as_Add=True)[0]):
        if moved != 0:
            left, right = left - moved, right - moved
            adding = moved.could_extract_minus_sign()
            words = f"Add {text(-moved)} to" if adding else f"Subtract {text(moved)} from"
            steps.append(say(f"{words} both sides", equation(left, right, order)))
    if (rate := left.diff(x)) != 1:
        flips = bool(rate.is_negative) and order != _FLIPPED[order]
        words = f"Divide both sides by {text(rate)}" + ", which reverses the inequality" * flips
        steps.append(say(words, equation(x, right / rate, _FLIPPED[order] if flips else order)))
    return steps


def _polynomial(left: sp.Expr, right: sp.Expr, x: sp.Symbol, order: str) -> list[Step]:
    f = sp.expand(left - right)
    if not f.has(x):
        return [say(f"The terms in {x} cancel", equation(f, 0, order))]
    steps = [say("Move every term to one side", equation(f, 0, order))] if right != 0 else []
    product = sp.factor(f)
    if sum(g.has(x) for g in sp.Mul.make_args(product)) > 1 or product.as_coeff_Mul()[1].is_Pow:
        return [*steps, say("Factor", equation(product, 0, order)), *_factors(product, x, order)]
    steps += _formula(f, x) if sp.degree(f, x) == 2 else []
    return steps + [say("Test the sign between the zeros.")] * (order != "=")


def _factors(product: sp.Expr, x: sp.Symbol, order: str) -> list[Step]:
    factors = [g.as_base_exp()[0] for g in product.as_ordered_factors() if g.has(x)]
    words = "A product is zero when a factor is" if order == "=" else "The sign can change where"
    steps = [say(words, joined("or", [equation(g, 0) for g in factors]))]
    steps += [s for g in factors if sp.degree(g, x) == 2 for s in _formula(g, x)]
    return steps + [say("Test the sign between these points.")] * (order != "=")


def _formula(f: sp.Expr, x: sp.Symbol) -> list[Step]:
    a, b, c = sp.Poly(f, x).all_coeffs()
    discriminant = sp.expand(b * b - 4 * a * c)
    spelled = node(
        "add",
        node("pow", tree_of(b), number(2)),
        node("neg", node("mul", number(4), tree_of(a), tree_of(c))),
    )
    steps = [
        say(
            f"With a = {text(a)}, b = {text(b)} and c = {text(c)}, the discriminant is",
            equation(spelled, discriminant),
        )
    ]
    if discriminant.is_negative and x.is_real:
        return [*steps, say("It is negative, so there is no real root.")]
    root = node("plusminus", call("sqrt", tree_of(discriminant)))
    top = root if b == 0 else node("add", tree_of(-b), root)
    return [
        *steps,
        say(
            "Use the quadratic formula", node("=", symbol(x.name), node("div", top, tree_of(2 * a)))
        ),
    ]


def _linear_system(gaps: list[sp.Expr], unknowns: list[sp.Symbol]) -> list[Step]:
    rows = [sp.expand(gap) for gap in gaps]
    if not all(
        row.is_polynomial() and all(row.diff(u).is_Rational for u in unknowns) for row in rows
    ):
        return []

    def shown(row: sp.Expr) -> Node:
        constant, rest = row.as_independent(*unknowns, as_Add=True)
        return equation(rest, -constant)

    steps = [say(f"Equation {k + 1}", shown(row)) for k, row in enumerate(rows)]
    pivots: dict[int, sp.Symbol] = {}
    for u in unknowns:
        free = [k for k, row in enumerate(rows) if k not in pivots and row.has(u)]
        if not free:
            continue
        pivot = min(free, key=lambda k: abs(rows[k].diff(u)) != 1)
        pivots[pivot] = u
        for k in (k for k in free if k != pivot):
            factor = rows[k].diff(u) / rows[pivot].diff(u)
            rows[k] = sp.expand(rows[k] - factor * rows[pivot])
            times = "" if abs(factor) == 1 else f"{text(abs(factor))} times "
            words = (
                f"Add {times}equation {pivot + 1} to"
                if factor < 0
                else f"Subtract {times}equation {pivot + 1} from"
            )
            steps.append(say(f"{words} equation {k + 1} to remove {u}", shown(rows[k])))
    if any(row != 0 for k, row in enumerate(rows) if k not in pivots):
        return [*steps, say("That cannot hold, so the equations contradict each other.")]
    known: dict[sp.Symbol, sp.Expr] = {}
    for k, u in reversed(pivots.items()):
        row = rows[k].xreplace(known)
        words = (
            f"Put that into equation {k + 1}, and solve"
            if row != rows[k]
            else f"Solve equation {k + 1}"
        )
        known[u] = sp.expand(-row.subs(u, 0) / row.diff(u))
        steps.append(say(f"{words} for {u}", equation(u, known[u])))
    return steps
