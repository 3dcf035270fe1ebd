import json
import shutil
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from lsme_env.cli.main import main
from lsme_env.scenes import extras

SMALL = "--split val --image-size 64 --n-query 3"


@pytest.fixture
def lsme(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    return lambda command: CliRunner().invoke(main, command, catch_exceptions=False)


def test_json_is_all_that_is_printed(lsme):
    result = json.loads(lsme(f"evaluate oracle --episodes 2 --json --env LSME-CategSObj-v0 {SMALL}").stdout)
    assert (result["sa"], result["lsa"], result["miou"]) == (None, {"mean": 1, "ci95": 0}, None)
    assert (result["env"], result["episodes"], result["arguments"]["n_query"]) == ("LSME-CategSObj-v0", 2, 3)


def test_scores_are_printed_with_intervals_and_chance(lsme):
    assert lsme(f"evaluate oracle --episodes 2 --seed 8 {SMALL}").stdout.splitlines() == [
        "oracle on LSME-v0, val toys, episodes 8 to 9",
        "  SA   100.0% ± 0.0   (chance 33.3%)",
        "  LSA  100.0% ± 0.0   (chance 20.0%)",
    ]


def test_the_users_own_agent_is_found_in_the_working_folder(lsme, root, tmp_path):
    shutil.copy(root / "examples/colour_agent.py", tmp_path / "mine.py")
    result = json.loads(
        lsme(f"evaluate mine:ColourAgent --env LSME-InstSObj-v0 --episodes 10 --json {SMALL}").stdout
    )
    assert result["lsa"]["mean"] > 0.5


def test_what_an_agent_prints_stays_out_of_the_json(lsme, tmp_path):
    (tmp_path / "agent_files").mkdir()
    (tmp_path / "agent_files/chatty.py").write_text(
        "from lsme_env.agents.privileged import Oracle\nprint('hello')"
    )
    result = lsme(f"evaluate agent_files/chatty.py:Oracle --env lsme_env:LSME-v0 --episodes 1 --json {SMALL}")
    assert (json.loads(result.stdout)["env"], result.stderr) == ("LSME-v0", "hello\n")


@pytest.mark.parametrize("command", [f"show random {SMALL}", "gallery --split val", "gallery mug"])
def test_pictures_are_written_and_never_replaced_unasked(lsme, tmp_path, command):
    path = tmp_path / "picture.png"
    path.write_text("mine")
    assert "--overwrite" in lsme(f"{command} --out picture.png").stderr
    assert path.read_text() == "mine"
    assert lsme(f"{command} --out picture.png --overwrite").exit_code == 0
    assert Image.open(path).entropy() > 5


@pytest.mark.parametrize(
    ("suffix", "env"), [("webp", "LSME-v0"), ("gif", "LSME-InstSObj-v0"), ("png", "LSME-v0")]
)
def test_an_animation_has_a_question_and_an_answer_for_each_trial(lsme, tmp_path, suffix, env):
    assert lsme(f"show random --animate --env {env} --n-way 2 {SMALL} --out a.{suffix}").exit_code == 0
    assert Image.open(tmp_path / f"a.{suffix}").n_frames == 2 * (2 + 3)


def test_a_trained_segmenter_can_be_swapped_in(lsme):
    assert "mIoU" in lsme("train segmenter --steps 1 --out mine.safetensors").stdout
    result = lsme(
        f"evaluate baseline --segmenter mine.safetensors --episodes 1 --bank-scenes 1 --json {SMALL}"
    )
    assert json.loads(result.stdout)["miou"]["mean"] < 0.3


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("evaluate basline", "choose random, oracle, baseline"),
        ("evaluate nowhere:Agent", "cannot import nowhere"),
        ("evaluate json:Agent", "json has no Agent"),
        ("evaluate json:JSONDecoder", "is not an agent"),
        ("evaluate json:loads", "makes an agent with no arguments"),
        ("evaluate baseline --encoder unloaded --n-way 99", "lower n_way"),
        ("evaluate random --n-way 99", "lower n_way"),
        ("evaluate random --seed -1", "seed must be"),
        ("evaluate random --bank-scenes 5", "random takes no options"),
        ("train encoder --method moco", "method must be one of 'multiview', 'kinds'"),
        ("train encoder --no-base-labels", "the multiview method has no base labels"),
        ("train encoder --objects nowhere", "no such folder"),
        ("reproduce --encoder imagebind", "as NAME=YOURS"),
        ("train encoder --rank 0 --strength 0.5", "rank 0 has none"),
        ("reproduce --episodes 0", "episodes must be"),
        ("show random --out episode.txt", "must end in .png"),
        ("show random --animate --out episode.jpg", "must end in .webp"),
        ("evaluate random --env LSME-v9", "the environment must be one of"),
        ("gallery dog --split test", "no category 'dog' in the test split"),
        ("gallery unicorn", "no category 'unicorn'"),
    ],
)
def test_a_mistake_gets_status_2_and_one_line(lsme, command, message):
    result = lsme(command)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert message in line


@pytest.mark.parametrize("command", ["evaluate", "train segmenter", "train encoder", "reproduce"])
def test_a_missing_extra_names_the_install_command(lsme, monkeypatch, command):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert "pip install '.[agents]'" in lsme(command).stderr


def test_help_loads_nothing_heavy(python):
    code = "import sys, lsme_env.cli.main; print(sorted({'numba', 'torch', 'scipy'} & set(sys.modules)))"
    assert python("-c", code).stdout == "[]\n"
