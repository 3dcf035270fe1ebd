"""`lsme train`: each method, with its usual settings."""

from pathlib import Path
from typing import Any

from lsme_env.agents.hub import source_of
from lsme_env.agents.training import kinds, multiview, segmenter
from lsme_env.agents.training.encoder import EncoderRecipe
from lsme_env.agents.training.loop import Recipe, train
from lsme_env.agents.weight_files import Card
from lsme_env.scenes.errors import UserError, check_choice
from lsme_env.scenes.registry import objects_name

_SEGMENTER = {"steps": 14_000, "batch_size": 16, "learning_rate": 3e-3}
_ENCODERS: dict[str, dict[str, Any]] = {
    "multiview": {"steps": 10_000, "batch_size": 32, "temperature": 0.05, "queue": 16_384},
    "kinds": {
        "steps": 1800,
        "batch_size": 24,
        "temperature": 0.1,
        "queue": 0,
        "strength": 0.7,
        "objects": ("nonsense", "toys"),
    },
}
_LORA, _FULL = {"learning_rate": 2.5e-4}, {"learning_rate": 5e-6, "strength": 1.0}


def train_segmenter(
    out: Path, *, device: str | None = None, compiled: bool = False, **settings: Any
) -> Card | None:
    """Train by `loop.train`. `settings` are fields of `Recipe`."""
    recipe = Recipe(**_named(_SEGMENTER | settings))
    return train(lambda: segmenter.prepare(recipe), recipe, out, device=device, compiled=compiled)


def train_encoder(
    out: Path,
    method: str = "multiview",
    *,
    device: str | None = None,
    compiled: bool = False,
    **settings: Any,
) -> Card | None:
    """Train by `loop.train`. `settings` are fields of `EncoderRecipe`."""
    check_choice("method", method, *_ENCODERS)
    if (foreign := "base_labels" if method == "multiview" else "momentum") in settings:
        raise UserError(f"the {method} method has no {foreign.replace('_', ' ')}: leave that option out")
    if (full := settings.get("rank") == 0) and "strength" in settings:
        raise UserError("strength scales a LoRA, and rank 0 has none: leave out one or the other")
    settings = _ENCODERS[method] | (_FULL if full else _LORA) | settings
    settings["backbone"] = source_of(str(settings.get("backbone", EncoderRecipe.backbone)))
    recipe = EncoderRecipe(method=method, **_named(settings))
    prepare = multiview.prepare if method == "multiview" else kinds.prepare
    return train(lambda: prepare(recipe), recipe, out, device=device, compiled=compiled)


def _named(settings: dict[str, Any]) -> dict[str, Any]:
    return settings | {"objects": tuple(map(objects_name, settings.get("objects", Recipe.objects)))}
