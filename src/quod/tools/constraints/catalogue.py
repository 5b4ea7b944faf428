"""The index of the families. A family's module is imported only when a text hints at it."""

import importlib
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quod.tools.constraints.family import Family, Question
    from quod.tools.constraints.task import FamilyTask

GRAPH_TYPES = tuple(
    f"pysms_{name}"
    for name in (
        "chromatic_girth",
        "clique_coloring",
        "combined_graph",
        "contains_cliques",
        "degree_bounds",
        "girth_degree",
        "graph_builder",
        "independent_connectivity",
        "min_connectivity",
        "min_degree",
        "min_girth",
        "mtf",
        "num_edges_bounds",
        "ramsey",
    )
)

# Each family's module, which exports FAMILY, and the stems of which its problems hold at least one.
_STEMS: dict[str, tuple[str, ...]] = {}
_GRAPH_STEMS = ("graph",)

PROBLEM_TYPES = (*_STEMS, *GRAPH_TYPES)


def family(problem_type: str) -> "type[Family]":
    """The class for one of PROBLEM_TYPES."""
    module = "graphs.family" if problem_type in GRAPH_TYPES else f"families.{problem_type}"
    found: type[Family] = importlib.import_module(f"{__package__}.{module}").FAMILY
    return found


def recognise(text: str) -> "Question | None":
    lowered = text.lower()
    if _BARE_GRID.fullmatch(lowered):
        lowered = "sudoku"
    for problem_type, stems in (*_STEMS.items(), (GRAPH_TYPES[0], _GRAPH_STEMS)):
        if any(stem in lowered for stem in stems):
            try:
                chosen = family(problem_type)
            except ModuleNotFoundError:
                continue
            if question := chosen.recognise(text):
                return question
    return None


def read(text: str) -> "FamilyTask | None":
    if (question := recognise(text)) is None:
        return None
    from quod.tools.constraints.task import FamilyTask

    return FamilyTask(question.problem, question.goal)


_BARE_GRID = re.compile(r"[\d\s.,_*?|+=\[\]\u2500-\u257f-]{81,4000}")
