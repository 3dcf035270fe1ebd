import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.ndimage import distance_transform_edt

from lsme_env.pointing import nearest, point_at, select


@pytest.mark.parametrize(
    ("point", "number"),
    [((50, 50), 1), ((50, 46), 1), ((50, 45), 0), ((47, 47), 0), ((47, 48), 1), ((50, 54), 2), ((0, 0), 0)],
)
def test_a_point_within_two_percent_of_the_width_selects_the_nearest_object(point, number):
    masks = np.zeros((200, 200), np.uint8)
    masks[50, 50], masks[50, 56] = 1, 2
    assert select(masks, *point) == number


def test_nearest_reaches_across_the_frame_but_finds_nothing_in_an_empty_one():
    masks = np.zeros((50, 50), np.uint8)
    assert (nearest(masks, 0, 0), point_at(masks, 1)) == (0, (-1, -1))
    masks[49, 49] = 3
    assert nearest(masks, 0, 0) == 3


@given(arrays(np.uint8, (7, 7), elements=st.integers(0, 2)))
def test_the_cue_is_about_as_deep_inside_as_any_point(blocks):
    blocks[0, 0] = 1
    masks = np.kron(blocks, np.ones((5, 5), np.uint8))
    depth = distance_transform_edt(np.pad(masks == 1, 1))[1:-1, 1:-1]
    assert depth[point_at(masks, 1)] >= 0.9 * depth.max()
