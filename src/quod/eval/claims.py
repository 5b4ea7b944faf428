"""A model's answer to a constraint problem: whether it is satisfiable, and the solution."""

import json
import re
from typing import Any

from quod.notation.extraction import marked_answer

Claim = dict[str, Any]  # {"satisfiable": bool, "solution": ...}

_FLAG = re.compile(r"""["']?satisfiable["']?\s*:\s*["']?(true|false)\b(?! or |\s?[/|])""", re.I)
_SOLUTION = re.compile(r"""["']?solution["']?\s*:\s*(?=["']?[\[(\d]|null|None)""", re.I)
_IMPOSSIBLE = re.compile(r"\W*(?:\\text\W*)?(?:unsat(?:isfiable)?|no solution)\W*", re.I)
_CONCLUDED = re.compile(r"(?<!not )(?<!not \W)(?<!not \W\W)\bUNSATISFIABLE\W*$")
_LIST = re.compile(r"\[[-\d\s,\[\]()]*\]")


def claim_of(fields: dict[str, Any]) -> Claim | None:
    """From a submitted object. With no verdict in it, it claims nothing."""
    verdict = {"true": True, "false": False}.get(str(fields.get("satisfiable")).strip().lower())
    if verdict is None:
        return None
    return {"satisfiable": verdict, "solution": fields.get("solution") if verdict else None}


def claim_in(reply: str) -> Claim | None:
    """The last JSON answer, even with faulty quoting around it; else a closing list or verdict."""
    text = reply.rpartition("</think>")[2].strip()
    if "<think>" in text:
        return None
    if flags := list(_FLAG.finditer(text)):
        flag = flags[-1]
        opening = max(text.rfind("{", 0, flag.start()), 0)
        field = _SOLUTION.search(text, flag.end()) or _SOLUTION.search(text, opening)
        solution = _value_at(text, field.end()) if field else None
        return claim_of({"satisfiable": flag[1], "solution": solution})
    lines = text.removesuffix("```").strip().splitlines() or [""]
    for ending in (marked_answer(text) or "", lines[-1], text.strip("`").removeprefix("json")):
        if _IMPOSSIBLE.fullmatch(ending) or _CONCLUDED.search(ending):
            return {"satisfiable": False, "solution": None}
        if _LIST.fullmatch(listed := ending.strip("$*`. \n")):
            return {"satisfiable": True, "solution": _value_at(listed, 0)}
    return None


def _value_at(text: str, at: int) -> Any:
    try:
        return json.JSONDecoder().raw_decode(text, at)[0]
    except (ValueError, RecursionError):
        listed = _LIST.match(text, at)
        return listed[0] if listed else None
