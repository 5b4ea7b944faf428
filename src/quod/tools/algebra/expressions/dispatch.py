"""Decides what bare mathematics asks for."""

from dataclasses import replace

from quod.notation.tree import STATEMENTS, conjuncts, free_symbols, node, substitute, walk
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


def _kind(target: str, parts: Parts) -> Question | None:
    question: Question | None = load(f"{_PACKAGE}.{target}")(parts)
    return question
