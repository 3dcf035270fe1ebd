"""The plain display: objects of one size in a row, none hiding another."""

import math
from itertools import pairwise

import numpy as np

from lsme_env.lab.things import Thing
from lsme_env.scenes.geometry import resting_quat_xyzw
from lsme_env.scenes.grains import GRAINS, grain_texture, grain_uv
from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.nonsense.catalogue import Nonsense
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.scene import Backdrop, Camera, Placement, Scene
from lsme_env.scenes.toys.catalogue import Toys

_PITCH = 0.5
"""Between neighbours' centres."""
_EXTENT = 0.4
"""The greater of an object's width and height, as the camera sees it."""
_SMALL = 0.55
_DISTANCE = 2.5
"""In widths of the display."""
_ELEVATION = math.radians(22)
_HEADINGS_DEG = -60, -42, -24
_SURFACES = {
    "wood": ((0.78, 0.55, 0.3), 0.3, "wood"),
    "cloth": ((0.25, 0.45, 0.85), 0.05, "cloth"),
    "fur": ((0.9, 0.4, 0.55), 0.05, "fur"),
    "metal": ((0.85, 0.72, 0.3), 0.8, "plain"),
    "scales": ((0.3, 0.7, 0.4), 0.5, "scales"),
}
"""Each texture's colour, gloss and grain."""


class Cupboard(ObjectSet):
    """The toys and the nonsense objects together. A category such as "dog:wood" is covered in one texture."""

    name = "the lab's objects"

    def __init__(self) -> None:
        self._toys, self._nonsense = Toys(), Nonsense()
        self.fingerprint = f"{self._toys.fingerprint}/{self._nonsense.fingerprint}/{_SURFACES}"
        plain = *self._toys.categories, *self._nonsense.splits["train"]
        self.splits = {"base": tuple(f"{name}:{texture}" for name in plain for texture in _SURFACES)}

    def count(self, category: str) -> int:
        return self._set_of(category.partition(":")[0]).count(category)

    def mesh(self, category: str, instance: int) -> Mesh:
        mesh = super().mesh if ":" in category else self._set_of(category).mesh
        return mesh(category, instance)

    def build(self, category: str, instance: int) -> Mesh:
        plain, _, texture = category.partition(":")
        mesh, (colour, gloss, grain) = self.mesh(plain, instance), _SURFACES[texture]
        faces = mesh.faces.T[mesh.faces[0] != mesh.faces[1]]
        triangles, ones = mesh.vertices.T[faces], np.ones(faces.shape)
        uv = grain_uv(triangles, np.full(len(faces), GRAINS.index(grain)))
        looks = ones[..., None] * colour, gloss * ones, (texture == "metal") * ones
        return Mesh.from_corners(
            triangles, mesh.looks["normal"][faces] / 127.5 - 1, *looks, uv, grain_texture()
        )

    def _set_of(self, category: str) -> ObjectSet:
        return self._toys if category in self._toys.categories else self._nonsense


class Display:
    """A square picture with room for two objects or more. Fewer stand in the middle, at the same size."""

    def __init__(self, places: int, size: int) -> None:
        self._places = max(2, places)
        self.raster = Raster(Cupboard(), size)

    def scene(self, things: tuple[Thing, ...], view: int) -> Scene:
        """Mask numbers run from the left."""
        placements = tuple(
            self._placed(thing, _PITCH * (index - (len(things) - 1) / 2), view)
            for index, thing in enumerate(things)
        )
        distance, z = _DISTANCE * _PITCH * self._places, 0.4 * _EXTENT
        position = distance * math.cos(_ELEVATION), 0.0, z + distance * math.sin(_ELEVATION)
        fov_deg = 2 * math.degrees(math.atan(0.52 * _PITCH * self._places / distance))
        backdrop = Backdrop(
            None, None, light_turn_deg=-25, light_elevation_deg=62, brightness=0.8, room_scale=distance
        )
        return Scene(placements, Camera(position, (0, 0, z), fov_deg), backdrop)

    def columns(self, count: int) -> list[tuple[float, float]]:
        """The left and right of each object's place, as fractions of the width."""
        edges = [0.5 + (index - count / 2) / (1.04 * self._places) for index in range(count + 1)]
        return list(pairwise(edges))

    def _placed(self, thing: Thing, y: float, view: int) -> Placement:
        category = f"{thing.category}:{thing.texture}" if thing.texture else thing.category
        vertices, heading = self.raster.objects.mesh(category, thing.instance).vertices, _HEADINGS_DEG[view]
        cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
        nearer, across = cos * vertices[0] - sin * vertices[1], sin * vertices[0] + cos * vertices[1]
        upward = math.cos(_ELEVATION) * vertices[2] - math.sin(_ELEVATION) * nearer
        scale = _EXTENT * (_SMALL if thing.small else 1) / float(max(np.ptp(across), np.ptp(upward)))
        y -= scale * float(across.max() + across.min()) / 2
        position = 0.0, y, -scale * float(vertices[2].min())
        return Placement(category, thing.instance, position, resting_quat_xyzw((0, 0, 1), heading), scale)
