"""The parameter ranges that instances are drawn from: easy, hard, or a user's file."""

import json
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from quod.core.errors import InputError
from quod.core.textfile import read_text
from quod.tools.constraints import catalogue
from quod.tools.constraints.family import Level, Ranges

PROFILE_VERSION = 1
_LEVELS = get_args(Level)
_KEYS = ("version", "base", "families")


def load_profile(profile: str, families: Sequence[str]) -> dict[str, Ranges]:
    """The ranges of the chosen families; by default, of all that the profile names."""
    level, changes = (profile, {}) if profile in _LEVELS else _read(Path(profile))
    for name in (*families, *changes):
        if name not in catalogue.PROBLEM_TYPES:
            known = ", ".join(catalogue.PROBLEM_TYPES)
            raise InputError(f"There is no family {name!r}. Known: {known}.")
    found = {}
    for name in families or changes or catalogue.PROBLEM_TYPES:
        standard = catalogue.family(name).ranges(name, "hard" if level == "hard" else "easy")
        for parameter, choice in changes.get(name, {}).items():
            if parameter not in standard:
                known = ", ".join(standard)
                raise InputError(f"{name} has no parameter {parameter!r}. Known: {known}.")
            if not _is_choice(choice):
                raise InputError(
                    f"In {profile}, {name}'s {parameter} must be a whole number from 0, "
                    "[low, high] or {choices = [...]}."
                )
        found[name] = standard | changes.get(name, {})
    return found


def _read(path: Path) -> tuple[str, dict[str, Ranges]]:
    if not path.is_file():
        raise InputError(f"A profile is easy, hard or a file, and there is no file {path}.")
    text = read_text(path)
    try:
        content = json.loads(text) if text.lstrip().startswith("{") else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML or JSON: {error}") from None
    if not content:
        raise InputError(f"{path} is empty. A profile sets a base, or some families' ranges.")
    if unknown := content.keys() - set(_KEYS):
        raise InputError(f"{path} has an unknown key {min(unknown)!r}. Known: {', '.join(_KEYS)}.")
    if content.get("version", PROFILE_VERSION) != PROFILE_VERSION:
        raise InputError(f"{path} is not a profile of version {PROFILE_VERSION}.")
    level, changes = content.get("base", "easy"), content.get("families", {})
    if level not in _LEVELS:
        raise InputError(f"In {path}, base must be easy or hard.")
    if not isinstance(changes, dict) or not all(isinstance(c, dict) for c in changes.values()):
        raise InputError(f"In {path}, families must map each family to its parameters' ranges.")
    return level, changes


def _is_choice(choice: Any) -> bool:
    if isinstance(choice, dict):
        numbers = choice["choices"] if choice.keys() == {"choices"} else None
    else:
        numbers = choice if isinstance(choice, list) else [choice]
    if not isinstance(numbers, list) or not all(type(n) is int and n >= 0 for n in numbers):
        return False
    return len(choice) == 2 and choice[0] <= choice[1] if numbers is choice else bool(numbers)
