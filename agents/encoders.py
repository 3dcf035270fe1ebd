"""Encoders, which turn pictures of objects into features."""

import hashlib
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import torch
import transformers
from safetensors import SafetensorError
from torch.nn import functional

from lsme_env.agents.devices import choose_device
from lsme_env.scenes.errors import UserError

MODELS = {"dinov2-small": "facebook/dinov2-small", "dinov2-base": "facebook/dinov2-base"}

_SIDE = 224
_MEAN, _STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class Encoder(Protocol):
    @property
    def fingerprint(self) -> str:
        """Changes whenever the features could."""

    def __call__(self, images: np.ndarray) -> np.ndarray:
        """(N, S, S, 3) uint8 to (N, D) float32 unit vectors."""


class Dinov2:
    """A frozen DINOv2's global output, at 224 pixels."""

    def __init__(self, name: str = "dinov2-small", device: str | None = None) -> None:
        """`name` is one of `MODELS`, or a folder that holds a copy of one."""
        self._device = choose_device(device)
        source = MODELS.get(name) or Path(name).expanduser()
        if isinstance(source, Path) and not (source / "config.json").is_file():
            raise UserError(
                f"unknown encoder {name!r}: choose {', '.join(MODELS)}, or a folder with a copy of one"
            )
        transformers.logging.disable_progress_bar()
        try:
            loaded: Any = transformers.Dinov2Model.from_pretrained(
                source, use_safetensors=True, dtype=torch.float32, output_loading_info=True
            )
        except (OSError, SafetensorError) as error:
            raise UserError(
                f"cannot load the model {source}: connect to huggingface.co, or pass a folder that holds its "
                "config.json and model.safetensors as the encoder"
            ) from error
        model, report = loaded
        if report["missing_keys"]:
            raise UserError(
                f"{source} is not a whole DINOv2 model: choose {', '.join(MODELS)}, or a copy of one"
            )
        self._model = model.to(self._device).eval()
        if self._device.type == "cpu":
            for module in self._model.modules():
                if isinstance(module, torch.nn.Linear):
                    module.forward = partial(_linear_as_convolution, module)  # type: ignore[method-assign]

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(Path(__file__).read_bytes() + self._model.config.to_json_string().encode())
        for tensor in self._model.state_dict().values():
            digest.update(tensor.cpu().contiguous().numpy())
        return f"{digest.hexdigest()}/{torch.__version__}/{self._device.type}"

    @torch.inference_mode()
    def __call__(self, images: np.ndarray) -> np.ndarray:
        features = []
        # A CPU is fastest with batches that fit its cache, and a GPU with large ones.
        for batch in torch.from_numpy(images).split(4 if self._device.type == "cpu" else 128):
            pixels = batch.to(self._device).permute(0, 3, 1, 2) / 255
            # The stock preprocessing would crop the border, and the objects there, away.
            pixels = functional.interpolate(pixels, _SIDE, mode="bicubic", antialias=True)
            pixels = (pixels - pixels.new_tensor(_MEAN)[:, None, None]) / pixels.new_tensor(_STD)[
                :, None, None
            ]
            features.append(functional.normalize(self._model(pixels).pooler_output))
        return torch.cat(features).cpu().numpy()


def _linear_as_convolution(layer: torch.nn.Linear, tokens: torch.Tensor) -> torch.Tensor:
    """The same sums in float32, but through oneDNN, which is nearly twice as fast as MKL on AMD processors."""
    channels_last = tokens[:, None].permute(0, 3, 1, 2)
    # Dilation changes nothing in a 1 × 1 kernel, but without it torch goes back to MKL when it has one thread.
    sums = functional.conv2d(channels_last, layer.weight[..., None, None], layer.bias, dilation=2)
    return sums.permute(0, 2, 3, 1)[:, 0]
