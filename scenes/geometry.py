"""Poses and cameras as matrices, in arithmetic that rounds alike on every processor."""

import math
from collections.abc import Sequence

import numpy as np

from lsme_env.scenes.jit import shared
from lsme_env.scenes.scene import Camera, Placement, Vector

EYE, RIGHT, DOWN, CORNER, FORWARD = range(5)
"""Rows of a view. The ray through image point (column, row) is CORNER + column × RIGHT + row × DOWN."""
POSITION, QUAT, SCALE, ROW = 0, 3, 7, 8
"""Where a placement's numbers start in a row, and their count."""


@shared
def snap(value: float) -> float:
    """Round the result of a maths library, whose last bits differ between systems."""
    return round(value * 2**24) / 2**24


@shared
def cos_sin(degrees: float) -> tuple[float, float]:
    """The same on every system."""
    radians = math.radians(degrees)
    return snap(math.cos(radians)), snap(math.sin(radians))


@shared
def resting_quat_xyzw(up: Vector, heading_deg: float) -> tuple[float, float, float, float]:
    """The rotation that takes an object's unit vector `up` to +z, then turns it about z."""
    x, y, w = (up[1], -up[0], 1 + up[2]) if up[2] > -1 + 1e-9 else (1.0, 0.0, 0.0)
    length = math.sqrt(x * x + y * y + w * w)
    c, s = cos_sin(heading_deg / 2)
    return (c * x - s * y) / length, (c * y + s * x) / length, s * w / length, c * w / length


def placement_rows(placements: Sequence[Placement]) -> np.ndarray:
    """(N, ROW) float64, for kernels."""
    return np.array([(*p.position, *p.quat_xyzw, p.scale) for p in placements], float).reshape(-1, ROW)


def pose_matrix(placement: Placement) -> np.ndarray:
    """(3, 4) float32, from the mesh's frame to the scene's."""
    fill_pose(placement_rows([placement])[0], pose := np.empty((3, 4), np.float32))
    return pose


@shared
def fill_pose(row: np.ndarray, pose: np.ndarray) -> None:
    """Write the `pose_matrix` of one of `placement_rows`."""
    x, y, z, w, scale = row[QUAT], row[QUAT + 1], row[QUAT + 2], row[QUAT + 3], row[SCALE]
    k = 2 * scale / (x * x + y * y + z * z + w * w)
    rotation = (
        (scale - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w)),
        (k * (x * y + z * w), scale - k * (x * x + z * z), k * (y * z - x * w)),
        (k * (x * z - y * w), k * (y * z + x * w), scale - k * (x * x + y * y)),
    )
    for axis in range(3):
        pose[axis, 0], pose[axis, 1], pose[axis, 2] = rotation[axis]
        pose[axis, 3] = row[POSITION + axis]


def camera_numbers(camera: Camera) -> tuple[float, ...]:
    """Position, target and field of view, for kernels."""
    return tuple(map(float, (*camera.position, *camera.target, camera.fov_deg)))


def view_matrix(camera: Camera, size: int) -> np.ndarray:
    """(5, 3) float32. Rays advance 1 along FORWARD, and the top left pixel's centre is (0.5, 0.5)."""
    fill_view(camera_numbers(camera), size, view := np.empty((5, 3), np.float32))
    return view


@shared
def fill_view(camera: tuple[float, ...], size: int, view: np.ndarray) -> None:
    """Write the `view_matrix` of some `camera_numbers`."""
    x, y, z, tx, ty, tz, fov_deg = camera
    pixel = 2 * snap(math.tan(math.radians(fov_deg / 2))) / size
    fx, fy, fz = tx - x, ty - y, tz - z
    level, length = math.sqrt(fx * fx + fy * fy), math.sqrt(fx * fx + fy * fy + fz * fz)
    # Looking straight down, any level direction will do for "right".
    rx, ry = (fy / level, -fx / level) if level > 0 else (1.0, 0.0)
    forward, right = (fx / length, fy / length, fz / length), (rx, ry, 0.0)
    down = (-forward[2] * ry, forward[2] * rx, -level / length)
    for axis, eye in enumerate((x, y, z)):
        view[EYE, axis], view[FORWARD, axis] = eye, forward[axis]
        view[RIGHT, axis], view[DOWN, axis] = pixel * right[axis], pixel * down[axis]
        view[CORNER, axis] = forward[axis] - pixel * size / 2 * (right[axis] + down[axis])
