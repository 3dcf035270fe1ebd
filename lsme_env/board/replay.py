"""Scoring recorded actions again, with no agent and no pictures."""

import hashlib
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

import numpy as np
from tqdm import tqdm

from lsme_env.config import Config
from lsme_env.episodes import Episode
from lsme_env.live_task import build_for_episodes
from lsme_env.player import EpisodeRecord
from lsme_env.playthrough import checked_move
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.scene import Scene
from lsme_env.scoring import score
from lsme_env.tasks import Task, open_task
from lsme_env.trials import Action, Answer, Phase, Trial

MAX_TRIALS = 200_000
"""Twenty times the benchmark's. A trial counts for more if it has more pixels or objects than those."""
_SWATCHES = 500
_NO_MASKS = np.zeros((0, 0), np.uint8)


def replayed_config(env: str, arguments: dict[str, Any]) -> Config:
    """Without the user's own backdrops, which change no answer."""
    config = Config.from_arguments(env, **arguments | {"hdris": None, "floors": None})
    config.check_playable()
    return config


def check_replayable(config: Config, episodes: int) -> None:
    """Refuse a run that would take too long to check."""
    weight = max(1, (config.image_size / 224) ** 2) * max(1, config.n_objects / 3)
    if episodes * config.n_trials * weight > MAX_TRIALS:
        raise UserError(
            f"at this size, an entry's limit is {int(MAX_TRIALS / weight):,} trials, and this has "
            f"{episodes * config.n_trials:,}: play fewer episodes"
        )


class Replay:
    """The truth of some episodes, which is made once for any number of entries."""

    def __init__(self, config: Config, seeds: range) -> None:
        check_replayable(config, len(seeds))
        # Backdrops and renderers change no answer, so a user's own need not be at hand.
        self.config, self.seeds = replace(config, renderer="raster", hdris=None, floors=None), seeds
        self.episodes: list[Episode] = []
        self._trials: list[list[tuple[Trial, bytes]]] = []
        digest = hashlib.sha256()
        build_for_episodes(self.config, seeds)
        with closing(open_task(self.config)) as task:
            for seed in tqdm(seeds, "Replaying", leave=False, unit=" episodes", disable=None):
                self.episodes.append(episode := task.episode(seed))
                self._trials.append(trials := [])
                for index in range(config.n_trials):
                    trial, masks = task.truth(episode, index)
                    asks_for_point = (
                        trial.phase is Phase.SUPPORT and trial.cue is None and trial.boxes is None
                    )
                    trials.append((trial, zlib.compress(masks.tobytes(), 1) if asks_for_point else b""))
                    digest.update(ascii(_facts(task, trial)).encode())
            self.swatches = [
                _swatch(*task.picture(first.scene)) for (first, _), *_ in self._trials[:_SWATCHES]
            ]
        self.fingerprint = digest.hexdigest()[:32]

    def played(self, actions: Sequence[Sequence[Action]]) -> Iterator[EpisodeRecord]:
        """What comes of an action for each step of each episode."""
        for seed, episode, trials, moves in zip(
            self.seeds, self.episodes, self._trials, actions, strict=True
        ):
            answers: list[Answer] = []
            for (trial, packed), action in zip(trials, moves, strict=True):
                masks = np.frombuffer(zlib.decompress(packed), np.uint8) if packed else None
                try:
                    move = checked_move(self.config.sizes, action)
                except UserError as error:
                    raise UserError(f"episode {seed}, step {len(answers)}: {error!s:.400}") from None
                square = _NO_MASKS if masks is None else masks.reshape(self.config.image_size, -1).copy()
                answers.append(score(trial, square, move))
            yield EpisodeRecord(seed, episode.spellings, tuple(answers), ())


def _facts(task: Task, trial: Trial) -> tuple:
    """What follows from the rules, the meshes and the seed, but not from a processor's last bits or the code's text."""
    facts = int(trial.phase), trial.word, trial.target, task.instances(trial.scene)
    if not isinstance(scene := trial.scene, Scene):
        return *facts, trial.cue
    camera, backdrop = scene.camera, scene.backdrop
    numbers = [*camera.position, *camera.target, camera.fov_deg, backdrop.brightness]
    numbers += [n for one in scene.placements for n in (*one.position[:2], *one.quat_xyzw, one.scale)]
    return *facts, backdrop.floor, backdrop.room, [round(100 * number) for number in numbers]


def _swatch(image: np.ndarray, masks: np.ndarray) -> list[int]:
    parts = np.array([masks.ravel() == 0, masks.ravel() > 0], float)
    means = parts @ image.reshape(-1, 3) / parts.sum(axis=1, keepdims=True).clip(1)
    return means.round().astype(int).ravel().tolist()
