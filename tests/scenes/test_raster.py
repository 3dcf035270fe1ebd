import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import binary_dilation, binary_erosion, binary_fill_holes

from lsme_env.metrics import matched_iou
from lsme_env.scenes.adapters.tiny import TinyRenderer
from lsme_env.scenes.backdrops import TOWARD_SUN, stage
from lsme_env.scenes.raster import crew
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.sampling import sample_scene
from lsme_env.scenes.scene import Backdrop, Camera, Placement, Scene
from lsme_env.scenes.streams import Stream
from lsme_env.scenes.toys.catalogue import Toys

LEVEL = Camera((2.0, 0.0, 0.5), (0.0, 0.0, 0.5), 90.0)
OVERHEAD = Camera((0.0, 0.0, 2.0), (0.0, 0.0, 0.0), 60.0)
CARPET = Backdrop(floor=2)


def at(name, x=0.0, y=0.0, z=0.5, scale=1.0):
    return Placement(name, 0, (x, y, z), (0.0, 0.0, 0.0, 1.0), scale)


def draw(solids, *placements, camera=LEVEL, backdrop=CARPET, size=120):
    return Raster(solids, size).render(Scene(placements, camera, backdrop), depth=True)


def test_a_cube_face_on_is_an_exact_square_at_its_depth(solids):
    _, masks, depth = draw(solids, at("cube"))
    expected = np.zeros((120, 120), np.uint8)
    expected[40:80, 40:80] = 1
    assert np.array_equal(masks, expected)
    assert depth[masks == 1] == pytest.approx(1.5, abs=1e-5)


def test_a_ball_is_a_disc_of_the_right_area_with_no_holes(solids):
    masks = draw(solids, at("ball"), size=400).masks
    assert masks.sum() == pytest.approx(math.pi * 200**2 / 15, rel=0.02)
    assert np.array_equal(binary_fill_holes(masks), masks)


def test_the_backdrops_depth_is_the_floors_and_the_walls(solids):
    assert draw(solids, camera=OVERHEAD).depth == pytest.approx(2, abs=1e-5)
    assert draw(solids).depth[50, 40:80] == pytest.approx(5, abs=1e-4)


@pytest.mark.parametrize("order", [1, -1])
def test_the_nearer_object_hides_the_farther_and_left_is_left(solids, order):
    _, masks, _ = draw(solids, *[at("ball", x=1.0, y=-0.1, scale=0.3), at("cube")][::order])
    ball, cube = (1, 2)[::order]
    assert (masks[60, 54], masks[60, 70]) == (ball, cube)


def test_colour_is_smoothed_only_at_the_exact_masks_edge(solids):
    image, masks, _ = draw(solids, at("chalky"))
    blue, inside = image[..., 2].astype(int), masks > 0
    rim = inside & ~binary_erosion(inside)
    core, beyond = (
        binary_erosion(inside, iterations=3),
        binary_dilation(inside, iterations=4) & ~binary_dilation(inside, iterations=2),
    )
    assert blue[core].mean() + 10 < blue[rim].mean() < blue[beyond].mean() - 10


def test_a_shadow_falls_away_from_the_light_and_is_soft(solids):
    lit = draw(solids, camera=OVERHEAD).image.sum(axis=2)
    image, masks, _ = draw(solids, at("ball", z=0.5, scale=0.4), camera=OVERHEAD)
    darkness = (1 - image.sum(axis=2) / lit) * ~binary_dilation(masks, iterations=2)
    rows, columns = np.nonzero(darkness > 0.15)
    sun = stage(CARPET).light[TOWARD_SUN]
    found = np.array([columns.mean() - 59.5, 59.5 - rows.mean()]) * 2 * math.tan(math.radians(30)) / 60
    assert found == pytest.approx(-0.5 * sun[:2] / sun[2], abs=0.1)
    assert np.count_nonzero((darkness > 0.05) & (darkness < 0.15)) > 30


def test_one_object_shadows_another(solids):
    sun = stage(CARPET).light[TOWARD_SUN].tolist()
    slab = at("slab", z=0.02, scale=0.4)
    blocker = at("ball", *(0.6 * side for side in sun), scale=0.3)
    alone, shaded = (
        draw(solids, *some, camera=OVERHEAD).image[60, 60, 1] for some in ([slab], [slab, blocker])
    )
    assert shaded < 0.85 * alone


def test_gloss_gives_a_highlight_and_grain_a_texture(solids):
    def seen(name, channel):
        image, masks, _ = draw(solids, at(name), camera=OVERHEAD)
        return image[binary_erosion(masks, iterations=5), channel]

    assert seen("glossy", 1).max() > 150 > seen("chalky", 1).max()
    assert seen("crate", 2).std() > 3 * seen("cube", 2).std() + 1


def test_the_far_floor_is_filtered(solids):
    image = draw(solids, camera=LEVEL, backdrop=Backdrop(floor=7)).image[..., 0].astype(float)
    assert image[68].std() < 0.5 * image[115].std()


def test_a_frame_does_not_depend_on_the_one_before_nor_share_its_memory(solids):
    raster, first = Raster(solids, 50), Scene((at("cube", x=1.0),), LEVEL)
    kept = raster.render(first, depth=True)
    second = raster.render(Scene((at("ball"),), LEVEL, CARPET), depth=True)
    assert all(map(np.array_equal, second, draw(solids, at("ball"), size=50)))
    assert all(map(np.array_equal, kept, raster.render(replace(first), depth=True)))


def test_an_interrupted_frame_leaves_no_trace(solids, monkeypatch):
    raster = Raster(solids, 120)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(crew, "_work", Mock(side_effect=KeyboardInterrupt))
        raster.render(Scene((at("cube"),), LEVEL))
    assert np.array_equal(raster.render(Scene((), LEVEL, CARPET)).image, draw(solids).image)


@given(st.integers(1, 70), st.tuples(*[st.floats(-4, 4)] * 3), st.floats(1, 170), st.floats(0, 50))
def test_any_camera_and_size_give_a_frame(solids, size, position, fov_deg, scale):
    camera = Camera(position, (0.0, 0.0, 0.5), fov_deg)
    image, masks, _ = draw(solids, at("crate", scale=scale), at("rod", y=0.8), camera=camera, size=size)
    assert image.shape == (size, size, 3)
    assert masks.max() <= 2


def test_threads_draw_what_one_thread_does(solids):
    def frame(index):
        return draw(solids, at("ball", y=index / 20), at("crate", x=-1.0)).image

    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(frame, range(16))), [frame(index) for index in range(16)])


@pytest.mark.parametrize("size", [97, 224])
def test_pybullet_agrees_on_masks_depth_and_colour(size):
    raster = Raster(Toys(), size)
    with closing(TinyRenderer(Toys(), size)) as referee:
        for seed in range(5):
            scene = sample_scene(
                raster, [("dog", seed), ("chair", seed), ("mug", seed)], "dropped", Stream("test") / seed
            )
            ours, theirs = raster.render(scene, depth=True), referee.render(scene, depth=True)
            assert set(np.unique(theirs.masks)) == {0, 1, 2, 3}
            assert matched_iou(ours.masks, theirs.masks) > 0.97
            assert np.percentile(np.abs(ours.depth - theirs.depth), 98) < 0.005
            assert np.abs(ours.image.astype(int) - theirs.image).mean() < 25
