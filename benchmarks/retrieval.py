"""How often retrieval gives the right rule, how often a needless one, and how long it takes.

python benchmarks/retrieval.py [--data-dir FOLDER] [--sweep]
"""

import argparse
import json
import statistics
import time
from pathlib import Path

from quod.core.deadline import Deadline
from quod.core.settings import Settings
from quod.core.trace import Tracer
from quod.eval.datasets import open_dataset
from quod.knowledge.index import RULE_DISTANCE, open_index
from quod.translate.hints import find_hints

LABELS = Path(__file__).with_name("retrieval_labels.json")


def score(name, cases, index, within, first=None):
    found = [({m.rule.id for m in index.hints(text, within)}, set(rules)) for text, rules in cases]
    with_rule = [(hints, rules) for hints, rules in found if rules][:first]
    without = [hints for hints, rules in found if not rules][:first]
    right = sum(bool(hints & rules) for hints, rules in with_rule)
    misled = sum(bool(hints) and not hints & rules for hints, rules in with_rule)
    print(
        f"{name:<20} within {within:.2f}: right rule {right}/{len(with_rule)}, "
        f"only other rules {misled}/{len(with_rule)}, "
        f"needless hint {sum(map(bool, without))}/{len(without)}"
    )


def time_warm(texts):
    milliseconds = []
    for text in texts:
        started = time.perf_counter()
        find_hints(text, Settings(), None, Deadline(60), Tracer())
        milliseconds.append(1000 * (time.perf_counter() - started))
    print(
        f"Warm retrieval, {len(texts)} problems: median {statistics.median(milliseconds):.1f} ms, "
        f"95th percentile {statistics.quantiles(milliseconds, n=20)[-1]:.1f} ms, "
        f"longest {max(milliseconds):.1f} ms"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir")
    parser.add_argument("--sweep", action="store_true", help="try thresholds on the tuning set")
    arguments = parser.parse_args()
    texts = {
        f"{name}/{problem.id}": problem.text
        for name in ("gsm8k", "math")
        for problem in open_dataset(name, "train", arguments.data_dir).problems
    }
    labels = json.loads(LABELS.read_text("utf-8"))
    tuning, held_out = (
        [(texts[key], rules) for key, rules in labels[part].items()]
        for part in ("tuning", "held_out")
    )
    index = open_index(Deadline(600))
    if arguments.sweep:
        for within in (0.55, 0.6, 0.65, 0.7, 0.75):
            score("tuning", tuning, index, within)
        return
    score("held out, 100 + 100", held_out, index, RULE_DISTANCE, first=100)
    score("held out, all", held_out, index, RULE_DISTANCE)
    time_warm([text for text, _ in held_out])


if __name__ == "__main__":
    main()
