"""Drawing a scene for some objects, with the geometry of the LSME paper's Table 10."""

import itertools
import math
from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np

from lsme_env.scenes import footprints
from lsme_env.scenes.backdrops import ROOMS, Scenery
from lsme_env.scenes.errors import UserError, check_choice
from lsme_env.scenes.geometry import POSITION, QUAT, ROW, SCALE, cos_sin, fill_pose, resting_quat_xyzw
from lsme_env.scenes.jit import brief, shared
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.physics import N_DROPS
from lsme_env.scenes.raster.crew import Plan
from lsme_env.scenes.raster.handles import vertices_of
from lsme_env.scenes.raster.passes import NO_IMAGE, Sight, job_for
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.scene import Backdrop, Camera, Placement, Scene, Vector
from lsme_env.scenes.streams import UNIT, Stream

Pose = Literal["fixed", "upright", "dropped"]
Range = tuple[float, float]

CAMERA_RADIUS: Range = (1.0, 1.1)
CAMERA_HEIGHT: Range = (0.3, 0.5)
CAMERA_JITTER = 0.01
OBJECT_SCALE: Range = (0.35, 0.45)
OBJECT_MARGIN = 0.4
"""Between centres."""
BRIGHTNESS: Range = (0.6, 0.8)
LIGHT_TURN_DEG: Range = (-20, 20)
LIGHT_ELEVATION_DEG: Range = (40, 65)

MAX_OBJECTS = 12
"""With more, scenes in which every object shows become too rare to find."""

_POSES = get_args(Pose)
_PLAIN_LIGHT_LEFT_DEG = 45
_CAMERA_GAP = 0.05
_LAYOUTS = 500
_CAMERAS_PER_LAYOUT = 4
_CAMERAS_PER_VIEW = 50
_PLACES_PER_OBJECT = 12


def least_pixels(size: int) -> int:
    """How much of every object must show: 30 pixels at 224, scaled by area."""
    return -(-30 * size * size // 224**2)


def sample_scene(
    raster: Raster, instances: Sequence[tuple[str, int]], pose: Pose, stream: Stream, scenery: Scenery = ROOMS
) -> Scene:
    """A scene of these (category, instance) pairs, in this order, in which each shows and none touch.

    All objects are treated alike, and a failed draw never changes which they are. The backdrop moves nothing.
    """
    return sample_views(raster, instances, pose, stream, scenery, 1)[0]


def sample_views(
    raster: Raster,
    instances: Sequence[tuple[str, int]],
    pose: Pose,
    stream: Stream,
    scenery: Scenery,
    count: int,
) -> list[Scene]:
    """One layout and backdrop from `count` cameras. Each view is by the rules of `sample_scene`."""
    return raster.run(sampling(raster, instances, pose, stream, scenery, count))[0]


def sampling(
    raster: Raster,
    instances: Sequence[tuple[str, int]],
    pose: Pose,
    stream: Stream,
    scenery: Scenery,
    count: int = 1,
    image: np.ndarray = NO_IMAGE,
) -> Plan[tuple[list[Scene], Sight]]:
    """`sample_views` as a plan for `Raster.run`. It also gives the last view's sight, and paints that into `image`."""
    check_choice("pose", pose, *_POSES)
    spread = math.sqrt(max(len(instances), 3) / 3)
    least = least_pixels(raster.size)
    held = raster.hold(instances)
    rows, prints = (
        np.empty((len(instances), ROW)),
        np.empty((len(instances), footprints.FOOTPRINT), np.float32),
    )
    for attempt in range(_LAYOUTS):
        words = (stream / f"layout/{attempt}").words(len(instances) * (3 + 2 * _PLACES_PER_OBJECT))
        ups = _ups(raster.objects, instances, pose, words)
        if not _lay_out(held.handles, ups, pose != "fixed", spread, words, rows, prints):
            continue
        placements = tuple(
            [
                Placement(category, instance, (x, y, z), (qx, qy, qz, qw), scale)
                for (category, instance), (x, y, z, qx, qy, qz, qw, scale) in zip(
                    instances, rows.tolist(), strict=True
                )
            ]
        )
        views: list[Scene] = []
        for view in itertools.count():
            # A layout that gave one view gets every chance to give the rest, or open ones would be favoured.
            if view >= _CAMERAS_PER_LAYOUT + _CAMERAS_PER_VIEW * len(views):
                break
            position, target, clear = _aim(
                rows, prints, spread, (stream / f"camera/{attempt}/{view}").words(5)
            )
            if clear:
                camera = Camera(position, target)
                setting = (
                    _room(scenery, stream / "backdrop", spread) if scenery.rooms else _plain(camera, spread)
                )
                job = job_for(Scene(placements, camera, setting), held, rows, raster.size, image, least=least)
                yield job
                if job.sight.shows_all(least):
                    views.append(job.scene)
                    if len(views) == count:
                        return views, job.sight
    raise UserError(
        f"no layout shows all {len(instances)} objects of {stream.name} after {_LAYOUTS} tries "
        f"({', '.join(raster.objects.instance_name(*one) for one in instances)}): lower n_objects or raise image_size"
    )


@shared
def _between(bounds: Range, uniform: float) -> float:
    return bounds[0] + uniform * (bounds[1] - bounds[0])


def _plain(camera: Camera, spread: float) -> Backdrop:
    """The light keeps its place beside the camera, so that every view is lit alike."""
    x, y, _ = camera.position
    turn_deg = round(math.degrees(math.atan2(y, x)) - _PLAIN_LIGHT_LEFT_DEG, 3)
    return Backdrop(floor=None, room=None, light_turn_deg=turn_deg, room_scale=spread)


def _room(scenery: Scenery, stream: Stream, spread: float) -> Backdrop:
    floor, room, floor_turn, turn, elevation, brightness = stream.floats(6)
    return Backdrop(
        floor=scenery.floors[int(floor * len(scenery.floors))],
        room=scenery.rooms[int(room * len(scenery.rooms))],
        floor_turn_deg=360 * floor_turn,
        light_turn_deg=_between(LIGHT_TURN_DEG, turn),
        light_elevation_deg=_between(LIGHT_ELEVATION_DEG, elevation),
        brightness=_between(BRIGHTNESS, brightness),
        room_scale=spread,
    )


def _ups(
    objects: ObjectSet, instances: Sequence[tuple[str, int]], pose: Pose, words: np.ndarray
) -> np.ndarray:
    """(N, 3): each mesh's vector that points up. An object has three `words`: size, drop and heading."""
    if pose != "dropped":
        return np.array([(0.0, 0.0, 1.0)] * len(instances))
    drops = zip(instances, words[1 : 3 * len(instances) : 3].tolist(), strict=True)
    return np.array([objects.resting_up(*one, drop * N_DROPS >> 32) for one, drop in drops])


@brief
def _lay_out(
    handles: np.ndarray,
    ups: np.ndarray,
    turned: bool,
    spread: float,
    words: np.ndarray,
    rows: np.ndarray,
    prints: np.ndarray,
) -> bool:
    """Fill in the `placement_rows` and the footprints. False if the objects found no places."""
    pose, uniforms = np.empty((3, 4), np.float32), words * UNIT
    for index in range(len(handles)):
        row, up = rows[index], (ups[index, 0], ups[index, 1], ups[index, 2])
        heading_deg = 360 * uniforms[3 * index + 2] if turned else 0.0
        row[QUAT], row[QUAT + 1], row[QUAT + 2], row[QUAT + 3] = resting_quat_xyzw(up, heading_deg)
        row[SCALE] = _between(OBJECT_SCALE, uniforms[3 * index])
        fill_pose(row, pose)
        footprints.measure(vertices_of(handles[index]), pose, prints[index])
        # The lowest vertex of the mesh itself, not of its hull, touches the floor.
        row[POSITION + 2] = -prints[index, footprints.BOTTOM]
    return footprints.arrange(prints, spread, OBJECT_MARGIN, uniforms[3 * len(handles) :], rows)


@brief
def _aim(
    rows: np.ndarray, prints: np.ndarray, spread: float, words: np.ndarray
) -> tuple[Vector, Vector, bool]:
    """A camera's position and target, and whether it is clear of the objects."""
    azimuth, radius, height, jitter, jitter_azimuth = words * UNIT
    x, y = cos_sin(360 * azimuth)
    radius, height = spread * _between(CAMERA_RADIUS, radius), spread * _between(CAMERA_HEIGHT, height)
    aside, (jitter_x, jitter_y) = CAMERA_JITTER * math.sqrt(jitter), cos_sin(360 * jitter_azimuth)
    target_x, target_y = aside * jitter_x, aside * jitter_y
    for row in rows:
        target_x += row[POSITION] / len(rows)
        target_y += row[POSITION + 1] / len(rows)
    clear = footprints.is_clear(prints, rows, radius * x, radius * y, height, _CAMERA_GAP)
    return (radius * x, radius * y, height), (target_x, target_y, 0.0), clear
