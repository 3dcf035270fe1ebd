"""Rules that ignore what an object is. One that finds the novel object above chance has found a leak."""

from collections import Counter
from contextlib import closing
from typing import Any

import numpy as np
from tqdm import tqdm

from lsme_env.config import Config
from lsme_env.live_task import LiveTask
from lsme_env.scenes.scene import Scene


def blind_choices(scene: Scene, image: np.ndarray, masks: np.ndarray) -> dict[str, int]:
    """The mask number that each rule picks."""
    rows, columns = masks.nonzero()
    owners, middle = masks[rows, columns] - 1, (len(masks) - 1) / 2
    areas = np.bincount(owners)

    def mean(values: np.ndarray) -> np.ndarray:
        return np.bincount(owners, values) / areas

    positions = np.array([placement.position for placement in scene.placements])
    measures = {
        ("smallest", "largest"): areas,
        ("nearest", "farthest"): np.linalg.norm(positions - scene.camera.position, axis=1),
        ("most central", "least central"): np.hypot(mean(rows) - middle, mean(columns) - middle),
        ("darkest", "brightest"): mean(image[rows, columns].sum(axis=1)),
        ("first mask", "last mask"): np.arange(len(areas)),
    }
    choices: dict[str, int] = {}
    for (least, most), values in measures.items():
        choices |= {least: 1 + int(values.argmin()), most: 1 + int(values.argmax())}
    return choices


def blind_accuracies(episodes: int, **arguments: Any) -> dict[str, float]:
    """Each rule's support assignment accuracy on `LSME-v0`, from seed 0 on."""
    hits: Counter[str] = Counter()
    with closing(LiveTask(Config.from_arguments("LSME-v0", **arguments))) as task:
        n_support = task.config.n_way * task.config.n_shot
        for episode in map(
            task.episode, tqdm(range(episodes), "Trying blind rules", leave=False, disable=None)
        ):
            for trial in (task.trial(episode, index) for index in range(n_support)):
                choices = blind_choices(trial.scene, *task.picture(trial.scene))
                hits.update({rule: choice == trial.target for rule, choice in choices.items()})
    return {rule: count / (episodes * n_support) for rule, count in hits.items()}
