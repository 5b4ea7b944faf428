"""Asks Z3 whether the premises and a supposition can hold together."""

from itertools import product
from typing import Any

import z3

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.tools.logic.certificates import Core, Situation
from quod.tools.logic.formulas import (
    COMPARISONS,
    Application,
    Atom,
    Compound,
    Count,
    Formula,
    Quantified,
    Signature,
    Term,
    Variable,
)
from quod.tools.logic.problem import Problem

MAX_SECONDS = 30.0  # for one question; formulas with only infinite models never end
_MAX_MODEL_ENTRIES = 200_000
_MAX_CORE_TO_SHRINK = 40
_MAX_INSTANCES = 100_000
_SPARE_THINGS = 4
_OPERATORS = {"implies": "=>", "iff": "=", "exactly": "=", "atleast": ">=", "atmost": "<="}


def _finite_domain(formulas: list[Formula], signature: Signature) -> list[str]:
    """The named things, if the formulas claim no others to exist (Herbrand); else nothing.

    Z3 decides their instances at once, where a hundred quantified rules can defeat it.
    """
    if signature.functions or signature.compares:
        return []
    size = 0
    pending: list[tuple[Formula, bool | None, int]] = [(f, True, 1) for f in formulas]
    while pending and size <= _MAX_INSTANCES:
        formula, asserted, copies = pending.pop()
        match formula:
            case Atom():
                size += copies
            case Quantified(quantifier, _, body):
                if asserted != (quantifier == "forall"):
                    return []
                pending.append((body, asserted, copies * len(signature.constants)))
            case Compound("and" | "or", parts):
                pending += [(part, asserted, copies) for part in parts]
            case Compound("not" | "implies", (first, *rest)) if asserted is not None:
                pending += [(first, not asserted, copies), *((p, asserted, copies) for p in rest)]
            case _:
                pending += [(part, None, copies) for part in formula.parts]
    return signature.constants if size <= _MAX_INSTANCES else []


class Query:
    """One question to Z3. It is written as SMT-LIB text under generated names, which is several
    times quicker than building terms through the Python API."""

    def __init__(
        self, problem: Problem, supposition: Formula | None, deadline: Deadline, track: bool = True
    ) -> None:
        self._problem = problem
        self._supposition = supposition
        self._deadline = deadline
        self._names: dict[tuple[object, ...], str] = {}
        supposed = [supposition] if supposition else []
        self._signature = Signature.of(*problem.formulas, *supposed)
        self._switches = [f"s{n}" for n in range(len(problem.premises))] if track else []
        self._domain = _finite_domain([*problem.formulas, *supposed], self._signature)
        lines = self._declarations()
        for n, formula in enumerate([*problem.formulas, *supposed]):
            text = self._formula(formula)
            if n < len(self._switches):
                lines.append(f"(declare-const s{n} Bool)")
                text = f"(=> s{n} {text})"
            lines.append(f"(assert {text})")
        self._solver = z3.SimpleSolver()
        self._solver.from_string("\n".join(lines))

    def satisfiable(self) -> bool:
        verdict = self._check(self._switches, MAX_SECONDS)
        if verdict == z3.unknown:
            self._deadline.enforce()
            raise UnsolvedError(
                "Z3 could not decide this in the time allowed. First-order logic has no method "
                "that always ends, and these formulas may have only infinite models."
            )
        return bool(verdict == z3.sat)

    def core(self) -> Core:
        """After `satisfiable` said no: premises that suffice, none of them idle if they are few."""
        needed = sorted((str(s) for s in self._solver.unsat_core()), key=lambda s: int(s[1:]))
        for switch in needed[:] if len(needed) <= _MAX_CORE_TO_SHRINK else []:
            rest = [other for other in needed if other != switch]
            if self._check(rest, 0.25) == z3.unsat:
                needed = rest
        return Core(self._supposition, [int(switch[1:]) for switch in needed])

    def situation(self) -> Situation:
        """After `satisfiable` said yes: the model."""
        model = self._solver.model()
        if self._problem.ranking:
            places = {
                name: model.eval(z3.Int(self._name("constant", name)), True).as_long()
                for name in self._problem.ranking.names
            }
            return Situation(self._supposition, places=places)
        return self._tabulate(self._smallest(model))

    def _smallest(self, model: Any) -> Any:
        """A model with fewer things, if there is one that is small enough to take in."""
        sort = z3.DeclareSort("Thing")
        named = [z3.Const(self._name("constant", c), sort) for c in self._signature.constants]
        least = max(1, len({model.eval(name, True).get_id() for name in named}))
        anything = z3.Const("anything", sort)
        for size in range(least, min(len(model.get_universe(sort) or []), least + _SPARE_THINGS)):
            things = [z3.Const(f"thing{n}", sort) for n in range(size)]
            few = z3.ForAll([anything], z3.Or([anything == thing for thing in things]))
            self._solver.add(z3.Implies(z3.Bool(f"size{size}"), few))
            if self._check([*self._switches, f"size{size}"], 0.25) == z3.sat:
                return self._solver.model()
        return model

    def _check(self, switches: list[str], seconds: float) -> Any:
        self._deadline.enforce()
        self._solver.set("timeout", max(1, int(1000 * min(seconds, self._deadline.remaining))))
        return self._solver.check(*map(z3.Bool, switches))

    def _name(self, kind: str, *symbol: object) -> str:
        return self._names.setdefault((kind, *symbol), f"{kind[0]}{len(self._names)}")

    def _declarations(self) -> list[str]:
        signature, ranking = self._signature, self._problem.ranking
        sort = "Int" if ranking else "Thing"
        constants = ranking.names if ranking else signature.constants
        names = [self._name("constant", constant) for constant in constants]
        lines = ["(declare-sort Thing 0)", *(f"(declare-const {name} {sort})" for name in names)]
        # Without equality nothing can tell that two names are one, and models read better apart.
        if len(names) > 1 and (ranking or self._problem.program or not signature.compares):
            lines.append(f"(assert (distinct {' '.join(names)}))")
        if ranking:
            return lines + [f"(assert (<= 1 {name} {len(names)}))" for name in names]
        for kind, symbols, result in (
            ("predicate", signature.predicates, "Bool"),
            ("function", signature.functions, "Thing"),
        ):
            for symbol in symbols:
                lines.append(
                    f"(declare-fun {self._name(kind, *symbol)} ({'Thing ' * symbol[1]}) {result})"
                )
        if self._problem.program and signature.compares:
            if signature.functions:
                raise UnsolvedError("Z3 is not asked to compare Prolog's compound terms.")
            lines.append("(declare-fun number (Thing) Int)")
            for constant, name in zip(constants, names, strict=True):
                if constant.removeprefix("-").isdecimal():
                    value = f"(- {constant[1:]})" if constant[0] == "-" else constant
                    lines.append(f"(assert (= (number {name}) {value}))")
        return lines

    def _term(self, term: Term) -> str:
        if isinstance(term, Variable):
            return self._name("variable", term.name)
        if isinstance(term, str):
            place = self._problem.ranking and term.isdecimal()
            return str(int(term)) if place else self._name("constant", term)
        head = term.function
        if not self._problem.ranking:
            head = self._name("function", head, len(term.arguments))
        return f"({head} {' '.join(map(self._term, term.arguments))})"

    def _formula(self, formula: Formula) -> str:
        match formula:
            case Atom(predicate, arguments):
                terms = [self._term(term) for term in arguments]
                if predicate not in COMPARISONS:
                    predicate = self._name("predicate", predicate, len(terms))
                elif predicate != "=" and not self._problem.ranking:
                    terms = [f"(number {term})" for term in terms]
                return f"({predicate} {' '.join(terms)})" if terms else predicate
            case Quantified(quantifier, variable, body):
                name = self._name("variable", variable)
                text = self._formula(body)
                if not self._domain:
                    return f"({quantifier} (({name} Thing)) {text})"
                cases = (f"(let (({name} {self._term(thing)})) {text})" for thing in self._domain)
                return f"({'and' if quantifier == 'forall' else 'or'} {' '.join(cases)})"
            case Count(bound, number, parts):
                ones = " ".join(f"(ite {self._formula(part)} 1 0)" for part in parts)
                return f"({_OPERATORS[bound]} (+ 0 0 {ones}) {number})"
            case Compound(connective, ()):
                return "true" if connective == "and" else "false"
        inner = " ".join(map(self._formula, formula.parts))
        return f"({_OPERATORS.get(formula.connective, formula.connective)} {inner})"

    def _tabulate(self, model: Any) -> Situation:
        signature, sort = self._signature, z3.DeclareSort("Thing")
        situation = Situation(self._supposition)
        elements: dict[str, Any] = {}
        named: dict[int, str] = {}

        def name_of(term: Any, name: str | None = None) -> str:
            element = model.eval(term, True)
            if element.get_id() not in named:
                unnamed = sum(thing.startswith("thing ") for thing in elements)
                named[element.get_id()] = name = name or f"thing {unnamed + 1}"
                elements[name] = element
            return named[element.get_id()]

        for constant in signature.constants:
            term = z3.Const(self._name("constant", constant), sort)
            situation.values[constant] = name_of(term, constant)
        for element in model.get_universe(sort) or []:
            name_of(element)
        if not elements:
            name_of(z3.Const("anything", sort))
        situation.things = list(elements)
        symbols = [("function", *symbol) for symbol in signature.functions]
        symbols += [("predicate", *s) for s in signature.predicates if s[0] not in COMPARISONS]
        if sum(len(elements) ** arity for _, _, arity in symbols) > _MAX_MODEL_ENTRIES:
            raise UnsolvedError("Z3 found a countermodel, but it is too large to read and check.")
        for kind, symbol, arity in symbols:
            self._deadline.enforce()
            result = sort if kind == "function" else z3.BoolSort()
            declared = z3.Function(self._name(kind, symbol, arity), *[sort] * arity, result)
            for things in product(situation.things, repeat=arity):
                applied = declared(*(elements[thing] for thing in things))
                if kind == "function":
                    situation.values[Application(symbol, things)] = name_of(applied)
                elif z3.is_true(model.eval(applied, True)):
                    situation.facts.add(Atom(symbol, things))
        return situation
