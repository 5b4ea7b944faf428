"""The English words for numbers."""

import re

SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(SMALL.split())}
NUMBER_WORDS |= {word: 10 * tens for tens, word in enumerate(TENS.split(), 2)}
POWERS_OF_TEN = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}

_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
)
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
ORDINALS |= {f"{word[:-1]}ieth": NUMBER_WORDS[word] for word in TENS.split()} | {"hundredth": 100}

_BELOW_A_HUNDRED = re.compile(
    rf"\b(?:({'|'.join(TENS.split())})(?:[- ]({'|'.join(SMALL.split()[1:10])}))?"
    rf"|({'|'.join(SMALL.split())}))\b",
    re.IGNORECASE | re.ASCII,
)


def in_digits(text: str) -> str:
    """The text with each number from zero to ninety-nine in digits."""
    return _BELOW_A_HUNDRED.sub(
        lambda found: str(sum(NUMBER_WORDS[word.lower()] for word in found.groups() if word)), text
    )
