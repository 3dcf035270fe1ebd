"""The LSME paper's clean-up of predicted masks (appendix C), which here ends in one map."""

import numpy as np
from PIL import Image
from scipy.sparse.csgraph import connected_components

LEAST_CONFIDENCE = 0.5
MERGE_IOU = 0.7
_MOST_OBJECTS = 255


def cleaned_up(masks: np.ndarray, confidences: np.ndarray) -> np.ndarray:
    """From (K, S, S) boolean masks, an (S, S) map: confident masks only, with those that overlap much merged.

    A map holds one object a pixel. Where masks still overlap, the larger has it, so that a whole wins over its parts.
    """
    kept = masks[(confidences > LEAST_CONFIDENCE) & masks.any(axis=(1, 2))]
    flat = kept.reshape(len(kept), masks.shape[1] * masks.shape[2]).astype(np.float32)
    shared, areas = flat @ flat.T, flat.sum(axis=1)
    count, groups = connected_components(shared > MERGE_IOU * (areas[:, None] + areas - shared))
    merged = sorted((kept[groups == group].any(axis=0) for group in range(count)), key=np.count_nonzero)
    numbers = np.zeros(masks.shape[1:], np.uint8)
    for number, mask in enumerate(merged[-_MOST_OBJECTS:], start=1):
        numbers[mask] = number
    return numbers


def resized(numbers: np.ndarray, side: int) -> np.ndarray:
    """A map at another size."""
    return np.array(Image.fromarray(numbers).resize((side, side), Image.Resampling.NEAREST))
