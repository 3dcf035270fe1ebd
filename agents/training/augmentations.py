"""Changes to training pictures that leave an object what it is."""

import numpy as np
from PIL import Image
from scipy.ndimage import binary_dilation

_LUMA = np.array([0.299, 0.587, 0.114])


def _mixed(image: np.ndarray, mix: np.ndarray) -> np.ndarray:
    return np.asarray(Image.fromarray(image).convert("RGB", tuple(np.pad(mix, ((0, 0), (0, 1))).ravel())))


def recoloured(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """An (H, W, 3) picture with its colours perhaps shuffled, and greyed, dimmed and tinted a little."""
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.5 else np.eye(3)
    grey = rng.uniform(-0.15, 1) ** 3
    mix = ((1 - grey) * mix + grey / 3) * rng.uniform(0.75, 1.15) * rng.uniform(0.93, 1.07, (3, 1))
    return _mixed(image, mix)


def jittered(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """With another brightness, saturation and tint."""
    saturation = rng.uniform(0.6, 1.3)
    mix = saturation * np.eye(3) + (1 - saturation) * _LUMA
    return _mixed(image, mix * rng.uniform(0.7, 1.25) * rng.uniform(0.92, 1.08, (3, 1)))


def moved(
    image: np.ndarray, inside: np.ndarray, rng: np.random.Generator, turn_deg: float, shift: float
) -> tuple[np.ndarray, np.ndarray]:
    """A picture and a mask, perhaps mirrored, turned about the mask's centre, and shifted by a share of the side."""
    if rng.random() < 0.5:
        image, inside = image[:, ::-1], inside[:, ::-1]
    rows, columns = np.nonzero(inside)
    angle, centre = rng.uniform(-turn_deg, turn_deg), np.array([columns.mean(), rows.mean()])
    # The centre stays in the frame, so something of the object does.
    offset = np.clip(centre + rng.uniform(-shift, shift, 2) * len(image), 4, len(image) - 4) - centre

    def move(array: np.ndarray, resample: Image.Resampling) -> np.ndarray:
        picture = Image.fromarray(array).rotate(
            angle, resample, center=tuple(centre), translate=tuple(offset)
        )
        return np.asarray(picture)

    return move(image, Image.Resampling.BILINEAR), move(inside, Image.Resampling.NEAREST)


def spoiled(masks: np.ndarray, number: int, rng: np.random.Generator) -> np.ndarray:
    """An object's mask with a segmenter's faults: a loose edge, a part missed, or a part of a neighbour taken."""
    inside = masks == number
    rows, columns = np.nonzero(inside)
    fault, anchor = rng.random(), rng.integers(len(rows))
    y, x = np.ogrid[: masks.shape[0], : masks.shape[1]]
    near = (y - rows[anchor]) ** 2 + (x - columns[anchor]) ** 2 < len(rows) * rng.uniform(0.05, 0.3)
    if fault < 0.1 and np.count_nonzero(inside & ~near) > len(rows) / 2:
        return inside & ~near
    if fault < 0.25:
        return inside | (near & (masks > 0))
    if fault < 0.4:
        return binary_dilation(inside, mask=near | (rng.random() < 0.3))
    return inside
