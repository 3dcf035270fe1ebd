"""Support Token Matching (Pan et al., 2024), and what any method of localising must do."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from lsme_env.agents.localizing.owl import Tokens
from lsme_env.agents.rules import unit
from lsme_env.boxes import ious, unsuppressed

MEANS = "candidates", "all"
_NEAR_BEST = 0.8


class Sight(NamedTuple):
    """One photo, encoded."""

    tokens: Tokens
    patches: np.ndarray | None
    """(rows, columns, D) unit vectors, for a method that needs them."""


class Shot(NamedTuple):
    """One support object."""

    category: int
    """Numbered from 0."""
    box: np.ndarray


class Found(NamedTuple):
    """One category's boxes in one photo, best first."""

    boxes: np.ndarray
    scores: np.ndarray


class Method(Protocol):
    """It keeps nothing of a query photo. Categories come in the order in which it first met them."""

    def learn(self, sight: Sight, shots: Sequence[Shot]) -> None:
        """Take in a support photo."""

    def find(self, sight: Sight, overlap: float, most: int) -> Iterable[Found]:
        """For each category in turn, at most `most` boxes, none with an IoU above `overlap` with a better one."""


def support_token(tokens: Tokens, box: np.ndarray, mean: str) -> np.ndarray:
    """Among the tokens whose boxes come within 80% of the best IoU with `box`, the one least like the mean.

    That is the mean of those "candidates", as in the paper, or of "all" tokens, as in OWL-ViT's own code.
    """
    fits = box_fits(tokens, box)
    candidates = np.flatnonzero(fits >= _NEAR_BEST * fits.max())
    features = tokens.features[candidates]
    likeness = features @ (features if mean == "candidates" else tokens.features).mean(axis=0)
    # Two candidates are always equally like their own mean. The better box wins, rather than a rounding error.
    return features[(likeness - 1e-4 * fits[candidates]).argmin()]


def box_fits(tokens: Tokens, box: np.ndarray) -> np.ndarray:
    """The IoU of each token's box with one box. If none touches it, the nearest has 1."""
    fits = ious(tokens.boxes, box[None])[:, 0]
    if not fits.any():
        fits[np.abs(tokens.boxes - box).sum(axis=1).argmin()] = 1
    return fits


class TokenMatching:
    """A box's score is the cosine of its token with the category's. Several shots' tokens are averaged."""

    def __init__(self, mean: str) -> None:
        self._mean = mean
        self._sums: dict[int, np.ndarray] = {}

    def learn(self, sight: Sight, shots: Sequence[Shot]) -> None:
        for category, box in shots:
            self._sums[category] = self._sums.get(category, 0) + support_token(sight.tokens, box, self._mean)

    def find(self, sight: Sight, overlap: float, most: int) -> Iterable[Found]:
        boxes = sight.tokens.boxes
        overlapping = ious(boxes, boxes) > overlap
        for scores in unit(np.stack(list(self._sums.values()))) @ sight.tokens.features.T:
            kept = unsuppressed(overlapping, scores, most)
            yield Found(boxes[kept], scores[kept])


def fused(models: Sequence[Found], overlap: float, most: int) -> Found:
    """Several models' boxes as one list.

    The best box left takes from each other model the box that overlaps it most, if any does by more than `overlap`.
    Their corners are averaged by score, and their scores over all the models, so a box that one model lacks sinks.
    """
    if len(models) == 1:
        return models[0]
    boxes, scores = (np.concatenate(parts) for parts in zip(*models, strict=True))
    owners = np.repeat(np.arange(len(models)), [len(one.scores) for one in models])
    fits, is_free, groups = ious(boxes, boxes), np.ones(len(boxes), bool), []
    for leader in np.argsort(-scores, kind="stable"):
        if is_free[leader]:
            offers = (fits[leader] * (is_free & (owners == model)) for model in {*owners} - {owners[leader]})
            groups.append([leader, *(offer.argmax() for offer in offers if offer.max() > overlap)])
            is_free[groups[-1]] = False
    boxes = np.array([np.average(boxes[group], 0, scores[group].clip(1e-9)) for group in groups])
    scores = np.array([scores[group].sum() / len(models) for group in groups])
    kept = unsuppressed(ious(boxes, boxes) > overlap, scores, most)
    return Found(boxes[kept], scores[kept])
