"""Matching a COCO file's list of photos with the files in a folder, and with the frame that its boxes are in."""

import math
import os
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lsme_env.agents.localizing.coco import Listed
from lsme_env.agents.localizing.photos import BadPhoto, Frame, stored_frame
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import folded, walk

FRAMES = "upright", "stored"


class Entry(NamedTuple):
    """A listed photo that was found."""

    listed: Listed
    path: Path
    frame: Frame


class Album(NamedTuple):
    entries: list[Entry]
    skipped: list[tuple[str, str]]
    """File names, each with the reason."""


def open_album(photos: list[Listed], folder: Path, frame: str | None) -> Album:
    """Read the photos' headers.

    Some tools draw boxes on a photo turned upright, and others on its pixels as stored. Unless `frame` says which, a
    listed size tells, for a photo on its side. Other photos follow those in the list that tell, or else are upright.
    """
    files, skipped, found = _Files(folder), [], []
    for listed in photos:
        try:
            stored = stored_frame(path := files.find(listed.file_name))
            found.append((listed, path, stored, _fitting(listed, stored)))
        except BadPhoto as error:
            skipped.append((listed.file_name, str(error)))
    told = {fitting[0] for *_, fitting in found if len(fitting) == 1}
    usual = "stored" if told == {"stored"} else "upright"
    entries = []
    for listed, path, stored, fitting in found:
        chosen = frame or (usual if usual in fitting else fitting[0])
        own = stored if chosen == "stored" else stored.upright()
        # A file that was shrunk after it was annotated keeps the list's pixels.
        width, height = (listed.width, listed.height) if listed.width and listed.height else own[:2]
        size = (width, height) if chosen in fitting else (height, width)
        entries.append(Entry(listed, path, Frame(*size, own.orientation)))
    return Album(entries, skipped)


def _fitting(listed: Listed, stored: Frame) -> tuple[str, ...]:
    """Those of `FRAMES` that have the listed shape."""
    if not (listed.width and listed.height):
        return FRAMES
    shape = listed.width / listed.height
    errors = [abs(math.log(shape * one.height / one.width)) for one in (stored.upright(), stored)]
    if min(errors) > 0.01 + 2 / min(*stored[:2], listed.width, listed.height):
        raise BadPhoto(
            f"{listed.file_name} is {stored.width} × {stored.height}, and is listed as {listed.width:g} × "
            f"{listed.height:g}: it was turned or cropped, or is another photo"
        )
    return tuple(name for name, error in zip(FRAMES, errors, strict=True) if error == min(errors))


class _Files:
    """Only files below the folder are found, whatever a name says."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find(self, file_name: str) -> Path:
        """The file at that path, or else the one whose path is that but for letter case and leading folders."""
        name = PurePosixPath(file_name.strip().replace("\\", "/"))
        path = self._folder / name
        if path.is_relative_to(self._folder) and ".." not in name.parts and os.path.isfile(path):  # noqa: PTH113
            return path
        listed = folded(f"/{name}")
        matches = [
            one
            for one in self._by_name.get(folded(name.name), [])
            if folded(f"/{one}").endswith(listed) or listed.endswith(folded(f"/{one}"))
        ]
        if not matches:
            raise BadPhoto(f"there is no {file_name} in {self._folder}")
        # Where names repeat, even one that is found only once may be another photo's.
        if len(matches) > 1:
            raise UserError(
                f"{file_name} could be {matches[0]} or {matches[1]}: give --images the folder that holds the query "
                "photos, and --support-images that of the support photos"
            )
        return self._folder / matches[0]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path, entry in walk(self._folder):
            if entry.is_file():
                paths.setdefault(folded(entry.name), []).append(path)
        return paths
