"""The Gymnasium environment. It only coordinates: episodes, scoring and drawing live elsewhere."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from lsme_env.boxes import boxes_of
from lsme_env.config import Config
from lsme_env.episodes import Episode
from lsme_env.familiar import FamiliarScene, FamiliarScenes
from lsme_env.frames import annotated_frame
from lsme_env.playthrough import Playthrough, checked_move
from lsme_env.scenes.errors import UserError, check_choice
from lsme_env.tasks import Task, open_task
from lsme_env.trials import Action, Answer, AnswerKey, Observation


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

    **`LSME-Localize-v0`** has `box` in place of `cue`: in support, the left, top, right and bottom of the novel
    object as fractions of the image, and in a query zeros. A query speaks a word, and holds none, one or several of
    its objects. The action is `n_objects` times those four and a confidence, which is 0 for no box. A query's reward
    is the F1, at IoU 0.5, of the boxes with a confidence of 0.5 or more. The last step's info has their mean, `f1`.

    **Arguments.** `render_mode`, and the fields of `Config`.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, variant: str | Config = "LSME-v0", render_mode: str | None = None, **arguments: Any
    ) -> None:
        check_choice("render_mode", render_mode, None, *self.metadata["render_modes"])
        # Some releases of Gymnasium write a vector env's autoreset mode into its first member's.
        self.render_mode, self.metadata = render_mode, dict(self.metadata)
        if isinstance(variant, Config) and arguments:
            raise UserError("a Config is complete: pass it alone, or an ID with its arguments")
        self.config = config = (
            variant if isinstance(variant, Config) else Config.from_arguments(variant, **arguments)
        )
        self.sizes, self.predicted_masks = config.sizes, config.predicted_masks
        self.observation_space, self.action_space = self.sizes.observation_space(), self.sizes.action_space()
        self._playthrough: Playthrough | None = None
        # Built now, so that a renderer which cannot start says so at once.
        _ = self._task

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        playthrough, image = self.new_playthrough(self._task, seed), self._blank()
        playthrough.go_on(None, self._task.show([playthrough.request(image)])[0], image)
        self.playthrough = playthrough
        return playthrough.observation(image), playthrough.info()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        playthrough, image = self.playthrough, self._blank()
        if playthrough.has_ended:
            raise ResetNeeded("the episode has ended: call reset()")
        move = checked_move(self.sizes, action)
        shown = None if playthrough.is_at_last else self._task.show([playthrough.request(image)])[0]
        reward = playthrough.go_on(move, shown, image)
        return playthrough.observation(image), reward, playthrough.has_ended, False, playthrough.info()

    def new_playthrough(self, task: Task, seed: int | None) -> Playthrough:
        """The episode that `reset` would play, for a vector env that brings its own task."""
        super().reset(seed=int(seed) if isinstance(seed, np.integer) else seed)
        return Playthrough(
            self.config, task.episode(int(self.np_random.integers(2**63)) if seed is None else seed)
        )

    def render(self) -> np.ndarray | None:
        """The scene, what was said, the cue and the last answer, as one RGB array."""
        if self.render_mode is None:
            return None
        trial, n_trials = self.playthrough.trial, self.config.n_trials
        image, _ = self._task.picture(trial.scene)
        progress = f"{min(len(self.playthrough.outcomes) + 1, n_trials)} / {n_trials}"
        return annotated_frame(image, trial, self.spellings, progress, self.last_answer)

    def close(self) -> None:
        if "_task" in vars(self):
            vars(self).pop("_task").close()

    @property
    def playthrough(self) -> Playthrough:
        """The current episode's state. Like `answer_key`, it is not for agents."""
        if self._playthrough is None:
            raise ResetNeeded("no episode has begun: call reset()")
        return self._playthrough

    @playthrough.setter
    def playthrough(self, playthrough: Playthrough) -> None:
        self._playthrough = playthrough

    @property
    def episode(self) -> Episode:
        """The current episode's categories and words. Like `answer_key`, it is not for agents."""
        return self.playthrough.episode

    @property
    def spellings(self) -> tuple[str, ...]:
        """The current episode's words, by number."""
        return self.episode.spellings

    @property
    def last_answer(self) -> Answer | None:
        """What came of this episode's latest action."""
        return self._playthrough.last_answer if self._playthrough else None

    def answer_key(self) -> AnswerKey:
        """The current trial's truth."""
        trial, masks = self.playthrough.trial, self.playthrough.masks
        categories, instances = trial.scene.categories, self._task.instances(trial.scene)
        boxes = boxes_of(masks, [trial.target]) if trial.boxes is None else trial.true_boxes
        return AnswerKey(masks.copy(), trial.target, trial.word, categories, instances, boxes)

    def familiar_scenes(self, n: int = 500, seed: int = 0) -> Iterator[FamiliarScene]:
        """Yield `(image, masks, categories)` for scenes of base objects: the learner's prior vocabulary."""
        return FamiliarScenes(self.config)(n, seed)

    def __getstate__(self) -> dict[str, Any]:
        """A copy keeps its place in the episode, and makes its own buffers and PyBullet client."""
        return {name: value for name, value in vars(self).items() if name != "_task"}

    @cached_property
    def _task(self) -> Task:
        return open_task(self.config)

    def _blank(self) -> np.ndarray:
        return np.empty((self.config.image_size, self.config.image_size, 3), np.uint8)
