"""Solves conditions on several unknowns, by removing one unknown at a time where it can."""

from dataclasses import dataclass
from itertools import permutations

import sympy as sp
from sympy.solvers.diophantine import diophantine

from quod.tools.algebra import constants
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations.atoms import Atom, Clause
from quod.tools.algebra.equations.integers import solve_integers
from quod.tools.algebra.equations.line import solve_line
from quod.tools.algebra.equations.roots import all_roots
from quod.tools.algebra.equations.system import WHOLE, System
from quod.tools.algebra.symbols import signed

SOLVE_SECONDS = 8.0
_MOST_PERMUTED_ROOTS = 5
_MANY_EQUATIONS = 6
_NOT_ANALYTIC = (sp.conjugate, sp.re, sp.im, sp.Abs, sp.arg)

Values = dict[sp.Symbol, sp.Expr]


@dataclass
class Branch:
    """Some unknowns in terms of the others, and the conditions that still bind those."""

    values: Values
    remaining: Clause

    def given(self, known: Values) -> "Branch":
        values = {u: _flat(value.xreplace(known)) for u, value in self.values.items()} | known
        return Branch(values, [atom.moved(known) for atom in self.remaining])


def _flat(value: sp.Expr) -> sp.Expr:
    return sp.expand(value) if value.is_Add and value.is_polynomial() else value


class Eliminator:
    def __init__(self, system: System) -> None:
        self.system = system
        self.unknowns = [system.symbol(name) for name in system.unknowns]
        self.searched = False

    def branches(self, clauses: list[Clause]) -> list[Branch]:
        """Raises NotImplementedError if some case is beyond it."""
        starts = [Branch({}, clause) for clause in clauses]
        for names, tree in self.system.roots:
            poly = self.system.polynomial(names, tree)
            if not poly.free_symbols_in_domain and len(names) <= _MOST_PERMUTED_ROOTS:
                roots = [
                    r for r, k in all_roots(poly.as_expr(), poly.gen).items() for _ in range(k)
                ]
                orders = [dict(zip(map(self.system.symbol, names), order, strict=True))
                          for order in dict.fromkeys(permutations(roots))]  # fmt: skip
                starts = [start.given(order) for start in starts for order in orders]
        return [end for start in starts for end in self.follow(start) if self._in_domains(end)]

    def follow(self, branch: Branch) -> list[Branch]:
        remaining = []
        for atom in branch.remaining:
            if atom.order == "=" and atom.value.free_symbols and _needs_expanding(atom.value):
                atom = Atom(_without_noise(sp.expand(atom.value)), "=")
            if atom.value.free_symbols:
                remaining.append(atom)
            elif not atom.is_true():
                return []
        branch = Branch(branch.values, remaining)
        equations = sorted((a.value for a in remaining if a.order == "="), key=sp.count_ops)
        if not equations:
            return self._inequalities(branch)
        for method in (
            self._real_parts,
            self._all_linear,
            self._linear,
            self._alone,
            self._factors,
            self._isolated,
        ):
            if (steps := method(branch, equations)) is not None:
                return [end for step in steps for end in self.follow(step)]
        return self._together(branch, equations)

    def _real_parts(self, branch: Branch, equations: list[sp.Expr]) -> list[Branch] | None:
        """An equation that is not analytic, or is complex with real unknowns, is two real ones."""
        for f in equations:
            wide = [u for u in f.free_symbols if not u.is_real]
            if wide and f.has(*_NOT_ANALYTIC):
                return [
                    branch.given(
                        {
                            u: sp.Dummy("a", real=True) + sp.I * sp.Dummy("b", real=True)
                            for u in wide
                        }
                    )
                ]
            if not wide and f.has(sp.I):
                top = sp.together(f).as_numer_denom()[0]
                parts = [Atom(sp.expand(part), "=") for part in top.as_real_imag()]
                if not any(part.value.has(sp.I) for part in parts):
                    return [Branch(branch.values, [*_without(branch, f), *parts])]
        return None

    def _all_linear(self, branch: Branch, equations: list[sp.Expr]) -> list[Branch] | None:
        """A large linear system is reduced as a matrix, not by one substitution after another."""
        if len(equations) < _MANY_EQUATIONS or not all(map(_is_linear, equations)):
            return None
        unknowns = self._order(sp.Tuple(*equations))
        if any(self._domain(u) in WHOLE for u in unknowns):
            return None
        others = Branch(branch.values, [atom for atom in branch.remaining if atom.order != "="])
        return [
            others.given({u: value for u, value in zip(unknowns, row, strict=True) if u != value})
            for row in sp.linsolve(equations, unknowns)
        ]

    def _linear(self, branch: Branch, equations: list[sp.Expr]) -> list[Branch] | None:
        for f in equations:
            for u in self._order(f):
                if (
                    f.is_polynomial(u)
                    and (rate := f.diff(u)).is_number
                    and not constants.is_zero(rate)
                ):
                    if self._domain(u) in WHOLE and abs(rate) != 1 and len(f.free_symbols) > 1:
                        continue
                    solved = Branch(branch.values, _without(branch, f))
                    return [solved.given({u: _flat(-f.xreplace({u: 0}) / rate)})]
        return None

    def _alone(self, branch: Branch, equations: list[sp.Expr]) -> list[Branch] | None:
        for f in (f for f in equations if len(f.free_symbols) == 1):
            (u,) = f.free_symbols
            if not u.is_real:
                top = sp.together(f).as_numer_denom()[0]
                if top.is_polynomial(u) and sp.expand(top) != 0:
                    solved = Branch(branch.values, _without(branch, f))
                    return [solved.given({u: root}) for root in all_roots(top, u)]
            elif (found := self._on_line(branch, u)) is not None:
                return found
        return None

    def _on_line(self, branch: Branch, u: sp.Symbol) -> list[Branch] | None:
        own = [atom for atom in branch.remaining if atom.value.free_symbols == {u}]
        if self._domain(u) in WHOLE:
            region = solve_integers([own], u, self._domain(u) == "prime")
        else:
            region = solve_line([own], u)
        self.searched |= region.searched
        if region.value is sp.S.EmptySet or isinstance(region.value, sp.FiniteSet):
            others = Branch(branch.values, [atom for atom in branch.remaining if atom not in own])
            return [others.given({u: value}) for value in region.value]
        return None

    def _factors(self, branch: Branch, equations: list[sp.Expr]) -> list[Branch] | None:
        for f in (f for f in equations if f.is_rational_function() and not f.has(sp.Float)):
            top = sp.together(f).as_numer_denom()[0]
            if sp.expand(top) == 0:
                return [Branch(branch.values, _without(branch, f))]
            factors = attempt(lambda top=top: sp.factor_list(top)[1], 2) or [(top, 1)]  # type: ignore[misc]
            if len(factors) > 1 or factors[0][1] > 1 or not f.is_polynomial():
                return [
                    Branch(branch.values, [*_without(branch, f), Atom(g, "=")]) for g, _ in factors
                ]
        return None

    def _isolated(self, branch: Branch, equations: list[sp.Expr]) -> list[Branch] | None:
        """In a u + b = 0, either a and b both vanish or u = -b/a."""
        if (
            all(self._domain(u) in WHOLE for f in equations for u in f.free_symbols)
            and len(equations) == 1
        ):
            return None
        choices = [(f, u) for f in equations for u in self._order(f) if f.is_polynomial(u)]
        for f, u in choices:
            if not (rate := f.diff(u)).has(u) and rate.free_symbols:
                rest, others = f.xreplace({u: 0}), _without(branch, f)
                flat = Branch(branch.values, [*others, Atom(rate, "="), Atom(rest, "=")])
                return [
                    flat,
                    Branch(branch.values, [Atom(rate, "!="), *others]).given({u: -rest / rate}),
                ]
        return None

    def _together(self, branch: Branch, equations: list[sp.Expr]) -> list[Branch]:
        unknowns = self._order(sp.Tuple(*equations))
        polynomial = all(f.is_polynomial() for f in equations)
        if (bounded := self._bounded(branch)) is not None:
            return bounded
        if polynomial and len(equations) == 1 and all(self._domain(u) in WHOLE for u in unknowns):
            return self._diophantine(branch, equations[0], unknowns)
        if polynomial and len(equations) > 1 and (basis := _triangular(equations, unknowns)):
            others = [atom for atom in branch.remaining if atom.order != "="]
            return self.follow(Branch(branch.values, [*others, *(Atom(g, "=") for g in basis)]))
        if len(equations) < len(unknowns):
            return [branch]
        self.searched = True
        found = attempt(lambda: sp.solve(equations, unknowns, dict=True), SOLVE_SECONDS)
        if not found or any(value.free_symbols for known in found for value in known.values()):
            return [branch]
        if any(len(known) < len(unknowns) for known in found):
            return [branch]
        return [end for known in found for end in self.follow(branch.given(known))]

    def _diophantine(self, branch: Branch, f: sp.Expr, unknowns: list[sp.Symbol]) -> list[Branch]:
        degree = sp.Poly(f, *unknowns).total_degree()
        whole = [sp.Symbol(f"u{k}", integer=True) for k in range(len(unknowns))]
        top = sp.together(f).as_numer_denom()[0].xreplace(dict(zip(unknowns, whole, strict=True)))
        found = (
            attempt(lambda: diophantine(top, syms=whole, permute=True), 3)
            if len(whole) == 2
            else None
        )
        if found is None or (degree > 1 and any(sp.Tuple(*row).free_symbols for row in found)):
            return [branch]
        self.searched |= degree > 1
        counter = {
            t: sp.Dummy("n", real=True) for row in found for t in sp.Tuple(*row).free_symbols
        }
        rows = [dict(zip(unknowns, sp.Tuple(*row).xreplace(counter), strict=True)) for row in found]
        return [end for row in rows for end in self.follow(branch.given(row))]

    def _inequalities(self, branch: Branch) -> list[Branch]:
        """With no equation left, a bounded integer can still be tried at each of its values."""
        for u in self._order(sp.Tuple(*(atom.value for atom in branch.remaining))):
            own = [a for a in branch.remaining if a.value.free_symbols == {u} and not a.implied]
            if own and u.is_real and (found := self._on_line(branch, u)) is not None:
                return [end for step in found for end in self.follow(step)]
        bounded = self._bounded(branch)
        return [branch] if bounded is None else bounded

    def _bounded(self, branch: Branch) -> list[Branch] | None:
        """In 2x + 3y^2 <= 20 with x >= 0, no term can exceed 20, which leaves few values of y."""
        signed_up = {
            u
            for atom in branch.remaining
            for u in atom.value.free_symbols
            if atom.order[0] == ">"
            and (atom.value - u).is_number
            and (atom.value - u).is_nonpositive
        }
        sizes = {u: sp.Dummy(nonnegative=True) for u in signed_up}
        for atom in (a for a in branch.remaining if a.order != "!=" and a.value.is_polynomial()):
            for slack in [atom.value, -atom.value][: 1 + (atom.order == "=")]:
                room, spent = sp.expand(slack).as_independent(*slack.free_symbols, as_Add=True)
                terms = sp.Add.make_args(-spent)
                if len(slack.free_symbols) < 2 or not all(
                    t.xreplace(sizes).is_nonnegative for t in terms
                ):
                    continue
                for term in sorted(terms, key=lambda t: -abs(t.as_coeff_Mul()[0])):
                    u, *others = term.free_symbols
                    limited = Branch(branch.values, [*branch.remaining, Atom(room - term, ">=")])
                    if (
                        not others
                        and self._domain(u) in WHOLE
                        and (found := self._on_line(limited, u)) is not None
                    ):
                        return [end for step in found for end in self.follow(step)]
        return None

    def _order(self, f: sp.Basic) -> list[sp.Symbol]:
        """Complex unknowns go first and integers last, since what remains keeps its domain."""
        present = f.free_symbols
        symbols = [u for u in self.unknowns if u in present]
        symbols += sorted(
            present - {*symbols}, key=lambda u: (u.name, getattr(u, "dummy_index", 0))
        )
        if any(not u.is_real for u in symbols):
            return [u for u in symbols if not u.is_real]
        return sorted(symbols, key=lambda u: self._domain(u) in WHOLE)

    def _domain(self, u: sp.Symbol) -> str:
        return (
            ("integer" if u.name == "n" else "real") if u.is_Dummy else self.system.domain(u.name)
        )

    def _in_domains(self, branch: Branch) -> bool:
        for u, value in branch.values.items():
            if value.free_symbols or u.is_Dummy:
                continue
            if constants.settled(value) is None or (u.is_real and constants.sign(value) is None):
                return False
            value = branch.values[u] = constants.tidy(value)
            domain = self._domain(u)
            if domain in (*WHOLE, "rational") and not value.is_Rational:
                return False
            if (domain in WHOLE and not value.is_Integer) or (
                domain == "prime" and not value.is_prime
            ):
                return False
        return True


def _needs_expanding(f: sp.Expr) -> bool:
    return not _is_linear(f) and bool(f.is_polynomial())


def _is_linear(f: sp.Expr) -> bool:
    """Whether it is a sum of rational multiples of unknowns, and of 1."""
    terms = f.as_coefficients_dict().items()
    return all((term.is_Symbol or term == 1) and scale.is_Rational for term, scale in terms)


def _without(branch: Branch, equation: sp.Expr) -> Clause:
    return [atom for atom in branch.remaining if (atom.value, atom.order) != (equation, "=")]


def _without_noise(f: sp.Expr) -> sp.Expr:
    """Drop coefficients that are zero in disguise, which must never be divided by."""
    surds = any(not power.free_symbols for power in f.atoms(sp.Pow))
    if not f.free_symbols or not (surds or f.has(sp.Float, sp.NumberSymbol, sp.I, sp.Function)):
        return f
    poly = sp.Poly(f, *f.free_symbols)
    return sp.Add(
        *(
            c * sp.Monomial(m, poly.gens).as_expr()
            for m, c in poly.terms()
            if not constants.is_zero(c)
        )
    )


def _triangular(equations: list[sp.Expr], unknowns: list[sp.Symbol]) -> list[sp.Expr] | None:
    """A Gröbner basis with one equation in a single unknown, if the solutions are finite."""
    if any(f.has(sp.Float) for f in equations):
        return None

    def basis() -> list[sp.Expr] | None:
        graded = sp.groebner(equations, *unknowns, order="grevlex")
        if graded.exprs == [1]:
            return [sp.S.One]
        return list(graded.fglm("lex").exprs) if graded.is_zero_dimensional else None

    found = attempt(basis, SOLVE_SECONDS)
    return found if found and set(found) != set(equations) else None


def value_on(branch: Branch, f: sp.Basic) -> sp.Basic:
    return signed(f).xreplace(branch.values)
