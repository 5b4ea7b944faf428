"""Cliques of a graph given as bit masks: branch and bound, and NetworkX as a second opinion."""

from collections.abc import Callable, Iterator, Sequence

from quod.core.deadline import Deadline, soft_limit
from quod.tools.constraints.portfolio import Finding, Found, Impossible, Method
from quod.tools.constraints.search.trees import Tree, members

Decode = Callable[[list[int]], list[int]]  # from a clique's vertices to the family's solution

_START = 30.0  # NetworkX cannot pause, so it waits until the quicker search has had its time


def tree(neighbours: Sequence[int], candidates: int, size: int, decode: Decode) -> Tree:
    """Finds `size` mutually adjacent candidates. A greedy colouring bounds each branch."""

    def branches(chosen: int, open_: int, wanted: int) -> Iterator[tuple[int, int, int]]:
        worthwhile = []
        uncoloured, colour = open_, 0
        while uncoloured:
            colour += 1
            free = uncoloured
            while free:
                low = free & -free
                free &= ~(neighbours[low.bit_length() - 1] | low)
                uncoloured ^= low
                if colour >= wanted:
                    worthwhile.append(low)
        for low in reversed(worthwhile):
            yield chosen | low, open_ & neighbours[low.bit_length() - 1], wanted - 1
            open_ ^= low

    return Tree(
        (0, candidates, size),
        lambda node: branches(*node) if node[2] > 0 else None,
        lambda node: decode(members(node[0])),
        node_seconds=1e-5,
    )


def networkx(neighbours: Sequence[int], candidates: int, size: int, decode: Decode) -> Method:
    def run(deadline: Deadline) -> Finding:
        import networkx as nx

        graph = nx.Graph({v: members(neighbours[v] & candidates) for v in members(candidates)})
        with soft_limit(deadline.remaining):
            clique, largest = nx.max_weight_clique(graph, weight=None)
        return Found(decode(clique)) if largest >= size else Impossible()

    return Method(
        "NetworkX's clique search", run, engine="networkx", after=_START, checks_first=True
    )
