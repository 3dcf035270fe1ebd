"""Drawing a scene for some objects, with the geometry of the LSME paper's Table 10."""

import itertools
import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from lsme_env.scenes import footprints
from lsme_env.scenes.backdrops import ROOMS, Scenery
from lsme_env.scenes.errors import UserError, check_choice
from lsme_env.scenes.geometry import cos_sin, resting_quat_xyzw, scaled_rotation
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.physics import N_DROPS
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.scene import Backdrop, Camera, Placement, Scene
from lsme_env.scenes.streams import Stream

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


class _Layout(NamedTuple):
    placements: tuple[Placement, ...]
    footprints: np.ndarray
    places: np.ndarray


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
    check_choice("pose", pose, *_POSES)
    spread = math.sqrt(max(len(instances), 3) / 3)
    least = least_pixels(raster.size)
    for attempt in range(_LAYOUTS):
        layout = _layout(raster.objects, instances, pose, spread, stream / f"layout/{attempt}")
        if layout is None:
            continue
        views: list[Scene] = []
        for view in itertools.count():
            # A layout that gave one view gets every chance to give the rest, or open ones would be favoured.
            if view >= _CAMERAS_PER_LAYOUT + _CAMERAS_PER_VIEW * len(views):
                break
            camera = _camera(layout.placements, spread, stream / f"camera/{attempt}/{view}")
            if footprints.is_clear(layout.footprints, layout.places, *camera.position, _CAMERA_GAP):
                setting = (
                    _room(scenery, stream / "backdrop", spread) if scenery.rooms else _plain(camera, spread)
                )
                scene = Scene(layout.placements, camera, setting)
                sight = raster.look(scene)
                if sight.whole and min(sight.areas.tolist()) >= least:
                    views.append(scene)
                    if len(views) == count:
                        return views
    raise UserError(
        f"no layout shows all {len(instances)} objects of {stream.name} after {_LAYOUTS} tries "
        f"({', '.join(raster.objects.instance_name(*one) for one in instances)}): lower n_objects or raise image_size"
    )


def _between(bounds: Range, uniform: float) -> float:
    return bounds[0] + uniform * (bounds[1] - bounds[0])


def _plain(camera: Camera, spread: float) -> Backdrop:
    """The light keeps its place beside the camera, so that every view is lit alike."""
    x, y, _ = camera.position
    turn_deg = round(math.degrees(math.atan2(y, x)) - _PLAIN_LIGHT_LEFT_DEG, 3)
    return Backdrop(floor=None, room=None, light_turn_deg=turn_deg, room_scale=spread)


def _room(scenery: Scenery, stream: Stream, spread: float) -> Backdrop:
    floor, room, floor_turn, turn, elevation, brightness = stream.uniforms(6).tolist()
    return Backdrop(
        floor=scenery.floors[int(floor * len(scenery.floors))],
        room=scenery.rooms[int(room * len(scenery.rooms))],
        floor_turn_deg=360 * floor_turn,
        light_turn_deg=_between(LIGHT_TURN_DEG, turn),
        light_elevation_deg=_between(LIGHT_ELEVATION_DEG, elevation),
        brightness=_between(BRIGHTNESS, brightness),
        room_scale=spread,
    )


def _layout(
    objects: ObjectSet, instances: Sequence[tuple[str, int]], pose: Pose, spread: float, stream: Stream
) -> _Layout | None:
    count = len(instances)
    uniforms = stream.uniforms(count * (3 + 2 * _PLACES_PER_OBJECT))
    prints, attitudes = np.empty((count, footprints.FOOTPRINT), np.float32), []
    for index, (size, number, heading) in enumerate(uniforms[: 3 * count].reshape(count, 3).tolist()):
        mesh = objects.mesh(*instances[index])
        up = objects.resting_up(*instances[index], int(number * N_DROPS)) if pose == "dropped" else (0, 0, 1)
        attitude = (
            resting_quat_xyzw(up, 0 if pose == "fixed" else 360 * heading),
            _between(OBJECT_SCALE, size),
        )
        footprints.measure(mesh.vertices, scaled_rotation(*attitude), prints[index])
        attitudes.append(attitude)

    places = np.empty((count, 2))
    if not footprints.arrange(prints, spread, OBJECT_MARGIN, uniforms[3 * count :], places):
        return None
    # The lowest vertex of the mesh itself, not of its hull, touches the floor.
    bottoms = prints[:, footprints.BOTTOM].tolist()
    placements = tuple(
        Placement(*instances[index], (x, y, -bottoms[index]), *attitudes[index])
        for index, (x, y) in enumerate(places.tolist())
    )
    return _Layout(placements, prints, places)


def _camera(placements: Sequence[Placement], spread: float, stream: Stream) -> Camera:
    azimuth, radius, height, jitter, jitter_azimuth = stream.uniforms(5).tolist()
    x, y = cos_sin(360 * azimuth)
    radius, height = spread * _between(CAMERA_RADIUS, radius), spread * _between(CAMERA_HEIGHT, height)
    target_x, target_y = (CAMERA_JITTER * math.sqrt(jitter) * side for side in cos_sin(360 * jitter_azimuth))
    for placement in placements:
        target_x += placement.position[0] / len(placements)
        target_y += placement.position[1] / len(placements)
    return Camera((radius * x, radius * y, height), (target_x, target_y, 0.0))
