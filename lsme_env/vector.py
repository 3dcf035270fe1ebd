"""A vector env whose members render side by side on threads, straight into the batch."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property, partial
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from lsme_env.env import LSMEEnv
from lsme_env.episodes import Request
from lsme_env.playthrough import Playthrough, checked_move
from lsme_env.scenes.errors import UserError, check_choice, checked_integer
from lsme_env.scenes.workers import core_count
from lsme_env.tasks import Task, open_task
from lsme_env.trials import Info, Move, Observation

MAX_ENVS = 16_384
_MAX_BATCH_BYTES = 2**33
_USUAL_MOST_THREADS = 8
"""One thread plans the scenes for all, which at the usual size is over an eighth of the work."""


class ThreadedVectorEnv(SyncVectorEnv):
    """For the same seeds and actions, it returns just what `SyncVectorEnv` does, in each autoreset mode.

    Other arguments go to the environment. Each thread has one renderer's buffers, however many members there are.
    """

    envs: list[LSMEEnv]  # type: ignore[assignment]

    def __init__(
        self,
        env: str = "LSME-v0",
        num_envs: int = 16,
        *,
        threads: int | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        **arguments: Any,
    ) -> None:
        num_envs = checked_integer("num_envs", num_envs, 1, MAX_ENVS)
        threads = min(core_count(), _USUAL_MOST_THREADS) if threads is None else threads
        self.threads = min(checked_integer("threads", threads, 1, 1024), num_envs)
        if not isinstance(autoreset_mode, AutoresetMode):
            check_choice("autoreset_mode", autoreset_mode, *(mode.value for mode in AutoresetMode))
        with LSMEEnv(env, **arguments) as first:
            self.config, self.sizes = first.config, first.sizes
        if num_envs * 4 * self.sizes.image_size**2 > _MAX_BATCH_BYTES:
            raise UserError(
                f"a batch of {num_envs} such images passes the limit of {_MAX_BATCH_BYTES >> 30} GiB: "
                "lower num_envs or image_size"
            )
        super().__init__([partial(copy, first)] * num_envs, autoreset_mode=autoreset_mode)
        vars(self).pop("_observations", None)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """An integer seeds the members `seed`, `seed + 1` and so on. `options["reset_mask"]` picks some of them."""
        if seed is None or isinstance(seed, int | np.integer):
            seed = [None if seed is None else int(seed) + index for index in range(self.num_envs)]
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if len(seeds := seed) != self.num_envs or chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise UserError(
                f"a list of seeds, and a boolean reset_mask, must each have {self.num_envs} entries"
            )
        images = self._blanks()
        for index in np.flatnonzero(~chosen):
            images[index] = self._task.picture(self.envs[index].playthrough.trial.scene)[0]
        members = np.flatnonzero(chosen).tolist()
        self._advance(images, {}, {index: seeds[index] for index in members})
        return self._observations_with(images), self._merged(
            {i: self.envs[i].playthrough.info() for i in members}
        )

    def step(self, actions: Any) -> tuple[Observation, np.ndarray, np.ndarray, np.ndarray, Info]:
        """A bad action raises an error before any member moves."""
        rows = actions.tolist() if isinstance(actions, np.ndarray) else actions
        if not isinstance(rows, list | tuple) or len(rows) != self.num_envs:
            raise UserError(
                f"actions must have the shape {self.action_space.shape}, with a row for each member"
            )
        played = [env.playthrough for env in self.envs]
        moves = {
            i: checked_move(self.config.sizes, rows[i]) for i, one in enumerate(played) if not one.has_ended
        }
        if self.autoreset_mode is AutoresetMode.DISABLED and len(moves) < self.num_envs:
            raise ResetNeeded("an episode has ended: call reset(), with a reset_mask in its options")
        same_step, images = self.autoreset_mode is AutoresetMode.SAME_STEP, self._blanks()
        terminations = np.array([one.is_at_last and not one.has_ended for one in played])
        restarts = [i for i, one in enumerate(played) if (one.is_at_last if same_step else one.has_ended)]
        rewards, finals = self._advance(images, moves, dict.fromkeys(restarts))
        infos = {i: finals.get(i, {}) | env.playthrough.info() for i, env in enumerate(self.envs)}
        observations = self._observations_with(images)
        return observations, rewards, terminations, np.zeros(self.num_envs, bool), self._merged(infos)

    def close_extras(self, **kwargs: Any) -> None:
        if "_task" in vars(self):
            vars(self).pop("_task").close()
        super().close_extras(**kwargs)

    def __getstate__(self) -> dict[str, Any]:
        """A copy keeps its members' places, and makes its own buffers and threads."""
        return {name: value for name, value in vars(self).items() if name != "_task"}

    @cached_property
    def _task(self) -> Task:
        return open_task(self.config, self.threads)

    def _advance(
        self, images: np.ndarray, moves: dict[int, Move], seeds: dict[int, int | None]
    ) -> tuple[np.ndarray, dict[int, Info]]:
        """Make some members' moves, and begin some members' episodes. Those that do both give a final info."""
        showing: dict[int, Playthrough] = {}

        # Threads draw the first members' trials while this makes the later ones' episodes.
        def requests() -> Iterator[Request]:
            for index, env in enumerate(self.envs):
                if index in seeds:
                    showing[index] = env.new_playthrough(self._task, seeds[index])
                elif index in moves and not env.playthrough.is_at_last:
                    showing[index] = env.playthrough
                else:
                    continue
                yield showing[index].request(images[index])

        results = self._task.show(requests())
        shown = dict(zip(showing, results, strict=True))
        rewards, finals = np.zeros(self.num_envs), {}
        for index, move in moves.items():
            playthrough = self.envs[index].playthrough
            if index in seeds:
                rewards[index] = playthrough.go_on(move, None, last := np.empty_like(images[index]))
                finals[index] = {"final_obs": playthrough.observation(last), "final_info": playthrough.info()}
            else:
                rewards[index] = playthrough.go_on(move, shown.get(index), images[index])
        for index in seeds:
            showing[index].go_on(None, shown[index], images[index])
            self.envs[index].playthrough = showing[index]
        return rewards, finals

    def _blanks(self) -> np.ndarray:
        return np.empty((self.num_envs, self.sizes.image_size, self.sizes.image_size, 3), np.uint8)

    def _observations_with(self, images: np.ndarray) -> Observation:
        played = [env.playthrough for env in self.envs]
        phases, words, gestures = zip(*[one.speech() for one in played], strict=True)
        key, dtype = self.sizes.gesture
        masks = (
            {"masks": np.array([one.given_masks()[..., None] for one in played])}
            if self.sizes.has_masks
            else {}
        )
        speech = {"phase": np.array(phases, np.int64), "word": np.array(words, np.int64)}
        return {key: np.array(gestures, dtype), "image": images, **masks, **speech}

    def _merged(self, infos: dict[int, Info]) -> Info:
        if sum(map(len, infos.values())) == len(infos) == self.num_envs:
            words = np.array([info["word"] for info in infos.values()], object)
            return {"word": words, "_word": np.ones(self.num_envs, bool)}
        merged: Info = {}
        for index, info in infos.items():
            merged = self._add_info(merged, info, index)
        return merged
