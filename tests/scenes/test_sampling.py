import itertools
import json

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial.transform import Rotation

from lsme_env.scenes import sampling
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.sampling import MAX_OBJECTS, least_pixels, sample_scene
from lsme_env.scenes.scene import Scene
from lsme_env.scenes.streams import Stream
from lsme_env.scenes.toys.catalogue import Toys


def placed(objects, placement):
    points = placement.scale * objects.mesh(placement.category, placement.instance).vertices.T.astype(float)
    return Rotation.from_quat(placement.quat_xyzw).apply(points) + placement.position


def separable(a, b):
    """Whether some plane has all of `a` on one side and all of `b` on the other."""
    rows = np.concatenate(
        [np.pad(a, ((0, 0), (0, 1)), constant_values=1), -np.pad(b, ((0, 0), (0, 1)), constant_values=1)]
    )
    return linprog(np.zeros(4), rows, -np.ones(len(rows)), bounds=(None, None)).success


@pytest.mark.parametrize(("count", "scenes"), [(1, 20), (3, 100), (6, 10), (MAX_OBJECTS, 4)])
def test_scenes_keep_every_rule(solids, count, scenes):
    raster, spread = Raster(solids, 224), np.sqrt(max(count, 3) / 3)
    instances = [
        (name, 0) for name in itertools.islice(itertools.cycle(["cube", "slab", "crate", "rod"]), count)
    ]
    for seed in range(scenes):
        scene = sample_scene(raster, instances, "dropped", Stream("test") / seed)
        assert [(p.category, p.instance) for p in scene.placements] == instances
        assert np.bincount(raster.render(scene).masks.ravel(), minlength=count + 1)[1:].min() >= 30

        eye, centres = np.array(scene.camera.position), np.array([p.position[:2] for p in scene.placements])
        assert 1.0 <= np.hypot(*eye[:2]) / spread < 1.1
        assert 0.3 <= eye[2] / spread < 0.5
        assert np.linalg.norm(scene.camera.target - np.append(centres.mean(axis=0), 0)) <= 0.01
        assert np.abs(centres).max() <= spread / 2
        assert all(0.35 <= p.scale < 0.45 for p in scene.placements)
        assert all(np.linalg.norm(a - b) >= 0.4 for a, b in itertools.combinations(centres, 2))
        bodies = [placed(solids, p) for p in scene.placements]
        assert all(separable(a, b) for a, b in itertools.combinations([*bodies, eye[None]], 2))


@pytest.mark.parametrize("pose", ["fixed", "upright", "dropped"])
def test_nothing_floats_or_sinks(pose):
    raster = Raster(Toys(), 64)
    for seed in range(10):
        scene = sample_scene(raster, [("cat", 0), ("chair", 1), ("apple", 2)], pose, Stream("test") / seed)
        for placement in scene.placements:
            assert placed(Toys(), placement)[:, 2].min() == pytest.approx(0, abs=1e-6)
            assert (placement.quat_xyzw[:2] == (0, 0)) == (pose != "dropped")
            assert (placement.quat_xyzw == (0, 0, 0, 1)) == (pose == "fixed")


def test_the_visible_minimum_scales_by_area():
    assert [least_pixels(size) for size in (32, 64, 224, 448)] == [1, 3, 30, 120]


def test_the_backdrop_does_not_depend_on_the_objects(solids):
    one, other = (
        sample_scene(Raster(solids, 64), [(name, 0)] * 3, "dropped", Stream("test"))
        for name in ("cube", "rod")
    )
    assert one.backdrop == other.backdrop


def test_a_scene_survives_json(solids):
    scene = sample_scene(Raster(solids, 64), [("cube", 0), ("rod", 0)], "dropped", Stream("test"))
    assert Scene.from_dict(json.loads(json.dumps(scene.to_dict()))) == scene


def test_a_hopeless_layout_names_the_stream_and_the_cure(solids, monkeypatch):
    monkeypatch.setattr(sampling, "least_pixels", lambda size: size * size)
    with pytest.raises(UserError, match=r"episode/5.*lower n_objects"):
        sample_scene(Raster(solids, 64), [("cube", 0)] * 3, "upright", Stream("episode") / 5)


@pytest.mark.parametrize(
    ("instance", "pose", "message"),
    [
        (("dog", 0), "drop", "pose must be"),
        (("dogg", 0), "dropped", "no category 'dogg'"),
        (("dog", 40), "dropped", "from 0 to 39"),
    ],
)
def test_a_wrong_object_or_pose_is_named(instance, pose, message):
    with pytest.raises(UserError, match=message):
        sample_scene(Raster(Toys(), 64), [instance], pose, Stream("test"))
