"""The engine against Z3, the checkers against false certificates, the parsers against noise."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quod.core.errors import InputError, UnsolvedError
from quod.tools.logic import TOOL
from quod.tools.logic.certificates import Core, Fact, Proof
from quod.tools.logic.formulas import Atom, Compound, Count, Quantified, freed, negation, show
from quod.tools.logic.read.symbols import Dialect, Parser
from quod.tools.logic.solve.smt import Query
from tests.logic import test_english, test_formulas, test_misreadings, test_puzzles
from tests.logic.helpers import CONTRADICTION, answer, context, solved

NAMES = ["a", "b", "c"]


def random_theory(rng, denials):
    def literal(terms, chance):
        name = rng.choice("ppqqrrsE")
        arguments = ", ".join(rng.choice(terms) for _ in range(1 + (name == "E")))
        return f"{'not ' * (rng.random() < chance)}{name}({arguments})"

    terms = ["x", "x", "x", "y", *NAMES[:1]]
    lines = [literal(NAMES, denials / 2) for _ in range(4)]
    for _ in range(6):
        body = " and ".join(literal(terms, denials) for _ in range(rng.randint(1, 2)))
        lines.append(f"forall x forall y ({body} -> {literal(terms, denials)})")
    return "\n".join([*lines, f"Question: {literal(NAMES, 0.3)}"])


def verdict_of_z3(text):
    problem = TOOL.read(text, context())
    claim = problem.claims[0].formula
    possible = tuple(
        Query(problem, formula, context().deadline).satisfiable()
        for formula in (claim, negation(claim))
    )
    verdicts = {(True, False): "True", (False, True): "False", (True, True): "Unknown"}
    return verdicts.get(possible, CONTRADICTION)


@pytest.mark.parametrize("denials", [0, 0.25])
def test_the_engine_agrees_with_z3_on_random_theories(denials):
    rng = random.Random(1)
    theories = [random_theory(rng, denials) for _ in range(60)]
    answers = [answer(theory, again=False) for theory in theories]
    assert answers == [verdict_of_z3(theory) for theory in theories]
    assert {"True", "False", "Unknown"} <= set(answers)


def test_what_forward_chaining_derives_is_classically_sound():
    rng = random.Random(2)
    for theory in (random_theory(rng, 0.25) for _ in range(40)):
        forward = answer(f"Apply the rules forward only.\n{theory}", again=False)
        assert forward == "Unknown" or verdict_of_z3(theory) in (forward, CONTRADICTION)


def test_closed_worlds_agree_with_clingo():
    rng = random.Random(3)
    answers = set()
    for theory in (random_theory(rng, 0.1) for _ in range(60)):
        answers.add(answer(f"Assume a closed world.\n{theory}", again=False))
    assert {"True", "False"} <= answers
    assert "Unknown" not in answers


def test_a_long_chain_needs_no_deep_recursion():
    rules = "\n".join(f"p{n + 1}(X) :- p{n}(X)." for n in reversed(range(1500)))
    _, solution = solved(f"p0(a).\n{rules}\n?- p1500(a).")
    assert solution.answer == "True"
    assert len(solution.steps[0].children) == 1501


def failures(problem, solution):
    return [c for c in TOOL.check(problem, solution, context()) if c.status == "failed"]


CHAIN = "p(a). p(b). q(X) :- p(X). r(X) :- q(X), t(X). t(a). s(X) :- u(X). ?- r(a)."
CORRUPTIONS = {
    "another conclusion": lambda i: i._replace(fact=i.fact._replace(arguments=("c",))),
    "a flipped sign": lambda i: i._replace(fact=i.fact.opposite),
    "another premise": lambda i: i._replace(source=5),
    "no such premise": lambda i: i._replace(source=99),
    "an unproved support": lambda i: i._replace(supports=(*i.supports, Fact("u", ("a",), True))),
    "a closed world": lambda i: i._replace(absent=(Fact("u", ("a",), False),)),
}


@pytest.mark.parametrize("corrupt", CORRUPTIONS.values(), ids=CORRUPTIONS)
@pytest.mark.parametrize("line", range(4))
def test_a_corrupted_line_is_rejected(corrupt, line):
    problem, solution = solved(CHAIN)
    inferences = solution.value[0].inferences
    inferences[line] = corrupt(inferences[line])
    assert failures(problem, solution)


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda p: replace(p, inferences=p.inferences[1:]),
        lambda p: replace(p, inferences=p.inferences[::-1]),
        lambda p: replace(
            p, inferences=[i._replace(supports=i.supports[:1]) for i in p.inferences]
        ),
        lambda p: replace(p, inferences=[i._replace(values={"X": "b"}) for i in p.inferences]),
        lambda p: replace(p, ends=(p.inferences[0].fact,)),
    ],
    ids=["a line lost", "out of order", "a support lost", "other values", "another end"],
)
def test_a_corrupted_proof_is_rejected(corrupt):
    problem, solution = solved(CHAIN)
    solution.value = [corrupt(solution.value[0])]
    assert failures(problem, solution)


def test_a_witness_must_be_new():
    problem, solution = solved("∃x P(x), ∀x (P(x) → Q(x)), R(a) ⊢ ∃x Q(x)")
    (proof,) = solution.value
    assert isinstance(proof, Proof)
    proof.witnesses = dict.fromkeys(proof.witnesses, "a")
    assert "not new" in failures(problem, solution)[0].detail


@pytest.mark.parametrize(
    "text",
    [
        "p -> q, q |- p",
        "∀x (P(x) ∨ Q(x)), R(a) ⊢ P(a)",
        "Ann is older than Bo. Ann is older than Cy. Is Bo older than Cy?",
    ],
)
def test_a_false_countermodel_is_rejected(text):
    problem, solution = solved(text)
    case = solution.value[0]
    case.facts, case.places = set(), {name: 4 - place for name, place in case.places.items()}
    assert failures(problem, solution)


@pytest.mark.parametrize(
    "text", ["p -> q, q |- p", "Ann is older than Bo. Ann is older than Cy. Is Bo older than Cy?"]
)
def test_a_false_claim_of_entailment_is_rejected(text):
    problem, solution = solved(text)
    solution.value = [Core(negation(problem.claims[0].formula), [0, 1])]
    assert failures(problem, solution)


def test_a_false_first_order_entailment_is_never_confirmed():
    problem, solution = solved("∀x ∃y R(x, y) ⊢ ∃y ∀x R(x, y)")
    solution.value = [Core(negation(problem.claims[0].formula), [0])]
    assert not any(check.complete for check in TOOL.check(problem, solution, context()))


def test_z3_rejects_an_unknown_that_missed_a_proof():
    problem, solution = solved("p(a). q(X) :- p(X). ?- q(b).")
    solution.value[0].supposition = negation(Atom("q", ("a",)))
    assert "Z3" in [check.method for check in failures(problem, solution)]


def test_a_missing_binding_and_a_wrong_row_are_rejected():
    problem, solution = solved("p(a). p(b). q(X) :- p(X). ?- q(X).")
    solution.value[0].rows.pop()
    assert failures(problem, solution)
    problem, solution = solved("truth table of p -> q")
    solution.value[0].values[1] = True
    assert failures(problem, solution)


def formulas(leaves, quantified):
    def grow(parts):
        binary = st.sampled_from(["and", "or", "xor", "implies", "iff"])
        bounds = st.sampled_from(["exactly", "atleast", "atmost"])
        ways = [
            st.builds(Compound, binary, st.tuples(parts, parts)),
            st.builds(Compound, st.just("not"), st.tuples(parts)),
            st.builds(Count, bounds, st.integers(0, 4), st.tuples(parts, parts, parts)),
        ]
        if quantified:
            kinds, names = st.sampled_from(["forall", "exists"]), st.sampled_from("uw")
            ways.append(
                st.builds(lambda k, n, f: Quantified(k, n, freed(f, (n,))), kinds, names, parts)
            )
        return st.one_of(ways)

    return st.recursive(st.sampled_from(leaves), grow, max_leaves=7)


FIRST_ORDER = formulas([Atom("P", ("u",)), Atom("P", ("w",)), Atom("R", ("u", "w"))], True)


@given(FIRST_ORDER)
def test_a_printed_formula_parses_to_itself(formula):
    assert Parser(show(formula), Dialect()).formulas() == [formula]


@given(formulas([Atom(letter) for letter in "pqr"], False))
def test_z3_agrees_with_the_truth_table(formula):
    column = set(answer(f"truth table of {show(formula)}", again=False).split(", "))
    expected = {"T": "tautology", "F": "contradiction", "FT": "contingent"}["".join(sorted(column))]
    assert answer(f"Is {show(formula)} a tautology, a contradiction, or neither?") == expected


@given(FIRST_ORDER, FIRST_ORDER)
def test_every_first_order_verdict_passes_its_check(premise, claim):
    verdict = answer(f"{show(premise)} ⊢ {show(claim)}", again=False)
    assert verdict in ("True", "False")


SAMPLES = [
    text
    for cases in (
        test_english.RULES + test_english.SYLLOGISMS + test_english.PROPOSITIONS,
        test_puzzles.ORDERINGS + test_puzzles.TRUTH_TELLERS,
        test_formulas.FORMULAS + test_formulas.PROGRAMS,
        test_misreadings.ANSWERED,
    )
    for text, _ in cases
]


def mutated(rng):
    words = rng.choice(SAMPLES).split(" ")
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(words) + 1)
        words[at : at + rng.randint(0, 2)] = rng.sample(rng.choice(SAMPLES).split(" "), 1)[
            : rng.randint(0, 1)
        ]
    return " ".join(words)


@settings(max_examples=250)
@given(st.one_of(st.randoms(use_true_random=False).map(mutated), st.text("pq∀x()¬∧.:-?,'\"A \n1=")))
def test_garbled_text_is_declined_refused_or_answered_and_checked(text):
    with suppress(InputError, UnsolvedError):
        if problem := TOOL.read(text, context()):
            assert not failures(problem, next(TOOL.solve(problem, context())))
