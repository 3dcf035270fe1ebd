"""`lsme train`."""

from pathlib import Path
from typing import Any

import click

from lsme_env.cli import options
from lsme_env.scenes.extras import require_extra

_POSITIVE = click.FloatRange(0, 1e3, min_open=True)
_SHARED = (
    click.option(
        "--objects", multiple=True, help="nonsense, toys or a mesh folder. Repeat it to mix them evenly."
    ),
    click.option("--steps", type=click.IntRange(1, 10**8), help="Batches to train on."),
    click.option("--batch-size", type=click.IntRange(2, 4096), help="For each process."),
    click.option("--learning-rate", type=_POSITIVE, help="At its peak."),
    click.option("--seed", type=click.IntRange(0, 2**63)),
    click.option(
        "--compile", "compiled", is_flag=True, help="Faster after a minute. It needs a C++ compiler."
    ),
    options.overwrite,
    options.device,
)


@click.group()
def train() -> None:
    """Train a part of an agent. Run a command again to resume it. docs/training.md has the defaults."""


@train.command()
@options.out("segmenter.safetensors")
@options.these(*_SHARED)
def segmenter(**given: Any) -> None:
    """Train the segmenter on rendered scenes."""
    _train("train_segmenter", **given)


@train.command()
@click.option("--method", help="multiview, the paper's, or kinds, reasoner's. [default: multiview]")
@click.option("--backbone", help="The pretrained model: a name or a folder. [default: dinov2-small]")
@click.option("--rank", type=click.IntRange(0, 1024), help="Of the LoRA; 0 tunes every weight. [default: 16]")
@click.option("--strength", type=click.FloatRange(0, 1), help="The share of the LoRA's change that is kept.")
@click.option("--temperature", type=_POSITIVE)
@click.option("--queue", type=click.IntRange(0, 2**20), help="Earlier features kept as negatives.")
@click.option("--momentum", type=click.FloatRange(0, 1), help="For multiview: of the key encoder.")
@click.option(
    "--base-labels/--no-base-labels", default=None, help="For kinds: whether to use base categories."
)
@options.out("encoder.safetensors")
@options.these(*_SHARED)
def encoder(**given: Any) -> None:
    """Tune an encoder by contrast, on rendered scenes."""
    _train("train_encoder", **given)


def _train(function: str, out: Path, overwrite: bool, **given: Any) -> None:
    # A run that was stopped during its validation has its weights already, and its checkpoint still.
    options.check_output(out, overwrite or out.with_name(f"{out.name}.checkpoint").exists(), ".safetensors")
    require_extra("agents", "training")
    from lsme_env.agents.training import methods

    card = getattr(methods, function)(
        out, **{name: one for name, one in given.items() if one not in (None, ())}
    )
    if card:
        scores = ", ".join(f"{name} {score:.3f}" for name, score in card["validation"].items())
        click.echo(f"Wrote {out}. Validation: {scores}")
