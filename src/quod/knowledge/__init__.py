"""Textbook rules and the user's notes, and the search that turns them into hints."""

from quod.core.deadline import Deadline
from quod.core.trace import Listener, ignore


def prepare(deadline: Deadline, listener: Listener = ignore) -> None:
    """Download the embedding model and build the index, so that hints need no network later."""
    from quod.knowledge.index import open_index

    open_index(deadline, listener)
