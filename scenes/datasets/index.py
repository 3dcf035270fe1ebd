"""Finding a dataset's scenes, and what is in each, from folder names alone. The release's own index is a pickle."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lsme_env.scenes.datasets.layout import (
    IMAGES,
    MASKS,
    NOT_OBJECTS,
    PREDICTIONS,
    ROLES,
    category_of,
    read_description,
)
from lsme_env.scenes.datasets.views import StoredScene, image_size, readable_category
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import listed
from lsme_env.scenes.folders.published import SHAPENET_NAMES, SHAPENET_SPLITS, TOYS4K_SPLITS

_ROLE_WORDS = {
    "base": "base",
    "support": "support",
    "trainshot": "support",
    "query": "query",
    "testshot": "query",
}
_WEAKER_WORDS = {"train": "support", "test": "query"}
_DEEPEST = 4


class Entry(NamedTuple):
    """A novel object in a scene."""

    scene: StoredScene
    name: str


class Dataset:
    """Scenes of base objects, and support and query scenes by novel category."""

    def __init__(self, folder: Path) -> None:
        self.name = str(folder)
        roots, predictions = _roots(folder, IMAGES), _roots(folder, PREDICTIONS)
        self.description = read_description(next(iter(roots.values())).parent if roots else folder)
        """None for the paper's release."""
        if self.description and not self.description["complete"]:
            raise UserError(f"{folder} is unfinished: run the same `lsme generate` again to finish it")
        if not roots:
            raise UserError(
                f"{folder} has no scenes: it needs folders named base, support and query, which hold "
                f"<scene>/{IMAGES}/0000.png and <scene>/{MASKS}/"
            )
        scenes = {
            role: list(_scenes(roots[role], predictions.get(role))) if role in roots else [] for role in ROLES
        }
        self.has_predictions = {"support", "query"} <= predictions.keys()
        self.base = scenes["base"]

        every = [scene for some in scenes.values() for scene in some]
        if not every:
            raise UserError(f"no scene in {folder} has an object's folder under {MASKS}")
        self.n_objects, self.image_size = max(len(scene.objects) for scene in every), image_size(every[0])
        familiar = self._familiar(every)
        self.support, self.query = (_entries(scenes[role], familiar, role) for role in ("support", "query"))
        self.novel = tuple(sorted(self.support.keys() & self.query.keys()))

    def _familiar(self, every: list[StoredScene]) -> set[str]:
        if self.description:
            return set(self.description["splits"].get("base", ()))
        familiar = {category_of(name) for scene in self.base for name in scene.objects}
        shown = {category_of(name) for scene in every for name in scene.objects}
        synsets = {name: synset for synset, name in SHAPENET_NAMES.items()}
        for splits in (
            TOYS4K_SPLITS,
            {split: [synsets[n] for n in names] for split, names in SHAPENET_SPLITS.items()},
        ):
            if shown <= {name for names in splits.values() for name in names} and familiar <= set(
                splits["base"]
            ):
                return set(splits["base"])
        if not familiar and self.n_objects > 1:
            raise UserError(
                f"{self.name} has no base folder, so its familiar categories cannot be told from novel ones"
            )
        return familiar


def _roots(folder: Path, marker: str) -> dict[str, Path]:
    """By role, the folders whose scenes have a subfolder called `marker`."""
    roots: dict[str, Path] = {}
    for root in _scene_folders(folder, marker, _DEEPEST):
        names = reversed(root.relative_to(folder).parts or [folder.name])
        words = [word for name in names for word in re.findall(r"[a-z]+", name.lower())]
        role = next(
            (roles[word] for roles in (_ROLE_WORDS, _WEAKER_WORDS) for word in words if word in roles), None
        )
        if role and roots.setdefault(role, root) != root:
            raise UserError(
                f"{folder} has two sets of {role} scenes, {roots[role]} and {root}: give each dataset its own folder"
            )
    return roots


def _scene_folders(folder: Path, marker: str, depth: int) -> Iterator[Path]:
    inner = [Path(entry) for entry in listed(folder) if entry.is_dir()]
    if any((scene / marker).is_dir() for scene in inner):
        yield folder
    elif depth and not any((scene / other).is_dir() for scene in inner for other in (IMAGES, PREDICTIONS)):
        for one in inner:
            yield from _scene_folders(one, marker, depth - 1)


def _scenes(root: Path, predictions: Path | None) -> Iterator[StoredScene]:
    for entry in listed(root):
        folder = Path(entry)
        if (folder / MASKS).is_dir() and (folder / IMAGES).is_dir():
            names = tuple(
                one.name for one in listed(folder / MASKS) if one.is_dir() and one.name not in NOT_OBJECTS
            )
            if names:
                yield StoredScene(folder, names, predictions and predictions / entry.name / PREDICTIONS)


def _entries(scenes: list[StoredScene], familiar: set[str], role: str) -> dict[str, list[Entry]]:
    entries = defaultdict(list)
    for scene in scenes:
        novel = [name for name in scene.objects if category_of(name) not in familiar]
        # A word heard beside two unknown objects has no right answer. A query's cue tells them apart.
        for name in novel if len(novel) == 1 or role == "query" else ():
            entries[readable_category(name)].append(Entry(scene, name))
    return dict(entries)
