"""Writing one scene's views, and gathering scenes' COCO annotations."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pycocotools import mask as coco_mask

from lsme_env.scenes.datasets.layout import DEPTH_STEPS, DEPTHS, FORMAT, IMAGES, MASKS, object_name
from lsme_env.scenes.files import atomic
from lsme_env.scenes.frame import Frame
from lsme_env.scenes.geometry import DOWN, EYE, FORWARD, RIGHT, pose_matrix, view_matrix
from lsme_env.scenes.scene import Camera, Scene

ANNOTATIONS = "annotations.json"


class SceneWriter:
    """Makes the files of one scene's folder, in memory."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._files: dict[str, bytes] = {}
        pairs = [(placement.category, placement.instance) for placement in scene.placements]
        self._names = [object_name(*pair, pairs[:index].count(pair)) for index, pair in enumerate(pairs)]
        self._views: list[dict[str, Any]] = []
        self._found: list[list[dict[str, Any]]] = []

    def add(self, view: Scene, frame: Frame) -> None:
        """Add the next view's image, depth and masks."""
        assert frame.depth is not None
        file, size = f"{len(self._views):04}.png", len(frame.image)
        steps = np.rint(DEPTH_STEPS * frame.depth)
        self._files[f"{IMAGES}/{file}"] = _png(frame.image)
        self._files[f"{DEPTHS}/{file}"] = _png(np.where(steps < 2**16, steps, 0).astype(np.uint16))
        found = []
        for number, name in enumerate(self._names, start=1):
            inside = (frame.masks == number).view(np.uint8)
            self._files[f"{MASKS}/{name}/{name}_{file}"] = _png(255 * inside)
            found.append(_annotation(inside) | {"object": name, "category": view.categories[number - 1]})
        self._found.append(found)
        self._views.append(
            {**asdict(view.camera), **_matrices(view.camera, size), "backdrop": asdict(view.backdrop)}
        )

    def finish(self, sources: Sequence[str], novel: int | None) -> dict[str, bytes]:
        """All the files, by path. `sources` are the objects' names in their set, and `novel` is an index."""
        objects = [
            {
                "name": name,
                "source": source,
                "novel": index == novel,
                **asdict(p),
                "matrix": pose_matrix(p).tolist(),
            }
            for index, (name, source, p) in enumerate(
                zip(self._names, sources, self._scene.placements, strict=True)
            )
        ]
        metadata = {"format": FORMAT, "objects": objects, "views": self._views, "annotations": self._found}
        # The paper's loader reads this list. Here every object shows in every view.
        np.savez(hidden := BytesIO(), not_visible=np.empty(0, int))
        visibility = {f"visibility/{name}.npz": hidden.getvalue() for name in self._names}
        return self._files | visibility | {"metadata.json": json.dumps(metadata).encode()}


def write_coco(root: Path, scenes: Sequence[str], categories: Sequence[str], size: int, n_views: int) -> None:
    """Write one COCO file for a role's scenes, without holding them all in memory."""
    numbers = {name: number for number, name in enumerate(categories, start=1)}
    images = [
        {
            "id": index * n_views + view + 1,
            "file_name": f"{scene}/{IMAGES}/{view:04}.png",
            "width": size,
            "height": size,
        }
        for index, scene in enumerate(scenes)
        for view in range(n_views)
    ]
    head = {
        "info": {"description": "Rendered by lsme-env", "version": FORMAT},
        "licenses": [],
        "categories": [{"id": number, "name": name} for name, number in numbers.items()],
        "images": images,
    }
    image_ids, annotation_ids = count(1), count(1)
    with atomic(root / ANNOTATIONS) as temporary, temporary.open("w") as file:
        file.write(json.dumps(head)[:-1] + ', "annotations": [')
        for scene in scenes:
            for found in json.loads((root / scene / "metadata.json").read_bytes())["annotations"]:
                image_id = next(image_ids)
                for one in found:
                    one |= {
                        "id": next(annotation_ids),
                        "image_id": image_id,
                        "category_id": numbers[one.pop("category")],
                    }
                    file.write("," * (one["id"] > 1) + json.dumps(one | {"iscrowd": 0}))
        file.write("]}")


def _png(pixels: np.ndarray) -> bytes:
    # On rendered pictures this is a quarter of the default's time, for nearly the same size.
    Image.fromarray(pixels).save(file := BytesIO(), "PNG", compress_type=zlib.Z_RLE)
    return file.getvalue()


def _annotation(inside: np.ndarray) -> dict[str, Any]:
    runs = coco_mask.encode(np.asfortranarray(inside))
    return {
        "segmentation": {"size": runs["size"], "counts": runs["counts"].decode()},
        "bbox": coco_mask.toBbox(runs).tolist(),
        "area": int(np.count_nonzero(inside)),
    }


def _matrices(camera: Camera, size: int) -> dict[str, list]:
    """As OpenCV has them: x to the right, y down and z ahead, with the top left pixel's centre at (0.5, 0.5)."""
    view = view_matrix(camera, size).astype(float)
    focal = 1 / np.linalg.norm(view[RIGHT])
    rotation = np.array([focal * view[RIGHT], focal * view[DOWN], view[FORWARD]])
    return {
        "K": [[focal, 0, size / 2], [0, focal, size / 2], [0, 0, 1]],
        "world_to_camera": np.column_stack([rotation, -rotation @ view[EYE]]).round(7).tolist(),
    }
