"""Figure 8's damage to masks."""

import zlib

import numpy as np

from lsme_env.agents.views import View, blacked_out


def partly_hidden(inside: np.ndarray, share: float) -> np.ndarray:
    """A mask without a share of its pixels: a square around a random one. The same mask always loses the same."""
    pixels = np.argwhere(inside)
    if not len(pixels):
        return inside
    centre = pixels[zlib.crc32(pixels.tobytes()) % len(pixels)]
    nearest = np.abs(pixels - centre).max(axis=1).argsort(kind="stable")[: round(share * len(pixels))]
    rest = inside.copy()
    rest[tuple(pixels[nearest].T)] = False
    return rest


def hiding(share: float) -> View:
    """The paper's view, through such masks."""
    return lambda image, inside: blacked_out(image, partly_hidden(inside, share) if share else inside)
