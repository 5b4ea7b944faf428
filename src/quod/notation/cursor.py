"""The parser's place in the tokens, and what it has assumed so far."""

from collections.abc import Iterator
from contextlib import contextmanager

from quod.core.errors import LimitError
from quod.notation.errors import NotationError, WordError
from quod.notation.habits import apply_habits
from quod.notation.lexer import Lexer, Token
from quod.notation.scope import Scope
from quod.notation.vocabulary import CLOSING, OPENING

MAX_BRACKET_DEPTH = 50
MAX_TREE_DEPTH = 150


def limit_chain(depth: int) -> None:
    if depth > MAX_TREE_DEPTH:
        raise LimitError(f"An expression may chain {MAX_TREE_DEPTH} operations at most.")


class Cursor:
    def __init__(self, text: str, scope: Scope) -> None:
        lexer = Lexer(text, scope)
        self.text = text
        self.scope = scope
        self.tokens = apply_habits(lexer, lexer.run())
        self.latex = lexer.latex
        self.assumptions = lexer.assumptions
        self.place = 0
        self._depth = 0

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[max(0, min(self.place + ahead, len(self.tokens) - 1))]

    def at(self, *operators: str, ahead: int = 0) -> bool:
        token = self.peek(ahead)
        return token.kind == "op" and token.text in operators

    def advance(self) -> Token:
        token = self.peek()
        self.place = min(self.place + 1, len(self.tokens) - 1)
        return token

    def take(self, *operators: str) -> Token | None:
        return self.advance() if self.at(*operators) else None

    def expect(self, operator: str) -> Token:
        if not self.at(operator):
            raise self.fault(f"Expected “{operator}” here.")
        return self.advance()

    def close(self, opener: Token, *closers: str) -> Token:
        if self.at(*closers):
            return self.advance()
        if self.peek().kind == "end" or self.at(*CLOSING):
            raise self.fault("Unbalanced bracket: this one is never closed.", opener)
        raise self.unexpected()

    def split_digit(self) -> None:
        """In LaTeX an argument without braces is one character, as in `\\frac34`."""
        token = self.peek()
        if token.kind == "number" and len(token.text) > 1 and token.text[:2].isdigit():
            self.tokens[self.place : self.place + 1] = [
                Token("number", token.text[0], token.position, token.spaced),
                Token("number", token.text[1:], token.position + 1),
            ]

    def level(self) -> Iterator[tuple[int, Token]]:
        """The coming tokens with their depth, up to the bracket that closes this level."""
        depth = 0
        for place in range(self.place, len(self.tokens) - 1):
            token = self.tokens[place]
            depth -= token.kind == "op" and token.text in CLOSING
            if depth < 0:
                return
            yield depth, token
            depth += token.kind == "op" and token.text in OPENING

    def source(self, first: int) -> str:
        """The text from the token at `first` to the present place."""
        written = self.text[self.tokens[first].position : self.peek().position].strip(" $")
        return written if len(written) <= 40 else f"{written[:37]}..."

    def assume(self, assumption: str) -> None:
        self.assumptions.append(assumption)

    def fault(self, reason: str, token: Token | None = None) -> NotationError:
        token = token or self.peek()
        kind = WordError if token.word else NotationError
        return kind(reason, self.text, token.position)

    def unexpected(self) -> NotationError:
        token = self.peek()
        if token.kind == "end":
            last = self.tokens[-2] if len(self.tokens) > 1 else token
            kind = WordError if last.word else NotationError
            return kind("The expression ends too soon.", self.text, token.position)
        opened = sum(t.text in OPENING for t in self.tokens[: self.place])
        if self.at(*CLOSING) and opened <= sum(
            t.text in CLOSING for t in self.tokens[: self.place]
        ):
            return self.fault("Unbalanced bracket: this one was never opened.")
        if token.kind == "number":
            return self.fault("An operator is missing before this number.")
        return self.fault(f"Did not expect “{token.text}” here.")

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_BRACKET_DEPTH:
            raise LimitError(f"An expression may nest {MAX_BRACKET_DEPTH} levels deep at most.")
        try:
            yield
        finally:
            self._depth -= 1
