"""Simulating the resting poses that ship with the toys."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from safetensors.numpy import save
from tqdm import tqdm

from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import atomic
from lsme_env.scenes.physics import N_DROPS, collision_hull, drop, is_stable
from lsme_env.scenes.toys.catalogue import N_INSTANCES, Toys
from lsme_env.scenes.toys.index import SPLITS


def write_poses(path: Path) -> int:
    """Build and drop every toy, on all cores, and return the number of poses. All must be stable."""
    categories = [category for split in SPLITS.values() for category in split]
    with ProcessPoolExecutor() as pool:
        dropped = tqdm(pool.map(_drop_category, categories), "Dropping", len(categories), disable=None)
        ups, restless = zip(*dropped, strict=True)
    if names := [name for some in restless for name in some]:
        raise UserError(f"{', '.join(names)} did not come to rest: change the shape, or the physics")
    with atomic(path) as temporary:
        temporary.write_bytes(save(dict(zip(categories, ups, strict=True))))
    return len(categories) * N_INSTANCES * N_DROPS


def _drop_category(category: str) -> tuple[np.ndarray, list[str]]:
    """Its poses, and the instances with an unstable one."""
    toys = Toys()
    hulls = [collision_hull(toys.mesh(category, instance)) for instance in range(N_INSTANCES)]
    ups = np.array([[drop(hull, number) for number in range(N_DROPS)] for hull in hulls])
    restless = [
        toys.instance_name(category, i) for i, hull in enumerate(hulls) if not is_stable(hull, ups[i]).all()
    ]
    return np.rint(32767 * ups).astype(np.int16), restless
