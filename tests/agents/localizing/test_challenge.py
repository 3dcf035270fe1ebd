import json
import shutil
import weakref
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from lsme_env.agents.hub import MODELS
from lsme_env.agents.localizing import localize, localize_files, localizer
from lsme_env.agents.localizing.owl import Tokens
from lsme_env.agents.rules import unit
from lsme_env.cli.main import main
from lsme_env.scenes.errors import UserError

COLOURS = {7: (255, 0, 0), 101: (0, 0, 255)}
BOXES = {7: [8, 16, 24, 16], 101: [56, 8, 32, 48]}


class ColourDetector:
    """It finds the two colours, and notes how many pictures are alive at each call."""

    def __init__(self, *_):
        self.pictures = []
        ColourDetector.alive = []

    def __call__(self, picture):
        self.pictures.append(weakref.ref(picture))
        self.alive.append(sum(one() is not None for one in self.pictures))
        boxes, features = [[0, 0, 1, 1]], [[1, 99, 1]]
        for colour in COLOURS.values():
            if len(places := np.argwhere(np.abs(np.asarray(picture) - np.array(colour)).sum(axis=2) < 99)):
                boxes.append(
                    np.r_[places.min(axis=0)[::-1], places.max(axis=0)[::-1] + 1] / np.tile(picture.size, 2)
                )
                features.append(colour)
        return Tokens(np.array(boxes), unit(np.array(features)), *np.zeros((2, len(boxes))))


def photo(categories):
    picture = Image.new("RGB", (96, 64), "white")
    for category in categories:
        left, top, width, height = BOXES[category]
        picture.paste(COLOURS[category], (left, top, left + width, top + height))
    return picture


def coco(name, contents):
    """Writes photos that hold these categories, and returns their COCO file."""
    for image_id, categories in contents.items():
        photo(categories).save(f"images/{name}{image_id}.png")
    shown = [(image_id, category) for image_id, categories in contents.items() for category in categories]
    return {
        "images": [{"id": i, "file_name": f"{name}{i}.png", "width": 96, "height": 64} for i in contents],
        "categories": [{"id": 7, "name": "dax"}, {"id": 101, "name": "wug"}],
        "annotations": [
            {"id": n, "image_id": i, "category_id": c, "bbox": [*BOXES[c]], "area": 9, "iscrowd": 0}
            for n, (i, c) in enumerate(shown, 1)
        ],
    }


@pytest.fixture
def task(tmp_path, monkeypatch):
    """Change `support` and `query`, then call it for the report and the confident results."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(localizer, "Detector", ColourDetector)
    Path("images").mkdir()

    def run(**options):
        for name in ("support", "query"):
            Path(f"{name}.json").write_text(json.dumps(getattr(run, name)))
        options = {"out": "out.json", "method": "stm", "overwrite": True} | options
        report = localize_files("support.json", "query.json", "images", **options)
        results = json.loads(Path("out.json").read_text())
        return report, [
            (one["image_id"], one["category_id"], one["bbox"]) for one in results if one["score"] > 0.9
        ]

    run.support, run.query = coco("s", {1: [7, 101]}), coco("q", {1: [101], 5: [], 9: [7, 101]})
    return run


EXPECTED = [(1, 101, BOXES[101]), (9, 7, BOXES[7]), (9, 101, BOXES[101])]


def test_the_results_are_cocos_and_the_python_call_agrees(task):
    report, results = task()
    assert (report.map50, report.map, report.photos, report.skipped, results) == (1, 1, 3, [], EXPECTED)
    shown = photo([7, 101])
    [[first, second, *_]] = localize([(shown, (8, 16, 32, 32), "dax")], [photo([7])], method="stm")
    assert (first, second.score < 0.1) == (("dax", (8, 16, 32, 32), pytest.approx(1)), True)


def test_a_missing_or_damaged_photo_is_named_and_counts_as_it_would_on_a_server(task, caplog):
    Path("images/q1.png").unlink()
    Path("images/q5.png").write_bytes(Path("images/q5.png").read_bytes()[:60])
    report, results = task()
    assert ([one["path"] for one in report.skipped], results) == (["q1.png", "q5.png"], EXPECTED[1:])
    assert all(name in caplog.text for name in ("no q1.png in", "q5.png"))
    referee = COCOeval(truth := COCO("query.json"), truth.loadRes("out.json"), "bbox")
    referee.evaluate(), referee.accumulate(), referee.summarize()
    assert (report.map, report.map50) == pytest.approx(tuple(referee.stats[:2]))
    assert report.map50 < 0.8


def test_a_category_whose_support_is_lost_is_named_and_the_rest_go_on(task, caplog):
    task.support = coco("s", {1: [7], 2: [101]})
    Path("images/s1.png").unlink()
    report, results = task()
    assert (report.map50, results, "left for dax" in caplog.text) == (0.5, EXPECTED[::2], True)


def test_each_photo_is_encoded_once_and_let_go_and_nothing_else_is_written(task, empty_cache):
    task.query, before = coco("q", {i: [7] for i in range(24)}), {*Path().rglob("*")}
    task()
    assert (len(ColourDetector.alive), max(ColourDetector.alive) <= 2) == (1 + 24, True)
    assert {path.name for path in {*Path().rglob("*")} - before} == {"support.json", "query.json", "out.json"}


@pytest.mark.parametrize("listed", ["upright", "stored", "stored, by its neighbour", "stored, by the option"])
def test_boxes_of_turned_photos_are_in_the_frame_that_the_list_uses(task, listed):
    turns = {1: (6, 90), 9: (3, 180)} if "option" not in listed else {9: (3, 180)}
    for image_id, (orientation, degrees) in turns.items():
        picture, exif = Image.open(path := f"images/q{image_id}.png"), Image.Exif()
        exif[0x0112] = orientation
        picture.rotate(degrees * (listed == "upright"), expand=True).save(path, exif=exif)
    if "neighbour" in listed:
        del task.query["images"][2]["width"]
    assert task(frame="stored" if "option" in listed else None)[1] == EXPECTED


def test_a_shrunk_file_keeps_the_listed_pixels_and_a_cropped_one_is_named(task):
    photo([101]).reduce(2).save("images/q1.png"), photo([]).crop((0, 0, 64, 64)).save("images/q5.png")
    report, results = task()
    assert results == EXPECTED
    assert "is 64 × 64, and is listed as 96 × 64" in report.skipped[0]["reason"]


def test_files_as_people_have_them_give_the_same_boxes(task):
    Path("images/query_images").mkdir()
    Path("images/q1.png").rename("images/query_images/Q1.PNG")
    task.query["images"][2]["file_name"] = "C:\\Users\\me\\q9.png"
    task.support["annotations"][0] |= {"image_id": "1", "category_id": "7", "bbox": list(map(str, BOXES[7]))}
    task.support["annotations"][1]["category_id"] = task.support["categories"][1]["id"] = 2
    assert (task()[0].map, task()[1]) == (1, EXPECTED)


@pytest.mark.parametrize("form", ["no annotations", "a list", "names"])
def test_a_list_of_query_photos_gives_boxes_and_no_score(task, form):
    images = task.query["images"]
    task.query = {"a list": images, "names": [one["file_name"] for one in images]}.get(
        form, {"images": images}
    )
    report, results = task()
    assert (report.map50, report.map) == (None, None)
    assert results == [(f"q{i}.png" if form == "names" else i, *rest) for i, *rest in EXPECTED]


def test_no_file_outside_the_folder_or_of_another_folder_is_taken_for_a_listed_one(task):
    shutil.move("images/q1.png", "q1.png")
    for folder in "ab":
        Path(f"images/{folder}").mkdir(), shutil.copy("images/q5.png", f"images/{folder}/twin.png")
    task.query = ["../q1.png", str(Path("q1.png").resolve()), "c/twin.png", "x/A/twin.png"]
    assert [one["path"] for one in task()[0].skipped] == task.query[:3]
    task.query = ["twin.png"]
    with pytest.raises(UserError, match=r"twin\.png could be .*--support-images"):
        task()


def test_a_support_box_with_no_area_is_named_and_a_photo_in_both_files_is_encoded_once(task):
    task.support["annotations"].append({"image_id": 1, "category_id": 7, "bbox": [10, 8, 1.03, 0]})
    task.query["annotations"][0]["iscrowd"] = None
    report, results = task()
    assert (results, "next to nothing" in report.skipped[0]["reason"]) == (EXPECTED, True)
    assert len(ColourDetector.alive) == 3


def test_the_option_overrules_a_listed_size(task):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open("images/q1.png").rotate(90, expand=True).save("images/q1.png", exif=exif)
    task.query["images"][0] |= {"width": 64, "height": 96}
    assert task(frame="upright")[1] == EXPECTED != task()[1]


def test_the_python_call_names_a_bad_photo_goes_on_and_decodes_no_image_of_the_callers(task, caplog):
    lazy = Image.open("images/q1.png")
    support = [("images/s1.png", (56, 8, 88, 56), "wug"), ("lost.png", (1, 1, 9, 9), "dax")]
    missing, [found, *_] = localize(support, ["gone.png", lazy], method="stm")
    assert (missing, found[:2], bool(lazy.tile)) == ([], ("wug", (56, 8, 88, 56)), True)
    assert all(text in caplog.text for text in ("query 0: cannot read gone.png", "dax: cannot read lost.png"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda t: t.support.pop("annotations"), "has no annotations.*is it the query file"),
        (lambda t: t.support["annotations"][1].pop("bbox"), r"annotations\[1\].bbox: Field required"),
        (lambda t: [one.update(bbox=[0, 0, 1, 1]) for one in t.support["annotations"]], "s1.png.*in pixels"),
        (lambda t: t.support["annotations"][0].update(bbox=[0, 0, np.nan, 1]), "finite"),
        (lambda t: t.support["annotations"][0].update(image_id=4), "image_id 4, which is not in images"),
        (lambda t: t.support["images"][0].update(file_name="gone.jpg"), "no support photo.*gone.jpg"),
        (lambda t: t.query["images"][0].update(id=9), "2 images the id 9"),
        (lambda t: t.query["images"].clear(), "lists no images"),
        (
            lambda t: t.query.update(categories=[{"id": 7, "name": "wug"}]),
            "7 is 'dax' in the support file and 'wug' in",
        ),
        (lambda t: setattr(t, "query", 3), "not a COCO file: the top level"),
    ],
)
def test_a_wrong_file_is_explained_and_earlier_results_stay(task, change, message):
    Path("out.json").write_text("mine")
    change(task)
    with pytest.raises(UserError, match=message):
        task()
    assert (Path("out.json").read_text(), list(Path().glob(".*"))) == ("mine", [])


def test_the_manuals_example_runs(task, root, monkeypatch, tiny):
    monkeypatch.setitem(MODELS, "dinov2-base", str(tiny / "dinov2"))
    (
        photo([7]).resize((1920, 1280)).save("wallet.jpg"),
        photo([7]).save("desk.jpg"),
        photo([]).save("shelf.heic"),
    )
    exec((root / "docs/photos.md").read_text().split("```python\n")[1].split("```")[0], {})
    assert Image.open("desk-boxes.jpg").width == 640


def test_the_command_prints_json_draws_and_replaces_nothing_unasked(task):
    def lsme(more):
        command = f"localize --support support.json --query query.json --images images --method stm {more}"
        return CliRunner().invoke(main, command, catch_exceptions=False)

    task.query["images"][1]["id"] = "../5"
    task()
    assert json.loads(lsme("--out new.json --json --draw drawn --draw-above 0").stdout)["map50"] == 1
    assert sorted(path.name for path in Path("drawn").iterdir()) == [
        "q1-1.jpg",
        "q5-a15dab45.jpg",
        "q9-9.jpg",
    ]
    assert "mAP50    100.0%" in lsme("--out new.json --overwrite --model a --model b").stdout
    for more, message in {
        "--out new.json": "new.json exists",
        "--out other.json --draw drawn": "q1-1.jpg exists",
        "--out query.json --overwrite": "is an input",
        "--out drawn --overwrite": "not a plain file",
        "--out other.json --query images/q1.png": "is not JSON",
    }.items():
        assert (lsme(more).exit_code, message in lsme(more).stderr) == (2, True)
