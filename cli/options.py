"""Options that several commands share. One left out stays None, so that each default is written once."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from lsme_env.scenes.errors import UserError
from lsme_env.variants import VARIANTS

Command = Callable[..., Any]

AGENT_OPTIONS = ("encoder", "segmenter", "bank_scenes", "device")
PICTURES = ".png", ".jpg", ".jpeg", ".webp"

device = click.option("--device", help="A torch device. [default: cuda if present, else cpu]")
objects = click.option("--objects", help="toys, nonsense, or a folder of meshes. [default: toys]")
overwrite = click.option("--overwrite", is_flag=True, help="Replace the output file if it exists.")

_SCENES = (
    click.option("--env", default="LSME-v0", show_default=True, metavar="ID", help=f"{', '.join(VARIANTS)}."),
    click.option("--split", help="train, val or test. [default: test]"),
    objects,
    click.option("--n-objects", type=int, help="Objects in a scene."),
    click.option("--image-size", type=int, help="Pixels a side."),
    click.option("--familiar-instances", help="seen or unseen."),
    click.option("--backdrop", help="rooms or plain."),
    click.option("--hdris", metavar="FOLDER", help="Your own .hdr or .exr panoramas, in place of the rooms."),
    click.option("--floors", metavar="FOLDER", help="Your own floor textures."),
    click.option("--renderer", help="raster, pybullet, pyrender or cycles."),
    click.option("--catalogue-seed", type=int, help="Generate other objects."),
)
_PLAYING = (
    click.option("--dataset", metavar="FOLDER", help="Draw trials from these rendered scenes."),
    click.option(
        "--predicted-masks", is_flag=True, default=None, help="Give agents the dataset's FreeSolo_masks."
    ),
    click.option("--n-way", type=int, help="Words in an episode."),
    click.option("--n-shot", type=int, help="Support scenes for each word."),
    click.option("--n-query", type=int, help="Query scenes in an episode."),
    click.option("--encoder", help="For baseline: dinov2-small, dinov2-base, or a folder with a copy."),
    click.option("--segmenter", help="For baseline: a file from `lsme train segmenter`."),
    click.option("--bank-scenes", type=int, help="For baseline: familiar scenes to study. [default: 500]"),
    device,
)


def scenes(command: Command) -> Command:
    """Add the options that decide how scenes look."""
    return _with(_SCENES, command)


def playing(command: Command) -> Command:
    """Add the environment's and the agent's options."""
    return _with(_SCENES + _PLAYING, command)


def _with(options: tuple[Callable[[Command], Command], ...], command: Command) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def out(default: str) -> Callable[[Command], Command]:
    """The file to write."""
    kind = click.Path(dir_okay=False, path_type=Path)
    return click.option("--out", type=kind, default=default, show_default=True, help="The file to write.")


def split_options(options: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options that were given: the agent's, and the rest."""
    given = {name: value for name, value in options.items() if value is not None}
    return {name: given.pop(name) for name in AGENT_OPTIONS if name in given}, given


def check_output(path: Path, overwrite: bool, *suffixes: str) -> None:
    """Refuse a file that should not be written, before any work is done."""
    if path.suffix.lower() not in suffixes:
        raise UserError(f"--out must end in {' or '.join(suffixes)}, got {path}")
    if path.exists() and not overwrite:
        raise UserError(f"{path} exists: choose another --out, or pass --overwrite")
    path.parent.mkdir(parents=True, exist_ok=True)
