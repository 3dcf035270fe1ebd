"""Trials whose scenes are sampled and rendered as they are needed: pure functions of a config and a seed."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from lsme_env.boxes import boxes_of
from lsme_env.casting import Casting
from lsme_env.config import Config
from lsme_env.episodes import Episode, Request
from lsme_env.pointing import point_at
from lsme_env.scenes.building import build_ahead
from lsme_env.scenes.bullet import pybullet
from lsme_env.scenes.frame import Renderer
from lsme_env.scenes.raster.crew import Plan, Running
from lsme_env.scenes.raster.passes import NO_IMAGE
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.registry import make_renderer
from lsme_env.scenes.sampling import sample_scene, sampling
from lsme_env.scenes.scene import Scene
from lsme_env.scenes.streams import Stream
from lsme_env.trials import Phase, Shown, Trial
from lsme_env.variants import VARIANTS

MOST_BUILT_FOR = 2000
"""Episodes or familiar scenes, whose meshes are built ahead."""
_SCENES_AHEAD = 64
"""A folder's meshes are imported for this many scenes at once, on several cores."""
_EARLY_PER_HELPER = 3


class LiveTask:
    """A `Task`. `raster` decides what is visible, whichever renderer draws."""

    def __init__(self, config: Config, threads: int = 1) -> None:
        self.config, self.variant, self.objects = config, VARIANTS[config.variant], config.object_set
        if self.variant.pose == "dropped" and not self.objects.has_poses:
            pybullet()
        self._episodes = _episode_streams(config)
        self._casting, self._guess = Casting(config), Casting(config, checks=False)
        self.raster = Raster(self.objects, config.image_size, threads)
        self._early: dict[tuple[Stream, int], tuple[Running[Shown], np.ndarray]] = {}
        self.renderer: Renderer = (
            self.raster
            if config.renderer == "raster"
            else make_renderer(config.renderer, self.objects, config.image_size)
        )

    def episode(self, seed: int) -> Episode:
        if not self.objects.has_categories:
            self.config.check_playable()
        self.objects.prefetch(_likely_objects(self._guess, self._episodes / seed, self.config))
        return self._casting.episode(self._episodes / seed)

    def trial(self, episode: Episode, index: int) -> Trial[Scene]:
        return self.truth(episode, index)[0]

    def truth(self, episode: Episode, index: int) -> Shown:
        return self.raster.run(self._showing(episode, index, NO_IMAGE))

    def show(self, requests: Iterable[Request]) -> list[Shown]:
        if self.renderer is not self.raster:
            return [self._shown_by_renderer(*request) for request in requests]
        if self.raster.crew.helpers:
            return self._shown_by_crew(requests)
        return [self.raster.run(self._showing(*request)) for request in requests]

    def familiar_scenes(self, n: int, seed: int) -> Iterator[Scene]:
        guesses = self._guess.familiar(seed)
        for index, (cast, stream) in zip(range(n), self._casting.familiar(seed), strict=False):
            # By now, the caller seems to want them all.
            if index == _SCENES_AHEAD:
                rest = islice(self._guess.familiar(seed), index, min(n, MOST_BUILT_FOR))
                build_ahead(self.objects, (one for guess, _ in rest for one in guess))
            if index % _SCENES_AHEAD == 0:
                ahead = islice(guesses, min(_SCENES_AHEAD, n - index))
                self.objects.prefetch(one for guess, _ in ahead for one in guess)
            yield sample_scene(self.raster, cast, self.variant.pose, stream, self.config.scenery)

    def picture(self, scene: Scene) -> tuple[np.ndarray, np.ndarray]:
        image, masks, _ = self.renderer.render(scene)
        return image, masks if self.renderer is self.raster else self.raster.look(scene).masks.copy()

    def instances(self, scene: Scene) -> tuple[str, ...]:
        return tuple(self.objects.instance_name(p.category, p.instance) for p in scene.placements)

    def close(self) -> None:
        self.renderer.close()

    def _shown_by_renderer(self, episode: Episode, index: int, image: np.ndarray) -> Shown:
        trial, masks = self.truth(episode, index)
        image[:] = self.renderer.render(trial.scene).image
        return trial, masks

    def _shown_by_crew(self, requests: Iterable[Request]) -> list[Shown]:
        """No action changes a later trial. So a few of the next are begun, to keep helpers busy between calls."""
        crew, early, self._early = self.raster.crew, self._early, {}
        started, copies = [], []
        for episode, index, image in requests:
            running, drawn = early.pop((episode.stream, index), (None, image))
            if running and crew.can_finish(running):
                copies.append((image, drawn))
            else:
                running = crew.start(self._showing(episode, index, image))
            started.append((running, episode, index + 1, image))
        for _, episode, index, image in started[: _EARLY_PER_HELPER * crew.helpers]:
            if index < self.config.n_trials:
                drawn = np.empty_like(image)
                self._early[episode.stream, index] = crew.start(self._showing(episode, index, drawn)), drawn
        shown = [crew.finish(running) for running, *_ in started]
        for image, drawn in copies:
            image[:] = drawn
        return shown

    def _showing(self, episode: Episode, index: int, image: np.ndarray) -> Plan[Shown]:
        turn, pose = episode.turn(index), self.variant.pose
        cast = self._casting.trial(episode, turn)
        [scene], (masks, _) = yield from sampling(
            self.raster, cast, pose, turn.stream, self.config.scenery, 1, image
        )
        meant = episode.categories[turn.word]
        named = [number for number, (category, _) in enumerate(cast, 1) if category == meant]
        if self.variant.localizes:
            boxes = tuple(map(tuple, boxes_of(masks, named).tolist()))
            return Trial(scene, turn.phase, turn.word, min(named, default=0), None, boxes), masks
        points = turn.phase is Phase.QUERY or self.variant.points_at_support
        cue = point_at(masks, named[0]) if points else None
        return Trial(scene, turn.phase, turn.word, named[0], cue), masks


def build_for_episodes(config: Config, seeds: Iterable[int]) -> None:
    """Before many episodes are played or replayed in this process."""
    if not config.dataset:
        guess, streams = Casting(config, checks=False), _episode_streams(config)
        casts = (_likely_objects(guess, streams / seed, config) for seed in islice(seeds, MOST_BUILT_FOR))
        build_ahead(config.object_set, chain.from_iterable(casts))


def _episode_streams(config: Config) -> Stream:
    # Were splits to share streams, episode 7's backdrops in training would give away its answers in testing.
    return Stream(config.object_set.stream_name) / config.catalogue_seed / config.split / "episode"


def _likely_objects(guess: Casting, stream: Stream, config: Config) -> Iterator[tuple[str, int]]:
    episode = guess.episode(stream)
    for index in range(min(config.n_trials, _SCENES_AHEAD)):
        yield from guess.trial(episode, episode.turn(index))
