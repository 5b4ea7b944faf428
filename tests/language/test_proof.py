"""Proofs are verified here by a DRAT checker that uses no SAT solver."""

from collections import defaultdict

import pytest

from quod.core.deadline import Deadline
from quod.core.tool import Context
from quod.core.trace import Notice, Tracer
from quod.tools.constraints import TOOL


def clauses_in(path):
    """Each line's literals, and whether it deletes them."""
    for line in path.read_text().splitlines():
        if not line.startswith(("c", "p")):
            *literals, end = map(int, line.removeprefix("d").split())
            assert end == 0
            yield frozenset(literals), line.startswith("d")


def verifies(formula, proof):
    """Each lemma must follow by unit propagation. Keeping deleted clauses is sound for those."""
    holding, units = defaultdict(list), set()

    def add(clause):
        units.update(clause if len(clause) == 1 else ())
        for literal in clause:
            holding[literal].append(clause)

    def propagates_to_conflict(assumed):
        true, queue = set(), [*units, *assumed]
        for literal in queue:
            if -literal in true:
                return True
            if literal not in true:
                true.add(literal)
                for clause in holding[-literal]:
                    if true.isdisjoint(clause):
                        left = [other for other in clause if -other not in true]
                        if not left:
                            return True
                        queue += left if len(left) == 1 else ()
        return False

    for clause, _ in formula:
        add(clause)
    for lemma, deleted in proof:
        if not deleted:
            if not propagates_to_conflict([-literal for literal in lemma]):
                return False
            if not lemma:
                return True
            add(lemma)
    return False


def prove(text, path):
    events = []
    context = Context(Deadline(120), Tracer(events.append), proof_path=str(path))
    task = TOOL.read(text, context)
    TOOL.check(task, next(iter(TOOL.solve(task, context))), context)
    return " ".join(event.text for event in events if isinstance(event, Notice))


@pytest.mark.parametrize(
    "text",
    [
        "Is there a graph on 6 vertices with no triangle and no independent set of size 3?",
        "Is there a graph on 7 vertices with girth at least 5 and 9 edges?",
        "Is there a triangle-free graph on 6 vertices with chromatic number 4?",  # lazy clauses
        "int p[1..5] in 1..4; all different(p)",
        "int x, y in 0..9; 4x + 6y = 31; count",
        "c[1..3] in {red, blue}; all different(c)",
    ],
)
def test_the_proof_is_written_and_verifies(text, tmp_path):
    assert str(tmp_path / "no.drat") in prove(text, tmp_path / "no")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["no.cnf", "no.drat"]
    formula, proof = (list(clauses_in(tmp_path / name)) for name in ("no.cnf", "no.drat"))
    header = next(line for line in (tmp_path / "no.cnf").open() if line.startswith("p cnf"))
    assert int(header.split()[3]) == len(formula)
    assert verifies(formula, proof)
    assert not verifies(formula[:1], proof)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("int x in 0..9; x > 3", "has a solution"),
        ("real x; x > 3; x < 2", "real"),
        ("find a cubic graph on 101 vertices", "up to 64 vertices"),
    ],
)
def test_it_says_when_there_is_no_proof(text, why, tmp_path):
    notice = prove(text, tmp_path / "no.drat")
    assert notice.startswith("No proof was written.")
    assert why in notice
    assert not list(tmp_path.iterdir())


def test_a_missing_folder_is_reported(tmp_path):
    assert "Cannot write" in prove("int x in 0..9; x * x = 3", tmp_path / "absent" / "no")
