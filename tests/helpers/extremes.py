"""Draws degenerate triangles from extreme cameras at odd sizes. It is run with the kernels' bounds checked."""

import itertools

import numpy as np

from lsme_env.pointing import point_at, select
from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.scene import Backdrop, Camera, Placement, Scene

rng = np.random.default_rng(0)
A, B, C = np.eye(3)
TRIANGLES = {
    "points and lines": [(A, A, A), (A, B, B), (A, (A + B) / 2, B), (A, B, C), (C, B, A)],
    "slivers": [(a, b, b + 2e-4) for a, b in rng.normal(size=(40, 2, 3))],
    "flat": rng.normal(size=(17, 3, 3)) * (1, 1, 0),
    "line": [(A, 2 * A, 3 * A)],
    "soup": rng.normal(size=(300, 3, 3)),
}
CAMERAS = [
    Camera(position, target, fov_deg)
    for position, target in [
        ((2, 0, 0.5), (0, 0, 0.5)),
        ((0, 0, 0.5), (1, 0, 0.5)),
        ((0, 0, 0.5), (0, 0, 0.5)),
        ((0, 0, 3), (0, 0, 0)),
        ((0, 0, 0), (0, 0, 1)),
        ((1, 1, -1), (0, 0, 0)),
        ((1e6, 1e6, 1e-6), (0, 0, 0)),
        ((1e-6, 0, 1e-9), (0, 1, 0)),
    ]
    for fov_deg in (0.001, 60, 179.9)
]


class Extremes(ObjectSet):
    name = fingerprint = "extremes"
    splits = {"base": tuple(TRIANGLES)}  # noqa: RUF012

    def count(self, category):
        return 1

    def build(self, category, instance):
        corners = np.array(TRIANGLES[category], float)
        ones = np.ones(corners.shape[:2])
        return Mesh.from_corners(
            corners, ones[..., None] * C, ones[..., None] * A, ones, ones, corners[..., :2] % 1
        )


count = 0
for size in (1, 2, 7, 15, 17, 33, 65):
    raster = Raster(Extremes(), size)
    for camera, scale, light_deg in itertools.product(CAMERAS, (0, 1e-6, 1, 1e4), (0.01, 90)):
        placements = tuple(Placement(name, 0, (0, 0, 0.5), (0, 0, 0, 1), scale) for name in TRIANGLES)
        image, masks, _ = raster.render(
            Scene(placements, camera, Backdrop(light_elevation_deg=light_deg)), depth=True
        )
        assert image.shape == (size, size, 3) and masks.max() <= len(TRIANGLES)
        for number in np.unique(masks).tolist():
            assert select(masks, *point_at(masks, number)) == number or number == 0
        count += 1
print(count)
