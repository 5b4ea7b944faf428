"""Knapsacks: a capacity, and items with weights and values, as two lists or one by one."""

import re
from collections import defaultdict

from quod.tools.constraints.language.english.assembly import Translation
from quod.tools.constraints.numerals import with_digits

_AMOUNT = r"\d+(?:\.\d+)?"
_UNITS = {"kg": "kg|kilograms?|kilos?", "g": "g|grams?", "lb": "lbs?|pounds?"}
_UNIT = rf"(?: ?(?:{'|'.join(_UNITS.values())})\b)?"
_WEIGHT = rf"{_AMOUNT}{_UNIT}"
_PRICE = rf"{_AMOUNT}(?: dollars)?"
_IS = r"(?: (?:of|is|are))?(?: ?[:=])? ?"
_BAG = r"(?:knapsack|backpack|rucksack|bag)"
_WORTH = r"(?:total )?(?:value|profit)"
_NAME = r"(?:item )?(?:an? |the )?(?P<name>(?!(?:and|each|item|items)\b)[a-z]\w*|(?<=item )\d+)"
_PAIR = rf"\({_AMOUNT}, ?{_AMOUNT}\)"


def _list(entry: str) -> str:
    return rf"[\[{{(]?{entry}(?:(?:(?:,? and |, ?){entry})+|(?: (?!0\d){entry})+(?! items))[\]}})]?"


# A named group is a fact. The other words restate what every knapsack problem asks.
_PHRASES = [
    re.compile(rf"(?:{phrase})(?!\w)")
    for phrase in (
        rf"(?:(?P<whole>0[/-]1)|(?P<unbounded>unbounded)|(?P<fractional>fractional))"
        rf" (?P<asks>{_BAG})",
        r"(?:(?:weight |maximum )?capacity(?: [wc](?= ?=))?|w(?= ?=)|weight limit|"
        rf"max(?:imum)? weight){_IS}(?P<capacity>{_WEIGHT})",
        rf"{_BAG} (?:that |which )?(?:holds|can hold|can carry|carries) (?:at most |up to )?"
        rf"(?P<capacity>{_WEIGHT})",
        rf"weights{_IS}(?P<weights>{_list(_WEIGHT)})",
        rf"(?:values|profits){_IS}(?P<values>{_list(_PRICE)})",
        rf"\((?:(?P<weight_first>weight, value)|value, weight)\)(?: pairs)?{_IS}"
        rf"(?P<pairs>{_list(_PAIR)})",
        rf"{_NAME}(?: (?:weighs|(?:has|with) (?:a )?weight(?: of)?)|: weight| \(weight) "
        rf"(?P<weight>{_WEIGHT})(?:,? and|,) (?:(?:is )?worth|(?:has )?(?:a )?value(?: of)?) "
        rf"(?P<value>{_PRICE})\)?",
        r"each item (?:can|may) be (?:taken|used|chosen|packed) "
        r"(?:(?P<whole>(?:at most |only )?once)|(?P<unbounded>any number of times))",
        rf"(?:what is|find) the (?P<asks>max(?:imum)?|greatest|highest|best)(?: possible)? {_WORTH}"
        r"(?: (?:that )?(?:i|you|we|it) can (?:carry|hold|take|pack|get)"
        r"| that (?:fits|can be (?:carried|put|packed)) in(?:to)?)?",
        r"(?:which items should (?:i|you|we) (?:take|pack|choose) to )?"
        rf"(?P<asks>maximi[sz]e) (?:the )?{_WORTH}",
        rf"(?P<asks>solve|{_BAG} problem|^knapsack(?=:))",
        r"(?:there are |(?:i|you|we) have )?(?P<count>\d+) items",
        r"n ?= ?(?P<count>\d+)",
        rf"{_BAG}(?: of(?= capacity))?|items|problem|the|this|an?"
        r"|my|and|with|for|given|has|have|i|respectively",
    )
]
_KINDS = {
    "whole": ("bool take[Items]", "Each item is taken whole, at most once."),
    "unbounded": ("int take[Items] >= 0", "Each item may be taken any number of times."),
    "fractional": ("real take[Items] in 0..1", "Any fraction of an item may be taken."),
}


def translate(sentences: list[str]) -> Translation | None:
    text = with_digits(". ".join(sentences).lower())
    said = _facts(text) if re.search(_BAG, text) else None
    if not said or not said["asks"] or len(said["capacity"]) != 1:
        return None
    units = [unit for unit, forms in _UNITS.items() if re.search(rf"\d ?(?:{forms})\b", text)]
    kinds = [kind for kind in _KINDS if said[kind]] or ["whole"]
    items = _items(said)
    # In 1,200 the comma may or may not separate two numbers.
    unclear = len(units) > 1 or len(kinds) > 1 or re.search(r"\d,\d{3}\b", text)
    if not items or unclear or any(int(count) != len(items) for count in said["count"]):
        return None
    weights, values = (
        ", ".join(f"{name}: {amounts[part]}" for name, amounts in items.items()) for part in (0, 1)
    )
    capacity, (declaration, note) = _numbers(said["capacity"])[0], _KINDS[kinds[0]]
    lines = [
        f"let weight = {{{weights}}}",
        f"let worth = {{{values}}}",
        "set Items = keys(weight)",
        declaration,
        f"sum(weight[i] * take[i] for i in Items) <= {capacity}",
        "maximize sum(worth[i] * take[i] for i in Items)",
    ]
    return [(line, line) for line in lines], [note]


def _facts(text: str) -> dict[str, list[str]] | None:
    said: dict[str, list[str]] = defaultdict(list)
    at = 0
    while (at := len(text) - len(text[at:].lstrip(" .,:"))) < len(text):
        match = next(filter(None, (phrase.match(text, at) for phrase in _PHRASES)), None)
        if match is None:
            return None
        for name, words in match.groupdict().items():
            said[name] += [words] if words else []
        at = match.end()
    return said


def _numbers(texts: list[str]) -> list[str]:
    return re.findall(_AMOUNT, " ".join(texts))


def _items(said: dict[str, list[str]]) -> dict[str, tuple[str, str]] | None:
    """Each item's weight and value, if they are stated in just one way."""
    lists = [len(said[name]) for name in ("weights", "values", "pairs")]
    if lists == [0, 0, 1] and not said["name"]:
        both = _numbers(said["pairs"])
        weights, values = (both[::2], both[1::2])[:: 1 if said["weight_first"] else -1]
    elif lists == [1, 1, 0] and not said["name"]:
        weights, values = _numbers(said["weights"]), _numbers(said["values"])
    elif lists == [0, 0, 0]:
        weights, values = _numbers(said["weight"]), _numbers(said["value"])
    else:
        return None
    names = said["name"] or [str(place) for place in range(1, len(weights) + 1)]
    if not 1 < len(set(names)) == len(weights) == len(values):
        return None
    labels = [f"item{name}" if name.isdigit() else f'"{name}"' for name in names]
    return dict(zip(labels, zip(weights, values, strict=True), strict=True))
