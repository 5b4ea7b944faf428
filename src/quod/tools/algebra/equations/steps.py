"""The working that a textbook would show for an equation, an inequality or a system."""

import sympy as sp

from quod.core.result import Step
from quod.notation.tree import COMPARISONS, Node, joined
from quod.tools.algebra import constants
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations.atoms import restrictions
from quod.tools.algebra.equations.rational_steps import FLIPPED, rational_working
from quod.tools.algebra.equations.solver import Outcome, is_empty
from quod.tools.algebra.equations.system import System
from quod.tools.algebra.equations.system_steps import system_working
from quod.tools.algebra.guards import degree_of
from quod.tools.algebra.present import equation, say, terms, text
from quod.tools.algebra.values import Assignments, Periodic, ends, pieces

MAX_SYSTEM_SIZE = 6
_MAX_OPERATIONS = 60
_MAX_DEGREE = 24
_SECONDS = 5.0
_MOST_REJECTED = 8


def working(system: System, outcome: Outcome) -> list[Step]:
    """The answer does not rest on the working, so one that cannot be written is left out."""
    x = system.symbol(system.unknowns[0])
    steps = attempt(lambda: _method(system, outcome), _SECONDS) or []
    last = _conclusion(outcome.value, x, bool(steps))
    repeated = steps and steps[-1].text.endswith(last.text[last.text.find(":") :])
    return steps if repeated and last.latex else [*steps, last]


def _method(system: System, outcome: Outcome) -> list[Step]:
    stated = [relation for relation in system.relations if relation.head in COMPARISONS]
    equations = [relation for relation in stated if relation.head == "="]
    main, unknowns = equations or stated, [system.symbol(name) for name in system.unknowns]
    if not 0 < len(main) <= MAX_SYSTEM_SIZE >= len(unknowns):
        return []
    sides = [system.symbols.convert(side) for relation in main for side in relation.args]
    if not all(isinstance(s, sp.Expr) and not s.is_Matrix for s in sides):
        return []
    if (
        max(side.count_ops() for side in sides) > _MAX_OPERATIONS
        or max(map(degree_of, sides)) > _MAX_DEGREE
    ):
        return []
    if len(unknowns) > 1:
        gaps = [left - right for left, right in zip(sides[::2], sides[1::2], strict=True)]
        return system_working(gaps, unknowns) if equations else []
    if len(main) > 1:
        parts = [say("Solve", relation, _one_relation(system, relation)) for relation in main]
        return [*parts, say("Keep what they have in common.")]
    steps = _one_relation(system, main[0])
    if len(system.relations) > 1:
        return [*steps, say("Keep the solutions that meet the other conditions.")]
    corners = [bars.args[0] for bars in sp.Tuple(*sides).atoms(sp.Abs, sp.sign)]
    for point in outcome.rejected[:_MOST_REJECTED] if steps else []:
        if not any(constants.is_zero(u.xreplace({unknowns[0]: point})) for u in corners):
            steps.append(
                say("This fails in the original, so reject it", equation(unknowns[0], point))
            )
    return steps


def _conclusion(value: object, x: sp.Symbol, worked: bool) -> Step:
    if is_empty(value):
        return say("No value satisfies every condition.")
    if isinstance(value, sp.FiniteSet) and len(value) <= 8:
        found = joined("or", [equation(x, ends(piece)[0]) for piece in pieces(value)])
        return say("So" if worked else "Solve", found)
    return say(
        "The solutions" if isinstance(value, Assignments | Periodic) else "The solution set", value
    )


def _one_relation(system: System, relation: Node) -> list[Step]:
    left, right = sides = [system.symbols.convert(side) for side in relation.args]
    needs = [a for a in restrictions(relation, system.symbols, system.is_real) if a.order != "edge"]
    conditions = [equation(a.value, 0, a.order) for a in needs]
    steps = [say("The domain needs", joined("items", conditions))] if needs else []
    collected = any(
        len(terms(tree)) != len(sp.Add.make_args(side))
        for tree, side in zip(relation.args, sides, strict=True)
    )
    x = system.symbol(system.unknowns[0])
    return steps + _solving(left, right, x, relation.head, collected or _is_bracketed(relation))


def _is_bracketed(tree: Node) -> bool:
    inside = tree.head in ("mul", "neg") and any(arg.head == "add" for arg in tree.args)
    return inside or any(map(_is_bracketed, tree.args))


def _solving(
    left: sp.Expr, right: sp.Expr, x: sp.Symbol, order: str = "=", untidy: bool = False
) -> list[Step]:
    f = left - right
    if f.is_rational_function(x):
        return rational_working(left, right, x, order, untidy)
    if steps := _absolute(f, x, order):
        return steps
    if order != "=":
        return [say("Test a point between each pair of zeros and ends of the domain.")]
    return _squaring(f, x) or _logarithms(f, x) or _one_function(f, x, left)


def _absolute(f: sp.Expr, x: sp.Symbol, order: str) -> list[Step]:
    bars = [part for part in f.atoms(sp.Abs) if part.has(x)]
    scale = f.coeff(bars[0]) if len(bars) == 1 else sp.S.Zero
    if (
        not scale.is_nonzero
        or order == "!="
        or (size := bars[0] - sp.expand(f / scale)).has(sp.Abs)
    ):
        return []
    order, inside = FLIPPED[order] if scale.is_negative else order, bars[0].args[0]
    steps = [say("Isolate the absolute value", equation(bars[0], size, order))] * (scale != 1)
    if size.is_negative:
        return [*steps, say("An absolute value is never negative.")]
    for words, side, way in (
        ("Both" if order[0] == "<" else "Either", size, order),
        ("And" if order[0] == "<" else "Or", -size, FLIPPED[order]),
    ):
        steps.append(say(words, equation(inside, side, way), _solving(inside, side, x, way)))
    return steps


def _squaring(f: sp.Expr, x: sp.Symbol) -> list[Step]:
    roots = sorted((p for p in f.atoms(sp.Pow) if p.exp == sp.S.Half and p.has(x)), key=str)
    if not 0 < len(roots) <= 2 or not all(root.base.is_rational_function(x) for root in roots):
        return []
    rest, term = f.as_independent(roots[0], as_Add=True)
    left, right = sp.expand(term**2), sp.expand(rest**2)
    left_over = [p for p in (left - right).atoms(sp.Pow) if p.exp == sp.S.Half and p.has(x)]
    if len(left_over) >= len(roots):
        return []
    step = say("Isolate a square root, and square both sides", equation(left, right))
    return [step, *_solving(left, right, x)]


def _logarithms(f: sp.Expr, x: sp.Symbol) -> list[Step]:
    level, moving = sp.expand_mul(f).as_independent(x, as_Add=True)
    parts = [term.as_independent(x, as_Add=False) for term in moving.as_ordered_terms()]
    if not all(isinstance(g, sp.log) and g.args[0].is_rational_function(x) for _, g in parts):
        return []
    unit = min((abs(scale) for scale, _ in parts), key=float)
    if not all((scale / unit).is_Integer for scale, _ in parts):
        return []
    product = sp.Mul(*(g.args[0] ** (scale / unit) for scale, g in parts))
    size = constants.tidy(sp.exp(sp.expand(-level / unit)))
    words = "Combine the logarithms, and undo them" if len(parts) > 1 else "Undo the logarithm"
    return [say(words, equation(product, size)), *_solving(product, size, x)]


def _one_function(f: sp.Expr, x: sp.Symbol, left: sp.Expr) -> list[Step]:
    """The equation is linear or quadratic in one function of the unknown."""
    u = sp.Symbol("v" if x.name == "u" else "u", real=True)
    for inner in sorted(f.atoms(sp.Function, sp.Pow), key=sp.default_sort_key):
        outer = f.subs(inner, u) if inner.has(x) and not inner.is_rational_function(x) else f
        if outer.has(x) or not outer.is_polynomial(u) or sp.degree(outer, u) > 2:
            continue
        levels = list(sp.roots(outer, u))
        stated = joined("or", [equation(inner, level) for level in levels])
        if sp.degree(outer, u) == 2:
            steps = [
                say(f"With {u} = {text(inner)}", equation(outer, 0)),
                say("Its roots give", stated),
            ]
        else:
            steps = [say(f"Isolate {text(inner)}", stated)] * (left != inner)
        base, power = inner.as_base_exp()
        for level in (level for level in levels if level.is_positive and not base.has(x)):
            size = constants.tidy(sp.log(level) / sp.log(base))
            steps += [say("Take logarithms", equation(power, size)), *_solving(power, size, x)]
        return steps
    return []
