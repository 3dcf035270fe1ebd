"""Weights on disk: safetensors, with a format's name and version and a card in the metadata."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from lsme_env.agents.devices import fast_dtype
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import atomic

SHIPPED = Path(__file__).with_name("weights")

Card = dict[str, Any]
"""How some weights were made."""


def fingerprint(network: nn.Module, source: str) -> str:
    """A digest of a network's weights and device, and of the code in the folder of the `source` file."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(Path(source).parent.glob("*.py"))))
    for tensor in (*network.parameters(), *network.buffers()):
        digest.update(tensor.detach().cpu().flatten().view(torch.uint8).numpy().data)
    return f"{digest.hexdigest()}/{torch.__version__}/{tensor.device.type}/{fast_dtype(tensor.device)}"


def write_weights(path: Path, kind: str, tensors: Mapping[str, Tensor], card: Card, *, half: bool) -> None:
    """`kind` is the format, such as "lsme-segmenter/1"."""
    stored = {
        key: (tensor.half() if half and tensor.is_floating_point() else tensor).detach().cpu().contiguous()
        for key, tensor in tensors.items()
    }
    with atomic(path) as temporary:
        temporary.write_bytes(save(stored, {"format": kind, "card": json.dumps(card)}))


def read_weights(path: Path, kind: str, cure: str) -> tuple[dict[str, Tensor], Card]:
    """The reverse of `write_weights`. `cure` ends the message if the file will not do."""
    try:
        with safe_open(path, "pt") as file:
            notes = file.metadata() or {}
            if notes.get("format") != kind:
                raise UserError(f"{path} has format {notes.get('format')!r}, not {kind!r}: {cure}")
            return {key: file.get_tensor(key) for key in file.keys()}, json.loads(notes["card"])  # noqa: SIM118
    except (OSError, SafetensorError, KeyError) as error:
        raise UserError(f"cannot read {path} ({error}): {cure}") from error
