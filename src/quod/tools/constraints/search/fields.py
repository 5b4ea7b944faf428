"""Finite fields, on which most algebraic constructions rest."""

from dataclasses import dataclass
from functools import cache
from itertools import product


def prime_powers(n: int) -> list[tuple[int, int]]:
    """Each prime that divides n, with its exponent."""
    found = []
    prime = 2
    while prime * prime <= n:
        exponent = 0
        while n % prime == 0:
            n, exponent = n // prime, exponent + 1
        if exponent:
            found.append((prime, exponent))
        prime += 1
    return [*found, (n, 1)] if n > 1 else found


def is_prime(n: int) -> bool:
    return prime_powers(n) == [(n, 1)]


@dataclass(frozen=True)
class Field:
    """The elements are 0 to order - 1, read in base `prime` as polynomials."""

    order: int
    prime: int
    powers: list[int]  # of a primitive element
    logs: dict[int, int]

    def add(self, a: int, b: int) -> int:
        return _add(a, b, self.prime)

    def multiply(self, a: int, b: int) -> int:
        return self.powers[(self.logs[a] + self.logs[b]) % (self.order - 1)] if a and b else 0

    def subtract(self, a: int, b: int) -> int:
        return self.add(a, self.multiply(self.prime - 1, b))


def _add(a: int, b: int, prime: int) -> int:
    total, unit = 0, 1
    while a or b:
        total += (a + b) % prime * unit
        a, b, unit = a // prime, b // prime, unit * prime
    return total


@cache
def field(order: int) -> Field | None:
    """None unless the order is a prime power."""
    factors = prime_powers(order)
    if len(factors) != 1:
        return None
    prime, degree = factors[0]
    # Try each rule "x^degree = tail" until the powers of x reach every element but 0.
    for tail in product(range(prime), repeat=degree):
        powers, digits = [], [1] + [0] * (degree - 1)
        for _ in range(order - 1):
            powers.append(sum(digit * prime**place for place, digit in enumerate(digits)))
            shifted = zip([0, *digits[:-1]], tail, strict=True)
            digits = [(digit + digits[-1] * term) % prime for digit, term in shifted]
        if tail[0] and len(set(powers)) == order - 1:
            return Field(order, prime, powers, {power: i for i, power in enumerate(powers)})
    raise AssertionError("every finite field has a primitive element")


def linear(order: int, a: int, slope: int, b: int) -> int:
    """a + slope * b in the product of the fields whose orders multiply to `order`.

    Slopes below the smallest of those orders have differences that are invertible.
    """
    result, unit = 0, 1
    for part in _parts(order):
        q = part.order
        result += unit * part.add(a // unit % q, part.multiply(slope, b // unit % q))
        unit *= q
    return result


def slopes(order: int) -> int:
    """How many slopes `linear` offers, 0 among them."""
    return min((part.order for part in _parts(order)), default=1)


@cache
def _parts(order: int) -> list[Field]:
    return [part for prime, power in prime_powers(order) if (part := field(prime**power))]
