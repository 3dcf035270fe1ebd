"""Every variant, size, number of objects and object set, through every interface, beside other renderers and Miniworld.

Each cell is timed once and briefly, so it is rough. All cells go to a CSV file, and their geometric means are printed.
"""

import argparse
import csv
import time
from contextlib import closing
from itertools import product
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import gymnasium as gym
import trimesh
from timing import FIRST_SEED, MINIWORLDS, time_miniworld, time_single, time_vector, vector_envs
from tqdm import tqdm

from lsme_env.agents.features import ObjectFeatures
from lsme_env.agents.parts import make_encoder, make_segmenter
from lsme_env.scenes.cache import cache_folder
from lsme_env.scenes.files import atomic
from lsme_env.scenes.registry import load_objects, make_renderer
from lsme_env.scenes.workers import Worker
from lsme_env.variants import LADDER
from lsme_env.wrappers import Crops, EndReward, PickObject, Planes, SupportMemory

MEMBERS, STEPS = 8, 10
"""The steps of an episode that are timed: all its support, and as many queries."""
FACTORS = "variant", "pixels", "objects", "set"


def toy_folder() -> str:
    """Some toys as PLY files, for want of the user's own meshes."""
    toys, folder = load_objects("toys"), cache_folder() / "benchmark-meshes"
    for category, instance in product(toys.splits["base"][:30], range(4)):
        if not (path := folder / category / f"{instance}.ply").exists():
            mesh = toys.mesh(category, instance)
            with atomic(path) as temporary:
                trimesh.Trimesh(mesh.vertices.T, mesh.faces.T, vertex_colors=mesh.looks["colour"]).export(
                    temporary
                )
    return str(folder)


def interfaces(variant: str, arguments: dict[str, Any], encoder: Any, segmenter: Any) -> dict[str, float]:
    """Seconds a step. Wrappers go round one env."""
    with gym.make(variant, **arguments) as env:
        time_single(env, MEMBERS, STEPS)
        times = {"One env": time_single(env, MEMBERS, STEPS)}
        for name, make in vector_envs(variant, MEMBERS, **arguments).items():
            with closing(make()) as envs:
                time_vector(envs, MEMBERS, 2)
                times[name] = time_vector(envs, MEMBERS, STEPS)
        for wrapper in (PickObject, Planes, Crops, SupportMemory, EndReward):
            finds = variant == "LSME-v0" and wrapper in (PickObject, Planes, Crops)
            wrapped = wrapper(env, segmenter) if finds else wrapper(env)
            time_single(wrapped, 1, 1)
            times[wrapper.__name__] = time_single(wrapped, 1 if finds else MEMBERS // 2, STEPS)
        times["ObjectFeatures"] = time_single(
            ObjectFeatures(env, encoder, segmenter, only_cued=True), 1, STEPS
        )
    return times


def renderers(arguments: dict[str, Any]) -> dict[str, float]:
    """Seconds for the picture alone, of a scene that each has already loaded."""
    with gym.make("LSME-v0", **arguments) as env:
        config, scenes, times = env.unwrapped.config, [], {}
        for seed in range(FIRST_SEED, FIRST_SEED + 3):
            env.reset(seed=seed)
            scenes.append(env.unwrapped.playthrough.trial.scene)
    for name in ("pybullet", "pyrender"):
        with closing(make_renderer(name, config.object_set, config.image_size)) as renderer:
            seconds = 0.0
            for scene in scenes:
                renderer.render(scene)
                loaded = renderer.load(scene) if name == "pybullet" else scene
                start = time.perf_counter()
                (renderer.camera_image if name == "pybullet" else renderer.render)(loaded)
                seconds += time.perf_counter() - start
            times[name] = seconds / len(scenes)
    return times


def summary(rows: list[dict[str, Any]], names: list[str], factors: tuple[str, ...]) -> None:
    print(f"\n| Milliseconds a step | {' | '.join(names)} |\n|{'---|' * (len(names) + 1)}")
    for factor in factors:
        for level in dict.fromkeys(row[factor] for row in rows):
            means = (geometric_mean(row[name] for row in rows if row[factor] == level) for name in names)
            label = f"{level} {factor}" if isinstance(level, int) else level
            print(f"| {label} | {' | '.join(f'{1000 * mean:.3g}' for mean in means)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", help="a mesh folder [default: toys, written to files and imported]")
    parser.add_argument("--sizes", type=int, nargs="+", default=[64, 128, 224, 448])
    parser.add_argument("--out", type=Path, default=Path(f"out/bench-{time.strftime('%Y%m%d-%H%M%S')}.csv"))
    given = parser.parse_args()
    sets = {"toys": "toys", "nonsense": "nonsense", "folder": given.objects or toy_folder()}
    encoder, segmenter = make_encoder("dinov2-small", "crop")[0], make_segmenter()
    cells, rows = list(product(LADDER, given.sizes, (1, 3, 6), sets)), []

    given.out.parent.mkdir(parents=True, exist_ok=True)
    with given.out.open("x", newline="", buffering=1) as file:
        (writer := csv.writer(file)).writerow([*FACTORS, "interface", "seconds"])
        for cell in tqdm(cells, unit=" cells", disable=None):
            variant, size, count, name = cell
            arguments = {"image_size": size, "n_objects": count, "objects": sets[name]}
            times = interfaces(variant, arguments, encoder, segmenter)
            ours = list(times)
            if variant == "LSME-v0":
                times |= renderers(arguments)
            writer.writerows([*cell, *one] for one in times.items())
            rows.append(dict(zip(FACTORS, cell, strict=True)) | times)
        with closing(Worker()) as worker:
            worlds = {name: min(worker(time_miniworld, name, 200) for _ in range(2)) for name in MINIWORLDS}
        writer.writerows(["", "", "", "", *one] for one in worlds.items())

    hardest = [row for row in rows if row["variant"] == "LSME-v0"]
    summary(rows, ours[:7], FACTORS)
    summary([row for row in rows if row not in hardest], [ours[0], *ours[7:]], FACTORS[1:])
    print("\nOn LSME-v0, where wrappers that need objects run the segmenter:")
    summary(hardest, [ours[0], *ours[7:], "pybullet", "pyrender"], FACTORS[1:])
    print("\n" + ", ".join(f"{name} {1000 * seconds:.2f} ms" for name, seconds in worlds.items()))
    print(f"Every cell is in {given.out}")


if __name__ == "__main__":
    main()
