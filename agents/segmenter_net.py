"""A small U-Net in which each pixel says whether it is on an object, and where that object's box is."""

import torch
from torch import Tensor, nn
from torch.nn import functional

SIDE = 224
CELL = 2
"""Boxes are predicted for cells this many pixels wide."""

_DOWN = (16, 32, 64, 128, 160)
_UP = (16, 32, 64, 96)


def _conv(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True)
    )


class _Residual(nn.Module):
    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(*(_conv(width, width) for _ in range(depth)))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.layers(x)


class SegmenterNet(nn.Module):
    """1.3 million weights."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList([_conv(3, _DOWN[0], 2)])
        for level in range(1, len(_DOWN)):
            self.down.append(
                nn.Sequential(
                    _conv(_DOWN[level - 1], _DOWN[level], 2), _Residual(_DOWN[level], min(level, 2))
                )
            )
        below = (*_UP[1:], _DOWN[-1])
        self.narrow = nn.ModuleList(nn.Conv2d(a, b, 1) for a, b in zip(below, _DOWN, strict=False))
        self.up = nn.ModuleList(_conv(a, b) for a, b in zip(_DOWN, _UP, strict=False))
        self.coarse_boxes = nn.Conv2d(_UP[1], 4, 1)
        self.head = nn.Conv2d(_UP[0], CELL * CELL + 4, 1)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """From (N, 3, H, W) in 0 to 1: (N, H, W) logits, and (N, 4, H / 2, W / 2) logs of the distances in cells
        from each cell to its object's left, top, right and bottom."""
        x, skips = 4 * pixels - 2, []
        for layer in self.down:
            skips.append(x := layer(x))
        for level in reversed(range(len(self.up))):
            coarse = x
            x = self.up[level](skips[level] + functional.interpolate(self.narrow[level](x), scale_factor=2))
        inside, detail = self.head(x).float().split([CELL * CELL, 4], dim=1)
        reaches = detail + functional.interpolate(
            self.coarse_boxes(coarse).float(), scale_factor=2, mode="bilinear"
        )
        return functional.pixel_shuffle(inside, CELL)[:, 0], reaches + 2.5


def boxes_at(log_reaches: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    """(K, 4) boxes in cells, as left, top, right and bottom, from the (K, 4) predictions of some cells."""
    centres = torch.stack([columns, rows, columns, rows], dim=1) + 0.5
    return centres + log_reaches.clamp(max=6).exp() * log_reaches.new_tensor([-1, -1, 1, 1])


def box_iou(a: Tensor, b: Tensor) -> Tensor:
    """Of boxes in the last axis, broadcast over the others."""

    def area(low: Tensor, high: Tensor) -> Tensor:
        sides = (high - low).clamp(min=0)
        return sides[..., 0] * sides[..., 1]

    shared = area(torch.maximum(a[..., :2], b[..., :2]), torch.minimum(a[..., 2:], b[..., 2:]))
    return shared / (area(a[..., :2], a[..., 2:]) + area(b[..., :2], b[..., 2:]) - shared)
