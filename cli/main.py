"""The commands."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lsme_env.cli import board, data, lab, localize, options, reproduce, train
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import atomic

if TYPE_CHECKING:
    from PIL.Image import Image

    from lsme_env.evaluation import Evaluation

_ANIMATIONS = ".webp", ".gif", ".png"
_ABOUT = "name", "authors", "code", "track", "uses_earlier_queries", "pretraining", "hardware"


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (UserError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="lsme-env")
def main() -> None:
    """Word learning with mutual exclusivity: score agents, look at episodes, and bring or render data."""


main.add_command(data.objects)
main.add_command(data.generate)
main.add_command(data.prepare)
main.add_command(localize.localize)
main.add_command(board.verify)
main.add_command(board.compare)
main.add_command(board.report)
main.add_command(board.leaderboard)
main.add_command(board.audit)
main.add_command(lab.experiment)
main.add_command(lab.play)
main.add_command(lab.export)
main.add_command(lab.score)
main.add_command(train.train)
main.add_command(reproduce.reproduce)


@main.command()
@click.argument("agent", default="reasoner")
@click.option("--episodes", default=500, show_default=True, help="How many to play.")
@click.option("--seed", default=0, show_default=True, help="The first episode's.")
@options.as_json
@click.option(
    "--records",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write every trial to this file, or go on from it after an interruption.",
)
@options.workers("1, or with --ray one a core")
@options.ray
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write a leaderboard entry.")
@options.overwrite
@click.option("--name", help="The entry's. [default: AGENT]")
@click.option("--author", "authors", multiple=True, help="Repeat it for each.")
@click.option("--code", metavar="URL", help="Where the agent's code is.")
@click.option("--track", help="strict or open. [default: open]")
@click.option(
    "--uses-earlier-queries/--no-earlier-queries",
    default=None,
    help="Whether a query is evidence for later ones.",
)
@click.option("--pretraining", metavar="TEXT", help="All data and models that went into the agent.")
@click.option("--hardware", metavar="TEXT", help="[default: this machine's]")
@options.playing
def evaluate(agent: str, as_json: bool, out: Path | None, overwrite: bool, **given: Any) -> None:
    """Score AGENT: reasoner (the default), baseline, multiview, stm, random, oracle, an SB3 .zip or module:Class."""
    from lsme_env.evaluation import score_texts
    from lsme_env.player import METRICS

    given["authors"] = list(given["authors"]) or None
    about = {name: value for name in _ABOUT if (value := given.pop(name)) is not None}
    if about and not out:
        raise UserError(f"{next(iter(about))} describes a leaderboard entry: pass --out too")
    result = board.submitted(agent, given, out, overwrite, about) if out else _play(agent, given)
    if as_json:
        click.echo(
            json.dumps(result.to_dict() | {"agent": agent, "agent_options": options.split_options(given)[0]})
        )
        return
    config, seeds = result.config, result.seeds
    source = config.dataset or config.objects
    click.echo(f"{agent} on {config.variant}, {config.split} {source}, episodes {seeds[0]} to {seeds[-1]}")
    chances = {METRICS[name]: f"chance {level:.1%}" for name, level in config.sizes.chances.items()}
    options.print_scores(score_texts(result), chances)


@main.command()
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
    result = _play(agent, given | {"episodes": 1, "on_episode": records.append})
    if animate:
        (first, *rest), durations = zip(*episode_animation(result.config, records[0]), strict=True)
        _save(first, out, save_all=True, append_images=rest, duration=list(durations), loop=0)
    else:
        _save(episode_sheet(agent, result.config, records[0]), out)


@main.command()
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


@main.command()
def poses() -> None:
    """Simulate the toys' resting poses again, after a change to a toy or to the physics."""
    from lsme_env.scenes.toys.catalogue import POSES_FILE
    from lsme_env.scenes.toys.poses import write_poses

    click.echo(f"Wrote {write_poses(POSES_FILE):,} stable poses to {POSES_FILE}")


def _play(agent: str, given: dict[str, Any]) -> "Evaluation":
    from lsme_env.agents.recipe import Recipe
    from lsme_env.evaluation import evaluate

    for_agent, for_evaluation = options.split_options(given)
    # What an agent prints is a log, and must not mix with the result.
    with redirect_stdout(sys.stderr):
        return evaluate(Recipe(agent, for_agent), **for_evaluation)


def _save(picture: "Image", out: Path, **settings: Any) -> None:
    with atomic(out) as temporary:
        picture.save(temporary, quality=88, **settings)
    click.echo(f"Wrote {out}")
