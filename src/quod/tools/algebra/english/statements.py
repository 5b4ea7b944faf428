"""Turns what was said in words into plain relations, and collections into plain values."""

from quod.core.errors import LimitError
from quod.notation import NotEvaluableError
from quod.notation.numeric import evaluate
from quod.notation.progressions import ELLIPSIS, general_term
from quod.notation.tree import (
    Node,
    call,
    conjuncts,
    free_symbols,
    joined,
    node,
    number,
    substitute,
    symbol,
    walk,
)
from quod.tools.algebra.discrete.sets import own_names
from quod.tools.algebra.english import loci
from quod.tools.algebra.english.engine import formula
from quod.tools.algebra.english.meaning import (
    IT,
    USUALLY_POSITIVE,
    DeclinedError,
    about,
    both,
    each,
    has,
    members,
    narrowed,
    stated,
    surely,
)
from quod.tools.algebra.english.polynomials import (
    coefficients,
    difference,
    linear_root,
    main_variable,
)
from quod.tools.algebra.english.setting import Setting

SEARCHES = {"count": "count", "sum": "sumof", "product": "productof", "mean": "meanof"}
SEARCHES |= {"least": "least", "greatest": "greatest", "gcd": "gcdof", "lcm": "lcmof"}
_INTEGER_FUNCTIONS = frozenset(
    {"gcd", "lcm", "mod", "factorial", "binomial", "totient", "digitsum", "digitcount"}
    | {"digitproduct", "divisorcount", "distinctdigits", "digitsamong", "reversal"}
)
_MOST_NAMED_ROOTS = 8


def plain(tree: Node, setting: Setting) -> Node:
    if tree.head == "aggregate":
        return _aggregate(tree.text, tree.args[0], setting)
    if tree.head in ("divisors", "digitsthat"):
        return _tally(tree.head, plain(tree.args[0], setting), tree.args[1], setting)
    if tree.head in ("group", "solutions", "image", "first", "last", "fact", "style"):
        raise DeclinedError
    if not tree.args:
        return tree
    args = [plain(arg, setting) for arg in tree.args]
    match tree.head:
        case "solves":
            return _solves(setting, *args)
        case "satisfies":
            named = set(free_symbols(args[0])) & set(free_symbols(setting.inlined(args[1])))
            return args[1] if named else _solves(setting, *args)
        case "lies" if args[0].head == "tuple" and len(args[0].args) == 2:
            return substitute(args[1], dict(zip("xy", args[0].args, strict=True)))
        case "discriminant":
            return _root_count(setting, tree.text, *args)
        case "solvable":
            return loci.solvable(tree.text, setting.inlined(args[0]), *args[1:])
        case "wave":
            return loci.of_wave(tree.text, setting.inlined(args[0]))
        case "whole":
            return _unsigned_integer(args[0], setting)
        case "undefined":
            return _undefined(setting.inlined(args[0]))
        case "attained":
            return node("=", args[1], args[0])
        case "leaves" | "divides" | "remainder" | "quotient":
            return _division(setting, tree.head, args)
    return Node(tree.head, tuple(args), tree.text)


def _unsigned_integer(value: Node, setting: Setting) -> Node:
    """The number whose digits are meant: those of -17 are those of 17, and 3.14 has others."""
    try:
        size = evaluate(setting.inlined(value))
    except (NotEvaluableError, LimitError):
        return value
    if isinstance(size, list | bool) or size.imag or (abs(size) < 10**30 and size != int(size)):
        raise DeclinedError
    return node("neg", value) if size < 0 else value


def _solves(setting: Setting, value: Node, equation: Node, variable: Node | None = None) -> Node:
    if value.head == "symbol" and free_symbols(equation) == [value.text]:
        return equation
    equation = setting.inlined(equation)
    variable = variable or main_variable(equation, free_symbols(value))
    if has(equation, "apply"):
        raise DeclinedError
    return substitute(equation, {variable.text: value})


def _root_count(setting: Setting, sign: str, equation: Node, x: Node | None = None) -> Node:
    polynomial = difference(setting.inlined(equation))
    found = coefficients(polynomial, x or main_variable(polynomial))
    if len(found) != 3:
        raise DeclinedError
    test = formula(
        "sqrt(B^2 - 4 A C) in Integers and B^2 - 4 A C >= 0"
        if sign == "square"
        else f"B^2 - 4 A C {sign} 0",
        *found,
    )
    if not free_symbols(found[0]):
        return test
    setting.assumptions.append("The equation is a quadratic: its leading coefficient is not 0.")
    return both(test, formula("A != 0", found[0]))


def _undefined(tree: Node) -> Node:
    if any(
        p.head == "call" or (p.head == "pow" and not p.args[1].text.isdigit()) for p in walk(tree)
    ):
        raise DeclinedError
    divisors = [p.args[1] for p in walk(tree) if p.head == "div" and free_symbols(p.args[1])]
    if not divisors:
        raise DeclinedError
    return joined("or", [formula("A = 0", divisor) for divisor in divisors])


def polynomial_variable(setting: Setting, dividend: Node, divisor: Node) -> Node | None:
    """The variable, if this is a division of polynomials and not of integers."""
    shared = set(free_symbols(setting.inlined(dividend))) & set(
        free_symbols(setting.inlined(divisor))
    )
    declared = {
        r.args[0].text for r in setting.relations if r.head == "in" and r.args[1].text == "Integers"
    }
    return next((symbol(name) for name in "xzyt" if name in shared - declared), None)


def _division(setting: Setting, head: str, args: list[Node]) -> Node:
    dividend, divisor, *rest = [args[1], args[0], number(0)] if head == "divides" else args
    x = polynomial_variable(setting, dividend, divisor)
    if x is None:
        if head == "divides":
            return node(head, *args)
        return formula(
            {"leaves": "mod(A, B) = C", "remainder": "mod(A, B)", "quotient": "floor(A/B)"}[head],
            *args,
        )
    dividend, divisor = setting.inlined(dividend), setting.inlined(divisor)
    below = coefficients(divisor, x)
    if len(below) == 2 and head != "quotient" and not any(x in walk(part) for part in rest):
        value = substitute(dividend, {x.text: linear_root(divisor, x)})
        return node("=", value, *rest) if rest else value
    if not rest or (size := len(coefficients(dividend, x)) - len(below) + 1) < 1:
        raise DeclinedError
    terms = [
        formula("A B^C", q, x, number(n)) if n else q
        for n, q in enumerate(setting.numbered("q", size))
    ]
    setting.identities.append(
        (formula("A = B C + D", dividend, divisor, joined("add", terms), *rest), x.text)
    )
    return both()


def _tally(head: str, value: Node, kind: Node, setting: Setting) -> Node:
    if head == "digitsthat":
        digits = [d for d in range(10) if evaluate(about(both(*kind.args[1:]), number(d)))]
        return call("digitsamong", value, *map(number, digits))
    said = {part for part in kind.args[1:] if part.head != "distinct"}
    positive = formula("it > 0") in said or said == {USUALLY_POSITIVE}
    if positive and said <= {
        USUALLY_POSITIVE,
        *conjuncts(formula("it > 0 and it >= 0 and it in Integers")),
    }:
        return call("divisorcount", value)
    return _aggregate("count", narrowed(kind, formula("it divides A", value)), setting)


def _aggregate(operation: str, collection: Node, setting: Setting) -> Node:
    if operation in ("gap", "difference") and collection.head == "solutions":
        return _gap_between(collection, setting)
    if collection.head == "items" and ELLIPSIS in collection.args:
        return _of_progression(operation, collection.args)
    items = _listed(collection, setting)
    if items is None:
        if operation not in SEARCHES:
            raise DeclinedError
        return call(SEARCHES[operation], searched(collection, setting))
    if operation in ("sum", "product"):
        return joined("add" if operation == "sum" else "mul", items)
    if operation in ("least", "greatest") and collection.text == "rising":
        return items[0 if operation == "least" else -1]
    if operation in ("gap", "difference") and collection.text == "rising" and len(items) == 2:
        return formula("B - A", *items)
    if operation in ("gcd", "lcm", "least", "greatest"):
        return call({"least": "min", "greatest": "max"}.get(operation, operation), *items)
    if operation == "geometric mean" and any(surely(formula("A < 0", item)) for item in items):
        raise DeclinedError
    if operation in ("mean", "geometric mean"):
        whole = joined("add" if operation == "mean" else "mul", items)
        return formula("A/B" if operation == "mean" else "root(A, B)", whole, number(len(items)))
    if operation == "count" or len(items) != 2:
        raise DeclinedError
    unordered = collection.head == "image" or not any(map(free_symbols, items))
    return formula("abs(A - B)" if operation == "gap" or unordered else "A - B", *items)


def _of_progression(operation: str, written: tuple[Node, ...]) -> Node:
    found = general_term(written)
    if found is None or operation not in ("sum", "product", "mean"):
        raise DeclinedError
    term, index, last = found
    whole = node("product" if operation == "product" else "sum", term, index, number(1), last)
    return node("div", whole, last) if operation == "mean" else whole


def _gap_between(solutions: Node, setting: Setting) -> Node:
    """Any solution less a smaller one, which has one value only if there are two solutions."""
    equation = setting.inlined(plain(solutions.args[0], setting))
    x, pair = main_variable(equation), setting.numbered("r", 2)
    setting.add(
        both(*(substitute(equation, {x.text: root}) for root in pair), formula("A > B", *pair))
    )
    setting.add(each(both(*solutions.args[1:]), pair))
    return formula("A - B", *pair)


def _listed(collection: Node, setting: Setting) -> list[Node] | None:
    """The members, if they can be written out; the roots of a polynomial get names."""
    if collection.head == "items":
        return [plain(item, setting) for item in collection.args]
    if collection.head == "image":
        items = _listed(collection.args[0], setting)
        return items and [about(collection.args[1], item) for item in items]
    if collection.head != "solutions" or _says_integer(collection):
        return None
    if any(part.head != "distinct" for part in collection.args[1:]):
        raise DeclinedError
    polynomial = difference(setting.inlined(plain(collection.args[0], setting)))
    for names, known in setting.roots:
        if known == polynomial:
            return list(names)
    degree = len(coefficients(polynomial, main_variable(polynomial))) - 1
    if not 2 <= degree <= _MOST_NAMED_ROOTS:
        raise DeclinedError
    setting.roots.append((setting.numbered("r", degree), polynomial))
    return list(setting.roots[-1][0])


def _says_integer(collection: Node) -> bool:
    return formula("it in Integers") in collection.args[1:]


def opened(collection: Node, setting: Setting) -> tuple[Node, Node]:
    """A group's element, given a name if it has none, and what is said of it."""
    if collection.head == "solutions":
        equation = setting.inlined(plain(collection.args[0], setting))
        system = sum(part.head == "=" for part in conjuncts(equation)) > 1
        system |= _says_integer(collection) or {"x", "y"} <= set(free_symbols(equation))
        unknowns = (
            tuple(map(symbol, sorted(free_symbols(equation))))
            if system
            else (main_variable(equation),)
        )
        conditions = both(*(part for part in collection.args[1:] if part.head != "distinct"))
        return joined("tuple", unknowns), both(collection.args[0], each(conditions, unknowns))
    if collection.head != "group":
        raise DeclinedError
    if collection.args[0] == IT:
        tests = [part.args[1] for part in collection.args[1:] if part.head == "satisfies"]
        names = free_symbols(setting.inlined(both(*tests)))
        name = symbol(names[0]) if len(names) == 1 else setting.fresh("nkmj")
        collection = Node("group", (name, *collection.args[1:]))
    element = joined("tuple", members(collection.args[0]))
    return plain(element, setting), stated(collection)


def searched(collection: Node, setting: Setting) -> Node:
    """A collection of integers, as the set that `enumerate` lists."""
    if collection.head in ("first", "last"):
        return call(collection.head, searched(collection.args[1], setting), collection.args[0])
    if collection.head == "image":
        return _mapped(searched(collection.args[0], setting), collection.args[1])
    element, said = opened(collection, setting)
    outside = {name for relation in setting.relations for name in _outer_names(relation)}
    if outside & set(free_symbols(element)):
        raise DeclinedError
    known = {key: value for key, value in setting.assignments().items() if not has(value, "group")}
    relations = unmarked(conjuncts(substitute(plain(said, setting), known)))
    if not set(free_symbols(element)) <= integers_among(relations):
        raise DeclinedError
    return set_of(element, relations)


def _outer_names(tree: Node) -> list[str]:
    if tree.head in ("group", "solutions", "such_that"):
        return []
    return (
        [tree.text]
        if tree.head == "symbol"
        else [n for arg in tree.args for n in _outer_names(arg)]
    )


def _mapped(found: Node, image: Node) -> Node:
    if found.head == "such_that":
        return node("such_that", about(image, found.args[0]), found.args[1])
    return Node("call", (_mapped(found.args[0], image), *found.args[1:]), found.text)


def set_of(element: Node, relations: list[Node]) -> Node:
    """Every variable of a set is an integer, so that need not be said of each."""
    said = [
        r
        for r in relations
        if not (
            r.head == "in"
            and r.args[0].head == "symbol"
            and r.args[1].text in ("Integers", "Reals")
        )
    ]
    said.sort(
        key=lambda r: (
            sum(1 for _ in walk(r)),
            r.head not in ("<", "<=", ">", ">="),
            r.args[0].head == "symbol",
            repr(r),
        )
    )
    found = node("such_that", element, both(*said))
    repeats = set(own_names(*found.args)) != {part.text for part in members(element)}
    return call("distinct", found) if repeats else found


def integers_among(relations: list[Node]) -> set[str]:
    """The names that are said to be integers, or are used as only integers are."""
    names: set[str] = set()
    for part in (part for relation in relations for part in walk(relation)):
        if part.head in ("divides", "congruent") or (
            part.head == "call" and part.text in _INTEGER_FUNCTIONS
        ):
            names.update(free_symbols(part))
    for relation in relations:
        if relation.head == "in" and relation.args[1].text in ("Integers", "Primes"):
            inner = relation.args[0]
            names.add((inner.args[0] if inner.text in ("sqrt", "cbrt") else inner).text)
    real = {
        r.args[0].text
        for r in relations
        if r.head == "in" and r.args[1].text in ("Reals", "Complexes")
    }
    return names - real


def unmarked(relations: list[Node]) -> list[Node]:
    """Drop the marks, making "multiples" and "divisors" positive where nothing else is said."""
    kept = [relation for relation in relations if relation.head != "mark" and relation != both()]
    for mark in relations:
        if mark.head != "mark" or mark.text != USUALLY_POSITIVE.text:
            continue
        name = mark.args[0]
        bounded = any(
            (r.head in ("<", "<=") and r.args[1] == name)
            or (r.head in (">", ">=") and r.args[0] == name)
            or (
                r.head in ("<", "<=")
                and r.args[0] == name
                and (r.args[1].head == "neg" or r.args[1].text == "0")
            )
            for r in kept
        )
        if (
            name.text in integers_among(kept)
            and not bounded
            and formula("A in Integers", name) not in kept
        ):
            kept.append(formula("A > 0", name))
    return kept
