"""Cuts text into sentences, and sentences into words."""

import re

MAX_SENTENCE_WORDS = 80

Words = tuple[str, ...]

_QUOTES = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\t": " "})
_NUMBERING = re.compile(r"^ *(?:[-*•] +|\(?(?:\d{1,5}|[ivx]{1,4})\) +|\d{1,5}[.:] +)", re.MULTILINE)
_INLINE_NUMBERING = re.compile(r"(?<=[.:?] )(?:\(?\d{1,2}\)|\d{1,2}\.) (?=\S)")
_ASIDE = re.compile(r"(?<=[.?] )\(([A-Z][a-z]* [^()]{1,300}\.)\)")  # a whole sentence in brackets
_END = re.compile(r"""[.?!]+["']?(?= |$)|["]""")
_TITLE = re.compile(r"\b(Mrs?|Ms|Dr|Prof|St)\. ")
_WRAPPED = re.compile(
    r"(?<=[\w,]) ?\n(?=[a-z])|(?<=,) ?\n|(?<=\b(?:of|is)) ?\n|(?<=\b(?:the|and)) ?\n"
)
_SPEECH_TAG = re.compile(r" (?:says|said|claims|replies|replied|states|remarks)\b")
_CONTRACTIONS = [
    (re.compile(pattern, re.IGNORECASE), full)
    for pattern, full in [
        (r"\bcan(?:'t|not)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"n't\b", " not"),
        (r"'re\b", " are"),
        (r"'ll\b", " will"),
        (r"'ve\b", " have"),
        (r"\bI'm\b", "I am"),
        (r"\b(it|he|she|that|there|who|what)'s\b", r"\1 is"),
        (r"\b(no) one\b", r"\1body"),
        (r"(?<=\w)'s\b|(?<=s)'(?= )", " 's"),
    ]
]
_WORD = re.compile(r"'s|@?\w+(?:[-']\w+)*|\S")


def sentences(text: str) -> list[str]:
    """Each keeps its closing punctuation. A quotation is never cut."""
    text = _NUMBERING.sub("", _TITLE.sub(r"\1 ", text.translate(_QUOTES)))
    if ". " in text or ".\n" in text:
        text = _WRAPPED.sub(" ", text)
    found = []
    for line in text.split("\n"):
        line = _INLINE_NUMBERING.sub("", " ".join(line.split()))
        line = _ASIDE.sub(r"\1", line)
        start, quoting = 0, False
        for end in _END.finditer(line):
            quoting ^= end[0].endswith('"')
            if end[0] != '"' and not quoting and not _SPEECH_TAG.match(line, end.end()):
                found.append(line[start : end.end()].strip())
                start = end.end()
        found.append(line[start:].strip())
    return [sentence for sentence in found if sentence]


def unquoted(text: str) -> str:
    """Without closing punctuation, or quotation marks around the whole."""
    text = text.strip().rstrip(".?!,; ")
    if len(text) > 1 and text[0] == text[-1] in "\"'" and '"' not in text[1:-1]:
        return text[1:-1].strip().rstrip(".?!,; ")
    return text


def words_of(sentence: str) -> Words:
    """Contractions are written out. Too long a sentence has no words, so nothing reads it."""
    text = unquoted(sentence)
    if "'" in text or "annot" in text or "o one" in text:
        for contraction, full in _CONTRACTIONS:
            text = contraction.sub(full, text)
    words = tuple(_WORD.findall(text))
    return words if len(words) <= MAX_SENTENCE_WORDS else ()
