"""Checks the claimed solutions of a system, and the claimed values of an expression on them."""

import random
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, permutations, product
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.result import Check
from quod.notation import NotEvaluableError
from quod.notation.numeric import evaluate, inexact
from quod.notation.symbolic import from_sympy, to_sympy
from quod.notation.tree import Node, call, conjuncts, free_symbols, node, symbol
from quod.tools.algebra.checks import existence, points, regions, whole_rows
from quod.tools.algebra.checks.existence import Finding
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations.system import WHOLE, System, in_formulas
from quod.tools.algebra.floats import settled_roots
from quod.tools.algebra.values import Assignments, Periodic

_BOX_POINTS = 4000
_MANY_UNKNOWNS = 6
_MOST_ROWS_FOR_SMT = 300
_NEWTON_TOLERANCE = 1e-5


def check_solutions(system: System, claim: Any, use_smt: bool = True) -> list[Check]:
    """`use_smt` is false when Z3 found the answer."""
    name = system.unknowns[0]
    if not isinstance(claim, Assignments):
        if system.domain(name) in WHOLE and isinstance(claim, sp.Set):
            prime = system.domain(name) == "prime"
            return regions.check_whole(system.statement, name, claim, prime, use_smt)
        if isinstance(claim, Periodic) or (
            system.is_real and system.domain(name) == "real" and use_smt
        ):
            return regions.check_real(system.statement, name, claim)
        claim = Assignments((system.symbol(name),), tuple((value,) for value in claim))
    try:
        found = points_of(claim)
        if fault := next(filter(None, (fault_at(system, point) for point in found)), None):
            return [Check("substitution", "failed", fault)]
        checks = [Check("substitution", "passed", "Each solution satisfies every condition.", True)]
        other = _another_solution(system, claim, found, use_smt)
        return points.together([*checks[: bool(found)], regions.completeness(other)])
    except NotEvaluableError as error:
        return [Check("substitution", "inconclusive", str(error))]


def points_of(claim: Assignments) -> list[dict[str, Any]]:
    """Each solution; a family of them is represented by a few of its members."""
    draw, found = random.Random(0), []
    for row in claim.rows:
        free = sorted(sp.Tuple(*row).free_symbols, key=str)
        for _ in range(4 if free else 1):
            chosen = {
                u: sp.Rational(draw.randrange(-400, 400), 1 if u.is_integer else 37) for u in free
            }
            values = (points.as_value(value.xreplace(chosen)) for value in row)
            found.append(dict(zip((u.name for u in claim.unknowns), values, strict=True)))
    return found


def fault_at(system: System, point: points.Point) -> str | None:
    for name in point:
        value, domain = points.defined_value(symbol(name), point, False), system.domain(name)
        whole = isinstance(value, Fraction) and value.denominator == 1
        if (
            value is None
            or (domain != "complex" and isinstance(value, mp.mpc))
            or (domain == "rational" and not isinstance(value, Fraction))
            or (domain in WHOLE and not whole)
            or (domain == "prime" and not regions.is_prime(int(value)))
        ):
            kind = "an integer" if domain == "integer" else domain
            return f"{name} = {points.shown(point[name])} is not {kind}."
    return regions.why_not(system.statement, point, system.is_real)


def _another_solution(
    system: System, claim: Assignments, found: list[dict[str, Any]], use_smt: bool
) -> Finding | None:
    def is_new(point: points.Point, tolerance: float) -> bool:
        return not any(_same_point(point, old, tolerance) for old in found)

    finite = not any(sp.Tuple(*row).free_symbols for row in claim.rows)
    if finite and len(found) == 1 and _has_full_rank(system):
        return Finding("rank", proved=True)
    if finite and (candidates := _by_polynomial_roots(system)) is not None:
        others = (p for p in candidates if is_new(p, 1e-20) and not fault_at(system, p))
        example = next(others, None)
        return Finding("root count", example, proved=example is None)
    if use_smt and len(claim.rows) <= _MOST_ROWS_FOR_SMT and (proof := _by_smt(system, claim)):
        return proof
    if not finite:
        return None
    if all(system.domain(name) in WHOLE for name in system.unknowns):
        reach = int(_BOX_POINTS ** (1 / len(system.unknowns)) / 2)
        box = product(map(Fraction, range(-reach, reach + 1)), repeat=len(system.unknowns))
        inside = (dict(zip(system.unknowns, values, strict=True)) for values in box)
        others = (p for p in inside if points.holds(system.statement, p) and is_new(p, 0))
        example = next((p for p in others if not fault_at(system, p)), None)
        return Finding("enumeration", example, scope=f"among integers up to {reach} in size")
    if any(system.domain(name) not in ("real", "complex") for name in system.unknowns):
        return None
    example = next((p for p in numeric_solutions(system) if is_new(p, _NEWTON_TOLERANCE)), None)
    return Finding("Newton's method", example, scope="from many starting points")


def _has_full_rank(system: System) -> bool:
    """Whether a large system's linear equations leave room for one solution at most."""
    names = system.unknowns
    if len(names) < _MANY_UNKNOWNS:
        return False
    rows = []
    for part in (part for part in system.relations if part.head == "="):
        if (
            row := whole_rows.linear_row(node("add", part.args[0], node("neg", part.args[1])))
        ) is not None:
            rows.append([row.get(name, Fraction(0)) for name in names])
    return whole_rows.rank(rows) == len(names)


def numeric_solutions(system: System) -> Iterator[dict[str, Any]]:
    from quod.tools.algebra.checks import newton  # NumPy is slow to import, and seldom needed

    return newton.numeric_solutions(system)


def _same_point(one: points.Point, other: points.Point, tolerance: float) -> bool:
    with mp.workdps(50):
        pairs = [[inexact(points.value_at(symbol(name), p)) for p in (one, other)] for name in one]
        return all(abs(a - b) <= tolerance * (1 + abs(a)) for a, b in pairs)


def _by_polynomial_roots(system: System) -> list[dict[str, Any]] | None:
    """Every candidate, when the unknowns are the complex roots of one known polynomial."""
    if system.roots and system.roots[0][0] == system.unknowns and len(system.unknowns) <= 5:
        roots = numeric_roots(system.polynomial(*system.roots[0]))
        orders = list(permutations(roots)) if roots else None
    elif len(system.unknowns) == 1 and system.domain(system.unknowns[0]) == "complex":
        z = system.symbol(system.unknowns[0])
        sides = [part.args for part in system.relations if part.head == "="]
        gaps = [to_sympy(node("add", a, node("neg", b)), {z.name: z}) for a, b in sides[:1]]
        if not gaps or not isinstance(gaps[0], sp.Expr) or not gaps[0].is_rational_function(z):
            return None
        roots = numeric_roots(sp.Poly(sp.together(gaps[0]).as_numer_denom()[0], z))
        orders = [(root,) for root in roots] if roots else None
    else:
        return None
    return [dict(zip(system.unknowns, o, strict=True)) for o in orders] if orders else None


def numeric_roots(poly: sp.Poly) -> list[Any] | None:
    """All the roots, each as often as it is repeated, by simultaneous iteration."""
    if poly.free_symbols_in_domain or not 0 < poly.degree() <= 60:
        return None
    roots = []
    with mp.workdps(60):
        for part, count in poly.sqf_list()[1]:
            coefficients = [inexact(evaluate(from_sympy(c), digits=60)) for c in part.all_coeffs()]
            try:
                roots += settled_roots(coefficients) * count
            except mp.NoConvergence:
                return None
    return roots


def real_form(system: System, tree: Node) -> tuple[Node, list[str], dict[str, str]] | None:
    """A statement about complex numbers as one about their real and imaginary parts."""
    names = free_symbols(node("items", tree, *map(symbol, system.unknowns)))
    if system.is_real:
        return in_formulas(tree), names, system.domains
    wide = [name for name in names if system.domain(name) == "complex"]
    parts = {
        name: [sp.Symbol(f"{part}_{name}", real=True) for part in ("re", "im")] for name in wide
    }
    values = {name: real + sp.I * imaginary for name, (real, imaginary) in parts.items()}

    def split(part: Node) -> Node:
        if part.head in ("and", "or", "not"):
            return Node(part.head, tuple(map(split, part.args)))
        if part.head not in ("=", "!=", "<", "<=", ">", ">="):
            raise NotImplementedError
        top, bottom = sp.together(
            to_sympy(node("add", part.args[0], node("neg", part.args[1])), values)
        ).as_numer_denom()
        zero = from_sympy(0)
        vanishes = [
            node("and", *(node("=", from_sympy(sp.expand(p)), zero) for p in side.as_real_imag()))
            for side in (top, bottom)
        ]
        defined = node("not", vanishes[1])
        if part.head in ("=", "!="):
            return node(
                "and", defined, vanishes[0] if part.head == "=" else node("not", vanishes[0])
            )
        real, imaginary = (from_sympy(p) for p in (top / bottom).as_real_imag())
        return node("and", defined, node("=", imaginary, zero), node(part.head, real, zero))

    statement = attempt(lambda: split(tree), 2)
    names = [n for n in names if n not in wide] + [p.name for pair in parts.values() for p in pair]
    narrow = {name: domain for name, domain in system.domains.items() if name not in wide}
    return statement and (statement, names, narrow)  # type: ignore[return-value]


def equal_to(subject: Node, value: sp.Basic, real: bool) -> Node:
    """That the subject has this value, to within the room that Z3 needs for an irrational."""
    if isinstance(value, sp.Tuple | sp.MatrixBase):
        if subject.head not in ("tuple", "list") or len(subject.args) != len(value):
            raise NotEvaluableError("Only numbers and tuples are compared in this way.")
        return node(
            "and", *(equal_to(s, v, real) for s, v in zip(subject.args, value, strict=True))
        )
    if value.free_symbols or value.is_Rational:
        return node("=", subject, from_sympy(value))
    if real:
        return regions.within(subject, sp.FiniteSet(value))
    parts = zip(("re", "im"), value.as_real_imag(), strict=True)
    return node("and", *(regions.within(call(name, subject), sp.FiniteSet(p)) for name, p in parts))


def solution_of(system: System, statement: Node) -> Finding | None:
    """Ask Z3 whether the statement, about the system's unknowns, has a solution."""
    form = real_form(system, statement)
    return existence.by_smt(*form) if form else None


def _by_smt(system: System, claim: Assignments) -> Finding | None:
    if any(sp.Tuple(*row).free_symbols - set(claim.unknowns) for row in claim.rows):
        return None
    subject = node("tuple", *(symbol(u.name) for u in claim.unknowns))
    listed = node("or", *(equal_to(subject, sp.Tuple(*row), system.is_real) for row in claim.rows))
    return solution_of(system, node("and", system.statement, node("not", listed)))


def check_values(
    system: System, subject: Node, values: list[sp.Basic], use_smt: bool
) -> list[Check]:
    """That the subject takes these values on the system's solutions, and no others."""
    statement = node("and", *conjuncts(system.statement), node("=", subject, subject))
    if subject.head in ("tuple", "list"):
        statement = system.statement
    if (candidates := _by_polynomial_roots(system)) is not None:
        taken = [
            points.defined_value(subject, p, False) for p in candidates if not fault_at(system, p)
        ]
        fault = points.set_fault(
            [v for v in taken if v is not None], [*map(points.number_of, values)]
        )
        return [points.verdict("numeric roots", fault, "Every choice of roots gives that value.")]
    try:
        cases = [equal_to(subject, value, system.is_real) for value in values]
    except NotEvaluableError as error:
        return [Check("Z3", "inconclusive", str(error))]
    if use_smt and (
        other := solution_of(system, node("and", statement, node("not", node("or", *cases))))
    ):
        if other.example is not None:
            return [
                Check("Z3", "failed", f"At {points.described(other.example)} the value differs.")
            ]
        reached = [solution_of(system, node("and", statement, case)) for case in cases[:20]]
        if all(found and found.example is not None for found in reached):
            return [
                Check(
                    "Z3",
                    "passed",
                    "Some solution gives each value, and none gives another.",
                    len(cases) <= 20,
                )
            ]
        if any(found and found.proved for found in reached) and (
            system.declared or not system.is_real
        ):
            return [Check("Z3", "failed", "No solution of the conditions gives that value.")]
    return [_at_numeric_solutions(system, subject, values)]


def _at_numeric_solutions(system: System, subject: Node, values: list[sp.Basic]) -> Check:
    method, count = "Newton's method", 0
    if any(system.domain(name) not in ("real", "complex") for name in system.unknowns):
        return Check(method, "inconclusive", "It does not apply to integers.")
    widened = System(
        system.relations,
        system.unknowns,
        dict.fromkeys(system.unknowns, "complex"),
        system.identities,
        system.roots,
    )
    found = list(islice(numeric_solutions(system), 8))
    for point in found or ([] if system.declared else list(islice(numeric_solutions(widened), 8))):
        try:
            value = points.defined_value(subject, point, real=False)
            claimed = [points.value_at(from_sympy(v)) for v in values]
        except NotEvaluableError:
            continue
        if value is not None and not any(_near(value, other) for other in claimed):
            return Check(
                method,
                "failed",
                f"At {points.described(point)} the value is {points.shown(value)}.",
            )
        count += value is not None
    if not count:
        return Check(method, "inconclusive", "It found no solution to test.")
    return Check(method, "passed", f"The value agrees on {count} solutions found numerically.")


def _near(one: Any, other: Any) -> bool:
    if isinstance(one, list) or isinstance(other, list):
        return points.close(one, other, 1e-4)
    return bool(abs(inexact(one) - inexact(other)) <= 1e-4 * (1e-2 + abs(inexact(one))))
