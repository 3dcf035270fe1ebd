"""Boxes as (N, 4) arrays of left, top, right and bottom, in fractions of an image's width and height."""

from collections.abc import Iterable

import numpy as np
from pycocotools import mask as coco_mask

from lsme_env.scenes.jit import brief
from lsme_env.scenes.masks import bounds

USUAL_OVERLAP = 0.5
"""The IoU above which a better box suppresses another."""


def boxes_of(masks: np.ndarray, numbers: Iterable[int]) -> np.ndarray:
    """Around the pixels of some objects in a square map. One that has none gets zeros."""
    return np.array([_corners(masks, number) for number in numbers], float).reshape(-1, 4) / len(masks)


def sized(boxes: np.ndarray) -> np.ndarray:
    """As COCO has them: left, top, width and height."""
    return np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]])


def areas(boxes: np.ndarray) -> np.ndarray:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def ious(some: np.ndarray, others: np.ndarray, *, of_first: bool = False) -> np.ndarray:
    """(N, M) intersections, over the union, or with `of_first`, over the area of the box among `some`."""
    if not len(some) or not len(others):
        return np.zeros((len(some), len(others)))
    return coco_mask.iou(sized(some).astype(float), sized(others).astype(float), [of_first] * len(others))


def unsuppressed(overlapping: np.ndarray, scores: np.ndarray, most: int) -> list[int]:
    """Non-maximum suppression: the indices of the best boxes, best first. `overlapping` is (N, N) booleans."""
    kept: list[int] = []
    is_out = np.zeros(len(scores), bool)
    for index in np.argsort(-scores, kind="stable").tolist():
        if not is_out[index]:
            kept.append(index)
            if len(kept) == most:
                break
            is_out |= overlapping[index]
    return kept


def box_action(boxes: np.ndarray, confidences: np.ndarray, n_objects: int) -> np.ndarray:
    """The action of `LSME-Localize-v0` that gives the first `n_objects` of these boxes."""
    action = np.zeros((n_objects, 5), np.float32)
    action[: len(boxes)] = np.column_stack([boxes, confidences])[:n_objects].clip(0, 1)
    return action.ravel()


def answered_boxes(action: Iterable[float]) -> tuple[np.ndarray, np.ndarray]:
    """An action's boxes and their confidences. Any two opposite corners make a box."""
    rows = np.reshape(tuple(action), (-1, 5))
    rows = rows[rows[:, 4] > 0]
    return np.sort(rows[:, :4].reshape(-1, 2, 2), axis=1).reshape(-1, 4), rows[:, 4]


@brief
def _corners(masks: np.ndarray, number: int) -> tuple[int, int, int, int]:
    top, bottom, left, right = bounds(masks, number)
    return left, top, right, bottom
