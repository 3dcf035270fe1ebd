"""From COCO files and a folder of photos to a COCO results list, one photo at a time."""

import json
import re
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from tqdm import tqdm

from lsme_env.agents.localizing.albums import FRAMES, Album, Entry, open_album
from lsme_env.agents.localizing.coco import Annotation, Coco, read_coco, shared_ids
from lsme_env.agents.localizing.drawing import LEAST_DRAWN, drawn
from lsme_env.agents.localizing.localizer import Detection, Localizer, check_box, name_skipped
from lsme_env.agents.localizing.photos import BadPhoto, Photo, read_photo
from lsme_env.precision import Precision
from lsme_env.scenes.errors import UserError, check_choice
from lsme_env.scenes.files import atomic, existing_folder

_READ_AHEAD = 4


@dataclass
class Report:
    """What came of a run."""

    map50: float | None = None
    map: float | None = None
    """Fractions, over the categories that have both support and query annotations. None if there are none."""
    photos: int = 0
    """The query photos that were searched."""
    boxes: int = 0
    skipped: list[dict[str, str]] = field(default_factory=list)
    """Each photo's `path` and `reason`. A skipped query's objects count as missed."""

    def skip(self, file_name: str, reason: str) -> None:
        self.skipped.append({"path": file_name, "reason": reason})
        name_skipped(reason)


def localize_files(
    support: str | Path,
    query: str | Path,
    images: str | Path,
    out: str | Path,
    *,
    support_images: str | Path | None = None,
    frame: str | None = None,
    draw: str | Path | None = None,
    draw_above: float = LEAST_DRAWN,
    overwrite: bool = False,
    localizer: Localizer | None = None,
    **options: Any,
) -> Report:
    """What `lsme localize` does. Other options make a `Localizer`; one that is passed forgets what it had learned."""
    check_choice("frame", frame, None, *FRAMES)
    if localizer and options:
        raise UserError(f"a localizer already has its options: leave out {next(iter(options))}")
    support, query, out = (Path(one).expanduser() for one in (support, query, out))
    shown, asked, report = read_coco(support), read_coco(query), Report()
    ids = shared_ids(shown, asked)
    examples = {
        photo: kept
        for photo, some in shown.by_photo().items()
        if (kept := [a for a in some if not a.iscrowd])
    }
    if not examples:
        raise UserError(
            f"{support} has no annotations, so there is nothing to look for: is it the query file?"
        )
    with_examples = [one for one in shown.images if one.id in examples]
    supports = open_album(with_examples, existing_folder("images", support_images or images), frame)
    queries = open_album(asked.images, existing_folder("images", images), frame)
    usable = {
        one.listed.id: _usable(one, examples[one.listed.id], supports.skipped) for one in supports.entries
    }
    drawings = {
        one.listed.id: Path(draw).expanduser() / _drawing_name(one) for one in queries.entries if draw
    }
    inputs = [support, query, *(one.path for one in (*supports.entries, *queries.entries))]
    _check_outputs([out, *drawings.values()], inputs, overwrite)
    supports.entries[:] = [one for one in supports.entries if usable[one.listed.id]]
    for role, album in (("support", supports), ("query", queries)):
        if not album.entries:
            raise UserError(f"no {role} photo can be used: {album.skipped[0][1]}")

    with atomic(out) as temporary, temporary.open("w") as file:
        localizer = localizer or Localizer(**options)
        localizer.forget()
        unlearned = {ids[one.category_id] for some in examples.values() for one in some}
        sought, names = {*unlearned}, {ids.get(one): name for one, name in shown.names().items()}
        for entry, picture in _pictures(supports, "Learning", report):
            categories = [ids[one.category_id] for one in usable[entry.listed.id]]
            corners = np.stack([one.corners() for one in usable[entry.listed.id]])
            localizer.learn_picture(picture, entry.frame.to_fractions(corners), categories)
            unlearned -= {*categories}
        for category in sorted(unlearned, key=str):
            name_skipped(f"no support is left for {names.get(category, category)}, so none will be found")

        scorer = _Scorer(asked, sought)
        file.write("[")
        for entry, picture in _pictures(queries, "Searching", report):
            detections = localizer.find_in_picture(picture, entry.frame)
            results = _results(entry, detections)
            file.writelines(
                f"{',' * (n > 0)}\n{json.dumps(one)}" for n, one in enumerate(results, report.boxes)
            )
            report.photos, report.boxes = report.photos + 1, report.boxes + len(results)
            scorer.add(entry.listed.id, results)
            if draw:
                with atomic(drawings[entry.listed.id]) as drawing:
                    drawn(picture, entry.frame, detections, draw_above, names).save(drawing, quality=88)
        file.write("\n]\n")
    vars(report).update(scorer.means())
    return report


class _Scorer:
    """It does nothing for a file with no annotations."""

    def __init__(self, query: Coco, categories: set[int | str]) -> None:
        self._waiting = query.by_photo() if query.annotations else {}
        self._categories, self._precision = categories, Precision()

    def add(self, photo: int | str, results: list[dict[str, Any]]) -> None:
        if photo in self._waiting:
            truth = [dict(one) for one in self._waiting.pop(photo) if one.category_id in self._categories]
            self._precision.add(photo, truth, results)

    def means(self) -> dict[str, float]:
        for skipped in list(self._waiting):
            self.add(skipped, [])
        return self._precision.means()


def _pictures(album: Album, doing: str, report: Report) -> Iterator[tuple[Entry, Image.Image]]:
    """Threads decode the next few while the networks run. It raises an error if none can be read."""
    for file_name, reason in album.skipped:
        report.skip(file_name, reason)
    n_skipped = len(report.skipped)
    with ThreadPoolExecutor(_READ_AHEAD) as threads:
        started = (threads.submit(read_photo, entry.path) for entry in album.entries)
        ahead: deque[Future[Photo]] = deque(islice(started, _READ_AHEAD - 1))
        for entry in tqdm(album.entries, doing, leave=False, unit=" photos", disable=None):
            ahead.extend(islice(started, 1))
            try:
                yield entry, ahead.popleft().result().picture
            except BadPhoto as error:
                report.skip(entry.listed.file_name, str(error))
    if len(report.skipped) - n_skipped == len(album.entries):
        raise UserError(f"no photo could be read: {report.skipped[-1]['reason']}")


def _usable(
    entry: Entry, annotations: Sequence[Annotation], reasons: list[tuple[str, str]]
) -> list[Annotation]:
    """Those whose boxes can be support. `reasons` gets the others'."""
    usable = []
    for one in annotations:
        try:
            check_box(one.corners(), entry.frame)
            usable.append(one)
        except UserError as error:
            reasons.append((entry.listed.file_name, f"in {entry.listed.file_name}, {error}"))
    return usable


def _results(entry: Entry, detections: Sequence[Detection]) -> list[dict[str, Any]]:
    results = []
    for category, box, score in detections:
        left, top, right, bottom = (round(value, 2) for value in box)
        bbox = [left, top, round(right - left, 2), round(bottom - top, 2)]
        if min(bbox[2:]) > 0:
            results.append(
                {
                    "image_id": entry.listed.id,
                    "category_id": category,
                    "bbox": bbox,
                    "score": float(f"{score:.6g}"),
                }
            )
    return results


def _drawing_name(entry: Entry) -> str:
    """Short enough for any file system, and with nothing of a path in it."""
    if not re.fullmatch(r"[0-9]{1,20}", tag := str(entry.listed.id)):
        tag = f"{zlib.crc32(ascii(tag).encode()):08x}"
    return f"{entry.path.stem:.50}-{tag}.jpg"


def _check_outputs(outputs: Sequence[Path], inputs: Sequence[Path], overwrite: bool) -> None:
    """Before any work is done."""
    if not (existing := [path for path in outputs if path.exists()]):
        return
    read = {path.resolve() for path in inputs}
    for path in existing:
        if path.resolve() in read or not path.is_file():
            raise UserError(
                f"{path} is {'an input' if path.is_file() else 'not a plain file'}: choose another output"
            )
    if not overwrite:
        raise UserError(f"{existing[0]} exists: choose another output, or pass --overwrite")
