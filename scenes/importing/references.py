"""Finding the files that a mesh names, however its author's system spelled them, and only in its dataset."""

from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from PIL import Image

from lsme_env.scenes.files import folded, listed, stamp
from lsme_env.scenes.importing.limits import check_bytes
from lsme_env.scenes.importing.pictures import open_picture, small_rgba

_USUAL_PLACES = ("../textures", "../images", "..")
"""Where to look for a file by its name alone, besides the mesh's folder and those in it."""
_MOST_SUBFOLDERS = 20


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
        # A path from the author's machine may end as one here does.
        paths += [PurePosixPath(*path.parts[-count:]) for count in (3, 2, 1) for path in paths]
        places = *_USUAL_PLACES, *_contents(self._folder)[1][:_MOST_SUBFOLDERS]
        paths += [PurePosixPath(place, paths[-1].name) for place in places]
        for path in dict.fromkeys(paths):
            for start in self._starts:
                with suppress(OSError, ValueError):
                    found = _ignoring_case(start, path)
                    if found.is_file() and any(map(found.resolve().is_relative_to, self._inside)):
                        return found
        return None

    def state(self, reference: str) -> str | None:
        """Changes whenever `read` could give something else."""
        return _state(self.find(reference))

    def note(self, reference: str) -> Path | None:
        """`find` a file that the mesh depends on, whether or not it is there."""
        path = self.find(reference)
        self.asked[reference] = _state(path)
        return path

    def read(self, reference: str) -> bytes:
        """A file's bytes. If there is none, this notes a warning and raises FileNotFoundError."""
        path = self.note(reference)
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


def _state(path: Path | None) -> str | None:
    return None if path is None else f"{path}/{stamp(path)}"


def _ignoring_case(start: Path, path: PurePosixPath) -> Path:
    found = start
    for name in path.parts:
        found /= name if (found / name).exists() else _contents(found)[0].get(folded(name), name)
    return found


def _contents(folder: Path) -> tuple[dict[str, str], list[str]]:
    """Its entries by their folded names, and its subfolders."""
    return _listing(folder, stamp(folder))


@lru_cache(64)
def _listing(folder: Path, _version: str) -> tuple[dict[str, str], list[str]]:
    """Remembered, or thousands of meshes in one folder would each list it."""
    entries = listed(folder)
    return {folded(entry.name): entry.name for entry in entries}, [
        one.name for one in entries if one.is_dir()
    ]
