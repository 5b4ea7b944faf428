"""Reads puzzles about truth-tellers and liars."""

import re

from quod.tools.logic.formulas import Count, conjunction
from quod.tools.logic.limits import limit_names
from quod.tools.logic.problem import Cast, Problem, Statement, listed
from quod.tools.logic.read.assembly import Question, assemble
from quod.tools.logic.read.connectives import UnclearError
from quod.tools.logic.read.frames import Frame
from quod.tools.logic.read.island import Island
from quod.tools.logic.read.remarks import Remarks
from quod.tools.logic.read.sentences import sentences, unquoted, words_of
from quod.tools.logic.read.symbols import identifier
from quod.tools.logic.read.words import NUMBERS, singular

_SAYS = (
    r"(?:then |also )?(?:says|said|claims|claimed|states|stated|replies|replied|remarks|remarked"
    r"|declares|declared|asserts|asserted|adds|added|answers|answered|responds|responded|insists"
    r"|announces|announced|noted|notes|commented|comments|mentioned|exclaims|exclaimed"
    r"|expressed|observes|observed|maintains|retorts|retorted|was heard saying"
    r"|(?:tells|told) (?:you|me|us))"
)
_WHO = r"(?P<who>[A-Z]\w*)"
_SPEECH = [
    re.compile(form)
    for form in (
        rf"(?:[Tt]hen )?{_WHO} {_SAYS}(?: that)?[,:]? (?P<said>.+)",
        rf"""(?P<said>["'].+["']),? {_SAYS} {_WHO}\.?""",
        rf"""(?P<said>["'].+["']),? {_WHO} {_SAYS}\.?""",
        rf"""(?P<said>["'].+["']) [-–—] {_WHO}\.?""",
        rf"(?:According to|In a statement by|In the words of|As|In) {_WHO}"
        r"(?: puts? it|'s words)?[,:] (?P<said>.+)",
        rf"{_WHO} ?: (?P<said>.+)",
    )
]
_NEXT_SPEAKER = re.compile(rf"(?:[,;]? (?:and|but|while) |[,;] |(?<=[\"']) )(?=[A-Z]\w* {_SAYS}\b)")
_SILENT = re.compile(r"[A-Z]\w* (?:says nothing|said nothing|(?:is|stays|remains) silent)\.?")
_PEOPLE = r"(?:they|each(?: of them| one| person)?|[A-Z]\w*(?:(?: , | and | , and )[A-Z]\w*)+)"
_ASKING = r"(?:can you )?(?:determine|tell|identify|find|work out|figure out)(?: me)? "
_EVERYONE = re.compile(
    rf"(?:{_ASKING})?(?:who is (?:who|what|which)|which is which|what (?:are|is) {_PEOPLE}"
    rf"|what {_PEOPLE} (?:are|is)|what (?:kind|type)s? (?:are|is) {_PEOPLE}|solve the puzzle"
    r"|(?:what is |what are )?(?:the|their) (?:type|kind|role|identit(?:y|ie))s?"
    rf"(?: of {_PEOPLE})?"
    r"|(?:who|which) (?:is|are) (?:an? |the )?[\w -]+"
    r"(?: , (?:who (?:is )?)?(?:an? |the )?[\w-]+)?(?: ,)? and (?:who|which) "
    r"(?:is |are )?(?:an? |the )?[\w-]+)"
)


def read_knights(frame: Frame) -> Problem | None:
    pieces = [piece for premise in frame.premises for piece in _by_speaker(premise)]
    speeches = [next(filter(None, (form.fullmatch(p) for form in _SPEECH)), None) for p in pieces]
    if frame.closed_world or not any(speeches) or frame.ask in ("table", "conclusions"):
        return None
    try:
        narration = [piece for piece, speech in zip(pieces, speeches, strict=True) if not speech]
        island = Island.of(narration, [*pieces, frame.question])
        for speech in filter(None, speeches):
            island.meet(f"{speech['who']} is")
            for remark in sentences(unquoted(speech["said"])):
                island.meet(remark)
        if re.fullmatch(r"[Ww]hat are \w+(?:, \w+)*,? and \w+", frame.question):
            island.meet(frame.question)
        limit_names(island.people)
        language = _Knights(island)
        problem = assemble(Frame(**{**vars(frame), "premises": pieces}), language)
    except UnclearError:
        return None
    if problem is None or island.headcounts - {len(island.people)} or language.remarks.loose_one:
        return None  # "one of us" may mean exactly one, or at least one
    problem.cast = Cast(
        tuple(map(identifier, island.people)), tuple(map(identifier, island.habits))
    )
    problem.premises += problem.cast.axioms()
    habits = {"truth": "always tells the truth", "lies": "always lies", "either": "may do either"}
    rules = (f"every {role} {habits[habit]}" for role, habit in island.habits.items())
    problem.assumptions.append(f"{'; '.join(rules).capitalize()}.")
    if (
        re.search(r"\b(?:us|we)\b", " ".join(frame.premises), re.IGNORECASE)
        and not island.headcounts
    ):
        problem.assumptions.append(f"“We” are {listed(island.people)}, and nobody else.")
    if " or " in " ".join(premise.sentence for premise in problem.premises if not premise.implicit):
        problem.assumptions.append("“Or” allows both, unless the sentence says “but not both”.")
    return problem


def _by_speaker(text: str) -> list[str]:
    cuts = [cut for cut in _NEXT_SPEAKER.finditer(text) if text.count('"', 0, cut.start()) % 2 == 0]
    if not cuts or not _SPEECH[0].fullmatch(text):
        return [text]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


class _Knights:
    def __init__(self, island: Island) -> None:
        self._island = island
        self.remarks = Remarks(island)

    def statements(self, text: str) -> list[Statement] | None:
        island, remarks = self._island, self.remarks
        if _SILENT.fullmatch(text):
            return []
        if speech := next(filter(None, (form.fullmatch(text) for form in _SPEECH)), None):
            who, quoted = speech["who"], speech["said"][0] in "\"'"
            said = [
                remarks.formula(s, who, not quoted) for s in sentences(unquoted(speech["said"]))
            ]
            if not said or not all(said) or who not in island.people:
                return None
            return [Statement(remarks.says(who, remark), text) for remark in said if remark]
        if island.is_one_of_each(text):
            if len(island.people) != len(island.habits):
                return None
            holders = (tuple(remarks.has(p, role) for p in island.people) for role in island.habits)
            return [Statement(conjunction(Count("exactly", 1, each) for each in holders), text)]
        if formula := remarks.formula(text):
            return [Statement(formula, text)]
        return [] if island.is_scenery(text) else None

    def claim(self, text: str) -> Statement | None:
        listing = (
            re.sub(r",(?! (?:and|or|then|but)\b)", " and", text) if " and " not in text else text
        )
        formula = self.remarks.formula(text) or self.remarks.formula(listing)
        if formula is None and re.fullmatch(r"(?:both|all) [\w-]+s\.?", text.lower()):
            formula = self.remarks.formula(text.replace(" ", " of them are ", 1))
        if formula is None and re.match("(?:both|neither|all|none) (?:are|is) ", text.lower()):
            formula = self.remarks.formula(text.replace(" ", " of them ", 1))
        return Statement(formula, text) if formula else None

    def question(self, text: str) -> Question | None:
        island = self._island
        words = [word if word in island.people else word.lower() for word in words_of(text)]
        asked = " ".join(words)
        if not text or _EVERYONE.fullmatch(asked):
            return Question("solve")
        what = re.fullmatch(
            r"what (?:kind |type )?is (\w+)|is (\w+) an? [\w-]+ or an? [\w-]+", asked
        )
        if what and (person := what[1] or what[2]) in island.people:
            return Question(
                "certain", [Statement(self.remarks.has(person, r), r) for r in island.habits]
            )
        if who := re.fullmatch(r"(?:who|which(?: of them| one| ones)?) (.+)", asked):
            each = [(self.remarks.formula(f"{p} {who[1]}"), p) for p in island.people]
            claims = [Statement(formula, person) for formula, person in each if formula]
            return Question("certain", claims) if claims else None
        if many := re.fullmatch(
            r"how many (?:([\w-]+) are there|(?:of them |people )?(.+))", asked
        ):
            said = f"is a {singular(many[1])}" if many[1] else many[2]
            parts = tuple(
                filter(None, (self.remarks.formula(f"{p} {said}") for p in island.people))
            )
            counts = [Statement(Count("exactly", n, parts), str(n)) for n in range(len(parts) + 1)]
            return Question("certain", counts) if parts else None
        if len(words) > 2 and words[0] in ("is", "are", "does", "do"):
            ways = (
                " ".join([*words[1:cut], words[0], *words[cut:]]) for cut in range(2, len(words))
            )
            if formula := next(filter(None, map(self.remarks.formula, ways)), None):
                return Question("truth", [Statement(formula, f"{text}?")])
        return None

    def name(self, text: str) -> str | None:
        return str(NUMBERS[text.lower()]) if text.lower() in NUMBERS else None
