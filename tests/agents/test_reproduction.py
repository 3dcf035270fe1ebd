import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from tiny_models import mean_colour

from lsme_env.agents import make_agent
from lsme_env.agents.reproduction import runner
from lsme_env.agents.reproduction.masking import partly_hidden
from lsme_env.agents.reproduction.report import _as_text, reproduce
from lsme_env.agents.reproduction.runner import Plan
from lsme_env.agents.reproduction.tables import ENCODERS, Run, tables
from lsme_env.evaluation import evaluate
from lsme_env.scenes.errors import UserError

SCENES = {"split": "val", "image_size": 48}


def plan(encoder="tiny_models:MeanColour", **changes):
    encoders = dict.fromkeys(ENCODERS, "none") | {"dinov2-small": encoder}
    del encoders["imagebind"]
    segmenters = {"sam": "none", "dino": "none", "nonsense": "tiny_models:one_object"}
    usual = {
        "episodes": 2,
        "bank_scenes": 2,
        "encoders": encoders,
        "segmenters": segmenters,
        "arguments": SCENES,
    }
    return Plan(**usual | changes)


@pytest.fixture
def played(monkeypatch):
    """The variant, first seed and episodes of each evaluation."""
    calls = []

    def recorded(agent, env, **arguments):
        calls.append((env, arguments["seed"], arguments["episodes"]))
        return evaluate(agent, env, **arguments)

    monkeypatch.setattr(runner, "evaluate", recorded)
    return calls


def test_a_run_has_the_same_published_figures_in_every_table():
    figures = {}
    for table in tables(co3d=False).values():
        for row in table.rows:
            for metric, value in row.published.items():
                assert figures.setdefault((row.run, metric), value) == value
    assert figures[Run("dinov2-small"), "sa"] == 48.16
    assert figures[Run("dinov1-small", "LSME-CategSObj-v0", n_way=10), "lsa"] == 60.73
    assert figures[Run("tuned-dinov2-base", n_way=10, n_shot=5), "lsa"] == 51.72


def test_slow_rows_get_fewer_episodes_unless_all_are_asked_for():
    runs = Run("dinov2-small"), Run("dinov2-base"), Run("dinov2-small", segmenter="sam")
    assert [Plan().episodes_of(run) for run in runs] == [500, 142, 3]
    assert [Plan(full=True).episodes_of(run) for run in runs] == [500] * 3


def test_every_table_is_written_with_the_baselines_scores_and_says_what_is_absent(tmp_path, played):
    text = reproduce(plan(), tmp_path)
    agent = make_agent("baseline", encoder=mean_colour, bank_scenes=2)
    lsa = evaluate(agent, "LSME-SuppAssign-v0", episodes=2, **SCENES).lsa
    assert f"| SuppAssign | dinov2-small | 2 | {100 * lsa.mean:.1f} ± {100 * lsa.ci95:.1f} | 41.3 |" in text
    assert "| LSME | imagebind | absent |  | 38.9 |  | 50.2 |" in text
    assert "needs `--encoder imagebind=…`" in text
    assert "needs `--shapenet FOLDER`" in text
    assert (text.count("\n## "), (tmp_path / "report.md").read_text()) == (8, text)
    assert Image.open(tmp_path / "figure-8.png").width > 500
    assert len(played) == len(list(tmp_path.glob("runs/*.json"))) == 15


def test_it_resumes_and_extends_but_never_serves_another_encoders_scores(tmp_path, played):
    first = reproduce(plan(), tmp_path / "a", ["table-5"])
    assert reproduce(plan(), tmp_path / "a", ["table-5"]) == first
    longer = reproduce(plan(episodes=3), tmp_path / "a", ["table-5"])
    assert played == [("LSME-v0", 0, 2), ("LSME-v0", 2, 1)]
    assert longer == reproduce(plan(episodes=3), tmp_path / "b", ["table-5"])
    reproduce(plan("tiny_models:needs_gradients"), tmp_path / "a", ["table-5"])
    assert played[-1] == ("LSME-v0", 0, 2)

    assert "dinov2-small is tiny\\_models:MeanColour" in first
    assert reproduce(plan(), tmp_path / "a", ["table-7"]).count("\n## ") == 2
    with pytest.raises(UserError, match=r"holds a report on .* a bank of 2 scenes"):
        reproduce(plan(bank_scenes=3), tmp_path / "a")

    [path] = tmp_path.glob("b/runs/*.json")
    path.write_text(json.dumps({"format": "lsme-reproduction/9"}))
    with pytest.raises(UserError, match="has format 'lsme-reproduction/9'"):
        reproduce(plan(), tmp_path / "b", ["table-5"])


def test_mistakes_are_refused_before_any_work(tmp_path, played):
    (tmp_path / "report.md").write_text("mine")
    for arguments, message in (
        ((plan(), tmp_path), "holds other files"),
        ((plan(), tmp_path / "new", ["table-9"]), "--only must be one of"),
        ((plan(encoders={"dino": "x"}), tmp_path / "new"), "must be one of 'dinov1-small'"),
        ((plan(co3d=str(tmp_path)), tmp_path / "new"), "<category>/<sequence>/images"),
        ((plan(encoders={"imagebind": "typo:encode"}), tmp_path / "new"), "cannot import typo"),
        ((plan(arguments={"objects": "nowhere"}), tmp_path / "new"), "no such folder"),
        ((plan(shapenet="nowhere"), tmp_path / "new"), "no such folder"),
    ):
        with pytest.raises(UserError, match=message):
            reproduce(*arguments)
    assert (played, (tmp_path / "report.md").read_text()) == ([], "mine")


@given(st.integers(0, 2**32), st.floats(0, 1))
def test_masking_takes_exactly_its_share(seed, share):
    inside = np.random.default_rng(seed).random((20, 20)) < 0.4
    rest = partly_hidden(inside, share)
    assert not (rest & ~inside).any()
    assert inside.sum() - rest.sum() == round(share * inside.sum())


def test_figure_8_plays_a_co3d_folder_with_soft_and_empty_masks(tmp_path):
    for category, colour in enumerate(("red", "lime", "blue", "yellow", "cyan")):
        for sequence in range(2):
            folder = tmp_path / f"co3d/kind{category}/{sequence}"
            for name in ("images", "masks"):
                (folder / name).mkdir(parents=True)
            for frame, level in enumerate((0, 200)):
                photo, mask = Image.new("RGB", (90, 50), "magenta"), Image.new("L", (90, 50), 60)
                photo.paste(colour, (10, 10, 40, 40))
                mask.paste(level, (14, 14, 36, 36))
                photo.save(folder / f"images/frame{frame}.jpg")
                mask.save(folder / f"masks/frame{frame}.png")
    text = reproduce(plan(co3d=str(tmp_path / "co3d")), tmp_path / "out", ["figure-8"])
    assert "| 50% hidden | dinov2-small | 2 | 100.0 ± 0.0 |" in text


def test_a_users_path_stays_text_in_the_report():
    assert _as_text("too few in /a/<b>[c](d)") == r"too few in /a/\<b\>\[c\](d)"
