"""Tabu search that swaps the numbers of a square until its line sums are right."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from quod.core.deadline import Deadline
from quod.tools.constraints.portfolio import Found, Method, Search

LARGEST_ORDER = 16
_STEPS_BEFORE_RESTART = 2000


def square_lines(n: int) -> list[range]:
    """The cells of the rows, the columns and the two diagonals."""
    return [
        *(range(i * n, i * n + n) for i in range(n)),
        *(range(j, n * n, n) for j in range(n)),
        range(0, n * n, n + 1),
        range(n - 1, n * n - n + 1, max(n - 1, 1)),
    ]


def swapping(
    n: int, fixed: Mapping[int, int], cost: Callable[[Any], Any], with_sums: bool = False
) -> Method:
    """`cost` maps a NumPy array with one row of line sums per candidate to their costs."""

    def run(_deadline: Deadline) -> Search:
        import numpy as np

        free = np.array([cell for cell in range(n * n) if cell not in fixed])
        spare = sorted(set(range(1, n * n + 1)) - set(fixed.values()))
        if n > LARGEST_ORDER or len(free) < 2 or len(spare) != len(free):
            return None
        on_line = np.array([[cell in line for line in square_lines(n)] for cell in range(n * n)])
        first, second = (free[side] for side in np.triu_indices(len(free), 1))
        effect = on_line[first].astype(int) - on_line[second]
        random = np.random.default_rng(0)
        x = np.array([fixed.get(cell, 0) for cell in range(n * n)])
        banned_until = np.zeros(len(first), dtype=int)
        for step in count():
            if step % _STEPS_BEFORE_RESTART == 0:
                x[free] = random.permutation(spare)
            sums = x @ on_line + (x[second] - x[first])[:, None] * effect
            costs = cost(sums)
            banned = (banned_until > step) & (costs > 0)
            move = np.argmin(costs + random.random(len(costs)) + banned * n**4)
            x[first[move]], x[second[move]] = x[second[move]], x[first[move]]
            if costs[move] == 0:
                return Found(x.tolist() + (sums[move].tolist() if with_sums else []))
            banned_until[move] = step + random.integers(n, 4 * n * n)
            yield 4e-5 + 1e-8 * effect.size
        return None

    return Method("tabu search", run, share=4)
