"""Sittings as files: a page that stands alone, a jsPsych timeline, and a PsychoPy conditions file."""

import base64
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lsme_env.lab.table import Record, csv_writer
from lsme_env.pages import page, rendered, write_text
from lsme_env.people.answers import FORMAT
from lsme_env.people.screens import Screen, Sitting
from lsme_env.scenes.errors import UserError

JSPSYCH = "https://unpkg.com/jspsych@8.3.0"
_JSPSYCH_FILES = "dist/index.browser.js", "css/jspsych.css"
_KNOWN = "known.jpg"
_REGION = "picture", "position", "object", "left", "top", "right", "bottom"


def play_page(sitting: Sitting) -> str:
    """It holds its pictures, and no answer."""
    pictures = {
        name: f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
        for name, jpeg in _pictures(sitting).items()
    }
    return page(
        "play.html", ("screens.js", "play.js"), run=_run(sitting, lambda name: name), pictures=pictures
    )


def export(sittings: Iterable[Sitting], out: Path, jspsych: Path | None = None) -> None:
    """Make a folder, whole or not at all. `jspsych` is a copy of that package, for use with no network."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise UserError(f"{out} is not empty: choose a new --out")
    for name in _JSPSYCH_FILES if jspsych else ():
        if not Path(jspsych or "", name).is_file():
            raise UserError(f"{jspsych} has no {name}: give the folder node_modules/jspsych, of version 8")
    out.resolve().parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=out.resolve().parent) as scratch:
        (folder := Path(scratch, "export")).joinpath("images").mkdir(parents=True)
        write_text(folder / "lsme-plugin.js", rendered("screens.js") + rendered("plugin.js"))
        write_text(folder / "lsme.css", rendered("screens.css"))
        for name in _JSPSYCH_FILES if jspsych else ():
            (folder / "jspsych" / name).parent.mkdir(parents=True)
            shutil.copyfile(Path(jspsych or "", name), folder / "jspsych" / name)
        with csv_writer(folder / "regions.csv", _REGION) as write_regions:
            for sitting in sittings:
                for screen in sitting.screens:
                    if not (path := folder / "images" / screen.file_name).exists():
                        path.write_bytes(screen.jpeg)
                        write_regions(_regions(screen))
                _write_sitting(sitting, folder, "jspsych" if jspsych else JSPSYCH)
        if out.exists():
            # The folder itself stays, since it may be the user's working one.
            for path in folder.iterdir():
                path.rename(out / path.name)
        else:
            folder.rename(out)


def _pictures(sitting: Sitting) -> dict[str, bytes]:
    return {one.file_name: one.jpeg for one in sitting.screens} | (
        {_KNOWN: sitting.known} if sitting.known else {}
    )


def _write_sitting(sitting: Sitting, folder: Path, library: str) -> None:
    number = f"{sitting.number:03}"
    if sitting.known:
        (folder / "images" / _KNOWN).write_bytes(sitting.known)
    write_text(folder / f"play-{number}.html", play_page(sitting))
    write_text(
        folder / f"timeline-{number}.js",
        rendered("timeline.js", run=_run(sitting, lambda name: f"images/{name}")),
    )
    write_text(folder / f"jspsych-{number}.html", rendered("jspsych.html", number=number, library=library))
    most = max(len(screen.regions) for screen in sitting.screens)
    rows = [_condition(screen, most) for screen in sitting.screens]
    # PsychoPy runs a cell that looks like a list as Python.
    with csv_writer(folder / f"psychopy-{number}.csv", list(rows[0]), ("=", "+", "-", "@", "[")) as write:
        write(rows)


def _run(sitting: Sitting, source: Callable[[str], str]) -> dict[str, Any]:
    screens = [
        {
            "picture": source(one.file_name),
            "prompt": one.prompt,
            "answer": one.answer,
            "regions": one.regions if one.answer == "object" else [],
            "buttons": one.buttons,
            "wait_s": one.wait_s,
            "known": source(_KNOWN) if sitting.known and one.answer == "point" else None,
        }
        for one in sitting.screens
    ]
    head = {"format": FORMAT, "participant": f"P{sitting.number}", "played": sitting.played}
    return {"head": head, "instructions": sitting.instructions, "screens": screens}


def _pixels(screen: Screen) -> list[list[int]]:
    return [
        [round(edge * side) for edge, side in zip(box, screen.size * 2, strict=True)]
        for box in screen.regions
    ]


def _regions(screen: Screen) -> Iterable[Record]:
    for position, (name, box) in enumerate(
        zip(screen.key["objects"].split("|"), _pixels(screen), strict=True), 1
    ):
        yield dict(zip(_REGION, [f"images/{screen.file_name}", position, name, *box], strict=True))


def _condition(screen: Screen, most: int) -> Record:
    """Regions are in PsychoPy's pix units, from the picture's centre with y up. A missing one has no size."""
    width, height = screen.size
    row = {
        "picture": f"images/{screen.file_name}",
        "picture_w": width,
        "picture_h": height,
        "prompt": screen.prompt,
    }
    row |= {
        "answer_by": screen.answer,
        "button_labels": "|".join(screen.buttons),
        "wait_s": screen.wait_s,
        **screen.key,
    }
    boxes = _pixels(screen)
    for position, (left, top, right, bottom) in enumerate(boxes + [[0, 0, 0, 0]] * (most - len(boxes)), 1):
        place = (left + right - width) / 2, (height - top - bottom) / 2, right - left, bottom - top
        row |= {f"{name}{position}": value for name, value in zip("xywh", place, strict=True)}
    return row
