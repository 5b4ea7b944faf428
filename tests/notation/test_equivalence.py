import pytest
from hypothesis import given
from hypothesis import strategies as st

from quod.notation.equivalence import equivalent


def pairs(table):
    return [tuple(line.split(" ¦ ")) for line in table.strip().splitlines()]


SAME = pairs(r"""
18 ¦ 18.00
073 ¦ 73
1340 ¦ $1,340.00
1{,}008{,}016 ¦ 1008016
\$32,\!348 ¦ 32 348
2500000 ¦ 2.5 million
\mbox{four} ¦ 4
-3 ¦ −3
\dfrac34 ¦ 0.75
\frac{2469}{20,\!000} ¦ 0.12345
-15\frac{3}{5} ¦ -78/5
1 1/2 ¦ 3/2
.3 ¦ 3/10
0.\overline{3} ¦ 1/3
1/3 ¦ 0.3333333333333333
0.3 ¦ 0.30000000000000004
18 ¦ 17.999999999999996
\sqrt2 ¦ 1.414213562
3 \times 10^{-8} ¦ 3e-8
2^{100} ¦ 2**100
\frac{1}{3^{70}} ¦ 3^{-70}
\sqrt{8} ¦ 2*sqrt(2)
\frac{1}{\sqrt{3}-1} ¦ \frac{\sqrt3 + 1}{2}
\sin \pi ¦ 0
\infty ¦ oo
\frac{\pi}{2} ¦ 90^\circ
90 ¦ 90 degrees
50\% ¦ 0.5
50\% ¦ 50
6 - 5*I ¦ 6 - 5i
6 - 5 i ¦ (1+i)(1/2 - 11i/2)
840\text{ square inches} ¦ 840
840\text{ square inches} ¦ 840 in^2
2400 \mbox{ cm}^2 ¦ 2400 square centimetres
60 km/h ¦ 60 kilometers per hour
3\text{ boxes} ¦ 3
4\pi \text{ cm} ¦ 4*pi
2 h ¦ 2 hours
\$\dfrac23 \approx \$0.67 ¦ 2/3
43_5 ¦ 43
1323_{4} ¦ 1323_4
\text{A5}_{11} ¦ A5_{11}
05\!:\!00 ¦ 5:00
4:30 \text{ p.m.} ¦ 4:30 PM
3:4 ¦ 3/4
(x+1)(x+2) ¦ x^2 + 3x + 2
\frac{1}{(a - b)b} ¦ 1/(a*b - b^2)
2 \sin b \cos a ¦ sin(a+b) - sin(a-b)
xy ¦ yx
10p^3 \sqrt{3p} ¦ 10 \sqrt{3} p^{7/2}
\binom{n}{2} ¦ n(n-1)/2
x^2/2 + C ¦ \frac{x^2}{2}
f(4 - x) ¦ f(-x+4)
x = 5 ¦ 5
m + n = 831 ¦ 831
7 \text{ distinct integers} ¦ 7
3, 5 and 7 ¦ 7, 5, 3
100,200 ¦ 200, 100
\textbf{(C) }6 ¦ 6
Matrix([[1, 2], [3, 4]]) ¦ \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}
Eq(y, Rational(3, 2)*E**2) ¦ y = 1.5 e^2
(3+4j) ¦ 3 + 4i
5 = x ¦ x = 5
x = \frac{6}{2} = 3 ¦ 3
f(x) = 2x + 1 ¦ 1 + 2x
y=10x-4 ¦ 10x - y = 4
2x - y + 3z + 8 = 0 ¦ -4x + 2y - 6z = 16
[3, 5, 7] ¦ 3, 5, 7
\{7, 3, 5\} ¦ 3, 5, 7
6, 8\text{, and }10 ¦ 10,8,6
-2 \text{ or } -12 ¦ {-12, -2}
x = 2 or x = 3 ¦ {3, 2}
x = 2, 3 ¦ x = 3, x = 2
x_1 = 3, x_2 = 2 ¦ 2, 3
{5} ¦ 5
1 \pm \sqrt{2} ¦ {1 - sqrt(2), 1 + sqrt(2)}
x = \pm 2 ¦ -2, 2
\{1\pm\sqrt{5},-2\} ¦ -2, 1+\sqrt5, 1-\sqrt5
60^\circ, 120^\circ ¦ 120, 60
\left( 3, \frac{\pi}{2} \right) ¦ (3, pi/2)
(2,500) ¦ (2, 500)
x = 1, y = 2 ¦ (1, 2)
y = 2, x = 1 ¦ x = 1 and y = 2
(x, y) = (1, 2) ¦ (1, 2)
(1, 2), (3, 4) ¦ {(3, 4), (1, 2)}
\begin{pmatrix} 7 \\ -2/4 \end{pmatrix} ¦ (7, -1/2)
\begin{pmatrix} 7 \\ 5 \end{pmatrix} ¦ [7, 5]
\begin{pmatrix} 1 & -1 \\ 1 & \phantom -1 \end{pmatrix} ¦ [[1, -1], [1, 1]]
(-\infty, -1) \cup (4, \infty) ¦ x < -1 or x > 4
(-\infty,5)\cup (5,\infty) ¦ x \neq 5
x \in [-2, 7] ¦ -2 \le x \le 7
[0, 1] \cup [1, 2) ¦ [0, 2)
(-\infty,\infty) ¦ all real numbers
2x > 4 ¦ x > 2
s^2 \le 8r^2 ¦ 8r^2 >= s^2
\text{(C)} ¦ C
(\text{H}) ¦ h
\text{A, D, F} ¦ F, A, D
\text{Sunday} ¦ sunday
\text{two lines} ¦ Two lines.
Yes ¦ True
Uncertain ¦ Unknown
\emptyset ¦ no solution
""")

DIFFERENT = pairs(r"""
18 ¦ 18.01
-3 ¦ 3
1000000 ¦ 1000001
10^{30} ¦ 10^{30} + 1
1/3 ¦ 0.333
\pi ¦ 3.14159
1 ¦ 1.0000000000001
123456789012345.5 ¦ 123456789012345.6
\frac{1}{3^{70}} ¦ \frac{1}{3^{71}}
e^{-300} ¦ 0
1 + e^{-300} ¦ 1
\sqrt{2} ¦ \sqrt{2} + 10^{-80}
e^{\pi \sqrt{163}} ¦ 262537412640768744
\infty ¦ -\infty
1/0 ¦ 2/0
6 - 5i ¦ 6 + 5i
6 - 5 i ¦ 1
2 million ¦ 2
5 cm ¦ 5 m
5 \text{ cm} ¦ 5 \text{ cm}^2
\$80 ¦ 80 cents
2 x ¦ 2
3 xy ¦ 3
2 pi ¦ 2
5 squared ¦ 5
5 or more ¦ 5
43_5 ¦ 43_6
2:15 ¦ 4:30
4:30 am ¦ 4:30 pm
x + 1 ¦ y + 1
\sqrt{x^2} ¦ x
|x - 50| ¦ 50 - x
x^{100} ¦ x^{101}
\sin x ¦ x
A + B + C ¦ A + B
x = 5 ¦ y = 5
x = 2 ¦ 2x = 4
2 + 2 = 5 ¦ 5
5x - 2y + 7 = 0 ¦ 5x + 3y + 1 = 0
5x - 2y + 7 = 0 ¦ 0
x + y = 1 ¦ 0 = 0
x = 2x + 1 ¦ 2x + 1
3, 5, 7 ¦ 3, 5
3, 5 ¦ 5
-1,3,3 ¦ -1, -1, 3
[3, 5, 7] ¦ [7, 5, 3]
1 \pm \sqrt{2} ¦ 1 + \sqrt2
(1, 2) ¦ (2, 1)
(1, 2) ¦ 2, 1
(1, 2) ¦ {1, 2}
(1, 2) ¦ [1, 2]
(1, 2] ¦ [1, 2)
(2,500) ¦ 2500
x = 1, y = 2 ¦ (2, 1)
x = 1, y = 2 ¦ x = 2, y = 1
\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} ¦ [[1, 3], [2, 4]]
x > 2 ¦ x \ge 2
x > 2 ¦ x < 2
x > 2 ¦ y > 2
x > 2 ¦ 2
x + y > 2 ¦ -x - y > -2
(0, 1) \cup (1, 2) ¦ (0, 2)
\text{east} ¦ seat
LQSX ¦ QLSX
True ¦ False
no solution ¦ 0
not 5 ¦ 5
""")


@pytest.mark.parametrize(("first", "second"), SAME)
def test_equivalent_answers(first, second):
    assert equivalent(first, second)
    assert equivalent(second, first)


@pytest.mark.parametrize(("first", "second"), DIFFERENT)
def test_different_answers(first, second):
    assert not equivalent(first, second)
    assert not equivalent(second, first)


@pytest.mark.parametrize(
    ("first", "second"), [("50%", "50"), ("90°", "90"), ("43_5", "43"), ("x^2 + C", "x^2")]
)
def test_strictly_no_mark_may_be_left_out(first, second):
    assert equivalent(first, second)
    assert not equivalent(first, second, strict=True)


@pytest.mark.parametrize("huge", ["9^9^9^9", "(" * 10_000 + "2", "(10^9)!", "7" * 10**6], ids=len)
def test_huge_answers_are_just_different(huge):
    assert not equivalent(huge, "1")


def test_nothing_is_not_an_answer():
    assert not equivalent("", "")


PIECES = [*"xy120-+^/=<,(){}[]|%$ ±i", r"\frac", r"\sqrt", r"\cup", r"\text{", " or ", "oo", " cm"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=9).map("".join)


@given(TEXTS, TEXTS)
def test_any_two_texts_get_one_verdict_either_way_round(first, second):
    assert equivalent(first, second) == equivalent(second, first)
