"""One env, each vector env and Miniworld, in one run. They take turns, and a ratio is the median over the rounds."""

import argparse
from contextlib import ExitStack, closing
from functools import partial

import gymnasium as gym
import numpy as np
from timing import MINIWORLDS, time_miniworld, time_single, time_vector, vector_envs

from lsme_env.scenes.workers import Worker

EPISODES, STEPS = 32, 20


def compare(size: int, count: int, rounds: int) -> None:
    with ExitStack() as stack:
        env = stack.enter_context(gym.make("LSME-v0", image_size=size))
        timers = {"One env": partial(time_single, env, max(EPISODES, count), STEPS)}
        timers["One env"]()
        for name, make in vector_envs("LSME-v0", count, image_size=size).items():
            # SB3 would reset by itself on the last step, into episodes whose meshes are not loaded.
            steps = STEPS if "Vector" in name else STEPS - 1
            timers[f"`{name}`"] = partial(time_vector, stack.enter_context(closing(make())), EPISODES, steps)
        if size == 64:
            worker = stack.enter_context(closing(Worker()))
            timers |= {f"`{name}`": partial(worker, time_miniworld, name, 200) for name in MINIWORLDS}
            # For so small a picture, Mesa is faster without the threads that it has by default.
            tuned = stack.enter_context(closing(Worker(LP_NUM_THREADS="0")))
            timers["The first, with `LP_NUM_THREADS=0`"] = partial(tuned, time_miniworld, MINIWORLDS[0], 200)
        times = dict(
            zip(
                timers,
                np.array([[timer() for timer in timers.values()] for _ in range(rounds + 1)])[1:].T,
                strict=True,
            )
        )

    print(
        f"\n| {size} pixels, {count} members | Steps a second | Times one env's | Threaded is |\n|---|---|---|---|"
    )
    for name, seconds in times.items():
        ratios = np.median(times["One env"] / seconds), np.median(seconds / times["`ThreadedVectorEnv`"])
        print(f"| {name} | {1 / np.median(seconds):,.0f} | {ratios[0]:.2f}× | {ratios[1]:.2f}× |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[64, 224])
    parser.add_argument("--members", type=int, nargs="+", default=[16])
    parser.add_argument("--rounds", type=int, default=31)
    given = parser.parse_args()
    for size in given.sizes:
        for count in given.members:
            compare(size, count, given.rounds)


if __name__ == "__main__":
    main()
