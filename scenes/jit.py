"""How this package's Numba kernels are compiled."""

from collections.abc import Callable
from typing import Any

from numba import njit

# No fastmath: it would let processors round differently, and an episode must be the same on all of them.
_OPTIONS = {"nogil": True, "error_model": "numpy"}


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that Python calls. It releases the GIL, and its machine code is cached on disk."""
    return njit(cache=True, **_OPTIONS)(function)


def inline(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a helper that only kernels call."""
    return njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
