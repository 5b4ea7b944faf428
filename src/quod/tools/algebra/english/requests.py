"""Formal requests about one formula, which the problem may have given a name."""

from dataclasses import dataclass

from quod.notation import to_text
from quod.notation.tree import Node, free_symbols, symbol, walk
from quod.tools.algebra.english.givens import settle_relations
from quod.tools.algebra.english.meaning import DeclinedError, has
from quod.tools.algebra.english.polynomials import difference
from quod.tools.algebra.english.setting import Setting
from quod.tools.algebra.english.statements import plain


@dataclass
class Goal:
    template: str
    args: tuple[Node, ...]
    uses_all_givens: bool = False  # as `solve` does, whatever names they hold

    @property
    def text(self) -> str:
        return self.template.format(*map(to_text, self.args))


def about_formula(template: str, args: tuple[Node, ...], setting: Setting) -> Goal:
    """Where the subject is the f of `f(x) = ...` or the y of `y = ...`, ask about the formula."""
    subject, *rest = (plain(arg, setting) for arg in args)
    if definition := subject.head == "symbol" and setting.definitions.get(subject.text):
        subject = Node("apply", tuple(map(symbol, definition.params)), subject.text)
    for relation in setting.relations:
        if (
            relation.head == "="
            and relation.args[0] == subject
            and subject not in walk(relation.args[1])
        ):
            setting.relations.remove(relation)
            subject = relation.args[1]
            break
    named = set(free_symbols(subject))
    if template.startswith("coefficient") and len(named) > 1 and set(free_symbols(rest[0])) - named:
        raise DeclinedError  # the other letters may be coefficients, or have the power 0
    applied = {part.text for side in (subject, *rest) for part in walk(side)}
    if template.startswith("area enclosed") and set(setting.definitions) - applied:
        raise DeclinedError  # a third graph
    if template.startswith("discriminant"):
        subject = difference(subject)
    if subject.head == "symbol" and not template.startswith(
        ("differentiate", "integrate", "plot", "laplace", "coefficient", "area enclosed")
    ):
        raise DeclinedError
    if template.startswith("integrate") and any(f.text == "domain" for f in setting.facts):
        raise DeclinedError  # an interval gives the bounds, and is not a condition
    settle_relations(setting, subject)
    if has(subject, "such_that"):
        raise DeclinedError
    return Goal(template, (subject, *rest))


def about_definition(wanted: Node, setting: Setting) -> Goal | None:
    """`f^-1(x)` and `∂f/∂x`, of a function that the problem defines."""
    inner = wanted.args[0] if wanted.head in ("inverse", "derivative") else wanted
    if inner is wanted or (definition := setting.definitions.get(inner.text)) is None:
        return None
    if wanted.head == "derivative" and inner.head == "symbol":
        return about_formula("differentiate {0} for {1} order {2}", wanted.args, setting)
    general = inner.args == tuple(map(symbol, definition.params))
    return (
        about_formula("inverse of {0}", (inner,), setting)
        if wanted.head == "inverse" and general
        else None
    )


def derivative_of_given(wanted: Node, setting: Setting) -> Goal:
    """ "Find dy/dx if ..." differentiates the formula for y, or else the equation."""
    y, x, order = wanted.args
    equation = setting.relations.pop()
    explicit = equation.args[0] == y and y not in walk(equation.args[1])
    if (
        equation.head != "="
        or y not in walk(equation)
        or has(equation, "prime", "derivative")
        or not (explicit or (y.text, order.text) == ("y", "1"))
    ):
        raise DeclinedError
    template = "differentiate {0} for {1}" + " order {2}" * (order.text != "1")
    return about_formula(template, (equation.args[1] if explicit else equation, x, order), setting)
