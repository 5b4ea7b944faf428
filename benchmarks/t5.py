"""The T5 models beside their baselines: python benchmarks/t5.py gsm8k|mathqa --data-dir FOLDER

Each method proposes plans, and all go the same way from there: sifted, run as worksheets, matched
to the options and graded. The rule-based readers, which would come first, are left out.
"""

import argparse
import json
import random
import re
import resource
import statistics
import time
from collections import Counter

import numpy as np

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.core.settings import load_settings
from quod.core.trace import Tracer
from quod.eval.datasets import data_folder, open_dataset
from quod.eval.grading import judge
from quod.models.t5 import open_runtime, t5_folder
from quod.notation.options import split_options
from quod.pipeline.choices import choose
from quod.pipeline.t5 import WIDTHS, T5Reader, question_for
from quod.training.corpus import COURSES, find_file, read_corpus, read_records
from quod.translate.t5.plans import Step, estimate
from quod.translate.t5.search import search

ROLES = {"gsm8k": "decomposer", "mathqa": "planner"}
NEAR_DUPLICATE = 0.8  # the cosine of two problems' TF-IDF vectors, which ignore digits


class Index:
    def __init__(self, texts):
        self.size, postings = len(texts), {}
        counts = [self._counts(text) for text in texts]
        self.spread = Counter(word for count in counts for word in count)
        for row, count in enumerate(counts):
            for word, weight in self._vector(count).items():
                postings.setdefault(word, []).append((row, weight))
        self.postings = {word: np.array(pairs).T for word, pairs in postings.items()}

    @staticmethod
    def _counts(text):
        return Counter(re.findall("[a-z]+", text.lower()))

    def _vector(self, count):
        weights = {w: n * np.log(self.size / (1 + self.spread[w])) for w, n in count.items()}
        length = np.linalg.norm(list(weights.values())) or 1
        return {word: weight / length for word, weight in weights.items()}

    def similarities(self, text):
        total = np.zeros(self.size)
        for word, weight in self._vector(self._counts(text)).items():
            if word in self.postings:
                rows, weights = self.postings[word]
                total[rows.astype(int)] += weight * weights
        return total


def proposer(method, role, path, settings):
    width = WIDTHS[settings.effort]
    if method == "model":
        runtime = open_runtime(t5_folder(settings) / role)
        return lambda question: search(runtime, question, width, Deadline(600))
    examples = read_corpus(path, COURSES[role]).training
    plans = [tuple(Step(step.term) for step in example.plan) for example in examples]
    if method == "random":
        return lambda question: random.Random(question.text).sample(plans, width)
    index = Index([example.question.text for example in examples])
    return lambda question: [
        plans[n] for n in np.argsort(-index.similarities(question.text))[:width]
    ]


def attempt(problem, role, propose, settings):
    deadline, tracer = Deadline(600), Tracer()
    choices = split_options(problem.text)
    question = question_for(role, choices.stem if choices else problem.text)
    try:
        plans = propose(question)
    except UnsolvedError:
        plans = []
    reader = T5Reader(problem.text, settings, deadline, tracer)
    result = reader.first_sound(reader.worksheets(plans, question), "").result
    executed = result.answered
    if choices:
        result = choose(result, choices, deadline, tracer)
    return {
        "plans": len(plans),
        "valued": sum(estimate(plan, question) is not None for plan in plans),
        "executed": executed,
        "answered": result.answered,
        "right": result.answered and judge(problem, result.answer) is None,
        "guess": 1 / len(problem.options) if problem.options and not result.answered else 0,
        "text": question.text,
    }


def summary(rows):
    def share(name):
        return round(100 * statistics.fmean(row[name] for row in rows), 1)

    figures = {name: share(name) for name in ("executed", "answered", "right")}
    return {
        "problems": len(rows),
        "plans with a value": round(100 * share("valued") / share("plans"), 1),
        **figures,
        "right, guessing the rest": round(figures["right"] + share("guess"), 1),
    }


def time_whole_solves(problems, settings):
    """Through `solve_problem`, rules first, as a user would."""
    import psutil

    from quod.pipeline.run import solve_problem

    seconds = []
    for problem in problems:
        started = time.perf_counter()
        if solve_problem(problem.text, settings).model:
            seconds.append(time.perf_counter() - started)
    workers = sum(child.memory_info().rss for child in psutil.Process().children(recursive=True))
    return {
        "problems": len(seconds),
        "first, s": round(seconds[0], 2),
        "median, s": round(statistics.median(seconds[1:]), 3),
        "slowest, s": round(max(seconds[1:]), 2),
        "peak memory, MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
        "solver workers, MB": workers // 2**20,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", choices=ROLES)
    parser.add_argument("--data-dir")
    parser.add_argument("--split", default="test")
    parser.add_argument("--method", choices=["model", "nearest", "random"], default="model")
    parser.add_argument("--effort", choices=WIDTHS)
    parser.add_argument("--sample", type=int, help="so many problems, drawn with seed 0")
    parser.add_argument("--time", action="store_true", help="measure time and memory instead")
    given = parser.parse_args()
    role = ROLES[given.dataset]
    settings = load_settings(provider="t5", model=role, effort=given.effort, history=False)
    dataset = open_dataset(given.dataset, given.split, given.data_dir)
    problems = [dataset.problems[n] for n in dataset.select(None, given.sample, 0)]
    if given.time:
        print(json.dumps(time_whole_solves(problems, settings)))
        return
    course = COURSES[role]
    path = find_file(course, data_folder(given.data_dir))
    propose = proposer(given.method, role, path, settings)
    rows = [attempt(problem, role, propose, settings) for problem in problems]
    print("all", json.dumps(summary(rows)))
    # Against every problem in the training file, whether or not its solution was usable.
    seen = Index([record[course.fields[0]] for record in read_records(path, course)])
    if fresh := [row for row in rows if seen.similarities(row["text"]).max() < NEAR_DUPLICATE]:
        print("without near-duplicates", json.dumps(summary(fresh)))


if __name__ == "__main__":
    main()
