"""What an encoder is shown of one object."""

from collections.abc import Callable

import numpy as np
from PIL import Image

View = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Maps an image and one object's boolean mask to the picture that is encoded."""

CROP_SIDE = 112
_GREY = 128
_MARGIN = 1.06


def blacked_out(image: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """The whole frame, black but for one object."""
    return np.where(inside[..., None], image, np.uint8(0))


def cropped(image: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """One object alone on grey, filling a square of `CROP_SIDE` pixels."""
    rows, columns = np.flatnonzero(inside.any(axis=1)), np.flatnonzero(inside.any(axis=0))
    if not len(rows):
        return np.full((CROP_SIDE, CROP_SIDE, 3), _GREY, np.uint8)
    box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
    height, width = inside[box].shape
    side = round(_MARGIN * max(height, width))
    top, left = (side - height) // 2, (side - width) // 2
    square = np.full((side, side, 3), _GREY, np.uint8)
    np.copyto(square[top : top + height, left : left + width], image[box], where=inside[box][..., None])
    return np.asarray(Image.fromarray(square).resize((CROP_SIDE, CROP_SIDE), Image.Resampling.BICUBIC))


VIEWS: dict[str, tuple[View, int]] = {"frame": (blacked_out, 224), "crop": (cropped, CROP_SIDE)}
"""By name, each with the side at which it is encoded."""
