"""A folder of results: the trial tables, their codebook, the design, the summary and the plot."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from lsme_env.lab import summary, table
from lsme_env.lab.cohort import Response
from lsme_env.lab.design import CELL, Design
from lsme_env.lab.reading import design_text
from lsme_env.lab.schedule import Child
from lsme_env.lab.summary import Result, Tally
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import atomic

FILES = "trials.csv", "training.csv", "summary.csv", "codebook.csv", "design.toml", "plot.png", "run.txt"


class Visit(NamedTuple):
    """One child's answers, as given by one learner or person."""

    learner: str
    perception: str
    subject: int | str
    value: float | None
    """Of the parameter that is swept."""
    child: Child
    responses: Sequence[Response]


def check_free(paths: Iterable[Path], overwrite: bool) -> None:
    """Refuse to replace results unasked, before any work is done."""
    for path in paths:
        if path.is_dir() or (path.exists() and not overwrite):
            raise UserError(f"{path} exists: choose another --out{', or pass --overwrite' * path.is_file()}")


@contextmanager
def together(folder: Path, names: Sequence[str]) -> Iterator[dict[str, Path]]:
    """Temporary files by name. None takes its place until all are written."""
    with ExitStack() as stack:
        yield {name: stack.enter_context(atomic(folder / name)) for name in names}


def write_results(
    out: Path, study: str, design: Design, visits: Iterable[Visit], about: str, swept: str | None = None
) -> list[Result]:
    """Write `FILES`. `about` says how the results were made, and goes to run.txt with the design's notes."""
    from lsme_env.lab.plots import draw_study

    codebook = table.CODEBOOK | (
        {swept: "The value of the sweep."} if swept and swept not in table.CODEBOOK else {}
    )
    tally, untested = Tally(design), [column for column in codebook if column not in table.ANSWER_COLUMNS]
    with together(out, FILES) as paths:
        with (
            table.csv_writer(paths["trials.csv"], list(codebook)) as write_trials,
            table.csv_writer(paths["training.csv"], untested) as write_training,
        ):
            for learner, perception, subject, value, child, responses in visits:
                head: table.Record = {
                    "study": study,
                    "learner": learner,
                    "perception": perception,
                    "subject": subject,
                }
                head |= {swept: value} if swept else {}
                rows = [head | one for one in table.records(child, responses, is_person=learner == "people")]
                write_trials(answered := [row for row in rows if "correct" in row])
                write_training(row for row in rows if "correct" not in row)
                tally.add(learner, value, answered)
        if not (results := tally.results()):
            raise UserError("no question was answered, so there is nothing to score")

        with table.csv_writer(
            paths["summary.csv"], ["learner", *filter(None, [swept]), *CELL, *summary.COLUMNS]
        ) as write:
            write(one.record() | {swept or "": one.value} for one in results)
        with table.csv_writer(paths["codebook.csv"], ["file", "column", "meaning"]) as write:
            for file, meanings in (("trials.csv", codebook), ("summary.csv", summary.COLUMNS)):
                write({"file": file, "column": column, "meaning": text} for column, text in meanings.items())
        paths["design.toml"].write_text(design_text(design), "utf-8", "replace")
        paths["run.txt"].write_text("\n".join([design.title, about, *design.notes, ""]), "utf-8", "replace")
        draw_study(paths["plot.png"], design.title, results, swept)
    return results
