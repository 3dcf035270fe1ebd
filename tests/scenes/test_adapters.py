"""The other renderers draw what `raster` draws."""

from contextlib import closing

import gymnasium as gym
import numpy as np
import pytest
from mesh_files import BLUE, QUADS, RED, category_folder, painted_cube, write
from PIL import Image

from lsme_env.metrics import matched_iou
from lsme_env.scenes import extras
from lsme_env.scenes.registry import load_objects, make_renderer
from lsme_env.scenes.sampling import ROOMS, sample_views
from lsme_env.scenes.streams import Stream


@pytest.mark.parametrize("name", ["pybullet", "pyrender", "cycles"])
def test_masks_depth_and_colours_agree_with_raster(tmp_path, name):
    category_folder(tmp_path, ["box"], 3)
    picture = Image.new("RGB", (32, 32), RED)
    picture.paste(BLUE, (0, 0, 16, 16))
    write(tmp_path / "box/a.png", picture)
    painted_cube(tmp_path / "box/0.obj", "map_Kd a.png", size=(1, 1, 0.8))
    painted_cube(tmp_path / "box/1.obj", "Kd 0.1 0.8 0.1", quads=QUADS[1:], size=(1, 0.6, 0.8))
    objects = load_objects(tmp_path)
    raster = make_renderer("raster", objects, 80)
    scenes = sample_views(raster, [("box", 0), ("box", 1)], "dropped", Stream("a"), ROOMS, 2)
    scenes += sample_views(raster, [("box", 1), ("box", 0), ("box", 1)], "upright", Stream("b"), ROOMS, 1)

    with closing(make_renderer(name, objects, 80)) as renderer:
        for scene in scenes:
            ours, theirs = raster.render(scene, depth=True), renderer.render(scene, depth=True)
            assert np.array_equal(np.unique(theirs.masks), np.unique(ours.masks))
            assert matched_iou(ours.masks, theirs.masks) > 0.97 and np.mean(ours.masks == theirs.masks) > 0.99
            assert np.quantile(np.abs(theirs.depth / ours.depth - 1), 0.95) < 0.01
            on = ours.masks > 0
            assert np.mean(ours.image[on].argmax(axis=1) == theirs.image[on].argmax(axis=1)) > 0.9
            assert np.abs(ours.image.astype(int) - theirs.image).mean() < 30


def test_pyrender_works_in_forked_workers_after_the_parent_has_drawn():
    def make():
        return gym.make("lsme_env:LSME-CategSObj-v0", renderer="pyrender", image_size=32)

    with make() as env, closing(gym.vector.AsyncVectorEnv([make], context="fork")) as envs:
        assert np.array_equal(env.reset(seed=3)[0]["image"], envs.reset(seed=3)[0]["image"][0])


@pytest.mark.parametrize(("name", "extra"), [("pyrender", "pyrender"), ("cycles", "blender")])
def test_a_missing_extra_is_named_when_the_env_is_made(monkeypatch, name, extra):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(ValueError, match=rf"pip install '\.\[{extra}\]'"):
        gym.make("LSME-v0", renderer=name)
