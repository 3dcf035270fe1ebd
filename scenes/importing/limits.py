"""What is too large to import, and the error for a file that cannot be used."""

from lsme_env.scenes.errors import UserError

MAX_FILE_BYTES = 512 * 2**20
MAX_TRIANGLES = 4_000_000
MAX_TEXTURE_PIXELS = 8192**2


class BadFile(UserError):
    """Its message is the reason, without the file's name."""


def check_bytes(size: int, what: str = "it") -> None:
    """Refuse a file by its size."""
    if size > MAX_FILE_BYTES:
        raise BadFile(f"{what} has {size / 2**20:,.0f} MiB, past the limit of {MAX_FILE_BYTES // 2**20} MiB")


def check_triangles(count: int) -> None:
    """Refuse a mesh by its number of faces."""
    if count > MAX_TRIANGLES:
        raise BadFile(f"it has {count:,} faces, past the limit of {MAX_TRIANGLES:,}: decimate it")


def check_pixels(width: int, height: int, what: str) -> None:
    """Refuse a picture by its size."""
    if width * height > MAX_TEXTURE_PIXELS:
        raise BadFile(f"{what} is {width} × {height}, past the limit of 8,192 × 8,192 pixels: shrink it")
