"""Turns a program's `final_result` into plain data. This runs inside the job."""

import math
import numbers
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from quod.sandbox import caps


def describe(value: Any) -> dict[str, Any]:
    """`fault` says why the value is no answer; `symbols` are those still free in it."""
    writer = _Writer()
    value = _unwrap(value)
    text = writer.text(value)
    if len(text) > caps.RESULT_CHARACTERS:
        text, writer.fault = text[:200], f"is longer than {caps.RESULT_CHARACTERS:,} characters"
    described = {"text": text, "symbols": sorted(writer.symbols), "fault": writer.fault}
    if not writer.fault and (_is_sympy(value) or isinstance(value, Fraction)):
        import sympy

        exact = sympy.Rational(value) if isinstance(value, Fraction) else value
        described["latex"] = text if getattr(exact, "is_Float", False) else sympy.latex(exact)
        if getattr(exact, "is_number", False) and not exact.is_Integer and exact.is_finite:
            described["decimal"] = _Writer().text(exact.evalf(10))
    return described


def _is_sympy(value: Any) -> bool:
    return any(kind.__module__.startswith("sympy") for kind in type(value).__mro__)


def _unwrap(value: Any) -> Any:
    """Solvers wrap one answer in a list or a dictionary, and numbers in their own types."""
    if type(value).__module__.startswith("numpy") and hasattr(value, "tolist"):
        value = value.tolist()
    elif type(value).__module__.startswith("z3"):
        value = Fraction(value.as_string()) if hasattr(value, "as_string") else value
    elif getattr(value, "is_FiniteSet", False) is True:
        value = set(value)
    if isinstance(value, list | tuple | set | frozenset | dict) and len(value) == 1:
        return _unwrap(next(iter(value.values() if isinstance(value, dict) else value)))
    return value


class _Writer:
    def __init__(self) -> None:
        self.symbols: set[str] = set()
        self.fault: str | None = None

    def text(self, value: Any, outermost: bool = True) -> str:
        if _is_sympy(value):
            return self._symbolic(value)
        if isinstance(value, Decimal) and not value.is_finite():
            self.fault = f"is {value}"
        if isinstance(value, bool | str | Fraction | Decimal | numbers.Integral):
            if outermost and not str(value).strip():
                self.fault = "is empty"
            return str(value).strip()
        if isinstance(value, numbers.Real):
            return self._rounded(float(value))
        if isinstance(value, numbers.Complex):
            number = complex(value)
            text = f"{self._rounded(number.real)} + {self._rounded(number.imag)}*i"
            return text.replace("+ -", "- ")
        if isinstance(value, list | tuple | set | frozenset | range | Mapping):
            if outermost and not value:
                self.fault = "is empty, which does not show that there is no solution"
            text = self._collection(value)
            return f"({text})" if isinstance(value, Mapping) and not outermost else text
        unwrapped = _unwrap(value)
        if unwrapped is not value:
            return self.text(unwrapped, outermost)
        self.fault = "is None" if value is None else f"is a {type(value).__name__}, not a value"
        return type(value).__name__

    def _collection(self, value: Iterable[Any]) -> str:
        if isinstance(value, Mapping):
            return ", ".join(f"{key} = {self.text(item, False)}" for key, item in value.items())
        items = [self.text(item, False) for item in value]
        if isinstance(value, set | frozenset):
            return f"{{{', '.join(sorted(items, key=_in_order))}}}"
        return f"({', '.join(items)})" if isinstance(value, tuple) else f"[{', '.join(items)}]"

    def _rounded(self, value: float) -> str:
        """Twelve digits drop the noise of binary arithmetic: 0.1 + 0.2 is 0.3."""
        if not math.isfinite(value):
            self.fault = f"is {value}"
        elif value == int(value) and abs(value) < 2**53:
            return str(int(value))
        return f"{value:.12g}"

    def _float(self, value: Any) -> str:
        """SymPy's may have more digits than Python's, and lie outside their range."""
        import sympy

        in_range = value.is_zero or sys.float_info.min < abs(value) < sys.float_info.max
        if in_range and value._prec <= sys.float_info.mant_dig:
            return self._rounded(float(value))
        return str(sympy.sstr(value, full_prec=False))

    def _symbolic(self, value: Any) -> str:
        import sympy

        if not isinstance(value, sympy.Basic | sympy.MatrixBase):
            self.fault = f"is a {type(value).__name__}, not a value"
            return type(value).__name__
        if getattr(value, "is_Float", False):
            return self._float(value)
        if value is sympy.EmptySet:
            self.fault = "is empty, which does not show that there is no solution"
        elif value.has(sympy.nan, sympy.zoo):
            self.fault = "is undefined"
        elif value.has(sympy.Integral, sympy.Limit, sympy.Sum, sympy.Product, sympy.ConditionSet):
            self.fault = "still holds an unevaluated integral, limit, sum, product or condition"
        self.symbols |= {str(symbol) for symbol in value.free_symbols}
        if isinstance(value, sympy.MatrixBase):
            return self._collection(value.tolist())
        if isinstance(value, sympy.Equality):
            return f"{self._symbolic(value.lhs)} = {self._symbolic(value.rhs)}"
        if isinstance(value, sympy.Interval):
            ends = f"{self._symbolic(value.start)}, {self._symbolic(value.end)}"
            return f"{'(' if value.left_open else '['}{ends}{')' if value.right_open else ']'}"
        if isinstance(value, sympy.Union):
            return " ∪ ".join(self._symbolic(part) for part in value.args)
        plain = value.xreplace({sympy.I: sympy.Symbol("i"), sympy.E: sympy.Symbol("e")})
        return str(sympy.sstr(plain, full_prec=False)).replace("**", "^")


def _in_order(text: str) -> tuple[float, str]:
    try:
        return float(Fraction(text)), text
    except (ValueError, OverflowError, ZeroDivisionError):
        return math.inf, text
