import json
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quod.core.deadline import Deadline
from quod.core.errors import OutOfTimeError
from quod.knowledge import vectors
from quod.knowledge.index import Index, open_index
from quod.knowledge.lexical import WordIndex
from quod.knowledge.rule import Rule, built_in_rules
from quod.knowledge.wording import MAX_CHARACTERS, plain_wording
from quod.models.embedding import open_embedder


def hinted(problem):
    return [match.rule.id for match in open_index(Deadline(120)).hints(problem)]


@pytest.mark.parametrize(
    ("problem", "rule"),
    [
        ("x^x^x^... = 4", "power-tower"),
        (r"Find $x$ if $x^{x^{x^{\cdots}}} = 4$.", "power-tower"),
        (r"Solve \(y^{y^{y^{\cdot^{\cdot^{\cdot}}}}} = 10\)", "power-tower"),
        ("If x**(x**(x**...)) equals 4, what is x?", "power-tower"),
        ("An infinite tower of exponents of x has the value 4. Find x.", "power-tower"),
        (r"Solve $\sqrt{2x+3} = x$.", "extraneous-roots"),
        ("I cycle uphill at 10 km/h and back at 30. What is my average speed?", "average-speed"),
        ("How many zeros does 200! end in?", "trailing-zeros"),
        (r"Write $0.\overline{27}$ as a fraction.", "repeating-decimal"),
        ("In how many ways can the letters of COFFEE be arranged?", "repeated-letters"),
    ],
)
def test_a_problem_gets_its_rule(knowledge, problem, rule):
    assert rule in hinted(problem)


@pytest.mark.parametrize(
    "problem",
    [
        "Ravi has 7 fish tanks and 2 more fish than Jo, who has 5. How many fish has Ravi?",
        "A fire burns 3 logs an hour. How many logs does it burn in 4 hours?",
        "What is the capital of Peru?",
        "",
    ],
)
def test_a_problem_without_a_rule_gets_no_hint(knowledge, problem):
    assert hinted(problem) == []


def test_a_rule_needs_no_cue_if_the_problem_is_much_like_its_questions(knowledge):
    asked = "How many pounds does a firkin of butter weigh?"
    firkin = Rule(
        "firkin", "units", "Firkin of butter", "A firkin weighs 56 pounds.",
        questions=(asked,), cues=("kilderkin",),
    )  # fmt: skip
    index = Index([*built_in_rules(), firkin], open_embedder(Deadline(60)), Deadline(60))
    loosely = "A grocer sells butter and cheese from a barrel. What is left in the barrel?"
    assert firkin in [match.rule for match in index.hints(asked)]
    assert firkin not in [match.rule for match in index.hints(loosely)]
    assert firkin in [match.rule for match in index.hints("Is a kilderkin of butter 112 pounds?")]


def test_rare_words_count_for_more_than_common_ones():
    words = WordIndex([["find the foci"], ["find the area"], ["find the dimes"]])
    assert words.overlap("find the area").argmax() == 1
    assert words.overlap("find the area")[1] == pytest.approx(1)
    assert words.overlap("one dime").tolist()[:2] == [0, 0] and words.overlap("one dime")[2] > 0.5
    assert not words.overlap("find the").any() and not words.overlap("").any()


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        (r"$\dfrac{x+1}{2} \le \sqrt{y}$", "(x+1)/2 <= square root y"),
        (r"$\binom{8}{3} + 5!$", "8 choose 3 + 5 factorial"),
        (r"$12_{3} \equiv n \pmod{7}$", "12 base 3 congruent n modulo 7"),
        ("30% of 90°. [asy]draw(A--B);[/asy]", "30 percent of 90 degrees ."),
        (r"$\mathbf{a} \times \mathbf{b}$", "vector a cross vector b"),
        ("Find the remainder when $N$ is divided by $1000$.", "find n ."),
    ],
)
def test_notation_is_spelled_out(text, wording):
    assert plain_wording(text) == wording


@given(st.lists(st.sampled_from([*"x2^{}()|_.!$ ", r"\frac", r"\sqrt", "[asy]"]) | st.text()))
def test_any_text_has_a_plain_wording(pieces):
    assert not re.search(r"[\\{}$\n]", plain_wording("".join(pieces)))


@pytest.mark.parametrize("unit", ["x^", "percent then ", r"\frac{", "1", "|", "\ud800 a = "])
def test_a_huge_problem_is_searched_by_its_ends(knowledge, unit):
    problem = unit * 300_000 + " What is the average speed of the car?"
    wording = plain_wording(problem)
    assert len(wording) < 20 * MAX_CHARACTERS and wording.endswith("speed of the car?")
    assert len(hinted(problem)) <= 2


class Counting:
    def __init__(self, on_embed=lambda: None):
        self.texts = []
        self._real, self._on_embed = open_embedder(Deadline(60)), on_embed

    def embed(self, text):
        self.texts.append(text)
        self._on_embed()
        return self._real.embed(text)


def test_only_what_changed_is_embedded_again(knowledge):
    embedder = Counting()
    Index(built_in_rules(), embedder, Deadline(60))
    assert embedder.texts == []
    Index([*built_in_rules(), Rule("new", "algebra", "Zebra", "Stripes")], embedder, Deadline(60))
    assert embedder.texts == ["zebra", "stripes"]


@pytest.mark.parametrize("damage", [b"", b"junk", b"PK\x03\x04junk"])
def test_a_damaged_index_is_rebuilt(knowledge, damage):
    vectors.vectors_path().write_bytes(damage)
    embedder = Counting()
    for _ in range(2):
        assert vectors.embed_all(["one", "two"], embedder, Deadline(60)).shape == (2, 384)
    assert embedder.texts == ["one", "two"]


def test_a_build_that_is_stopped_is_resumed(knowledge):
    deadline = Deadline(60)
    with pytest.raises(OutOfTimeError):
        vectors.embed_all(["one", "two"], Counting(deadline.cancel), deadline)
    vectors.embed_all(["one", "two"], embedder := Counting(), Deadline(60))
    assert embedder.texts == ["two"]


def test_building_does_not_count_against_the_time_limit(knowledge):
    embedder = Counting(lambda: time.sleep(0.3))
    assert len(vectors.embed_all(["one", "two", "three"], embedder, Deadline(0.5))) == 3


def test_an_index_that_cannot_be_stored_still_works(knowledge):
    vectors.vectors_path().with_suffix(".draft").mkdir()
    assert vectors.embed_all(["one"], Counting(), Deadline(60)).shape == (1, 384)


def test_of_processes_that_start_together_one_embeds():
    code = """
import time, numpy
from quod.core.deadline import Deadline
from quod.knowledge.vectors import embed_all
class Slow:
    def embed(self, text):
        print(text); time.sleep(0.3); return numpy.ones(2)
embed_all(["a", "b"], Slow(), Deadline(120))
"""
    runs = [subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) for _ in "abc"]
    assert b"".join(run.communicate()[0] for run in runs).split() == [b"a", b"b"]
    assert [run.returncode for run in runs] == [0, 0, 0]


def test_the_benchmarks_labels_name_real_rules():
    labels = json.loads(
        (Path(__file__).parents[2] / "benchmarks/retrieval_labels.json").read_text()
    )
    named = {
        rule for part in ("tuning", "held_out") for ids in labels[part].values() for rule in ids
    }
    assert named <= {rule.id for rule in built_in_rules()}
    assert not labels["tuning"].keys() & labels["held_out"].keys()
