"""Parses and prints mathematics that holds quantities.

Two heads join the notation's own: `quantity`, whose text is its unit and whose argument is its
number, and `physical`, whose text names a constant.
"""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace

from quod.core.errors import InputError
from quod.notation import NotationError, Scope, parse, to_latex, to_text
from quod.notation.tree import (
    COMPARISONS,
    Node,
    free_symbols,
    joined,
    node,
    number,
    rewrite,
    substitute,
    walk,
)
from quod.tools.errors import AmbiguityError, BeyondRulesError
from quod.tools.quantities import ambiguity, temperatures
from quod.tools.quantities.constants import CONSTANTS, DOUBTFUL_LETTERS, LETTERS, SYMBOLS
from quod.tools.quantities.literals import Evidence, Literal, find_literals, split_target
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.units import (
    Powers,
    dimension_of,
    is_reading,
    lone,
    unit_latex,
    unit_text,
)

LEAVES = frozenset({"quantity", "physical"})
_ARITHMETIC = LEAVES | {"number", "symbol", "constant", "add", "mul", "neg", "div", "pow"}
_ARITHMETIC |= {"percent", "degrees", "call"}
_COEFFICIENT = re.compile(r"(?<![\w.^/])(\d+/\d+) (?=[^\W\d])")  # as in `1/2 m v^2`
_BESIDE_A_WORD = re.compile(  # so that a product of names does not print as one name
    r"(\\mathrm\{[\w\\]+\}) (?=\\mathrm|\w)|(?<=[\w}])(?<!\\cdot)(?<!\\times) (?=\\mathrm)"
)
_RANGE = re.compile(r"[\d.,]+-")  # the start of `5-10 km`
_PLACEHOLDER = 9000  # Q_9000, Q_9001... stand for quantities while the grammar reads the rest


@dataclass
class Expression:
    tree: Node
    targets: tuple[Powers, ...] = ()
    assumptions: list[str] = field(default_factory=list)
    lookalikes: dict[str, str] = field(
        default_factory=dict
    )  # a name, and a quantity that spells it

    @property
    def has_units(self) -> bool:
        return bool(self.targets) or holds_units(self.tree)

    @property
    def is_arithmetic(self) -> bool:
        """Whether it is a calculation with numbers, or a comparison of two with units."""
        compared = self.tree.head in COMPARISONS and self.has_units
        parts = self.tree.args if compared else (self.tree,)
        return all(part.head in _ARITHMETIC for side in parts for part in walk(side))


def holds_units(tree: Node) -> bool:
    return any(part.head in LEAVES for part in walk(tree))


def quantity(magnitude: Node, powers: Powers) -> Node:
    return Node("quantity", (magnitude,), unit_text(powers)) if powers else magnitude


def read_expression(text: str, names: Collection[str], with_units: bool) -> Expression:
    """Raises InputError. Names that are not defined are left in the tree as symbols."""
    head, targets = split_target(text) if with_units else (text, ())
    literals = find_literals(head, names, prefer_units=True) if with_units else []
    notes = [note for q in literals for note in _doubts(q, head, names, converted=bool(targets))]
    literals, targets = ambiguity.settle(literals, targets, notes)
    if ambiguity.needs_interpreting(head, literals, targets):
        raise BeyondRulesError(
            "The sizes of these units do not settle it. Write the formula that is meant."
        )
    if len(literals) == 1 and _RANGE.fullmatch(head[: literals[0].start]):
        raise BeyondRulesError("A range is two quantities. Write each on a line of its own.")
    plain, values = _with_placeholders(head, literals)
    plain = _COEFFICIENT.sub(r"(\1) ", plain)
    words = re.findall(r"[^\W\d]\w*", plain)
    constants = {w: SYMBOLS[w] for w in words if w in SYMBOLS and w not in names}
    letters = LETTERS | (DOUBTFUL_LETTERS if targets else {}) if with_units else {}
    thermal = any(u.dimension == temperatures.TEMPERATURE for q in literals for u, _ in q.powers)
    taken = {*names, "c"} if thermal else names  # beside a temperature, c is a specific heat
    letters = {letter: name for letter, name in letters.items() if letter not in taken}
    scope = Scope(variables=frozenset({*names, *values, *constants}), words=True)
    try:
        parsed = parse(plain, scope)
        unknown = [name for name in free_symbols(parsed.tree) if name not in scope.variables]
        if unknown and all(set(name) <= {*names, *letters} for name in unknown):
            parsed = parse(plain, replace(scope, words=False))  # `mgh` is m*g*h
    except NotationError as error:
        if not values:
            raise
        reason = re.sub(r"Q_9\d{3}", "a quantity", str(error).split("\n")[0])
        raise InputError(f"{reason}\n  {text}") from None
    for letter in free_symbols(parsed.tree):
        if letter in letters:
            constants[letter] = letters[letter]
            notes.append(f"{letter} is {CONSTANTS[letters[letter]].description}.")
    values |= {word: Node("physical", text=name) for word, name in constants.items()}
    tree = rewrite(substitute(parsed.tree, values), _with_unit_attached)
    is_ratio = tree.head == "call" and tree.text in ambiguity.TRIGONOMETRIC
    if is_ratio and targets and unit_text(targets[0]) in ("°", "rad"):
        raise BeyondRulesError("The unit belongs to the angle, as in sin(30°).")
    tree = temperatures.with_rises(tree, notes)
    notes += [note for note in parsed.assumptions if "Q_9" not in note]
    return Expression(tree, targets, notes, _lookalikes(head, literals, names))


def _lookalikes(text: str, literals: list[Literal], names: Collection[str]) -> dict[str, str]:
    """`2 h` and `2mg` may be products, where h, or m and g, have values."""
    found: dict[str, str] = {}
    for literal in (literal for literal in literals if len(literal.words) == 1):
        word, source = literal.words[0], text[literal.start : literal.end]
        if len(word) < 3 and all(letter in names for letter in word):
            found |= dict.fromkeys(word, source)
    return found


def _doubts(literal: Literal, text: str, names: Collection[str], converted: bool) -> Iterator[str]:
    """What was assumed in reading a quantity."""
    word, source = literal.words[0], text[literal.start : literal.end]
    if all(word in names for word in literal.words):
        leads = re.search(r"(?:^|[-+(]) *$", text[: literal.start])
        factor = re.match(r" *[*/·] *\(?([^\W\d]\w*)", text[literal.end :])
        halves = literal.number == "2" and text[: literal.start].rstrip().endswith("/")  # v^2 / 2 g
        if ((leads and factor and factor[1] in names) or halves) and literal.powers:
            raise AmbiguityError(
                f"`{source}` is ambiguous, since {word} is both a name and a unit. Write "
                f"`{literal.number}*{word}` or `{literal.number} {literal.powers[0][0].plural}`."
            )
        yield f"{word} after a number is the unit, not the name; write * to multiply."
    elif literal.evidence == Evidence.NONE and literal.powers and not converted:
        yield f"{word} means {literal.powers[0][0].plural}."
    if literal.ratio and literal.number.startswith("1/") and word.endswith("Hz"):
        raise AmbiguityError(
            f"`{source}` is ambiguous. Write `1 / ({source[2:]})` or `({literal.number}) {word}`."
        )
    if literal.ratio:
        yield f"{source} is ({literal.number}) {unit_text(literal.powers)}."
    if len(literal.words) > 2 and re.search(r"[a-zA-Z]/[^\s()/*·]+[*· ]+[^\s/]", source):
        yield f"The unit of {source} is {unit_text(literal.powers)}."


def _with_placeholders(text: str, literals: list[Literal]) -> tuple[str, dict[str, Node]]:
    plain, position = "", 0
    values: dict[str, Node] = {}
    previous: Literal | None = None
    for literal in literals:
        between = text[position : literal.start]
        magnitude = parse(literal.number.replace("x", "*")).tree if literal.number else number(1)
        position, name = literal.end, f"Q_{_PLACEHOLDER + len(values)}"
        if previous and literal.number and re.fullmatch(r",? ?(?:and )?", between):
            before = text[: literal.start]  # in `max(1 km, 1 m)`, the comma parts two arguments
            listed = "," in between and sum(map(before.count, "([{")) > sum(
                map(before.count, ")]}")
            )
            if _is_smaller_part(previous, literal) and not listed:  # 5 ft 3 in
                last = next(reversed(values))
                parts = values[last].args if values[last].head == "add" else (values[last],)
                values[last] = node("add", *parts, quantity(magnitude, literal.powers))
                previous = literal
                continue
            if not between.strip():
                raise InputError.at("An operator is missing here.", text, literal.start)
        if literal.number and re.search(r"[\d.] *$", between):
            raise InputError.at("An operator is missing here.", text, literal.start)
        signed = re.search(r"(?:^|[-+*/(,<>=] *)(- *)$", plain + between)
        if signed and is_reading(literal.powers) and between.endswith(signed[1]):
            between, magnitude = between.removesuffix(signed[1]), node("neg", magnitude)
        plain += f"{between} {name} "
        values[name] = quantity(magnitude, literal.powers)
        previous = literal
    return plain + text[position:], values


def _with_unit_attached(tree: Node) -> Node:
    """`(2 + 3) m` is one quantity, and no product."""
    last = tree.args[-1] if tree.head == "mul" else tree
    if last is tree or last.head != "quantity" or last.args[0] != number(1):
        return tree
    magnitude = joined("mul", tree.args[:-1])
    return (
        tree
        if holds_units(magnitude) or free_symbols(magnitude)
        else replace(last, args=(magnitude,))
    )


def _is_smaller_part(first: Literal, second: Literal) -> bool:
    large, small = lone(first.powers), lone(second.powers)
    if not (large and small) or large.zero or small.zero:
        return False
    return dimension_of(first.powers) == dimension_of(second.powers) and small.scale < large.scale


def written(tree: Node, spell: Callable[[Powers], str] = unit_text) -> str:
    """Text that `read_expression` reads back."""

    def leaf(part: Node) -> str:
        if part.head == "physical":
            return part.text
        unit, magnitude = spell(known_unit(part.text)), to_text(part.args[0])
        if not re.fullmatch(r"-?[\d.]+(?:e[-+]?\d+|\*10\^-?\d+)?", magnitude):
            magnitude = f"({magnitude})"
        only = lone(known_unit(part.text))
        if magnitude == "1" and only and unit == only.plural:
            unit = only.singular
        return f"{magnitude}{'' if unit == '°' else ' '}{unit}"

    skeleton, leaves = _skeleton(tree)
    text = to_text(skeleton)
    if leaves or any(len(name) > 1 for name in free_symbols(tree)):
        text = re.sub(r"(?<=\S)([*/])(?=\S)", r" \1 ", text)
    return _filled(text, r"Q_(9\d{3})", leaves, leaf, "({})")


def typeset(tree: Node) -> str:
    def leaf(part: Node) -> str:
        if part.head == "physical":
            return rf"\text{{{part.text.replace('_', ' ')}}}"
        magnitude = to_latex(part.args[0])
        if part.args[0].head == "add":
            magnitude = rf"\left({magnitude}\right)"
        return rf"{magnitude}\,{unit_latex(known_unit(part.text))}"

    skeleton, leaves = _skeleton(tree, slashed=False)
    latex = to_latex(skeleton)
    latex = re.sub(
        r"(?<=[\w}])(?<!\\cdot)(?<!\\times)(?:\s|\\,)*(?=Q_\{9\d{3}\})", r" \\cdot ", latex
    )
    latex = _BESIDE_A_WORD.sub(lambda found: rf"{found[1] or ''} \cdot ", latex)
    return _filled(latex, r"Q_\{(9\d{3})\}", leaves, leaf, r"\left({}\right)")


def _skeleton(tree: Node, slashed: bool = True) -> tuple[Node, list[tuple[Node, bool]]]:
    """The tree with a placeholder for each quantity, and whether each needs brackets."""
    leaves: list[tuple[Node, bool]] = []

    def hide(parent: Node) -> Node:
        parts = list(parent.args)
        for place, part in enumerate(parts):
            if part.head in LEAVES:
                compound = (
                    slashed and parent.head == "div" and place == 1 and not part.text.isalpha()
                )
                negative = place > 0 and bool(part.args) and part.args[0].head != "number"
                tight = parent.head in ("pow", "percent", "degrees", "neg") and (
                    parent.head != "neg" or (part.args[:1] and part.args[0].head == "neg")
                )
                bracket = part.head == "quantity" and bool(tight or compound or negative)
                parts[place] = Node("symbol", text=f"Q_{_PLACEHOLDER + len(leaves)}")
                leaves.append((part, bracket))
        return Node(parent.head, tuple(parts), parent.text)

    return rewrite(node("items", tree), hide).args[0], leaves


def _filled(
    text: str, pattern: str, leaves: list[tuple[Node, bool]], leaf: Callable[[Node], str], wrap: str
) -> str:
    def fill(found: re.Match[str]) -> str:
        part, bracket = leaves[int(found[1]) - _PLACEHOLDER]
        return wrap.format(leaf(part)) if bracket else leaf(part)

    return re.sub(pattern, fill, text) if leaves else text
