import numpy as np
import pytest
from mesh_files import category_folder

from lsme_env.scenes import bullet, physics
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.modelling import cylinder
from lsme_env.scenes.modelling.curves import TOLERANCE
from lsme_env.scenes.physics import N_DROPS, collision_hull, drop, is_stable


def drops(solids, name):
    hull = collision_hull(solids.mesh(name, 0))
    return np.array([drop(hull, number) for number in range(N_DROPS)])


def test_a_cube_lands_on_a_face_and_not_always_the_same(solids):
    ups = drops(solids, "cube")
    assert np.abs(ups).max(axis=1) == pytest.approx(1, abs=1e-3)
    assert len(np.unique(ups.round(), axis=0)) >= 3


def test_a_rod_lies_down(solids):
    assert np.abs(drops(solids, "rod")[:, 2]).max() < 0.02


def test_a_ball_rests_one_radius_above_the_floor(solids):
    heights = -(drops(solids, "ball") @ solids.mesh("ball", 0).vertices).min(axis=1)
    assert heights == pytest.approx(0.5, abs=2 * TOLERANCE)


def test_a_cube_is_stable_on_a_face_and_not_when_tipped(solids):
    ups = np.array([(0, 0, 1), (-1, 0, 0), (0.6, 0, 0.8), (0.05, 0, 0.99875)])
    assert is_stable(collision_hull(solids.mesh("cube", 0)), ups).tolist() == [True, True, False, False]


def test_a_slow_object_is_not_at_rest_until_it_is_stable(solids, monkeypatch):
    monkeypatch.setattr(physics, "_STILL", np.inf)
    assert is_stable(collision_hull(solids.mesh("cube", 0)), drops(solids, "cube")).all()


def test_a_hull_is_small_and_centred_on_its_centroid():
    hull = collision_hull(cylinder(0.4, 1, top=0).to_mesh())
    assert len(hull) <= 160
    assert hull[:, 2].min() == pytest.approx(-0.25, abs=1e-3)


def test_a_drop_does_not_depend_on_earlier_ones(solids):
    first = drops(solids, "slab")
    drops(solids, "ball")
    assert drop(collision_hull(solids.mesh("slab", 0)), 7).tolist() == first[7].tolist()


def test_memory_stays_flat_over_many_drops(python):
    code = """
from lsme_env.scenes.modelling import box
from lsme_env.scenes.physics import collision_hull, drop
hull = collision_hull(box(1, 1, 1, round=0.2).to_mesh())
for number in range(2200):
    drop(hull, number)
    if number in (200, 2199):
        print(open("/proc/self/statm").read().split()[1])
"""
    before, after = map(int, python("-c", code).stdout.split())
    assert (after - before) * 4096 < 2**21


def test_memory_stays_flat_over_many_pybullet_frames(python):
    code = """
from lsme_env.config import Config
from lsme_env.live_task import LiveTask
task = LiveTask(Config.from_arguments("LSME-v0", renderer="pybullet", image_size=32))
scene = task.trial(task.episode(0), 0).scene
for number in range(60):
    task.picture(scene)
    if number in (9, 59):
        print(open("/proc/self/statm").read().split()[1])
"""
    before, after = map(int, python("-c", code).stdout.split())
    assert (after - before) * 4096 < 2**23


def test_closing_a_client_twice_leaves_others_connected():
    first = bullet.World()
    first.close()
    second = bullet.World()
    first.close()
    assert second.isConnected()


def test_without_pybullet_the_error_says_where_to_get_it(monkeypatch):
    monkeypatch.setattr(bullet, "find_spec", lambda name: None)
    with pytest.raises(UserError, match="conda-forge"):
        bullet.pybullet.__wrapped__()


def test_a_prepared_set_is_played_with_nothing_built_or_dropped(tmp_path, python, empty_cache):
    category_folder(tmp_path / "meshes", 4, 2)
    assert (
        python("-m", "lsme_env.cli", "prepare", "--objects", "meshes").stdout
        == "8 objects are in the cache\n"
    )
    code = """
import gymnasium as gym
from lsme_env.scenes import objects
from lsme_env.scenes.folders.store import MeshFile
objects.drop = MeshFile._import = None
env = gym.make("LSME-v0", objects="meshes", n_way=2, n_objects=2, image_size=48, backdrop="plain")
env.reset(seed=0)
print([env.step((0, 0, 0))[2] for _ in range(17)][-1])
"""
    assert python("-c", code).stdout == "True\n"
