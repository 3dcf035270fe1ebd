"""`pyrender` and `cycles`. Each draws in a process of its own, as neither survives a fork or shares a process well."""

from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from lsme_env.scenes.adapters.props import Staged, facing
from lsme_env.scenes.adapters.staging import staged
from lsme_env.scenes.extras import require_extra
from lsme_env.scenes.frame import Frame
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.scene import Camera, Scene
from lsme_env.scenes.workers import Worker


class Remote:
    """A `Renderer`, by the `Studio` in the module of that name."""

    def __init__(self, name: str, objects: ObjectSet, size: int) -> None:
        require_extra({"cycles": "blender"}.get(name, name), f"renderer={name!r}")
        self.objects, self.size, self._name = objects, size, name
        self.worker = Worker(PYOPENGL_PLATFORM="egl")
        self._staged: tuple[object, Staged] | None = None

    def render(self, scene: Scene, *, depth: bool = False) -> Frame:
        """Draw a scene. Other views of it reuse what was loaded."""
        key = scene.placements, scene.backdrop
        if self._staged is None or self._staged[0] != key:
            self._staged = key, staged(self.objects, scene, with_panorama=self._name == "cycles")
        frame = self.worker(_render, self._name, self.size, *self._staged, scene.camera)
        return frame if depth else frame._replace(depth=None)

    def close(self) -> None:
        """End the process."""
        self.worker.close()


@cache
def studio(name: str, size: int) -> Any:
    """In a worker, its one `Studio`."""
    return import_module(f"lsme_env.scenes.adapters.{name}").Studio(size)


_loaded: list[object] = []


def _render(name: str, size: int, key: object, scene: Staged, camera: Camera) -> Frame:
    if _loaded != [key]:
        _loaded.clear()
        studio(name, size).load(scene)
        _loaded.append(key)
    pose = facing(np.array(camera.position), np.subtract(camera.position, camera.target))
    return studio(name, size).draw(pose, camera.fov_deg)
