"""Statistics that may stand inside any expression, named as in Python's own `statistics`."""

from fractions import Fraction
from typing import Any

from quod.notation import Function
from quod.notation.numeric import inexact
from quod.tools.algebra.statistics import reference


def _flat(arguments: tuple[Any, ...]) -> list[Any]:
    """`mean([1, 2])` is `mean(1, 2)`."""
    nested = len(arguments) == 1 and (
        isinstance(arguments[0], list) or hasattr(arguments[0], "__len__")
    )
    return list(arguments[0] if nested else arguments)


def _function(name: str, statistic: str, *aliases: str) -> Function:
    def symbolic(_sympy: Any, *arguments: Any) -> Any:
        from quod.tools.algebra.statistics.formulas import FORMULAS

        return FORMULAS[statistic](_flat(arguments))

    def exact(*arguments: Any) -> Fraction | None:
        value = reference.statistic(statistic, _flat(arguments))
        return value if isinstance(value, Fraction) else None

    def numeric(_mp: Any, *arguments: Any) -> Any:
        return inexact(reference.statistic(statistic, _flat(arguments)))

    return Function(name, (1, None), symbolic, numeric, exact, aliases)


def _symbolic_normal(sympy: Any, low: Any, high: Any, mean: Any = 0, deviation: Any = 1) -> Any:
    scale = deviation * sympy.sqrt(2)
    return (sympy.erf((high - mean) / scale) - sympy.erf((low - mean) / scale)) / 2


def _numeric_normal(mp: Any, low: Any, high: Any, mean: Any = 0, deviation: Any = 1) -> Any:
    return mp.ncdf(high, mean, deviation) - mp.ncdf(low, mean, deviation)


MEAN = _function("mean", "mean", "average")
MEDIAN = _function("median", "median")
VARIANCE = _function("variance", "sample variance")
PVARIANCE = _function("pvariance", "population variance")
STDEV = _function("stdev", "sample standard deviation")
PSTDEV = _function("pstdev", "population standard deviation")
NORMAL_CDF = Function("normalcdf", (2, 4), _symbolic_normal, _numeric_normal)
