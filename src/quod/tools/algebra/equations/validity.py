"""For which values of the other letters a formula is really a solution."""

from collections.abc import Collection, Iterator

import sympy as sp

from quod.notation.tree import Node
from quod.tools.algebra import provisos
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations.atoms import Atom, Clause, alternatives
from quod.tools.algebra.equations.line import solve_line
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.present import equation, text
from quod.tools.algebra.symbols import Symbols, at

Row = dict[sp.Symbol, sp.Expr]

_HALF_TURN = sp.pi / 2
# The values that a function takes. Undoing it gives a formula for the other values too.
_RANGES = {
    sp.Abs: (0, None),
    sp.acosh: (0, None),
    sp.asin: (-_HALF_TURN, _HALF_TURN),
    sp.atan: (-_HALF_TURN, _HALF_TURN),
    sp.acot: (-_HALF_TURN, _HALF_TURN),
    sp.acos: (0, sp.pi),
}


def needs_of(clause: Clause, row: Row) -> list[Atom]:
    """What the letters must satisfy, beyond what the problem itself says of them."""
    own = [atom for atom in clause if atom.value.has(*row)]
    equations = [atom.value for atom in own if atom.order == "="]
    # Where a root or an arcsine equals something in its range, what is under it is in its domain.
    atoms = [a for a in own if a.order in ("!=", ">") or (a.order == ">=" and not a.implied)]
    if is_settled(clause, row):
        atoms += [need for f in equations for need in _in_range(f, row)]
    known = {f for a in clause if a not in own and a.order == "!=" for f in _factors(a.value)}
    needs = []
    for atom in atoms:
        value = neat(at(atom.value, row))
        if atom.order == "!=":
            needs += [Atom(f, "!=") for f in _factors(value) if f not in known]
        elif value.free_symbols and not _always(Atom(value, atom.order)):
            scale, rest = sp.factor_terms(value).as_independent(*value.free_symbols, as_Add=False)
            needs.append(Atom(sp.sign(scale) * rest, atom.order))
    return [need for need in dict.fromkeys(needs) if need not in clause]


def is_settled(clause: Clause, unknowns: Collection[sp.Symbol]) -> bool:
    """Whether those needs are enough: no equation had to be freed of two such functions."""
    equations = [atom.value for atom in clause if atom.order == "="]
    inners = [_bounded_parts(f, unknowns) for f in equations]
    return all(
        len(parts) < 2 and all(_level(f, part) is not None for part in parts)
        for f, parts in zip(equations, inners, strict=True)
    )


def relation_of(need: Atom) -> Node:
    """`a <= 200` for 200 - a >= 0."""
    level, moving = need.value.as_independent(*need.value.free_symbols, as_Add=True)
    scale, moving = moving.as_independent(*need.value.free_symbols, as_Add=False)
    order = need.order if scale.is_positive else need.order.replace(">", "<")
    return equation(moving, -level / scale, order)


def in_words(need: Atom) -> str:
    if need.order == "!=":
        return f"{text(need.value)} is not 0"
    relation, (letter, *others) = relation_of(need), need.value.free_symbols
    if not others and letter.is_real and not need.value.is_polynomial():
        found = attempt(lambda: solve_line(alternatives(relation, Symbols()), letter), 1)
        if found and not found.searched and isinstance(found.value, sp.Interval):
            return f"{text(letter)} is in {text(found.value)}"
    return text(relation)


def _bounded_parts(f: sp.Expr, unknowns: Collection[sp.Symbol]) -> list[sp.Expr]:
    roots = [p for p in f.atoms(sp.Pow) if p.exp.is_Rational and p.exp.q % 2 == 0]
    found = [part for part in (*roots, *f.atoms(*_RANGES)) if part.has(*unknowns)]
    return sorted(found, key=sp.default_sort_key)


def _level(f: sp.Expr, part: sp.Expr) -> sp.Expr | None:
    """What the equation f = 0 says that the part equals, if it is linear in it."""
    u = sp.Dummy(real=True)
    line = f.xreplace({part: u})
    rate = line.diff(u)
    return None if rate == 0 or rate.has(u) else -line.xreplace({u: 0}) / rate


def _in_range(f: sp.Expr, row: Row) -> Iterator[Atom]:
    for part in _bounded_parts(f, row):
        if (level := _level(f, part)) is not None:
            low, high = _RANGES.get(part.func, (0, None))
            order = ">" if part.func is sp.atan else ">="
            yield Atom(level - low, order)
            if high is not None:
                yield Atom(high - level, order)


def _factors(value: sp.Expr) -> list[sp.Expr]:
    top = value.as_numer_denom()[0].replace(sp.Abs, lambda u: u)
    return [-f if f.could_extract_minus_sign() else f for f in provisos.vanishing_factors(top)]


def _always(need: Atom) -> bool:
    size = sp.factor(need.value) if need.value.is_rational_function() else need.value
    size = size.replace(sp.exp, lambda _: sp.Dummy(positive=True))
    return bool(size.is_positive or (need.order == ">=" and size.is_nonnegative))
