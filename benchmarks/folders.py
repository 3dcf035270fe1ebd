"""Importing a mesh folder, opening a huge one made of links to its files, and refusing what is too large.

Each row is a new process, imports included. Memory is the peak sum over it and its workers, read from Linux's /proc.
"""

import argparse
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from processes import measured
from start_up import PLAY

from lsme_env.scenes.folders.report import import_folder
from lsme_env.scenes.registry import load_objects

N_MESHES, N_CATEGORIES = 50_000, 55
OBJECTS = "from lsme_env.cli.main import main; main()", "objects"


def row(name: str, work: Path, cache: str, compiled: str, *arguments: object) -> None:
    seconds, peak = measured(["-c", *arguments], LSME_CACHE=work / cache, NUMBA_CACHE_DIR=work / compiled)
    print(f"| {name} | {seconds:.1f} s | {peak / 1e9:.2f} GB |", flush=True)


def link_huge_folder(source: Path, huge: Path) -> None:
    paths = [path for some in load_objects(source).files.values() for path in some]
    for number, path in enumerate(islice(cycle(paths), N_MESHES)):
        link = huge / f"kind{number % N_CATEGORIES}/{number}/{Path(path).name}"
        link.parent.mkdir(parents=True)
        link.symlink_to(source / path)


def write_oversized(folder: Path) -> None:
    folder.mkdir(parents=True)
    triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
    (folder / "faces.obj").write_text(triangle + "f 1/1 2/1 3/1\n" * 20_000_000)
    with (folder / "bytes.glb").open("wb") as file:
        file.truncate(2**32)
    Image.new("L", (16_384, 16_384)).save(folder / "texture.png")
    (folder / "texture.mtl").write_text("newmtl a\nmap_Kd texture.png\n")
    (folder / "texture.obj").write_text(f"mtllib texture.mtl\nusemtl a\n{triangle}f 1/1 2/1 3/1\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    source = parser.parse_args().folder.resolve()
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        link_huge_folder(source, work / "huge")
        write_oversized(work / "oversized/kind")
        report = import_folder(load_objects(source))
        print(f"{sum(report.loaded.values())} meshes load, and {len(report.skipped)} are skipped.\n")
        print("| Job | Time | Memory |\n|---|---|---|")
        row("`lsme objects`, with nothing cached or compiled", work, "a", "a", *OBJECTS, source)
        row("The same again", work, "a", "a", *OBJECTS, source)
        first = f"The whole first episode of {N_MESHES:,} meshes"
        row(f"{first}, with nothing cached or compiled", work, "b", "b", PLAY, 10_000, work / "huge")
        row(f"{first}, with compiled code", work, "c", "b", PLAY, 10_000, work / "huge")
        row(
            "`lsme objects` on one file past each of the three limits",
            work,
            "c",
            "b",
            *OBJECTS,
            work / "oversized",
        )


if __name__ == "__main__":
    main()
