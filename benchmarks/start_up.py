"""How long a new process waits for its first observation and its first whole episode, imports included."""

import argparse
import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

PLAY = """
import sys
import gymnasium as gym

env, terminated = gym.make("lsme_env:LSME-v0", objects=[*sys.argv, "toys"][2]), False
env.reset(seed=int(sys.argv[1]))
print(flush=True)
while not terminated:
    terminated = env.step((0, 0, 0))[2]
print(flush=True)
"""


def waits(seed: int, cache: str, compiled: str) -> list[float]:
    """Seconds from starting Python to the first observation, and to the episode's end."""
    variables = os.environ | {"LSME_CACHE": cache, "NUMBA_CACHE_DIR": compiled}
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", PLAY, str(seed)], stdout=subprocess.PIPE, env=variables
    ) as child:
        return [time.perf_counter() - start for _ in child.stdout]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=10_000)
    seed = parser.parse_args().seed

    print("| Cached | First observation | First episode |\n|---|---|---|")
    with TemporaryDirectory() as first, TemporaryDirectory() as second, TemporaryDirectory() as compiled:
        for name, cache in (("Nothing", first), ("Compiled code", second), ("Everything", second)):
            observation, episode = waits(seed, cache, compiled)
            print(f"| {name} | {observation:.1f} s | {episode:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
