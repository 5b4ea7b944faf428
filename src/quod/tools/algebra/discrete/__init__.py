"""Number theory, searches over the integers, and sequences."""

KINDS = {
    **dict.fromkeys(["factor", "factorise", "factorize"], "factoring:read_factorisation"),
    "decide": "searching:read_decision",
    "enumerate": "searching:read_search",
    "solve": "congruences:read",
    "": "congruences:read",
    "convert": "numerals:read_conversion",
    "scientific notation of": "numerals:read_scientific",
    **dict.fromkeys(["sort", "sort descending"], "ordering:read_sorting"),
    "classify": "ordering:read_classification",
    "quotient and remainder of": "division:read",
    "simplify ratio": "ratios:read",
    "power form of": "powers:read",
    "iterate": "recurrences:read",
    "next term of": "patterns:read",
    "general term of": "patterns:read",
}
_OF_INTEGERS = (
    "digitsum", "digitproduct", "digitcount", "distinctdigits", "digitsamong", "reversal",
    "decimaldigit", "divisorcount", "valuation", "numerator", "denominator",
)  # fmt: skip
_OF_SETS = (
    "count", "sumof", "productof", "meanof", "gcdof", "lcmof", "least", "greatest", "only",
    "first", "last", "distinct",
)  # fmt: skip
FUNCTIONS = {name: f"functions:{name.upper()}" for name in (*_OF_INTEGERS, *_OF_SETS)}
