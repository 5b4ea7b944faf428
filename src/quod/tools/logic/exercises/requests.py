"""Reads a request to rewrite one propositional formula."""

import re

from quod.tools.logic.exercises import Exercise
from quod.tools.logic.exercises.conditionals import Relatives
from quod.tools.logic.exercises.normal_forms import NormalForm, Shape
from quod.tools.logic.exercises.writing import read_formula
from quod.tools.logic.formulas import Compound, negation
from quod.tools.logic.read.symbols import without_latex

_ASK = (
    r"(?:please )?(?:(?:what(?: is|'s| are)|find|give|state|write(?: down)?|determine|obtain"
    r"|compute|form) )?(?:the |an? )?"
)
_NOUN = (
    r"(?:(?:the|this) )?(?:following:? )?(?:(?:boolean|logic|logical|propositional|compound"
    r"|conditional) )?(?:(?:expression|formula|function|statement|proposition|implication"
    r"|conditional)\b)?:? ?"
)
_FORMULA = rf"{_NOUN}(?P<formula>.+?)"
_FORM = (
    r"(?P<form>(?:(?:minimal|minimum|simplest|simplified|canonical|full|principal) )?"
    r"(?:p?[cd]nf|sop|pos|(?:con|dis)junctive normal|sum.of.(?:products|minterms)"
    r"|product.of.(?:sums|maxterms)))(?: form)?(?: \((?:[cd]nf|sop|pos)\))?"
)
_RELATIVE = "(?:converse|inverse|contrapositive)"
_MEANS = re.compile(
    r",? ?\b(?:using|with|by|in) (?:the |an? )?(?:(?:laws|rules) of )?(?:boolean (?:algebra|laws)"
    r"|logic|logical equivalences|de morgan'?s (?:laws?|theorems?)|k-?map|karnaugh map)\b,?",
    re.IGNORECASE,
)
_REQUESTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:please )?(?:convert|put|write|rewrite|express|transform|reduce|simplify):? {_FORMULA}"
        rf" (?:in|into|to|as) (?:an? |its )?{_FORM}",
        rf"(?:convert|put|write|rewrite|express) (?:in|into|to) {_FORM}:? {_FORMULA}",
        rf"{_ASK}{_FORM}(?: of| for|:) {_FORMULA}",
        rf"(?:please )?(?:simplify|minimi[sz]e|reduce):? {_FORMULA}",
        rf"{_ASK}(?:simplest|simplified) form of {_FORMULA}",
        rf"(?P<negate>negate|{_ASK}negation of):? {_FORMULA}",
        rf"{_ASK}(?P<relatives>{_RELATIVE}(?:(?:,|,? and) (?:the )?{_RELATIVE})*) of {_FORMULA}",
    )
]
_SAYS_BOOLEAN = re.compile(r"boolean|k-?map|karnaugh", re.IGNORECASE)
_CONNECTIVE = re.compile(
    r"[∧∨¬→↔⇒⇔⊕~&]|->|=>|\|\|| v |\b(?:and|or|not|implies|if|iff|xor|nand|nor)\b", re.IGNORECASE
)
_COMPLEMENTED_CAPITALS = re.compile(r"(?=.*')(?=.*\+)[A-Z01+'(). ]+")
_FUNCTION_NAME = re.compile(r"^[FfYZQX](?:\([A-Za-z, ]+\))? ?= ?")


def read_rewriting(text: str) -> Exercise | None:
    plain = " ".join(_MEANS.sub("", without_latex(text)).split()).rstrip(".?")
    request = next(filter(None, (pattern.fullmatch(plain) for pattern in _REQUESTS)), None)
    if request is None:
        return None
    parts = request.groupdict()
    written = re.sub("[′’]", "'", parts["formula"]).strip('"“”')
    form = (parts.get("form") or "").lower()
    # "The sum of products of ab + c" might be school algebra, but a normal form cannot.
    says_boolean = bool(_SAYS_BOOLEAN.search(text) or re.search("nf|normal|sop|pos|terms", form))
    unnamed = _FUNCTION_NAME.sub("", written)
    boolean = says_boolean or bool(_COMPLEMENTED_CAPITALS.fullmatch(unnamed))
    if not boolean and (not _CONNECTIVE.search(written) or re.search("-(?![->])", written)):
        return None
    algebraic = boolean and bool(re.search(r"[+'*.·]|\\cdot|\b[A-Z]{2}\b(?<!OR)", unnamed))
    algebraic |= "in Boolean algebra" in text
    formula = read_formula(unnamed if boolean else written, algebraic)
    if formula is None:
        return None
    if relatives := parts.get("relatives"):
        if not isinstance(formula, Compound) or formula.connective != "implies":
            return None
        return Relatives(formula, tuple(dict.fromkeys(re.findall(_RELATIVE, relatives.lower()))))
    shape: Shape | None = None
    if form:
        shape = "CNF" if re.search(r"cnf|conj|pos|product.of", form) else "DNF"
    canonical = bool(re.search("canonical|full|principal|p[cd]nf|terms", form))
    formula = negation(formula) if parts.get("negate") else formula
    return NormalForm(formula, shape, canonical, algebraic)
