"""Where an entry does well or badly, alone or beside another."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from lsme_env.board.verifying import Verified
from lsme_env.boxes import boxes_of, ious
from lsme_env.live_task import LiveTask
from lsme_env.metrics import METRICS, Estimate
from lsme_env.scenes.errors import UserError
from lsme_env.scoring import counted_boxes
from lsme_env.tasks import Task, open_task
from lsme_env.trials import Answer

NOTHING = "(nothing)"
OCCLUSIONS = {"under 5%": 0.05, "5 to 25%": 0.25, "25 to 50%": 0.5, "over 50%": np.inf}
"""The share of the novel object that others hide, and where each band ends."""
_RESAMPLES = 2000


class Mark(NamedTuple):
    """A scored trial."""

    episode: int
    """From 0, in the entry."""
    step: int
    category: str
    """That the word names."""
    answer: Answer


class Difference(NamedTuple):
    """The first entry's score less the second's, on the same trials."""

    first: float
    second: float
    mean: float
    ci95: float | None
    """Half the width, from the episodes."""
    by_categories: tuple[float, float] | None
    """The 95% interval when categories are drawn again. A metric that no one trial earns has none."""


class Tally(NamedTuple):
    mean: float
    trials: int


class Findings(NamedTuple):
    """For one metric."""

    by_category: dict[str, Tally]
    """Worst first."""
    by_occlusion: dict[str, Tally]
    """Empty for a dataset, whose objects cannot be drawn alone."""
    confusions: list[tuple[str, str, int]]
    """The category meant, the one that it was mistaken for, and how often. Commonest first."""
    mistakes: list[Mark]
    """One of each confusion, in that order."""

    def to_dict(self) -> dict[str, Any]:
        """Plain values, without the mistakes."""
        tallies = {"by_category": self.by_category, "by_occlusion": self.by_occlusion}
        return {
            **{key: {name: one._asdict() for name, one in some.items()} for key, some in tallies.items()},
            "confusions": [
                dict(zip(("meant", "answered", "times"), one, strict=True)) for one in self.confusions
            ],
        }


def marks(one: Verified, metric: str) -> Iterator[Mark]:
    for index, (episode, record) in enumerate(zip(one.replay.episodes, one.records, strict=True)):
        for step, answer in enumerate(record.answers):
            if answer.metric == metric:
                yield Mark(index, step, episode.categories[answer.trial.word], answer)


def compare(first: Verified, second: Verified) -> tuple[range, dict[str, Difference]]:
    """The seeds that two entries share, and by metric, their differences there."""
    settings = [{"env": one.entry.env, **one.replay.config.arguments()} for one in (first, second)]
    for name in (name for name, value in settings[0].items() if value != settings[1].get(name)):
        raise UserError(
            f"they played different trials: {name} is {settings[0][name]} and {settings[1].get(name)}"
        )
    ours, theirs = first.replay.seeds, second.replay.seeds
    if not (seeds := range(max(ours.start, theirs.start), min(ours.stop, theirs.stop))):
        raise UserError("they have no episode in common: evaluate both from the same --seed")
    differences = {}
    for metric in METRICS:
        a, b = (
            np.array([r.scores[metric] for r in one.records if r.seed in seeds and metric in r.scores])
            for one in (first, second)
        )
        if len(a):
            shared = (
                [m for m in marks(one, metric) if one.replay.seeds[m.episode] in seeds]
                for one in (first, second)
            )
            interval = _over_categories(list(zip(*shared, strict=True)))
            differences[metric] = Difference(a.mean(), b.mean(), *Estimate.of((a - b).tolist()), interval)
    return seeds, differences


def _over_categories(pairs: list[tuple[Mark, ...]]) -> tuple[float, float] | None:
    """A percentile bootstrap. Each category brings all its trials."""
    _, numbers = np.unique([a.category for a, _ in pairs], return_inverse=True)
    if not numbers.any():
        return None
    gains, counts = (
        np.bincount(numbers, [a.answer.reward - b.answer.reward for a, b in pairs]),
        np.bincount(numbers),
    )
    drawn = np.random.default_rng(0).integers(len(counts), size=(_RESAMPLES, len(counts)))
    low, high = np.quantile(gains[drawn].sum(axis=1) / counts[drawn].sum(axis=1), [0.025, 0.975]).tolist()
    return low, high


def findings(one: Verified) -> dict[str, Findings]:
    """By metric."""
    found = {}
    with closing(open_task(one.replay.config)) as task:
        for metric in METRICS:
            if some := list(marks(one, metric)):
                wrong = [(mark, other) for mark in some for other in _mistaken_for(one, task, mark)]
                confusions = Counter((mark.category, other) for mark, other in wrong).most_common()
                examples = {(mark.category, other): mark for mark, other in reversed(wrong)}
                bands = _tallies(some, lambda mark: _occlusion(task, mark))
                found[metric] = Findings(
                    dict(
                        sorted(
                            _tallies(some, lambda mark: mark.category).items(), key=lambda item: item[1].mean
                        )
                    ),
                    {band: bands[band] for band in OCCLUSIONS if band in bands},
                    [(*pair, count) for pair, count in confusions],
                    [examples[pair] for pair, _ in confusions],
                )
    return found


def _tallies(some: list[Mark], key: Callable[[Mark], Hashable]) -> dict:
    rewards: dict[Hashable, list[float]] = {}
    for mark in some:
        rewards.setdefault(key(mark), []).append(mark.answer.reward)
    return {name: Tally(sum(values) / len(values), len(values)) for name, values in rewards.items()}


def _mistaken_for(one: Verified, task: Task, mark: Mark) -> list[str]:
    """The category of the word said, of the object pointed at, or of the object nearest each false box."""
    answer, episode, names = (
        mark.answer,
        one.replay.episodes[mark.episode],
        mark.answer.trial.scene.categories,
    )
    if answer.correct:
        return []
    if answer.selected is not None:
        return [names[answer.selected - 1] if answer.selected else NOTHING]
    if answer.f1 is None:
        return [episode.categories[answer.action[2]]]
    boxes, hits = counted_boxes(answer.trial, answer.action)
    fits = ious(boxes[~hits], boxes_of(task.truth(episode, mark.step)[1], range(1, len(names) + 1)))
    return [names[fit.argmax()] if fit.any() else NOTHING for fit in fits] or [NOTHING]


def _occlusion(task: Task, mark: Mark) -> str | None:
    """Of the first object that the word names. What lies beyond the frame does not count as hidden."""
    trial = mark.answer.trial
    if not isinstance(task, LiveTask) or not trial.target:
        return None
    shown = np.count_nonzero(task.raster.look(trial.scene).masks == trial.target)
    alone = replace(trial.scene, placements=(trial.scene.placements[trial.target - 1],))
    hidden = 1 - shown / np.count_nonzero(task.raster.look(alone).masks)
    return next(band for band, end in OCCLUSIONS.items() if hidden < end)
