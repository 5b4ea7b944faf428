"""Questions about one figure: some of its measures are stated, and another is asked for.

The text is cut into a figure, measures, amounts and joining words. Any other word declines it.
"""

import re
from dataclasses import dataclass, field

from quod.tools.algebra.geometry.figures import model_for, suits
from quod.tools.algebra.geometry.formulas import ANGLES, POLYGONS, numbered
from quod.tools.algebra.stories.wording import NUMBER
from quod.tools.quantities.catalogue import Unit
from quod.tools.quantities.phrases import read_phrase
from quod.tools.quantities.units import Powers, unit_text

_FIELD = (
    r"(?:garden|field|room|plot(?: of land)?|lot|yard|floor|lawn|table|rug|tile|park|pond|pizza)"
)
_FIGURES = {
    "isosceles right triangle": "isosceles right(?:.angled)? triangle|right isosceles triangle"
    "|45-45-90 triangle",
    "right triangle": "right(?:.angled?)? triangle",
    "isosceles triangle": "isosceles triangle",
    "equilateral triangle": "equilateral triangle",
    "triangle": "triangle",
    "semicircle": "semi-?circle",
    "sector": "(?:circular )?sector(?: of a circle)?",
    "cylinder": "(?:right )?(?:circular )?cylinder|cylindrical (?:tank|can|container)",
    "cone": "(?:right )?(?:circular )?cone",
    "circle": f"circle|circular {_FIELD}",
    "square pyramid": "(?:right )?(?:square(?:.based)? pyramid|pyramid with a square base)",
    "square": f"square(?: {_FIELD})?",
    "box": "(?:right )?rectangular (?:prism|box|solid|tank)|cuboid|box",
    "rectangle": f"rectangle|rectangular {_FIELD}",
    "trapezoid": "trapez(?:oid|ium)",
    **{name: name for name in ("ellipse", "parallelogram", "rhombus", "kite", "cube", "sphere")},
    **{name: name for name in ("hemisphere", "regular tetrahedron", "regular polygon")},
    **{f"regular {name}": f"regular {name}" for name in POLYGONS},
    **{name: f"(?:convex )?{name}" for name in (*POLYGONS, "polygon")},
}
_MEASURES = {
    "angle sum": "sum of (?:all )?(?:the |its )?(?:measures of the )?(?:interior )?angles",
    "side count": "(?:number of|how many) sides",
    "diagonal count": "(?:number of|how many) (?:distinct )?diagonals(?: can be drawn)?",
    "interior angle": "(?:1 )?interior angle",
    "exterior angle": "(?:1 )?exterior angle",
    "included angle": "included angle|angle between them",
    "angle": "(?:central |1 |acute )?angle",
    "opposite side": "opposite (?:side|leg)|(?:side|leg) opposite (?:to )?(?:it|(?:this|that"
    "|the) angle)",
    "adjacent side": "adjacent (?:side|leg)|(?:side|leg) adjacent to (?:it|(?:this|that"
    "|the) angle)",
    "other side": "third side",
    "lateral area": "(?:lateral|curved)(?: surface)? area",
    "surface area": "(?:total )?surface area",
    "slant height": "slant height",
    "arc length": "arc length|arc",
    "face diagonal": "face diagonal",
    "other diagonal": "other diagonal",
    "other base": "other base",
    "other leg": "(?:other|second|missing|remaining) leg",
    "shorter side": "shorter side",
    "longer side": "longer side",
    "inradius": "inradius|radius of (?:the|its) (?:inscribed circle|incircle)",
    "circumradius": "circumradius|radius of (?:the|its) (?:circumscribed circle|circumcircle)",
    "radius": "(?:base )?radius",
    "diameter": "(?:base )?diameter",
    "diagonal": "(?:1 |space )?diagonals?",
    "leg": "(?:1 )?legs?",
    "side": "(?:1 |base )?(?:side|edge)s?",
    "base": "bases?|parallel sides",
    "height": "height|altitude|depth",
    "semi-axis": "semi-?ax[ei]s",
    "dimensions": "dimensions",
    **{name: name for name in ("hypotenuse", "circumference", "perimeter", "area", "volume")},
    **{name: name for name in ("width", "length", "apothem")},
}
_AFTER_AMOUNT = {
    "wide": "width", "tall": "height", "high": "height", "deep": "height", "across": "diameter",
    "on a side": "side", "on each side": "side", "sides": "side count", "diagonals":
        "diagonal count",
}  # fmt: skip
_FACTOR = r"(?:(?:\\sqrt ?(?:\{[\d.]+\}|\d)|sqrt\([\d.]+\)|√[\d.]+|\\?pi\b|π)(?:/\d+)?)"
_AMOUNT = re.compile(rf"(?:{NUMBER}(?: ?\*? ?{_FACTOR})*|{_FACTOR})")
_NO_UNIT = r"(?:square |cubic )?units?\b"
_LENGTH_OF = (
    r"\b(?:lengths?|measures?) of (?=(?:the|an?|its|each|1) (?:other |shorter |longer |interior "
    r"|exterior |corresponding |circle |sphere |square |cube |rectangle )?"
    r"(?:side|edge|diagonal|leg|hypotenuse|radius|diameter|base|altitude|arc|angle))"
    r"|(?:(?<=side)|(?<=sides)|(?<=edge)|(?<=edges)|(?<=diagonal)|(?<=diagonals)|(?<=leg)|(?<=legs)"
    r"|(?<=base)|(?<=bases)|(?<=hypotenuse)|(?<=radius)|(?<=diameter))(?: of| with| has"
    r"| have)?[ -]lengths?\b"
)
_REWORDINGS = [
    (r"(?<=[a-z])'s\b(?<!what's)", ""),
    (r"\b(the|with|whose|its) 2 (?=legs|bases|diagonals|parallel sides)", r"\1 "),
    (r"\b(?:degree|radian) measure\b(?<=degree measure)", "measure"),
    (r"\barea of the (?:curved|lateral) surface", "lateral area"),
    (
        r"\b(?:congruent|equal) sides(?=.*isosceles)|(?<=isosceles triangle with )(?:congruent"
        r"|equal) sides",
        "legs",
    ),
    (r"(?: is)? inscribed in a circle (?:of|with) radius", " with circumradius"),
    (
        r"\b(circle|sphere)(?: is)? inscribed in a (?:square|cube) (?:of|with) (?:side|edge)"
        r"(?: length)?",
        r"\1 with diameter",
    ),
    (
        r"\bratio of (?:the|its) length to (?:the|its) width is (\d+) ?: ?([1-9]\d*)",
        r"length is \1/\2 times width",
    ),
    (r"\btwice\b", "2 times"),
    (r"\b(interior|exterior) angles(?: each)?(?= of \d| measuring)", r"\1 angle"),
    (r"\b(?:radius )?r ?=", "radius"),
    (r"\b(?:height )?h ?=", "height"),
    (r"\ban? (\d+)-(\d+)-(\d+)(?<!-90) triangle$", r"a triangle with sides \1, \2, \3"),
    (r"(?<=is )half\b(?: of)?", "1/2 times"),
    (r"\btriangle [A-Z]{3}\b(?!.*[A-Z]{2})", "triangle"),
]
_RELATED = re.compile(
    r"(?: (?P<way>more|longer|greater|less|shorter) than (?:(?P<times>\d+(?:/[1-9]\d*)?) times )?"
    r"| times )"
    r"(?:the |its )?(?P<other>width|length|height|base|radius)\b"
)
_JOINING = re.compile(
    r"(?:what(?:'s)?|is|are|find|calculate|compute|determine|work out|the|an?|of|with|has|have"
    r"|having"
    r"|whose|and|that|which|if|its|it|this|given|when|each|measures?|measuring|equals?|equal to|in"
    r"|for|does|there|long|how long|particular|certain|corresponding|a total of|contain)\b|[.,?=:-]"
)


@dataclass
class _Story:
    figures: list[str] = field(default_factory=list)
    given: list[tuple[str, str, Powers]] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)  # measures that have no amount so far
    target: Powers = ()


def translate(story: str) -> str | None:
    text = re.sub(r"\b(\d+)-(?:sided polygon|gon)\b", r"polygon with \1 sides", story)
    text = re.sub(r"\b[A-Z][a-z]+\b|(?:^|(?<=\. ))A\b", lambda word: word[0].lower(), text)
    for pattern, replacement in _REWORDINGS:
        text = re.sub(pattern, replacement, text)
    if len(re.findall(rf"\ban? (?:{'|'.join(_FIGURES.values())})\b", text)) > 1:
        return None
    text = re.sub(r"(,? in [a-z ]+),(?= of)", r" \1 of the", text)
    text = re.sub(
        rf"\b(?:in|(?:the number of|how many)(?= {_NO_UNIT} (?:are )?in)) {_NO_UNIT}", "", text
    )
    text = re.sub(
        r"(lengths?|measures?)(,? in [a-z ]+? of the)( of (?:\w+ )+?(?:side|diagonal|angle|leg"
        r"|hypotenuse))",
        r"\1\3\2",
        text,
    )
    text = re.sub(r"\b(side|leg|base|diagonal)[ -]lengths\b", r"\1s", text)
    text = re.sub(_LENGTH_OF, "", text)
    found, position = _Story(), 0
    while position < len(text):
        if text[position] == " ":
            position += 1
        elif (end := _read_piece(found, text, position)) is None:
            return None
        else:
            position = end
    return _formal(found)


def _named(table: dict[str, str], text: str, position: int) -> tuple[str, int] | None:
    for name, pattern in table.items():
        if match := re.compile(rf"(?:{pattern})\b").match(text, position):
            return name, match.end()
    return None


def _read_piece(story: _Story, text: str, position: int) -> int | None:
    asking = re.compile(r"(?:in|number of|how many) ").match(text, position)
    if asking and not story.target and (unit := read_phrase(text, asking.end(), ("a",))):
        story.target = unit.powers
        return unit.end
    if (figure := _named(_FIGURES, text, position)) is not None:
        story.figures.append(figure[0])
        return figure[1]
    if (measure := _named(_MEASURES, text, position)) is not None:
        if re.compile(rf",? (?:and )?(?:the |its )?(?:{'|'.join(_MEASURES.values())})\b").match(
            text, measure[1]
        ):
            return None  # two measures are asked for
        story.waiting.append(measure[0])
        return measure[1]
    if _AMOUNT.match(text, position):
        return _read_amounts(story, text, position)
    joining = _JOINING.match(text, position)
    return joining and joining.end()


def _amount(text: str, position: int) -> tuple[str, Powers, int] | None:
    if not (found := _AMOUNT.match(text, position)):
        return None
    gap = found.end() + (text[found.end() : found.end() + 1] in (" ", "-"))
    if bare := re.compile(_NO_UNIT).match(text, gap):
        return found[0], (), bare.end()
    preposition = re.compile(r"in (?!and|by|x\b|long|wide|high|tall)[a-z]").match(text, gap)
    unit = None if preposition else read_phrase(text, gap)
    return found[0], unit.powers if unit else (), unit.end if unit else found.end()


def _read_amounts(story: _Story, text: str, position: int) -> int | None:
    """One amount, a list such as `3, 4 and 5 cm`, or dimensions such as `3 by 4`."""
    amounts: list[tuple[str, Powers]] = []
    start, joints = position, set()
    plural = re.search(r"(?:sides|legs|bases|diagonals|axes|dimensions)\b[^\d.?]*$", text[:start])
    while amount := _amount(text, position):
        amounts.append(amount[:2])
        end = amount[2]
        joint = re.compile(r"[ -]?(by|x|×|\\times)[ -]?" + r"|,? and |, ?" * bool(plural)).match(
            text, end
        )
        if not joint:
            break
        position = joint.end()
        joints |= {joint[1]}
    if len(amounts) == 1 and story.waiting and (related := _RELATED.match(text, end)):
        return _read_relation(story, related, *amounts[0])
    after = _named({**{w: w for w in _AFTER_AMOUNT}, "long": "long"}, text, end + 1)
    beside = re.compile(r" (?:in )?").match(text, end)
    measure = beside and _named(_MEASURES, text, beside.end())
    if (len(amounts) > 1 and any(joints)) or story.waiting[-1:] == ["dimensions"]:
        story.waiting = [name for name in story.waiting if name != "dimensions"]
        names = ["length", "width", "height"][: len(amounts)]
    elif after and (after[0] != "long" or " wide" in text):
        names, end = [_AFTER_AMOUNT.get(after[0], "length")], after[1]
    elif measure and (re.search(r"\ban? $", text[:start]) or (beside and beside[0] == " in ")):
        names, end = [measure[0]], measure[1]
    elif story.waiting:
        names = [story.waiting.pop()] * len(amounts)
    else:
        return None
    if len(names) != len(amounts):
        return None
    story.given += [
        (name, value, unit or amounts[-1][1])
        for name, (value, unit) in zip(names, amounts, strict=True)
    ]
    return end


def _read_relation(story: _Story, related: re.Match[str], amount: str, unit: Powers) -> int | None:
    """ "The length is 3 cm more than twice the width." """
    if related["way"]:
        sign = "-" * (related["way"] in ("less", "shorter"))
        value = f"{related['times'] or 1} times {related['other']} plus {sign}{amount}"
    elif unit:
        return None
    else:
        value = f"{amount} times {related['other']}"
    story.given.append((story.waiting.pop(), value, unit))
    return related.end()


def _formal(story: _Story) -> str | None:
    measures = [name for name, _, _ in story.given] + story.waiting
    figures = story.figures or ["right triangle"] * ("hypotenuse" in measures)
    if (
        not figures
        or len(story.waiting) != 1
        or not all(f" {max(figures, key=len)}".endswith(f" {name}") for name in figures)
    ):
        return None
    figure, asked = max(figures, key=len), story.waiting[0]
    if (
        figure == "right triangle"
        and {"base", "height"} <= set(measures)
        and "hypotenuse" not in measures
        and asked in ("area", "base", "height")
    ):
        figure = "triangle"
    if any(
        name in ANGLES and not unit and re.fullmatch(r"[0-6](?:\.\d+)?", value)
        for name, value, unit in story.given
    ):
        return None  # so small a number may well be in radians
    names: list[str] = []
    for name, _, _ in story.given:
        names.append(numbered(name.removeprefix("other "), names))
    wanted = numbered(asked.removeprefix("other "), names) if asked.startswith("other ") else asked
    general = re.sub(rf"(?:{'|'.join(POLYGONS)})$", "polygon", figure)
    units = [(name, unit) for name, _, unit in story.given] + [(asked, story.target)]
    if not model_for(general, [*names, wanted]) or not all(suits(n, u) for n, u in units if u):
        return None
    listed = ", ".join(
        f"{name.removeprefix('other ')} {value.replace(',', '')} "
        f"{unit_text(unit, _is_inch)}".strip()
        for name, value, unit in story.given
    )
    target = (
        f" in {unit_text(story.target, _is_inch)}"
        if story.target and unit_text(story.target) != "°"
        else ""
    )
    return f"{asked} of {figure}{f' with {listed}' if listed else ''}{target}"


def _is_inch(unit: Unit) -> bool:
    return unit.symbol == "in"
