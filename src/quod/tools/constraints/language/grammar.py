"""The grammar of the language's expressions."""

import re
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer
from lark.exceptions import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from quod.core.errors import InputError, LimitError

MAX_DEPTH = 100
MAX_DIGITS = 1000

# A quantifier or an `if` reaches as far to the right as it can: LALR conflicts shift.
_GRAMMAR = r"""
items: item ("," item)*
?item: expr | expr _FOR loops -> each

?expr: implies | implies _IFF implies -> iff
?implies: either | either _IMPLIES implies
?either: exclusive (_OR exclusive)*
?exclusive: both | exclusive _XOR both -> xor
?both: negation (_AND negation)*
?negation: relation | _NOT negation -> negate
?relation: span
    | span (RELATION span)+ -> compare
    | span RELATION span _MODULO total ")" -> congruent
    | span _IN span -> member
    | span _NOT_IN span -> outside
?span: total | total _DOTS total
?total: product ((PLUS | MINUS) product)*
?product: signed | product TIMES signed
?signed: scaled | MINUS signed -> minus | PLUS signed -> plus
?scaled: factor | atom | number | number _POWER signed -> power | absolute _POWER signed -> power
    | absolute | number factor -> scaled | group factor -> scaled
?factor: base | base _POWER signed -> power
?base: reference | group | NAME "(" arguments ")" -> call
absolute: "|" total "|"
?atom: "(" expr ("," expr)+ ")" -> tuple
    | "[" [arguments] "]" -> list
    | "{" [arguments] "}" -> set
    | "{" entry ("," entry)* "}" -> table
    | STRING -> quoted
    | _FOR loops ":" expr -> forall
    | _EXISTS loops ":" expr -> exists
    | _IF expr _THEN expr [_ELSE expr] -> choice
?reference: NAME -> name | reference "[" expr ("," expr)* "]" -> index
group: "(" expr ")"
number: NUMBER
entry: expr ":" expr
arguments: expr ("," expr)* | expr _FOR loops -> generated
loops: loop (("," | _FOR) loop)* [(_WHERE | _IF) expr]
loop: NAME ("," NAME)* _IN span | "(" NAME ("," NAME)+ ")" _IN span -> unpack

_FOR.2: /for(\s*all|\s+each|\s+every)?\b|∀/i
_EXISTS.2: /exists\b|∃/i
_WHERE.2: /where\b/i
_IF.2: /if\b/i
_THEN.2: /then\b/i
_ELSE.2: /else\b/i
_IFF.4: /<->|<=>|↔|⇔|iff\b/
_IMPLIES.3: /->|=>|→|⇒|implies\b/
_OR.2: /or\b|∨/i
_XOR.2: /xor\b/i
_AND.2: /and\b|&&?|∧/i
_NOT_IN.3: /not\s+in\b|∉/i
_NOT.2: /not\b|!(?!=)|¬/i
_IN.2: /in\b|∈/i
_MODULO.2: /\(\s*mod\b/
_DOTS: /\.\.\.?/
_POWER.3: /\^|\*\*/
RELATION: /<=|>=|!=|<>|==|[<>=≤≥≠≡]/
TIMES.2: /[*\/%×·÷]|(mod|div)\b/
PLUS: "+"
MINUS: /[-−]/
NAME: /all[ _]?(different|equal)\b|[^\W\d]\w*/i
NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
STRING: /"[^"\n]+"|'[^'\n]+'/
%ignore /\s+/
"""
_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", "<>": "!=", "==": "=", "≡": "=", "×": "*", "·": "*"}
_SIGNS |= {"÷": "/", "%": "mod"}
# The commas of 1,000 and of [1,500, 2,500] cannot all part the items of a list.
_THOUSANDS = re.compile(r"\d,0\d\d(?!\d)|\d,\d{3}, +\d|\d, +\d{1,3},\d{3}(?!\d)")
_FUNCTIONS = {
    "distinct": "alldifferent",
    "alldiff": "alldifferent",
    "len": "size",
    "prod": "product",
}


class Node(NamedTuple):
    """An expression. `data` is a name, a number, or the operators between the arguments."""

    op: str
    args: tuple["Node", ...] = ()
    data: Any = None
    depth: int = 0


def node(op: str, *args: Node, data: Any = None) -> Node:
    depth = 1 + max((arg.depth for arg in args), default=0)
    if depth > MAX_DEPTH:
        raise LimitError(f"An expression may be nested up to {MAX_DEPTH} deep.")
    if op in ("both", "either", "implies"):
        for arg in args:
            refuse_bare_number(arg)
    return Node(op, args, data, depth)


def refuse_bare_number(condition: Node) -> None:
    """Were 1 taken for true, `x = 0 or 1` would allow every x."""
    if condition.op == "number" and not isinstance(condition.data, bool):
        raise InputError(
            f"The number {condition.data} stands where a condition is needed. Write a choice "
            "of values as `x in {0, 1}`, at least as >=, and 1500 without a comma."
        )


def parse_items(text: str) -> tuple[Node, ...]:
    """Expressions with commas between them."""
    if grouped := _THOUSANDS.search(text):
        raise InputError.at("Write a number without commas in it.", text, grouped.start())
    try:
        parsed: Any = _parser().parse(text)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        place = len(text) if ended else error.pos_in_stream or 0
        found = re.match(r"\w+|.", text[place:], re.DOTALL)
        known = isinstance(error, UnexpectedCharacters | UnexpectedToken) and found
        message = (
            f"{found[0]!r} was not expected here." if known and found else "This is unfinished."
        )
        raise InputError.at(message, text, place) from None
    return tuple(parsed.args)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", start="items", transformer=_Builder())


def _sign(token: Token) -> str:
    return _SIGNS.get(token, str(token))


def _is_juxtaposed(factor: Node) -> bool:
    """As 2x and -2x are."""
    while factor.op == "total" and len(factor.args) == 1:
        factor = factor.args[0]
    return factor.op == "product" and factor.data is None


def _ends_in_mod(side: Node) -> bool:
    return side.op == "mod" or (side.op == "total" and _ends_in_mod(side.args[-1]))


class _Builder(Transformer[Token, Node]):
    def __default__(self, rule: str, children: list[Any], _meta: Any) -> Any:
        if rule.startswith("_"):  # Lark's own rule for a repetition
            return super().__default__(rule, children, _meta)  # type: ignore[no-untyped-call]
        return node(str(rule), *(child for child in children if child is not None))

    def number(self, children: list[Token]) -> Node:
        if len(children[0]) > MAX_DIGITS:
            raise LimitError(f"A number may have up to {MAX_DIGITS} digits.")
        value = Fraction(str(children[0]))
        return node("number", data=value.numerator if value.denominator == 1 else value)

    def name(self, children: list[Token]) -> Node:
        if children[0].lower() in ("true", "false"):
            return node("number", data=children[0].lower() == "true")
        return node("name", data=str(children[0]))

    def quoted(self, children: list[Token]) -> Node:
        return node("name", data=children[0][1:-1])

    def group(self, children: list[Node]) -> Node:
        return node("group", children[0])

    def plus(self, children: list[Any]) -> Node:
        return node("total", children[1], data=(1,))

    def minus(self, children: list[Any]) -> Node:
        return node("total", children[1], data=(-1,))

    def total(self, children: list[Any]) -> Node:
        signs = (1, *(1 if sign == "+" else -1 for sign in children[1::2]))
        return node("total", *children[::2], data=signs)

    def product(self, children: list[Any]) -> Node:
        left, sign, right = children
        if _sign(sign) == "/" and _is_juxtaposed(right):
            raise InputError("A form like 1/2x can be read in two ways. Add brackets.")
        return node(
            {"*": "product", "/": "quotient"}.get(_sign(sign), _sign(sign)),
            left,
            right,
            data=_sign(sign),
        )

    def scaled(self, children: list[Node]) -> Node:
        return node("product", *children)

    def power(self, children: list[Node]) -> Node:
        if _is_juxtaposed(children[1]):
            raise InputError("A form like x^2y can be read in two ways. Add * or brackets.")
        return node("power", *children)

    def compare(self, children: list[Any]) -> Node:
        if "≡" in children[1::2] and _ends_in_mod(right := children[-1]):
            if len(children) > 3 or right.op != "mod":
                raise InputError("Write a congruence as a ≡ b (mod m).")
            return self.congruent([*children[:2], *right.args])
        return node("compare", *children[::2], data=tuple(map(_sign, children[1::2])))

    def congruent(self, children: list[Any]) -> Node:
        left, sign, right, modulus = children
        if _sign(sign) not in ("=", "!="):
            raise InputError("(mod m) goes with = or != alone.")
        remainder = node("mod", node("total", left, right, data=(1, -1)), modulus)
        return node("compare", remainder, node("number", data=0), data=(_sign(sign),))

    def outside(self, children: list[Node]) -> Node:
        return node("negate", node("member", *children))

    def absolute(self, children: list[Node]) -> Node:
        return node("call", node("arguments", *children), data="abs")

    def call(self, children: list[Any]) -> Node:
        name = re.sub("[ _]", "", children[0].lower())
        return node("call", children[1], data=_FUNCTIONS.get(name, name))

    def each(self, children: list[Node]) -> Node:
        return node("forall", children[1], children[0])

    def loop(self, children: list[Any]) -> Node:
        return node("loop", children[-1], data=tuple(map(str, children[:-1])))

    def unpack(self, children: list[Any]) -> Node:
        return node("unpack", children[-1], data=tuple(map(str, children[:-1])))
