"""Which files of a folder are objects, and of what category, going by their paths alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from lsme_env.scenes.extras import has_extra, missing_extra
from lsme_env.scenes.folders.published import SHAPENET_NAMES, SHAPENET_SPLITS, TOYS4K_SPLITS
from lsme_env.scenes.folders.splits import Splits

USUAL_UP = {"blend": "z", "glb": "y", "gltf": "y", "obj": "y?", "ply": "z?", "stl": "z?", "off": "z?"}
"""The formats, those that keep most of an object's look first."""
_OTHER_FORMATS = (
    "3ds",
    "3mf",
    "dae",
    "fbx",
    "max",
    "skp",
    "step",
    "stp",
    "usd",
    "usda",
    "usdc",
    "usdz",
    "wrl",
    "x3d",
)
_SPLIT_FOLDERS = {"base", "train", "val", "test"}
_TOYS4K = {name for names in TOYS4K_SPLITS.values() for name in names}

Parts = tuple[str, ...]


class Layout(NamedTuple):
    """Paths run from the folder, with forward slashes."""

    name: str
    files: dict[str, list[str]]
    """By the name of their category's folder."""
    skipped: dict[str, str]
    """The reason, by path."""
    names: Mapping[str, str] = {}
    splits: Splits | None = None
    up: str | None = None
    has_categories: bool = True


def suffix(path: str) -> str:
    """In lower case, without the dot."""
    _, dot, ending = path.rpartition("/")[2].rpartition(".")
    return ending.lower() if dot else ""


def recognise(paths: Iterable[str]) -> Layout:
    """Sort out the paths of all of a folder's files."""
    candidates = sorted(path for path in paths if suffix(path) in (*USUAL_UP, *_OTHER_FORMATS))
    meshes, skipped = _best_of_each(candidates, lambda path: path.rpartition(".")[0].casefold())
    parts = [tuple(path.split("/")) for path in meshes]
    if _most(re.search(r"(^|/)\d{8}_\w+_trimesh_\d+\.obj$", path) for path in meshes):
        return _uncategorised("ABC", parts, skipped, "z")

    level = _category_level(parts)
    inside = [path for path in parts if len(path) > level + 1]
    sizes = Counter(path[level] for path in inside)
    known = _published(inside, level)
    if not known and (2 * len(inside) <= len(parts) or _most((size == 1 for size in sizes.values()), 0.9)):
        return _uncategorised("meshes with no categories", parts, skipped, None)
    skipped |= {"/".join(path): "it is in no category's folder" for path in parts if len(path) <= level + 1}

    meshes = ["/".join(path) for path in inside]
    layout = known or Layout("a folder for each category", {}, {}, splits=_split_by_folder(inside, level))
    if layout.name in ("Toys4k", "ShapeNet"):
        meshes, spare = _best_of_each(meshes, lambda path: tuple(path.split("/")[: level + 2]))
        # Their releases hold each object in several forms, which is no news.
        skipped = {
            path: why for path, why in (skipped | spare).items() if not why.startswith("it is the same")
        }
    files = defaultdict(list)
    for path in meshes:
        files[path.split("/")[level]].append(path)
    return layout._replace(files=dict(files), skipped=skipped)


def _best_of_each(paths: list[str], identity: Callable[[str], object]) -> tuple[list[str], dict[str, str]]:
    """One file of an object saved in several formats. Two could land in support and in a query."""
    readable = [kind for kind in USUAL_UP if kind != "blend" or has_extra("blender")]
    rank = {kind: readable.index(kind) if kind in readable else len(readable) for kind in map(suffix, paths)}
    best: dict[object, str] = {}
    skipped = {}
    for path in sorted(paths, key=lambda path: (rank[suffix(path)], len(path))):
        if (first := best.setdefault(identity(path), path)) != path:
            skipped[path] = f"it is the same object as {first}"
        elif suffix(path) == "blend" and "blend" not in readable:
            skipped[path] = missing_extra("blender", "a .blend file")
        elif suffix(path) not in readable:
            skipped[path] = f".{suffix(path)} is not read: export it as GLB or OBJ"
    return [path for path in paths if path not in skipped], skipped


def _category_level(parts: list[Parts]) -> int:
    """How many folders lie above the categories: those that unpacking adds, and the likes of train and test."""
    level = 0
    for depth in range(min(map(len, parts), default=0) - 2):
        above = {path[depth].lower() for path in parts}
        if len(above) > 1 and not above <= _SPLIT_FOLDERS:
            break
        sizes = Counter(path[depth + 1] for path in parts)
        are_categories = len(sizes) > 1 and _most(size > 1 for size in sizes.values())
        if _published(parts, depth):
            break
        if _published(parts, depth + 1) or (
            are_categories and not set(map(str.lower, sizes)) <= _SPLIT_FOLDERS
        ):
            level = depth + 1
    return level


def _published(parts: list[Parts], level: int) -> Layout | None:
    if _most(path[level] in SHAPENET_NAMES for path in parts):
        return Layout("ShapeNet", {}, {}, SHAPENET_NAMES, SHAPENET_SPLITS, "y")
    if _most(
        path[level] in _TOYS4K and re.fullmatch(rf"{path[level]}_\d{{3}}", path[level + 1]) for path in parts
    ):
        return Layout("Toys4k", {}, {}, splits=TOYS4K_SPLITS)
    if _most(path[level + 1] in ("train", "test") and suffix(path[-1]) == "off" for path in parts):
        return Layout("ModelNet", {}, {}, up="z")
    return None


def _split_by_folder(parts: list[Parts], level: int) -> Splits | None:
    """The user's own split, if the categories lie in folders named base, train, val and test."""
    found = defaultdict(set)
    for path in parts:
        for folder in _SPLIT_FOLDERS.intersection(map(str.lower, path[:level])):
            found[folder].add(path[level])
    return {split: tuple(sorted(names)) for split, names in found.items()} if "base" in found else None


def _uncategorised(name: str, parts: list[Parts], skipped: dict[str, str], up: str | None) -> Layout:
    """Each object is a category of its own."""
    tops = Counter(path[0] for path in parts)
    files = {
        path[0] if len(path) > 1 and tops[path[0]] == 1 else "-".join(path)[-100:]: ["/".join(path)]
        for path in parts
    }
    return Layout(name, files, skipped, up=up, has_categories=False)


def _most(flags: Iterable[object], share: float = 0.5) -> bool:
    values = list(map(bool, flags))
    return sum(values) > share * len(values)
