"""From a `Scene` to props."""

import numpy as np

from lsme_env.scenes.adapters.props import Prop, Staged
from lsme_env.scenes.backdrops import FLOOR_SIDE, ROOM_SIDE, SKY, SUN, TOWARD_SUN, WALL_HEIGHT, hdri, stage
from lsme_env.scenes.geometry import cos_sin, pose_matrix
from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.scene import Backdrop, Placement, Scene
from lsme_env.scenes.texture import Texture

_CORNERS = np.array([(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])
"""Of the room, in the order in which the walls' picture passes them."""
_WHITE = np.full((4, 4, 3), 255, np.uint8)
_FLOOR_Z = -0.0005
"""Else a flat object that lies on the floor would flicker through it."""


def staged(objects: ObjectSet, scene: Scene, with_panorama: bool = False) -> Staged:
    """Load a scene's meshes and backdrop."""
    backdrop = scene.backdrop
    floor, walls, light = stage(backdrop)
    return Staged(
        [_object(objects.mesh(p.category, p.instance), p) for p in scene.placements],
        _floor(backdrop, floor),
        _walls(backdrop, walls),
        backdrop.wall_gain,
        *(light[TOWARD_SUN], light[SUN], light[SKY]),
        hdri(backdrop.room) if with_panorama and isinstance(backdrop.room, str) else None,
    )


def _object(mesh: Mesh, placement: Placement) -> Prop:
    looks = mesh.looks
    gloss, metal = (looks["finish"] & 127) / 127, looks["finish"] >> 7
    return Prop(
        mesh.vertices.T,
        mesh.faces.T[mesh.faces[0] != mesh.faces[1]],
        looks["normal"] / 127.5 - 1,
        looks["uv"] / (65535, -65535) + (0, 1),
        mesh.texture.image() if mesh.texture else _WHITE,
        looks["colour"] / 255,
        np.column_stack([gloss, metal, looks["openness"] / 255]),
        np.vstack([pose_matrix(placement), (0, 0, 0, 1)]),
    )


def _floor(backdrop: Backdrop, texture: Texture) -> Prop:
    flat = _CORNERS[[0, 1, 2, 0, 2, 3]] * backdrop.room_scale * ROOM_SIDE / 2
    c, s = cos_sin(backdrop.floor_turn_deg)
    uv = flat @ np.array([(c, s), (s, -c)]) / FLOOR_SIDE
    return _sheet(np.column_stack([flat, np.full(6, _FLOOR_Z)]), uv, texture)


def _walls(backdrop: Backdrop, texture: Texture) -> Prop:
    corner = (np.arange(4)[:, None] + (0, 0, 1, 0, 1, 1)).ravel()
    top = np.tile((0, 1, 1, 0, 1, 0), 4)
    heights = np.where(top, backdrop.room_scale * WALL_HEIGHT, _FLOOR_Z)
    corners = np.column_stack([backdrop.room_scale * _CORNERS[corner] * ROOM_SIDE / 2, heights])
    return _sheet(corners, np.column_stack([corner / 4, top.clip(0.004, 0.996)]), texture)


def _sheet(corners: np.ndarray, uv: np.ndarray, texture: Texture) -> Prop:
    """Its normals point up, so that walls take the floor's even light."""
    up = np.tile((0.0, 0, 1), (len(corners), 1))
    faces = np.arange(len(corners)).reshape(-1, 3)
    return Prop(
        corners, faces, up, uv, texture.image(), np.ones_like(up), up + np.array([0.2, 0, 0]), np.eye(4)
    )
