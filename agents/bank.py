"""The features of familiar objects, encoded once and cached."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import torch
from tqdm import tqdm

from lsme_env.agents.views import View
from lsme_env.familiar import FamiliarScenes
from lsme_env.scenes.cache import Arrays, cached_arrays
from lsme_env.scenes.errors import UserError

Encoder = Callable[[np.ndarray], Any]
"""Maps (N, S, S, 3) uint8 pictures to (N, D) features. If it has a `fingerprint`, a string that changes whenever
the features could, its bank is cached."""

_AT_ONCE = 128


class Bank(NamedTuple):
    """Familiar objects."""

    features: np.ndarray
    """(N, D) unit vectors."""
    categories: np.ndarray
    """(N,) numbers from 0."""


def encoded(encoder: Encoder, pictures: Sequence[np.ndarray]) -> np.ndarray:
    """(N, D) float32 unit vectors."""
    with torch.no_grad():
        features = torch.as_tensor(encoder(np.stack(pictures))).float().cpu()
    if features.ndim != 2 or len(features) != len(pictures) or not features.isfinite().all():
        raise UserError(
            f"an encoder must return finite features of shape ({len(pictures)}, D) for {len(pictures)} pictures; "
            f"got shape {tuple(features.shape)}, with {int((~features.isfinite()).sum())} not finite"
        )
    return torch.nn.functional.normalize(features).numpy()


def feature_bank(familiar_scenes: FamiliarScenes, n_scenes: int, view: View, encoder: Encoder) -> Bank:
    """A view of every object in the first `n_scenes` familiar scenes, encoded."""

    def views(image: np.ndarray, masks: np.ndarray, count: int) -> list[np.ndarray]:
        return [view(image, masks == number + 1) for number in range(count)]

    def encode(pictures: Iterator[np.ndarray]) -> Iterator[np.ndarray]:
        while batch := list(islice(pictures, _AT_ONCE)):
            yield encoded(encoder, batch)

    return cached_bank(familiar_scenes, n_scenes, views, encode, getattr(encoder, "fingerprint", None))


def cached_bank(
    familiar_scenes: FamiliarScenes,
    n_scenes: int,
    show: Callable[[np.ndarray, np.ndarray, int], list[np.ndarray]],
    encode: Callable[[Iterator[np.ndarray]], Iterable[np.ndarray]],
    fingerprint: str | None,
) -> Bank:
    """`show` makes pictures of a scene's image, masks and number of objects, and `encode` gives each object a row.

    The cache's key is the fingerprint and those very pictures. Rendering them is cheap beside encoding them, and no
    change of objects, renderer or view can then be missed.
    """
    names: list[str] = []

    def pictures(doing: str) -> Iterator[np.ndarray]:
        names.clear()
        scenes = tqdm(familiar_scenes(n_scenes), doing, n_scenes, leave=False, unit=" scenes", disable=None)
        for image, masks, categories in scenes:
            names.extend(categories)
            yield from show(image, masks, len(categories))

    def build() -> Arrays:
        return {"features": np.concatenate(list(encode(pictures("Encoding familiar objects"))))}

    if fingerprint:
        digest = hashlib.sha256()
        for picture in pictures("Rendering familiar objects"):
            digest.update(f"{picture.shape}".encode() + picture.tobytes())
        arrays = cached_arrays(f"bank/{fingerprint}/{digest.hexdigest()}", build)
    else:
        arrays = build()
    return Bank(arrays["features"], np.unique(names, return_inverse=True)[1])
