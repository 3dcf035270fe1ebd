"""A plain message for a missing extra."""

from importlib.util import find_spec

from lsme_env.scenes.errors import UserError

_MODULES = {
    "agents": ("torch", "transformers", "tensorboard", "pillow_heif"),
    "blender": ("bpy",),
    "pyrender": ("pyribbit",),
    "ray": ("ray",),
    "rl": ("stable_baselines3", "sb3_contrib", "tensorboard"),
}


def has_extra(extra: str) -> bool:
    """Whether an extra's libraries are installed. None is imported."""
    return all(map(find_spec, _MODULES[extra]))


def missing_extra(extra: str, purpose: str) -> str:
    """What to tell a user who lacks it."""
    return f"{purpose} needs the {extra} extra: in the project's folder, run `pip install '.[{extra}]'`"


def require_extra(extra: str, purpose: str) -> None:
    """Call this before importing a module that needs an extra."""
    if not has_extra(extra):
        raise UserError(missing_extra(extra, purpose))
