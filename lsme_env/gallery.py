"""Contact sheets of objects."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw
from tqdm import tqdm

from lsme_env.frames import INK, PAPER, font
from lsme_env.scenes.errors import UserError, check_choice
from lsme_env.scenes.geometry import cos_sin
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.scene import Backdrop, Camera, Placement, Scene

_SIDE, _CAPTION = 180, 26
_MOST_CELLS = 200
_SCALE = 0.45
_BACKDROP = Backdrop(floor=10, light_turn_deg=85, brightness=0.8)


def gallery(objects: ObjectSet, category: str | None = None, split: str | None = None) -> Image.Image:
    """Every instance of a category, or the first of each category in a split or in all, up to a sheet's worth."""
    check_choice("split", split, None, *objects.splits)
    categories = [name for key, names in objects.splits.items() if split in (None, key) for name in names]
    if category is None:
        shown = categories[:_MOST_CELLS]
        return contact_sheet(objects, [(name, 0) for name in shown], shown)
    if category not in categories:
        where = f"the {split} split" if split else objects.name
        raise UserError(f"no category {category!r} in {where}: `lsme gallery` shows their names")
    instances = [(category, instance) for instance in range(min(objects.count(category), _MOST_CELLS))]
    return contact_sheet(objects, instances, [objects.instance_name(*one) for one in instances])


def contact_sheet(
    objects: ObjectSet, instances: Sequence[tuple[str, int]], captions: Sequence[str]
) -> Image.Image:
    """Each (category, instance) upright, seen from the front and a little above, over its caption."""
    columns = math.ceil(math.sqrt(1.5 * len(instances)))
    raster = Raster(objects, 2 * _SIDE)
    sheet = Image.new("RGB", (columns * _SIDE, -(-len(instances) // columns) * (_SIDE + _CAPTION)), PAPER)
    x, y = cos_sin(42)
    for index, (category, instance) in enumerate(tqdm(instances, "Drawing", leave=False, disable=None)):
        z = -_SCALE * float(objects.mesh(category, instance).vertices[2].min())
        placement = Placement(category, instance, (0, 0, z), (0, 0, 0, 1), _SCALE)
        camera = Camera((1.05 * x, 1.05 * y, z + 0.45), (0, 0, 0.9 * z), fov_deg=32)
        image = raster.render(Scene((placement,), camera, _BACKDROP)).image
        left, top = index % columns * _SIDE, index // columns * (_SIDE + _CAPTION)
        sheet.paste(Image.fromarray(image).reduce(2), (left, top))
        middle = left + _SIDE / 2, top + _SIDE + _CAPTION / 2
        ImageDraw.Draw(sheet).text(middle, captions[index], INK, font(17), anchor="mm")
    return sheet
