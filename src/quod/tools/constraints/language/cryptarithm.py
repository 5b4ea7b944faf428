"""Sums such as SEND + MORE = MONEY, where each letter is a different digit."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quod.tools.constraints.language.spelled import SpelledTask

_SIDE = r"[A-Za-z]{1,30}(?: ?[-+*×] ?(?:[A-Za-z]{1,30}|\d{1,9})){0,60}"
_EQUATION = re.compile(rf"(?<![\w^/*+-])(?:\d{{1,9}} ?[*×] ?)?{_SIDE} ?==? ?{_SIDE}(?![\w^/(])")
_LETTERS = r"(?:each|every) letter"
_STANDS = r"(?:is|are|stands? for|represents?|denotes?)"
# What may stand around the equation. A named group says that the text is surely a cryptarithm.
_AROUND = re.compile(
    r"(?P<puzzle>cryptarithm(?:etic)?|alphametic|verbal arithmetic|"
    rf"(?:{_LETTERS}|(?:different|distinct|the) letters) {_STANDS} (?:an? )?(?:different|"
    r"distinct|unique) "
    r"(?:decimal )?digits?(?: \(?(?:from )?0 ?(?:to|-|\.\.) ?9\)?)?|"
    rf"(?:replace|assign) {_LETTERS} (?:with |by |to )?a (?:different|distinct|unique) digit|"
    r"assign (?:different|distinct|unique) digits to the letters)|"
    r"(?P<zeros>leading zeroe?s (?:are )?allowed|allow(?:ing)? leading zeroe?s)|"
    r"(?:no|without) leading zero(?:e?s)?|leading zeroe?s are not allowed|"
    r"no (?:word|number) (?:starts|begins) with (?:0|zero)|"
    r"(?P<count>how many solutions(?: are there(?: to| for)?| does)?|count (?:the )?solutions(?: "
    r"to| of)?)|"
    r"(?P<list>(?:list|find) all (?:the )?solutions(?: to| of)?)|"
    r"find (?:the|a) (?:digits|solution)(?: to| of)?|"
    r"(?:what (?:number |digit )?is|find) (?:the (?:value of|sum|number|digit) )?"
    r"(?P<word>[a-z]+(?: ?[-+*×] ?[a-z]+)*)|"
    r"(?P<letter>[a-z]) ?(?:=|is) ?(?P<digit>\d)(?![.,]\d)|"
    r"solve|the|this|puzzle|problem|addition|subtraction|multiplication|following|where|in which|"
    r"in|with|and|so that|such that|if|given(?: that)?|have|please"
)
_RULE = re.compile(r"\n[ \t]*[-=_]{3,}[ \t]*\n")  # under a sum that is written in columns
# Only the last word of a column may have the plus sign.
_ADDENDS = re.compile(
    r"^(?![ \t]*(?:SOLVE|CRYPTARITHM|ALPHAMETIC)$)(?:[ \t]*[A-Z]+[ \t]*\n){2,60}+(?=[ \t]*\+)",
    re.MULTILINE,
)
_TIMES = re.compile(r"(?<=[A-Z\d]) x (?=[A-Z\d])")


def read_cryptarithm(text: str) -> "SpelledTask | None":
    if _RULE.search(text):
        text = _RULE.sub(" = ", _ADDENDS.sub(lambda column: " + ".join(column[0].split()), text))
    text = _TIMES.sub(" * ", " ".join(text.replace("$", "").split()))
    equation = _EQUATION.search(text)
    if equation is None:
        return None
    if re.search(r"\b(?!SOLVE )[A-Z]{2,5} $", text[: equation.start()]):
        return None  # a word such as THE or THIS may be part of the sum
    said: dict[str, str] = {}
    given: list[tuple[str, str]] = []
    for around in (text[: equation.start()], text[equation.end() :]):
        rest = around.lower()
        while rest := rest.lstrip(" .,:;?()"):
            match = _AROUND.match(rest)
            if not match or rest[match.end() : match.end() + 1].isalnum():
                return None
            if match["word"] and "word" in said:
                return None
            given += [(match["letter"].upper(), match["digit"])] if match["letter"] else []
            said |= {name: words for name, words in match.groupdict().items() if words}
            rest = rest[match.end() :]
    words = re.findall("[A-Za-z]+", equation[0])
    # With nothing to say so, only a sum of capitalised words is taken for one.
    plain_sum = re.fullmatch(r"[-A-Z +]+=+ ?[A-Z]+", equation[0]) and len(words) > 2
    spellable = max(map(len, words)) > 2 and len(set("".join(words))) <= 10
    if "puzzle" not in said and not (plain_sum and spellable):
        return None
    asked = said.get("word", "").upper()
    letters = {*re.findall("[A-Z]", asked), *dict(given)}
    # In "what is it?", a word in small letters spells no number.
    spelled = asked in text or asked in map(str.upper, words) or len(asked) == 1
    # With no word of a puzzle, "COST + TAX = TOTAL. Find COST." is algebra.
    spelled &= "puzzle" in said or asked not in words[:-1]
    goals = said.keys() & {"count", "list", "word"}
    if not spelled or not letters <= set(equation[0].upper()) or len(goals) > 1:
        return None
    from quod.tools.constraints.language.spelled import SpelledTask

    goal = "count" if "count" in said else "list all" if "list" in said else "find"
    return SpelledTask(equation[0].upper(), goal, asked, given, leading_zeros="zeros" in said)
