"""The index of the families. A family's module is imported only when a text hints at it."""

import importlib
import re
from itertools import islice
from typing import TYPE_CHECKING

from quod.core.errors import LimitError

if TYPE_CHECKING:
    from quod.tools.constraints.family import Family, Question
    from quod.tools.constraints.task import FamilyTask

MAX_CHARACTERS = 500_000
_MOST_WORDS_AROUND_DATA = 1000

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
    "hamilton_cycle": ("hamilton", "cycle", "once"),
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
# These are not in MathConstraint, and no instances of them are generated.
_OTHER_STEMS = {
    "hamilton_path": ("hamilton", "once", "traceable"),
    "subset_sum": ("sum", "add", "total"),
}
_GRAPH_STEMS = ("graph", "vertices", "nodes", "degree sequence")
_BARE_GRID = re.compile(r"[\d\s.,_*?|+=\[\]\u2500-\u257f-]{81,4000}")  # a Sudoku

PROBLEM_TYPES = (*_STEMS, *GRAPH_TYPES)
ARRAY_TYPES = (*_STEMS, *_OTHER_STEMS)


def family(problem_type: str) -> "type[Family]":
    """The class for one of PROBLEM_TYPES or ARRAY_TYPES."""
    module = "graphs.family" if problem_type in GRAPH_TYPES else f"families.{problem_type}"
    found: type[Family] = importlib.import_module(f"{__package__}.{module}").FAMILY
    return found


def recognise(text: str) -> "Question | None":
    lowered = text.lower()
    if _BARE_GRID.fullmatch(lowered):
        lowered = "sudoku"
    index = {**_STEMS, **_OTHER_STEMS, GRAPH_TYPES[0]: _GRAPH_STEMS}
    hinted = [name for name, stems in index.items() if any(stem in lowered for stem in stems)]
    if len(text) <= MAX_CHARACTERS:
        return next(filter(None, (family(name).recognise(text) for name in hinted)), None)
    words = islice(re.finditer("[a-z]{4,}", lowered), _MOST_WORDS_AROUND_DATA, None)
    if hinted and not any(words):
        raise LimitError(
            f"The limit on a puzzle with its grid, list or graph is {MAX_CHARACTERS:,} characters."
        )
    return None


def read(text: str) -> "FamilyTask | None":
    if (question := recognise(text)) is None:
        return None
    from quod.tools.constraints.task import FamilyTask

    return FamilyTask(question.problem, question.goal)
