"""Fresh constraint instances: seeded, balanced, and each with a confirmed label."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import cycle
from random import Random
from typing import Any

from quod.core.errors import InputError
from quod.eval.generate_jobs import Kind, Record, confirm
from quod.eval.generate_profiles import load_profile

__all__ = ["confirm", "generate"]

# Calls a worker function for each set of arguments, within some seconds each; None on a time-out.
Run = Callable[[str, list[dict[str, Any]], float], list[Any]]
Bucket = tuple[bool, bool]  # satisfiable, hinted

_MOST_ROUNDS = 12
_FEWEST_A_ROUND = 8
# Solvers stop after a fixed amount of work, well inside the time limit, so that the machine's
# speed does not decide which instances are kept.
_WORK_A_SECOND = 0.1
_KINDS: dict[Bucket, Kind] = {
    (True, False): "plain",
    (False, False): "plain",
    (True, True): "hinted",
    (False, True): "misled",
}


def generate(
    count: int,
    seed: int,
    *,
    profile: str = "easy",
    families: Sequence[str] = (),
    hints: float = 0.3,
    seconds: float = 20,
    run: Run,
) -> tuple[list[Record], dict[str, int]]:
    """Up to `count` records, and what became of every candidate.

    Half are impossible and a share `hints` has given values, as far as the ranges allow.
    """
    ranges = load_profile(profile, families)
    random = Random(seed)
    order = random.sample(sorted(ranges), len(ranges))
    turns = cycle(order)
    quotas = _quotas(count, hints)
    pool: dict[str, Record] = {}
    counts = Counter(dict.fromkeys(("kept", "spare", "repeated", "undecided", "timed out"), 0))
    refusal = ""
    for round_ in range(_MOST_ROUNDS):
        missing = quotas - Counter(map(_bucket, pool.values()))
        if not missing:
            break
        size = max(2 * missing.total(), _FEWEST_A_ROUND)
        wanted = random.choices(list(missing), list(missing.values()), k=size)
        jobs = [
            {
                "problem_type": name,
                "ranges": ranges[name],
                "seed": f"{seed}-{round_}-{place}",
                "kind": _KINDS[bucket],
                "work": seconds * _WORK_A_SECOND,
            }
            for place, (bucket, name) in enumerate(zip(wanted, turns, strict=False))
        ]
        for made in run("quod.eval.generate_jobs:make", jobs, seconds):
            if made is None or "left_out" in made:
                counts[made["left_out"] if made else "timed out"] += 1
                refusal = made.get("reason", refusal) if made else refusal
            elif pool.setdefault(made["prompt"], made) is not made:
                counts["repeated"] += 1
    if not pool and refusal:
        raise InputError(f"The ranges gave no problem. {refusal}")
    chosen = _choose(list(pool.values()), quotas, order)
    counts["kept"], counts["spare"] = len(chosen), len(pool) - len(chosen)
    return sorted(chosen, key=lambda record: record["name"]), dict(counts)


def _quotas(count: int, hints: float) -> Counter[Bucket]:
    hinted = round(count * hints)
    quotas = Counter({(True, True): math.ceil(hinted / 2), (False, True): hinted // 2})
    quotas[True, False] = math.ceil(count / 2) - quotas[True, True]
    quotas[False, False] = count // 2 - quotas[False, True]
    return +quotas


def _bucket(record: Record) -> Bucket:
    return record["satisfiable"], bool(record["partial_assignment"])


def _choose(pool: list[Record], quotas: Counter[Bucket], order: list[str]) -> list[Record]:
    """Families take turns. A quota that cannot be met is filled from the nearest other one."""
    waiting: dict[tuple[str, Bucket], list[Record]] = defaultdict(list)
    for record in reversed(pool):
        waiting[record["problem_type"], _bucket(record)].append(record)
    # A family with few kinds of instance picks first, while their quotas are still open.
    order = sorted(order, key=lambda name: sum(bool(waiting[name, kind]) for kind in quotas))
    open_ = quotas.copy()
    chosen: list[Record] = []
    for agreeing in (2, 1, 0):  # how much of the bucket must match: all, the label, or nothing
        before = -1
        while len(chosen) > before:
            before = len(chosen)
            for name in order:
                options = [
                    (open_[quota] / quotas[quota], quota, bucket)
                    for quota in +open_
                    for bucket in quotas
                    if waiting[name, bucket] and bucket[:agreeing] == quota[:agreeing]
                ]
                if options:
                    _, quota, bucket = max(options)
                    open_[quota] -= 1
                    chosen.append(waiting[name, bucket].pop())
    return chosen
