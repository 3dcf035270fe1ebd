"""Episodes and the learner's prior experience, as pure functions of a config and a seed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lsme_env.config import Config
from lsme_env.pointing import point_at
from lsme_env.scenes.bullet import pybullet
from lsme_env.scenes.frame import Renderer
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.registry import load_objects, make_renderer
from lsme_env.scenes.sampling import sample_scene
from lsme_env.scenes.scene import Scene
from lsme_env.scenes.streams import Stream
from lsme_env.trials import Phase, Trial
from lsme_env.variants import VARIANTS
from lsme_env.words import spellings


@dataclass(frozen=True, slots=True)
class Episode:
    """What an episode's trials share. `Task.trial` makes each when it is needed."""

    stream: Stream
    categories: tuple[str, ...]
    """By word, as `spellings` and `shots` are."""
    spellings: tuple[str, ...]
    shots: tuple[tuple[int, ...], ...]
    """The instances shown in support."""
    support_order: tuple[int, ...]
    """Each is word × n_shot + shot."""


class Task:
    """Makes one config's trials. `raster` decides what is visible, whichever renderer draws them."""

    def __init__(self, config: Config) -> None:
        self.config, self.variant = config, VARIANTS[config.variant]
        self.objects = load_objects(config.objects, config.catalogue_seed)
        if self.variant.pose == "dropped" and not self.objects.has_poses:
            pybullet()
        # Were splits to share streams, episode 7's backdrops in training would give away its answers in testing.
        self._episodes = Stream(config.objects) / config.catalogue_seed / config.split / "episode"
        self.raster = Raster(self.objects, config.image_size)
        self.renderer: Renderer = (
            self.raster
            if config.renderer == "raster"
            else make_renderer(config.renderer, self.objects, config.image_size)
        )
        self.n_trials = config.n_way * config.n_shot + config.n_query

    def episode(self, seed: int) -> Episode:
        """Choose an episode's categories, words and support objects."""
        n_way, n_shot, novel = self.config.n_way, self.config.n_shot, self.objects.splits[self.config.split]
        stream = self._episodes / seed
        categories = tuple(novel[index] for index in (stream / "categories").distinct(n_way, len(novel)))
        different, repeats = (1, n_shot) if self.variant.same_instance else (n_shot, 1)
        shots = tuple(
            tuple((stream / f"shots/{word}").distinct(different, self.objects.count(category))) * repeats
            for word, category in enumerate(categories)
        )
        order = (stream / "order").distinct(n_way * n_shot, n_way * n_shot)
        return Episode(stream, categories, spellings(n_way, stream / "words"), shots, tuple(order))

    def trial(self, episode: Episode, index: int) -> Trial:
        """One of an episode's `n_trials`: support first, then queries."""
        n_support = len(episode.support_order)
        phase = Phase.SUPPORT if index < n_support else Phase.QUERY
        stream = episode.stream / (f"support/{index}" if index < n_support else f"query/{index - n_support}")
        for_word, for_instance, for_slot, *for_familiar = (
            (stream / "objects").uniforms(2 + self.config.n_objects).tolist()
        )

        if phase is Phase.SUPPORT:
            word, shot = divmod(episode.support_order[index], self.config.n_shot)
            instance = episode.shots[word][shot]
        else:
            word = int(for_word * self.config.n_way)
            instance = self._query_instance(episode, word, for_instance)

        instances = []
        for category, uniform in zip(
            self._base_categories(len(for_familiar), stream), for_familiar, strict=True
        ):
            pool = self._familiar_pool(category, studied=False)
            instances.append((category, pool[int(uniform * len(pool))]))
        slot = int(for_slot * self.config.n_objects)
        instances.insert(slot, (episode.categories[word], instance))

        scene = self._scene(instances, stream)
        points = phase is Phase.QUERY or self.variant.points_at_support
        cue = point_at(self.raster.look(scene).masks, slot + 1) if points else None
        return Trial(scene, phase, word, slot + 1, cue)

    def familiar_scenes(self, n: int, seed: int) -> Iterator[Scene]:
        """Scenes of base objects alone. A category shows all its instances before it repeats one."""
        root = Stream("familiar") / seed
        shown: Counter[str] = Counter()
        for index in range(n):
            instances = []
            for category in self._base_categories(self.config.n_objects, root / index):
                pool = self._familiar_pool(category, studied=True)
                [first] = (root / "first" / category).distinct(1, len(pool))
                instances.append((category, pool[(first + shown[category]) % len(pool)]))
                shown[category] += 1
            yield self._scene(instances, root / index)

    def picture(self, scene: Scene) -> tuple[np.ndarray, np.ndarray]:
        """A scene's image by the chosen renderer, and its masks by `raster`."""
        image, masks, _ = self.renderer.render(scene)
        return image, masks if self.renderer is self.raster else self.raster.look(scene).masks.copy()

    def close(self) -> None:
        """Release the renderer."""
        self.renderer.close()

    def _scene(self, instances: list[tuple[str, int]], stream: Stream) -> Scene:
        return sample_scene(self.raster, instances, self.variant.pose, stream, self.config.backdrop)

    def _query_instance(self, episode: Episode, word: int, uniform: float) -> int:
        shots = episode.shots[word]
        if self.variant.same_instance:
            return shots[0]
        instance = int(uniform * (self.objects.count(episode.categories[word]) - len(shots)))
        for taken in sorted(shots):
            instance += taken <= instance
        return instance

    def _base_categories(self, count: int, stream: Stream) -> list[str]:
        base = self.objects.splits["base"]
        return [base[index] for index in (stream / "familiar").distinct(count, len(base))]

    def _familiar_pool(self, category: str, *, studied: bool) -> range:
        count = self.objects.count(category)
        if self.config.familiar_instances == "seen":
            return range(count)
        return range(count // 2) if studied else range(count // 2, count)
