"""Descriptive statistics, regression and probability distributions."""

_OF_ONE_LIST = (
    "mean", "median", "mode", "range", "geometric mean", "harmonic mean", "root mean square",
    "mean absolute deviation", "first quartile", "third quartile", "interquartile range",
    "variance", "sample variance", "population variance", "standard deviation",
    "sample standard deviation", "population standard deviation", "standard error", "summary",
)  # fmt: skip
_OF_PAIRS = ("regression line", "correlation", "covariance", "r squared")
_OF_A_VARIABLE = ("mean", "median", "variance", "standard deviation")

KINDS: dict[str, tuple[str, ...]] = {
    **{f"{name} of": ("describe:read",) for name in (*_OF_ONE_LIST, "weighted mean")},
    **{f"{name} of": ("regression:read",) for name in _OF_PAIRS},
    **{f"{name} of": ("random_variable:read", "describe:read") for name in _OF_A_VARIABLE},
    "statistics": ("describe:read",),
    "percentile": ("describe:read",),
    "probability of": ("random_variable:read",),
    "quantile": ("random_variable:read",),
}
FUNCTIONS = {
    name: f"functions:{name.upper()}"
    for name in ("mean", "median", "variance", "pvariance", "stdev", "pstdev")
} | {"average": "functions:MEAN", "normalcdf": "functions:NORMAL_CDF"}
