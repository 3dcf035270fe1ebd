"""Poses and cameras as matrices, in arithmetic that rounds alike on every processor."""

import math

import numpy as np

from lsme_env.scenes.jit import kernel
from lsme_env.scenes.scene import Camera, Placement, Vector

EYE, RIGHT, DOWN, CORNER, FORWARD = range(5)
"""Rows of a view. The ray through image point (column, row) is CORNER + column × RIGHT + row × DOWN."""


def snap(value: float) -> float:
    """Round the result of a maths library, whose last bits differ between systems."""
    return round(value * 2**24) / 2**24


def cos_sin(degrees: float) -> tuple[float, float]:
    """The same on every system."""
    radians = math.radians(degrees)
    return snap(math.cos(radians)), snap(math.sin(radians))


def resting_quat_xyzw(up: Vector, heading_deg: float) -> tuple[float, float, float, float]:
    """The rotation that takes an object's unit vector `up` to +z, then turns it about z."""
    x, y, w = (up[1], -up[0], 1 + up[2]) if up[2] > -1 + 1e-9 else (1.0, 0.0, 0.0)
    length = math.sqrt(x * x + y * y + w * w)
    c, s = cos_sin(heading_deg / 2)
    return (c * x - s * y) / length, (c * y + s * x) / length, s * w / length, c * w / length


def pose_matrix(placement: Placement) -> np.ndarray:
    """(3, 4) float32, from the mesh's frame to the scene's."""
    return _pose_matrix(*placement.quat_xyzw, placement.scale, *placement.position)


def scaled_rotation(quat_xyzw: tuple[float, float, float, float], scale: float) -> np.ndarray:
    """The `pose_matrix` of a placement at the origin."""
    return _pose_matrix(*quat_xyzw, scale, 0.0, 0.0, 0.0)


@kernel
def _pose_matrix(
    x: float, y: float, z: float, w: float, scale: float, px: float, py: float, pz: float
) -> np.ndarray:
    k = 2 * scale / (x * x + y * y + z * z + w * w)
    rows = (
        (scale - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w), float(px)),
        (k * (x * y + z * w), scale - k * (x * x + z * z), k * (y * z - x * w), float(py)),
        (k * (x * z - y * w), k * (y * z + x * w), scale - k * (x * x + y * y), float(pz)),
    )
    return np.array(rows, np.float32)


def view_matrix(camera: Camera, size: int) -> np.ndarray:
    """(5, 3) float32. Rays advance 1 along FORWARD, and the top left pixel's centre is (0.5, 0.5)."""
    pixel = 2 * snap(math.tan(math.radians(camera.fov_deg / 2))) / size
    return _view_matrix(*camera.position, *camera.target, pixel, size)


@kernel
def _view_matrix(
    x: float, y: float, z: float, tx: float, ty: float, tz: float, pixel: float, size: int
) -> np.ndarray:
    fx, fy, fz = tx - x, ty - y, tz - z
    level, length = math.sqrt(fx * fx + fy * fy), math.sqrt(fx * fx + fy * fy + fz * fz)
    # Looking straight down, any level direction will do for "right".
    rx, ry = (fy / level, -fx / level) if level > 0 else (1.0, 0.0)
    forward, right = (fx / length, fy / length, fz / length), (rx, ry, 0.0)
    down = (-forward[2] * ry, forward[2] * rx, -level / length)
    view = np.empty((5, 3), np.float32)
    for axis, eye in enumerate((float(x), float(y), float(z))):
        view[EYE, axis], view[FORWARD, axis] = eye, forward[axis]
        view[RIGHT, axis], view[DOWN, axis] = pixel * right[axis], pixel * down[axis]
        view[CORNER, axis] = forward[axis] - pixel * size / 2 * (right[axis] + down[axis])
    return view
