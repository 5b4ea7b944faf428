"""Prints the diagram in docs/architecture.md from the trace of a real run of the pipeline.

The model is scripted so that one run passes through every stage.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from quod.core.settings import Settings
from quod.pipeline.run import solve_problem
from tests.scripted import ScriptedModel


def diagram():
    model = ScriptedModel(
        parse="Goal: hats",
        program=["1 / 0", "final_result = 3 + 4"],
        prose=r"3 + 4 = 7, so \boxed{7}",
    )
    problem = "Wren wears 3 hats and carries 4 more to the fair. How many has she?"
    settings = Settings(history=False, memory=False, aids="parse,hints,critics")
    trace = solve_problem(problem, settings, model=model).trace
    stages = {step.id: step.stage for step in trace}
    by_model = {step.stage for step in trace if step.by == "model"}
    edges = sorted({(stages[need], step.stage) for step in trace for need in step.needs})
    lines = ["flowchart LR", *(f"    {a} --> {b}" for a, b in edges if a != b)]
    lines.append(f"    class {','.join(sorted(by_model))} model")
    return "\n".join([*lines, "    classDef model fill:#e9defc,color:#111"])


if __name__ == "__main__":
    print(diagram())
