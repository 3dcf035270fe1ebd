"""The object set. Opening it lists the files; each is imported when it is first needed."""

import hashlib
import logging
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress
from fnmatch import fnmatchcase
from heapq import nsmallest
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import stamp, walk
from lsme_env.scenes.folders.categories import category_names, chosen_splits
from lsme_env.scenes.folders.layout import USUAL_UP, recognise, suffix
from lsme_env.scenes.folders.manifest import read_manifest
from lsme_env.scenes.folders.splits import default_splits, pretraining_splits
from lsme_env.scenes.folders.store import MeshFile, Verdict, importer_fingerprint
from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.pools import in_parallel
from lsme_env.scenes.workers import WorkerDied, core_count

_MATTERS = {*USUAL_UP, "bin", "bmp", "dds", "gif", "jpeg", "jpg", "mtl", "png", "tga", "tif", "tiff", "webp"}
_FEW_CATEGORIES, _FEW_FILES = 64, 100
"""Among few categories, one whose few files are all broken could leave a split too small, so it is tried on opening."""
_FILES_PER_WORKER = 12
"""With fewer, a worker takes longer to start than it saves."""
_PREFETCH_WORKERS = 4


class MeshFolder(ObjectSet):
    """Instances are numbered by path, broken ones included, so that no episode depends on what is cached."""

    is_imported = True

    def __init__(self, path: Path, catalogue_seed: int = 0) -> None:
        """`path` is a folder or a manifest. `catalogue_seed` picks the colours of meshes that have none."""
        self._manifest = manifest = read_manifest(path)
        self.root, self.name, self._seed = manifest.folder, str(manifest.folder), catalogue_seed
        self._verdicts: dict[str, Verdict] = {}
        self._warned: set[str] = set()
        self._usable_counts: dict[str, int] = {}
        """At least this many, by category."""

        digest, sizes = hashlib.sha256(f"{importer_fingerprint()}/{manifest!a}/{catalogue_seed}".encode()), {}
        closed = []
        for name, entry in walk(self.root):
            sizes[name] = 0
            with suppress(OSError):
                if entry.is_dir():
                    closed.append(name)
                elif suffix(name) in _MATTERS:
                    sizes[name] = entry.stat().st_size
                    digest.update(f"{name!a}/{stamp(entry)}".encode())
        self._sizes = sizes
        self.layout = layout = recognise(sizes)
        layout.skipped.update(dict.fromkeys(closed, "it is a folder that cannot be opened"))
        self.has_categories = layout.has_categories

        names = category_names(layout, manifest)
        files: dict[str, list[str]] = defaultdict(list)
        for folder, name in names.items():
            files[name] += layout.files[folder]
        self.files: dict[str, list[str]] = dict(files)
        """Paths by category, also for categories that are in no split."""
        self._n_files = sum(map(len, files.values()))
        self.fingerprint = hashlib.sha256(digest.digest() + ascii(self.files).encode()).hexdigest()[:32]

        least = self.least_instances
        large = {category for category, paths in self.files.items() if len(paths) >= least}
        if (chosen := chosen_splits(layout, manifest, names)) is not None:
            kept = {split: tuple(name for name in some if name in large) for split, some in chosen.items()}
            self.splits = {split: some for split, some in kept.items() if some}
        elif not self.has_categories:
            self.splits = pretraining_splits(large)
        else:
            self.splits = default_splits(self._sound(large) if len(large) <= _FEW_CATEGORIES else large)

    @property
    def contents(self) -> str:
        sizes = sorted((path, self._sizes[path]) for paths in self.files.values() for path in paths)
        return hashlib.sha256(ascii(((sizes, self._manifest.up), self.files)).encode()).hexdigest()[:32]

    @property
    def least_instances(self) -> int:
        """In a category: one for support, and another for queries."""
        return 2 if self.has_categories else 1

    def count(self, category: str) -> int:
        return len(self.files[category])

    def instance_name(self, category: str, instance: int) -> str:
        """Its path from the folder."""
        return self.files[category][instance]

    def is_usable(self, category: str, instance: int) -> bool:
        path = self.files[category][instance]
        reason, warnings, _ = self.verdict(path)
        if reason:
            self._warn_once(
                "Leaving out %s, as %s. `lsme objects` lists all that are left out.", path, reason
            )
        elif warnings:
            self._warn_once("%s: %s. `lsme objects` lists all such faults.", path, warnings[0])
        return reason is None

    def _warn_once(self, message: str, path: str, cause: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            logging.getLogger("lsme_env").warning(message, self.root / path, cause)

    def has_usable(self, category: str, needed: int) -> bool:
        needed = max(needed, self.least_instances)
        if self._usable_counts.get(category, 0) < needed:
            # The answer is the same in any order, and known and small files are the quickest to try.
            paths = sorted(
                self.files[category], key=lambda path: (path not in self._verdicts, self._sizes[path])
            )
            usable = (path for path in paths if not self.verdict(path).reason)
            self._usable_counts[category] = len(list(islice(usable, needed)))
        return self._usable_counts[category] >= needed

    def build(self, category: str, instance: int) -> Mesh:
        return self._file(self.files[category][instance]).mesh()

    def prefetch(self, instances: Iterable[tuple[str, int]]) -> None:
        if len(self._verdicts) < self._n_files:
            paths = (self.files[category][instance] for category, instance in instances)
            self.import_files(paths, min(core_count(), _PREFETCH_WORKERS))

    def verdict(self, path: str) -> Verdict:
        """What came of importing a file."""
        if path not in self._verdicts:
            self._verdicts[path] = self._file(path).verdict()
        return self._verdicts[path]

    def import_files(self, paths: Iterable[str], workers: int, *, isolated: bool = False) -> None:
        """Import, side by side, those that the cache lacks. Unless `isolated`, a few are left until they are needed."""
        missing = []
        for path in dict.fromkeys(paths):
            if verdict := self._verdicts.get(path) or self._file(path).known_verdict():
                self._verdicts[path] = verdict
            else:
                missing.append(path)
        workers = min(workers, -(-len(missing) // _FILES_PER_WORKER))
        if workers < (1 if isolated else 2):
            return
        with closing(
            in_parallel(MeshFile.verdict, ((self._file(path),) for path in missing), workers)
        ) as futures:
            progress = tqdm(
                missing, "Importing", leave=False, unit=" meshes", disable=None if isolated else True
            )
            for path, future in zip(progress, futures, strict=True):
                try:
                    self._verdicts[path] = future.result()
                except (MemoryError, WorkerDied) as error:
                    self._verdicts[path] = Verdict(f"importing it failed: {error or 'out of memory'}", [], {})

    def check_not_empty(self) -> None:
        if self.splits:
            return
        failed = {path: verdict.reason for path, verdict in self._verdicts.items() if verdict.reason}
        for path, reason in (failed or self.layout.skipped).items():
            raise UserError(f"{self.name} has too few meshes that load. {path} does not, as {reason}")
        raise UserError(
            f"{self.name} has no category with two meshes: give it a folder for each category, holding "
            f"{', '.join(USUAL_UP)} files"
        )

    def load(self, category: str, instance: int) -> Mesh:
        return self.build(category, instance)

    def _file(self, path: str) -> MeshFile:
        up, name = self.layout.up or USUAL_UP[suffix(path)], path.casefold()
        for pattern, axis in self._manifest.up.items():
            if fnmatchcase(name, pattern) or fnmatchcase(name, f"{pattern.rstrip('/')}/*"):
                up = axis
        return MeshFile(self.root, path, up, self._seed)

    def _sound(self, categories: set[str]) -> list[str]:
        doubtful = {name for name in categories if self.count(name) <= _FEW_FILES}
        smallest = (
            path
            for name in sorted(doubtful)
            for path in nsmallest(2, self.files[name], self._sizes.__getitem__)
        )
        self.import_files(smallest, min(core_count(), _PREFETCH_WORKERS))
        return [name for name in categories if name not in doubtful or self.has_usable(name, 2)]
