"""Where networks run."""

import torch

from lsme_env.scenes.errors import UserError


def choose_device(name: str | None = None) -> torch.device:
    """The named device, or CUDA when there is one."""
    try:
        return torch.empty(0, device=name or ("cuda" if torch.cuda.is_available() else "cpu")).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UserError(f"cannot use device {name!r}, so try 'cpu': {str(error).splitlines()[0]}") from error
