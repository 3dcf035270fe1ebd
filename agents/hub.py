"""Loading pretrained models from Hugging Face or a folder."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import SafetensorError

from lsme_env.scenes.errors import UserError

MODELS = {
    "dinov1-small": "facebook/dino-vits8",
    "dinov2-small": "facebook/dinov2-small",
    "dinov2-base": "facebook/dinov2-base",
    "dinov2-giant": "facebook/dinov2-giant",
    "clip-base": "openai/clip-vit-base-patch16",
}
IMAGENET = {"image_mean": (0.485, 0.456, 0.406), "image_std": (0.229, 0.224, 0.225)}
_CONVERSION = "DISABLE_SAFETENSORS_CONVERSION"
UNUSED = "text_model", "text_projection", "logit_scale", "logit_bias"


class Unavailable(UserError):
    """A model that cannot be had here."""


def source_of(name: str, known: Mapping[str, str] = MODELS) -> str:
    """A folder's absolute path, or a model's name on the hub."""
    if name in known:
        return known[name]
    if (folder := Path(name).expanduser()).is_dir():
        return str(folder.resolve())
    if re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name):
        return name
    choices = ", ".join([*known, "a Hugging Face model as owner/name"])
    raise UserError(f"unknown model {name!r}: choose {choices}, or a folder")


def configured(source: str) -> Any:
    """A model's settings."""
    with _loading(source):
        return _cached_first(transformers.AutoConfig.from_pretrained, source, trust_remote_code=False)


def pretrained(kind: Any, source: str | None, **options: Any) -> Any:
    """`kind.from_pretrained`, which here neither unpickles nor runs anything that a model's files hold."""
    with _loading(source):
        model, report = _cached_first(
            kind.from_pretrained,
            source,
            use_safetensors=True,
            trust_remote_code=False,
            dtype=torch.float32,
            output_loading_info=True,
            **options,
        )
    missing = (key for key in report["missing_keys"] if not key.startswith(("pooler.", *UNUSED)))
    if lacked := min(missing, default=None):
        raise UserError(f"{source} is not a whole {type(model).__name__}: it lacks {lacked}")
    return model.eval()


def preprocessing(source: str) -> dict[str, Any]:
    """What a model states of its pictures, if anything."""
    try:
        return _cached_first(transformers.ImageProcessingMixin.get_image_processor_dict, source)[0]
    except OSError:
        return {}


def _cached_first(load: Callable[..., Any], source: str | None, **options: Any) -> Any:
    """A model that is here is never asked after: with no network, that takes half a minute of retries."""
    try:
        return load(source, local_files_only=True, **options)
    except OSError:
        return load(source, **options)


@contextmanager
def _loading(source: str | None) -> Iterator[None]:
    transformers.logging.disable_progress_bar()
    verbosity = transformers.logging.get_verbosity()
    # It would list a classifier's unused head.
    transformers.logging.set_verbosity_error()
    # For a model with no safetensors, it would have a service convert them, and open a pull request on its page.
    hold_back = source not in MODELS.values() and _CONVERSION not in os.environ
    os.environ.update({_CONVERSION: "1"} if hold_back else {})
    try:
        yield
    except (OSError, SafetensorError, ValueError, RuntimeError, ImportError) as error:
        raise Unavailable(
            f"cannot load the model {source} ({str(error).strip().splitlines()[0]}). Check its name and the connection "
            "to huggingface.co, or put its config.json, preprocessor_config.json and model.safetensors in a folder. "
            "Pass that as --backbone for reasoner or multiview, or as --encoder, --model or --segmenter sam=FOLDER"
        ) from error
    finally:
        transformers.logging.set_verbosity(verbosity)
        if hold_back:
            del os.environ[_CONVERSION]
