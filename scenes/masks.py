"""Finding an object in a map of mask numbers, for kernels."""

import numpy as np

from lsme_env.scenes.jit import inline


@inline
def bounds(masks: np.ndarray, number: int) -> tuple[int, int, int, int]:
    """The top, bottom, left and right of an object, with the ends excluded; all 0 if it has no pixel."""
    height, width = masks.shape
    top, bottom, used = height, -1, np.zeros(width, np.bool_)
    for y in range(height):
        line, any_inside = masks[y], False
        for x in range(width):
            used[x] |= line[x] == number
            any_inside |= line[x] == number
        if any_inside:
            top, bottom = min(top, y), y
    left, right = width, -1
    for x in range(width):
        if used[x]:
            left, right = min(left, x), x
    return (top, bottom + 1, left, right + 1) if bottom >= 0 else (0, 0, 0, 0)
