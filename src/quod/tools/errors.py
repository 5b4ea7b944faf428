"""Refusals that say nothing against the problem itself, so that a model may still read it."""

from quod.core.errors import InputError, LimitError


class BeyondRulesError(InputError):
    """The text may be sound, but needs a fact or a sense of words that the rules lack."""


class MethodLimitError(BeyondRulesError, LimitError):
    """A limit of one method, such as a degree. The problem and its answer may both be small."""
