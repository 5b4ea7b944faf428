"""Chooses the formal request that answers a question in its setting."""

from quod.notation.definitions import expand
from quod.notation.tree import (
    Node,
    call,
    free_symbols,
    joined,
    node,
    substitute,
    symbol,
    walk,
)
from quod.tools.algebra.discrete.bounds import is_searchable
from quod.tools.algebra.english.engine import formula
from quod.tools.algebra.english.givens import settle_relations
from quod.tools.algebra.english.meaning import (
    IT,
    USUALLY_POSITIVE,
    DeclinedError,
    both,
    has,
    members,
    narrowed,
)
from quod.tools.algebra.english.polynomials import (
    degree_bound,
    difference,
    has_non_real_roots,
    has_simple_roots,
    main_variable,
)
from quod.tools.algebra.english.requests import (
    Goal,
    about_definition,
    about_formula,
    derivative_of_given,
)
from quod.tools.algebra.english.setting import Setting, unbound
from quod.tools.algebra.english.statements import (
    SEARCHES,
    integers_among,
    opened,
    plain,
    polynomial_variable,
    searched,
    set_of,
)

_FINDS = {"all": "find all", "only": "find the value of", "count": "find number of"}
_FINDS |= {"sum": "find sum of all", "product": "find product of all"}
_FINDS |= {"least": "find smallest", "greatest": "find largest"}
REWRITINGS = frozenset(
    {"combine", "polar form of", "partial fractions of", "complete the square"}
    | {"factor", "expand", "rationalize"}
)


def choose(question: Node, setting: Setting) -> Goal:
    verb, target = question.text, question.args[0]
    if verb == "solve":
        return _solve(target, question.args[1:], setting)
    if verb == "verify":
        return _verify(plain(target, setting), setting)
    if verb == "divide" or target.head in ("remainder", "quotient"):
        parts = tuple(
            plain(part, setting) for part in (question if verb == "divide" else target).args
        )
        if polynomial_variable(setting, *parts):
            settle_relations(setting, parts[0])
            return Goal(
                "divide {0} by {1}" if verb == "divide" else f"{target.head} of {{0}} by {{1}}",
                parts,
            )
        if verb == "divide":
            verb, target = "value", node("div", *parts)
    if (
        target.head == "derivative"
        and target.args[0].head == "symbol"
        and len(setting.relations) == 1
    ):
        return derivative_of_given(target, setting)
    names = [set(free_symbols(relation)) for relation in setting.relations]
    if target == node("prime", symbol("y")) and names == [{"x", "y"}]:
        return derivative_of_given(formula("diff(y, x)"), setting)
    if verb == "value" and (goal := about_definition(target, setting)):
        return goal
    if target.head == "request" and verb in ("value", "simplify", "restate"):
        return about_formula(target.text, target.args, setting)
    if target.head in ("group", "solutions") and verb in ("value", "all"):
        return _over(("only" if verb == "value" else "all"), target, setting)
    if target.head == "first" and verb == "all":
        return _value("value", searched(target, setting), setting)
    over_group = target.head == "aggregate" and target.args[0].head in ("group", "solutions")
    if over_group and verb in ("value", "restate") and target.text in _FINDS:
        return _over(target.text, target.args[0], setting)
    forms = [style.text for style in setting.styles if style.text in REWRITINGS]
    if verb == "restate" and target.head == "symbol" and forms:
        return about_formula(f"{forms[0]} {{0}}", (target,), setting)
    if verb in ("value", "simplify", "restate", "product", "percent"):
        return _value(verb, plain(target, setting), setting)
    return about_formula(f"{verb} {{0}}", (target,), setting)


def _solve(equation: Node, unknowns: tuple[Node, ...], setting: Setting) -> Goal:
    setting.add(equation)
    everything = node("items", *setting.relations)
    if has(everything, "congruent") and len(names := free_symbols(everything)) == 1:
        for style in setting.styles:
            if style.text == "residue" and everything.args[0].head == "congruent":
                setting.add(formula("0 <= A < B", symbol(names[0]), everything.args[0].args[2]))
        return _over("all", Node("group", (symbol(names[0]),)), setting)
    settle_relations(setting, node("items", *unknowns))
    return _solving(setting, unknowns)


def _solving(setting: Setting, unknowns: tuple[Node, ...], every: bool = False) -> Goal:
    if every or any(style.text == "every" for style in setting.styles):
        _admit_complex_roots(setting)
    body = [
        r
        for r in setting.relations
        if not is_declaration(r) and (free_symbols(r) or has(r, "apply", "index"))
    ]
    if not body:
        raise DeclinedError
    others = set(free_symbols(node("items", *body))) - {name.text for name in unknowns}
    if unknowns and others and sum(relation.head == "=" for relation in body) > len(unknowns):
        return Goal("find all {0}", (joined("tuple", unknowns),))
    setting.relations = [relation for relation in setting.relations if relation not in body]
    template = "solve {0} for {1}" if unknowns and (others or len(unknowns) > 1) else "solve {0}"
    return Goal(template, (joined("items", body), node("items", *unknowns)), uses_all_givens=True)


def _admit_complex_roots(setting: Setting) -> None:
    """ "All the solutions" of a polynomial equation, with nothing else said, means all of them."""
    equation = setting.inlined(both(*setting.relations))
    if equation.head == "=" and len(names := free_symbols(equation)) == 1:
        unknown = symbol(names[0])
        if not has(equation, "apply", "inverse", "prime") and has_non_real_roots(equation, unknown):
            setting.add(formula("A in Complexes", unknown))
            setting.assumptions.append("All solutions includes those that are not real.")


def is_declaration(relation: Node) -> bool:
    return (
        relation.head == "in"
        and relation.args[0].head == "symbol"
        and relation.args[1].head == "constant"
    )


def _verify(claim: Node, setting: Setting) -> Goal:
    settle_relations(setting, claim)
    if not unbound(setting.inlined(claim)) and (claim.head != "=" or has(claim, "such_that")):
        return Goal("decide {0}", (claim,))
    lopsided = len({bool(unbound(setting.inlined(side))) for side in claim.args}) > 1
    if lopsided and not has(claim, "call"):
        raise DeclinedError  # "is x^2 = 4" asks about an x that is not given
    if claim.head != "=" or any(r.head == "=" for r in setting.relations if unbound(r.args[1])):
        raise DeclinedError
    return Goal("verify {0}", (claim,))


def _over(operation: str, collection: Node, setting: Setting) -> Goal:
    """One question about all the values that satisfy the givens."""
    if collection.head == "solutions" and (goal := _of_roots(operation, collection, setting)):
        return goal
    if operation in ("sum", "product") and _is_run_of_numbers(collection):
        collection = narrowed(collection, formula("it in Integers"))
        setting.assumptions.append("The numbers are integers.")
    element, said = opened(collection, setting)
    whole = formula("it in Integers") in collection.args
    if operation == "count" and collection.head == "solutions" and whole and element.args[2:]:
        raise DeclinedError  # the constraints tool counts these without listing them
    setting.add(said)
    extreme = operation in ("least", "greatest")
    if extreme and element.head == "symbol" and element.text in setting.definitions:
        element = Node(
            "apply", tuple(map(symbol, setting.definitions[element.text].params)), element.text
        )
    if operation == "only":
        return _value("value", element, setting)
    settle_relations(setting, element)
    if goal := _enumerated(operation, element, setting):
        return goal
    if (
        extreme
        and (body := setting.assignments(closed=False).get(element.text))
        and element.head == "symbol"
    ):
        defining = [r for r in setting.relations if element in walk(r)]
        if len(defining) == 1:
            setting.relations.remove(defining[0])
            element = body
    everything = set(free_symbols(setting.inlined(node("items", *setting.relations))))
    if (
        operation == "all"
        and everything == {part.text for part in members(element)}
        and not setting.identities
    ):
        return _solving(setting, members(element), every=True)
    if element.head == "symbol" and not (setting.relations or setting.roots or setting.identities):
        raise DeclinedError
    return Goal(f"{_FINDS[operation]} {{0}}", (element,))


def _is_run_of_numbers(collection: Node) -> bool:
    """ "The numbers from 1 to 100", which can be added only if they are integers."""
    bounds = [part for part in collection.args[1:] if part != USUALLY_POSITIVE]
    return (
        collection.args[0] == IT
        and len(bounds) == 2
        and all(b.head in ("<", "<=") and any(s.text.isdigit() for s in b.args) for b in bounds)
        and all(IT in bound.args for bound in bounds)
    )


def _of_roots(operation: str, collection: Node, setting: Setting) -> Goal | None:
    """All the roots of a polynomial, complex ones too, are what Vieta's formulas speak of."""
    equation, *said = collection.args
    if operation not in ("all", "sum", "product") or equation.head != "=":
        return None
    if any(part != formula("it in Complexes") for part in said):
        return None
    polynomial = setting.inlined(difference(plain(equation, setting)))
    x = main_variable(polynomial)
    if any(x in walk(relation) for relation in setting.relations) or setting.facts:
        return None
    with_repeats = collection.text == "roots" and degree_bound(polynomial, x)
    if not with_repeats and (operation == "all" or not has_simple_roots(polynomial, x)):
        return None
    settle_relations(setting, polynomial)
    return Goal(
        "roots of {0}" if operation == "all" else f"{operation} of roots of {{0}}",
        (difference(equation),),
    )


def _enumerated(operation: str, element: Node, setting: Setting) -> Goal | None:
    """The same question as a search, if every unknown is an integer and the search would end."""
    if setting.identities or setting.roots:
        return None
    integers = integers_among([*setting.relations, element])
    values = {
        name: value
        for name, value in setting.assignments(closed=False).items()
        if name not in integers or not unbound(value)
    }
    relations = [
        substitute(expand(relation, setting.definitions), values) for relation in setting.relations
    ]
    relations = [r for r in relations if not (r.head == "=" and r.args[0] == r.args[1])]
    wanted = substitute(expand(element, setting.definitions), values)
    names = unbound(node("items", wanted, *relations))
    if not unbound(wanted) or not set(names) <= integers_among([*relations, wanted]):
        return None
    if has(node("items", wanted, *relations), "apply", "index", "inverse", "prime"):
        return None
    found = set_of(wanted, relations)
    search = found if operation == "all" else call(SEARCHES.get(operation, operation), found)
    if not is_searchable(search):
        return None
    setting.relations, setting.definitions = [], {}
    return Goal("enumerate {0}", (search,))


def _value(verb: str, value: Node, setting: Setting) -> Goal:
    settle_relations(setting, value)
    if verb == "percent":
        setting.styles.append(Node("style", (), "as a percentage"))
    everything = expand(node("items", value, *setting.relations), setting.definitions)
    terms = "_" in value.text and has(everything, "index")
    if (terms or has(expand(value, setting.definitions), "index", "apply")) and not has(
        everything, "inverse", "prime"
    ):
        return Goal("iterate {0}", (value,), uses_all_givens=True)
    if goal := _enumerated("only", value, setting):
        return goal
    unknowns = unbound(setting.inlined(value))
    if has(everything, "such_that"):
        if unknowns:
            raise DeclinedError
        return Goal("enumerate {0}", (value,))
    if wanted := next((style for style in setting.styles if style.text == "terms"), None):
        return _in_terms_of(value, {name.text for name in wanted.args}, setting)
    if not unknowns and value.head != "tuple":
        return Goal("evaluate {0}", (value,))
    assigned = setting.assignments()
    equations = [
        r
        for r in setting.relations
        if has(r, "=", "congruent", "divides") and r.args[0].text not in assigned
    ]
    if (
        equations
        or setting.identities
        or setting.roots
        or all(p.head == "symbol" for p in members(value))
    ):
        if not (
            setting.relations
            or setting.identities
            or setting.roots
            or value.text in setting.earlier
        ):
            raise DeclinedError
        if value.text in setting.earlier:
            return Goal("evaluate {0}", (value,))
        # One unknown may have several values, and then all of them are the answer.
        alone = equations and unbound(setting.inlined(node("items", *setting.relations))) == [
            value.text
        ]
        return Goal("find {0}" if alone else "find the value of {0}", (value,))
    if (
        verb == "value"
        and value.head == "add"
        and all(p.head in ("symbol", "neg") for p in value.args)
        and not setting.earlier
    ):
        raise DeclinedError  # "find a + b" is about something that was not read
    calls = [part.text for part in walk(value) if part.head == "call" and unbound(part)]
    if any(name in ("gcd", "lcm", "mod", "floor", "ceil") or "digit" in name for name in calls):
        raise DeclinedError  # simplifying would hand back the question
    if has(value, "integral", "derivative", "limit", "sum", "product"):
        return Goal("evaluate {0}", (value,))
    return Goal("expand {0}" if verb == "product" else "simplify {0}", (value,))


def _in_terms_of(value: Node, names: set[str], setting: Setting) -> Goal:
    known = {key: v for key, v in setting.assignments(closed=False).items() if key not in names}
    equations = [r for r in setting.relations if r.head == "=" and r.args[0].text not in known]
    result = substitute(expand(value, setting.definitions), known)
    if not equations and not setting.roots and set(free_symbols(result)) <= names:
        setting.relations = [r for r in setting.relations if r.head != "="]
        return Goal("simplify {0}", (substitute(value, known),))
    equations = [r for r in setting.relations if r.head == "="]
    if (
        value.head == "symbol"
        and len(equations) == 1
        and set(free_symbols(equations[0])) <= {*names, value.text}
    ):
        return _solving(setting, (value,))
    raise DeclinedError
