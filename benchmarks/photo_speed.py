"""Seconds a query photo, beside transformers' own calls, and peak memory as the photos grow in number."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
import transformers
from PIL import Image, ImageOps

from lsme_env.agents.localizing import Localizer
from lsme_env.agents.localizing.owl import USUAL_MODEL

PICTURE = Path(__file__).parents[1] / "docs/images/renderers.jpg"
N_CATEGORIES = 16


def seconds(search, path: Path, repeats: int) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        search(path)
    return (time.perf_counter() - start) / repeats


def searches(support: Path) -> dict:
    model = transformers.OwlViTForObjectDetection.from_pretrained(USUAL_MODEL)
    processor = transformers.OwlViTImageProcessorPil.from_pretrained(USUAL_MODEL)
    tokens = torch.randn(1, N_CATEGORIES, model.config.text_config.hidden_size)

    def pixels(path: Path) -> torch.Tensor:
        return processor(ImageOps.exif_transpose(Image.open(path)), return_tensors="pt")["pixel_values"]

    @torch.inference_mode()
    def heads(path: Path) -> None:
        grid, _ = model.image_embedder(pixels(path))
        model.box_predictor(grid.flatten(1, 2), grid), model.class_predictor(grid.flatten(1, 2), tokens)

    found = {"transformers' processor, embedder and heads": heads}
    for method in ("stm", "blend"):
        localizer = Localizer(method)
        localizer.learn((support, (10 * n, 20, 200 + 10 * n, 300), n) for n in range(N_CATEGORIES))
        found[method] = localizer.find
    return found


def peak_mebibytes(folder: Path, count: int) -> float:
    """Of the whole command, with scoring."""
    for role, ids in (("support", [0]), ("query", range(count))):
        annotations = [
            {"image_id": i, "category_id": n, "bbox": [10 * n, 20, 200, 280]}
            for i in ids
            for n in range(N_CATEGORIES)
        ]
        images = [{"id": i, "file_name": f"{role}.jpg"} for i in ids]
        (folder / f"{role}.json").write_text(json.dumps({"images": images, "annotations": annotations}))
    options = "localize --support support.json --query query.json --images . --out out.json --overwrite"
    command = subprocess.Popen([sys.executable, "-m", "lsme_env.cli", *options.split()], cwd=folder)
    _, status, usage = os.wait4(command.pid, 0)
    assert status == 0
    return usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--counts", type=int, nargs="*", default=[15, 150], help="of photos, for memory")
    given = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        support, *paths = (Path(name, f"{role}.jpg") for role in ("support", "query", "large"))
        for path, width in zip((support, *paths), (600, 640, 8000), strict=True):
            Image.open(PICTURE).resize((width, width * 3 // 4)).save(path, quality=92)
        # First, since a child's peak begins at its parent's.
        for count in given.counts:
            print(f"{count} photos: {peak_mebibytes(Path(name), count):,.0f} MiB", flush=True)
        print(f"| {N_CATEGORIES} categories | 640 × 480 | 48 megapixels |\n|---|---|---|")
        for row, search in searches(support).items():
            search(paths[0])
            print(
                f"| {row} | {' | '.join(f'{seconds(search, one, given.repeats):.2f} s' for one in paths)} |"
            )


if __name__ == "__main__":
    main()
