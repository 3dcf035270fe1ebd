"""Finding objects: the network's pixels vote for boxes, and those that agree are one object."""

import json
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor
from torch.nn import functional

from lsme_env.agents.devices import choose_device
from lsme_env.agents.segmenter_net import CELL, SIDE, SegmenterNet, box_iou, boxes_at
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import atomic

SHIPPED = {"nonsense": Path(__file__).parent / "weights/segmenter.safetensors"}
_FORMAT = "lsme-segmenter/1"

_MOST_VOTERS = 600
_MOST_OBJECTS = 24
_AGREE, _SAME = 0.7, 0.35
"""IoUs above which a vote supports a box, and is too like it to start another."""
_LEAST_CELLS = 6
_LEAST_FILL = 0.12
"""Of a box, by its supporters. Stray votes where two objects meet fill less."""


class Segmenter(Protocol):
    def __call__(self, images: np.ndarray) -> np.ndarray:
        """(N, S, S, 3) uint8 to (N, S, S) uint8 object numbers, 0 for the backdrop."""


class BoxSegmenter:
    """Our segmenter. It knows no categories."""

    def __init__(self, net: SegmenterNet) -> None:
        self._net = net.eval()

    @classmethod
    def load(cls, name: str = "nonsense", device: str | None = None) -> "BoxSegmenter":
        """`name` is one of `SHIPPED`, or a file from `lsme train segmenter`."""
        path, net = SHIPPED.get(name) or Path(name).expanduser(), SegmenterNet()
        cure = f"choose {', '.join(SHIPPED)}, or a file from `lsme train segmenter`"
        try:
            with safe_open(path, "pt") as file:
                if (found := (file.metadata() or {}).get("format")) != _FORMAT:
                    raise UserError(f"{name} has format {found!r}, not {_FORMAT!r}: {cure}")
                net.load_state_dict({key: file.get_tensor(key) for key in net.state_dict()})
        except (OSError, SafetensorError) as error:
            raise UserError(f"cannot read the segmenter {name!r} ({error}): {cure}") from error
        return cls(net.to(choose_device(device)))

    def save(self, path: Path, recipe: dict[str, Any]) -> None:
        """Write the weights as float16, with a note of how they were trained."""
        state = self._net.state_dict()
        tensors = {
            key: (t.half() if t.is_floating_point() else t).cpu().contiguous() for key, t in state.items()
        }
        with atomic(path) as temporary:
            temporary.write_bytes(save(tensors, {"format": _FORMAT, "recipe": json.dumps(recipe)}))

    @torch.inference_mode()
    def __call__(self, images: np.ndarray) -> np.ndarray:
        size, maps = images.shape[1], []
        for batch in torch.tensor(images).split(16):
            pixels = batch.to(next(self._net.parameters()).device).permute(0, 3, 1, 2) / 255
            logits, reaches = self._net(functional.interpolate(pixels, SIDE, mode="bilinear", antialias=True))
            cells = functional.max_pool2d(logits, CELL).cpu() > 0
            numbers = torch.stack([_group(*one) for one in zip(cells, reaches.cpu(), strict=True)])
            inside = functional.interpolate(logits[:, None], size, mode="bilinear", antialias=True).cpu() > 0
            maps.append(functional.interpolate(numbers[:, None], size, mode="nearest-exact") * inside)
        return torch.cat(maps)[:, 0].numpy()


def _group(cells: Tensor, log_reaches: Tensor) -> Tensor:
    """Number the cells that are on objects, by the box that each agrees with most."""
    rows, columns = cells.nonzero(as_tuple=True)
    votes = boxes_at(log_reaches[:, rows, columns].T, rows, columns)
    step = 1 + len(votes) // _MOST_VOTERS
    voters = votes[::step]
    agrees = (box_iou(voters[:, None], voters) > _AGREE).float()

    boxes, free = [], torch.ones(len(voters))
    for _ in range(_MOST_OBJECTS):
        support = (agrees @ free) * free * step
        if not len(support) or support.max() < _LEAST_CELLS:
            break
        supporters = agrees[support.argmax()] * free > 0
        box = voters[supporters].mean(dim=0)
        if support.max() >= _LEAST_FILL * (box[2:] - box[:2]).prod():
            boxes.append(box)
        free[supporters | (box_iou(voters, box) > _SAME)] = 0

    numbers = torch.zeros(cells.shape, dtype=torch.uint8)
    if boxes:
        best, index = box_iou(votes[:, None], torch.stack(boxes)).max(dim=1)
        numbers[rows, columns] = ((index + 1) * (best > 0.05)).byte()
    return numbers
