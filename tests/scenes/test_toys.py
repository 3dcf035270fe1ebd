import numpy as np
import pytest
from scipy.spatial import ConvexHull

from lsme_env.scenes.physics import N_DROPS, collision_hull, drop
from lsme_env.scenes.toys.catalogue import SPLITS, Toys

CATEGORIES = [category for split in SPLITS.values() for category in split]


def test_the_splits_are_disjoint():
    assert {split: len(names) for split, names in SPLITS.items()} == {
        "base": 12,
        "train": 5,
        "val": 5,
        "test": 12,
    }
    assert len(set(CATEGORIES)) == 34


@pytest.mark.parametrize("category", CATEGORIES)
def test_instances_differ_and_rest_stably_in_their_shipped_poses(category):
    toys, shapes = Toys(), set()
    for instance in range(5):
        mesh = toys.mesh(category, instance)
        assert 300 < mesh.faces.shape[1] < 7000
        shapes.add(mesh.vertices.tobytes())

        hull = collision_hull(mesh)
        planes = ConvexHull(hull).equations
        for number in range(N_DROPS):
            # At rest, the hull touches the floor straight below its centroid.
            up = np.array(toys.resting_up(category, instance, number))
            straight_down = (planes[:, 3] / np.minimum(planes[:, :3] @ up, -1e-9)).min()
            assert -(hull @ up).min() - straight_down < 0.005
    assert len(shapes) == 5


@pytest.mark.parametrize("category", CATEGORIES)
def test_shipped_poses_are_what_pybullet_gives(category):
    toys, instance = Toys(), CATEGORIES.index(category)
    hull = collision_hull(toys.mesh(category, instance))
    same = [
        drop(hull, number) @ toys.resting_up(category, instance, number) > 0.999 for number in range(N_DROPS)
    ]
    # A tumble is chaotic, so another build of PyBullet may end a few drops elsewhere.
    assert sum(same) >= 12, "the poses are stale: run `lsme poses`"


def test_another_catalogue_seed_gives_other_instances_with_poses_of_their_own():
    assert Toys(1).mesh("mug", 0).vertices.tobytes() != Toys().mesh("mug", 0).vertices.tobytes()
    assert Toys(1).resting_up("mug", 0, 3) == tuple(drop(collision_hull(Toys(1).mesh("mug", 0)), 3))
