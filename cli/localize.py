"""The command that finds objects in photos."""

import json
from dataclasses import asdict
from typing import Any

import click

from lsme_env.cli import options


@click.command()
@click.option(
    "--support", required=True, metavar="JSON", help="A COCO file with a few boxes of each category."
)
@click.option(
    "--query", required=True, metavar="JSON", help="A COCO file, or a list, of the photos to search."
)
@click.option("--images", required=True, metavar="FOLDER", help="Where the photos are.")
@click.option("--out", required=True, metavar="JSON", help="The COCO results list to write.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON, in fractions.")
@click.option("--support-images", metavar="FOLDER", help="Where the support photos are, if elsewhere.")
@click.option("--draw", metavar="FOLDER", help="Write each query photo here, with its best boxes.")
@click.option("--draw-above", type=click.FloatRange(0, 1), help="The least score drawn. [default: 0.2]")
@click.option("--method", help="blend, ours, or stm, the paper's. [default: blend]")
@click.option(
    "--model",
    multiple=True,
    help="An OWL-ViT or OWLv2, by name or folder. Repeat it for an ensemble. [default: google/owlvit-base-patch32]",
)
@click.option("--encoder", help="For blend, a DINOv2, by name or folder. [default: dinov2-base]")
@options.mean
@click.option("--overlap", type=float, help="The IoU above which a better box suppresses. [default: 0.5]")
@click.option("--most-boxes", type=int, help="For one category in one photo. [default: 20]")
@click.option(
    "--frame", help="upright or stored: how the photos lay when boxes were drawn. [default: by their sizes]"
)
@options.device
@options.overwrite
def localize(as_json: bool, **given: Any) -> None:
    """Find, in the query photos, the kinds of object that the support boxes show."""
    from lsme_env.agents.localizing.challenge import localize_files

    report = localize_files(**{name: value for name, value in given.items() if value not in (None, ())})
    if as_json:
        click.echo(json.dumps(asdict(report)))
        return
    skipped = f", and skipped {len(report.skipped):,}" if report.skipped else ""
    click.echo(f"Searched {report.photos:,} photos{skipped}. Wrote {report.boxes:,} boxes to {given['out']}")
    if report.map50 is not None and report.map is not None:
        options.print_scores({"mAP50": f"{report.map50:.1%}", "mAP50:95": f"{report.map:.1%}"}, {})
