"""How this package's Numba kernels are compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from numba import njit
from numba.extending import register_jitable

from lsme_env.scenes.cache import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath: it would let processors round differently, and an episode must be the same on all of them.
_OPTIONS = {"nogil": True, "error_model": "numpy"}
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
    return compiled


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
