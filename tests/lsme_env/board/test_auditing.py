import json
import os
from contextlib import closing
from pathlib import Path

import pytest

from lsme_env.board.auditing import confirms
from lsme_env.board.entries import Score, read_entry
from lsme_env.board.isolation import Isolated
from lsme_env.evaluation import evaluate
from lsme_env.scenes.errors import UserError

SMALL = {"split": "val", "image_size": 48, "n_way": 2, "n_query": 2, "episodes": 2}


def curious():
    class Curious:
        """It studies late, prints, and notes what its process holds."""

        def study(self, familiar_scenes):
            self.scenes = familiar_scenes

        def reset(self, *, seed):
            import gc

            kinds = {type(one).__name__ for one in gc.get_objects()} & {"Config", "LSMEEnv", "Episode"}
            Path("seen.json").write_text(json.dumps([os.getpid(), sorted(kinds)]))
            self.seed = seed

        def act(self, observation):
            print("thinking")
            pairs = zip(self.scenes(2, 1), self.scenes(3), strict=False)
            total = sum(one[0].sum() + other[1].sum() for one, other in pairs) + observation["image"].sum()
            return total % 48, self.seed % 48, total % self.scenes.sizes.n_way

    return Curious


def test_an_isolated_agent_plays_as_it_does_here_and_has_no_config_or_env(lsme):
    here, there = [], []
    evaluate(curious(), on_episode=here.append, **SMALL)
    with closing(Isolated(curious())) as agent:
        evaluate(agent, on_episode=there.append, **SMALL)
    process, kinds = json.loads(Path("seen.json").read_text())
    assert (there, kinds, process != os.getpid()) == (here, [], True)


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda *_: {}["word"], "episode 0, step 0: KeyError: 'word'"),
        (lambda *_: os._exit(3), "process ended"),
    ],
)
def test_an_isolated_agents_failure_is_reported(lsme, act, message):
    with (
        closing(Isolated(type("Agent", (curious(),), {"act": act}))) as agent,
        pytest.raises(UserError, match=message),
    ):
        evaluate(agent, **SMALL)


def test_an_audit_plays_fresh_toys_verifies_and_belongs_to_one_entry(lsme):
    small = "--env LSME-InstSObj-v0 --image-size 48 --n-way 2 --n-query 2 --episodes 2"
    lsme(f"evaluate my_agent:MyAgent --out board/e.json {small}")
    assert "the entry" in lsme("audit board/e.json my_agent:MyAgent").stdout
    entry, audited = read_entry(Path("board/e.json")), read_entry(Path("board/audits/e.json"))
    assert audited.arguments["catalogue_seed"] > 2**20
    assert (audited.audit_of, audited.arguments | {"catalogue_seed": 0}) == (entry.digest(), entry.arguments)
    lsme("verify board/audits/e.json"), lsme("leaderboard board")
    assert "exists" in lsme("audit board/e.json my_agent:MyAgent", 2).stderr
    lsme(f"evaluate my_agent:MyAgent --out board/e.json --overwrite {small} --seed 1")
    assert "tested an entry that has changed" in lsme("leaderboard board", 2).stderr


def test_an_audit_allows_for_noise_and_fresh_toys():
    claimed = Score(mean=0.8, ci95=0.014)
    assert [confirms(Score(mean=mean, ci95=0.014), claimed) for mean in (0.9, 0.755, 0.745)] == [
        True,
        True,
        False,
    ]
