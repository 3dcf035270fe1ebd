"""COCO's mean average precision, by pycocotools, for images that come one at a time."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from typing import Any

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

Annotation = Mapping[str, Any]
"""`category_id` and `bbox`, with `score` in a detection, and perhaps `iscrowd` in the truth."""

_VERDICT = np.dtype([("category", np.int32), ("score", float), ("hit", bool, 10), ("ignored", bool, 10)])
"""Of one detection, at each of COCO's ten IoU thresholds."""


class Precision:
    """It gives what `COCOeval` does for all images at once, but keeps only 32 bytes for each detection."""

    def __init__(self) -> None:
        self._numbers: dict[Any, int] = {}
        self._verdicts: dict[Any, np.ndarray] = {}
        self._n_true: Counter[int] = Counter()

    def add(self, image_id: int | str, truth: Iterable[Annotation], found: Iterable[Annotation]) -> None:
        """Match one image's detections to its objects."""
        true_set, found_set = self._as_coco(truth), self._as_coco(found)
        present = {one["category_id"] for one in (*true_set.anns.values(), *found_set.anns.values())}
        matcher = _evaluator(present, most=100)
        matcher.cocoGt, matcher.cocoDt = true_set, found_set
        with redirect_stdout(None):
            matcher.evaluate()
        verdicts = [np.zeros(0, _VERDICT)]
        for one in matcher.evalImgs:
            verdicts.append(rows := np.zeros(len(one["dtScores"]), _VERDICT))
            rows["category"], rows["score"] = one["category_id"], one["dtScores"]
            rows["hit"], rows["ignored"] = one["dtMatches"].T, one["dtIgnore"].T
            self._n_true[int(one["category_id"])] += int((one["gtIgnore"] == 0).sum())
        self._verdicts[image_id] = np.concatenate(verdicts)

    def means(self) -> dict[str, float]:
        """`map50`, and `map` over IoUs from 0.5 to 0.95, as fractions. Neither, if there was no object to find."""
        if not (categories := sorted(+self._n_true)):
            return {}
        # COCO breaks ties between scores by the order of the images' IDs.
        in_order = sorted(self._verdicts, key=lambda image_id: (isinstance(image_id, str), image_id))
        verdicts = np.concatenate([self._verdicts[image_id] for image_id in in_order])
        adder = _evaluator(categories, most=len(verdicts))
        adder._paramsEval = adder.params
        adder.evalImgs = [
            {
                "dtScores": (rows := verdicts[verdicts["category"] == category])["score"],
                "dtMatches": rows["hit"].T,
                "dtIgnore": rows["ignored"].T,
                "gtIgnore": np.zeros(self._n_true[category]),
            }
            for category in categories
        ]
        with redirect_stdout(None):
            adder.accumulate()
        precision = adder.eval["precision"]
        # pycocotools adds an epsilon to its divisors, which would keep a perfect answer from scoring 1.
        return {"map50": round(float(precision[0].mean()), 12), "map": round(float(precision.mean()), 12)}

    def _as_coco(self, annotations: Iterable[Annotation]) -> COCO:
        """They are numbered afresh, since pycocotools takes a match with the ID 0 for a miss."""
        coco = COCO()
        coco.dataset["annotations"] = [
            {
                "id": number,
                "image_id": 0,
                "category_id": self._numbers.setdefault(one["category_id"], len(self._numbers)),
                "bbox": list(one["bbox"]),
                "area": 1,
                "iscrowd": int(bool(one.get("iscrowd"))),
                "score": one.get("score"),
            }
            for number, one in enumerate(annotations, 1)
        ]
        with redirect_stdout(None):
            coco.createIndex()
        return coco


def _evaluator(categories: Iterable[int], most: int) -> COCOeval:
    """For one image, and objects of any size."""
    evaluator = COCOeval(iouType="bbox")
    settings = evaluator.params
    settings.imgIds, settings.catIds = [0], sorted(categories)
    settings.areaRng, settings.maxDets = settings.areaRng[:1], [most]
    return evaluator
