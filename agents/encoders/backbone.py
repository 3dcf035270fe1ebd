"""Pretrained vision models behind one call."""

import inspect
from typing import Any

import torch
import transformers
from torch import Tensor, nn
from torch.nn import functional
from transformers.utils.constants import OPENAI_CLIP_MEAN, OPENAI_CLIP_STD

from lsme_env.agents.hub import IMAGENET, MODELS, UNUSED, preprocessing, pretrained, source_of
from lsme_env.scenes.errors import UserError

_STATISTICS = {
    "clip": {"image_mean": OPENAI_CLIP_MEAN, "image_std": OPENAI_CLIP_STD},
    "siglip": {"image_mean": [0.5] * 3, "image_std": [0.5] * 3},
}
"""For a folder that does not state a model's own."""


class Backbone(nn.Module):
    """A vision model's global output: its class token or pooled features, or CLIP's image embedding."""

    mean: Tensor
    std: Tensor

    def __init__(self, name: str, side: int = 224) -> None:
        """Pictures are resized to `side` pixels."""
        super().__init__()
        self.source, self.side = source_of(name), side
        self.model = model = pretrained(transformers.AutoModel, self.source)
        self._is_dual = hasattr(model, "get_image_features")
        accepted = inspect.signature(model.get_image_features if self._is_dual else model.forward).parameters
        if "pixel_values" not in accepted:
            raise UserError(
                f"{name} is a {type(model).__name__}, which takes no images: choose a vision model"
            )
        self._options = {"interpolate_pos_encoding": True} if "interpolate_pos_encoding" in accepted else {}
        for part in UNUSED:
            if hasattr(model, part):
                delattr(model, part)
        # A ViT's pooler is a layer for fine-tuning, which DINO never trained.
        if hasattr(getattr(model, "pooler", None), "dense"):
            model.pooler = None
        # On a CPU, torch's fused attention is half as fast in bfloat16 as the plain sums.
        if not torch.cuda.is_available():
            model.set_attn_implementation("eager")
        stated = preprocessing(self.source)
        for key, usual in _STATISTICS.get(model.config.model_type.partition("_")[0], IMAGENET).items():
            values = 255 * torch.tensor(stated.get(key) or usual).reshape(-1, 1, 1)
            self.register_buffer(key.removeprefix("image_"), values, persistent=False)
        self.has_class_token = any(name.endswith("cls_token") for name, _ in model.named_parameters())
        # A masked autoencoder hides patches at random, even when it is not training.
        if hasattr(model.config, "mask_ratio"):
            model.config.mask_ratio = 0.0
        if self.source not in MODELS.values():
            self._try_out()

    @torch.no_grad()
    def _try_out(self) -> None:
        try:
            self(torch.zeros(1, self.side, self.side, 3))
        except (AttributeError, RuntimeError, TypeError, ValueError) as error:
            raise UserError(
                f"{self.source} cannot encode a plain picture of {self.side} pixels ({error}): "
                "call it from a function of your own, and pass that as the encoder"
            ) from error

    def load_published(self, tensors: dict[str, Tensor]) -> bool:
        """Take weights that go by the names in the model's own files. False if they do not fit it."""
        try:
            whole = pretrained(type(self.model), None, config=self.model.config, state_dict=tensors)
        except UserError:
            return False
        self.model.load_state_dict(whole.state_dict(), strict=False)
        return True

    def outputs(self, pictures: Tensor, *, resize: bool = True) -> Any:
        """All that the model returns for (N, H, W, 3) uint8 pictures."""
        pixels = pictures.permute(0, 3, 1, 2).float()
        # The stock preprocessing would crop the border, and the objects there, away.
        if resize and pixels.shape[2:] != (self.side, self.side):
            pixels = functional.interpolate(pixels, self.side, mode="bicubic", antialias=True)
        pixels = ((pixels - self.mean) / self.std).to(self.model.dtype)
        run = self.model.get_image_features if self._is_dual else self.model
        return run(pixel_values=pixels, **self._options)

    def forward(self, pictures: Tensor) -> Tensor:
        """(N, D) float32."""
        outputs = self.outputs(pictures)
        if (pooled := outputs.get("pooler_output")) is not None:
            return pooled.flatten(1).float()
        hidden = outputs.last_hidden_state.float()
        if hidden.ndim == 4:
            return hidden.mean(dim=(2, 3))
        return hidden[:, 0] if self.has_class_token else hidden.mean(dim=1)

    def speed_up(self) -> None:
        """Compile its blocks. They are alike, so one compilation serves all."""
        lists = [module for module in self.modules() if isinstance(module, nn.ModuleList)]
        for block in max(lists, key=len, default=[]):
            block.compile(dynamic=False)
