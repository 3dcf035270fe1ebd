"""A study as a Gymnasium environment, so that any agent can take part."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from lsme_env.boxes import boxes_of
from lsme_env.config import Config
from lsme_env.familiar import FamiliarScene, FamiliarScenes
from lsme_env.frames import spoken_frame
from lsme_env.lab.design import TASKS, Design
from lsme_env.lab.display import Display
from lsme_env.lab.reading import STUDIES, read_design
from lsme_env.lab.roles import name_of
from lsme_env.lab.schedule import COHORT, Child, Schedule
from lsme_env.playthrough import checked_move
from lsme_env.pointing import point_at
from lsme_env.scenes.errors import check_choice, checked_integer
from lsme_env.scoring import score
from lsme_env.sizes import Sizes
from lsme_env.trials import Action, Answer, AnswerKey, Observation, Phase, Trial

_MOST_DELAY_MIN = 1e10


class ExperimentEnv(gymnasium.Env):
    """One child's trials in a study. `reset(seed=s)` plays the child whose `seed` is `s` in a trial table.

    **Observation.** `image`, `phase` (always 0), `word`, `cue` and `masks` are as in `LSME-SuppAssign-v0`. The first
    words are the names of `familiar_categories`. Novel words are numbered on from there as they are first said, and
    the last number is silence. It also has:

    - `task`: 0 to show, 1 to say, 2 to teach, 3 to choose and 4 to judge.
    - `words`: all that are said, filled up with silence. `word` is the first.
    - `delay`: the minutes waited just before.
    - `vocabulary`: for each familiar category and language, 1 if the child knows its name.

    **Action.** Row, column and a word, which is not used. To choose, point at an object. To judge, point at the
    object for yes, or at nothing for no. Other trials ignore the action.

    **Reward.** Children get none: it is 1 only for a correct answer to a trial that has feedback.

    **Info.** `word` is what was said. The last step adds the share of correct answers, `accuracy`, and one for each
    phase, such as `accuracy/retention`.

    **Arguments.** `study` is a name or a file. Without `masks`, observations have none.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}  # noqa: RUF012
    predicted_masks = False

    def __init__(
        self,
        study: str | Path | Design = STUDIES[0],
        image_size: int = 448,
        masks: bool = True,
        render_mode: str | None = None,
    ) -> None:
        check_choice("render_mode", render_mode, None, *self.metadata["render_modes"])
        self.render_mode, self.metadata = render_mode, dict(self.metadata)
        self.design = design = study if isinstance(study, Design) else read_design(study)
        self.familiar_categories = design.familiar
        size = checked_integer("image_size", image_size, 32 * design.n_shown, 2048)
        n_words = len(design.familiar) + len({*design.spoken(), *(role.original for role in design.roles)})
        self.sizes = Sizes(n_words, 1, 0, design.n_shown, size, bool(masks), False)
        languages = max([design.languages, *(group.languages or 1 for group in design.groups.values())])
        most_words = max(
            sum(pool.each for pool in row.targets) if row.task == "say" else 1 for row in design.trials
        )
        self.action_space = self.sizes.action_space()
        self.observation_space: spaces.Dict = spaces.Dict(
            dict(self.sizes.observation_space())
            | {
                "task": spaces.Discrete(len(TASKS) - 1),
                "words": spaces.MultiDiscrete([n_words + 1] * most_words),
                "delay": spaces.Box(0, _MOST_DELAY_MIN, (1,), np.float32),
                "vocabulary": spaces.MultiBinary(languages * len(design.familiar)),
            }
        )
        self._child: Child | None = None
        self.last_answer: Answer | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=int(seed) if isinstance(seed, np.integer) else seed)
        self._child = child = self._schedule.child(
            int(self.np_random.integers(COHORT) if seed is None else seed)
        )
        said = (word for step in child.steps for word in step.words)
        self.spellings = tuple(dict.fromkeys([*map(name_of, child.familiar), *said]))
        self._numbers = {word: number for number, word in enumerate(self.spellings)}
        self._known = np.zeros(self.observation_space["vocabulary"].shape or 0, np.int8)
        known = [toy in some for some in child.named for toy in child.familiar]
        self._known[: len(known)] = known
        self._outcomes: dict[str, list[float]] = defaultdict(list)
        self.last_answer, self._has_ended = None, False
        self._show(0)
        return self._observation(), self._info()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._child is None or self._has_ended:
            raise ResetNeeded("no child is under way: call reset()")
        step, trial, masks = self._child.steps[self._index], self._trial, self._masks
        move = checked_move(self.sizes, action)
        self._has_ended = self._index + 1 == len(self._child.steps)
        if not self._has_ended:
            self._show(self._index + 1)
        self.last_answer = answer = (
            score(trial, masks, move) if step.asks else Answer(trial, move, None, None)
        )
        if step.asks:
            for key in ("accuracy", f"accuracy/{step.cell[0]}"):
                self._outcomes[key].append(answer.reward)
        return self._observation(), answer.reward * step.is_fed_back, self._has_ended, False, self._info()

    def render(self) -> np.ndarray | None:
        """The display, what was said, and the cue."""
        if self.render_mode is None or self._child is None:
            return None
        step = self._child.steps[self._index]
        return spoken_frame(self._image, self._trial, step.prompt, step.cell[0])

    def answer_key(self) -> AnswerKey:
        """The current trial's truth. Its `target` is 0 where the right answer is no, or none is asked for."""
        if self._child is None:
            raise ResetNeeded("no child is under way: call reset()")
        trial, things = self._trial, self._child.steps[self._index].things
        categories, boxes = tuple(thing.category for thing in things), boxes_of(self._masks, [trial.target])
        word = min(trial.word, self.sizes.n_way - 1)
        return AnswerKey(self._masks.copy(), trial.target, word, categories, tuple(map(str, things)), boxes)

    def familiar_scenes(self, n: int = 500, seed: int = 0) -> Iterator[FamiliarScene]:
        """Yield `(image, masks, categories)` for scenes of the familiar toys, as the benchmark does."""
        return self.studied()(n, seed)

    def studied(self) -> FamiliarScenes:
        """What an agent's `study` gets."""
        variant = "LSME-SuppAssign-v0" if self.sizes.has_masks else "LSME-v0"
        return FamiliarScenes(Config.from_arguments(variant), self.sizes)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_display", "_schedule")}

    @cached_property
    def _display(self) -> Display:
        return Display(self.sizes.n_objects, self.sizes.image_size)

    @cached_property
    def _schedule(self) -> Schedule:
        return Schedule(self.design)

    def _show(self, index: int) -> None:
        assert self._child
        step = self._child.steps[index]
        scene = self._display.scene(step.things, step.view)
        self._image, self._masks, _ = self._display.raster.render(scene)
        target = 0 if step.target is None else step.target + 1
        word = self._numbers[step.words[0]] if step.words else self.sizes.n_way
        cue = None if step.pointed is None else point_at(self._masks, target)
        self._index, self._trial = index, Trial(scene, Phase.SUPPORT, word, target, cue)

    def _observation(self) -> Observation:
        assert self._child
        step, trial = self._child.steps[self._index], self._trial
        words = np.full(self.observation_space["words"].shape or 0, self.sizes.n_way)
        words[: len(step.words)] = [self._numbers[word] for word in step.words]
        parts: dict[str, Any] = {
            "image": self._image.copy(),
            "phase": np.int64(trial.phase),
            "word": np.int64(trial.word),
            "cue": np.array(trial.cue or (-1, -1), np.int64),
            "task": np.int64(TASKS.index(step.task)),
            "words": words,
            "delay": np.array([step.delay_min], np.float32),
            "vocabulary": self._known.copy(),
        }
        return parts | ({"masks": self._masks[..., None].copy()} if self.sizes.has_masks else {})

    def _info(self) -> dict[str, Any]:
        assert self._child
        scores = {key: fmean(some) for key, some in self._outcomes.items()} if self._has_ended else {}
        return {"word": ", ".join(self._child.steps[self._index].words), **scores}
