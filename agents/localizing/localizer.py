"""Finding, in any number of photos, the kinds of object that a few boxes show."""

import hashlib
import logging
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from tqdm import tqdm

from lsme_env.agents.localizing.blend import Blend
from lsme_env.agents.localizing.matching import MEANS, Method, Shot, Sight, TokenMatching, fused
from lsme_env.agents.localizing.owl import USUAL_MODEL, Detector
from lsme_env.agents.localizing.patches import PatchEncoder
from lsme_env.agents.localizing.photos import BadPhoto, Frame, Source, read_photo
from lsme_env.boxes import USUAL_OVERLAP, areas
from lsme_env.scenes.errors import UserError, check_choice, checked_integer

MAX_CATEGORIES = 10_000
_MOST_REMEMBERED = 32
"""Support photos, in case they are also searched."""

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
    """For each query photo, its detections, best first. The options are those of `Localizer`.

    A photo that cannot be read is named in a warning, and has none.
    """
    if isinstance(queries, Source):
        raise UserError("queries must be a list of photos: put that one in a list")
    localizer = Localizer(**options)  # type: ignore[arg-type]
    localizer.learn(support)
    found: list[list[Detection]] = []
    for photo in queries:
        try:
            found.append(localizer.find(photo))
        except BadPhoto as error:
            name_skipped(f"query {len(found)}: {error}")
            found.append([])
    return found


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
        self._mean = mean or MEANS[0]
        self._detectors = [Detector(str(name), device) for name in names]
        self._encoder = PatchEncoder(str(encoder or "dinov2-base"), device) if method == "blend" else None
        self.forget()

    def forget(self) -> None:
        """Keep the models, and begin again with no categories."""
        self._numbers: dict[Hashable, int] = {}
        self._support: dict[tuple, list[Sight]] = {}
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
            boxes, categories = zip(*shown, strict=True)
            try:
                picture, stored = read_photo(source)
            except BadPhoto as error:
                name_skipped(f"the support for {', '.join(map(str, categories))}: {error}")
                continue
            for corners in boxes:
                check_box(corners, stored.upright())
            self.learn_picture(picture, stored.upright().to_fractions(np.stack(boxes)), categories)

    def find(self, photo: Source) -> list[Detection]:
        """A photo's detections, best first, in its upright pixels."""
        picture, stored = read_photo(photo)
        return self.find_in_picture(picture, stored.upright())

    def learn_picture(self, picture: Image.Image, boxes: np.ndarray, categories: Sequence[Hashable]) -> None:
        """`learn`, for what `read_photo` gives, and boxes in fractions."""
        if len(self._numbers) + len({*categories} - self._numbers.keys()) > MAX_CATEGORIES:
            raise UserError(f"the support has more than the limit of {MAX_CATEGORIES:,} categories")
        sights = self._sights(picture)
        if len(self._support) < _MOST_REMEMBERED:
            self._support[_digest(picture)] = sights
        numbers = [self._numbers.setdefault(category, len(self._numbers)) for category in categories]
        for method, sight in zip(self._methods, sights, strict=True):
            method.learn(sight, list(map(Shot, numbers, boxes)))

    def find_in_picture(self, picture: Image.Image, frame: Frame) -> list[Detection]:
        """`find`, for what `read_photo` gives, with boxes in a frame's pixels."""
        if not self._numbers:
            raise UserError(
                "there is nothing to look for: give at least one support example that can be read"
            )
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
        if known := self._support.get(_digest(picture)):
            return known
        patches = self._encoder(picture) if self._encoder else None
        return [Sight(detector(picture), patches) for detector in self._detectors]


def _digest(picture: Image.Image) -> tuple:
    return picture.size, hashlib.sha256(picture.tobytes()).digest()


def check_box(box: np.ndarray, frame: Frame) -> None:
    """Refuse a support box that has no more than a pixel in its photo."""
    [area] = areas(frame.to_fractions(box)) * frame.width * frame.height
    if not ((box[2:] > box[:2]).all() and area > 1.001):
        raise UserError(
            f"the support box with the left, top, right and bottom {box.round(2).tolist()} covers next to nothing "
            f"of its {frame.width:g} × {frame.height:g} photo: boxes are in pixels"
        )


def name_skipped(reason: object) -> None:
    """Tell the user of something that was left out."""
    with tqdm.external_write_mode():
        logging.getLogger("lsme_env").warning("Skipped: %s", reason)
