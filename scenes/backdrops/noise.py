"""Random fields that wrap round in both directions."""

import numpy as np
from scipy import fft

SIZE = 512
"""Pixels along each side of a floor image."""


def noise(
    rng: np.random.Generator,
    length_px: float,
    *,
    stretch: float = 1.0,
    falloff: float = 1.5,
    shape: tuple[int, int] = (SIZE, SIZE),
) -> np.ndarray:
    """Fractal noise, float32, with mean 0 and standard deviation 1.

    Its largest blotches are about `length_px` tall and `stretch` times as wide. Finer detail fades as
    frequency ** -`falloff`: 1 is gritty, 2 is cloudy and 4 is smooth.
    """
    down = fft.fftfreq(shape[0]).astype(np.float32)[:, None] * length_px
    across = fft.rfftfreq(shape[1]).astype(np.float32) * length_px * stretch
    amplitude = (0.25 + down**2 + across**2) ** (-falloff / 2)
    amplitude[0, 0] = 0
    phase = rng.random(amplitude.shape, np.float32) * (2 * np.pi)
    field = fft.irfft2(amplitude * (np.cos(phase) + 1j * np.sin(phase)), shape)
    return field / field.std()


def pixel_grid() -> tuple[np.ndarray, np.ndarray]:
    """The x and y of every pixel centre in a floor image, each float32 (SIZE, SIZE)."""
    centres = np.arange(SIZE, dtype=np.float32) + 0.5
    x, y = np.meshgrid(centres, centres)
    return x, y
