"""The Gymnasium environment. It only coordinates: episodes, scoring and drawing live elsewhere."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from lsme_env.config import Config
from lsme_env.episodes import Episode
from lsme_env.familiar import FamiliarScene, FamiliarScenes
from lsme_env.frames import annotated_frame
from lsme_env.scenes.errors import UserError, check_choice
from lsme_env.scoring import accuracies, score
from lsme_env.tasks import Task, open_task
from lsme_env.trials import Action, Answer, AnswerKey, Observation, Phase, Trial
from lsme_env.variants import VARIANTS


class LSMEEnv(gymnasium.Env):
    """Learn novel words from support scenes, then name new objects in query scenes.

    **Episode.** `n_way × n_shot` support trials in random order, then `n_query` queries. It ends with
    `terminated`, and its last observation repeats the last trial's. `reset(seed=s)` plays episode `s`.

    **Observation**, for images of side S:

    - `image`: (S, S, 3) uint8. The scene holds one novel object, and the rest are familiar.
    - `phase`: 0 for support, 1 for a query.
    - `word`: the novel word heard, or `n_way` for silence, as in every query.
    - `cue`: the row and column that the speaker points at, or (-1, -1).
    - `masks`, in all variants but `LSME-v0`: (S, S, 1) uint8, 0 for the backdrop and objects in random order.
      With `predicted_masks`, every variant has them, and they are the dataset's segmenter's.

    **Action.** Row, column, word. Support without a cue uses the point, which selects the nearest object within
    2% of the image's width. A query uses the word. Support with a cue uses neither.

    **Reward.** 1 for selecting the novel object or giving the right word, else 0.

    **Info.** `word` is the spelling of the word heard, or "". The last step adds `lsa`, the fraction of queries
    answered rightly, and, where support has no cue, `sa`, the fraction of novel objects selected.

    **Arguments.** `render_mode`, and the fields of `Config`.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, variant: str | Config = "LSME-v0", render_mode: str | None = None, **arguments: Any
    ) -> None:
        check_choice("render_mode", render_mode, None, *self.metadata["render_modes"])
        self.render_mode = render_mode
        if isinstance(variant, Config) and arguments:
            raise UserError("a Config is complete: pass it alone, or an ID with its arguments")
        self.config = config = (
            variant if isinstance(variant, Config) else Config.from_arguments(variant, **arguments)
        )
        size = config.image_size
        parts: dict[str, spaces.Space] = {
            "image": spaces.Box(0, 255, (size, size, 3), np.uint8),
            "phase": spaces.Discrete(2),
            "word": spaces.Discrete(config.n_way + 1),
            "cue": spaces.Box(-1, size - 1, (2,), np.int64),
        }
        if VARIANTS[config.variant].gives_masks or config.predicted_masks:
            parts["masks"] = spaces.Box(0, config.n_objects, (size, size, 1), np.uint8)
        self.observation_space = spaces.Dict(parts)
        self.action_space = spaces.MultiDiscrete([size, size, config.n_way])

        self.last_answer: Answer | None = None
        self._episode: Episode | None = None
        self._outcomes: list[tuple[Phase, bool | None]] = []
        self._trial: Trial
        self._masks: np.ndarray
        # Built now, so that a renderer which cannot start says so at once.
        _ = self._task

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=int(seed) if isinstance(seed, np.integer) else seed)
        episode = self._task.episode(int(self.np_random.integers(2**63)) if seed is None else seed)
        self._trial = self._task.trial(episode, 0)
        self._episode, self._outcomes, self.last_answer = episode, [], None
        return self._observe()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, following = self.episode, len(self._outcomes) + 1
        if following > self.config.n_trials:
            raise ResetNeeded("the episode has ended: call reset()")
        answer = score(self._trial, self._masks, self._checked(action))
        terminated = following == self.config.n_trials
        if not terminated:
            self._trial = self._task.trial(episode, following)
        self.last_answer = answer
        self._outcomes.append((answer.trial.phase, answer.correct))

        observation, info = self._observe()
        if terminated:
            info |= accuracies(self._outcomes)
        return observation, float(answer.correct is True), terminated, False, info

    def render(self) -> np.ndarray | None:
        """The scene, what was said, the cue and the last answer, as one RGB array."""
        if self.render_mode is None:
            return None
        spellings, n_trials = self.episode.spellings, self.config.n_trials
        image, _ = self._task.picture(self._trial.scene)
        progress = f"{min(len(self._outcomes) + 1, n_trials)} / {n_trials}"
        return annotated_frame(image, self._trial, spellings, progress, self.last_answer)

    def close(self) -> None:
        if "_task" in vars(self):
            vars(self).pop("_task").close()

    @property
    def episode(self) -> Episode:
        """The current episode's categories and words. Like `answer_key`, it is not for agents."""
        if self._episode is None:
            raise ResetNeeded("no episode has begun: call reset()")
        return self._episode

    def answer_key(self) -> AnswerKey:
        """The current trial's truth."""
        _ = self.episode
        trial = self._trial
        categories, instances = trial.scene.categories, self._task.instances(trial.scene)
        return AnswerKey(self._masks.copy(), trial.target, trial.word, categories, instances)

    def familiar_scenes(self, n: int = 500, seed: int = 0) -> Iterator[FamiliarScene]:
        """Yield `(image, masks, categories)` for scenes of base objects: the learner's prior vocabulary."""
        return FamiliarScenes(self.config)(n, seed)

    def __getstate__(self) -> dict[str, Any]:
        """A copy keeps its place in the episode, and makes its own buffers and PyBullet client."""
        return {name: value for name, value in vars(self).items() if name != "_task"}

    @cached_property
    def _task(self) -> Task:
        return open_task(self.config)

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        trial = self._trial
        image, self._masks = self._task.picture(trial.scene)
        observation: dict[str, Any] = {
            "image": image,
            "phase": np.int64(trial.phase),
            "word": np.int64(trial.word if trial.is_spoken else self.config.n_way),
            "cue": np.array(trial.cue or (-1, -1), np.int64),
        }
        if self.config.predicted_masks:
            observation["masks"] = trial.scene.predicted_masks(self.config.image_size)[..., None]
        elif VARIANTS[self.config.variant].gives_masks:
            observation["masks"] = self._masks[..., None].copy()
        return observation, {"word": self.episode.spellings[trial.word] if trial.is_spoken else ""}

    def _checked(self, action: Action) -> tuple[int, int, int]:
        size, n_way = self.config.image_size, self.config.n_way
        with suppress(TypeError, ValueError):
            row, column, word = np.asarray(action).tolist()
            in_range = 0 <= row < size and 0 <= column < size and 0 <= word < n_way
            if in_range and row % 1 == column % 1 == word % 1 == 0:
                return int(row), int(column), int(word)
        raise UserError(
            f"an action is three whole numbers: a row and a column from 0 to {size - 1}, "
            f"and a word from 0 to {n_way - 1}; got {action!r}"
        )
