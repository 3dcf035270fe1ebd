import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from lsme_env.agents.privileged import Oracle
from lsme_env.board.analysis import compare, findings
from lsme_env.board.submitting import submit
from lsme_env.board.verifying import verify

SMALL = {"split": "val", "image_size": 64, "episodes": 12, "n_way": 10}


class Wrong(Oracle):
    """It calls one category by word 0, or if that is right, by word 1."""

    def __init__(self, category):
        self.category = category

    def act(self, observation):
        row, column, word = super().act(observation)
        return (
            row,
            column,
            int(word == 0) if self._key.categories[self._key.target - 1] == self.category else word,
        )


def entered(agent, path, **arguments):
    submit(agent, path, {"name": path}, **SMALL | arguments)
    return verify(path)


def test_a_weakness_for_one_category_is_sure_over_episodes_and_unsure_over_categories(lsme):
    best = entered(Oracle(), "best.json")
    category = best.replay.episodes[0].categories[0]
    wrong = entered(Wrong(category), "wrong.json", episodes=14)
    seeds, differences = compare(best, wrong)
    gaps = [1 - record.scores["lsa"] for record in wrong.records[:12]]
    lsa = differences["lsa"]
    assert (seeds, lsa.mean, lsa.ci95) == (
        range(12),
        pytest.approx(np.mean(gaps)),
        pytest.approx(1.96 * np.std(gaps, ddof=1) / 12**0.5),
    )
    assert lsa.by_categories[0] == 0 < lsa.mean - lsa.ci95 < lsa.mean + lsa.ci95 < lsa.by_categories[1]
    assert differences["sa"] == (1, 1, 0, 0, (0, 0))
    assert f"{100 * lsa.mean:+.1f}" in lsme("compare best.json wrong.json").stdout
    assert json.loads(lsme("compare wrong.json best.json --json").stdout)["lsa"]["mean"] == -lsa.mean

    found = findings(wrong)
    (worst, tally), *others = found["lsa"].by_category.items()
    assert (worst, tally.mean, {one.mean for _, one in others}, found["sa"].confusions) == (
        category,
        0,
        {1},
        [],
    )
    said = Counter(
        (category, episode.categories[answer.action[2]])
        for episode, record in zip(wrong.replay.episodes, wrong.records, strict=True)
        for answer in record.answers
        if answer.correct is False
    )
    assert {(meant, other): times for meant, other, times in found["lsa"].confusions} == said
    assert sum(one.trials for one in found["lsa"].by_occlusion.values()) == 14 * 15
    assert len(found["lsa"].by_occlusion) == 4


def test_an_object_alone_is_never_hidden_and_the_page_has_its_mistakes(lsme):
    lsme("evaluate random --env LSME-CategSObj-v0 --split val --image-size 64 --episodes 2 --out e.json")
    found = json.loads(lsme("report e.json --json").stdout)["lsa"]
    assert list(found["by_occlusion"]) == ["under 5%"]
    assert Path("e.html").read_text().count("data:image/jpeg") == 2 * 8
    assert "e.html exists" in lsme("report e.json", 2).stderr


def test_boxes_are_compared_and_reported_and_other_trials_are_not_compared(lsme):
    small = "--split val --image-size 64 --episodes 2"
    for name in ("oracle", "random"):
        lsme(f"evaluate {name} --env LSME-Localize-v0 {small} --out {name}.json")
    differences = json.loads(lsme("compare oracle.json random.json --json").stdout)
    assert (differences["map50"]["by_categories"], differences["f1"]["by_categories"][0] > 0) == (None, True)
    assert "→" in lsme("report random.json").stdout
    lsme(f"evaluate random {small} --out other.json")
    lsme(f"evaluate random {small} --seed 2 --out later.json")
    assert "env is LSME-Localize-v0 and LSME-v0" in lsme("compare oracle.json other.json", 2).stderr
    assert "no episode in common" in lsme("compare other.json later.json", 2).stderr
