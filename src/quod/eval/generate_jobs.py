"""What a worker does for one generated instance: draw it, label it and confirm the label."""

from random import Random
from typing import Any, Literal

from quod.core.errors import InputError, UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context
from quod.core.worker_loop import Job
from quod.tools.constraints import catalogue
from quod.tools.constraints.family import Family, Parameters, Ranges
from quod.tools.constraints.grading import witness_fault
from quod.tools.constraints.portfolio import Found
from quod.tools.constraints.task import Settled, decide, second_opinion

Record = dict[str, Any]
# Hints that mislead come from a scrambled solution, so that a hint does not give the label away.
Kind = Literal["plain", "hinted", "misled"]

_DRAWS = 50  # before the ranges are taken to hold no problem


def make(job: Job, problem_type: str, ranges: Ranges, seed: str, kind: Kind, work: float) -> Record:
    """A record in MathConstraint's layout, or why the candidate is `left_out`."""
    random, context = Random(f"{problem_type} {seed}"), Context(job.deadline)
    try:
        parameters, problem = _draw(problem_type, ranges, random)
    except InputError as error:
        return {"left_out": "refused", "reason": str(error)}
    try:
        settled = decide(problem, context, work)
        if kind != "plain" and isinstance(settled.finding, Found):
            settled = _with_hints(settled, kind, random, context, work)
    except UnsolvedError:
        return {"left_out": "undecided"}
    hinted, problem = settled.problem != problem, settled.problem
    prompt = problem.statement()
    witness = settled.finding.witness if isinstance(settled.finding, Found) else None
    if witness is not None:
        # Checked against the statement as it is read back, which is how answers are graded.
        check = Check("plain checker", "failed" if witness_fault(prompt, witness) else "passed")
    else:
        check = second_opinion(settled, job.deadline, work)
        job.deadline.enforce()
    if check.status != "passed":
        return {"left_out": "disputed" if check.status == "failed" else "undecided"}
    fields = problem.record(witness)
    return {
        "name": f"{problem_type}__{seed}_{'h' if hinted else 'nh'}",
        "problem_type": problem_type,
        "params": parameters,
        "prompt": prompt,
        "satisfiable": witness is not None,
        "solution": fields["solution"],
        # No time is recorded, so that the same seed gives the same bytes.
        "difficulty": {"backend": settled.method.name, "confirmed_by": check.method},
        "partial_assignment": fields["partial_assignment"] if hinted else None,
    }


def _draw(problem_type: str, ranges: Ranges, random: Random) -> tuple[Parameters, Family]:
    family, draws = catalogue.family(problem_type), 0
    while True:
        parameters = {name: _pick(ranges[name], random) for name in sorted(ranges)}
        try:
            return parameters, family.generate(problem_type, parameters, random)
        except InputError:
            if (draws := draws + 1) == _DRAWS:
                raise


def _pick(choice: Any, random: Random) -> Any:
    if isinstance(choice, dict):
        return random.choice(choice["choices"])
    return random.randint(*choice) if isinstance(choice, list) else choice


def _with_hints(
    plain: Settled, kind: Kind, random: Random, context: Context, work: float
) -> Settled:
    assert isinstance(plain.finding, Found)
    witness: Any = plain.finding.witness
    if kind == "hinted":
        hinted = plain.problem.hinted(witness, random)
        return Settled(hinted, plain.finding, plain.method, plain.seconds)
    if witness and isinstance(witness[0], list):
        ends = random.sample([end for edge in witness for end in edge], 2 * len(witness))
        pairs = zip(ends[::2], ends[1::2], strict=True)
        scrambled: Any = sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})
    else:
        scrambled = random.sample(witness, len(witness))
    return decide(plain.problem.hinted(scrambled, random), context, work)


def confirm(job: Job, record: Record) -> str | None:
    """Why a record's label is wrong, or None. Raises if the time runs out first."""
    if record["satisfiable"] and record.get("solution") is not None:
        fault = witness_fault(record["prompt"], record["solution"])
        return fault and f"Its solution is wrong. {fault}"
    question = catalogue.recognise(record["prompt"])
    if question is None:
        raise UnsolvedError("This problem is not one of the constraint families.")
    finding = decide(question.problem, Context(job.deadline)).finding
    if not isinstance(finding, Found):
        return "It is labelled satisfiable, but has no solution." if record["satisfiable"] else None
    if fault := question.problem.fault(finding.witness):
        raise UnsolvedError(f"The solver's answer failed its check. {fault}")
    if record["satisfiable"]:
        return None
    return f"It is labelled impossible, but {finding.witness} is a solution."
