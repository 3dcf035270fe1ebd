"""The command that scores an agent."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lsme_env.cli import board, options
from lsme_env.scenes.errors import UserError

if TYPE_CHECKING:
    from lsme_env.evaluation import Evaluation


_ABOUT = "name", "authors", "code", "track", "uses_earlier_queries", "pretraining", "hardware"


@click.command()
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
    from lsme_env.metrics import METRICS, score_texts

    given["authors"] = list(given["authors"]) or None
    about = {name: value for name in _ABOUT if (value := given.pop(name)) is not None}
    if about and not out:
        raise UserError(f"{next(iter(about))} describes a leaderboard entry: pass --out too")
    result = board.submitted(agent, given, out, overwrite, about) if out else played(agent, given)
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


def played(agent: str, given: dict[str, Any]) -> "Evaluation":
    from lsme_env.agents.recipe import Recipe
    from lsme_env.evaluation import evaluate

    for_agent, for_evaluation = options.split_options(given)
    # What an agent prints is a log, and must not mix with the result.
    with redirect_stdout(sys.stderr):
        return evaluate(Recipe(agent, for_agent), **for_evaluation)
