"""A sample of the toy box. `lsme poses` builds and checks all of it."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from lsme_env.scenes.errors import UserError
from lsme_env.scenes.physics import N_DROPS, collision_hull, drop, is_stable
from lsme_env.scenes.toys import poses
from lsme_env.scenes.toys.catalogue import N_INSTANCES, Toys
from lsme_env.scenes.toys.index import SPLITS, toy_named

CATEGORIES = [category for split in SPLITS.values() for category in split]


def shipped_ups(category, instance):
    return np.array([Toys().resting_up(category, instance, number) for number in range(N_DROPS)])


def test_the_splits_are_disjoint():
    assert {split: len(names) for split, names in SPLITS.items()} == {
        "base": 40,
        "train": 20,
        "val": 10,
        "test": 55,
    }
    assert len(set(CATEGORIES)) == 125


@pytest.mark.parametrize("category", CATEGORIES)
def test_every_body_plan_builds_and_rests_stably_in_its_shipped_poses(category):
    plans = toy_named(category).plans
    assert len(set(plans)) >= 4
    # The last instance repeats the first's plan.
    meshes = [Toys().mesh(category, instance) for instance in range(len(plans) + 1)]
    assert len({mesh.vertices.tobytes() for mesh in meshes}) == len(meshes)
    for instance, mesh in enumerate(meshes):
        assert 300 < mesh.faces.shape[1] < 7000
        assert is_stable(collision_hull(mesh), shipped_ups(category, instance)).all()


@pytest.mark.parametrize("category", CATEGORIES)
def test_shipped_poses_are_what_pybullet_gives(category):
    instance = CATEGORIES.index(category) % N_INSTANCES
    hull = collision_hull(Toys().mesh(category, instance))
    same = [drop(hull, number) @ up > 0.999 for number, up in enumerate(shipped_ups(category, instance))]
    # A tumble is chaotic, so another build of PyBullet may end a few drops elsewhere.
    assert sum(same) >= 12, "the poses are stale: run `lsme poses`"


def test_an_unstable_pose_is_named_and_never_shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(poses, "ProcessPoolExecutor", ThreadPoolExecutor)
    monkeypatch.setattr(poses, "SPLITS", {"base": ("mug",)})
    monkeypatch.setattr(poses, "N_INSTANCES", 2)
    assert poses.write_poses(tmp_path / "poses") == 2 * N_DROPS
    written = (tmp_path / "poses").read_bytes()

    monkeypatch.setattr(poses, "drop", lambda hull, number: np.array([0.6, 0, 0.8]))
    with pytest.raises(UserError, match="mug_000, mug_001 did not come to rest"):
        poses.write_poses(tmp_path / "poses")
    assert (tmp_path / "poses").read_bytes() == written


def test_another_catalogue_seed_gives_other_instances_with_poses_of_their_own():
    assert Toys(1).mesh("mug", 0).vertices.tobytes() != Toys().mesh("mug", 0).vertices.tobytes()
    assert Toys(1).resting_up("mug", 0, 3) == tuple(drop(collision_hull(Toys(1).mesh("mug", 0)), 3))
