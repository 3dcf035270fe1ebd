import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsme_env.metrics import Estimate, matched_iou
from lsme_env.scenes.errors import UserError

TRUTH = np.array([[1, 1, 1, 1, 2, 2, 0, 0]], np.uint8)


@pytest.mark.parametrize(
    ("predicted", "iou"),
    [
        ([0, 0, 0, 0, 0, 0, 0, 0], 0),
        ([5, 5, 5, 5, 5, 5, 0, 0], (4 / 6 + 0) / 2),
        ([1, 1, 2, 2, 3, 3, 3, 3], (2 / 4 + 2 / 4) / 2),
        ([1, 1, 1, 1, 2, 2, 3, 3], 1),
        # Giving the first object its best match would leave the second with none.
        ([7, 8, 8, 8, 8, 8, 0, 0], (1 / 4 + 2 / 5) / 2),
    ],
)
def test_known_ious(predicted, iou):
    assert matched_iou(TRUTH, np.array([predicted])) == pytest.approx(iou)


@given(st.lists(st.integers(1, 2**40), min_size=2, max_size=2, unique=True))
def test_object_numbers_do_not_matter(numbers):
    assert matched_iou(TRUTH, np.array([0, *numbers])[TRUTH]) == 1


@pytest.mark.parametrize("predicted", [np.zeros((2, 2), int), np.zeros((1, 8)), None])
def test_a_map_of_the_wrong_kind_is_refused(predicted):
    with pytest.raises(UserError, match=r"integers of shape \(1, 8\)"):
        matched_iou(TRUTH, predicted)


def test_an_interval_is_1_96_standard_errors():
    assert Estimate.of([0, 1]) == pytest.approx((0.5, 0.98))
    assert Estimate.of([0.25]) == (0.25, None)
