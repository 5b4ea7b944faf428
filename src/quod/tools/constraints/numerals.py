"""Number words as digits."""

import re

from quod.core.number_words import NUMBER_WORDS, SMALL, TENS

_NUMBER = re.compile(
    rf"\b(?:({TENS.replace(' ', '|')})(?:[- ]({'|'.join(SMALL.split()[1:10])}))?"
    rf"|({SMALL.replace(' ', '|')}))\b"
)


def with_digits(text: str) -> str:
    """Lower-case numbers from zero to ninety-nine."""
    return _NUMBER.sub(lambda m: str(sum(NUMBER_WORDS[word] for word in m.groups() if word)), text)
