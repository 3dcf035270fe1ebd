"""Filling the cache ahead of training."""

from functools import lru_cache
from typing import Any

from tqdm import tqdm

from lsme_env.config import Config
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.pools import open_pool

_AT_ONCE = 20


def prepare(*, workers: int | None = None, **arguments: Any) -> int:
    """Cache the meshes and poses of the base categories and of a split, and return the number of usable objects.

    The arguments are the environment's. What is already cached is quickly passed over.
    """
    config = Config.from_arguments("LSME-v0", **{"n_way": 2} | arguments)
    objects, usable = config.object_set, 0
    categories = (*objects.splits.get("base", ()), *objects.splits.get(config.split, ()))
    jobs = [
        (config, category, range(objects.count(category))[first : first + _AT_ONCE])
        for category in categories
        for first in range(0, objects.count(category), _AT_ONCE)
    ]
    total = sum(map(objects.count, categories))
    with (
        open_pool(workers) as pool,
        tqdm(desc="Preparing", total=total, unit=" objects", disable=None) as bar,
    ):
        for (_, _, instances), future in zip(jobs, pool.map(_prepare, jobs), strict=True):
            usable += future.result()
            bar.update(len(instances))
    return usable


@lru_cache(1)
def _objects(config: Config) -> ObjectSet:
    return config.object_set


def _prepare(config: Config, category: str, instances: range) -> int:
    objects = _objects(config)
    usable = [instance for instance in instances if objects.is_usable(category, instance)]
    for instance in usable:
        objects.mesh(category, instance)
        if not objects.has_poses:
            objects.make_drops(category, instance)
    return len(usable)
