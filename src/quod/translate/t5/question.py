"""A problem as the models see it: tidy text, and the numbers and words that a plan can point at."""

import re
from dataclasses import dataclass

from quod.core.number_words import NUMBER_WORDS, SMALL, TENS

# T5's tokenizer has no token for these.
_SPELLED = str.maketrans(
    {"<": " less than ", "^": " power ", "{": "(", "}": ")", "\\": " ", "√": " root ", "×": " * "}
    | {"÷": " / ", "−": "-", "’": "'", "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "π": " pi "}
)
_PARTS = "third fourth fifth sixth seventh eighth ninth tenth"
# The models were trained with exactly these words as numbers, so "zero" is not one.
_WORD_VALUES = (
    {word: n for word, n in NUMBER_WORDS.items() if n}
    | {word + s: n for n, word in enumerate(_PARTS.split(), 3) for s in ("", "s")}
    | dict.fromkeys(["half", "twice", "double", "doubles", "doubled"], 2)
    | dict.fromkeys(["thrice", "triple", "triples", "tripled"], 3)
    | {"quarter": 4, "dozen": 12, "dozens": 12, "hundred": 100, "thousand": 1000}
    | {"million": 10**6}
)
_MENTION = re.compile(
    r"(?P<digits>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+)"
    rf"|(?P<tens>{TENS.replace(' ', '|')})[- ](?P<ones>{'|'.join(SMALL.split()[1:10])})\b"
    r"|[a-z]+",
    re.IGNORECASE | re.ASCII,
)
_FILLERS = (
    "the and for are was were has have had his her hers him she they them their its that this "
    "then than there these those with from into how many much what which who when will would does "
    "did can could each every per all any but not also been being out you your because since "
    "if of to in on at is it he as an be by do or so we up"
)
_FILLER_WORDS = frozenset(_FILLERS.split())


@dataclass(frozen=True)
class Mention:
    text: str  # a number in digits, or a word in lower case
    end: int  # where it ends in the question's text


@dataclass(frozen=True)
class Question:
    text: str
    numbers: tuple[Mention, ...]
    words: tuple[Mention, ...]  # those that could name a step, once each

    @property
    def mentions(self) -> tuple[Mention, ...]:
        return self.numbers + self.words


def read_question(problem: str) -> Question:
    text = " ".join(problem.translate(_SPELLED).split())
    text = re.sub(r"(?<=\d) , (?=0\d\d\b)", ",", text)
    text = re.sub(r" (?=[,?%)]|\.(?!\d))|(?<=[($]) ", "", text).replace(" ' ", "'")
    text = re.sub(r"(?<=\d)([-/:])(?=\d)", r" \1 ", text)  # else 1/2 is a single token
    numbers, words = [], {}
    for found in _MENTION.finditer(text):
        word = found[0].lower()
        if found["digits"]:
            digits = re.sub(r"^0*(?=\d)", "", "0" + word.replace(",", ""))
            numbers.append(Mention(digits, found.end()))
        elif found["tens"] or word in _WORD_VALUES:
            value = sum(_WORD_VALUES[part] for part in re.split("[- ]", word))
            numbers.append(Mention(str(value), found.end()))
        elif len(word) > 1 and word not in _FILLER_WORDS:
            words[word] = Mention(word, found.end())
    return Question(text, tuple(numbers), tuple(words.values()))
