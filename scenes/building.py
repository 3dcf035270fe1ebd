"""Building a long job's meshes on all the cores, before it would come to them one by one."""

from collections.abc import Iterable
from contextlib import closing
from itertools import islice

from tqdm import tqdm

from lsme_env.scenes import workers
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.pools import in_parallel

_SAMPLE, _LEAST_MISSING = 200, 20
_AT_ONCE = 20
_PER_WORKER = 100
"""With fewer meshes, a worker takes longer to start than it saves."""
_MOST_WORKERS = 8


def build_ahead(objects: ObjectSet, instances: Iterable[tuple[str, int]]) -> None:
    """Fill the cache with those (category, instance) pairs that it lacks, if the first few suggest that many do."""
    if objects.is_imported or workers.is_worker or workers.core_count() < 2:
        return
    instances = iter(instances)
    missing = {one for one in islice(instances, _SAMPLE) if not objects.is_cached(*one)}
    if len(missing) < _LEAST_MISSING:
        return
    ordered = sorted(missing | {one for one in set(instances) if not objects.is_cached(*one)})
    if (count := min(workers.core_count(), _MOST_WORKERS, len(ordered) // _PER_WORKER)) < 2:
        return
    shares = [ordered[first : first + _AT_ONCE] for first in range(0, len(ordered), _AT_ONCE)]
    with (
        closing(in_parallel(_built, ((objects, share) for share in shares), count)) as futures,
        tqdm(None, "Building", len(ordered), leave=False, unit=" objects", disable=None) as bar,
    ):
        for share, future in zip(shares, futures, strict=True):
            # If a worker fails, or the cache cannot be written, the job itself builds the rest.
            if future.exception() or not objects.is_cached(*share[0]):
                return
            bar.update(len(share))


def _built(objects: ObjectSet, instances: list[tuple[str, int]]) -> None:
    for one in instances:
        objects.load(*one)
