"""DINOv2's patch features, from one pass over a photo, and their means inside boxes."""

import math

import numpy as np
import torch
from PIL import Image
from torch.nn import functional

from lsme_env.agents.encoders.backbone import Backbone
from lsme_env.agents.encoders.frozen import Frozen
from lsme_env.scenes.errors import UserError

_PATCHES_A_SIDE = 24
_MOST_ASPECT = 4
_CORE = 0.8
"""Of a box's width and height. Its rim is mostly backdrop."""


class PatchEncoder:
    """Maps an RGB picture to (rows, columns, D) unit vectors, about as many whatever its shape."""

    def __init__(self, name: str, device: str | None) -> None:
        self._frozen = Frozen(Backbone(name), device)
        config = self._frozen.backbone.model.config
        if not config.model_type.startswith("dinov2"):
            raise UserError(f"{name} is a {config.model_type} model: choose a DINOv2, such as dinov2-small")
        self._patch_side = config.patch_size

    @torch.inference_mode()
    def __call__(self, picture: Image.Image) -> np.ndarray:
        stretch = math.sqrt(min(max(picture.width / picture.height, 1 / _MOST_ASPECT), _MOST_ASPECT))
        rows, columns = round(_PATCHES_A_SIDE / stretch), round(_PATCHES_A_SIDE * stretch)
        pixels = picture.resize(
            (columns * self._patch_side, rows * self._patch_side), Image.Resampling.BICUBIC
        )
        batch = torch.tensor(np.asarray(pixels), device=self._frozen.device)[None]
        patches = self._frozen.backbone.outputs(batch, resize=False).last_hidden_state[0, -rows * columns :]
        return functional.normalize(patches.float()).reshape(rows, columns, -1).cpu().numpy()


def pooled(patches: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """(N, D): the mean of the patches under the core of each box, each by the area that it covers."""
    rows, columns, _ = patches.shape
    weights = _cover(boxes[:, 1::2], rows)[:, :, None] * _cover(boxes[:, 0::2], columns)[:, None]
    return weights.reshape(len(boxes), -1).astype(np.float32) @ patches.reshape(rows * columns, -1)


def _cover(spans: np.ndarray, count: int) -> np.ndarray:
    """(N, count): how each span, in fractions, is shared among that many cells."""
    middles = count * spans.mean(axis=1, keepdims=True)
    reaches, edges = np.maximum(_CORE * count * np.diff(spans) / 2, 0.25), np.arange(count)
    lengths = (np.minimum(middles + reaches, edges + 1) - np.maximum(middles - reaches, edges)).clip(0)
    return lengths / lengths.sum(axis=1, keepdims=True)
