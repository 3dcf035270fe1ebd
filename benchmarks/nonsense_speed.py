"""Training on nonsense beside training on toys: with an empty cache, and once the objects are on disk.

There are 80,000 nonsense training objects, so nearly every step reads its novel one from disk, even late in a run.
Here every one does: each timed episode is played for the first time by this process. The toys are all in memory.
"""

import argparse
import os
import resource
import tempfile
from contextlib import closing
from pathlib import Path

import gymnasium as gym
import numpy as np
from timing import FIRST_SEED, time_single

from lsme_env.scenes.workers import Worker

EPISODES, STEPS, SIZES = 4, 20, (64, 224)


def fill(rounds: int) -> list[float]:
    """Play all that will be timed. Returns the seconds a step with no object cached, and with the familiar ones."""
    with gym.make("lsme_env:LSME-v0", objects="nonsense", image_size=64) as env:
        time_single(gym.make("LSME-v0", image_size=64), EPISODES, STEPS)
        cold = time_single(env, EPISODES, STEPS, 0)
        load_familiar(env)
        times = []
        for index, size in enumerate(SIZES):
            sized = gym.make("LSME-v0", objects="nonsense", image_size=size)
            times.append(time_single(sized, rounds * EPISODES, STEPS, FIRST_SEED * (index + 1)))
        return [cold, times[0]]


def load_familiar(env: gym.Env) -> None:
    objects = env.unwrapped.config.object_set
    for category in objects.splits["base"]:
        for instance in range(objects.count(category)):
            objects.make_drops(category, instance)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    toys = {size: gym.make("lsme_env:LSME-v0", image_size=size) for size in SIZES}
    for env in toys.values():
        time_single(env, rounds * EPISODES, STEPS)

    with tempfile.TemporaryDirectory() as folder, closing(Worker()) as worker:
        os.environ["LSME_CACHE"] = folder
        cold, novel_cold = worker(fill, rounds)
        print(
            f"Nothing cached: {1 / cold:.1f} steps a second. Only the familiar objects: {1 / novel_cold:.1f}."
        )
        print("\n| Pixels | Toys, steps a second | Nonsense from disk | Ratio |\n|---|---|---|---|")
        for index, size in enumerate(SIZES):
            load_familiar(env := gym.make("LSME-v0", objects="nonsense", image_size=size))
            theirs, ours = np.array(
                [
                    (
                        time_single(toys[size], EPISODES, STEPS, FIRST_SEED + first),
                        time_single(env, EPISODES, STEPS, FIRST_SEED * (index + 1) + first),
                    )
                    for first in range(0, rounds * EPISODES, EPISODES)
                ]
            ).T
            rates = f"{1 / np.median(theirs):,.0f} | {1 / np.median(ours):,.0f}"
            print(f"| {size} | {rates} | {np.median(theirs / ours):.2f} |")
        # Backdrops are larger than any mesh, and drops smaller.
        sizes = [path.stat() for path in Path(folder).glob("*/*.lsme")]
        count = sum(4096 < one.st_size < 2**18 for one in sizes)
        each = sum(512 * one.st_blocks for one in sizes if one.st_size < 2**18) / count
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        print(
            f"\nAn object takes {each / 1024:.0f} KiB of disk. This process's peak memory was {memory:.2f} GiB."
        )


if __name__ == "__main__":
    main()
