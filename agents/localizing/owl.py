"""OWL-ViT and OWLv2 without their text: a box and a token for every patch of a picture."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
import transformers
from PIL import Image
from torch.nn import functional
from transformers.utils.constants import OPENAI_CLIP_MEAN, OPENAI_CLIP_STD

from lsme_env.agents.devices import choose_device, made_fast
from lsme_env.agents.hub import configured, pretrained, source_of
from lsme_env.agents.weight_files import fingerprint
from lsme_env.boxes import areas
from lsme_env.scenes.errors import UserError

USUAL_MODEL = "google/owlvit-base-patch32"
_CLASSES = {"owlvit": "OwlViTForObjectDetection", "owlv2": "Owlv2ForObjectDetection"}
_TYPICAL = 0.3


class Tokens(NamedTuple):
    """What a detector predicts for one picture, whatever is sought in it."""

    boxes: np.ndarray
    """(N, 4), in fractions of the picture."""
    features: np.ndarray
    """(N, D) unit vectors: the class head's embeddings."""
    shifts: np.ndarray
    """(N,): what the class head adds to every cosine. It is highest on whole objects."""
    objectness: np.ndarray
    """(N,): OWLv2's own. OWL-ViT has none, so its shifts stand in, lowered for tokens that are like the mean."""


class Detector:
    """Maps an RGB picture of any shape to its `Tokens`."""

    def __init__(self, name: str = USUAL_MODEL, device: str | None = None) -> None:
        self.device, source = choose_device(device), source_of(name, {})
        if (kind := configured(source).model_type) not in _CLASSES:
            raise UserError(f"{name} is a {kind} model: choose an OWL-ViT or OWLv2, such as {USUAL_MODEL}")
        self._model = model = pretrained(getattr(transformers, _CLASSES[kind]), source)
        self._is_v2, self._side = kind == "owlv2", model.config.vision_config.image_size
        if self.device.type == "cpu":
            model.set_attn_implementation("eager")
        del (towers := getattr(model, kind)).text_model
        model.to(self.device)
        # The heads stay in float32: a bfloat16 box would be out by pixels.
        last_norm = made_fast(towers.vision_model, self.device).post_layernorm.float()
        last_norm.register_forward_pre_hook(_widened)

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever the tokens could."""
        return fingerprint(self._model, __file__)

    @torch.inference_mode()
    def __call__(self, picture: Image.Image) -> Tokens:
        pixels, shares = self._square(picture)
        planes = torch.tensor(np.asarray(pixels), device=self.device).permute(2, 0, 1)[None] / 255
        mean, std = (planes.new_tensor(one)[:, None, None] for one in (OPENAI_CLIP_MEAN, OPENAI_CLIP_STD))
        grid, _ = self._model.image_embedder((planes - mean) / std)
        embeddings, head = grid.flatten(1, 2), self._model.class_head
        middles, sizes = self._model.box_predictor(embeddings, grid)[0].chunk(2, dim=1)
        shifts = head.logit_shift(embeddings)[0, :, 0]
        features = functional.normalize(head.dense0(embeddings)[0])
        if self._is_v2:
            objectness = self._model.objectness_predictor(embeddings)[0]
        else:
            objectness = shifts - _TYPICAL * features @ functional.normalize(features.mean(dim=0), dim=0)
        parts = torch.cat([middles - sizes / 2, middles + sizes / 2], dim=1), features, shifts, objectness
        corners, *rest = (part.cpu().numpy() for part in parts)
        boxes = (corners / np.tile(shares, 2)).clip(0, 1)
        # Some lie wholly in the padding. The first is kept in any case, so that there is one.
        kept = areas(boxes) > 0
        kept[0] |= not kept.any()
        return Tokens(*(part[kept] for part in (boxes, *rest)))

    def _square(self, picture: Image.Image) -> tuple[Image.Image, np.ndarray]:
        """The model's input, and the shares of its width and height that the picture fills.

        OWL-ViT stretches a picture, and OWLv2 pads it below or on the right.
        """
        side = self._side
        if not self._is_v2:
            return picture.resize((side, side), Image.Resampling.BICUBIC), np.ones(2)
        width, height = (math.ceil(side * length / max(picture.size)) for length in picture.size)
        square = Image.new("RGB", (side, side))
        square.paste(picture.resize((width, height), Image.Resampling.BILINEAR))
        return square, np.array([width, height]) / side


def _widened(layer: torch.nn.Module, given: tuple[torch.Tensor]) -> torch.Tensor:
    return given[0].float()
