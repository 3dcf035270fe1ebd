"""Getting at PyBullet quietly, and only when it is needed."""

import os
import sys
import weakref
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from importlib.util import find_spec
from threading import Lock
from typing import Any

import numpy as np

from lsme_env.scenes.errors import UserError

_LOCK = Lock()
_ROWS: defaultdict[str, list[list[float]]] = defaultdict(list)


@cache
def pybullet() -> Any:
    """The module."""
    if find_spec("pybullet") is None:
        raise UserError(
            "PyBullet is needed to drop objects other than the built-in toys, and for renderer='pybullet'. "
            "Install it with `conda install -c conda-forge pybullet`."
        )
    # It prints a banner from C on import, which only the file descriptor can silence.
    with _LOCK, open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        sys.stderr.flush()
        original = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            import pybullet
        finally:
            os.dup2(original, 2)
            os.close(original)
    return pybullet


class World:
    """A PyBullet client of its own. It has the module's functions and constants."""

    def __init__(self) -> None:
        self._client = pybullet().connect(pybullet().DIRECT)
        self._disconnect = weakref.finalize(self, pybullet().disconnect, self._client)

    def __getattr__(self, name: str) -> Any:
        value = getattr(pybullet(), name)
        return partial(value, physicsClientId=self._client) if callable(value) else value

    def mesh_shape(self, create: Callable[..., int], **tables: np.ndarray) -> int:
        """Call `createCollisionShape` or `createVisualShape` with arrays."""
        # PyBullet never lets go of a list that it is given, nor of its rows. So rows are reused, and the
        # lists that hold them are emptied afterwards.
        with _LOCK:
            lists = {name: table.tolist() for name, table in tables.items()}
            for name in (name for name, table in tables.items() if table.ndim == 2):
                rows, values = _ROWS[name], lists[name]
                rows += [[] for _ in range(len(values) - len(rows))]
                for index, row in enumerate(values):
                    rows[index][:], values[index] = row, rows[index]
            shape = create(self.GEOM_MESH, **lists)
            for values in lists.values():
                values.clear()
        return shape

    def close(self) -> None:
        """Disconnect, once. PyBullet reuses client numbers, so a second time could hit another's."""
        self._disconnect()
