"""The cast of a logic-grid puzzle: named people or a row of houses, and the kinds of value."""

import re
from dataclasses import dataclass, field

from quod.tools.constraints.language.english.assembly import Statement

BEING = "is"  # the verb of a kind such as a job, whose values describe a person
LIVING = "liv"  # what `verb_of` makes of "lives"
_COLOURS = (
    "red|green|blue|yellow|white|ivory|black|brown|orange|purple|pink|grey|gray|violet|cream|beige"
)
# Verbs that give someone a value even where no sentence introduces its kind.
_VERBS = {
    "owns": "own owns owner keep keeps keeper kept have has with rear rears raise raises",
    "drinks": "drink drinks drinker drunk",
    "smokes": "smoke smokes smoker smoked",
    "plays": "play plays player played",
    "drives": "drive drives driver driven",
    "eats": "eat eats eater eaten",
    "grows": "grow grows grower grown",
    "wears": "wear wears wearer worn",
    "likes": "like likes love loves lover",
}
_VERB_OF = {form: verb for verb, forms in _VERBS.items() for form in forms.split()}
_NO_VALUE = re.compile(
    r"\b(?:an?|the|no|not|nothing|none|neither|either|n?or|and|more|less|only|same|other|some|any"
    r"|every|each|both|all|one|two|three|who|that|it|is|in|on|at|to|of|as|lives?|next|too|also"
    rf"|never|house|person|man|woman|he|she|they|\w+one|\w+body|{'|'.join(_VERB_OF)})\b",
    re.IGNORECASE,
)
_TWO_OF_A_KIND = re.compile(r'(\w+)\[(\w+)\] = [\w" ]+ and \(\1\[\2\] = ')


def verb_of(word: str) -> str:
    if word in ("is", "are"):
        return BEING
    return _VERB_OF.get(word) or re.sub(r"(?:ies|y|es|e|s)$", "", word)


def alike(verb: str) -> set[str]:
    """Whoever drinks tea has tea, but whoever wants a cat need not have one."""
    return {verb, "owns"} if verb in _VERBS and verb != "likes" else {verb}


def _key(value: str) -> str:
    return value.lower().removesuffix("s")


def _formal(value: str) -> str:
    return value if value.isalpha() else f'"{value}"'


@dataclass
class Kind:
    name: str
    values: list[str]  # as formal text
    verbs: set[str]
    words: str
    noun: str  # what may follow a value, as in "the red house"


@dataclass
class Grid:
    people: list[str] = field(default_factory=list)
    houses: int = 0
    kinds: dict[str, Kind] = field(default_factory=dict)  # those that a sentence introduced
    assumptions: list[str] = field(default_factory=list)
    _known: dict[str, tuple[Kind, str]] = field(default_factory=dict)
    _spellings: dict[str, str] = field(default_factory=dict)
    _articles: dict[str, bool] = field(default_factory=dict)  # "the Swede" has one, "Ann" none

    @property
    def index(self) -> str:
        return f"1..{self.houses}" if self.houses else "People"

    def introduce(self, name: str, values: list[str], verbs: set[str], words: str) -> Kind | None:
        keys = [*map(_key, values), *self._known, *map(_key, self.people)]
        fits = len(values) == self.houses or (self.people and len(values) >= len(self.people))
        if not fits or name in self.kinds or len(set(keys)) < len(keys):
            return None
        if self.people and len(values) > len(self.people):
            self.assumptions.append(
                "If a clue or a question speaks of who has a value, someone has it."
            )
        noun = "house" if verbs == {LIVING} else name
        kind = self.kinds[name] = Kind(name, list(map(_formal, values)), verbs, words, noun)
        self._known |= {_key(value): (kind, _formal(value)) for value in values}
        return kind

    def test(self, verb: str, item: str, who: str) -> str | None:
        """That `who` has the item, as the verb says."""
        if verb == BEING and (described := re.fullmatch(r"(an? |the )?([A-Z][a-z]+)", item)):
            self._articles[described[2]] = self._articles.get(described[2]) or bool(described[1])
        item = re.sub(r"^(?:an?|the) | as (?:a pet|pets)$", "", item)
        head, _, noun = item.rpartition(" ")
        for said, trailing in ((item, ""), (head, noun)):
            kind, value = self._known.get(_key(said), (None, ""))
            if kind and trailing in ("", kind.noun):
                if not kind.verbs and verb in _VERBS:  # a bare list takes the first verb used
                    kind.verbs = alike(verb)
                return f"{kind.name}[{who}] = {value}" if verb in kind.verbs else None
        return self._inferred(verb, item, who) if self.houses else None

    def _inferred(self, verb: str, item: str, who: str) -> str | None:
        """In a row of houses, the verb alone may say what kind of thing an item is."""
        if verb == LIVING:
            name, item = "colour", item.removesuffix(" house")
            plain = re.fullmatch(_COLOURS, item)
        elif verb == BEING:
            name, plain = "person", re.fullmatch("[A-Z][a-z]+", item)
        else:
            name = verb if verb in _VERBS else ""
            plain = re.fullmatch("[A-Za-z]+(?: [A-Za-z]+)?", item)
        if not name or not plain or _NO_VALUE.search(item) or name in self.kinds:
            return None
        return f"{name}[{who}] = {self._spellings.setdefault(_key(item), _formal(item))}"

    def complete(self, clues: list[Statement]) -> bool:
        """Add the kinds that only the clues mention, if each has one value for every house."""
        text = "\n".join(formula for formula, _ in clues)
        found: dict[str, dict[str, None]] = {}
        for name, value in re.findall(r'(\w+)\[\w+\] !?= ("[^"]+"|\w+)', text):
            if name not in self.kinds:
                found.setdefault(name, {})[value.strip('"')] = None
        # "Ann is Swedish" shows that what was taken for one kind is two.
        if found.keys() & {twice[1] for twice in _TWO_OF_A_KIND.finditer(text)}:
            return False
        if len({self._articles.get(person) for person in found.get("person", ())}) > 1:
            return False  # Ann may be the Swede
        if found:
            self.assumptions.append("No two houses have the same value of any kind.")
        return all(
            self.introduce(
                name,
                list(values),
                {{"person": BEING, "colour": LIVING}.get(name, name)},
                f"each house has a different one of {', '.join(values)}",
            )
            for name, values in found.items()
        )

    def declarations(self) -> list[Statement]:
        lines = [(f"set People = {{{', '.join(self.people)}}}", "the people")] * bool(self.people)
        for kind in self.kinds.values():
            lines.append((f"{kind.name}[{self.index}] in {{{', '.join(kind.values)}}}", kind.words))
            lines.append((f"all different({kind.name})", kind.words))
        return lines
