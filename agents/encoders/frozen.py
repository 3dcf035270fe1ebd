"""A backbone made ready to encode, as fast as the device allows."""

import zlib
from functools import cached_property

import numpy as np
import torch

from lsme_env.agents.devices import choose_device, made_fast
from lsme_env.agents.encoders.backbone import Backbone
from lsme_env.agents.weight_files import fingerprint

_PIXELS_AT_ONCE = {"cpu": 4 * 224**2, "other": 128 * 224**2}
"""A CPU is fastest with batches that fit its cache, and a GPU with large ones."""


class Frozen:
    """Maps (N, S, S, 3) uint8 pictures to (N, D) float32 features."""

    def __init__(self, backbone: Backbone, device: str | None = None) -> None:
        self.device = choose_device(device)
        self.backbone = backbone.to(self.device).eval()
        made_fast(backbone.model, self.device)

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever the features could."""
        config = self.backbone.model.config.to_json_string()
        return f"{fingerprint(self.backbone, __file__)}/{self.backbone.side}/{zlib.crc32(config.encode())}"

    @torch.inference_mode()
    def __call__(self, pictures: np.ndarray) -> np.ndarray:
        at_once = _PIXELS_AT_ONCE["cpu" if self.device.type == "cpu" else "other"] // self.backbone.side**2
        batches = torch.from_numpy(pictures).split(max(1, at_once))
        return torch.cat([self.backbone(batch.to(self.device)) for batch in batches]).cpu().numpy()
