"""Propositional formulas in single letters, in logic's notation or in Boolean algebra's."""

import re

from quod.core.errors import InputError
from quod.tools.logic.formulas import Atom, Compound, Formula, atoms, is_propositional, show
from quod.tools.logic.read.symbols import RESERVED, Dialect, Parser

_LETTER = re.compile(r"[A-Za-z]\d{0,2}")


def read_formula(text: str, algebraic: bool) -> Formula | None:
    """None unless the text is one formula, whose letters can only be variables."""
    if "=" in re.sub("<?=+>", "", text) or "≡" in text:
        return None
    if algebraic:
        text = re.sub(r"\\cdot|\.", "*", text)
        text = re.sub("[A-Za-z]+", _factors, text)
        if re.search(r"\bv\b|\^|[A-Za-z]{2,}\d", text):
            return None  # v may be "or", and ^ may be "and" or "xor"
    others = set(re.findall(r"\b[A-EG-SU-Z]\b", text))
    dialect = Dialect(letters_are_values=others <= set("PQR"), boolean=algebraic)
    try:
        formula, *more = Parser(text, dialect).formulas()
    except InputError:
        return None
    names = set(map(show, atoms(formula)))
    if more or not is_propositional(formula) or not all(map(_LETTER.fullmatch, names)):
        return None
    # Some books write T or t for a tautology, and F, f or c for a contradiction.
    doubtful = names & set("TF") and not names & set("ES")
    doubtful = doubtful or (names & set("tfc") and names <= set("pqrtfc"))
    return None if doubtful or len({name.lower() for name in names}) < len(names) else formula


def _factors(word: re.Match[str]) -> str:
    """ABC and xyz are products, but rain and Cin are not."""
    is_product = re.fullmatch("[A-Z]+|[a-e]+|[p-s]+|[w-z]+", word[0])
    return " ".join(word[0]) if is_product and word[0].lower() not in RESERVED else word[0]


def written(formula: Formula, algebraic: bool) -> str:
    """Boolean algebra's notation serves for a formula in a normal form."""
    if not algebraic or isinstance(formula, Atom):
        return show(formula)
    assert isinstance(formula, Compound)
    parts = [written(part, algebraic) for part in formula.parts]
    if formula.connective == "not":
        return f"{parts[0]}'"
    if formula.connective == "or":
        return " + ".join(parts) or "0"
    return "".join(f"({part})" if "+" in part else part for part in parts) or "1"
