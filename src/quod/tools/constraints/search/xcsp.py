"""Writes a CPMpy model in XCSP3, the format that ACE reads."""

from typing import Any
from xml.etree import ElementTree

from cpmpy.expressions.core import BoolVal, Expression
from cpmpy.expressions.utils import flatlist, get_bounds
from cpmpy.expressions.variables import NegBoolView, _NumVarImpl

from quod.core.errors import UnsolvedError
from quod.tools.constraints.family import Model

_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_FUNCTIONS = _COMPARISONS | {"-": "neg", "->": "imp", "sum": "add"}
_FUNCTIONS |= {name: name for name in ("abs", "and", "max", "min", "mul", "not", "or", "sub")}
_SUMS = ("sum", "wsum")
_GLOBALS = {"max": "maximum", "min": "minimum"}


def write(model: Model) -> tuple[bytes, list[str]]:
    """The document, and the names in it of the model's variables."""
    writer = _Writer()
    names = [writer.term(variable) for variable in model.variables]
    for constraint in flatlist(model.constraints):
        writer.post(constraint)
    return ElementTree.tostring(writer.root), names


class _Writer:
    def __init__(self) -> None:
        self.root = ElementTree.Element("instance", format="XCSP3", type="CSP")
        self._variables = ElementTree.SubElement(self.root, "variables")
        self._constraints = ElementTree.SubElement(self.root, "constraints")
        self._names: dict[str, str] = {}

    def post(self, constraint: Any) -> None:
        name: str = getattr(constraint, "name", "")
        args: Any = getattr(constraint, "args", ())
        if not isinstance(constraint, Expression) or isinstance(constraint, BoolVal):
            if not constraint:
                self._add("intension", f"eq({self._declare(0, 1)},2)")
        elif name == "alldifferent":
            if len(args) > 1:
                self._add("allDifferent", self._list(args))
        elif name == "table":
            rows = "".join(f"({','.join(str(int(v)) for v in row)})" for row in args[1])
            self._add("extension", list=self._list(args[0]), supports=rows)
        elif name == "or" and all(isinstance(arg, _NumVarImpl) for arg in args) and len(args) > 1:
            self._add("clause", " ".join(map(self.term, args)))
        elif name in _COMPARISONS and getattr(args[0], "name", "") in _SUMS:
            self._sum(args[0], f"({_COMPARISONS[name]},{self._simple(args[1])})")
        else:
            term = self.term(constraint)
            self._add("intension", f"eq({term},1)" if term.isidentifier() else term)

    def term(self, expression: Any) -> str:
        if not isinstance(expression, Expression) or isinstance(expression, BoolVal):
            return str(int(bool(expression) if isinstance(expression, BoolVal) else expression))
        if isinstance(expression, NegBoolView):
            return f"not({self.term(~expression)})"
        if isinstance(expression, _NumVarImpl):
            if expression.name not in self._names:
                self._names[expression.name] = self._declare(*get_bounds(expression))
            return self._names[expression.name]
        name, args = expression.name, expression.args
        if name in ("element", "wsum", *_GLOBALS) or (name == "sum" and len(args) > 2):
            return self._variable(expression)
        if name not in _FUNCTIONS:
            raise UnsolvedError(f"ACE is not given constraints that use {name}.")
        if len(args) == 1 and name in ("and", "or", "sum"):
            return self.term(args[0])
        return f"{_FUNCTIONS[name]}({','.join(map(self.term, args))})"

    def _simple(self, expression: Any) -> str:
        return self._variable(expression) if isinstance(expression, Expression) else str(expression)

    def _variable(self, expression: Any) -> str:
        """A variable that equals the expression."""
        if isinstance(expression, _NumVarImpl) and not isinstance(expression, NegBoolView):
            return self.term(expression)
        variable = self._declare(*get_bounds(expression))
        name = getattr(expression, "name", None)
        if name in _SUMS:
            self._sum(expression, f"(eq,{variable})")
        elif name == "element":
            array, index = expression.args
            self._add(
                "element", list=self._list(array), index=self._variable(index), value=variable
            )
        elif name in _GLOBALS:
            self._add(
                _GLOBALS[name], list=self._list(expression.args), condition=f"(eq,{variable})"
            )
        elif isinstance(expression, Expression):
            self._add("intension", f"eq({variable},{self.term(expression)})")
        return variable

    def _sum(self, total: Any, condition: str) -> None:
        weights, terms = total.args if total.name == "wsum" else ([1] * len(total.args), total.args)
        merged: dict[str, int] = {}
        for weight, term in zip(weights, terms, strict=True):
            variable = self._variable(term)
            merged[variable] = merged.get(variable, 0) + int(weight)
        coefficients = " ".join(map(str, merged.values()))
        self._add("sum", list=" ".join(merged), coeffs=coefficients, condition=condition)

    def _list(self, expressions: Any) -> str:
        return " ".join(map(self._variable, expressions))

    def _declare(self, low: int, high: int) -> str:
        name = f"v{len(self._variables)}"
        domain = f"{int(low)}..{int(high)}" if low < high else str(int(low))
        ElementTree.SubElement(self._variables, "var", id=name).text = domain
        return name

    def _add(self, tag: str, text: str | None = None, **parts: str) -> None:
        element = ElementTree.SubElement(self._constraints, tag)
        element.text = text
        for part, content in parts.items():
            ElementTree.SubElement(element, part).text = content
