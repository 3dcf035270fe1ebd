"""Whether an answer is right."""

from collections.abc import Iterable

import numpy as np
from scipy.optimize import linear_sum_assignment

from lsme_env.boxes import answered_boxes, ious, sized
from lsme_env.pointing import select
from lsme_env.precision import Precision
from lsme_env.trials import Answer, Move, Phase, Trial

LEAST_IOU = LEAST_CONFIDENCE = 0.5
"""For a box to count towards F1."""


def score(trial: Trial, masks: np.ndarray, action: Move) -> Answer:
    """A query asks for a word or for boxes. Support asks for a point, unless the speaker shows the object."""
    if trial.boxes is not None:
        if trial.phase is Phase.SUPPORT:
            return Answer(trial, action, None, None)
        _, hits = counted_boxes(trial, action)
        f1 = 2 * int(hits.sum()) / total if (total := len(hits) + len(trial.boxes)) else 1.0
        return Answer(trial, action, None, f1 == 1, f1)
    row, column, word = action
    if trial.phase is Phase.QUERY:
        return Answer(trial, action, None, word == trial.word)
    if trial.cue is not None:
        return Answer(trial, action, None, None)
    selected = select(masks, row, column)
    return Answer(trial, action, selected, selected == trial.target)


def counted_boxes(trial: Trial, action: Move) -> tuple[np.ndarray, np.ndarray]:
    """An action's confident boxes, and which of them are hits when as many as can be have an object each."""
    boxes, confidences = answered_boxes(action)
    boxes = boxes[confidences >= LEAST_CONFIDENCE]
    fits = ious(boxes, trial.true_boxes) >= LEAST_IOU
    rows, columns = linear_sum_assignment(fits, maximize=True)
    hits = np.zeros(len(boxes), bool)
    hits[rows] = fits[rows, columns]
    return boxes, hits


def mean_rewards(outcomes: Iterable[tuple[str | None, float]]) -> dict[str, float]:
    """`sa`, `lsa` and `f1`, each where it has a trial, from each answer's metric and reward."""
    scored: dict[str, list[float]] = {"sa": [], "lsa": [], "f1": []}
    for metric, reward in outcomes:
        if metric:
            scored[metric].append(reward)
    return {name: sum(rewards) / len(rewards) for name, rewards in scored.items() if rewards}


def average_precisions(answers: Iterable[Answer]) -> dict[str, float]:
    """`map50` and `map` of one episode, if it has boxes to find.

    All its queries share one ranking. With a ranking for each word, a false box would cost nothing whenever that
    word's few queries happened to hold none of its objects.
    """
    precision = Precision()
    for index, answer in enumerate(one for one in answers if one.f1 is not None):
        boxes, confidences = answered_boxes(answer.action)
        found = zip(sized(boxes), confidences, strict=True)
        precision.add(
            index,
            [{"category_id": 0, "bbox": box} for box in sized(answer.trial.true_boxes)],
            [{"category_id": 0, "bbox": box, "score": confidence} for box, confidence in found],
        )
    return precision.means()
