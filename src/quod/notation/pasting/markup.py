"""Takes off a chat's Markdown, where it cannot be a product, a power or a comment."""

import re

_CODE_BLOCK = re.compile(r"```(?:text|txt|latex|tex|math|quod)?[ \t]*\n([^`]*)\n[ \t]*```")
_QUOTED = re.compile(r'"([^"]+)"')
_BLOCK_QUOTE = re.compile(r"^> ?", re.M)
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&nbsp;": " ", "&quot;": '"', "&#39;": "'", "&amp;": "&"}
_OPENS = r"(?<![^\s(\[])"
_INLINE = [
    re.compile(pattern, re.M)
    for pattern in (
        # Not the two stars of x**2.
        rf"{_OPENS}\*\*(?=[^\s*])([^\n]{{0,1000}}?[^\s*])\*\*"
        r"(?:(?<=[.:]..)|(?![\w(*]|-\w|(?<=[\d)]..) \d|(?<=\b[a-z]..) \d))",
        rf"{_OPENS}__([^\W_][^\n_]{{0,1000}}(?<=\S))__(?!\w)",
        r"(?<!`)`(?! )([^`\n]{1,1000})`(?!`)",
        rf"{_OPENS}\*([A-Za-z][A-Za-z ]{{0,60}}[A-Za-z])\*(?= [A-Za-z]{{2}}|[.,:?]|$)",
        rf"{_OPENS}_([A-Za-z][A-Za-z ]{{0,60}}(?<=\S))_(?![^\s.,:?])",
        r"(?<![*A-Za-z])\*([A-Za-z])\*(?= [-+=<>] | (?:is|if|and|when)\b|[.,:?](?!\d)|$)",
        r"(?<![^\s(])\\\((\d{1,20}(?:\.\d{1,20})?)\\\)(?=[.,?]| [A-Za-z]{2}|\n|$)",
        r"\A#{2,6} ([^\n]*\Z|(?i:problem|question|exercise|example)\b)",
    )
]


def without_markup(text: str) -> str:
    if all(line.startswith(">") for line in text.split("\n")) and text.startswith("> "):
        text = _BLOCK_QUOTE.sub("", text)
    if whole := _CODE_BLOCK.fullmatch(text) or _QUOTED.fullmatch(text):
        text = whole[1].strip()
    for entity, character in _ENTITIES.items():
        text = text.replace(entity, character)
    for pattern in _INLINE:
        text = pattern.sub(r"\1", text)
    return text.strip()
