"""What a caller may tell the parser about the text."""

from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True)
class Scope:
    functions: Collection[str] = ()  # `p(x + 1)` is a call, not a product
    variables: Collection[str] = ()  # whole names, and `e` or `i` when they are not constants
    sequences: Collection[str] = ()  # `a_n` is a term of `a`, not a symbol
    words: bool = False  # every word is one name, and `200 km / 2 h` groups by juxtaposition
    common_log: bool = False  # a bare `log` has base 10
    operator: str = ""  # the spelling of a problem's own operation, read as `op(a, b)`
    thousands: bool = True  # `1,234` is one number
