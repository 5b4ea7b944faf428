"""Turns the rows of a data file into problems, whatever the file calls its fields."""

import contextlib
import json
import re
from collections.abc import Callable
from string import ascii_uppercase
from typing import Any

from quod.core.errors import InputError
from quod.core.tables import Row, cell_text, damage, typed_text
from quod.eval.problem import UNSATISFIABLE, Kind, Problem
from quod.notation.extraction import last_boxed
from quod.notation.options import join_options

Layout = Callable[[Row, str], Problem]  # from a row and its id; raises InputError

GOLD_FIELDS = (
    "expected_answer", "final_answer", "answer", "correct_answer", "correct_option_number",
    "correct_option", "correct", "gold", "expected", "target", "label", "ground_truth", "solution",
)  # fmt: skip
_NARROWED = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # １２ is 12
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def general(row: Row, name: str) -> Problem:
    if row.get("satisfiable") is not None:
        return _constraint(row, name)
    if fault := damage(stated := row.get(*GOLD_FIELDS)):
        raise InputError(fault)
    gold = typed_text(stated).translate(_NARROWED)
    if "####" in gold:
        gold = gold.rpartition("####")[2].strip()
    elif re.search(r"\\(?:boxed|fbox)", gold):
        gold = last_boxed(gold) or ""
    if not gold:
        raise InputError("The row has no answer.")
    text, kind = row.problem, _kind(row, gold)
    if kind == "choice":
        text, gold = join_options(text, row.options), _gold_letter(row, gold)
    family = cell_text(row.get("family", "subject", "topic", "category", "type"))
    level = cell_text(row.get("level", "difficulty")).removeprefix("Level ")
    return Problem(name, text, gold, kind, tuple(row.options), family or None, level or None)


def folio_words(row: Row, name: str) -> Problem:
    return _inference(row, name, "premises", "conclusion")


def folio_formulas(row: Row, name: str) -> Problem:
    return _inference(row, name, "premises-FOL", "conclusion-FOL")


def integral(row: Row, name: str) -> Problem:
    text = f"integrate {row.problem} with respect to {row.get('variable')}"
    return Problem(name, text, cell_text(row.get("antiderivative")), "antiderivative")


def _kind(row: Row, gold: str) -> Kind:
    if len(row.options) > len(ascii_uppercase):
        raise InputError(f"The row has over {len(ascii_uppercase)} options.")
    if row.options:
        return "choice"
    if isinstance(row.get("options", "choices"), str) and re.fullmatch("[A-Z]", gold):
        raise InputError("The options cannot be told apart. Put | between them, or label them.")
    return "verdict" if gold.lower() in ("true", "false", "unknown", "uncertain") else "value"


def _gold_letter(row: Row, gold: str) -> str:
    letters = ascii_uppercase[: len(row.options)]
    texts = [option.casefold() for option in row.options]
    label = re.fullmatch(r"\(?([A-Za-z])(?:[).].*)?", gold, re.S)
    if number := cell_text(row.get("correct_option_number")):
        if number.isdecimal() and len(number) < 3 and 1 <= int(number) <= len(letters):
            return letters[int(number) - 1]
        raise InputError(f"correct_option_number must be 1 to {len(letters)}, not {number[:40]!r}.")
    if gold.casefold() in texts and len(gold) > 3:  # "B. Smith" may be an option's text
        return letters[texts.index(gold.casefold())]
    if label and label[1].upper() in letters:
        return label[1].upper()
    if gold.casefold() in texts:
        return letters[texts.index(gold.casefold())]
    raise InputError(
        f"The answer {gold[:40]!r} is not an option's letter or text. "
        "For a position counted from 1, call the column correct_option_number."
    )


def _constraint(row: Row, name: str) -> Problem:
    satisfiable = _TRUTH.get(cell_text(row.get("satisfiable")).lower())
    if satisfiable is None:
        raise InputError("`satisfiable` must be true or false.")
    difficulty = row.get("difficulty")
    level = difficulty.get("solve_tier") if isinstance(difficulty, dict) else difficulty
    return Problem(
        name,
        row.problem,
        json.dumps(_witness(row.get("solution"))) if satisfiable else UNSATISFIABLE,
        "constraint",
        family=cell_text(row.get("problem_type", "family")) or None,
        level=cell_text(level) or "unrated",
        satisfiable=satisfiable,
        hinted=bool(row.get("partial_assignment")),
    )


def _witness(solution: Any) -> Any:
    """A record holds all of its model's variables, and the first is the answer."""
    if isinstance(solution, str):  # a spreadsheet's cell holds it as text
        with contextlib.suppress(ValueError, RecursionError):
            solution = json.loads(solution)
    if isinstance(solution, dict):
        return solution.get("edges", next(iter(solution.values()), None))
    return solution


def _inference(row: Row, name: str, premises: str, conclusion: str) -> Problem:
    lines, claim = row.get(premises), cell_text(row.get(conclusion))
    if not isinstance(lines, list) or not claim:
        raise InputError(f"The row needs {premises} as a list, and {conclusion}.")
    text = "\n".join([*filter(None, map(cell_text, lines)), f"Conclusion: {claim}"])
    return Problem(
        name, text, cell_text(row.get("label")).replace("Uncertain", "Unknown"), "verdict"
    )
