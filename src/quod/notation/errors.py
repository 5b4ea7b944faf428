"""What can go wrong in reading or evaluating notation."""

from quod.core.errors import InputError, UnsolvedError


class NotationError(InputError):
    """The text is not well-formed mathematics. The message shows the place."""

    def __init__(self, reason: str, text: str = "", position: int = 0) -> None:
        super().__init__(str(InputError.at(reason, text, position)) if text else reason)
        self.reason = reason
        self.position = position


class WordError(NotationError):
    """The text holds prose, or a command outside the grammar: not faulty, only foreign."""


class UndefinedError(UnsolvedError):
    """The expression has no value: a division by zero, or an argument outside a domain."""


class NotEvaluableError(UnsolvedError):
    """The expression may have a value, but this evaluator cannot find it."""
