"""What one program may use."""

MEMORY_BYTES = 3 * 2**30  # of address space; importing OR-Tools alone maps several hundred MB
FILE_BYTES = 16 * 2**20
SCRATCH_BYTES = 64 * 2**20
OPEN_FILES = 64
PRINTED_CHARACTERS = 20_000
RESULT_CHARACTERS = 200_000
REPLY_BYTES = 8 * 2**20

# Where a program cannot be confined, it may import only these.
ALLOWED_IMPORTS = frozenset(
    """
    __future__ bisect calendar cmath collections copy cpmpy dataclasses datetime decimal enum
    fractions functools heapq itertools json math mpmath networkx numbers numpy operator ortools
    pysat random re statistics string sympy time typing z3
    """.split()  # noqa: SIM905
)
