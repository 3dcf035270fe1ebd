"""Which side of each face is the outside. Files cannot be trusted to say, and renderers draw only one."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from lsme_env.scenes.importing.columns import MATERIAL, TWO_SIDED, area_vectors, only
from lsme_env.scenes.modelling.solid import Solid, edge_numbers, unit

_RECESS = 0.0005
"""An added back lies this far behind its face, so that a back which the file itself has there wins."""


def oriented(solid: Solid) -> Solid:
    """Without repeated faces, with closed shells facing out, and with open sheets marked `TWO_SIDED`."""
    solid, paired = _without_repeats(solid)
    rest = _wound_alike(only(solid, ~paired))
    pairs = only(solid, paired)
    return Solid(solid.vertices, *(np.concatenate(both) for both in zip(rest[1:], pairs[1:], strict=True)))


def _without_repeats(solid: Solid) -> tuple[Solid, np.ndarray]:
    """Of faces on the same three vertices, keep one; or one each way, if their materials differ. Mark those."""
    faces = solid.faces
    winding = (faces < np.roll(faces, -1, axis=1)).sum(axis=1)
    ordered = np.sort(faces, axis=1).astype(np.int64)
    key = ordered[:, 0] * len(solid.vertices) + ordered[:, 1]
    order = np.lexsort((winding, ordered[:, 2], key))
    same_place = np.r_[False, (np.diff(key[order]) == 0) & (np.diff(ordered[order, 2]) == 0)]
    first = ~same_place | np.r_[True, np.diff(winding[order]) != 0]
    order, is_back = order[first], same_place[first]
    differs = is_back & np.r_[False, np.diff(solid.corners[order, 0, MATERIAL]) != 0]

    kept, paired = np.zeros((2, len(faces)), bool)
    kept[order], paired[order] = ~is_back | differs, differs | np.roll(differs, -1)
    return only(solid, kept), paired[kept]


def _wound_alike(solid: Solid) -> Solid:
    vertices, faces, corners = solid
    count = len(faces)
    if not count:
        return solid
    edges, rising = edge_numbers(solid).ravel(), (faces < np.roll(faces, -1, axis=1)).ravel()
    order = np.argsort(edges, kind="stable")
    starts = np.flatnonzero(np.r_[True, np.diff(edges[order]) != 0])
    between_two = starts[np.diff(starts, append=len(edges)) == 2]
    a, b = order[between_two], order[between_two + 1]

    # Node f is a face as it is, and f + count is that face turned over. Linked nodes agree along an edge.
    clash = count * (rising[a] == rising[b])
    links = np.r_[a // 3, a // 3 + count], np.r_[b // 3 + clash, b // 3 + count - clash]
    graph = coo_array((np.ones(len(links[0]), bool), links), (2 * count, 2 * count))
    as_is, turned = connected_components(graph, directed=False)[1].reshape(2, count)
    patch, sign = np.minimum(as_is, turned), np.where(as_is <= turned, 1, -1)

    joined = np.bincount(np.r_[a, b] // 3, minlength=count)
    vectors = area_vectors(solid)
    volume = np.bincount(patch, sign * np.einsum("fi,fi->f", vectors, vertices[faces[:, 0]]))[patch]
    is_open = (np.bincount(patch, joined < 3)[patch] > 0) | (as_is == turned) | (np.abs(volume) < 1e-12)
    majority = np.bincount(patch, sign * np.linalg.norm(vectors, axis=1))[patch]
    flip = sign * np.where(is_open, majority, volume) < 0
    faces[flip], corners[flip] = faces[flip, ::-1], corners[flip, ::-1]
    corners[is_open, :, TWO_SIDED] = 1
    return solid


def with_backs(solid: Solid, normals: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(F, 3, ...) positions, normals and corners, with a reversed copy of each `TWO_SIDED` face."""
    open_faces = solid.corners[:, 0, TWO_SIDED] > 0
    backs = solid.faces[open_faces, ::-1]
    back_normals = -normals[open_faces, ::-1]
    facing = np.zeros_like(solid.vertices)
    np.add.at(facing, backs, back_normals)
    return (
        np.concatenate([solid.vertices[solid.faces], (solid.vertices - _RECESS * unit(facing))[backs]]),
        np.concatenate([normals, back_normals]),
        np.concatenate([solid.corners, solid.corners[open_faces, ::-1]]),
    )
