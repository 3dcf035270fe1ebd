"""Training on nonsense beside training on toys: with an empty cache, and once the objects are on disk.

There are 80,000 nonsense training objects, so nearly every step reads its novel one from disk, even late in a run.
Here every one does: each timed episode is played for the first time by this process. The toys are all in memory.
"""

import argparse
import os
import resource
import tempfile
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from itertools import product
from pathlib import Path

import gymnasium as gym
import numpy as np
from timing import FIRST_SEED, time_single

from lsme_env.scenes import objects
from lsme_env.scenes.workers import Worker

EPISODES, STEPS, SIZES = 4, 20, (64, 224)


def fill(rounds: int, folder: str) -> tuple[float, float]:
    """Play all that will be timed. Returns the seconds a step with no object cached, and with the familiar ones."""
    time_single(gym.make("lsme_env:LSME-v0", image_size=64), EPISODES, STEPS)
    os.environ["LSME_CACHE"] = folder
    env = gym.make("LSME-v0", objects="nonsense", image_size=64)
    cold = time_single(env, EPISODES, STEPS, 0)
    load_familiar(env)
    times = [
        time_single(gym.make("LSME-v0", objects="nonsense", image_size=s), rounds * EPISODES, STEPS)
        for s in SIZES
    ]
    return cold, times[0]


def load_familiar(env: gym.Env) -> None:
    kinds = env.unwrapped.config.object_set
    for category in kinds.splits["base"]:
        for instance in range(kinds.count(category)):
            kinds.mesh(category, instance)
            kinds.make_drops(category, instance)


def compare(size: int, rounds: int, folder: str, memory_is_full: bool) -> str:
    """In a new process. A long run has filled its memory for meshes, so that each new one replaces the oldest."""
    toys, nonsense = (
        gym.make("lsme_env:LSME-v0", objects=name, image_size=size) for name in ("toys", "nonsense")
    )
    if memory_is_full:
        mesh = nonsense.unwrapped.config.object_set.mesh("base0000", 0)
        for number in range(objects.MAX_MESH_BYTES // mesh.nbytes()):
            objects._MESHES["filler", "", number] = replace(mesh, **deepcopy(mesh.arrays()))
    time_single(toys, rounds * EPISODES, STEPS)
    os.environ["LSME_CACHE"] = folder
    load_familiar(nonsense)
    seeds = range(FIRST_SEED, FIRST_SEED + rounds * EPISODES, EPISODES)
    theirs, ours = np.array(
        [[time_single(env, EPISODES, STEPS, seed) for env in (toys, nonsense)] for seed in seeds]
    ).T
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    rates = f"{1 / np.median(theirs):,.0f} | {1 / np.median(ours):,.0f} | {np.median(theirs / ours):.2f}"
    return f"| {size} | {'full' if memory_is_full else 'filling'} | {rates} | {memory:.2f} GiB |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        with closing(Worker()) as worker:
            cold, novel_cold = worker(fill, rounds, folder)
        print(
            f"Nothing cached: {1 / cold:.1f} steps a second. Only the familiar objects: {1 / novel_cold:.1f}.\n"
        )
        print(
            "| Pixels | Memory for meshes | Toys, steps a second | Nonsense from disk | Ratio | Peak memory |"
        )
        print("|---|---|---|---|---|---|")
        for size, is_full in product(SIZES, (True, False)):
            with closing(Worker()) as worker:
                print(worker(compare, size, rounds, folder, is_full), flush=True)
        # Backdrops are larger than any mesh, and a mesh's drops fit in one block.
        files = [one for path in Path(folder).glob("*/*.lsme") if (one := path.stat()).st_size < 2**18]
        each = sum(512 * one.st_blocks for one in files) / sum(one.st_size > 4096 for one in files)
        print(f"\nAn object takes {each / 1024:.0f} KiB of disk.")


if __name__ == "__main__":
    main()
