import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from lsme_env.boxes import answered_boxes, box_action, boxes_of, ious, unsuppressed
from lsme_env.precision import Precision


def test_a_box_holds_whole_pixels_and_is_left_top_right_bottom():
    masks = np.zeros((10, 10), np.uint8)
    masks[2:5, 7], masks[9, 0] = 1, 2
    assert boxes_of(masks, [1, 2, 3]).tolist() == [[0.7, 0.2, 0.8, 0.5], [0, 0.9, 0.1, 1], [0, 0, 0, 0]]


def test_overlaps_have_their_known_values():
    boxes = np.array([[0, 0, 0.5, 1], [0, 0, 1, 1], [0.5, 0.5, 0.5, 0.5]])
    assert ious(boxes, boxes).tolist() == [[1, 0.5, 0], [0.5, 1, 0], [0, 0, 0]]
    assert ious(boxes, boxes, of_first=True)[:2, :2].tolist() == [[1, 1], [0.5, 1]]
    assert ious(boxes, boxes[:0]).shape == (3, 0)


def test_a_suppressed_box_suppresses_no_other():
    chain = np.array([[0, 0, 4, 1], [1, 0, 5, 1], [2, 0, 6, 1]]) / 10
    overlapping = ious(chain, chain) > 0.5
    assert unsuppressed(overlapping, np.array([3, 2, 1]), 9) == [0, 2]
    assert unsuppressed(overlapping, np.array([2, 3, 1]), 9) == [1]
    assert unsuppressed(overlapping, np.array([1, 2, 3]), 1) == [2]


def test_any_two_opposite_corners_make_a_box_and_confidence_0_makes_none():
    boxes, confidences = answered_boxes(box_action(np.array([[1, 0.25, 0.5, 0]]), np.array([0.5]), 3))
    assert (boxes.tolist(), confidences.tolist()) == ([[0.5, 0, 1, 0.25]], [0.5])


def coco(annotations):
    whole = COCO()
    whole.dataset = {
        "images": [{"id": image} for image in range(4)],
        "categories": [{"id": category} for category in (3, 70, 71)],
        "annotations": [one | {"id": n, "area": 1} for n, one in enumerate(annotations, 1)],
    }
    whole.createIndex()
    return whole


ANNOTATIONS = st.fixed_dictionaries(
    {
        "image_id": st.integers(0, 3),
        "category_id": st.sampled_from([3, 70, 71]),
        "bbox": st.tuples(*[st.integers(0, 2)] * 2, *[st.integers(5, 8)] * 2).map(list),
        "iscrowd": st.sampled_from([0, 0, 0, 1]),
        "score": st.sampled_from([0.2, 0.5, 0.9]),
    }
)


@given(st.lists(ANNOTATIONS, max_size=12), st.lists(ANNOTATIONS, max_size=30), st.permutations(range(4)))
def test_image_by_image_gives_what_pycocotools_gives_at_once(truth, found, order):
    precision, referee = Precision(), COCOeval(coco(truth), coco(found), "bbox")
    for image in order:
        precision.add(image, *([one for one in some if one["image_id"] == image] for some in (truth, found)))
    referee.evaluate(), referee.accumulate(), referee.summarize()
    expected = {} if referee.stats[0] < 0 else {"map": referee.stats[0], "map50": referee.stats[1]}
    assert precision.means() == pytest.approx(expected, abs=1e-11)
