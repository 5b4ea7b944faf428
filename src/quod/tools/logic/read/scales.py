"""The scale of an ordering: which words point to which end, and whether they all agree."""

from quod.tools.logic.read.connectives import UnclearError
from quod.tools.logic.read.words import base_form, stem, word_set

# Each scale's words for its two ends. A comparative stands for its superlative too.
_SCALES = [
    ("left", "right"),
    ("first before ahead earlier sooner front", "last after behind later back end"),
    ("top above over", "bottom below under beneath underneath"),
    ("taller longer", "shorter"),
    ("older elder", "younger newer recent"),
    ("bigger larger greater", "smaller"),
    ("heavier", "lighter"),
    ("faster quicker", "slower"),
    ("expensive dearer costlier pricier", "cheaper"),
    ("richer wealthier", "poorer"),
    ("higher", "lower"),
    ("better", "worse"),
    ("stronger", "weaker"),
    ("hotter warmer", "colder cooler"),
    ("wider", "narrower"),
    ("thicker", "thinner"),
    ("deeper", "shallower"),
    ("louder", "quieter"),
    ("harder difficult", "easier"),
    ("brighter", "dimmer"),
    ("farther further", "nearer closer"),
    ("north", "south"),
    ("west", "east"),
]
_POLES = {
    word: (ends[0].split()[0], sign)
    for ends in _SCALES
    for sign, words in zip((1, -1), ends, strict=True)
    for word in words.split()
}
_NOT_SYNONYMS = [{"taller", "longer"}, {"younger", "newer"}]
_PLACES = {"left": ("leftmost", "rightmost"), "first": ("first", "last"), "top": ("top", "bottom")}
_PLACES |= {"north": ("northernmost", "southernmost"), "west": ("westernmost", "easternmost")}
_MEASURED_BY = {"weigh": "heavier", "cost": "expensive", "be": "bigger"}
# Verbs that only place their subject, and so never make a second scale.
_PLACING = word_set("be sit seat stand lie live come park locate position stack put go")
_FINISHING = word_set("finish rank place")


def comparative(superlative: str) -> str | None:
    """ "taller" for "tallest"."""
    irregular = {"best": "better", "worst": "worse", "leftmost": "left", "rightmost": "right"}
    irregular |= {"topmost": "top", "bottommost": "bottom"}
    if superlative in irregular:
        return irregular[superlative]
    return superlative[:-2] + "r" if superlative.endswith("est") and len(superlative) > 5 else None


def is_direction(word: str) -> bool:
    return word in _POLES


class Scale:
    """Raises UnclearError when a puzzle's words do not all measure one thing."""

    def __init__(self) -> None:
        self._flip = 1
        self._families: set[str] = set()
        self._words: set[str] = set()
        self._verbs: set[str] = set()
        self._counted = False
        self._of_a_belonging: set[bool] = set()

    def start_from(self, word: str, more: bool = True) -> None:
        """Make place 1 the end that the word points to."""
        self._flip = 1
        self._flip = 1 if self.toward_first(word, "be") == more else -1

    def toward_first(self, word: str, verb: str) -> bool:
        """Whether the word points to place 1. An empty word means more of the verb."""
        word = word or _MEASURED_BY.get(verb, "higher")
        graded = (word + "er", word + "r", word + word[-1] + "er", word[:-1] + "ier")
        word = next((form for form in graded if form in _POLES), word)  # "less tall"
        family, sign = _POLES.get(word, (stem(word), 1))
        if verb in _FINISHING and family in ("top", "higher", "better"):
            family = "first"
        self._families.add(family)
        self._words.add(word)
        self.note_verb(verb)
        return sign == self._flip

    def note_measured(self, belonging: str | None) -> None:
        """What a comparison measures: the members, or something of theirs, such as "hair"."""
        self._of_a_belonging.add(bool(belonging))
        if belonging:
            self.note_verb(base_form(belonging))

    def counts_from_first(self, verb: str) -> bool:
        """Whether "second", with no direction given, counts from place 1."""
        self._counted = True
        self.note_verb(verb)
        return self._flip == 1

    def note_verb(self, verb: str) -> None:
        if verb in ("look", "seem", "appear", "feel", "want", "sound", "act"):
            raise UnclearError  # to look older is not to be older
        if verb not in _PLACING and verb not in _MEASURED_BY:
            self._verbs.add("finish" if verb in _FINISHING else verb)

    @property
    def has_direction(self) -> bool:
        return bool(self._families or self._counted)

    @property
    def is_measure(self) -> bool:
        """Whether it is a quantity, such as height, in which two things could tie."""
        return bool(self._families - _PLACES.keys())

    def first_place(self) -> str:
        """What place 1 means. Call it once the whole puzzle is read."""
        if len(self._families) > 1 or len(self._verbs) > 1:
            raise UnclearError
        if any(pair <= self._words for pair in _NOT_SYNONYMS):
            raise UnclearError
        family = next(iter(self._families), "first")
        if len(self._of_a_belonging) > 1 and family not in ("faster", "higher", "better"):
            raise UnclearError  # to have an older car is not to be older
        if self._counted and family not in ("first", "left"):
            raise UnclearError
        if family in _PLACES:
            return _PLACES[family][self._flip == -1]
        used = sorted(self._words, key=lambda w: (_POLES.get(w, (w, 1))[1] != self._flip, w))
        word = used[0]
        if _POLES.get(word, (word, 1))[1] != self._flip:
            ends = next((ends for ends in _SCALES if word in " ".join(ends).split()), None)
            if ends is None:
                return f"least {word}"
            word = ends[self._flip == -1].split()[0]
        irregular = {"better": "best", "worse": "worst"}
        return irregular.get(word) or (word[:-1] + "st" if word.endswith("er") else f"most {word}")
