"""Expands an expression's loops, arrays and names into terms."""

import difflib
import math
from collections import ChainMap
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

from quod.core.errors import InputError, LimitError
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.functions import FUNCTIONS
from quod.tools.constraints.language.grammar import Node
from quod.tools.constraints.language.operands import (
    Named,
    number,
    order,
    same,
    select,
    truth,
    whole,
)
from quod.tools.constraints.language.terms import Term, Value
from quod.tools.constraints.language.values import Array, Label, Span

MAX_STEPS = 400_000
_MOST_CASES = 1000  # values of a variable divisor or exponent


class Expander:
    def __init__(self) -> None:
        self.scope: ChainMap[str, Any] = ChainMap()
        self.labels: dict[str, Label] = {}
        self.used: set[str] = set()
        self.steps = 0
        self.naming = False  # whether a new word in a list is a named value
        # What must hold for the numbers in the current comparison to exist.
        self.needs: list[Value] = []
        self.needs_of: dict[str, list[Value]] = {}

    def value(self, node: Node) -> Any:
        self.spend(1)
        handler: Callable[[Node], Any] | None = getattr(self, f"_{node.op}", None)
        value = self.condition(node) if handler is None else handler(node)
        if isinstance(value, Array) and node.op not in ("name", "index"):
            self.spend(value.weight)
        return value

    def condition(self, node: Node) -> Value:
        """A condition is false where it divides by zero or indexes outside an array."""
        self.spend(1)
        outer, self.needs = self.needs, []
        test: Callable[[Node], Value] | None = getattr(self, f"_is_{node.op}", None)
        holds = test(node) if test else truth(self.value(node))
        needs, self.needs = self.needs, outer
        return terms.both([*needs, holds]) if needs else holds

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            self.expect(0)

    def expect(self, steps: int) -> None:
        """Refuse now, if so many more steps would pass the limit."""
        if self.steps + steps > MAX_STEPS:
            raise LimitError(f"Written out in full, a problem may have {MAX_STEPS:,} parts.")

    def listed(self, value: Any) -> tuple[Any, ...]:
        if isinstance(value, Array):
            self.spend(len(value.items))
            return value.items
        if not isinstance(value, Span):
            raise InputError("A range, set or array is needed here.")
        if isinstance(value.low, Term) or isinstance(value.high, Term):
            raise InputError("The ends of this range must be known numbers.")
        low, high = math.ceil(value.low), math.floor(value.high)
        self.spend(max(0, high - low))
        return tuple(range(low, high + 1))

    def _number(self, node: Node) -> Any:
        return node.data

    def _name(self, node: Node) -> Any:
        name = node.data
        self.used.add(name)
        if name in self.scope:
            if name in self.needs_of and not any(name in loop for loop in self.scope.maps[:-1]):
                self.needs += self.needs_of[name]
            return self.scope[name]
        if name in self.labels:
            return self.labels[name]
        close = difflib.get_close_matches(name, [*self.scope, *self.labels], n=1)
        advice = (
            f"Did you mean {close[0]}?" if close else f"Declare it, as in `int {name} in 0..9`."
        )
        raise InputError(f"{name} is not declared. {advice}")

    def _group(self, node: Node) -> Any:
        return self.value(node.args[0])

    def _is_group(self, node: Node) -> Value:
        return self.condition(node.args[0])

    def _span(self, node: Node) -> Span:
        return Span(*(number(self.value(end)) for end in node.args))

    def _entries(self, nodes: tuple[Node, ...], ordered: bool) -> list[Any]:
        group = len(self.labels)
        for node in nodes if self.naming else ():
            if node.op == "name" and node.data not in self.scope and node.data not in self.labels:
                code = len(self.labels)
                self.labels[node.data] = Label(code, node.data, group if ordered else code)
        return list(map(self.value, nodes))

    def _arguments(self, node: Node) -> list[Any]:
        return list(map(self.value, node.args))

    def _generated(self, node: Node) -> list[Any]:
        items = []
        for holds in self._loops(node.args[1]):
            if isinstance(holds, Term):
                raise InputError(
                    "Only sum, count, all, any, for and exists can filter on variables."
                )
            items.append(self.value(node.args[0]))
        return items

    def _list(self, node: Node) -> Array:
        if not node.args or node.args[0].op == "generated":
            return Array.of(self.value(node.args[0]) if node.args else [])
        items = self._entries(node.args[0].args, ordered=True)
        return Array.of(
            [v for x in items for v in (self.listed(x) if isinstance(x, Span) else [x])]
        )

    _set = _list

    def _tuple(self, node: Node) -> Array:
        return Array.of(self._entries(node.args, ordered=False))

    def _table(self, node: Node) -> Array:
        keys = self._entries(tuple(entry.args[0] for entry in node.args), ordered=True)
        if len(set(keys)) < len(keys) or not all(isinstance(key, int | Label) for key in keys):
            raise InputError("A table's keys must be different whole numbers or named values.")
        items = self._entries(tuple(entry.args[1] for entry in node.args), ordered=False)
        return Array(tuple(keys), tuple(items))

    def _index(self, node: Node) -> Any:
        array = self.value(node.args[0])
        for key in map(self.value, node.args[1:]):
            if not isinstance(array, Array) or not array.keys:
                raise InputError("This has more indices than the array has dimensions.")
            if isinstance(key, Term | Named):
                self.spend(3 * array.weight)
                cases = [same(key, option) for option in array.keys]
                self.needs.append(terms.either(cases))
                array = select(cases, array.items)
            elif isinstance(key, Array | Span) or key not in array.by_key:
                shown = "This" if isinstance(key, Array | Span) else key
                raise InputError(
                    f"{shown} is not an index here: they run from {array.keys[0]} to "
                    f"{array.keys[-1]}."
                )
            else:
                array = array.by_key[key]
        return array

    def _total(self, node: Node) -> Value:
        values = [number(self.value(arg)) for arg in node.args]
        self.spend(sum(len(v.args) for v in values if isinstance(v, Term)))
        return terms.linear(zip(node.data, values, strict=True))

    def _product(self, node: Node) -> Value:
        return terms.times(*(number(self.value(arg)) for arg in node.args))

    def _cases(self, value: Value, role: str) -> list[tuple[int, Value]]:
        """Each value that a whole number can take, and the condition that it does."""
        low, high = terms.bounds(value)
        if not terms.is_whole(value) or high - low > _MOST_CASES:
            raise InputError(f"{role} must be a whole number with at most {_MOST_CASES} values.")
        self.spend(5 * int(high - low))
        return [(n, terms.compare("=", value, n)) for n in range(int(low), int(high) + 1)]

    def _quotient(self, node: Node) -> Value:
        top, bottom = (number(self.value(arg)) for arg in node.args)
        self.needs.append(terms.compare("!=", bottom, 0))
        if not isinstance(bottom, Term):
            return terms.scale(1 / Fraction(bottom or 1), top)
        cases = self._cases(bottom, "A variable divisor")
        return terms.linear((Fraction(1, n), terms.choose(case, top, 0)) for n, case in cases if n)

    def _mod(self, node: Node) -> Value:
        top, bottom = (whole(self.value(arg), node.op) for arg in node.args)
        nonzero = terms.compare("!=", bottom, 0)
        self.needs.append(nonzero)
        return terms.divide(node.op, top, terms.choose(nonzero, bottom, 1))

    _div = _mod

    def _power(self, node: Node) -> Value:
        base, exponent = (number(self.value(arg)) for arg in node.args)
        powers = []
        for n, case in self._cases(exponent, "An exponent"):
            if abs(n) > terms.MAX_BITS or (isinstance(base, Term) and n > 64):
                raise LimitError(f"An exponent may be up to {terms.MAX_BITS}, or 64 on a variable.")
            if n < 0 and not (isinstance(base, int | Fraction) and base):
                raise InputError("Only a known number other than 0 can have a negative exponent.")
            self.spend(abs(n))
            factor = base if isinstance(base, Term) or n >= 0 else 1 / Fraction(base)
            powers.append((1, terms.choose(case, terms.product([factor] * abs(n)), 0)))
        return terms.linear(powers)

    def _choice(self, node: Node) -> Any:
        if len(node.args) == 2:
            return self.condition(node)
        test = self.condition(node.args[0])
        if not isinstance(test, Term):
            return self.value(node.args[1 if test else 2])
        cases = [test, terms.negate(test)]
        return select(cases, tuple(map(self._only_when, cases, node.args[1:])))

    def _only_when(self, case: Value, node: Node) -> Any:
        outer, self.needs = self.needs, []
        value = self.value(node)
        outer.append(terms.either([terms.negate(case), terms.both(self.needs)]))
        self.needs = outer
        return value

    def _is_choice(self, node: Node) -> Value:
        test = self.condition(node.args[0])
        branches = zip((terms.negate(test), test), node.args[1:], strict=False)
        return terms.both(self._unless(excuse, branch) for excuse, branch in branches)

    def _unless(self, excuse: Value, node: Node) -> Value:
        if isinstance(excuse, Term) or not excuse:
            return terms.either([excuse, self.condition(node)])
        return True

    def _call(self, node: Node) -> Any:
        name, inside = node.data, node.args[0]
        if name not in FUNCTIONS:
            raise InputError(f"There is no function {name}. There are: {', '.join(FUNCTIONS)}.")
        if inside.op == "generated" and name in ("sum", "count", "all", "any"):
            body, loops = inside.args
            if name == "sum":
                return terms.linear(
                    (1, terms.choose(holds, FUNCTIONS[name]([self._only_when(holds, body)]), 0))
                    for holds in self._loops(loops)
                )
            if name == "all":
                return self._is_forall(Node("forall", (loops, body)))
            cases = [terms.both([holds, self.condition(body)]) for holds in self._loops(loops)]
            return FUNCTIONS[name](cases)
        arguments = [
            Array.of(list(self.listed(x))) if isinstance(x, Span) else x for x in self.value(inside)
        ]
        count = Array.of(arguments).weight
        self.spend(count * (1 + count // 50) if name == "alldifferent" else count)
        self.spend(200 if name == "prime" else 0)
        return FUNCTIONS[name](arguments)

    def _loops(self, node: Node) -> Iterator[Value]:
        """Binds the names for each round that the filter may allow, and gives its truth."""
        if not node.args:
            yield True
            return
        first, rest = node.args[0], Node("loops", node.args[1:])
        if first.op not in ("loop", "unpack"):
            holds = self.condition(first)
            if isinstance(holds, Term) or holds:
                yield holds
            return
        items, names = self.listed(self.value(first.args[0])), first.data
        outer = self.scope
        for chosen in product(items, repeat=len(names) if first.op == "loop" else 1):
            self.spend(1)
            if first.op == "unpack":
                chosen = self.listed(chosen[0])
                if len(chosen) != len(names):
                    raise InputError(f"Each entry must have {len(names)} parts.")
            self.scope = outer.new_child(dict(zip(names, chosen, strict=True)))
            yield from self._loops(rest)
        self.scope = outer

    def _is_forall(self, node: Node) -> Value:
        loops, body = node.args
        return terms.both([self._unless(terms.negate(holds), body) for holds in self._loops(loops)])

    def _is_exists(self, node: Node) -> Value:
        loops, body = node.args
        return terms.either(
            [terms.both([holds, self.condition(body)]) for holds in self._loops(loops)]
        )

    def _is_both(self, node: Node) -> Value:
        return terms.both(map(self.condition, node.args))

    def _is_either(self, node: Node) -> Value:
        return terms.either(map(self.condition, node.args))

    def _is_negate(self, node: Node) -> Value:
        return terms.negate(self.condition(node.args[0]))

    _is_implies = _is_choice

    def _is_iff(self, node: Node) -> Value:
        return terms.compare("=", *map(self.condition, node.args))

    def _is_xor(self, node: Node) -> Value:
        return terms.negate(self._is_iff(node))

    def _is_compare(self, node: Node) -> Value:
        if node.data.count("!=") > 1:
            raise InputError("A chain of != is unclear. Write all different(...).")
        sides = zip(node.data, pairwise(map(self.value, node.args)), strict=True)
        return terms.both([order(sign, left, right) for sign, (left, right) in sides])

    def _is_member(self, node: Node) -> Value:
        item = self.value(node.args[0])
        options = self.options(node.args[1], isinstance(item, Term) and terms.has_real(item))
        if isinstance(options, Span):
            return terms.both([order("<=", options.low, item), order("<=", item, options.high)])
        return terms.either([same(item, option) for option in self.listed(options)])

    def options(self, node: Node, real: bool) -> Any:
        """What stands after `in`. Two numbers in brackets may be meant as an interval."""
        value = self.value(node)
        if node.op not in ("list", "tuple") or len(value.items) != 2:
            return value
        low, high = value.items
        known = all(isinstance(end, int | Fraction) for end in (low, high))
        if known and low < high and (real or high - low > 1 or low % 1 or high % 1):
            raise InputError(
                f"Write {low}..{high} for a range, or {{{low}, {high}}} for two values."
            )
        return value
