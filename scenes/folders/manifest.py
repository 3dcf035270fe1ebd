"""`lsme.toml`: what a user says about a mesh folder, where the defaults will not do."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lsme_env.scenes.errors import UserError, check_choice
from lsme_env.scenes.files import existing_folder, listed
from lsme_env.scenes.objects import NOVEL_SPLITS

FILE_NAME = "lsme.toml"
_MAX_BYTES = 64 * 2**20
_UP_AXES = ("x", "y", "z", "-x", "-y", "-z")


@dataclass(frozen=True)
class Manifest:
    """A folder, and the choices that were made for it."""

    folder: Path
    up: dict[str, str] = field(default_factory=dict)
    """An axis for each pattern of paths. The last that matches holds."""
    names: dict[str, str] = field(default_factory=dict)
    """By folder name."""
    splits: dict[str, list[str]] = field(default_factory=dict)


def read_manifest(path: Path) -> Manifest:
    """From a folder, with or without a manifest in it, or from a manifest that names its folder."""
    if path.is_dir():
        inside = [entry for entry in listed(path) if entry.name.lower() in (FILE_NAME, f"{FILE_NAME}.txt")]
        return read_manifest(path / inside[0].name) if inside else Manifest(path)
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise UserError(f"it is past the limit of {_MAX_BYTES // 2**20} MiB")
        text = path.read_text("utf-8-sig")
        return _parsed(path.parent, _lowered("the file", tomllib.loads(text)))
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text: save it as that") from None
    except tomllib.TOMLDecodeError as error:
        lines = [text.split("\n")[int(number) - 1] for number in re.findall(r"at line (\d+)", str(error))]
        raise UserError(
            f"{path} is not valid TOML. {error}" + "".join(f": {line!r:.200}" for line in lines)
        ) from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def _parsed(beside: Path, table: dict[str, Any]) -> Manifest:
    for key in table:
        check_choice("a key", key, "version", "folder", "up", "names", "splits")
    check_choice("version", table.get("version", 1), 1)
    folder = existing_folder("folder", beside / Path(str(table.get("folder", "."))).expanduser())

    up = table.get("up", {})
    up = _lowered("up", up if isinstance(up, dict) else {"*": up})
    up = {pattern.replace("\\", "/"): str(axis).strip().lower().lstrip("+") for pattern, axis in up.items()}
    for axis in up.values():
        check_choice("up", axis, *_UP_AXES)

    names = _lowered("names", table.get("names", {}))
    for name in names.values():
        if not isinstance(name, str) or not re.fullmatch(
            r'[^./\\:*?"<>|\0-\37][^/\\:*?"<>|\0-\37]{0,99}', name
        ):
            raise UserError(f"a name must be text that could name a folder, got {name!r}")

    splits = _lowered("splits", table.get("splits", {}))
    for split, categories in splits.items():
        check_choice("a split", split, "base", *NOVEL_SPLITS)
        if not isinstance(categories, list) or not all(isinstance(name, str) for name in categories):
            raise UserError(f'{split} must be a list of names in quotes, such as ["cup", "0042"]')
    return Manifest(folder, up, names, splits)


def _lowered(what: str, table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise UserError(f"{what} must be a table: put [{what}] on a line above its entries")
    return {key.strip().casefold(): value for key, value in table.items()}
