"""The commands that draw episodes and objects."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lsme_env.cli import options
from lsme_env.cli.evaluate import played
from lsme_env.scenes.files import atomic

if TYPE_CHECKING:
    from PIL.Image import Image


_ANIMATIONS = ".webp", ".gif", ".png"


@click.command()
@click.argument("agent", default="reasoner")
@click.option("--seed", default=0, show_default=True, help="The episode's.")
@click.option("--animate", is_flag=True, help="Play it trial by trial, as a WebP, GIF or PNG animation.")
@options.out("episode.png")
@options.overwrite
@options.playing
def show(agent: str, animate: bool, out: Path, overwrite: bool, **given: Any) -> None:
    """Draw one episode with AGENT's answers (default: reasoner)."""
    from lsme_env.episode_animation import episode_animation
    from lsme_env.episode_sheet import episode_sheet
    from lsme_env.player import EpisodeRecord

    options.check_output(out, overwrite, *(_ANIMATIONS if animate else options.PICTURES))
    records: list[EpisodeRecord] = []
    result = played(agent, given | {"episodes": 1, "on_episode": records.append})
    if animate:
        (first, *rest), durations = zip(*episode_animation(result.config, records[0]), strict=True)
        _save(first, out, save_all=True, append_images=rest, duration=list(durations), loop=0)
    else:
        _save(episode_sheet(agent, result.config, records[0]), out)


@click.command()
@click.argument("category", required=False)
@click.option("--split", help="Only base, train, val or test.")
@options.objects
@options.out("gallery.png")
@options.overwrite
def gallery(category: str | None, split: str | None, objects: str | None, out: Path, overwrite: bool) -> None:
    """Draw every instance of CATEGORY, or one of each category."""
    from lsme_env.gallery import gallery
    from lsme_env.scenes.registry import load_objects

    options.check_output(out, overwrite, *options.PICTURES)
    object_set = load_objects(objects) if objects else load_objects()
    _save(gallery(object_set, category, split), out)


def _save(picture: "Image", out: Path, **settings: Any) -> None:
    with atomic(out) as temporary:
        picture.save(temporary, quality=88, **settings)
    click.echo(f"Wrote {out}")
