"""What a calling model is told. The tests run every example and compare its answer."""

from typing import NamedTuple


class Language(NamedTuple):
    lesson: str
    examples: dict[str, str]  # a reading, and its answer


LANGUAGES = (
    Language(
        "MATHEMATICS. Plain notation or LaTeX: any `let` and `given` lines, then one request, such "
        "as solve, evaluate, simplify, factor, expand, differentiate, integrate, limit, maximize "
        "or `find the value of`. Unknowns are single letters, and real unless you say otherwise.",
        {
            "solve x^2 - 5x + 6 = 0 for x": "{2, 3}",
            "given a + b = 30\ngiven a = b + 4\nfind the value of b": "13",
            "let f(x) = x^3 - x\nevaluate f'(2)": "11",
            "integrate x*sin(x) from 0 to pi": "pi",
            "eigenvalues of [[2, 1], [1, 2]]": "{1, 3}",
            "evaluate mod(7^100, 13)": "9",
        },
    ),
    Language(
        "WORKSHEET, for word problems and units. One `name = formula` a line, and the last line "
        "is the answer. Write formulas, never their values. `in UNIT` converts; `#` starts a "
        "comment.",
        {"speed = 90 km/h\ntime = 40 min\ndistance = speed * time in km": "60"},
    ),
    Language(
        "LOGIC. One premise a line, with not, and, or, xor, ->, <->, forall and exists, then "
        "`Question:`. The answer is True, False or Unknown. Prolog clauses with a `?-` query, and "
        "`truth table of ...`, work too.",
        {"forall x (Man(x) -> Mortal(x))\nMan(zeno)\nQuestion: Mortal(zeno)": "True"},
    ),
    Language(
        "CONSTRAINTS. Declare variables (int, bool, real, or arrays indexed from 1), write one "
        "constraint a line, and end with find, count, list all, minimize E, maximize E or "
        "value of E. Named puzzles and graphs can be asked for directly.",
        {
            "int a, b in 0..25\n3a + 7b <= 25\nb <= 2\nmaximize 5a + 12b": "42",
            "int p[1..4] in 1..4\nall different(p)\nfor i in 1..4: p[i] != i\ncount": "9",
            "count queens(n=6)": "4",
        },
    ),
    Language(
        "PROGRAM, as a last resort, since no second method checks it. Fenced Python that sets "
        "final_result. It has sympy, numpy, z3 and cpmpy, and no files or network.",
        {"```python\nfinal_result = sum(n % 7 == 0 for n in range(100, 1000))\n```": "128"},
    ),
)

SERVER = (
    "Quod computes exact answers in mathematics, logic and constraint problems, and checks them "
    "by a second method. Translate the problem into one of the reading languages that `solve` "
    "describes, and leave the calculating to Quod."
)


def _taught(language: Language) -> str:
    examples = (f"{reading}\n=> {answer}" for reading, answer in language.examples.items())
    return "\n\n".join([language.lesson, *examples])


SOLVE = "\n\n".join(
    [
        "Solve one problem exactly. Simple English is read by rules. For anything else, translate "
        "the problem into one of these reading languages; `=>` here shows the answer, and is not "
        "part of the input.",
        *map(_taught, LANGUAGES),
        "THE RESULT. Compare `reading` and `assumptions` with what you meant. `evidence` is "
        "checked (a second method confirmed it), computed (one solver), or corroborated or "
        "unchecked (a small model read the problem). The outcome no_solution is a finding; "
        "unsolved is not, and its `reason` says what to try.",
    ]
)

CHECK = (
    "Judge an answer to a problem, or find the first line of working that does not follow. State "
    "the problem as for `solve`. Any equivalent form of the answer is right, as is any valid "
    "solution of a puzzle. The verdict is right, wrong or undecided, with a `reason`, the faulty "
    "`line`, and Quod's own `result`."
)
