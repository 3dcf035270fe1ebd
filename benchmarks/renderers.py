"""All four renderers on the same scenes, in one run: their time for a frame, and how well their masks agree.

Each time covers the image, masks and depth of a scene that is already loaded. pyrender and Cycles are timed inside
their processes, and may use every core; `raster` uses one.
"""

import argparse
import time
from contextlib import closing
from dataclasses import replace
from itertools import combinations

import numpy as np

from lsme_env.config import Config
from lsme_env.live_task import LiveTask
from lsme_env.metrics import matched_iou
from lsme_env.scenes.adapters.props import facing
from lsme_env.scenes.adapters.remote import studio
from lsme_env.scenes.registry import RENDERERS, make_renderer
from lsme_env.scenes.scene import Camera


def draw_again(name: str, size: int, camera: Camera) -> float:
    """In a renderer's process: the seconds for a view of what it has loaded."""
    pose = facing(np.array(camera.position), np.subtract(camera.position, camera.target))
    start = time.perf_counter()
    studio(name, size).draw(pose, camera.fov_deg)
    return time.perf_counter() - start


def main() -> None:
    # A worker finds a function by its module's name, which `__main__` is not.
    import renderers

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", default="toys")
    parser.add_argument("--scenes", type=int, default=20)
    given = parser.parse_args()
    task = LiveTask(Config.from_arguments("LSME-v0", objects=given.objects, split="test"))
    scenes = [task.trial(task.episode(10_000 + index), index % 20).scene for index in range(given.scenes)]

    masks, seconds = {}, {}
    for name in RENDERERS:
        with closing(make_renderer(name, task.objects, 224)) as renderer:
            masks[name], times = [], []
            for scene in scenes:
                masks[name].append(renderer.render(scene, depth=True).masks)
                loaded = renderer.load(scene) if name == "pybullet" else None
                start = time.perf_counter()
                if name == "raster":
                    renderer.render(replace(scene), depth=True)  # A copy, so that no pass is reused.
                elif name == "pybullet":
                    renderer.camera_image(loaded)
                else:
                    times.append(renderer.worker(renderers.draw_again, name, 224, scene.camera))
                    continue
                times.append(time.perf_counter() - start)
            seconds[name] = np.mean(times)

    ious = {
        frozenset(pair): np.mean(list(map(matched_iou, *(masks[name] for name in pair))))
        for pair in combinations(RENDERERS, 2)
    }
    print("| Renderer | A frame | Times `raster`'s | Lowest mean IoU with another |\n|---|---|---|---|")
    for name, mean in seconds.items():
        lowest = min(iou for pair, iou in ious.items() if name in pair)
        print(f"| `{name}` | {1000 * mean:,.2f} ms | {mean / seconds['raster']:,.0f}× | {lowest:.3f} |")


if __name__ == "__main__":
    main()
