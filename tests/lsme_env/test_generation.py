"""Datasets out, and back in."""

import json
import shutil
import subprocess
import sys
import time

import gymnasium as gym
import numpy as np
import pytest
from click.testing import CliRunner
from filelock import FileLock
from gymnasium.utils.env_checker import check_env
from mesh_files import category_folder, cube, write
from PIL import Image
from pycocotools.coco import COCO

from lsme_env.agents.privileged import Oracle
from lsme_env.cli.main import main
from lsme_env.evaluation import evaluate
from lsme_env.generation import generate

SMALL = {
    "split": "val",
    "image_size": 64,
    "views": 3,
    "base_scenes": 4,
    "support_scenes": 10,
    "query_scenes": 20,
}


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    generate(out := tmp_path_factory.mktemp("dataset"), **SMALL)
    return out


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(root): path.read_bytes() for path in files}


@pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")
def test_masks_depth_cameras_and_coco_tell_one_story(dataset):
    coco = COCO(dataset / "query/annotations.json")
    assert (len(coco.imgs), len(coco.anns)) == (60, 180)
    for annotation in list(coco.anns.values())[:18]:
        scene, _, file = coco.imgs[annotation["image_id"]]["file_name"].split("/")
        folder, name = dataset / "query" / scene, annotation["object"]
        inside = np.asarray(Image.open(folder / f"segmentations/{name}/{name}_{file}")) > 50
        assert np.array_equal(coco.annToMask(annotation), inside) and annotation["area"] == inside.sum()
        assert name[:-4] == coco.cats[annotation["category_id"]]["name"]

        metadata = json.loads((folder / "metadata.json").read_text())
        view, [thing] = (
            metadata["views"][int(file[:4])],
            [o for o in metadata["objects"] if o["name"] == name],
        )
        rows, columns = inside.nonzero()
        depth = np.asarray(Image.open(folder / "depth" / file))[inside] / 1000
        seen = np.linalg.solve(view["K"], np.array([columns + 0.5, rows + 0.5, np.ones(len(rows))]) * depth)
        camera, pose = np.array(view["world_to_camera"]), np.array(thing["matrix"])
        local = np.linalg.solve(pose[:, :3], camera[:, :3].T @ (seen - camera[:, 3:]) - pose[:, 3:])
        assert np.abs(local).max() < 0.51


def test_support_and_query_scenes_have_one_novel_object_and_share_none(dataset):
    def novel(role):
        scenes = [json.loads(path.read_text())["objects"] for path in dataset.glob(f"{role}/*/metadata.json")]
        assert {sum(thing["novel"] for thing in scene) for scene in scenes} == {role != "base"}
        return {thing["source"] for scene in scenes for thing in scene if thing["novel"]}

    assert not novel("base") and len(novel("support") | novel("query")) == 30


def test_a_killed_run_leaves_only_whole_scenes_and_resumes_to_the_same_dataset(dataset, tmp_path):
    out = tmp_path / "out"
    command = [
        sys.executable,
        "-c",
        f"from lsme_env.generation import *; generate({str(out)!r}, workers=1, **{SMALL})",
    ]
    with subprocess.Popen(command) as process:
        while not (out / "base/00000").exists() and process.poll() is None:
            time.sleep(0.002)
        process.kill()
    scenes = [scene for scene in out.glob("*/0*") if not scene.parent.name.startswith(".")]
    assert 0 < len(scenes) < 34
    assert all(contents(scene) == contents(dataset / scene.relative_to(out)) for scene in scenes)
    with pytest.raises(ValueError, match="unfinished"):
        gym.make("LSME-v0", dataset=tmp_path)

    written = (scenes[0] / "metadata.json").stat().st_mtime_ns
    generate(out, **SMALL)
    assert contents(out) == contents(dataset)
    assert (scenes[0] / "metadata.json").stat().st_mtime_ns == written


def test_nothing_of_the_users_is_overwritten(dataset, tmp_path):
    before = contents(dataset)
    with pytest.raises(ValueError, match="views is 3, not 4"):
        generate(dataset, **SMALL | {"views": 4})
    with pytest.raises(ValueError, match="image_size is 64, not 48"):
        generate(dataset, **SMALL | {"image_size": 48})
    with FileLock(dataset / ".lock"), pytest.raises(ValueError, match="another `lsme generate`"):
        generate(dataset, **SMALL)
    assert contents(dataset) == before
    with pytest.raises(ValueError, match="is not empty"):
        generate(category_folder(tmp_path), **SMALL)
    with pytest.raises(ValueError, match="only ever read"):
        generate(tmp_path / "out", objects=tmp_path)


@pytest.mark.parametrize("variant", ["LSME-v0", "LSME-SuppAssign-v0", "LSME-CategMObj-v0"])
def test_a_dataset_is_played_like_the_live_env(dataset, variant):
    env = gym.make(variant, dataset=dataset, render_mode="rgb_array")
    check_env(env.unwrapped, skip_render_check=True)
    assert env.observation_space == gym.make(variant, image_size=64).observation_space
    assert env.reset(seed=0) and env.render().ndim == 3
    assert [masks.max() for _, masks, _ in env.unwrapped.familiar_scenes(9)] == [3] * 9
    assert evaluate(Oracle(), variant, dataset=dataset, episodes=3).lsa.mean == 1


def test_the_command_line_scores_and_shows_a_dataset(dataset, tmp_path):
    result = CliRunner().invoke(
        main, ["evaluate", "oracle", "--dataset", str(dataset), "--episodes", "2", "--json"]
    )
    scores = json.loads(result.stdout)
    assert (
        scores["sa"]["mean"] == 1
        and scores["arguments"]["split"] == "val"
        and "objects" not in scores["arguments"]
    )
    shown = CliRunner().invoke(
        main, ["show", "random", "--dataset", str(dataset), "--out", str(tmp_path / "a.png")]
    )
    assert shown.exit_code == 0 and (tmp_path / "a.png").exists()


@pytest.mark.parametrize(
    ("variant", "arguments", "message"),
    [
        ("LSME-CategSObjPoseVar-v0", {}, "it was made for LSME-v0"),
        ("LSME-v0", {"split": "test"}, "rendered with split='val'"),
        ("LSME-v0", {"renderer": "pybullet"}, "already rendered"),
        ("LSME-v0", {"n_way": 11}, "more categories than the 10"),
        ("LSME-v0", {"n_shot": 2}, "lower n_shot to 1"),
        ("LSME-v0", {"predicted_masks": True}, "no FreeSolo_masks"),
    ],
)
def test_what_a_dataset_cannot_give_is_refused(dataset, variant, arguments, message):
    with pytest.raises(ValueError, match=message):
        gym.make(variant, dataset=dataset, **arguments)


def test_a_mesh_folder_makes_an_instance_dataset_and_bare_meshes_make_base_scenes(tmp_path):
    few = {
        "image_size": 48,
        "views": 2,
        "base_scenes": 2,
        "support_scenes": 5,
        "query_scenes": 5,
        "workers": 1,
    }
    generate(tmp_path / "a", "LSME-InstSObj-v0", objects=category_folder(tmp_path / "meshes", 8, 2), **few)
    assert evaluate(Oracle(), "LSME-InstSObj-v0", dataset=tmp_path / "a", episodes=2).lsa.mean == 1
    for number in range(2):
        write(tmp_path / f"bare/{number}.obj", cube(size=(1, 0.5, 0.5)))
    assert generate(tmp_path / "b", objects=tmp_path / "bare", **few) == {"base": 2, "support": 0, "query": 0}
    assert len(list((tmp_path / "b/base/00000/segmentations").iterdir())) == 3
    assert len(list(gym.make("LSME-v0", dataset=tmp_path / "b").unwrapped.familiar_scenes(3))) == 3

    moved = shutil.copytree(tmp_path / "bare", tmp_path / "moved")
    assert generate(tmp_path / "b", objects=moved, **few)["base"] == 2
    write(moved / "0.obj", cube(size=(10, 9, 9)))
    with pytest.raises(ValueError, match="made from other meshes"):
        generate(tmp_path / "b", objects=moved, **few)
