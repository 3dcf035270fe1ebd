"""Training the segmenter. By default it sees nonsense objects, and never a toy."""

from pathlib import Path

import numpy as np
import torch
from scipy.ndimage import find_objects
from torch import Tensor
from torch.nn import functional
from torch.optim import AdamW, Muon, Optimizer

from lsme_env.agents.segmenters.network import (
    CELL,
    SIDE,
    SegmenterNet,
    belonging,
    box_iou,
    boxes_at,
    mean_tags,
)
from lsme_env.agents.segmenters.voting import VotingSegmenter
from lsme_env.agents.training.augmentations import recoloured
from lsme_env.agents.training.loop import Batches, Lesson, Recipe
from lsme_env.agents.training.scenes import TrainingScenes, validation_scenes
from lsme_env.agents.training.stock import Stock, shelves
from lsme_env.agents.weight_files import Card
from lsme_env.metrics import matched_iou
from lsme_env.scenes.streams import Stream

_OBJECT_COUNTS = (1, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5, 6)
_BAND = 128
"""Rows. The rest of a frame is mostly empty, so only the last steps see whole ones."""
_WHOLE_FRAMES = 0.06
_SMALL_FIRST = 0.8
"""A pixel's weight is its object's area to minus this power, since every object counts alike in mIoU."""
_BACKDROP_WEIGHT = 1.2e-4
_SAMPLED = 3
"""One object pixel in this many is asked for its box and tag."""


def prepare(recipe: Recipe) -> tuple[Lesson, Batches]:
    """What `loop.train` needs."""
    scenes = TrainingScenes(Stock(shelves(*recipe.objects), stretch=0.35, repaint=0.45))

    def batch(step: int, stream: Stream) -> tuple[np.ndarray, ...]:
        rng, height = stream.generator(), _BAND if step < (1 - _WHOLE_FRAMES) * recipe.steps else SIDE
        samples = []
        for index, count in enumerate(rng.choice(_OBJECT_COUNTS, recipe.batch_size)):
            [(image, masks, _)] = scenes.views(scenes.stock.draw(count, stream / index), stream / index)
            middle = np.flatnonzero(masks.any(axis=1))[[0, -1]].mean()
            top = int(np.clip(rng.normal(middle, 60 if index % 8 == 1 else 6) - height / 2, 0, SIDE - height))
            image, masks = image[top : top + height], masks[top : top + height]
            image = recoloured(image, rng) if rng.random() < 0.3 else image
            samples.append((image, top + np.arange(height), masks, *_boxes_and_weights(masks)))
        return tuple(map(np.stack, zip(*samples, strict=True)))

    return _Segmenting(recipe), batch


def _boxes_and_weights(masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By mask number. An object that does not show weighs nothing."""
    boxes = np.tile(np.array([0, 0, 1, 1], np.float32), (max(_OBJECT_COUNTS) + 1, 1))
    weights = np.zeros(len(boxes), np.float32)
    for number, extent in enumerate(find_objects(masks), start=1):
        if extent:
            rows, columns = extent
            boxes[number] = np.array([columns.start, rows.start, columns.stop, rows.stop]) / CELL
            weights[number] = (60 + np.count_nonzero(masks[extent] == number)) ** -_SMALL_FIRST / 4
    return boxes, weights


class _Segmenting(Lesson):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self._recipe, self.net = recipe, SegmenterNet()

    def optimisers(self) -> list[Optimizer]:
        matrices = [weights for weights in self.parameters() if weights.ndim == 2]
        others = [weights for weights in self.parameters() if weights.ndim != 2]
        rate = self._recipe.learning_rate
        return [
            Muon(matrices, rate, weight_decay=0.05, momentum=0.9, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
            AdamW(others, rate, weight_decay=0, fused=True),
        ]

    def speed_up(self) -> None:
        self.net.compile(dynamic=False)

    def forward(self, images: Tensor, rows: Tensor, masks: Tensor, boxes: Tensor, weights: Tensor) -> dict:
        inside, tags, log_reaches, quality = self.net(images, rows)
        numbers = masks.long()
        weight_map = weights.gather(1, numbers.flatten(1)).view_as(inside)
        # An error beside an object costs it as much as one within.
        near = functional.max_pool2d(functional.max_pool2d(weight_map, CELL), 3, 1, 1)
        near = functional.interpolate(near[:, None], scale_factor=CELL)[:, 0]
        covering = functional.binary_cross_entropy_with_logits(
            inside, (masks > 0).float(), near + _BACKDROP_WEIGHT, reduction="sum"
        )

        pixels = masks.flatten().nonzero()[::_SAMPLED, 0]
        scene, row, column = torch.unravel_index(pixels, masks.shape)
        row, column, number = row // CELL, column // CELL, numbers.flatten()[pixels]
        cells = (scene * quality.shape[1] + row) * quality.shape[2] + column
        weight, objects = _SAMPLED * weights[scene, number], torch.count_nonzero(weights).clamp(min=1)
        votes = boxes_at(log_reaches.flatten(0, 2).index_select(0, cells), row, column)
        overlap = box_iou(votes, boxes[scene, number])
        judging = functional.binary_cross_entropy_with_logits(
            quality.flatten().index_select(0, cells), overlap.detach(), weight, reduction="sum"
        )

        own, owners = tags.flatten(0, 2).index_select(0, pixels), scene * weights.shape[1] + number
        means = mean_tags(own, owners, weights.numel())
        logits = belonging(votes, own, boxes[scene], means.view(*weights.shape, -1).index_select(0, scene))
        parting = functional.cross_entropy(logits - 1e4 * (weights[scene] == 0), number, reduction="none")
        return {
            "inside": 2 * covering / objects,
            "box": -(weight * (overlap + 1e-4).log()).sum() / objects,
            "quality": 0.3 * judging / objects,
            "tag": 1.5 * _SAMPLED * (near.flatten()[pixels] * parting).sum() / objects,
        }

    def save(self, path: Path, card: Card) -> None:
        VotingSegmenter(self.net).save(path, card)

    def validate(self) -> dict[str, float]:
        segmenter, scores = VotingSegmenter(self.net), []
        for image, masks, _ in validation_scenes(self._recipe.objects[-1], min(300, self._recipe.steps)):
            scores.append(matched_iou(masks, segmenter(image[None])[0]))
        return {"mIoU": float(np.mean(scores))}
