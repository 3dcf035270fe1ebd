"""How a painted surface answers the room's light."""

import numpy as np

from lsme_env.scenes.backdrops import GROUND, SKY, SUN, TOWARD_SUN
from lsme_env.scenes.jit import inline
from lsme_env.scenes.raster.lanes import Lanes, floats, maximum, select
from lsme_env.scenes.raster.vectors import Triple, add, clamp, dot, gamma, mix, multiply, pack, row, scaled


@inline
def reflected(
    albedo: Triple,
    finish: Lanes,
    normal: Triple,
    to_eye: Triple,
    openness: Lanes,
    lit: Lanes,
    light: np.ndarray,
) -> Triple:
    """Linear light toward the eye: matte, a highlight from the window, and the room mirrored."""
    toward_sun, sun, sky, ground = (
        row(light, TOWARD_SUN),
        row(light, SUN),
        row(light, SKY),
        row(light, GROUND),
    )
    gloss, metal = floats(finish & 127) * (1 / 127), finish >= 128
    facing = clamp(dot(normal, to_eye), 0.0, 1.0)
    exposed = 0.22 + 0.78 * openness

    # Some light wraps past the edge of the lit side, as it does from a wide window.
    key = maximum(dot(normal, toward_sun) * 0.85 + 0.15, 0.0) * lit
    # The wall behind the camera lights the side that it sees, so a backlit object still shows its colours.
    ambient = add(mix(ground, sky, 0.5 + 0.5 * normal[2]), scaled(sky, 0.45 * facing))
    matte = add(scaled(ambient, exposed), scaled(sun, key * (0.6 + 0.4 * openness)))

    mirrored = add(scaled(normal, 2.0 * facing), scaled(to_eye, -1.0))
    room = scaled(
        mix(scaled(ground, 0.6), scaled(sky, 2.0), clamp(0.35 + 1.6 * mirrored[2], 0.0, 1.0)), exposed
    )
    glint = maximum(1.0 - (1.0 - dot(mirrored, toward_sun)) * (1.2 + 9.0 * gloss * gloss), 0.0)
    glint *= glint
    highlight = scaled(sun, glint * glint * lit * (0.03 + 1.1 * gloss * gloss))
    grazing = (1.0 - facing) * (1.0 - facing)
    fresnel = (0.02 + 0.3 * grazing * grazing) * (0.25 + gloss)

    body = multiply(albedo, mix(matte, add(room, highlight), select(metal, 0.65, 0.0)))
    return add(mix(body, room, fresnel), highlight)


@inline
def displayed(linear: Triple) -> Lanes:
    """Linear light as a packed colour."""
    return pack(gamma((_roll_off(linear[0]), _roll_off(linear[1]), _roll_off(linear[2])), 255.0))


@inline
def _roll_off(linear: Lanes) -> Lanes:
    """Approach white gently, so that pale objects keep their shape."""
    excess = clamp(linear - 0.65, 0.0, 0.7)
    return clamp(linear, 0.0, 0.65) + excess - excess * excess * (1 / 1.4)
