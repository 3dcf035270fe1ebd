"""What an agent must do, and what it may. None of these needs to be inherited from."""

import inspect
from collections.abc import Sequence
from typing import Any, Protocol, TypeGuard, runtime_checkable

import numpy as np

from lsme_env.familiar import FamiliarScenes
from lsme_env.scenes.errors import UserError
from lsme_env.trials import Action, AnswerKey, Observation


class Agent(Protocol):
    """It gets observations only: no reward, `info` or environment."""

    def study(self, familiar_scenes: FamiliarScenes) -> None:
        """Called once. It may ask for as many scenes as it likes."""

    def reset(self, *, seed: int) -> None:
        """Called before each episode. Nothing learned in one may carry to the next."""

    def act(self, observation: Observation) -> Action:
        """Row, column and word, or in `LSME-Localize-v0`, boxes."""


@runtime_checkable
class Segmenting(Protocol):
    """An agent that finds objects itself, and so gets an mIoU."""

    def segment(self, image: np.ndarray) -> np.ndarray | None:
        """An (S, S) map of object numbers, 0 for the backdrop. Called after `act` on the same image.

        Where true masks are given, None declines to be scored.
        """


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


def plays_in_batches(agent: object) -> TypeGuard[Batched]:
    """Whether to use an agent's batch methods. Inherited ones would skip a subclass's own `act` or `reset`."""

    def depth(method: str) -> int:
        return next((i for i, owner in enumerate(type(agent).__mro__) if method in vars(owner)), 0)

    return (
        isinstance(agent, Batched)
        and not isinstance(agent, Privileged)
        and all(depth(f"{method}_batch") <= depth(method) for method in ("act", "reset"))
    )


def accepts(function: Any, *arguments: object, **keywords: object) -> bool:
    """Whether something can be called with these arguments."""
    try:
        inspect.signature(function).bind(*arguments, **keywords)
    except (TypeError, ValueError):
        return False
    return True


def check_agent(agent: object) -> None:
    """Refuse an object that is not an `Agent`, before any time is spent on it."""
    for signature, fits in {
        "study(self, familiar_scenes)": accepts(getattr(agent, "study", None), None),
        "reset(self, *, seed)": accepts(getattr(agent, "reset", None), seed=0),
        "act(self, observation)": accepts(getattr(agent, "act", None), None),
        "segment(self, image)": not isinstance(agent, Segmenting) or accepts(agent.segment, None),
    }.items():
        if not fits:
            raise UserError(f"{type(agent).__name__} is not an agent: it needs the method {signature}")
