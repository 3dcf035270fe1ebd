"""Shapes: immutable values that are moved, painted and combined like expressions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from manifold3d import OpType
from numpy.typing import ArrayLike
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from lsme_env.scenes.grains import grain_texture, grain_uv
from lsme_env.scenes.mesh import Mesh, normalise
from lsme_env.scenes.modelling.paints import Paint, colour
from lsme_env.scenes.modelling.regions import Region
from lsme_env.scenes.modelling.solid import (
    COLOUR,
    GLOSS,
    GRAIN,
    METAL,
    NORMAL,
    PAINT,
    Solid,
    combine,
    refine,
    snapped,
    unit,
)
from lsme_env.scenes.modelling.thinning import thinned

_LONGEST_EDGE = 0.3
"""Of a finished mesh. Occlusion is baked at vertices, so even flat faces need some."""


@dataclass(frozen=True, eq=False)
class Shape:
    """Painted solids, which may overlap. `a | b` is both, `a - b` carves, and `a & b` is their overlap.

    A carved or trimmed surface has the paint of the shape that cut it. `Shape()` is empty.
    """

    solids: tuple[Solid, ...] = ()

    def __or__(self, other: "Shape") -> "Shape":
        return Shape(self.solids + other.solids)

    def __sub__(self, other: "Shape") -> "Shape":
        return Shape((combine([self._united, *other.solids], OpType.Subtract),))

    def __and__(self, other: "Shape") -> "Shape":
        return Shape((combine([self._united, other._united], OpType.Intersect),))

    def move(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        """Shift."""
        return Shape(tuple(s._replace(vertices=s.vertices + np.array([x, y, z])) for s in self.solids))

    def turn(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        """Rotate about the origin by degrees around x, then y, then z. Positive y tips +x downward."""
        return self._transform(Rotation.from_euler("xyz", (x, y, z), degrees=True).as_matrix())

    def scale(self, x: float = 1, y: float | None = None, z: float | None = None) -> "Shape":
        """Stretch about the origin, by one factor or by three."""
        return self._transform(np.diag([x, x if y is None else y, x if z is None else z]).astype(float))

    def place(self, point: ArrayLike, direction: ArrayLike = (0, 0, 1)) -> "Shape":
        """Aim the shape's +z along a direction, keeping its y axis level, and move its origin to a point."""
        # Noise or a negative zero in an upright direction would spin the shape.
        x, y, z = snapped(unit(np.asarray(direction, float)) * 1024) + 0.0
        aimed = self.turn(y=np.degrees(np.arctan2(np.hypot(x, y), z)), z=np.degrees(np.arctan2(y, x)))
        return aimed.move(*np.asarray(point, float))

    def mirror(self, axis: str = "y") -> "Shape":
        """The shape and its reflection: by default, left and right."""
        return self | self.scale(*(-1 if name == axis else 1 for name in "xyz"))

    def around(self, count: int, axis: str = "z") -> "Shape":
        """Copies evenly spaced around an axis."""
        return union(self.turn(**{axis: 360 * i / count}) for i in range(count))

    def warp(
        self, function: Callable[[np.ndarray, np.ndarray, np.ndarray], tuple[np.ndarray, ...]]
    ) -> "Shape":
        """Move each vertex by a smooth map: `warp(lambda x, y, z: (x, y, z + x * x))` bends."""

        def warped(solid: Solid) -> Solid:
            moved = np.stack(function(*solid.vertices.T), axis=1)
            dx, dy, dz = (
                np.stack(function(*(solid.vertices + h).T), axis=1) - moved for h in 1e-3 * np.eye(3)
            )
            cofactors = np.stack([np.cross(dy, dz), np.cross(dz, dx), np.cross(dx, dy)], axis=1)
            corners = solid.corners.copy()
            corners[..., NORMAL] = unit(
                np.einsum("fci,fcij->fcj", corners[..., NORMAL], cofactors[solid.faces])
            )
            return Solid(moved, solid.faces, corners)

        return Shape(tuple(map(warped, self.solids)))

    def paint(self, paint: Paint | str, where: Region | None = None) -> "Shape":
        """Paint all of the shape, or the part inside a region, with a crisp outline."""
        columns = colour(paint).columns()

        def painted(solid: Solid) -> Solid:
            vertices, faces, corners = where.cut(solid) if where else solid
            inside = where.distance(vertices[faces].mean(axis=1)) < 0 if where else slice(None)
            corners = corners.copy()
            corners[inside, :, PAINT] = columns
            return Solid(vertices, faces, corners)

        return Shape(tuple(map(painted, self.solids)))

    def blush(self, paint: Paint | str, where: Region, fade: float = 0.15) -> "Shape":
        """Airbrush a colour into a region, fading over a distance. It adds no triangles."""

        def blushed(solid: Solid) -> Solid:
            amount = np.clip(0.5 - where.distance(solid.vertices) / fade, 0, 1)[solid.faces, None]
            corners = solid.corners.copy()
            corners[..., COLOUR] += amount * (np.array(colour(paint).rgb) - corners[..., COLOUR])
            return solid._replace(corners=corners)

        return Shape(tuple(map(blushed, self.solids)))

    def fuse(self, blend: float = 0.06) -> "Shape":
        """Unite the solids, and shade their joints as if filleted over a distance: for necks and limbs."""
        vertices, faces, corners = self._united
        corners = corners.copy()
        normals = unit(corners[..., NORMAL])
        mean = np.zeros_like(vertices)
        np.add.at(mean, faces, normals)
        on_joint = np.unique(faces[np.einsum("fci,fci->fc", normals, unit(mean)[faces]) < 0.995])
        if len(on_joint):
            distances, nearest = KDTree(vertices[on_joint]).query(vertices, k=min(6, len(on_joint)))
            distances, nearest = distances.reshape(len(vertices), -1), nearest.reshape(len(vertices), -1)
            joint = unit(unit(mean)[on_joint][nearest].sum(axis=1))[faces]
            amount = np.clip(1 - distances[:, 0] / blend, 0, 1)[faces, None] ** 2
            corners[..., NORMAL] = unit(normals + amount * (joint - normals))
        return Shape((Solid(vertices, faces, corners),))

    def hit(self, start: ArrayLike, direction: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """The outermost point of the surface on the line through `start` along `direction`, and its normal.

        `eye.place(*head.hit(centre, (1, 0.5, 0.3)))` sets an eye on a head.
        """
        triangles = np.concatenate([s.vertices[s.faces] for s in self.solids]) - np.asarray(start, float)
        ray = unit(np.asarray(direction, float))
        weights = np.cross(np.roll(triangles, -1, axis=1), np.roll(triangles, -2, axis=1)) @ ray
        crossed = np.flatnonzero((weights.min(axis=1) >= -1e-12) & (weights.sum(axis=1) > 1e-12))
        if not len(crossed):
            raise ValueError(f"the line through {start!r} along {direction!r} misses the shape")
        weights = unit(weights[crossed])
        weights /= weights.sum(axis=1, keepdims=True)
        points = np.einsum("fc,fci->fi", weights, triangles[crossed])
        outermost = snapped(points @ ray).argmax()
        normals = np.concatenate([s.corners[..., NORMAL] for s in self.solids])[crossed[outermost]]
        return points[outermost] + np.asarray(start, float), unit(weights[outermost] @ normals)

    def scatter(self, rng: np.random.Generator, count: int, gap: float, where: Region | None = None) -> list:
        """Up to `count` random (point, normal) pairs on the surface, at least `gap` apart, for `place`."""
        vertices, faces, corners = self._united
        triangles = vertices[faces]
        areas = np.linalg.norm(np.cross(*(triangles[:, 1:] - triangles[:, :1]).transpose(1, 0, 2)), axis=1)
        chosen = rng.choice(len(faces), 40 * count, p=areas / areas.sum())
        weights = rng.dirichlet(np.ones(3), len(chosen))[:, None]
        points, normals = (
            (weights @ triangles[chosen])[:, 0],
            unit((weights @ corners[chosen, :, NORMAL])[:, 0]),
        )
        free = where.distance(points) < 0 if where else np.ones(len(points), bool)
        found: list[tuple[np.ndarray, np.ndarray]] = []
        while free.any() and len(found) < count:
            first = free.argmax()
            found.append((points[first], normals[first]))
            free &= np.linalg.norm(points - points[first], axis=1) > gap
        return found

    @property
    def points(self) -> np.ndarray:
        """(N, 3): every vertex. `points[:, 2].min()` is the bottom."""
        return np.concatenate([solid.vertices for solid in self.solids])

    def to_mesh(self) -> Mesh:
        """Finish the shape: remove what is buried or too fine to show, normalise its size and bake its occlusion."""
        solid = thinned(self._united._replace(vertices=normalise(self._united.vertices)))
        vertices, faces, corners = refine(solid, lambda _, lengths: lengths > _LONGEST_EDGE)
        triangles, grains = vertices[faces], np.rint(corners[:, 0, GRAIN])
        return Mesh.from_corners(
            triangles,
            unit(corners[..., NORMAL]),
            corners[..., COLOUR].clip(0, 1),
            corners[..., GLOSS],
            corners[..., METAL],
            grain_uv(triangles, grains),
            grain_texture() if grains.any() else None,
        )

    @cached_property
    def _united(self) -> Solid:
        return combine(self.solids, OpType.Add)

    def _transform(self, matrix: np.ndarray) -> "Shape":
        for_normals = np.linalg.inv(matrix)
        winding = slice(None, None, 1 if np.linalg.det(matrix) > 0 else -1)

        def transformed(solid: Solid) -> Solid:
            corners = solid.corners[:, winding].copy()
            corners[..., NORMAL] = unit(corners[..., NORMAL] @ for_normals)
            return Solid(solid.vertices @ matrix.T, solid.faces[:, winding], corners)

        return Shape(tuple(map(transformed, self.solids)))


def union(shapes: Iterable[Shape]) -> Shape:
    """All of the shapes."""
    return Shape(tuple(solid for shape in shapes for solid in shape.solids))
