"""Is the task what it claims to be? The ceiling, the floor, shortcuts, and `raster` against its referee."""

import argparse
from contextlib import closing

import numpy as np
from blind import blind_accuracies
from tqdm import tqdm

from lsme_env.agents import make_agent
from lsme_env.config import Config
from lsme_env.evaluation import evaluate
from lsme_env.live_task import LiveTask
from lsme_env.metrics import matched_iou


def mask_agreement(objects: str, episodes: int) -> float:
    """The mean IoU of objects' masks from `raster` and `pybullet`."""
    config = Config.from_arguments("LSME-v0", objects=objects, split="test", renderer="pybullet")
    ious = []
    with closing(LiveTask(config)) as task:
        for seed in tqdm(range(episodes), "Refereeing", leave=False, disable=None):
            for index in range(task.config.n_trials):
                scene = task.trial(task.episode(seed), index).scene
                ious.append(matched_iou(task.raster.look(scene).masks, task.renderer.render(scene).masks))
    return float(np.mean(ious))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=2000)
    episodes = parser.parse_args().episodes

    for name in ("oracle", "random"):
        result = evaluate(make_agent(name), episodes=episodes)
        print(
            f"{name}: SA {result.sa.mean:.2%} ± {result.sa.ci95:.2%}, LSA {result.lsa.mean:.2%} ± {result.lsa.ci95:.2%}"
        )
    colours = evaluate(
        make_agent("examples.colour_agent:ColourAgent"), "LSME-CategSObj-v0", episodes=episodes
    ).lsa
    print(f"colour histograms on Categ-SObj: LSA {colours.mean:.2%} ± {colours.ci95:.2%}")
    for objects in ("nonsense", "toys"):
        accuracies = blind_accuracies(episodes, objects=objects, split="test")
        print(
            f"blind rules' SA on {objects}:", ", ".join(f"{rule} {sa:.1%}" for rule, sa in accuracies.items())
        )
        print(
            f"mask IoU with pybullet on {objects}: {mask_agreement(objects, 1 + episodes // 100):.4f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
