"""A Quod tool that writes Roman numerals."""

import re
from dataclasses import dataclass

from quod.plugin import Check, InputError, Solution

LETTERS = {"M": 1000, "D": 500, "C": 100, "L": 50, "X": 10, "V": 5, "I": 1}
DIGITS = ["", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac"]


@dataclass
class Task:
    number: int
    reading: str


class Roman:
    name = "roman"
    priority = 5  # before the built-in tools

    def read(self, text, context):
        match = re.fullmatch(r"(?:write )?(\d{1,9}) in roman numerals\.?", text, re.IGNORECASE)
        if not match:
            return None
        if not 0 < int(match[1]) < 4000:
            raise InputError("Roman numerals run from 1 to 3999.")
        return Task(int(match[1]), f"{match[1]} in Roman numerals")

    def solve(self, task, context):
        places = zip(f"{task.number:04}", ["M??", "CDM", "XLC", "IVX"], strict=True)
        parts = [DIGITS[int(d)].translate(str.maketrans("abc", row)) for d, row in places]
        yield Solution("".join(parts))

    def check(self, task, solution, context):
        values = [LETTERS[letter] for letter in solution.answer]
        pairs = zip(values, [*values[1:], 0], strict=True)
        total = sum(-value if value < following else value for value, following in pairs)
        status = "passed" if total == task.number else "failed"
        return [Check("reading it back", status, f"It reads as {total}.", complete=True)]


TOOL = Roman()
