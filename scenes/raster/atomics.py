"""What kernels on several threads need to agree: int64 elements that change in one step, and a lock to sleep on."""

import ctypes
import weakref
from typing import Any

from numba.core import types
from numba.extending import intrinsic

# CPython's own locks work on every system, and need no GIL.
_allocate = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThread_allocate_lock", ctypes.pythonapi))
_take = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int)(
    ("PyThread_acquire_lock", ctypes.pythonapi)
)
_free = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)(("PyThread_free_lock", ctypes.pythonapi))
release = types.ExternalFunction("PyThread_release_lock", types.void(types.intp))
acquire = types.ExternalFunction(
    "PyThread_acquire_lock_timed", types.intc(types.intp, types.int64, types.intc)
)
"""Takes a lock, microseconds to wait or -1, and 0. Returns 1 if it got the lock."""


def held_lock(owner: object) -> int:
    """The address of a lock that is already taken, and lasts as long as its owner."""
    _take(lock := _allocate(), 0)
    weakref.finalize(owner, _free, lock).atexit = False
    return lock


def _element(context: Any, builder: Any, array: Any, values: Any) -> Any:
    return builder.gep(context.make_array(array)(context, builder, values[0]).data, [values[1]])


@intrinsic
def read(_typing: Any, array: Any, index: Any) -> Any:
    """An element, and with it all that was written before it was published."""
    return types.int64(array, types.intp), lambda context, builder, _signature, values: builder.load_atomic(
        _element(context, builder, array, values), "acquire", 8
    )


@intrinsic
def publish(_typing: Any, array: Any, index: Any, value: Any) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        builder.store_atomic(values[2], _element(context, builder, array, values), "release", 8)

    return types.void(array, types.intp, types.int64), lower


@intrinsic
def swap(_typing: Any, array: Any, index: Any, old: Any, new: Any) -> Any:
    """Change an element, and return True, unless another thread has changed it from the `old` value."""

    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        address = _element(context, builder, array, values)
        return builder.extract_value(builder.cmpxchg(address, *values[2:], "acq_rel", "acquire"), 1)

    return types.boolean(array, types.intp, types.int64, types.int64), lower
