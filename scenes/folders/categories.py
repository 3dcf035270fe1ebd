"""A folder's categories by name, and their splits, from its layout and its manifest."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches

from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import folded
from lsme_env.scenes.folders.layout import Layout
from lsme_env.scenes.folders.manifest import Manifest
from lsme_env.scenes.folders.splits import Splits, default_splits
from lsme_env.scenes.objects import NOVEL_SPLITS


def category_names(layout: Layout, manifest: Manifest) -> dict[str, str]:
    """By folder name. Folders whose names differ only in case, or that are given one name, are one category."""
    folders = {_folded(folder) for folder in layout.files}
    renamed = {_known("names", folder, folders): name for folder, name in manifest.names.items()}
    spellings: dict[str, str] = {}
    names = {}
    for folder in sorted(layout.files):
        name = renamed.get(_folded(folder)) or layout.names.get(folder, folder)
        # A name that is not valid Unicode could not be printed.
        name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
        names[folder] = spellings.setdefault(_folded(name), name)
    return names


def chosen_splits(layout: Layout, manifest: Manifest, names: Mapping[str, str]) -> Splits | None:
    """The manifest's splits, else the layout's, in the names of `category_names`; or None for the default."""
    by_any = {_folded(layout.names.get(folder, folder)): name for folder, name in names.items()}
    by_any |= {_folded(folder): name for folder, name in names.items()}
    if manifest.splits:
        by_any |= {_folded(name): name for name in names.values()}
        splits = _disjoint(
            {s: [by_any[_known(s, n, by_any)] for n in some] for s, some in manifest.splits.items()}
        )
        # With base alone named, all the rest are for testing; with only novel splits named, they are base.
        rest = "base" if "base" not in splits else "test" if len(splits) == 1 else None
        others = tuple(sorted(set(names.values()).difference(*splits.values())))
        return splits | {rest: others} if rest and others else splits
    if layout.splits is None:
        return None

    splits = _disjoint(
        {s: [by_any[n] for n in map(_folded, some) if n in by_any] for s, some in layout.splits.items()}
    )
    # A few categories that happen to have Toys4k's names are better split by the default than not at all.
    if layout.name == "Toys4k" and not _is_playable(splits) and _is_playable(default_splits(names.values())):
        return None
    return splits


def _is_playable(splits: Splits) -> bool:
    return len(splits.get("base", ())) >= 2 and len(splits.get("test", ())) >= 5


def _disjoint(splits: Mapping[str, Sequence[str]]) -> Splits:
    homes: dict[str, str] = {}
    for split, categories in splits.items():
        for category in categories:
            if homes.setdefault(category, split) != split:
                raise UserError(
                    f"{category} is in both {homes[category]} and {split}: a category has one split"
                )
    return {
        split: tuple(sorted(set(splits[split]))) for split in ("base", *NOVEL_SPLITS) if splits.get(split)
    }


def _known(where: str, name: str, folded_names: Collection[str]) -> str:
    if _folded(name) not in folded_names:
        near = get_close_matches(_folded(name), folded_names, 1)
        hint = f": did you mean {near[0]!r}?" if near else ""
        raise UserError(f"the manifest's {where} has {name!r}, but no folder of that name has meshes{hint}")
    return _folded(name)


def _folded(name: str) -> str:
    return folded(name.strip())
