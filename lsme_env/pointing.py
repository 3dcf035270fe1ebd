"""From objects to points and back, in integer arithmetic."""

import numpy as np

from lsme_env.scenes.jit import brief
from lsme_env.scenes.masks import bounds

REACH_PERCENT = 2
"""Of the image's width. A point this near an object selects it."""


def point_at(masks: np.ndarray, number: int) -> tuple[int, int]:
    """The row and column deepest inside an object's visible part; (-1, -1) if it has none."""
    return _deepest(masks if masks.ndim == 2 else masks.reshape(masks.shape[:2]), number)


def select(masks: np.ndarray, row: int, column: int) -> int:
    """The number of the nearest object within reach of a point, or 0."""
    return nearest(masks, row, column, (REACH_PERCENT * len(masks)) ** 2 // 100**2)


def nearest(masks: np.ndarray, row: int, column: int, most_squared: int | None = None) -> int:
    """The number of the object nearest a point, or 0 if none is within a squared distance in pixels."""
    if masks[row, column]:
        return int(masks[row, column])
    limit = 2 * len(masks) ** 2 if most_squared is None else most_squared
    return _nearest(np.ascontiguousarray(masks, np.uint8), row, column, limit)


@brief
def _nearest(masks: np.ndarray, row: int, column: int, most_squared: int) -> int:
    reach, best, number = int(most_squared**0.5) + 1, most_squared + 1, 0
    for y in range(max(0, row - reach), min(masks.shape[0], row + reach + 1)):
        for x in range(max(0, column - reach), min(masks.shape[1], column + reach + 1)):
            squared = (y - row) ** 2 + (x - column) ** 2
            if masks[y, x] and squared < best:
                best, number = squared, int(masks[y, x])
    return number


@brief
def _deepest(masks: np.ndarray, number: int) -> tuple[int, int]:
    """The peak of the 3-4 chamfer distance from the outside, which includes all beyond the frame."""
    top, bottom, left, right = bounds(masks, number)
    rows, columns = bottom - top, right - left
    depth = np.zeros((rows + 2, columns + 2), np.int32)
    for y in range(rows):
        line, above, here, beside = masks[top + y, left:], depth[y], depth[y + 1], 0
        for x in range(columns):
            beside = min(beside + 3, above[x + 1] + 3, above[x] + 4, above[x + 2] + 4) * (line[x] == number)
            here[x + 1] = beside
    best, row, column = 0, -1, -1
    for y in range(rows, 0, -1):
        below, here, beside = depth[y + 1], depth[y], 0
        for x in range(columns, 0, -1):
            beside = min(here[x], beside + 3, below[x] + 3, below[x - 1] + 4, below[x + 1] + 4)
            here[x] = beside
            if beside > best:
                best, row, column = beside, top + y - 1, left + x - 1
    return row, column
