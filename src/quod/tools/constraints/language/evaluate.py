"""Evaluates a program as written, for given values. No solver uses this code."""

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

from quod.tools.constraints.language.grammar import Node
from quod.tools.constraints.language.program import Declaration, Definition, Program, Requirement
from quod.tools.constraints.language.values import Array, Assignment, Label, Span, cell_name, leaves

Scope = dict[str, Any]


class UndefinedError(Exception):
    """A division by zero, or an index outside its array."""


class Evaluator:
    def __init__(self, program: Program, labels: dict[str, Label]) -> None:
        self._program, self._labels = program, labels

    def fault(self, assignment: Assignment, only: list[Requirement] | None = None) -> str | None:
        """The first statement that the values break. `only` names the constraints that count."""
        scope: Scope = dict(self._labels)
        for statement in self._program.statements:
            if isinstance(statement, Requirement):
                if (only is None or statement in only) and not holds(statement.condition, scope):
                    return f"It breaks: {statement.words}"
            elif isinstance(statement, Definition):
                _define(statement, scope)
            else:
                for name in leaves(_names(statement, scope)):
                    if name not in assignment:
                        return f"It gives no value for {name}."
                    if not _allowed(statement, assignment[name], scope):
                        return f"{name} = {assignment[name]} breaks: {statement.words}"
                scope[statement.name] = _filled(_names(statement, scope), assignment)
        try:
            _ = self._program.goal.expression and value(self._program.goal.expression, scope)
        except UndefinedError:
            return f"This has no value: {self._program.goal.words}"
        return None

    def target(self, assignment: Assignment) -> Any:
        """The value of the goal's expression."""
        scope: Scope = dict(self._labels)
        for statement in self._program.statements:
            if isinstance(statement, Definition):
                _define(statement, scope)
            elif isinstance(statement, Declaration):
                scope[statement.name] = _filled(_names(statement, scope), assignment)
        assert self._program.goal.expression
        return value(self._program.goal.expression, scope)

    def assignments(self) -> Iterator[Assignment]:
        """Every way to give the variables values. Their declarations must bound them."""
        scope: Scope = dict(self._labels)
        choices: dict[str, list[Any]] = {}
        for statement in self._program.statements:
            if isinstance(statement, Definition):
                _define(statement, scope)
            elif isinstance(statement, Declaration):
                names = _names(statement, scope)
                choices |= dict.fromkeys(leaves(names), _choices(statement, scope))
                scope[statement.name] = _filled(names, {n: choices[n][0] for n in leaves(names)})
        for chosen in product(*choices.values()):
            yield dict(zip(choices, chosen, strict=True))


def _define(definition: Definition, scope: Scope) -> None:
    try:
        scope[definition.name] = value(definition.value, scope)
    except UndefinedError:
        scope[definition.name] = None


def _names(declaration: Declaration, scope: Scope, keys: tuple[Any, ...] = ()) -> Any:
    if len(keys) == len(declaration.indices):
        return cell_name(declaration.name, keys)
    index = value(declaration.indices[len(keys)], scope)
    here = tuple(_members(Span(1, index) if isinstance(index, int) else index))
    return Array(here, tuple(_names(declaration, scope, (*keys, key)) for key in here))


def _filled(names: Any, assignment: Assignment) -> Any:
    if isinstance(names, Array):
        return Array(names.keys, tuple(_filled(name, assignment) for name in names.items))
    return assignment[names]


def _allowed(declaration: Declaration, given: Any, scope: Scope) -> bool:
    domain = value(declaration.domain, scope) if declaration.domain else None
    if declaration.kind == "bool" and given not in (0, 1):
        return False
    if isinstance(domain, Array):
        return given in domain.items
    if isinstance(given, Label) or (declaration.kind != "real" and given != int(given)):
        return False
    return (domain is None or domain.low <= given <= domain.high) and all(
        _RELATIONS[sign](given, value(limit, scope)) for sign, limit in declaration.limits
    )


def _choices(declaration: Declaration, scope: Scope) -> list[Any]:
    if declaration.kind == "bool":
        candidates: Any = Array.of([False, True])
    elif declaration.domain:
        candidates = value(declaration.domain, scope)
    else:
        candidates = Span(*sorted(value(limit, scope) for _, limit in declaration.limits))
    return [v for v in dict.fromkeys(_members(candidates)) if _allowed(declaration, v, scope)]


def _members(collection: Any) -> list[Any]:
    if isinstance(collection, Span):
        return list(range(math.ceil(collection.low), math.floor(collection.high) + 1))
    return list(collection.items)


def holds(node: Node, scope: Scope) -> bool:
    args = node.args
    try:
        match node.op:
            case "group":
                return holds(args[0], scope)
            case "both":
                return all(holds(arg, scope) for arg in args)
            case "either":
                return any(holds(arg, scope) for arg in args)
            case "negate":
                return not holds(args[0], scope)
            case "iff" | "xor":
                return (holds(args[0], scope) == holds(args[1], scope)) == (node.op == "iff")
            case "implies" | "choice":
                branch = args[1:2] if holds(args[0], scope) else args[2:]
                return all(holds(arg, scope) for arg in branch)
            case "forall" | "exists":
                test = all if node.op == "forall" else any
                return test([holds(args[1], inner) for inner in _rounds(args[0].args, scope)])
            case "compare":
                sides = pairwise([value(arg, scope) for arg in args])
                return all(_RELATIONS[s](*two) for s, two in zip(node.data, sides, strict=True))
            case "member":
                item, options = value(args[0], scope), value(args[1], scope)
                if isinstance(options, Span):
                    return bool(options.low <= item <= options.high)
                return any(_equal(item, option) for option in options.items)
        return bool(value(node, scope))
    except UndefinedError:
        return False


def value(node: Node, scope: Scope) -> Any:
    args = node.args
    match node.op:
        case "number":
            return node.data
        case "name":
            if scope[node.data] is None:
                raise UndefinedError
            return scope[node.data]
        case "group":
            return value(args[0], scope)
        case "index":
            found = value(args[0], scope)
            for key in args[1:]:
                if (found := found.by_key.get(value(key, scope))) is None:
                    raise UndefinedError
            return found
        case "total":
            return sum(sign * value(arg, scope) for sign, arg in zip(node.data, args, strict=True))
        case "product" | "quotient" | "mod" | "div" | "power":
            return _arithmetic(node.op, value(args[0], scope), value(args[1], scope))
        case "span":
            return Span(value(args[0], scope), value(args[1], scope))
        case "tuple":
            return Array.of([value(arg, scope) for arg in args])
        case "list" | "set":
            given = _arguments(args[0], scope, value) if args else []
            items = [v for x in given for v in (_members(x) if isinstance(x, Span) else [x])]
            return Array.of(items)
        case "table":
            return Array(
                *(tuple(value(entry.args[side], scope) for entry in args) for side in (0, 1))
            )
        case "choice" if len(args) == 3:
            return value(args[1] if holds(args[0], scope) else args[2], scope)
        case "call":
            tests = node.data in ("count", "all", "any") and args[0].op == "generated"
            given = _arguments(args[0], scope, holds if tests else value)
            given = [Array.of(_members(x)) if isinstance(x, Span) else x for x in given]
            if node.data in ("size", "keys"):
                return len(given[0].keys) if node.data == "size" else Array.of(list(given[0].keys))
            return _FUNCTIONS[node.data](list(leaves(Array.of(given))))
    return holds(node, scope)


def _arguments(node: Node, scope: Scope, each: Callable[[Node, Scope], Any]) -> list[Any]:
    if node.op == "generated":
        return [each(node.args[0], inner) for inner in _rounds(node.args[1].args, scope)]
    return [each(arg, scope) for arg in node.args]


def _rounds(loops: tuple[Node, ...], scope: Scope) -> Iterator[Scope]:
    if not loops:
        yield scope
    elif loops[0].op in ("loop", "unpack"):
        names, members = loops[0].data, _members(value(loops[0].args[0], scope))
        unpack = loops[0].op == "unpack"
        for chosen in map(_members, members) if unpack else product(members, repeat=len(names)):
            yield from _rounds(loops[1:], scope | dict(zip(names, chosen, strict=True)))
    elif holds(loops[0], scope):
        yield scope


def _arithmetic(op: str, left: Any, right: Any) -> Any:
    if op == "product":
        return left * right
    if op == "power":
        return Fraction(left) ** int(right)
    if right == 0:
        raise UndefinedError
    if op == "quotient":
        return Fraction(left) / right
    times = math.floor(Fraction(left) / right) if right > 0 else math.ceil(Fraction(left) / right)
    return times if op == "div" else left - times * right


def _equal(left: Any, right: Any) -> bool:
    if not isinstance(left, Array):
        return bool(left == right)
    by_key = set(left.keys) == set(right.keys)
    return all(
        map(_equal, left.items, [right.by_key[k] for k in left.keys] if by_key else right.items)
    )


_RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": _equal,
    "!=": lambda left, right: not _equal(left, right),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FUNCTIONS: dict[str, Callable[[list[Any]], Any]] = {
    "sum": sum,
    "count": sum,
    "product": math.prod,
    "min": min,
    "max": max,
    "abs": lambda items: abs(items[0]),
    "all": all,
    "any": any,
    "alldifferent": lambda items: len(set(items)) == len(items),
    "allequal": lambda items: len(set(items)) <= 1,
    "prime": lambda items: items[0] > 1 and all(items[0] % d for d in range(2, int(items[0]))),
    "digits": lambda items: sum(digit * 10**place for place, digit in enumerate(items[::-1])),
}
