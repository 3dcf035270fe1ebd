"""Where the target stands: balanced within each kind of trial, over a child's whole visit, and between children."""

from collections import defaultdict
from functools import lru_cache

from lsme_env.lab.design import Run, trial_counts
from lsme_env.scenes.streams import Stream


class Sides:
    """For one group's rows."""

    def __init__(self, runs: list[Run]) -> None:
        counts = trial_counts(runs)
        self._cells: dict[tuple[int, str], dict[tuple, list[int]]] = defaultdict(lambda: defaultdict(list))
        """By number of objects and task, and then by cell, the row of each trial."""
        for index, row in (one for run in runs for one in run):
            if row.n_shown > 1 and not row.position:
                is_novel = bool(row.targets) and row.targets[0].roles[0].source == "novel"
                cell = row.phase, row.condition, row.trial_type, is_novel
                self._cells[row.n_shown, row.task][cell] += [index] * counts[index]
        self._square = lru_cache(64)(self._dealt)

    def of(self, stream: Stream, child: int) -> dict[int, list[int]]:
        """By row, each trial's place. With n objects, n children in a row share one deal, each moved on by one."""
        return {
            row: [(side + child) % count for side in sides]
            for count, task in self._cells
            for row, sides in self._square(stream / count / task / (child // count), count, task).items()
        }

    def _dealt(self, stream: Stream, count: int, task: str) -> dict[int, list[int]]:
        """Cells take turns from one endless cycle of places."""
        cells, start = list(self._cells[count, task].values()), 0
        sides: dict[int, list[int]] = defaultdict(list)
        for number in stream.distinct(len(cells), len(cells)):
            rows = cells[number]
            for row, place in zip(rows, (stream / number).distinct(len(rows), len(rows)), strict=True):
                sides[row].append((start + place) % count)
            start += len(rows)
        return sides
