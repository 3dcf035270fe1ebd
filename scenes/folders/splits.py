"""The default division of categories into familiar and novel."""

from collections.abc import Collection

from lsme_env.scenes.streams import Stream

Splits = dict[str, tuple[str, ...]]

_WAYS = 5
"""A novel split is no use with fewer categories than an episode has words."""


def default_splits(categories: Collection[str]) -> Splits:
    """Under 20 categories make base and test; more also make train and val."""
    count = len(categories)
    if count < 20:
        return _dealt(categories, base=max(2, min(count - _WAYS, round(0.4 * count))), test=count)
    held = max(_WAYS, count // 8)
    return _dealt(categories, base=(count - 2 * held) * 9 // 20, train=held, val=held, test=count)


def pretraining_splits(objects: Collection[str]) -> Splits:
    """For objects with no categories: a fifth is held out, as in the paper."""
    held = len(objects) // 10 if len(objects) >= 10 * _WAYS else 0
    return _dealt(objects, base=len(objects) - 2 * held, val=held, test=held)


def _dealt(categories: Collection[str], **counts: int) -> Splits:
    """A name alone fixes its place in the order, so that a new category moves only those at the splits' ends."""
    order = sorted(categories, key=lambda name: (Stream(f"split/{name!a}").uniforms(1)[0], name))
    splits = {}
    for split, count in counts.items():
        splits[split], order = tuple(sorted(order[:count])), order[count:]
    return {split: names for split, names in splits.items() if names}
