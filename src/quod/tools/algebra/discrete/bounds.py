"""Proves bounds on the integers that satisfy some conditions, by interval arithmetic."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from quod.core.errors import QuodError
from quod.notation.numeric import evaluate
from quod.notation.tree import (
    COMPARISONS,
    Node,
    as_power,
    free_symbols,
    node,
    number,
    symbol,
    value_of,
    walk,
)
from quod.tools.algebra.discrete.sets import conditions_of, is_set, own_names

MAX_CANDIDATES = 2_000_000
Span = tuple[float, float]
Box = dict[str, Span]
EVERYTHING = (-math.inf, math.inf)
_FAR = 2**52  # up to here a float holds every integer
_SLACK = 1e-13
_MOST_DEGREE = 12
_RISING = {"floor": math.floor, "ceil": math.ceil}
_COUNTS = frozenset(
    {"gcd", "lcm", "digitsum", "digitproduct", "divisorcount", "totient", "binomial"}
)


def span(tree: Node, box: Box) -> Span:
    """An interval that holds every value that the tree takes in the box."""
    if tree.head == "symbol":
        return box.get(tree.text, EVERYTHING)
    if (fixed := _fixed(tree)) is not None:
        return fixed
    if powered := as_power(tree):
        return _power(span(powered[0], box), span(powered[1], box))
    if tree.head not in ("add", "neg", "mul", "div", "call"):
        return EVERYTHING
    first, *rest = (span(arg, box) for arg in tree.args)
    match tree.head:
        case "neg":
            return -first[1], -first[0]
        case "add":
            low, high = (sum(ends) for ends in zip(first, *rest, strict=True))
            pad = (
                _SLACK * sum(abs(end) for end in ends) for ends in zip(first, *rest, strict=True)
            )
            low, high = low - next(pad), high + next(pad)
            return (-math.inf if math.isnan(low) else low), (math.inf if math.isnan(high) else high)
        case "mul":
            for factor in rest:
                first = _times(first, factor)
            return first
        case "div":
            return _times(first, _power(rest[0], (-1, -1)))
    return _function(tree.text, first, rest)


@lru_cache(maxsize=4096)
def _fixed(tree: Node) -> Span | None:
    if free_symbols(tree):
        return None
    try:
        value = float(evaluate(tree))
    except (QuodError, TypeError, OverflowError):
        return EVERYTHING
    return value, value


def _times(left: Span, right: Span) -> Span:
    products = [a * b if a and b else 0.0 for a in left for b in right]
    return min(min(products), 1e300), max(max(products), -1e300)


def _raised(base: float, exponent: float, cap: float = math.inf) -> float:
    try:
        return min(math.pow(base, exponent), cap)
    except (OverflowError, ValueError):  # too large, or 0 to a negative power
        return cap


def _power(base: Span, exponent: Span) -> Span:
    power = exponent[0]
    whole = power == exponent[1] and math.isfinite(power) and power == int(power)
    if base[0] < 0 and whole:
        if base[1] >= 0 > power:
            return EVERYTHING
        low, high = _power(_function("abs", base, []), exponent)
        if power % 2 == 0:
            return low, high
        return (
            (-high, -low) if base[1] <= 0 else (-_raised(-base[0], power), _raised(base[1], power))
        )
    if base[0] < 0 and exponent != (0.5, 0.5):
        return EVERYTHING
    corners = [_raised(max(a, 0), b) for a in base for b in exponent]
    return min(*corners, 1e300), max(corners)


def _function(name: str, first: Span, rest: list[Span]) -> Span:
    low, high = first
    if name == "abs":
        return max(low, -high, 0), max(-low, high)
    if name in _RISING:
        return low - 1, high + 1
    if name in ("factorial", "factorial2") and low >= 0:
        return (math.gamma(min(low, 150) + 1) if name == "factorial" else low), math.inf
    if name == "mod" and rest[0][0] > 0:
        return 0, rest[0][1]
    if name in ("ln", "log") and high > 0 and all(base[0] == base[1] > 1 for base in rest):
        scale = math.log(rest[0][0]) if rest else 1
        return (math.log(low) / scale if low > 0 else -math.inf), math.log(high) / scale
    if name in ("gcd", "lcm") and all(part[0] > 0 for part in (first, *rest)):
        lows, highs = zip(first, *rest, strict=True)
        return (1, min(highs)) if name == "gcd" else (max(lows), math.inf)
    if name == "binomial" and rest[0] == (2, 2) and low >= 1:
        return low * (low - 1) / 2, high * high
    return (0, math.inf) if name in _COUNTS and low >= 0 else EVERYTHING


def _below(left: Span, right: Span) -> bool:
    """Whether all of one interval is surely less than all of the other."""
    if not (math.isfinite(left[1]) and math.isfinite(right[0])):
        return left[1] < right[0]
    return left[1] + _SLACK * abs(left[1]) < right[0] - _SLACK * abs(right[0])


def _refuted(condition: Node, box: Box) -> bool:
    head = condition.head
    if head in ("and", "or"):
        return (any if head == "and" else all)(_refuted(arg, box) for arg in condition.args)
    if head == "in" and condition.args[1].head == "interval":
        value, (low, high) = condition.args[0], condition.args[1].args
        return _refuted(node("and", node("<=", low, value), node("<=", value, high)), box)
    if head == "in" and condition.args[0].text == "sqrt":
        return condition.args[1].text == "Integers" and span(condition.args[0].args[0], box)[1] < 0
    if head == "in":
        return condition.args[1].text == "Primes" and span(condition.args[0], box)[1] < 1.5
    if head not in COMPARISONS and head != "divides":
        return False
    left, right = (span(side, box) for side in condition.args)
    if head == "divides":
        left, right = _function("abs", left, []), _function("abs", right, [])
        return right[0] > 0 and _below(right, left)
    too_large = head in ("=", "<", "<=") and _below(right, left)
    return too_large or (head in ("=", ">", ">=") and _below(left, right))


def tightened(conditions: Sequence[Node], box: Box) -> Box | None:
    """A box with the same solutions; None if it has none."""
    box = dict(box)
    for _ in range(3):
        before = dict(box)
        for name in box:
            own = [condition for condition in conditions if symbol(name) in walk(condition)]
            if (ends := narrowed(own, box, name)) is None:
                return None
            box[name] = ends
        if box == before or len(box) == 1:
            break
    return box


def narrowed(conditions: Sequence[Node], box: Box, name: str) -> Span | None:
    def empty(low: float, high: float) -> bool:
        part = {**box, name: (low, high)}
        return low > high or any(_refuted(condition, part) for condition in conditions)

    low, high = box[name]
    if empty(low, high):
        return None
    top = min(high, _FAR)
    if empty(top, high):
        kept = max(low, -_FAR) - 1
        while top - kept > 1:
            middle = (kept + top) // 2
            kept, top = (kept, middle) if empty(middle, high) else (middle, top)
        high = top - 1
    bottom = max(low, -_FAR)
    if empty(low, bottom):
        kept = min(high, _FAR) + 1
        while kept - bottom > 1:
            middle = (kept + bottom) // 2
            kept, bottom = (kept, middle) if empty(low, middle) else (middle, bottom)
        low = bottom + 1
    return (low, high) if low <= high else None


def box_of(found: Node, extra: Sequence[Node] = ()) -> Box | None:
    conditions = [*conditions_of(found), *extra]
    conditions += [implied for condition in conditions for implied in _consequences(condition)]
    return tightened(conditions, dict.fromkeys(own_names(*found.args), EVERYTHING))


def _consequences(condition: Node) -> Iterator[Node]:
    """Conditions on one polynomial, in Horner's form, whose intervals are tight far from zero."""
    if condition.head == "in" and condition.args[1].text == "Integers":
        quotient = condition.args[0]
    elif condition.head == "divides" and own_names(condition.args[0]):
        quotient = node("div", *condition.args[::-1])
    elif condition.head in COMPARISONS - {"!="}:
        quotient = node("add", condition.args[0], node("neg", condition.args[1]))
    else:
        return
    symbols = [part for part in walk(quotient) if part.head == "symbol"]
    simple = condition.head in COMPARISONS and len(symbols) < 2
    if len(set(symbols)) != 1 or quotient.head == "symbol" or simple or not _is_rational(quotient):
        return
    import sympy

    from quod.notation.symbolic import from_sympy, to_sympy

    x = to_sympy(symbols[0])
    top, bottom = (
        sympy.Poly(part, x) for part in sympy.fraction(sympy.together(to_sympy(quotient)))
    )
    if condition.head in COMPARISONS:
        if not top.is_zero:
            yield node(condition.head, from_sympy(sympy.horner(top * bottom)), number(0))
    elif bottom.degree() > 0 and top.domain.is_ZZ and bottom.domain.is_ZZ:
        # A divisor of the top divides the pseudo-remainder too, so is no larger unless that is 0.
        rest = top.prem(bottom)
        if not rest.is_zero:
            yield node("<=", from_sympy(sympy.horner(rest**2 * (bottom**2 - rest**2))), number(0))


def _is_rational(tree: Node) -> bool:
    if tree.head == "pow":
        small = tree.args[1].text.isdigit() and value_of(tree.args[1]) <= _MOST_DEGREE
        return (
            small
            and not any(p.head == "pow" for p in walk(tree.args[0]))
            and _is_rational(tree.args[0])
        )
    return tree.head in ("number", "symbol", "add", "neg", "mul", "div") and all(
        map(_is_rational, tree.args)
    )


def fixed_dividend(found: Node, name: str) -> Node | None:
    """The number that this name is said to divide, if there is one."""
    for condition in conditions_of(found):
        if (
            condition.head == "divides"
            and condition.args[0] == symbol(name)
            and not own_names(condition.args[1])
        ):
            return condition.args[1]
    return None


def period_of(found: Node) -> int | None:
    """A shift of any one name by this leaves the element and every congruence as they were."""
    moduli: list[int] = []

    def periodic(tree: Node) -> bool:
        if not own_names(tree):
            return True
        if tree.head in ("congruent", "divides") or (tree.head == "call" and tree.text == "mod"):
            *bodies, modulus = tree.args[::-1] if tree.head == "divides" else tree.args
            if (
                modulus.text.isdigit()
                and int(modulus.text)
                and all(map(_is_integer_polynomial, bodies))
            ):
                moduli.append(int(modulus.text))
                return True
        return bool(tree.args) and all(map(periodic, tree.args))

    said = [c for c in conditions_of(found) if not _is_lower_bound(c)]
    return math.lcm(*moduli) if all(map(periodic, [found.args[0], *said])) and moduli else None


def _is_lower_bound(condition: Node) -> bool:
    return (
        condition.head in (">", ">=")
        and condition.args[0].head == "symbol"
        and not own_names(condition.args[1])
    )


def _is_integer_polynomial(tree: Node) -> bool:
    if not own_names(tree):
        return not any(part.head in ("div", "constant") or "." in part.text for part in walk(tree))
    if tree.head == "pow":
        inverse = tree.args[1] == number(-1)
        return (tree.args[1].text.isdigit() or inverse) and _is_integer_polynomial(tree.args[0])
    return tree.head in ("symbol", "add", "neg", "mul") and all(
        map(_is_integer_polynomial, tree.args)
    )


def periodic_box(found: Node, box: Box) -> Box | None:
    """One period of each name, which holds every value of the element."""
    period = period_of(found)
    if period is None:
        return None
    starts = {name: low + 2 if math.isfinite(low) else 0 for name, (low, _) in box.items()}
    return {name: (start, start + period - 1) for name, start in starts.items()}


def work(found: Node, box: Box) -> float:
    """About how many candidates a search tries. An equation leaves the last name few values."""
    sizes = sorted(
        100.0 if fixed_dividend(found, name) else high - low + 1
        for name, (low, high) in box.items()
    )
    if len(sizes) > 1 and any(condition.head == "=" for condition in conditions_of(found)):
        sizes[-1] = min(sizes[-1], 30) if math.isfinite(sizes[-1]) else math.inf
    return math.prod(sizes)


def is_searchable(tree: Node) -> bool:
    """Whether a search for this set, or this summary of one, is known to end in fair time."""
    operation = "" if is_set(tree) else tree.text
    found = next(part for part in walk(tree) if part.head == "such_that")
    box = box_of(found)
    if box is None:
        return True
    if operation == "only":
        box = periodic_box(found, box) or box
    if work(found, box) <= MAX_CANDIDATES:
        return True
    if operation not in ("least", "greatest"):
        return False
    end = span(found.args[0], box)[operation == "greatest"]
    if not math.isfinite(end):
        return False
    window = box_of(found, [within(found.args[0], end, 100, operation == "least")])
    algebraic = all(
        c.head in COMPARISONS and all(map(_is_rational, c.args)) for c in conditions_of(found)
    )
    return not (algebraic and len(box) == 1) and (
        window is None or math.isfinite(work(found, window))
    )


def within(key: Node, end: float, width: int, rising: bool) -> Node:
    """That the key is no further than `width` from its extreme."""
    return node("<=" if rising else ">=", key, number(int(end) + (width if rising else -width)))
