"""Means over children, beside what people did."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean, stdev

from scipy.special import stdtrit

from lsme_env.lab.design import ASKING, CELL, Design, Finding
from lsme_env.lab.table import Record

NEAR = 0.1
"""A learner matches a figure if it is this close to it, and is above chance if it is further than this above."""

COLUMNS = {
    "n": "Children with a trial in this cell. Each counts once, with their share of correct trials.",
    "mean": "Of the children's shares.",
    "sd": "Between children.",
    "ci_low": "The 95% t interval of the mean, within 0 and 1. Empty for one child.",
    "ci_high": "Its other end.",
    "chance": "What guessing scores.",
    "d": "Cohen's d against chance: (mean - chance) / sd. Empty where children do not differ.",
    "people": "The share that people scored, or the direction of their result.",
    "people_source": "Where that comes from.",
}


@dataclass(frozen=True)
class Result:
    """One learner's score in one cell, at one value of a sweep."""

    learner: str
    value: float | None
    cell: tuple[str, ...]
    n: int
    mean: float
    sd: float | None
    chance: float
    findings: tuple[Finding, ...]

    @property
    def interval(self) -> tuple[float, float] | None:
        return interval(self.mean, self.sd, self.n)

    @property
    def d(self) -> float | None:
        return (self.mean - self.chance) / self.sd if self.sd else None

    @property
    def overall(self) -> list[Finding]:
        """The findings that are not only for some vocabularies."""
        return [one for one in self.findings if not one.vocabulary]

    def matches(self, finding: Finding) -> bool:
        if finding.direction == "above chance":
            return self.mean > self.chance + NEAR
        level = finding.level(self.chance)
        return abs(self.mean - (self.chance if level is None else level)) <= NEAR

    def record(self) -> Record:
        low, high = self.interval or (None, None)
        numbers = {
            "mean": self.mean,
            "sd": self.sd,
            "ci_low": low,
            "ci_high": high,
            "chance": self.chance,
            "d": self.d,
        }
        record: Record = {"learner": self.learner, **dict(zip(CELL, self.cell, strict=True)), "n": self.n}
        record |= {name: None if number is None else round(number, 4) for name, number in numbers.items()}
        if not self.overall:
            return record | {"people": None, "people_source": None}
        level = (first := self.overall[0]).level(self.chance)
        return record | {
            "people": first.direction if level is None else round(level, 4),
            "people_source": first.source,
        }


class Tally:
    """Gathers each child's share of correct trials."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self._shares: dict[tuple, list[tuple[float, float]]] = defaultdict(list)

    def add(self, learner: str, value: float | None, answered: Iterable[Record]) -> None:
        """One child's."""
        cells: dict[tuple, list[tuple[int, float]]] = defaultdict(list)
        for record in answered:
            cells[record["phase"], record["condition"], record["trial_type"]].append(
                (record["correct"], record["chance"])
            )
        for cell, trials in cells.items():
            correct, chances = zip(*trials, strict=True)
            self._shares[learner, value, cell].append((fmean(correct), fmean(chances)))

    def results(self) -> list[Result]:
        """By learner and value as they came, and by cell in the design's order."""
        results = []
        runs = {run: i for i, run in enumerate(dict.fromkeys(key[:2] for key in self._shares))}
        phases, conditions, types = self._orders()

        def rank(key: tuple) -> tuple:
            phase, condition, trial_type = key[2]
            return runs[key[:2]], phases[phase], types[trial_type], conditions[condition]

        for key in sorted(self._shares, key=rank):
            shares, chances = zip(*self._shares[key], strict=True)
            sd = stdev(shares) if len(shares) > 1 else None
            findings = tuple(one for one in self._design.people if one.is_of(key[2]))
            results.append(Result(*key, len(shares), fmean(shares), sd, fmean(chances), findings))  # type: ignore[call-arg]
        return results

    def _orders(self) -> list[dict[str, int]]:
        """Of phases, conditions and trial types."""
        rows = [row for row in self._design.trials if row.task in ASKING]
        phases = [row.phase_name for row in rows]
        conditions = [*self._design.group_names, *(row.condition for row in rows), "all"]
        types = ["novel", *(row.trial_type for row in rows), "familiar"]
        return [
            {label: i for i, label in enumerate(dict.fromkeys(some))} for some in (phases, conditions, types)
        ]


def interval(mean: float, sd: float | None, n: int | None) -> tuple[float, float] | None:
    """The 95% t interval of a share."""
    if sd is None or n is None or n < 2:
        return None
    half = float(stdtrit(n - 1, 0.975)) * sd / math.sqrt(n)
    return max(0.0, mean - half), min(1.0, mean + half)


def cell_names(cells: Iterable[tuple[str, ...]]) -> dict[tuple[str, ...], list[str]]:
    """For each cell, the labels that tell it from the others, or its phase if it is alone."""
    cells = list(dict.fromkeys(cells))
    differing = [index for index in range(len(CELL)) if len({cell[index] for cell in cells}) > 1] or [0]
    spelled = {
        cell: [*cell[:2], cell[2] + " word" * (cell[2] in ("novel", "familiar", "taught"))] for cell in cells
    }
    return {cell: [labels[index] for index in differing] for cell, labels in spelled.items()}
