"""The commands that bring meshes in and send datasets out."""

import hashlib
import json
from dataclasses import asdict
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lsme_env.cli import options
from lsme_env.scenes.files import atomic

if TYPE_CHECKING:
    from lsme_env.scenes.folders.report import Report

_MOST_LINES = 30
"""Of each list in a report."""


@click.command()
@click.argument("folder")
@click.option("--json", "as_json", is_flag=True, help="Print the whole report as JSON.")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="The gallery. [default: in the cache]"
)
@options.overwrite
@options.workers()
def objects(folder: str, as_json: bool, out: Path | None, overwrite: bool, workers: int | None) -> None:
    """Import the meshes in FOLDER, say what loaded and what did not, and draw a gallery."""
    from PIL import Image

    from lsme_env.gallery import overview
    from lsme_env.scenes.cache import cache_folder
    from lsme_env.scenes.folders.catalogue import MeshFolder
    from lsme_env.scenes.folders.report import import_folder
    from lsme_env.scenes.registry import objects_name

    if out:
        options.check_output(out, overwrite, *options.PICTURES)
    meshes = MeshFolder(Path(objects_name(Path(folder))))
    report, gallery = import_folder(meshes, workers), None
    if report.loaded:
        jpeg = overview(meshes, list(report.loaded))
        gallery = (
            out or cache_folder() / f"galleries/{hashlib.sha256(bytes(meshes.root)).hexdigest()[:12]}.jpg"
        )
        try:
            with atomic(gallery) as temporary:
                if out:
                    Image.open(BytesIO(jpeg)).save(temporary, quality=88)
                else:
                    temporary.write_bytes(jpeg)
        except OSError as error:
            click.echo(f"The gallery could not be written ({error}): choose a file with --out", err=True)
            gallery = None

    if as_json:
        click.echo(json.dumps(asdict(report) | {"gallery": gallery and str(gallery)}))
    else:
        _print(report, gallery)
    if not (report.loaded or report.skipped):
        meshes.check_not_empty()


def _print(report: "Report", gallery: Path | None) -> None:
    def echo(line: str) -> None:
        # A file's name could hold a terminal's control codes.
        click.echo("".join(letter if letter.isprintable() else "?" for letter in line))

    echo(f"{report.folder} ({report.layout}): {sum(report.loaded.values()):,} meshes loaded")
    for split, names in report.splits.items():
        some = ", ".join(f"{name} {report.loaded[name]}" for name in names[: 2 * _MOST_LINES])
        echo(f"  {split} ({len(names):,}): {some}{', ...' * (len(names) > 2 * _MOST_LINES)}")
    lists = {
        "Categories left out": report.left_out,
        "Skipped": report.skipped,
        "Loaded, but": report.warnings,
    }
    for title, rows in lists.items():
        if rows:
            echo(f"{title} ({len(rows):,}):")
        for row in rows[:_MOST_LINES]:
            echo("  " + ": ".join(row.values()))
        if len(rows) > _MOST_LINES:
            echo("  ... --json lists them all")
    if gallery:
        echo(f"Gallery: {gallery}")


@click.command()
@click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to fill."
)
@click.option("--base-scenes", type=int, help="[default: 500]")
@click.option("--support-scenes", type=int, help="[default: 1000]")
@click.option("--query-scenes", type=int, help="[default: 1000]")
@click.option("--views", type=int, help="Of each scene. [default: 20]")
@click.option("--seed", type=int, help="[default: 0]")
@options.workers()
@options.ray
@options.scenes
def generate(out: Path, **given: Any) -> None:
    """Render a dataset in the layout of the paper's release. Run it again to resume after an interruption."""
    from lsme_env.generation import generate

    counts = generate(out, **options.split_options(given)[1])
    click.echo(f"Wrote {', '.join(f'{count:,} {role}' for role, count in counts.items())} scenes to {out}")


@click.command()
@options.objects
@click.option("--split", help="Base and this one: train, val or test. [default: the first that the set has]")
@click.option("--catalogue-seed", type=int, help="Generate other objects.")
@options.workers()
def prepare(**given: Any) -> None:
    """Build every mesh and resting pose of a split now, on all cores, so that training never waits for one."""
    from lsme_env.preparation import prepare

    click.echo(f"{prepare(**options.split_options(given)[1]):,} objects are in the cache")


@click.command(hidden=True)
def poses() -> None:
    """Simulate the toys' resting poses again, after a change to a toy or to the physics."""
    from lsme_env.scenes.toys.catalogue import POSES_FILE
    from lsme_env.scenes.toys.poses import write_poses

    click.echo(f"Wrote {write_poses(POSES_FILE):,} stable poses to {POSES_FILE}")
