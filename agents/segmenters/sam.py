"""Segment Anything's automatic masks: a grid of points is prompted, and the sure, stable masks are kept."""

import numpy as np
import torch
import transformers
from torch.nn import functional

from lsme_env.agents.devices import choose_device, mixed_precision
from lsme_env.agents.hub import IMAGENET, pretrained, source_of
from lsme_env.agents.segmenters.clean_up import cleaned_up, resized
from lsme_env.agents.weight_files import fingerprint

_GRID = 16
_POINTS_AT_ONCE = 32
_LEAST_PREDICTED_IOU, _LEAST_STABILITY = 0.88, 0.95
"""SAM's own settings. Stability is the IoU of a mask cut at logits of 1 and of -1."""


class SamSegmenter:
    """It segments all that there is. Masks that touch two sides of the frame are taken for floor or walls."""

    def __init__(self, model: str | None = None, device: str | None = None) -> None:
        self._device = choose_device(device)
        self._model = pretrained(transformers.SamModel, source_of(model or "facebook/sam-vit-base"))
        self._model.to(self._device)
        self.fingerprint = fingerprint(self._model, __file__)

    @torch.inference_mode()
    def __call__(self, images: np.ndarray) -> np.ndarray:
        with mixed_precision(self._device):
            return np.stack([resized(self._one(image), len(image)) for image in images])

    def _one(self, image: np.ndarray) -> np.ndarray:
        side = self._model.config.vision_config.image_size
        pixels = (image / 255 - IMAGENET["image_mean"]) / IMAGENET["image_std"]
        planes = torch.tensor(pixels, dtype=torch.float32, device=self._device).permute(2, 0, 1)[None]
        embeddings = self._model.get_image_embeddings(functional.interpolate(planes, side, mode="bilinear"))
        steps = (torch.arange(_GRID, device=self._device) + 0.5) * side / _GRID

        masks, confidences = [], []
        for points in torch.cartesian_prod(steps, steps).split(_POINTS_AT_ONCE):
            found = self._model(image_embeddings=embeddings, input_points=points[None, :, None])
            logits, scores = found.pred_masks.flatten(0, 2), found.iou_scores.flatten().float()
            inside = logits > 0
            sides = sum(
                edge.any(dim=1) for edge in (inside[:, 0], inside[:, -1], inside[..., 0], inside[..., -1])
            )
            stable = (logits > 1).sum(dim=(1, 2)) >= _LEAST_STABILITY * (logits > -1).sum(dim=(1, 2))
            kept = stable & (scores >= _LEAST_PREDICTED_IOU) & (sides < 2)
            masks.append(inside[kept])
            confidences.append(scores[kept])
        return cleaned_up(torch.cat(masks).cpu().numpy(), torch.cat(confidences).cpu().numpy())
