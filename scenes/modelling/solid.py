"""One closed, painted surface, and the operations that change its triangles."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import manifold3d
import numpy as np

from lsme_env.scenes.jit import kernel
from lsme_env.scenes.modelling.corners import fan_out

NORMAL, PAINT, COLOUR, GLOSS, METAL, GRAIN = slice(0, 3), slice(3, 9), slice(3, 6), 6, 7, 8
"""Columns of `Solid.corners`."""
_PRIMER = (0.8, 0.8, 0.8, 0.4, 0, 0)
_SNAP = 2**20


class Solid(NamedTuple):
    """A watertight surface. Normals and paint belong to triangles' corners, so both can change at an edge."""

    vertices: np.ndarray
    """(V, 3)."""
    faces: np.ndarray
    """(F, 3), counter-clockwise from outside."""
    corners: np.ndarray
    """(F, 3, 9)."""


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scale the last axis to length 1; zero stays zero."""
    return vectors / np.sqrt(np.einsum("...i,...i", vectors, vectors) + 1e-30)[..., None]


def primed(vertices: np.ndarray, faces: np.ndarray, crease_deg: float = 65) -> Solid:
    """An unpainted solid, shaded smoothly except at edges that bend by more than `crease_deg`."""
    a, b, c = vertices[faces.T]
    if np.vdot(np.cross(b - a, c - b), a) < 0:
        faces = faces[:, ::-1]
    corners = np.empty((len(faces), 3, 9))
    corners[..., NORMAL] = crease_normals(vertices, faces, crease_deg)
    corners[..., PAINT] = _PRIMER
    return Solid(vertices, faces, corners)


def crease_normals(vertices: np.ndarray, faces: np.ndarray, crease_deg: float) -> np.ndarray:
    """(F, 3, 3): each corner's unit normal, which is smooth but for edges that bend by more than `crease_deg`."""
    triangles = vertices[faces]
    edges = np.roll(triangles, -1, axis=1) - triangles
    areas = np.cross(edges[:, 0], edges[:, 1])
    # Weighting by area keeps a flat face flat beside a bevel; by angle, it ignores how quads were split.
    along = unit(edges)
    angles = np.arccos(np.clip(-np.einsum("fci,fci->fc", along, np.roll(along, 1, axis=1)), -1, 1))
    weights = angles * np.linalg.norm(areas, axis=1)[:, None]
    order, starts = fan_out(faces.astype(np.int64).ravel(), len(vertices))
    normals = np.zeros((faces.size, 3))
    _sum_alike(unit(areas), weights.ravel(), order, starts, np.cos(np.radians(crease_deg)), normals)
    return unit(normals).reshape(-1, 3, 3)


@kernel
def _sum_alike(
    facing: np.ndarray,
    weights: np.ndarray,
    order: np.ndarray,
    starts: np.ndarray,
    least: float,
    out: np.ndarray,
) -> None:
    """For each corner, sum the normals of the faces at its vertex that face nearly as its own does."""
    for vertex in range(len(starts) - 1):
        for i in range(starts[vertex], starts[vertex + 1]):
            for j in range(starts[vertex], starts[vertex + 1]):
                a, b = order[i] // 3, order[j] // 3
                if (
                    facing[a, 0] * facing[b, 0] + facing[a, 1] * facing[b, 1] + facing[a, 2] * facing[b, 2]
                    > least
                ):
                    for axis in range(3):
                        out[order[i], axis] += weights[order[j]] * facing[b, axis]


def snapped(points: np.ndarray) -> np.ndarray:
    """Round away last-bit noise, which could otherwise give another processor other triangles."""
    return np.rint(points * _SNAP) / _SNAP


def combine(solids: Sequence[Solid], operation: manifold3d.OpType) -> Solid:
    """Unite or intersect solids, or subtract the rest from the first. Every surface keeps its paint."""
    if len(solids) == 1:
        return solids[0]
    manifolds, start = [], 0
    for solid in solids:
        ids = np.arange(start, start + len(solid.faces), dtype=np.uint64)
        mesh = manifold3d.Mesh64(
            snapped(solid.vertices), solid.faces.astype(np.uint64, order="C"), face_id=ids
        )
        manifolds.append(manifold3d.Manifold(mesh))
        start += len(ids)
    result = manifold3d.Manifold.batch_boolean(manifolds, operation).to_mesh64()
    vertices, faces = np.array(result.vert_properties), result.tri_verts.astype(np.intp)

    # Each new triangle lies in an old one, and takes its corners from there.
    source = result.face_id.astype(np.intp)
    triangles = np.concatenate([solid.vertices[solid.faces] for solid in solids])[source]
    corners = _barycentric(triangles, vertices[faces]) @ np.concatenate([s.corners for s in solids])[source]
    if operation == manifold3d.OpType.Subtract:
        corners[source >= len(solids[0].faces), :, NORMAL] *= -1
    return Solid(vertices, faces, corners)


def _barycentric(triangles: np.ndarray, points: np.ndarray) -> np.ndarray:
    """(F, P, 3) weights of the corners of (F, 3, 3) triangles for (F, P, 3) points in them."""
    opposite = np.roll(triangles, -2, axis=1) - np.roll(triangles, -1, axis=1)
    inward = np.cross(unit(np.cross(opposite[:, 0], opposite[:, 1]))[:, None], opposite)
    offsets = np.einsum("fci,fci->fc", inward, np.roll(triangles, -1, axis=1))
    weights = np.maximum(points @ inward.transpose(0, 2, 1) - offsets[:, None], 1e-20)
    return weights / (weights @ np.ones((3, 1)))


def are_triangles(faces: np.ndarray) -> np.ndarray:
    """Whether each face still has three different vertices."""
    return (faces != np.roll(faces, 1, axis=1)).all(axis=1)


def edge_numbers(solid: Solid) -> np.ndarray:
    """(F, 3): for the edge that starts at each corner, a number that all faces along it share."""
    starts = solid.faces.astype(np.int64)
    ends = np.roll(starts, -1, axis=1)
    return np.minimum(starts, ends) * len(solid.vertices) + np.maximum(starts, ends)


def split_edges(solid: Solid, where: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Solid:
    """Split edges, and stay watertight.

    `where` maps the (E, 3) starts and ends of edges to the fractions at which to split them, NaN for none.
    It is given them in the order of their `edge_numbers`.
    """
    vertices, faces, corners = solid
    keys, edge = np.unique(edge_numbers(solid), return_inverse=True)
    a, b = vertices[keys // len(vertices)], vertices[keys % len(vertices)]
    fractions = where(a, b)
    chosen = ~np.isnan(fractions)
    if not chosen.any():
        return solid
    middles = np.where(chosen, len(vertices) + np.cumsum(chosen) - 1, -1)[edge.reshape(-1, 3)]
    vertices = np.concatenate([vertices, a[chosen] + fractions[chosen, None] * (b - a)[chosen]])

    done_faces, done_corners = [], []
    while len(faces):
        whole = middles.max(axis=1) < 0
        done_faces.append(faces[whole])
        done_corners.append(corners[whole])
        faces, corners, middles = _bisect(vertices, faces[~whole], corners[~whole], middles[~whole])
    return Solid(vertices, np.concatenate(done_faces), np.concatenate(done_corners))


def _bisect(
    vertices: np.ndarray, faces: np.ndarray, corners: np.ndarray, middles: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Halve each triangle across the longest of its edges that have a middle vertex (those not -1)."""
    lengths = np.linalg.norm(vertices[np.roll(faces, -1, axis=1)] - vertices[faces], axis=2)
    longest = np.where(middles >= 0, snapped(lengths), -1).argmax(axis=1)
    turned = np.arange(len(faces))[:, None], (longest[:, None] + np.arange(3)) % 3
    faces, corners, middles = (np.stack([array[turned]] * 2) for array in (faces, corners, middles))

    middle = middles[0, :, 0].copy()
    fraction = np.linalg.norm(vertices[middle] - vertices[faces[0, :, 0]], axis=1) / lengths[turned][:, 0]
    between = corners[0, :, 0] + fraction[:, None] * (corners[0, :, 1] - corners[0, :, 0])
    faces[0, :, 1] = faces[1, :, 0] = middle
    corners[0, :, 1] = corners[1, :, 0] = between
    middles[:, :, 0] = middles[0, :, 1] = middles[1, :, 2] = -1
    return faces.reshape(-1, 3), corners.reshape(-1, 3, corners.shape[-1]), middles.reshape(-1, 3)


def refine(solid: Solid, too_long: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Solid:
    """Halve edges until `too_long(midpoints, lengths)` holds for none."""

    def halves(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return np.where(too_long(snapped((a + b) / 2), snapped(np.linalg.norm(b - a, axis=1))), 0.5, np.nan)

    while (finer := split_edges(solid, halves)) is not solid:
        solid = finer
    return solid
