"""How this package's Numba kernels are compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit

from lsme_env.scenes.cache import source_digest

# No fastmath: it would let processors round differently, and an episode must be the same on all of them.
_OPTIONS = {"nogil": True, "error_model": "numpy"}
_HELPERS = "modelling/corners.py", "importing/columns.py"


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that Python calls. It releases the GIL, and its machine code is cached on disk."""
    # Numba notices changes to a kernel's own file, but not to helpers and constants that it takes from others.
    # It names cached code after the function, so a digest in the name keeps that from going stale.
    function.__qualname__ += "_" + source_digest("*.py", "raster/*.py", "backdrops/*.py", *_HELPERS)
    compiled = njit(**_OPTIONS)(function)
    # With no folder that it can write to, Numba compiles afresh in each process.
    with suppress(RuntimeError):
        compiled.enable_caching()
    return compiled


def inline(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a helper that only kernels call."""
    return njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
