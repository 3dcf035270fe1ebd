"""Where networks run."""

from functools import cached_property, partial
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from lsme_env.scenes.errors import UserError

_USUAL_ROWS = 577
"""Tokens in a call. It is only a hint."""


def choose_device(name: str | None = None) -> torch.device:
    """The named device, or CUDA when there is one."""
    try:
        return torch.empty(0, device=name or ("cuda" if torch.cuda.is_available() else "cpu")).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UserError(f"cannot use device {name!r}, so try 'cpu': {str(error).splitlines()[0]}") from error


def fast_dtype(device: torch.device) -> torch.dtype:
    """The narrowest floats that a device multiplies in hardware."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.get_device_capability(device)[0] >= 8 else torch.float16
    return torch.bfloat16 if device.type == "cpu" and torch.cpu._is_avx512_bf16_supported() else torch.float32


def mixed_precision(device: torch.device) -> torch.autocast:
    """A context in which networks multiply in `fast_dtype`."""
    dtype = fast_dtype(device)
    return torch.autocast(device.type, dtype if dtype != torch.float32 else None, dtype != torch.float32)


def made_fast(network: Any, device: torch.device) -> Any:
    """The same network, on a device and in `fast_dtype`, for inference only."""
    network.to(device, dtype := fast_dtype(device))
    for module in network.modules():
        if device.type == "cpu" and type(module) is torch.nn.Linear:
            faster = partial(_linear_as_convolution, module) if dtype == torch.float32 else _Packed(module)
            module.forward = faster  # type: ignore[assignment]
    return network


class _Packed:
    """A bfloat16 layer's sums, with its weights put in oneDNN's order once and not at every call."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        self._layer = layer

    @cached_property
    def _weights(self) -> Tensor:
        return torch.ops.mkldnn._reorder_linear_weight(self._layer.weight, _USUAL_ROWS)

    def __call__(self, x: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(x, self._weights, self._layer.bias, "none", [], "")

    def __getstate__(self) -> dict[str, Any]:
        """Such weights cannot be pickled."""
        return {"_layer": self._layer}


def _linear_as_convolution(layer: torch.nn.Linear, x: Tensor) -> Tensor:
    """The same sums in float32, but through oneDNN, which is nearly twice as fast as MKL on AMD processors."""
    channels_last = x.reshape(1, 1, -1, x.shape[-1]).permute(0, 3, 1, 2)
    # Dilation changes nothing in a 1 × 1 kernel, but without it torch goes back to MKL when it has one thread.
    sums = functional.conv2d(channels_last, layer.weight[..., None, None], layer.bias, dilation=2)
    return sums.permute(0, 2, 3, 1).reshape(*x.shape[:-1], -1)
