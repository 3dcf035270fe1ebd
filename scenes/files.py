"""Files: writing them so that no reader sees half of one, and walking users' folders."""

import os
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lsme_env.scenes.errors import UserError

MAX_FILES = 5_000_000
"""In a folder that is walked."""


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary path with the same suffix, which replaces `path` if the block ends without error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{secrets.token_hex(8)}{path.suffix}")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def stamp(file: Path | os.DirEntry) -> str:
    """Changes whenever a file does, even if its size and date are put back."""
    stat = file.stat()
    return f"{stat.st_size}-{stat.st_mtime_ns}-{stat.st_ctime_ns}"


def folded(name: str) -> str:
    """The same for names that differ only in letter case, or in how their accents are encoded."""
    return unicodedata.normalize("NFC", name).casefold()


def existing_folder(name: str, value: object) -> Path:
    """An argument that names a folder, as an absolute path."""
    if not isinstance(value, str | os.PathLike) or not str(value):
        raise UserError(f"{name} must be a folder's path, got {value!r}")
    folder = Path(value).expanduser().resolve()
    if not folder.is_dir():
        raise UserError(f"{name} must be a folder, and there is none at {folder}")
    return folder


def listed(folder: str | Path) -> list[os.DirEntry]:
    """A folder's entries by name, without the hidden ones and the litter that archivers leave."""
    with os.scandir(folder) as entries:
        kept = [entry for entry in entries if entry.name[0] != "." and entry.name != "__MACOSX"]
    return sorted(kept, key=lambda entry: entry.name)


def walk(root: Path) -> Iterator[tuple[str, os.DirEntry]]:
    """Each `listed` file below a folder, with its path from there. Links are followed, but not round in circles.

    A folder that cannot be opened is yielded as if it were a file.
    """
    pending: list[tuple[str, tuple[str, ...], list[os.DirEntry]]] = [
        ("", (str(root.resolve()),), listed(root))
    ]
    count = 0
    while pending:
        prefix, above, entries = pending.pop()
        if (count := count + len(entries)) > MAX_FILES:
            raise UserError(
                f"{root} has more than the limit of {MAX_FILES:,} files: choose a folder inside it"
            )
        for entry in entries:
            try:
                if not entry.is_dir():
                    yield prefix + entry.name, entry
                    continue
                real = f"{above[-1]}{os.sep}{entry.name}"
                if entry.is_symlink():
                    real = os.path.realpath(entry)
                    if any(Path(folder).is_relative_to(real) for folder in above):
                        continue
                pending.append((f"{prefix}{entry.name}/", (*above, real), listed(entry.path)))
            except OSError:
                yield prefix + entry.name, entry
