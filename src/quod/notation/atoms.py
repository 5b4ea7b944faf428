"""The grammar's atoms: numbers, names, calls and LaTeX's constructions."""

from typing import TYPE_CHECKING

from quod.notation import brackets, calculus
from quod.notation.functions import find_function
from quod.notation.lexer import Token
from quod.notation.tree import Node, call, constant, joined, node, number, symbol, value_of, walk
from quod.notation.vocabulary import OPENING

if TYPE_CHECKING:
    from quod.notation.grammar import Parser

_TRIGONOMETRIC = ("sin", "cos", "tan", "cot", "sec", "csc")
_INVERTIBLE = (*_TRIGONOMETRIC, "sinh", "cosh", "tanh", "coth")
_ROOT_SIGNS = {"√": 2, "∛": 3, "∜": 4}
_GREEK_FUNCTIONS = {"Gamma": "gamma", "gamma": "gamma", "zeta": "zeta", "phi": "totient"}
_MINUS_ONE = number(-1)
# The tokens of a mixed number's fraction, with 9 for any digits, and how many they are.
_FRACTION_SHAPES = {"9/9": 3, "frac{9}{9}": 7, "frac99": 3, "frac9{9}": 5, "frac{9}9": 5}


def atom(parser: "Parser") -> Node:
    token = parser.peek()
    if found := calculus.operation(parser):
        return found
    if token.kind == "number":
        return _number(parser)
    if token.kind == "name":
        return _named(parser)
    if token.kind == "constant":
        return constant(parser.advance().text)
    if token.kind == "function" or (parser.at("mod") and parser.at("(", ahead=1)):
        return _function(parser)
    if parser.take("frac"):
        return node("div", argument(parser), argument(parser))
    if parser.take("binom"):
        return call("binomial", argument(parser), argument(parser))
    if parser.at("radical", *_ROOT_SIGNS):
        return _root(parser)
    if parser.take("overline"):
        marked = argument(parser)
        if marked.head == "mul" and all(arg.head in ("symbol", "number") for arg in marked.args):
            token.word = True
            raise parser.fault("A bar over several letters may be a segment or a numeral.", token)
        return call("conjugate", marked)
    if parser.take("..."):
        return node("ellipsis")
    if parser.take("∅"):
        return node("set")
    return _combined_functions(parser) or brackets.bracketed(parser)


def _combined_functions(parser: "Parser") -> Node | None:
    """`(f ∘ g)(x)`, and `(f + g)(x)` where both letters are known to be functions."""
    if not (parser.at("(") and parser.at(")", ahead=4) and parser.at("(", ahead=5)):
        return None
    left, sign, right = (parser.peek(ahead) for ahead in (1, 2, 3))
    known = {left.text, right.text} <= parser.functions
    composed = sign.text == "∘" or (known and sign.text == "o")
    if left.kind != "name" or right.kind != "name":
        return None
    if not (composed or (known and sign.text in ("+", "-", "*", "/"))):
        return None
    parser.place += 5
    args = tuple(brackets.inside(parser, parser.advance(), ")"))
    first, second = Node("apply", args, left.text), Node("apply", args, right.text)
    if composed:
        return Node("apply", (second,), left.text)
    head = {"*": "mul", "/": "div"}.get(sign.text, "add")
    return node(head, first, node("neg", second) if sign.text == "-" else second)


def argument(parser: "Parser", whole_number: bool = False) -> Node:
    """A LaTeX command's argument: a group in braces, or one token."""
    if parser.at("{"):
        return joined("items", brackets.inside(parser, parser.advance(), "}"))
    if not whole_number:
        parser.split_digit()
    token = parser.peek()
    if token.kind in ("number", "name"):
        parser.advance()
        return Node("number" if token.kind == "number" else "symbol", text=token.text)
    with parser.nested():
        return node("neg", argument(parser, True)) if parser.take("-") else atom(parser)


def _number(parser: "Parser") -> Node:
    first = parser.place
    whole = Node("number", text=parser.advance().text)
    value_of(whole)
    if not whole.text.isdigit() or parser.at("^", "_", ahead=-2):
        return whole
    if parser.at("frac") and parser.peek(1).kind == "number":
        parser.advance()
        parser.split_digit()
        parser.place -= 1
    shape = "".join(
        "9" if token.text.isdigit() else token.text for token in map(parser.peek, range(8))
    )
    length = next((n for s, n in _FRACTION_SHAPES.items() if shape.startswith(s)), 0)
    parts = [
        Node("number", text=t.text) for t in map(parser.peek, range(length)) if t.text.isdigit()
    ]
    if not length or value_of(parts[0]) >= value_of(parts[1]) or parser.at("^", ahead=length):
        return whole
    parser.place += length
    parser.assume(f"{parser.source(first)} is a mixed number.")
    return node("add", whole, node("div", *parts))


def _named(parser: "Parser") -> Node:
    token = parser.advance()
    name = token.text
    if parser.take("_"):
        index = argument(parser, whole_number=True)
        if not (parser.at("(") and f"{name}_{index.text}" in parser.functions):
            if parser.at("(") and parser.at(")", ahead=2) and not parser.peek().spaced:
                token.word = True
                raise parser.fault("A function with a subscript must be defined first.", token)
            return Node("index", (index,), name)
        name = f"{name}_{index.text}"
    elif parser.peek().text.isdigit() and not parser.peek().spaced and not parser.latex:
        return _numbered(parser, token)
    marks = []
    while parser.take("'"):
        marks.append("prime")
    if name in parser.functions and not marks and _takes_inverse_mark(parser):
        marks.append("inverse")
    result = symbol(name)
    if parser.at("(") and _is_applied(parser, name, bool(marks)):
        result = _application(parser, name)
    elif not marks and _is_composed(parser, name):
        token.word = True
        raise parser.fault(f"A power or product of {name} may mean a composition.", token)
    for mark in marks:
        result = node(mark, result)
    return result


def _numbered(parser: "Parser", letter: Token) -> Node:
    """`x1` is a subscripted name, unless a bare x suggests a power that lost its caret."""
    digits = parser.advance().text
    if (name := letter.text) in parser.unnumbered:
        advice = f"Write {name}^{digits} for a power, or {name}_{digits} for a subscript."
        raise parser.fault(f"{name}{digits} is ambiguous. {advice}", letter)
    parser.assume(f"{letter.text}{digits} is the name {letter.text}_{digits}.")
    return symbol(f"{letter.text}_{digits}")


def _is_composed(parser: "Parser", name: str) -> bool:
    """As in `fg(3)` and `f^2(3)`, of a function that has been defined."""
    if name not in ("f", "g", "h") or name not in parser.scope.functions:
        return False
    if parser.at("^"):
        return parser.at("(", ahead=4 if parser.at("{", ahead=1) else 2)
    return parser.peek().text in parser.scope.functions


def _takes_inverse_mark(parser: "Parser") -> bool:
    for mark in (["^", "{", "-", "1", "}"], ["^", "-", "1"], ["^", "(", "-", "1", ")"]):
        if [parser.peek(ahead).text for ahead in range(len(mark))] == mark:
            parser.place += len(mark)
            return True
    return False


def _is_applied(parser: "Parser", name: str, marked: bool) -> bool:
    if parser.at("mod", ahead=1) and not parser.at("(", ahead=2):
        return False
    if marked:
        return name in parser.functions or parser.at(")", ahead=2)
    if name in parser.functions:
        return name not in ("x", "y", "z") or name in parser.scope.functions or _is_point(parser)
    if name == "Gamma":
        return True
    parser.advance()
    several = any(depth == 0 and token.text == "," for depth, token in parser.level())
    parser.place -= 1
    return several and not parser.peek().spaced and name not in parser.scope.variables


def _is_point(parser: "Parser") -> bool:
    """`y(0)` and `y(pi/2)` are values of y, but `y(1 - y)` is a product."""
    name = parser.peek(-1).text
    parser.advance()
    inside = [token.text for _, token in parser.level()]
    parser.place -= 1
    return name not in inside and not {"+", "-"} & set(inside[1:])


def _application(parser: "Parser", name: str) -> Node:
    args = brackets.inside(parser, parser.advance(), ")")
    if name not in parser.scope.functions:
        counts = len(args) == 2 and (name == "C" or all(arg.head == "number" for arg in args))
        if name in ("C", "P") and counts:
            parser.assume(
                f"{name}(n, k) counts {'combinations' if name == 'C' else 'permutations'}."
            )
            return call("binomial" if name == "C" else "permutations", *args)
        constant_argument = not any(part.head == "symbol" for part in walk(args[0]))
        if name in _GREEK_FUNCTIONS and len(args) == 1 and (constant_argument or name != "phi"):
            return call(_GREEK_FUNCTIONS[name], *args)
    return Node("apply", tuple(args), name)


def _root(parser: "Parser") -> Node:
    sign, degree = parser.advance(), number(2)
    if sign.text == "radical":
        if parser.at("["):
            degree = joined("items", brackets.inside(parser, parser.advance(), "]"))
        radicand = argument(parser, whole_number=True)
    else:
        degree, radicand = number(_ROOT_SIGNS[sign.text]), _radicand(parser)
    if degree in (number(2), number(3)):
        return call("sqrt" if degree == number(2) else "cbrt", radicand)
    return call("root", radicand, degree)


def _radicand(parser: "Parser") -> Node:
    if parser.at(*OPENING):
        return argument(parser)
    first = parser.place
    radicand = parser.signed(tight=True)
    if parser.peek().kind == "name" and parser.continues_product():
        parser.assume(f"The root covers {parser.source(first)} alone; bracket anything longer.")
    return radicand


def _function(parser: "Parser") -> Node:
    token = parser.advance()
    name, base, power = token.text, None, None
    for _ in range(2):
        if name == "log" and base is None and parser.take("_"):
            base = _log_base(parser)
        elif power is None and parser.take("^"):
            power = argument(parser, whole_number=not parser.latex)
    if name == "log" and base is None and _has_flat_base(parser):
        base = Node("number", text=parser.advance().text)
        parser.assume(f"The {base.text} of log{base.text} is its base.")
    if power == _MINUS_ONE and name in _INVERTIBLE:
        name, power = f"a{name}", None
    _refuse_unclear_power(parser, token, power)
    args = _arguments(parser, token)
    function = find_function(name)
    assert function
    least, most = function.arity
    if len(args) < least or (most is not None and len(args) > most) or (base and len(args) > 1):
        wanted = (
            f"{least}" if least == most else f"{least} to {most}" if most else f"{least} or more"
        )
        token.word = False
        raise parser.fault(f"{name} takes {wanted} argument{'s' * (wanted != '1')}.", token)
    if name in (*_TRIGONOMETRIC, "cis") and args[0].head == "number" and value_of(args[0]) > 6:
        angle = args[0].text
        parser.assume(f"The angle {angle} is in radians; write {angle}° for degrees.")
    result = _logarithm(parser, args, base) if name == "log" else call(name, *args)
    return node("pow", result, power) if power else result


def _refuse_unclear_power(parser: "Parser", function: Token, power: Node | None) -> None:
    """`sin-1(x)` and `cos2 x` have lost a caret, and `log^-1` may be an antilogarithm."""
    name, first, second = function.text, parser.peek(), parser.peek(1)
    if power == _MINUS_ONE and name in ("log", "ln"):
        advice = f"Write a power for the inverse, or 1/{name}(x) for the reciprocal."
        raise parser.fault(f"{name}^-1 is ambiguous. {advice}", first)
    if power or parser.latex or name not in _INVERTIBLE:
        return
    operand_follows = parser.at("(", ahead=2) or parser.peek(2).kind in ("name", "number")
    if first.text == "-" and second.text == "1" and operand_follows:
        raise parser.fault(f"{name}-1 is ambiguous. Write {name}^-1 for the inverse.", first)
    apart = (second.kind == "name" and second.spaced) or (
        second.text == "(" and parser.at(")", ahead=3)
    )
    if first.text in ("2", "3", "4") and not first.spaced and apart:
        advice = f"Write {name}^{first.text}(x) for a power, or {name}({first.text}x)."
        raise parser.fault(f"{name}{first.text} is ambiguous. {advice}", first)


def _has_flat_base(parser: "Parser") -> bool:
    """As in `log3(81)` and `log2 x`, but not `log2x`."""
    base, following = parser.peek(), parser.peek(1)
    if parser.latex or base.spaced or not base.text.isdigit() or base.text.strip("0") == "":
        return False
    apart = following.spaced and following.kind in ("number", "name") and not parser.scope.words
    return base.text != "1" and (apart or parser.at("(", ahead=1))


def _log_base(parser: "Parser") -> Node:
    """`\\log_28` is the logarithm of 8, while `\\log_10 8` has base 10."""
    following = parser.peek(1)
    operand_follows = following.kind in ("number", "name") or parser.at("frac", "radical", ahead=1)
    whole = parser.at("(", "{", ahead=1) or (following.spaced and operand_follows)
    return argument(parser, whole_number=whole or not parser.latex or parser.peek().text == "10")


def _logarithm(parser: "Parser", args: list[Node], base: Node | None) -> Node:
    if base:
        return call("log", args[0], base)
    if len(args) == 2:
        parser.assume("In log(a, b) the base is b.")
        return call("log", *args)
    if parser.scope.common_log or parser.has_ln:
        parser.assume("log has base 10; write ln for the natural logarithm.")
        return call("log", args[0], number(10))
    parser.assume("log is the natural logarithm; write log10 for base 10.")
    return call("ln", args[0])


def _arguments(parser: "Parser", function: Token) -> list[Node]:
    if parser.at("[") and parser.at("[", ahead=1):
        return [atom(parser)]
    if parser.at("(", "[", "\\{") or (parser.at("{") and not parser.at("^", ahead=3)):
        opener = parser.advance()
        return brackets.inside(parser, opener, OPENING[opener.text])
    if not (parser.starts_operand() or parser.at("-", "|")):
        raise parser.fault(f"{function.text} needs an argument.", function)
    if function.text in ("sqrt", "cbrt"):
        return [_radicand(parser)]
    first = parser.place
    factors = [parser.signed(tight=True)]
    while parser.continues_product() and _extends_argument(parser, factors):
        factors.append(parser.factor())
    result = joined("mul", factors)
    if parser.at("/") and not parser.peek().spaced and parser.peek(1).kind == "number":
        if symbol("pi") in factors or result.head == "number":
            parser.advance()
            result = node("div", result, parser.factor())
        parser.assume(f"The argument of {function.text} is {parser.source(first)}.")
    return [result]


def _extends_argument(parser: "Parser", factors: list[Node]) -> bool:
    """`sin 2x cos x` and `ln x (1 + x)` are products; `sin 2(x + 1)` is not."""
    token = parser.peek()
    if token.kind == "name":
        return not (token.text == "e" and parser.at("^", ahead=1) and factors[-1].head != "number")
    only_number = len(factors) == 1 and factors[0].head == "number"
    return only_number and parser.at("(", "radical", "√", "frac") and not token.spaced
