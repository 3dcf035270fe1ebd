"""The `raster` renderer."""

from collections.abc import Sequence

import numpy as np

from lsme_env.scenes.errors import checked_integer
from lsme_env.scenes.frame import Frame
from lsme_env.scenes.geometry import placement_rows
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.raster.crew import Crew, Plan, Result
from lsme_env.scenes.raster.handles import Held, hold
from lsme_env.scenes.raster.passes import NO_DEPTH, NO_IMAGE, Sight, job_for
from lsme_env.scenes.scene import Scene

MAX_SIZE = 4096
MAX_PLACEMENTS = 30
"""Each has a bit in a tile's int32."""


class Raster:
    """A `Renderer` that needs no GL. With one thread, `look` and `render` reuse the last scene's mask pass."""

    def __init__(self, objects: ObjectSet, size: int, threads: int = 1) -> None:
        """`threads` share the plans that its `crew` has started."""
        self.objects = objects
        self.size = checked_integer("size", size, 1, MAX_SIZE)
        self.crew = Crew(self.size, threads)

    def run(self, plan: Plan[Result]) -> Result:
        """Draw what a plan asks for, and return what it returns."""
        return self.crew.finish(self.crew.start(plan))

    def hold(self, instances: Sequence[tuple[str, int]]) -> Held:
        """The meshes of some (category, instance) pairs."""
        if len(instances) > MAX_PLACEMENTS:
            checked_integer("the number of placements", len(instances), 0, MAX_PLACEMENTS)
        return hold([self.objects.mesh(category, instance) for category, instance in instances])

    def look(self, scene: Scene) -> Sight:
        """Run the mask pass alone."""
        return self._known(scene) or self.run(self._drawing(scene, NO_IMAGE, NO_DEPTH))

    def render(self, scene: Scene, *, depth: bool = False) -> Frame:
        """Draw a scene."""
        image = np.empty((self.size, self.size, 3), np.uint8)
        depths = np.empty((self.size, self.size), np.float32) if depth else NO_DEPTH
        sight = self.run(self._drawing(scene, image, depths))
        return Frame(image, sight.masks.copy(), depths if depth else None)

    def close(self) -> None:
        """There is nothing to release."""

    def _known(self, scene: Scene) -> Sight | None:
        last = self.crew.on_canvas
        return last.sight if last and last.scene is scene else None

    def _drawing(self, scene: Scene, image: np.ndarray, depth: np.ndarray) -> Plan[Sight]:
        held = self.hold([(placement.category, placement.instance) for placement in scene.placements])
        rows = placement_rows(scene.placements)
        job = job_for(scene, held, rows, self.size, image, depth, known=self._known(scene))
        yield job
        return job.sight
