"""Values that are set or swept, and how some of them change a design."""

import math
from collections.abc import Mapping
from typing import Any

from lsme_env.lab.design import Design
from lsme_env.lab.reading import design_of
from lsme_env.scenes.errors import UserError

OF_DESIGNS = "vocabulary", "languages", "delay"
MAX_VALUES = 200


def changed(design: Design, settings: Mapping[str, Any], *, needs_wait: bool = True) -> Design:
    """With those of `OF_DESIGNS`, and `children`, for every group. `delay` is the length of each wait, in minutes."""
    values = design.model_dump(exclude_defaults=True)
    for name in settings.keys() & {"vocabulary", "languages", "children"}:
        values[name] = settings[name]
        if any(name in group for group in values.get("groups", {}).values()):
            raise UserError(
                f"the groups of {design.title!r} set their own {name}: change them in its design file"
            )
    if "vocabulary" in settings and isinstance(size := settings["vocabulary"], float) and 0 < size < 1:
        raise UserError(f"vocabulary is a number of words, from 0 to 40, and not a share; got {size}")
    if "delay" in settings:
        if not (waits := [row for row in values["trials"] if row.get("task") == "wait"]) and needs_wait:
            raise UserError(f"delay sets the length of a study's waits, and {design.title!r} has none")
        for row in waits:
            row["minutes"] = settings["delay"]
    return design_of(values, lambda *_: "delay")


def parsed_setting(text: str) -> tuple[str, Any]:
    """From "noise=0.2". A value that is no number stays text."""
    name, mark, value = (part.strip() for part in text.partition("="))
    if not (name and mark and value):
        raise UserError(f"write a parameter as NAME=VALUE, such as noise=0.2; got {text!r}")
    return name.replace("-", "_"), _number(value)


def parsed_sweep(text: str) -> tuple[str, list[float]]:
    """From "vocabulary=0,20,40", or "vocabulary=0:40:10" from the first to at most the last."""
    name, _, listed = (part.strip() for part in text.partition("="))
    values = [_number(part) for part in listed.replace(":", ",").split(",")]
    is_range = ":" in listed
    if any(isinstance(value, str) for value in values) or (
        is_range and (listed.count(":") != 2 or len(values) != 3 or values[2] <= 0)
    ):
        raise UserError(
            f"write a sweep as NAME=A,B,C or NAME=FIRST:LAST:STEP, such as vocabulary=0:40:10; got {text!r}"
        )
    if is_range:
        first, last, step = values
        count = int(max(0, min(MAX_VALUES + 1, (last - first) / step + 1 + 1e-9)))
        values = [round(first + index * step, 10) for index in range(count)]
    return name.replace("-", "_"), values


def _number(text: str) -> Any:
    try:
        return (
            int(text)
            if text.strip().lstrip("-").isdecimal()
            else value
            if math.isfinite(value := float(text))
            else text
        )
    except ValueError:
        return text
