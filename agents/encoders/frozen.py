"""A backbone made ready to encode, as fast as the device allows."""

import zlib
from functools import cached_property, partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lsme_env.agents.devices import choose_device, fast_dtype
from lsme_env.agents.encoders.backbone import Backbone
from lsme_env.agents.weight_files import fingerprint

_PIXELS_AT_ONCE = {"cpu": 4 * 224**2, "other": 128 * 224**2}
"""A CPU is fastest with batches that fit its cache, and a GPU with large ones."""


class Frozen:
    """Maps (N, S, S, 3) uint8 pictures to (N, D) float32 features."""

    def __init__(self, backbone: Backbone, device: str | None = None) -> None:
        self.device = choose_device(device)
        self.backbone = backbone.to(self.device).eval()
        backbone.model.to(dtype := fast_dtype(self.device))
        if self.device.type == "cpu" and dtype == torch.float32:
            for module in backbone.modules():
                if type(module) is torch.nn.Linear:
                    module.forward = partial(_linear_as_convolution, module)  # type: ignore[method-assign]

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


def _linear_as_convolution(layer: torch.nn.Linear, x: Tensor) -> Tensor:
    """The same sums in float32, but through oneDNN, which is nearly twice as fast as MKL on AMD processors."""
    channels_last = x.reshape(1, 1, -1, x.shape[-1]).permute(0, 3, 1, 2)
    # Dilation changes nothing in a 1 × 1 kernel, but without it torch goes back to MKL when it has one thread.
    sums = functional.conv2d(channels_last, layer.weight[..., None, None], layer.bias, dilation=2)
    return sums.permute(0, 2, 3, 1).reshape(*x.shape[:-1], -1)
