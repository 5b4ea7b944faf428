"""The phrases of a request for a graph, in the order tried. Each adds a condition to a draft."""

import re
from collections.abc import Callable

from quod.core.errors import InputError
from quod.tools.constraints.graphs.draft import Draft, UnreadableError
from quod.tools.constraints.graphs.spec import (
    INFINITE,
    MAX_VERTICES,
    Range,
    pair,
)
from quod.tools.constraints.graphs.wording import (
    ASIDES,
    QUANTITIES,
    RANGE,
    read_range,
)

Action = Callable[[Draft, re.Match[str]], object]
PHRASES: list[tuple[re.Pattern[str], Action]] = []


def _phrase(pattern: str) -> Callable[[Action], Action]:
    def register(action: Action) -> Action:
        PHRASES.append((re.compile(rf"(?:{pattern})(?![\w]|\.\d) ?"), action))
        return action

    return register


_LAST_PART = re.compile(
    r"(?:(?P<size>\d+) )?(?P<kind>triangle|square|quadrilateral|cycle|circuit|clique|set)s? "
    r"(?:of (?:size|length|order) (?P<stated>\d+) )?"
    r"(?:on|with|of|having|containing|that|which|(?:that|which) (?:has|have|contains?))? ?$"
)


def _part_before(match: re.Match[str]) -> re.Match[str] | None:
    """A triangle or other part that the phrase may describe, instead of the whole graph."""
    return _LAST_PART.search(match.string, max(0, match.start() - 60), match.start())


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


_phrase(ASIDES)(lambda draft, match: None)


@_phrase(
    r"(?:return|give|list|output|answer with) (?:the graph |it |the answer |the result )?(?:as )?"
    r"(?:an edge list|a list of edges|its edges|the edges)(?: \( u , v \))?"
    r"(?: with 0 <= u < v < (?P<n>\d+))?(?= ?(?:[.,]|or\b|$))"
)
def _layout(draft: Draft, match: re.Match[str]) -> None:
    if match["n"]:
        draft.bound("vertices", int(match["n"]), int(match["n"]))
        draft.flag("first", 0)


@_phrase(
    r"(?:(?P<n>\d+) )?(?:vertices|vertex set)(?: ,)? (?:are )?(?:numbered |labell?ed )?(?:from )?"
    r"(?:\{ )?(?P<first>[01])(?: , [12])? (?:to|through|\.\.\.?|, \.\.\. ,) (?P<last>\d+)(?: \})?"
)
def _numbering(draft: Draft, match: re.Match[str]) -> None:
    first = int(match["first"])
    draft.flag("first", first)
    for count in (int(match["last"]) - first + 1, *_numbers(match["n"] or "")):
        draft.bound("vertices", count, count)


_EDGE = r"(?:[(\[{] \d+ , \d+ [)\]}]|\d+ - \d+)"
_EDGES = rf"(?:\[ )?(?P<list>{_EDGE}(?: (?:, )?(?:(?:and|or|nor) )?{_EDGE})*)(?: \])?"


@_phrase(
    rf"(?:the )?edges? {_EDGES} (?:must be|is|are) "
    r"(?:(?P<no>absent|forbidden)|present|included|given|required)"
)
@_phrase(
    r"(?:(?P<no>known absent|without|avoiding|avoids|excluding|not containing|"
    r"(?:does|must) not (?:contain|have)|not|no) (?:any of )?|"
    r"(?:known present|containing|contains?|including|includes?|extending|extends) )"
    rf"(?:the )?(?:given )?edges?(?: :)? {_EDGES}"
)
def _given_edges(draft: Draft, match: re.Match[str]) -> None:
    absent = match["no"]
    if (re.search("or", match["list"]) and not absent) or _part_before(match):
        raise UnreadableError
    ends = _numbers(match["list"])
    for u, v in zip(ends[::2], ends[1::2], strict=True):
        if u == v:
            raise InputError(f"The edge ({u}, {v}) is a loop, and the graph must be simple.")
        (draft.absent if absent else draft.present).add(pair(u, v))


@_phrase(r"maximal(?:ly)? triangle free")
def _maximal(draft: Draft, _match: re.Match[str]) -> None:
    draft.flag("maximal_triangle_free")


@_phrase(
    r"(?:consists? of|consisting of|made (?:up )?of|(?:is )?(?:the|a) (?P<union>disjoint )?union "
    r"of)"
    r" (?:exactly )?(?P<count>\d+) (?(union)|(?:vertex )?disjoint )"
    r"(?:(?:cliques?|complete graphs)(?: ,)? (?:each )?(?:of size|of order|on) (?P<size>\d+)"
    r"(?: vertices)?|(?P<triangles>triangles?)|copies of k (?P<k>\d+))"
    r"(?: [.(] every vertex (?:must belong|belongs) to 1 of these cliques , and the only edges"
    r" (?:in the graph are those|are) within these cliques(?: \))?)?"
)
def _cliques(draft: Draft, match: re.Match[str]) -> None:
    count, size = int(match["count"]), int(match["size"] or match["k"] or 3)
    if not (0 < count <= MAX_VERTICES and 0 < size <= MAX_VERTICES):
        raise UnreadableError
    draft.flag("disjoint_cliques", (count, size))


@_phrase(
    r"(?:degree sequence|(?:vertex |vertices (?:have|of|with) )?degrees)(?: is| are| of| :| =)? "
    r"(?:[(\[{] )?"
    r"(?P<list>\d+(?: , \d+)+(?:(?: ,)? and \d+(?= ?(?:[.?,]|$)))?)(?: "
    r"[)\]}]|(?! (?:edge|vert|regular|conn|colo|cycle|clique|part|chrom|or\b|to\b|, \d)))"
)
def _degree_sequence(draft: Draft, match: re.Match[str]) -> None:
    draft.flag("degrees", tuple(_numbers(match["list"])))


_EVERY = r"(?:(?:every|each) vertex|all (?:of )?(?:its |the )?vertices|each|all)"
_HAS = r"(?:has|have|having|must have|is of|are of|of|with|is adjacent to|is joined to)"


@_phrase(
    rf"{_EVERY} {_HAS} (?:(?:a )?degree (?:of )?(?P<a>{RANGE})|"
    rf"(?P<b>{RANGE}) (?:neighbou?rs?|others|other vertices))|"
    rf"(?:all (?:vertex )?degrees|(?:every|each) degree|degrees(?= \D)) (?:are |is )?(?:all )?"
    rf"(?P<c>{RANGE})|regular (?:of|with) degree (?P<d>\d+)|(?P<e>\d+) regular"
)
def _all_degrees(draft: Draft, match: re.Match[str]) -> None:
    low, high = _range(next(filter(None, match.groupdict().values())))
    if low:
        draft.bound("min_degree", low)
    if high < INFINITE:
        draft.bound("max_degree", high=high)


@_phrase(rf"no vertex (?:of|has|with|having) degree (?P<range>{RANGE})")
def _no_degree(draft: Draft, match: re.Match[str]) -> None:
    low, high = _range(match["range"])
    if low and high < INFINITE:
        raise UnreadableError
    draft.bound("max_degree", high=low - 1) if low else draft.bound("min_degree", high + 1)


def _range(text: str) -> Range:
    wanted = read_range(text)
    if wanted is None:
        raise UnreadableError
    return wanted


@_phrase(
    rf"(?P<name>{'|'.join(QUANTITIES)})(?: \( shortest cycle(?: length)? \))?"
    rf"(?: is| of| must be| should be| :)? (?P<range>{RANGE})(?! vertices| edges| cycle)"
)
def _quantity(draft: Draft, match: re.Match[str]) -> None:
    invariant = next(v for k, v in QUANTITIES.items() if re.fullmatch(k, match["name"]))
    wanted = _range(match["range"])
    if match["name"].endswith("imum girth") and wanted.low == wanted.high:
        wanted = Range(wanted.low) if match["name"].startswith("min") else Range(0, wanted.low)
    if invariant == "diameter":
        draft.words.append("connected")
    draft.bound(invariant, *wanted)


@_phrase(rf"(?P<range>{RANGE}) (?P<noun>edges?|vertices|vertex)(?! connected)")
def _how_many(draft: Draft, match: re.Match[str]) -> None:
    if part := _part_before(match):
        sides = {"triangle": 3, "square": 4, "quadrilateral": 4}.get(part["kind"], 0)
        size = int(part["stated"] or part["size"] or sides)
        if not size or _range(match["range"]).holds(size):
            raise UnreadableError  # "a triangle on 3 vertices" may count the triangle's
    draft.bound("edges" if match["noun"].startswith("e") else "vertices", *_range(match["range"]))


@_phrase(
    r"(?:(?P<no>not |non |cannot be )|can be )?(?:(?P<a>\d+) (?:colou?rable|partite)|"
    r"(?P<two>bipartite)|(?:properly )?colou?r(?:able|ed) (?:with|in|using|by) "
    r"(?:at most |only |just )?(?P<b>\d+) colou?rs?)"
)
def _colourable(draft: Draft, match: re.Match[str]) -> None:
    colours = int(match["a"] or match["b"] or 2)
    draft.bound("chromatic", colours + 1) if match["no"] else draft.bound("chromatic", 0, colours)


@_phrase(
    rf"(?P<k>\d+) chromatic|(?:needs?|needing|requires?|requiring) (?P<range>{RANGE}) colou?rs"
)
def _chromatic(draft: Draft, match: re.Match[str]) -> None:
    draft.bound("chromatic", *_range(match["k"] or match["range"]))


@_phrase(r"(?P<no>not )?(?P<k>\d+) (?:vertex )?connected|biconnected")
def _connected(draft: Draft, match: re.Match[str]) -> None:
    k = int(match["k"] or 2)
    draft.bound("connectivity", 0, k - 1) if match["no"] else draft.bound("connectivity", k)


_HOLDING = re.compile(r"\b(?:with|contain(?:s|ing)?|has|have|having|and) $")
_SIZED = r"(?:of size|of order|of length|on|of|with)"
_PART = (
    rf"(?:triangles?|squares?|quadrilaterals?|[kc] \d+|\d+ (?:cycle|clique)s?|odd cycles?|"
    rf"isolated (?:vertex|vertices)|hamilton(?:ian)? (?:cycle|circuit)s?|"
    rf"cycles? (?:of length )?(?:shorter than|less than|under|below) \d+|"
    rf"cycles? of length \d+(?: (?:,|or) \d+(?! cycle| clique| edge| vert))*|"
    rf"(?:clique|independent set|stable set)s? {_SIZED} (?:more than |greater than )?\d+(?: "
    r"vertices)?|"
    rf"cycles?(?! of))"
)


@_phrase(
    rf"(?:no|without|neither|avoiding|avoids|free of|(?:does|must) not (?:contain|have)|"
    rf"not containing) (?:an? |any )?{_PART}"
    rf"(?: (?:(?:, )?n?or (?:an? |any )?{_PART}|, {_PART}(?= (?:, {_PART} )*(?:, )?n?or )))*"
    rf"(?! and an? (?:{_PART}))|{_PART} free"
)
def _forbidden(draft: Draft, match: re.Match[str]) -> None:
    for part in re.findall(rf"\b{_PART}", match[0]):
        kind, sizes = _kind(part)
        if kind == "cycle" and sizes:
            draft.forbidden.update(sizes)
        elif kind == "cycle":
            draft.words.append("acyclic")
        elif kind in ("clique", "independence"):
            draft.bound("clique" if kind == "clique" else "independence", high=sizes[0] - 1)
        elif kind == "short":
            draft.bound("girth", sizes[0])
        elif kind == "odd":
            draft.bound("chromatic", high=2)
        elif kind == "isolated":
            draft.bound("min_degree", 1)
        else:
            draft.words.append("non hamiltonian")


@_phrase(rf"(?:an?|at least 1) (?P<part>{_PART})(?! free| graph)")
def _required(draft: Draft, match: re.Match[str]) -> None:
    kind, sizes = _kind(match["part"])
    if not _HOLDING.search(match.string, max(0, match.start() - 12), match.start()):
        raise UnreadableError  # to be a cycle is not merely to have one
    if kind == "cycle" and len(sizes) == 1:
        draft.required.update(sizes)
    elif kind in ("clique", "independence"):
        draft.bound("clique" if kind == "clique" else "independence", sizes[0])
    elif kind == "odd":
        draft.bound("chromatic", 3)
    elif kind == "isolated":
        draft.bound("min_degree", high=0)
    elif kind == "hamilton":
        draft.words.append("hamiltonian")
    else:
        raise UnreadableError


def _kind(part: str) -> tuple[str, list[int]]:
    sizes = [size + bool(re.search("(more|greater) than", part)) for size in _numbers(part)]
    for kind, sign in (
        ("short", "than|under|below" if part.startswith("cycle") else "^$"),
        ("independence", " set"),
        ("clique", r"clique|^k"),
        *((word, word) for word in ("odd", "isolated", "hamilton")),
    ):
        if re.search(sign, part):
            return kind, sizes
    if any(size < 3 for size in sizes):
        raise UnreadableError
    return "cycle", sizes or {"t": [3], "s": [4], "q": [4], "c": []}[part[0]]


@_phrase(r"\( (?P<s>\d+) , (?P<t>\d+) \) (?:- )?ramsey|ramsey \( (?P<u>\d+) , (?P<v>\d+) \)")
def _ramsey(draft: Draft, match: re.Match[str]) -> None:
    clique, independent = _numbers(match[0])
    draft.bound("clique", high=clique - 1)
    draft.bound("independence", high=independent - 1)


@_phrase(
    r"(?:not |non )(?:connected|hamiltonian)|connected|disconnected|hamiltonian|acyclic|"
    r"cubic|trivalent|quartic|subcubic|regular|planar"
)
def _adjective(draft: Draft, match: re.Match[str]) -> None:
    word = match[0].strip().replace("not ", "non ").replace("non connected", "disconnected")
    if degree := {"cubic": 3, "trivalent": 3, "subcubic": 3, "quartic": 4}.get(word):
        if word != "subcubic":
            draft.bound("min_degree", degree)
        draft.bound("max_degree", high=degree)
    elif word in ("regular", "planar"):
        draft.flag(word)
    else:
        draft.words.append(word)


@_phrase(r"graph|tree|forest")
def noun(draft: Draft, match: re.Match[str]) -> None:
    draft.words.append(match[0].strip())
