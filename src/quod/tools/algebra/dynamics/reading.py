"""Sorts equations with unknown functions into laws and initial values.

In the result every use of an unknown function is `apply(name, point)`, under one `prime` for each
derivative, however it was written.
"""

import re
from dataclasses import dataclass

from quod.notation.tree import Node, free_symbols, node, number, symbol, walk
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.forms import Parts, load
from quod.tools.algebra.request import Question


@dataclass
class Problem:
    functions: list[str]
    variable: str
    laws: list[Node]
    initial: list[Node]
    conditions: Conditions  # on the variable and the other letters


def read(parts: Parts) -> Question | None:
    conditions = parts.conditions
    equations = [_with_products(tree) for tree in conditions.relations if tree.head == "="]
    everything = list(walk(node("and", *equations)))
    marked = [p.args[0] for p in everything if p.head in ("prime", "derivative")]
    named = [p for p in everything if p.head in ("apply", "index")] + [
        p for p in marked if p.head == "symbol"
    ]
    functions = list(dict.fromkeys(part.text for part in named))
    variables = [p.args[1].text for p in everything if p.head == "derivative"]
    variables += [name for part in named for arg in part.args for name in free_symbols(arg)]
    present = free_symbols(node("and", *equations))
    usual = [name for name in ("x", "t") if name not in functions]
    variable = next(iter(variables or [name for name in usual if name in present] or usual), "")
    wanted = {name.text for name in parts.clauses["for"].args} if "for" in parts.clauses else set()
    if (
        len(set(variables)) > 1
        or not variable
        or not wanted <= set(functions)
        or conditions.identities
        or conditions.roots
    ):
        return None
    if any(len(part.args) > 1 for part in named) or any(
        part.head == "inverse" for part in everything
    ):
        return None
    laws: list[Node] = []
    initial: list[Node] = []
    for equation in (_uniform(tree, functions, variable) for tree in equations):
        if not any(part.head == "apply" for part in walk(equation)):
            return None
        (laws if variable in free_symbols(equation) else initial).append(equation)
    conditions.relations = [relation for relation in conditions.relations if relation.head != "="]
    if len(laws) != len(functions) or any(
        p.head in ("apply", "index") or p.text in functions
        for p in walk(node("and", *conditions.relations))
    ):
        return None
    target = "differential:Differential" if marked else "recurrence:Recurrence.read"
    question: Question | None = load(f"{__package__}.{target}")(
        Problem(functions, variable, laws, initial, conditions)
    )
    return question


def _with_products(tree: Node) -> Node:
    """Although y(0) makes y a function, y(1 - y) is a product, and so is y(1 - y)^2."""
    call = tree.args[0] if tree.head == "pow" else tree
    if call.head == "apply" and len(call.args) == 1 and call.text in free_symbols(call.args[0]):
        factor = call.args[0] if call is tree else node("pow", call.args[0], tree.args[1])
        return node("mul", symbol(call.text), _with_products(factor))
    return Node(tree.head, tuple(map(_with_products, tree.args)), tree.text)


def _uniform(tree: Node, functions: list[str], variable: str) -> Node:
    if tree.head == "symbol":
        if tree.text in functions:
            return Node("apply", (symbol(variable),), tree.text)
        term = re.fullmatch(rf"(\w+?)_(\d+|{re.escape(variable)})", tree.text)
        if term and term[1] in functions:
            return Node(
                "apply", (number(int(term[2])) if term[2].isdigit() else symbol(variable),), term[1]
            )
        return tree
    args = tuple(_uniform(arg, functions, variable) for arg in tree.args)
    if tree.head == "derivative" and args[0].head in ("apply", "prime") and args[2].text.isdigit():
        result = args[0]
        for _ in range(min(int(args[2].text), 50)):
            result = node("prime", result)
        return result
    return Node("apply" if tree.head == "index" else tree.head, args, tree.text)


def unwrapped(tree: Node) -> tuple[Node, int]:
    """The call under some primes, and how many they are."""
    order = 0
    while tree.head == "prime":
        tree, order = tree.args[0], order + 1
    return tree, order
