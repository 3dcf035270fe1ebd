"""Reading a stored scene's images and masks."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from lsme_env.scenes.datasets.layout import FOREGROUND, IMAGES, MASKS, category_of, instance_of
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import listed
from lsme_env.scenes.folders.published import SHAPENET_NAMES
from lsme_env.scenes.importing.limits import BadFile
from lsme_env.scenes.importing.pictures import open_picture


class StoredScene(NamedTuple):
    folder: Path
    objects: tuple[str, ...]
    predictions: Path | None
    """The folder of a segmenter's masks, which is laid out as the true ones are."""

    def view_files(self) -> list[str]:
        """Such as "0007.png"."""
        return [entry.name for entry in listed(self.folder / IMAGES) if entry.name.lower().endswith(".png")]


class StoredView(NamedTuple):
    """One image of a scene. `objects[i]` has mask number `i + 1`."""

    scene: StoredScene
    file: str
    objects: tuple[str, ...]

    @property
    def categories(self) -> tuple[str, ...]:
        return tuple(map(readable_category, self.objects))

    @property
    def instances(self) -> tuple[str, ...]:
        return tuple(map(instance_of, self.objects))

    def image(self, size: int) -> np.ndarray:
        """(S, S, 3) uint8."""
        return _read(self.scene.folder / IMAGES / self.file, "RGB", size, Image.Resampling.LANCZOS)

    def masks(self, size: int) -> np.ndarray:
        """(S, S) uint8. Where soft edges overlap, the stronger wins."""
        masks, strongest = np.zeros((size, size), np.uint8), np.full((size, size), FOREGROUND, np.uint8)
        for number, layer in enumerate(self._layers(self.scene.folder / MASKS, size), start=1):
            masks[layer > strongest] = number
            strongest = np.maximum(strongest, layer)
        return masks

    def predicted_masks(self, size: int) -> np.ndarray:
        """(S, S) uint8. Where two overlap, the smaller is on top. An object that was not found has no pixels."""
        assert self.scene.predictions
        layers = [layer > FOREGROUND for layer in self._layers(self.scene.predictions, size, required=False)]
        masks = np.zeros((size, size), np.uint8)
        for index in sorted(range(len(layers)), key=lambda index: -np.count_nonzero(layers[index])):
            masks[layers[index]] = index + 1
        return masks

    def _layers(self, root: Path, size: int, required: bool = True) -> Iterator[np.ndarray]:
        for name in self.objects:
            # For ShapeNet, the release leaves the category out of a file's name.
            paths = [root / name / f"{stem}_{self.file}" for stem in (name, name.rpartition("_")[2])]
            if (path := next(filter(Path.exists, paths), paths[0] if required else None)) is None:
                yield np.zeros((size, size), np.uint8)
            else:
                yield _read(path, "L", size, Image.Resampling.NEAREST)


def readable_category(name: str) -> str:
    """Of an object's name, with a word for a ShapeNet synset."""
    return SHAPENET_NAMES.get(category := category_of(name), category)


def image_size(scene: StoredScene) -> int:
    """Pixels a side."""
    files: Sequence[str] = scene.view_files() or ["0000.png"]
    return len(_read(scene.folder / IMAGES / files[0], "L", None, Image.Resampling.NEAREST))


def _read(path: Path, mode: str, size: int | None, how: Image.Resampling) -> np.ndarray:
    try:
        with open_picture(str(path), "it") as picture:
            if picture.width != picture.height:
                raise BadFile(f"it is {picture.width} × {picture.height}, and must be square")
            return np.array(picture.convert(mode).resize((size or picture.width,) * 2, how))
    except (BadFile, OSError, SyntaxError) as error:
        raise UserError(f"the dataset's {path} cannot be used: {error}") from error
