"""The user's own backdrops: HDRIs for the room and its light, and pictures for the floor."""

import os
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from lsme_env.scenes.backdrops.colour import developed
from lsme_env.scenes.backdrops.rooms import ROOM_SIDE, WALL_HEIGHT, Room
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import walk
from lsme_env.scenes.importing.limits import BadFile, check_bytes
from lsme_env.scenes.importing.pictures import open_picture, small_rgba

_MAX_HDRI_WIDTH = 16_384
_PANORAMA = 512, 1024
_WALLS = 256, 2048
_EYE_HEIGHT = 0.4
"""The walls show the panorama as it is seen from this far above the room's centre, where cameras roughly are."""
_USUAL_RADIANCE = 0.3
_LUMA = np.array([0.2126, 0.7152, 0.0722], np.float32)

_PICTURES = (".bmp", ".jpeg", ".jpg", ".png", ".tga", ".tif", ".tiff", ".webp")
_COLOUR_MAP = re.compile(r"(^|[ _.-])(albedo|base_?colou?r|col|colou?r|diff|diffuse)\d?([ _.-]|$)")
_OTHER_MAP = re.compile(
    r"(^|[ _.-])(ambient_?occlusion|ao|bump|disp|displacement|height|metallic|metalness|nor_(gl|dx)|"
    r"normal(_?(gl|dx|opengl|directx))?|opacity|preview|roughness|specular)([ _.-]\d+k)?$"
)


def find_hdris(folder: Path) -> tuple[str, ...]:
    """The paths of the panoramas below a folder. One that cannot be used is refused now, by its header."""
    paths = sorted(entry.path for name, entry in walk(folder) if name.lower().endswith((".exr", ".hdr")))
    if not paths:
        raise UserError(f"hdris: {folder} has no .hdr or .exr files")
    for path in paths:
        _open_hdri(path).close()
    return tuple(paths)


def find_floors(folder: Path) -> tuple[str, ...]:
    """The paths of the colour pictures below a folder, without the other maps and previews of a material."""
    beside: dict[str, dict[str, str]] = defaultdict(dict)
    for name, entry in walk(folder):
        stem, ending = os.path.splitext(entry.name.lower())  # noqa: PTH122
        if ending in _PICTURES and not _OTHER_MAP.search(stem):
            beside[name.rpartition("/")[0]][entry.path] = stem
    paths = []
    for stems in beside.values():
        colours = {path: found for path, stem in stems.items() if (found := _COLOUR_MAP.search(stem))}
        # Whatever else is named after a material that has a colour map is another of its maps.
        materials = tuple(
            re.sub(r"[ _.-]\d+k.*", "", found.string[: found.start()]) for found in colours.values()
        )
        paths += [path for path, stem in stems.items() if path in colours or not stem.startswith(materials)]
    if not paths:
        raise UserError(f"floors: {folder} has no colour pictures ({', '.join(_PICTURES)})")
    for path in paths:
        _floor_picture(path, decode=False)
    return tuple(sorted(paths))


def floor_from_file(path: str) -> np.ndarray:
    """An albedo like `floor_image`'s."""
    return np.asarray(
        _floor_picture(path, decode=True).convert("RGB").resize((512, 512), Image.Resampling.LANCZOS)
    )


def panorama(path: str) -> np.ndarray:
    """(512, 1024, 3) linear light, exposed like the generated rooms. +x is in the middle, and +y to its left."""
    source = _open_hdri(path)
    width, height, bands = source.spec().width, source.spec().height, []
    # In bands, so that a 16K panorama is never whole in memory.
    for top in range(0, height, 256):
        rows = source.read_scanlines(
            0, 0, source.spec().y + top, source.spec().y + min(top + 256, height), 0, 0, 3, "float"
        )
        if rows is None:
            raise UserError(f"hdris: {path} is damaged ({source.geterror()}): replace it or move it away")
        bands.append(_resized(np.nan_to_num(rows, posinf=6e4).clip(0), (_PANORAMA[1], len(rows)), width))
    source.close()
    light = _resized(np.concatenate(bands), _PANORAMA[::-1], width)
    # The band around the horizon is what cameras see.
    seen = light[_PANORAMA[0] * 2 // 5 : _PANORAMA[0] * 11 // 20] @ _LUMA
    return light * np.float32(_USUAL_RADIANCE / (np.minimum(seen, np.quantile(seen, 0.95)).mean() + 1e-9))


def room_from_file(path: str) -> Room:
    """A panorama thrown onto the four walls, with its brightest part above the horizon as the window."""
    from scipy.ndimage import gaussian_filter, map_coordinates

    light = panorama(path)
    height, width = _PANORAMA
    wall, along = np.divmod((np.arange(_WALLS[1]) + 0.5) * 4 / _WALLS[1], 1)
    azimuth = np.pi / 2 * wall + np.arctan(2 * along - 1)
    z = WALL_HEIGHT * (1 - (np.arange(_WALLS[0])[:, None] + 0.5) / _WALLS[0]) - _EYE_HEIGHT
    elevation = np.arctan2(z, ROOM_SIDE / 2 * np.hypot(1, 2 * along - 1))
    places = np.broadcast_arrays(
        height * (0.5 - elevation / np.pi) - 0.5, width * (0.5 - azimuth / (2 * np.pi)) - 0.5
    )
    walls = np.stack(
        [map_coordinates(light[..., c], places, order=1, mode="grid-wrap") for c in range(3)], axis=-1
    )

    sky = light[: height // 2].reshape(height // 16, 8, width // 8, 8, 3).mean(axis=(1, 3))
    sky *= np.sin(np.pi / 2 * (np.arange(len(sky)) + 0.5) / len(sky))[:, None, None]
    sky = gaussian_filter(sky, (3, 3, 0), mode=("nearest", "wrap", "nearest"))
    row, column = np.unravel_index((sky @ _LUMA).argmax(), sky.shape[:2])
    tint = np.sqrt((sky[row, column] + 1e-9) / (sky[row, column].max() + 1e-9))
    window_deg = 360 * (0.5 - (column + 0.5) / sky.shape[1]) % 360
    return Room(developed(walls), float(window_deg), tuple(tint.tolist()))


def _open_hdri(path: str) -> Any:
    import OpenImageIO

    source = OpenImageIO.ImageInput.create("openexr" if path.lower().endswith(".exr") else "hdr")
    if not source.valid_file(path) or not (source := OpenImageIO.ImageInput.open(path)):
        OpenImageIO.geterror()
        raise UserError(f"hdris: {path} is damaged, or not what its name says: replace it or move it away")
    spec = source.spec()
    if spec.nchannels < 3 or abs(spec.width - 2 * spec.height) > 2 or spec.width > _MAX_HDRI_WIDTH:
        raise UserError(
            f"hdris: {path} is {spec.width} × {spec.height}, with {spec.nchannels} channels. It must be a colour "
            f"panorama, twice as wide as it is high and at most {_MAX_HDRI_WIDTH:,} wide"
        )
    return source


def _resized(light: np.ndarray, size: tuple[int, int], source_width: int) -> np.ndarray:
    how = Image.Resampling.BOX if source_width >= _PANORAMA[1] else Image.Resampling.BILINEAR
    return np.stack(
        [np.asarray(Image.fromarray(light[..., channel]).resize(size, how)) for channel in range(3)], axis=-1
    )


def _floor_picture(path: str, decode: bool) -> Image.Image:
    try:
        check_bytes(Path(path).stat().st_size)
        with open_picture(path, "it") as picture:
            return small_rgba(picture) if decode else picture
    except (BadFile, OSError) as error:
        raise UserError(f"floors: {path} cannot be used: {error}") from error
