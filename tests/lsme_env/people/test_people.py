import csv
import json
from pathlib import Path

import pytest
from PIL import Image

from lsme_env.config import Config
from lsme_env.lab.reading import read_design
from lsme_env.lab.schedule import Schedule
from lsme_env.pointing import point_at
from lsme_env.tasks import open_task

MARKUP = "=</script><img src=x onerror=document.title=1>"
STUDY = f"""task,word,target,others,minutes
teach,{MARKUP},novel1,dog,
choose,,novel2,"novel1, cat",
wait,,,,0.005
choose,,novel1,novel2,
judge,[1],,cat,
"""


def table(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def visit(browser, lsme):
    """Opens a file, which may load nothing from a network and raise no error."""
    Path("study.csv").write_text(STUDY)
    faults, context = [], browser.new_context(offline=True)

    def visit(path, width=1100):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith("http") and faults.append(request.url))
        page.goto(Path(path).resolve().as_uri())
        return page

    yield visit
    context.close()
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def click_at(page, x, y):
    box = page.locator(".picture img").bounding_box()
    page.mouse.click(box["x"] + x * box["width"], box["y"] + y * box["height"])
    page.locator(".picture").wait_for(state="detached")


def save(page, name, button="Save answers"):
    with page.expect_download() as download:
        press(page, button)
    download.value.save_as(name)


def play_study(page, name, seed, first_is_right):
    steps = Schedule(read_design("study.csv")).child(seed).steps
    page.get_by_label("Participant ID").fill(name)
    press(page, "Start")
    page.get_by_text(f"This is a {MARKUP}.").wait_for()
    assert (
        page.evaluate("document.documentElement.scrollWidth <= innerWidth") and page.title() == "A word game"
    )
    press(page, "Next")
    click_at(page, ((steps[1].target + (not first_is_right)) % 3 + 0.5) / 3, 0.5)
    page.get_by_text("A break").wait_for()
    press(page, "Next")
    click_at(page, (steps[2].target + 1) / 3, 0.5)
    press(page, "No")


def test_a_study_is_clicked_through_on_the_page_and_in_jspsych_and_scores_as_clicked(lsme, visit, root):
    lsme("play study.csv --participant 2 --no-open")
    play_study(page := visit("play.html", width=380), "=Ann", 1, first_is_right=False)
    save(page, "a.json")
    lsme(f"export study.csv --participants 3 --out kit --jspsych {root}/.venv/jspsych")
    play_study(page := visit("kit/jspsych-003.html"), "Bo", 2, first_is_right=True)
    save(page, "b.json")

    [summary] = json.loads(lsme("score a.json b.json --out people --json").stdout)
    assert (summary["n"], summary["mean"]) == (2, pytest.approx(5 / 6, abs=1e-4))
    rows = table("people/trials.csv")
    assert [(row["subject"], row["correct"]) for row in rows] == [("'=Ann", one) for one in "011"] + [
        ("Bo", "1")
    ] * 3
    assert all(int(row["rt_ms"]) >= 0 and row["p_target"] == "" for row in rows)
    lsme("experiment study.csv --children 3 --out models")
    models = [row for row in table("models/trials.csv") if row["subject"] != "1"]
    assert [(row["objects"], row["word"]) for row in rows] == [
        (row["objects"], row["word"]) for row in models
    ]
    assert "both by 'Bo'" in lsme("score b.json ./kit/../b.json --out c", 2).stderr


def test_a_person_is_scored_in_the_group_that_they_were_given(lsme, visit):
    Path("g.csv").write_text("group,target,others\nz,novel1,dog\n24,novel1,cat\n18,novel1,cup\n")
    lsme("play g.csv --no-open")
    press(page := visit("play.html"), "Start")
    press(page, "Object 1")
    save(page, "a.json")
    assert json.loads(lsme("score a.json --json").stdout)[0]["condition"] == "z"


def test_benchmark_episodes_are_clicked_through_and_an_early_stop_keeps_the_finished_ones(lsme, visit):
    lsme("play --split val --seed 3 --episodes 2 --n-way 2 --n-query 2 --no-open")
    task = open_task(Config.from_arguments("LSME-v0", split="val", n_way=2, n_query=2))
    episode, page = task.episode(3), visit("play.html")
    press(page, "Start")
    for index in range(4):
        trial, masks = task.truth(episode, index)
        if index < 2:
            row, column = point_at(masks, trial.target if index else 1 + trial.target % 3)
            click_at(page, (column + 0.5) / 224, (row + 0.5) / 224)
        else:
            press(page, episode.spellings[trial.word])
    page.get_by_text("New words.").wait_for()
    save(page, "a.json", "Save what is done")
    [scores] = json.loads(lsme("score a.json --json").stdout)
    assert (scores["episodes"], scores["sa"]["mean"], scores["lsa"]["mean"]) == (1, 0.5, 1)
    assert "target_position" not in Path("play.html").read_text()


def test_exported_regions_and_conditions_fit_the_pictures(lsme):
    Path("study.csv").write_text(STUDY)
    lsme("export study.csv --participants 2 --out kit")
    conditions, regions = table("kit/psychopy-002.csv"), table("kit/regions.csv")
    assert [row["answer_by"] for row in conditions] == ["next", "object", "object", "button"]
    assert [row["word"][:2] for row in conditions[::3]] == ["'=", "'["] and all(
        map(str.isidentifier, conditions[0])
    )
    for row in conditions:
        picture = Image.open(Path("kit", row["picture"]))
        boxes = [one for one in regions if one["picture"] == row["picture"]]
        assert [one["object"] for one in boxes] == row["objects"].split("|")
        for box in boxes:
            left, top, right, bottom = (int(box[edge]) for edge in ("left", "top", "right", "bottom"))
            place = [float(row[f"{name}{box['position']}"]) for name in "xywh"]
            assert place == [(left + right - picture.width) / 2, 0, right - left, bottom - top]
            assert picture.crop((left, top, right, bottom)).convert("L").getextrema()[0] < 120
    assert "https://unpkg.com/jspsych@8.3.0/" in Path("kit/jspsych-001.html").read_text()
    assert "not empty" in lsme("export study.csv --out kit", 2).stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"seed": 0', '"seed": 1', "not those that this version makes"),
        ('"choice": 1', '"choice": 7', "not one of its trial's choices"),
        ('"choice": 1', '"choice": "1"', "clicks[0].choice"),
        ("lsme-answers/1", "lsme-answers/2", "upgrade lsme-env"),
        ("]}", "", "cut short"),
    ],
)
def test_damaged_answers_are_refused(lsme, root, old, new, message):
    text = (root / "tests/stored/answers-1.json").read_text()
    assert old in text
    Path("a.json").write_text(text.replace(old, new))
    assert message in lsme("score a.json", 2).stderr and not list(Path().rglob("*.csv"))


def test_what_cannot_be_played_is_refused(lsme):
    Path("play.html").write_text("mine")
    assert "is not a play page" in lsme("play horst-2011 --no-open", 2).stderr
    assert "asks for boxes" in lsme("play --env LSME-Localize-v0 --out a.html", 2).stderr
    assert "--n-way is for benchmark" in lsme("play horst-2011 --n-way 3 --out a.html", 2).stderr
    assert "at most 2,000" in lsme("play --episodes 101 --out a.html", 2).stderr
