"""The graph problems as one family of the catalogue."""

import re
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, Any, Self

from quod.core.deadline import Deadline
from quod.core.figure import Figure
from quod.core.tool import Context
from quod.tools.constraints.family import (
    HINTED_SHARE,
    Family,
    Goal,
    Level,
    Model,
    Parameters,
    Question,
    Ranges,
)
from quod.tools.constraints.graphs import generation
from quod.tools.constraints.graphs.spec import NAMES, Pair, Range, Spec, pair
from quod.tools.constraints.graphs.wording import Extreme, take_extreme

if TYPE_CHECKING:
    from quod.tools.constraints.cnf import Cnf
    from quod.tools.constraints.portfolio import Method

_SIZE_WORD = re.compile(r"vert(?:ex|ices)|node|order|degree|graphic|\bn ?=", re.IGNORECASE)


@dataclass(frozen=True)
class GraphFamily(Family):
    name = "graph"
    spec: Spec
    extreme: Extreme | None = None  # for an optimum, which number of edges is wanted

    @classmethod
    def recognise(cls, text: str) -> Question | None:
        if not _SIZE_WORD.search(text):
            return None
        from quod.tools.constraints.graphs.reader import read_spec

        text, extreme = take_extreme(text)
        spec = read_spec(text)
        return Question(cls(spec, extreme), "optimise" if extreme else "find") if spec else None

    def asking(self, goal: Goal) -> str:
        return f"{self.reading}, with the {self.extreme} edges" if self.extreme else self.reading

    def harder(self, witness: Any) -> tuple[int, Self]:
        edges = len(witness)
        better = Range(edges + 1) if self.extreme == "most" else Range(0, edges - 1)
        bounds = {**self.spec.bounds, "edges": self.spec["edges"].meet(better)}
        return edges, replace(self, spec=replace(self.spec, bounds=bounds))

    @property
    def reading(self) -> str:
        spec = self.spec
        size = f"{spec.vertices} vertices"
        if spec.first or spec.present or spec.absent:
            size += f" numbered {spec.first} to {spec.first + spec.vertices - 1}"
        return ", ".join([f"find a graph on {size}", *self._conditions()])

    def _conditions(self) -> list[str]:
        spec = self.spec
        words = [f"{NAMES[name]} {spec[name]}" for name in NAMES if name in spec.bounds]
        words += [f"no cycle of length {length}" for length in sorted(spec.forbidden_cycles)]
        words += [f"with a cycle of length {length}" for length in sorted(spec.required_cycles)]
        words += ["regular"] * spec.regular + ["planar"] * spec.planar
        words += ["maximal triangle-free"] * spec.maximal_triangle_free
        if spec.disjoint_cliques:
            count, size = spec.disjoint_cliques
            words.append(f"consisting of exactly {count} disjoint cliques of size {size}")
        for verb, edges in (("containing", spec.present), ("without", spec.absent)):
            if edges:
                words.append(f"{verb} the edges {', '.join(map(str, spec.as_named(edges)))}")
        if spec.degrees:
            words.append(f"degree sequence ({', '.join(map(str, spec.degrees))})")
        return words

    @property
    def assumptions(self) -> list[str]:
        spec = self.spec
        assumed = [f"The graph is simple and undirected, with vertices numbered from {spec.first}."]
        if "girth" in spec.bounds:
            assumed.append("A graph with no cycle has infinite girth.")
        return assumed

    def methods(self, context: Context) -> "list[Method]":
        from quod.tools.constraints.graphs.methods import Portfolio

        return Portfolio(self.spec).methods()

    def model(self) -> Model:
        from quod.tools.constraints.graphs.plain import plain_model

        return plain_model(self.spec)

    def clauses(self, deadline: Deadline) -> "Cnf":
        from quod.tools.constraints.graphs.methods import clauses_for_proof

        cnf = clauses_for_proof(self.spec, deadline)
        cnf.notes.insert(0, self.reading)
        return cnf

    def fault(self, witness: object) -> str | None:
        from quod.tools.constraints.graphs.checker import fault

        edges = _edges(witness)
        if edges is None:
            return "The answer must be a list of edges, each a pair of vertices."
        return fault(self.spec, edges)

    def picture(self, witness: Any) -> Figure:
        first, n = self.spec.first, self.spec.vertices
        edges = [pair(u - first, v - first) for u, v in witness]
        given = "; the given edges are coloured" if self.spec.present else ""
        return {
            "kind": "graph",
            "title": f"{n} vertices and {len(edges)} edges{given}",
            "nodes": [{"label": str(first + v)} for v in range(n)],
            "edges": [
                {"source": u, "target": v, "colour": 1}
                if (u, v) in self.spec.present
                else {"source": u, "target": v}
                for u, v in edges
            ],
        }

    @classmethod
    def ranges(cls, problem_type: str, level: Level) -> Ranges:
        return generation.ranges(problem_type, level)

    @classmethod
    def generate(cls, problem_type: str, parameters: Parameters, random: Random) -> Self:
        return cls(generation.spec_from(problem_type, parameters))

    def hinted(self, witness: Any, random: Random) -> Self:
        edges = [pair(*edge) for edge in witness]
        chosen = random.sample(edges, min(len(edges), 1 + int(HINTED_SHARE * len(edges))))
        return replace(self, spec=replace(self.spec, present=frozenset(chosen)))

    def statement(self) -> str:
        n = self.spec.vertices
        conditions = [f"- {condition}" for condition in self._conditions()]
        return "\n".join(
            [
                f"Find a simple undirected graph on {n} vertices numbered 0 to {n - 1}"
                + (", with these properties:" if conditions else "."),
                *conditions,
                *["A graph with no cycle has infinite girth."] * ("girth" in self.spec.bounds),
                "Give the answer as a list of edges (u, v), or say that none exists.",
            ]
        )

    def record(self, witness: Any | None) -> dict[str, Any]:
        given = [list(edge) for edge in sorted(self.spec.present)]
        return {
            "solution": None if witness is None else {"edges": witness},
            "partial_assignment": {"edges": given} if given else None,
        }


def _edges(witness: object) -> list[Pair] | None:
    """From pairs, or from their ends in one flat list."""
    if not isinstance(witness, list | tuple):
        return None
    if all(isinstance(edge, list | tuple) and len(edge) == 2 for edge in witness):
        witness = [end for edge in witness for end in edge]
    if len(witness) % 2 or not all(type(end) is int for end in witness):
        return None
    return list(zip(witness[::2], witness[1::2], strict=True))


FAMILY = GraphFamily
