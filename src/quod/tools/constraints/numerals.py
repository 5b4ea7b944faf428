"""Number words as digits."""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL.split())}
NUMBER_WORDS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_NUMBER = re.compile(
    rf"\b(?:({_TENS.replace(' ', '|')})(?:[- ]({'|'.join(_SMALL.split()[1:10])}))?"
    rf"|({_SMALL.replace(' ', '|')}))\b"
)


def with_digits(text: str) -> str:
    """Lower-case numbers from zero to ninety-nine."""
    return _NUMBER.sub(lambda m: str(sum(NUMBER_WORDS[word] for word in m.groups() if word)), text)
