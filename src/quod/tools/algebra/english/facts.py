"""Facts about polynomials that become identities or named roots."""

from quod.notation.numeric import evaluate
from quod.notation.tree import (
    Node,
    conjuncts,
    constant,
    free_symbols,
    node,
    substitute,
    symbol,
    walk,
)
from quod.tools.algebra.english.engine import formula
from quod.tools.algebra.english.meaning import (
    IT,
    DeclinedError,
    both,
    each,
)
from quod.tools.algebra.english.polynomials import (
    coefficients,
    degree_bound,
    difference,
    main_variable,
)
from quod.tools.algebra.english.setting import Setting
from quod.tools.algebra.english.statements import plain


def state_roots(fact: Node, setting: Setting) -> None:
    """ "a and b are the roots of P": all of them if they are as many as its degree."""
    values, collection = fact.args[0].args, fact.args[1]
    equation = setting.inlined(plain(collection.args[0], setting))
    x = main_variable(equation, [name for value in values for name in free_symbols(value)])
    setting.add(each(both(*collection.args[1:]), values))
    polynomial = difference(equation)
    found = coefficients(polynomial, x) if degree_bound(polynomial, x) else []
    if not found or len(found) - 1 > len(values):
        setting.add(both(*(substitute(equation, {x.text: value}) for value in values)))
        setting.add(each(node("distinct", IT), values))
    elif len(found) - 1 != len(values):
        raise DeclinedError
    elif all(value.head == "symbol" for value in values) and not set(values) & set(
        walk(polynomial)
    ):
        setting.roots.append((values, polynomial))
    else:
        product = node("mul", found[0], *(formula("A - B", x, value) for value in values))
        setting.identities.append((node("=", polynomial, product), x.text))


def state_form(fact: Node, setting: Setting) -> None:
    """ "P can be written as Q" is an identity if they share a variable, and else an equation."""
    value, shape = (plain(part, setting) for part in fact.args)
    if constant("i") in walk(shape) and constant("e") in walk(shape):
        raise DeclinedError  # a polar form has conventions that the equation does not state
    shared = [name for name in free_symbols(setting.inlined(value)) if name in free_symbols(shape)]
    if shared:
        x = main_variable(node("items", *map(symbol, shared)))
        setting.identities.append((node("=", value, shape), x.text))
    else:
        setting.add(node("=", value, shape))


def state_extreme(fact: Node, setting: Setting) -> None:
    """Where a quadratic is least or greatest."""
    found = coefficients(setting.inlined(fact.args[0]), fact.args[1])
    if (
        len(found) != 3
        or free_symbols(found[0])
        or (evaluate(found[0]) > 0) != (fact.text == "least")
    ):
        raise DeclinedError
    setting.add(formula("C = -B/(2 A)", *found[:2], fact.args[1]))


def state_variation(setting: Setting) -> None:
    """y = kx, with the one instance that fixes k. Without such a law, an instance is no fact."""
    laws, instances = setting.take_facts("varies"), setting.take_facts("instance")
    if not laws and not instances:
        return
    if len(laws) != 1 or len(instances) != 1:
        raise DeclinedError
    values = {}
    for equation in conjuncts(instances[0].args[0]):
        if equation.head != "=" or free_symbols(equation) != [equation.args[0].text]:
            raise DeclinedError
        values[equation.args[0].text] = equation.args[1]
    if set(values) != set(free_symbols(laws[0])):
        raise DeclinedError
    known = (substitute(side, values) for side in laws[0].args)
    setting.add(formula("A = C/D B", *laws[0].args, *known))
