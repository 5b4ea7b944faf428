"""Works out the sums, integrals, limits and derivatives that sit inside a larger expression."""

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.tools.algebra.constants import is_undefined


def worked_out(value: sp.Basic) -> sp.Basic:
    kinds = (sp.Integral, sp.Sum, sp.Product, sp.Limit, sp.Derivative, sp.Subs)
    return value.replace(lambda part: isinstance(part, kinds), _operation, simultaneous=False)


def _operation(part: sp.Expr) -> sp.Expr:
    result = part.args[0]
    if isinstance(part, sp.Subs):
        return part.doit()
    if isinstance(part, sp.Limit):
        from quod.tools.algebra.calculus.limits import one_sided

        f, x, point, side = part.args
        sides = set(one_sided(f, x, point, str(side)).values())
        result = sides.pop() if len(sides) == 1 else None
    elif isinstance(part, sp.Derivative):
        from quod.tools.algebra.calculus.differentiating import derivative

        if result.has(sp.Piecewise, sp.floor, sp.ceiling, sp.Max, sp.Min):
            raise UnsolvedError("Ask for the derivative of a function with jumps or cases alone.")
        for x, order in part.variable_count:
            result = derivative(result, x, order)
    else:
        for bounds in part.limits:
            result = None if result is None else _over(type(part), result, *bounds)
    if result is None or is_undefined(result):
        raise UnsolvedError(
            f"The {type(part).__name__.lower()} inside has no value that Quod can find."
        )
    return result


def _over(kind: type, f: sp.Expr, x: sp.Symbol, *bounds: sp.Expr) -> sp.Expr | None:
    if kind is sp.Integral:
        from quod.tools.algebra.calculus import antiderivatives, definite

        lettered = sp.Tuple(f, *bounds).free_symbols - {x}
        if bounds and lettered and definite.pole_provisos(f, x, *bounds):
            raise UnsolvedError("An integral inside may have a pole between its bounds.")
        found = definite.values(f, x, *bounds) if bounds else antiderivatives.candidates(f, x)
        result = next((candidate.value for candidate in found), None)
    else:
        from quod.tools.algebra.calculus.closed_forms import closed_form

        closed = closed_form(kind, f, x, *bounds)
        result = closed.value if closed and closed.condition == sp.true else None
    return result if isinstance(result, sp.Expr) else None
