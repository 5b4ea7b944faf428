"""SAT modulo symmetries: a variable for each pair, rows in order, and lazy clauses for the rest."""

from collections.abc import Generator, Sequence
from itertools import combinations, pairwise, permutations
from math import comb

from pysat.solvers import Cadical300

from quod.tools.constraints.cnf import FALSE, TRUE, Cnf, solve_in_turns
from quod.tools.constraints.graphs.bitgraph import Rows, from_edges
from quod.tools.constraints.graphs.flaws import find_flaw
from quod.tools.constraints.graphs.spec import INFINITE, Spec

_MOST_LISTED_SETS = 150_000  # past this, cliques and independent sets are excluded as they appear
_SECONDS_A_CLAUSE = 3e-6
_SECONDS_A_CANDIDATE = 2e-3


class Encoding:
    """The clauses allow every solution up to a renaming. If `exact`, they allow nothing else."""

    def __init__(self, spec: Spec) -> None:
        self.spec, self.cnf = spec, Cnf()
        self.vertices = range(spec.vertices)
        self.pairs = list(combinations(self.vertices, 2))
        self.edge = [[FALSE] * spec.vertices for _ in self.vertices]
        for u, v in self.pairs:
            self.edge[u][v] = self.edge[v][u] = self.cnf.new()
        self.cnf.notes += [
            "Variable 1 is true. From 2 on come the edges (0,1), (0,2), ..., (1,2), ...",
            "Interchangeable vertices have their adjacency rows in lexicographic order.",
        ]
        self.exact = not (
            spec.planar
            or spec.forbidden_cycles - {3, 4}
            or spec["chromatic"].low
            or spec["connectivity"].low
        )
        if any(wanted.low > wanted.high for wanted in spec.bounds.values()):
            self.cnf.add()
        for u, v in spec.present:
            self.cnf.add(self.edge[u][v])
        for u, v in spec.absent:
            self.cnf.add(-self.edge[u][v])
        self._counts()
        self._cycles()
        self._sets()
        self._colours()
        self._distances()
        self._order_rows()

    def search(self) -> Generator[float, None, Rows | None]:
        """A solution, or None. By then `cnf` holds every clause that the search added."""
        yield len(self.cnf.clauses) * _SECONDS_A_CLAUSE
        with Cadical300(bootstrap_with=self.cnf.clauses) as solver:
            while (yield from solve_in_turns(solver)):
                model = set(solver.get_model()[: len(self.pairs) + 1])
                chosen = [(u, v) for u, v in self.pairs if self.edge[u][v] in model]
                rows = from_edges(self.spec.vertices, chosen)
                if (flaw := find_flaw(self.spec, rows)) is None:
                    return rows
                added = [self.edge[u][v] for u, v in flaw.add]
                self.cnf.add(*added, *(-self.edge[u][v] for u, v in flaw.drop))
                solver.add_clause(self.cnf.clauses[-1])
                yield _SECONDS_A_CANDIDATE
        return None

    def _counts(self) -> None:
        spec, cnf = self.spec, self.cnf
        edges, least, most = spec["edges"], spec["min_degree"], spec["max_degree"]
        if edges.low or edges.high < len(self.pairs):
            limit = edges.high if edges.high < len(self.pairs) else edges.low
            total = cnf.count([self.edge[u][v] for u, v in self.pairs], limit)
            cnf.add(total.at_least(edges.low))
            cnf.add(total.at_most(edges.high))
        rows = [row[:v] + row[v + 1 :] for v, row in enumerate(self.edge)]
        degrees = [cnf.count(row, min(most.high, spec.vertices)) for row in rows]
        exactly = spec.degrees
        if spec.disjoint_cliques:
            count, size = spec.disjoint_cliques
            cnf.add(TRUE if count * size == spec.vertices else FALSE)
            for degree in degrees:
                cnf.add(degree.at_least(size - 1))
                cnf.add(degree.at_most(size - 1))
            for u, v, w in permutations(self.vertices, 3):
                cnf.add(-self.edge[u][v], -self.edge[v][w], self.edge[u][w])
        for v, degree in enumerate(degrees):
            cnf.add(degree.at_least(max(least.low, spec["connectivity"].low)))
            cnf.add(degree.at_most(most.high))
            if exactly:
                cnf.add(degree.at_least(exactly[v]))
                cnf.add(degree.at_most(exactly[v]))
            for number in self.vertices if spec.regular else ():
                cnf.add(-degree.at_least(number), degrees[v - 1].at_least(number))
        cnf.add(*(degree.at_most(least.high) for degree in degrees))
        cnf.add(*(degree.at_least(most.low) for degree in degrees))

    def _cycles(self) -> None:
        spec, cnf, edge = self.spec, self.cnf, self.edge
        girth = spec["girth"]
        if girth.low > 3 or 3 in spec.forbidden_cycles or spec.maximal_triangle_free:
            self._no_set(3, 1)
        if girth.low > 4:
            self._trees(min(girth.low, spec.vertices + 1))
        elif 4 in spec.forbidden_cycles:
            for u, v in self.pairs:
                others = [w for w in self.vertices if w not in (u, v)]
                cnf.at_most_one([self._both(edge[u][w], edge[w][v]) for w in others])
        if girth.high < INFINITE:
            cnf.add(*map(self._cycle_witness, range(3, min(girth.high, spec.vertices) + 1)))
        for length in spec.required_cycles:
            cnf.add(self._cycle_witness(length) if 3 <= length <= spec.vertices else FALSE)

    def _both(self, first: int, second: int) -> int:
        both = self.cnf.witness_of(first, second)
        self.cnf.add(-first, -second, both)
        return both

    def _trees(self, girth: int) -> None:
        """Within half the girth of any root, a vertex has one parent and no edge to a peer."""
        cnf, edge, depth = self.cnf, self.edge, (girth - 1) // 2
        at = [[], edge]  # at[d][u][v]: the distance from u to v is d
        for _ in range(2, depth + 1):
            at.append([[FALSE] * len(edge) for _ in edge])
            for u, v in self.pairs:
                at[-1][u][v] = at[-1][v][u] = cnf.new()
        for u, v in self.pairs:
            for near, far in combinations(at[1:], 2):
                cnf.add(-near[u][v], -far[u][v])
        for root, v in permutations(self.vertices, 2):
            others = [w for w in self.vertices if w not in (root, v)]
            for d in range(2, depth + 1):
                behind = at[d - 2][root][v] if d > 2 else FALSE
                if d == 2 and root > v:
                    continue
                parents = [cnf.witness_of(at[d - 1][root][w], edge[w][v]) for w in others]
                for w, parent in zip(others, parents, strict=True):
                    cnf.add(-at[d - 1][root][w], -edge[w][v], behind, parent)
                    cnf.add(-parent, at[d][root][v])
                cnf.add(-at[d][root][v], *parents)
                cnf.at_most_one(parents)
            for level in at[2 : girth // 2]:
                for w in others:
                    if w > v:
                        cnf.add(-level[root][v], -level[root][w], -edge[v][w])

    def _cycle_witness(self, length: int) -> int:
        return self._copy_of(length, [((i - 1) % length, i) for i in range(length)], 1)

    def _copy_of(self, size: int, pattern: Sequence[tuple[int, int]], sign: int) -> int:
        """A literal that demands `size` vertices with the pattern's edges, or with none of them."""
        cnf, wanted = self.cnf, self.cnf.new()
        place = [[cnf.new() for _ in self.vertices] for _ in range(size)]
        for choices in place:
            cnf.add(-wanted, *choices)
        for v in self.vertices:
            cnf.at_most_one([choices[v] for choices in place])
        for i, j in pattern:
            for u, v in permutations(self.vertices, 2):
                cnf.add(-place[i][u], -place[j][v], sign * self.edge[u][v])
        return wanted

    def _sets(self) -> None:
        for wanted, sign in ((self.spec["clique"], 1), (self.spec["independence"], -1)):
            if wanted.high < self.spec.vertices:
                self._no_set(wanted.high + 1, sign)
            if wanted.low > 1:
                chosen = [self.cnf.new() for _ in self.vertices]
                self.cnf.add(self.cnf.count(chosen, wanted.low).at_least(wanted.low))
                for u, v in self.pairs:
                    self.cnf.add(-chosen[u], -chosen[v], sign * self.edge[u][v])

    def _no_set(self, size: int, sign: int) -> None:
        if comb(self.spec.vertices, size) > _MOST_LISTED_SETS:
            self.exact = False
            return
        for chosen in combinations(self.vertices, size):
            self.cnf.add(*(-sign * self.edge[u][v] for u, v in combinations(chosen, 2)))

    def _colours(self) -> None:
        colours = self.spec["chromatic"].high
        if colours < self.spec.vertices:
            colour = [[self.cnf.new() for _ in range(min(v + 1, colours))] for v in self.vertices]
            for choices in colour:
                self.cnf.add(*choices)
            for u, v in self.pairs:
                for first, second in zip(colour[u], colour[v], strict=False):
                    self.cnf.add(-first, -second, -self.edge[u][v])

    def _distances(self) -> None:
        spec, cnf, edge = self.spec, self.cnf, self.edge
        diameter = min(spec["diameter"].high, 2 if spec.maximal_triangle_free else INFINITE)
        if diameter < spec.vertices - 1:
            near = edge if diameter else [[FALSE] * len(edge)] * len(edge)
            for _ in range(diameter - 1):
                closer, near = near, [[FALSE] * len(edge) for _ in edge]
                for u, v in self.pairs:
                    near[u][v] = near[v][u] = cnf.new()
                    steps = (cnf.witness_of(closer[u][w], edge[w][v]) for w in self.vertices)
                    cnf.add(-near[u][v], closer[u][v], *steps)
            for u, v in self.pairs:
                cnf.add(near[u][v])
        elif diameter < INFINITE:
            self.exact = False
        if spec["diameter"].low > spec.vertices:
            self.exact = False
        elif spec["diameter"].low:
            self._layers(spec["diameter"].low)
        if spec["connectivity"].high < spec.vertices - 1:
            left, right, cut = ([cnf.new() for _ in self.vertices] for _ in range(3))
            cnf.add(*left)
            cnf.add(*right)
            cnf.add(cnf.count(cut, spec["connectivity"].high).at_most(spec["connectivity"].high))
            for v in self.vertices:
                cnf.add(left[v], right[v], cut[v])
                cnf.add(-left[v], -right[v])
            for u, v in permutations(self.vertices, 2):
                cnf.add(-left[u], -right[v], -edge[u][v])

    def _layers(self, distance: int) -> None:
        """Some vertex is outside a set that holds all within `distance - 1` steps of another."""
        cnf = self.cnf
        within = [[cnf.new() for _ in self.vertices] for _ in range(distance)]
        cnf.add(*within[0])
        cnf.add(*(-inside for inside in within[-1]))
        for inner, outer in pairwise(within):
            for v in self.vertices:
                cnf.add(-inner[v], outer[v])
                for u in self.vertices:
                    cnf.add(-inner[u], -self.edge[u][v], outer[v])

    def _order_rows(self) -> None:
        """Sound: among a solution's renamings, the greatest matrix gains from no swap."""
        spec = self.spec
        named = {v for edge in spec.present | spec.absent for v in edge}
        for u, v in self.pairs:
            if named.isdisjoint((u, v)) and (
                not spec.degrees or spec.degrees[u] == spec.degrees[v]
            ):
                others = [w for w in self.vertices if w not in (u, v)]
                self.cnf.not_before(
                    (self.edge[u][w] for w in others), (self.edge[v][w] for w in others)
                )
