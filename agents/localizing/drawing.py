"""A photo with its detections, for people."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from PIL import Image

from lsme_env.agents.localizing.localizer import Detection
from lsme_env.agents.localizing.photos import Frame, Source, read_photo
from lsme_env.boxes import ious, unsuppressed
from lsme_env.frames import draw_box
from lsme_env.palette import SERIES

LEAST_DRAWN = 0.2
_LONGEST_SIDE, _LEAST_SIDE, _MOST_BOXES, _SAME_PLACE = 1600, 640, 12, 0.7


def draw(photo: Source, detections: Sequence[Detection], least_score: float = LEAST_DRAWN) -> Image.Image:
    """An upright copy of a photo, at most 1,600 pixels long, with the best of the detections that `find` gave."""
    picture, stored = read_photo(photo)
    return drawn(picture, stored.upright(), detections, least_score, {})


def drawn(
    picture: Image.Image,
    frame: Frame,
    detections: Sequence[Detection],
    least_score: float,
    names: Mapping[Any, str],
) -> Image.Image:
    """Of several boxes in one place, or of one category's within each other, only the best is drawn."""
    scale = min(max(max(picture.size), _LEAST_SIDE), _LONGEST_SIDE) / max(picture.size)
    picture = picture.resize((max(1, round(scale * picture.width)), max(1, round(scale * picture.height))))
    sure = sorted((one for one in detections if one.score >= least_score), key=lambda one: -one.score)[:300]
    boxes = frame.to_fractions(np.array([one.box for one in sure]))
    is_within = ious(boxes, boxes, of_first=True) > _SAME_PLACE
    are_alike = np.array([[one.category == other.category for one in sure] for other in sure], bool)
    clashing = (ious(boxes, boxes) > _SAME_PLACE) | ((is_within | is_within.T) & are_alike)
    kept = unsuppressed(clashing, np.array([one.score for one in sure]), _MOST_BOXES)
    categories = list(dict.fromkeys(sure[index].category for index in kept))
    for index in reversed(kept):
        category, _, score = sure[index]
        label = f"{' '.join(names.get(category, str(category)).split()):.40} {score:.2f}"
        draw_box(picture, boxes[index], SERIES[categories.index(category) % len(SERIES)], label)
    return picture
