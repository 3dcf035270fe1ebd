"""Finding, in any number of photos, the kinds of object that a few boxes show."""

from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from lsme_env.agents.localizing.blend import Blend
from lsme_env.agents.localizing.matching import MEANS, Method, Shot, Sight, TokenMatching, fused
from lsme_env.agents.localizing.owl import USUAL_MODEL, Detector
from lsme_env.agents.localizing.patches import PatchEncoder
from lsme_env.agents.localizing.photos import Frame, Source, read_photo
from lsme_env.boxes import USUAL_OVERLAP, areas
from lsme_env.scenes.errors import UserError, check_choice, checked_integer

MAX_CATEGORIES = 10_000

Example = tuple[Source, Sequence[float], Hashable]
"""A photo, the left, top, right and bottom of an object in its upright pixels, and that object's category."""


class Detection(NamedTuple):
    category: Hashable
    box: tuple[float, float, float, float]
    """Left, top, right and bottom, in pixels."""
    score: float


def localize(
    support: Iterable[Example], queries: Iterable[Source], **options: object
) -> list[list[Detection]]:
    """For each query photo, its detections, best first. The options are those of `Localizer`."""
    if isinstance(queries, Source):
        raise UserError("queries must be a list of photos: put that one in a list")
    localizer = Localizer(**options)  # type: ignore[arg-type]
    localizer.learn(support)
    return [localizer.find(photo) for photo in queries]


class Localizer:
    """It learns from support photos, and then searches others one at a time. It writes nothing to disk."""

    def __init__(
        self,
        method: str = "blend",
        *,
        model: str | Path | Sequence[str | Path] = USUAL_MODEL,
        encoder: str | Path | None = None,
        mean: str | None = None,
        overlap: float = USUAL_OVERLAP,
        most_boxes: int = 20,
        device: str | None = None,
    ) -> None:
        """`method` is "blend", ours, which takes an `encoder`, or "stm", the paper's, which takes a `mean`.

        Several models make an ensemble. A category has at most `most_boxes` in a photo, and a box is suppressed if
        its IoU with a better one is above `overlap`.
        """
        check_choice("method", method, "blend", "stm")
        check_choice("mean", mean or MEANS[0], *MEANS)
        if encoder if method == "stm" else mean:
            option, other = ("encoder", "blend") if method == "stm" else ("mean", "stm")
            raise UserError(f"{option} is an option of the method {other}: choose that, or leave it out")
        if not isinstance(overlap, int | float) or not 0 <= overlap <= 1:
            raise UserError(f"overlap must be an IoU from 0 to 1, got {overlap!r}")
        if not (names := [model] if isinstance(model, str | Path) else list(model)):
            raise UserError("model must name at least one model")
        self._overlap, self._most = overlap, checked_integer("most_boxes", most_boxes, 1, 1000)
        self.method, self._mean = method, mean or MEANS[0]
        self._detectors = [Detector(str(name), device) for name in names]
        self._encoder = PatchEncoder(str(encoder or "dinov2-base"), device) if method == "blend" else None
        self.forget()

    def forget(self) -> None:
        """Keep the models, and begin again with no categories."""
        self._numbers: dict[Hashable, int] = {}
        self._methods: list[Method] = [
            Blend() if self._encoder else TokenMatching(self._mean) for _ in self._detectors
        ]

    def learn(self, support: Iterable[Example]) -> None:
        """Add examples. A photo that several of them share is encoded once."""
        photos: dict[object, tuple[Source, list[tuple[np.ndarray, Hashable]]]] = {}
        for example in support:
            try:
                source, box, category = example
                corners, _ = np.array(box, float).reshape(4), hash(category)
            except (TypeError, ValueError):
                raise UserError(
                    f"a support example is (photo, (left, top, right, bottom), category); got {example!r:.200}"
                ) from None
            key = source if isinstance(source, str | Path) else id(source)
            photos.setdefault(key, (source, []))[1].append((corners, category))
        for source, shown in photos.values():
            picture, stored = read_photo(source)
            boxes, categories = zip(*shown, strict=True)
            self.learn_picture(picture, checked_fractions(np.stack(boxes), stored.upright()), categories)

    def find(self, photo: Source) -> list[Detection]:
        """A photo's detections, best first, in its upright pixels."""
        picture, stored = read_photo(photo)
        return self.find_in_picture(picture, stored.upright())

    def learn_picture(self, picture: Image.Image, boxes: np.ndarray, categories: Sequence[Hashable]) -> None:
        """`learn`, for what `read_photo` gives, and boxes in fractions."""
        if len(self._numbers) + len({*categories} - self._numbers.keys()) > MAX_CATEGORIES:
            raise UserError(f"the support has more than the limit of {MAX_CATEGORIES:,} categories")
        sights = self._sights(picture)
        numbers = [self._numbers.setdefault(category, len(self._numbers)) for category in categories]
        for method, sight in zip(self._methods, sights, strict=True):
            method.learn(sight, list(map(Shot, numbers, boxes)))

    def find_in_picture(self, picture: Image.Image, frame: Frame) -> list[Detection]:
        """`find`, for what `read_photo` gives, with boxes in a frame's pixels."""
        if not self._numbers:
            raise UserError("there is nothing to look for: give at least one support example")
        by_model = [
            method.find(sight, self._overlap, self._most)
            for method, sight in zip(self._methods, self._sights(picture), strict=True)
        ]
        detections: list[Detection] = []
        for category, *models in zip(self._numbers, *by_model, strict=True):
            boxes, scores = fused(models, self._overlap, self._most)
            pairs = zip(frame.to_pixels(boxes).tolist(), scores.tolist(), strict=True)
            detections += [Detection(category, tuple(box), score) for box, score in pairs if score > 0]
        return sorted(detections, key=lambda one: -one.score)

    def _sights(self, picture: Image.Image) -> list[Sight]:
        patches = self._encoder(picture) if self._encoder else None
        return [Sight(detector(picture), patches) for detector in self._detectors]


def checked_fractions(boxes: np.ndarray, frame: Frame) -> np.ndarray:
    """Support boxes as `Frame.to_fractions` gives them, if each has more than a pixel in the photo."""
    fractions = frame.to_fractions(boxes)
    fits = (boxes[:, 2:] > boxes[:, :2]).all(axis=1) & (areas(fractions) * frame.width * frame.height > 1.001)
    if not fits.all():
        raise UserError(
            f"the support box with the left, top, right and bottom {boxes[fits.argmin()].round(2).tolist()} covers "
            f"next to nothing of its {frame.width:g} × {frame.height:g} photo: boxes are in pixels"
        )
    return fractions
