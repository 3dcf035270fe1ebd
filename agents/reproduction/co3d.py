"""Low-shot episodes from CO3D's photos, which lie in `<category>/<sequence>/images` and `masks`."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from lsme_env.pointing import point_at
from lsme_env.protocols import Agent
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import existing_folder, folded, listed
from lsme_env.scenes.importing.limits import BadFile
from lsme_env.scenes.importing.pictures import open_picture
from lsme_env.scenes.sampling import least_pixels
from lsme_env.scenes.streams import Stream
from lsme_env.trials import Phase

_PAPERS = (
    "banana", "bicycle", "bowl", "car", "donut", "microwave", "motorcycle", "mouse", "orange", "pizza", "sandwich",
    "toaster", "tv",
)  # fmt: skip
_SIDE, _WAYS, _QUERIES = 224, 5, 15


class Photos:
    """The paper's 13 categories, or all in the folder if it has too few of those."""

    def __init__(self, folder: str | Path) -> None:
        self._root = existing_folder("co3d", folder)
        found = {
            category.name: _sequences(Path(category)) for category in listed(self._root) if category.is_dir()
        }
        usable = {name: sequences for name, sequences in found.items() if len(sequences) > 1}
        papers = {name: sequences for name, sequences in usable.items() if folded(name) in _PAPERS}
        self._categories = list((papers if len(papers) >= _WAYS else usable).values())
        if len(self._categories) < _WAYS:
            raise UserError(
                f"{self._root} has {len(usable)} categories with two or more sequences, and {_WAYS} are needed: "
                "the layout is <category>/<sequence>/images and masks"
            )
        names = [str(path.relative_to(self._root)) for sequences in self._categories for path in sequences]
        self.fingerprint = hashlib.sha256(repr(names).encode()).hexdigest()

    def accuracy(self, agent: Agent, seed: int) -> float:
        """Play one 1-shot episode. Queries come from other sequences than the support."""
        stream, correct = Stream("co3d") / seed, []
        categories = [self._categories[index] for index in stream.distinct(_WAYS, len(self._categories))]
        supports = [
            (stream / word).distinct(1, len(sequences))[0] for word, sequences in enumerate(categories)
        ]
        agent.reset(seed=0)
        for word, (sequences, support) in enumerate(zip(categories, supports, strict=True)):
            agent.act(_observation(sequences[support], stream / word / "frame", Phase.SUPPORT, word))
        for query in (stream / "query" / index for index in range(_QUERIES)):
            [word] = query.distinct(1, _WAYS)
            others = [one for index, one in enumerate(categories[word]) if index != supports[word]]
            sequence = others[(query / "sequence").distinct(1, len(others))[0]]
            correct.append(agent.act(_observation(sequence, query / "frame", Phase.QUERY, _WAYS))[2] == word)
        return float(np.mean(correct))


def _sequences(category: Path) -> list[Path]:
    folders = (Path(entry) for entry in listed(category))
    return [folder for folder in folders if (folder / "images").is_dir() and (folder / "masks").is_dir()]


@cache
def _frames(sequence: Path) -> list[tuple[str, str]]:
    masks = {Path(entry).stem: entry.path for entry in listed(sequence / "masks")}
    return [
        (entry.path, masks[Path(entry).stem])
        for entry in listed(sequence / "images")
        if Path(entry).stem in masks
    ]


def _usable_frames(sequence: Path, stream: Stream) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """In random order. Some of CO3D's masks are empty."""
    frames = _frames(sequence)
    for photo, mask in (frames[index] for index in stream.shuffled(len(frames))):
        inside = _square(mask, "L") > 127
        if np.count_nonzero(inside) >= least_pixels(_SIDE):
            yield _square(photo, "RGB"), inside


def _observation(sequence: Path, stream: Stream, phase: Phase, word: int) -> dict:
    for image, inside in _usable_frames(sequence, stream):
        masks = inside.astype(np.uint8)[..., None]
        return {
            "image": image,
            "masks": masks,
            "phase": phase,
            "word": word,
            "cue": np.array(point_at(masks, 1)),
        }
    raise UserError(f"no photo in {sequence} has a mask that shows anything: move that sequence away")


def _square(path: str, mode: str) -> np.ndarray:
    """Padded with black, and not stretched."""
    try:
        with open_picture(path, path) as picture:
            return np.asarray(ImageOps.pad(picture.convert(mode), (_SIDE, _SIDE), Image.Resampling.BILINEAR))
    except (OSError, BadFile) as error:
        raise UserError(f"cannot read {path}: {error}") from error
