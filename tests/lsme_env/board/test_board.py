import json
import shutil
from pathlib import Path

import pytest

from lsme_env.board import verifying
from lsme_env.board.entries import read_entry

MARKUP = '<img src=x onerror="document.title=1"> | [a](b) *c* `d` <!-- end of leaderboard -->'


def edit(path, **changes):
    entry = json.loads(Path(path).read_text())
    entry["agent"] |= changes.pop("agent", {})
    Path(path).write_text(json.dumps(entry | changes))


@pytest.fixture
def board(lsme):
    """Three ranked entries of LSME-v0, one of another variant, and one that is not ranked."""
    for name, agent in {"best": "oracle", "twin": "oracle", "low": "random", "told": "oracle"}.items():
        lsme(f"evaluate {agent} --episodes 3 --name {name} --out leaderboard/{name}.json")
    lsme(
        "evaluate my_agent:MyAgent --env LSME-InstSObj-v0 --episodes 3 --name low --out leaderboard/easy.json"
    )
    about = {
        "name": MARKUP,
        "authors": [MARKUP],
        "pretraining": MARKUP,
        "code": 'https://example.org/"><b>)|',
    }
    edit("leaderboard/best.json", privileged=False, agent=about | {"track": "open"})
    edit("leaderboard/twin.json", privileged=False, agent={"track": "open"})
    edit("leaderboard/low.json", privileged=False)
    return lsme


def test_markup_stays_text_in_the_table_and_equal_scores_share_a_rank(board):
    edit("leaderboard/twin.json", lsa={"mean": 1 - 5e-10, "ci95": 0})
    result = board("leaderboard")
    rows = [line.split("|")[1:-1] for line in result.stdout.splitlines()[2:]]
    assert [(row[0], len(row)) for row in rows] == [(" 1 ", 7), (" 1 ", 7), (" 3 ", 7)]
    name, link = rows[0][1].strip()[1:-1].split("](")
    assert not {*name} & {*"<>[]()*`\\"}
    assert link == "https://example.org/%22%3E%3Cb%3E%29%7C"
    assert "told.json is not ranked: it was shown the answers" in result.stderr


def test_every_bad_entry_is_named_and_no_file_of_the_users_is_replaced(board):
    Path("leaderboard/index.html").write_text("mine")
    assert "is not a board" in board("leaderboard", 2).stderr
    board("leaderboard --overwrite"), board("leaderboard --check")
    Path("leaderboard/twin.json").unlink()
    assert "out of date" in board("leaderboard --check", 2).stderr
    before = Path("leaderboard/index.html").read_text()
    edit("leaderboard/low.json", lsa={"mean": 1, "ci95": 0}), Path("leaderboard/told.json").write_text("{")
    assert all(
        name in board("leaderboard", 2).stderr for name in ("low.json does not hold", "told.json is cut")
    )
    assert Path("leaderboard/index.html").read_text() == before


def test_an_audit_marks_an_entry_or_takes_its_rank_whatever_its_file_is_called(board):
    Path("leaderboard/audits").mkdir()
    for name, found in {"best": "low", "low": "low"}.items():
        shutil.copy(f"leaderboard/{found}.json", audit := f"leaderboard/audits/{name}.json")
        edit(audit, audit_of=read_entry(Path(f"leaderboard/{name}.json")).digest())
    Path("leaderboard/best.json").rename("leaderboard/my.partial-views.json")
    result = board("leaderboard")
    [row] = result.stdout.splitlines()[2:]
    assert (row[:11], "| ✓ " in row) == ("| 1 | low |", True)
    assert "views.json is not ranked: a second run with a secret seed scored only" in result.stderr


def test_the_pages_sort_filter_and_fit_a_phone_and_a_desktop(board, browser):
    board("leaderboard"), board("report leaderboard/low.json"), board("report leaderboard/best.json")
    page, events = browser.new_page(), []
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(error))
    page.on(
        "request", lambda request: request.url.startswith(("file:", "data:")) or events.append(request.url)
    )
    for name in ("low.html", "best.html", "leaderboard/index.html"):
        page.goto(Path(name).resolve().as_uri())
        for width in (360, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            boxes = "[document.documentElement, ...document.querySelectorAll('.scroll')]"
            assert page.evaluate(f"{boxes}.every((box) => box.scrollWidth <= box.clientWidth)"), (name, width)
        assert page.locator("img[src=x]").count() == 0

    def shown():
        rows = page.locator("tr[data-track]:visible").all()
        return [(row.locator("td").first.inner_text(), row.locator("b").inner_text()) for row in rows]

    assert shown() == [("1", MARKUP), ("1", "twin"), ("3", "low")]
    page.get_by_role("button", name="LSA").click()
    assert shown()[0] == ("3", "low")
    page.get_by_role("button", name="Agent").click()
    assert [name for _, name in shown()] == [MARKUP, "low", "twin"]
    page.get_by_role("button", name="Strict").click()
    assert shown() == [("1", "low")]
    page.get_by_role("button", name="Both tracks").click()
    page.get_by_role("button", name="InstSObj").click()
    assert shown() == [("1", "low")]
    assert page.locator("svg.ladder circle").count() == 4
    assert (page.get_by_text("measured on other objects").is_visible(), events) == (True, [])


def test_the_projects_own_board_holds_and_is_current(lsme, root, monkeypatch):
    monkeypatch.setattr(verifying, "BENCHMARK_SEEDS", range(500))
    assert "| 1 | reasoner |" in lsme(f"leaderboard '{root / 'leaderboard'}' --check").stdout
