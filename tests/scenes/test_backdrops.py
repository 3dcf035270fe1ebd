"""The generated floors and rooms."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest

from lsme_env.scenes.backdrops import layouts
from lsme_env.scenes.backdrops.colour import linear, to_srgb
from lsme_env.scenes.backdrops.floors import N_FLOORS, floor_image
from lsme_env.scenes.backdrops.rooms import N_ROOMS, ROOM_SIDE, WALL_HEIGHT, room

cached_floor = cache(floor_image)
cached_room = cache(room)


def column_steps(image: np.ndarray) -> np.ndarray:
    """The mean change from each column to the next. The last entry is the step across the seam."""
    return np.abs(np.roll(image, -1, axis=1).astype(np.int16) - image).mean(axis=(0, 2))


def test_srgb_survives_a_round_trip() -> None:
    for level in range(256):
        assert to_srgb(linear(f"{level:02x}" * 3)).tolist() == [level] * 3


@pytest.mark.parametrize("index", range(N_FLOORS))
def test_floor_is_textured_and_leaves_room_for_lighting(index: int) -> None:
    image = cached_floor(index)
    assert (image.shape, image.dtype) == ((512, 512, 3), np.uint8)
    assert 60 < image.mean() < 225
    assert image.std(axis=(0, 1)).mean() > 3


@pytest.mark.parametrize("index", range(N_FLOORS))
def test_floor_seams_are_no_sharper_than_its_inside(index: int) -> None:
    image = cached_floor(index)
    for turned in (image, image.swapaxes(0, 1)):
        steps = column_steps(turned)
        assert steps[-1] <= 1.25 * steps[:-1].max()


def test_pieces_carry_on_across_the_seams() -> None:
    rng = np.random.default_rng(0)
    for layout in (
        layouts.planks(rng, 8, 2),
        layouts.bricks(4, 2),
        layouts.diamonds(2),
        layouts.herringbone(8, 4),
        layouts.chevrons(8, 4),
        layouts.hexagons(1),
        layouts.octagons(4),
        layouts.flagstones(rng, 4),
    ):
        for axis in (0, 1):
            changes = layout.piece != np.roll(layout.piece, 1, axis)
            assert layout.inset[changes].max() < 2.5, "pieces may only change at a joint"


@pytest.mark.parametrize("index", range(N_ROOMS))
def test_room_wraps_round_and_has_detail_low_on_every_wall(index: int) -> None:
    walls = cached_room(index).walls
    assert (walls.shape, walls.dtype) == ((128, 1024, 3), np.uint8)
    assert column_steps(walls)[-1] < 4
    for wall in np.split(walls[-55:], 4, axis=1):
        seen = wall[:, 50:-50]
        assert 50 < seen.mean() < 220
        assert seen.std(axis=1).mean() > 10


@pytest.mark.parametrize("index", range(N_ROOMS))
def test_window_deg_points_at_a_window(index: int) -> None:
    painted = cached_room(index)
    wall, off_axis_deg = divmod((painted.window_deg + 45) % 360, 90)
    column = int(256 * (wall + (1 + np.tan(np.radians(off_axis_deg - 45))) / 2))
    # This band is above the lamps, so only glass can be so bright.
    top, bottom = (round(128 * (1 - z / WALL_HEIGHT)) for z in (1.9, 1.4))
    reach = round(256 * 0.6 / ROOM_SIDE)
    band = painted.walls[top:bottom]
    assert np.median(band[:, column - reach : column + reach]) > max(235, np.median(band) + 15)
    assert max(painted.light_rgb) == 1
    assert min(painted.light_rgb) > 0.7


def test_backdrops_are_deterministic() -> None:
    for index in (0, 5, 18):
        np.testing.assert_array_equal(floor_image(index), cached_floor(index))
        np.testing.assert_array_equal(room(index).walls, cached_room(index).walls)


def test_backdrops_all_differ() -> None:
    floors = [cached_floor(index)[::8, ::8].astype(int) for index in range(N_FLOORS)]
    rooms = [cached_room(index).walls[::4, ::4].astype(int) for index in range(N_ROOMS)]
    for images in (floors, rooms):
        assert min(np.abs(a - b).mean() for a, b in combinations(images, 2)) > 10


@pytest.mark.parametrize("index", [-1, 25])
def test_an_index_out_of_range_is_refused(index: int) -> None:
    with pytest.raises(ValueError, match=r"floor index must be in \[0, 25\)"):
        floor_image(index)
    with pytest.raises(ValueError, match=r"room index must be in \[0, 25\)"):
        room(index)
