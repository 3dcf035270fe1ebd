"""Finishes and patterns that shells, scales and skins have in common."""

import numpy as np

from lsme_env.scenes.modelling import Paint, Region, beyond


def finished(rng: np.random.Generator, paint: Paint, *grains: str) -> Paint:
    """The paint as satin, as lacquer, or matte with one of some grains."""
    finishes = [paint, paint.glossy(), *(paint.matte(grain) for grain in grains)]
    return finishes[rng.integers(len(finishes))]


def wedges(count: int) -> Region:
    """Every other slice of a cake cut into `2 * count` around z."""
    angles = np.pi * np.arange(count) / count
    return Region(
        lambda p: np.sin(count * np.arctan2(p[:, 1], p[:, 0])) * np.hypot(p[:, 0], p[:, 1]) / count,
        tuple(beyond((-np.sin(a), np.cos(a), 0), 0).borders[0] for a in angles),
    )
