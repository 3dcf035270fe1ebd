"""The features of familiar objects, encoded once and cached."""

import hashlib
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from tqdm import tqdm

from lsme_env.agents.encoders import Encoder
from lsme_env.familiar import FamiliarScenes
from lsme_env.scenes.cache import Arrays, cached_arrays

View = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Maps an image and one object's boolean mask to the picture that is encoded."""

_AT_ONCE = 48


def feature_bank(familiar_scenes: FamiliarScenes, n_scenes: int, view: View, encoder: Encoder) -> np.ndarray:
    """(N, D): every object of the first `n_scenes` familiar scenes.

    The cache's key is the encoder's fingerprint and the very pictures that it would be given. Rendering them is
    cheap beside encoding them, and no change of objects, renderer or view can then be missed.
    """

    def pictures(doing: str) -> Iterator[np.ndarray]:
        scenes = tqdm(familiar_scenes(n_scenes), doing, n_scenes, leave=False, unit=" scenes", disable=None)
        for image, masks, categories in scenes:
            yield from (view(image, masks == number + 1) for number in range(len(categories)))

    def encode() -> Arrays:
        remaining, features = pictures("Encoding familiar objects"), []
        while batch := list(islice(remaining, _AT_ONCE)):
            features.append(encoder(np.stack(batch)))
        return {"features": np.concatenate(features)}

    digest = hashlib.sha256()
    for picture in pictures("Rendering familiar objects"):
        digest.update(f"{picture.shape}".encode() + picture.tobytes())
    return cached_arrays(f"bank/{encoder.fingerprint}/{digest.hexdigest()}", encode)["features"]
