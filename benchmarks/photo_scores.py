"""Each method of `lsme localize` on a task, and on other draws of its support boxes."""

import argparse
import json
import random
import tempfile
from pathlib import Path

import numpy as np

from lsme_env.agents.localizing import Localizer, localize_files

ROWS = {
    "`--method stm`": {"method": "stm"},
    "`--method stm --mean all`": {"method": "stm", "mean": "all"},
    "`--encoder dinov2-small`": {"encoder": "dinov2-small"},
    "The default": {},
}
LEAST_SIDE = 32
"""Pixels, of a drawn support box."""


class Remembering(Localizer):
    """The draws show it the same photos again."""

    def __init__(self, **options):
        super().__init__(**options)
        self.seen = {}

    def _sights(self, picture):
        if (key := picture.tobytes()) not in self.seen:
            self.seen[key] = super()._sights(picture)
        return self.seen[key]


def redrawn(support: dict, query: dict, seed: int, shots: int) -> tuple[dict, dict]:
    """Random boxes of each category, from both files. Their photos leave the query."""
    rng, images = random.Random(seed), {one["id"]: one for one in support["images"] + query["images"]}
    pool = [
        one
        for one in support["annotations"] + query["annotations"]
        if not one["iscrowd"] and min(one["bbox"][2:]) >= LEAST_SIDE
    ]
    chosen = []
    for category in sorted({one["category_id"] for one in pool}):
        some = [one for one in pool if one["category_id"] == category]
        chosen += rng.sample(some, min(shots, len(some)))
    used = {one["image_id"] for one in chosen}
    return support | {"images": [images[one] for one in sorted(used)], "annotations": chosen}, query | {
        "images": [one for one in query["images"] if one["id"] not in used],
        "annotations": [one for one in query["annotations"] if one["image_id"] not in used],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path)
    parser.add_argument("query", type=Path, help="a COCO file with annotations")
    parser.add_argument("--support", type=Path, help="without it, there are only draws")
    parser.add_argument("--draws", type=int, default=5)
    parser.add_argument("--shots", type=int, default=1)
    given = parser.parse_args()

    query = json.loads(given.query.read_bytes())
    support = json.loads(given.support.read_bytes()) if given.support else query | {"annotations": []}
    tasks = [(support, query)] * bool(given.support)
    tasks += [redrawn(support, query, seed, given.shots) for seed in range(given.draws)]
    print("| Method | Given support | Mean of the draws | mAP50 of each draw |\n|---|---|---|---|")
    for name, options in ROWS.items():
        localizer, scores = Remembering(**options), []
        for task in tasks:
            with tempfile.TemporaryDirectory() as folder:
                *files, out = (Path(folder, f"{role}.json") for role in ("support", "query", "out"))
                for file, content in zip(files, task, strict=True):
                    file.write_text(json.dumps(content))
                report = localize_files(*files, given.images, out, localizer=localizer)
                scores.append(100 * np.array([report.map50, report.map]))
        own, draws = (scores[0], scores[1:]) if given.support else (None, scores)
        cells = [
            "" if one is None else "{:.1f} / {:.1f}".format(*one) for one in (own, np.mean(draws, axis=0))
        ]
        print(f"| {name} | {' | '.join(cells)} | {', '.join(f'{one[0]:.1f}' for one in draws)} |", flush=True)


if __name__ == "__main__":
    main()
