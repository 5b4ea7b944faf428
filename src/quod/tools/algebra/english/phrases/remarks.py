"""Remarks on how to write the answer."""

import re
from functools import partial

from quod.notation import to_text
from quod.notation.tree import Node, free_symbols, symbol, walk
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import fact


def style(ending: str, *args: Node) -> Node:
    return Node("style", args, ending)


rule("plainly", "(common|simplified|reduced|single|simple|improper|proper|exact)")
rule(
    "lowest",
    "(simplest|simplified|lowest|reduced|simplest radical|simplest fractional|fractional|radical"
    "|exact) (form|terms)",
)
for _pattern, _ending in {
    "(as|to|into) a [<plainly>] [<plainly>] fraction": "fraction",
    "(to|into) fraction": "fraction",
    "(in|to) [its] <lowest>": "exact",
    "as a (integer|whole number|positive integer|single number|number|exact value)": "exact",
    "(in|using|with) interval notation": "set",
    "as (a interval|intervals|a union of intervals) [in interval notation]": "set",
    "[(as|in) a list [of numbers]] separated by commas": "set",
    "in (any|increasing) order": "unordered",
    "as a ordered (pair|triple) [<tuple>]": "exact",
    "(in|of) form <tuple>": "exact",
    "as [a] product of [two|three] [non constant|linear] (polynomials|binomials|factors) [with"
    " integer coefficients]": "factor",
    "[as] [measured] in radians": "radians",
    "[as a polynomial] with [degrees of] terms in (order (of|by) decreasing degree"
    "|decreasing order)": "expand",
    "(to|into) radians": "radians",
    "(in|to|into) (rectangular|cartesian) form": "exact",
    "(as a complex number|in (figures|digits|numerals))": "exact",
    "([as] measured in|in|to|into) degrees": "in degrees",
    "(as|to|into) a [terminating] decimal [number]": "as a decimal",
    "(in decimal form|numerically)": "as a decimal",
    "(as|to|into) [a] mixed (number|fraction)": "as a mixed number",
    "(as|to|into) [a] percent": "as a percentage",
    "(in|to|into) (polar|exponential) form": "polar form of",
    "(in|into|as|using) partial fractions": "partial fractions of",
    "(in|to|into) (vertex|completed square) form": "complete the square",
    "(as a ordinary number|(in|to|into) ordinary notation)": "as a decimal",
    "as a single (logarithm|log)": "combine",
    "(with|using) [only] positive (exponents|indices|powers) [only]": "exact",
    "in factored form": "factor",
    "(in expanded form|as a polynomial)": "expand",
    "with a rational denominator": "rationalize",
    "(in|to|into|using) scientific (notation|form)": "scientific",
    "in standard form": "standard",
}.items():
    rule("form", _pattern, style(_ending))
rule(
    "form",
    "in terms of {values}",
    lambda values: style("terms", *(symbol(n) for n in free_symbols(values))),
)
rule("nearest", "[rounded|correct|accurate] to [a]")
rule(
    "form",
    "<nearest> {count} (decimal place~|decimal~|dp|place~ [of decimals])",
    partial(style, "to {0} decimal places"),
)
rule(
    "form",
    "<nearest> {count} ((significant|sig) (figure~|digit~|fig~)|sf|digits)",
    partial(style, "to {0} significant figures"),
)
for _place in ("integer", "whole number", "tenth", "hundredth", "thousandth"):
    rule("form", f"<nearest> nearest {_place}", style(f"to the nearest {_place}"))
rule("form", "<nearest> nearest (cent|penny)", style("to 2 decimal places"))
rule("form", "<nearest> nearest hundred thousand", style("to the nearest hundred thousand"))
_ROUND_NUMBERS = {"10": "ten", "100": "hundred", "1000": "thousand", "1000000": "million"}
_ROUND_NUMBERS |= {"1": "integer", "0.1": "tenth", "0.01": "hundredth", "0.001": "thousandth"}
_ROUND_NUMBERS |= {"10000": "ten thousand", "100000": "hundred thousand"}


@phrase("form", "<nearest> nearest ({expression}|{spelt}|{scale}|{thousands})")
def _to_nearest(size: Node) -> Node | None:
    return style(f"to the nearest {place}") if (place := _ROUND_NUMBERS.get(size.text)) else None


_SQUARE_FREE = {str(n) for n in range(2, 48) if all(n % (p * p) for p in (2, 3, 5))}
_COMPLETED_SQUARE = re.compile(r"(?:[a-w]\*)?\(x [-+] [a-w]\)\^2 [-+] [a-w]")


def _is_completed_square(shape: Node) -> bool:
    return bool(_COMPLETED_SQUARE.fullmatch(to_text(shape)))


@phrase("form", "(in|of) form {expression}")
def _in_form(shape: Node) -> Node | None:
    """Only the shapes that an answer has anyway: a + bi, a fraction, a polynomial, a surd."""
    if _is_completed_square(shape):
        return style("complete the square")
    if shape.head == "mul" and [part.head for part in shape.args] == ["symbol", "call"]:
        root = shape.args[1]
        simplest = root.args[0].head == "symbol" or root.args[0].text in _SQUARE_FREE
        return style("shape", shape) if root.text == "sqrt" and simplest else None
    if shape.head not in ("add", "div") or not all(
        part.head in ("add", "div", "mul", "pow", "symbol", "number", "constant", "call")
        for part in walk(shape)
    ):
        return None
    return style("shape", shape)


rule("style", "[expressed|written|when expressed|when written] {form}")
rule(
    "answer",
    "[your|each|all [of] your|final|your final] (answer~|result~|it|solution~|value~|possible"
    " values|them|root~|real solutions|<name>)",
)
rule("remark", "(<write>|<writing>|round|simplify) <answer> {style}")
rule("remark", "(answer|round|express) {style}")
rule("remark", "<answer> (should|must) be {style}")
rule("remark", "(simplify|reduce) [your] (answer|result) [<fully>]", style("exact"))
rule("remark", "simplify", style("exact"))
rule("remark", "use interval notation [to express your answer]", style("set"))
rule(
    "remark",
    "<write> <all> [possible] (roots|solutions|values) separated by commas",
    style("every"),
)
rule("remark", "<write> <all> real (roots|solutions|values) separated by commas", style("set"))
for _word, _numbers in (("integer", "Integers"), ("rational", "Rationals")):
    rule(
        "remark",
        f"<write> <all> {_word} (roots|solutions|values) separated by commas",
        lambda numbers=_numbers: fact("domain", formula(f"it in {numbers}")),
    )
rule("remark", "enter odd even or neither", style("exact"))
rule(
    "remark",
    "give a (number|answer) between {integer} and {integer} [inclusive]",
    partial(style, "residue"),
)
rule(
    "form",
    "as a residue (modulo|mod) {integer}",
    lambda modulus: style("residue", formula("0"), modulus),
)
rule("remark", "(give|find) (a exact|exact) (answer|value)", style("exact"))
rule("remark", "check your (answer~|solution~|work)", style("exact"))
rule("remark", "[where] <name> is [measured] in degrees", style("in degrees"))
rule("remark", "[where|note] <name> is [measured] in radians", style("radians"))
rule("remark", "[with] all angles [are] measured in degrees", style("in degrees"))
rule("remark", "all (angles|functions) are in radians", style("radians"))
rule(
    "remark",
    "(<write> <answer> as|<answer> should be) a (integer|residue) (from|between) {integer} (to|and)"
    " {integer} [inclusive]",
    lambda low, high: style("residue", low, high),
)


@phrase("remark", "[where|here|note that|recall that|as usual] {statement}")
def _imaginary_unit(statement: Node) -> Node | None:
    return style("exact") if statement in (formula("i^2 = -1"), formula("i = sqrt(-1)")) else None
