"""Arrays that are slow to make, kept on disk for every process to share.

An entry is named by all that it depends on, so it is never stale. It appears whole or not at all, so processes
need no locks: at worst two make the same entry. Anything here can be deleted at any time.
"""

import hashlib
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path
from safetensors.numpy import load, save

from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import atomic

Arrays = dict[str, np.ndarray]

_USUAL_GIB = "16"
"""Past this, or `$LSME_CACHE_GIB`, the least recently used entries go."""
_SHARDS = 256


def cache_folder() -> Path:
    """`$LSME_CACHE`, or the system's usual place."""
    return _folder(os.environ.get("LSME_CACHE"))


def cached_arrays(key: str, make: Callable[[], Arrays]) -> Arrays:
    """What `make` returns, from disk if it has been made under this key before."""
    arrays = recall(key)
    if arrays is None:
        keep(key, arrays := make())
    return arrays


def recall(key: str) -> Arrays | None:
    """What was kept under a key, if it is still there and whole."""
    if (payload := read_whole(name := _file_name(key))) is None:
        return None
    with suppress(OSError):
        os.utime(name)
    return load(payload)


def is_kept(key: str) -> bool:
    """Whether there is an entry, whole or not."""
    return os.access(_file_name(key), os.R_OK)


def keep(key: str, arrays: Arrays) -> None:
    """Write an entry, if the disk allows: a full or read-only one costs time, not results."""
    path, payload, share = Path(_file_name(key)), save(arrays), _max_bytes() // _SHARDS
    with suppress(OSError):
        # Counting a folder takes longer than writing to it, so it is done about 32 times for each filling.
        if int(path.stem[:8], 16) * share < 2**32 * 32 * _blocks(len(payload)):
            _make_room(path.parent, share)
    write_whole(path, payload)


def read_whole(name: str | Path) -> bytes | None:
    """What `write_whole` wrote, unless it is missing or damaged."""
    # Training on a large set comes here at every step, and `pathlib` would take longer than the reading.
    with suppress(OSError), open(name, "rb", buffering=0) as file:  # noqa: PTH123
        checksum, payload = file.read(4), file.read()
        if payload and checksum == _checksum(payload):
            return payload
    return None


def write_whole(path: Path, payload: bytes) -> None:
    """With a checksum, if the disk allows."""
    with suppress(OSError), atomic(path) as temporary:
        temporary.write_bytes(_checksum(payload) + payload)


@cache
def _folder(chosen: str | None) -> Path:
    return Path(chosen or user_cache_path("lsme-env")).expanduser()


def _max_bytes() -> int:
    given = os.environ.get("LSME_CACHE_GIB") or _USUAL_GIB
    if not given.isdecimal():
        raise UserError(f"LSME_CACHE_GIB must be a whole number, got {given!r}")
    return int(given) * 2**30


def _file_name(key: str) -> str:
    name = hashlib.sha256(key.encode(errors="surrogateescape")).hexdigest()
    return f"{cache_folder()}/{name[:2]}/{name[2:32]}.lsme"


def _blocks(size: int) -> int:
    """The room that a file takes on a usual disk."""
    return -(-size // 4096) * 4096


def _checksum(payload: bytes) -> bytes:
    return zlib.crc32(payload).to_bytes(4)


def _make_room(shard: Path, share: int) -> None:
    """Hold one folder to its share of the limit. Names are hashes, so all folders fill alike."""
    # A temporary file that a killed process left behind goes like any other, once it is among the oldest.
    entries = sorted(
        ((path.stat(), path) for path in shard.glob("*.lsme")), key=lambda entry: entry[0].st_mtime
    )
    excess = sum(_blocks(stat.st_size) for stat, _ in entries) - share
    for stat, path in entries:
        if excess <= 0:
            break
        path.unlink(missing_ok=True)
        excess -= _blocks(stat.st_size)
