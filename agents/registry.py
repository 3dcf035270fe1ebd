"""Agents by name."""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from lsme_env.agents.imports import imported, is_import
from lsme_env.agents.privileged import Oracle, RandomAgent
from lsme_env.protocols import Agent, accepts
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.extras import require_extra

_PLAIN: dict[str, Callable[[], Agent]] = {"random": RandomAgent, "oracle": Oracle}
_PAPER = {"view": "frame", "rule": "least-familiar", "bank_scenes": 500}
ASSEMBLED: dict[str, dict[str, Any]] = {
    "baseline": {"encoder": "dinov2-small", **_PAPER},
    "multiview": {"encoder": "multiview", **_PAPER},
    "reasoner": {"encoder": "kinds", "view": "crop", "rule": "weighing", "bank_scenes": 1500},
}
"""The agents that are made of parts, with their usual ones."""

_OURS = {"authors": ["lsme-env"], "track": "strict", "uses_earlier_queries": False}
_FROZEN = "DINOv2-small, which saw LVD-142M with no labels. A segmenter trained on nonsense objects."
ABOUT: dict[str, dict[str, Any]] = {
    "random": _OURS,
    "oracle": _OURS,
    "baseline": _OURS | {"pretraining": _FROZEN},
    "multiview": _OURS | {"pretraining": f"{_FROZEN} Tuned on pairs of views of nonsense objects."},
    "reasoner": _OURS | {"pretraining": f"{_FROZEN} Tuned on nonsense categories, and base and train toys."},
    "stm": _OURS
    | {"track": "open", "pretraining": "OWL-ViT B/32: CLIP's captions, and labelled detection data."},
}
"""For their leaderboard entries, when they have their usual options."""


def make_agent(name: str | Path = "reasoner", **options: Any) -> Agent:
    """A reference agent, a .zip that Stable-Baselines3 saved, or "module:Class" for the user's own.

    The options are those of `parts.assemble`, or for "stm", of `TokenAgent`.
    """
    name = str(name)
    if name.lower().endswith(".zip") and not is_import(name):
        from lsme_env.agents.rl.saved import SavedPolicy

        return SavedPolicy(Path(name).expanduser(), **options)
    if name in ASSEMBLED:
        require_extra("agents", name)
        from lsme_env.agents.parts import assemble

        return _with_options(name, partial(assemble, ASSEMBLED[name]), options)
    if name == "stm":
        from lsme_env.agents.localizing.agent import TokenAgent

        return _with_options(name, TokenAgent, options)
    if name not in _PLAIN and not is_import(name):
        choices = ", ".join([*_PLAIN, *ASSEMBLED, "stm"])
        raise UserError(
            f"unknown agent {name!r}: choose {choices}, a saved policy's .zip, or your own as module:Class"
        )
    if options:
        raise UserError(f"{name} takes no options: leave out {next(iter(options))}")
    maker = _PLAIN.get(name) or imported(name)
    if not accepts(maker):
        raise UserError(f"{name} must be a class or function that makes an agent with no arguments")
    return maker()


def _with_options(name: str, maker: Callable[..., Agent], options: dict[str, Any]) -> Agent:
    known = inspect.signature(maker).parameters
    for option in options.keys() - known.keys():
        raise UserError(f"{name} has no option {option}: it takes {', '.join(known)}")
    return maker(**options)
