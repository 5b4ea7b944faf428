"""Inlines the functions and sequences that a problem defines."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from quod.core.errors import InputError, LimitError
from quod.notation.tree import Node, substitute, walk

MAX_EXPANDED_NODES = 50_000
MAX_EXPANSION_DEPTH = 40


@dataclass(frozen=True)
class Definition:
    params: tuple[str, ...]
    body: Node


def expand(tree: Node, definitions: Mapping[str, Definition], depth: int = 0) -> Node:
    """Replace each `f(...)` by f's body. Under a prime or an inverse, f itself is left alone."""
    if depth > MAX_EXPANSION_DEPTH:
        raise LimitError(f"Definitions may refer to each other {MAX_EXPANSION_DEPTH} deep at most.")
    if tree.head in ("prime", "inverse"):
        inner = tree.args[0]
        if inner.head in ("prime", "inverse"):
            return Node(tree.head, (expand(inner, definitions, depth),))
        args = tuple(expand(arg, definitions, depth) for arg in inner.args)
        return Node(tree.head, (Node(inner.head, args, inner.text),))
    args = tuple(expand(arg, definitions, depth) for arg in tree.args)
    definition = definitions.get(tree.text) if tree.head in ("apply", "index") else None
    if definition is None:
        return Node(tree.head, args, tree.text)
    if len(args) != len(definition.params):
        raise InputError(
            f"{tree.text} takes {len(definition.params)} argument(s), not {len(args)}."
        )
    body = expand(definition.body, definitions, depth + 1)
    result = substitute(body, dict(zip(definition.params, args, strict=True)))
    if next(islice(walk(result), MAX_EXPANDED_NODES, None), None):
        raise LimitError(f"The definitions expand to more than {MAX_EXPANDED_NODES:,} symbols.")
    return result
