"""The English words for the numbers below a hundred."""

SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(SMALL.split())}
NUMBER_WORDS |= {word: 10 * tens for tens, word in enumerate(TENS.split(), 2)}
