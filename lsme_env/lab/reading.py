"""Finding a study by name or path, and saying where its mistakes are."""

import json
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from lsme_env.lab.design import FORMAT, Design, Fault
from lsme_env.lab.roles import squeezed
from lsme_env.lab.sheets import decoded, sheet_rows
from lsme_env.lab.stimuli import Stimuli
from lsme_env.scenes.errors import UserError

STUDIES = (
    *("markman-wachtel-1988", "lewis-2020-1", "lewis-2020-2", "horst-samuelson-2008", "horst-2010"),
    *("horst-2011", "byers-heinlein-2009", "yu-smith-2007", "xu-tenenbaum-2007", "landau-1988"),
)
MAX_BYTES = 2**23

_LABELS = "group", "phase", "condition", "trial_type", "sequence"

Place = Callable[[int, str], str]
"""Says where a field of a row, numbered from 0, is in the user's file."""


def study_file(study: str | Path) -> Path:
    """One of `STUDIES`, or the user's file."""
    if str(study).lower() in STUDIES:
        return Path(__file__).with_name("studies") / f"{str(study).lower()}.toml"
    if not (path := Path(study).expanduser()).is_file():
        raise UserError(
            f"there is no study or file {str(study)!r}: choose {', '.join(STUDIES)}, or a .toml, .csv or .xlsx file"
        )
    return path


def read_design(study: str | Path) -> Design:
    """From TOML, or from a spreadsheet's trial list."""
    path = study_file(study)
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"it is past a design's limit of {MAX_BYTES >> 20} MiB")
        if path.suffix.lower() == ".toml":
            return parsed_design(decoded(path.read_bytes()), path.stem)
        if path.suffix.lower() in (".xls", ".ods", ".numbers"):
            raise UserError("save it as XLSX or CSV")
        rows = sheet_rows(path)

        def place(index: int, field: str) -> str:
            number, _, columns = rows[index]
            return f"row {number}, column {columns.get(field, field)}"

        return design_of({"title": path.stem, "trials": [values for _, values, _ in rows]}, place)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def parsed_design(text: str, title: str = "") -> Design:
    """From TOML."""
    try:
        return design_of({"title": title} | _lowered(tomllib.loads(text)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(str(error)) from None


def design_of(
    values: dict[str, Any], place: Place = lambda index, field: f"trials, row {index + 1}, {field}"
) -> Design:
    """From plain values."""
    if (found := values.get("format", FORMAT)) != FORMAT:
        raise UserError(f"it has the format {found!a:.50}, not {FORMAT!r}: upgrade lsme-env")
    if not values.get("trials"):
        raise UserError("it has no trials")
    try:
        design = Design.model_validate(_spelled_alike(values))
    except ValidationError as errors:
        error = errors.errors()[0]
        where, cause = list(error["loc"]), error.get("ctx", {}).get("error")
        reason = f"{error['msg'].replace('Input', 'it')}; got {error['input']!r:.40}"
        if error["type"] == "extra_forbidden":
            reason = "there is no such setting"
        if isinstance(cause, Fault):
            where += [cause.field] if cause.row is None else ["trials", cause.row, cause.field]
        if where[:1] == ["trials"] and len(where) > 2:
            at = place(int(where[1]), str(where[2]))
        else:
            at = ", ".join(f"item {part + 1}" if isinstance(part, int) else part for part in where)
        raise UserError(f"{at!s:.200}: {cause or reason}") from None
    Stimuli(design, 0)
    return design


def design_text(design: Design) -> str:
    """As TOML, for the user to change and run again."""

    def inline(value: Any) -> str:
        if isinstance(value, dict):
            pairs = (
                f"{key if key.isidentifier() and key.isascii() else inline(key)} = {inline(one)}"
                for key, one in value.items()
            )
            return f"{{ {', '.join(pairs)} }}"
        return json.dumps(value, ensure_ascii=False)

    lines = []
    usual: dict[str, Any] = {"format": FORMAT, "title": design.title, "children": design.children}
    for key, value in (usual | design.model_dump(exclude_defaults=True)).items():
        if key in ("notes", "trials", "people"):
            lines += [f"{key} = [", *(f"  {inline(one)}," for one in value), "]"]
        else:
            lines.append(f"{key} = {inline(value)}")
    return "\n".join([*lines, ""])


def _lowered(value: Any, keep: bool = False) -> Any:
    """Settings' names in lower case. Groups' names stay as they are."""
    if isinstance(value, list):
        return [_lowered(one) for one in value]
    if not isinstance(value, dict):
        return value
    keys = [key if keep else key.lower().replace("-", "_").replace(" ", "_") for key in value]
    if len(set(keys)) < len(keys):
        raise UserError(f"{max(keys, key=keys.count)} is given twice")
    return {key: _lowered(one, key == "groups") for key, one in zip(keys, value.values(), strict=True)}


def _spelled_alike(values: dict[str, Any]) -> dict[str, Any]:
    """Labels that differ only in letter case or spaces are one label, which is spelled as it first was."""
    groups, rows = values.get("groups"), values["trials"]
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        return values
    first = {("group", squeezed(name)): name for name in groups} if isinstance(groups, dict) else {}

    def alike(field: str, label: Any) -> Any:
        if field not in _LABELS or not isinstance(label, str):
            return label
        parts = label.replace(";", ",").split(",") if field == "group" else [label]
        return ", ".join(first.setdefault((field, squeezed(part)), part.strip()) for part in parts)

    return values | {"trials": [{field: alike(field, one) for field, one in row.items()} for row in rows]}
