"""Reads "use π = 3.14" beside a question about a figure, or beside plain arithmetic."""

import re

from quod.tools.algebra import stories

_PI = r"(?:π|\\?pi)"
_VALUE_OF_PI = r"(3(?:\.\d{1,9})?|22/7|355/113|\\[dt]?frac\{22\}\{7\})(?![\d/]|\.\d)"
_STATED_PI = re.compile(
    rf"(?i)(?:^|[ ,]+)[(\[]?(?:(?:use|using|take|taking|assume|assuming|with) |(?<=[(\[]))"
    rf"(?:that |the value of )?\$?(?:{_PI}\$? ?(?:=|≈|\\approx|as|to be) ?\$?{_VALUE_OF_PI}"
    rf"|{_VALUE_OF_PI}\$? (?:for|as) (?:the value of )?\$?{_PI})\$?\.?[)\]]?(?:[.,]|(?=\?| *$))"
)
_ARITHMETIC = re.compile(
    r"(?i)(?:(?:what is|calculate|compute|evaluate|find|work out) )?((?:[-+*/×÷^²³\d .()π]|pi)++)"
)


def with_stated_pi(text: str) -> str | None:
    if not (stated := _STATED_PI.search(text)):
        return None
    before, after = text[: stated.start()].rstrip(".?"), text[stated.end() :].strip(" ?")
    value = re.sub(r"\\.*", "22/7", stated[1] or stated[2])
    if not (before and after) and (plain := _ARITHMETIC.fullmatch(before or after)):
        calculation = plain[1].rstrip(".").replace("π", " pi ")
        return f"let pi = {value}\nevaluate {calculation}{' as a decimal' * ('.' in value)}"
    formal = stories.translate(". ".join(filter(None, [before, after])))
    return f"{formal} using pi = {value}" if formal else None
