"""The files that `lsme train encoder` writes: a LoRA or whole weights, and the name of the model beneath."""

from pathlib import Path
from tempfile import TemporaryDirectory

from safetensors.torch import load_file

from lsme_env.agents.encoders import lora
from lsme_env.agents.encoders.backbone import Backbone
from lsme_env.agents.views import VIEWS
from lsme_env.agents.weight_files import Card, read_weights, write_weights
from lsme_env.scenes.errors import UserError

_FORMAT = "lsme-encoder/1"


def save_tuned(path: Path, backbone: Backbone, view: str, card: Card) -> None:
    """`view` is the one of `VIEWS` that it was tuned on."""
    tensors = adapters = lora.adapters(backbone)
    if not adapters:
        # The library saves weights under their published names, which every version of it reads.
        with TemporaryDirectory() as folder:
            backbone.model.save_pretrained(folder)
            tensors = {
                key: tensor.clone() for key, tensor in load_file(Path(folder, "model.safetensors")).items()
            }
    notes = {"model": backbone.source, "view": view, "lora": bool(adapters)}
    # Full tuning moves weights by less than float16 can tell.
    write_weights(path, _FORMAT, tensors, card | notes, half=bool(adapters))


def load_tuned(path: Path, model: str | None = None) -> tuple[Backbone, str]:
    """A tuned backbone, and its view. `model` is a copy to use in place of the one that the file names."""
    tensors, card = read_weights(path, _FORMAT, "pass a file from `lsme train encoder`")
    backbone = Backbone(model or card["model"], VIEWS[card["view"]][1])
    if not (lora.merge(backbone, tensors) if card["lora"] else backbone.load_published(tensors)):
        raise UserError(f"{path.name} was tuned from {card['model']}, and does not fit {backbone.source}")
    return backbone, card["view"]
