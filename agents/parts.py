"""An agent's parts by name."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from lsme_env.agents.assembled import Assembled, Told
from lsme_env.agents.bank import Encoder
from lsme_env.agents.encoders.backbone import Backbone
from lsme_env.agents.encoders.frozen import Frozen
from lsme_env.agents.encoders.tuned import load_tuned
from lsme_env.agents.imports import imported, is_import
from lsme_env.agents.learner import RuleMaker
from lsme_env.agents.rules import LeastFamiliar
from lsme_env.agents.segmenters.cuts import CutSegmenter
from lsme_env.agents.segmenters.sam import SamSegmenter
from lsme_env.agents.segmenters.voting import VotingSegmenter
from lsme_env.agents.views import VIEWS
from lsme_env.agents.weighing import Weighing
from lsme_env.agents.weight_files import SHIPPED
from lsme_env.scenes.errors import UserError, check_choice, checked_integer
from lsme_env.segments import Segmenter
from lsme_env.wrapping import MADE_FROM

_RULES: dict[str, RuleMaker] = {
    "least-familiar": LeastFamiliar,
    "weighing": Weighing,
    "weighing-unlabelled": partial(Weighing, labelled=False),
}
_TUNED = "multiview", "kinds"
_PRETRAINED_SEGMENTERS: dict[str, Callable[..., Segmenter]] = {"dino": CutSegmenter, "sam": SamSegmenter}


def assemble(
    usual: Mapping[str, Any],
    *,
    encoder: Encoder | str | Path | None = None,
    segmenter: Segmenter | str | Path | None = None,
    view: str | None = None,
    rule: str | None = None,
    bank_scenes: int | None = None,
    backbone: str | Path | None = None,
    device: str | None = None,
) -> Assembled:
    """An agent with these parts, and its `usual` ones for the rest. A tuned encoder brings its own view."""
    scenes = checked_integer(
        "bank_scenes", usual["bank_scenes"] if bank_scenes is None else bank_scenes, 1, 100_000
    )
    check_choice("rule", rule := rule or usual["rule"], *_RULES)
    check_choice("view", view or usual["view"], *VIEWS)
    finder = None if segmenter == "true" else make_segmenter(segmenter or "nonsense", device)
    encode, own_view = make_encoder(encoder or usual["encoder"], view or usual["view"], backbone, device)
    if view and view != own_view:
        raise UserError(
            f"that encoder was tuned on the view {own_view!r}: leave out view, or choose another encoder"
        )
    parts = encode, VIEWS[own_view][0], _RULES[rule], scenes
    return Told(*parts) if finder is None else Assembled(finder, *parts)


def make_encoder(
    name: Encoder | str | Path,
    view: str = "frame",
    backbone: str | Path | None = None,
    device: str | None = None,
) -> tuple[Encoder, str]:
    """An encoder, and the view to show it: the one that it was tuned on, or else `view`."""
    if not callable(name) and (str(name) in _TUNED or str(name).lower().endswith(".safetensors")):
        path = SHIPPED / f"{name}.safetensors" if name in _TUNED else Path(name).expanduser()
        tuned, view = load_tuned(path, str(backbone) if backbone else None)
        return Frozen(tuned, device), view
    if backbone:
        raise UserError(f"backbone is the model beneath a tuned encoder, and {name} is not one: leave it out")
    if callable(name) or is_import(str(name)):
        return _own(name, "encoder"), view
    return Frozen(Backbone(str(name), VIEWS[view][1]), device), view


def make_segmenter(name: Segmenter | str | Path = "nonsense", device: str | None = None) -> Segmenter:
    """The names "dino" and "sam" may be followed by "=" and a model's name or folder."""
    if callable(name) or is_import(str(name)):
        return _own(name, "segmenter")
    segmenter = _known_segmenter(name, device)
    # For a wrapper's note, so that a saved policy finds it again.
    vars(segmenter)[MADE_FROM] = str(name)
    return segmenter


def _known_segmenter(name: str | Path, device: str | None) -> Segmenter:
    kind, _, model = str(name).partition("=")
    if kind in _PRETRAINED_SEGMENTERS:
        return _PRETRAINED_SEGMENTERS[kind](model or None, device)
    path = SHIPPED / "segmenter.safetensors" if name == "nonsense" else Path(name).expanduser()
    if not path.is_file():
        raise UserError(
            f"unknown segmenter {str(name)!r}: choose nonsense, dino, sam, true, a file from "
            "`lsme train segmenter`, or your own as module:function"
        )
    return VotingSegmenter.load(path, device)


def _own(name: Any, part: str) -> Any:
    """The user's function, or an instance of their class."""
    found = name if callable(name) else imported(str(name))
    made = found() if isinstance(found, type) else found
    if not callable(made):
        raise UserError(f"the {part} {name} cannot be called: it must be a function of a batch of images")
    return made
