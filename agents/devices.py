"""Where networks run."""

import torch

from lsme_env.scenes.errors import UserError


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
