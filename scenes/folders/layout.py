"""Which files of a folder are objects, and of what category, going by their paths alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import count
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
_SPLIT_FOLDERS = {
    **{"base": "base", "familiar": "base", "train": "train", "training": "train"},
    **{"val": "val", "valid": "val", "validation": "val", "test": "test", "testing": "test", "novel": "test"},
}
_FORMAT_FOLDER = re.compile(
    rf"(.*[ _.-])?({'|'.join((*USUAL_UP, 'fbx'))})s?([ _.-](files|format))?", re.IGNORECASE
)
_STAND_IN = re.compile(
    r"(^|[/ _.-])(collisions?|convex_?hull|vhacd|nontextured|lod_?[1-9])([/ _.-]|$)", re.IGNORECASE
)
"""The likes of `collision.obj`, which is a rough copy of a mesh beside it."""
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
    stand_ins = [path for path in candidates if _STAND_IN.search("/".join(path.split("/")[1:][-2:]))]
    rough = dict.fromkeys(
        stand_ins if len(stand_ins) < len(candidates) else (), "its name marks it as a rough copy"
    )
    meshes, skipped = _best_of_each([path for path in candidates if path not in rough], _without_format)
    skipped |= rough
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
        meshes, spare = _best_of_each(meshes, lambda path: tuple(path.split("/")[level : level + 2]))
        # Their releases hold each object in several formats, which is no news.
        skipped = {
            path: why
            for path, why in (skipped | spare).items()
            if suffix(why) == suffix(path) or not why.startswith("it is the same")
        }
    files = defaultdict(list)
    for path in meshes:
        files[path.split("/")[level]].append(path)
    return layout._replace(files=dict(files), skipped=skipped)


def _without_format(path: str) -> tuple[str, ...]:
    """The same for `mug/obj/a.obj` and `mug/stl/A.stl`."""
    *folders, stem = path.rpartition(".")[0].casefold().split("/")
    return *(folder for folder in folders if not _FORMAT_FOLDER.fullmatch(folder)), stem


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
    level, deep = 0, parts
    for depth in count():
        deep = [path for path in deep if len(path) > depth + 2]
        # A stray mesh or two may lie higher up.
        if not deep or len(deep) < 0.9 * len(parts) or _published(deep, depth):
            break
        if len(above := {path[depth] for path in deep}) > 1 and not all(map(_is_division, above)):
            break
        sizes = Counter(path[depth + 1] for path in deep)
        are_categories = len(sizes) > 1 and _most(size > 1 for size in sizes.values())
        if _published(deep, depth + 1) or (are_categories and not all(map(_is_division, sizes))):
            level = depth + 1
    return level


def _is_division(folder: str) -> bool:
    return folder.lower() in _SPLIT_FOLDERS or _FORMAT_FOLDER.fullmatch(folder) is not None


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
        for folder in _SPLIT_FOLDERS.keys() & map(str.lower, path[:level]):
            found[_SPLIT_FOLDERS[folder]].add(path[level])
    # Where no category is on both sides, those to train on are the familiar ones.
    if "base" not in found and {"train", "test"} <= found.keys() and not found["train"] & found["test"]:
        found["base"] = found.pop("train")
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
