"""Turns a MathQA formula into a plan, if it executes to the labelled option."""

import ast
import re
from collections import Counter
from collections.abc import Mapping

from quod.training.examples import Example, UnusableError, apply, constant, stated
from quod.translate.t5.candidates import nearest_option
from quod.translate.t5.operations import ALIASES, OPERATIONS
from quod.translate.t5.plans import FIRST_BACK, FIRST_MENTION, TOKENS, Plan, Step, Term, estimate
from quod.translate.t5.question import Question, read_question

_OPTION = re.compile(r"(?:^|, |['\"])([a-e]) \) ")
# MathQA rounds these.
_EXACT = {"pi": "pi", "deg_to_rad": "(pi/180)", "0_2778": "(5/18)", "0_33": "(1/3)"}


def to_example(record: Mapping[str, str]) -> Example:
    question = read_question(record["Problem"].lower())
    try:
        term = _term(ast.parse(record["annotated_formula"].strip(), mode="eval").body, question)
    except SyntaxError:
        raise UnusableError("the formula is malformed") from None
    if not term.arguments:
        raise UnusableError("the formula ignores the problem")
    plan = _with_shared_steps(term)
    value = estimate(plan, question)
    parts = _OPTION.split(record["options"])
    reached = None if value is None else nearest_option(value, parts[2::2])
    if reached is None or parts[1::2][reached] != record["correct"]:
        raise UnusableError("the program does not reach the labelled option")
    if all(part.token < FIRST_MENTION for part in term.walk()):
        raise UnusableError("the formula ignores the problem")
    return Example(question, plan)


def _term(tree: ast.expr, question: Question) -> Term:
    found = None
    match tree:
        case ast.Call(ast.Name(name), parts):
            name = ALIASES.get(name, name)
            if name not in OPERATIONS or OPERATIONS[name].arity != len(parts):
                raise UnusableError("the formula is malformed")
            term = apply(name, *(_term(part, question) for part in parts))
            if any(part.token >= FIRST_MENTION for part in term.walk()):
                return term
            # Annotators had to build 5 as add(const_2, const_3).
            value = estimate((Step(term),), question)
            return (value is not None and (stated(value, question) or constant(value))) or term
        case ast.Name(name) if (text := name.lower().removeprefix("const_")) in _EXACT:
            found = Term(TOKENS[_EXACT[text]])
        case ast.Name(name) if digits := re.fullmatch(r"const_(\d+(?:_\d+)?)", name):
            found = constant(float(digits[1].replace("_", ".")))
        case ast.Constant(int() | float() as number):
            found = stated(number, question) or constant(number)
    if found is None:
        raise UnusableError("a number has no source")
    return found


def _with_shared_steps(root: Term) -> Plan:
    """One step for the whole formula, after one for each part that it uses twice."""
    uses = Counter(argument for term in set(root.walk()) for argument in term.arguments)
    order: list[Term] = []

    def collect(term: Term) -> None:
        for argument in term.arguments:
            collect(argument)
        if term.arguments and term not in order and (uses[term] > 1 or term is root):
            order.append(term)

    def shortened(term: Term, step: int) -> Term:
        if term in order[:step]:
            return Term(FIRST_BACK + step - 1 - order.index(term))
        return Term(term.token, tuple(shortened(argument, step) for argument in term.arguments))

    collect(root)
    if FIRST_BACK + len(order) - 1 > FIRST_MENTION:
        raise UnusableError("the plan is too long")
    return tuple(Step(shortened(term, step)) for step, term in enumerate(order))
