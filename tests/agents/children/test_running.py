import csv
import json
import re
import shutil
from pathlib import Path
from statistics import fmean, stdev

import pytest
from PIL import Image
from scipy import stats

from lsme_env.agents.children import experiment
from lsme_env.agents.children.registry import LEARNERS
from lsme_env.lab.output import FILES
from lsme_env.lab.reading import STUDIES


def table(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def run(tmp_path):
    return lambda study, learner, **options: experiment(
        study, learner, out=tmp_path, overwrite=True, **options
    )[study]


def test_novelty_and_exclusion_agree_on_markman_and_part_ways_elsewhere(run):
    both = ["novelty", "exclusion"]
    assert all(one.interval[0] > one.chance == 0.5 for one in run("markman-wachtel-1988", both))
    novelty, exclusion = run("horst-2011", both)
    assert novelty.interval[0] > 0.6 and exclusion.interval[0] < 1 / 3 < exclusion.interval[1]
    results = run("lewis-2020-2", both, children=600)
    assert all(abs(one.mean - 0.5) < 0.05 for one in results[:3])
    assert 0.65 < results[3].mean < results[4].mean < results[5].mean


def test_the_associative_learner_has_yu_and_smiths_order(run):
    two, three, four = run("yu-smith-2007", "associative")
    assert [one.cell[1] for one in (two, three, four)] == ["2 words", "3 words", "4 words"]
    assert two.mean > three.mean > four.mean > 0.5


def test_exclusion_grows_with_vocabulary_and_novelty_does_not(run, tmp_path):
    results = run(
        "markman-wachtel-1988", ["exclusion", "novelty"], children=300, sweep=("vocabulary", [0, 20, 40])
    )
    assert [one.mean for one in results] == pytest.approx([0.5, 0.725, 0.95, 0.95, 0.95, 0.95], abs=0.03)
    assert [row["vocabulary"] for row in table(tmp_path / "summary.csv")] == ["0", "20", "40"] * 2


def test_a_longer_wait_costs_retention_and_leaves_selection(run):
    results = run("horst-samuelson-2008", "exclusion", children=120, sweep=("delay", [0, 60]))
    means = {(one.value, *one.cell): one.mean for one in results}
    assert means[0, "selection", "ostensive", "novel"] == means[60, "selection", "ostensive", "novel"]
    assert (
        means[0, "retention", "ostensive", "novel"]
        > 0.6
        > 0.42
        > means[60, "retention", "ostensive", "novel"]
    )


def test_the_tables_agree_with_each_other_and_with_the_codebook(lsme):
    printed = json.loads(lsme("experiment lewis-2020-1 --children 40 --out a --json").stdout)
    trials, summary = table("a/trials.csv"), table("a/summary.csv")
    assert len(trials) == len(table("a/training.csv")) == 40 * 16
    assert [row["column"] for row in table("a/codebook.csv") if row["file"] == "trials.csv"] == list(
        trials[0]
    )
    for row in trials:
        objects, states = row["objects"].split("|"), row["states"].split("|")
        target = int(row["target_position"]) - 1
        assert objects[target] == row["target"] and objects[int(row["choice_position"]) - 1] == row["choice"]
        assert row["correct"] == str(int(row["choice"] == row["target"]))
        is_novel = row["trial_type"] == "novel"
        assert (states[target], states[1 - target]) == (("new", "named") if is_novel else ("named", "new"))
        assert row["exposures"] == row["target_exposures"] == ("0" if is_novel else "1")
    assert fmean(float(row["p_target"]) - int(row["correct"]) for row in trials) == pytest.approx(0, abs=0.04)
    for line, shown in zip(summary, printed, strict=True):
        cell = [row for row in trials if all(row[key] == line[key] for key in ("condition", "trial_type"))]
        shares = [
            fmean(int(row["correct"]) for row in cell if row["subject"] == str(n + 1)) for n in range(40)
        ]
        low, high = stats.ttest_1samp(shares, 0.5).confidence_interval()
        expected = [fmean(shares), low, high, (fmean(shares) - 0.5) / stdev(shares)]
        assert [shown[key] for key in ("mean", "ci_low", "ci_high", "d")] == pytest.approx(expected, abs=1e-4)
        assert float(line["mean"]) == shown["mean"] and line["people_source"]

    lsme("experiment a/design.toml --out b")
    assert [row | {"study": ""} for row in table("b/trials.csv")] == [row | {"study": ""} for row in trials]


def test_one_command_runs_every_learner_on_every_study(lsme):
    lsme("experiment all --children 3 --out grid")
    header, _, *lines, _ = Path("grid/grid.md").read_text("utf-8").splitlines()
    assert all(f"`{name}`" in header for name in LEARNERS)
    assert {line.split("`")[1] for line in lines} == set(STUDIES) and Image.open("grid/grid.png").width > 1000
    assert all(Path("grid", study, file).stat().st_size for study in STUDIES for file in FILES)
    assert "basic_bias was fitted on" in Path("grid/landau-1988/run.txt").read_text()
    assert lsme("experiment").stdout.count("\n") == len(STUDIES)


def test_users_text_stays_text(lsme):
    Path("=s.csv").write_text("word,target,others,condition\n=1+1,novel1,dog,@$\\frac{\n-x,novel2,cat,+c\n")
    lsme("experiment =s.csv --out a")
    cells = {
        cell for name in ("trials", "summary") for row in table(f"a/{name}.csv") for cell in row.values()
    }
    assert {"'=1+1", "'-x", "'+c", "'=s"} <= cells and not any(
        cell.startswith(("=", "@", "+")) for cell in cells
    )


def test_the_users_own_learner_and_any_agent_take_part(lsme, root):
    for name in ("counting_learner", "template_agent"):
        shutil.copy(root / f"examples/{name}.py", ".")
    results = lsme(
        "experiment yu-smith-2007 --learner counting_learner:Counter --sweep sharpness=0,4 --children 9 --json"
    )
    assert [row["mean"] > 0.7 for row in json.loads(results.stdout)] == [False] * 3 + [True] * 3
    assert "judge(self" in lsme("experiment xu-tenenbaum-2007 --learner counting_learner:Counter", 2).stderr
    assert not list(Path("out/xu-tenenbaum-2007").iterdir())
    lsme(
        f"experiment {root}/examples/my_study.csv --learner oracle --learner template_agent:MyAgent --children 2"
    )
    rows = table("out/my_study/trials.csv")
    assert [row["correct"] for row in rows if row["learner"] == "oracle"] == ["1"] * 10 and len(rows) == 20


def test_pixels_tell_familiar_toys_from_nonsense_and_know_an_object_again(lsme):
    Path("s.csv").write_text(
        "task,target,others\nchoose,novel1-4,familiar1-4\nchoose,familiar1-4,novel5-8\nchoose,shoe,novel1\n"
    )
    results = json.loads(lsme("experiment s.csv --perception dinov2 --set noise=0 --json").stdout)
    assert all(row["mean"] > 0.7 for row in results) and len(results) == 2


def test_true_identities_need_no_torch(python):
    code = """
import sys
from lsme_env.agents.children import experiment
experiment("landau-1988", "all", out="a")
print("torch" in sys.modules, "pybullet" in sys.modules)
"""
    assert python("-c", code).stdout == "False False\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("markman", "there is no study or file 'markman'"),
        ("horst-2011 --learner nobody", "unknown learner 'nobody'"),
        ("horst-2011 --learner json:JSONDecoder", "needs the method begin"),
        ("horst-2011 --set chi=1", "no parameter 'chi' here"),
        ("horst-2011 --set noise=2", "noise must be from 0 to 1"),
        ("horst-2011 --set rate=fast", "rate must be from 0 to 1"),
        ("horst-2011 --set noise", "NAME=VALUE"),
        ("horst-2011 --set vocabulary=0.5", "not a share"),
        ("horst-2011 --set delay=5", "has none"),
        ("horst-2011 --sweep vocabulary=0,41", "vocabulary.*less than or equal to 40"),
        ("horst-2011 --sweep noise=0:1", "FIRST:LAST:STEP"),
        ("horst-2011 --sweep noise=0:1:1e-9", "from 1 to 200"),
        ("horst-2011 --sweep noise=0,1 --sweep rate=0,1", "sweeps one parameter"),
        ("byers-heinlein-2009 --set languages=1", "set their own languages"),
        ("horst-2010 --children 2", "3 groups need"),
        ("horst-2011 --children 0", "children: it should be greater"),
        ("yu-smith-2007 --children 100000 --learner all", "limit of 50,000,000"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(lsme, arguments, message):
    assert re.search(message, lsme(f"experiment {arguments}", 2).stderr) and not list(Path().rglob("*.csv"))


def test_results_are_not_replaced_unasked(lsme):
    lsme("experiment horst-2011 --out a")
    before = Path("a/trials.csv").read_bytes()
    assert "--overwrite" in lsme("experiment horst-2011 --seed 1 --out a", 2).stderr
    assert "itself" in lsme("experiment a/design.toml --out a --overwrite", 2).stderr
    Path("trials.csv").write_text("target,others\nnovel1,dog\n")
    assert "itself" in lsme("experiment trials.csv --out . --overwrite", 2).stderr
    lsme("experiment horst-2011 --sweep noise=0,9 --out a --overwrite", 2)
    assert Path("a/trials.csv").read_bytes() == before and len(list(Path("a").iterdir())) == len(FILES)
