"""Kinds of refusal, which tell the pipeline who else may try the problem."""

from quod.core.errors import InputError, LimitError


class BeyondRulesError(InputError):
    """The text may be sound, but needs a fact or a sense of words that only a model has."""


class MethodLimitError(BeyondRulesError, LimitError):
    """A limit of one method, such as a degree. The problem and its answer may both be small."""


class AmbiguityError(InputError):
    """Text with two meanings, which no other reader could choose between either."""
