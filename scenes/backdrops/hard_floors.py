"""Wood, tile and stone. Each returns linear albedo, (SIZE, SIZE, 3); colours are sRGB hex codes."""

import numpy as np
from PIL import Image, ImageDraw

from lsme_env.scenes.backdrops.colour import linear, mix, palette, shaded, to_srgb
from lsme_env.scenes.backdrops.layouts import Layout, courses
from lsme_env.scenes.backdrops.noise import SIZE, noise, pixel_grid


def wood(rng: np.random.Generator, layout: Layout, colours: str, variety: float = 0.2) -> np.ndarray:
    """Boards in a pale and a dark colour, differing from each other by up to `variety` stops."""
    pale, dark = palette(colours)
    _, y = pixel_grid()
    # Growth rings are contours of a warped ramp: where the warp cancels the ramp they close into arches.
    age = y * (56 / SIZE) + 2.4 * noise(rng, 45, stretch=8, falloff=3.6)
    rings = (0.5 + 0.5 * np.sin(2 * np.pi * age)) ** 3
    streaks = noise(rng, 14, stretch=22, falloff=1.5)
    pores = noise(rng, 2, stretch=9)
    grain = layout.cut(rng, 0.3 * rings + 0.13 * streaks + 0.07 * pores)
    boards = mix(pale, dark, 0.28 + grain + 0.16 * layout.per_piece(rng))
    joint = np.exp(-((layout.inset / 1.1) ** 2))
    return shaded(boards, variety * layout.per_piece(rng) - 1.3 * joint)


def _grouted(
    rng: np.random.Generator, face: np.ndarray, layout: Layout, grout: str, gap_px: float
) -> np.ndarray:
    bevel = np.exp(-np.abs(layout.inset - gap_px / 2) / 1.6)
    floor = mix(face, linear(grout), gap_px / 2 + 0.5 - layout.inset)
    return shaded(floor, 0.03 * noise(rng, 2) - 0.2 * bevel)


def tiles(
    rng: np.random.Generator,
    layout: Layout,
    colours: str,
    grout: str,
    *,
    scattered: bool = False,
    mottle: float = 0.08,
    gap_px: float = 3.0,
) -> np.ndarray:
    """Ceramic or stone pieces, coloured by their kind, or at random if `scattered`. `mottle` is in stops."""
    glazes = palette(colours)
    choice = ((layout.per_piece(rng) + 1) * 500).astype(int) if scattered else layout.kind
    stops = mottle * (layout.cut(rng, noise(rng, 50, stretch=1.5, falloff=1.4)) + 1.3 * layout.per_piece(rng))
    return _grouted(rng, shaded(glazes[choice % len(glazes)], stops), layout, grout, gap_px)


def marble(rng: np.random.Generator, layout: Layout, stones: str, veins: str, grout: str) -> np.ndarray:
    """Polished slabs, with a stone colour and a vein colour for each kind of piece."""
    x, y = pixel_grid()
    sheet = 0.1 + 0.07 * noise(rng, 90, falloff=1.6)
    for (kx, ky), width, strength in (((1, 2), 0.1, 0.75), ((3, 2), 0.09, 0.45), ((-2, 4), 0.08, 0.25)):
        offset = np.abs(np.sin(np.pi * (kx * x + ky * y) / SIZE + 0.9 * noise(rng, 170, falloff=2.1)))
        fade = np.clip(0.6 + 0.4 * noise(rng, 120, falloff=3), 0, 1.2)
        sheet += strength * fade * (np.exp(-offset / width) + 0.3 * np.exp(-offset / (5 * width)))
    stone, vein = palette(stones), palette(veins)
    face = mix(stone[layout.kind % len(stone)], vein[layout.kind % len(vein)], layout.cut(rng, sheet))
    return _grouted(rng, shaded(face, 0.05 * layout.per_piece(rng)), layout, grout, 1.4)


def encaustic(rng: np.random.Generator, count: int, colours: str, *, stars: bool = False) -> np.ndarray:
    """Patterned cement tiles in a ground colour, a main ink and an accent: flowers in rings, or stars."""
    ground, ink, accent = palette(colours)
    layout = courses(count, count)
    half = SIZE / count / 2
    u, v = np.abs(layout.along / half - 1), np.abs(layout.across / half - 1)
    radius, from_corner = np.hypot(u, v), np.hypot(1 - u, 1 - v)
    # Each motif is a signed distance in half-tiles, positive inside.
    if stars:
        star = 0.56 - np.minimum(np.maximum(u, v), (u + v) / 2**0.5)
        motifs = [(ink, star), (ground, star - 0.17), (accent, star - 0.27), (accent, (u + v - 1.6) / 2**0.5)]
    else:
        petals = 0.44 + 0.26 * np.cos(4 * np.arctan2(v, u)) - radius
        motifs = [
            (ink, 0.055 - np.abs(from_corner - 0.66)),
            (accent, 0.42 - from_corner),
            (ground, (u + v - 1.76) / 2**0.5),
            (ink, 0.6 * petals),
            (ground, 0.11 - radius),
        ]
    face = ground
    for colour, inside in motifs:
        face = mix(face, colour, inside * half + 0.5)
    wear = 0.05 * (noise(rng, 40, falloff=1.3) + layout.per_piece(rng))
    return _grouted(rng, shaded(face, wear), layout, "b5afa2", 2.0)


def terrazzo(rng: np.random.Generator, cement: str, chips: str, largest_px: float) -> np.ndarray:
    """Angular stone chips ground flat in cement."""
    side = 2 * SIZE  # Pillow's polygons are not antialiased, so they are drawn double size.
    image = Image.new("RGB", (side, side), f"#{cement}")
    draw = ImageDraw.Draw(image)
    colours = palette(chips)
    for count, radius in ((2600, 0.17), (520, 0.42), (110, 1.0)):
        angles = (
            (np.arange(6) + rng.uniform(-0.6, 0.6, (count, 6)) + rng.uniform(0, 6, (count, 1))) * np.pi / 3
        )
        radii = 2 * largest_px * radius * rng.uniform(0.5, 1, (count, 1)) * rng.uniform(0.55, 1.1, (count, 6))
        outlines = (
            rng.uniform(0, side, (count, 2, 1))
            + np.stack([np.cos(angles), np.sin(angles)], 1) * radii[:, None]
        )
        fills = to_srgb(rng.choice(colours, count) * rng.uniform(0.85, 1.1, (count, 1))).tolist()
        outlines = outlines.transpose(0, 2, 1)
        for dx, dy in np.ndindex(3, 3):
            copies = outlines + side * np.array([dx - 1, dy - 1])
            for chip in np.flatnonzero(((copies.max(1) > 0) & (copies.min(1) < side)).all(1)):
                draw.polygon(copies[chip].ravel().tolist(), tuple(fills[chip]))
    levels = np.array([linear(f"{level:02x}")[0] for level in range(256)])
    return shaded(levels[np.asarray(image.reduce(2))], 0.04 * noise(rng, 30, falloff=0.8))
