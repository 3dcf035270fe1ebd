"""How this package's Numba kernels are compiled."""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba import njit
from numba.core.compiler_lock import global_compiler_lock
from numba.core.serialize import dumps
from numba.extending import register_jitable

from lsme_env.scenes.cache import read_whole, write_whole
from lsme_env.scenes.digests import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath: it would let processors round differently, and an episode must be the same on all of them.
_OPTIONS = {"nogil": True, "error_model": "numpy"}
_MOST_WAIT_S = 120
_HELPERS = "modelling/corners.py", "importing/columns.py"


def kernel(function: Callable[..., Any], *, nogil: bool = True) -> Callable[..., Any]:
    """Compile a function that Python calls. It releases the GIL, and its machine code is cached on disk."""
    # Numba notices changes to a kernel's own file, but not to helpers and constants that it takes from others.
    # It names cached code after the function, so a digest in the name keeps that from going stale.
    function.__qualname__ += "_" + source_digest("*.py", "raster/*.py", "backdrops/*.py", *_HELPERS)
    compiled = njit(**_OPTIONS | {"nogil": nogil})(function)
    # With no folder that it can write to, Numba compiles afresh in each process.
    with suppress(RuntimeError):
        compiled.enable_caching()
        compiled._cache._cache_file = files = _MachineCode(Path(compiled.stats.cache_path), function)
        compiled.compile = partial(files.in_turn, compiled.compile)
    return compiled


class _MachineCode:
    """A kernel's files, in Numba's folder. Numba's own have no checksum, and it fails for good on one that is damaged,
    or at once on a full disk. Two processes can also give their different signatures one file.
    """

    def __init__(self, folder: Path, function: Callable[..., Any]) -> None:
        source = Path(function.__code__.co_filename)
        self._stem, self._locks = folder / f"{source.stem}.{function.__name__}", ExitStack()
        # It is read now, since the file may be edited before the kernel is compiled.
        self._facts = (
            f"{function.__qualname__}{numba.__version__}{sys.version}".encode() + source.read_bytes()
        )

    def in_turn(self, compile_for: Callable[[Any], Any], signature: Any) -> Any:
        with global_compiler_lock, self._locks:
            return compile_for(signature)

    def load(self, key: tuple) -> Any:
        """Of several processes that lack a kernel, one compiles it and the others wait."""
        if (payload := read_whole(path := self._path(key))) is None:
            from filelock import FileLock

            with suppress(OSError, NotImplementedError):
                self._locks.enter_context(FileLock(path.with_suffix(".lock"), _MOST_WAIT_S))
            payload = read_whole(path)
        return None if payload is None else pickle.loads(payload)

    def save(self, key: tuple, data: Any) -> None:
        write_whole(self._path(key), dumps(data))

    def _path(self, key: tuple) -> Path:
        return Path(f"{self._stem}-{hashlib.sha256(repr(key).encode() + self._facts).hexdigest()[:24]}.nbc")


def brief(function: Callable[..., Any]) -> Callable[..., Any]:
    """A `kernel` that keeps the GIL, since it is done sooner than another thread could wake and take it."""
    return kernel(function, nogil=False)


def routine(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a long function that only kernels call."""
    return njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(function)


def shared(function: Function) -> Function:
    """Leave a function as it is for Python, and let kernels call it too."""
    return register_jitable(error_model="numpy")(function)


def inline(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a helper that only kernels call."""
    return njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
