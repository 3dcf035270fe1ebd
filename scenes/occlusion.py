"""How much sky each vertex sees, and the points that cast an object's shadow. Both come from its voxels."""

import numpy as np

from lsme_env.scenes.jit import kernel

VOXELS = 44
"""Along the object's longest side."""
_REACH = 12
"""In voxels. Farther surfaces do not darken a vertex."""


def spread_directions(count: int) -> np.ndarray:
    """(count, 3) unit vectors that cover the sphere evenly (a Fibonacci spiral)."""
    z = 1 - (2 * np.arange(count) + 1) / count
    angle = np.pi * (3 - np.sqrt(5)) * np.arange(count)
    across = np.sqrt(1 - z * z)
    return np.stack([across * np.cos(angle), across * np.sin(angle), z], axis=1).round(6)


_DIRECTIONS = spread_directions(48)


def bake_occlusion(
    vertices: np.ndarray, faces: np.ndarray, normals: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each vertex's openness from 0 to 1, and (D, 3) surface points, for a mesh within ±0.5."""
    in_voxels = np.ascontiguousarray((vertices + 0.5) * (VOXELS - 1e-3))
    sums = np.zeros((VOXELS, VOXELS, VOXELS, 4), np.float32)
    _voxelise(in_voxels, faces, sums)
    solid = sums[..., 3] > 0

    margin = _REACH + 3
    openness = np.empty(len(vertices))
    _trace(in_voxels + margin, np.ascontiguousarray(normals), np.pad(solid, margin), _DIRECTIONS, openness)
    filled = sums[solid]
    return openness, np.clip(filled[:, :3] / filled[:, 3:] / VOXELS - 0.5, -0.5, 0.5)


@kernel
def _voxelise(vertices: np.ndarray, faces: np.ndarray, sums: np.ndarray) -> None:
    """Add points of every triangle, under a voxel apart, to their voxels' (x, y, z, count)."""
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        extent = 0.0
        for axis in range(3):
            p, q, r = vertices[a, axis], vertices[b, axis], vertices[c, axis]
            extent = max(extent, max(p, q, r) - min(p, q, r))
        steps = int(1.3 * extent) + 1
        for i in range(steps + 1):
            for j in range(steps + 1 - i):
                u, v, w = i / steps, j / steps, (steps - i - j) / steps
                x = u * vertices[a, 0] + v * vertices[b, 0] + w * vertices[c, 0]
                y = u * vertices[a, 1] + v * vertices[b, 1] + w * vertices[c, 1]
                z = u * vertices[a, 2] + v * vertices[b, 2] + w * vertices[c, 2]
                for channel, value in enumerate((x, y, z, 1.0)):
                    sums[int(x), int(y), int(z), channel] += value


@kernel
def _trace(
    vertices: np.ndarray, normals: np.ndarray, solid: np.ndarray, directions: np.ndarray, openness: np.ndarray
) -> None:
    for vertex in range(len(vertices)):
        nx, ny, nz = normals[vertex, 0], normals[vertex, 1], normals[vertex, 2]
        # Rays start clear of the voxels that the vertex's own surface fills.
        x, y, z = (
            vertices[vertex, 0] + 1.3 * nx,
            vertices[vertex, 1] + 1.3 * ny,
            vertices[vertex, 2] + 1.3 * nz,
        )
        seen = total = 1e-9
        for ray in range(len(directions)):
            dx, dy, dz = directions[ray, 0], directions[ray, 1], directions[ray, 2]
            facing = dx * nx + dy * ny + dz * nz
            if facing > 0.2:
                step = 1
                while (
                    step <= _REACH and not solid[int(x + step * dx), int(y + step * dy), int(z + step * dz)]
                ):
                    step += 1
                seen += facing * (step / (_REACH + 1)) ** 2
                total += facing
        openness[vertex] = seen / total
