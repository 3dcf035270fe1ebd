"""Layouts, splits and manifests."""

import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mesh_files import GREEN, RED, box, category_folder, cube, painted_cube, swatch, write

from lsme_env.scenes import extras
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.folders.layout import recognise
from lsme_env.scenes.folders.published import SHAPENET_NAMES, SHAPENET_SPLITS, TOYS4K_SPLITS
from lsme_env.scenes.folders.report import import_folder
from lsme_env.scenes.folders.splits import default_splits
from lsme_env.scenes.folders.store import MeshFile
from lsme_env.scenes.registry import load_objects


def counts(layout):
    return {category: len(paths) for category, paths in layout.files.items()}


@pytest.mark.parametrize("above", ["", "unpacked/v2/"])
@pytest.mark.parametrize(
    ("name", "patterns"),
    [
        ("Toys4k", ["{c}/{c}_00{i}/{c}_00{i}.blend", "{c}/{c}_00{i}/mesh.obj"]),
        (
            "ShapeNet",
            ["{s}/f0{i}/models/model_normalized.obj", "{s}/f0{i}/images/0.jpg", "{s}/bare{i}/a.json"],
        ),
        ("ModelNet", ["{c}/{t}/{c}_000{i}.off"]),
        ("a folder for each category", ["{c}/maker/{i}/a.OBJ", "{c}/maker/{i}/a.glb"]),
        ("a folder for each category", ["{t}/{c}/{i}.stl"]),
        ("a folder for each category", ["{c}/obj/{i}.obj", "{c}/STL/{i}.stl"]),
        ("a folder for each category", ["{c}/{i}/visual.obj", "{c}/{i}/collision.obj"]),
        ("Toys4k", ["toys4k_blend_files/{c}/{c}_00{i}/a.blend", "toys4k_obj_files/{c}/{c}_00{i}/mesh.obj"]),
    ],
)
def test_layouts_are_recognised_with_one_file_for_each_object(above, name, patterns):
    kinds = {"cup": "03001627", "pc_mouse": "03797390", "cupcake": "02691156"}
    paths = [
        above + pattern.format(c=c, s=s, i=i, t="train" if i else "test")
        for pattern in patterns
        for c, s in kinds.items()
        for i in range(3)
    ]
    layout = recognise(paths)
    assert layout.name == name
    assert counts(layout) == dict.fromkeys(kinds.values() if name == "ShapeNet" else kinds, 3)


@pytest.mark.parametrize(
    "pattern", ["{}.stl", "{0}/{0}.glb", "chunk/0000000{0}/0000000{0}_ab12_trimesh_000.obj"]
)
def test_meshes_with_no_categories_are_one_each(pattern):
    layout = recognise(pattern.format(number) for number in range(5))
    assert layout.has_categories == (pattern == "chunk") and list(counts(layout).values()) == [1] * 5


@pytest.mark.parametrize("folders", [("base", "test"), ("train", "test"), ("Base", "novel")])
def test_a_split_by_hand_is_kept_in_spite_of_a_stray_mesh(folders):
    paths = [f"data/{folders[number > 1]}/kind{number}/{i}.obj" for number in range(4) for i in range(3)]
    layout = recognise([*paths, "example.obj"])
    assert layout.splits == {"base": ("kind0", "kind1"), "test": ("kind2", "kind3")}
    assert list(layout.skipped) == ["example.obj"]


def test_one_category_is_still_a_category():
    assert counts(recognise(["chair/a/a.obj", "chair/b/b.obj"])) == {"chair": 2}


def test_without_blender_toys4k_falls_back_on_its_objs_or_names_the_extra(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    blends = [f"cup/cup_00{i}/cup_00{i}.blend" for i in range(2)]
    assert all("'.[blender]'" in recognise(blends).skipped[path] for path in blends)
    objs = [f"cup/cup_00{i}/mesh.obj" for i in range(2)]
    assert recognise(blends + objs).files == {"cup": objs}


def test_shapenet_and_toys4k_have_the_papers_splits_and_readable_names(tmp_path):
    for synset in SHAPENET_NAMES:
        for model in "ab":
            write(tmp_path / f"shapenet/{synset}/{model}/models/model_normalized.obj", cube())
    for name in (name for names in TOYS4K_SPLITS.values() for name in names):
        for number in range(2):
            write(tmp_path / f"toys4k/{name}/{name}_{number:03}/mesh.obj", cube())
    shapenet, toys4k = load_objects(tmp_path / "shapenet").splits, load_objects(tmp_path / "toys4k").splits
    assert (
        [len(shapenet["base"]), len(shapenet["test"])] == [25, 30] == list(map(len, SHAPENET_SPLITS.values()))
    )
    assert "chair" in shapenet["base"] and "mug" in shapenet["test"]
    assert {split: len(names) for split, names in toys4k.items()} == {"base": 40, "val": 10, "test": 55}
    assert "cup" in toys4k["base"] and "cupcake" in toys4k["test"]


@given(st.sets(st.text(min_size=1, max_size=6), min_size=8, max_size=60))
def test_the_default_split_is_playable_disjoint_and_stable(names):
    splits = default_splits(sorted(names))
    assert splits == default_splits(sorted(names, reverse=True))
    assert sorted(name for some in splits.values() for name in some) == sorted(names)
    assert list(splits) == (["base", "test"] if len(names) < 20 else ["base", "train", "val", "test"])
    assert all(len(some) >= (2 if split == "base" else 5) for split, some in splits.items())
    assert len(set(splits["base"]) - set(default_splits([*names, "a new one"])["base"])) <= 1 + 4 * (
        len(names) == 19
    )


def test_junk_is_ignored_the_rest_is_loaded_and_the_folder_is_untouched(tmp_path):
    root = category_folder(tmp_path / "mes modèles", 8, 2)
    for junk in (
        "__MACOSX/kind0/._0.obj",
        "kind0/._chair.obj",
        ".DS_Store",
        "kind0/Thumbs.db",
        ".git/a/b.obj",
    ):
        write(root / junk, b"\0\5\26\7")
    for good in (
        "kind0/CHAIR.OBJ",
        "kind0/very/deep/chaise pliée 2.obj",
        "KIND1/9.obj",
        "lonely/a.obj",
        "stray.obj",
    ):
        write(root / good, cube())
    for bad in ("kind2/empty.obj", "kind2/scene.fbx", "rotten/a.obj", "rotten/b.obj"):
        write(root / bad, "")
    (root / "kind3/loop").symlink_to(root)
    (root / "kind3/gone.obj").symlink_to(root / "nowhere")
    before = {path: path.lstat().st_mtime_ns for path in root.rglob("*")}

    report = import_folder(load_objects(root))
    assert report.loaded == {"KIND1": 3, "kind0": 4} | {f"kind{number}": 2 for number in range(2, 8)}
    assert [row["category"] for row in report.left_out] == ["lonely", "rotten"]
    assert [row["path"] for row in report.skipped] == [
        *("kind2/empty.obj", "kind2/scene.fbx", "kind3/gone.obj", "lonely/a.obj"),
        *("rotten/a.obj", "rotten/b.obj", "stray.obj"),
    ]
    assert [len(report.splits["base"]), len(report.splits["test"])] == [3, 5]
    assert {path: path.lstat().st_mtime_ns for path in root.rglob("*")} == before


def test_a_file_is_imported_once_and_again_when_it_or_its_texture_changes(tmp_path, monkeypatch):
    imports, original = [], MeshFile._import
    monkeypatch.setattr(MeshFile, "_import", lambda self, *a: imports.append(self.path) or original(self, *a))
    category_folder(tmp_path, ["cup"], 2)
    path = painted_cube(tmp_path / "cup/0.obj", "Kd 0 0 1\nmap_Kd a.png")

    def load():
        mesh = load_objects(tmp_path).mesh("cup", 0)
        colour = mesh.texture.image().mean(axis=(0, 1)) if mesh.texture else mesh.looks["colour"][0]
        return colour.argmax(), round(float(np.ptp(mesh.vertices[2])), 2), imports.count("cup/0.obj")

    assert [load(), load()] == [(2, 1, 1)] * 2
    write(tmp_path / "cup/a.png", swatch(RED))
    assert load() == (0, 1, 2)
    write(tmp_path / "cup/a.png", swatch(GREEN))
    assert load() == (1, 1, 3)
    dates = path.stat().st_atime_ns, path.stat().st_mtime_ns
    painted_cube(path, "map_Kd a.png", size=(2, 1, 2))
    os.utime(path, ns=dates)
    assert load() == (1, 0.5, 4) and imports.count("cup/1.obj") == 1


MANIFEST = """
up = { "*" = "y", Cups = "Z" }
[Names]
cups = "mug"
[splits]
Base = ["Mug", "kind1"]
test = ["kind2"]
"""


@pytest.mark.parametrize("beside", [True, False])
def test_a_manifest_sets_splits_names_and_the_up_axis(tmp_path, beside):
    root = category_folder(tmp_path / "set", 4, 2)
    for name in "ab":
        write(root / f"cups/{name}.glb", box(1, 1, 4).export(file_type="glb"))
    text = "\ufeff" + ("" if beside else 'folder = "set"') + MANIFEST.replace("\n", "\r\n")
    manifest = write(root / "LSME.toml" if beside else tmp_path / "mine.toml", text)
    objects = load_objects(root if beside else manifest)
    assert objects.splits == {"base": ("kind1", "mug"), "test": ("kind2",)}
    assert np.ptp(objects.mesh("mug", 0).vertices[2]) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("up = z", "line 1.*'up = z'"),
        ('up = "north"', "up must be one of"),
        ('upp = "z"', "got 'upp'"),
        ("version = 2", "version must be"),
        ('[splits]\nbase = ["kindO"]', "did you mean 'kind"),
        ('[splits]\nbase = "kind0"', "must be a list"),
        ('[splits]\nbase = ["kind0"]\ntest = ["KIND0"]', "in both base and test"),
        ('[names]\nkind0 = "../up"', "could name a folder"),
        ('up = "z"'.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_mistake_in_a_manifest_is_named(tmp_path, text, message):
    write(category_folder(tmp_path, 2, 2) / "lsme.toml", text)
    with pytest.raises(UserError, match=message):
        load_objects(tmp_path)
