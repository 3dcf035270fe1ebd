"""Simulating the resting poses that ship with the toys."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from safetensors.numpy import save
from tqdm import tqdm

from lsme_env.scenes.files import atomic
from lsme_env.scenes.physics import N_DROPS, collision_hull, drop
from lsme_env.scenes.toys.catalogue import N_INSTANCES, SPLITS, Toys


def write_poses(path: Path) -> None:
    """Drop every toy, on all cores."""
    categories = [category for split in SPLITS.values() for category in split]
    with ProcessPoolExecutor() as pool:
        dropped = tqdm(pool.map(_drop_category, categories), "Dropping", len(categories), disable=None)
        poses = dict(zip(categories, dropped, strict=True))
    with atomic(path) as temporary:
        temporary.write_bytes(save(poses))


def _drop_category(category: str) -> np.ndarray:
    hulls = [collision_hull(Toys().mesh(category, instance)) for instance in range(N_INSTANCES)]
    ups = np.array([[drop(hull, number) for number in range(N_DROPS)] for hull in hulls])
    return np.rint(32767 * ups).astype(np.int16)
