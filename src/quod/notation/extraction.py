"""Finds the final answer in a model's prose. Cheap to import, and safe in any process."""

import re
from fractions import Fraction

from quod.core.number_words import NUMBER_WORDS, POWERS_OF_TEN
from quod.notation.answer_text import FUNCTION_WORDS, tidy

_TAIL_CHARACTERS = 20_000  # a final answer stands near the end

_BOX = re.compile(r"\\(?:boxed|fbox|framebox)(?![a-zA-Z])\s*")
_BETWEEN_BOXES = re.compile(r"(?:[\s$,]|\\[(), ;]|\\q?quad|\\text|[{}]|and|or){1,30}")
_AFTER_MARK = r"[*_ ]{0,4}(?:(?:is|are|would be|will be)\b[*_ ]{0,4}:?|[:=]|(?=\n))"
_FINAL_MARK = re.compile(
    rf"\bfinal\s+(?:answer|result)s?{_AFTER_MARK}|^####(?= *[-−$]*[\d.][\d.,/]* *$)|<answer>",
    re.I | re.M,
)
_MARK = re.compile(
    rf"\b(?:answers?|correct (?:option|choice))(?: to (?:the|this) \w+)?{_AFTER_MARK}"
    r"|^A:(?=.*\s*\Z)| ####",
    re.I | re.M,
)
_MATH = re.compile(
    r"\$\$(.{1,2000}?)\$\$|\\\[(.{1,2000}?)\\\]|\\\((.{1,2000}?)\\\)"
    r"|(?<![\\\d])\$(?!\d[\d,.]* [a-z]{2})([^$\n]{1,2000})(?<!\\)\$(?!\d)",
    re.S,
)
_BOLD = re.compile(r"(?<![\w)])\*\*(?=\S)([^*\n]{1,200})\*\*(?![\w(])")
_NUMBER = re.compile(
    r"(?<![\w.^/])(?:(?<![\w)] )(?<!\))[-−]|(?<=[a-z]{2} )[-−])?(?:\\?[$€£₹])?"
    r"(?:\d{1,2}:\d\d\b|(?:\d+ )?\d+/\d+|(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)"
    rf"(?:e[-+]?\d+)?(?: ?\\?%| (?:{'|'.join(POWERS_OF_TEN)})\b)?"
)
_LETTER = re.compile(
    r"(?:(?i:option|choice) )?(?:\(([A-Ja-j])\)(?=$|[ .:,] ?\w|\.)|([A-J])(?:[).:](?:\s|$)|$))"
)
_VERDICT = re.compile(r"(yes|no|true|false|unknown|uncertain)(?:[,.!;:]|$| because| since)", re.I)
_WORD = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{2,}(?![A-Za-z(_^])")
_SHORT_WORDS = {"is", "so", "it", "of", "to", "we", "he", "be", "if", "as"}
_SENTENCE_END = re.compile(r"(?<=[^.\s][.!?])\s+(?=[A-Z*])|\n")
_ASSIGNMENTS = re.compile(r"(?:(?:\$|\\\( ?)?[a-z](?:_\w)? ?= ?[^=\n]{1,60}(?:\n|\Z)){2,}")
_EXPLANATION = re.compile(r",? (?:because|since|which|as)\b| \((?=[a-z]{2,} )")
_CIRCUMSTANCE = re.compile(r"\b(?:in|with|within|after|for|over|during) (?:the|his|her|their)? ?$")
_WORKED_SUM = re.compile(r"\$?\d[\d$,. ]*[-+*/×÷][-+*/×÷\d$,.%() ]*= ?(-?\$?\d[^=]*)")
_PLAIN_NUMBER = re.compile(
    r"[-+]?(?:\d{1,300}(?:\.\d{0,300})?|\.\d{1,300}|\d{1,300}/[1-9]\d{0,300})"
)


def final_answer(prose: str, problem: str = "") -> str | None:
    """The last boxed or announced answer; failing that, the last value stated.

    Text that is only an answer comes back as it is. None if there is nothing to take.
    """
    text = _visible(prose)
    if (marked := marked_answer(text, problem)) is not None:
        return marked or None
    if "<think>" in text or not text:
        return None
    if not _is_prose(text) and ("\n" not in text or "\\begin" in text):
        return text
    if verdict := _VERDICT.match(text.replace("**", "")):
        return verdict[1]
    sentences = [part for part in _SENTENCE_END.split(_on_one_line(text)) if part.strip()]
    if len(sentences) == 1 and (letter := _LETTER.match(text)):
        return letter[1] or letter[2]
    for sentence in reversed(sentences):
        if value := _value_in(sentence.strip(), problem):
            return value
    return sentences[-1].strip(" .*") or None


def marked_answer(prose: str, problem: str = "") -> str | None:
    """Only an answer that is boxed or announced as one; empty if its box never closes."""
    text = _visible(prose)
    if "<think>" in text:
        return None
    boxes = _boxes(text)
    after = boxes[-1][1] if boxes else 0
    for pattern in (_FINAL_MARK,) if boxes else (_FINAL_MARK, _MARK):
        for mark in reversed(list(pattern.finditer(text, after))[-20:]):
            value = _announced(text[mark.end() :], problem)
            if value and not (boxes and _is_prose(value)):
                return value
    if not boxes:
        return None
    parts = [boxes.pop()]
    while boxes and _BETWEEN_BOXES.fullmatch(gap := text[boxes[-1][1] : parts[0][0]]):
        if not re.search(r",|and|or", gap):
            break
        parts.insert(0, boxes.pop())
    return ", ".join(dict.fromkeys(content for _, _, content in parts))


def last_boxed(text: str) -> str | None:
    boxes = _boxes(text[-_TAIL_CHARACTERS:])
    return (boxes[-1][2] or None) if boxes else None


def plain_number(text: str) -> Fraction | None:
    """The value of `18`, `$1,340.00` or `-3/4`; None for anything else, or with a unit."""
    answer = tidy(text)
    if answer.unit in ("", "dollar") and _PLAIN_NUMBER.fullmatch(answer.text):
        return Fraction(answer.text)
    return None


def _visible(prose: str) -> str:
    text = prose.rpartition("</think>")[2].strip()
    return "<think>" if "<think>" in text else text[-_TAIL_CHARACTERS:].replace("\r", "")


def _boxes(text: str) -> list[tuple[int, int, str]]:
    """The start, end and content of each outermost box. One that is cut off has no content."""
    found: list[tuple[int, int, str]] = []
    at = 0
    while box := _BOX.search(text, at):
        start = box.end()
        if not text.startswith("{", start):
            bare = re.match(r"[^$\s]*", text[start : start + 200])
            at = start + (bare.end() if bare else 0)
            content = text[start:at].rstrip(".")
        elif (end := _closing_brace(text, start)) is None:
            return [*found, (box.start(), len(text), "")]
        else:
            at, content = end + 1, text[start + 1 : end].strip()
        if content:
            found.append((box.start(), at, content))
    return found


def _closing_brace(text: str, opening: int) -> int | None:
    depth = 0
    for token in re.compile(r"\\.|[{}]", re.S).finditer(text, opening):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 0:
            return token.start()
    return None


def _on_one_line(text: str) -> str:
    return _MATH.sub(lambda math: math[0].replace("\n", " "), text)


def _announced(rest: str, problem: str) -> str | None:
    """The answer at the start of what follows "The answer is"."""
    rest = _on_one_line(rest.partition("</answer>")[0][:4000])
    rest = re.sub(r"\n *[-*•] ", "\n", rest).lstrip(" \n:*_>`")
    if assignments := _ASSIGNMENTS.match(rest):
        return ", ".join(line.strip(" ,.") for line in assignments[0].strip().split("\n"))
    if letter := _LETTER.match(rest.partition("\n")[0].replace("**", "").strip()):
        return letter[1] or letter[2]
    sentence = _SENTENCE_END.split(rest, maxsplit=1)[0]
    sentence = re.sub(r"(?<![\w)])\*\*|\*\*(?![\w(])|`", "", sentence).strip(" _").rstrip(".")
    sentence = _EXPLANATION.split(sentence, maxsplit=1)[0].strip()
    if verdict := _VERDICT.match(sentence):
        return verdict[1]
    if worked := _WORKED_SUM.fullmatch(sentence):
        sentence = worked[1]
    if not _is_prose(sentence) or re.match(r"not\b|either\b", sentence, re.I):
        return sentence or None
    leading = _MATH.match(sentence) or _NUMBER.match(sentence)
    if leading and re.match(r",? [A-Za-z]{2}", sentence[leading.end() :]):
        return leading[0]
    return _value_in(sentence, problem) or sentence


def _is_prose(text: str) -> bool:
    """Whether words remain once a unit, and the words of mathematics, are set aside."""
    bare = tidy(text).text
    words = [word.lower() for word in _WORD.findall(re.sub(r"\\(?:begin|end)\{\w+\}", "", bare))]
    foreign = [w for w in words if w not in FUNCTION_WORDS and (len(w) > 3 or w in _SHORT_WORDS)]
    if re.fullmatch(r"[A-Za-z ,'-]+", bare):
        return len(bare.split()) > 3 and len(words) > 2 and "," not in bare
    return bool(foreign) or bool({"the", "she", "has", "are", "was", "get", "not"} & set(words))


def _value_in(sentence: str, problem: str) -> str | None:
    """What a sentence concludes: its bold part, its last formula, or its last number."""
    for bold in reversed(_BOLD.findall(sentence)):
        if not bold.endswith(":") and not _is_prose(bold) and not re.match(r"(?i)step", bold):
            return str(bold).strip()
    sentence = re.sub(r"<<[^<>]*>>", "", sentence)
    formulas = [
        math for math in _MATH.finditer(sentence) if len(_inside(math)) > _inside(math).isalpha()
    ]
    numbers = list(_NUMBER.finditer(sentence, formulas[-1].end() if formulas else 0))
    if formulas and not numbers:
        return _last_formulas(sentence, formulas)
    stated = re.split(r"\b(?:is|are|equals|get|gives)\b:?|: ", sentence)[-1].strip().rstrip(".")
    if re.search(r"[\d\\]", stated) and not _is_prose(stated):
        return _outcome(stated)
    if unworked := re.search(r"= ?(\d[\d.]*(?: ?[-+*/^] ?\d[\d.]*)+)$", sentence.rstrip(".")):
        return unworked[1]
    if len(numbers) > 1 and sentence[numbers[-2].end() : numbers[-1].start()] == " or ":
        return sentence[numbers[-2].start() : numbers[-1].end()]
    if numbers:
        return _concluding_number(numbers, problem)
    if verdict := re.search(r"\bis (true|false|unknown|uncertain)\W*$", sentence, re.I):
        return verdict[1]
    spelled = re.search(r"\b(?:is|are) (\w+)\W*$", sentence)
    return spelled[1] if spelled and (spelled[1] in NUMBER_WORDS or spelled[1].istitle()) else None


def _concluding_number(numbers: list[re.Match[str]], problem: str) -> str:
    """The last, unless it only restates the problem: "She reads 90 pages in 3 days"."""
    given = {plain_number(number) for number in _NUMBER.findall(problem)} - {None}
    for number in reversed(numbers):
        if plain_number(number[0]) not in given:
            return number[0]
        if not _CIRCUMSTANCE.search(number.string, max(0, number.start() - 20), number.start()):
            break
    return numbers[-1][0]


def _inside(math: re.Match[str]) -> str:
    return math[math.lastindex or 0].strip(" .,;")


def _last_formulas(sentence: str, formulas: list[re.Match[str]]) -> str:
    """The last, and any listed with it, as in `$1$, $2$ and $5$` or `$x = 1$ and $y = 2$`."""
    run = [formulas.pop()]
    while formulas and formulas[-1][0].count("=") == run[0][0].count("=") < 2:
        if not re.fullmatch(r",? ?(?:and |or )?", sentence[formulas[-1].end() : run[0].start()]):
            break
        run.insert(0, formulas.pop())
    return ", ".join(_outcome(_inside(math)) for math in run)


def _outcome(formula: str) -> str:
    """The end of a calculation such as `9 * 2 = 18`. An equation in letters is kept whole."""
    *steps, last = formula.split("=")
    if not steps or re.search(r",|\band\b|\bor\b|[<>!]$", "=".join(steps[1:]) or steps[0][-1:]):
        return formula
    not_variables = r"\\[a-z]+|(?<=\d) ?x ?(?=\$?\d)|[a-z]{3,}"
    lettered = len(steps) == 1 and re.search(r"[A-Za-z]", re.sub(not_variables, "", steps[0]))
    return formula if lettered else last.strip() or formula
