"""Why text is not a reading."""

from quod.core.errors import InputError


class UnreadableError(InputError):
    """Part of a request makes no sense. The frame decides whether to report it or to decline."""
