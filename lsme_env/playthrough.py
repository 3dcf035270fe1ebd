"""One episode as it is played: the state behind a single env, and behind each member of a threaded one."""

from contextlib import suppress
from typing import Any

import numpy as np

from lsme_env.config import Config
from lsme_env.episodes import Episode, Request
from lsme_env.scenes.errors import UserError
from lsme_env.scoring import mean_rewards, score
from lsme_env.sizes import Sizes
from lsme_env.trials import Action, Answer, Move, Observation, Phase, Shown, Trial


class Playthrough:
    """It changes only in `go_on`, once a picture is ready, so an error in drawing costs no trial."""

    trial: Trial
    masks: np.ndarray
    """The true ones."""

    def __init__(self, config: Config, episode: Episode) -> None:
        self._config, self._n_trials, self.episode = config, config.n_trials, episode
        self.outcomes: list[tuple[str | None, float]] = []
        self.last_answer: Answer | None = None
        self.has_ended = False
        self._n_shown = 0

    @property
    def is_at_last(self) -> bool:
        """Whether no trial is left to show."""
        return self._n_shown == self._n_trials

    def request(self, image: np.ndarray) -> Request:
        """For the next trial."""
        return self.episode, self._n_shown, image

    def go_on(self, move: Move | None, shown: Shown | None, image: np.ndarray) -> float:
        """Score a move, which the first call lacks, take up the next trial, and return the reward.

        After the last trial none is `shown`, and `image` gets the last picture again.
        """
        if move:
            self.last_answer = answer = score(self.trial, self.masks, move)
            self.outcomes.append((answer.metric, answer.reward))
        if shown:
            self.trial, self.masks = shown
            self._n_shown += 1
            if self.is_at_last:
                self._last_image = image.copy()
        else:
            image[:], self.has_ended = self._last_image, True
        return answer.reward if move else 0.0

    def speech(self) -> tuple[int, int, tuple[float, ...]]:
        """The observation's phase, word, and cue or box."""
        trial = self.trial
        if trial.boxes is not None:
            return trial.phase, trial.word, trial.boxes[0] if trial.phase is Phase.SUPPORT else (0, 0, 0, 0)
        return trial.phase, trial.word if trial.is_spoken else self._config.n_way, trial.cue or (-1, -1)

    def given_masks(self) -> np.ndarray:
        """The observation's masks, as (S, S), where it has them. They are not to be changed."""
        if self._config.predicted_masks:
            return self.trial.scene.predicted_masks(self._config.image_size)
        return self.masks

    def observation(self, image: np.ndarray) -> Observation:
        """With the image that was last drawn."""
        (phase, word, gesture), (key, dtype) = self.speech(), self._config.sizes.gesture
        parts: dict[str, Any] = {
            "image": image,
            "phase": np.int64(phase),
            "word": np.int64(word),
            key: np.array(gesture, dtype),
        }
        if self._config.sizes.has_masks:
            parts["masks"] = self.given_masks()[..., None].copy()
        return parts

    def info(self) -> dict[str, Any]:
        spoken = {"word": self.episode.spellings[self.trial.word] if self.trial.is_spoken else ""}
        return spoken | mean_rewards(self.outcomes) if self.has_ended else spoken


def checked_move(sizes: Sizes, action: Action) -> Move:
    """Refuse an action outside the space."""
    if sizes.localizes:
        return _checked_boxes(sizes.n_objects, action)
    size, n_way = sizes.image_size, sizes.n_way
    with suppress(TypeError, ValueError):
        row, column, word = action if type(action) is list else np.asarray(action).tolist()
        in_range = 0 <= row < size and 0 <= column < size and 0 <= word < n_way
        if in_range and row % 1 == column % 1 == word % 1 == 0:
            return int(row), int(column), int(word)
    raise UserError(
        f"an action is three whole numbers: a row and a column from 0 to {size - 1}, "
        f"and a word from 0 to {n_way - 1}; got {action!r}"
    )


def _checked_boxes(n_objects: int, action: Action) -> Move:
    with suppress(TypeError, ValueError):
        values = np.asarray(action)
        if values.shape in ((5 * n_objects,), (n_objects, 5)) and values.min() >= 0 and values.max() <= 1:
            return tuple(values.astype(np.float32).ravel().tolist())
    raise UserError(
        f"an action is {5 * n_objects} numbers from 0 to 1: the left, top, right, bottom and confidence of each of "
        f"{n_objects} boxes, in fractions of the image, with confidence 0 for no box; got {action!r}"
    )
