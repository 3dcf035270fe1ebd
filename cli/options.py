"""Options that several commands share. One left out stays None, so that each default is written once."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from lsme_env.scenes.errors import UserError
from lsme_env.variants import VARIANTS

Command = Callable[..., Any]

AGENT_OPTIONS = ("encoder", "segmenter", "view", "rule", "bank_scenes", "backbone", "model", "mean", "device")
PICTURES = ".png", ".jpg", ".jpeg", ".webp"

device = click.option("--device", help="A torch device. [default: cuda if present, else cpu]")
objects = click.option("--objects", help="toys, nonsense, or a folder of meshes. [default: toys]")
split = click.option("--split", help="train, val or test. [default: test]")
bank_scenes = click.option("--bank-scenes", type=int, help="Familiar scenes to study.")
mean = click.option(
    "--mean",
    help="For stm, what the support token is least like: the mean of candidates (the default), or of all.",
)
ray = click.option("--ray", metavar="ADDRESS", help="Work on this Ray cluster: auto, or HOST:PORT.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON, in fractions.")
overwrite = click.option("--overwrite", is_flag=True, help="Replace the output file if it exists.")

_SCENES = (
    click.option("--env", default="LSME-v0", show_default=True, metavar="ID", help=f"{', '.join(VARIANTS)}."),
    split,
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
)
_PARTS = (
    click.option(
        "--encoder", help="A name such as dinov2-base, a model, a trained file, or module:function."
    ),
    click.option("--segmenter", help="nonsense, dino, sam, true, a trained file, or module:function."),
    click.option("--view", help="What is encoded of an object: frame or crop."),
    click.option("--rule", help="least-familiar, weighing or weighing-unlabelled."),
    bank_scenes,
    click.option("--backbone", metavar="FOLDER", help="A copy of the model beneath a tuned encoder."),
    click.option("--model", help="For stm, an OWL-ViT or OWLv2, by name or folder."),
    mean,
    device,
)


def these(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Add several options, in this order."""

    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


scenes = these(*_SCENES)
"""The options that decide how scenes look."""
episodes = these(*_SCENES, *_PLAYING)
"""The environment's."""
parts = these(*_PARTS)
"""The agent's."""
playing = these(*_SCENES, *_PLAYING, *_PARTS)
"""The environment's and the agent's."""


def workers(default: str = "one a core") -> Callable[[Command], Command]:
    """How many processes."""
    return click.option("--workers", type=click.IntRange(1, 4096), help=f"Processes. [default: {default}]")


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


def print_scores(texts: dict[str, str], notes: dict[str, str]) -> None:
    """A line for each label."""
    for label, text in texts.items():
        note = f"   ({notes[label]})" if label in notes else ""
        click.echo(f"  {label:<{max(4, *map(len, texts))}} {text}{note}")
