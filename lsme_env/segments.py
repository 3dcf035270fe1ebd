"""Objects in a picture: finding them with a segmenter, and cutting them out."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from lsme_env.scenes.errors import UserError
from lsme_env.scenes.jit import brief
from lsme_env.scenes.masks import bounds

Segmenter = Callable[[np.ndarray], np.ndarray]
"""Maps (N, S, S, 3) uint8 images to (N, S, S) object numbers up to 255, with 0 for the backdrop."""

CROP_SIDE = 112
_GREY = 128
_MARGIN = 1.06


def found_masks(segmenter: Segmenter, images: np.ndarray) -> np.ndarray:
    """What a segmenter returns, checked, as uint8."""
    maps = np.asarray(segmenter(images))
    if maps.shape != images.shape[:3] or maps.dtype.kind not in "biu" or maps.min() < 0 or maps.max() > 255:
        raise UserError(
            f"a segmenter must return integers from 0 to 255 of shape {images.shape[:3]}; "
            f"got {maps.dtype} of shape {maps.shape}"
        )
    return maps.astype(np.uint8, copy=False)


def largest(masks: np.ndarray, count: int) -> np.ndarray:
    """One (S, S) map with at most `count` of its objects, the largest, numbered from 1 in their old order."""
    areas = np.bincount(masks.ravel(), minlength=256)[1:]
    kept = np.sort(np.argsort(-areas, kind="stable")[: min(count, np.count_nonzero(areas))]) + 1
    numbers = np.zeros(256, np.uint8)
    numbers[kept] = np.arange(1, len(kept) + 1)
    return numbers.take(masks)


def cropped(image: np.ndarray, inside: np.ndarray, out_side: int = CROP_SIDE) -> np.ndarray:
    """One object alone on grey, filling a square of `out_side` pixels."""
    square = _on_grey(image, inside)
    return np.asarray(Image.fromarray(square).resize((out_side, out_side), Image.Resampling.BICUBIC))


@brief
def _on_grey(image: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """An object in the middle of a square that is just larger than it."""
    top, bottom, left, right = bounds(inside, True)
    height, width = bottom - top, right - left
    side = max(1, round(_MARGIN * max(height, width)))
    square = np.full((side, side, 3), _GREY, np.uint8)
    down, across = (side - height) // 2 - top, (side - width) // 2 - left
    for y in range(top, bottom):
        for x in range(left, right):
            if inside[y, x]:
                for channel in range(3):
                    square[y + down, x + across, channel] = image[y, x, channel]
    return square
