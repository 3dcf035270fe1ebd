"""Encoders and segmenters that never work on the same picture twice."""

import hashlib
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from cachetools import LRUCache

_MOST_BYTES = 2**29


class Remembering:
    """Wraps a function of a batch of pictures, for several evaluations that show it the same ones."""

    def __init__(self, function: Callable[[np.ndarray], Any]) -> None:
        self.function, self.fingerprint = function, getattr(function, "fingerprint", None)
        self._known: LRUCache[bytes, tuple[bytes, np.dtype, tuple]] = LRUCache(
            _MOST_BYTES, lambda one: len(one[0])
        )

    @torch.no_grad()
    def __call__(self, pictures: np.ndarray) -> np.ndarray:
        keys = [hashlib.sha256(np.ascontiguousarray(picture).data).digest() for picture in pictures]
        results = {key: self._known[key] for key in keys if key in self._known}
        if new := {key: index for index, key in enumerate(keys) if key not in results}:
            made = torch.as_tensor(self.function(pictures[list(new.values())])).cpu()
            for key, one in zip(
                new, (made.float() if made.is_floating_point() else made).numpy(), strict=True
            ):
                results[key] = self._known[key] = zlib.compress(one.tobytes(), 1), one.dtype, one.shape
        stored = (results[key] for key in keys)
        return np.stack(
            [np.frombuffer(zlib.decompress(data), kind).reshape(shape) for data, kind, shape in stored]
        )
