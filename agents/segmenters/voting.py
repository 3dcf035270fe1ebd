"""Our segmenter: the network's pixels vote for a box and a tag, and those that agree are one object."""

from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lsme_env.agents.devices import choose_device, mixed_precision
from lsme_env.agents.segmenters.clean_up import LEAST_CONFIDENCE, resized
from lsme_env.agents.segmenters.network import (
    CELL,
    SIDE,
    Prediction,
    SegmenterNet,
    belonging,
    box_iou,
    boxes_at,
    mean_tags,
)
from lsme_env.agents.weight_files import Card, fingerprint, read_weights, write_weights
from lsme_env.scenes.errors import UserError

_FORMAT = "lsme-segmenter/1"

_VOTERS = 200
_MOST_OBJECTS = 24
_AGREE, _SAME, _STRAY = 0.55, 0.25, 0.02
"""IoUs above which a vote supports a box, is too like it to start another, and can be part of its object."""
_ROUNDS = 2
_LEAST_FILL = 0.06
"""Of a box, by its supporters. Stray votes where two objects meet fill less."""
_SMALLEST_BOX = 30
"""Cells. A speck does not fill a box by voting for a tiny one."""


class VotingSegmenter:
    """It knows no categories."""

    def __init__(self, net: SegmenterNet) -> None:
        self._net = net.eval()

    @classmethod
    def load(cls, path: Path, device: str | None = None) -> "VotingSegmenter":
        """Read a file from `lsme train segmenter`."""
        net, cure = SegmenterNet(), "pass a file from `lsme train segmenter`"
        try:
            net.load_state_dict(read_weights(path, _FORMAT, cure)[0])
        except RuntimeError as error:
            raise UserError(f"{path} holds another network's weights: {cure}") from error
        return cls(net.to(choose_device(device)))

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever the masks could."""
        return fingerprint(self._net, __file__)

    def save(self, path: Path, card: Card) -> None:
        """Write the weights as float16, with a note of how they were trained."""
        write_weights(path, _FORMAT, self._net.state_dict(), card, half=True)

    @torch.inference_mode()
    def __call__(self, images: np.ndarray) -> np.ndarray:
        device, maps = next(self._net.parameters()).device, []
        for batch in torch.tensor(images).split(4 if device.type == "cpu" else 64):
            pixels = batch.to(device)
            if pixels.shape[1:3] != (SIDE, SIDE):
                planes = pixels.permute(0, 3, 1, 2).float()
                pixels = functional.interpolate(planes, SIDE, mode="bilinear", antialias=True).permute(
                    0, 2, 3, 1
                )
            with mixed_precision(device):
                predictions = self._net(pixels, torch.arange(SIDE, device=device).expand(len(batch), -1))
            maps += [
                _group(Prediction(*one)) for one in zip(*(part.cpu() for part in predictions), strict=True)
            ]
        return np.stack([resized(one.numpy(), images.shape[1]) for one in maps])


def _group(one: Prediction) -> Tensor:
    """One image's (SIDE, SIDE) object numbers."""
    numbers = torch.zeros(one.inside.shape, dtype=torch.uint8)
    rows, columns = (one.inside > 0).nonzero(as_tuple=True)
    cells = rows // CELL, columns // CELL
    votes, tags = boxes_at(one.log_reaches[cells], *cells), one.tags[rows, columns]
    if len(votes) and (found := _boxes(votes, one.quality[cells].sigmoid())):
        boxes = torch.stack(found)
        overlap, owners = box_iou(votes[:, None], boxes).max(dim=1)
        # Boxes tell objects apart only roughly where they meet. Each object's mean tag settles those pixels.
        for _ in range(_ROUNDS):
            means = mean_tags(tags, owners, len(boxes))
            owners = belonging(votes, tags, boxes, means).argmax(dim=1)
        numbers[rows, columns] = ((owners + 1) * (overlap > _STRAY)).byte()
    return numbers


def _boxes(votes: Tensor, quality: Tensor) -> list[Tensor]:
    """One for each object. Their masks cannot overlap, so the clean-up has none to merge."""
    # Voters are drawn by how much of their box they fill, so that a small object has as many as a large one.
    areas = CELL**2 * (votes[:, 2:] - votes[:, :2]).prod(dim=1).clamp(min=_SMALLEST_BOX)
    fills = (quality / areas).cumsum(0)
    each = fills[-1] / _VOTERS
    voters = torch.searchsorted(fills, (torch.arange(_VOTERS) + 0.5) * each)
    votes, quality = votes[voters], quality[voters]
    agrees = (box_iou(votes[:, None], votes) > _AGREE).float()

    boxes, free = [], torch.ones(_VOTERS)
    for _ in range(_MOST_OBJECTS):
        support, leader = ((agrees @ free) * free).max(dim=0)
        if support * each <= _LEAST_FILL:
            break
        supporters = agrees[leader] * free > 0
        box = votes[supporters].mean(dim=0)
        if quality[supporters].max() > LEAST_CONFIDENCE:
            boxes.append(box)
        free[supporters | (box_iou(votes, box) > _SAME)] = 0
    return boxes
