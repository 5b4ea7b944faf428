"""Why text is not a reading."""

from quod.core.errors import InputError
from quod.tools.errors import BeyondRulesError


class UnreadableError(InputError):
    """Part of a request makes no sense. The frame decides whether to report it or to decline."""


class UnclearError(UnreadableError, BeyondRulesError):
    """The request may be sound, but the rules cannot tell what one of its names stands for."""
