"""Parses a formula written in ASCII, Unicode, LaTeX or with words for its connectives."""

import itertools
import re
from dataclasses import dataclass, field
from typing import Literal, NoReturn

from quod.core.errors import InputError, LimitError
from quod.core.limits import MAX_NESTING
from quod.tools.logic.formulas import (
    FALSE,
    TRUE,
    Application,
    Atom,
    Bound,
    Compound,
    Count,
    Formula,
    Quantified,
    Term,
    Variable,
    negation,
    show,
)
from quod.tools.logic.limits import MAX_FORMULA_CHARACTERS
from quod.tools.logic.read.words import word_set

_LATEX = {
    "∧": "land wedge",
    "∨": "lor vee",
    "¬": "neg lnot sim",
    "→": "to rightarrow Rightarrow implies longrightarrow Longrightarrow supset",
    "←": "leftarrow Leftarrow impliedby",
    "↔": "leftrightarrow Leftrightarrow iff longleftrightarrow Longleftrightarrow",
    "≡": "equiv",
    "⊕": "oplus veebar",
    "∀": "forall",
    "∃": "exists",
    "⊤": "top",
    "⊥": "bot",
    "≠": "ne neq",
    "⊢": "vdash",
    "⊨": "models vDash",
    "∴": "therefore",
    "": "left right big Big bigl bigr quad qquad",
}
_COMMANDS = {name: symbol for symbol, names in _LATEX.items() for name in names.split()}
_DRESSING = re.compile(r"\\(?:text|mathrm|mathit|mathsf|textit|operatorname)\{([^{}]*)\}")
_SUBSCRIPT = re.compile(r"_\{(\w+)\}")
_COMMAND = re.compile(r"(?<!/)\\([A-Za-z]+)|(?<!/)\\[][(),;! ]|\\(?=[{}])|\$")
_OVERLINE = re.compile(r"\\(?:overline|bar)(?=\{)")


def _token(symbols: str, words: str = "") -> re.Pattern[str]:
    either = "|".join(filter(None, [symbols, words and rf"(?:{words})\b"]))
    return re.compile(rf"\s*(?:{either})", re.IGNORECASE)


_IFF = _token(r"<-+>|<=+>|[↔⇔⟷⟺≡]", "iff|if and only if")
_IMPLIES = _token(r"-+>|=+>|[→⇒⟶⟹⊃]", "implies|only if")
_IMPLIED, _UNLESS = _token(r"<-(?!-*>)|←", "if(?! and only)"), _token("", "unless")
_XOR = _token(r"[⊕⊻]", "xor")
_OR = _token(r"\|\|?|∨|\\/", "or|(?-i:v)")
_AND = _token(r"&&?|[∧^·]|/\\", "and")
_NAND, _NOR = _token("[↑⊼]", "nand"), _token("[↓⊽]", "nor")
_NOT = _token(r"[¬~∼]|!(?!=)|-(?![->])", "not")
_EITHER, _NEITHER = _token("", "either(?= )"), _token("", "neither(?= )")
_VERDICT = _token("", "is (true|false)(?: and)?")
_PLUS, _TIMES, _PRIME = (
    _token(r"\+"),
    _token(r"\*|\.(?=[A-Z(])|(?=[A-Za-z](?![a-z])|[(¬])"),
    _token("['′]"),
)
_LETTER = re.compile(r"\s*([A-Za-z])(?![a-z])")
_IF, _THEN = _token("", "if"), _token(r",?\s*then\b|,")
_FORALL = _token("∀", "forall|for (?:all|every|each)|all(?= [a-z]\\b)")
_EXISTS = _token(
    "∃", "(?:there )?exists(?: an?(?= [a-z]\\b))?|for some|there is an?(?= [a-z] such)"
)
_UNIQUE = _token("∃!")
_WIDE = _token(r"[.:,]", "such that")
_TRUE, _FALSE = _token("⊤", "true|1"), _token("⊥", "false|0")
_OPEN, _COMMA, _SEPARATOR = _token(r"[(\[{]"), _token(","), _token(r"[,;](?:\s*and\b)?")
_CLOSE = {"(": _token(r"\)"), "[": _token(r"\]"), "{": _token(r"\}")}
_CALL = _token(r"\(")
_COUNT = re.compile(r"\s*(exactly|atleast|atmost)\((\d{1,4})")
_BOUNDS: dict[str, Bound] = {"exactly": "exactly", "atleast": "atleast", "atmost": "atmost"}
_PHILOSOPHERS = re.compile(r"\s*\((?:(∀|∃)\s*([a-z]\d?)|([xyz])(?=\)\s*[(\[~¬A-Z]))\)")
_VARIABLE = re.compile(r"\s*([^\W\d]\w*)")
_ANOTHER_VARIABLE = re.compile(
    r"(?:\s*,\s*|\s+)([a-z]\d*)(?=\s*[,.:∀∃]|\s+[^\W\d]|\s+[(\[¬~])(?! (?:and|or)\b)"
)
_NAME = re.compile(r"\s*(\w+(?:[-'’]\w+|\.\w+)*)")
_REST_OF_NAME = re.compile(
    r"(?:\+{1,2}|(?: (?!(?:and|or|not|xor)\b)\w{2,})+)(?= ?[,)])"
)  # c++, new york
_RELATION = re.compile(r"\s*(!=|≠|<=(?![=>])|>=|≤|≥|==?(?![=>])|<(?![-=])|>)")
_OFFSET = re.compile(r"\s*([-+])\s*(\d{1,4})\b")
_ENGLISH = re.compile(r"(?<=[\w)\]]) (?:an? )?[a-z]{2,}\b(?!\()")
_END = re.compile(r"\s*\.?\s*$")
_LETTER_VALUE = re.compile(r"\s*([TF])\b(?!\()")
_LOOKAHEAD = re.compile(r"(?:[∀∃]|forall |exists )\s*(\w+)|\w+|[][(){},;]")
_SPELLINGS = {"≠": "!=", "≤": "<=", "≥": ">=", "==": "="}

RESERVED = word_set(
    "not and or xor nand nor implies iff if then forall exists true false exactly atleast atmost v"
    " unless either neither"
)


def without_latex(text: str) -> str:
    if "\\" not in text and "$" not in text:
        return text
    text = _SUBSCRIPT.sub(r"\1", _DRESSING.sub(r"\1", text))
    text = _COMMAND.sub(lambda m: _COMMANDS.get(m[1], m[0]) if m[1] else " " * (m[0] != "$"), text)
    # Elsewhere a bar marks a conjugate, a mean or a segment.
    return _OVERLINE.sub("¬", text) if re.search("[∧∨]|[Bb]oolean|truth table", text) else text


def identifier(words: str) -> str:
    """A name for some words that the parser takes as one symbol."""
    name = re.sub(r"\W+", "_", words.replace("'", ""))
    return f"{name}_" if name.lower() in RESERVED else name


@dataclass
class Dialect:
    """What the whole problem says about how its formulas are to be parsed."""

    ranked: frozenset[str] = frozenset()  # names that stand for places, and may be compared
    letters_are_values: bool = False  # T and F mean true and false
    glued: bool = False  # Fx means F(x)
    boolean: bool = False  # AB' + C means (A and not B) or C
    widened: bool = False  # set by the parser when a quantifier's scope had to be widened


@dataclass
class Parser:
    """From tightest to loosest: not and quantifiers; and; or; xor; ->; <->."""

    text: str
    dialect: Dialect
    _at: int = 0
    _depth: int = 0
    _bound: list[str] = field(default_factory=list)

    def formulas(self) -> list[Formula]:
        """The whole text, as formulas between commas or semicolons. Raises InputError."""
        found, more = [], True
        while more:
            formula, verdict = self._formula(), self._take(_VERDICT)
            found.append(
                negation(formula) if verdict and verdict[1].lower() == "false" else formula
            )
            more = bool(self._take(_SEPARATOR) or (verdict and verdict[0].endswith("and")))
            more &= not _END.match(self.text, self._at)
        if not self._take(_END):
            closing = self.text[self._at :].lstrip()[0] in ")]}"
            self._fail("This bracket was never opened." if closing else "Expected a connective.")
        return found

    @property
    def stopped_at_a_word(self) -> bool:
        """After a fault: whether English goes on where a connective was expected."""
        return bool(_ENGLISH.match(self.text, self._at))

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        match = token.match(self.text, self._at)
        if match:
            self._at = match.end()
        return match

    def _fail(self, message: str) -> NoReturn:
        rest = self.text[self._at :]
        raise InputError.at(message, self.text, len(self.text) - len(rest.lstrip()))

    def _deeper(self) -> None:
        self._depth += 1
        if self._at > MAX_FORMULA_CHARACTERS:
            raise LimitError(f"A line of formulas may have {MAX_FORMULA_CHARACTERS:,} characters.")
        if self._depth > MAX_NESTING:
            raise LimitError(f"A formula may be nested {MAX_NESTING} deep.")

    def _formula(self) -> Formula:
        depth, formula = self._depth, self._conditional()
        while self._take(_IFF):
            self._deeper()
            formula = Compound("iff", (formula, self._conditional()))
        self._depth = depth
        return formula

    def _conditional(self) -> Formula:
        depth, formula = self._depth, self._series("or")
        while self._take(_XOR):
            self._deeper()
            formula = Compound("xor", (formula, self._series("or")))
        if self._take(_IMPLIES):
            self._deeper()
            formula = Compound("implies", (formula, self._conditional()))
        elif self._take(_IMPLIED):
            formula = Compound("implies", (self._series("or"), formula))
        elif self._take(_UNLESS):
            formula = Compound("implies", (negation(self._series("or")), formula))
        self._depth = depth
        return formula

    def _series(self, connective: Literal["and", "or"]) -> Formula:
        token, denial = (_OR, _NOR) if connective == "or" else (_AND, _NAND)

        def operand() -> Formula:
            if connective == "and":
                return self._unary()
            return self._exclusive_sum() if self.dialect.boolean else self._series("and")

        parts = [operand()]
        if self._take(denial):
            return Compound("not", (Compound(connective, (parts[0], operand())),))
        sign = _PLUS if connective == "or" else _TIMES
        while self._take(token) or (self.dialect.boolean and self._take(sign)):
            parts.append(operand())
        return parts[0] if len(parts) == 1 else Compound(connective, tuple(parts))

    def _exclusive_sum(self) -> Formula:
        """In Boolean algebra, ⊕ binds more tightly than +."""
        depth, formula = self._depth, self._series("and")
        while self._take(_XOR):
            self._deeper()
            formula = Compound("xor", (formula, self._series("and")))
        self._depth = depth
        return formula

    def _unary(self) -> Formula:
        self._deeper()
        formula = self._operand()
        self._depth -= 1
        return negation(formula) if self.dialect.boolean and self._take(_PRIME) else formula

    def _operand(self) -> Formula:
        if self._take(_NOT):
            return Compound("not", (self._unary(),))
        if self._take(_NEITHER):
            first = self._unary()
            if not self._take(_NOR):
                self._fail("Expected “nor”.")
            return negation(Compound("or", (first, self._unary())))
        if self._take(_EITHER):
            return self._series("or")
        if prefix := self._take(_PHILOSOPHERS):
            return self._scope(prefix[1] != "∃", [prefix[2] or prefix[3]], wide=False)
        if self._take(_UNIQUE):
            return _just_one(self._quantified(False))
        if (universal := self._take(_FORALL)) or self._take(_EXISTS):
            return self._quantified(bool(universal))
        if self._take(_IF):
            condition = self._formula()
            if not self._take(_THEN):
                self._fail("Expected “then”.")
            return Compound("implies", (condition, self._conditional()))
        if bracket := self._take(_OPEN):
            formula = self._formula()
            self._close(bracket[0].strip())
            return formula
        if count := self._take(_COUNT):
            parts = []
            while self._take(_COMMA):
                parts.append(self._formula())
            self._close("(")
            return Count(_BOUNDS[count[1]], int(count[2]), tuple(parts))
        value = None if self.dialect.ranked and self._starts_with_digit() else self._truth_value()
        if not value and self.dialect.boolean and (letter := self._take(_LETTER)):
            return Atom(letter[1])
        return value or self._atom()

    def _starts_with_digit(self) -> bool:
        return self.text[self._at : self._at + 8].lstrip()[:1].isdigit()

    def _truth_value(self) -> Formula | None:
        if self.dialect.letters_are_values and (letter := self._take(_LETTER_VALUE)):
            return TRUE if letter[1] == "T" else FALSE
        return TRUE if self._take(_TRUE) else FALSE if self._take(_FALSE) else None

    def _close(self, bracket: str) -> None:
        if not self._take(_CLOSE[bracket]):
            ended = _END.match(self.text, self._at)
            self._fail("A bracket is never closed." if ended else "Expected a connective.")

    def _quantified(self, universal: bool) -> Formula:
        first = self._take(_VARIABLE)
        if not first or self.dialect.ranked:
            self._fail("Expected a variable.")
        name = first[1]
        if len(name) > 1 and name[0].islower() and name[1].isupper():  # ∀xP(x)
            name, self._at = name[0], first.start(1) + 1
        names = [name]
        while another := self._take(_ANOTHER_VARIABLE):
            names.append(another[1])
        return self._scope(universal, names, wide=bool(self._take(_WIDE)))

    def _scope(self, universal: bool, names: list[str], wide: bool) -> Formula:
        self._bound += names
        self._depth += len(names) - 1
        start = self._at
        body = self._formula() if wide else self._unary()
        if not wide and self._used_later(names):
            self._at, self.dialect.widened = start, True
            body = self._formula()
        self._depth -= len(names) - 1
        del self._bound[-len(names) :]
        for name in reversed(names):
            body = Quantified("forall" if universal else "exists", name, body)
        return body

    def _used_later(self, names: list[str]) -> bool:
        """Whether a variable would be left free in the rest of this bracket."""
        waiting = set(names) - set(self._bound[: -len(names)])
        depth = 0
        for word in _LOOKAHEAD.finditer(self.text, self._at, self._at + 2000):
            depth += (word[0] in "([{") - (word[0] in ")]}")
            if depth < 0 or (depth == 0 and word[0] in ",;"):
                break
            waiting.discard(word[1])
            if word[0] in waiting and depth > 0:
                return True
        return False

    def _atom(self) -> Formula:
        start = self._at
        term = self._term()
        if relation := self._take(_RELATION):
            return self._comparison(term, _SPELLINGS.get(relation[1], relation[1]))
        name = term.function if isinstance(term, Application) else term
        if not isinstance(name, str) or (name[0].isdigit() and name == term) or self.dialect.ranked:
            self._at = start
            self._fail("Expected a statement.")
        if isinstance(term, Application):
            return Atom(name, term.arguments)
        if self.dialect.glued and re.fullmatch(r"[A-Z][a-z]{1,3}", name):
            return Atom(name[0], tuple(Variable(x) if x in self._bound else x for x in name[1:]))
        return Atom(name)

    def _comparison(self, left: Term, relation: str) -> Formula:
        if self.dialect.ranked:
            atom = Atom(relation.lstrip("!"), (left, self._term()))
        elif relation not in ("=", "!="):
            self._fail("Only the places of a ranking can be compared by size.")
        elif value := self._truth_value():
            if isinstance(left, Variable):
                self._fail("A variable stands for a thing, not for a truth value.")
            named = Atom(left) if isinstance(left, str) else Atom(left.function, left.arguments)
            return named if (value == TRUE) == (relation == "=") else negation(named)
        else:
            atom = Atom("=", (left, self._term()))
            if any(isinstance(term, str) and term[0].isdigit() for term in atom.arguments):
                self._fail("Arithmetic is no part of these formulas.")
        return negation(atom) if relation == "!=" else atom

    def _term(self, inside: bool = False) -> Term:
        start, match = self._at, self._take(_NAME)
        if not match or (match[1] != "V" and match[1].lower() in RESERVED and not inside):
            self._at = start
            self._fail("Expected a name." if inside else "Expected a statement.")
        name = match[1]
        if self.dialect.ranked:
            if name not in self.dialect.ranked and not re.fullmatch("[0-9]{1,4}", name):
                self._at = start
                self._fail(f"{name} is not among the names that are ranked.")
            offset = self._take(_OFFSET)
            return Application(offset[1], (name, offset[2])) if offset else name
        if "-" in name and (len(name.partition("-")[0]) == 1 and name[0] in self._bound):
            self._fail("Arithmetic is no part of these formulas.")
        if name in self._bound and not self.text.startswith("(", self._at):
            return Variable(name)
        if not self._take(_CALL):
            more = self._take(_REST_OF_NAME) if inside else None
            return "_".join((name + more[0]).split()) if more else name
        self._deeper()
        arguments = [self._term(inside=True)]
        while self._take(_COMMA):
            arguments.append(self._term(inside=True))
        if not self._take(_CLOSE["("]):
            self._fail("Expected a comma or a closing bracket.")
        self._depth -= 1
        return Application(name, tuple(arguments))


def _just_one(existence: Formula) -> Formula:
    """∃!x P(x) says that for some y, P holds of y and of nothing else."""
    assert isinstance(existence, Quantified)
    used = show(existence)
    one = next(name for n in itertools.count(1) if (name := f"one{n}") not in used)
    same = Atom("=", (Variable(existence.variable), Variable(one)))
    each = Quantified("forall", existence.variable, Compound("iff", (existence.body, same)))
    return Quantified("exists", one, each)
