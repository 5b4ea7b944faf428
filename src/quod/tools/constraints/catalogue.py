"""The index of the families. A family's module is imported only when a text hints at it."""

import importlib
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quod.tools.constraints.family import Family, Question
    from quod.tools.constraints.task import FamilyTask

MAX_CHARACTERS = 500_000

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
_STEMS: dict[str, tuple[str, ...]] = {
    "all_interval": (
        "all-interval",
        "all interval",
        "all_interval",
        "differences",
        "between neighb",
    ),
    "antimagic_square": ("antimagic", "anti-magic", "anti magic"),
    "bibd": ("bibd", "block", "steiner", "sts", "subsets", "committee", "design", " plane"),
    "costas_array": ("costas",),
    "debruijn": ("bruijn", "cyclic", "circular"),
    "golomb": ("golomb", "ruler"),
    "graceful_graph": ("graceful",),
    "graph_k_coloring": ("color", "colour", "chromatic", "bipartite"),
    "hadamard": ("hadamard", "legendre"),
    "hamilton_cycle": ("hamilton", "cycle"),
    "knight_tour": ("knight",),
    "langford": ("langford", "copies"),
    "latin_square_completion": ("latin", "column"),
    "low_autocorrelation": ("autocorrelation", "labs"),
    "magic_sequence": ("magic", "self-descri"),
    "magic_square": ("magic", "diagonal"),
    "max_clique": ("clique", "adjacent", "triangle"),
    "max_independent_set": ("independen", "stable set", "adjacent"),
    "non_transitive_dice": ("dice",),
    "number_partitioning": ("partition", "split", "divide", "separate"),
    "ortholatin": ("latin", "mols", "officers", "euler square"),
    "pigeons": ("pigeon",),
    "quasigroup_idempotent": ("quasigroup", "qg3"),
    "queens": ("queen",),
    "ramsey": ("ramsey", "monochromatic", "blue"),
    "social_golfers": ("golfer", "schoolgirl", "group", "teams", "tables"),
    "sudoku": ("sudoku",),
    "van_der_waerden": ("waerden", "progression"),
    "vertex_cover": ("cover",),
}
_GRAPH_STEMS = ("graph", "vertices", "nodes", "degree sequence")
_BARE_GRID = re.compile(r"[\d\s.,_*?|+=\[\]\u2500-\u257f-]{81,4000}")  # a Sudoku

PROBLEM_TYPES = (*_STEMS, *GRAPH_TYPES)


def family(problem_type: str) -> "type[Family]":
    """The class for one of PROBLEM_TYPES."""
    module = "graphs.family" if problem_type in GRAPH_TYPES else f"families.{problem_type}"
    found: type[Family] = importlib.import_module(f"{__package__}.{module}").FAMILY
    return found


def recognise(text: str) -> "Question | None":
    if len(text) > MAX_CHARACTERS:
        return None
    lowered = text.lower()
    if _BARE_GRID.fullmatch(lowered):
        lowered = "sudoku"
    for problem_type, stems in (*_STEMS.items(), (GRAPH_TYPES[0], _GRAPH_STEMS)):
        hinted = any(stem in lowered for stem in stems)
        if hinted and (question := family(problem_type).recognise(text)):
            return question
    return None


def read(text: str) -> "FamilyTask | None":
    if (question := recognise(text)) is None:
        return None
    from quod.tools.constraints.task import FamilyTask

    return FamilyTask(question.problem, question.goal)
