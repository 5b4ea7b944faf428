"""How large a logic problem may be."""

from collections.abc import Sized

from quod.core.errors import LimitError

MAX_STATEMENTS = 20_000
MAX_FORMULA_CHARACTERS = 50_000
MAX_PUZZLE_NAMES = 30


def limit_names(names: Sized) -> None:
    if len(names) > MAX_PUZZLE_NAMES:
        raise LimitError(f"A puzzle may have {MAX_PUZZLE_NAMES} names.")
