"""The colour scheme, wall finish and mood of each room."""

from dataclasses import dataclass

import numpy as np

from lsme_env.scenes.backdrops.colour import linear, palette

# Use, finish, mood; then the colours of wall, panelling or pattern, trim, wood, upholstery and accent.
_SCHEMES = (
    ("lounge", "paint", "day", "e2d9c8 e2d9c8 f0ece2 a87c50 587890 d09a48"),
    ("study", "panels", "dusk", "5f806c 4c6c5a d8d0bc 7c5234 a8683c d0b070"),
    ("playroom", "stripes", "day", "e8e6dc a8c8d8 f2f0ea d0b088 e0b050 d8705c"),
    ("kitchen", "tiles", "day", "e6e0d0 d8e2de eeeae0 b88c5c 7c9c88 c8683c"),
    ("bedroom", "paint", "sun", "dcb8ac dcb8ac f0e8e0 b89870 8c9c98 a85c58"),
    ("lounge", "brick", "sun", "b8785c c8b4a0 484a4e 80583a 5c6468 d0b078"),
    ("study", "paint", "cloud", "d4d8dc d4d8dc eceef0 c0a078 505c70 d88048"),
    ("lounge", "panels", "dusk", "546c90 485e80 e0dcd0 906440 d0a050 c08070"),
    ("playroom", "dado", "sun", "f0e4b8 98c0a8 f4f0e4 c8a070 6090b8 e08060"),
    ("kitchen", "paint", "sun", "e8d098 e8d098 f0e8d8 986840 50749c b85040"),
    ("bedroom", "boards", "cloud", "d0dce0 d0dce0 f0f0ec a89880 48688c d0b898"),
    ("lounge", "paper", "day", "c4d0b4 90a884 eeeadc 886040 b87060 e0c888"),
    ("study", "dado", "dusk", "a05c54 78503a d0bc9c 6c442c 486854 d0a858"),
    ("lounge", "boards", "sun", "c8a070 c8a070 a07848 80542f a84c40 d8ccb0"),
    ("playroom", "paper", "day", "ecd4d0 dca0a0 f4f0ec d8bc98 70b0a8 e8c060"),
    ("kitchen", "brick", "cloud", "dcdad4 b8b6b0 585c60 b89468 485058 d0a040"),
    ("bedroom", "dado", "dusk", "b8acc8 8c80a4 e8e4e4 806450 d8c8b0 607890"),
    ("lounge", "panels", "day", "e8e6e0 dcdad2 f2f0ea 6c4c38 407864 d09888"),
    ("study", "stripes", "sun", "e0d4b4 c4b088 ece4d0 885434 884444 587060"),
    ("lounge", "paint", "sun", "d0906c d0906c ecdcc4 785038 e0d4bc 487878"),
    ("playroom", "boards", "day", "b0d4c8 b0d4c8 f2f2ec d0ac80 e09078 f0d078"),
    ("kitchen", "tiles", "dusk", "dcd0b8 589094 e8e0d0 a07048 d8d0bc c87840"),
    ("bedroom", "paper", "day", "a4bcd4 dce2e8 f0f0ee 98704c d8b060 405878"),
    ("lounge", "paint", "cloud", "909498 909498 d8dadc a88458 c89838 486878"),
    ("study", "dado", "day", "e4dcc8 50868c eee8dc b08454 c87050 e0c070"),
)

N_DECORS = len(_SCHEMES)

# The linear tint of daylight, the strength of the ambient light, and the strength of the lamps.
_MOODS = {
    "day": ((1.0, 0.98, 0.95), 0.68, 0.45),
    "sun": ((1.0, 0.92, 0.8), 0.68, 0.35),
    "cloud": ((0.88, 0.94, 1.0), 0.66, 0.6),
    "dusk": ((1.0, 0.87, 0.74), 0.58, 1.0),
}


@dataclass(frozen=True)
class Decor:
    """What the contents of one room have in common. Colours are linear RGB."""

    use: str
    finish: str
    mood: str
    daylight: tuple[float, float, float]
    ambient: float
    lamps: float
    wall: np.ndarray
    second: np.ndarray
    trim: np.ndarray
    wood: np.ndarray
    fabric: np.ndarray
    accent: np.ndarray

    def ornament(self, rng: np.random.Generator) -> np.ndarray:
        """A colour for a book, cushion or vase that suits the room."""
        choices = (self.fabric, self.accent, self.accent, self.second, *_ODDMENTS)
        return choices[rng.integers(len(choices))] * rng.uniform(0.7, 1.1)


LINEN = linear("ebe5d8")
IRON = linear("38363a")
_ODDMENTS = (LINEN, LINEN, *palette("a05848 4c6884"))


def decor(index: int) -> Decor:
    """The decor of one room."""
    use, finish, mood, colours = _SCHEMES[index]
    return Decor(use, finish, mood, *_MOODS[mood], *palette(colours))
