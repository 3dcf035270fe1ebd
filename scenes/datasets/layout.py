"""The names in a dataset, and the file that describes one of ours."""

import json
import re
from pathlib import Path
from typing import Any

from lsme_env.scenes.errors import UserError

ROLES = ("base", "support", "query")
IMAGES, MASKS, DEPTHS, PREDICTIONS = "RGB", "segmentations", "depth", "FreeSolo_masks"
NOT_OBJECTS = ("floor_object", "merged_seg")
FOREGROUND = 50
"""A mask's pixels above this are the object's."""
DEPTH_STEPS = 1000
"""In a unit of the scene."""

DESCRIPTION = "dataset.json"
FORMAT = "lsme-dataset/1"


def object_name(category: str, instance: int, repeat: int = 0) -> str:
    """Such as "mug_007", or "mug_007.001" for its second copy in a scene, as Blender would name it."""
    return f"{category}_{instance:03}" + (f".{repeat:03}" if repeat else "")


def instance_of(name: str) -> str:
    """Of an object's name."""
    return re.sub(r"\.\d{3}$", "", name)


def category_of(name: str) -> str:
    """Of an object's name. "cup_001" is a cup, and "cupcake_001" is not."""
    return name.rpartition("_")[0] or name


def read_description(folder: Path) -> dict[str, Any] | None:
    """What `lsme generate` wrote of a dataset, or None if the folder is not its work."""
    path = folder / DESCRIPTION
    if not path.is_file():
        return None
    try:
        description = json.loads(path.read_bytes())
    except ValueError as error:
        raise UserError(f"{path} is damaged: {error}") from None
    if not isinstance(description, dict) or not str(description.get("format")).startswith("lsme-dataset/"):
        return None
    if description["format"] != FORMAT:
        raise UserError(f"{path} is in the format {description['format']}, which needs a later lsme-env")
    return description
