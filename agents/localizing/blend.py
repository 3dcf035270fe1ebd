"""Our method: OWL's boxes and tokens, with DINOv2's view of what is inside each box.

The constants were chosen on rendered scenes of base toys, and on random draws of support boxes in photos.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

from lsme_env.agents.localizing.matching import Found, Shot, Sight, box_fits
from lsme_env.agents.localizing.patches import pooled
from lsme_env.agents.rules import unit
from lsme_env.boxes import ious, unsuppressed

_NEAR_BEST, _FIT, _TYPICAL, _TEMPERATURE = 0.6, 0.5, -0.3, 0.05
"""Which tokens stand for a support object, and what their IoU and their likeness to the mean add to their shift."""
_SHRINKAGE = 10.0
"""Times the mean variance, added to each before whitening."""
_TOKEN, _INSIDE, _SHIFT, _ORDINARY = 0.45, 0.55, 0.15, -0.15
"""What each adds to a box's score: two cosines with the category, its shift, and its cosine with the background."""
_WITHIN, _PART = 0.8, 0.1
"""A box with this share of its area in a better one is a part of that, and loses this much."""
_VOTER = 0.6
"""The IoU at which a box helps to place another."""
_EVEN_ODDS, _STEEPNESS = 0.47, 12.0
"""They turn a score into a rough chance of being right."""
_FEWEST_BACKGROUND = 20


class _Space(NamedTuple):
    """What the support photos teach."""

    token_mean: np.ndarray
    inside_mean: np.ndarray
    whitening: np.ndarray
    tokens: np.ndarray
    """(categories, D) unit vectors, as `insides` is."""
    insides: np.ndarray


class Blend:
    """Features are compared after taking away what the support photos' other boxes have in common.

    No query photo affects another's boxes.
    """

    def __init__(self) -> None:
        self._shots: dict[int, list[tuple[np.ndarray, np.ndarray]]] = {}
        self._sums: list[np.ndarray | float] = [0.0] * 4

    def learn(self, sight: Sight, shots: Sequence[Shot]) -> None:
        tokens, patches = sight
        assert patches is not None
        typical = tokens.features @ unit(tokens.features.mean(axis=0))
        for category, box in shots:
            fits = box_fits(tokens, box)
            near = fits >= _NEAR_BEST * fits.max()
            weights = softmax((tokens.shifts + _FIT * fits + _TYPICAL * typical)[near] / _TEMPERATURE)
            shot = weights @ tokens.features[near], pooled(patches, box[None])[0]
            self._shots.setdefault(category, []).append(shot)
        outside = ious(tokens.boxes, np.stack([shot.box for shot in shots]), of_first=True).max(axis=1) < 0.5
        outside |= outside.sum() < _FEWEST_BACKGROUND
        insides = pooled(patches, tokens.boxes[outside]).astype(float)
        terms = len(insides), tokens.features[outside].sum(axis=0), insides.sum(axis=0), insides.T @ insides
        self._sums = [total + term for total, term in zip(self._sums, terms, strict=True)]
        vars(self).pop("_space", None)

    def find(self, sight: Sight, overlap: float, most: int) -> Iterable[Found]:
        boxes = sight.tokens.boxes
        fits = ious(boxes, boxes)
        overlapping = fits > overlap
        for scores in self._scores(sight):
            kept = unsuppressed(overlapping, scores, most)
            is_part = np.tril(ious(boxes[kept], boxes[kept], of_first=True) > _WITHIN, -1).any(axis=1)
            chances = expit(_STEEPNESS * (scores[kept] - _PART * is_part - _EVEN_ODDS))
            votes = (fits[kept] > _VOTER) * softmax(scores.astype(float) / _TEMPERATURE)
            order = np.argsort(-chances, kind="stable")
            yield Found((votes @ boxes / votes.sum(axis=1, keepdims=True))[order], chances[order])

    def _scores(self, sight: Sight) -> np.ndarray:
        """(categories, boxes)."""
        (tokens, patches), space = sight, self._space
        assert patches is not None
        insides = unit((pooled(patches, tokens.boxes) - space.inside_mean) @ space.whitening)
        likeness = _TOKEN * space.tokens @ unit(tokens.features - space.token_mean).T
        likeness += _INSIDE * space.insides @ insides.T
        return likeness + _SHIFT * tokens.shifts + _ORDINARY * tokens.features @ unit(space.token_mean)

    @cached_property
    def _space(self) -> _Space:
        count, *sums = self._sums
        token_mean, inside_mean, products = (np.asarray(total) / count for total in sums)
        variances, axes = np.linalg.eigh(products - np.outer(inside_mean, inside_mean))
        whitening = axes / np.sqrt(variances + _SHRINKAGE * variances.mean() + 1e-9)
        tokens, insides = [], []
        for shots in self._shots.values():
            some_tokens, some_insides = map(np.stack, zip(*shots, strict=True))
            tokens.append(unit(some_tokens - token_mean).mean(axis=0))
            insides.append(unit((some_insides - inside_mean) @ whitening).mean(axis=0))
        parts = token_mean, inside_mean, whitening, unit(np.stack(tokens)), unit(np.stack(insides))
        return _Space(*(part.astype(np.float32) for part in parts))
