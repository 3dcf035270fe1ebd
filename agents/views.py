"""What an encoder is shown of one object."""

from collections.abc import Callable

import numpy as np

from lsme_env.segments import CROP_SIDE, cropped

View = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Maps an image and one object's boolean mask to the picture that is encoded."""


def blacked_out(image: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """The whole frame, black but for one object."""
    return np.where(inside[..., None], image, np.uint8(0))


VIEWS: dict[str, tuple[View, int]] = {"frame": (blacked_out, 224), "crop": (cropped, CROP_SIDE)}
"""By name, each with the side at which it is encoded."""
