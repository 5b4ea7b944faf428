import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from quod.notation import Node, Scope, parse, to_latex, to_text
from quod.notation.symbolic import sympy_latex, sympy_text, to_sympy
from quod.notation.tree import COMPARISONS, call, constant, node, number, symbol

SCOPE = Scope(functions={"f"})
LEAVES = (
    st.integers(0, 1200).map(number)
    | st.sampled_from(["0.25", "0.1(6)", "101_2"]).map(lambda text: Node("number", text=text))
    | st.sampled_from(["x", "y", "a", "N", "theta", "x_1"]).map(symbol)
    | st.sampled_from(["pi", "e", "i"]).map(constant)
)


def _branches(inner):
    def of(head, count):
        return st.tuples(*[inner] * count).map(lambda args: Node(head, args))

    functions = st.sampled_from(["sin", "ln", "sqrt", "abs", "floor", "factorial", "atan"])
    return st.one_of(
        *(of(head, 2) for head in ("add", "mul", "div", "pow")),
        *(of(head, 3) for head in ("add", "mul")),
        *(of(head, 1) for head in ("neg", "degrees", "percent")),
        st.builds(call, functions, inner),
        st.builds(
            call,
            st.sampled_from(["log", "binomial", "gcd", "mod", "root"]),
            inner,
            inner.filter(lambda n: n.text not in ("2", "3")),
        ),
        inner.map(lambda arg: Node("apply", (arg,), "f")),
        st.builds(lambda body, end: node("sum", body, symbol("k"), number(1), end), inner, inner),
        st.builds(lambda body: node("integral", body, symbol("t")), inner),
        st.builds(lambda body: node("derivative", body, symbol("t"), number(2)), inner),
        st.builds(lambda body, at: Node("limit", (body, symbol("t"), at), "+"), inner, inner),
    )


EXPRESSIONS = st.recursive(LEAVES, _branches, max_leaves=8)
RELATIONS = st.builds(node, st.sampled_from(sorted(COMPARISONS)), EXPRESSIONS, EXPRESSIONS)
TREES = st.one_of(
    EXPRESSIONS,
    RELATIONS,
    st.builds(node, st.sampled_from(["and", "or"]), RELATIONS, RELATIONS),
    st.builds(node, st.sampled_from(["tuple", "set"]), EXPRESSIONS, EXPRESSIONS),
    st.builds(
        lambda a, b: node("matrix", node("list", a, b), node("list", b, a)), LEAVES, EXPRESSIONS
    ),
)


@settings(max_examples=500)
@given(TREES)
def test_printing_and_reading_round_trip(tree):
    assert parse(to_text(tree), SCOPE).tree == tree
    assert parse(to_latex(tree), SCOPE).tree == tree


x, y = sympy.symbols("x y", real=True)


@pytest.mark.parametrize(
    ("value", "text", "latex"),
    [
        (sympy.Rational(-17, 4), "-17/4", r"-\frac{17}{4}"),
        (2 * x * sympy.sin(x), "2*x*sin(x)", r"2 x \sin\left(x\right)"),
        (sympy.FiniteSet(3, 2), "{2, 3}", r"\left\{2, 3\right\}"),
        (1 - x, "1 - x", "1 - x"),
        (x / (2 * y**2), "x/(2*y^2)", r"\frac{x}{2 y^{2}}"),
        (sympy.exp(-x) * sympy.log(2), "e^(-x)*ln(2)", r"e^{-x} \ln\left(2\right)"),
        (sympy.Interval.Lopen(-sympy.oo, 2), "(-oo, 2]", r"\left(-\infty, 2\right]"),
    ],
)
def test_values_are_written_as_in_a_textbook(value, text, latex):
    assert (sympy_text(value), sympy_latex(value)) == (text, latex)
    assert to_sympy(parse(text).tree) == value


def test_a_principal_root_is_not_printed_as_a_real_one():
    principal = sympy.Integer(-8) ** sympy.Rational(1, 3)
    assert abs(complex(to_sympy(parse(sympy_text(principal)).tree) - principal)) < 1e-12


def test_long_integers_are_printed_whole():
    assert sympy_text(sympy.Integer(10) ** 5000) == "1" + "0" * 5000
