import pytest

from quod.core.deadline import Deadline
from quod.core.settings import load_settings
from quod.core.trace import Tracer
from quod.models import open_model
from quod.models.base import Reply
from quod.tools.logic.read.symbols import Dialect, Parser
from quod.translate.logic import looks_like_logic, translate_logic
from tests.logic.helpers import answer
from tests.scripted import ScriptedModel

ARGUMENT = "Apart from penguins, birds fly. Tweety, a bird, is no penguin. Does Tweety fly?"
FORMULAS = [
    "forall x (Bird(x) and not Penguin(x) -> Flies(x))",
    "Bird(tweety) and not Penguin(tweety)",
    "Flies(tweety)",
]
ORDERING = (
    "Ann towers over Bo, being taller than him. Bo is taller than little Cy. Who is shortest?"
)


def translated(problem, model, tracer=None):
    return translate_logic(problem, model, Deadline(200), tracer or Tracer())


def test_each_sentence_is_one_call_that_extends_the_last():
    model, tracer = ScriptedModel(*FORMULAS), Tracer()
    reading = translated(ARGUMENT, model, tracer)
    assert answer(reading) == "True"
    assert "# Apart from penguins, birds fly." in reading
    first, second, third = model.prompts("logic")
    assert second.startswith(first) and third.startswith(second)
    assert [step.by for step in tracer.steps] == ["model"] * 3
    assert all(request.grammar is None for request in model.requests)


def test_options_come_with_the_reading():
    reading = translated(f"{ARGUMENT} (A) No (B) Yes", ScriptedModel(*FORMULAS))
    assert answer(reading) == "B"


def test_a_who_question_asks_for_bindings():
    model = ScriptedModel(*FORMULAS[:2], "Flies(who)")
    assert answer(translated(ARGUMENT.replace("Does Tweety fly", "Who flies"), model)) == "tweety"


def test_a_bad_line_gets_one_more_try():
    model = ScriptedModel("Sure! Here it is:", f"```\n{FORMULAS[0]}\n```", *FORMULAS[1:])
    assert answer(translated(ARGUMENT, model)) == "True"


@pytest.mark.parametrize("reply", ["", "Bird(x", "P(a), Q(a)", Reply("P(a)", finish="length")])
def test_no_sentence_is_dropped(reply):
    model = ScriptedModel(FORMULAS[0], reply)
    assert translated(ARGUMENT, model) is None
    assert len(model.requests) == 3


def test_an_ordering_keeps_only_the_names_in_the_text():
    replies = {"logic-names": "Ann, Bo, Cy, Di", "logic-order": ["Ann < Bo", "Bo < Cy", "who = 3"]}
    assert answer(translated(ORDERING, ScriptedModel(**replies))) == "Cy"


def test_truth_tellers():
    problem = "Ann calls Bo a liar. Bo swears that neither is one. What are they?"
    said = ["knight(Ann) <-> knave(Bo)", "knight(Bo) <-> (knight(Ann) and knight(Bo))"]
    model = ScriptedModel(**{"logic-names": "Ann, Bo", "logic-roles": said})
    assert answer(translated(problem, model)) == "Ann is a knight, Bo is a knave"


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        ("Nobody but a fool argues. Someone argues. Does it follow that there are fools?", True),
        (ORDERING, True),
        ("If every box holds 6 eggs and all 4 boxes are full, how many eggs are there?", False),
        ("Find all x such that x^2 = 4, if any.", False),
    ],
)
def test_looks_like_logic(problem, expected):
    assert looks_like_logic(problem) == expected


@pytest.mark.parametrize(
    "problem",
    [
        "Every cat naps. Does Tom nap?",
        "Ann is taller than Bo. Is Bo taller than Ann?",
        "Ann calls Bo a liar. What are they?",
    ],
)
def test_a_real_model_writes_only_formulas_under_the_grammar(tiny_gguf, problem):
    model = open_model(load_settings(model=str(tiny_gguf)), Deadline(200))
    tracer = Tracer()
    translated(problem, model, tracer)
    assert tracer.steps
    for step in tracer.steps:
        ranked = frozenset({"Ann", "Bo"} if "taller" in problem and "List" not in step.why else ())
        assert Parser(step.output, Dialect(ranked)).formulas()
