"""Measures and fits text. A figure's labels come from users and models, and stay plain text."""

import unicodedata

# Control characters would steer a terminal, and with surrogates they are illegal in XML.
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Cn", "Zl", "Zp"}


def clean(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(" " if unicodedata.category(c) in _UNPRINTABLE else c for c in text)


def columns(text: str) -> int:
    """How many terminal columns the text fills."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )


def fit(text: str, width: int) -> str:
    """The text, cleaned and cut to the width with an ellipsis."""
    text = clean(text[: 4 * width + 4])
    if columns(text) <= width:
        return text
    text = text[:width]
    while text and columns(text) >= width:
        text = text[:-1]
    return text + "…"


def wrap(text: str, width: int, most_lines: int) -> list[str]:
    """Break at spaces, and inside a word only when it fills more than a line."""
    lines = [""]
    for word in clean(text[: 2 * width * (most_lines + 1)]).split():
        if lines[-1] and columns(lines[-1]) + 1 + columns(word) <= width:
            lines[-1] += f" {word}"
            continue
        if lines[-1]:
            lines.append("")
        for character in word:
            if lines[-1] and columns(lines[-1] + character) > width:
                lines.append("")
            lines[-1] += character
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [fit(" ".join(lines[most_lines - 1 :]) + "…", width)]
    return lines


def pad(text: str, width: int, right: bool = False) -> str:
    gap = " " * (width - columns(text))
    return gap + text if right else text + gap


def omitted(count: int, noun: str) -> str:
    return (
        f"{count:,} more {noun} is not shown."
        if count == 1
        else (f"{count:,} more {noun}s are not shown.")
    )
