"""The shapes that models start from. They choose their own detail, for a model about 1 long."""

import manifold3d
import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling.curves import circle, rounded, segments, spline
from lsme_env.scenes.modelling.shape import Shape
from lsme_env.scenes.modelling.solid import NORMAL, primed, snapped, unit

_LONGEST_STEP = 0.25
"""Between the rings of a skin. Splitting long faces here takes fewer triangles than doing it later."""


def box(x: float, y: float, z: float, round: float = 0.0) -> Shape:
    """A box centred on the origin, with its edges rounded to a radius."""
    half = np.array([x, y, z]) / 2
    radius = min(round, 0.98 * half.min())
    steps = max(1, segments(radius) // 4)
    octant = unit(
        np.array([(i, j, steps - i - j) for i in range(steps + 1) for j in range(steps + 1 - i)], float)
    )
    signs = np.array([(i, j, k) for i in (-1, 1) for j in (-1, 1) for k in (-1, 1)])
    inner = half - radius
    shape = hull((signs[:, None] * (inner + radius * octant)).reshape(-1, 3))
    if radius > 1e-4:
        vertices, faces, corners = shape.solids[0]
        corners[..., NORMAL] = unit(vertices - vertices.clip(-inner, inner))[faces]
    return shape


def hull(*parts: Shape | ArrayLike, crease_deg: float = 50) -> Shape:
    """The unpainted convex hull of shapes and (N, 3) points. Around balls, it is any rounded wedge."""
    points = np.concatenate(
        [part.points if isinstance(part, Shape) else np.asarray(part, float) for part in parts]
    )
    mesh = manifold3d.Manifold.hull_points(snapped(points)).to_mesh64()
    return Shape((primed(np.array(mesh.vert_properties), mesh.tri_verts.astype(np.intp), crease_deg),))


def ball(x: float, y: float | None = None, z: float | None = None) -> Shape:
    """A sphere centred on the origin, or an ellipsoid with three radii."""
    radii = np.array([x, x if y is None else y, x if z is None else z])
    sides = segments(np.sort(radii)[1:].mean())
    angles = np.linspace(0, np.pi, (sides + 1) // 2 + 1)[1:-1, None, None]
    around = np.pad(circle(1, sides), ((0, 0), (0, 1)))
    shape = skin(np.sin(angles) * around - np.cos(angles) * (0, 0, 1), ends=[(0, 0, -1), (0, 0, 1)])
    vertices, faces, corners = shape.solids[0]
    corners[..., NORMAL] = vertices[faces]
    return shape.scale(*radii)


def lathe(profile: ArrayLike, sides: int | None = None, crease_deg: float = 65) -> Shape:
    """Spin a path of (radius, z) points around z. Its ends are closed; `spline` or `rounded` smooths it.

    A vessel's path runs up the outside and back down the inside. `sides` overrides the detail.
    """
    path = np.asarray(profile, float)
    ends = [(0, 0, path[0, 1]), (0, 0, path[-1, 1])]
    path = path[path[:, 0] > 1e-4]
    around = np.pad(circle(1, sides or segments(path[:, 0].max())), ((0, 0), (0, 1)))
    return skin(path[:, :1, None] * around + path[:, 1:, None] * (0, 0, 1), ends, crease_deg)


def cylinder(radius: float, height: float, top: float | None = None, round: float = 0.0) -> Shape:
    """A cylinder standing on z = 0, tapering to the radius `top` (0 is a cone), with rounded rims."""
    profile = [
        (0, 0),
        (radius, 0),
        *([(radius if top is None else top, height)] if top != 0 else []),
        (0, height),
    ]
    return lathe(rounded(profile, round, closed=False) if round else profile)


def ring(radius: float, tube: float) -> Shape:
    """A torus around z, centred on the origin."""
    around, section = np.pad(circle(1, segments(radius + tube)), ((0, 0), (0, 1))), circle(tube)
    return skin((radius + section[:, :1]) * around[:, None] + section[:, 1:] * (0, 0, 1), loop=True)


def sweep(path: ArrayLike, radius: ArrayLike, flat: float = 1.0, blunt: bool = False) -> Shape:
    """A smooth tube through (N, 3) points, with one radius or one for each, and domed or `blunt` ends.

    `flat` scales its width along y (along x, if it sets out along y): for ears, fins and straps.
    """
    knots = np.asarray(path, float)
    curve = spline(np.column_stack([knots, np.broadcast_to(np.asarray(radius, float), len(knots))]))
    centres, radii = curve[:, :3], np.maximum(curve[:, 3], 1e-3)
    chords = np.pad(unit(np.diff(centres, axis=0)), ((1, 1), (0, 0)), mode="edge")
    tangents = unit(chords[:-1] + chords[1:])

    side = np.array([0.0, 1, 0] if abs(tangents[0, 1]) < 0.9 else [1.0, 0, 0])
    around, outwards = circle(1, segments(radii.max() * max(flat, 1))), []
    for tangent in tangents:
        side = unit(side - (side @ tangent) * tangent)
        outwards.append(around @ [flat * side, np.cross(tangent, side)])
    rings = list(centres[:, None] + radii[:, None, None] * outwards)
    if blunt:
        return skin(rings)

    tips, domes = [], []
    for end, sign in ((0, -1), (-1, 1)):
        tip = sign * radii[end] * tangents[end]
        angles = np.linspace(0, np.pi / 2, max(2, segments(radii[end]) // 4) + 1)[1:-1]
        domes.append(
            [centres[end] + np.cos(a) * radii[end] * outwards[end] + np.sin(a) * tip for a in angles]
        )
        tips.append(centres[end] + tip)
    return skin(domes[0][::-1] + rings + domes[1], tips)


def limb(start: ArrayLike, end: ArrayLike, radius: float, tip: float | None = None) -> Shape:
    """A straight, round-ended rod between two points, tapering to the radius `tip`."""
    return sweep(np.array([start, end]), [radius, radius if tip is None else tip])


def rod(start: ArrayLike, end: ArrayLike, radius: float = 0.012, tip: float | None = None) -> Shape:
    """A flat-ended `limb`, which takes fewer triangles: for struts, and where the ends are buried."""
    return sweep(np.array([start, end]), [radius, radius if tip is None else tip], blunt=True)


def extrude(outline: ArrayLike, depth: float, round: float = 0.0) -> Shape:
    """A slab with an outline of (x, y) points, centred on z = 0, with its rims bevelled by `round`.

    `.turn(x=90)` stands it up, so that the outline reads as (x, z). Keep `round` below its finest feature.
    """
    points = np.asarray(outline, float)
    following = np.roll(points, -1, axis=0)
    if (points[:, 0] * following[:, 1] - points[:, 1] * following[:, 0]).sum() < 0:
        points = points[::-1]
    sides = unit(np.roll(points, -1, axis=0) - points)
    inward = unit(sides + np.roll(sides, 1, axis=0))[:, ::-1] * (-1, 1)
    radius = min(round, 0.48 * depth)
    angles = np.linspace(0, np.pi / 2, max(1, segments(radius) // 4) + 1 if radius else 1)
    half = [(radius * (1 - np.sin(a)), depth / 2 - radius * (1 - np.cos(a))) for a in angles]
    layers = [(inset, -z) for inset, z in half] + half[::-1]
    rings = np.array([np.pad(points + d * inward, ((0, 0), (0, 1)), constant_values=z) for d, z in layers])

    cap = np.asarray(manifold3d.triangulate([snapped(rings[0, :, :2])]), np.intp)
    faces = np.concatenate([_strips(*rings.shape[:2]), cap[:, ::-1], cap + (len(rings) - 1) * len(points)])
    return Shape((primed(rings.reshape(-1, 3), faces, 50),))


def loft(sections: ArrayLike, squareness: float = 2.0) -> Shape:
    """A smooth body along x through sections (x, half-width, bottom z, top z): a fuselage, fish or shoe.

    The sections are ellipses at squareness 2, and rounded boxes at 4.
    """
    x, half_width, bottom, top = spline(sections).T[..., None]
    around = circle(1, 4 * (segments(max(half_width.max(), (top - bottom).max() / 2)) // 4 + 1))
    across, up = (around / (np.abs(around) ** squareness).sum(axis=1, keepdims=True) ** (1 / squareness)).T
    y, z = np.maximum(half_width, 1e-3) * across, (top + bottom) / 2 + np.maximum(top - bottom, 2e-3) / 2 * up
    return skin(np.stack(np.broadcast_arrays(x, y, z), axis=2))


def skin(
    rings: ArrayLike, ends: ArrayLike | None = None, crease_deg: float = 65, loop: bool = False
) -> Shape:
    """A surface over (R, N, 3) rings of points. It closes on two `ends` (the end rings' centres), or loops."""
    given = np.asarray(rings, float)
    steps = np.linalg.norm(np.diff(given, axis=0), axis=2).max(axis=1)
    spans = zip(given[:-1], given[1:], np.ceil(snapped(steps) / _LONGEST_STEP).astype(int), strict=True)
    grid = np.concatenate([*(np.linspace(a, b, n, endpoint=False) for a, b, n in spans), given[-1:]])
    count, sides, _ = grid.shape
    vertices = grid.reshape(-1, 3)
    if loop:
        return Shape((primed(vertices, _strips(count + 1, sides) % len(vertices), crease_deg),))

    here, last = np.arange(sides), (count - 1) * sides
    beside, pole = (here + 1) % sides, np.full(sides, len(vertices))
    fans = np.stack([pole, beside, here], axis=1), np.stack([pole + 1, last + here, last + beside], axis=1)
    poles = grid[[0, -1]].mean(axis=1) if ends is None else np.asarray(ends, float)
    faces = np.concatenate([_strips(count, sides), *fans])
    return Shape((primed(np.concatenate([vertices, poles]), faces, crease_deg),))


def _strips(count: int, sides: int) -> np.ndarray:
    """The triangles between `count` rings of `sides` vertices."""
    here = np.arange((count - 1) * sides).reshape(count - 1, sides)
    beside = np.roll(here, -1, axis=1)
    return np.stack([here, beside, beside + sides, here, beside + sides, here + sides], axis=2).reshape(-1, 3)
