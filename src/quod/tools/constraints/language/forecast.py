"""A lower bound on the work of writing a constraint out, so that a huge one is refused at once."""

from collections.abc import Mapping
from typing import Any

from quod.tools.constraints.language.grammar import Node
from quod.tools.constraints.language.terms import Term
from quod.tools.constraints.language.values import Array, Span

Scope = Mapping[str, Any]

_LAZY = ("both", "either", "implies", "choice")  # only the first operand is sure to be written out
_MOST_ROUNDS_TRIED = 2000


def least_steps(node: Node, scope: Scope) -> int:
    return _Forecast(scope).steps(node, {})


class _Forecast:
    """A loop's name stands for one of its values, or for None where they are not gone through."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._tries = scope, _MOST_ROUNDS_TRIED

    def steps(self, node: Node, bound: Scope) -> int:
        if node.op in ("forall", "exists"):
            return self._rounds(node.args[0].args, node.args[1], bound)
        if node.op == "generated":
            return self._rounds(node.args[1].args, node.args[0], bound)
        if node.op in ("list", "set", "table"):
            return 1
        own = 1
        if node.op == "index" and isinstance(self._known(node.args[1], bound), Term):
            array = self._known(node.args[0], bound)
            own += 3 * array.weight if isinstance(array, Array) else 0
        operands = node.args[:1] if node.op in _LAZY else node.args
        return own + sum(self.steps(operand, bound) for operand in operands)

    def _rounds(self, loops: tuple[Node, ...], body: Node, bound: Scope) -> int:
        if not loops:
            return self.steps(body, bound)
        first, rest = loops[0], loops[1:]
        if first.op not in ("loop", "unpack"):
            return self.steps(first, bound)  # a filter may pass nothing
        members = self._known(first.args[0], bound)
        if isinstance(members, Span) and type(members.low) is type(members.high) is int:
            if members.high - members.low > 10**9:
                return int(members.high - members.low)
            members = range(members.low, members.high + 1)
        elif isinstance(members, Array):
            members = members.items
        else:
            return 0
        names = first.data
        if first.op == "loop" and len(names) == 1 and len(members) <= self._tries:
            self._tries -= len(members)
            return sum(1 + self._rounds(rest, body, {**bound, names[0]: v}) for v in members)
        rounds: int = len(members) ** (min(len(names), 30) if first.op == "loop" else 1)
        return rounds * (1 + self._rounds(rest, body, {**bound, **dict.fromkeys(names)}))

    def _known(self, node: Node, bound: Scope) -> Any:
        """The value of a name, an entry, a sum of whole numbers or a range; otherwise None."""
        if node.op in ("number", "name"):
            return (
                node.data
                if node.op == "number"
                else bound.get(node.data, self._scope.get(node.data))
            )
        if node.op not in ("span", "total", "index"):
            return None
        values = [self._known(operand, bound) for operand in node.args]
        if node.op == "span":
            return Span(*values)
        if node.op == "index":
            listed = isinstance(values[0], Array) and len(values) == 2
            return values[0].by_key.get(values[1]) if listed and type(values[1]) is int else None
        if not all(type(value) is int for value in values):
            return None
        return sum(sign * value for sign, value in zip(node.data, values, strict=True))
