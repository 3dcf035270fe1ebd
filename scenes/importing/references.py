"""Finding the files that a mesh names, however its author's system spelled them, and only in its dataset."""

import os
import unicodedata
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from PIL import Image

from lsme_env.scenes.files import stamp
from lsme_env.scenes.importing.limits import check_bytes
from lsme_env.scenes.importing.pictures import open_picture, small_rgba

_USUAL_PLACES = ("", "textures", "images", "maps", "../textures", "../images", "..")
"""Where to look for a file by its name alone, when its path is one from the author's machine."""


class References:
    """The other files of one mesh. It notes each that is asked for, so that a change to it can be noticed."""

    def __init__(self, root: Path, mesh: Path) -> None:
        self._folder = mesh.parent
        # A link that the user made to a mesh or to a folder of them brings in what lies beside its target.
        above = [folder for folder in mesh.parents if folder.is_relative_to(root)]
        self._inside = {mesh.resolve().parent, *(folder.resolve() for folder in above)}
        self._starts = dict.fromkeys([mesh.parent, mesh.resolve().parent])
        self._pictures: dict[str, Image.Image | None] = {}
        self.asked: dict[str, str | None] = {}
        """Each reference's `state`."""
        self.warnings: list[str] = []

    def find(self, reference: str) -> Path | None:
        """The file that a path from the mesh's folder means."""
        spelled = reference.strip().strip('"').replace("\\", "/")
        paths = [PurePosixPath(spelling) for spelling in dict.fromkeys([spelled, unquote(spelled)])]
        paths += [PurePosixPath(place, path.name) for place in _USUAL_PLACES for path in paths]
        for path in paths:
            for start in self._starts:
                with suppress(OSError, ValueError):
                    found = _ignoring_case(start, path)
                    if found.is_file() and any(map(found.resolve().is_relative_to, self._inside)):
                        return found
        return None

    def state(self, reference: str) -> str | None:
        """Changes whenever `read` could give something else."""
        path = self.find(reference)
        return None if path is None else f"{path}/{stamp(path)}"

    def read(self, reference: str) -> bytes:
        """A file's bytes. If there is none, this notes a warning and raises FileNotFoundError."""
        self.asked[reference] = self.state(reference)
        path = self.find(reference)
        if path is None:
            self.warn(missing := f"{reference} is missing, or outside the dataset's folder")
            raise FileNotFoundError(missing)
        check_bytes(path.stat().st_size, reference)
        return path.read_bytes()

    def picture(self, reference: str, data: bytes | None = None) -> Image.Image | None:
        """A texture as RGBA, from its file or from `data`; or None, with a warning."""
        if reference not in self._pictures:
            self._pictures[reference] = None
            try:
                data = self.read(reference) if data is None else data
                self._pictures[reference] = small_rgba(
                    open_picture(BytesIO(data), f"the texture {reference}")
                )
            except FileNotFoundError:
                pass
            except (OSError, SyntaxError):
                self.warn(f"the texture {reference} is damaged, or not in a format that Pillow reads")
        return self._pictures[reference]

    def warn(self, message: str) -> None:
        """Note, once, something that the mesh is loaded without."""
        if message not in self.warnings:
            self.warnings.append(message)


def _ignoring_case(start: Path, path: PurePosixPath) -> Path:
    found = start
    for name in path.parts:
        if not (found / name).exists():
            alike = (other for other in sorted(os.listdir(found)) if _folded(other) == _folded(name))  # noqa: PTH208
            name = next(alike, name)
        found /= name
    return found


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
