"""Conversions between sRGB, in which palettes are written, and the linear light in which they are mixed."""

import numpy as np


def linear(code: str) -> np.ndarray:
    """The linear RGB, float32 (3,), of an sRGB hex code such as "c8a070"."""
    return to_linear(np.array(list(bytes.fromhex(code)), np.float32) / 255)


def to_linear(srgb: np.ndarray) -> np.ndarray:
    """Decode sRGB that runs from 0 to 1."""
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


def palette(codes: str) -> np.ndarray:
    """The linear RGB, float32 (n, 3), of space-separated hex codes."""
    return np.stack([linear(code) for code in codes.split()])


def to_srgb(image: np.ndarray) -> np.ndarray:
    """Encode linear light as uint8 sRGB, clipping it to [0, 1]."""
    light = np.clip(image.astype(np.float32), 0, 1)
    srgb = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    return (255 * srgb + 0.5).astype(np.uint8)


def developed(light: np.ndarray) -> np.ndarray:
    """`to_srgb`, with bright light easing toward white."""
    light = light.clip(0, 100)
    return to_srgb(light / (1 + light**4) ** 0.25)


def mix(under: np.ndarray, over: np.ndarray, cover: np.ndarray | float) -> np.ndarray:
    """Lay one colour or image over another. `cover` has no channel axis and is clipped to [0, 1]."""
    return under + (over - under) * np.clip(cover, 0, 1).astype(np.float32)[..., None]


def shaded(image: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """Brighten or darken a colour or image by a map of photographic stops."""
    return image * np.exp2(stops, dtype=np.float32)[..., None]
