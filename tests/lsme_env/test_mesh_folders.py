"""Playing a folder of meshes."""

import json
import pickle
import shutil

import gymnasium as gym
import pytest
from click.testing import CliRunner
from gymnasium.utils.env_checker import check_env
from mesh_files import category_folder, cube, write
from PIL import Image

from lsme_env.agents.privileged import Oracle
from lsme_env.cli.main import main
from lsme_env.evaluation import evaluate
from lsme_env.variants import VARIANTS


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A third of its files are broken."""
    root = category_folder(tmp_path_factory.mktemp("meshes"), 8, 4)
    for number in range(8):
        write(root / f"kind{number}/1-broken.obj", cube()[:-8])
        write(root / f"kind{number}/4-broken.stl", b"\1" * 999)
    return root


def keys(env, seed):
    env.reset(seed=seed)
    found, terminated = [], False
    while not terminated:
        found.append(env.unwrapped.answer_key())
        terminated = env.step((0, 0, 0))[2]
    return found


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_oracle_is_perfect_in_every_variant(folder, variant):
    result = evaluate(Oracle(), variant, objects=folder, episodes=2, image_size=64)
    assert (result.lsa or result.map).mean == 1


@pytest.mark.parametrize("familiar_instances", ["seen", "unseen"])
def test_broken_meshes_never_show_and_support_stays_apart_from_queries(folder, familiar_instances, caplog):
    env = gym.make("LSME-v0", objects=folder, n_shot=3, image_size=48, familiar_instances=familiar_instances)
    for seed in range(4):
        found = keys(env, seed)
        novel = [key.instances[key.target - 1] for key in found]
        assert len(set(novel[:15])) == 15 and not set(novel[:15]) & set(novel[15:])
        assert not any("broken" in name for key in found for name in key.instances)
    assert len(list(env.unwrapped.familiar_scenes(12))) == 12
    assert len(caplog.records) == 1 and "lsme objects" in caplog.text


def test_an_episode_depends_on_neither_the_cache_nor_the_folders_place(folder, tmp_path, monkeypatch):
    def play(objects):
        env = gym.make("LSME-v0", objects=objects, n_query=3, image_size=48)
        check_env(pickle.loads(pickle.dumps(env.unwrapped)), skip_render_check=True)
        return [(key.masks.tobytes(), *key[1:5]) for key in keys(env, 5)], env.reset(seed=5)[0][
            "image"
        ].tobytes()

    first = play(folder)
    shutil.copytree(folder, tmp_path / "moved")
    monkeypatch.setenv("LSME_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path))
    assert play("~/moved") == first


def test_a_large_folder_is_imported_only_as_needed(tmp_path):
    env = gym.make("LSME-v0", objects=category_folder(tmp_path, 70, 5), n_query=1, image_size=48)
    tried = env.unwrapped.config.object_set._verdicts
    assert not tried
    keys(env, 0)
    assert 6 <= len(tried) <= 2 * 6 * 3


def test_a_folder_with_no_categories_serves_only_for_pretraining(tmp_path):
    for number in range(4):
        write(tmp_path / f"{number}.obj", cube(size=(1, 1, 0.3 + number / 9)))
    env = gym.make("LSME-v0", objects=tmp_path, image_size=48)
    assert [len(set(categories)) for *_, categories in env.unwrapped.familiar_scenes(2)] == [3, 3]
    with pytest.raises(ValueError, match="no categories, so it serves only for pretraining"):
        env.reset(seed=0)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda root: root / "absent", "no such folder"),
        (lambda root: root, "no category with two meshes"),
        (lambda root: category_folder(root, 6), "n_way=5 needs more categories than the 4"),
        (
            lambda root: [write(root / f"a/{n}.obj", "") for n in "ab"] and root,
            "a/a.obj does not, as it is empty",
        ),
    ],
)
def test_a_folder_that_cannot_be_played_says_why(tmp_path, make, message):
    with pytest.raises(ValueError, match=message):
        gym.make("LSME-v0", objects=make(tmp_path))


def test_lsme_objects_reports_and_draws_and_can_be_run_again(folder):
    text, result = (CliRunner().invoke(main, ["objects", str(folder), *more]) for more in ([], ["--json"]))
    assert "32 meshes loaded" in text.stdout and "kind0/1-broken.obj: it is cut short" in text.stdout
    report = json.loads(result.stdout)
    assert report["loaded"] == {f"kind{number}": 4 for number in range(8)}
    assert len(report["skipped"]) == 16 and all(row["reason"] for row in report["skipped"])
    assert Image.open(report["gallery"]).size == (7 * 180, 5 * 206)
