"""Dropping an object in PyBullet to find how it can lie."""

import os
from functools import cache
from threading import Lock

import numpy as np

from lsme_env.scenes.bullet import World
from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.occlusion import spread_directions
from lsme_env.scenes.streams import Stream

N_DROPS = 16

_STEP_S = 1 / 60
_MOST_STEPS = 1800
_STEPS_AT_ONCE = 10
_STILL = 0.02
"""In radians a second. Slower than this twice running, a stable object is at rest."""
_MOST_GAP = 0.005
"""Under an object at rest, as a fraction of its length."""
_THINNEST = 0.004
_PROBES = spread_directions(160)
_LOCK = Lock()


def collision_hull(mesh: Mesh) -> np.ndarray:
    """(N, 3): a small convex hull of the mesh, centred on its centroid. PyBullet finds neither for itself."""
    from scipy.spatial import ConvexHull

    # Vertices lie on a grid, so these sums are exact and ties break alike on every processor.
    reach = np.rint(_PROBES * 1024).astype(np.float32) @ mesh.vertices
    points = mesh.vertices.T[np.unique(reach.argmax(axis=1))].astype(float)
    # A flat mesh has no volume to balance, so it is given a little.
    axes = np.linalg.eigh(np.cov(points.T))[1].T.round(6)
    for axis in axes[np.ptp(points @ axes.T, axis=0) < _THINNEST]:
        points = np.concatenate([points + _THINNEST / 2 * axis, points - _THINNEST / 2 * axis])
    hull, inner = ConvexHull(points), points.mean(axis=0)
    tetrahedra = points[hull.simplices] - inner
    centroid = inner + np.average(
        tetrahedra.sum(axis=1) / 4, axis=0, weights=np.abs(np.linalg.det(tetrahedra))
    )
    return np.round(points[hull.vertices] - centroid, 5)


def drop(hull: np.ndarray, number: int) -> np.ndarray:
    """Drop a `collision_hull` from a random attitude, and return its unit vector that points up once it rests.

    The result depends on the hull and the drop's number alone.
    """
    attitude = (Stream("drop") / len(hull) / number).generator().normal(size=4)
    with _LOCK:
        world = _world(os.getpid())
        # PyBullet keeps the shapes of removed bodies, and their contacts: only a reset forgets them.
        world.resetSimulation()
        world.setGravity(0, 0, -9.81)
        world.setPhysicsEngineParameter(
            fixedTimeStep=_STEPS_AT_ONCE * _STEP_S,
            numSubSteps=_STEPS_AT_ONCE,
            numSolverIterations=10,
            deterministicOverlappingPairs=1,
        )
        floor = world.createMultiBody(
            0, world.createCollisionShape(world.GEOM_PLANE), useMaximalCoordinates=True
        )
        body = world.createMultiBody(
            baseMass=1,
            baseCollisionShapeIndex=world.mesh_shape(world.createCollisionShape, vertices=hull),
            basePosition=(0, 0, np.linalg.norm(hull, axis=1).max() + 0.02),
            baseOrientation=(attitude / np.linalg.norm(attitude)).round(6).tolist(),
            useMaximalCoordinates=True,
        )
        world.changeDynamics(floor, -1, lateralFriction=1.0)
        # Damping stands in for the rolling resistance of a real floor; round things would roll for ever.
        world.changeDynamics(body, -1, lateralFriction=0.6, linearDamping=0.4, angularDamping=0.7)

        calm = 0
        for step in range(_MOST_STEPS // _STEPS_AT_ONCE):
            world.stepSimulation()
            linear, (roll, pitch, _) = world.getBaseVelocity(body)
            calm = calm + 1 if step > 2 and max(map(abs, (*linear, roll, pitch))) < _STILL else 0
            # An object is also slow while it teeters at the top of a roll.
            if calm >= 2 and is_stable(hull, _up(world, body)[None])[0]:
                break
        return _up(world, body)


def is_stable(hull: np.ndarray, ups: np.ndarray) -> np.ndarray:
    """For (N, 3) unit vectors that point up, whether a `collision_hull` touches the floor below its centroid."""
    from scipy.spatial import ConvexHull

    planes = ConvexHull(hull).equations
    straight_down = (planes[:, 3:] / np.minimum(planes[:, :3] @ ups.T, -1e-9)).min(axis=0)
    return -(hull @ ups.T).min(axis=0) - straight_down < _MOST_GAP


def _up(world: World, body: int) -> np.ndarray:
    return np.array(world.getMatrixFromQuaternion(world.getBasePositionAndOrientation(body)[1])[6:])


@cache
def _world(_process: int) -> World:
    """Connecting costs more than a drop, so each process keeps one client."""
    return World()
