"""What a folder holds, once all of it has been imported."""

from dataclasses import dataclass

from lsme_env.scenes.folders.catalogue import MeshFolder
from lsme_env.scenes.workers import core_count


@dataclass(frozen=True)
class Report:
    """The fields are those of `lsme objects --json`."""

    folder: str
    layout: str
    loaded: dict[str, int]
    splits: dict[str, list[str]]
    left_out: list[dict[str, str]]
    skipped: list[dict[str, str]]
    warnings: list[dict[str, str]]


def import_folder(folder: MeshFolder, workers: int | None = None) -> Report:
    """Import every mesh. One that fails, even by crashing its process, stops no other."""
    folder.import_files(
        (p for paths in folder.files.values() for p in paths), workers or core_count(), isolated=True
    )
    loaded, left_out, skipped, warnings = {}, {}, dict(folder.layout.skipped), []
    for category, paths in sorted(folder.files.items()):
        verdicts = {path: folder.verdict(path) for path in paths}
        skipped |= {path: verdict.reason for path, verdict in verdicts.items() if verdict.reason}
        good = [path for path, verdict in verdicts.items() if not verdict.reason]
        warnings += [
            {"path": path, "warning": warning} for path in good for warning in verdicts[path].warnings
        ]
        if len(good) >= folder.least_instances and category in folder.categories:
            loaded[category] = len(good)
        elif folder.has_categories:
            too_few = f"it has {len(good)} of the two meshes needed to keep support and queries apart"
            left_out[category] = too_few if len(good) < folder.least_instances else "it is in no split"
            skipped |= dict.fromkeys(good, f"its category, {category}, is left out")
    return Report(
        folder=folder.name,
        layout=folder.layout.name,
        loaded=loaded,
        splits={split: [name for name in names if name in loaded] for split, names in folder.splits.items()},
        left_out=[{"category": category, "reason": reason} for category, reason in left_out.items()],
        skipped=[{"path": path, "reason": reason} for path, reason in sorted(skipped.items())],
        warnings=warnings,
    )
