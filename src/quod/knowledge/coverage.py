"""How many of a data set's problems get a hint, and how near the hints are."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quod.core.errors import InputError
from quod.knowledge.index import RULE_DISTANCE, Index, Match

CHART_FORMATS = (".png", ".svg", ".pdf")
_BIN_WIDTH = 0.05


@dataclass(frozen=True)
class Coverage:
    dataset: str
    problems: int
    hits: Sequence[Match]  # the first hint of each problem that has one

    @property
    def hit_rate(self) -> float:
        return len(self.hits) / max(1, self.problems)

    @property
    def median_distance(self) -> float | None:
        distances = [hit.distance for hit in self.hits]
        return round(statistics.median(distances), 3) if distances else None

    @property
    def reach(self) -> float:
        """The threshold, or the farthest hint that shared words let in from beyond it."""
        return max([RULE_DISTANCE, *(hit.distance for hit in self.hits)])

    def histogram(self) -> list[tuple[float, int]]:
        """Each bin's upper end, and the hits in it."""
        bins = range(round(self.reach / _BIN_WIDTH + 0.49))
        counts = Counter(min(int(hit.distance / _BIN_WIDTH), bins[-1]) for hit in self.hits)
        return [(round((at + 1) * _BIN_WIDTH, 2), counts[at]) for at in bins]

    def commonest(self) -> list[tuple[str, int]]:
        return Counter(hit.rule.id for hit in self.hits).most_common(5)

    def to_dict(self) -> dict[str, Any]:
        return {
            "dataset": self.dataset,
            "problems": self.problems,
            "hits": len(self.hits),
            "hit_rate": round(self.hit_rate, 4),
            "median_distance": self.median_distance,
            "threshold": RULE_DISTANCE,
            "histogram": [{"up_to": end, "hits": count} for end, count in self.histogram()],
            "commonest_rules": dict(self.commonest()),
        }


def measure_coverage(dataset: str, problems: Iterable[str], index: Index) -> Coverage:
    found = [index.hints(problem) for problem in problems]
    return Coverage(dataset, len(found), [hints[0] for hints in found if hints])


def draw_coverage(reports: Sequence[Coverage], path: Path) -> None:
    """For each data set, the share of problems whose first hint is within each distance."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    reach = max(report.reach for report in reports)
    for report in reports:
        distances = [0.0, *sorted(hit.distance for hit in report.hits)]
        shares = [at / max(1, report.problems) for at in range(len(distances))]
        label = f"{report.dataset}: {report.hit_rate:.0%} of {report.problems}".replace("$", r"\$")
        axes.step([*distances, reach], [*shares, shares[-1]], where="post", label=label)
    axes.set(xlabel="Cosine distance of the first hint", ylabel="Problems with a hint")
    axes.set(xlim=(0, reach), ylim=(0, 1), title="Coverage of the rules")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")
    try:
        figure.savefig(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
