"""Users' pictures, in every mode, as RGBA of a modest size."""

import warnings
from io import BytesIO

import numpy as np
from PIL import Image

from lsme_env.scenes.importing.limits import BadFile, check_pixels

_LONGEST_SIDE = 1024


def open_picture(file: str | BytesIO, what: str) -> Image.Image:
    """Read a picture's header. It raises OSError if there is none, and `BadFile` if it is too large."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            # Pillow would hand EPS to Ghostscript, which runs it.
            picture = Image.open(file, formats=("PNG", "JPEG", "BMP", "TIFF", "WEBP", "GIF", "DDS", "TGA"))
    except Image.DecompressionBombError as error:
        raise BadFile(f"{what} is far past the limit of 8,192 × 8,192 pixels: shrink it") from error
    check_pixels(*picture.size, what)
    return picture


def small_rgba(picture: Image.Image) -> Image.Image:
    """Decode an opened picture. It raises OSError if that is damaged."""
    picture.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
    if picture.mode.startswith("I"):
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    picture = picture.convert("RGBA")
    # Some exporters leave the alpha channel empty.
    if picture.getchannel("A").getbbox() is None:
        picture.putalpha(255)
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.BILINEAR)
    return picture
