"""The grammar's operators, from the loosest binding to the tightest.

    items     = either {("," | ";") either}
    either    = both {"or" both}
    both      = relation {"and" relation}
    relation  = "not" relation | sets {comparison sets} [modulus]
    sets      = sum {("∪" | "∩" | "∖") sum}
    sum       = signed {("+" | "-" | "±") signed | "mod" term}
    term      = factor {["*" | "/"] factor}
    factor    = atom {"!" | "°" | "%" | "'" | "^" exponent}

It is written as recursive descent because mathematics is not context-free in small ways: whether
`|` opens or closes, where `sin 2x cos x` ends, whether `dx` is a product.
"""

import re
from functools import cached_property
from itertools import islice, pairwise

from quod.notation import atoms, calculus
from quod.notation.cursor import Cursor, limit_chain
from quod.notation.names import applied_letters
from quod.notation.scope import Scope
from quod.notation.tree import (
    COMPARISONS,
    Node,
    as_interval,
    call,
    constant,
    is_column,
    joined,
    node,
    symbol,
    value_of,
    walk,
)
from quod.notation.vocabulary import CONSTANT_LETTERS, NUMBER_SETS, OPENING

_OPERAND_STARTS = frozenset({*OPENING, *"√∛∜", "frac", "binom", "radical", "overline"})
_SIGNS = {"+": None, "-": "neg", "±": "plusminus"}


class Parser(Cursor):
    def __init__(self, text: str, scope: Scope) -> None:
        super().__init__(text, scope)
        self.functions = {*scope.functions, *applied_letters(self.tokens, scope)}
        self.bar: str | None = None  # the bar that would close an open |x| or ‖v‖
        self.differentials: list[list[Node]] = []  # for each open integral, the dx met so far

    @cached_property
    def unnumbered(self) -> set[str]:
        """The names that occur somewhere with no digits after them."""
        return {token.text for token, after in pairwise(self.tokens) if not after.text.isdigit()}

    @cached_property
    def has_ln(self) -> bool:
        return any(token.text == "ln" for token in self.tokens)

    @cached_property
    def _bold_letters(self) -> set[str]:
        return set(re.findall(r"\\(?:mathbf|bold|vec|boldsymbol)\s*\{?([a-z])", self.text))

    def items(self) -> list[Node]:
        parts = [self.either()]
        while self.take(",", ";"):
            if self.take("or"):
                parts = [node("or", *parts, self.either())]
                continue
            self.take("and")
            parts.append(self.either())
        return parts

    def either(self) -> Node:
        parts = [self._both()]
        while self.take("or"):
            parts.append(self._both())
        return joined("or", parts)

    def _both(self) -> Node:
        parts = self._relation()
        while self.take("and"):
            parts += self._relation()
        return joined("and", parts)

    def _relation(self) -> list[Node]:
        if self.take("not"):
            with self.nested():
                return [node("not", joined("and", self._relation()))]
        left = self.sets()
        links = []
        while token := self.take(*COMPARISONS, "≡", "in", "divides", "|"):
            right = self.sets()
            if token.text == "in":
                named = right.head == "symbol" and NUMBER_SETS.get(right.text)
                right = constant(named) if named else as_interval(right)
            links.append(node("divides" if token.text == "|" else token.text, left, right))
            left = right
        modulus = self._modulus()
        if not links:
            return [call("mod", left, modulus) if modulus else left]
        return [self._congruence(link, modulus) for link in links]

    def _modulus(self) -> Node | None:
        if self.take("pmod"):
            return atoms.argument(self, whole_number=True)
        if not (self.at("(") and self.at("mod", ahead=1)) or self.at("(", ahead=2):
            return None
        opener, _ = self.advance(), self.advance()
        modulus = self.sum()
        self.close(opener, ")")
        return modulus

    def _congruence(self, link: Node, modulus: Node | None) -> Node:
        left, right = link.args
        if modulus:
            if link.head not in ("=", "≡"):
                raise self.fault("A modulus belongs with = or ≡.", self.peek(-1))
            return node("congruent", left, right, modulus)
        if right.head == "reduced" and (link.head == "≡" or _means_congruence(link)):
            return node("congruent", left, *right.args)
        return node("=", left, right) if link.head == "≡" else link

    def sets(self) -> Node:
        result, last = self.sum(), None
        while token := self.take("union", "intersection", "without"):
            earlier = result.args if token.text == last else (as_interval(result),)
            result, last = node(token.text, *earlier, as_interval(self.sum())), token.text
        return result

    def sum(self) -> Node:
        terms = [self.signed()]
        if self.take("own"):
            # It has no known precedence, so anything around it must be bracketed.
            return Node("apply", (terms[0], self.signed()), "op")
        while True:
            if self.at(*_SIGNS):
                first = self.place + 1
                terms.append(self.signed())
                if self.at("%", ahead=-1) and not self.scope.words:
                    self._note_percentage(terms, first)
            elif self.take("mod"):
                if len(terms) > 1:
                    self.assume("mod applies to the whole sum before it.")
                terms = [node("reduced", joined("add", terms), self.term())]
            elif self.at("choose") and not self.peek().word:
                self.advance()
                terms = [call("binomial", joined("add", terms), self.sum())]
            else:
                return joined("add", terms)

    def _note_percentage(self, terms: list[Node], first: int) -> None:
        """`80 + 15%` may be meant as 92. Nobody takes `1 + 15%` in two ways."""
        whole, share = terms[0], terms[-1].args[0] if terms[-1].head == "neg" else terms[-1]
        if whole.head == "number" and value_of(whole) > 1 and share.head == "percent":
            written, word = self.source(first), "plus" if share is terms[-1] else "minus"
            self.assume(
                f"{written} is a number of hundredths here; "
                f"write “{whole.text} {word} {written}” for a share of {whole.text}."
            )

    def signed(self, tight: bool = False) -> Node:
        """A term with its signs, or with `tight` one factor, as in `2 * -3` and `x^-1`."""
        sign = self.take(*_SIGNS)
        if sign is None:
            return self.factor() if tight else self.term()
        with self.nested():
            operand = self.signed(tight)
        head = _SIGNS[sign.text]
        return node(head, operand) if head else operand

    def term(self) -> Node:
        first = self.place
        factors = self._juxtaposed() if self.scope.words else [self.factor()]
        divisions = 0
        while True:
            if sign := self.take("*", "×"):
                factors.append(self._operand())
                if sign.text == "×" and all(map(self._is_vector, factors[-2:])):
                    factors[-2:] = [call("cross", *factors[-2:])]
            elif token := self.take("/", "÷"):
                limit_chain(divisions := divisions + 1)
                dividend = joined("mul", factors)
                factors = [node("div", dividend, self._divisor(token.text, dividend))]
                if self.continues_product() and not self.scope.words:
                    divided = self.source(first)
                    self.assume(f"What follows {divided} multiplies it, and is not in the divisor.")
            elif self.at("choose") and self.peek().word and self.advance():
                factors[-1] = call("binomial", factors[-1], self.factor())
            elif self.take("%"):
                factors = [call("mod", joined("mul", factors), self.factor())]
            elif calculus.at_stray_differential(self):
                self.peek().word = True
                raise self.fault("A differential belongs to an integral sign.")
            elif self.continues_product() or (self.at("...") and not self.at("+", "-", ahead=-1)):
                factors.append(self.factor())
                if all(map(is_column, factors[-2:])):
                    raise self.fault("Two columns have no matrix product. Write · to dot them.")
            else:
                return joined("mul", factors)

    def _is_vector(self, tree: Node) -> bool:
        if tree.head == "matrix":
            return len(tree.args[0].args) == 1
        if tree.head == "symbol":
            return tree.text in self._bold_letters
        if tree.head in ("add", "mul", "neg"):
            return any(map(self._is_vector, tree.args))
        return tree.head in ("tuple", "list") or tree.text == "cross"

    def _operand(self) -> Node:
        first = self.signed(tight=True)
        return joined("mul", self._juxtaposed(first)) if self.scope.words else first

    def _divisor(self, operator: str, dividend: Node) -> Node:
        """In `1/2 ÷ 3/4` and `1/2 / 3/4`, the closely written fraction is one number."""
        apart = operator == "÷" or (self.peek(-1).spaced and self.peek().spaced)
        first, divisor = self.place, self._operand()
        if self._is_glued(divisor) and (operator == "÷" or _has_variable(divisor, dividend)):
            return self._monomial(divisor, first)
        if divisor.head in ("symbol", "pow") and self._is_before_tight_number():
            self.assume(f"The divisor is {self.source(first)} alone; bracket a longer one.")
        if apart and self.at("/") and not self.peek().spaced and not self.peek(1).spaced:
            if self.scope.words and divisor.head != "number":
                return divisor
            self.advance()
            divisor = node("div", divisor, self._operand())
            self.assume(f"The divisor is the whole of {self.source(first)}.")
        return divisor

    def _is_before_tight_number(self) -> bool:
        """As in `1/x-5`."""
        sign, following = self.peek(), self.peek(1)
        plain = not (self.latex or self.scope.words or sign.spaced or following.spaced)
        return plain and self.at("+", "-") and following.kind == "number"

    def _is_glued(self, factor: Node) -> bool:
        """Whether a letter follows with no space, or a function follows a letter."""
        kinds = ("name", "function") if factor.head == "symbol" else ("name",)
        plain = self.peek(-1).kind != "op" or factor.head == "pow"
        glued = self.peek().kind in kinds and not self.peek().spaced
        return glued and plain and not self.scope.words and self.continues_product()

    def _monomial(self, start: Node, first: int) -> Node:
        """`6x^2/3x`, `-b/2a` and `8 ÷ 2x` divide by the whole term, unlike `1/2x`."""
        factors = [start]
        while self._is_glued(factors[-1]):
            factors.append(self.factor())
        self.assume(f"The divisor is the whole of {self.source(first)}.")
        return node("mul", *factors)

    def _juxtaposed(self, first: Node | None = None) -> list[Node]:
        factors = [first or self.factor()]
        while self.continues_product():
            factors.append(self.factor())
        return factors

    def continues_product(self) -> bool:
        previous = self.peek(-1)
        if self.peek().kind == "number":
            raised = self.at("^", "_", "radical", ahead=-2) or self.at("frac", ahead=-3)
            return previous.kind == "op" or raised
        return self.starts_operand() and not calculus.at_differential(self)

    def starts_operand(self) -> bool:
        token = self.peek()
        if token.kind != "op":
            return token.kind != "end"
        if token.text in ("|", "‖"):
            later = islice(self.level(), 1, None)
            return self.bar != token.text and any(d == 0 and t.text == token.text for d, t in later)
        if token.text == "(" and self.at("mod", ahead=1) and not self.at("(", ahead=2):
            return False
        if token.text in calculus.OPERATORS:
            return not token.word or self.at("(", "_", ahead=1)
        return token.text in _OPERAND_STARTS or token.text.startswith("begin ")

    def factor(self) -> Node:
        with self.nested():
            result = atoms.atom(self)
            while True:
                if self.take("^"):
                    result = node("pow", result, self.exponent(result))
                elif self.take("!"):
                    double = self.at("!") and not self.peek().spaced and self.advance()
                    if double and not self.latex:
                        self.assume("!! is the double factorial, n(n - 2)(n - 4)...")
                    result = call("factorial2" if double else "factorial", result)
                elif self.take("°"):
                    result = node("degrees", result)
                elif self.at("%") and not self._percent_is_remainder():
                    self.advance()
                    result = node("percent", result)
                else:
                    return result

    def _percent_is_remainder(self) -> bool:
        following = self.peek(1)
        evenly = self.peek().spaced == following.spaced and not self.latex
        return evenly and (following.kind in ("number", "name") or self.at("(", ahead=1))

    def exponent(self, base: Node) -> Node:
        if self.at("{"):
            exponent = atoms.argument(self)
            if self.take("^"):
                with self.nested():
                    return node("pow", exponent, self.exponent(exponent))
            return exponent
        if self.latex and self.peek().kind == "number" and not self.at("^", ahead=1):
            return Node("number", text=self.advance().text)
        if self.latex and self.peek().kind == "number" and len(self.peek().text) > 1:
            raise self.fault("This power of a power is ambiguous: put the exponent in braces.")
        first = self.place
        exponent = self.signed(tight=True)
        glued = self.peek().kind == "name" and not self.peek().spaced and self.continues_product()
        if self.latex or self.scope.words:
            return exponent
        if not glued:
            self._note_shift(exponent, first)
            return exponent
        whole = base == symbol("e") or self._seeks_exponent(base, first)
        if whole and self._exponent_goes_on():
            factors = [exponent, self.factor()]
            while self._exponent_goes_on():
                factors.append(self.factor())
            exponent = node("mul", *factors)
            self.assume(f"The exponent is the whole of {self.source(first)}.")
        elif base.head == "number" or base.text == "e":
            self.assume(f"The exponent is {self.source(first)} alone; bracket a longer one.")
        return exponent

    def _note_shift(self, exponent: Node, first: int) -> None:
        """`3^x+2` may be meant as 3^(x + 2). Nobody takes `x^2+2` in two ways."""
        tight = self.at("+", "-") and not self.peek().spaced and not self.peek(1).spaced
        bare = self.peek(-1).kind == "name" and _has_variable(exponent)
        if tight and bare and self.peek(1).kind == "number":
            self.assume(f"The exponent is {self.source(first)} alone; bracket a longer one.")

    def _seeks_exponent(self, base: Node, first: int) -> bool:
        """As `3^2x = 81` does: nobody writes 9x that way in an equation."""
        unknown = self.peek().text not in CONSTANT_LETTERS and not self.at("^", ahead=1)
        scaled = self.at("*", "×", ahead=first - self.place - 3)  # as in 5*10^3x
        return base.head == "number" and unknown and not scaled and "=" in self.text

    def _exponent_goes_on(self) -> bool:
        """Through `e^2x` and `e^kt`, but not into the next power of `e^xe^y`."""
        token, after_number = self.peek(), self.peek(-1).kind == "number"
        if token.kind != "name" or token.spaced or self.peek(-1).kind == "op":
            return False
        ends = self.at("^", "(", "'", ahead=1) or token.text == "d"
        return self.continues_product() and (after_number or not ends)


def _has_variable(*trees: Node) -> bool:
    parts = (part for tree in trees for part in walk(tree))
    return any(part.head == "symbol" and part.text not in CONSTANT_LETTERS for part in parts)


def _means_congruence(link: Node) -> bool:
    """`3x = 2 mod 7` states a congruence; `x = 17 mod 5` names a remainder."""
    left, right = link.args
    if link.head != "=" or any(part.head == "reduced" for part in walk(left)):
        return False
    if all(part.head == "number" for part in right.args):
        return value_of(right.args[0]) < value_of(right.args[1]) or left.head not in (
            "symbol",
            "number",
        )
    return left.head not in ("symbol", "apply", "number")
