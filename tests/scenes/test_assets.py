"""The user's own HDRIs and floors."""

import gymnasium as gym
import numpy as np
import OpenImageIO
import pytest
from mesh_files import BLUE, GREEN, swatch, write

from lsme_env.scenes.backdrops import TOWARD_SUN, stage
from lsme_env.scenes.backdrops.assets import find_floors
from lsme_env.scenes.scene import Backdrop


def write_hdri(path, light):
    path.parent.mkdir(exist_ok=True)
    assert OpenImageIO.ImageBuf(np.ascontiguousarray(light, np.float32)).write(str(path))
    return str(path)


def red_sky(gain=1.0):
    """With a sun above +y."""
    light = np.tile((1.0, 0.1, 0.1), (64, 128, 1))
    light[14:18, 30:34] = 500
    return gain * light


@pytest.mark.parametrize("name", ["a.hdr", "a.EXR"])
def test_an_hdri_sets_the_walls_and_the_light_at_any_exposure(tmp_path, name):
    dim, bright = (
        stage(Backdrop(room=write_hdri(tmp_path / name, red_sky(gain)), light_elevation_deg=0))
        for gain in (0.01, 50)
    )
    assert dim.light[TOWARD_SUN] == pytest.approx([0, 1, 0], abs=0.05)
    assert dim.walls.mean_rgb == pytest.approx(bright.walls.mean_rgb, abs=0.02)
    assert dim.walls.mean_rgb[0] > 3 * dim.walls.mean_rgb[1]


def test_only_colour_maps_are_floors(tmp_path):
    wanted = [
        "Planks001/Planks001_1K-JPG_Color.jpg",
        "kitchen.PNG",
        "poly/rough_wood_diff_1k.png",
        "sheet_metal.jpg",
    ]
    others = [
        f"Planks001/Planks001{end}.jpg" for end in ("", "_1K-JPG_NormalGL", "_1K-JPG_Roughness", "_PREVIEW")
    ]
    for name in (
        wanted
        + others
        + [f"poly/rough_wood_{kind}_1k.png" for kind in ("nor_gl", "arm", "disp", "rough", "mask")]
    ):
        write(tmp_path / name, swatch(GREEN))
    assert find_floors(tmp_path) == tuple(str(tmp_path / name) for name in wanted)


def test_backdrops_show_move_nothing_and_follow_their_files(tmp_path):
    def first(**backdrop):
        return gym.make("LSME-CategSObj-v0", image_size=64, **backdrop).reset(seed=1)[0]

    write_hdri(tmp_path / "sky/a.hdr", red_sky())
    for channel, colour in ((1, GREEN), (2, BLUE)):
        write(tmp_path / "floors/a.png", swatch(colour))
        own = first(hdris=tmp_path / "sky", floors=tmp_path / "floors")
        assert np.median(own["image"][[0, -1]], axis=1).argmax(axis=1).tolist() == [0, channel]
    assert np.array_equal(own["masks"], first()["masks"])


@pytest.mark.parametrize(
    ("argument", "make", "message"),
    [
        ("hdris", lambda root: None, "has no .hdr or .exr"),
        ("hdris", lambda root: write(root / "a.exr", "text"), "a.exr is damaged"),
        ("hdris", lambda root: write_hdri(root / "a.exr", np.ones((8, 8, 3))), "twice as wide"),
        (
            "hdris",
            lambda root: write(root / "a.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 10000 +X 20000\n"),
            "a.hdr",
        ),
        ("floors", lambda root: None, "has no colour pictures"),
        ("floors", lambda root: write(root / "a.png", "text"), "a.png cannot be used"),
    ],
)
def test_a_bad_backdrop_is_named_when_the_env_is_made(tmp_path, argument, make, message):
    make(tmp_path)
    with pytest.raises(ValueError, match=message):
        gym.make("LSME-v0", **{argument: tmp_path})
