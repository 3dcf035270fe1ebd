"""The whole time of an evaluation by `baseline` and by `reasoner`, with their banks cached."""

import argparse
import time

from lsme_env.agents import make_agent
from lsme_env.evaluation import evaluate


def seconds(name: str, episodes: int) -> float:
    start = time.perf_counter()
    evaluate(make_agent(name), episodes=episodes)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=500)
    episodes = parser.parse_args().episodes

    names = "baseline", "reasoner"
    evaluate(make_agent("oracle"), episodes=episodes)
    for name in names:
        seconds(name, 1)
    slow, fast = (seconds(name, episodes) for name in names)
    print(f"{episodes} episodes: baseline {slow:.1f} s, reasoner {fast:.1f} s: {slow / fast:.2f}×")


if __name__ == "__main__":
    main()
