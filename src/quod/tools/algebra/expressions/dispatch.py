"""Decides what bare mathematics asks for."""

from dataclasses import replace

from quod.notation.definitions import expand
from quod.notation.tree import (
    STATEMENTS,
    Node,
    conjuncts,
    constant,
    free_symbols,
    node,
    number,
    substitute,
    symbol,
    walk,
)
from quod.tools.algebra.conditions import has_plus_minus
from quod.tools.algebra.forms import Parts, calculus_variables, load
from quod.tools.algebra.request import Question

_PACKAGE = __name__.rsplit(".", 2)[0]
_OPERATIONS = {
    "integral": "calculus.integrals:from_tree",
    "derivative": "calculus.derivatives:from_tree",
    "limit": "calculus.limits:from_tree",
    "sum": "calculus.sums:from_tree",
    "product": "calculus.sums:from_tree",
}


def read(parts: Parts) -> Question | None:
    body, conditions = parts.body, parts.conditions
    joined = (arg for part in walk(body) if part.head in ("and", "or", "not") for arg in part.args)
    if any(arg.head == "symbol" for arg in joined):
        return None  # a formula of logic, such as `p or not p`
    if all(part.head in STATEMENTS for part in conjuncts(body)):
        if not free_symbols(body) and not conditions:
            return _kind("expressions.identities:Verification.read", parts)
        if parts.verb:
            return None
        conditions.relations[:0] = conjuncts(body)
        return _kind("equations.solving:read", replace(parts, body=node("and")))
    heads = {part.head for part in walk(body)}
    if body.head in ("items", "such_that") or heads & (
        STATEMENTS if "cases" not in heads else set()
    ):
        return None
    if body.head == "symbol" and not conditions:
        return None
    if not conditions and (slope := _slope_at_a_point(parts)):
        return _kind("calculus.derivatives:read", slope)
    settled = conditions.copy()
    values = settled.take_assignments(keep=calculus_variables(body))
    equations = any(part.head == "=" for tree in settled.relations for part in walk(tree))
    if equations or settled.identities or settled.roots or heads & {"prime", "inverse"}:
        return _kind("equations.finding:read", replace(parts, verb="find"))
    if heads & {"apply", "index"}:
        return None
    parts = replace(parts, body=substitute(body, values), conditions=settled)
    if parts.body.head in _OPERATIONS and not has_plus_minus(body):
        return _kind(_OPERATIONS[parts.body.head], parts)
    if free_symbols(parts.body):
        return _kind("expressions.rewriting:Rewriting.read", replace(parts, verb="simplify"))
    if not all(free_symbols(relation) for relation in settled.relations):
        return _kind(
            "equations.finding:read", replace(parts, verb="find", body=body, conditions=conditions)
        )
    return _kind(
        "expressions.evaluation:Evaluation.read", replace(parts, clauses={"written": body})
    )


def _slope_at_a_point(parts: Parts) -> Parts | None:
    """f'(2) for a defined f, as a request that knows of corners and of the domain."""
    call, order = parts.body, 0
    while call.head == "prime":
        call, order = call.args[0], order + 1
    known = parts.definitions.get(call.text) if order and call.head == "apply" else None
    if not known or len(known.params) != 1 or len(call.args) != 1:
        return None
    body = expand(Node("apply", (symbol(known.params[0]),), call.text), parts.definitions)
    unplain = any(
        part.head in ("prime", "inverse", "apply") for part in walk(node("and", body, call.args[0]))
    )
    if unplain or free_symbols(body) != [*known.params] or free_symbols(call.args[0]):
        return None
    if constant("i") in walk(node("and", body, call.args[0])):
        return None
    clauses = {"at": call.args[0], "order": number(order)}
    return replace(
        parts, verb="differentiate", body=body, clauses=clauses, variable=known.params[0]
    )


def _kind(target: str, parts: Parts) -> Question | None:
    question: Question | None = load(f"{_PACKAGE}.{target}")(parts)
    return question
