"""Which objects of a set appear in a trial or a familiar scene."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count, cycle, islice

from lsme_env.config import Config
from lsme_env.episodes import Episode, Turn
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.streams import Stream
from lsme_env.variants import VARIANTS

Cast = list[tuple[str, int]]
"""Category and instance, by mask number less one."""


class Casting:
    """A draw that hits a broken mesh is made again, so a folder need not be imported before it is played."""

    def __init__(self, config: Config, *, checks: bool = True) -> None:
        """Without `checks` no mesh is tried, which gives a quick guess at those that will be needed."""
        self._config, self._objects = config, config.object_set
        self._checks = checks and self._objects.is_imported
        self._same_instance = VARIANTS[config.variant].same_instance
        self._localizes = VARIANTS[config.variant].localizes

    def episode(self, stream: Stream) -> Episode:
        """Choose an episode's categories, words and support objects."""
        config, novel = self._config, self._objects.splits[self._config.split]
        different, repeats = (1, config.n_shot) if self._same_instance else (config.n_shot, 1)
        needed = 1 if self._same_instance else config.n_shot + 1
        drawn = (novel[index] for index in (stream / "categories").shuffled(len(novel)))
        categories = tuple(islice((name for name in drawn if self.supplies(name, needed)), config.n_way))
        if len(categories) < config.n_way:
            raise UserError(
                f"only {len(categories)} {config.split} categories of {self._objects.name} have enough meshes that "
                "load: lower n_way or n_shot, or mend the meshes that `lsme objects` lists"
            )
        shots = tuple(
            tuple(islice(self.instances(category, stream / f"shots/{word}"), different)) * repeats
            for word, category in enumerate(categories)
        )
        return Episode.draw(stream, categories, shots)

    def trial(self, episode: Episode, turn: Turn) -> Cast:
        """The objects in a trial's scene."""
        if self._localizes and turn.shot is None:
            return self._to_search(episode, turn)
        category, shots = episode.categories[turn.word], episode.shots[turn.word]
        if turn.shot is not None or self._same_instance:
            return self.around(category, shots[turn.shot or 0], turn.stream)[0]
        every = range(self._objects.count(category))
        instance = int((turn.stream / "objects").floats(2)[1] * (len(every) - len(shots)))
        for taken in sorted(shots):
            instance += taken <= instance
        instance = self._or_another(category, instance, every, turn.stream, shots)
        return self.around(category, instance, turn.stream)[0]

    def around(self, category: str, instance: int, stream: Stream) -> tuple[Cast, int]:
        """A novel object among familiar ones, and its index."""
        _, _, for_slot, *uniforms = (stream / "objects").floats(2 + self._config.n_objects)
        cast = self._familiar_cast(uniforms, stream)
        slot = int(for_slot * self._config.n_objects)
        cast.insert(slot, (category, instance))
        return cast, slot

    def familiar(self, seed: int) -> Iterator[tuple[Cast, Stream]]:
        """Endless scenes of base objects alone. A category shows all its instances before it repeats one."""
        root = Stream("familiar") / seed
        shown: Counter[str] = Counter()
        for index in count():
            cast = []
            for category in self._base_categories(self._config.n_objects, root / index):
                pool = self._familiar_pool(category, studied=True)
                [first] = (root / "first" / category).distinct(1, len(pool))
                while not self._is_usable(category, instance := pool[(first + shown[category]) % len(pool)]):
                    shown[category] += 1
                cast.append((category, instance))
                shown[category] += 1
            yield cast, root / index

    def instances(self, category: str, stream: Stream) -> Iterator[int]:
        """A category's usable instances, in random order."""
        return (i for i in stream.shuffled(self._objects.count(category)) if self._is_usable(category, i))

    def supplies(self, category: str, needed: int) -> bool:
        """Whether a category has this many usable instances."""
        return (
            self._objects.has_usable(category, needed)
            if self._checks
            else self._objects.count(category) >= needed
        )

    def _to_search(self, episode: Episode, turn: Turn) -> Cast:
        """A rival word's objects come just as the spoken word's do, so a scene alone cannot tell which are meant."""
        stream, n_way, n_objects = turn.stream, self._config.n_way, self._config.n_objects
        for_rival, *uniforms = (stream / "kinds").floats(1 + n_objects)
        words = turn.word, (turn.word + 1 + int(for_rival * (n_way - 1))) % n_way
        kinds = [min(2, int(uniform * max(3, n_objects))) for uniform in uniforms]

        def novel(word: int) -> Iterator[tuple[str, int]]:
            category = episode.categories[word]
            drawn = self.instances(category, stream / f"instances/{word}")
            return ((category, one) for one in cycle(one for one in drawn if one not in episode.shots[word]))

        familiar = self._familiar_cast((stream / "instances").floats(kinds.count(2)), stream)
        sources = *map(novel, words), iter(familiar)
        return [next(sources[kind]) for kind in kinds]

    def _familiar_cast(self, uniforms: Sequence[float], stream: Stream) -> Cast:
        cast = []
        for familiar, uniform in zip(self._base_categories(len(uniforms), stream), uniforms, strict=True):
            pool = self._familiar_pool(familiar, studied=False)
            cast.append((familiar, self._or_another(familiar, pool[int(uniform * len(pool))], pool, stream)))
        return cast

    def _is_usable(self, category: str, instance: int) -> bool:
        return not self._checks or self._objects.is_usable(category, instance)

    def _or_another(
        self, category: str, instance: int, pool: Sequence[int], stream: Stream, taken: Collection[int] = ()
    ) -> int:
        if self._is_usable(category, instance):
            return instance
        others = (pool[index] for index in (stream / "instead" / category).shuffled(len(pool)))
        return next(other for other in others if other not in taken and self._is_usable(category, other))

    def _base_categories(self, count: int, stream: Stream) -> list[str]:
        base = self._objects.splits.get("base", ())
        chosen = [base[index] for index in (stream / "familiar").distinct(count, len(base))] if base else []
        if len(chosen) == count and (not self._checks or all(map(self._can_be_familiar, chosen))):
            return chosen
        drawn = (base[index] for index in (stream / "familiar").shuffled(len(base)))
        if chosen := list(islice(cycle(filter(self._can_be_familiar, drawn)), count)):
            return chosen
        raise UserError(
            f"no base category of {self._objects.name} has enough meshes that load: see `lsme objects`"
        )

    def _can_be_familiar(self, category: str) -> bool:
        if self._config.familiar_instances == "seen":
            return self.supplies(category, 1)
        pools = (self._familiar_pool(category, studied=studied) for studied in (True, False))
        return all(any(self._is_usable(category, instance) for instance in pool) for pool in pools)

    def _familiar_pool(self, category: str, *, studied: bool) -> range:
        count = self._objects.count(category)
        if self._config.familiar_instances == "seen":
            return range(count)
        return range(count // 2) if studied else range(count // 2, count)
