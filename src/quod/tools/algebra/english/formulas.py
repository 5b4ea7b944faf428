"""Parses each stretch of mathematics, knowing what the others declare."""

import re
from collections.abc import Collection
from dataclasses import replace

from quod.notation import Node, Scope, parse
from quod.notation.tree import rewrite, symbol, walk
from quod.tools.algebra.english.engine import Formula, Token
from quod.tools.algebra.english.segments import Segment, Stretch

_LETTER = r"(?<![A-Za-z\\])([A-Za-z])"
_DEFINED = re.compile(
    rf"^\s*{_LETTER}\s*(?:\\left)?\(\s*([a-z])\s*(?:,\s*[a-z]\s*)*(?:\\right)?\)\s*(?:=|$)"
)
_SEQUENCE = re.compile(rf"{_LETTER}_(?:\{{\s*[nkij]\b|[nk]\b)")
_SIGN = r"\\[a-zA-Z]+|\\[#$&%]|[@#*&★☆⊕⊗⊙◇♦♠♣♥△∇§]"
_WRAPPED = rf"\\math(?:bin|rel|op)\{{(?:{_SIGN})\}}|\\text\{{\s*(?:{_SIGN})\s*\}}"
_GAP = r"(?:\s|\\[,; ])*"
_OPERATION = re.compile(
    rf"\s*([a-zA-Z]){_GAP}({_WRAPPED}|{_SIGN}){_GAP}([a-zA-Z])\s*(?:=(.*)|$)", re.S
)
_ORDINARY_SIGNS = re.compile(
    r"\\(cdot|times|div|[lgn]eq?|in|pm|equiv|to|mid|[lg]t|sin|cos|tan|ln|log|sqrt|pi|b?mod)$"
)
_CALCULUS = re.compile(r"deriv|differen|integr|\\int|lim|series|laplace|tangent|'|\be\^", re.I)
_BARE_E = re.compile(r"(?<![A-Za-z\\])e(?![A-Za-z])(?!\s*\^)")


def tokens_of(
    segments: list[Segment], text: str, names: Collection[str]
) -> tuple[list[Token], list[str]]:
    """The grammar's tokens and the parser's assumptions. `names` are earlier definitions."""
    stretches = [segment for segment in segments if isinstance(segment, Stretch)]
    scope = _scope(stretches, text, names)
    tokens: list[Token] = []
    assumptions: list[str] = []
    for segment in segments:
        if isinstance(segment, str):
            tokens.append(segment)
            continue
        parsed = parse(f"${segment.text}$" if segment.fenced else segment.text, scope)
        tree = rewrite(parsed.tree, _rename_e) if "e" in scope.variables else parsed.tree
        assumptions += parsed.assumptions
        numeric = not any(part.head == "symbol" for part in walk(tree))
        bare = not segment.fenced and not segment.text.endswith(")") and " " in segment.text
        mixed = any("mixed number" in note for note in parsed.assumptions)
        tokens.append(Formula(tree, tree.head == "add" and numeric and bare and not mixed))
    return tokens, list(dict.fromkeys(assumptions))


def _rename_e(part: Node) -> Node:
    """In the reading, a bare e would be Euler's number again."""
    return symbol("e_0") if part == symbol("e") else part


def _scope(stretches: list[Stretch], text: str, names: Collection[str]) -> Scope:
    sources = [stretch.text for stretch in stretches]
    defined = [found for source in sources if (found := _DEFINED.match(source))]
    functions = {found[1] for found in defined if found[1] != found[2]}
    functions |= {name.partition("(")[0] for name in names if "(" in name}
    everything = " ; ".join(sources)
    functions |= {
        name for name in "fg" if re.search(rf"(?<![A-Za-z]){name}\s*(\(|\\left\()", everything)
    }
    letters = set(
        re.findall(r"[a-z]", re.sub(r"\\(?:begin|end|text)\{.*?\}|\\?[a-z]{3,}", "", everything))
    )
    alphabetical = {"c", "d"} <= letters and bool(_BARE_E.search(everything))
    variables = {"e"} if alphabetical or "e" in sources else set()
    scope = Scope(functions, variables | set(names), set(_SEQUENCE.findall(everything)))
    textbook = "\\log" in text or "common log" in text
    return replace(
        scope, common_log=textbook and not _CALCULUS.search(text), operator=_operator(stretches)
    )


def _operator(stretches: list[Stretch]) -> str:
    """The sign that the problem defines for itself, as in `a ★ b = 2a - b`."""
    for stretch in stretches:
        found = _OPERATION.match(stretch.text)
        if not found or _ORDINARY_SIGNS.match(found[2]) or found[1] == found[3]:
            continue
        uses_both = found[4] is not None and found[1] in found[4] and found[3] in found[4]
        if found[2] not in ("*", r"\ast", r"\circ") or (stretch.fenced and uses_both):
            return found[2]
    return ""
