"""What a benchmark says around a problem: the answer's layout, and asides.

None of it changes the problem. It still has to be accounted for, and its numbers have to agree.
"""

_THING = (
    "(completed | proper {k} | hamiltonian | independent | magic)? (solution | array | labeling"
    " | tour | sequence | coloring | clique | set | cycle | dice | partition | schedule | cover"
    " | square | grid | x | seq)"
)

ANSWER_FORMAT = (
    f"or? (state | say) unsatisfiable (if no such? {_THING} exist | if there is none)?",
    f"(return | answer with) ({_THING} as)? flat? list of {{size}} distinct? integers"
    " {lowest..highest}?",
    f"return {_THING} as a flat 0/1 vector of length {{size}}",
    "partial assignment: fixed values that must be respected",
    "return a complete solution consistent with these fixed assignments",
    "these values are fixed, with indices from 0",
    "NP (hard | complete) ((partition | scheduling) problem | decision)?",
)

_ROW_MAJOR = "(in row-major order | flat? row-major) cell i, j at index i * {width} + j"
_CLUES = f"pre-filled clues {_ROW_MAJOR} (-1 | 0) = empty"
_MEMBER = "entry i is 1 iff vertex i is in (the clique | the set | S)"

# MathConstraint's remarks, by family.
REMARKS: dict[str, tuple[str, ...]] = {
    "all_interval": ("forming a valid permutation",),
    "antimagic_square": (
        "return the grid + sums as a flat list of {size} integers: first {n*n} are the grid"
        f" {_ROW_MAJOR} next {{2*n+2}} are the sums: rows {{0..n-1}} then cols {{0..n-1}}"
        " then main diagonal, then anti-diagonal",
    ),
    "bibd": (
        "existence requires Fisher's inequality b >= v and integrality of b, r",
        f"return the {{v}} x {{b}} matrix as a flat list of {{size}} integers {_ROW_MAJOR}",
    ),
    "costas_array": ("x[c] is the row of the mark in column c permutation",),
    "debruijn": ("existence is guaranteed de Bruijn 1946 but finding one at scale is non-trivial",),
    "golomb": ("in increasing order representing the mark positions",),
    "graceful_graph": (
        "giving the vertex labels, ordered by clique then vertex within clique so the i-th block"
        " of {k} consecutive entries gives the labels for clique i",
    ),
    "hadamard": (
        "existence is tied to number-theoretic properties of n",
        "return the concatenation x ++ y as a flat list of {size} integers first {n} are x,"
        " next {n} are y",
    ),
    "hamilton_cycle": (
        "in 0 {n} giving the cycle order with implicit wrap-around between last and first",
    ),
    "knight_tour": (
        "giving the cell visited at each step: a permutation of {0..size-1} starting with {start}",
    ),
    "langford": (
        # This aside contradicts the sentence that it follows; the example settles the matter.
        "so copies of 1 are 1 position apart, copies of 2 are 2 positions apart, etc."
        " Example: L 2, 3 has solution 2, 3, 1, 2, 1, 3",
    ),
    "latin_square_completion": (_CLUES, _ROW_MAJOR),
    "low_autocorrelation": ("each -1 or +1",),
    "magic_square": (_CLUES, _ROW_MAJOR),
    "max_clique": (_MEMBER, "the number of 1s must be at least {k}"),
    "max_independent_set": (_MEMBER, "the number of 1s must be at least {k}"),
    "non_transitive_dice": (
        "famous problem: Efron's dice",
        "entry i * {m} + j is the j-th face value 0-indexed of die i",
    ),
    "number_partitioning": (
        "the total sum is {n} * {n} + 1 / 2 = {total} so the target is {total} / {k} = {total//k}",
        "the i-th entry 0-indexed gives the subset assignment of integer i+1",
    ),
    "ortholatin": (
        "famously, no such pair exists for n=2 or n=6 Tarry's theorem;"
        " they exist for every other n >= 3",
        "return the concatenation X.flatten ++ Y.flatten as a flat list of {size} integers"
        " first {n*n} are X row-major, next {n*n} are Y row-major",
    ),
    "pigeons": ("the i-th integer is the hole assigned to pigeon i",),
    "quasigroup_idempotent": (
        "the third constraint involves nested indexing: the indices themselves are values from x."
        " For n in 5, 12 few solutions exist and search is non-trivial",
        _ROW_MAJOR,
    ),
    "queens": ("the i-th integer is the column position {0..n-1} of the queen in row i",),
    "ramsey": (
        "0 or 1 representing the colors of edges listed in lexicographic order of i, j for i<j",
    ),
    "social_golfers": (
        "CSPLib problem 10",
        "SAT iff a valid schedule exists",
        "entry w * {golfers} + p gives the group {0..n_groups-1} of golfer p in week w",
    ),
    "sudoku": ("the grid in row-major order: cell at row i, column j is at index i * {width} + j",),
    "van_der_waerden": (
        "such a coloring exists iff {n} < W {k} {L}",
        "known values: W 2, 3 = 9 W 2, 4 = 35 W 3, 3 = 27 W 2, 5 = 178",
        "the i-th entry 0-indexed gives the color of integer i+1",
    ),
    "vertex_cover": (_MEMBER, "the number of 1s must be at most {k}"),
}
