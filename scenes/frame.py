"""What renderers return, and what they have in common."""

from typing import NamedTuple, Protocol

import numpy as np

from lsme_env.scenes.scene import Scene


class Frame(NamedTuple):
    """One view of a scene. The arrays are the caller's to keep."""

    image: np.ndarray
    """(S, S, 3) uint8."""
    masks: np.ndarray
    """(S, S) uint8: 0 for the backdrop, else one more than the index in `Scene.placements`."""
    depth: np.ndarray | None
    """(S, S) float32 along the camera's axis, if it was asked for."""


class Renderer(Protocol):
    """Draws the scenes of one object set at one size. One thread at a time may use it."""

    def render(self, scene: Scene, *, depth: bool = False) -> Frame: ...

    def close(self) -> None: ...
