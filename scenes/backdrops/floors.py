"""The floors that toys stand on, each a seamlessly tiling image."""

from collections.abc import Callable

import numpy as np

from lsme_env.scenes.backdrops import layouts as lay
from lsme_env.scenes.backdrops.colour import to_srgb
from lsme_env.scenes.backdrops.hard_floors import encaustic, marble, terrazzo, tiles, wood
from lsme_env.scenes.backdrops.soft_floors import carpet, sisal, trellis_carpet, weave

FLOOR_SIDE = 1.6
"""Scene units covered by one repeat of a floor image."""

_RECIPES: tuple[Callable[[np.random.Generator], np.ndarray], ...] = (
    lambda rng: wood(rng, lay.planks(rng, 8, 1), "d6b07c a87a48"),
    lambda rng: marble(rng, lay.courses(2, 2), "e2e0dc", "7c8088", "aaa8a4"),
    lambda rng: carpet(rng, "56708f 7c93ac"),
    lambda rng: tiles(rng, lay.hexagons(1), "bf7350 b56747 c8845e", "c9b9a2", scattered=True, mottle=0.1),
    lambda rng: wood(rng, lay.herringbone(8, 4), "c4955c 8f6234", 0.25),
    lambda rng: terrazzo(rng, "dcd4c6", "c08468 8a9c8c 74716e d8b478 ebe6dc b8aca0", 14),
    lambda rng: wood(rng, lay.planks(rng, 10, 1), "8f6545 523524"),
    lambda rng: encaustic(rng, 4, "dbd7cb 56749a 9db2c2"),
    lambda rng: sisal(rng, "d6bf92 a48858", 24),
    lambda rng: marble(rng, lay.diamonds(2), "ddd8cc 565a60", "9c978e 9a9c9e", "8c8a86"),
    lambda rng: wood(rng, lay.planks(rng, 6, 1), "c2bcb2 878179", 0.16),
    lambda rng: tiles(rng, lay.courses(8, 8), "5f9c9a 6ca8a2 568f92", "cdd0c8", scattered=True),
    lambda rng: weave(rng, "55765f 3f5468 cfc49c", "0000011112111100" * 2, "0000011112111100" * 2),
    lambda rng: wood(rng, lay.basket(4, 4), "b97c4c 7f4828", 0.25),
    lambda rng: tiles(rng, lay.bricks(4, 2), "5f656c 686b6e 5a6166", "93938f", scattered=True, mottle=0.16),
    lambda rng: trellis_carpet(rng, "914644 c9a888 4f4658", 4),
    lambda rng: wood(rng, lay.chevrons(8, 4), "e0cba8 b89c72", 0.16),
    lambda rng: tiles(rng, lay.octagons(4), "dcd6c6 47605a", "a39e92", mottle=0.04, gap_px=2.2),
    lambda rng: tiles(
        rng,
        lay.flagstones(rng, 4),
        "b5a58a a39a8a c0ae8e 9a9488",
        "746d62",
        scattered=True,
        mottle=0.13,
        gap_px=5,
    ),
    lambda rng: weave(rng, "d9cfba d0a044 6a7a88", "0", "0001111000202000" * 2),
    lambda rng: marble(rng, lay.bricks(2, 1), "456a5c", "a9c2b2", "394f46"),
    lambda rng: tiles(rng, lay.courses(6, 6), "e0d8c4 9cb08e", "bcb8a8", mottle=0.04, gap_px=1.8),
    lambda rng: carpet(rng, "b08f98 cbb0b2"),
    lambda rng: terrazzo(rng, "6c727c", "c9c8c2 4c5058 9aa2aa ab9880", 9),
    lambda rng: encaustic(rng, 4, "dbcfb8 77726c c28f62", stars=True),
)

N_FLOORS = len(_RECIPES)


def floor_image(index: int) -> np.ndarray:
    """The albedo of one floor: uint8 sRGB (512, 512, 3), tiling in both directions."""
    if not 0 <= index < N_FLOORS:
        raise ValueError(f"floor index must be in [0, {N_FLOORS}), got {index!r}")
    return to_srgb(_RECIPES[index](np.random.default_rng(index)))
