"""Logic-grid puzzles: people or houses have different values of each kind, and clues follow."""

import re

from quod.tools.constraints.language.english.assembly import Statement, Translation
from quod.tools.constraints.language.english.clues import Clues
from quod.tools.constraints.language.english.grid import BEING, LIVING, Grid, alike, verb_of
from quod.tools.constraints.language.english.phrases import split_names
from quod.tools.constraints.numerals import with_digits

_MOST_CHARACTERS = 400  # in one sentence
_PEOPLE = re.compile(
    r"(?:(?:there are |the )?(?P<count>\d+) [a-z]+(?:,|:| -| named| called|) \(?)?"
    r"(?P<people>[A-Z][a-z]+(?:, [A-Z][a-z]+)*,? and [A-Z][a-z]+)(?:,| -|\)|)(?: |$)"
)
_ITEM = r"(?>(?:an? |the )?(?!(?:and|or)\b)[A-Za-z]+(?: (?!(?:and|or|in)\b)[A-Za-z]+)?)"
_ITEMS = rf"(?P<items>{_ITEM}(?:, {_ITEM})*(?:,? (?:or|and)|,) {_ITEM})"
_KIND = re.compile(
    r"(?:they (?:also )?)?(?:each(?: of them| person| one| house)? )?(?:also )?"
    r"(?P<verb>[a-z]+)(?: in| at| on| painted)? (?P<one>a )?(?:different|unique) "
    r"(?P<liked>favou?rite )?"
    r"(?P<kind>[a-z]+)(?: (?P<noun>[a-z]+))?"
    rf"(?::|,| -| \() ?{_ITEMS}\)?"
)
_ROLES = re.compile(rf"(?:they )?are(?:, in some order,)? (?=an? ){_ITEMS}(?:,? in some order)?")
_LISTED = re.compile(rf"(?:the )?(?P<kind>[A-Za-z]+s)(?::| are:?) {_ITEMS}")
_ROW = re.compile(
    r"(?:there are )?(?P<count>[2-9]) houses(?: (?:stand |are )?in a row| on a street)?"
    r"(?:,? numbered (?:from )?1 to (?P=count))?(?:,? from left to right)?"
    r"(?: in (?P=count) different colou?rs|,? each (?:painted|of|with) a different colou?r)?"
)
_PERSONAL = "job occupation profession role nationality name person owner resident"
_FIND = (
    r"who \w+(?: in| at| on)? (?:what|which(?: \w+)?)|solve (?:it|the puzzle)"
    r"|(?:what|which)(?: \w+)? does each(?: person| one| of them)? \w+"
    r"|what is (?:each person|everyone)'s \w+|find (?:a|the) solution"
)
_OPENING = re.compile(
    r"(?:The|There|They|Each|If|Neither|Either|Who|Whoever|What|Which|How|List|Find|Solve|House"
    r"|Two|Three|Four|Five|Six|Seven|Now)\b"
)


def translate(sentences: list[str]) -> Translation | None:
    if any(len(sentence) > _MOST_CHARACTERS for sentence in sentences):
        return None
    grid, lines, questions = Grid(), list[Statement](), list[Statement]()
    for words in sentences:
        text = _plain(words)
        if re.match(r"(?:who|what|which|how|list|find|solve)\b", text):
            questions.append((text, words))
        elif questions or not (_cast(grid, text, words) or _clue(grid, text, words, lines)):
            return None
    if not lines and not questions:
        return None
    # A question may be the only mention of a value: "Who owns the zebra?"
    asked = [Clues(grid).claim(text[4:], "p") for text, _ in questions if text.startswith("who ")]
    if not grid.complete([*lines, *((test, "") for test in asked if test)]) or not grid.kinds:
        return None
    goals = [_question(grid, text) for text, _ in questions]
    if None in goals or (len(goals) > 1 and any(g in (["count"], ["list all"]) for g in goals)):
        return None
    if len(goals) == 1:  # several questions are answered by the whole grid
        lines += [(text, questions[0][1]) for text in goals[0] or ()]
    notes = ["The houses are numbered from the left."] * bool(grid.houses) + grid.assumptions
    return [*grid.declarations(), *lines], list(dict.fromkeys(notes))


def _plain(sentence: str) -> str:
    if _OPENING.match(sentence):
        sentence = sentence[0].lower() + sentence[1:]
    return re.sub(r"^now,? ", "", sentence.replace("’", "'").replace("n't ", " not "))


def _clue(grid: Grid, text: str, words: str, lines: list[Statement]) -> bool:
    if re.fullmatch(r"(?i:clues|hints|facts):", text):
        return True
    clue = Clues(grid).clue(text) if grid.people or grid.houses else None
    lines += [(clue, words)] if clue else []
    return bool(clue)


def _cast(grid: Grid, text: str, words: str) -> bool:
    """A sentence that brings in the people, the houses, or kinds of value."""
    counted = re.sub(r"^(?:there are |the )?\w+", lambda start: with_digits(start[0]), text)
    if row := _ROW.fullmatch(with_digits(text)):
        fresh = not (grid.people or grid.houses)
        grid.houses = int(row["count"])
        return fresh
    if (named := _PEOPLE.match(counted)) and not grid.houses:
        people = split_names(named["people"])
        if int(named["count"] or len(people)) != len(set(people)) or len(set(people)) < len(people):
            return False
        if people != (grid.people or people):
            return False
        grid.people, text = people, counted[named.end() :]
        if not text:
            return True
    elif not re.match("they |each ", text):
        listed = _LISTED.fullmatch(text)
        return bool(listed) and _introduce(grid, listed, words)
    if roles := _ROLES.fullmatch(text):
        values = _values(roles)
        return len(values) == len(grid.people) and bool(
            grid.introduce("role", values, {BEING}, words)
        )
    parts = re.split(r",? and (?=each |[a-z]+ (?:in |at |on )?a different )", text)
    return all(_introduce(grid, _KIND.fullmatch(part), words) for part in parts)


def _values(match: re.Match[str]) -> list[str]:
    return [re.sub(r"^(?:an?|the) ", "", item) for item in split_names(match["items"])]


def _introduce(grid: Grid, match: re.Match[str] | None, words: str) -> bool:
    if match is None:
        return False
    said, name = match.groupdict(), match["kind"].lower()
    verbs = alike(verb_of(said["verb"])) if "verb" in said else set()
    verbs |= {"likes"} if said.get("liked") else set()
    if not said.get("one"):
        name = re.sub("ies$", "y", name).removesuffix("s")
    if not said.get("one") and grid.people and len(_values(match)) != len(grid.people):
        return False  # with values to spare, someone may have several
    painted = bool(grid.houses) and name in ("colour", "color") and verbs <= {BEING, "owns", LIVING}
    if name in _PERSONAL.split():
        verbs.add(BEING)
    kind = grid.introduce(name, _values(match), {LIVING} if painted else verbs, words)
    if kind and said.get("noun"):
        kind.noun = said["noun"]
    return bool(kind)


def _question(grid: Grid, text: str) -> list[str] | None:
    if re.fullmatch(_FIND, text):
        return ["find"]
    if re.fullmatch(r"how many (?:solutions|possibilities|assignments) are there", text):
        return ["count"]
    if re.fullmatch(r"(?:list|find) all(?: the)? solutions", text):
        return ["list all"]
    if match := re.fullmatch(r"(who|which house) (.+)", text):
        if (test := Clues(grid).identifying(match[2], "answer")) is None:
            return None
        names = [kind.name for kind in grid.kinds.values() if BEING in kind.verbs]
        if bool(grid.houses) == (match[1] == "which house"):
            return [f"answer in {grid.index}", test, "value of answer"]
        if grid.houses and len(names) == 1:
            return [f"answer in {grid.index}", test, f"value of {names[0]}[answer]"]
        return None
    return _asked_of_someone(grid, text)


def _asked_of_someone(grid: Grid, text: str) -> list[str] | None:
    match = re.fullmatch(
        r"(?:what|which)(?: (?P<kind>\w+))? does (?P<who>.+?) (?P<verb>\w+)(?: in| at| on)?", text
    ) or re.fullmatch(r"what is (?P<who>.+)'s (?:favou?rite )?(?P<kind>\w+)(?P<verb>)", text)
    if not match:
        return None
    kinds = [
        kind.name
        for kind in grid.kinds.values()
        if (not match["verb"] or verb_of(match["verb"]) in kind.verbs)
        and (
            match["kind"] in (None, kind.name, kind.noun)
            or (kind.name == "role" and match["kind"] in ("job", "occupation", "profession"))
        )
    ]
    if len(kinds) != 1:
        return None
    if match["who"] in grid.people:
        return [f"value of {kinds[0]}[{match['who']}]"]
    test = Clues(grid).identifying(f"is {match['who']}", "answer")
    return [f"answer in {grid.index}", test, f"value of {kinds[0]}[answer]"] if test else None
