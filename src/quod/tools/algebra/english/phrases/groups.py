"""Noun phrases that name a kind of number: "two-digit primes less than 50", "real roots of ..."."""

from functools import partial

from quod.notation.tree import (
    Node,
    as_interval,
    conjuncts,
    free_symbols,
    joined,
    node,
    number,
    value_of,
    walk,
)
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import (
    CONSTANT,
    IT,
    OWNER,
    USUALLY_POSITIVE,
    VALUED,
    about,
    both,
    denied,
    each,
    has,
    narrowed,
    negated,
    surely,
)

_MOST_DIGITS = 12


def noun(singular: str, plural: str, meaning: str = "True", *marks: Node) -> None:
    def kind(size: str, *parts: Node) -> Node:
        return narrowed(Node("group", (IT,), size), formula(meaning, *parts), *marks)

    rule("kind", singular, partial(kind, "one"))
    rule("kind", plural, partial(kind, "many"))


noun("integer", "integers", "it in Integers")
noun("whole number", "whole numbers", "it in Integers and it >= 0")
noun("(natural|counting) number", "(natural|counting) numbers", "it in Integers and it > 0")
noun("number", "numbers", "True", USUALLY_POSITIVE)
noun("(angle|variable)", "(angles|variables)")
noun("constant", "constants", "True", CONSTANT)
noun("value", "values", "True", VALUED)
noun("real", "reals", "it in Reals")
noun("prime", "primes", "it in Primes")
noun("digit", "digits", "it in Integers and 0 <= it <= 9")
noun("perfect square", "perfect squares", "sqrt(it) in Integers", USUALLY_POSITIVE)
noun("square number", "square numbers", "it > 0 and sqrt(it) in Integers")
noun("perfect cube", "perfect cubes", "cbrt(it) in Integers", USUALLY_POSITIVE)
noun("palindrome", "palindromes", "it > 0 and reversal(it) = it")
noun("power of {integer}", "powers of {integer}", "it > 0 and it = A^valuation(it, A)")

for _pattern, _meaning in {
    "[strictly] positive": "it > 0",
    "[strictly] negative": "it < 0",
    "non negative": "it >= 0",
    "non positive": "it <= 0",
    "non zero": "it != 0",
    "(integer|integral)": "it in Integers",
    "whole number": "it in Integers and it >= 0",
    "real [number]": "it in Reals",
    "rational": "it in Rationals",
    "non real": "it in Complexes and im(it) != 0",
    "natural number": "it in Integers and it > 0",
    "complex": "it in Complexes",
    "real (and|or) complex": "it in Complexes",
    "odd": "it ≡ 1 (mod 2)",
    "even": "2 divides it",
    "prime": "it in Primes",
    "composite": "it in Integers and it > 1 and not it in Primes",
    "perfect square": "it >= 0 and sqrt(it) in Integers",
    "perfect cube": "cbrt(it) in Integers",
    "acute": "0 < it < pi/2",
    "obtuse": "pi/2 < it < pi",
    "palindromic": "it > 0 and reversal(it) = it",
    "(possible|unknown|particular)": "True",
}.items():
    rule("adjective", _pattern, _meaning)
rule("adjective", "[pairwise] (distinct|different)", node("distinct", IT))
rule("adjective", "(single|one) digit", "it in Integers and 1 <= it <= 9")


@phrase("adjective", "{count} digit")
def _with_digits(count: Node) -> Node | None:
    digits = int(value_of(count))
    if not 2 <= digits <= _MOST_DIGITS:
        return None
    return formula(
        "it in Integers and A <= it <= B", number(10 ** (digits - 1)), number(10**digits - 1)
    )


rule("kind", "{adjective} {kind}", lambda quality, kind: narrowed(kind, quality))
rule("group", "{kind}")


def _named(kind: Node, names: Node) -> Node | None:
    if kind.head != "group" or kind.args[0] != IT:
        return None
    return Node("group", (joined("items", names.args), *kind.args[1:]), kind.text)


rule("group", "{kind} {names} <!more>", _named)
rule(
    "group",
    "{adjective} {name}",
    lambda quality, name: (
        None
        if formula("it in Reals") == quality
        or formula("it in Integers") == quality
        or quality == formula("it in Primes")
        else Node("group", (name, quality), "one")
    ),
)


@phrase("group", "{kind} (of|for) {value}", "{kind} (of|for) {names}")
def _values_of(kind: Node, value: Node) -> Node | None:
    if kind.text not in ("one", "many") or VALUED not in kind.args:
        return None
    plain = Node(kind.head, tuple(part for part in kind.args if part != VALUED), kind.text)
    return _named(plain, value if value.head == "items" else node("items", value))


def _tuples(size: str, names: Node, kind: Node | None) -> Node | None:
    if kind and (kind.head != "group" or kind.args[0] != IT):
        return None
    return Node("group", (node("items", *names.args), *(kind.args[1:] if kind else ())), size)


rule("tuples", "[distinct|different] [ordered] (pair|triple|triplet|quadruple)", lambda: "one")
rule("tuples", "[distinct|different] [ordered] (pairs|triples|triplets|quadruples)", lambda: "many")
rule("group", "{tuples} {names} [of {kind}]", _tuples)
rule(
    "clause",
    "{tuple} <be> a {tuples} of {kind} [<that> <satisfy> {equation}]",
    lambda names, _, kind, e: both(each(both(*kind.args[1:]), names.args), e),
)
rule("group", "{tuples} of {kind} {names}", lambda size, kind, names: _tuples(size, names, kind))
rule(
    "group",
    "{adjective} {tuples} {names}",
    lambda quality, size, names: Node("group", (names, quality), size),
)


rule("inequalities", "{statement}", lambda statement: None if has(statement, "=") else statement)
rule("inequalities", "{inequalities} [and] {inequalities}", both)
rule("further", "[and] {inequalities}")


@phrase("group", "{kind} [of] {inequalities} <!further>")
def _introduced_by(kind: Node, statement: Node) -> Node | None:
    """ "Integers n > 3" and "real numbers 0 < x < y"."""
    names = free_symbols(statement)
    if not names or any(part.head == "=" for part in conjuncts(statement)):
        return None
    kind = Node(kind.head, tuple(part for part in kind.args if part != VALUED), kind.text)
    named = _named(kind, node("items", *(Node("symbol", text=name) for name in names)))
    return named and narrowed(named, statement)


rule("equation", "[<following>] [<relation>] [below] {statement}")
rule("equation", "{equation} [and] [<relation>] {statement}", both)
rule(
    "relation",
    "([linear|quadratic|cubic|polynomial|simultaneous|differential|trigonometric|exponential"
    "|logarithmic|rational|radical|absolute value|compound] (equation~|inequality|inequalities)"
    "|[linear] system [of [linear] (equations|inequalities|congruences)]|[linear] congruence~"
    "|condition~|relation|equality|proportion|formula|constraint~|ode|initial value problem|ivp"
    "|recurrence [relation]|quadratic|identity)",
)


@phrase(
    "vanishing", "{equation}", "[<following>] (polynomial|function|cubic) [equation] {statement}"
)
def _vanishing(statement: Node) -> Node:
    """The roots of `f(x) = ...` or `y = ...` are those of the formula."""
    left, right = statement.args[0], statement.args[-1]
    names = free_symbols(right)
    formula_for = (left.head == "apply" and left.args[0].text in names) or (
        left.text == "y" and names == ["x"]
    )
    undefined = statement.head == "=" and formula_for and not has(right, "apply")
    return node("=", right, number(0)) if undefined else statement


rule(
    "group",
    "{solutions} {restriction} (of|to) {equation}",
    lambda size, test, e: Node("solutions", (e, test), size),
)
rule(
    "group",
    "{adjective} {adjective} {solutions} {restriction} (of|to) {equation}",
    lambda a, b, size, test, e: narrowed(Node("solutions", (e,), size), a, b, test),
)
rule("vanishing", "[<following>] [<label>] {expression}", "A = 0")
for _pattern, _size in (("root", "one"), ("roots", "roots"), ("zero", "one"), ("zeros", "roots")):
    rule(
        "kind",
        f"{_pattern} (of|to|for) {{vanishing}}",
        lambda e, size=_size: Node("solutions", (e,), size),
    )
for _pattern, _size in (("solution", "one"), ("(solutions|solution set)", "many")):
    rule("solutions", _pattern, lambda size=_size: size)
rule(
    "kind",
    "{solutions} [<name>|<tuple>] (of|to|for) {equation}",
    lambda size, e: Node("solutions", (e,), size),
)

# Predicates: what can follow "is".
rule("predicate", "{adjective}")
rule("predicate", "{restriction}")
rule("predicate", "not {predicate}", denied)
rule("predicate", "not {expression}", "it != A")
rule("predicate", "(both|all|each|also) {predicate}")
rule("predicate", "{predicate} (and|but) {predicate}", both)
rule("predicate", "[either] {adjective} or {adjective}", lambda a, b: node("or", a, b))
rule("predicate", "either {predicate} or {predicate}", lambda a, b: node("or", a, b))
rule("predicate", "neither {predicate} nor {predicate}", lambda a, b: both(negated(a), negated(b)))
rule("predicate", "(undefined|not defined)", node("undefined", IT))


@phrase("predicate", "[a] {group}")
def _one_of(group: Node) -> Node | None:
    if group.head == "solutions":
        return (
            both(node("solves", IT, group.args[0]), *group.args[1:])
            if group.text == "one"
            else None
        )
    kept = [part for part in group.args[1:] if part != USUALLY_POSITIVE]
    return both(*kept) if group.args[0] == IT and VALUED not in kept else None


for _pattern, _meaning in {
    "[strictly] (less|smaller|fewer) than {value}": "it < A",
    "(below|under) {operand}": "it < A",
    "[strictly] (greater|larger|more|bigger) than {value}": "it > A",
    "(above|exceeding) {operand}": "it > A",
    "((less|smaller) than or equal to|at most|(no|not) (more|greater|larger)"
    " than) {value}": "it <= A",
    "(not exceeding|up to [and including]) {value}": "it <= A",
    "((greater|larger) than or equal to|at least|(no|not) (less|smaller) than) {value}": "it >= A",
    "from {value} (to|through) {value} [inclusive]": "A <= it <= B",
    "{expression} (through|to) {expression} [inclusive]": "A <= it <= B",
    "(other than|not equal to|different from|except) {bare}": "it != A",
    "in (first quadrant|quadrant one)": "0 < it < pi/2",
    "in (second quadrant|quadrant two)": "pi/2 < it < pi",
    "in (third quadrant|quadrant three)": "pi < it < 3pi/2",
    "in (fourth quadrant|quadrant four)": "3pi/2 < it < 2pi",
}.items():
    rule("restriction", _pattern, _meaning)


@phrase("restriction", "[strictly|in interval] between {value} and {value} [exclusive|{inclusive}]")
def _between(one: Node, other: Node, inclusive: bool | None) -> Node | None:
    if one.head in ("list", "tuple", "matrix"):
        return None
    ends = (other, one) if surely(node(">", one, other)) else (one, other)
    return formula("A <= it <= B" if inclusive else "A < it < B", *ends)


rule("inclusive", "(inclusive|inclusively)")
rule(
    "restriction",
    "(in|on|within|over) [[closed|open] interval|set|range] {region}",
    lambda r: node("in", IT, as_interval(r)),
)


@phrase("restriction", "{offset} more than a {kind}")
def _more_than(offset: Node, group: Node) -> Node | None:
    return (kind := _one_of(group)) and about(kind, formula("it - A", offset))


@phrase("restriction", "{offset} less than a {kind}")
def _less_than(offset: Node, group: Node) -> Node | None:
    return (kind := _one_of(group)) and about(kind, formula("it + A", offset))


# Verb phrases: what can follow a subject.
rule("verb", "<be> {predicate}")
rule("verb", "(lie~|fall~) {restriction}")
rule("verb", "exceed~ {value}", "it > A")
rule("verb", "(does|do) not {verb}", negated)
rule("verb", "{verb} (and|but) [<that>] {verb}", both)
rule("verb", "{verb} or {verb}", lambda a, b: node("or", a, b))
rule("verb", "(both|also|each) {verb}")
rule("verb", "<satisfy> [both [of]] {equation}", lambda statement: node("satisfies", IT, statement))
rule(
    "verb", "(make~|will make) {equation} true", lambda statement: node("satisfies", IT, statement)
)
rule("verb", "(make~|will make) {value} {predicate}", lambda value, quality: about(quality, value))
rule("verb", "(make~|will make) {value} equal [to] {value}", "A = B")
rule("verb", "(have|has) (property|properties) that {facts}", lambda facts: both(*facts))

rule(
    "modifier",
    "{restriction}",
    lambda test: None if OWNER in walk(test) else test,
)
rule("modifier", "<that> {verb}")
rule("modifier", "satisfying [both] {equation}", lambda statement: node("satisfies", IT, statement))
rule("modifier", "(<such>|with) {facts}", lambda facts: both(*facts))
rule("modifier", "(and|but) {restriction}")
rule("modifier", "but not {restriction}", negated)
rule("modifier", "whose {map} {verb}", lambda image, verb: about(verb, image))
rule("modifier", "whose {map} <equals> {value}", "A = B")
rule("modifier", "whose {maps} {verb}", lambda image, verb: about(verb, image))
rule("modifier", "<all> {restriction}")
rule("verb", "(results in|result in) a {group}", _one_of)
rule(
    "verb",
    "(is|are) equal to {value}",
    lambda value: formula("it = A", value) if OWNER in walk(value) else None,
)
rule(
    "modifier",
    "{statement}",
    lambda s: s if all(p.head in ("<", "<=") for p in conjuncts(s)) and s.head == "and" else None,
)
rule("modifier", "<that> are solutions (to|of) {equation}", lambda e: node("satisfies", IT, e))


@phrase("group", "{group} {modifier}")
def _modified(group: Node, modifier: Node) -> Node | None:
    """In "the largest value of f(x) on [0, 5]", the interval is not one of values of f."""
    ranged = modifier.head in ("in", "and") and IT in (*modifier.args, *modifier.args[0].args)
    formula_valued = group.head == "group" and group.args[0].head not in ("symbol", "items")
    return None if ranged and formula_valued else narrowed(group, modifier)
