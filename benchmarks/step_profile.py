"""Where a step's time goes, on one core.

The drawing call is timed inside real steps, doing less and less: all its passes, no objects' shadows or shading, and
the mask pass alone. The differences are the passes' times.
"""

import argparse
import time
from collections import Counter
from unittest.mock import patch

import gymnasium as gym
import numpy as np
from timing import time_single

from lsme_env import pointing
from lsme_env.scenes import sampling
from lsme_env.scenes.raster import crew
from lsme_env.scenes.raster.passes import NO_IMAGE, job_for

EPISODES, STEPS = 8, 20
PARTS = {"draw": (crew, "_work"), "lay out": (sampling, "_lay_out"), "cue": (pointing, "_deepest")}


def timed(env: gym.Env, jobs: object = job_for) -> Counter[str]:
    seconds: Counter[str] = Counter()

    def clocked(name: str) -> object:
        function = getattr(*PARTS[name])

        def call(*arguments: object) -> object:
            start, result = time.perf_counter(), function(*arguments)
            seconds[name] += (time.perf_counter() - start) / (EPISODES * STEPS)
            return result

        return patch.object(*PARTS[name], call)

    with clocked("draw"), clocked("lay out"), clocked("cue"), patch.object(sampling, "job_for", jobs):
        seconds["step"] = time_single(env, EPISODES, STEPS)
    return seconds


def masks_alone(scene, held, rows, size, image, least):
    return job_for(scene, held, rows, size, NO_IMAGE, least=least)


def backdrop_alone(scene, held, rows, size, image, least):
    job = job_for(scene, held._replace(handles=held.handles[:0]), rows[:0], size, image)
    # With no objects nothing can fail to show, and the cue is found in empty masks.
    return job._replace(sight=job.sight._replace(counts=np.array([least, 1])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=25)
    rounds, columns = parser.parse_args().rounds, {}
    for size in (64, 224):
        env, rows = gym.make("lsme_env:LSME-v0", image_size=size), []
        for _ in range(rounds + 1):
            whole, masks, backdrop = (timed(env, jobs) for jobs in (job_for, masks_alone, backdrop_alone))
            shares = {
                "Python: casting, records and Gymnasium": whole["step"] - sum(whole[name] for name in PARTS),
                "Layout and cue": whole["lay out"] + whole["cue"],
                "Visibility": masks["draw"],
                "Shadows and shading": whole["draw"] - masks["draw"] - backdrop["draw"],
                "Floor, walls and blending": backdrop["draw"],
            }
            rows.append([share / whole["step"] for share in shares.values()])
        columns[size] = np.median(rows[1:], axis=0)
    print("| Part of a step | 64 pixels | 224 pixels |\n|---|---|---|")
    for name, small, usual in zip(shares, *columns.values(), strict=True):
        print(f"| {name} | {small:.0%} | {usual:.0%} |")


if __name__ == "__main__":
    main()
