"""The features of familiar objects, encoded once and cached."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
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
    """Every object of the first `n_scenes` familiar scenes.

    The cache's key is the encoder's fingerprint and the very pictures that it would be given. Rendering them is
    cheap beside encoding them, and no change of objects, renderer or view can then be missed.
    """
    names: list[str] = []

    def pictures(doing: str) -> Iterator[np.ndarray]:
        names.clear()
        scenes = tqdm(familiar_scenes(n_scenes), doing, n_scenes, leave=False, unit=" scenes", disable=None)
        for image, masks, categories in scenes:
            names.extend(categories)
            yield from (view(image, masks == number + 1) for number in range(len(categories)))

    def encode() -> Arrays:
        remaining, features = pictures("Encoding familiar objects"), []
        while batch := list(islice(remaining, _AT_ONCE)):
            features.append(encoded(encoder, batch))
        return {"features": np.concatenate(features)}

    if fingerprint := getattr(encoder, "fingerprint", None):
        digest = hashlib.sha256()
        for picture in pictures("Rendering familiar objects"):
            digest.update(f"{picture.shape}".encode() + picture.tobytes())
        arrays = cached_arrays(f"bank/{fingerprint}/{digest.hexdigest()}", encode)
    else:
        arrays = encode()
    return Bank(arrays["features"], np.unique(names, return_inverse=True)[1])
