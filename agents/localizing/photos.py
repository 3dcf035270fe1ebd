"""Photos as phones and scanners save them, as upright RGB pictures of a modest size."""

import os
import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageFile

from lsme_env.scenes.errors import UserError

Source = Image.Image | str | os.PathLike

_FORMATS = "JPEG", "PNG", "HEIF", "AVIF", "WEBP", "TIFF", "BMP", "GIF"
"""Pillow would hand EPS to Ghostscript, which runs it."""
_ENOUGH = 1008
"""Pixels a side: no detector takes more."""
_TURNS = {2: (1, 0, 0), 3: (1, 1, 0), 4: (0, 1, 0), 5: (0, 0, 1), 6: (0, 1, 1), 7: (1, 1, 1), 8: (1, 0, 1)}
"""For each EXIF orientation, whether stored pixels are flipped left to right, then top to bottom, then transposed."""
_WARNINGS = threading.Lock()
"""Their filters are not safe to change on two threads."""

pillow_heif.register_heif_opener()


class BadPhoto(UserError):
    """A photo that cannot be used. The others can."""


class Frame(NamedTuple):
    """A grid of pixels in which boxes are given."""

    width: float
    height: float
    orientation: int = 1
    """The EXIF code of what turns it upright."""

    def upright(self) -> "Frame":
        return Frame(self.height, self.width) if self.orientation > 4 else Frame(self.width, self.height)

    def to_fractions(self, boxes: np.ndarray) -> np.ndarray:
        """From (N, 4) corners in its pixels to those in fractions of the upright photo."""
        *flips, transposed = _TURNS.get(self.orientation, (0, 0, 0))
        points = (boxes.reshape(-1, 2, 2) / self[:2]).clip(0, 1)
        points = np.sort(np.where(flips, 1 - points, points), axis=1)
        return (points[..., ::-1] if transposed else points).reshape(-1, 4)

    def to_pixels(self, boxes: np.ndarray) -> np.ndarray:
        """The reverse."""
        *flips, transposed = _TURNS.get(self.orientation, (0, 0, 0))
        points = boxes.reshape(-1, 2, 2)[..., :: -1 if transposed else 1]
        return (np.sort(np.where(flips, 1 - points, points), axis=1) * self[:2]).reshape(-1, 4)


class Photo(NamedTuple):
    picture: Image.Image
    """Upright, RGB, and perhaps shrunk. It carries no metadata."""
    stored: Frame


def stored_frame(path: Path) -> Frame:
    """From a file's header."""
    with _opened(path) as picture:
        return _frame(picture)


def read_photo(source: Source) -> Photo:
    """A PIL image is left as it is. What is transparent becomes white."""
    with _opened(source) as picture:
        stored = _frame(picture)
        if picture is not source:
            picture.draft(None, (_ENOUGH, _ENOUGH))
        picture = _small_rgb(picture)
    flips = Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM, Image.Transpose.TRANSPOSE
    for flip, is_needed in zip(flips, _TURNS.get(stored.orientation, ()), strict=False):
        picture = picture.transpose(flip) if is_needed else picture
    picture.info = {}
    return Photo(picture, stored)


def _frame(picture: Image.Image) -> Frame:
    orientation = None
    # Pillow turns a TIFF upright by itself. Viewers show a photo with damaged EXIF as it is stored.
    if picture.format != "TIFF":
        with suppress(SyntaxError, struct.error):
            # A PNG's own method would decode the whole picture.
            orientation = Image.Image.getexif(picture).get(ExifTags.Base.Orientation)
    return Frame(*picture.size, orientation if orientation in _TURNS else 1)


def _small_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    elif picture.mode in ("I", "F"):
        values = np.nan_to_num(np.asarray(picture, np.float32)).clip(0)
        picture = Image.fromarray((values * (255 / (values.max() or 1))).astype(np.uint8))
    if picture.mode not in ("RGB", "L", "CMYK", "RGBA") or "transparency" in picture.info:
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture = picture.reduce(max(1, min(picture.size) // _ENOUGH))
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    return picture.convert("RGB")


def _is_still_its_file(picture: ImageFile.ImageFile) -> bool:
    with suppress(OSError, ValueError):
        return picture.fp is not None and os.path.samestat(
            os.fstat(picture.fp.fileno()), Path(os.fsdecode(picture.filename)).stat()
        )
    return False


@contextmanager
def _opened(source: Source) -> Iterator[Image.Image]:
    if not isinstance(source, Source):
        raise UserError(f"a photo must be a PIL image or a path, got {type(source).__name__}")
    # An image that is decoded stays so, and the caller may hold thousands. So one that is not yet is opened anew.
    is_lazy = (
        isinstance(source, ImageFile.ImageFile)
        and source.tile
        and not (source.decoderconfig or source.tell())
        and source.format in (*_FORMATS, "MPO")
        and _is_still_its_file(source)
    )
    name = getattr(source, "filename", "") if isinstance(source, Image.Image) else source
    source, name = name if is_lazy and name else source, name or "a photo"
    try:
        if isinstance(source, Image.Image):
            yield source
            return
        with Path(source).expanduser().open("rb") as file:
            with _WARNINGS, warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
                picture = Image.open(file, formats=_FORMATS)
            yield picture
    except Image.DecompressionBombError:
        raise BadPhoto(f"{name} is past the limit of 178 megapixels: shrink it") from None
    except Image.UnidentifiedImageError:
        raise BadPhoto(f"{name} is not a picture in one of the formats {', '.join(_FORMATS)}") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error) as error:
        raise BadPhoto(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from error
