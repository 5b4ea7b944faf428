"""The shortest sum of products with a given truth table, whose rows are the bits of an integer."""

from pysat.examples.rc2 import RC2Stratified
from pysat.formula import WCNF

Product = tuple[tuple[int, bool], ...]  # each variable's index, and whether it is unnegated

_COST_OF_A_TERM = 10_000  # more than all the literals, so that fewer terms come first


def minterms(table: int, variables: list[int], height: int) -> list[Product]:
    """`variables` are the variables' own columns."""
    return [
        tuple((index, bool(column >> row & 1)) for index, column in enumerate(variables))
        for row in range(height)
        if table >> row & 1
    ]


def shortest_sum(table: int, variables: list[int], height: int) -> list[Product]:
    """The fewest products, and among those the fewest literals."""
    if not table:
        return []
    primes = _prime_implicants(table, variables, height)
    cover = WCNF()
    for row in range(height):
        if table >> row & 1:
            cover.append([n for n, rows in enumerate(primes.values(), 1) if rows >> row & 1])
    for number, product in enumerate(primes, 1):
        cover.append([-number], weight=_COST_OF_A_TERM + len(product))
    with RC2Stratified(cover, adapt=True, exhaust=True, minz=True) as solver:
        chosen = set(solver.compute())
    return sorted(product for number, product in enumerate(primes, 1) if number in chosen)


def _prime_implicants(table: int, variables: list[int], height: int) -> dict[Product, int]:
    products: dict[Product, int] = {(): 2**height - 1}
    for index, column in enumerate(variables):
        for product, rows in list(products.items()):
            products[(*product, (index, True))] = rows & column
            products[(*product, (index, False))] = rows & ~column
    implicants = {product: rows for product, rows in products.items() if not rows & ~table}
    return {
        product: rows
        for product, rows in implicants.items()
        if not any(product[:n] + product[n + 1 :] in implicants for n in range(len(product)))
    }
