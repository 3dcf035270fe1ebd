import csv
import io
import tomllib
import zipfile

import openpyxl
import pytest

from lsme_env.lab.reading import STUDIES, design_of, design_text, read_design
from lsme_env.lab.schedule import Schedule
from lsme_env.scenes.errors import UserError

ROWS = [
    ["task", "phase", "word", "target", "others", "minutes"],
    ["teach", "", "pâte", "novel1", "", ""],
    ["wait", "", "", "", "", "1.5"],
    ["choose", "test", "=dax", "novel2", "ice cream, novel1", ""],
    ["choose", "test", "pâte", "novel1", "dog", ""],
]


def text(rows=ROWS, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(rows)
    return file.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([1.5 if cell == "1.5" else cell or None for cell in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data, name="study.csv"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return Schedule(read_design(tmp_path / name)).child(0).steps

    return read


@pytest.mark.parametrize(
    "data",
    [
        text().encode("utf-8-sig"),
        text().encode("cp1252"),
        text(delimiter="\t").encode("utf-16"),
        text(delimiter=";").replace("1.5", "1,5"),
        "sep=;\n" + text(delimiter=";", quoting=csv.QUOTE_ALL, lineterminator="\r"),
        text([["My study, draft 2"], [], ROWS[0], [""] * 6, *ROWS[1:], [], [""] * 8]),
        text(
            [
                [" Task", "PHASE ", "Words", "Target", "Foils", "Minutes", "Coder"],
                *([*row, "x"] for row in ROWS[1:]),
            ]
        ),
        text().replace("novel1", "Novel 1").replace("choose", "Choose").replace("test,pâte", "TEST,Pâte"),
        text([["", *ROWS[0]], *([n, *(cell or "NA" for cell in row)] for n, row in enumerate(ROWS[1:]))]),
        text()
        .replace("others", "foil 1,foil 2")
        .replace('"', "")
        .replace("dog", "dog,")
        .replace(",1.5", ",,1.5"),
        text().replace("=dax", "'=dax"),
        workbook([["Read me"]], [["Title"], [], *(["", *row] for row in ROWS)]),
    ],
    ids=range(12),
)
def test_a_trial_list_reads_the_same_however_it_was_saved(read, data):
    clean = read(text())
    assert [step.words for step in clean] == [("pâte",), ("=dax",), ("pâte",)] and clean[1].delay_min == 1.5
    assert read(data) == clean


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("novel2", "novl2", r"row 4, column D \(target\): 'novl2' is not an object \(is it novel2\?\)"),
        ("teach", "taech", r"row 2, column A \(task\): it should be 'show'.*got 'taech'"),
        ("1.5", "soon", r"row 3, column F \(minutes\): it should be a valid number"),
        ("1.5", "", r"row 3, column F \(minutes\): a wait needs its length"),
        ("dog", "", r"row 5, column E \(others\): a choice needs another object"),
        ("dog", "novel1", r"row 5, column E \(others\): a trial could need novel1 twice"),
        ("dog", "dog:plaid", r"row 5, column E \(others\): 'dog:plaid' cannot have 'plaid'"),
        ("dog", "novel3:sub1", "only toys have levels"),
        ("dog", "9 of familiar1-9", "at most 8 objects"),
        ("dog", "familiar1-39", "39 familiar objects, and there are 30"),
        ("dog", "novel1-99999", "a range must rise"),
        ("dog,", "dog,,x", "row 5, column G: 'x' is under no heading"),
        ("target", "taget", "row 1, column D: 'taget' is not a column"),
        ("minutes", "Delay", "row 1, column F: 'Delay' is not a column"),
        ("minutes", "phase", "row 1, column F: there is a column for phase already"),
        ("=dax", '"a,b"', r"row 4, column C \(word\): it has 2 words for 1 target"),
        ("choose", "say", "a child is never asked anything"),
        (",".join(ROWS[0]), "", "no row names the columns"),
    ],
)
def test_a_mistake_is_named_by_row_and_column(read, old, new, message):
    with pytest.raises(UserError, match=message):
        read(text().replace(old, new))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('trials = [{target = "novel1", othrs = "dog"}]', "trials, row 1, othrs: there is no such setting"),
        ('children = 0\ntrials = [{target = "novel1", others = "dog"}]', "children: it should be greater"),
        (
            'groups = {a = {}}\ntrials = [{target = "novel1", others = "dog", group = "b"}]',
            "row 1, group: 'b' is not",
        ),
        ('words = ["a"]\ntrials = [{target = "novel1-2", others = "dog"}]', "words: it needs 2"),
        ('trials = [{target = "novel1-99", others = "dog", repeat = 999}]', "limit of 10,000 trials"),
        ('format = "lsme-design/2"', "upgrade lsme-env"),
        ('title = "x"\ntrials = [', "study.toml: .*at end of document"),
        ('trials = [{target = "familiar1", word = "Ball", others = "dog"}]', "familiar1 is not a Ball"),
        (
            'trials = [{target = "cat", others = "dog"}, {task = "wait", minutes = 1}]',
            "row 2, task: no trial comes",
        ),
        (
            'trials = [{target = "cat", others = "dog"}]\npeople = [{phase = "tset", mean = 1}]',
            "has the phase 'tset'",
        ),
        ('title = "x"', "it has no trials"),
    ],
)
def test_a_mistake_in_a_design_file_is_named(read, data, message):
    with pytest.raises(UserError, match=message):
        read(data, "study.toml")


def test_files_that_are_too_large_or_no_trial_list_are_refused(read):
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", bytes(2**26 + 1))
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("a", "b")
    for data, message in (
        (bomb.getvalue(), "unpacks to more than"),
        (other.getvalue(), "cannot be read as XLSX"),
        (workbook(ROWS, ROWS), "each have trials"),
        (bytes(2**23 + 1), "limit of 8 MiB"),
        (text(ROWS + ROWS[-1:] * 6000), "limit of 5,000 rows"),
    ):
        with pytest.raises(UserError, match=message):
            read(data, "study.xlsx")


@pytest.mark.parametrize("study", STUDIES)
def test_a_design_that_is_written_out_reads_back(study):
    design = read_design(study)
    assert design_of(tomllib.loads(design_text(design))).model_dump() == design.model_dump()
