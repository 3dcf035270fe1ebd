"""Fewer triangles, with the look kept."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from lsme_env.scenes.importing import collapse
from lsme_env.scenes.importing.columns import MATERIAL, N_COLUMNS, TWO_SIDED, area_vectors, areas, only
from lsme_env.scenes.modelling.corners import fan_out
from lsme_env.scenes.modelling.solid import Solid, are_triangles, unit
from lsme_env.scenes.streams import Stream

BUDGET = 3000
"""Triangles to aim for, counting both sides of a sheet."""
_LIMIT = 30_000
_MOST = 12_000
_TOLERANCES = (0.0002, 0.0005, 0.001, 0.0015, 0.0022, 0.0033, 0.005)
"""How far the surface may move, on a mesh 1 long. At 224 pixels, the last is under half a pixel."""
_ALWAYS = 0.0005
_LAST_RESORTS = (0.007, 0.01, 0.015, 0.025)
"""For a mesh that still has more than `_MOST`."""
_CELLS = 24
_CARE = 6
"""How much less a surface may move where another of a different material lies just behind it."""
_SPECK = 0.06
"""The greatest length of a loose piece, such as a leaf, that may be left out."""


def simplified(solid: Solid) -> Solid:
    """A mesh 1 long, brought toward `BUDGET` triangles as far as does not show."""
    vertices, faces, corners = solid
    vertex, looks = faces.astype(np.int64).ravel(), corners.astype(np.float32).reshape(-1, N_COLUMNS)
    quadrics = np.zeros((len(vertices), 2, 11))
    collapse.add_planes(vertices, vertex, looks, *fan_out(vertex, len(vertices)), quadrics)
    if _drawn(solid) > BUDGET:
        quadrics[_under_a_skin(solid), :, :10] *= _CARE**2
    simple = Solid(vertices, vertex.reshape(-1, 3), looks.reshape(-1, 3, N_COLUMNS))

    for tolerance in _TOLERANCES:
        simple = _collapsed(simple, quadrics, tolerance, 0 if tolerance <= _ALWAYS else BUDGET)
    for tolerance in _LAST_RESORTS:
        simple = _collapsed(simple, quadrics, tolerance, _MOST + _drawn(only(simple, _are_specks(simple))))
    simple = _with_specks_merged(solid, simple)
    # Only a tangle, such as hair, is still over the limit.
    largest = np.argsort(-areas(simple), kind="stable")
    drawn = np.cumsum(1 + simple.corners[largest, 0, TWO_SIDED])
    return only(simple, np.sort(largest[drawn <= _LIMIT]))


def _drawn(solid: Solid) -> int:
    return len(solid.faces) + int(solid.corners[:, 0, TWO_SIDED].sum())


def _under_a_skin(solid: Solid) -> np.ndarray:
    """The vertices near two close layers, such as a cup's white lining, of which one could poke through."""
    materials, vectors = solid.corners[:, 0, MATERIAL], area_vectors(solid)
    cells = np.zeros((_CELLS + 1,) * 3, bool)
    if materials.min() < materials.max():
        rng, sizes = Stream("skins").generator(), np.linalg.norm(vectors, axis=1)
        faces = rng.choice(len(sizes), 15_000, p=sizes / sizes.sum())
        weights = rng.dirichlet((1, 1, 1), len(faces))
        points = np.einsum("fc,fci->fi", weights, solid.vertices[solid.faces[faces]])
        normals, near = unit(vectors[faces]), KDTree(points).query(points, (2, 3, 4))[1]
        gaps = np.abs(np.einsum("fni,fi->fn", points[near] - points[:, None], normals))
        parallel = np.abs(np.einsum("fni,fi->fn", normals[near], normals)) > 0.95
        layered = parallel & (gaps < _TOLERANCES[-1]) & (materials[faces[near]] != materials[faces, None])
        cells[*_cell(points[layered.any(axis=1)])] = True
    return cells[*_cell(solid.vertices)]


def _cell(points: np.ndarray) -> np.ndarray:
    return ((points.T + 0.5) * _CELLS).astype(int)


def _collapsed(solid: Solid, quadrics: np.ndarray, tolerance: float, aim: int) -> Solid:
    while (excess := _drawn(solid) - aim) > 0:
        points, faces, corners = solid
        vertex, costs = faces.reshape(-1), np.empty(2 * faces.size, np.float32)
        collapse.price(points, vertex, quadrics, costs)
        moves = np.flatnonzero(costs < tolerance**2)
        # The top half of a float's bits is order enough, and sorts in linear time.
        moves = moves[np.argsort((np.abs(costs[moves]).view(np.int32) >> 16).astype(np.int16), kind="stable")]
        fans, looks = fan_out(vertex, len(points)), corners.reshape(-1, N_COLUMNS)
        collapse.collapse(points, vertex, looks, *fans, quadrics, moves, tolerance, excess // 2 + 1)
        solid = only(solid, are_triangles(faces))
        if len(solid.faces) > 0.98 * len(faces):
            break
    return solid


def _pieces(solid: Solid) -> np.ndarray:
    """For each vertex, the number of the connected piece that it is in."""
    faces, count = solid.faces, len(solid.vertices)
    links = faces[:, :2].ravel(), faces[:, 1:].ravel()
    return connected_components(coo_array((np.ones(len(links[0]), bool), links), (count, count)), False)[1]


def _middles_and_lengths(vertices: np.ndarray, pieces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    low, high = np.full((pieces.max() + 1, 3), np.inf), np.full((pieces.max() + 1, 3), -np.inf)
    np.minimum.at(low, pieces, vertices)
    np.maximum.at(high, pieces, vertices)
    return (low + high) / 2, (high - low).max(axis=1)


def _are_specks(solid: Solid) -> np.ndarray:
    if _drawn(solid) <= _MOST:
        return np.zeros(len(solid.faces), bool)
    pieces = _pieces(solid)
    return (_middles_and_lengths(solid.vertices, pieces)[1] < _SPECK)[pieces[solid.faces[:, 0]]]


def _with_specks_merged(original: Solid, simple: Solid) -> Solid:
    """Where loose specks crowd a mesh, keep a random share and grow them, so that foliage stays as dense."""
    specks = _are_specks(simple)
    if not specks.any():
        return simple
    in_specks = _drawn(only(simple, specks))
    share = min(1, max(_MOST - _drawn(simple) + in_specks, BUDGET) / in_specks)
    pieces = _pieces(original)
    middles, lengths = _middles_and_lengths(simple.vertices, pieces)
    before, now = (
        np.bincount(pieces[s.faces[:, 0]], areas(s), len(lengths)) + 1e-15 for s in (original, simple)
    )

    is_speck = lengths < _SPECK
    growth = np.where(is_speck, np.sqrt(np.minimum(before / now, 4) / share), 1)
    growth = np.minimum(growth, np.maximum(1, 1.5 * _SPECK / (lengths + 1e-9)))
    vertices = middles[pieces] + growth[pieces, None] * (simple.vertices - middles[pieces])
    kept = ~is_speck | (Stream("specks").uniforms(len(lengths)) < share)
    return only(simple._replace(vertices=vertices), kept[pieces[simple.faces[:, 0]]])
