"""Contact sheets of objects."""

import math
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from tqdm import tqdm

from lsme_env.frames import font
from lsme_env.palette import INK, PAPER
from lsme_env.scenes.cache import Arrays, cached_arrays
from lsme_env.scenes.digests import source_digest
from lsme_env.scenes.errors import UserError, check_choice
from lsme_env.scenes.geometry import cos_sin
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.scene import Backdrop, Camera, Placement, Scene

_SIDE, _CAPTION = 180, 26
_MOST_CELLS = 400
_SCALE, _MOST_RADIUS = 0.45, 0.3
_BACKDROP = Backdrop(floor=10, light_turn_deg=85, brightness=0.8)


def gallery(objects: ObjectSet, category: str | None = None, split: str | None = None) -> Image.Image:
    """Every instance of a category, or the first of each category in a split or in all, up to a sheet's worth."""
    check_choice("split", split, None, *objects.splits)
    categories = [name for key, names in objects.splits.items() if split in (None, key) for name in names]
    if category is None:
        objects.check_not_empty()
        objects.prefetch((name, 0) for name in categories[:_MOST_CELLS])
        firsts = [one for name in categories[:_MOST_CELLS] for one in islice(_usable(objects, name), 1)]
        return contact_sheet(objects, firsts, [name for name, _ in firsts])
    if category not in categories:
        where = f"the {split} split" if split else objects.name
        raise UserError(f"no category {category!r} in {where}: `lsme gallery` shows their names")
    objects.prefetch((category, instance) for instance in range(min(objects.count(category), _MOST_CELLS)))
    instances = list(islice(_usable(objects, category), _MOST_CELLS))
    return contact_sheet(objects, instances, [objects.instance_name(*one) for one in instances])


def overview(objects: ObjectSet, categories: Sequence[str]) -> bytes:
    """A JPEG of all of some categories' instances, or of an even share of each. It is cached."""

    def draw() -> Arrays:
        rounds = zip_longest(*(_usable(objects, category) for category in categories))
        instances = sorted(islice((one for some in rounds for one in some if one), _MOST_CELLS))
        sheet = contact_sheet(objects, instances, [objects.instance_name(*one) for one in instances])
        sheet.save(file := BytesIO(), "JPEG", quality=88)
        return {"jpeg": np.frombuffer(file.getvalue(), np.uint8)}

    code = source_digest("*.py", "raster/*.py", "backdrops/*.py"), Path(__file__).read_text("utf-8")
    return cached_arrays(f"overview/{objects.fingerprint}/{categories}/{code}", draw)["jpeg"].tobytes()


def _usable(objects: ObjectSet, category: str) -> Iterator[tuple[str, int]]:
    return ((category, i) for i in range(objects.count(category)) if objects.is_usable(category, i))


def _fitted(caption: str) -> tuple[str, int]:
    """A caption that fits its cell, and its font's size. A long path keeps its two ends."""
    for size in (17, 14, 12):
        if font(size).getlength(caption) <= _SIDE - 6:
            return caption, size
    head, tail = caption[:10], caption[10:][-30:]
    while font(12).getlength(f"{head}...{tail}") > _SIDE - 6:
        tail = tail[1:]
    return f"{head}...{tail}", 12


def contact_sheet(
    objects: ObjectSet, instances: Sequence[tuple[str, int]], captions: Sequence[str]
) -> Image.Image:
    """Each (category, instance) upright, seen from the front and a little above, over its caption."""
    if not instances:
        raise UserError(f"none of these meshes of {objects.name} loads: `lsme objects` says why")
    columns = math.ceil(math.sqrt(1.5 * len(instances)))
    raster = Raster(objects, 2 * _SIDE)
    sheet = Image.new("RGB", (columns * _SIDE, -(-len(instances) // columns) * (_SIDE + _CAPTION)), PAPER)
    x, y = cos_sin(42)
    for index, (category, instance) in enumerate(tqdm(instances, "Drawing", leave=False, disable=None)):
        vertices = objects.mesh(category, instance).vertices
        scale = min(_SCALE, _MOST_RADIUS / float(np.linalg.norm(vertices, axis=0).max()))
        z = -scale * float(vertices[2].min())
        placement = Placement(category, instance, (0, 0, z), (0, 0, 0, 1), scale)
        camera = Camera((1.05 * x, 1.05 * y, z + 0.45), (0, 0, 0.9 * z), fov_deg=32)
        image = raster.render(Scene((placement,), camera, _BACKDROP)).image
        left, top = index % columns * _SIDE, index // columns * (_SIDE + _CAPTION)
        sheet.paste(Image.fromarray(image).reduce(2), (left, top))
        middle = left + _SIDE / 2, top + _SIDE + _CAPTION / 2
        caption, size = _fitted(captions[index].encode(errors="replace").decode())
        ImageDraw.Draw(sheet).text(middle, caption, INK, font(size), anchor="mm")
    return sheet
