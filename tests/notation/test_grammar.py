import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quod.core.errors import InputError, LimitError
from quod.notation import Function, NotationError, Scope, WordError, parse, register, to_text
from quod.notation.definitions import Definition, expand
from quod.notation.numeric import evaluate
from quod.notation.tree import free_symbols, substitute

READINGS = [
    ("2x(x + 1)", "2*x*(x + 1)"),
    ("x² − 5x + 6 ≤ 0", "x^2 - 5*x + 6 <= 0"),
    ("3 × 4 ÷ 2", "3*4/2"),
    ("-x^2", "-x^2"),
    ("2^3^2", "2^(3^2)"),
    ("2^-x", "2^(-x)"),
    ("√2 + ∛8", "sqrt(2) + cbrt(8)"),
    ("||x| - 1| + |a||b|", "abs(abs(x) - 1) + abs(a)*abs(b)"),
    (r"\left|x\right| + \lfloor x \rfloor", "abs(x) + floor(x)"),
    (r"\frac56 + \dfrac{2+x}7", "5/6 + (2 + x)/7"),
    (r"\sqrt[4]{x} \cdot \sqrt2", "root(x, 4)*sqrt(2)"),
    (r"\alpha\left(\alpha - 1\right)", "alpha*(alpha - 1)"),
    ("2N + S - E + I*Q*O", "2*N + S - E + I*Q*O"),
    ("x₁ + x_{2} + θ", "x_1 + x_2 + theta"),
    ("sin 2x cos x", "sin(2*x)*cos(x)"),
    (r"\sin^2 x + \tan^{-1} x", "sin(x)^2 + atan(x)"),
    ("xsinx + 2pir", "x*sin(x) + 2*pi*r"),
    (r"\cos 60^\circ + sin(30 degrees)", "cos(60°) + sin(30°)"),
    (r"\log_28 + \log_{3} 81", "log_2(8) + log_3(81)"),
    ("1,000,000 + gcd(100,200)", "1000000 + gcd(100, 200)"),
    (r"12,\!345 + 1{,}500", "12345 + 1500"),
    ("6.02e23 + .5", "6.02e23 + 0.5"),
    ("101_2 + 0xff", "101_2 + 0FF_16"),
    (r"5C2 + \binom52 + 5 choose 2", "binomial(5, 2) + binomial(5, 2) + binomial(5, 2)"),
    ("17 mod 5", "mod(17, 5)"),
    ("3x = 2 mod 7", "3*x ≡ 2 (mod 7)"),
    (r"n \equiv 3 \pmod{4}", "n ≡ 3 (mod 4)"),
    ("0 < x ≤ 3 or x = 5", "0 < x <= 3 or x = 5"),
    ("x in (-oo, 2] U (3, 5)", "x in (-oo, 2] ∪ (3, 5)"),
    (r"\{x \mid x > 0\}", "{x : x > 0}"),
    (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "[[1, 2], [3, 4]]"),
    ("[1 2; 3 -4]", "[[1, 2], [3, -4]]"),
    ("(1, 0, 0) × (0, 1, 0)", "cross((1, 0, 0), (0, 1, 0))"),
    (
        r"\begin{cases} n/2 & \text{if } n \text{ is even} \\ 3n & \text{otherwise} \end{cases}",
        "piecewise((n/2, n ≡ 0 (mod 2)), (3*n, True))",
    ),
    (r"\begin{align*} x + y &= 1, \\ -x &= y. \end{align*}", "x + y = 1, -x = y"),
    ("x + y = 1\n-x + y = 2", "x + y = 1, -x + y = 2"),
    ("y'' + y = 0, y(0) = 1", "y'' + y = 0, y(0) = 1"),
    ("dy/dx = y(1 - y)", "diff(y, x) = y*(1 - y)"),
    (r"\frac{d^2}{dx^2}(x^3) + 1", "diff(x^3, x, 2) + 1"),
    ("a_{n+1} = 2a_n + a_1", "a_{n + 1} = 2*a_{n} + a_{1}"),
    ("f^{-1}(3) + p(-1)", "f^-1(3) + p(-1)"),
    (r"\int_0^1 x\,dx + \int \frac{dt}{t}", "integrate(x, x, 0, 1) + integrate(1/t, t)"),
    (r"\sum_{i=1}^n i^2 + i", "sum(i^2 + i, i, 1, n)"),
    (r"\lim_{x \to 0^+} x \ln x", "limit(x*ln(x), x, 0+)"),
    ("lim x->oo 1/x", "limit(1/x, x, oo)"),
]


@pytest.mark.parametrize(("text", "reading"), READINGS)
def test_reads(text, reading):
    assert to_text(parse(text).tree) == reading


@pytest.mark.parametrize(
    ("text", "reading", "assumed"),
    [
        ("1/2x", "1/2*x", "not in the divisor"),
        ("1/x-5", "1/x - 5", "x alone"),
        ("6/2(1 + 2)", "6/2*(1 + 2)", "not in the divisor"),
        ("log(x)", "ln(x)", "natural"),
        ("log(x) + ln(x)", "log_10(x) + ln(x)", "base 10"),
        ("2 1/2", "2 + 1/2", "mixed number"),
        ("1,234", "1234", "thousands"),
        ("1,5", "1, 5", "two numbers"),
        ("e^2x", "e^(2*x)", "exponent"),
        ("sin(30)", "sin(30)", "radians"),
        ("3 x 4", "3*4", "times"),
        ("50 + 10%", "50 + 10%", "hundredths"),
    ],
)
def test_states_what_it_assumes(text, reading, assumed):
    parsed = parse(text)
    assert to_text(parsed.tree) == reading
    assert any(assumed in note for note in parsed.assumptions)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 + ... + 100", "5050"),
        (r"1 + 2 + 4 + \cdots + 1024", "2047"),
        ("1 - 2 + 3 - 4 + ... + 99", "50"),
        ("1/(1*2) + 1/(2*3) + ... + 1/(9*10)", "9/10"),
        (r"(1 - 1/2)(1 - 1/3) \cdots (1 - 1/20)", "1/20"),
        (r"0.1\overline{6}", "1/6"),
        ("0.333...", "1/3"),
    ],
)
def test_dots_and_bars(text, value):
    assert str(evaluate(parse(text).tree)) == value


@pytest.mark.parametrize("text", ["1 + 2 + 5 + ... + 100", "2 + 4 + ... + 99", "1 + 2 + ..."])
def test_dots_with_no_clear_pattern_stay(text):
    assert "..." in to_text(parse(text).tree)


@pytest.mark.parametrize(
    ("text", "message", "position"),
    [
        ("(4 - 1)(2 + 7", "Unbalanced", 7),
        ("2 + 3)", "Unbalanced", 5),
        ("2 + * 3", "Did not expect", 4),
        ("2 3", "operator is missing", 2),
        ("x +", "ends too soon", 3),
        ("1,5 + 2", "ambiguous", 0),
        ("x2 - 5x", "ambiguous", 0),
        ("19_8", "not a numeral", 0),
        ("[[1, 2], [3]]", "differ in length", 0),
    ],
)
def test_errors_point_at_their_place(text, message, position):
    with pytest.raises(NotationError, match=message) as raised:
        parse(text)
    assert raised.value.position == position
    assert not isinstance(raised.value, WordError)


@pytest.mark.parametrize(
    "text",
    [
        "the cat",
        "x is 3",
        "5 km + 3",
        "cost",
        "x^2 dx",
        "x^2 for x",
        "P(Z < 2)",
        r"\angle A",
        "2nd",
    ],
)
def test_prose_is_not_a_product_of_letters(text):
    with pytest.raises(WordError):
        parse(text)


def test_scope_changes_the_reading():
    assert to_text(parse("p(x + 1)", Scope(functions={"p"})).tree) == "p(x + 1)"
    assert free_symbols(parse("e + i", Scope(variables={"e"})).tree) == ["e"]
    assert to_text(parse("200 km / 2 h", Scope(words=True)).tree) == "200*km/(2*h)"
    assert to_text(parse("(1 @ 2) @ 3", Scope(operator="@")).tree) == "op(op(1, 2), 3)"
    with pytest.raises(NotationError):
        parse("1 @ 2 + 3", Scope(operator="@"))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [("(f ∘ g)(3)", "f(g(3))"), ("(f - g)(x)", "f(x) - g(x)"), ("(a + b)(x)", "(a + b)*x")],
)
def test_functions_combine(text, meaning):
    assert to_text(parse(text, Scope(functions={"f", "g"})).tree) == meaning


def test_a_registered_function_is_read_and_evaluated():
    register(Function("thrice", exact=lambda x: 3 * x))
    assert evaluate(parse("thrice(4)").tree) == 12


def test_substitution_does_not_capture():
    tree = substitute(parse("sum(k*n, k, 1, 3)").tree, {"n": parse("k").tree})
    assert evaluate(tree, {"k": 10}) == 60


def test_definitions_expand_within_limits():
    doubling = {"f": Definition(("x",), parse("x + x").tree)}
    assert evaluate(expand(parse("f(f(3))").tree, doubling)) == 12
    with pytest.raises(LimitError):
        expand(parse("f(" * 30 + "1" + ")" * 30).tree, doubling)


@pytest.mark.parametrize(
    "text",
    ["(" * 10_000 + "1", "-" * 10_000 + "1", "2^" * 5000 + "2", "1/" * 5000 + "1", "1e999999999"],
    ids=["brackets", "signs", "powers", "quotients", "exponent"],
)
def test_huge_input_is_refused(text):
    with pytest.raises(LimitError):
        parse(text)


SPELLINGS = (
    r"x y d f e 1 20 0.5 + - * / ^ _ ( ) [ ] { } | , ; = < ' ! % ° $ & ... \\ \{ \} \frac \sqrt "
    r"\int \sum \lim \to \binom \left( \right) \overline \pmod \log \begin{cases} \end{cases} "
    r"\begin{pmatrix} \end{pmatrix} sin mod in or not choose sum diff limit ∪ ² ½ :"
)
PIECES = st.sampled_from([" ", *SPELLINGS.split()])


@settings(max_examples=1500)
@given(st.lists(PIECES, max_size=14).map("".join) | st.text(max_size=30), st.booleans())
def test_no_text_crashes_the_parser(text, words):
    try:
        printed = to_text(parse(text, Scope(words=words)).tree)
    except InputError as error:
        printed = str(error)
    assert printed
