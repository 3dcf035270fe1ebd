"""A scene as plain triangles, pictures and matrices, which any renderer can load."""

from typing import NamedTuple

import numpy as np


class Prop(NamedTuple):
    """One thing to draw. Arrays have a row for each vertex."""

    vertices: np.ndarray
    faces: np.ndarray
    """(F, 3)."""
    normals: np.ndarray
    uv: np.ndarray
    """From the picture's bottom left, as graphics libraries count."""
    image: np.ndarray
    """(H, W, 3) uint8 sRGB, which tiles."""
    colours: np.ndarray
    """sRGB from 0 to 1. It multiplies the picture."""
    finish: np.ndarray
    """Gloss, metal and openness to the sky, from 0 to 1."""
    pose: np.ndarray
    """(4, 4)."""


class Staged(NamedTuple):
    """All of a scene but its camera. Colours of light are linear."""

    objects: list[Prop]
    floor: Prop
    walls: Prop
    """Their picture is already lit."""
    wall_gain: float
    toward_sun: np.ndarray
    sun: np.ndarray
    sky: np.ndarray
    panorama: np.ndarray | None = None
    """The HDRI that walls, sun and sky stand in for, if there is one and it was asked for."""


def facing(position: np.ndarray, backward: np.ndarray) -> np.ndarray:
    """The (4, 4) pose of a camera or lamp that looks down its -z, with a level x."""
    z = backward / np.linalg.norm(backward)
    x = np.array([-z[1], z[0], 0]) / np.hypot(z[0], z[1]) if z[:2].any() else np.array([1.0, 0, 0])
    return np.vstack([np.column_stack([x, np.cross(z, x), z, position]), (0, 0, 0, 1)])
