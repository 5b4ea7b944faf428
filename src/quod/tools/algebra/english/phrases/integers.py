"""The words of number theory: divisors, remainders and digits."""

from quod.notation.tree import Node, call, conjuncts, free_symbols, node, number, value_of
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import (
    IT,
    OWNER,
    USUALLY_POSITIVE,
    about,
    aggregate,
    both,
    denied,
    narrowed,
    negated,
    query,
)

_TEN = number(10)


rule("alternatives", "[either] {operand} or {operand}", lambda a, b: node("items", a, b))
rule("alternatives", "{operand} {alternatives}", lambda a, rest: node("items", a, *rest.args))
# "Of 3 and 5", "of 3 or 5", "of 3 but not of 5": a predicate about `it`, their multiple.
rule(
    "multiple",
    "[both|<all>] {values}",
    lambda v: both(*(formula("A divides it", x) for x in v.args)),
)
rule(
    "multiple",
    "{alternatives}",
    lambda v: node("or", *(formula("A divides it", x) for x in v.args)),
)
rule("multiple", "neither {operand} nor {operand}", "not A divides it and not B divides it")
rule("multiple", "{multiple} but not [by|of] {multiple}", lambda a, b: both(a, negated(b)))
rule("multiple", "{multiple} and (by|of) {multiple}", both)
rule("multiple", "{multiple} or (by|of) {multiple}", lambda a, b: node("or", a, b))
rule(
    "multiple",
    "[<all>] {collection}",
    lambda items: node("divides", aggregate("lcm", items), IT) if _is_range(items) else None,
)


def _is_range(items: Node) -> bool:
    """ "The integers 1 through 9", "the first four primes"."""
    ends = [part for part in items.args[1:] if part.head in ("<", "<=")]
    return items.head == "first" or (items.head == "group" and len(ends) == 2)


rule("dividends", "[both] {values}", lambda v: both(*(formula("it divides A", x) for x in v.args)))

for _ending, _size in (("", "one"), ("s", "many")):
    rule(
        "kind",
        f"[common] multiple{_ending} of {{multiple}}",
        lambda test, size=_size: narrowed(Node("group", (IT,), size), test, USUALLY_POSITIVE),
    )
    rule(
        "kind",
        f"[common] (divisor{_ending}|factor{_ending}) of {{dividends}}",
        lambda test, size=_size: narrowed(Node("group", (IT,), size), test, USUALLY_POSITIVE),
    )
rule(
    "kind",
    "proper (divisors|factors) of {operand}",
    lambda n: narrowed(Node("group", (IT,), "many"), formula("it divides A and 0 < it < A", n)),
)
rule("restriction", "[evenly|exactly] divisible by {multiple}")
rule("restriction", "not divisible by {multiple}", denied)
rule("restriction", "(relatively prime|coprime|co prime) (to|with) {operand}", "gcd(it, A) = 1")
rule("restriction", "(congruent|equivalent) to {operand} (modulo|mod) {operand}", "it ≡ A (mod B)")
rule(
    "restriction",
    "(congruent|equivalent) to {expression}",
    lambda e: node("congruent", IT, *e.args) if e.text == "mod" else None,
)
rule("verb", "[evenly] divide~ [evenly] [into] {dividends} [evenly]")
rule("verb", "(have|has) {multiple} as [a] (factor~|divisor~)")
rule("verb", "(have|has) a factor of {operand}", "A divides it")
rule("clause", "{value} and {value} are (relatively prime|coprime)", "gcd(A, B) = 1")

rule("leaves", "([will] leave~|have|has|give~|yield~|with|leaving|having)")
rule(
    "leftover",
    "[a] remainder [of] {operand} (when|if|upon|on) [it is] (divided|division) by [<all>] {values}",
    lambda rest, divisors: both(*(node("leaves", IT, d, rest) for d in divisors.args)),
)
rule("leftover", "{leftover} [and] {leftover}", both)
rule("verb", "<leaves> {leftover}")
rule("modifier", "(with|leaving|having) {leftover}")
rule(
    "verb",
    "when divided by {operand} <leaves> [a] remainder [of] {operand}",
    lambda d, r: node("leaves", IT, d, r),
)
rule("division", "{value} (is|was) divided by {operand}", lambda n, d: node("tuple", n, d))
rule("division", "(you|we) divide {value} by {operand}", lambda n, d: node("tuple", n, d))
rule("division", "(dividing|division of) {value} by {operand}", lambda n, d: node("tuple", n, d))
rule(
    "clause",
    "(when|if) {division} (remainder is|[it] <leaves> [a] remainder [of]) {value}",
    lambda division, rest: node("leaves", *division.args, rest),
)
rule(
    "operand",
    "[whole number] remainder [obtained|left] (when|if|on|upon|after|of|from|in) {division}",
    lambda d: node("remainder", *d.args),
)
rule(
    "operand",
    "remainder (of|when) {value} [when [it is]] divided by {operand}",
    lambda n, d: node("remainder", n, d),
)
rule(
    "operand",
    "remainder of {expression}",
    lambda e: node("remainder", *e.args) if e.head == "div" else None,
)
rule("operand", "quotient (when|if|on|of|in) {division}", lambda d: node("quotient", *d.args))
rule(
    "query",
    "quotient and remainder (when|if|on|of|in) {division}",
    lambda d: Node(
        "request",
        d.args,
        "divide {0} by {1}" if free_symbols(d) else "quotient and remainder of {0} by {1}",
    ),
)
rule(
    "question",
    "(when|if) {division} what is remainder",
    lambda d: Node("ask", (node("remainder", *d.args),), "value"),
)
rule("operand", "(residue|remainder) of {value} (modulo|mod) {operand}", "mod(A, B)")
rule("operand", "(residue|remainder) of {expression}", lambda e: e if e.text == "mod" else None)
rule("operand", "(modulo|mod) {expression} (residue|remainder) of {value}", "mod(B, A)")
rule(
    "value",
    "{value} (modulo|mod) {operand}",
    lambda n, m: None if n.head == "div" else call("mod", n, m),
)
rule(
    "operand",
    "[modular|multiplicative] inverse (of|to) {expression} (modulo|mod) {operand}",
    "mod(A^(-1), B)",
)
rule(
    "operand",
    "[modular|multiplicative] inverse of {expression}",
    lambda e: formula("mod(A^(-1), B)", *e.args) if e.text == "mod" else None,
)
rule("operand", "[euler] (totient|phi) [function] of {operand}", "totient(A)")
rule("operand", "{ordinal} fibonacci number", "fibonacci(A)")
rule("operand", "{ordinal} triangular number", "A (A + 1)/2")
rule(
    "operand",
    "(next|first) {kind} after {operand}",
    lambda kind, n: aggregate("least", narrowed(kind, formula("it > A", n))),
)
rule("operand", "numerator of {operand}", lambda value: _part_of(value, "numerator"))
rule("operand", "denominator of {operand}", lambda value: _part_of(value, "denominator"))


def _part_of(value: Node, part: str) -> Node:
    """The numerator of 6/8 is 6; only a value that must be worked out is put in lowest terms."""
    written = value.head == "div" and all(arg.head == "number" for arg in value.args)
    return value.args[part == "denominator"] if written else call(part, value)


query("(prime (factorization|decomposition)|factorization) of {value}", "factor {0}")
rule(
    "question",
    "<write> {value} as [a] product of [its] (primes|prime factors)",
    lambda n: Node("ask", (n,), "factor"),
)
rule("question", "prime factorize {value}", lambda n: Node("ask", (n,), "factor"))

# "Has 4 positive divisors": `it` is the number, and the inner group's own `it` its divisor.
rule("factors", "(divisor~|factor~)", node("and"))
rule("factors", "{adjective} {factors}", both)


@phrase("tally", "{factors}")
def _divisors_counted(quality: Node) -> Node:
    return node(
        "divisors", IT, Node("group", (IT, *conjuncts(both(quality, USUALLY_POSITIVE))), "many")
    )


rule("amount", "[<exactly>] {count}", "it = A")
rule("amount", "at least {count}", "it >= A")
rule("amount", "at most {count}", "it <= A")
rule("amount", "more than {count}", "it > A")
rule("amount", "(fewer|less) than {count}", "it < A")
rule("amount", "no", "it = 0")
rule("amount", "a {adjective} number of")
rule("possession", "{amount} {tally}", about)
rule("verb", "(have|has|contain~) {possession}")
rule("modifier", "(with|having|containing) {possession}")
rule(
    "question",
    "how many {tally} (does|do) {value} (have|contain)",
    lambda tally, n: Node("ask", (about(tally, n),), "value"),
)
rule(
    "question",
    "how many {tally} [are [there]] in {value}",
    lambda tally, n: Node("ask", (about(tally, n),), "value"),
)

rule("digit", "(units|unit|ones|last|final|rightmost) digit", "mod(it, 10)")
rule("digit", "tens digit", "floor(mod(it, 100)/10)")
rule("digit", "hundreds digit", "floor(mod(it, 1000)/100)")
rule("digit", "thousands digit", "floor(mod(it, 10000)/1000)")
rule("digit", "(first|leading|leftmost) digit", "floor(it/10^(digitcount(it) - 1))")
rule(
    "digit",
    "(last|final|rightmost) {count} digits",
    lambda k: formula("mod(it, A)", number(10 ** int(value_of(k)))) if value_of(k) < 50 else None,
)
rule("digit", "(digit sum|sum of [its|their] digits|digits sum)", "digitsum(it)")
rule("digit", "(digit product|product of [its|their] digits)", "digitproduct(it)")
rule(
    "operand",
    "{digit} (of|in) [<expansion>] {value}",
    lambda digit, n: about(digit, node("whole", n)),
)
rule("modifier", "whose {digit} {verb}", lambda digit, verb: about(verb, digit))
rule("modifier", "whose {digit} <equals> {value}", "A = B")
rule("modifier", "whose digits (sum|add up|add) to {value}", "digitsum(it) = A")
rule("modifier", "whose digits have a product (of|equal to) {value}", "digitproduct(it) = A")
rule("modifier", "(sum of whose digits|whose sum of digits) is {value}", "digitsum(it) = A")
rule("modifier", "product of whose digits is {value}", "digitproduct(it) = A")
rule("possession", "[a] {digit} [of|equal to] {operand}", "A = B")
rule("possession", "[a] {operand} as [its|their] {digit}", "A = B")
rule("possession", "a {adjective} {digit}", about)
rule("possession", "digits <that> (sum|add up|add) to {value}", "digitsum(it) = A")
rule("possession", "[all] (distinct|different) digits", "distinctdigits(it) = digitcount(it)")
rule("possession", "no repeated digits", "distinctdigits(it) = digitcount(it)")
rule(
    "possession",
    "[at least one|a] [digit] {integer} [as a digit]",
    lambda d: formula("digitsamong(it, A) > 0", d) if len(d.text) == 1 else None,
)
rule(
    "possession",
    "(only|all) {adjective} digits",
    lambda quality: node(
        "=", node("digitsthat", IT, node("group", IT, quality)), call("digitcount", IT)
    ),
)
rule("tally", "digit~", "digitcount(it)")
rule("tally", "(distinct|different) digits", "distinctdigits(it)")
rule(
    "tally",
    "{adjective} digit~",
    lambda quality: (
        None if quality.head == "distinct" else node("digitsthat", IT, node("group", IT, quality))
    ),
)
rule("tally", "(trailing|terminal) zeros", "valuation(it, 10)")
rule(
    "verb",
    "end~ (in|with) [digit~|a] {integer}",
    lambda end: formula("mod(it, A) = B", number(10 ** len(end.text)), end),
)
rule(
    "operand",
    "number of {tally} (in|of) {value}",
    lambda tally, n: None if tally.head == "divisors" else about(tally, n),
)
rule("operand", "number of zeros at end of {value}", "valuation(A, 10)")
rule(
    "question",
    "how many [consecutive] zeros [are [there]|appear] at end of {value}",
    lambda n: Node("ask", (call("valuation", n, _TEN),), "value"),
)
rule(
    "question",
    "how many zeros does {value} end (in|with)",
    lambda n: Node("ask", (call("valuation", n, _TEN),), "value"),
)
rule("pastpoint", "(after|past|beyond|to right of) decimal point")
rule("expansion", "decimal (representation|expansion|form) (of|for)")
rule("operand", "{ordinal} digit <pastpoint> (in|of) [<expansion>] {operand}", "decimaldigit(B, A)")
rule(
    "operand",
    "{ordinal} digit <pastpoint> when {operand} is <written> as a decimal",
    "decimaldigit(B, A)",
)

rule(
    "operand",
    "{count} digit [positive] (number|integer) {expression}",
    lambda _, n: n if n.text == "numeral" else None,
)
rule(
    "operand",
    "{summary} {digit} and {digit} (of|in) [<expansion>] {value}",
    lambda way, a, b, n: aggregate(way, about(node("items", a, b), node("whole", n))),
)
rule(
    "operand",
    "(integer|whole number) (form|value) of {expression}",
    lambda n: None if free_symbols(n) else n,
)
rule("operand", "{digit}", lambda digit: about(digit, OWNER))
rule(
    "clause",
    "when {division} a remainder of {value} (is given|results|is left|is obtained)",
    lambda division, rest: node("leaves", *division.args, rest),
)
rule(
    "clause",
    "when {division} quotient is {value} and remainder is {value}",
    lambda d, q, r: (
        formula("A = B C + D", *d.args, q, r) if not free_symbols(node("items", q, r)) else None
    ),
)
rule(
    "question",
    "(which|what) digit (is|will appear|appears) in {ordinal} (place|position) <pastpoint> (in|of)"
    " [<expansion>] {operand}",
    lambda k, n: Node("ask", (call("decimaldigit", n, k),), "value"),
)
rule(
    "question",
    "{value} ends in how many zeros",
    lambda n: Node("ask", (call("valuation", n, _TEN),), "value"),
)
rule(
    "question",
    "how many of {group} {verb}",
    lambda group, verb: Node("ask", (aggregate("count", narrowed(group, verb)),), "value"),
)
rule(
    "query",
    "quotient of division {expression}",
    lambda e: node("quotient", *e.args) if e.head == "div" else None,
)
