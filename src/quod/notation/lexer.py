"""Turns plain text, Unicode and LaTeX into one stream of tokens."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from quod.notation import vocabulary
from quod.notation.errors import NotationError, WordError
from quod.notation.functions import find_function
from quod.notation.numerals import read_numeral
from quod.notation.scope import Scope
from quod.notation.words import split_letters

Kind = Literal["number", "name", "constant", "function", "op", "end"]


@dataclass(slots=True)
class Token:
    kind: Kind
    text: str
    position: int
    spaced: bool = False  # white space comes before it
    word: bool = False  # it was spelt as an English word


_SYMBOLS = sorted((s for s in vocabulary.OPERATORS if not s.startswith("\\")), key=len)[::-1]
_PIECE = re.compile(
    r"(?P<space>[\s~\u200b\u2061\u2062]+|\\\s|\\(?:left|right)\s*\.|\\hspace\{[^{}]*\}|[_^]\{\})"
    r"|(?P<fence>\$\$?|\\[][()])"
    r"|\\(?P<edge>begin|end)\s*\{(?P<environment>[a-zA-Z]+)\*?\}(?:\s*\{[lcr|@{} ]+\}(?<!\{\}))?"
    r"|(?P<row>\\\\(?:\[\d+[a-z]{2}\])?|&(?!&))"
    r"|\\mathop\{\\(?:text|mathrm)\{(?P<operator>[a-z]+)\}\}"
    r"|is\s+(?P<kind>even|odd|prime|an\s+integer)\b"
    r"|\\(?:text(?:rm|bf|it|normal)?|mathrm|mbox|operatorname\*?)\s*\{(?P<prose>[^{}]*)\}"
    r"|\\mathbb\s*\{?\s*(?P<set>[RZQC])(?:\s*\})?"
    r"|\\(?P<bar>left|right)\s*(?:\||\\vert\b)"
    r"|(?P<degree>\^\s*(?:\\circ(?![a-z])|\{\s*\\circ\s*\}))"
    r"|(?:\{\}|(?<![\w})]))_(?P<n>\d+|\{\d+\})\s*(?P<count>[CP])_(?P<k>\d+|\{\d+\})"
    r"|(?P<command>\\not\s*=|\\[a-zA-Z]+|\\.)"
    r"|(?P<raised>[⁰¹²³⁴-⁹⁺⁻ⁿˣ]+)|(?P<lowered>[₀-₉ₙ]+)|(?P<vulgar>[¼-¾⅐-⅞])"
    r"|(?P<letters>[a-zA-Z]+)"
    rf"|(?P<symbol>{'|'.join(map(re.escape, _SYMBOLS))})"
)
_LETTER = "A-Za-zµΑ-ω\u2126À-ÖØ-öø-ÿ"
_IDENTIFIER = re.compile(rf"[{_LETTER}][{_LETTER}0-9]{{0,80}}(?:_[A-Za-z0-9]+){{0,20}}")
_WITH_DIGITS = re.compile(r"[a-zA-Z]+\d+(?=\()")
_COUNTING = re.compile(r"(\d+) ?([CP]) ?(\d+)(?![\d.])")
_SUM_WITH_THOUSANDS = re.compile(
    r"(?=.*(?:[\d)] ?[-+*/×÷^x(]|sqrt|√))(?:sqrt|,\d{3}(?!\d)|[-+*/×÷^%x√\d .()])*+"
)
_GRIDS = ("matrix", "pmatrix", "bmatrix", "vmatrix", "smallmatrix", "array", "cases", "dcases")
_LINES = ("align", "aligned", "eqnarray", "equation", "gather", "gathered", "split")
_CONTINUING = frozenset({*"+-*×/÷^=<>,;([{", "<=", ">=", "and", "or"})


class Lexer:
    def __init__(self, text: str, scope: Scope) -> None:
        self.text = text
        self.scope = scope
        self.latex = "\\" in text or "$" in text
        self.tokens: list[Token] = []
        self.assumptions: list[str] = []
        # Within brackets a comma usually parts two numbers, but not in `(1,200 + 300)/2`.
        self._only_thousands = "," in text and bool(_SUM_WITH_THOUSANDS.fullmatch(text))
        self._start = 0
        self._spaced = False
        self._in_math = False
        self._math_ended_at = -1
        self._brackets = 0
        self._environments: list[str] = []

    def run(self) -> list[Token]:
        self._scan(0, len(self.text))
        while self.tokens and self.tokens[-1].text in (",", ";"):
            self.tokens.pop()
        return [*self.tokens, Token("end", "", len(self.text.rstrip()))]

    def _scan(self, position: int, end: int) -> None:
        while position < end:
            self._start = position
            position = (
                self._own_operator() or self._number() or self._whole_name() or self._piece(end)
            )

    def _add(self, kind: Kind, text: str, word: bool = False) -> None:
        self.tokens.append(Token(kind, text, self._start, self._spaced, word))
        self._spaced = False

    def _operators(self, *texts: str) -> None:
        for text in texts:
            if text in ("(", "[", "\\{", "⟨") or (text == "{" and not self.latex):
                self._brackets += 1
            elif text in (")", "]", "\\}", "⟩") or (text == "}" and not self.latex):
                self._brackets -= 1
            self._add("op", text)

    def _separate(self) -> None:
        if self.tokens and self.tokens[-1].text not in _CONTINUING:
            self._operators(",")

    def _own_operator(self) -> int | None:
        spelling = self.scope.operator
        if not spelling or not self.text.startswith(spelling, self._start):
            return None
        self._operators("own")
        return self._start + len(spelling)

    def _number(self) -> int | None:
        if self.text[self._start] not in "0123456789.ABCDEF":
            return None
        if not self.scope.words and (counting := _COUNTING.match(self.text, self._start)):
            self._count(*counting.groups())
            return counting.end()
        bare = (self._brackets <= 0 or self._only_thousands) and self.scope.thousands
        numeral = read_numeral(self.text, self._start, commas=bare, exponents=not self._in_math)
        if numeral is None:
            return None
        self._add("number", numeral.text)
        self.assumptions += numeral.assumptions
        return numeral.end

    def _count(self, n: str, letter: str, k: str) -> None:
        self._add("function", "binomial" if letter == "C" else "permutations")
        for kind, text in (("op", "("), ("number", n), ("op", ","), ("number", k), ("op", ")")):
            self._add("op" if kind == "op" else "number", text)

    def _whole_name(self) -> int | None:
        """A name that the caller declared, or any name where names are words."""
        found = _IDENTIFIER.match(self.text, self._start)
        if not found:
            return None
        name, called = found[0], self.text.startswith("(", found.end())
        if len(name) > 1 and (name in self.scope.variables or name in self.scope.functions):
            self._add("name", name)
        elif _WITH_DIGITS.match(self.text, self._start) and (function := find_function(name)):
            self._add("function", function.name)
        elif not self.scope.words:
            return None
        elif name in ("and", "or", "mod", "oo") or (called and name in vocabulary.KEYWORDS):
            self._known_word(name, found.end())
        elif (function := find_function(name)) and (called or (function.prefix and name != "sec")):
            self._add("function", function.name)
        else:
            self._add("name", "pi" if name == "π" else name)
        return found.end()

    def _piece(self, end: int) -> int:
        found = _PIECE.match(self.text, self._start, end)
        if not found:
            self._character(self.text[self._start])
            return self._start + 1
        if found["space"]:
            self._spaced = True
            if "\n" in found[0] and not (self._in_math or self._environments or self._brackets):
                self._separate()
        elif found["letters"]:
            self._letters(found[0], found.end())
        elif found["symbol"]:
            self._symbol(found[0], found.end())
        elif found["raised"] or found["lowered"] or found["vulgar"]:
            self._small_print(found)
        else:
            self._latex(found)
        return found.end()

    def _character(self, character: str) -> None:
        plain = unicodedata.normalize("NFKC", character)
        if character in vocabulary.CONSTANTS:
            self._add("constant", vocabulary.CONSTANTS[character])
        elif name := vocabulary.GREEK_LETTERS.get(character) or vocabulary.GREEK_LETTERS.get(plain):
            self._add("name", name)
        elif character == "∂":
            self._add("name", "d")
        elif character == "″":
            self._operators("'", "'")
        elif len(plain) == 1 and plain.isascii() and plain.isalpha():
            self._add("name", plain)
        elif character == "." and self._environments:
            self._spaced = True  # the full stop of a sentence that ends in a display
        elif plain in vocabulary.OPERATORS:
            self._operators(vocabulary.OPERATORS[plain])
        else:
            raise WordError(f"{character!r} has no meaning here.", self.text, self._start)

    def _symbol(self, spelling: str, end: int) -> None:
        tight = self.tokens and not self._spaced and self.tokens[-1].kind == "number"
        if spelling == "!=" and (self._in_math or (tight and self.text[end : end + 1] == " ")):
            self._operators("!", "=")
        else:
            self._operators(vocabulary.OPERATORS[spelling])

    def _small_print(self, found: re.Match[str]) -> None:
        plain = unicodedata.normalize("NFKC", found[0]).replace("−", "-")
        if found["vulgar"]:
            self._operators("frac")
            groups = plain.split("⁄")
        else:
            self._operators("^" if found["raised"] else "_")
            groups = [plain]
        for group in groups:
            self._operators("{")
            for part in re.findall(r"\d+|.", group):
                self._add("number" if part.isdigit() else "op" if part in "+-" else "name", part)
            self._operators("}")

    def _latex(self, found: re.Match[str]) -> None:
        if fence := found["fence"]:
            self._in_math = not self._in_math if "$" in fence else fence[1] in "(["
            self._spaced = True
            if not self._in_math:
                self._math_ended_at = len(self.tokens)
            elif self._math_ended_at == len(self.tokens):
                self._separate()
        elif found["edge"]:
            self._environment(found["edge"], found["environment"])
        elif found["row"]:
            if self._environments and self._environments[-1] in _GRIDS:
                self._operators("&" if found[0] == "&" else "row")
            elif found[0] != "&":
                self._separate()
        elif found["prose"] is not None:
            was_in_math, self._in_math = self._in_math, False
            self._scan(*found.span("prose"))
            self._in_math = was_in_math
        elif found["operator"]:
            self._command(f"\\{found['operator']}")
        elif found["kind"]:
            self._is_of_kind(found["kind"])
        elif found["set"]:
            self._add("constant", vocabulary.NUMBER_SETS[found["set"]])
        elif found["bar"]:
            self._operators("|(" if found["bar"] == "left" else ")|")
        elif found["degree"]:
            self._operators("°")
        elif found["count"]:
            self._count(found["n"].strip("{}"), found["count"], found["k"].strip("{}"))
        else:
            self._command(found[0].replace(" ", ""))

    def _is_of_kind(self, kind: str) -> None:
        """The conditions of cases are often in words: `if n is even`."""
        if not self._environments:
            raise WordError("“is” is not mathematical notation.", self.text, self._start)
        if kind in ("even", "odd"):
            self._operators("≡")
            self._add("number", str(int(kind == "odd")))
            self._operators("pmod")
            self._add("number", "2")
        else:
            self._operators("in")
            self._add("constant", "Primes" if kind == "prime" else "Integers")

    def _environment(self, edge: str, name: str) -> None:
        if name not in _GRIDS + _LINES:
            raise WordError(f"The {name} environment is not read.", self.text, self._start)
        braced = edge == "begin" and self.tokens and self.tokens[-1].text == "\\{"
        if name in _LINES and (braced or (edge == "end" and self._environments[-1:] == ["cases"])):
            name = "cases"
        if edge == "begin":
            if name in _LINES:
                self._separate()
            self._environments.append(name)
        elif not self._environments or self._environments.pop() != name:
            raise NotationError(f"This ends a {name} that was not begun.", self.text, self._start)
        if name in _GRIDS:
            self._operators(f"begin {name}" if edge == "begin" else "end")

    def _command(self, command: str) -> None:
        name = command[1:]
        if command in vocabulary.LAYOUT:
            self._spaced = self._spaced or command in (r"\,", r"\;", r"\quad", r"\qquad")
        elif command in vocabulary.OPERATORS:
            self._operators(vocabulary.OPERATORS[command])
        elif command in vocabulary.CONSTANTS:
            self._add("constant", vocabulary.CONSTANTS[command])
        elif name in vocabulary.LETTER_COMMANDS or name == "partial":
            self._add("name", vocabulary.LETTER_COMMANDS.get(name, "d"))
        elif function := find_function(name):
            self._add("function", function.name)
        else:
            raise WordError(f"The command {command} is not read.", self.text, self._start)

    def _letters(self, run: str, end: int) -> None:
        if self._known_word(run, end) or self._union_letter(run, end):
            return
        before, after = self.text[max(0, self._start - 8) : self._start], self.text[end : end + 8]
        subscript = before.endswith(("_", "_{")) and len(run) > 2 and not self._in_math
        pieces = [run] if subscript else split_letters(run, before, after, self._in_math)
        if pieces is None:
            raise WordError(f"“{run[:40]}” is not mathematical notation.", self.text, self._start)
        for piece in pieces:
            function = find_function(piece) if len(piece) > 1 else None
            if function and function.prefix and not subscript:
                self._add("function", function.name)
            else:
                self._add("name", piece)
            self._start += len(piece)

    def _known_word(self, word: str, end: int) -> bool:
        called = self.text[end : end + 8].lstrip(" }").startswith(("(", r"\left(", "["))
        function = find_function(word) if len(word) > 1 else None
        if word in vocabulary.KEYWORDS and not (self._in_math and word == "in"):
            self._add("op", vocabulary.KEYWORDS[word], word=True)
        elif word in vocabulary.CONSTANTS:
            self._add("constant", vocabulary.CONSTANTS[word], word=True)
        elif word in vocabulary.GREEK or word in ("Pi", "PI"):
            self._add("name", word if word in vocabulary.GREEK else "pi")
        elif function and (called or function.prefix):
            self._add("function", function.name, word=True)
        else:
            return False
        return True

    def _union_letter(self, run: str, end: int) -> bool:
        """The `U` of `(0, 1) U (2, 3)`."""
        if run != "U" or not self.tokens or self.tokens[-1].text not in (")", "]", "}"):
            return False
        if self.text[end : end + 4].lstrip()[:1] not in ("(", "[", "{"):
            return False
        self._operators("union")
        return True
