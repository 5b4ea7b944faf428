"""Logic-grid puzzles: some people each have a different value of each kind, and clues follow."""

import re
from dataclasses import dataclass, field

from quod.tools.constraints.language.english.assembly import Translation
from quod.tools.constraints.language.english.phrases import split_names

_PEOPLE = r"[A-Z][a-z]+(?:, [A-Z][a-z]+)*,? and [A-Z][a-z]+"
_ITEM = r"(?:an? |the )?[A-Za-z]+"
_KIND = re.compile(
    rf"(?:(?P<people>{_PEOPLE}) each|They(?: also)? each|Each(?: of them| person| one)?)(?: also)? "
    r"(?P<verb>[a-z]+)(?P<particle> in| at| on)? a different (?P<kind>[a-z]+)(?: (?P<noun>[a-z]+))?"
    rf"(?::|,| -| \() ?(?P<items>{_ITEM}(?:, {_ITEM})*,? (?:or|and) {_ITEM})\)?"
)
_HOLDER = r"(?:the (?:person|one)(?: who| that)?|whoever)"


def _stem(verb: str) -> str:
    return "hav" if verb in ("has", "with") else re.sub(r"(?:ies|y|es|e|s)$", "", verb)


@dataclass
class _Puzzle:
    people: list[str] = field(default_factory=list)
    kinds: dict[str, str] = field(default_factory=dict)  # of each value
    verbs: dict[str, set[str]] = field(default_factory=dict)  # that give someone a value of a kind
    nouns: dict[str, str] = field(default_factory=dict)  # that may follow a value: "the red house"

    def declare(self, match: re.Match[str], words: str) -> list[tuple[str, str]] | None:
        people = split_names(match["people"]) if match["people"] else self.people
        values = [item.split()[-1] for item in split_names(match["items"])]
        kind = match["kind"]
        names = [*people, *values, kind, *self.kinds, *self.verbs, "People", "who"]
        if people != (self.people or people) or len(set(names)) < len(names) or not people:
            return None
        lines = [] if self.people else [(f"set People = {{{', '.join(people)}}}", words)]
        self.people = people
        self.kinds |= dict.fromkeys(values, kind)
        self.verbs[kind], self.nouns[kind] = {_stem(match["verb"]), "hav"}, match["noun"] or kind
        declaration = f"{kind}[People] in {{{', '.join(values)}}}"
        return [*lines, (declaration, words), (f"all different({kind})", words)]

    def having(self, person: str, text: str) -> str | None:
        """ "has the cat", "does not drink tea or milk", "owns neither the cat nor the dog"."""
        match = re.fullmatch(
            r"(?P<no>does not |doesn't )?(?P<verb>[a-z]+)(?: in| at| on)? "
            r"(?:(?P<neither>neither )|either )?(?P<items>.+)",
            text,
        )
        if (
            not match
            or (match["no"] and match["neither"])
            or (" nor " in text and not (match["no"] or match["neither"]))
        ):
            return None
        tests = []
        for item in re.split(r",? n?or ", match["items"]):
            value, *noun = re.sub(r"^(?:an?|the) ", "", item).split(" ")
            kind = self.kinds.get(value)
            if (
                not kind
                or noun not in ([], [self.nouns[kind]])
                or _stem(match["verb"]) not in self.verbs[kind]
            ):
                return None
            tests.append(
                f"{kind}[{person}] {'!=' if match['no'] or match['neither'] else '='} {value}"
            )
        return (" and " if match["no"] or match["neither"] else " or ").join(tests)

    def clue(self, text: str) -> str | None:
        text = text if text.split()[0] in self.people else text[0].lower() + text[1:]
        if match := re.fullmatch(r"(neither|either) (\w+) n?or (\w+) (.+)", text):
            tests = [self.clue(f"{person} {match[4]}") for person in (match[2], match[3])]
            return (
                f"{'not ' * (match[1] == 'neither')}({tests[0]} or {tests[1]})"
                if all(tests) and " not " not in text
                else None
            )
        if match := re.fullmatch(r"if (.+?),? (?:then )?([A-Z]\w+ .+)", text):
            cause, effect = self.clue(match[1]), self.clue(match[2])
            return cause and effect and f"if {cause} then {effect}"
        person, _, rest = text.partition(" ")
        if person in self.people:
            return self.having(person, rest)
        if match := re.fullmatch(rf"{_HOLDER} (.+)", text):
            words = match[1].split(" ")
            for cut in range(2, min(len(words), 8)):
                holder, rest = self.having("p", " ".join(words[:cut])), " ".join(words[cut:])
                named = re.fullmatch(rf"is( not)? ({'|'.join(self.people)})", rest)
                claim = (
                    f"p {'!=' if named[1] else '='} {named[2]}" if named else self.having("p", rest)
                )
                # "The person who..." says that there is one.
                if holder and claim and "!=" not in holder and " or " not in holder:
                    return f"exists p in People: {holder} and ({claim})"
        return None

    def question(self, text: str) -> list[str] | None:
        if re.fullmatch(
            r"Who \w+(?: in| at| on)? (?:what|which(?: \w+)?)|Solve (?:it|the puzzle)|Find "
            r"(?:a|the) solution",
            text,
        ):
            return ["find"]
        if re.fullmatch(r"How many (?:solutions|possibilities|assignments) are there", text):
            return ["count"]
        if re.fullmatch(r"(?:List|Find) all(?: the)? solutions", text):
            return ["list all"]
        if text.startswith("Who ") and (test := self.having("who", text[4:])):
            return (
                None if "!=" in test or " or " in test else ["who in People", test, "value of who"]
            )
        if match := re.fullmatch(
            r"(?:What|Which)(?: (\w+))? does (\w+) (\w+)(?: in| at| on)?", text
        ):
            kinds = [
                kind
                for kind, verbs in self.verbs.items()
                if _stem(match[3]) in verbs and match[1] in (None, kind, self.nouns[kind])
            ]
            if len(kinds) == 1 and match[2] in self.people:
                return [f"value of {kinds[0]}[{match[2]}]"]
        return None


def translate(sentences: list[str]) -> Translation | None:
    puzzle, lines = _Puzzle(), []
    for place, sentence in enumerate(sentences):
        if match := _KIND.fullmatch(sentence):
            read = puzzle.declare(match, sentence)
        elif not puzzle.people:
            return None
        elif place == len(sentences) - 1 and (asked := puzzle.question(sentence)):
            read = [(text, sentence) for text in asked]
        else:
            clue = puzzle.clue(sentence)
            read = [(clue, sentence)] if clue else None
        if read is None:
            return None
        lines += read
    return (lines, []) if len(sentences) > 1 else None
