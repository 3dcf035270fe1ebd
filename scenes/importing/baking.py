"""From a file's parts to a `Mesh`: upright, welded, light, and whole from every side."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lsme_env.scenes.importing.atlas import Atlas, mean_colour, paint_atlas, texels_at
from lsme_env.scenes.importing.columns import COLOUR, MATERIAL, N_COLUMNS, UV, areas, only
from lsme_env.scenes.importing.limits import BadFile
from lsme_env.scenes.importing.parts import Material, Part
from lsme_env.scenes.importing.sides import oriented, with_backs
from lsme_env.scenes.importing.simplify import simplified
from lsme_env.scenes.mesh import Mesh, normalise
from lsme_env.scenes.modelling.paints import any_colour
from lsme_env.scenes.modelling.solid import Solid, are_triangles, crease_normals, edge_numbers, split_edges
from lsme_env.scenes.streams import Stream

_TO_Z_UP = {
    "y": ((0, 0, 1), (1, 0, 0), (0, 1, 0)),
    "z": ((0, -1, 0), (1, 0, 0), (0, 0, 1)),
    "x": ((0, 1, 0), (0, 0, 1), (1, 0, 0)),
}
"""Rotations. They also turn the usual front, +z where y is up and -y where z is, to +x."""
_WELD = 2**17
_CREASE_DEG = 42
_LARGEST_FACE = 0.008
"""In area. Occlusion is baked at vertices, so it would smear across a larger face."""
_CUT_FACE, _MOST_CUT_FACES = 2e-5, 150_000
_LEAST_AREA = 0.008
"""Of the whole surface. With less, an object could hardly ever show the 30 pixels that a scene needs."""


def bake(parts: Sequence[Part], up: str, stream: Stream) -> tuple[Mesh, Atlas | None]:
    """The mesh without its texture, and the picture for that.

    `up` is an axis such as "y" or "-z"; "y?" and "z?" yield to plain evidence for the other.
    """
    if not parts:
        raise BadFile("it has no faces")
    solid, materials = _assembled(parts, up, stream)
    solid = _with_holes_cut(oriented(solid), materials)
    solid = simplified(_checked(solid))
    largest = max(_LARGEST_FACE, areas(solid).sum() / 1200)
    while (large := areas(solid) > largest).any():
        solid = _halved(solid, large)

    atlas = paint_atlas(solid, materials)
    positions, normals, corners = with_backs(solid, crease_normals(solid.vertices, solid.faces, _CREASE_DEG))
    if (
        np.linalg.norm(np.cross(*(positions[:, i] - positions[:, 0] for i in (1, 2))), axis=1).sum()
        < 2 * _LEAST_AREA
    ):
        raise BadFile("it is too thin to see, or a stray piece lies far from the rest")
    numbers = corners[..., MATERIAL].astype(int)
    gloss, metal = np.array([(material.gloss, material.metal) for material in materials]).clip(0, 1).T
    colours, uv = corners[..., COLOUR].clip(0, 1), corners[..., UV].clip(0, 1)
    return Mesh.from_corners(positions, normals, colours, gloss[numbers], metal[numbers], uv), atlas


def _assembled(parts: Sequence[Part], up: str, stream: Stream) -> tuple[Solid, list[Material]]:
    parts = [part if part.uv is not None else _untextured(part) for part in parts]
    materials = {material: number for number, material in enumerate(dict.fromkeys(p.material for p in parts))}
    colourless = all(p.colours is None and not (p.material.rgb or p.material.texture) for p in parts)
    plain = any_colour(stream.generator()).rgb if colourless else (0.8, 0.8, 0.8)
    corners = np.concatenate([_corners(part, materials[part.material], plain) for part in parts])

    starts = np.cumsum([0] + [len(part.vertices) for part in parts])
    if any(part.faces.min() < 0 or part.faces.max() >= len(part.vertices) for part in parts):
        raise BadFile("a face names a vertex that is not there")
    faces = np.concatenate([part.faces + start for part, start in zip(parts, starts, strict=False)])
    used = np.bincount(faces.ravel(), minlength=starts[-1]) > 0
    points = np.concatenate([part.vertices for part in parts], dtype=float)[used]
    if not np.isfinite(points).all():
        raise BadFile("it has coordinates that are NaN or infinite")
    if not np.ptp(points, axis=0).max() > 0:
        raise BadFile("all of its vertices are at one point")

    grid = np.rint(normalise(_upright(points, up)) * _WELD).astype(np.int64)
    _, first, welded = np.unique((grid + _WELD) @ (1, 2 * _WELD, 4 * _WELD**2), True, True)
    solid = Solid(grid[first] / _WELD, welded[(np.cumsum(used) - 1)[faces]], corners)
    return _checked(only(solid, are_triangles(solid.faces))), list(materials)


def _checked(solid: Solid) -> Solid:
    if not areas(solid).sum() > 0:
        raise BadFile("it has no surface: every face is a line or a point, or wholly clear")
    return solid


def _corners(part: Part, number: int, plain: Sequence[float]) -> np.ndarray:
    material, corners = part.material, np.zeros((len(part.faces), 3, N_COLUMNS), np.float32)
    corners[..., MATERIAL] = number
    corners[..., COLOUR] = material.rgb or (
        (1, 1, 1) if material.texture or part.colours is not None else plain
    )
    if part.colours is not None:
        corners[..., COLOUR] *= np.nan_to_num(part.colours)
    if material.texture and part.uv is not None:
        matrix = np.array(material.uv_matrix)
        corners[..., UV] = np.nan_to_num(part.uv @ matrix[:, :2].T + matrix[:, 2]).clip(-1e6, 1e6)
    return corners


def _untextured(part: Part) -> Part:
    """A part with no uv takes its texture's mean colour."""
    if (texture := part.material.texture) is None:
        return part
    rgb = tuple(mean_colour(texture) * (part.material.rgb or 1))
    return replace(part, material=replace(part.material, rgb=rgb, texture=None))


def _upright(points: np.ndarray, up: str) -> np.ndarray:
    if up.endswith("?"):
        up, other = up[0], "z" if up[0] == "y" else "y"
        low, high = (dict(zip("xyz", ends, strict=True)) for ends in (points.min(axis=0), points.max(axis=0)))
        # Modellers stand an object on the ground plane, and centre it in the other two axes.
        stands = high[other] > 0 and abs(low[other]) < 1e-3 * high[other]
        if stands and all(abs(low[axis] + high[axis]) < 0.2 * (high[axis] - low[axis]) for axis in ("x", up)):
            up = other
    turned = points @ np.transpose(_TO_Z_UP[up[-1]])
    return turned * (1, -1, -1) if up[0] == "-" else turned


def _halved(solid: Solid, chosen: np.ndarray) -> Solid:
    """Split the longest edge of each chosen face, and its neighbours along with it."""
    triangles = solid.vertices[solid.faces[chosen]]
    longest = np.linalg.norm(np.roll(triangles, -1, axis=1) - triangles, axis=2).argmax(axis=1)
    edges = edge_numbers(solid)
    split = np.isin(np.unique(edges), edges[chosen, longest])
    return split_edges(solid, lambda *_: np.where(split, 0.5, np.nan))


def _with_holes_cut(solid: Solid, materials: Sequence[Material]) -> Solid:
    """Trim faces to the solid part of their texture, as for a leaf painted on a card. Masks then follow it."""
    for number, material in enumerate(materials):
        alpha = np.asarray(material.texture.getchannel("A") if material.texture else 255)
        if material.texture and alpha.min() < 128 <= alpha.max():
            area = areas(solid)[solid.corners[:, 0, MATERIAL] == number].sum()
            smallest = max(_CUT_FACE, 2 * area / _MOST_CUT_FACES)
            while (large := (solid.corners[:, 0, MATERIAL] == number) & (areas(solid) > smallest)).any():
                solid = _halved(solid, large)
            clear = texels_at(material.texture, solid.corners[..., UV].mean(axis=1))[:, 3] < 128
            solid = only(solid, ~clear | (solid.corners[:, 0, MATERIAL] != number))
    return solid
