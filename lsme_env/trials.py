"""The one kind of trial, its truth, and the record of an answer to it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from lsme_env.scenes.datasets.views import StoredView
from lsme_env.scenes.scene import Scene

Observation = dict[str, np.ndarray]
Info = dict[str, Any]
Action = np.ndarray | tuple[int, int, int] | list[int]
"""Row, column, word."""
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
    """The mask number of the novel object."""
    cue: tuple[int, int] | None
    """The row and column pointed at."""

    @property
    def is_spoken(self) -> bool:
        return self.phase is Phase.SUPPORT


Shown = tuple[Trial, np.ndarray]
"""A trial and its true masks, which are not to be changed."""


class AnswerKey(NamedTuple):
    """A trial's truth, for oracles, scoring and analysis."""

    masks: np.ndarray
    """(S, S) uint8."""
    target: int
    """The novel object's mask number."""
    word: int
    categories: tuple[str, ...]
    """By mask number less one, as `instances` is."""
    instances: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Answer:
    """An action, and what came of it."""

    trial: Trial
    action: tuple[int, int, int]
    selected: int | None
    """The mask number pointed at, 0 for nothing, where the trial asks for a point."""
    correct: bool | None
    """None where no answer is scored."""
