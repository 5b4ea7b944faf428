"""The one exception tree. Every message is written for the user."""


class QuodError(Exception):
    """Anything that Quod can explain."""


class InputError(QuodError):
    """The problem or a file cannot be accepted as it is."""

    @classmethod
    def at(cls, message: str, text: str, position: int) -> "InputError":
        """An error that shows the line and points at the place."""
        line_start = text.rfind("\n", 0, position) + 1
        start = max(line_start, position - 60)
        line = text[start : position + 30].split("\n")[0]
        return cls(f"{message}\n  {line}\n  {' ' * (position - start)}^")


class LimitError(InputError):
    """The input is past one of the stated limits."""


class SettingsError(QuodError):
    """A flag, variable, config entry, key or model name is wrong."""


class UnsolvedError(QuodError):
    """A tool read the problem and cannot answer it. This never means "no solution"."""


class OutOfTimeError(QuodError):
    """The deadline passed."""


class CancelledError(OutOfTimeError):
    """The caller stopped the work."""


class ModelError(QuodError):
    """A model call failed for a reason that may pass: an outage, a rate limit, a bad reply."""


class ContextLengthError(ModelError):
    """The prompt does not fit the model's context."""


class StorageError(QuodError):
    """Stored state cannot be read or written."""


class WorkerError(QuodError):
    """A worker process died, or its job raised something unforeseen."""
