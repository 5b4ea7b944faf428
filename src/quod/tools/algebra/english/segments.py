"""Splits a problem into words and stretches of mathematics, with or without dollar signs."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from quod.notation.functions import find_function
from quod.notation.vocabulary import CONSTANTS, GREEK, words
from quod.notation.words import split_letters


@dataclass
class Stretch:
    text: str
    fenced: bool = False


Segment = str | Stretch

_FENCED = re.compile(
    r"(?<!\\)\$\$(.+?)\$\$|(?<!\\)\$(.+?)(?<!\\)\$|(?<!\\)\\\[(.+?)\\\]|\\\((.+?)\\\)"
    r"|(\\begin\{((?:align|eqnarray|equation|gather)\*?)\}.+?\\end\{\6\})",
    re.S,
)
_SPACING = r"(?:\s|\\[,;!: ]|\\q?quad\b|~)"
_CLOSING_MARK = re.compile(
    rf"(?:(?<!\\right)(?<![\\.])([.,;?:])|\\text\{{\s*([.,?])\s*\}}){_SPACING}*$"
)
_RAISED_ORDINAL = re.compile(
    r"\^?\{?\s*\\(?:text\w*|mathrm|mbox|rm)\s*\{?\s*(?:st|nd|rd|th)\}+$|\^\{(?:st|nd|rd|th)\}$"
)
_EMPHASIS = re.compile(r"\\(?:emph|textit|textbf)\{([A-Za-z ]+)\}|\{\\(?:em|it|bf) ([A-Za-z ]+)\}")
_PIECE = re.compile(
    r"\\[A-Za-z]+|\\.|[A-Za-z]+(?:['’](?:s|t|m|d|re)\b)?|\d{1,3}(?:,(?:\\!)?\d{3})+(?!,?\d)"
    r"|\d+\.\(\d+\)|\d*\.\d+|\d+|\.\.\.|\s+|.",
    re.S,
)
_OPERATOR_SIGNS = frozenset("+-−*×/÷^=<>≤≥≠_·")
_SPELT_OUT = {
    "what's": "what is", "whats": "what is", "wat": "what", "that's": "that is", "it's": "it is",
    "i'm": "i am", "don't": "do not", "doesn't": "does not", "isn't": "is not", "can't": "cannot",
    "wrt": "with respect to", "nonzero": "non zero", "nonnegative": "non negative",
    "nonpositive": "non positive", "nonreal": "non real", "zeroes": "zeros", "the": "",
    "factorise": "factorize", "factorisation": "factorization", "rationalise": "rationalize",
    "maximise": "maximize", "minimise": "minimize", "pls": "please", "plz": "please",
    "one's": "ones", "unit's": "units", "ten's": "tens", "percentage": "percent",
    "im": "i am", "thx": "thanks", "ty": "thanks", "dont": "do not", "euler's": "euler",
    "vieta's": "vieta", "what're": "what are", "deriv": "derivative", "centre": "center",
    "ap": "arithmetic progression", "gp": "geometric progression",
}  # fmt: skip
_AFTER_I = words(
    "need want have am find solve do get would calculate simplify factor integrate differentiate "
    "compute evaluate expand convert write work cannot forgot choose pick select arrange form"
)
_ABBREVIATIONS = re.compile(r"\bw\.r\.t\.?|\bs\.t\.|\bd\.p\b\.?|\bs\.f\b\.?|\bper cent\b", re.I)
_EXPANSIONS = {"w": "wrt ", "s.t": "such that", "d": "dp", "s.f": "sf", "p": "percent"}
_SPELLING = re.compile(
    r"(?<=\bword )\W{0,2}([A-Za-z]{2,30})\b[\"'”]{0,2}"
    r"|(?<=letters (?:of|in) )\W?([A-Z]{2,30})\b[\"'”]?"
)


def segments(text: str, lexicon: Collection[str], names: Collection[str]) -> list[Segment] | None:
    """None as soon as a word turns up that the grammar does not know."""
    found: list[Segment] = []
    start = 0
    for fence in [*_FENCED.finditer(text), None]:
        prose = text[start : fence.start() if fence else len(text)]
        plain = _plain(
            prose, lexicon, names, after_formula=start > 0, before_formula=fence is not None
        )
        if plain is None:
            return None
        found += plain
        if fence:
            _add_fenced(found, next(filter(None, fence.groups())), touching=prose[-1:].isdigit())
            start = fence.end()
    return found


def _add_fenced(found: list[Segment], source: str, touching: bool) -> None:
    after: list[Segment] = []
    source = source.strip()
    if mark := _CLOSING_MARK.search(source, max(len(source) - 40, 0)):
        source, after = source[: mark.start()], ["." if (mark[1] or mark[2]) in ".?" else ","]
    if ordinal := _RAISED_ORDINAL.search(source, max(len(source) - 24, 0)):
        source, after = source[: ordinal.start()], ["th", *after]
    if source.startswith("\\pmod") and found and isinstance(found[-1], Stretch):
        touching = True
    if touching and found and isinstance(found[-1], Stretch):  # as in 20$\%$
        source = found[-1].text + source
        found.pop()
    found += [Stretch(source, fenced=True), *after] if source.strip() else after


def _plain(
    prose: str,
    lexicon: Collection[str],
    names: Collection[str],
    after_formula: bool,
    before_formula: bool,
) -> list[Segment] | None:
    prose = _EMPHASIS.sub(lambda match: match[1] or match[2], prose).replace("~", " ")
    prose = _ABBREVIATIONS.sub(_expanded, prose).replace("\\\\", " ")
    prose = _SPELLING.sub(lambda match: f"[{_letter_counts(match[1] or match[2])}]", prose)
    pieces = _PIECE.findall(prose)
    kinds = []
    for place in range(len(pieces)):
        earlier = len(pieces[place]) > 1 and pieces[place] in names
        if (kind := "math" if earlier else _kind(pieces, place, lexicon)) is None:
            return None
        kinds.append(kind)
    _mark_punctuation(pieces, kinds, after_formula, before_formula)
    found: list[Segment] = []
    run = ""
    for piece, kind in [*zip(pieces, kinds, strict=True), ("", "mark")]:
        if kind in ("math", "space"):
            run += piece
            continue
        found += _stretches(run.strip())
        run = ""
        if kind == "word":
            found += [","] * piece[0].isupper() + _words(piece)
        elif piece and piece != "-":
            found.append("." if piece in (".", "?", "!") else ",")
    return found


def _expanded(match: re.Match[str]) -> str:
    short = match[0].lower()
    return _EXPANSIONS.get(short[:3]) or _EXPANSIONS[short[0]]


def _letter_counts(word: str) -> str:
    letters = word.lower()
    return ", ".join(str(letters.count(letter)) for letter in dict.fromkeys(letters))


def _words(piece: str) -> list[str]:
    word = piece.lower().replace("’", "'")
    if word in ("st", "nd", "rd"):
        return ["th"]
    return ["A"] if piece == "A" else _SPELT_OUT.get(word, word).split()


def _neighbour(pieces: list[str], place: int, step: int) -> str:
    for near in (place + step, place + 2 * step):
        if 0 <= near < len(pieces) and not pieces[near].isspace():
            return pieces[near]
    return ""


def _kind(pieces: list[str], place: int, lexicon: Collection[str]) -> str | None:
    piece = pieces[place]
    if piece.isspace():
        return "space"
    if not (piece[0].isascii() and piece[0].isalpha()):
        return "math"
    before, after = (
        "".join(pieces[max(place - 3, 0) : place]),
        "".join(pieces[place + 1 : place + 4]),
    )
    previous, following = _neighbour(pieces, place, -1), _neighbour(pieces, place, 1)
    known = all(word in lexicon or word == "A" for word in _words(piece))
    if piece in ("a", "A", "I", "i"):
        in_ratio = re.match(r":\w", after)
        touched = before[-1:].isdigit() or after[:1] in ("(", "√") or in_ratio
        beside = {previous, following} & _OPERATOR_SIGNS or touched
        article = piece in "aA" or following.lower() in _AFTER_I
        return "word" if article and not beside else "math"
    if piece in ("at", "by", "as") and re.search(r"[+=*] ?(?:\d+)?$", before):
        return "math"
    if piece == "nth":
        return "word"
    if len(piece) == 1 or piece in GREEK or (piece in CONSTANTS and piece.lower() != "true"):
        return "math"
    function = find_function(piece)
    if function and (
        after[:1] == "(" or (function.prefix and following not in ("of", "base", "to"))
    ):
        return "math"
    if piece in ("mod", "lim", "int", "sum", "diff") and not (
        following.isalpha() and len(following) > 1
    ):
        glued = after[:1] in ("_", "(")
        if (
            glued
            or piece == "lim"
            or (piece == "mod" and not (previous.isalpha() and len(previous) > 1))
        ):
            return "math" if previous or piece != "mod" else "word"
    hyphenated = before[-1:] == "-" or after[:1] == "-"
    glued = before[-1:] in tuple("+*/^=0123456789") or after[:1] in tuple("+*/^=")
    if known and (piece in ("st", "nd", "rd", "th") or not glued or len(piece) > 3 or hyphenated):
        return "word"
    if split_letters(piece, before, after, in_math=False):
        return "math"
    return "word" if known else None


def _mark_punctuation(pieces: list[str], kinds: list[str], after: bool, before: bool) -> None:
    """Tell the sentence's brackets, commas, hyphens and stops from those of its mathematics."""
    opened: list[int] = []
    enclosed: set[int] = set()
    for place, piece in enumerate(pieces):
        if piece in ("(", "[", "{", "⟨") or (
            piece == "<" and pieces[place + 2 : place + 3] == [","]
        ):
            opened.append(place)
        elif opened and piece in (")", "]", "}", "⟩", ">" * (pieces[opened[-1]] == "<")):
            start = opened.pop()
            if "word" in kinds[start:place] and not _only_letters(pieces, kinds, start, place):
                kinds[start] = kinds[place] = "mark"
            else:
                enclosed.update(range(start, place))
        elif piece == ")" and after:
            kinds[place] = "mark"
    for start in opened:
        if before and pieces[start] == "(":
            kinds[start] = "mark"
    for place, piece in enumerate(pieces):
        left = kinds[place - 1] if place else "math" if after else "space"
        right = kinds[place + 1] if place + 1 < len(kinds) else "math" if before else "space"
        if place in enclosed or (piece == "," and _may_be_decimal_comma(pieces, place)):
            kinds[place] = "math"
        elif (
            (
                piece in (",", ";", ":", ".", "?", '"', "`")
                and not (piece == ":" and left == right == "math" and _is_ratio(pieces, place))
            )
            or (piece == "-" and "word" in (left, right) and "space" not in (left, right))
            or (piece == "!" and left != "math")
            or ("\n" in piece and not (after or before))
        ):
            kinds[place] = "mark"


def _is_ratio(pieces: list[str], place: int) -> bool:
    """`2:3` and `x:20`, but not the colon of "for x:2x = 4"."""
    return pieces[place - 1][-1].isdigit() or pieces.count(":") > 1


def _may_be_decimal_comma(pieces: list[str], place: int) -> bool:
    """Such a comma stays in its formula, where the parser asks what `1,5 + 2` means."""
    tight = 0 < place < len(pieces) - 1 and (pieces[place - 1] + pieces[place + 1]).isdigit()
    arithmetic = bool(set("+*/×") & set(pieces)) and "=" not in pieces
    return tight and arithmetic and pieces.count(",") == 1 and "and" not in pieces


def _only_letters(pieces: list[str], kinds: list[str], start: int, end: int) -> bool:
    inside = [pieces[place] for place in range(start, end) if kinds[place] == "word"]
    return all(word in ("a", "A", "I", "mod") for word in inside)


def _stretches(run: str) -> list[Segment]:
    """A run of plain mathematics, less an ending that belongs to the sentence."""
    run = run.removesuffix("=").rstrip() if run.count("=") == 1 else run
    if not run:
        return []
    if run == "%":
        return ["percent"]
    if re.search(r"lim|∫|int\b", run):
        return [Stretch(run)]
    if arrow := re.search(r"-+>|→", run):
        return [
            *_stretches(run[: arrow.start()].strip()),
            "approaches",
            *_stretches(run[arrow.end() :].strip()),
        ]
    if re.fullmatch(r"-?[\d.]+(?: +[\d.]+)+", run):
        return [Stretch(item) for item in run.split()]
    if side := re.fullmatch(r"(\S*[\w)])\^?([+-])", run):
        return [Stretch(side[1]), "from", "right" if side[2] == "+" else "left"]
    if differential := re.fullmatch(
        r"(.*[^-+/\s])\s*(?<![A-Za-z])d([a-z]|theta|θ)|()d([xt])", run, re.S
    ):
        body, variable = differential[1] or "", differential[2] or differential[4]
        if not re.search(r"\bd[a-z]\b", body):
            return [*_stretches(body.rstrip("* ")), "with", "respect", "to", Stretch(variable)]
    return [Stretch(run)]
