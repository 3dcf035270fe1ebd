"""The immutable record that passes from sampling to rendering. The floor is z = 0, and z is up."""

import math
from dataclasses import asdict, dataclass
from typing import Any

Vector = tuple[float, float, float]

FOV_DEG = 61.9275
"""A 30 mm lens on a 36 mm sensor."""
USUAL_BRIGHTNESS = 0.7


@dataclass(frozen=True, slots=True)
class Placement:
    """An instance's mesh, scaled, then rotated, then moved."""

    category: str
    instance: int
    position: Vector
    quat_xyzw: tuple[float, float, float, float]
    scale: float
    """The length of the mesh's longest side."""


@dataclass(frozen=True, slots=True)
class Camera:
    """A pinhole with a square image and a level horizon."""

    position: Vector
    target: Vector
    fov_deg: float = FOV_DEG


@dataclass(frozen=True, slots=True)
class Backdrop:
    """The floor, the room and the light. The room's main window sets the light's colour and direction."""

    floor: int | str | None = 0
    """A generated one's number, a picture's path, or None for plain grey."""
    room: int | str | None = 0
    """A generated one's number, an HDRI's path, or None for plain grey with white light from +x."""
    floor_turn_deg: float = 0.0
    light_turn_deg: float = 0.0
    """From the direction of the window."""
    light_elevation_deg: float = 50.0
    brightness: float = USUAL_BRIGHTNESS
    room_scale: float = 1.0

    @property
    def wall_gain(self) -> float:
        """What multiplies the walls' picture, which is painted for the usual brightness."""
        return math.sqrt(self.brightness / USUAL_BRIGHTNESS)


@dataclass(frozen=True, slots=True)
class Scene:
    """All that a renderer needs, given the object set. `placements[i]` has mask number `i + 1`."""

    placements: tuple[Placement, ...]
    camera: Camera
    backdrop: Backdrop = Backdrop()

    @property
    def categories(self) -> tuple[str, ...]:
        """By mask number less one."""
        return tuple(placement.category for placement in self.placements)

    def to_dict(self) -> dict[str, Any]:
        """The scene as plain values, ready for `json.dumps`."""
        return asdict(self)

    @classmethod
    def from_dict(cls, record: dict[str, Any]) -> "Scene":
        """The reverse of `to_dict`, also after a trip through JSON."""

        def frozen(fields: dict[str, Any]) -> dict[str, Any]:
            return {
                name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()
            }

        return cls(
            tuple(Placement(**frozen(placement)) for placement in record["placements"]),
            Camera(**frozen(record["camera"])),
            Backdrop(**record["backdrop"]),
        )
