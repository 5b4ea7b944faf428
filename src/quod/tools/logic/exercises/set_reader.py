"""Reads some listed sets and one question about them. Any other word declines the text."""

import re
from decimal import Decimal

from quod.tools.logic.exercises.sets import (
    MAX_ELEMENTS,
    Element,
    Members,
    Operation,
    SetExercise,
    Term,
)

_MAX_BRACKETS = 100
_SPELLINGS = [
    (r"\$|\\(?:left|right)\b|\\[,;!()\[\]]|\\(?=[{}])", ""),
    (r"\\(?:emptyset|varnothing)\b|∅", "{}"),
    (r"\\cup\b|(?<=[A-Z})']) [Uu] (?=[A-Z{(])|(?<=[A-Z})']) union (?=[A-Z{(])", " ∪ "),
    (r"\\cap\b|(?<=[A-Z})']) (?:n|intersect(?:ion)?) (?=[A-Z{(])", " ∩ "),
    (r"\\(?:setminus|backslash)\b|∖|(?<=[A-Z})']) ?(?:[-−–]|minus) ?(?=[A-Z{(])", r" \\ "),
    (r"\\(?:triangle|Delta|oplus)\b|[∆△⊕]", " Δ "),
    (r"\\times\b|(?<=[A-Z})']) x (?=[A-Z{(])", " × "),
    (r"\^(?:c\b|\{c\})|[′’ᶜ]", "'"),
    (r"\\mathcal ?\{P\}|𝒫|℘", "powerset"),
    (r"\\[lc]?dots\b|…", "..."),
    (r"\\xi\b|ξ|(?:(?i:the )?(?i:universal set))(?: is)?(?: U\b)?", "U"),
    (r"\s+", " "),
]
_TOKEN = re.compile(r"\.\.\.|-?\d+(?:\.\d+)?|[A-Za-z]+|\S")
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,17})(?:\.\d{1,9})?")
_OPENING = frozenset({"let", "if", "given", "that", "suppose", "consider", "for", "where", "when"})
_BETWEEN_DEFINITIONS = _OPENING | {"and", "then", "the", "set", "sets", ",", ".", ";", ":"}
_ASKING = ("what is", "what are", "find", "compute", "determine", "list", "evaluate", "calculate",
           "write down", "write", "give", "work out")  # fmt: skip
_COUNTING = ("cardinality of", "size of", "number of elements in", "number of elements of",
             "how many elements are there in", "how many elements are in")  # fmt: skip
_NAMED = {"union": "∪", "intersection": "∩", "symmetric difference": "Δ", "difference": "\\",
          "cartesian product": "×"}  # fmt: skip


class _NotSetsError(Exception):
    """The text is something else."""


def read_sets(text: str) -> SetExercise | None:
    try:
        term, counts = _Reader(text).problem()
    except _NotSetsError:
        return None
    return (
        SetExercise(term, counts, _read_answer) if counts or isinstance(term, Operation) else None
    )


def _read_answer(text: str) -> Members | None:
    try:
        reader = _Reader(text.strip().rstrip("."))
        members = reader.listing()
    except _NotSetsError:
        return None
    return None if reader.tokens else members


class _Reader:
    def __init__(self, text: str) -> None:
        # {1,000} may hold one number or two.
        if len(re.findall("[({]", text)) > _MAX_BRACKETS or re.search(
            r"\d,\d{3}\b.*, |, .*\d,\d{3}\b", text
        ):
            raise _NotSetsError
        for pattern, replacement in _SPELLINGS:
            text = re.sub(pattern, replacement, text)
        self.tokens: list[str] = _TOKEN.findall(text)
        self._sets: dict[str, Members] = {}

    def problem(self) -> tuple[Term, bool]:
        """The set asked about, and whether it is to be counted."""
        self._definitions()
        later = (n for n, token in enumerate(self.tokens) if token in _OPENING)
        if (cut := next(later, None)) is not None:
            question, self.tokens = self.tokens[:cut], self.tokens[cut:]
            self._definitions()
            self._take("?")
            self._require(not self.tokens)
            self.tokens = question
        self._take(*_ASKING)
        self._take("all the", "all", "the")
        asked = self._question()
        self._require(set(self.tokens) <= set(".?=,"))
        # A set that reaches outside U shows that U is not the universe, or holds a slip.
        universe = self._sets.get("U")
        self._require(universe is None or all(s <= universe for s in self._sets.values()))
        return asked

    def _definitions(self) -> None:
        while self.tokens:
            name = self.tokens[0]
            if self.tokens[1:3] in (["=", "{"], ["be", "{"]) and re.fullmatch("[A-Z]", name):
                self._require(name not in self._sets)
                del self.tokens[:2]
                self._sets[name] = self.listing()
            elif not self._take(*_BETWEEN_DEFINITIONS):
                return

    def _question(self) -> tuple[Term, bool]:
        for opening, closing in (("|", "|"), ("n (", ")"), ("how many elements does", "have")):
            if self._take(opening):
                term = self._expression()
                self._require(self._take(closing))
                return term, True
        if self._take("how many subsets does"):
            term = self._expression()
            self._require(self._take("have"))
            return Operation("P", (term,)), True
        counts = self._take(*_COUNTING) or ("subsets" in self.tokens and self._take("number of"))
        self._take("elements of")
        return self._expression(), counts

    def _expression(self) -> Term:
        """Books rank the operations differently, so a mixture needs brackets."""
        term, signs = self._operand(), list[str]()
        while self.tokens and self.tokens[0] in _NAMED.values():
            signs.append(self.tokens.pop(0))
            term = Operation(signs[-1], (term, self._operand()))
        self._require(len(signs) < 2 or (len(set(signs)) == 1 and signs[0] != "×"))
        return term

    def _operand(self) -> Term:
        self._take("the")
        self._take("sets", "set")
        if self._take("power set of", "powerset of", "subsets of"):
            return Operation("P", (self._whole_operand(),))
        if self._take("complement of"):
            return self._complement(self._whole_operand())
        for name, sign in _NAMED.items():
            if self._take(f"{name} of"):
                first = self._operand()
                self._require(self._take("and"))
                return Operation(sign, (first, self._whole_operand()))
        term = self._primary()
        while self._take("'"):
            term = self._complement(term)
        return term

    def _whole_operand(self) -> Term:
        """In "the complement of A ∪ B", nothing shows how far the words reach."""
        term = self._operand()
        self._require(not self.tokens or self.tokens[0] not in _NAMED.values())
        return term

    def _primary(self) -> Term:
        self._require(bool(self.tokens))
        if self.tokens[0] in self._sets:
            return self._sets[self.tokens.pop(0)]
        # P(A) is as often a probability, unless nothing here could be a sample space.
        power = self._take("powerset (") or (
            "U" not in self._sets and len(self._sets) < 2 and self._take("p (")
        )
        if power or self._take("("):
            term = self._expression()
            self._require(self._take(")"))
            return Operation("P", (term,)) if power else term
        return self.listing()

    def _complement(self, term: Term) -> Term:
        self._require("U" in self._sets)
        return Operation("\\", (self._sets["U"], term))

    def listing(self) -> Members:
        self._require(self._take("{"))
        return frozenset(() if self._take("}") else self._elements("}"))

    def _elements(self, closing: str) -> list[Element]:
        found = [self._element()]
        while self._take(","):
            if closing == "}" and self._take("... ,", "..."):
                found = self._progression([*found, self._element()])
                break
            found.append(self._element())
        self._require(self._take(closing))
        return found

    def _progression(self, listed: list[Element]) -> list[Element]:
        """Two terms fix the step only if it is 1: {2, 4, ..., 16} may double."""
        whole = [int(x) for x in listed if isinstance(x, Decimal) and x == int(x)]
        self._require(len(whole) == len(listed) > 2)
        *first, last = whole
        step = first[1] - first[0]
        self._require(step == 1 or (step > 0 and len(first) > 2))
        terms = range(first[0], last + 1, step)
        self._require(len(first) < len(terms) <= MAX_ELEMENTS and terms[-1] == last)
        self._require(list(terms[: len(first)]) == first)
        return list(map(Decimal, terms))

    def _element(self) -> Element:
        self._require(bool(self.tokens))
        if self.tokens[0] == "{":
            return self.listing()
        if self._take("("):
            parts = self._elements(")")
            self._require(len(parts) > 1)
            return tuple(parts)
        token = self.tokens.pop(0)
        if _NUMBER.fullmatch(token):
            return Decimal(token)
        self._require(token.isalpha() and token not in self._sets)
        return token

    def _take(self, *phrases: str) -> bool:
        for words in map(str.split, phrases):
            if [token.lower() for token in self.tokens[: len(words)]] == words:
                del self.tokens[: len(words)]
                return True
        return False

    @staticmethod
    def _require(condition: bool) -> None:
        if not condition:
            raise _NotSetsError
