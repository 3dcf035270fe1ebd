"""`lsme reproduce`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from lsme_env.cli import options
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.extras import require_extra


@click.command()
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), default="reproduction", show_default=True
)
@click.option("--only", multiple=True, metavar="NAME", help="table-2 to table-7, table-16 or figure-8.")
@click.option("--episodes", type=int, help="For the cheapest rows. Slow ones get fewer. [default: 500]")
@click.option("--full", is_flag=True, help="Give every row all of the episodes.")
@click.option(
    "--encoder", "encoders", multiple=True, metavar="NAME=YOURS", help="Such as imagebind=my:encode."
)
@click.option(
    "--segmenter", "segmenters", multiple=True, metavar="NAME=YOURS", help="sam=none leaves SAM out."
)
@click.option("--shapenet", metavar="FOLDER", help="ShapeNetCore.v2, for Table 7.")
@click.option("--co3d", metavar="FOLDER", help="CO3D, for Figure 8. [default: our scenes]")
@click.option("--dataset", metavar="FOLDER", help="Rendered scenes, such as the paper's release.")
@options.objects
@options.split
@options.bank_scenes
@options.device
def reproduce(
    out: Path,
    only: tuple[str, ...],
    objects: str | None,
    dataset: str | None,
    split: str | None,
    **given: Any,
) -> None:
    """Run the paper's tables, and draw each beside the published numbers. Run it again to resume."""
    for kind in ("encoders", "segmenters"):
        given[kind] = dict(_pair(kind[:-1], text) for text in given[kind])
    require_extra("agents", "the reproduction")
    from lsme_env.agents.reproduction import report
    from lsme_env.agents.reproduction.runner import Plan

    arguments = {"objects": objects, "dataset": dataset, "split": split}
    plan = Plan(arguments=arguments, **{name: one for name, one in given.items() if one is not None})
    with redirect_stdout(sys.stderr):
        text = report.reproduce(plan, out, only)
    click.echo(text)
    click.echo(f"Wrote report.md and its plots to {out}", err=True)


def _pair(kind: str, text: str) -> tuple[str, str]:
    name, _, source = text.partition("=")
    if not source:
        raise UserError(f"--{kind} takes one of the paper's and what plays it, as NAME=YOURS; got {text!r}")
    return name, source
