from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsme_env.lab import stimuli, things
from lsme_env.lab.design import trial_counts
from lsme_env.lab.reading import STUDIES, design_of, read_design
from lsme_env.lab.roles import FAMILIAR, RELATIVES
from lsme_env.lab.schedule import COHORT, Schedule
from lsme_env.lab.things import TOYS, Thing, n_plans, relative
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.nonsense import catalogue as nonsense
from lsme_env.scenes.toys import catalogue as toys
from lsme_env.scenes.toys.index import family_of


def steps(*rows, seed=0, **design):
    return Schedule(design_of({"title": "", "trials": list(rows)} | design)).child(seed).steps


@pytest.mark.parametrize("study", STUDIES)
def test_a_child_follows_from_its_seed_and_never_sees_an_object_twice_at_once(study):
    design = read_design(study)
    one, other = Schedule(design), Schedule(design)
    other.child(COHORT)
    children = [one.child(seed) for seed in range(6)]
    assert children == [other.child(seed) for seed in range(6)]
    assert children[0].steps != other.child(COHORT).steps
    assert {child.group for child in children} == set(design.group_names)
    assert all(len(set(step.things)) == len(step.things) for child in children for step in child.steps)
    assert design.notes and all(finding.source for finding in design.people)


def test_sides_objects_and_words_are_counterbalanced():
    schedule = Schedule(design_of({"title": "", "trials": [{"target": "novel1-5", "others": "familiar1-5"}]}))
    children = [schedule.child(seed).steps for seed in range(10)]
    for trial in zip(*children, strict=True):
        assert Counter(step.target for step in trial) == {0: 5, 1: 5}
        assert set(Counter(step.things[step.target] for step in trial).values()) == {2}
        assert set(Counter(step.words for step in trial).values()) == {2}
    pairs = Counter((step.words, step.things[step.target]) for child in children for step in child)
    assert len(pairs) == 25 and set(pairs.values()) == {2}
    assert all(sum(step.target for step in child) in (2, 3) for child in children)


@pytest.mark.parametrize("conditions", ["aaaaaa", "abcdef", "aabbcc"])
def test_sides_are_balanced_for_each_child_when_each_row_is_one_trial(conditions):
    rows = [
        {"target": f"novel{n + 1}", "others": "cup", "condition": one} for n, one in enumerate(conditions)
    ]
    sides = [tuple(step.target for step in steps(*rows, seed=seed)) for seed in range(20)]
    assert all(sum(child) == 3 for child in sides) and len(set(sides)) > 4
    assert all(sum(trial) == 10 for trial in zip(*sides, strict=True))
    assert conditions != "aabbcc" or all(child[0] != child[1] for child in sides)


def test_any_toy_that_a_design_names_is_familiar_and_a_lone_role_still_changes():
    schedule = Schedule(
        design_of({"title": "", "trials": [{"target": "banana", "others": "novel1, familiar1"}]})
    )
    children = [schedule.child(seed) for seed in range(3)]
    assert all(
        one.vocabulary["banana"] == "banana" and one.steps[0].cell[2] == "familiar" for one in children
    )
    assert len({thing for one in children for thing in one.steps[0].things}) == 7


def test_yu_and_smith_show_each_pair_six_times_with_words_in_no_telling_order():
    schedule = Schedule(read_design("yu-smith-2007"))
    for seed, size in enumerate((2, 3, 4)):
        said = [step for step in schedule.child(seed).steps if step.task == "say"]
        pairs = Counter(
            (word, step.things[i]) for step in said for word, i in zip(step.words, step.targets, strict=True)
        )
        assert len(said) == 108 // size and len(pairs) == 18 and set(pairs.values()) == {6}
    orders = Counter(step.targets for seed in range(0, 60, 3) for step in schedule.child(seed).steps[:54])
    assert orders[0, 1] / orders.total() == pytest.approx(0.5, abs=0.05)


def test_a_sequence_keeps_its_turns_together_and_a_wait_is_never_crossed():
    rows = (
        {"sequence": "a", "task": "teach", "target": "novel1-3", "repeat": 2},
        {"sequence": "a", "target": "novel4-6", "others": "novel1-3"},
        {"task": "wait", "minutes": 2},
        {"target": "novel1-3", "others": "dog", "feedback": True, "position": 2},
    )
    for seed in range(8):
        made = steps(*rows, seed=seed, shuffle=True)
        assert [step.task for step in made] == ["teach", "teach", "choose"] * 3 + ["choose", "teach"] * 3
        assert all(
            made[i].things == made[i + 1].things and made[i].things[0] in made[i + 2].things
            for i in (0, 3, 6)
        )
        assert [step.delay_min for step in made] == [0] * 9 + [2] + [0] * 5
        assert all(step.target == 1 for step in made[9:]) and made[9].things == made[10].things


def test_an_object_keeps_its_last_word_and_may_have_two():
    made = steps(
        {"word": "Husky", "task": "teach", "target": "dog"},
        {"target": "dog:sub1", "others": "cat"},
        {"word": "DOG", "target": "dog", "others": "cat"},
        {"word": "husky", "task": "judge", "others": "cat"},
        {"word": "husky", "task": "judge", "target": "novel1"},
        {"target": "novel1", "others": "apple"},
        words=["husky", "orp"],
    )
    assert [step.words[0] for step in made] == ["Husky", "Husky", "dog", "Husky", "Husky", "orp"]
    assert [step.cell[2] for step in made] == ["novel", "novel", "familiar", "novel", "novel", "novel"]
    assert made[3].target is None and made[3].prompt == "Is this a Husky?"


def test_vocabularies_vary_within_their_range_and_each_language_has_its_own():
    lewis = Schedule(read_design("lewis-2020-1"))
    assert {len(lewis.child(seed).vocabulary) for seed in range(150)} == set(range(20, 37))
    third = Schedule(read_design("byers-heinlein-2009")).child(2)
    assert len(third.vocabulary) == 60 and 20 < len(set(third.vocabulary.values())) <= len(FAMILIAR)


def test_every_toy_has_all_its_relatives():
    assert (things.N_TOY_INSTANCES, things.N_NOVEL_INSTANCES) == (toys.N_INSTANCES, nonsense.N_INSTANCES)
    assert len(nonsense.SPLITS["train"]) == stimuli._N_NOVEL
    for toy in TOYS:
        for thing in (Thing(toy, 8), Thing(toy, 39)):
            kin = {
                way: {relative(thing, way, n + 1) for n in range(count)} - {thing}
                for way, count in RELATIVES.items()
            }
            assert {way: len(some) for way, some in kin.items()} == RELATIVES
            plans = {way: {(one.instance - thing.instance) % n_plans(toy) for one in kin[way]} for way in kin}
            assert plans["sub"] == {0} and 0 not in plans["basic"]
            assert all(
                one.category != toy and family_of(one.category) == family_of(toy) for one in kin["super"]
            )


_POOL = st.builds(
    lambda each, first, extra: f"{each} of novel{first}-{first + extra}",
    *(st.integers(1, n) for n in (2, 4, 6)),
)


@given(st.lists(_POOL, min_size=1, max_size=2), st.lists(_POOL, max_size=3), st.integers(1, 3), st.booleans())
def test_any_row_that_is_accepted_can_be_dealt(targets, others, repeat, in_sequence):
    row = {
        "task": "say",
        "target": targets,
        "others": others,
        "repeat": repeat,
        "sequence": "a" * in_sequence,
    }
    try:
        design = design_of({"title": "", "trials": [row, {"target": "dog", "others": "cat"}]})
    except UserError as error:
        assert "row 1" in str(error)
        return
    for seed in range(5):
        made = Schedule(design).child(seed).steps
        assert len(made) == sum(trial_counts(design.runs("")).values())
        assert all(len(set(step.things)) == design.trials[0].n_shown for step in made[:-1])
