"""The grammar of mathematics, its printers, and equivalence of answers.

`parse(text, Scope(...))` reads plain text, Unicode or LaTeX into a `Parsed`: a tree of `Node`s
(see `tree`) and the assumptions made. It reads all of the text or raises: `WordError` for prose,
which a tool should decline, and `NotationError` for faulty notation. `to_text` and `to_latex`
print a tree so that it reads back. `register(Function(...))` adds a named function.

Nothing above imports SymPy or mpmath. These modules do:

- `symbolic`: `to_sympy`, `from_sympy`, `sympy_text`, `sympy_latex`.
- `numeric`: `evaluate`, which shares no code with SymPy, and which checks rest on.
"""

from quod.notation.errors import NotationError, NotEvaluableError, UndefinedError, WordError
from quod.notation.functions import Function, register
from quod.notation.latex import to_latex
from quod.notation.parser import Parsed, parse
from quod.notation.scope import Scope
from quod.notation.text import to_text
from quod.notation.tree import Node

__all__ = [
    "Function",
    "Node",
    "NotEvaluableError",
    "NotationError",
    "Parsed",
    "Scope",
    "UndefinedError",
    "WordError",
    "parse",
    "register",
    "to_latex",
    "to_text",
]
