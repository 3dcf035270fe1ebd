"""Whether a real agent's trial records are the same in one process, in two, and on Ray, and how long each takes.

In each run with workers, one of them is killed once the first episodes are in. On Ray that needs a local cluster.
"""

import argparse
import os
import signal
import tempfile
import time
from pathlib import Path

from lsme_env.agents import make_agent
from lsme_env.evaluation import evaluate


def run(name: str, episodes: int, folder: Path, **scale: object) -> tuple[float, list[bytes]]:
    def agent() -> object:
        (folder / f"{os.getpid()}.pid").touch()
        return make_agent(name)

    def kill_one(record: object) -> None:
        if record.seed == 0 and scale:
            os.kill(int(next(folder.glob("*.pid")).stem), signal.SIGKILL)

    start, records = time.perf_counter(), folder / "records.jsonl"
    evaluate(agent, episodes=episodes, split="val", records=records, on_episode=kill_one, **scale)
    return time.perf_counter() - start, records.read_bytes().splitlines()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent", nargs="?", default="reasoner")
    parser.add_argument("--episodes", type=int, default=64)
    parser.add_argument("--ray", help="a cluster's address")
    given, first = parser.parse_args(), None
    for scale in ({}, {"workers": 2}, *([{"ray": given.ray}] if given.ray else [])):
        with tempfile.TemporaryDirectory() as folder:
            seconds, lines = run(given.agent, given.episodes, Path(folder), **scale)
        first = first or lines
        same = sum(one == other for one, other in zip(first[1:], lines[1:], strict=True))
        print(
            f"{scale or 'This process'}: {seconds:.0f} s, {same} of {given.episodes} episodes as the first",
            flush=True,
        )


if __name__ == "__main__":
    main()
