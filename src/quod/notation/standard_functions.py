"""The built-in functions, each with a SymPy meaning and an independent one."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

from quod.notation import arithmetic, grids, sizes
from quod.notation.errors import NotEvaluableError, UndefinedError
from quod.notation.functions import Function


def _shared(name: str, *aliases: str, prefix: bool = True, called: str = "") -> Function:
    """A function that SymPy and mpmath both have, under one name."""
    return Function(
        name,
        symbolic=lambda sympy, x: getattr(sympy, called or name)(x),
        numeric=lambda mp, x: getattr(mp, called or name)(x),
        aliases=aliases,
        prefix=prefix,
    )


def _circular(name: str, top: str | None, bottom: str | None, *aliases: str) -> Function:
    """Working in multiples of pi makes sin(pi) zero and tan(pi/2) undefined."""

    def numeric(mp: Any, x: Any) -> Any:
        turns = x / mp.pi
        halves = mp.nint(2 * mp.re(turns))
        if halves and abs(2 * turns - halves) < abs(halves) * mp.eps * 2**12:
            parts = {"sin": mp.sinpi(halves / 2), "cos": mp.cospi(halves / 2), None: 1}
        else:
            parts = {part: getattr(mp, part)(x) if part else 1 for part in (top, bottom)}
        return parts[top] / parts[bottom]

    return Function(
        name, (1, 1), lambda sympy, x: getattr(sympy, name)(x), numeric, None, aliases, prefix=True
    )


def _whole(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` of integers; other arguments are left to the numeric meaning."""

    def exact(*values: Fraction) -> Any:
        if any(value.denominator != 1 for value in values):
            return None
        return function(*(value.numerator for value in values))

    return exact


def _sized(guard: Callable[..., None], name: str) -> Callable[..., Any]:
    def symbolic(sympy: Any, *args: Any) -> Any:
        if all(arg.is_Rational for arg in args):
            guard(*(int(arg) for arg in args))
        return getattr(sympy, name)(*args)

    return symbolic


def _logarithm(mp: Any, x: Any, base: Any = None) -> Any:
    if x == 0 or base in (0, 1):
        raise UndefinedError("The logarithm is undefined there.")
    return mp.log(x) if base is None else mp.log(x) / mp.log(base)


def _symbolic_logarithm(sympy: Any, x: Any, *base: Any) -> Any:
    """SymPy leaves log_4(8) as 1 + log(2)/log(4)."""
    result = sympy.log(x, *base)
    if (
        not result.is_Rational
        and base
        and x.is_Rational
        and base[0].is_Rational
        and x > 0 < base[0]
    ):
        ratio = sympy.cancel(sympy.expand_log(sympy.log(x) / sympy.log(*base), factor=True))
        return ratio if ratio.is_Rational else result
    return result


def _log_to(name: str, base: int, *aliases: str) -> Function:
    return Function(
        name,
        symbolic=lambda sympy, x: sympy.log(x, base),
        numeric=lambda mp, x: _logarithm(mp, x, base),
        exact=lambda x: arithmetic.logarithm(x, Fraction(base)),
        aliases=aliases,
        prefix=True,
    )


def _listed(args: tuple[Any, ...]) -> list[Any]:
    lone = len(args) == 1 and hasattr(args[0], "__iter__")
    return list(args[0] if lone else args)


def _divisor_function(name: str) -> Callable[..., Any]:
    """SymPy takes gcd(n, 6) for the gcd of polynomials, 1; an unknown integer must stay unknown."""

    def symbolic(sympy: Any, *args: Any) -> Any:
        values = _listed(args)
        if all(value.is_Rational for value in values):
            return reduce(getattr(sympy, name), values)
        return sympy.Function(name)(*values)

    return symbolic


def _round(sympy: Any, x: Any, places: Any = 0) -> Any:
    sizes.guard_power(10, int(places))
    scale = sympy.Integer(10) ** places
    return sympy.sign(x) * sympy.floor(abs(x) * scale + sympy.S.Half) / scale


def _magnitude(sympy: Any, x: Any) -> Any:
    if isinstance(x, sympy.Tuple):
        x = sympy.Matrix(x)
    if not x.is_Matrix:
        return sympy.Abs(x)
    return x.norm() if 1 in x.shape else x.det()


def _length(mp: Any, x: Any) -> Any:
    if not isinstance(x, list):
        return abs(x)
    rows = grids.rows_of(x)
    if 1 not in (len(rows), len(rows[0])):
        return grids.determinant(rows)
    return mp.sqrt(sum(abs(entry) ** 2 for row in rows for entry in row))


def _symbolic_norm(sympy: Any, x: Any) -> Any:
    _require_vector(*getattr(x, "shape", (1, 1)))
    return _magnitude(sympy, x)


def _norm(mp: Any, x: Any) -> Any:
    rows = grids.rows_of(x if isinstance(x, list) else [x])
    _require_vector(len(rows), len(rows[0]))
    return _length(mp, x)


def _require_vector(rows: int, columns: int) -> None:
    if 1 not in (rows, columns):
        raise NotEvaluableError("A matrix has several norms, and Quod finds only a vector's.")


def _of_matrix(name: str, method: str, independent: Callable[..., Any], *aliases: str) -> Function:
    return Function(
        name,
        symbolic=lambda sympy, x: getattr(sympy.ImmutableMatrix(x), method)(),
        numeric=lambda mp, x: independent(grids.rows_of(x)),
        exact=lambda x: independent(grids.rows_of(x)),
        aliases=aliases,
        prefix=name == "det",
    )


def _of_vectors(name: str, independent: Callable[..., Any]) -> Function:
    return Function(
        name,
        (2, 2),
        lambda sympy, u, v: getattr(sympy.ImmutableMatrix(u), name)(sympy.Matrix(v)),
        lambda mp, u, v: independent(u, v),
        independent,
    )


_INVERSES = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth")
_SPECIAL = ("erf", "erfc", "erfi", "zeta", "fresnels", "fresnelc", "li")

STANDARD = [
    _circular("sin", "sin", None),
    _circular("cos", "cos", None),
    _circular("tan", "sin", "cos", "tg"),
    _circular("cot", "cos", "sin"),
    _circular("sec", None, "cos"),
    _circular("csc", None, "sin", "cosec"),
    *(_shared(name) for name in ("sinh", "cosh", "tanh", "coth", "sech", "csch", "exp")),
    *(_shared(f"a{name}", f"arc{name}", f"ar{name}") for name in _INVERSES),
    *(_shared(name, prefix=False) for name in _SPECIAL),
    *(
        Function(
            name,
            (1, 1),
            lambda s, x, n=name: getattr(s, n)(x),
            lambda m, x, n=name: getattr(m, n.lower())(x),
        )
        for name in ("Si", "Ci", "Ei", "Shi", "Chi")
    ),
    Function("atan2", (2, 2), lambda s, y, x: s.atan2(y, x), lambda mp, y, x: mp.atan2(y, x)),
    Function(
        "LambertW",
        (1, 2),
        lambda s, *a: s.LambertW(*a),
        lambda mp, *a: mp.lambertw(*a),
        aliases=("lambertw",),
    ),
    Function("polylog", (2, 2), lambda s, n, x: s.polylog(n, x), lambda mp, n, x: mp.polylog(n, x)),
    Function("ln", (1, 1), lambda s, x: s.log(x), _logarithm, prefix=True),
    Function("log", (1, 2), _symbolic_logarithm, _logarithm, arithmetic.logarithm, prefix=True),
    _log_to("log10", 10, "lg"),
    _log_to("log2", 2),
    # Roots are powers, and both evaluators treat them so.
    Function("sqrt", prefix=True),
    Function("cbrt", prefix=True),
    Function("root", (2, 2), aliases=("nthroot",)),
    Function("abs", (1, 1), _magnitude, _length, lambda x: None if isinstance(x, list) else abs(x)),
    Function("norm", (1, 1), _symbolic_norm, _norm),
    Function(
        "sign",
        (1, 1),
        lambda s, x: s.sign(x),
        lambda mp, x: mp.sign(x),
        lambda x: (x > 0) - (x < 0),
        ("sgn",),
    ),
    Function("floor", (1, 1), lambda s, x: s.floor(x), lambda mp, x: mp.floor(x), math.floor),
    Function(
        "ceil", (1, 1), lambda s, x: s.ceiling(x), lambda mp, x: mp.ceil(x), math.ceil, ("ceiling",)
    ),
    Function("round", (1, 2), _round, arithmetic.round_inexact, arithmetic.round_half_up),
    Function("heaviside", (1, 1), lambda s, x: s.Heaviside(x), lambda mp, x: (mp.sign(x) + 1) / 2),
    Function("dirac", (1, 1), lambda s, x: s.DiracDelta(x), aliases=("diracdelta",)),
    Function("re", (1, 1), lambda s, x: s.re(x), lambda mp, x: mp.re(x), lambda x: x, ("Re",)),
    Function("im", (1, 1), lambda s, x: s.im(x), lambda mp, x: mp.im(x), lambda x: 0, ("Im",)),
    _shared("arg", prefix=False),
    Function(
        "conjugate",
        (1, 1),
        lambda s, x: s.conjugate(x),
        lambda mp, x: mp.conj(x),
        lambda x: x,
        ("conj",),
    ),
    Function(
        "cis", (1, 1), lambda s, x: s.cos(x) + s.I * s.sin(x), lambda mp, x: mp.expj(x), prefix=True
    ),
    Function(
        "max",
        (1, None),
        lambda s, *a: s.Max(*_listed(a)),
        lambda mp, *a: max(_listed(a)),
        lambda *a: max(_listed(a)),
    ),
    Function(
        "min",
        (1, None),
        lambda s, *a: s.Min(*_listed(a)),
        lambda mp, *a: min(_listed(a)),
        lambda *a: min(_listed(a)),
    ),
    Function(
        "mod", (2, 2), lambda s, a, m: s.Mod(a, m), lambda mp, a, m: a % m, lambda a, m: a % m
    ),
    Function(
        "gcd", (2, None), _divisor_function("gcd"), exact=arithmetic.gcd, aliases=("hcf", "gcf")
    ),
    Function("lcm", (2, None), _divisor_function("lcm"), exact=arithmetic.lcm),
    Function(
        "totient",
        (1, 1),
        _sized(sizes.guard_factoring, "totient"),
        exact=_whole(arithmetic.totient),
    ),
    Function("gamma", (1, 1), _sized(sizes.guard_factorial, "gamma"), lambda mp, x: mp.gamma(x)),
    Function(
        "factorial",
        (1, 1),
        _sized(sizes.guard_factorial, "factorial"),
        lambda mp, x: mp.factorial(x),
        _whole(arithmetic.factorial),
    ),
    Function(
        "factorial2",
        (1, 1),
        _sized(sizes.guard_factorial, "factorial2"),
        exact=_whole(arithmetic.double_factorial),
    ),
    Function(
        "binomial",
        (2, 2),
        _sized(sizes.guard_choice, "binomial"),
        lambda mp, n, k: mp.binomial(n, k),
        _whole(arithmetic.binomial),
        ("nCr", "ncr", "comb", "binom"),
    ),
    Function(
        "permutations",
        (2, 2),
        _sized(sizes.guard_arrangement, "ff"),
        lambda mp, n, k: mp.ff(n, k),
        _whole(arithmetic.permutations),
        ("nPr", "npr", "perm"),
    ),
    Function(
        "fibonacci",
        (1, 1),
        _sized(sizes.guard_fibonacci, "fibonacci"),
        exact=_whole(arithmetic.fibonacci),
        aliases=("fib",),
    ),
    Function(
        "harmonic", (1, 1), _sized(sizes.guard_fibonacci, "harmonic"), lambda mp, n: mp.harmonic(n)
    ),
    _of_matrix("det", "det", grids.determinant),
    _of_matrix("trace", "trace", grids.trace, "tr"),
    _of_matrix("transpose", "transpose", grids.transpose),
    _of_matrix("inv", "inv", grids.inverse),
    _of_vectors("dot", grids.dot),
    _of_vectors("cross", grids.cross),
]
