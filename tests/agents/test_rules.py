import numpy as np

from lsme_env.agents.bank import Bank
from lsme_env.agents.rules import LeastFamiliar, Sightings
from lsme_env.agents.weighing import Weighing

AXES = np.eye(8, dtype=np.float32)


def seen(*features, areas=None):
    features = np.array(features)
    return Sightings(
        features / np.linalg.norm(features, axis=1, keepdims=True), np.array(areas or [0.05] * len(features))
    )


def bank(*features, categories=None):
    return lambda: Bank(seen(*features).features, np.array(categories or range(len(features))))


def test_the_papers_rule_picks_the_least_familiar_and_names_by_the_nearest():
    x, y, z = AXES[:3]
    rule = LeastFamiliar(bank(x, x, x, y))
    # By mean similarity to the bank, y would be the least familiar.
    heard = [rule.hear(4, seen(x, y, 0.6 * x + 0.8 * z)), rule.hear(1, seen(y))]
    assert [one.chosen for one in heard] == [2, 0]
    assert (rule.name(heard, seen(z)), rule.name(heard, seen(0.8 * y + 0.6 * z))) == (4, 1)


def test_weighing_recovers_from_a_wrong_guess_where_the_papers_rule_cannot():
    known, (one, other, third) = bank(*AXES[:4].repeat(3, axis=0)), AXES[4:7]
    for rule, answer in ((Weighing(known), 0), (LeastFamiliar(known), 1)):
        heard = [rule.hear(0, seen(one, other, AXES[0])), rule.hear(1, seen(third + 0.2 * other, AXES[1]))]
        assert [each.chosen for each in heard] == [0, 0]
        assert rule.name(heard, seen(other)) == answer


def test_weighing_never_names_a_query_after_a_plainly_familiar_object():
    rule = Weighing(bank(*AXES[:4].repeat(3, axis=0)))
    heard = [rule.hear(0, seen(AXES[4], AXES[0])), rule.hear(1, seen(AXES[5], AXES[1]))]
    assert rule.name(heard, seen(AXES[0] + 0.6 * AXES[5])) == 1


def test_of_two_strange_sights_the_speck_is_not_the_referent():
    assert Weighing(bank(*AXES[:4])).hear(0, seen(AXES[4], AXES[5], areas=[0.001, 0.05])).chosen == 1


def test_labels_teach_which_differences_leave_a_kind_familiar():
    size, shape, rest = AXES[:3]
    features = [3 * rest + a * size + b * shape for a in (-1, 1) for b in (-1, 1) for _ in range(3)]
    scene = seen(3 * rest + 2 * size + 0.3 * shape, 3 * rest + 0.3 * size + 2 * shape)
    by_size, by_shape = (
        bank(*features, categories=[0] * 6 + [1] * 6),
        bank(*features, categories=[0, 0, 0, 1, 1, 1] * 2),
    )
    # The novel one is that which lies between the kinds.
    assert (Weighing(by_shape).hear(0, scene).chosen, Weighing(by_size).hear(0, scene).chosen) == (0, 1)
    blind = [Weighing(one, labelled=False).hear(0, scene).log_weights for one in (by_size, by_shape)]
    assert np.array_equal(*blind)
