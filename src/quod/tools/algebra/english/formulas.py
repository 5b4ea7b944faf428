"""Parses each stretch of mathematics, knowing what the others declare."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from quod.notation import Node, Scope, parse, to_text
from quod.notation.tree import STATEMENTS, joined, node, number, rewrite, symbol, walk
from quod.tools.algebra.english.engine import Formula, Token, formula
from quod.tools.algebra.english.segments import Segment, Stretch

_LETTER = r"(?<![A-Za-z\\])([A-Za-z])"
_DEFINED = re.compile(
    rf"^\s*{_LETTER}\s*(?:\\left)?\(\s*([a-z])\s*(?:,\s*[a-z]\s*)*(?:\\right)?\)\s*(?:=|$)"
)
_APPLIED = re.compile(
    r"(?:^|(?<=[\s=+(-]))\\?(?!pi|ln)([A-Za-z]|alpha|beta|delta|phi|psi|sigma|tau)\((?:-?\d+|[a-z])\)"
)
_SEQUENCE = re.compile(rf"{_LETTER}_(?:\{{\s*[nkij]\b|[nk]\b)")
_SIGN = r"\\[a-zA-Z]+|\\[#$&%]|[@#*&★☆⊕⊗⊙◇♦♠♣♥△∇§]"
_WRAPPED = rf"\\math(?:bin|rel|op)\{{(?:{_SIGN})\}}|\\text\{{\s*(?:{_SIGN}|[A-Z])\s*\}}"
_GAP = r"(?:\s|\\[,; ])*"
_OPERATION = re.compile(
    rf"\s*([a-zA-Z]){_GAP}({_WRAPPED}|{_SIGN}){_GAP}([a-zA-Z])\s*(?:=(.*)|$)", re.S
)
_ORDINARY_SIGNS = re.compile(
    r"\\(cdot|times|div|[lgn]eq?|in|pm|equiv|to|mid|[lg]t|sin|cos|tan|ln|log|sqrt|pi|b?mod)$"
)
_CALCULUS = re.compile(r"deriv|differen|integr|\\int|lim|series|laplace|tangent|'|\be\^", re.I)
_UNKNOWN_BASE = re.compile(r"(?<![\w^.}])([0-9]{1,12})_(?:\{(?=[a-z]\}))?([a-z])(?:(?<=\{.)\}|\b)")
# `2n` is a product, but `2A`, `AB` and `712n` are numerals where a problem speaks of digits.
_UNKNOWN_DIGITS = re.compile(
    r"(?=.*[A-Za-z])(?:[0-9A-Z]{2,12}|[0-9]{3,11}[a-z]|[0-9]*[a-z]+[0-9][0-9a-z]*)"
)
_ANNOUNCED = ("expression", "equation", "equations", "inequality", "sum", "product", "function")
_OF_VECTORS = re.compile(r"vector|magnitude|(?:dot|cross|scalar) product|angle between", re.I)
_COMPONENT = re.compile(r"([-+]?) ?(\d+(?:\.\d+)?)?([ijk]) ?")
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
        if special := _special(segment.text, scope, about_digits="digit" in text):
            tokens.append(Formula(special))
            continue
        if _OF_VECTORS.search(text) and (vector := _components(segment.text, text)):
            tokens.append(Formula(vector))
            continue
        parsed = parse(f"${segment.text}$" if segment.fenced else segment.text, scope)
        tree = rewrite(parsed.tree, _rename_e) if "e" in scope.variables else parsed.tree
        assumptions += parsed.assumptions
        numeric = not any(part.head == "symbol" for part in walk(tree))
        bare = not segment.fenced and not segment.text.endswith(")") and " " in segment.text
        mixed = any("mixed number" in note for note in parsed.assumptions)
        tokens.append(Formula(tree, tree.head == "add" and numeric and bare and not mixed))
    # "a" is a variable only in a problem that has no dollar signs and uses it in a formula.
    trees = [token.tree for token in tokens if isinstance(token, Formula)]
    letters = set() if "$" in text else {part.text for tree in trees for part in walk(tree)}
    tokens = ["an" if token in ("a", "A") and token not in letters else token for token in tokens]
    return _with_display_in_place(tokens), list(dict.fromkeys(assumptions))


def _with_display_in_place(tokens: list[Token]) -> list[Token]:
    """Move the formula after "What solves the following equation?" to where it is announced."""
    end = max((n for n, token in enumerate(tokens) if token not in (".", ",")), default=0)
    if end < 3 or not isinstance(tokens[end], Formula) or tokens[end - 1] not in (".", ","):
        return tokens
    for place, pair in enumerate(pairwise(tokens[:end])):
        ahead = pair[0] in ("following", "this") and pair[1] in _ANNOUNCED
        if not (ahead or (pair[0] in _ANNOUNCED and pair[1] == "below")):
            continue
        rest = tokens[place + 2 : end]
        if not any(isinstance(token, Formula) for token in rest[:2]) and rest[:1] != ["of"]:
            return [*tokens[: place + 1 + ahead], tokens[end], *rest]
    return tokens


def _proportion(source: str, scope: Scope) -> Node | None:
    """`a : b` is a ratio, and `a : b : c = 2 : 1 : 4` says that the ratios are equal."""
    sides = [side.split(":") for side in re.split("=|::", source)]
    lengths = {len(side) for side in sides}
    if len(sides) > 2 or len(lengths) > 1 or lengths == {1} or re.search(r"\\to|\\\{", source):
        return None
    terms = [[parse(term, scope).tree for term in side] for side in sides]
    if any(term.head in (*STATEMENTS, "items") for side in terms for term in side):
        return None
    if len(terms) == 1:
        return node("ratio", *terms[0])
    (a, *left), (b, *right) = terms
    links = [formula("A/B = C/D", a, x, b, y) for x, y in zip(left, right, strict=True)]
    return joined("and", links)


def _in_unknown_base(source: str, scope: Scope) -> Node | None:
    """A numeral such as `121_b`, or an equation between sums and products of them."""
    numerals = _UNKNOWN_BASE.findall(source)
    if len({letter for _, letter in numerals}) != 1:
        return None
    base = symbol(numerals[0][1])
    highest = max(1, *(int(max(digits)) for digits, _ in numerals))
    fits = formula("A in Integers and A > B", base, number(highest))
    written = _UNKNOWN_BASE.sub(lambda m: f"({to_text(_place_value(m[1], base))})", source)
    tree = parse(written, scope).tree
    return node("and" if tree.head in STATEMENTS else "with", tree, fits)


def _special(source: str, scope: Scope, about_digits: bool) -> Node | None:
    """A problem's own sign, and numerals with an unknown digit or an unknown base."""
    if source == scope.operator:
        return symbol("op")
    if ":" in source and "{" not in source.partition(":")[0] and ":=" not in source:
        return _proportion(source, scope)
    if numerals := _in_unknown_base(source, scope):
        return numerals
    digits = re.sub(r",\\!|\{,\}|\\underline|\\[,;]|[{}\s]|,(?=\w{3})", "", source)
    if about_digits and _UNKNOWN_DIGITS.fullmatch(digits):
        letters = [symbol(letter) for letter in dict.fromkeys(digits) if letter.isalpha()]
        facts = [formula("A in Integers and 0 <= A <= 9", letter) for letter in letters]
        facts += [formula("A > 0", symbol(digits[0]))] * digits[0].isalpha()
        return Node("with", (_place_value(digits, number(10)), *facts), "numeral")
    return None


def _components(source: str, text: str) -> Node | None:
    """`3i - 4j` as a vector. All of a problem's vectors have the same length."""
    terms = _COMPONENT.findall(source)
    sizes = {axis: sign + (size or "1") for sign, size, axis in terms}
    signed = all(sign for sign, _, _ in terms[1:])
    if _COMPONENT.sub("", source) or not signed or not 2 <= len(terms) == len(sizes):
        return None
    axes = "ijk" if re.search(r"(?<![A-Za-z])k\b|cross|vector product", text) else "ij"
    return parse(f"[{', '.join(sizes.get(axis, '0') for axis in axes)}]").tree


def _place_value(digits: str, base: Node) -> Node:
    terms = []
    for power, digit in zip(range(len(digits) - 1, -1, -1), digits, strict=True):
        face = number(int(digit)) if digit.isdigit() else symbol(digit)
        terms += [formula("A B^C", face, base, number(power)) if power else face] * (digit != "0")
    return joined("add", terms or [number(0)])


def _rename_e(part: Node) -> Node:
    """In the reading, a bare e would be Euler's number again."""
    return symbol("e_0") if part == symbol("e") else part


def _scope(stretches: list[Stretch], text: str, names: Collection[str]) -> Scope:
    sources = [stretch.text for stretch in stretches]
    defined = [found for source in sources if (found := _DEFINED.match(source))]
    functions = {found[1] for found in defined if found[1] != found[2]}
    functions |= {name for source in sources for name in _APPLIED.findall(source)} - set("xyzi")
    functions |= {name for name in re.findall(r"([A-Za-z])'", text) if f"{name}(" in text} - set(
        "st"
    )
    functions |= {name.partition("(")[0] for name in names if "(" in name}
    everything = " ; ".join(sources)
    functions |= {
        name for name in "fg" if re.search(rf"(?<![A-Za-z]){name}\s*(\(|\\left\()", everything)
    }
    letters = set(
        re.findall(r"[a-z]", re.sub(r"\\(?:begin|end|text)\{.*?\}|\\?[a-z]{3,}", "", everything))
    )
    alphabetical = {"c", "d"} <= letters and bool(_BARE_E.search(everything))
    in_equation = any("=" in source and _BARE_E.search(source) for source in sources)
    named = "e" in sources and (in_equation or "d" in sources)  # but not "from 1 to e"
    variables = {"e"} if alphabetical or named else set()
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
        uses_both = found[4] is None or (found[1] in found[4] and found[3] in found[4])
        if found[2] not in ("*", r"\ast", r"\circ") or (stretch.fenced and uses_both):
            return found[2]
    return ""
