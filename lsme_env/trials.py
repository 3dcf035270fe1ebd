"""The one kind of trial, its truth, and the record of an answer to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from lsme_env.scenes.datasets.views import StoredView
from lsme_env.scenes.scene import Scene

Observation = dict[str, np.ndarray]
Info = dict[str, Any]
Action = np.ndarray | Sequence[float]
"""Row, column and word, or to localise, the corners and confidence of each box in turn."""
Move = tuple[Any, ...]
"""A checked action."""
SceneT = TypeVar("SceneT", Scene, StoredView)


class Phase(IntEnum):
    SUPPORT = 0
    QUERY = 1


@dataclass(frozen=True, slots=True)
class Trial(Generic[SceneT]):
    """A scene, what the speaker says, and where the speaker points."""

    scene: SceneT
    phase: Phase
    word: int
    """The name of the target, whether or not it is spoken."""
    target: int
    """The mask number of the novel object. A query for boxes has the first that the word names, or 0."""
    cue: tuple[int, int] | None
    """The row and column pointed at."""
    boxes: tuple[tuple[float, ...], ...] | None = None
    """Where the task is to localise, those of the objects that the word names."""

    @property
    def is_spoken(self) -> bool:
        return self.phase is Phase.SUPPORT or self.boxes is not None

    @property
    def true_boxes(self) -> np.ndarray:
        """(N, 4)."""
        return np.reshape(self.boxes or (), (-1, 4))


Shown = tuple[Trial, np.ndarray]
"""A trial and its true masks, which are not to be changed."""


class AnswerKey(NamedTuple):
    """A trial's truth, for oracles, scoring and analysis."""

    masks: np.ndarray
    """(S, S) uint8."""
    target: int
    """The mask number of the first object that the word names, or 0 if there is none."""
    word: int
    categories: tuple[str, ...]
    """By mask number less one, as `instances` is."""
    instances: tuple[str, ...]
    boxes: np.ndarray
    """(N, 4), around each object that the word names: left, top, right and bottom, as fractions of the image."""


@dataclass(frozen=True, slots=True)
class Answer:
    """An action, and what came of it."""

    trial: Trial
    action: Move
    selected: int | None
    """The mask number pointed at, 0 for nothing, where the trial asks for a point."""
    correct: bool | None
    """None where no answer is scored."""
    f1: float | None = None
    """Where the trial asks for boxes."""

    @property
    def reward(self) -> float:
        return float(bool(self.correct)) if self.f1 is None else self.f1

    @property
    def metric(self) -> str | None:
        """The one that its reward counts towards."""
        if self.correct is None:
            return None
        return "sa" if self.trial.phase is Phase.SUPPORT else "lsa" if self.f1 is None else "f1"
