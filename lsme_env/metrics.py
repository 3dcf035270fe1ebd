"""What is measured: mask quality, means with intervals, and their names."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from lsme_env.scenes.errors import UserError

METRICS = {"sa": "SA", "lsa": "LSA", "map50": "mAP50", "map": "mAP50:95", "f1": "F1", "miou": "mIoU"}
"""Their keys and labels."""


class Estimate(NamedTuple):
    """A mean over episodes."""

    mean: float
    ci95: float | None
    """Half the width of its 95% interval: 1.96 standard errors. None for a single episode."""

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        error = float(np.std(values, ddof=1)) / math.sqrt(len(values)) if len(values) > 1 else None
        return cls(math.fsum(values) / len(values), None if error is None else 1.96 * error)


def matched_iou(truth: np.ndarray, predicted: np.ndarray | None) -> float:
    """The mean IoU of the true objects, each matched to a different predicted one so as to maximise it.

    Both are (S, S) maps in which 0 is the backdrop. A true object left without a match scores 0.
    """
    if predicted is None:
        raise UserError(
            f"segment() must return integers of shape {truth.shape}: None is allowed only where masks are given"
        )
    predicted = np.asarray(predicted)
    if predicted.shape != truth.shape or predicted.dtype.kind not in "biu":
        raise UserError(
            f"segment() must return integers of shape {truth.shape}, got {predicted.dtype} of shape {predicted.shape}"
        )
    found = predicted != 0
    numbers, columns, sizes = np.unique(predicted[found], return_inverse=True, return_counts=True)
    areas = np.bincount(truth.ravel())
    pairs = truth[found].astype(np.intp) * len(numbers) + columns
    shared = np.bincount(pairs, minlength=len(areas) * len(numbers)).reshape(len(areas), len(numbers))
    ious = (shared / (areas[:, None] + sizes - shared))[1:]
    return float(ious[linear_sum_assignment(ious, maximize=True)].sum() / np.count_nonzero(areas[1:]))


def score_texts(scored: object) -> dict[str, str]:
    """By label, the scores of anything that has `METRICS` for attributes."""
    found = {name: score for name in METRICS if (score := getattr(scored, name))}
    return {METRICS[name]: score_text(name, score.mean, score.ci95) for name, score in found.items()}


def score_text(name: str, mean: float, ci95: float | None) -> str:
    """In percent, but for mIoU."""
    scale, digits, unit = (1, 3, "") if name == "miou" else (100, 1, "%")
    return f"{scale * mean:.{digits}f}{unit}" + ("" if ci95 is None else f" ± {scale * ci95:.{digits}f}")


def estimates(episodes: Sequence[dict[str, float]]) -> dict[str, Estimate | None]:
    """Each of `METRICS`, from the episodes' scores."""
    scores = {name: [one[name] for one in episodes if name in one] for name in METRICS}
    return {name: Estimate.of(values) if values else None for name, values in scores.items()}
