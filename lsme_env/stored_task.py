"""Trials whose scenes come from a rendered dataset."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

import numpy as np

from lsme_env.config import Config
from lsme_env.episodes import Episode, Request
from lsme_env.pointing import point_at
from lsme_env.scenes.datasets.index import Entry
from lsme_env.scenes.datasets.layout import instance_of
from lsme_env.scenes.datasets.views import StoredScene, StoredView
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.sampling import least_pixels
from lsme_env.scenes.streams import Stream
from lsme_env.trials import Phase, Shown, Trial
from lsme_env.variants import VARIANTS


class StoredTask:
    """A `Task`. Each trial is a random view, in which the novel object shows, of a random scene that has it."""

    def __init__(self, config: Config) -> None:
        self.config, self._variant, self._dataset = config, VARIANTS[config.variant], config.stored
        self._masks = lru_cache(4)(lambda view: view.masks(config.image_size))
        self._visible: dict[Entry, bool] = {}

    def episode(self, seed: int) -> Episode:
        if not self._dataset.support:
            self.config.check_playable()
        config, novel = self.config, self._dataset.novel
        stream = Stream("dataset") / config.split / "episode" / seed
        shots: dict[str, tuple[int, ...]] = {}
        for index in (stream / "categories").shuffled(len(novel)):
            if chosen := self._shots(novel[index], stream / f"shots/{len(shots)}"):
                shots[novel[index]] = chosen
            if len(shots) == config.n_way:
                return Episode.draw(stream, tuple(shots), tuple(shots.values()))
        kind = "the same" if self._variant.same_instance else "other"
        raise UserError(
            f"only {len(shots)} categories of {self._dataset.name} have {config.n_shot} support scenes and a query "
            f"scene of {kind} objects: lower n_way or n_shot, or choose the environment that it was made for"
        )

    def trial(self, episode: Episode, index: int) -> Trial[StoredView]:
        turn = episode.turn(index)
        category, shots = episode.categories[turn.word], episode.shots[turn.word]
        if turn.shot is None:
            entry = next(self._queries(category, shots, turn.stream / "scene"))
        else:
            entry = self._dataset.support[category][shots[turn.shot]]
        view = next(self._views(entry.scene, entry.name, turn.stream))
        target = view.objects.index(entry.name) + 1
        points = turn.phase is Phase.QUERY or self._variant.points_at_support
        return Trial(
            view, turn.phase, turn.word, target, point_at(self._masks(view), target) if points else None
        )

    def truth(self, episode: Episode, index: int) -> Shown:
        trial = self.trial(episode, index)
        return trial, self._masks(trial.scene)

    def show(self, requests: Iterable[Request]) -> list[Shown]:
        shown: list[Shown] = []
        for episode, index, image in requests:
            trial = self.trial(episode, index)
            image[:], masks = self.picture(trial.scene)
            shown.append((trial, masks))
        return shown

    def familiar_scenes(self, n: int, seed: int) -> Iterator[StoredView]:
        """Every base scene comes once before any comes again, each time from a random view."""
        base, root, shown = self._dataset.base, Stream("familiar") / seed, 0
        for lap in range(n):
            before = shown
            for index in (root / lap).shuffled(len(base)):
                for view in islice(self._views(base[index], None, root / lap / index), 1):
                    shown += 1
                    yield view
                if shown == n:
                    return
            if shown == before:
                raise UserError(f"{self._dataset.name} has no base scenes for an agent to study")

    def picture(self, view: StoredView) -> tuple[np.ndarray, np.ndarray]:
        return view.image(self.config.image_size), self._masks(view).copy()

    def instances(self, view: StoredView) -> tuple[str, ...]:
        return view.instances

    def close(self) -> None:
        pass

    def _shots(self, category: str, stream: Stream) -> tuple[int, ...]:
        """Indices of support entries that leave something to ask about, or none."""
        support, n_shot = self._dataset.support[category], self.config.n_shot
        shots: dict[str, int] = {}
        for index in stream.shuffled(len(support)):
            instance = instance_of(support[index].name)
            if instance in shots or not self._shows(support[index]):
                continue
            if next(self._queries(category, (*shots.values(), index), stream), None):
                if self._variant.same_instance:
                    return (index,) * n_shot
                shots[instance] = index
                if len(shots) == n_shot:
                    return tuple(shots.values())
        return ()

    def _queries(self, category: str, shots: tuple[int, ...], stream: Stream) -> Iterator[Entry]:
        taught = {instance_of(self._dataset.support[category][index].name) for index in shots}
        entries = self._dataset.query[category]
        for entry in (entries[index] for index in stream.shuffled(len(entries))):
            if (instance_of(entry.name) in taught) == self._variant.same_instance and self._shows(entry):
                yield entry

    def _shows(self, entry: Entry) -> bool:
        if entry not in self._visible:
            self._visible[entry] = next(self._views(entry.scene, entry.name, Stream("any")), None) is not None
        return self._visible[entry]

    def _views(self, scene: StoredScene, wanted: str | None, stream: Stream) -> Iterator[StoredView]:
        """In random order, those in which an object shows, or any does. Objects are numbered at random."""
        files, least = scene.view_files(), least_pixels(self.config.image_size)
        objects = tuple(scene.objects[index] for index in (stream / "numbers").shuffled(len(scene.objects)))
        for index in (stream / "view").shuffled(len(files)):
            masks = self._masks(StoredView(scene, files[index], objects))
            areas = {name: np.count_nonzero(masks == number) for number, name in enumerate(objects, start=1)}
            if (areas[wanted] if wanted else max(areas.values())) >= least:
                yield StoredView(scene, files[index], tuple(name for name in objects if areas[name]))
