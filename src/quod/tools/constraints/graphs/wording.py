"""The small words of a request for a graph: numbers, ranges, openings and what adds nothing."""

import re
from typing import Literal

from quod.tools.constraints.graphs.spec import Invariant, Range
from quod.tools.constraints.numerals import plain_numbers

_SYMBOLS = {
    "≥": " >= ", "\\geq": " >= ", "\\ge": " >= ", "≤": " <= ", "\\leq": " <= ", "\\le": " <= ",
    "Δ": " maximum degree ", "\\Delta": " maximum degree ",
    "δ": " minimum degree ", "\\delta": " minimum degree ",
    "χ": " chromatic number ", "\\chi": " chromatic number ",
    "ω": " clique number ", "\\omega": " clique number ",
    "α": " independence number ", "\\alpha": " independence number ",
    "κ": " connectivity ", "\\kappa": " connectivity ",
    "(G)": "", "(s)": "s", "$": "", "\\(": "", "\\)": "", "–": "-", "…": "...", ";": ",", '"': " ",
}  # fmt: skip
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SYNONYMS = {"nodes": "vertices", "node": "vertex", "max": "maximum", "min": "minimum"}
_GRAPHIC = re.compile(
    r"^\s*is (?:the (?:degree )?sequence )?([(\[]?\d[\d, ]*[)\]]?) (?:an? )?graphic(?:al)?"
    r"(?: sequence)?\??\s*$"
)

Extreme = Literal["most", "fewest"]
_EXTREME = (
    r"(?:(?P<most>maximum|max|largest|greatest|most)|minimum|min|smallest|least|fewest)"
    r"(?: possible)?(?: number of)? edges"
)
# Each way to ask for an extreme, and what makes it a plain request for a graph.
_EXTREMES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (rf"^\s*(?:what is |what's |find |determine )?the {_EXTREME} (?:in|of) (?=an? )", "find "),
        (
            rf"^\s*(?:what is |what's |find |determine )?the {_EXTREME} (?:that )?"
            r"(?P<graph>an? [^.?]{1,500}) can have(?=[.?]?\s*$)",
            r"find \g<graph>",
        ),
        (rf",? (?:and |with |having )the {_EXTREME}(?: possible)?(?=[.?]?\s*$)", ""),
    )
]


def take_extreme(text: str) -> tuple[str, Extreme | None]:
    """The text without its request for the most or the fewest edges, and which it was."""
    for pattern, plain in _EXTREMES:
        # "The fewest edges so that it must hold a triangle" is about every such graph.
        if (found := pattern.search(text)) and "must" not in text:
            return pattern.sub(plain, text), "most" if found["most"] else "fewest"
    return text, None


def normalise(text: str) -> str:
    """Lower-case words, digits and signs with one space between them."""
    for symbol, spelled in _SYMBOLS.items():
        text = text.replace(symbol, spelled)
    text = plain_numbers(text.lower().translate(_SUBSCRIPTS))
    text = _GRAPHIC.sub(r"is there a graph with degree sequence \1?", text)
    text = re.sub(r"\b([kc])_?(?:\{(\d+)\}|(\d+))", r"\1 \2\3", text)
    text = re.sub(r"(?<=[a-z\d])-(?=[a-z])|\A[ \t]*[-*•] ", " ", text)
    text = re.sub(r"\n[ \t]*[-*•] ", " . ", text)
    text = re.sub(r"\b[nm] ?= ?(?=\d+ (?:vertices|nodes|edges))", "", text)
    words = re.findall(r"[<>]=|\.\.\.?|\d+\.\d+|\w+|\S", text)
    return " ".join(_SYNONYMS.get(word, word) for word in words)


_LOW = r"at least|no (?:fewer|less) than|not (?:fewer|less) than|a minimum of|>="
_HIGH = r"at most|no more than|not more than|no greater than|up to|a maximum of|<="
_ABOVE = r"more than|greater than|larger than|above|over|>"
_BELOW = r"fewer than|less than|smaller than|below|under|<"
_SIDE = rf"(?:{_LOW}|{_HIGH}|{_ABOVE}|{_BELOW}) \d+"
RANGE = (
    rf"(?:between \d+ and \d+(?: \(? ?inclusive(?: \))?)?|(?:from )?\d+ to \d+|"
    rf"{_SIDE}(?: (?:and|but) {_SIDE}(?! vert| edge| neigh))?|"
    rf"(?:exactly |precisely |equal to |= )?\d+"
    rf"(?: or (?:more|greater|higher|less|fewer|lower|\d+(?! cycle)))?)"
)


def read_range(text: str) -> Range | None:
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    if sides := re.findall(rf"(?:({_LOW})|({_HIGH})|({_ABOVE})|{_BELOW}) (\d+)", text):
        wanted = Range()
        for low, high, above, digits in sides:
            n = int(digits)
            side = Range(n + bool(above)) if low or above else Range(0, n - (not high))
            wanted = wanted.meet(side)
        return wanted
    if re.search(r"or (more|greater|higher)", text):
        return Range(numbers[0])
    if re.search(r"or (less|fewer|lower)", text):
        return Range(0, numbers[0])
    if " or " in text and numbers[1] != numbers[0] + 1:
        return None
    return Range(numbers[0], numbers[-1])


_LARGEST = r"(?:maximum|largest|biggest)"
QUANTITIES: dict[str, Invariant] = {
    r"number of vertices|order|n": "vertices",
    r"number of edges|edge count|edges": "edges",
    r"(?:minimum|smallest|least) (?:vertex )?degree": "min_degree",
    rf"{_LARGEST} (?:vertex )?degree": "max_degree",
    r"(?:minimum |maximum )?girth|shortest cycle (?:has |of )?length": "girth",
    rf"clique number|{_LARGEST} clique (?:has |of )?size": "clique",
    rf"(?:independence|stability) number|{_LARGEST} independent set (?:has |of )?size": (
        "independence"
    ),
    r"chromatic number": "chromatic",
    r"(?:vertex )?connectivity": "connectivity",
    r"diameter": "diameter",
}

OPENER = re.compile(
    r"(?:please |(?:can|could) you |i (?:want|need)(?: to)? )*"
    r"(?:(?:is it possible to |can (?:we|1|i) )?"
    r"(?:generate|find|construct|give|draw|show|build|make|create|produce|exhibit|have)"
    r"(?: me)?(?: an example of)?|is there|does there exist|can there (?:be|exist)|"
    r"(?:decide|determine) (?:whether|if) there (?:is|exists)|(?P<modal>can|could)|"
    r"does(?= .* exist\b)|i (?:want|need)) (?=(?:an?|any|some|1) )(?:any |some |1 )?"
)
CLOSER = re.compile(
    r"(?:(?:is (?:this|that|it|such a graph) possible|does (?:such a graph|it|1) exist|"
    r"is there (?:such a graph|1)|can (?:it|such a graph) exist|find (?:1|it|such a graph)|exist)"
    r"\b) ?"
)
VERB = re.compile(r"(?:is|are|has|have|be|must|should|contains?|satisf(?:y|ies))\b ?")
GLUE = re.compile(
    r"(?:(?P<relative>where|whose|in which|such that|that|which)\b|(?P<stop>[.:?])|,|"
    r"(?:and|but|also|both|with|having|containing|satisfying|on|of|an?|the graph|the|its?|simple|"
    r"undirected|finite|please)\b) ?"
)
# Remarks about the answer's form, or about the problem, that set no condition.
ASIDES = (
    r"or (?:else )?(?:state|say|answer|report|show|prove|explain) (?:that |why )?"
    r"(?:unsatisfiable|impossible|none exists|there is none|no such graph exists)"
    r"(?: if (?:no (?:such )?graph exists|there is none|none exists))?|"
    r"if (?:1 exists|possible|there is 1|so)(?: , (?:find|give|draw|construct) "
    r"(?:1|it|an example))?|"
    r"partial assignment \( fixed values that must be respected \) :|"
    r"return a complete solution consistent with these fixed assignments|"
    r"\( a ramsey witness graph : such graphs exist iff vertices < r \( \w+ , \w+ \) \. \)|"
    r"a graph with no cycle has infinite girth|(?:the following|these) (?:properties|conditions)"
)
