"""A whole `env.step` beside PyBullet's `getCameraImage`, on the same scenes, on one core, in one run.

Our time covers sampling, rendering, scoring, Gymnasium's wrappers and every reset. PyBullet's covers that one
call, with shadows, and not the loading of the scene. Meshes and poses are warm; no frame is drawn twice running.
"""

import argparse
import os
import time
from contextlib import closing

import gymnasium as gym
import numpy as np

from lsme_env.scenes.adapters.tiny import TinyRenderer
from lsme_env.scenes.scene import Scene

CASES = (
    {},
    {"objects": "nonsense"},
    {"image_size": 64},
    {"image_size": 448},
    {"n_objects": 1},
    {"n_objects": 6},
)
FIRST_SEED = 10_000


def play(env: gym.Env, seed: int) -> tuple[float, list[Scene]]:
    """The seconds that an episode takes, reset included, and its scenes."""
    scenes, terminated, action = [], False, np.array([0, 0, 0])
    start = time.perf_counter()
    env.reset(seed=seed)
    while not terminated:
        terminated = env.step(action)[2]
        scenes.append(env.unwrapped.last_answer.trial.scene)
    return time.perf_counter() - start, scenes


def compare(arguments: dict, episodes: int) -> tuple[float, float, float]:
    """Mean milliseconds for a step and for `getCameraImage`, taking turns episode by episode.

    Each of our turns begins with the processor's caches full of PyBullet's work. The third figure is for a step when
    all the episodes are then played in a row, as in training.
    """
    with gym.make("lsme_env:LSME-v0", split="test", **arguments) as env:
        config, seeds = env.unwrapped.config, range(FIRST_SEED, FIRST_SEED + episodes)
        for seed in seeds:
            play(env, seed)
        ours = theirs = in_a_row = count = 0.0
        with closing(TinyRenderer(config.object_set, config.image_size)) as pybullet:
            for seed in seeds:
                seconds, scenes = play(env, seed)
                ours, count = ours + seconds, count + len(scenes)
                in_a_row += (
                    sum(play(env, other)[0] for other in np.roll(seeds, seeds.start - seed - 1).tolist())
                    / episodes
                )
                for scene in scenes:
                    loaded = pybullet.load(scene)
                    start = time.perf_counter()
                    pybullet.camera_image(loaded)
                    theirs += time.perf_counter() - start
    return 1000 * ours / count, 1000 * theirs / count, 1000 * in_a_row / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=10, help="for each case")
    parser.add_argument("--objects", help="time a mesh folder's test split instead")
    given = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    print(
        "| `LSME-v0` with | `env.step` | `getCameraImage` | Ratio | Ratio, in a row |\n|---|---|---|---|---|"
    )
    for arguments in [{"objects": given.objects}] if given.objects else CASES:
        ours, theirs, in_a_row = compare(arguments, given.episodes)
        name = ", ".join(f"`{key}={value!r}`" for key, value in arguments.items()) or "the defaults"
        print(
            f"| {name} | {ours:.2f} ms | {theirs:.1f} ms | {theirs / ours:.1f}× | {theirs / in_a_row:.1f}× |",
            flush=True,
        )


if __name__ == "__main__":
    main()
