"""Declares the shape of a request, so that it is parsed before any solver is imported."""

import re
from dataclasses import dataclass, field
from importlib import import_module
from operator import attrgetter
from typing import Any, Literal

from quod.notation.tree import STATEMENTS, Node, free_symbols, node, substitute, walk
from quod.tools.algebra.conditions import Conditions, has_plus_minus
from quod.tools.algebra.errors import UnclearError, UnreadableError
from quod.tools.algebra.request import Question, Request

_USUAL_VARIABLES = ["x", "t", "z", "y", "theta", "u", "s", "w", "v", "r", "n", "k"]
_USUAL_COUNTERS = ["n", "k", "j"]
_UNDEFINED = frozenset({"apply", "index", "prime", "inverse", "ellipsis"})
_SYNONYMS = {"with respect to": "for", "wrt": "for", "in": "for", "about": "at", "around": "at"}
_SYNONYMS |= {"to order": "order", "up to order": "order"}


def load(target: str) -> Any:
    module, _, attribute = target.partition(":")
    return attrgetter(attribute)(import_module(module))


@dataclass
class Parts:
    """A parsed request. A clause with no text of its own, such as `from the left`, is a flag."""

    verb: str
    body: Node
    clauses: dict[str, Node]
    flags: set[str]
    conditions: Conditions
    variable: str = ""
    over: str | None = None
    degrees: bool = False
    angles_found: bool = False  # some angle in the text was read in degrees
    definitions: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    """`target` names a callable that takes Parts and returns a Question, or None to decline."""

    target: str
    clauses: tuple[str, ...] = ()
    body: Literal["expression", "relations", "any", "list"] = "expression"
    # `a = 5` is always put in. "bounds" also admits inequalities and domains.
    conditions: Literal["none", "bounds", "any"] = "none"
    variable: bool = False  # there is one main variable, which `for` may name
    counts: bool = False  # that variable is a counter, so n or k before x
    open_heads: frozenset[str] = frozenset()  # heads such as `apply` that may be left undefined
    angle: bool = False  # the answer is an angle, which `in degrees` converts

    def __call__(self, request: Request) -> Question | None:
        words = [*self.clauses, *(["for"] if self.variable else [])]
        words += [
            word for word, meaning in _SYNONYMS.items() if meaning in words and word not in words
        ]
        if self.body == "relations" and "in" in words:
            words.remove("in")
        head, texts = request.clauses(*words)
        meanings = [word if word in self.clauses else _SYNONYMS.get(word, word) for word in texts]
        if len(set(meanings)) < len(texts):
            return None
        texts = dict(zip(meanings, texts.values(), strict=True))
        request.vocabulary.variables.update(re.findall(r"\b[ei]\b", texts.get("for", "")))
        if self.body == "relations":
            request.givens = [head, *request.givens]
        body = self._body(request, head)
        clauses = {word: _clause(request, word, text) for word, text in texts.items() if text}
        named = [unknown.text for unknown in clauses["for"].args] if "for" in clauses else []
        conditions = request.take_conditions(named)
        trees = [body, *clauses.values(), *conditions.relations]
        if any(p.head in _UNDEFINED - self.open_heads for tree in trees for p in walk(tree)):
            return None
        parts = Parts(request.verb, body, clauses, texts.keys() - clauses.keys(), conditions)
        parts.over, parts.definitions = request.over, request.vocabulary.functions_with_values()
        parts.angles_found = request.vocabulary.degrees_used
        parts.degrees = request.take_degrees() if self.angle else request.vocabulary.degrees
        if self.variable:
            parts.variable = _main_variable(parts, named, self.counts)
        if parts.flags - {word for word in self.clauses if " " in word}:
            raise UnreadableError(f"Something is missing after `{min(parts.flags)}`.")
        if self.conditions != "any" and not self._settle(parts):
            return None
        question: Question | None = load(self.target)(parts)
        return question

    def _body(self, request: Request, text: str) -> Node:
        if self.body == "relations":
            return node("and")
        if self.body == "list":
            return node("items", *request.parse_list(text))
        name = text.strip("$ ")
        if (known := request.vocabulary.definitions.get(name)) and self.variable:
            text = f"{name}({', '.join(known.params)})"
        body = request.parse(text)
        if self.body == "expression" and body.head in ("and", "or", "not") and _is_logic(body):
            raise UnclearError(f"`{request.verb}` takes an expression, and not a formula of logic.")
        if self.body == "expression" and (body.head in STATEMENTS or has_plus_minus(body)):
            raise UnreadableError(f"`{request.verb}` takes an expression.")
        return body

    def _settle(self, parts: Parts) -> bool:
        """Put assigned values in, and say whether the other conditions can be honoured."""
        conditions = parts.conditions
        values = conditions.take_assignments(keep=calculus_variables(parts.body))
        if parts.variable in values:
            if "at" not in self.clauses or "at" in parts.clauses:
                return False
            parts.clauses["at"] = values.pop(parts.variable)
        parts.body = substitute(parts.body, values)
        parts.clauses = {word: substitute(tree, values) for word, tree in parts.clauses.items()}
        if self.conditions == "none":
            return not (conditions.relations or conditions.identities or conditions.roots) and (
                set(conditions.domains.values()) <= {"real"}
            )
        equations = any(p.head == "=" for tree in conditions.relations for p in walk(tree))
        return not (equations or conditions.identities or conditions.roots)


def _is_logic(tree: Node) -> bool:
    return all(part.head in ("and", "or", "not", "symbol") for part in walk(tree))


def calculus_variables(tree: Node) -> set[str]:
    return {p.args[1].text for p in walk(tree) if p.head in ("derivative", "integral")}


def _clause(request: Request, word: str, text: str) -> Node:
    if word == "for":
        names = request.parse_list(text)
        if len(names) == 1 and names[0].head in ("tuple", "items"):
            names = list(names[0].args)
        if any(name.head != "symbol" for name in names):
            raise UnreadableError("`for` takes the names of variables.")
        return node("items", *names)
    if word == "as":
        sides = re.split(r"->|→|\\to\b|\\rightarrow\b|\bapproaches\b", text.replace("$", ""))
        if len(sides) != 2:
            raise UnreadableError("Write the point of a limit as in `as x -> 0`.")
        return node("=", *(request.parse(side.strip()) for side in sides))
    return request.parse(text)


def _main_variable(parts: Parts, named: list[str], counts: bool) -> str:
    """Find the variable, and reduce clauses such as `at x = 1` to their values."""
    for word, tree in list(parts.clauses.items()):
        if tree.head == "=" and tree.args[0].head == "symbol":
            named = list(dict.fromkeys([*named, tree.args[0].text]))
            parts.clauses[word] = tree.args[1]
    if len(named) > 1:
        raise UnreadableError("Name one variable.")
    if named:
        return named[0]
    body = parts.body
    names = free_symbols(body.args[1] if is_formula(body) else body)
    bounds = free_symbols(node("items", *parts.clauses.values()))
    counters = [name for name in _USUAL_COUNTERS if counts and name not in bounds]
    usual = [name for name in (*counters, *_USUAL_VARIABLES) if name in names]
    if len(names) > 1 and not usual:
        raise UnclearError(f"Say which is the variable, as in `for {names[0]}`.")
    variable = (usual or names or ["x"])[0]
    if len(names) > 1:
        parts.conditions.assumptions.append(f"The variable is {variable}.")
    return variable


def is_formula(tree: Node) -> bool:
    """Whether it has the shape `y = ...`, with no y on the right."""
    return (
        tree.head == "="
        and tree.args[0].head == "symbol"
        and tree.args[0].text not in free_symbols(tree.args[1])
    )


def is_sideways(tree: Node) -> bool:
    """Whether it is like `x = y^2`, whose graph is not that of its right side."""
    return is_formula(tree) and tree.args[0].text == "x" and "y" in free_symbols(tree.args[1])
