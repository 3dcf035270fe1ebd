import json
import re
from pathlib import Path

import jsonschema
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lsme_env.board import entries
from lsme_env.board.verifying import verify
from lsme_env.scenes import sampling
from lsme_env.scenes.errors import UserError

SMALL = "--split val --image-size 64 --n-query 3 --episodes 3"


@pytest.fixture
def entry(lsme):
    lsme(f"evaluate my_agent:MyAgent --out e.json {SMALL}")
    return json.loads(Path("e.json").read_text())


def test_the_manuals_three_commands_make_a_ranked_entry(lsme, root):
    Path("README.md").write_bytes(
        b"\xe9\r\n<!-- lsme leaderboard -->\r\nold\r\n<!-- end of leaderboard -->\r\nb"
    )
    lines = re.search(r"```sh\n(.*?)```", (root / "docs/leaderboard.md").read_text(), re.DOTALL)[1]
    evaluate, check, build = (line.removeprefix("lsme ") for line in lines.replace("\\\n", "").splitlines())
    printed = json.loads(lsme(f"{evaluate} --episodes 3 --json").stdout)
    written = json.loads(Path(check.split()[1]).read_text())
    assert all(written[key] == printed[key] for key in ("sa", "lsa", "miou", "env", "arguments"))
    jsonschema.validate(written, json.loads((root / "docs/entry.schema.json").read_text()))
    assert "It is ranked, in the open track" in lsme(check).stdout
    assert "| 1 | [My agent](https://example.org/my-agent) | open |" in lsme(build).stdout
    assert re.fullmatch(
        rb"\xe9\r\n<!--.*-->\r\n\r\n(\|.*\|\r\n){3}\r\n<!--.*-->\r\nb", Path("README.md").read_bytes()
    )
    assert len(Path("my_agent.py").read_text().splitlines()) <= 21


def test_the_published_schema_is_current(root):
    assert (root / "docs/entry.schema.json").read_text() == entries.schema() + "\n"


@pytest.mark.parametrize(
    "more",
    ["--env LSME-Localize-v0", "--env LSME-InstSObj-v0 --seed 9", "--backdrop plain"],
)
def test_another_kind_of_run_verifies_and_is_not_ranked(lsme, more):
    scores = json.loads(lsme(f"evaluate random --out e.json --json {SMALL} {more}").stdout)
    verdict = json.loads(lsme("verify e.json --json").stdout)
    assert all(verdict[key] == scores[key] for key in ("sa", "lsa", "map50", "map", "f1"))
    assert not verdict["ranked"]
    assert {"it was shown the answers", "it has split='val'", "it has n_query=3"} < {*verdict["reasons"]}


def test_an_entry_on_a_dataset_verifies_where_that_has_moved(lsme):
    counts = "--base-scenes 1 --support-scenes 10 --query-scenes 10 --views 1 --workers 1"
    lsme(f"generate --out made --split val --image-size 48 {counts}")
    lsme("evaluate random --dataset made --n-way 2 --n-query 4 --episodes 2 --out board/e.json")
    Path("made").rename("moved")
    assert "there is none at" in lsme("verify board/e.json", 2).stderr
    assert "not known" in lsme("report board/e.json --dataset moved").stdout
    assert "played on a folder" in lsme("leaderboard board", 2).stderr


def change(entry, path, value):
    for key in path[:-1]:
        entry = entry[key]
    entry[path[-1]] = value(entry[path[-1]]) if callable(value) else value


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["lsa", "mean"], lambda mean: mean + 1e-6, "its LSA score, lsa, is .* and its actions give"),
        (["sa", "ci95"], None, "its SA score"),
        (["sa"], None, "sa, is none"),
        (["map50"], {"mean": 1, "ci95": 0}, "map50, is 1 ± 0, and its actions give none"),
        (["actions"], lambda some: some[:-1], "episodes are missing: it claims 3, and has the actions of 2"),
        (["actions", 1], lambda some: some[1:], "episode 1 has 7 actions, for 8 trials"),
        (["actions", 2, 6], [0, 0, 5], "episode 2, step 6: an action is three whole numbers"),
        (["fingerprint"], "0" * 32, "its fingerprint is 0000"),
        (["seed"], 1, "its fingerprint is"),
        (["arguments", "split"], "train", "its fingerprint is"),
        (["swatches", 0, 0], lambda level: level + 2, "looked otherwise"),
        (["arguments", "n_way"], "5", "n_way must be an integer"),
        (["arguments", "variant"], "x", "an argument must be one of"),
        (["env"], "os:system", "env: Input should be 'LSME-"),
        (["arguments", "objects"], "~nobody-here", "does not hold"),
        (["agent", "name"], " ", r"agent\.name"),
        (["format"], "lsme-entry/2", "upgrade lsme-env"),
        (["lsa", "mean"], "0.5", r"lsa\.mean: Input should be a valid number"),
        (["miou"], {"mean": float("nan"), "ci95": 0}, r"miou\.mean"),
        (["actions", 0, 0, 0], True, r"actions\[0\]\[0\]\[0\]"),
        (["agent", "name"], "a\x1b[2J", "one line of plain text"),
        (["agent", "code"], "javascript:alert(1)", "http or https"),
        (["agent", "code"], "https://example.org/\n", "http or https"),
        (["agent", "rank"], 1, r"agent\.rank: Extra inputs"),
    ],
)
def test_a_forged_or_wrongly_typed_entry_is_refused_with_the_cause(lsme, entry, path, value, message):
    change(entry, path, value)
    Path("e.json").write_text(json.dumps(entry))
    [line] = lsme("verify e.json", 2).stderr.splitlines()
    assert re.search(message, line)


def test_a_damaged_or_oversized_file_is_refused(lsme, entry):
    text = Path("e.json").read_text()
    huge = entry | {"episodes": 300, "actions": entry["actions"] * 100}
    huge["arguments"] |= {"image_size": 2048}
    for content, message in {
        text[:-30]: "cut short",
        "": "cut short",
        "[" * 10**5: "not an entry's JSON",
        "[]": "the top level",
        text.replace("{", '{"lsa": null,', 1): "a key is given twice",
        " " * 2**25 + text: "limit of 32 MiB",
        json.dumps(huge): "limit is 2,392 trials",
    }.items():
        Path("e.json").write_text(content)
        assert message in lsme("verify e.json", 2).stderr


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.data(), JSON)
def test_any_value_anywhere_is_refused_or_leaves_the_scores_true(entry, data, value):
    changed = json.loads(json.dumps(entry))
    paths = [[key] for key in entry] + [
        [key, inner] for key in ("arguments", "agent", "lsa") for inner in entry[key]
    ]
    change(changed, data.draw(st.sampled_from(paths)), value)
    Path("changed.json").write_text(json.dumps(changed))
    try:
        found = verify("changed.json").entry
    except UserError:
        return
    assert (found.sa.model_dump(), found.lsa.model_dump()) == (entry["sa"], entry["lsa"])


def test_a_change_of_the_scene_rules_changes_the_fingerprint(lsme, entry, monkeypatch):
    monkeypatch.setattr(sampling, "BRIGHTNESS", (0.5, 0.8))
    assert "its fingerprint is" in lsme("verify e.json", 2).stderr


def test_an_edited_description_holds_and_its_name_is_never_imported(lsme, entry):
    Path("named.py").write_text("open('ran', 'w')")
    entry["agent"] |= {"name": "named:Agent", "authors": ["Zoë"]}
    Path("e.json").write_text(json.dumps(entry, indent=1, ensure_ascii=False), "utf-8-sig")
    assert "named:Agent" in lsme("verify e.json").stdout
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("name", "fault", "message"),
    [
        ("raises", "return 1 / 0", r"episode 2, step 3: ZeroDivisionError: .*in act, .*raises\.py line 9"),
        ("strays", "return -1, 0, 0", "episode 2, step 3: an action is three"),
        ("leaves", "raise SystemExit(0)", "episode 2, step 3: SystemExit"),
    ],
)
def test_a_failing_agent_is_located_and_its_finished_episodes_are_kept(lsme, caplog, name, fault, message):
    Path(f"{name}.py").write_text(f"""from my_agent import MyAgent

class Agent(MyAgent):
    steps = 0

    def act(self, observation):
        self.steps += 1
        if self.steps == 20:
            {fault}
        return super().act(observation)
""")
    Path("e.json").write_text("mine")
    for kept in ("e.partial.json", "e.partial2.json"):
        assert re.search(message, lsme(f"evaluate {name}:Agent --out e.json --overwrite {SMALL}", 2).stderr)
        assert (verify(kept).entry.episodes, f"2 finished episodes in {kept}" in caplog.text) == (2, True)
    assert Path("e.json").read_text() == "mine"


def test_a_resumed_run_has_every_action_and_claims_no_time(lsme, entry):
    lsme(f"evaluate my_agent:MyAgent --records r.jsonl {SMALL}")
    Path("r.jsonl").write_text("".join(Path("r.jsonl").read_text().splitlines(keepends=True)[:3]))
    lsme(f"evaluate my_agent:MyAgent --records r.jsonl --out again.json {SMALL}")
    again = verify("again.json").entry
    assert (again.actions, again.agent.seconds) == (entry["actions"], None)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("--out e.json", "e.json exists"),
        ("--out new.json --code ftp://example.org", "http or https"),
        ("--out new.json --track best", "'strict' or 'open'"),
        ("--out new.json --episodes 20000", "limit is 200,000 trials"),
        ("--name Mine", "pass --out too"),
    ],
)
def test_a_mistake_shows_before_the_agent_plays(lsme, more, message):
    Path("e.json").write_text("mine")
    assert message in lsme(f"evaluate my_agent:MyAgent {more}", 2).stderr
    assert [path.name for path in Path().glob("*.json")] == ["e.json"]
