"""Getting at Blender. It prints, holds one global scene and can crash on a bad file, so only workers import it."""

from typing import Any

from lsme_env.scenes.errors import UserError


class BlenderUnavailable(UserError):
    """It is installed, but cannot start on this system."""


def import_bpy() -> Any:
    """The module."""
    try:
        import bpy
    except ImportError as error:
        raise BlenderUnavailable(
            f"Blender cannot start ({error}). On Debian or Ubuntu, run "
            "`apt install libgl1 libsm6 libxfixes3 libxi6 libxkbcommon0 libxrender1 libxxf86vm1`."
        ) from None
    return bpy
