"""First-order formulas: the one form that every reader produces."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

Connective = Literal["not", "and", "or", "xor", "implies", "iff"]
Bound = Literal["exactly", "atleast", "atmost"]
COMPARISONS = ("=", "<", "<=", ">", ">=")


@dataclass(frozen=True, slots=True)
class Variable:
    name: str


@dataclass(frozen=True, slots=True)
class Application:
    function: str
    arguments: tuple["Term", ...]


Term = str | Variable | Application  # a string is a constant


@dataclass(frozen=True, slots=True)
class Atom:
    predicate: str
    arguments: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Compound:
    connective: Connective
    parts: tuple["Formula", ...]


@dataclass(frozen=True, slots=True)
class Quantified:
    quantifier: Literal["forall", "exists"]
    variable: str
    body: "Formula"


@dataclass(frozen=True, slots=True)
class Count:
    """Exactly, at least or at most `number` of the parts hold."""

    bound: Bound
    number: int
    parts: tuple["Formula", ...]


Formula = Atom | Compound | Quantified | Count

TRUE = Compound("and", ())
FALSE = Compound("or", ())


def negation(formula: Formula) -> Formula:
    if isinstance(formula, Compound) and formula.connective == "not":
        return formula.parts[0]
    return Compound("not", (formula,))


def conjunction(parts: Iterable[Formula]) -> Formula:
    kept = tuple(piece for part in parts for piece in conjuncts(part))
    return kept[0] if len(kept) == 1 else Compound("and", kept)


def disjunction(parts: Iterable[Formula]) -> Formula:
    kept = tuple(parts)
    return kept[0] if len(kept) == 1 else Compound("or", kept)


def implication(condition: Formula, consequence: Formula) -> Formula:
    return consequence if condition == TRUE else Compound("implies", (condition, consequence))


def equivalence(left: Formula, right: Formula) -> Formula:
    return Compound("iff", (left, right))


def for_all(variables: Iterable[str], body: Formula) -> Formula:
    for variable in reversed(list(variables)):
        body = Quantified("forall", variable, body)
    return body


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    if isinstance(formula, Compound) and formula.connective == "and":
        return formula.parts
    return (formula,)


def subformulas(formula: Formula) -> Iterator[Formula]:
    """The formula and all its parts, in written order."""
    pending = [formula]
    while pending:
        yield (current := pending.pop())
        if isinstance(current, Quantified):
            pending.append(current.body)
        elif not isinstance(current, Atom):
            pending += reversed(current.parts)


def atoms(*formulas: Formula) -> list[Atom]:
    found = (part for formula in formulas for part in subformulas(formula))
    return list(dict.fromkeys(part for part in found if isinstance(part, Atom)))


def subterms(terms: Iterable[Term]) -> Iterator[Term]:
    for term in terms:
        yield term
        if isinstance(term, Application):
            yield from subterms(term.arguments)


def is_quantified(formula: Formula) -> bool:
    return any(isinstance(part, Quantified) for part in subformulas(formula))


def is_propositional(*formulas: Formula) -> bool:
    """Whether each atom may be true or false on its own, as in a truth table."""
    return not any(map(is_quantified, formulas)) and not any(
        atom.predicate in COMPARISONS for atom in atoms(*formulas)
    )


@dataclass
class Signature:
    """The symbols of some formulas, in order of first use. A symbol is a name with an arity."""

    predicates: list[tuple[str, int]]
    functions: list[tuple[str, int]]
    constants: list[str]

    @classmethod
    def of(cls, *formulas: Formula) -> "Signature":
        used = atoms(*formulas)
        terms = list(subterms(term for atom in used for term in atom.arguments))
        functions = ((t.function, len(t.arguments)) for t in terms if isinstance(t, Application))
        return cls(
            list(dict.fromkeys((atom.predicate, len(atom.arguments)) for atom in used)),
            list(dict.fromkeys(functions)),
            list(dict.fromkeys(term for term in terms if isinstance(term, str))),
        )

    @property
    def compares(self) -> bool:
        return any(name in COMPARISONS for name, _ in self.predicates)


def substitute_term(term: Term, values: Mapping[str, Term]) -> Term:
    if isinstance(term, Variable):
        return values.get(term.name, term)
    if isinstance(term, Application):
        return Application(term.function, tuple(substitute_term(t, values) for t in term.arguments))
    return term


def substitute(formula: Formula, values: Mapping[str, Term]) -> Formula:
    """Replace free variables by terms that hold no variables."""
    match formula:
        case Atom(predicate, arguments):
            return Atom(predicate, tuple(substitute_term(term, values) for term in arguments))
        case Compound(connective, parts):
            return Compound(connective, tuple(substitute(part, values) for part in parts))
        case Count(bound, number, parts):
            return Count(bound, number, tuple(substitute(part, values) for part in parts))
        case Quantified(quantifier, variable, body):
            outer = {name: term for name, term in values.items() if name != variable}
            return Quantified(quantifier, variable, substitute(body, outer))


def freed(formula: Formula, names: tuple[str, ...]) -> Formula:
    """The formula with these constants turned into variables."""

    def term(old: Term) -> Term:
        if isinstance(old, Application):
            return Application(old.function, tuple(map(term, old.arguments)))
        return Variable(old) if isinstance(old, str) and old in names else old

    match formula:
        case Atom(predicate, arguments):
            return Atom(predicate, tuple(map(term, arguments)))
        case Quantified(quantifier, variable, body):
            return Quantified(quantifier, variable, freed(body, names))
        case Count(bound, number, parts):
            return Count(bound, number, tuple(freed(part, names) for part in parts))
    return Compound(formula.connective, tuple(freed(part, names) for part in formula.parts))


def free_variables(formula: Formula) -> list[str]:
    if isinstance(formula, Atom):
        names = [t.name for t in subterms(formula.arguments) if isinstance(t, Variable)]
    elif isinstance(formula, Quantified):
        names = [name for name in free_variables(formula.body) if name != formula.variable]
    else:
        names = [name for part in formula.parts for name in free_variables(part)]
    return list(dict.fromkeys(names))


_WRITTEN = {"and": " and ", "or": " or ", "xor": " xor ", "implies": " -> ", "iff": " <-> "}


def show_term(term: Term) -> str:
    if isinstance(term, Application):
        arguments = [show_term(argument) for argument in term.arguments]
        if term.function in ("+", "-"):
            return f" {term.function} ".join(arguments)
        return f"{term.function}({', '.join(arguments)})"
    return term if isinstance(term, str) else term.name


def show(formula: Formula) -> str:
    """Plain text that parses to the same formula."""
    match formula:
        case Atom(predicate, (left, right)) if predicate in COMPARISONS:
            return f"{show_term(left)} {predicate} {show_term(right)}"
        case Atom(predicate, arguments):
            return show_term(Application(predicate, arguments)) if arguments else predicate
        case Quantified(quantifier, variable, body):
            inner = show(body) if isinstance(body, Quantified) else f"({show(body)})"
            return f"{quantifier} {variable} {inner}"
        case Count(bound, number, parts):
            return f"{bound}({', '.join([str(number), *map(show, parts)])})"
        case Compound(connective, ()):
            return "true" if connective == "and" else "false"
        case Compound("not", (Atom("=", (left, right)),)):
            return f"{show_term(left)} != {show_term(right)}"
        case Compound("not", (Atom(predicate) as atom,)) if predicate in COMPARISONS:
            return f"not ({show(atom)})"
        case Compound("not", (part,)):
            return f"not {_operand(part)}"
    return _WRITTEN[formula.connective].join(map(_operand, formula.parts))


def _operand(formula: Formula) -> str:
    binary = isinstance(formula, Compound) and len(formula.parts) > 1
    return f"({show(formula)})" if binary else show(formula)
