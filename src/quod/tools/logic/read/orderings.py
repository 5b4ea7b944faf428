"""Reads puzzles that put things in a row or rank them on one scale."""

import re

from quod.tools.logic.formulas import Atom, Count, Formula, conjunction, conjuncts, negation
from quod.tools.logic.problem import Ask, Problem, Ranking, Statement, listed, spoken
from quod.tools.logic.read.assembly import Question, assemble
from quod.tools.logic.read.connectives import UnclearError, only_formula, sentence
from quod.tools.logic.read.frames import Frame
from quod.tools.logic.read.lineup import Lineup, find_lineup
from quod.tools.logic.read.places import ORDINALS, SETTINGS, Places
from quod.tools.logic.read.scales import Scale, comparative
from quod.tools.logic.read.senses import GENDERED
from quod.tools.logic.read.sentences import Words
from quod.tools.logic.read.symbols import identifier
from quod.tools.logic.read.words import NUMBERS, is_open, singular

_END = r"(?:the )?(?:(?P<degree>most|least) )?(?P<start>[a-z]+)"
_THEM = r"(?:them(?: all)?|everyone|(?:all )?the (?:[a-z]+ )?(?:[a-z]+s|people|children|[a-z]*men))"
_WHOLE_ORDER = re.compile(
    r"(?:(?:(?:what|which)(?: of (?:these|the following))? (?P<verb>is|was|could be)|find"
    r"|determine|give|work out|list)"
    r" (?:the|their|a) (?P<kind>[a-z]+ )?(?:order|ranking|arrangement)"
    rf"(?: of {_THEM})?|(?:order|rank|arrange|sort|list|put) {_THEM}(?: in order)?"
    rf"|in (?:what|which) order (?:did|do|are|were) (?:they|{_THEM})(?: [a-z]+)?|solve the puzzle)"
    rf"(?: ,)?(?: (?:\( )?(?:from )?{_END} to (?:the )?(?:most |least )?(?P<end>[a-z]+)(?: \))?)?"
)
_WHO = re.compile(
    r"(?:who|(?:which|what)(?: of (?:them|these|the following|the [a-z]+))?(?: (?P<noun>[a-z]+))??)"
    r"(?: (?P<modal>could|can not|can|might|must))? (?P<said>.+?)"
    r"(?: [,:]? ?(?P<first>@\d+) or (?P<second>@\d+))?"
)
_WHERE = re.compile(
    r"(?:where|(?:in )?(?:what|which) (?:place|position)) (?:is|was|does|did) @(\d+)"
    r"(?: (?:sit|stand|finish|come|rank|sitting|standing))?(?: in)?"
    r"|what (?:is|was) (?:@(\d+) 's (?:place|position|rank)|the (?:place|position) of @(\d+))"
)
_YES_OR_NO = re.compile(r"(is|are|was|were|does|do|did|could|can|must) (@\d+(?: and @\d+)?) (.+)")
_HOW_MANY = re.compile(r"how many (?:of them|(?P<noun>[a-z]+)) (?P<said>.+)")
_OPENING = re.compile(rf"(?:in|at|on) (?:an?|the) (?:[a-z]+ )?(?:{'|'.join(sorted(SETTINGS))}) , ")
_WIDER_GROUP = re.compile(r"\b(?:in|of) the (?:class|school|group|world)\b|\bnext to\b|\bbeside\b")
_IN_A_ROW = re.compile(r"\b(?:row|line[ds]?|queue|bench|shelf|street|side by side|ends?|middle)\b")
_RELATIVE = re.compile(r"(@\d+)(?: ,)? (?:who|which) (?=is|was|[a-z]+(?:ed|s)\b)")


def read_ordering(frame: Frame) -> Problem | None:
    if frame.closed_world or not frame.premises or frame.ask in ("table", "conclusions"):
        return None
    try:
        lineup, clues = find_lineup(frame.premises)
        if _may_be_no_order(lineup, clues, frame.question):
            return None
        language = _Ordering(lineup, frame.question)
        problem = assemble(Frame(**{**vars(frame), "premises": clues}), language)
        return language.completed(problem) if problem and clues else None
    except UnclearError:
        return None


def _may_be_no_order(lineup: Lineup, clues: list[str], question: str) -> bool:
    """Whether the question may be about others than the members, or about only some of them."""
    if {singular(word) for word in question.split()} & GENDERED - lineup.nouns:
        return True
    if lineup.declared:
        return False
    # Outside a race, whoever beats the winner of a game need not beat its loser.
    games = all(re.search(r"\bbeats?\b", clue) for clue in clues)
    return bool(_WIDER_GROUP.search(question)) or (games and "race" not in f"{clues} {question}")


def _gives_two_one_place(formula: Formula) -> bool:
    """As "Ann and Bo finished first and second" would, read word by word."""
    placed = [part for part in conjuncts(formula) if isinstance(part, Atom)]
    places = [atom.arguments[1] for atom in placed if atom.predicate == "="]
    numbers = [place for place in places if str(place).isdecimal()]
    return len(set(numbers)) < len(numbers)


class _Ordering:
    def __init__(self, lineup: Lineup, question: str) -> None:
        self._lineup = lineup
        self._scale = Scale()
        self._names = [identifier(name) for name in lineup.names]
        if len(set(self._names)) < len(self._names) or any(n[0].isdigit() for n in self._names):
            raise UnclearError
        self._places = Places(self._names, lineup.nouns, self._scale)
        self._size_matters = False
        self._whole = _WHOLE_ORDER.fullmatch(" ".join(lineup.marked(question)))
        if self._whole and (start := self._whole["start"]):
            if start not in ("first", "last"):
                self._scale.start_from(
                    comparative(start) or start, self._whole["degree"] != "least"
                )
                self._scale.toward_first(
                    comparative(self._whole["end"]) or self._whole["end"], "be"
                )
            elif start == "last":
                self._scale.start_from(start)

    def statements(self, text: str) -> list[Statement] | None:
        # "Ann is taller than Bo, who is taller than Cy."
        marked = _RELATIVE.sub(r"\1 and \1 ", " ".join(self._lineup.marked(text)))
        marked = marked[opening.end() :] if (opening := _OPENING.match(marked)) else marked
        formula = self._formula(tuple(marked.replace(" while ", " and ").split()))
        if formula and _gives_two_one_place(formula):
            return None
        self._size_matters |= self._places.absolute
        return [Statement(formula, text)] if formula else None

    def claim(self, text: str) -> Statement | None:
        words = self._lineup.marked(text)
        members = [word for word in words if word not in (",", "and", "then")]
        if self._whole and sorted(members) == sorted(f"@{n}" for n in range(len(self._names))):
            names = (self._names[int(member[1:])] for member in members)
            formula = conjunction(Atom("=", (name, str(n))) for n, name in enumerate(names, 1))
            return Statement(formula, text)
        found = self._formula(words)
        return Statement(found, text) if found else None

    def question(self, text: str) -> Question | None:
        asked = " ".join(self._lineup.marked(text))
        if self._whole:
            possible = self._whole["verb"] == "could be" or self._whole["kind"] == "possible "
            if self._whole["kind"] not in (
                None,
                "possible ",
                "correct ",
                "final ",
                "finishing ",
                "full ",
                "seating ",
            ):
                return None
            return Question("could" if possible else "solve")
        if where := _WHERE.fullmatch(asked):
            name = self._names[int(where[where.lastindex or 0])]
            self._scale.counts_from_first("be")
            places = map(str, range(1, len(self._names) + 1))
            return Question("certain", [Statement(Atom("=", (name, n)), n) for n in places])
        if yes_or_no := _YES_OR_NO.fullmatch(asked):
            verb, subject, rest = yes_or_no.groups()
            modal = verb in ("could", "can", "must")
            formula = self._formula(tuple(f"{subject} {'will' if modal else verb} {rest}".split()))
            claims = [Statement(formula, f"{text}?")] if formula else []
            ask: Ask = "follows" if verb == "must" else "satisfiable" if modal else "truth"
            return Question(ask, claims) if claims else None
        if many := _HOW_MANY.fullmatch(asked):
            known = not many["noun"] or singular(many["noun"]) in self._lineup.nouns
            each = self._who(f"who {many['said']}") if known else None
            if not each or each.ask != "certain":
                return None
            parts = tuple(claim.formula for claim in each.claims)
            counts = [Statement(Count("exactly", n, parts), str(n)) for n in range(len(parts) + 1)]
            return Question("certain", counts)
        return self._who(asked)

    def name(self, text: str) -> str | None:
        words = self._lineup.marked(text)
        if len(words) == 1 and words[0][0] == "@":
            return self._names[int(words[0][1:])]
        place = ORDINALS.get(text.lower()) or NUMBERS.get(text.lower())
        return str(place) if place else None

    def completed(self, problem: Problem) -> Problem | None:
        lineup, places = self._lineup, self._places
        problem.ranking = Ranking(tuple(self._names), self._scale.first_place())
        if places.denied_comparison and self._scale.is_measure and not lineup.scene:
            return None  # "not taller than" leaves room for a tie
        told = " ".join([*lineup.scene, *(premise.sentence for premise in problem.premises)])
        if places.adjacent and not self._scale.has_direction and not _IN_A_ROW.search(told):
            return None  # things that are only next to each other need not be in a row
        if problem.ask == "could" and not problem.choices:
            problem.ask = "solve"
        if not lineup.declared:
            problem.assumptions.append(f"Only {listed(lineup.names)} are in the order.")
            if self._size_matters:
                problem.overreach = "There may be others in the order, who are not named."
        if places.loosely_between:
            problem.assumptions.append("“Between” means anywhere between, in either order.")
        if lineup.scene:
            problem.assumptions.append(f"This only sets the scene: {' '.join(lineup.scene)}")
        return problem

    def _formula(self, words: Words) -> Formula | None:
        return only_formula(sentence(words, self._places.clause))

    def _who(self, asked: str) -> Question | None:
        words = asked.split()
        if len(words) > 2 and words[0] != "who" and singular(words[1]) in self._lineup.nouns:
            asked = " ".join(["who", *words[2:]])
        elif len(words) > 2 and words[2] in ("is", "are", "was") and is_open(words[1]):
            asked = (
                " ".join(["who", *words[2:]])
                if self._lineup.declared or words[0] == "which"
                else asked
            )
        who = _WHO.fullmatch(asked)
        if not who or who["noun"]:
            return None
        members = [f"@{n}" for n in range(len(self._names))]
        said = dict.fromkeys(members, who["said"])
        if who["first"]:
            pair = who["first"], who["second"]
            joint = "than" if "before" not in who["said"] else ""
            said = {a: f"{who['said']} {joint} {b}" for a, b in (pair, pair[::-1])}
            if who["said"].endswith(" first"):
                said = {a: f"{who['said'][:-6]} before {b}" for a, b in (pair, pair[::-1])}
        claims = []
        for member, rest in said.items():
            formula = self._formula(
                tuple(f"{member} {'will' if who['modal'] else ''} {rest}".split())
            )
            if formula is None:
                return None
            label = spoken(self._names[int(member[1:])])
            claims.append(
                Statement(negation(formula) if who["modal"] == "can not" else formula, label)
            )
        return Question(
            "possible" if who["modal"] in ("could", "can", "might") else "certain", claims
        )
