"""A small U-Net in which each pixel says whether it is on an object, and which."""

from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

SIDE = 224
CELL = 2
"""Boxes are predicted for cells this many pixels wide."""

_DOWN = (32, 32, 96, 160, 192)
_DEPTH = (0, 1, 2, 2, 2)
_UP = (32, 32, 64, 128)
_TAG = 4
_BOX_WEIGHT = 2.0
"""Of the log of a box's IoU, against the squared distance between tags."""


class Prediction(NamedTuple):
    """For N images of H × W pixels, and so h × w cells."""

    inside: Tensor
    """(N, H, W) logits of being on an object."""
    tags: Tensor
    """(N, H, W, 4): alike within an object, and unlike those of its neighbours."""
    log_reaches: Tensor
    """(N, h, w, 4): logs of the distances in cells to the object's left, top, right and bottom."""
    quality: Tensor
    """(N, h, w) logits of that box's IoU with the true one."""


class _Conv(nn.Module):
    """A convolution, batch norm and ReLU. Its weights are a matrix, which is what the Muon optimiser takes."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1, size: int = 3) -> None:
        super().__init__()
        self.matrix = nn.Parameter(torch.randn(outputs, size * size * inputs) / (size * inputs**0.5))
        self.norm, self.stride, self.size = nn.BatchNorm2d(outputs), stride, size

    def forward(self, x: Tensor) -> Tensor:
        kernel = self.matrix.view(len(self.matrix), self.size, self.size, -1).permute(0, 3, 1, 2)
        return self.norm(functional.conv2d(x, kernel, None, self.stride, (self.size - 1) // 2)).relu_()


class _Stage(nn.Module):
    """A convolution, and a residual branch of `depth` more."""

    def __init__(self, first: _Conv, depth: int) -> None:
        super().__init__()
        width = len(first.matrix)
        self.first, self.branch = first, nn.Sequential(*(_Conv(width, width) for _ in range(depth)))

    def forward(self, x: Tensor) -> Tensor:
        x = self.first(x)
        return x + self.branch(x) if len(self.branch) else x


class SegmenterNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        firsts = [_Conv(4, _DOWN[0], 2, 4), *(_Conv(a, b, 2) for a, b in pairwise(_DOWN))]
        self.down = nn.ModuleList(map(_Stage, firsts, _DEPTH))
        below = (*_UP[1:], _DOWN[-1])
        self.narrow = nn.ModuleList(nn.Conv2d(a, b, 1) for a, b in zip(below, _DOWN, strict=False))
        self.up = nn.ModuleList(
            _Stage(_Conv(_DOWN[level], _UP[level]), int(level == 0)) for level in range(len(_UP))
        )
        self.coarse = nn.Conv2d(_UP[1], 4 + _TAG, 1)
        self.fine = nn.Conv2d(_UP[0], 5 + CELL * CELL * (1 + _TAG), 1)

    def forward(self, pixels: Tensor, rows: Tensor) -> Prediction:
        """`pixels` is (N, H, W, 3), from 0 to 255, and `rows` (N, H): where each row lies in a frame of `SIDE`."""
        heights = rows[:, :, None, None].expand(*pixels.shape[:3], 1)
        x, skips = torch.cat([pixels / 64 - 2, heights / (SIDE / 4) - 2], dim=3).permute(0, 3, 1, 2), []
        for layer in self.down:
            skips.append(x := layer(x))
        for level in reversed(range(len(self.up))):
            below = x
            x = self.up[level](skips[level] + _doubled(self.narrow[level](x)))
        fine = self.fine(x).permute(0, 2, 3, 1).float()
        coarse = _doubled(self.coarse(below).float()).permute(0, 2, 3, 1)
        by_pixel = fine[..., 5:].unflatten(3, (CELL, CELL, 1 + _TAG))
        tags = by_pixel[..., 1:] + coarse[..., None, None, 4:]
        return Prediction(
            inside=by_pixel[..., 0].transpose(2, 3).reshape(pixels.shape[:3]),
            tags=tags.transpose(2, 3).reshape(*pixels.shape[:3], _TAG),
            log_reaches=fine[..., :4] + coarse[..., :4] + 2.5,
            quality=fine[..., 4],
        )


def _doubled(x: Tensor) -> Tensor:
    """Twice as high and wide. Compiled in bfloat16, torch 2.13's `interpolate` passes no gradient back."""
    count, channels, height, width = x.shape
    repeated = x.permute(0, 2, 3, 1)[:, :, None, :, None].expand(-1, -1, 2, -1, 2, -1)
    return repeated.reshape(count, 2 * height, 2 * width, channels).permute(0, 3, 1, 2)


def boxes_at(log_reaches: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    """(K, 4) boxes in cells, as left, top, right and bottom, from the (K, 4) predictions of some cells."""
    centres = torch.stack([columns, rows, columns, rows], dim=1) + 0.5
    return centres + log_reaches.clamp(max=6).exp() * log_reaches.new_tensor([-1, -1, 1, 1])


def box_iou(a: Tensor, b: Tensor) -> Tensor:
    """Of boxes in the last axis, broadcast over the others."""
    (left, top, right, bottom), (left_b, top_b, right_b, bottom_b) = a.unbind(-1), b.unbind(-1)
    width = (torch.minimum(right, right_b) - torch.maximum(left, left_b)).clamp(min=0)
    shared = width * (torch.minimum(bottom, bottom_b) - torch.maximum(top, top_b)).clamp(min=0)
    return shared / ((right - left) * (bottom - top) + (right_b - left_b) * (bottom_b - top_b) - shared)


def belonging(votes: Tensor, tags: Tensor, object_boxes: Tensor, object_tags: Tensor) -> Tensor:
    """(P, K) logits of which object a pixel is on, from its (P, 4) box and tag and the objects' (..., K, 4)."""
    overlap = box_iou(votes[:, None], object_boxes)
    return _BOX_WEIGHT * (overlap + 1e-3).log() - (tags[:, None] - object_tags).square().sum(dim=-1)


def mean_tags(tags: Tensor, owners: Tensor, count: int) -> Tensor:
    """(count, 4), from the (P, 4) tags of some pixels and the (P,) objects that they are on."""
    sums = tags.new_zeros(count, tags.shape[1]).index_add(0, owners, tags)
    return sums / owners.bincount(minlength=count).clamp(min=1)[:, None]
