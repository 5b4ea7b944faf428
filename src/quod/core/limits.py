"""The stated limits on input. Past one, Quod refuses with a LimitError."""

MAX_PROBLEM_CHARACTERS = 2_000_000
MAX_NESTING = 200
MAX_DIGITS = 100_000
WORKER_MEMORY_BYTES = 4 * 2**30
