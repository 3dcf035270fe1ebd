import numpy as np
import pytest

from lsme_env.agents.localizing.blend import Blend
from lsme_env.agents.localizing.matching import Found, Shot, Sight, TokenMatching, fused, support_token
from lsme_env.agents.localizing.owl import Tokens
from lsme_env.agents.localizing.patches import pooled
from lsme_env.agents.rules import unit

X, Y, Z, W = np.eye(4, dtype=np.float32)
WHOLE, LEFT, RIGHT = np.array([[0, 0, 1, 1], [0, 0, 0.5, 1], [0.5, 0, 1, 1]])


def tokens(*pairs):
    boxes, features = map(np.array, zip(*pairs, strict=True))
    return Tokens(boxes, unit(features), np.zeros(len(boxes)), np.zeros(len(boxes)))


def wide(share):
    return np.array([0, 0, share, 1])


def test_the_support_token_is_the_least_typical_of_those_near_the_best_box():
    seen = tokens((wide(0.9), X), (wide(0.85), X), (wide(0.73), Y), (wide(0.71), -X), *[(wide(0.1), Y)] * 9)
    assert support_token(seen, WHOLE, "candidates") == pytest.approx(Y)
    assert support_token(seen, WHOLE, "all") == pytest.approx(X)


def test_of_two_candidates_the_better_box_wins_and_with_no_overlap_the_nearest():
    pair = (wide(0.9), X + 0.3 * Z), (wide(1), Y + 0.7 * Z)
    for seen in (tokens(*pair), tokens(*pair[::-1])):
        assert support_token(seen, WHOLE, "candidates")[1] > 0
    assert support_token(tokens((wide(0.1), X), (wide(0.4), Y)), RIGHT, "all") == pytest.approx(Y)


def test_scores_are_cosines_with_the_mean_of_the_shots_and_overlapping_boxes_are_suppressed():
    method = TokenMatching("candidates")
    method.learn(Sight(tokens((LEFT, X), (RIGHT, Z)), None), [Shot(0, LEFT), Shot(1, RIGHT)])
    method.learn(Sight(tokens((LEFT, Y)), None), [Shot(0, LEFT)])
    query = Sight(tokens((LEFT, X), (wide(0.45), X + Y), (RIGHT, 3 * Z + 4 * Y)), None)
    first, second = method.find(query, 0.5, 9)
    assert first.boxes.tolist() == [wide(0.45).tolist(), RIGHT.tolist()]
    assert (*first.scores, second.scores[0]) == pytest.approx((1, 0.8 / 2**0.5, 0.6))
    assert len(next(iter(method.find(query, 1, 9))).boxes) == 3


def test_an_ensemble_averages_what_models_share_and_lowers_what_one_lacks():
    one = Found(np.array([RIGHT, wide(0.4)]), np.array([0.9, 0.6]))
    other = Found(np.array([wide(0.5)]), np.array([0.6]))
    boxes, scores = fused([one, other], 0.5, 9)
    assert (boxes, scores) == (pytest.approx(np.array([wide(0.45), RIGHT])), pytest.approx([0.6, 0.45]))
    assert all(np.allclose(*pair) for pair in zip(fused([one, one], 0.5, 9), one, strict=True))


def test_pooling_weighs_patches_by_the_area_that_the_core_of_a_box_covers():
    patches, boxes = np.array([[X, Y], [Z, W]]), np.array([WHOLE, LEFT, [1, 1, 1, 1], [0.375, 0, 1, 0.5]])
    expected = [(X + Y + Z + W) / 4, (X + Z) / 2, W, X / 8 + 7 * Y / 8]
    assert pooled(patches, boxes) == pytest.approx(np.array(expected))


def test_blend_tells_equal_tokens_apart_by_what_is_inside_and_lowers_a_part():
    part, method = np.array([0.6, 0.1, 0.7, 0.2]), Blend()
    method.learn(Sight(tokens((LEFT, X), (RIGHT, Y)), np.array([[Z, W]])), [Shot(0, LEFT)])
    query = Sight(tokens((LEFT, X), (RIGHT, X + 0.01 * X), (part, X + 0.1 * Y)), np.array([[W, W, Z, Z]]))
    [(boxes, scores)] = method.find(query, 0.5, 9)
    assert boxes == pytest.approx(np.array([RIGHT, part, LEFT]))
    assert 1 - scores[1] > 3 * (1 - scores[0])
