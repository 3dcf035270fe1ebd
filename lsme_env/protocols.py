"""What an agent must do, and what it may. None of these needs to be inherited from."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

import numpy as np

from lsme_env.familiar import FamiliarScenes
from lsme_env.trials import Action, AnswerKey, Observation


@runtime_checkable
class Agent(Protocol):
    """It gets observations only: no reward, `info` or environment."""

    def study(self, familiar_scenes: FamiliarScenes) -> None:
        """Called once. It may ask for as many scenes as it likes."""

    def reset(self, *, seed: int) -> None:
        """Called before each episode. Nothing learned in one may carry to the next."""

    def act(self, observation: Observation) -> Action:
        """Row, column and word."""


@runtime_checkable
class Segmenting(Protocol):
    """An agent that finds objects itself. It gets an mIoU wherever masks are not given."""

    def segment(self, image: np.ndarray) -> np.ndarray:
        """An (S, S) map of object numbers, 0 for the backdrop. Called after `act` on the same image."""


@runtime_checkable
class Batched(Protocol):
    """An agent that can play several episodes side by side, keeping them apart. Evaluation then does so."""

    def reset_batch(self, *, seeds: Sequence[int]) -> None:
        """Begin one episode for each seed."""

    def act_batch(self, observations: Sequence[Observation]) -> Sequence[Action]:
        """One step of each."""


@runtime_checkable
class Privileged(Protocol):
    """An agent that is shown the truth, to mark the floor or the ceiling. Its results say so."""

    def see_answer(self, key: AnswerKey) -> None:
        """Called before each `act`."""
