"""Writes a plan as a worksheet. Steps that the answer does not need are left out."""

from quod.translate.t5.operations import OPERATIONS
from quod.translate.t5.plans import FIRST_BACK, FIRST_MENTION, SYMBOLS, Plan, Term
from quod.translate.t5.question import Question

_LONGEST_WORD = 20
_PLAIN = ("add", "subtract", "multiply", "divide")  # these need no comment
_RESPELLED = {
    "reminder": "remainder",
    "circumface": "circumference",
    "semi_circle_perimiter": "semicircle perimeter",
    "speed_ratio_steel_to_stream": "ratio of still-water speed to stream speed",
}


def to_worksheet(plan: Plan, question: Question) -> str:
    """A named step is one line. In a plan without names, each operation is."""
    lines: list[str] = []
    names: list[str] = []
    written: dict[int, str] = {}

    def define(words: list[str], formula: str, comment: str = "") -> str:
        # A name always has an underscore, so that it is never a unit's or a function's.
        stem = "_".join(dict.fromkeys(word[:_LONGEST_WORD] for word in words))
        is_free = "_" in stem and stem not in names
        name = stem if is_free else f"{stem}_{len(lines) + 1}"
        names.append(name)
        lines.append(f"{name} = {formula}" + (f"  # {comment}" if comment else ""))
        return name

    def operand(term: Term, step: int) -> str:
        if term.token >= FIRST_MENTION:
            return question.numbers[term.token - FIRST_MENTION].text
        if term.token >= FIRST_BACK:
            return result(step - 1 - (term.token - FIRST_BACK))
        symbol = SYMBOLS[term.token]
        if not term.arguments:
            return symbol
        if plan[step].name:
            return f"({formula(term, step)})"
        comment = "" if symbol in _PLAIN else _RESPELLED.get(symbol, symbol.replace("_", " "))
        return define(["step"], formula(term, step), comment)

    def formula(term: Term, step: int) -> str:
        operands = [operand(argument, step) for argument in term.arguments]
        return OPERATIONS[SYMBOLS[term.token]].formula.format(*operands)

    def result(step: int) -> str:
        if step not in written:
            term = plan[step].term
            words = [question.mentions[token - FIRST_MENTION].text for token in plan[step].name]
            written[step] = define(words, formula(term, step)) if words else operand(term, step)
        return written[step]

    result(len(plan) - 1)
    return "\n".join(lines)
