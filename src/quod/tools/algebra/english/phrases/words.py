"""Single tokens, numbers in words, and sets of words that mean the same."""

from collections.abc import Callable
from fractions import Fraction

from quod.core.number_words import NUMBER_WORDS, ORDINALS, POWERS_OF_TEN
from quod.notation.tree import STATEMENTS, Node, node, number, symbol, value_of
from quod.tools.algebra.english.engine import Formula, Token, phrase, rule, terminal


def _head(token: Token) -> str:
    if not isinstance(token, Formula):
        return "word"
    listed = token.tree.args if token.tree.head == "items" else ()
    return "and" if any(item.head in STATEMENTS for item in listed) else token.tree.head


def _headed(*heads: str) -> Callable[[Token], Node | None]:
    return lambda token: (
        token.tree if isinstance(token, Formula) and _head(token) in heads else None
    )


def _expression(token: Token, loose: bool) -> Node | None:
    if not isinstance(token, Formula) or _head(token) in (*STATEMENTS, "items", "ratio"):
        return None
    return token.tree if token.loose == loose else None


def _name(token: Token) -> Node | None:
    if token in ("a", "A"):
        return symbol(str(token))
    return token.tree if isinstance(token, Formula) and token.tree.head == "symbol" else None


def _integer(token: Token) -> Node | None:
    whole = isinstance(token, Formula) and token.tree.head == "number" and token.tree.text.isdigit()
    return token.tree if isinstance(token, Formula) and whole else None


terminal("expression", lambda token: _expression(token, loose=False))
terminal("loose", lambda token: _expression(token, loose=True))
terminal("name", _name)
terminal("integer", _integer)
terminal("statement", _headed(*STATEMENTS))
terminal("listed", _headed("items"))
terminal("ratio", _headed("ratio"))
terminal("tuple", _headed("tuple"))
terminal("region", _headed("tuple", "list", "interval", "set", "union"))

for _word, _value in NUMBER_WORDS.items():
    rule("spelt", _word, number(_value))
    if _value >= 20:
        rule("spelt", f"{_word} {{units}}", lambda n, tens=_value: number(tens + value_of(n)))
    elif 0 < _value < 10:
        rule("units", _word, number(_value))
for _word, _power in POWERS_OF_TEN.items():
    rule("scale", _word, number(10**_power))
rule("count", "({integer}|{spelt})")
rule("count", "({hundreds}|{thousands})")
rule("count", "a {scale}")
rule(
    "hundreds",
    "{spelt} hundred [[and] {spelt}]",
    lambda hundreds, rest: number(100 * value_of(hundreds) + (value_of(rest) if rest else 0)),
)


@phrase("thousands", "({spelt}|{hundreds}) {scale} [[and] ({spelt}|{hundreds}|{thousands})]")
def _scaled(count: Node, scale: Node, rest: Node | None) -> Node | None:
    size, extra = value_of(scale), value_of(rest) if rest else 0
    return number(value_of(count) * size + extra) if size > max(100, extra) else None


for _word, _value in ORDINALS.items():
    rule("ordinal", _word, number(_value))
    if _value > 2:
        rule("part", f"{_word}~", number(_value))
rule("ordinal", "{expression} th")
rule("part", "(half|halves)", number(2))
rule("part", "quarter~", number(4))
rule("fraction", "{spelt} {part}", lambda top, bottom: node("div", top, bottom))
rule("fraction", "a {part}", "1/A")
rule("fraction", "{count} and a {part}", "A + 1/B")
rule("fraction", "{count} and {spelt} {part}", "A + B/C")
rule("fraction", "half", number(Fraction(1, 2)))


@phrase("names", "{name}", "{listed}", "{tuple}")
def _names(tree: Node) -> Node | None:
    names = tree.args if tree.head in ("items", "tuple") else (tree,)
    return node("items", *names) if all(name.head == "symbol" for name in names) else None


rule("names", "{names} [and] {name}", lambda names, name: node("items", *names.args, name))

rule("more", "[and] {name}")

rule("largest", "(largest|greatest|biggest|bigger|maximum|max|highest|larger|greater|maximal)")
rule("smallest", "(smallest|least|minimum|min|lowest|smaller|lesser|minimal)")
rule("extreme", "<largest>", lambda: "greatest")
rule("extreme", "<smallest>", lambda: "least")
rule("be", "(is|are|be|must be|will be|would be|is also|are also|was)")
rule("equals", "(<be>|equal~|<be> equal to|<be> same as|<be> equivalent to|gives|makes|yields)")
rule("that", "(that|which)")
rule("such", "((such|so) that|(for|in) which|with property that|where)")
rule("satisfy", "([will] satisfy|satisfies|satisfying|solve~|<be> [a] solution (to|of|for))")
rule("written", "(written|converted|expressed|represented|rewritten|put|factored|given)")
rule("write", "(write|express|give|enter|state|put|leave|rewrite|provide|show|list|type|report)")
rule("writing", "(giving|leaving|writing|expressing|rounding)")
rule("wrt", "(with respect to|with regard~ to)")
rule("all", "(all [of]|every|each [of]|any)")
rule("exactly", "(exactly|precisely|only|just)")
