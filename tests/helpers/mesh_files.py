"""Small mesh files, and what they look like once imported."""

import numpy as np
import trimesh
from PIL import Image

from lsme_env.scenes.folders.store import MeshFile
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.scene import Backdrop, Camera, Placement, Scene

RED, GREEN, BLUE = (220, 20, 20), (20, 200, 20), (20, 20, 220)
CORNERS = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
QUADS = [(1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4)]
AROUND = [(1, 0.3, 0.4), (-1, -0.3, 0.4), (0.3, -1, -0.4), (-0.3, 1, -0.4)]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Image.Image):
        content.save(path, "PNG")
    else:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def swatch(colour):
    return Image.new("RGB", (16, 16), colour)


def cube(quads=QUADS, size=(1, 1, 1), offset=(0, 0, 0), head="", repeats=1):
    """An OBJ's text."""
    points = "".join(f"v {x} {y} {z}\n" for x, y, z in np.multiply(CORNERS, size) + offset)
    uv = f"vt 0 0\nvt {repeats} 0\nvt {repeats} {repeats}\nvt 0 {repeats}\n"
    faces = "".join("f " + " ".join(f"{v}/{i + 1}" for i, v in enumerate(quad)) + "\n" for quad in quads)
    return head + points + uv + faces


def painted_cube(path, material, **shape):
    write(path.with_suffix(".mtl"), f"newmtl paint\n{material}\n")
    return write(path, cube(head=f"mtllib {path.stem}.mtl\nusemtl paint\n", **shape))


def box(*extents):
    return trimesh.creation.box(extents or (1, 1, 1))


def category_folder(root, categories=8, instances=3):
    names = [f"kind{number}" for number in range(categories)] if isinstance(categories, int) else categories
    for number, name in enumerate(names):
        for instance in range(instances):
            write(
                root / name / f"{instance}.obj",
                cube(size=(1, 0.4 + 0.1 * (number % 6), 0.5 + 0.1 * instance)),
            )
    return root


def mesh_file(path, root=None, up="y"):
    root = root or path.parent
    return MeshFile(root, path.relative_to(root).as_posix(), up, 0)


def extents(path, **how):
    return np.ptp(mesh_file(path, **how).mesh().vertices, axis=1).tolist()


def views(path, directions=AROUND, **how):
    """Frames of a file's mesh, floating in a plain room."""

    class One(ObjectSet):
        name = fingerprint = "one"

        def count(self, category):
            return 1

        def build(self, category, instance):
            return mesh_file(path, **how).mesh()

        mesh = build

    raster, placement = Raster(One(), 96), Placement("one", 0, (0, 0, 1), (0, 0, 0, 1), 0.5)
    cameras = [Camera((x, y, 1 + z), (0, 0, 1), 45) for x, y, z in directions]
    return [raster.render(Scene((placement,), camera, Backdrop(None, None))) for camera in cameras]


def hues(frames):
    """The shares of the object's pixels that are plainly red, green and blue."""
    pixels = np.concatenate([frame.image[frame.masks > 0] for frame in frames]).astype(int)
    others = np.sort(pixels, axis=1)[:, 1:2]
    return (pixels > 1.3 * others + 5).mean(axis=0).tolist()
