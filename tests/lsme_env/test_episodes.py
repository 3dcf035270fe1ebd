from collections import Counter

import pytest
from scipy.stats import chisquare

from lsme_env.config import Config
from lsme_env.familiar import FamiliarScenes
from lsme_env.live_task import LiveTask
from lsme_env.scenes.streams import Stream
from lsme_env.scenes.toys.index import SPLITS
from lsme_env.trials import Phase
from lsme_env.words import spellings


def make_task(variant="LSME-v0", **arguments):
    return LiveTask(Config.from_arguments(variant, image_size=48, **arguments))


def trials(task, seed):
    return [task.trial(task.episode(seed), index) for index in range(task.config.n_trials)]


def instances(scenes):
    return {(p.category, p.instance) for scene in scenes for p in scene.placements}


def novel(trials, phase):
    targets = [trial.scene.placements[trial.target - 1] for trial in trials if trial.phase is phase]
    return {(p.category, p.instance) for p in targets}


@pytest.mark.parametrize("split", ["train", "val", "test"])
def test_a_scene_holds_its_words_category_and_otherwise_familiar_ones(split):
    task = make_task(split=split)
    for trial in trials(task, 1000):
        categories = [placement.category for placement in trial.scene.placements]
        assert categories.pop(trial.target - 1) == task.episode(1000).categories[trial.word]
        assert len(set(categories) & set(SPLITS["base"])) == 2
    assert len(set(task.episode(1000).categories) & set(SPLITS[split])) == 5


def test_queries_use_every_instance_that_support_did_not_and_no_other():
    played = trials(make_task("LSME-CategSObj-v0", n_way=2, n_shot=35, n_query=150), 0)
    support, queries = novel(played, Phase.SUPPORT), novel(played, Phase.QUERY)
    assert (len(support), len(queries), support & queries) == (70, 10, set())


def test_instance_recognition_queries_the_support_object_itself():
    played = trials(make_task("LSME-InstSObj-v0", n_shot=2, n_query=40), 0)
    assert novel(played, Phase.SUPPORT) == novel(played, Phase.QUERY)
    assert len(novel(played, Phase.SUPPORT)) == 5


@pytest.mark.parametrize("familiar_instances", ["seen", "unseen"])
def test_familiar_objects_are_all_studied_or_none_is(familiar_instances):
    task = make_task(familiar_instances=familiar_instances)
    studied = instances(task.familiar_scenes(800, 0))
    met = {one for one in instances(trial.scene for trial in trials(task, 0)) if one[0] in SPLITS["base"]}
    assert {category for category, _ in studied} == set(SPLITS["base"])
    assert met & studied == (met if familiar_instances == "seen" else set())


def test_familiar_scenes_are_labelled_by_mask_and_begin_alike_for_any_count():
    scenes = FamiliarScenes(Config.from_arguments("LSME-v0", image_size=48))
    few, more, other = list(scenes(2)), list(scenes(4)), list(scenes(2, seed=1))
    assert [image.tobytes() for image, *_ in few] == [image.tobytes() for image, *_ in more[:2]]
    assert few[0][0].tobytes() != other[0][0].tobytes()
    assert all(masks.shape == (48, 48) and masks.max() == len(names) == 3 for _, masks, names in more)


def test_query_words_and_mask_numbers_are_independent_and_uniform():
    queries = trials(make_task(n_query=1500), 0)[5:]
    counts = Counter((a.word, b.word, b.target) for a, b in zip(queries[::2], queries[1::2], strict=True))
    assert len(counts) == 75
    assert chisquare(list(counts.values())).pvalue > 0.01


def test_support_order_and_word_numbers_tell_nothing_of_categories():
    episodes = [make_task().episode(seed) for seed in range(1000)]
    counts = Counter((episode.support_order[0], episode.categories[0]) for episode in episodes)
    assert len(counts) == 5 * len(SPLITS["train"])
    assert chisquare(list(counts.values())).pvalue > 0.01


@pytest.mark.parametrize(
    "other",
    [{"split": "val"}, {"split": "test", "catalogue_seed": 1}, {"split": "test", "objects": "nonsense"}],
)
def test_a_seeds_answers_elsewhere_tell_nothing_of_the_benchmarks(other):
    benchmark, practice = (
        trials(make_task("LSME-CategSObj-v0", n_query=40, **a), 1000) for a in ({"split": "test"}, other)
    )
    pairs = list(zip(benchmark, practice, strict=True))
    assert sum(a.word == b.word for a, b in pairs) < 20
    assert not any(a.scene.backdrop == b.scene.backdrop for a, b in pairs)


def test_more_queries_leave_the_earlier_trials_as_they_were():
    assert trials(make_task(n_query=5), 4)[:7] == trials(make_task(n_query=2), 4)


@pytest.mark.parametrize("count", [2, 16, 17, 1000])
def test_every_word_has_its_own_spelling(count):
    assert len(set(spellings(count, Stream("test")))) == count
