# ruff: noqa: E501 (each problem keeps to one line of its table)
import sys
from functools import partial

import pytest

from quod.core.errors import InputError, LimitError, UnsolvedError
from quod.tools.logic import TOOL
from quod.tools.logic.solve import smt
from tests.logic.helpers import CONTRADICTION, DECLINED, answer, context, lines, solved

FAMILY = """parent(tom, bob). parent(bob, ann). parent(bob, pat).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Z) :- ancestor(X, Y), ancestor(Y, Z).  % left recursion
"""

FORMULAS = [
    ("Is p or not p a tautology?", "True"),
    ("Is (p -> q) -> (q -> p) valid?", "False"),
    ("is ((p → q) ∧ ¬q) → ¬p a tautology", "True"),
    (r"Is $(p \land q) \rightarrow p$ valid?", "True"),
    (r"Show that \(\neg(p \lor q) \equiv \neg p \land \neg q\)", "True"),
    ("Is p & ~p satisfiable?", "False"),
    ("Is (A || B) && !A satisfiable?", "True"),
    ("Determine whether p ∧ ¬p is a contradiction.", "True"),
    ("Are p -> q and ~q -> ~p equivalent?", "True"),
    ("Is p implies q equivalent to q implies p?", "False"),
    ("Is not (p and q) logically equivalent to not p or not q?", "True"),
    ("p → q, q → r ⊢ p → r", "True"),
    ("p -> q, q |- p", "False"),
    ("Does q follow from p -> q and p?", "False"),
    ("Does q follow from p -> q, p?", "True"),
    ("Does p ∧ q entail p ∨ r?", "True"),
    ("If P then Q. Not Q. Therefore not P.", "True"),
    ("P v Q\n~P\n∴ Q", "True"),
    ("Premises: p -> q; q -> r; p\nConclusion: r", "True"),
    ("Evaluate (p and q) or not r when p = true, q = false, r = false", "True"),
    ("Evaluate p -> q where p is true and q is false", "False"),
    ("If p = T and q = F, what is the truth value of p xor q?", "True"),
    ("true and not (false or true)", "False"),
    ("truth table of p -> q", "T, F, T, T"),
    ("Construct a truth table for (p ∨ q) ∧ ¬r", "F, T, F, T, F, T, F, F"),
    ("Truth table for p nand q", "F, T, T, T"),
    ("Is p ↔ ¬p a tautology, a contradiction, or neither?", "contradiction"),
    ("(p ∧ q) → r", "contingent"),
    ("p -> q. p. ~q. Are these consistent?", "False"),
    ("p\n¬p\nConclusion: q", CONTRADICTION),
    ("p, ¬p ⊢ q", "True"),
    ("Which of the following is equivalent to p -> q? (A) q -> p (B) ~p | q (C) p & ~q", "B"),
    ("Which is a tautology?\n1. p ∧ q\n2. p ∨ ¬p\n3. p → q", "2"),
    ("∀x (Man(x) → Mortal(x))\nMan(socrates)\nConclusion: Mortal(socrates)", "True"),
    ("forall x. Man(x) -> Mortal(x). Man(plato). Is Mortal(zeus) true?", "Unknown"),
    ("Man(x) -> Mortal(x)\nMan(plato)\nDoes Mortal(plato) follow?", "True"),
    ("Is ∃x∀y R(x,y) → ∀y∃x R(x,y) valid?", "True"),
    ("Is ∀y∃x R(x,y) → ∃x∀y R(x,y) valid?", "False"),
    ("Is ∃x (D(x) → ∀y D(y)) valid?", "True"),
    (r"Is $\exists x \forall y (S(x,y) \leftrightarrow \neg S(y,y))$ satisfiable?", "False"),
    ("(x)(Fx ⊃ Gx), Fa ⊢ Ga", "True"),
    ("∀x(Fx → Gx), ∃x Gx ⊢ ∃x Fx", "False"),
    ("for all x, P(x) implies Q(x). There exists x such that P(x). Does it follow that exists x Q(x)?", "True"),
    ("a = b, P(a) ⊢ P(b)", "True"),
    ("∀x (f(f(x)) = x) ⊢ ∀x ∀y (f(x) = f(y) → x = y)", "True"),
    ("∀x (Cat(x) → Pet(x))\nCat(tom) ∨ Cat(rex)\nPet(ann)\nWhich x: Pet(x)", "ann"),
    ("∃!x P(x), P(a), P(b) ⊢ a = b", "True"),
    ("Find a satisfying assignment for (a | b) & (~a | c)", "True"),
    ("!p || p", "tautology"),
    ("Is x^y equivalent to y^x?", DECLINED),
    ("x -> 0", DECLINED),
    ("Simplify (p ∧ q) ∨ (p ∧ ¬q)", "p"),
    ("Is x = 2 true?", DECLINED),
    ("Is prime(7) true?", DECLINED),
    ("Is ∀x (x > 0 → x^2 > 0) valid?", DECLINED),
    ("solve x + 1 = 2 and y = 3", DECLINED),
    ("salt and pepper", DECLINED),
    ("Evaluate f(2)", DECLINED),
    ("Is Paris valid?", DECLINED),
]  # fmt: skip

PROGRAMS = [
    (FAMILY + "?- ancestor(tom, ann).", "True"),
    (FAMILY + "?- ancestor(ann, tom).", "Unknown"),
    (FAMILY + "Assume a closed world.\n?- ancestor(ann, tom).", "False"),
    (FAMILY + "?- ancestor(tom, X).", "{ann, bob, pat}"),
    (FAMILY + "ancestor(Who, bob)?", "tom"),
    (FAMILY + "Is ancestor(tom, pat) true?", "True"),
    (FAMILY + "?- parent(X, Y), parent(Y, ann).", "X = tom, Y = bob"),
    (FAMILY + "?- parent(bob, _).", "True"),
    (FAMILY + "sibling(X, Y) :- parent(P, X), parent(P, Y), X \\= Y.\n?- sibling(ann, S).", "pat"),
    (FAMILY + "sibling(X, Y) :- parent(P, X), parent(P, Y), X \\= Y.\n?- sibling(ann, ann).", "Unknown"),
    (FAMILY + "leaf(X) :- parent(_, X), \\+ parent(X, _).\n?- leaf(X).", "{ann, pat}"),
    (FAMILY + "end(X) :- parent(_, X), (X = zed ; \\+ parent(X, Y)).\n?- end(X).", "{ann, pat}"),
    (FAMILY + "?- ancestor(X, bob).\nA) ann\nB) tom", "B"),
    ("edge(a, b). edge(b, a). path(X, Y) :- edge(X, Y) ; path(X, Z), edge(Z, Y). ?- path(a, a).", "True"),
    ("age(ann, 20). age(bo, 9). adult(X) :- age(X, N), N >= 18. ?- adult(X).", "ann"),
    ("nat(z). nat(s(X)) :- nat(X). ?- nat(s(s(z))).", "True"),
    ("nat(z). nat(s(X)) :- nat(X). ?- nat(X).", DECLINED),
    ("bird(t). flies(X) :- bird(X), not penguin(X). ?- flies(t).", "Unknown"),
    ("bird(t). flies(X) :- bird(X), \\+ penguin(X). ?- flies(t).", "True"),
    ("p :- \\+ q. q :- \\+ p.\n?- p.", DECLINED),
    ("wet :- rain. rain. ?- wet.", "True"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), FORMULAS + PROGRAMS)
def test_answers(text, expected):
    assert answer(text) == expected


def test_a_failed_claim_shows_its_countermodel():
    _, solution = solved("p -> q, q |- p")
    assert solution.witness == {"p": False, "q": True}
    assert "p = False, q = True" in lines(solution.steps)


def test_a_truth_table_shows_its_working():
    _, solution = solved("truth table of not p or q")
    assert solution.figure["header"] == ["p", "q", "not p", "not p or q"]
    assert solution.figure["rows"][1] == ["T", "F", "F", "F"]


def test_z3s_unknown_is_not_the_answer_unknown(monkeypatch):
    monkeypatch.setattr(smt, "MAX_SECONDS", 0.2)
    endless = "∀x ∃y L(x, y)\n∀x ¬L(x, x)\n∀x ∀y ∀z (L(x, y) ∧ L(y, z) → L(x, z))\nConclusion: P"
    with pytest.raises(UnsolvedError, match="could not decide"):
        solved(endless)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Is (p ∧ q valid?", "never closed"),
        ("∀x (P(x) → Q(x)))\nConclusion: Q(a)", "never opened"),
        ("truth table of p ∧ ∨ q", "Expected a statement"),
        ("p(X) :- q(X). q(a).", "Ask one question"),
        ("p(X) :- q(X) r(X).\n?- p(a).", "Expected a full stop"),
        ("len([], 0).\n?- len([], N).", "lists"),
        ("p(X) :- q(Y), X is Y + 1.\n?- p(2).", "arithmetic"),
        ("Rank (1 = first): a, b\na < c\nSolve the puzzle.", "not among the names"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        TOOL.read(text, context())


@pytest.mark.parametrize(
    "text",
    [
        "Is " + "(" * 10_000 + "p ∧ q" + ")" * 10_000 + " valid?",
        "Is " + "¬" * 10_000 + "p valid?",
        "p(a).\n?- p(" + "s(" * 10_000 + "a" + ")" * 10_001 + ".",
        "truth table of " + " ∧ ".join(f"p{n}" for n in range(40)),
    ],
    ids=["brackets", "negations", "terms", "table"],
)
def test_limits(text, request):
    request.addfinalizer(partial(sys.setrecursionlimit, sys.getrecursionlimit()))
    sys.setrecursionlimit(5000)  # as in a worker
    with pytest.raises(LimitError):
        solved(text)
